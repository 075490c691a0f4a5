"""Holds a result to its source: on the real runtime if there is one, else by its ONNX meaning."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from onnxc.compilation import Compilation
from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx import Array, is_float
from onnxc.dialects.onnx.ir import RANDOM, inputs_of, walk
from onnxc.monitor import Monitor
from onnxc.ports import Signature
from onnxc.runtimes.compare import difference
from onnxc.runtimes.environments import find_runtime
from onnxc.runtimes.process import RuntimeFailure
from onnxc.verification.diagnosis import Mismatch, diagnose
from onnxc.verification.executor import Executor, by_position
from onnxc.verification.reference import ImportedReference, Reference
from onnxc.verification.runtime_choice import REFERENCE_RUNTIME, Runtime, how_to_get_runtime
from onnxc.verification.trials import (
    TRIALS_OF_FREE_SIZES,
    GivenInputs,
    Trial,
    given_trial,
    seeded_trials,
)

_ROUNDING = 2e-6  # relative: what a few float32 operations lose


@dataclass(frozen=True)
class Verification:
    """`check` is `runtime` if the real runtime ran the result, `meaning` if only onnxruntime ran
    what the result means in standard ONNX, and `none` if nothing could be compared."""

    check: Literal["runtime", "meaning", "none"]
    description: str
    largest_error: float | None = None
    warnings: tuple[str, ...] = ()


class _Disagreement(Exception):
    def __init__(self, trial: Trial, symptom: str) -> None:
        self.trial, self.symptom = trial, symptom


def verify_result(
    compilation: Compilation,
    file: Path,
    runtime: Runtime | None,
    given: GivenInputs | None,
    timeout: float,
    monitor: Monitor,
) -> Verification:
    """`file` holds the result. Raises `Mismatch` if it does not compute what the source does."""
    found = find_runtime(REFERENCE_RUNTIME, None)
    if found is None:
        raise InputError("Verification needs onnxruntime: install it, or add --no-verify.")
    with ExitStack() as stack:
        onnxruntime = stack.enter_context(Executor(found.command, timeout))
        verifier = _Verifier(compilation, onnxruntime, given, monitor)
        if not verifier.trials:
            return verifier.outcome("none", "the source could not be run")
        if runtime is not None:
            real = stack.enter_context(Executor(runtime.command, timeout))
            if verification := verifier.on_runtime(runtime, real, file):
                return verification
        return verifier.by_meaning(explained=runtime is not None)


class _Verifier:
    def __init__(
        self,
        compilation: Compilation,
        onnxruntime: Executor,
        given: GivenInputs | None,
        monitor: Monitor,
    ) -> None:
        self.compilation, self.onnxruntime, self.monitor = compilation, onnxruntime, monitor
        self.signature = Signature.of(compilation.graph)
        self.given = given
        self.warnings: list[str] = []
        self.is_random = any(op.kind in RANDOM for op in walk(compilation.graph))
        with monitor.stage("run the source"):
            self.reference, self.trials = self._run_source()
        self._warn_of_weak_trials()

    def _run_source(self) -> tuple[Reference, list[Trial]]:
        source, failures = self.compilation.source, []
        for kind in (Reference, ImportedReference):
            reference = kind(source, self.onnxruntime)
            try:
                if self.given is not None:
                    edges = self.compilation.source_signature.inputs
                    return reference, [given_trial(reference, edges, self.given)]
                inputs = [op.result for op in inputs_of(source.imported().body.block)]
                return reference, seeded_trials(reference, inputs)
            except RuntimeFailure as failure:
                failures.append(_one_line(failure))
        if self.given is not None:
            raise InputError(f"onnxruntime cannot run the source on --inputs: {failures[0]}")
        self.warnings.append(
            "The result is not verified, since onnxruntime ran the source on no seeded inputs. "
            f"--inputs data.npz may help. It said: {failures[0]}"
        )
        return reference, []

    def _warn_of_weak_trials(self) -> None:
        if any(trial.finite_share == 0 for trial in self.trials):
            self.warnings.append(
                "An output of the source is all NaN or infinite on these inputs, which proves "
                "nothing about it. Give inputs that suit the model with --inputs data.npz."
            )
        if 0 < len(self.trials) < TRIALS_OF_FREE_SIZES and self.trials[0].sizes and not self.given:
            self.warnings.append("The source accepted only one of the free sizes that were tried.")
        if self.is_random:
            self.warnings.append("The model draws random numbers: only sizes were compared.")

    def on_runtime(self, runtime: Runtime, real: Executor, file: Path) -> Verification | None:
        """None if a runtime that was only a stand-in failed."""

        def run(trial: Trial) -> list[Array]:
            feeds = trial.feeds(self.signature.inputs)
            edges = zip(self.signature.outputs, trial.expected, strict=True)
            wanted = [(edge.name, want.shape) for edge, want in edges]
            try:
                return by_position(lambda outputs: real.run(file, feeds, outputs), wanted)
            except RuntimeFailure as failure:
                raise _Disagreement(
                    trial, f"the result does not run: {_one_line(failure)}"
                ) from None

        self.warnings += filter(None, [runtime.warning])
        try:
            with self.monitor.stage(f"run on {runtime.name}"):
                error = self._largest_error(run)
        except _Disagreement as found:
            if runtime.decisive:
                raise self._mismatch(runtime.name, found, real) from None
            self.warnings.append(f"On {runtime.name}, {found.symptom}")
            return None
        return self.outcome("runtime", f"the result on {runtime.name} {self._agreement()}", error)

    def by_meaning(self, explained: bool) -> Verification:
        def run(trial: Trial) -> list[Array]:
            feeds = trial.feeds(self.signature.inputs)
            return self.onnxruntime.meaning(self.compilation.graph, list(feeds.values()))

        profile = self.compilation.profile
        absent = f"{profile.name} itself did not run."
        self.warnings.append(absent if explained else f"{absent} {how_to_get_runtime(profile)}")
        try:
            with self.monitor.stage("run the result's ONNX meaning"):
                error = self._largest_error(run)
        except _Disagreement as found:
            raise self._mismatch("the result's ONNX meaning", found, None) from None
        except RuntimeFailure as failure:
            self.warnings.append(
                f"The result is not verified. onnxruntime said: {_one_line(failure)}"
            )
            return self.outcome("none", "onnxruntime could not run the result's ONNX meaning")
        return self.outcome("meaning", f"the result's ONNX meaning {self._agreement()}", error)

    def outcome(
        self, check: Literal["runtime", "meaning", "none"], text: str, error: float | None = None
    ) -> Verification:
        if check != "none" and all(trial.finite_share == 0 for trial in self.trials):
            check, text, error = "none", "the source gave no numbers to compare", None
        return Verification(check, text, error, tuple(dict.fromkeys(self.warnings)))

    def _agreement(self) -> str:
        sizes = " and at ".join(
            ", ".join(f"{name}={size}" for name, size in trial.sizes.items())
            for trial in self.trials
            if trial.sizes
        )
        inputs = "seeded" if self.given is None else "the given"
        text = f"agrees with {self.reference.description} on onnxruntime, for {inputs} inputs"
        return f"{text} at {sizes}" if sizes else text

    def _largest_error(self, run: Callable[[Trial], Sequence[Array]]) -> float:
        largest = 0.0
        for trial in self.trials:
            for index, (got, want) in enumerate(zip(run(trial), trial.expected, strict=True)):
                if self.is_random and got.size == want.size:
                    continue
                found = difference(got, want)
                if not (found.within_tolerance or self._is_unsteady(trial, index, got)):
                    name = self.signature.outputs[index].name
                    raise _Disagreement(trial, f"the output {name!r} {found.description}")
                largest = max(largest, found.largest_error)
        return largest

    def _is_unsteady(self, trial: Trial, index: int, got: Array) -> bool:
        """Whether mere rounding of the inputs moves the source's own output as far as this.

        A quantizer or a TopK does that where two values all but tie, and no result can agree.
        """
        want, random = trial.expected[index], np.random.default_rng(0)
        if got.size != want.size or want.dtype.kind not in "biuf":
            return False
        for _ in range(3):
            nudged = [
                np.asarray(x * (1 + _ROUNDING * random.standard_normal(x.shape)), x.dtype)
                if is_float(x.dtype)
                else x
                for x in trial.inputs
            ]
            moved = self.reference.run(nudged)[index]
            if (
                moved.size == want.size
                and _distance(got, want) <= 2 * _distance(moved, want) < np.inf
            ):
                self.warnings.append(
                    f"The output {self.signature.outputs[index].name!r} is outside the tolerance, "
                    "but the source moves as much when its inputs change by a rounding error."
                )
                return True
        return False

    def _mismatch(self, where: str, found: _Disagreement, real: Executor | None) -> Mismatch:
        with self.monitor.stage("find the first wrong value"):
            culprit = diagnose(self.compilation, found.trial, self.reference, real)
        return Mismatch(f"Verification failed on {where}: {found.symptom}", culprit, self.warnings)


def _distance(a: Array, b: Array) -> float:
    with np.errstate(all="ignore"):
        return float(np.linalg.norm(a.ravel().astype(float) - b.ravel().astype(float)))


def _one_line(failure: Exception) -> str:
    return " ".join(str(failure).split())
