"""Holds a result to its source: on the real runtime if there is one, else by its ONNX meaning."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from onnxc.compilation import Compilation
from onnxc.dialects.onnx import Array
from onnxc.monitor import Monitor
from onnxc.runtimes.process import RuntimeFailure
from onnxc.verification.diagnosis import Mismatch, diagnose
from onnxc.verification.executor import Executor, Meaning, runtimes_can_open
from onnxc.verification.expectation import Disagreement, Expectation, one_line, reference_runtime
from onnxc.verification.runtime_choice import (
    Runtime,
    choose_runtime,
    how_to_get_runtime,
    runtime_did_not_agree,
    runtime_not_at_hand,
)
from onnxc.verification.settings import Settings
from onnxc.verification.trials import Trial

_ROUNDED = (
    "--weights rounded the weights. Try real data with --inputs, or allow more by --tolerance."
)


@dataclass(frozen=True)
class Verification:
    """`check` is `runtime` if the target's own release ran the result, `meaning` if onnxruntime
    ran what the result means in standard ONNX, and `none` if nothing could be proven."""

    check: Literal["runtime", "meaning", "none"]
    description: str
    largest_error: float | None = None
    warnings: tuple[str, ...] = ()


def verify_result(
    compilation: Compilation, file: Path, settings: Settings, monitor: Monitor
) -> Verification:
    """`file` holds the result. Raises `Mismatch` if it does not compute what the source does."""
    profile = compilation.profile
    with monitor.stage("find the runtime"):
        runtime = choose_runtime(profile, settings)
    if settings.require_runtime and (runtime is None or runtime.stands_in):
        raise runtime_not_at_hand(profile, runtime)
    with reference_runtime(settings.timeout) as onnxruntime:
        with monitor.stage("run the source"):
            expected = Expectation(compilation.source, onnxruntime, settings)
        found = _Verifier(compilation, expected, monitor).verify(file, runtime, onnxruntime)
    if settings.require_runtime and found.check != "runtime":
        raise runtime_did_not_agree(profile, found.warnings)
    if compilation.needs_runtime and not (found.check == "runtime" and expected.is_conclusive):
        raise runtime_did_not_agree(profile, found.warnings)
    return found


class _Verifier:
    def __init__(self, compilation: Compilation, expected: Expectation, monitor: Monitor) -> None:
        self.compilation, self.expected, self.monitor = compilation, expected, monitor
        self.signature, self.padded = compilation.signature, compilation.session.padded
        self.warnings = expected.warnings

    def verify(self, file: Path, runtime: Runtime | None, onnxruntime: Executor) -> Verification:
        if not self.expected.trials:
            return self.outcome("none", "the source could not be run")
        if runtime is not None:
            with Executor(runtime.command, onnxruntime.timeout) as real:
                if verification := self.on_runtime(runtime, real, file):
                    return verification
        return self.by_meaning(onnxruntime, explained=runtime is not None)

    def on_runtime(self, runtime: Runtime, real: Executor, file: Path) -> Verification | None:
        """None where this runtime does not settle it."""
        self.warnings += filter(None, [runtime.warning])
        file = file if runtimes_can_open(file) else real.stored(self.compilation.model)
        try:
            with self.monitor.stage(f"run on {runtime.name}"):
                error = self.expected.largest_error_of_file(real, file, self.signature, self.padded)
        except Disagreement as found:
            if runtime.decisive:
                raise self._mismatch(runtime.name, found, real) from None
            self.warnings.append(f"On {runtime.name}, {found.symptom}")
            return None
        if runtime.stands_in:
            self.warnings.append(f"The result agrees on {runtime.name}, which is only a stand-in.")
            return None
        return self.outcome(
            "runtime", f"the result on {runtime.name} {self.expected.agreement()}", error
        )

    def by_meaning(self, onnxruntime: Executor, explained: bool) -> Verification:
        meaning = Meaning(self.compilation.graph, onnxruntime)

        def run(trial: Trial) -> list[Array]:
            return meaning(list(trial.feeds(self.signature.inputs).values()))

        profile = self.compilation.profile
        absent = f"{profile.name} itself did not run."
        self.warnings.append(absent if explained else f"{absent} {how_to_get_runtime(profile)}")
        try:
            with self.monitor.stage("run the result's ONNX meaning"):
                error = self.expected.largest_error(run, self.padded)
        except Disagreement as found:
            raise self._mismatch("the result's ONNX meaning", found, None) from None
        except RuntimeFailure as failure:
            self.warnings.append(
                f"The result is not verified. onnxruntime said: {one_line(failure)}"
            )
            return self.outcome("none", "onnxruntime could not run the result's ONNX meaning")
        return self.outcome(
            "meaning", f"the result's ONNX meaning {self.expected.agreement()}", error
        )

    def outcome(
        self, check: Literal["runtime", "meaning", "none"], text: str, error: float | None = None
    ) -> Verification:
        if check != "none" and not self.expected.proves_something:
            check, text, error = "none", "the source gave no numbers that prove anything", None
        return Verification(check, text, error, tuple(dict.fromkeys(self.warnings)))

    def _mismatch(self, where: str, found: Disagreement, real: Executor | None) -> Mismatch:
        expected, culprit = self.expected, None
        is_last_resort = self.compilation.needs_runtime or self.compilation.is_unchanged
        if not (found.hung or is_last_resort):  # after a hang, the search would wait as long again
            with self.monitor.stage("find the first wrong value"):
                culprit = diagnose(
                    self.compilation, found.trial, expected.reference, real, expected.tolerance
                )
        if self.compilation.source.weights:
            self.warnings.append(_ROUNDED)
        return Mismatch(f"Verification failed on {where}: {found.symptom}", culprit, self.warnings)
