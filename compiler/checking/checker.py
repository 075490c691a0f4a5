"""Gathers the findings on a file, and tries a compilation to tell which of them onnxc can fix."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from xdsl.ir import Block

from onnxc.checking.findings import CheckResult, Finding
from onnxc.checking.literal_import import FileNode, import_literally
from onnxc.checking.nodes import NodeJudge
from onnxc.compilation import Source, compile_loaded
from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx.ir import inputs_of, outputs_of
from onnxc.dialects.target import Profile
from onnxc.emitting.model import PRODUCER
from onnxc.importing.ordering import names_read, node_name
from onnxc.model_file import LoadedModel
from onnxc.passes.refusal import Refusal


def check_source(source: Source, profile: Profile) -> CheckResult:
    result = CheckResult(profile.name, (), profile.name, None, tuple(profile.warnings))
    try:
        findings = findings_on(source, profile)
    except LegalizationError as error:
        finding = Finding("file", "onnxc cannot tell what the file computes", fixable=False)
        return replace(result, findings=(finding,), compiles_for=None, refusal=str(error))
    if not findings:
        return result
    try:
        reached = compile_loaded(source.model, profile, source.input_shapes).profile
    except LegalizationError as error:
        blockers = error.blockers if isinstance(error, Refusal) else None
        blocked = {blocker.op.origin.node for blocker in blockers or ()}
        findings = [replace(f, fixable=bool(blockers) and f.node not in blocked) for f in findings]
        return replace(result, findings=tuple(findings), compiles_for=None, refusal=str(error))
    return replace(result, findings=tuple(findings), compiles_for=reached.name)


def findings_on(source: Source, profile: Profile) -> list[Finding]:
    graph, nodes = import_literally(source)
    findings = [
        *_of_file(source.model, profile),
        *_of_nodes(nodes, profile, source.model.proto.producer_name == PRODUCER),
        *_of_interface(graph, profile),
    ]
    return list(dict.fromkeys(findings))  # the nodes of an unrolled loop come many times


def _of_file(model: LoadedModel, profile: Profile) -> Iterator[Finding]:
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


def _of_nodes(nodes: Sequence[FileNode], profile: Profile, by_onnxc: bool) -> Iterator[Finding]:
    judge = NodeJudge(profile, by_onnxc)
    faults = [judge.fault(node) for node in nodes]  # all before any hazard, as ops may be re-read
    readers = Counter(x for node in nodes for x in set(node.inputs))
    for node, fault in zip(nodes, faults, strict=True):
        if fault is None and len(node.ops) == 1 and not node.folded:
            (op,) = node.ops
            constants = [
                x for x in node.inputs if x is not None and not x.is_live and x in op.values
            ]
            if (found := profile.hazard_at(op)) is not None:
                fault = "hazard", found[0].reason
            elif profile.target.owns_constants(op) and any(readers[x] > 1 for x in constants):
                fault = (
                    "spelling",
                    f"{node.op_type} is not known to be read with a shared constant",
                )
        if fault is not None:
            yield Finding(*fault, node.name, node.op_type, node.shapes)


def _of_interface(graph: Block, profile: Profile) -> Iterator[Finding]:
    target = profile.target
    for edge in inputs_of(graph) + outputs_of(graph):
        value = edge.result if edge.kind == "Input" else edge.x
        reason = profile.objection(edge)
        if reason is not None:
            reason = reason.replace(
                f"{edge.kind} runs when", f"an {edge.kind.lower()} is known to work only when"
            )
        elif edge.kind == "Input":
            if target.reads_every_input and not value.is_used:
                reason = "an input that nothing reads cannot be fed"
        elif (found := profile.hazard_at(edge)) is not None:
            reason = found[0].reason
        elif target.isolates_outputs:
            names = {user.attrs["name"] if user.kind == "Output" else None for user in value.users}
            if len(names) > 1 or value.made_by("Input", "Constant"):
                reason = (
                    "an output is known to work only from a node of its own that nothing else reads"
                )
        if reason is not None:
            yield Finding(
                "interface", reason, edge.attrs["name"], edge.kind.lower(), str(value.type)
            )
