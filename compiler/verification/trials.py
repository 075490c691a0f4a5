"""Inputs on which the source runs, with what it gives for them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx import Array, Value, is_float
from onnxc.dialects.onnx.dims import symbol_name
from onnxc.ports import Edge
from onnxc.runtimes.process import RuntimeFailure
from onnxc.runtimes.sample_inputs import fit_sample_input, read_sample_inputs
from onnxc.verification.reference import Reference
from onnxc.verification.seeded_inputs import FLOAT_RANGES, at_sizes, draw, free_size_choices

GivenInputs: TypeAlias = str | os.PathLike[str] | Mapping[str, ArrayLike]

TRIALS_OF_FREE_SIZES = 2


@dataclass(frozen=True)
class Trial:
    inputs: list[Array]  # as the source takes them
    sizes: Mapping[str, int]  # of the free dimensions
    expected: list[Array]

    def feeds(self, edges: Sequence[Edge]) -> dict[str, Array]:
        """The inputs in the names, shapes and types of a result."""
        return {
            name: x.reshape(at_sizes(type.shape, self.sizes)).astype(type.dtype)
            for (name, type), x in zip(edges, self.inputs, strict=True)
        }

    @property
    def finite_share(self) -> float:
        """Of the output that has the least. NaN agrees with NaN, and so proves nothing."""
        floats = [y for y in self.expected if is_float(y.dtype) and y.size]
        return min((float(np.isfinite(y).mean()) for y in floats), default=1.0)


def given_trial(reference: Reference, edges: Sequence[Edge], given: GivenInputs) -> Trial:
    names = [edge.name for edge in edges]
    arrays = given if isinstance(given, Mapping) else read_sample_inputs(Path(given), names)
    inputs: list[Array] = []
    sizes: dict[str, int] = {}
    for name, type in edges:
        if name not in arrays:
            raise InputError(f"--inputs has no array for the input {name!r}")
        fixed = [dim if isinstance(dim, int) else None for dim in type.shape]
        inputs.append(fit_sample_input(name, np.asarray(arrays[name]), type.dtype, fixed))
        for dim, size in zip(type.shape, inputs[-1].shape, strict=True):
            if (free := symbol_name(dim)) and sizes.setdefault(free, size) != size:
                raise InputError(f"--inputs: the size {free!r} is both {sizes[free]} and {size}")
    return Trial(inputs, sizes, reference.run(inputs))


def seeded_trials(reference: Reference, inputs: Sequence[Value]) -> list[Trial]:
    """Raises the first `RuntimeFailure` if the source takes none of the sizes."""
    trials: list[Trial] = []
    failures: list[RuntimeFailure] = []
    for sizes in free_size_choices(inputs):
        drawn: list[Trial] = []
        for bounds in FLOAT_RANGES:
            arrays = draw(inputs, sizes, bounds)
            try:
                drawn.append(Trial(arrays, sizes, reference.run(arrays)))
            except RuntimeFailure as failure:
                failures.append(failure)
                if bounds or all(is_float(x.dtype) for x in inputs):  # only integers can be invalid
                    break
            if drawn and drawn[-1].finite_share == 1:
                break
        if drawn:
            trials.append(max(drawn, key=lambda trial: trial.finite_share))
        if len(trials) == TRIALS_OF_FREE_SIZES:
            break
    if not trials:
        raise failures[0] if failures else RuntimeFailure("its inputs are too large to draw")
    return trials
