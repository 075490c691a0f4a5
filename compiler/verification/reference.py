"""What the source computes: the truth that a result is held to."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import onnx

from onnxc.compilation import Source
from onnxc.dialects.onnx import Array
from onnxc.dialects.onnx.schema_fallback import runnable_opset
from onnxc.files.reader import LoadedModel
from onnxc.files.writer import EmittedModel
from onnxc.importing.graph_inputs import live_inputs
from onnxc.importing.ml_ops import DOMAIN as ML_DOMAIN
from onnxc.importing.ml_ops import zipped_labels
from onnxc.importing.ordering import names_read, needed_in_order, weight_names
from onnxc.verification.executor import Executor, Meaning, runtimes_can_open


class Reference:
    """The source's own nodes, on onnxruntime."""

    description = "the source"

    def __init__(self, source: Source, onnxruntime: Executor) -> None:
        self.source, self.onnxruntime = source, onnxruntime

    def run(self, inputs: Sequence[Array]) -> list[Array]:
        graph = self.source.model.proto.graph
        feeds = dict(zip((value.name for value in live_inputs(graph)), inputs, strict=True))
        return self.onnxruntime.run_file(self._file, feeds, [(name, ()) for name in self._names])

    def cut_at(self, tensors: Sequence[str]) -> "Reference":
        return type(self)(replace(self.source, outputs=tensors), self.onnxruntime)

    @property
    def _names(self) -> Sequence[str]:
        return self.source.outputs or [value.name for value in self.source.model.proto.graph.output]

    @cached_property
    def _file(self) -> Path:
        model = self.source.model
        is_as_stored = not (
            self.source.outputs or model.is_edited or zipped_labels(model.proto.graph)
        )
        if model.path and is_as_stored and runtimes_can_open(model.path):
            return model.path
        return self.onnxruntime.stored(_up_to(model, self._names))


class ImportedReference(Reference):
    """For a source that onnxruntime cannot run: it stands in as imported, before any pass."""

    description = "the source's expansion in standard ops"

    def run(self, inputs: Sequence[Array]) -> list[Array]:
        return self._meaning(inputs)

    @cached_property
    def _meaning(self) -> Meaning:
        return Meaning(self.source.imported().body.block, self.onnxruntime)


def _up_to(model: LoadedModel, outputs: Sequence[str]) -> EmittedModel:
    """A copy of the source with these outputs, and only the nodes that they need."""
    source = model.proto.graph
    copy = onnx.ModelProto()
    copy.CopyFrom(model.proto)
    for field in ("node", "initializer", "input", "output", "value_info"):
        copy.graph.ClearField(field)
    given = weight_names(source) | {value.name for value in source.input}
    nodes = needed_in_order(source.node, outputs, given)
    copy.ir_version = max(copy.ir_version, 4)  # from which weights need not be inputs
    copy.graph.node.extend(nodes)
    for node in copy.graph.node:
        if (node.domain, node.op_type) == (ML_DOMAIN, "ZipMap"):  # as the result has it
            node.CopyFrom(onnx.helper.make_node("Identity", node.input, node.output))
    if not any(entry.domain in ("", "ai.onnx") for entry in copy.opset_import):
        copy.opset_import.add(version=runnable_opset())
    copy.graph.input.extend(live_inputs(source))
    copy.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, dict.fromkeys(outputs)))
    model.embed_tensors(copy)
    read = {*outputs, *(name for node in nodes for name in names_read(node))}
    return EmittedModel(
        copy, {w.name: model.array(w) for w in source.initializer if w.name in read}
    )
