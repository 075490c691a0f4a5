"""Writes the IR as an ONNX model."""

import re
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import onnx
from onnx import helper
from xdsl.ir import Block

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import Array, Dim, Op, Value
from onnxc.dialects.onnx.dims import symbol_name
from onnxc.dialects.onnx.ir import input_sizes, inputs_of, ops_in, outputs_of, walk
from onnxc.dialects.onnx.schema_fallback import element_code, node_proto
from onnxc.dialects.onnx.spelling import Node, plain, spell
from onnxc.dialects.target import FileFormat, Profile
from onnxc.emitting.example_sizes import at_example, example_sizes
from onnxc.emitting.free_sizes import FreeSizes
from onnxc.emitting.packing import Packer
from onnxc.files.writer import EmittedModel
from onnxc.importing.graph_inputs import EXAMPLE_OF
from onnxc.passes.helpers.equivalence import array_key

PRODUCER = "onnxc"

_BODIES = {"If": ("then_branch", "else_branch"), "Loop": ("body",)}


def emit_for(
    graph: Block,
    profile: Profile,
    source: onnx.ModelProto | None = None,
    packer: Packer | None = None,
) -> EmittedModel:
    def spelled(op: Op) -> Node:
        node = profile.spell(op)
        return packer.packed(node, profile) if packer and op.parent is graph else node

    target = profile.target
    if target.format:
        if objection := next(filter(None, map(profile.objection, walk(graph))), None):
            raise LegalizationError(objection)
        return _in_own_format(graph, target.format, packer)
    emitter = Emitter(profile.opset, spelled, target.owns_constants)
    emitter.divides_sizes = target.divides_sizes
    if profile.sizes == "example":
        emitter.example_sizes = example_sizes(graph)
    return emitter.model(graph, source, target.ir_version)


def _in_own_format(graph: Block, format: FileFormat, packer: Packer | None) -> EmittedModel:
    content, operators, remarks = format.write(
        graph, packer.widening if packer else lambda *_: None
    )
    outline, describe = onnx.ModelProto(), Emitter(0, lambda op: spell(op, 0)).value_info
    outline.graph.input.extend(describe(op.attrs["name"], op.result) for op in inputs_of(graph))
    outline.graph.output.extend(describe(op.attrs["name"], op.x) for op in outputs_of(graph))
    outline.graph.node.extend(onnx.NodeProto(op_type=name) for name in operators)
    return EmittedModel(outline, {}, content, format.suffix, remarks)


def emit_standard(graph: Block, opset: int) -> EmittedModel:
    return Emitter(opset, lambda op: spell(op, opset)).model(graph)


