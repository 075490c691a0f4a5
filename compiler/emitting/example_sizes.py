"""Numbers to declare in place of free sizes, for a runtime that checks shapes as it loads."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice

from xdsl.ir import Block

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import Dim, Op, op_sets, product
from onnxc.dialects.onnx.dims import substitute, symbol, symbols_in
from onnxc.dialects.onnx.ir import input_sizes, inputs_of, walk
from onnxc.dialects.onnx.op_builder import respelled_sizes
from onnxc.importing.implied_sizes import sizes_that_must_agree

# Networks that halve an image need a multiple of one of these.
_FACTORS = (1, 4, 8, 32, 64, 256, 4096)
_LONGEST_SEARCH = 512
_MOST_ELEMENTS = 2**31 - 1


class NoExample(LegalizationError):
    """No numbers were found for which all of a model's sizes fit together."""


def example_sizes(graph: Block) -> dict[str, int]:
    """Each is unlike any other size, and none is 1, so that the importer confuses no axes."""
    inputs = [op.result.shape for op in inputs_of(graph)]
    names = sorted(symbols_in(dim for shape in inputs for dim in shape))
    batches = symbols_in(dim for shape in inputs for dim in shape[:1])
    shapes = {y.shape for op in walk(graph) for y in op.results}
    sizes = {dim for shape in shapes for dim in shape}
    pairs = {pair for op in walk(graph) for pair in _equal_sizes(op)}
    pairs |= {(size, symbol(name)) for size, name in input_sizes(graph).items()}
    margins = {margin for op in walk(graph) for margin in _margins(op) if symbols_in([margin])}
    primes = dict(
        zip(names, islice((n for n in _primes() if n not in sizes), len(names)), strict=True)
    )
    for factor in _FACTORS:
        for unscaled in (batches, set()):
            chosen = {
                name: _nearest_fit(name, n if name in unscaled else n * factor, pairs)
                for name, n in primes.items()
            }
            if _fit(chosen, shapes, pairs) and _suffice(chosen, margins):
                return chosen
    raise NoExample("No example sizes were found at which the model's free sizes fit together.")


def _nearest_fit(name: str, number: int, pairs: set[tuple[Dim, Dim]]) -> int:
    """A number, the next if it can be, that suits the sizes which depend on this one alone."""
    own = [pair for pair in pairs if pair[0] != pair[1] and symbols_in(pair) == {name}]
    numbers = chain(range(number, number + _LONGEST_SEARCH), range(2, min(number, _LONGEST_SEARCH)))
    fitting = (n for n in numbers if all(at_example(x - y, {name: n}) == 0 for x, y in own))
    with suppress(ZeroDivisionError):
        return next(fitting, number)
    return number


def at_example(dim: Dim, sizes: dict[str, int]) -> Dim:
    return substitute(dim, lambda name: sizes.get(name, symbol(name)))


def _fit(sizes: dict[str, int], shapes: set[tuple[Dim, ...]], pairs: set[tuple[Dim, Dim]]) -> bool:
    for shape in shapes:
        free = [at_example(dim, sizes) for dim in shape if not isinstance(dim, int)]
        total = at_example(product(shape), sizes)
        if free and isinstance(total, int) and (min(free) < 2 or total > _MOST_ELEMENTS):
            return False
    return all(at_example(one, sizes) == at_example(other, sizes) for one, other in pairs)


def _suffice(sizes: dict[str, int], margins: set[Dim]) -> bool:
    return not any(isinstance(n := at_example(m, sizes), int) and n < 0 for m in margins)


def _margins(op: Op) -> Iterator[Dim]:
    """None may be negative, or the op reads past an end of a free axis."""
    if op.kind in ("GatherElements", "ScatterElements"):
        unbound = op.attrs["axis"] if op.kind == "GatherElements" else None
        sizes = enumerate(zip(op.x.shape, op.values[1].shape, strict=True))
        yield from (places - count for axis, (places, count) in sizes if axis != unbound)
    if op.kind not in ("Gather", "Slice") or isinstance(size := op.x.shape[op.attrs["axis"]], int):
        return
    if op.kind == "Slice":
        yield from (op.attrs["start"], size - op.attrs["start"] - 1, size - op.attrs["end"])
    elif (indices := op.values[1].const) is not None:
        yield from (size - int(indices.max(initial=0)) - 1, size + int(indices.min(initial=0)))


def _equal_sizes(op: Op) -> Iterator[tuple[Dim, Dim]]:
    yield from sizes_that_must_agree(op)
    yield from respelled_sizes(op)
    if op.kind in op_sets.BROADCASTING:
        for x in op.values:
            aligned = zip(x.shape[::-1], op.result.shape[::-1], strict=False)
            yield from (pair for pair in aligned if pair[0] != 1)


def _primes() -> Iterator[int]:
    return (n for n in count(5) if all(n % d for d in range(2, n)))
