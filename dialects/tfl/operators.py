"""A subgraph as TFLite has it: tensors, and builtin operators in their order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from onnxc.dialects.onnx import F32, I32, Array, DType, Shape, is_float


class Quantization(NamedTuple):
    scales: tuple[float, ...]
    zeros: tuple[int, ...]
    axis: int = 0


@dataclass(eq=False)
class Tensor:
    dtype: DType
    shape: Shape
    data: Array | None = None
    quantization: Quantization | None = None
    name: str = ""


@dataclass(eq=False)
class Operator:
    """`code` and the keys of `options` are as the schema spells them."""

    code: str
    inputs: list[Tensor | None]
    outputs: list[Tensor]
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def x(self) -> Tensor:
        assert self.inputs[0]
        return self.inputs[0]

    @property
    def y(self) -> Tensor:
        return self.outputs[0]


def held(dtype: DType) -> DType:
    return F32 if is_float(dtype) else dtype


def constant(data: Any, dtype: Any = I32) -> Tensor:
    with np.errstate(over="ignore"):  # the lowest float64 is -inf in float32
        array = np.asarray(data, dtype)
    return Tensor(array.dtype, array.shape, array)


@dataclass(eq=False)
class Subgraph:
    inputs: list[Tensor] = field(default_factory=list)
    outputs: list[Tensor] = field(default_factory=list)
    operators: list[Operator] = field(default_factory=list)

    def add(
        self, code: str, inputs: Sequence[Tensor | None], dtype: DType, shape: Shape, **options: Any
    ) -> Tensor:
        self.operators.append(Operator(code, [*inputs], [Tensor(held(dtype), shape)], options))
        return self.operators[-1].y

    def with_inner(self) -> Iterator["Subgraph"]:
        yield self
        for value in (value for op in self.operators for value in op.options.values()):
            if isinstance(value, Subgraph):
                yield from value.with_inner()

    def readers(self) -> dict[Tensor, list[Operator | None]]:
        """None stands for the caller."""
        found: dict[Tensor, list[Operator | None]] = defaultdict(list)
        for operator in self.operators:
            for x in filter(None, operator.inputs):
                found[x].append(operator)
        for y in self.outputs:
            found[y].append(None)
        return found

    def prune(self) -> None:
        needed, kept = set[Tensor | None](self.outputs), []
        for operator in reversed(self.operators):
            if needed.intersection(operator.outputs):
                needed.update(operator.inputs)
                kept.append(operator)
        self.operators = kept[::-1]
