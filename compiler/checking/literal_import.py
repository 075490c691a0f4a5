"""Imports a file node for node, since a runtime sees the nodes that an ordinary import drops."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from onnx import AttributeProto, NodeProto, helper
from xdsl.ir import Block

from onnxc.compilation import Source
from onnxc.dialects.errors import OnnxcError
from onnxc.dialects.onnx import Builder, Op, Value
from onnxc.dialects.onnx.dims import dim_max, dim_min
from onnxc.dialects.onnx.op_builder import infer_types
from onnxc.dialects.onnx.spelling import plain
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


@dataclass(eq=False)
class FileNode:
    """A node as the file has it, and the ops that it means."""

    name: str
    op_type: str
    domain: str
    opset: int
    inputs: list[Value | None]
    producers: list[str]  # the op type that writes each input, if a node does
    attrs: Mapping[str, Any]
    results: list[Value]
    ops: list[Op]
    # Whether its results are known before the model runs. Its ops then stand outside the graph.
    folded: bool = False

    @property
    def shapes(self) -> str:
        operands = ", ".join(str(x.type) for x in self.inputs if x is not None)
        return f"({operands}) -> {', '.join(str(y.type) for y in self.results)}"


def import_literally(source: Source) -> tuple[Block, list[FileNode]]:
    importer = _LiteralImporter(source)
    graph = importer.run(None, None).body.block
    # A loop's body may be imported more than once, in attempts that are given up.
    kept = [n for n in importer.nodes if n.folded or any(op.parent is not None for op in n.ops)]
    return graph, kept


class _VerbatimBuilder(Builder):
    """Builds the node's own op even where it changes nothing or could be folded."""

    kinds: tuple[str, ...] = ()

    def results(self, kind: str, count: int, *operands: Any, **attrs: Any) -> Sequence[Value]:
        if kind not in self.kinds:
            return super().results(kind, count, *operands, **attrs)
        inputs = self._values(kind, operands)
        types = [self._named(type) for type in infer_types(kind, inputs, attrs, count)]
        return self.add(kind, inputs, attrs, types).results


class _LiteralImporter(ModelImporter):
    def __init__(self, source: Source) -> None:
        super().__init__(source.model, source.input_shapes or {})
        self.nodes: list[FileNode] = []
        self._producers: dict[str, str] = {}

    def import_node(self, b: Builder, proto: NodeProto, scope: Scope) -> Value | Sequence[Any]:
        if scope.caller or proto.op_type == "Constant":  # with a caller, it is not the file's own
            return super().import_node(b, proto, scope)
        given = [scope.values[name] if name else None for name in proto.input]
        inputs = [x if isinstance(x, Value) else None for x in given]
        folded = self._folded(b, proto, scope, inputs)
        with _VerbatimBuilder(b.names, b.origin) as verbatim:
            verbatim.kinds = (proto.op_type, _IMPORTED_AS.get(proto.op_type, ""))
            results = _listed(super().import_node(verbatim, proto, scope))
            if results and isinstance(results[0], Value) and results[0] in inputs:
                results[0] = verbatim.identity(results[0])
        values = [y for y in results if isinstance(y, Value)]
        ops = _ops_behind(values, verbatim.ops)
        attrs = {
            attribute.name: plain(helper.get_attribute_value(attribute))
            for attribute in proto.attribute
            if attribute.type not in _NOT_PLAIN and not attribute.ref_attr_name
        }
        domain = "" if proto.domain == "ai.onnx" else proto.domain
        opset, is_known = scope.opsets.get(domain, 1), folded is not None or not ops
        written = (folded or values)[: len(proto.output)]
        self.nodes.append(
            FileNode(
                node_name(proto),
                proto.op_type,
                domain,
                opset,
                inputs,
                [self._producers.get(name, "") for name in proto.input],
                attrs,
                written,
                ops,
                is_known,
            )
        )
        self._producers.update(dict.fromkeys(filter(None, proto.output), proto.op_type))
        if folded is not None:
            return folded
        b.ops += verbatim.ops
        return results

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


def _listed(results: Value | Sequence[Any]) -> list[Any]:
    return [results] if isinstance(results, Value) else list(results)


def _ops_behind(values: Sequence[Value], built: Sequence[Op]) -> list[Op]:
    needed = {value.op for value in values}
    for op in reversed(built):
        if op in needed:
            needed.update(operand.op for operand in op.values)
    return [op for op in built if op in needed and op.kind not in ("Constant", "Dims")]
