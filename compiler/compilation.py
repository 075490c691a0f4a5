"""One model through import, a pipeline and emit."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block

from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile
from onnxc.emitting.model import emit_for
from onnxc.growth import bytes_by_node
from onnxc.importing.model import import_model
from onnxc.model_file import LoadedModel
from onnxc.monitor import Monitor
from onnxc.output_file import EmittedModel
from onnxc.passes.refusal import Refusal
from onnxc.passes.session import Pass, Session
from onnxc.passes.standard_passes import VerifyLegal
from onnxc.pipeline import build_pipeline, default_pipeline, run_passes
from onnxc.ports import Signature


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
    *earlier, last = [profile, *(resolve(f"{profile.name}@{release}+") for release in later)]
    with _without_garbage_collection():
        for candidate in earlier:
            with suppress(Refusal):
                return _compile(source, candidate, passes, disabled, monitor)
        return _compile(source, last, passes, disabled, monitor)


def _compile(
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
    run_passes(passes, session, module, monitor)
    # A pipeline may pick a release where the target names none, but never overrules the target.
    if "@" in profile.name or session.select("").target is not profile.target:
        session.profile = profile
    run_passes([VerifyLegal()], session, module, monitor)
    final = session.select("")
    with monitor.stage("emit"):
        emitted = emit_for(graph, final, source.model.proto)
    return Compilation(module, session, final, emitted, source, signature, sizes)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """The IR is one large web of cycles, which each collection would walk in vain."""
    before = gc.get_threshold()
    gc.set_threshold(200_000, 20, 20)
    try:
        yield
    finally:
        gc.set_threshold(*before)
