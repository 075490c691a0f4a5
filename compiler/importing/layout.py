"""Makes a model take and give its images channels last, by Transposes at its edges."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from onnx import GraphProto, ModelProto, helper

from onnxc.dialects.onnx import Op, Value, op_sets
from onnxc.dialects.onnx.ir import inputs_of, outputs_of
from onnxc.files.reader import LoadedModel
from onnxc.importing.model import import_model
from onnxc.importing.ordering import weight_names

_LAST, _FIRST = (0, 2, 3, 1), (0, 3, 1, 2)
_ON_IMAGES = (
    *op_sets.POOLS,
    *"Conv ConvInteger ConvTranspose DepthToSpace QLinearConv Resize SpaceToDepth".split(),
)


def _meets_an_image_op(start: Value, neighbours: Callable[[Value], Iterable[Op]]) -> bool:
    """Through ops that keep the axes as they are."""
    values, seen = [start], set[Op]()
    for x in (x for x in values if x.rank == 4 and x.is_live):
        for op in set(neighbours(x)) - seen:
            seen.add(op)
            if op.kind in _ON_IMAGES:
                return True
            if op.kind not in ("Reshape", "Transpose"):
                values += (*op.values, *op.results)
    return False


def _graphs_within(graph: GraphProto) -> Iterator[GraphProto]:
    yield graph
    for attribute in (each for node in graph.node for each in node.attribute if each.HasField("g")):
        yield from _graphs_within(attribute.g)


def _rename(graph: GraphProto, names: Mapping[str, str]) -> None:
    for each in _graphs_within(graph):
        for node in each.node:
            for field in (node.input, node.output):
                field[:] = [names.get(name, name) for name in field]
        for value in each.output if each is not graph else ():
            value.name = names.get(value.name, value.name)


def channels_last(
    model: LoadedModel, cut_at: Sequence[str] | None
) -> tuple[LoadedModel, list[str]]:
    """With the names of the inputs and outputs that changed."""
    imported = import_model(model, None, cut_at).body.block
    fed = (op for op in inputs_of(imported) if _meets_an_image_op(op.result, lambda x: x.users))
    given = (op for op in outputs_of(imported) if _meets_an_image_op(op.x, lambda x: [x.op]))
    inputs, outputs = ([*dict.fromkeys(op.attrs["name"] for op in ops)] for ops in (fed, given))
    proto = ModelProto()
    proto.CopyFrom(model.proto)
    graph = proto.graph
    made = (name for each in _graphs_within(graph) for node in each.node for name in node.output)
    unused = "_" * max(map(len, (*made, *weight_names(graph), *(x.name for x in graph.input))))
    inner = {name: name + unused for name in (*inputs, *outputs)}
    _rename(graph, inner)
    del graph.value_info[:]
    for name in inputs:
        graph.node.insert(0, helper.make_node("Transpose", [name], [inner[name]], perm=_FIRST))
    graph.node.extend(helper.make_node("Transpose", [inner[n]], [n], perm=_LAST) for n in outputs)
    for value in (value for value in (*graph.input, *graph.output) if value.name in inner):
        if len(dims := value.type.tensor_type.shape.dim) == 4:
            dims.add().CopyFrom(dims[1])
            del dims[1]
    return model.edited(proto), [*inner]
