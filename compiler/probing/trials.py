"""The ways in which an instance is held to a release."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from onnx import ModelProto
from xdsl.ir import Block

from onnxc.checking.declared import findings_on_the_file
from onnxc.checking.literal_import import import_literally
from onnxc.checking.nodes import NodeJudge
from onnxc.compilation import Source, compile_loaded
from onnxc.dialects.declarations import Declaration, Fault, Hazard, Status, Verdict, worst
from onnxc.dialects.errors import LegalizationError, OnnxcError
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile, release_of
from onnxc.emitting.model import emit_for
from onnxc.files.reader import load_model
from onnxc.files.writer import EmittedModel
from onnxc.monitor import Monitor
from onnxc.passes.driver.session import Session
from onnxc.pipelines.pipeline import build_pipeline, run_passes
from onnxc.probing.bench import Bench, NotRecorded
from onnxc.probing.features import features_of
from onnxc.probing.instances import Instance

_ONLY_THE_EDGES = build_pipeline("canonicalize,carry-as-float,fit-ranks")


@dataclass
class Trial:
    """What the declarations say of a model, and what the runtime did with it.

    Where all but one op or node is declared to run, `kind` and `features` are of that one.
    """

    instance: str
    way: str
    status: Status
    failure: str = ""
    declarations: set[Declaration] = field(default_factory=set)
    kind: str = ""
    features: frozenset[str] = frozenset()

    @property
    def is_fault(self) -> bool:
        return self.status == "runs" and bool(self.failure)


def as_written(instance: Instance, profile: Profile) -> tuple[Trial, ModelProto]:
    """The file itself, as `--check` judges it."""
    loaded = load_model(instance.model)
    nodes = import_literally(Source(loaded))
    judge = NodeJudge(profile, Counter(x for node in nodes for x in set(node.values)))
    doubted = [(node, found) for node in nodes if (found := judge.finding(node))]
    findings = [*findings_on_the_file(loaded, profile), *(found for _, found in doubted)]
    trial = Trial(instance.name, "written", worst(Verdict(f.verdict) for f in findings).status)
    if len(findings) <= 1:
        trial.declarations = judge.used
        for node, _ in doubted:
            trial.kind, trial.features = node.kind, features_of(node, instance)
    return trial, instance.model


def as_spelled(instance: Instance, profile: Profile) -> tuple[Trial, EmittedModel]:
    """Its ops as onnxc would write them, though none is lowered and no hazard is separated."""
    named = _spelled(instance, profile)
    if named[0].status != "runs" and len(instance.feeds) > 1 and profile.with_example_sizes:
        return _spelled(instance, profile.with_example_sizes)
    return named


def _spelled(instance: Instance, profile: Profile) -> tuple[Trial, EmittedModel]:
    session = Session(profile)
    module = Source(load_model(instance.model)).imported(session.names)
    run_passes(_ONLY_THE_EDGES, session, module, Monitor())
    graph = module.body.block
    verdicts = {op: profile.verdict(op) for op in walk(graph)}
    hazards = {found[0] for op in verdicts if (found := profile.hazard_at(op))}
    doubted = [op for op, verdict in verdicts.items() if verdict.status != "runs"]
    others = [hazard.verdict for hazard in hazards]
    if not (has_plain_edges := _has_plain_edges(graph, profile)):
        others.append(Verdict("untested"))
    trial = Trial(instance.name, "spelled", worst([*verdicts.values(), *others]).status)
    if has_plain_edges and len(doubted) + len(hazards) <= 1:
        trial.declarations = {*hazards, *_declarations(graph, profile)}
        for op in doubted:
            trial.kind, trial.features = op.kind, features_of(op, instance)
    return trial, emit_for(graph, profile)


def as_compiled(instance: Instance, profile: Profile) -> tuple[Trial, EmittedModel]:
    return _compiled(instance, profile, profile, "compiled")


def as_portable(instance: Instance, profile: Profile) -> tuple[Trial, EmittedModel]:
    """Compiled for the bare target's releases at once, or from this one on if it is older."""
    name = profile.target.name
    oldest = min(profile.releases + resolve(name).releases, key=release_of, default=None)
    every = resolve(f"{name}@{oldest}+") if oldest else profile
    return _compiled(instance, profile, every, "portable")


def _compiled(
    instance: Instance, profile: Profile, compiled_for: Profile, way: str
) -> tuple[Trial, EmittedModel]:
    result = compile_loaded(load_model(instance.model), compiled_for)
    if result.session.padded or result.source.takes_noise:
        raise LegalizationError("It is not called as the instance is.")
    reached = {*_declarations(result.graph, replace(profile, sizes=result.profile.sizes))}
    return Trial(instance.name, way, "runs", declarations=reached), result.model


WAYS: dict[str, Callable[[Instance, Profile], tuple[Trial, ModelProto | EmittedModel]]] = {
    "written": as_written,
    "spelled": as_spelled,
    "compiled": as_compiled,
    "portable": as_portable,
}


def trials(
    instances: Iterable[Instance],
    profile: Profile,
    bench: Bench,
    ways: Iterable[str] = WAYS,
    only_claims: bool = False,
) -> Iterator[Trial]:
    """Less those that onnxc refuses or cannot spell; with `only_claims`, less the untested too."""
    for instance in instances:
        for way in ways:
            with suppress(OnnxcError, NotRecorded):
                trial, model = WAYS[way](instance, profile)
                if trial.status == "runs" and instance.has_empty_tensors:
                    trial.status = "untested"  # onnxc takes a free size to be 1 or more
                is_claim = trial.status == "runs" or any(
                    isinstance(d, Fault | Hazard) for d in trial.declarations
                )
                if is_claim or not only_claims:
                    trial.failure = bench.failure(model, instance)
                    yield trial


def _has_plain_edges(graph: Block, profile: Profile) -> bool:
    """Whether the passes that mend outputs and inputs would find nothing to do."""
    target = profile.target
    for op in walk(graph):
        if op.kind == "Input" and profile.reads_every_input and not op.result.is_used:
            return False
        if op.kind == "Output" and target.isolates_outputs:
            if op.x.made_by("Input", "Constant", "Dims") or len(op.x.users) > 1:
                return False
    return True


def _declarations(graph: Block, profile: Profile) -> Iterator[Declaration]:
    for op in walk(graph):
        yield from (fault for fault in profile.faults.get(op.kind, ()) if fault.strikes(op))
        groups = profile.forms.get(op.kind, ())
        yield from (form for group in groups for form in group if form.unmet(op) is None)
