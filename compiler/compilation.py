"""One model through import, a pipeline and emit."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile
from onnxc.emitting.model import emit_for
from onnxc.importing.model import import_model
from onnxc.model_file import LoadedModel
from onnxc.output_file import EmittedModel
from onnxc.passes.refusal import Refusal
from onnxc.passes.session import Session
from onnxc.passes.standard_passes import VerifyLegal
from onnxc.pipeline import build_pipeline, default_pipeline


@dataclass(frozen=True)
class Compilation:
    module: ModuleOp
    session: Session
    profile: Profile
    model: EmittedModel


def compile_loaded(
    source: LoadedModel,
    profile: Profile,
    input_shapes: Mapping[str, Sequence[int]] | None = None,
    outputs: Sequence[str] | None = None,
    pipeline: str | None = None,
    disabled: Sequence[str] = (),
) -> Compilation:
    """A target with no release falls back on the lowest release from which the model runs."""
    passes = build_pipeline(default_pipeline(profile) if pipeline is None else pipeline)
    later = () if "@" in profile.name else profile.releases[1:]
    candidates = [profile, *(resolve(f"{profile.name}@{release}+") for release in later)]
    with _without_garbage_collection():
        for candidate in candidates:
            session = Session(candidate, disabled)
            module = import_model(source, input_shapes, outputs, session.names)
            try:
                for step in (*passes, VerifyLegal()):
                    step.apply(session, module)
            except Refusal:
                if candidate is candidates[-1]:
                    raise
            else:
                break
        final = session.select("")
        return Compilation(module, session, final, emit_for(module.body.block, final, source.proto))


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """The IR is one large web of cycles, which each collection would walk in vain."""
    before = gc.get_threshold()
    gc.set_threshold(200_000, 20, 20)
    try:
        yield
    finally:
        gc.set_threshold(*before)
