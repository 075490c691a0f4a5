"""Einsum, as matrix products of its operands two at a time."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from onnxc.dialects.onnx import Builder, Dim, Value, product
from onnxc.dialects.onnx.dims import typical
from onnxc.dialects.onnx.einsum import Labels, parse_equation
from onnxc.passes.driver.rewrite import lowering

_MOST_BATCH_AXES = 2  # more are merged, so that the product has rank 4 at most


class _Term(NamedTuple):
    value: Value
    labels: Labels

    @property
    def sizes(self) -> dict[str, Dim]:
        return dict(zip(self.labels, self.value.shape, strict=True))


@lowering("Einsum")
def einsum_by_matmul(b: Builder, *operands: Value, equation: str) -> Value:
    labelled, wanted = parse_equation(equation, [x.rank for x in operands])
    terms = [_simplified(b, *pair) for pair in zip(operands, labelled, strict=True)]

    def needed_beyond(*places: int) -> set[str]:
        return set(wanted).union(*(t.labels for i, t in enumerate(terms) if i not in places))

    def product_size(pair: tuple[int, int]) -> int:
        sizes, needed = terms[pair[0]].sizes | terms[pair[1]].sizes, needed_beyond(*pair)
        return typical(product(size for label, size in sizes.items() if label in needed))

    terms = [_summed(b, term, needed_beyond(i)) for i, term in enumerate(terms)]
    while len(terms) > 1:
        i, j = min(combinations(range(len(terms)), 2), key=product_size)
        terms[i] = _contracted(b, terms[i], terms[j], needed_beyond(i, j))
        del terms[j]
    return b.reshape(_arranged(b, terms[0], wanted), b.source.result.shape)


def _simplified(b: Builder, x: Value, labels: Labels) -> _Term:
    """Takes the diagonal of each repeated label, and drops axes of size one: they broadcast."""
    for label in dict.fromkeys(labels):
        while len(places := [i for i, other in enumerate(labels) if other == label]) > 1:
            rest, size = [i for i in range(x.rank) if i not in places[:2]], x.shape[places[0]]
            square = b.transpose(x, rest + places[:2])
            x = b.slice(b.reshape(square, (*square.shape[:-2], -1)), -1, step=int(size) + 1)
            labels = (*(labels[i] for i in rest), label)
    sizes = {label: size for label, size in _Term(x, labels).sizes.items() if size != 1}
    return _Term(b.reshape(x, sizes.values()), tuple(sizes))


def _summed(b: Builder, term: _Term, needed: Collection[str]) -> _Term:
    axes = [axis for axis, label in enumerate(term.labels) if label not in needed]
    labels = tuple(label for label in term.labels if label in needed)
    return _Term(b.squeeze(b.sum(term.value, axes), *axes), labels)


def _arranged(b: Builder, term: _Term, order: Sequence[str]) -> Value:
    return b.transpose(term.value, (term.labels.index(x) for x in order if x in term.labels))


def _grouped(b: Builder, term: _Term, groups: Sequence[Sequence[str]]) -> Value:
    """One axis for each group of labels."""
    ordered = _arranged(b, term, [label for group in groups for label in group])
    return b.reshape(ordered, (product(term.sizes.get(x, 1) for x in group) for group in groups))


def _contracted(b: Builder, left: _Term, right: _Term, needed: Collection[str]) -> _Term:
    if right.value.is_live and not left.value.is_live:  # runtimes want weights on the right
        left, right = right, left
    sizes = right.sizes | left.sizes
    shared = [label for label in left.labels if label in right.labels]
    rows = [label for label in left.labels if label not in shared]
    columns = [label for label in right.labels if label not in shared]
    if not (inner := [label for label in shared if label not in needed]):
        axes = [[label] for label in (*left.labels, *columns)]
        return _Term(_grouped(b, left, axes) * _grouped(b, right, axes), (*left.labels, *columns))
    batch = [label for label in shared if label in needed]
    outer = [[label] for label in batch] if len(batch) <= _MOST_BATCH_AXES else [batch]
    y = _grouped(b, left, [*outer, rows, inner]) @ _grouped(b, right, [*outer, inner, columns])
    labels = (*batch, *rows, *columns)
    return _Term(b.reshape(y, (sizes[label] for label in labels)), labels)
