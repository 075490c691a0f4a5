"""What a target's declarations alone say of a file."""

from collections import Counter
from collections.abc import Iterator

from onnxc.checking.findings import Finding
from onnxc.checking.literal_import import import_literally
from onnxc.checking.nodes import NodeJudge
from onnxc.compilation import Source
from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.target import Profile
from onnxc.files.reader import LoadedModel
from onnxc.importing.graph_inputs import live_inputs
from onnxc.importing.ordering import names_read, node_name


def declared_findings(source: Source, profile: Profile) -> list[Finding]:
    try:
        nodes = import_literally(source)
    except LegalizationError:
        return [Finding("file", "onnxc cannot tell what the file computes", fixable=False)]
    model = source.model
    judge = NodeJudge(profile, Counter(x for node in nodes for x in set(node.values)))
    findings = [*findings_on_the_file(model, profile), *filter(None, map(judge.finding, nodes))]
    return list(dict.fromkeys(findings))  # the nodes of an unrolled loop come many times


def findings_on_the_file(model: LoadedModel, profile: Profile) -> Iterator[Finding]:
    target, graph = profile.target, model.proto.graph
    for entry in model.proto.opset_import:
        if (
            entry.domain in ("", "ai.onnx")
            and entry.version > profile.opset
            and not target.ignores_opset
        ):
            reason = f"opset {entry.version} is not known to be read, only up to {profile.opset}"
            yield Finding("file", reason)
    if model.has_external_data and not target.reads_external_data:
        yield Finding("file", "weights in external data files are not known to be read")
    if target.reads_any_spelling:
        return
    for value in live_inputs(graph):
        if any(
            d.HasField("dim_value") and not d.dim_value for d in value.type.tensor_type.shape.dim
        ):
            reason = "an input with a size of 0 is not known to be read"
            yield Finding("interface", reason, value.name, "input")
    if graph.sparse_initializer:
        yield Finding("file", "sparse initializers are not known to be read")
    place = {name: i for i, node in enumerate(graph.node) for name in node.output}
    read = {value.name for value in graph.output}
    read.update(name for node in graph.node for name in names_read(node))
    for i, node in enumerate(graph.node):
        if node.op_type != "Constant" and read.isdisjoint(node.output):
            reason = "a node that nothing reads is still loaded, and is not known to be harmless"
            yield Finding("file", reason, node_name(node), node.op_type)
        elif any(place.get(name, -1) > i for name in names_read(node)):
            reason = "a node that comes before one that it reads is not known to be loaded"
            yield Finding("file", reason, node_name(node), node.op_type)
