"""What the source gives on some inputs, and whether a run agrees with that."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from xdsl.ir import Block

from onnxc.compilation import Source
from onnxc.dialects.errors import InputError, LegalizationError
from onnxc.dialects.onnx import Array, is_static
from onnxc.dialects.onnx.dims import FRESH_PREFIX, symbols_in
from onnxc.dialects.onnx.ir import RANDOM, outputs_of
from onnxc.passes.driver.session import PaddedOutput
from onnxc.results.ports import Signature
from onnxc.runtimes.compare import RELATIVE_TOLERANCE, Difference, difference
from onnxc.runtimes.environments import find_runtime
from onnxc.runtimes.process import RuntimeFailure, RuntimeTimeout
from onnxc.verification.counts import Overflow, padded_shapes, unpadded
from onnxc.verification.evidence import is_blank, outputs_reached_by, varies
from onnxc.verification.executor import Executor
from onnxc.verification.reference import ImportedReference, Reference
from onnxc.verification.runtime_choice import REFERENCE_RUNTIME
from onnxc.verification.seeded_trials import seeded_trials
from onnxc.verification.settings import Settings
from onnxc.verification.trials import Trial, given_trial
from onnxc.verification.unsteadiness import Unsteadiness

_GIVE_INPUTS = "Give inputs that suit the model with --inputs data.npz."


class Disagreement(Exception):
    def __init__(self, trial: Trial, symptom: str, hung: bool = False) -> None:
        self.trial, self.hung = trial, hung
        self.symptom = f"at {trial.sizes_in_words}, {symptom}" if trial.sizes else symptom


@contextmanager
def reference_runtime(timeout: float) -> Iterator[Executor]:
    found = find_runtime(REFERENCE_RUNTIME, None)
    if found is None:
        raise InputError("Verification needs onnxruntime: install it, or add --no-verify.")
    with Executor(found.command, timeout) as onnxruntime:
        yield onnxruntime


class Expectation:
    """With no `trials`, the source could not be run, and `warnings` say why."""

    def __init__(self, source: Source, onnxruntime: Executor, settings: Settings) -> None:
        self.given, self.tolerance = settings.inputs, settings.tolerance
        self.warnings: list[str] = []
        graph = source.imported_or_its_inputs()
        self.inputs, self._imported_outputs = Signature.of(graph)
        self.outputs = source.outputs or [value.name for value in source.model.proto.graph.output]
        self._random = outputs_reached_by(graph, lambda op: op.kind in RANDOM)
        self._varying = set(range(len(self.outputs))) - self._random
        if outputs_of(graph):
            self._varying &= outputs_reached_by(graph, lambda op: op.kind == "Input")
        self._unsteadiness = Unsteadiness(source, onnxruntime, self.tolerance)
        self._unproven: set[int] = set()
        self._always_zero: set[int] = set()  # fully compared, yet no sign of life
        self.trials = self._run_source(source, onnxruntime, graph)
        if self.trials:
            self._weigh_trials()

    def _run_source(self, source: Source, onnxruntime: Executor, graph: Block) -> list[Trial]:
        failures = []
        for kind in (Reference, ImportedReference)[source.takes_noise :]:
            self.reference = kind(source, onnxruntime)
            try:
                if self.given is None:
                    return seeded_trials(
                        self.reference, graph, sorted(self._varying), source.conditions
                    )
                return [given_trial(self.reference, self.inputs, self.given)]
            except (RuntimeFailure, LegalizationError) as failure:
                failures.append(one_line(failure))
                if isinstance(failure, RuntimeTimeout):
                    break
        if self.given is not None:
            raise InputError(f"onnxruntime cannot run the source on --inputs: {failures[0]}")
        self.warnings.append(
            "Nothing is verified, since onnxruntime ran the source on no seeded inputs. "
            f"--inputs data.npz may help. It said: {failures[0]}"
        )
        return []

    @property
    def proves_something(self) -> bool:
        """Whether a runtime that computes nothing would disagree."""
        return bool(self.trials) and len(self._unproven | self._always_zero) < len(self.outputs)

    @property
    def is_conclusive(self) -> bool:
        """Whether every output is put to the test, and free sizes at more than one number."""
        has_free_sizes = not all(is_static(edge.type.shape) for edge in self.inputs)
        return not self._unproven and len(self._sizes()) >= 2 * has_free_sizes

    def _weigh_trials(self) -> None:
        tried = "every seeded input that was tried" if self.given is None else "the given inputs"
        for place in range(len(self.outputs)):
            runs = [trial.expected[place] for trial in self.trials]
            if place in self._random:
                self._doubt(place, "depends on random numbers: only its size was compared.")
            elif not any(trial.finite_shares[place] for trial in self.trials):
                self._doubt(place, f"is all NaN or infinite on {tried}. {_GIVE_INPUTS}")
            elif place not in self._varying:
                if is_blank(runs, self.tolerance):
                    self._always_zero.add(place)
            elif is_blank(runs, self.tolerance):
                self._doubt(place, f"is blank on {tried}, so zeros would pass. {_GIVE_INPUTS}")
            elif self.given is None and not varies(runs, self.tolerance):
                self._doubt(place, f"is constant on {tried}, which proves little. {_GIVE_INPUTS}")
        if self.given is None and len(self._sizes()) == 1:
            self.warnings.append("The source accepted only one of the free sizes that were tried.")

    def _doubt(self, place: int, reason: str) -> None:
        self._unproven.add(place)
        self.warnings.append(f"The source's output {self.outputs[place]!r} {reason}")

    def _sizes(self) -> list[str]:
        return [*dict.fromkeys(trial.sizes_in_words for trial in self.trials if trial.sizes)]

    def agreement(self) -> str:
        inputs = "seeded" if self.given is None else "the given"
        text = f"agrees with {self.reference.description} on onnxruntime, for {inputs} inputs"
        if sizes := self._sizes():
            text += f" at {' and at '.join(sizes)}"
        if unproven := [repr(self.outputs[place]) for place in sorted(self._unproven)]:
            text += f"; nothing is proven of {', '.join(unproven)}"
        return text

    def largest_error_of_file(
        self,
        real: Executor,
        file: Path,
        ports: Signature | None = None,
        padded: Sequence[PaddedOutput] = (),
    ) -> float:
        """On one loaded model, as an application runs it. `ports` are those of a result."""
        inputs = ports.inputs if ports else self.inputs
        names = [edge.name for edge in ports.outputs] if ports else self.outputs

        def run(trial: Trial) -> list[Array]:
            wanted = [*zip(names, padded_shapes(trial.expected, padded, trial.sizes), strict=True)]
            try:
                return real.run_file(file, trial.feeds(inputs), wanted)
            except RuntimeFailure as failure:
                symptom = f"it does not run: {one_line(failure)}"
                raise Disagreement(trial, symptom, isinstance(failure, RuntimeTimeout)) from None

        return self.largest_error(run, padded)

    def largest_error(
        self, run: Callable[[Trial], Sequence[Array]], padded: Sequence[PaddedOutput] = ()
    ) -> float:
        largest, overflows = 0.0, Counter[int]()
        for trial in self.trials:
            outputs = unpadded(run(trial), padded, trial.sizes)
            for place, (got, want) in enumerate(zip(outputs, trial.expected, strict=True)):
                if isinstance(got, Overflow):
                    overflows[place] += 1
                    continue
                if place in self._random and (got.size == want.size or self._has_any_size(place)):
                    continue
                found = difference(got, want, self.tolerance)
                if not (found.within_tolerance or self._is_unsteady(trial, place, found)):
                    name = self.outputs[place]
                    raise Disagreement(trial, f"the output {name!r} {found.description}")
                largest = max(largest, found.largest_error)
        for place, times in overflows.items():
            if times >= sum(trial.expected[place].size > 0 for trial in self.trials):
                self._doubt(
                    place, "overflowed whenever it was not empty. --max-selected raises its bound."
                )
        return largest

    def _has_any_size(self, place: int) -> bool:
        names = symbols_in(self._imported_outputs[place].type.shape)
        return any(name.startswith(FRESH_PREFIX) for name in names)

    def _is_unsteady(self, trial: Trial, place: int, found: Difference) -> bool:
        is_strict = self.tolerance is not None and self.tolerance < RELATIVE_TOLERANCE["float32"]
        if is_strict or found.largest_error == np.inf:
            return False
        if not self._unsteadiness.excuses(trial, place, found):
            return False
        self.warnings.append(
            f"The output {self.outputs[place]!r} is outside the tolerance, "
            "but rounding errors move the source's own output as often and as far."
        )
        if all(self._admits_zeros(each, place) for each in self.trials):
            self._doubt(place, "is so unsteady that zeros would pass.")
        return True

    def _admits_zeros(self, trial: Trial, place: int) -> bool:
        want = trial.expected[place]
        zeros = difference(np.where(np.isfinite(want), 0, want), want, self.tolerance)
        return zeros.within_tolerance or self._unsteadiness.excuses(trial, place, zeros)


def one_line(failure: Exception) -> str:
    return " ".join(str(failure).split())
