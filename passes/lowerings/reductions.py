"""Reductions and running sums."""

import math
from typing import Any

import numpy as np

from onnxc.dialects.onnx import BOOL, I64, Builder, Value, is_float, product, require, static
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering

Axes = tuple[int, ...]
_PAIRWISE = {"ReduceSum": "Add", "ReduceProd": "Mul", "ReduceMax": "Max", "ReduceMin": "Min"}


def _as_one_axis(b: Builder, x: Value, axes: Axes) -> Value:
    """`x` as (outer, reduced, inner)."""
    first, end = axes[0], axes[-1] + 1
    require(all(x.shape[a] == 1 for a in range(first, end) if a not in axes), "its axes are apart")
    return b.reshape(
        x, (product(x.shape[:first]), product(x.shape[first:end]), product(x.shape[end:]))
    )


def _like_result(b: Builder, x: Value) -> Value:
    return b.reshape(x, b.source.result.shape)


def _reversed(x: Value) -> Value:
    """In the opposite order. The least integer has no negative."""
    return -x if is_float(x.dtype) else -1 - x


@lowering(*_PAIRWISE, "ReduceMean", tier=Tier.FIRST)
def reduce_nothing(b: Builder, x: Value, *, axes: Axes) -> Results:
    return x if all(x.shape[axis] == 1 for axis in axes) else None


@lowering(*_PAIRWISE, tier=Tier.FIRST)
def reduce_as_float32(b: Builder, x: Value, *, axes: Axes) -> Results:
    """For the lowerings below, which are built of ops that only floats have."""
    if is_float(x.dtype):
        return None
    return b.retype(b.again(b.retype(x)), x.dtype)


@lowering("ReduceMean", "ReduceMax", tier=Tier.FIRST, needs=("GlobalAveragePool", "GlobalMaxPool"))
def reduce_as_global_pool(b: Builder, x: Value, *, axes: Axes) -> Results:
    if x.rank != 4 or axes != (2, 3) or not is_float(x.dtype):
        return None
    return b.op("GlobalAveragePool" if b.source.kind == "ReduceMean" else "GlobalMaxPool", x)


@lowering(*_PAIRWISE, "ReduceMean", tier=Tier.ADAPT, needs=ITSELF)
def reduce_merged_axes(b: Builder, x: Value, *, axes: Axes) -> Results:
    if len(axes) == 1:
        return None
    return _like_result(b, b.reduce(b.source.kind, _as_one_axis(b, x, axes), 1))


@lowering("ReduceSum", "ReduceMean", rival=True)
def reduce_by_matmul(b: Builder, x: Value, *, axes: Axes) -> Value:
    require(is_float(x.dtype), "it is not on floats")
    view = _as_one_axis(b, x, axes)
    count = int(view.shape[1])
    rows = b.reshape(view, (-1, count)) if view.shape[2] == 1 else b.transpose(view, (0, 2, 1))
    total = rows @ np.ones((count, 1))
    return _like_result(b, total if b.source.kind == "ReduceSum" else total / count)


@lowering("ReduceSum", "ReduceMean", rival=True, needs="Conv")
def reduce_by_conv(b: Builder, x: Value, *, axes: Axes) -> Value:
    require(is_float(x.dtype), "it is not on floats")
    outer, count, inner = _as_one_axis(b, x, axes).shape
    require(int(inner) >= 16, "the rows are too short to pay")
    total = b.conv(b.reshape(x, (outer, count, 1, inner)), np.ones((1, int(count), 1, 1)))
    return _like_result(b, total if b.source.kind == "ReduceSum" else total / int(count))


@lowering("ReduceMax", needs="MaxPool")
def reduce_max_by_pool(b: Builder, x: Value, *, axes: Axes) -> Value:
    outer, count, inner = _as_one_axis(b, x, axes).shape
    if inner == 1:
        return _like_result(
            b, b.pool("MaxPool", b.reshape(x, (1, 1, outer, count)), static((1, count)))
        )
    return _like_result(
        b, b.pool("MaxPool", b.reshape(x, (1, outer, count, inner)), static((count, 1)))
    )


