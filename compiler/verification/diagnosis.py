"""After a mismatch: which node went wrong first, and a small model that shows it."""

import itertools
import os
import shutil
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from onnxc.compilation import Compilation
from onnxc.dialects.errors import InputError, OnnxcError, VerificationError
from onnxc.dialects.onnx import Array, Value
from onnxc.dialects.onnx.ir import inputs_of, ops_in
from onnxc.dialects.onnx.schema_fallback import runnable_opset
from onnxc.emitting.model import emit_for, emit_standard
from onnxc.files.writer import EmittedModel, write_model
from onnxc.results.ports import Signature
from onnxc.runtimes.compare import difference
from onnxc.runtimes.process import RuntimeTimeout
from onnxc.verification.divergence import DivergenceFinder
from onnxc.verification.executor import Executor, Meaning
from onnxc.verification.reference import Reference
from onnxc.verification.subgraphs import ancestors, excerpt, in_standard_ops
from onnxc.verification.trials import Trial


@dataclass(frozen=True)
class Culprit:
    """The first wrong value. `fault` tells whether the runtime computes it wrongly, or a rewrite
    changed its meaning. The small model is a part of the result, or else of the source."""

    fault: Literal["runtime", "rewrite"]
    node: str
    op_type: str
    rewrites: tuple[str, ...]
    symptom: str
    model: EmittedModel = field(repr=False)
    inputs: Sequence[Array] = field(repr=False)
    expected: Array = field(repr=False)

    def __str__(self) -> str:
        made = f", as rewritten by {', '.join(self.rewrites)}" if self.rewrites else ""
        what = {
            "runtime": "The first value that the runtime gets wrong",
            "rewrite": "The rewritten graph itself departs from the source. The first such value",
        }[self.fault]
        return f"{what} comes from {self.op_type} {self.node!r}{made}: {self.symptom}"

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Writes model.onnx and data.npz into a new folder, numbered if that name is taken."""
        data = {f"in_{i}": x for i, x in enumerate(self.inputs)} | {"out_0": self.expected}
        try:
            made = _new_folder(os.fspath(folder))
            try:
                write_model(self.model, made / f"model{self.model.suffix}")
                np.savez(made / "data.npz", **data)  # type: ignore[arg-type]
            except BaseException:
                shutil.rmtree(made, ignore_errors=True)
                raise
        except OSError as error:
            raise InputError(f"cannot write {folder}: {error.strerror or error}") from error
        return made


class Mismatch(VerificationError):
    """The result did not compute what the source does. `culprit` is None if none was found."""

    def __init__(
        self, symptom: str, culprit: Culprit | None = None, warnings: Sequence[str] = ()
    ) -> None:
        self.culprit = culprit
        cause = str(culprit) if culprit else "No single value was found to go wrong by itself."
        super().__init__("\n".join([symptom, cause, *warnings]))


class _OutOfTime(Exception):
    pass


def _new_folder(name: str) -> Path:
    for suffix in itertools.chain([""], (f"-{n}" for n in itertools.count(2))):
        with suppress(FileExistsError):
            os.mkdir(name + suffix)
            break
    return Path(name + suffix)


def diagnose(
    compilation: Compilation,
    trial: Trial,
    reference: Reference,
    real: Executor | None,
    tolerance: float | None,
) -> Culprit | None:
    """The search is a courtesy: whatever stops it, the mismatch is still reported."""
    if real is not None:
        with suppress(OnnxcError, _OutOfTime):
            if culprit := _on_runtime(compilation, trial, reference.onnxruntime, real, tolerance):
                return culprit
    with suppress(OnnxcError):
        return _in_rewrites(compilation, trial, reference, tolerance)
    return None


def _on_runtime(
    compilation: Compilation,
    trial: Trial,
    onnxruntime: Executor,
    real: Executor,
    tolerance: float | None,
) -> Culprit | None:
    deadline = time.monotonic() + real.timeout  # the whole search counts as one run

    def run(
        model: EmittedModel, feeds: Mapping[str, Array], outputs: Mapping[str, Sequence[int]]
    ) -> list[Array]:
        real.timeout = deadline - time.monotonic()
        try:
            return real.run_model(model, feeds, outputs)
        except RuntimeTimeout:
            raise _OutOfTime from None

    graph, profile = compilation.graph, compilation.profile
    feeds = trial.feeds(Signature.of(graph).inputs)
    found = DivergenceFinder(graph, profile, feeds, run, onnxruntime.run_model, tolerance).find()
    if found is None:
        return None
    node, op_type, rewrites = found.op.origin
    symptom, model = " ".join(found.symptom.split()), emit_for(found.graph, profile)
    inputs = list(found.feeds.values())
    return Culprit("runtime", node, op_type, rewrites, symptom, model, inputs, found.expected)


def _in_rewrites(
    compilation: Compilation, trial: Trial, reference: Reference, tolerance: float | None
) -> Culprit | None:
    """Compares each value that still stands for a tensor of the source with that tensor."""
    graph, source = compilation.graph, compilation.source.imported().body.block
    originals = {value.label: value for op in ops_in(source) for value in op.results if value.label}
    labelled = [
        value
        for op in ops_in(graph)
        for value in op.results
        if value.label in originals and value.is_used and op.kind != "Input"
    ]
    if not labelled or compilation.source.takes_noise:  # a cut source takes other noise
        return None
    given = {op.result: f"in_{i}" for i, op in enumerate(inputs_of(graph))}
    probe = excerpt(graph, {f"out_{i}": value for i, value in enumerate(labelled)}, given)
    feeds = trial.feeds(Signature.of(graph).inputs)
    computed = Meaning(probe, reference.onnxruntime)(list(feeds.values()))
    expected = reference.cut_at([value.label for value in labelled]).run(trial.inputs)
    agreed: dict[Value, Array] = {}
    for value, got, want in zip(labelled, computed, expected, strict=True):
        if not (found := difference(got, want, tolerance)).within_tolerance:
            break
        if value.is_live:
            agreed[value] = want
    else:
        return None

    wrong = originals[value.label]
    known = dict(zip((op.result for op in inputs_of(source)), trial.inputs, strict=True))
    known |= {originals[x.label]: array for x, array in agreed.items() if x.label != value.label}
    cuts = dict.fromkeys(
        x for op in ancestors(source, [wrong], known) for x in op.values if x in known
    )
    part = excerpt(source, {"out": wrong}, {x: f"in_{i}" for i, x in enumerate(cuts)})
    model = emit_standard(in_standard_ops(part), runnable_opset())
    steps = (name for op in ancestors(graph, [value], agreed) for name in op.origin.rewrites)
    node, op_type, _ = wrong.op.origin
    rewrites, inputs = tuple(dict.fromkeys(steps)), [known[x] for x in cuts]
    return Culprit("rewrite", node, op_type, rewrites, found.description, model, inputs, want)
