"""Puts a node behind some of a model's inputs, and before some of its outputs."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from onnx import GraphProto, ModelProto, TypeProto, helper, numpy_helper

from onnxc.dialects.onnx import Array
from onnxc.files.reader import LoadedModel
from onnxc.importing.ordering import weight_names


class Adapter(NamedTuple):
    op_type: str
    retype: Callable[[TypeProto.Tensor], None]  # from the edge's old type to its new one
    constants: tuple[Array, ...] = ()
    attrs: Mapping[str, Any] = {}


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


def adapted(
    model: LoadedModel, inputs: Mapping[str, Adapter], outputs: Mapping[str, Adapter]
) -> LoadedModel:
    """The edges keep their names. An input that is also an output changes once."""
    proto = ModelProto()
    proto.CopyFrom(model.proto)
    graph, adapters = proto.graph, {**outputs, **inputs}
    made = (name for each in _graphs_within(graph) for node in each.node for name in node.output)
    unused = "_" * max(map(len, (*made, *weight_names(graph), *(x.name for x in graph.input))))
    inner = {name: name + unused for name in adapters}
    _rename(graph, inner)
    del graph.value_info[:]
    for name, (op_type, _, constants, attrs) in adapters.items():
        given = [numpy_helper.from_array(x, f"{inner[name]}{i}") for i, x in enumerate(constants)]
        graph.initializer.extend(given)
        x, y = (name, inner[name]) if name in inputs else (inner[name], name)
        node = helper.make_node(op_type, [x, *(each.name for each in given)], [y], **attrs)
        graph.node.insert(0 if name in inputs else len(graph.node), node)
    for value in (value for value in (*graph.input, *graph.output) if value.name in adapters):
        adapters[value.name].retype(value.type.tensor_type)
    return model.edited(proto)
