"""Where to cut a model, and which inputs to make constants, to get past some of its nodes."""

from collections.abc import Collection, Iterator, Sequence

from onnx import ModelProto, NodeProto

from onnxc.compilation import Source
from onnxc.dialects.onnx import Dim, is_static, product
from onnxc.dialects.onnx.spelling import PARAMETERS
from onnxc.importing.graph_inputs import declared_shapes, live_inputs
from onnxc.importing.ordering import names_read, needed_in_order, node_name, weight_names

_MOST_PARAMETERS = 16  # elements of an input that may be sizes, axes or scales
_READ_NO_ELEMENTS = ("Shape", "Size")
_OTHER_PARAMETERS: dict[str, tuple[int, ...]] = {
    "ConstantOfShape": (0,),
    "Loop": (0,),
    "Upsample": (1,),
}


def _nodes(source: Source) -> tuple[list[NodeProto], list[str]]:
    graph = source.model.proto.graph
    outputs = list(source.outputs or (value.name for value in graph.output))
    given = weight_names(graph) | {value.name for value in graph.input}
    return needed_in_order(graph.node, outputs, given), outputs


def _names_within(node: NodeProto, model: ModelProto, seen: set[str]) -> Iterator[str]:
    """Its own, and those of the nodes in its subgraphs and its function."""
    yield node_name(node)
    inner = [each for attribute in node.attribute for each in attribute.g.node]
    if node.op_type not in seen:
        seen.add(node.op_type)
        inner += [each for f in model.functions if f.name == node.op_type for each in f.node]
    for each in inner:
        yield from _names_within(each, model, seen)


def _split(source: Source, blocked: Collection[str]) -> tuple[list[NodeProto], set[int]]:
    nodes, model = _nodes(source)[0], source.model.proto
    holds = (any(name in blocked for name in _names_within(n, model, set())) for n in nodes)
    return nodes, {place for place, is_blocked in enumerate(holds) if is_blocked}


def outputs_before(source: Source, blocked: Collection[str]) -> list[str]:
    """The computed tensors that the blocked nodes, and all that follows them, read."""
    (nodes, places), outputs = _split(source, blocked), _nodes(source)[1]
    inputs = {value.name for value in live_inputs(source.model.proto.graph)}
    computed, tail, wanted = set(inputs), set[str](), list[str]()
    for place, node in enumerate(nodes):
        read = names_read(node)
        if place in places or tail.intersection(read):
            tail.update(node.output)
            wanted += read
        elif node.op_type not in _READ_NO_ELEMENTS and computed.intersection(read):
            computed.update(node.output)
    kept = computed - inputs
    return [name for name in dict.fromkeys([*wanted, *outputs]) if name in kept] if places else []


def starts_after(source: Source, blocked: Collection[str]) -> list[str]:
    """The results of the blocked nodes, and of all before them, that the other nodes read."""
    nodes, places = _split(source, blocked)
    needed, head, rest = set[str](), set[str](), list[str]()
    for place, node in reversed(list(enumerate(nodes))):
        if place in places or needed.intersection(node.output):
            needed.update(names_read(node))
            head.update(node.output if place in places else ())
        else:
            rest += names_read(node)
    return [name for name in dict.fromkeys(rest[::-1]) if name in head]


def parameter_inputs(source: Source) -> list[str]:
    """The small inputs from which alone some node's sizes, axes or scales are computed."""
    shapes = declared_shapes(source.model.proto.graph)
    behind, found = {name: frozenset([name]) for name in shapes}, set[str]()

    def is_small(shape: Sequence[Dim] | None) -> bool:
        if shape is None or not is_static(shape):
            return shape is not None and len(shape) == 1
        return product(shape) <= _MOST_PARAMETERS

    for node in _nodes(source)[0]:
        for place in PARAMETERS.get(node.op_type) or _OTHER_PARAMETERS.get(node.op_type, ()):
            inputs = behind.get(node.input[place], ()) if place < len(node.input) else ()
            if all(is_small(shapes[name]) for name in inputs):
                found.update(inputs)
        read = () if node.op_type in _READ_NO_ELEMENTS else names_read(node)
        met = frozenset[str]().union(*(behind.get(name, ()) for name in read))
        behind |= dict.fromkeys(filter(None, node.output), met)
    return [name for name in shapes if name in found]
