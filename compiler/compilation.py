"""One model through import, a pipeline and emit."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block

from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile
from onnxc.emitting.example_sizes import NoExample
from onnxc.emitting.model import emit_for
from onnxc.emitting.packing import Packer
from onnxc.files.reader import LoadedModel
from onnxc.files.writer import EmittedModel
from onnxc.importing.model import import_model
from onnxc.monitor import Monitor
from onnxc.passes.driver.refusal import Refusal
from onnxc.passes.driver.session import Pass, Session
from onnxc.passes.standard_passes import VerifyLegal
from onnxc.pipelines.pipeline import build_pipeline, default_pipeline, run_passes
from onnxc.results.growth import bytes_by_node
from onnxc.results.ports import Signature


@dataclass(frozen=True)
class Source:
    """A model as the user wants it read: with these sizes pinned, and cut at these outputs."""

    model: LoadedModel
    input_shapes: Mapping[str, Sequence[int]] | None = None
    outputs: Sequence[str] | None = None

    def imported(self, names: Iterator[str] | None = None) -> ModuleOp:
        return import_model(self.model, self.input_shapes, self.outputs, names)


@dataclass(frozen=True)
class Compilation:
    module: ModuleOp
    session: Session
    profile: Profile
    model: EmittedModel
    source: Source
    source_signature: Signature
    source_bytes_by_node: Mapping[str, int]
    needs_runtime: bool = False  # whether only a run on the real runtime can show it right

    @property
    def is_unchanged(self) -> bool:
        """Whether the source is itself the result."""
        return self.model.verbatim is not None

    @property
    def signature(self) -> Signature:
        return self.source_signature if self.is_unchanged else Signature.of(self.graph)

    @property
    def graph(self) -> Block:
        return self.module.body.block


def compile_loaded(
    model: LoadedModel,
    profile: Profile,
    input_shapes: Mapping[str, Sequence[int]] | None = None,
    outputs: Sequence[str] | None = None,
    pipeline: str | None = None,
    disabled: Sequence[str] = (),
    monitor: Monitor | None = None,
) -> Compilation:
    """A target with no release falls back on the lowest release from which the model runs."""
    source, monitor = Source(model, input_shapes, outputs), monitor or Monitor()
    passes = build_pipeline(default_pipeline(profile) if pipeline is None else pipeline)
    later = () if "@" in profile.name else profile.releases[1:]
    if later:
        with suppress(Refusal):
            return _compile(source, profile, passes, disabled, monitor)

        def compiles(candidate: Profile) -> bool:
            with suppress(Refusal):
                return bool(_compile(source, candidate, passes, disabled, Monitor()))
            return False

        # A later start only drops releases, so what compiles from one does from all after it.
        starts = [resolve(f"{profile.name}@{release}+") for release in later]
        profile = starts[bisect_left(starts, True, hi=len(starts) - 1, key=compiles)]
    return _compile(source, profile, passes, disabled, monitor)


def _compile(
    source: Source,
    profile: Profile,
    passes: Sequence[Pass],
    disabled: Sequence[str],
    monitor: Monitor,
) -> Compilation:
    """Free sizes keep their names in the file, unless only example numbers let it load."""
    try:
        return _compile_as_declared(source, profile, passes, disabled, monitor)
    except Refusal as refusal:
        if not (profile.with_example_sizes and refusal.has_free_sizes):
            raise
        with suppress(NoExample):
            return _compile_as_declared(
                source, profile.with_example_sizes, passes, disabled, monitor
            )
        raise


def _compile_as_declared(
    source: Source,
    profile: Profile,
    passes: Sequence[Pass],
    disabled: Sequence[str],
    monitor: Monitor,
) -> Compilation:
    session = Session(profile, disabled)
    with monitor.stage("import"):
        module = source.imported(session.names)
    monitor.transformed("import", module)
    graph = module.body.block
    signature, sizes = Signature.of(graph), bytes_by_node(graph)
    packer = Packer.of(graph, source.model.stored_types)
    run_passes(passes, session, module, monitor)
    # A pipeline may pick a release where the target names none, but never overrules the target.
    if "@" in profile.name or session.select("").target is not profile.target:
        session.profile = profile
    run_passes([VerifyLegal()], session, module, monitor)
    final = session.select("")
    with monitor.stage("emit"):
        emitted = emit_for(graph, final, source.model.proto, packer)
    return Compilation(module, session, final, emitted, source, signature, sizes)