class Emitter:
    """After `model`, `names` tells which tensor of the file each value became."""

    def __init__(
        self,
        opset: int,
        spell: Callable[[Op], Node],
        owns_constants: Callable[[Op], bool] = lambda _: False,
    ) -> None:
        self.opset, self.spell, self.owns_constants = opset, spell, owns_constants
        self.example_sizes: dict[str, int] = {}
        self.divides_sizes = True
        self._input_sizes: dict[Dim, str] = {}
        self._sharing = True
        self.names: dict[Value, str] = {}
        self._weights: dict[str, Array] = {}
        self._weight_names: dict[Hashable, str] = {}
        self._prefix, self._count = "t", 0
        self._domains: set[str] = set()

    def model(
        self, graph: Block, source: onnx.ModelProto | None = None, ir_version: int | None = None
    ) -> EmittedModel:
        # Inner names are one prefix and a number: runtimes derive names of their own from ours.
        interface = [op.attrs["name"] for op in inputs_of(graph) + outputs_of(graph)]
        while any(name.startswith(self._prefix) and re.search(r"\d", name) for name in interface):
            self._prefix = "v" + self._prefix
        self._input_sizes = input_sizes(graph)
        standard = [helper.make_opsetid("", self.opset)]
        proto = onnx.ModelProto(
            ir_version=ir_version or max(helper.find_min_ir_version_for(standard), 4),
            producer_name=PRODUCER,
            opset_import=standard,
        )
        self._graph(graph, proto.graph, None)
        proto.graph.name = plain(source and source.graph.name) or "main"
        proto.opset_import.extend(
            helper.make_opsetid(name, 1) for name in sorted(self._domains) if name
        )
        if source is not None:
            proto.metadata_props.extend(source.metadata_props)
            for name in ("doc_string", "model_version", "domain"):
                if value := getattr(source, name):
                    setattr(proto, name, plain(value))
        return EmittedModel(proto, self._weights)

    def _fresh(self) -> str:
        self._count += 1
        return f"{self._prefix}{self._count}"

    def _weight(self, array: Array) -> str:
        if not self._sharing:
            name = self._fresh()
        elif (name := self._weight_names.get(key := array_key(array), "")) == "":
            name = self._weight_names[key] = self._fresh()
        self._weights[name] = array
        return name

    def _graph(self, block: Block, proto: onnx.GraphProto, outer: FreeSizes | None) -> None:
        def name_of(operand: Any) -> str:
            if operand is None or isinstance(operand, str):
                return operand or ""
            if isinstance(operand, Node):
                if not self._sharing:
                    return append(operand, [self._fresh()]).output[0]
                if id(operand) not in written:
                    written[id(operand)] = operand, append(operand, [self._fresh()]).output[0]
                return written[id(operand)][1]
            if isinstance(operand, np.ndarray):
                return sizes.tensor(operand) if operand.dtype == object else self._weight(operand)
            if operand.const is not None:
                return self._weight(operand.const)
            if operand.made_by("Dims"):
                return sizes.tensor(operand.known, operand.dtype)
            return self.names[operand]

        def append(node: Node, outputs: list[str], source_name: str = "") -> onnx.NodeProto:
            made = node_proto(node, [name_of(operand) for operand in node.inputs], outputs)
            self._domains.add(node.domain)
            stem = re.sub(r"[^A-Za-z0-9]+", "_", source_name).strip("_")[-60:] or node.op_type
            made.name = f"{stem}_{self._fresh()}"
            proto.node.append(made)
            return proto.node[-1]

        def write(op_type: str, *inputs: Any, **attrs: Any) -> str:
            return append(Node(op_type, list(inputs), attrs), [self._fresh()]).output[0]

        sizes, written = FreeSizes(write, outer, self.divides_sizes), dict[int, tuple[Node, str]]()
        outputs = [(op.attrs.get("name") or self._fresh(), op.x) for op in outputs_of(block)]
        for name, value in outputs:
            if value.op.parent is block and value.op.kind not in ("Input", "Constant", "Dims"):
                self.names.setdefault(value, name)
        for op in ops_in(block):
            if op.kind == "Input":
                self.names[op.result] = op.attrs.get("name") or self._fresh()
                proto.input.append(self.value_info(self.names[op.result], op.result))
            elif op.kind in ("Constant", "Dims", "Output"):
                continue
            else:
                results = list(op.results)
                while op.kind == "MaxPool" and len(results) > 1 and not results[-1].is_used:
                    results.pop()
                names = [
                    self.names.get(r) or self.names.setdefault(r, self._fresh()) for r in results
                ]
                node = Node(op.kind, list(op.inputs), {}) if op.regions else self.spell(op)
                self._sharing = not self.owns_constants(op)
                made = append(node, names, op.origin.node)
                for attribute, body in zip(_BODIES.get(op.kind, ()), op.bodies, strict=True):
                    graph = made.attribute.add(name=attribute, type=onnx.AttributeProto.GRAPH).g
                    graph.name = self._fresh()
                    self._graph(body, graph, sizes)
            for result in op.results:
                if result in self.names and not result.is_static:
                    sizes.observe(map(self._size_name, result.shape), self.names[result])
        given = set()
        for name, value in outputs:
            if self.names.get(value) != name and name not in given:
                append(Node("Identity", [value], {}), [name])
            given.add(name)
            proto.output.append(self.value_info(name, value))

    def _size_name(self, size: Dim) -> str | None:
        return self._input_sizes.get(size) or symbol_name(size)

    def value_info(self, name: str, value: Value) -> onnx.ValueInfoProto:
        info = helper.make_tensor_value_info(name, element_code(value.dtype), ())
        for size in value.shape:
            dim = info.type.tensor_type.shape.dim.add()
            if isinstance(size, int):
                dim.dim_value = size
            elif isinstance(example := at_example(size, self.example_sizes), int):
                dim.dim_value, dim.denotation = (
                    example,
                    EXAMPLE_OF + (self._size_name(size) or str(size)),
                )
            else:
                dim.dim_param = self._size_name(size) or str(size)
        return info
