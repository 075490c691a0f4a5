"""The inputs and outputs of a result, beside the source's, and the code that bridges the two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from xdsl.ir import Block

from onnxc.dialects.onnx import DType, Op, Shape, TensorType, Value, tensor
from onnxc.dialects.onnx.dims import symbol, symbol_name
from onnxc.dialects.onnx.ir import input_sizes, inputs_of, outputs_of

Sizes: TypeAlias = tuple[int | str, ...]  # a free size is its name


class Edge(NamedTuple):
    name: str
    type: TensorType


class Signature(NamedTuple):
    inputs: list[Edge]
    outputs: list[Edge]

    @staticmethod
    def of(graph: Block) -> "Signature":
        plain = {size: symbol(name) for size, name in input_sizes(graph).items()}

        def edge(op: Op, x: Value) -> Edge:
            return Edge(op.attrs["name"], tensor(x.dtype, (plain.get(n, n) for n in x.shape)))

        return Signature(
            [edge(op, op.result) for op in inputs_of(graph)],
            [edge(op, op.x) for op in outputs_of(graph)],
        )


@dataclass(frozen=True)
class Port:
    """An input or output. Whatever its shape and type, it holds the source's elements in order."""

    name: str
    shape: Sizes
    dtype: DType
    source_name: str
    source_shape: Sizes
    source_dtype: DType

    @property
    def changed(self) -> bool:
        source = self.source_name, len(self.source_shape), self.source_dtype
        return (self.name, len(self.shape), self.dtype) != source


def ports(source: Sequence[Edge], result: Sequence[Edge]) -> tuple[Port, ...]:
    """One that was added stands for itself."""
    return tuple(
        Port(
            name, plain_sizes(new.shape), new.dtype, source_name, plain_sizes(old.shape), old.dtype
        )
        for (source_name, old), (name, new) in zip(
            [*source, *result[len(source) :]], result, strict=True
        )
    )


def plain_sizes(shape: Shape) -> Sizes:
    return tuple(dim if isinstance(dim, int) else symbol_name(dim) or str(dim) for dim in shape)


def describe(dtype: DType, shape: Sizes) -> str:
    return f"{dtype.name}[{', '.join(map(str, shape))}]"


def changes(inputs: Sequence[Port], outputs: Sequence[Port]) -> Iterator[tuple[str, str]]:
    """For each port that a target forced to change: what changed, and a line of numpy for it."""
    for port in inputs:
        if port.changed:
            converted = _conversion(
                "x", port.source_shape, port.shape, port.source_dtype, port.dtype
            )
            yield _change("input", port), f"feeds[{port.name!r}] = {converted}"
    for port in outputs:
        if port.changed:
            converted = _conversion(
                "y", port.shape, port.source_shape, port.dtype, port.source_dtype
            )
            restore = "" if converted == "y" else f"; y = {converted}"
            yield _change("output", port), f"y = results[{port.name!r}]{restore}"


def _change(role: str, port: Port) -> str:
    was, now = describe(port.source_dtype, port.source_shape), describe(port.dtype, port.shape)
    parts = [f"is now named {port.name!r}"] * (port.name != port.source_name)
    parts += [f"was {was} and is now {now}"] * (was != now)
    return f"{role} {port.source_name!r} {'; it '.join(parts)}"


def _conversion(array: str, shape: Sizes, new_shape: Sizes, dtype: DType, new_dtype: DType) -> str:
    def size(dim: int | str) -> str:
        if isinstance(dim, int):
            return str(dim)
        if sum(isinstance(other, str) for other in new_shape) == 1:
            return "-1"
        return f"{array}.shape[{shape.index(dim)}]" if dim in shape else dim

    code = array
    if len(shape) != len(new_shape):
        code += f".reshape([{', '.join(map(size, new_shape))}])"
    if dtype != new_dtype:
        code += f".astype({new_dtype.name!r})"
    return code
