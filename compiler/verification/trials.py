"""Inputs on which the source runs, with what it gives for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx import F32, Array, is_float
from onnxc.dialects.onnx.dims import symbol_name
from onnxc.importing.graph_inputs import live_inputs
from onnxc.results.ports import Edge
from onnxc.runtimes.sample_inputs import fit_sample_input, read_sample_inputs
from onnxc.verification.reference import Reference
from onnxc.verification.seeded_sizes import at_sizes
from onnxc.verification.settings import GivenInputs


@dataclass(frozen=True, eq=False)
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

    @cached_property
    def finite_shares(self) -> list[float]:
        """Of each output."""
        return [
            float(np.isfinite(y).mean()) if is_float(y.dtype) and y.size else 1.0
            for y in self.expected
        ]

    @property
    def sizes_in_words(self) -> str:
        return ", ".join(f"{name}={size}" for name, size in self.sizes.items())


def given_trial(reference: Reference, edges: Sequence[Edge], given: GivenInputs) -> Trial:
    names = [value.name for value in live_inputs(reference.source.model.proto.graph)]
    arrays = given if isinstance(given, Mapping) else read_sample_inputs(Path(given), names)
    inputs: list[Array] = []
    sizes: dict[str, int] = {}
    for name, type in edges[: len(names)]:
        if name not in arrays:
            raise InputError(f"--inputs has no array for the input {name!r}")
        fixed = [dim if isinstance(dim, int) else None for dim in type.shape]
        inputs.append(fit_sample_input(name, np.asarray(arrays[name]), type.dtype, fixed))
        for dim, size in zip(type.shape, inputs[-1].shape, strict=True):
            if (free := symbol_name(dim)) and sizes.setdefault(free, size) != size:
                raise InputError(f"--inputs: the size {free!r} is both {sizes[free]} and {size}")
    noise = np.random.default_rng(0)
    inputs += [noise.random(at_sizes(e.type.shape, sizes), F32) for e in edges[len(names) :]]
    return Trial(inputs, sizes, reference.run(inputs))