@lowering(*_PAIRWISE, "ReduceMean")
def reduce_axis_by_axis(b: Builder, x: Value, *, axes: Axes) -> Value:
    require(len(axes) > 1, "it is over one axis")
    require(is_float(x.dtype) or b.source.kind != "ReduceMean", "each mean would be rounded")
    return b.again(b.again(x, axes=axes[-1:]), axes=axes[:-1])


@lowering("ReduceMean")
def reduce_mean_from_sum(b: Builder, x: Value, *, axes: Axes) -> Value:
    return b.sum(x, axes) / product(x.shape[axis] for axis in axes)


@lowering("ReduceMin")
def reduce_min_from_max(b: Builder, x: Value, *, axes: Axes) -> Value:
    require(x.dtype.kind not in "ub", "it is unsigned")
    return _reversed(b.max(_reversed(x), axes))


@lowering(*_PAIRWISE, tier=Tier.LAST_RESORT)
def reduce_by_halving(b: Builder, x: Value, *, axes: Axes) -> Value:
    require(len(axes) == 1 and x.dtype != BOOL, "it is over several axes")
    (axis,), kind = axes, _PAIRWISE[b.source.kind]
    left_over = []
    while (count := int(x.shape[axis])) > 1:
        half = count // 2
        left_over += [b.slice(x, axis, count - 1, count)] * (count % 2)
        x = b.op(kind, b.slice(x, axis, 0, half), b.slice(x, axis, half, 2 * half))
    for part in left_over:
        x = b.op(kind, x, part)
    return x


@lowering("ReduceL1", "ReduceL2", "ReduceSumSquare", "ReduceLogSum")
def reduce_from_sum(b: Builder, x: Value, *, axes: Axes) -> Value:
    kind = b.source.kind
    terms = x if kind == "ReduceLogSum" else b.abs(x) if kind == "ReduceL1" else x * x
    total = b.sum(terms, axes)
    if (last := {"ReduceL2": b.sqrt, "ReduceLogSum": b.log}.get(kind)) is None:
        return total
    return last(total) if is_float(x.dtype) else b.cast(last(b.retype(total)), x.dtype)


@lowering("ReduceLogSumExp")
def reduce_log_sum_exp_shifted(b: Builder, x: Value, *, axes: Axes) -> Value:
    require(is_float(x.dtype), "it is not on floats")
    peak = b.clip(b.max(x, axes), -3e38, 3e38)  # finite, so that x - peak is not inf - inf
    return b.log(b.sum(b.exp(x - peak), axes)) + peak


@lowering("CumSum", "CumProd")
def running_total_by_doubling(
    b: Builder, x: Value, *, axis: int, exclusive: int, reverse: int
) -> Value:
    kind, neutral = ("Add", 0) if b.source.kind == "CumSum" else ("Mul", 1)

    def shifted(x: Value, by: int) -> Value:
        return b.pad(x, {axis: (-by, by) if reverse else (by, -by)}, neutral)

    count = int(x.shape[axis])
    if exclusive:
        x = shifted(x, 1) if count > 1 else b.full(x.shape, neutral, x.dtype)
    for power in range(math.ceil(math.log2(count))):
        x = b.op(kind, x, shifted(x, 2**power))
    return x


@lowering("ArgMin")
def arg_min_from_arg_max(b: Builder, x: Value, **attrs: Any) -> Value:
    return b.op("ArgMax", _reversed(x if x.dtype.kind in "fi" else b.retype(x)), **attrs)


@lowering("ArgMax")
def arg_max_from_max(b: Builder, x: Value, *, axis: int, select_last_index: int) -> Value:
    last, places = b.dims(x.shape[axis] - 1, np.float32), b.positions(x, axis, np.float32)
    is_peak = b.retype(~(x < b.max(x, axis)))
    if select_last_index:
        return b.retype(b.max(is_peak * places, axis), I64)
    return b.retype(b.relu(last - b.max(is_peak * (last - places), axis)), I64)
