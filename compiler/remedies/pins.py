"""The fewest free sizes that must be pinned, and numbers for them that the model takes."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice

from onnxc.compilation import Source
from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx.dims import symbol_name
from onnxc.dialects.onnx.ir import inputs_of
from onnxc.importing.graph_inputs import input_types
from onnxc.results.ports import Signature
from onnxc.shell_words import escaped
from onnxc.verification.seeded_sizes import SECOND_OF_SOUND, SizeChoices, at_sizes

_SIDES = (224, 256, 320, 64, 32, 16, 8, 4, 2, 1)
_LENGTHS = (128, 64, 32, 16, 8, 4, 2, 1)
_MOST_TRIED_ALONE = 8  # free sizes; each try is a compilation
_MOST_SUBSETS = 12


def usual_sizes(source: Source) -> dict[str, int]:
    """For each size that is still free. A batch is 1, and an image 224 if that fits."""
    graph = source.imported_or_its_inputs()
    has_image = any(op.result.rank > 3 for op in inputs_of(graph))
    table = [(1, n, n, 0) for n in (_SIDES if has_image else _LENGTHS)]
    table += [(n, n, n, 0) for n in (32, 8, 4, 3, 2)]
    table += [(1, SECOND_OF_SOUND, SECOND_OF_SOUND, 0)]
    declared = input_types(source.model.proto.graph, source.input_shapes or {})
    # Import has made one of the sizes that the model needs equal.
    joined = {
        name: size
        for input, type in Signature.of(graph).inputs
        for own, size in zip(declared[input].shape, type.shape, strict=True)
        if (name := symbol_name(own))
    }
    for choice in SizeChoices(graph).choices(table):
        sizes = dict(zip(joined, at_sizes([*joined.values()], choice), strict=True))
        try:
            pinned(source, sizes).imported_or_its_inputs()
        except InputError:  # the numbers do not fit together
            continue
        return sizes
    return {}


def _shapes(source: Source, sizes: Mapping[str, int]) -> dict[str, tuple[int | None, ...]]:
    """Of as few inputs as show each of these sizes, since a pin holds wherever its name stands."""
    shapes, left = {}, set(sizes)
    for name, type in input_types(source.model.proto.graph, source.input_shapes or {}).items():
        if left & (names := {symbol_name(dim) or "" for dim in type.shape}):
            left -= names
            shapes[name] = tuple(
                dim if isinstance(dim, int) else sizes.get(symbol_name(dim) or "")
                for dim in type.shape
            )
    return shapes


def pinned(source: Source, sizes: Mapping[str, int]) -> Source:
    return replace(source, input_shapes={**(source.input_shapes or {}), **_shapes(source, sizes)})


def flags(source: Source, sizes: Mapping[str, int]) -> Iterator[str]:
    for name, shape in _shapes(source, sizes).items():
        yield "--input-shape"
        yield f"{escaped(name)}:{','.join(str(size or '?') for size in shape)}"


def fewest(names: Sequence[str], suffice: Callable[[frozenset[str]], bool]) -> Collection[str]:
    """All of them suffice. Those without which the rest do not are in every answer."""
    if len(names) > _MOST_TRIED_ALONE:
        return names
    needed = [name for name in names if not suffice(frozenset(names) - {name})]
    others = [name for name in names if name not in needed][::-1]  # a batch is pinned last
    extras = chain.from_iterable(combinations(others, n) for n in range(len(others)))
    for more in islice(extras, _MOST_SUBSETS):
        if suffice(chosen := frozenset([*needed, *more])):
            return chosen
    kept = frozenset(names)
    for name in others[::-1]:
        kept = kept - {name} if suffice(kept - {name}) else kept
    return kept
