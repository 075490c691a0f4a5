"""Imports a file node for node, since a runtime sees the nodes that an ordinary import drops."""

from collections.abc import Sequence
from typing import Any

from onnx import AttributeProto, NodeProto, helper

from onnxc.compilation import Source
from onnxc.dialects.errors import OnnxcError
from onnxc.dialects.onnx import Builder, Op, Value
from onnxc.dialects.onnx.dims import dim_max, dim_min
from onnxc.dialects.onnx.ir import inputs_of, ops_in, outputs_of
from onnxc.dialects.onnx.op_builder import infer_types
from onnxc.dialects.onnx.ops import defined
from onnxc.dialects.onnx.spelling import plain
from onnxc.dialects.written_node import WrittenNode
from onnxc.importing.model import ModelImporter, Scope
from onnxc.importing.ordering import node_name

_IMPORTED_AS = {
    "Flatten": "Reshape",
    "Squeeze": "Reshape",
    "Unsqueeze": "Reshape",
    "Cast": "Retype",
}
_READ_ONLY_THE_SHAPE = ("Shape", "Size")
_NOT_PLAIN = (AttributeProto.GRAPH, AttributeProto.TENSOR, AttributeProto.SPARSE_TENSOR)


def import_literally(source: Source) -> list[WrittenNode]:
    """The graph's inputs, the nodes that its outputs need, and those outputs."""
    importer = _LiteralImporter(source)
    graph = importer.built(None, None).body.block
    # An op that nothing reads would count among the users of its operands.
    needed = {op for node in importer.nodes if node not in importer.in_bodies for op in node.ops}
    for op in reversed(ops_in(graph)):
        if op.is_dead and op not in needed:
            op.remove()
    # A loop's body may be imported more than once, in attempts that are given up.
    given_up = {n for n in importer.in_bodies if n.ops and all(op.parent is None for op in n.ops)}
    kept = [node for node in importer.nodes if node.folded or node not in given_up]
    inputs = {op.result: importer.edge(op) for op in inputs_of(graph)}
    nodes = [*inputs.values(), *kept, *map(importer.edge, outputs_of(graph))]
    for node in nodes:
        node.file = source.model.proto
        for place, x in enumerate(node.inputs):
            node.producers[place] = node.producers[place] or inputs.get(x)  # type: ignore[arg-type]
        for producer in filter(None, node.producers):
            producer.readers.append(node)
    return nodes


class _VerbatimBuilder(Builder):
    """Builds the node's own op even where it changes nothing or could be folded."""

    kinds: tuple[str, ...] = ()

    def results(self, kind: str, count: int, *operands: Any, **attrs: Any) -> Sequence[Value]:
        if kind not in self.kinds:
            return super().results(kind, count, *operands, **attrs)
        inputs = self._values(kind, operands)
        whole = defined(kind).completed(attrs)
        types = [self._named(type) for type in infer_types(kind, inputs, whole, count)]
        return self.add(kind, inputs, whole, types).results


class _LiteralImporter(ModelImporter):
    def __init__(self, source: Source) -> None:
        super().__init__(source.model, source.input_shapes or {})
        self.nodes: list[WrittenNode] = []
        self.in_bodies: set[WrittenNode] = set()
        self._producers: dict[str, WrittenNode] = {}

    def edge(self, op: Op) -> WrittenNode:
        name = op.attrs["name"]
        producers = [self._producers.get(name) for _ in op.values]
        return WrittenNode(name, op.kind, 1, [*op.values], {}, [*op.results], [op], producers)

    def import_node(self, b: Builder, proto: NodeProto, scope: Scope) -> Value | Sequence[Any]:
        if scope.caller:  # it is not the file's own
            return super().import_node(b, proto, scope)
        given = [scope.values[name] if name else None for name in proto.input]
        inputs = [x if isinstance(x, Value) else None for x in given]
        if (folded := self._folded(b, proto, scope, inputs)) is not None:
            results, ops = folded, [y.op for y in folded]
        else:
            results, ops = self._verbatim(b, proto, scope, inputs)
        domain = "" if proto.domain == "ai.onnx" else proto.domain
        node = WrittenNode(
            node_name(proto),
            f"{domain}.{proto.op_type}" if domain else proto.op_type,
            scope.opsets.get(domain, 1),
            inputs,
            {attribute.name: _written(attribute) for attribute in proto.attribute},
            [y for y in results[: len(proto.output)] if isinstance(y, Value)],
            ops,
            [self._producers.get(name) for name in proto.input],
            folded is not None or not ops,
        )
        self.nodes.append(node)
        if scope.depth:
            self.in_bodies.add(node)
        self._producers.update(dict.fromkeys(filter(None, proto.output), node))
        return results

    def _verbatim(
        self, b: Builder, proto: NodeProto, scope: Scope, inputs: Sequence[Value | None]
    ) -> tuple[list[Any], list[Op]]:
        with _VerbatimBuilder(b.names, b.origin) as verbatim:
            verbatim.kinds = (proto.op_type, _IMPORTED_AS.get(proto.op_type, ""))
            results = _listed(super().import_node(verbatim, proto, scope))
            first = results[0] if results else None
            if isinstance(first, Value) and first.op not in verbatim.ops:
                verbatim.kinds = ("Identity",)
                results[0] = verbatim.identity(first)
        b.ops += verbatim.ops
        return results, _ops_behind([y for y in results if isinstance(y, Value)], verbatim.ops)

    def _folded(
        self, b: Builder, proto: NodeProto, scope: Scope, inputs: Sequence[Value | None]
    ) -> list[Value] | None:
        """Later nodes need the sizes and parameters that such a node computes."""
        if (extremum := _extremum_of_sizes(b, proto, inputs)) is not None:
            return [extremum]
        if any(attribute.type == AttributeProto.GRAPH for attribute in proto.attribute):
            return None
        if proto.op_type in _READ_ONLY_THE_SHAPE or all(
            x is None or x.known is not None for x in inputs
        ):
            results = _listed(super().import_node(b, proto, scope))
            if all(isinstance(y, Value) and y.known is not None for y in results):
                return results
        return None


def _extremum_of_sizes(b: Builder, proto: NodeProto, inputs: Sequence[Any]) -> Value | None:
    """Where(Less(a, b), a, b) is how the emitter writes the smaller of two free sizes."""
    if proto.op_type != "Where" or len(inputs) != 3 or None in inputs:
        return None
    test = inputs[0].made_by("Less", "Greater")
    if not test or any(x.known is None or x.shape != (1,) for x in (*test.values, *inputs[1:])):
        return None
    compared, chosen = ([x.known.item() for x in pair] for pair in (test.values, inputs[1:]))
    if compared != chosen or not any(x.made_by("Dims") for x in inputs[1:]):
        return None
    try:
        return b.dims([(dim_min if test.kind == "Less" else dim_max)(*chosen)], inputs[1].dtype)
    except OnnxcError:
        return None


def _written(attribute: AttributeProto) -> Any:
    """Of a graph or a tensor, only its type."""
    is_plain = attribute.type not in _NOT_PLAIN and not attribute.ref_attr_name
    return plain(helper.get_attribute_value(attribute)) if is_plain else attribute.type


def _listed(results: Value | Sequence[Any]) -> list[Any]:
    return [results] if isinstance(results, Value) else list(results)


def _ops_behind(values: Sequence[Value], built: Sequence[Op]) -> list[Op]:
    needed = {value.op for value in values}
    for op in reversed(built):
        if op in needed:
            needed.update(operand.op for operand in op.values)
    return [op for op in built if op in needed and op.kind not in ("Constant", "Dims")]
