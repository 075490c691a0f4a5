"""The vocabulary of rewrites. It follows numpy, but reductions keep their axes."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx.dims import Dim, dim_max, dim_min, is_static, product, static, typical
from onnxc.dialects.onnx.ir import Op, Operand, Value
from onnxc.dialects.onnx.op_builder import ELEMENT_BUDGET, OpBuilder
from onnxc.dialects.onnx.shape_rules import broadcast, padded
from onnxc.dialects.onnx.tensor_type import BOOL, F32, F64, I64, DType, integer_range, is_float

Axes: TypeAlias = int | Iterable[int]


def _unary(kind: str) -> Callable[["Builder", Value], Value]:
    return lambda b, x: b.op(kind, x)


def _binary(kind: str) -> Callable[["Builder", Operand, Operand], Value]:
    return lambda b, x, y: b.op(kind, x, y)


def _reduction(kind: str) -> Callable[["Builder", Value, Axes], Value]:
    return lambda b, x, axes: b.reduce(kind, x, axes)


def _axes(axes: Axes, rank: int) -> tuple[int, ...]:
    return tuple(sorted({int(a) % rank for a in ([axes] if isinstance(axes, int) else axes)}))


def holds_all_of(wide: DType, narrow: DType) -> bool:
    """Whether a cast keeps each value, as far as the 2**24 limit on integers in float32 goes."""
    if narrow == BOOL or wide == BOOL:
        return narrow == BOOL and wide.kind != "O"
    if is_float(wide):
        return wide.itemsize >= 4 and narrow.kind != "O" and (wide, narrow) != (F32, F64)
    if is_float(narrow) or "O" in (wide.kind, narrow.kind):
        return False
    (low, high), (least, most) = integer_range(wide), integer_range(narrow)
    return low <= least and most <= high


class Builder(OpBuilder):
    """Builds the ops that replace `source`."""

    source: Op
    model_inputs: Sequence[Value] = ()
    approximation = ""
    element_budget = ELEMENT_BUDGET
    # Of the target. Lowerings take an op there if it does not run as it is.
    preferred_rank = 4
    preferred_type = F32
    _narrowed: Sequence[Value] = ()  # what was made float32 from a type that holds more

    def approximate(self, bound_and_domain: str) -> None:
        """Marks this rewrite as inexact. The summary shows the text."""
        self.approximation = bound_and_domain

    def afford(self, *sizes: Dim) -> None:
        """Declines if a tensor of this shape is over budget. Call it before making one."""
        if (elements := typical(product(sizes))) > self.element_budget:
            raise OverBudget(
                f"it needs {elements:,} elements at once; the budget is {self.element_budget:,}"
            )

    def again(self, *operands: "Operand | None", **changes: Any) -> Value:
        """The source op once more, on other operands or with changed attributes."""
        return self.op(self.source.kind, *operands, **{**self.source.attrs, **changes})

    abs = _unary("Abs")
    ceil = _unary("Ceil")
    cos = _unary("Cos")
    erf = _unary("Erf")
    exp = _unary("Exp")
    floor = _unary("Floor")
    identity = _unary("Identity")
    log = _unary("Log")
    relu = _unary("Relu")
    round = _unary("Round")
    sigmoid = _unary("Sigmoid")
    sign = _unary("Sign")
    sin = _unary("Sin")
    sqrt = _unary("Sqrt")
    tanh = _unary("Tanh")

    equal = _binary("Equal")
    maximum = _binary("Max")
    minimum = _binary("Min")
    pow = _binary("Pow")

    max = _reduction("ReduceMax")
    mean = _reduction("ReduceMean")
    min = _reduction("ReduceMin")
    prod = _reduction("ReduceProd")
    sum = _reduction("ReduceSum")

    def reduce(self, kind: str, x: Value, axes: Axes) -> Value:
        return self.op(kind, x, axes=_axes(axes, x.rank))

    def softmax(self, x: Value, axis: int) -> Value:
        return self.op("Softmax", x, axis=axis % x.rank)

    def where(self, condition: Operand, a: Operand, b: Operand) -> Value:
        return self.op("Where", condition, a, b)

    def clip(self, x: Value, low: float = -math.inf, high: float = math.inf) -> Value:
        return self.op("Clip", x, min=low, max=high)

    def cast(self, x: Value, to: DTypeLike) -> Value:
        dtype = np.dtype(to)
        return self.retype(x, to) if holds_all_of(dtype, x.dtype) else self.op("Cast", x, to=dtype)

    def retype(self, x: Value, to: DTypeLike = F32) -> Value:
        """A cast that the caller knows to change no value. It is free where all is float32."""
        if to == F32 and x.dtype.itemsize >= 4 and x.dtype != F32:
            self._narrowed = (*self._narrowed, x)
        return self.op("Retype", x, to=np.dtype(to))

    def full(self, shape: Iterable[Dim], value: float, dtype: DTypeLike = F32) -> Value:
        return self.expand(self.const(value, dtype), shape)

    def iota(self, size: Dim, dtype: DTypeLike = I64) -> Value:
        """0, 1, ... size - 1."""
        if is_static((size,)):
            self.afford(size)
            return self.const(np.arange(int(size)), dtype)
        return self.retype(self.op("Range", start=0, limit=size, delta=1), dtype)

    def positions(self, x: Value, axis: int, dtype: DTypeLike = I64) -> Value:
        """The index of each element along an axis, shaped to broadcast against `x`."""
        shape = [dim if i == axis % x.rank else 1 for i, dim in enumerate(x.shape)]
        return self.reshape(self.iota(x.shape[axis], dtype), shape)

    def reshape(self, x: Value, shape: Iterable[Dim]) -> Value:
        """One size may be -1."""
        dims = [int(dim) if isinstance(dim, np.integer) else dim for dim in shape]
        if -1 in dims:
            dims[dims.index(-1)] = x.size // (product(d for d in dims if d != -1) or 1)
        return self.op("Reshape", x, shape=tuple(dims))

    def unsqueeze(self, x: Value, *axes: int) -> Value:
        shape = list(x.shape)
        for axis in _axes(axes, x.rank + len(axes)):
            shape.insert(axis, 1)
        return self.reshape(x, shape)

    def squeeze(self, x: Value, *axes: int) -> Value:
        gone = _axes(axes, x.rank)
        return self.reshape(x, (dim for axis, dim in enumerate(x.shape) if axis not in gone))

    def with_rank(self, x: Value, rank: int) -> Value:
        """`x` with leading axes of size one."""
        return self.reshape(x, padded(x.shape, rank))

    def transpose(self, x: Value, perm: Iterable[int]) -> Value:
        return self.op("Transpose", x, perm=tuple(map(int, perm)))

    def moveaxis(self, x: Value, source: int, destination: int) -> Value:
        perm = [axis for axis in range(x.rank) if axis != source % x.rank]
        perm.insert(destination % x.rank, source % x.rank)
        return self.transpose(x, perm)

    def expand(self, x: Value, shape: Iterable[Dim]) -> Value:
        full = broadcast(x.shape, tuple(shape))
        if padded(x.shape, len(full)) == full:
            return self.reshape(x, full)
        return self.op("Expand", x, shape=full)

    def concat(self, parts: Sequence[Value], axis: int) -> Value:
        axis %= parts[0].rank
        filled = [part for part in parts if part.shape[axis : axis + 1] != (0,)]
        return self.op("Concat", *(filled or parts[:1]), axis=axis)

    def stack(self, parts: Sequence[Value], axis: int) -> Value:
        return self.concat([self.unsqueeze(part, axis) for part in parts], axis)

    def slice(
        self, x: Value, axis: int, start: Dim = 0, end: Dim | None = None, step: int = 1
    ) -> Value:
        """Elements `start` to `end` of an axis. Both are in range, counted from the front."""
        axis %= x.rank
        end = x.shape[axis] if end is None else end
        if is_static((start, end)):
            start, end = int(start), int(end)
            if len(range(start, end, step)) <= 1:
                end, step = start + len(range(start, end, step)), 1
        return self.op("Slice", x, axis=axis, start=start, end=end, step=step)

    def pick(self, x: Value, axis: int, index: Dim) -> Value:
        """One element of an axis, without that axis."""
        return self.squeeze(self.slice(x, axis, index, index + 1), axis)

    def split(self, x: Value, axis: int, parts: int) -> list[Value]:
        """Equal parts."""
        size = x.shape[axis] // parts
        return [self.slice(x, axis, i * size, (i + 1) * size) for i in range(parts)]

    def flip(self, x: Value, axis: int) -> Value:
        return self.slice(x, axis, x.shape[axis] - 1, -1, -1)

    def pad(
        self,
        x: Value,
        widths: Mapping[int, tuple[Dim, Dim]],
        value: float = 0.0,
        mode: str = "constant",
    ) -> Value:
        """`widths` maps an axis to what goes before and after it. A negative width cuts."""
        pads: list[Dim] = [0] * (2 * x.rank)
        for axis, (before, after) in widths.items():
            axis %= x.rank
            if is_static((size := x.shape[axis], before, after)):  # a cut may reach the padding
                early, late = dim_min(size + before, 0), dim_min(size + after, 0)
                before, after = before - early + late, after - late + early
            x = self.slice(x, axis, -dim_min(before, 0), x.shape[axis] + dim_min(after, 0))
            pads[axis], pads[axis + x.rank] = dim_max(before, 0), dim_max(after, 0)
        plain = static(pads) if is_static(pads) else tuple(pads)
        return self.op("Pad", x, pads=plain, mode=mode, value=value)

    def gather(self, x: Value, indices: Any, axis: int) -> Value:
        """`indices` is a value, or integers as numpy takes them."""
        if not isinstance(indices, Value):
            indices = self.const(indices, I64)
        return self.op("Gather", x, indices, axis=axis % x.rank)

    def conv(self, x: Value, w: Operand, bias: "Operand | None" = None, **attrs: Any) -> Value:
        n = x.rank - 2
        plain = {"strides": (1,) * n, "pads": (0,) * 2 * n, "dilations": (1,) * n, "group": 1}
        return self.op("Conv", x, w, bias, **plain | attrs)

    def pool(self, kind: str, x: Value, kernel: Iterable[int], **attrs: Any) -> Value:
        n = x.rank - 2
        plain: dict[str, Any] = {"strides": (1,) * n, "pads": (0,) * 2 * n, "dilations": (1,) * n}
        plain |= {"AveragePool": {"count_include_pad": 0}, "MaxPool": {"storage_order": 0}}[kind]
        return self.op(kind, x, kernel_shape=tuple(kernel), **plain | attrs)
