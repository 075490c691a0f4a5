"""Sizes that a result takes to be equal only because the source gives them one name.

Exporters reuse names carelessly, and onnxruntime does not check them.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from xdsl.ir import Block
from xdsl.utils.disjoint_set import DisjointSet

from onnxc.compilation import Compilation, Source
from onnxc.dialects.errors import OnnxcError
from onnxc.dialects.onnx import Dim, TensorType, tensor
from onnxc.dialects.onnx.dims import symbol, symbol_name, symbols_in
from onnxc.dialects.onnx.ir import inputs_of, ops_in, walk
from onnxc.importing.graph_inputs import declared_shapes
from onnxc.importing.implied_sizes import implied_equalities
from onnxc.importing.model import ModelImporter
from onnxc.importing.ordering import names_read, needed_in_order, weight_names

_Step: TypeAlias = tuple[Iterable[Hashable], Iterable[Hashable]]  # what a node reads, and writes


class InputAxis(NamedTuple):
    input: str
    axis: int


def shared_sizes(compilation: Compilation) -> dict[str, tuple[InputAxis, ...]]:
    """By name. Left out are those that the model itself needs equal, and those that never meet."""
    source, pins = compilation.source, compilation.source.input_shapes or {}
    named: dict[str, list[InputAxis]] = defaultdict(list)
    for input, shape in declared_shapes(source.model.proto.graph).items():
        for axis, dim in enumerate(shape or ()):
            if name := symbol_name(dim):
                named[name].append(InputAxis(input, axis))
    shared = {
        name: tuple(axes)
        for name, axes in named.items()
        if len(axes) > 1 and not all(input in pins and pins[input][axis] for input, axis in axes)
    }
    if not shared:
        return {}

    # An input of the result has the place of the source's, but perhaps another name and rank.
    inputs = [edge.name for edge in compilation.source_signature.inputs]
    results = [op.result for op in inputs_of(compilation.graph)]
    meetings = _meetings(_source_steps(source), dict(zip(inputs, inputs, strict=True)))
    meetings |= _meetings(_steps(compilation.graph), dict(zip(results, inputs, strict=False)))
    computed = symbols_in(dim for op in walk(compilation.graph) for dim in op.told_sizes)
    free = symbols_in(dim for value in results for dim in value.shape)
    tied = _tied_by_the_model(source, [each for axes in named.values() for each in axes])

    def is_relied_on(name: str, axes: Sequence[InputAxis]) -> bool:
        def differ(among: Iterable[InputAxis]) -> bool:
            return len({tied.find(each) for each in among}) > 1

        if name in computed or name not in free:  # it is read from one input, or pinned on one
            return differ(axes)
        return any(differ(each for each in axes if each.input in met) for met in meetings)

    return {name: axes for name, axes in shared.items() if is_relied_on(name, axes)}


def in_words(name: str, axes: Sequence[InputAxis], most: int = 4) -> str:
    *first, last = (f"axis {axis} of {input!r}" for input, axis in axes)
    if len(axes) > most:
        first, last = first[: most - 1], f"{len(axes) - most + 1} more"
    return f"{', '.join(first)} and {last} are equal, only because they share the name {name!r}"


def _source_steps(source: Source) -> Iterator[_Step]:
    """Import may have folded a comparison of two sizes away, so the file's nodes count too."""
    graph = source.model.proto.graph
    given = weight_names(graph) | {value.name for value in graph.input}
    outputs = source.outputs or [value.name for value in graph.output]
    return ((names_read(node), node.output) for node in needed_in_order(graph.node, outputs, given))


def _steps(graph: Block) -> Iterator[_Step]:
    for op in ops_in(graph):
        if op.kind != "Input":
            inside = [op, *(inner for body in op.bodies for inner in walk(body))]
            yield [value for each in inside for value in each.values], op.results


def _meetings(steps: Iterable[_Step], inputs: Mapping[Hashable, str]) -> set[frozenset[str]]:
    """The sets of inputs that some one value depends on."""
    behind = {value: frozenset([name]) for value, name in inputs.items()}
    for read, written in steps:
        met = frozenset[str]().union(*(behind.get(value, ()) for value in read))
        behind |= dict.fromkeys(written, met)
    return set(behind.values())


def _tied_by_the_model(source: Source, free: Sequence[InputAxis]) -> DisjointSet[InputAxis]:
    """Imports it with a name for each free axis, to see which ones its ops need equal."""
    tied = DisjointSet(free)
    sizes = {each: symbol(f"s{place}") for place, each in enumerate(free)}
    axes: dict[Dim, InputAxis] = {size: each for each, size in sizes.items()}

    def apart(input: str, type: TensorType) -> TensorType:
        dims = (sizes.get(InputAxis(input, axis), dim) for axis, dim in enumerate(type.shape))
        return tensor(type.dtype, dims)

    importer = ModelImporter(source.model, source.input_shapes or {})
    importer.inputs = {input: apart(input, type) for input, type in importer.inputs.items()}
    with suppress(OnnxcError):  # it may import only with its sizes equal, or pinned
        for name, other in implied_equalities(importer.run(source.outputs, None).body.block):
            tied.union(axes[symbol(name)], axes[other])
    return tied
