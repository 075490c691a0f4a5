"""Transposes and Reshapes, as moves that can be applied to any operand of an elementwise op."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import TypeAlias

from onnxc.dialects.onnx import Builder, Dim, Shape, Value
from onnxc.dialects.onnx.dims import free_axes
from onnxc.dialects.onnx.shape_rules import padded

Perm: TypeAlias = tuple[int, ...]


def inverse(perm: Sequence[int]) -> Perm:
    return tuple(perm.index(axis) for axis in range(len(perm)))


def moves_nothing(shape: Shape, perm: Perm) -> bool:
    """Whether transposing keeps the order of the elements."""
    shape = padded(shape, len(perm))
    order = [axis for axis in perm if shape[axis] != 1]
    return order == sorted(order)


def is_plain_reshape(shape: Shape, perm: Perm) -> bool:
    """A Reshape with two free sizes would have to compute its shape when the model runs."""
    return moves_nothing(shape, perm) and len(free_axes(shape)) <= 1


def transposed(b: Builder, x: Value, perm: Perm) -> Value:
    """`x` transposed as broadcasting sees it, with no Transpose where none is needed."""
    if x.size == 1 and x.rank < len(perm):
        return x
    x = b.with_rank(x, len(perm))
    if x.made_by("Transpose"):
        x, perm = x.op.x, tuple(x.op.attrs["perm"][axis] for axis in perm)
    if is_plain_reshape(x.shape, perm):
        return b.reshape(x, (x.shape[axis] for axis in perm))
    return b.transpose(x, perm)


def shape_after_reshape(operand: Shape, before: Shape, after: Shape) -> Shape | None:
    """The shape in which an operand that broadcasts to `before` does the same to `after`."""
    # Each run of axes that the operand has, or lacks, must end where an axis of `after` does.
    runs: list[tuple[bool, Dim]] = []
    ends = accumulate(before, mul)
    for own, full, end in zip(padded(operand, len(before)), before, ends, strict=True):
        if full != 1:
            if runs and runs[-1][0] == (own != 1):
                runs.pop()
            runs.append((own != 1, end))
    shape = []
    for dim, end in zip(after, accumulate(after, mul), strict=True):
        shape.append(dim if runs and runs[0][0] else 1)
        if runs and runs[0][1] == end:
            runs.pop(0)
    return None if runs else tuple(shape)
