"""What the source computes: the truth that a result is held to."""

from collections.abc import Sequence
from dataclasses import replace

import onnx

from onnxc.compilation import Source
from onnxc.dialects.onnx import Array
from onnxc.importing.graph_inputs import live_inputs
from onnxc.importing.ordering import names_read, needed_in_order, weight_names
from onnxc.model_file import LoadedModel
from onnxc.output_file import EmittedModel
from onnxc.verification.executor import Executor, by_position


class Reference:
    """The source's own nodes, on onnxruntime."""

    description = "the source"

    def __init__(self, source: Source, onnxruntime: Executor) -> None:
        self.source, self.onnxruntime = source, onnxruntime

    def run(self, inputs: Sequence[Array], tensors: Sequence[str] | None = None) -> list[Array]:
        """The outputs, or else these inner tensors."""
        model, cut = self.source.model, tensors or self.source.outputs
        graph = model.proto.graph
        feeds = dict(zip((value.name for value in live_inputs(graph)), inputs, strict=True))
        names = cut or [value.name for value in graph.output]
        wanted = [(name, ()) for name in names]
        if not cut and (path := model.path):
            return by_position(lambda outputs: self.onnxruntime.run(path, feeds, outputs), wanted)
        copy = _up_to(model, names)
        return by_position(lambda outputs: self.onnxruntime.run_model(copy, feeds, outputs), wanted)


class ImportedReference(Reference):
    """For a source that onnxruntime cannot run: it stands in as imported, before any pass."""

    description = "the source's expansion in standard ops"

    def run(self, inputs: Sequence[Array], tensors: Sequence[str] | None = None) -> list[Array]:
        module = replace(self.source, outputs=tensors or self.source.outputs).imported()
        return self.onnxruntime.meaning(module.body.block, inputs)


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
    copy.graph.input.extend(live_inputs(source))
    copy.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, dict.fromkeys(outputs)))
    model.embed_tensors(copy)
    read = {*outputs, *(name for node in nodes for name in names_read(node))}
    return EmittedModel(
        copy, {w.name: model.array(w) for w in source.initializer if w.name in read}
    )
