"""Comparison and selection that are right for NaN, on releases that have neither."""

import math

from onnxc.dialects.onnx import BOOL, F32, Builder, Value, is_float, require
from onnxc.dialects.onnx.ranges import is_finite
from onnxc.dialects.onnx.shape_rules import broadcast
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering
from onnxc.passes.helpers.operands import as_image
from onnxc.passes.lowerings.logic import difference_for_order, infinite_gate, saturated
from onnxc.passes.lowerings.materialize_constants import live_zeros, made_live


def _max_dropping_nan(b: Builder, floor: Value, x: Value) -> Value:
    """max(floor, x), and `floor` where x is NaN."""
    if x.splat is not None:
        return b.clip(floor, low=x.splat)
    shape = broadcast(floor.shape, x.shape)
    if not x.is_live:
        return b.maximum(floor, x)
    floor, x = (as_image(b, b.expand(v, shape)) for v in (floor, x))
    return b.reshape(b.op("opencv.OrderedMax", floor, x), shape)


def _is_number(b: Builder, size: Value) -> Value:
    """1 for a size of 0 or more, and 0 for NaN."""
    if size.is_static:
        zeros = live_zeros(b, size, size.shape)
    else:  # even NaN to the power of 0 is 1
        ones = b.op("opencv.Power", as_image(b, size), power=0.0)
        zeros = b.reshape(b.clip(ones, 0, 0), size.shape)
    return b.clip(_max_dropping_nan(b, zeros, size + 1), 0, 1)


@lowering("Greater", "GreaterOrEqual", "LessOrEqual", "Equal", dialect="opencv")
def compare_by_ordered_max(b: Builder, x: Value, y: Value) -> Value:
    require(is_float(x.dtype), "integers have a shorter way")
    kind = b.source.kind
    gap = difference_for_order(b, *((y, x) if kind == "LessOrEqual" else (x, y)))
    if kind == "Greater":
        holds = saturated(b, gap)
    else:
        holds = 1 - saturated(b, b.abs(gap) if kind == "Equal" else -gap)
    sizes = [b.abs(b.retype(v)) for v in (x, y) if not is_finite(v)]
    if sizes:  # OpenCV's Clip makes a NaN into either NaN or its lower bound
        holds = -_max_dropping_nan(b, -_is_number(b, sum(sizes[1:], sizes[0])), -holds)
    return b.retype(holds, BOOL)


@lowering("Max", "Min", dialect="opencv", tier=Tier.ADAPT, needs=ITSELF)
def extremum_along_one_row(b: Builder, x: Value, y: Value) -> Results:
    shape = b.source.result.shape
    if shape[-1:] != (1,) or not x.shape == y.shape == shape or x.size == 1:
        return None
    return b.reshape(b.again(*(b.reshape(v, (1, 1, 1, -1)) for v in (x, y))), shape)


@lowering("Max", dialect="opencv")
def max_as_ordered_max(b: Builder, x: Value, y: Value) -> Value:
    require(x.dtype == F32 and (x.is_live or y.is_live), "it is not of computed floats")
    shape = b.source.result.shape
    x, y = (v if v.is_live else made_live(b, v, other) for v, other in ((x, y), (y, x)))
    images = [as_image(b, b.expand(v, shape)) for v in (x, y)]
    return b.reshape(b.op("opencv.OrderedMax", *images), shape)


@lowering("IsNaN", dialect="opencv", tier=Tier.LAST_RESORT)
def is_nan_by_ordered_max(b: Builder, x: Value) -> Value:
    return b.retype(1 - _is_number(b, b.abs(b.retype(x))), BOOL)


@lowering("Where", dialect="opencv")
def where_by_ordered_max(b: Builder, condition: Value, x: Value, y: Value) -> Value:
    require(not (is_finite(x) and is_finite(y)) and condition.is_live, "it has a shorter way")
    b.approximate("Where by Min and Max: exact, but a NaN that is chosen becomes -inf")
    gate = infinite_gate(b, condition)
    chosen, other = (
        _max_dropping_nan(b, -gate, b.retype(x)),
        _max_dropping_nan(b, gate, b.retype(y)),
    )
    return b.retype(b.minimum(chosen, other), x.dtype)


@lowering("Where", dialect="opencv")
def where_with_live_condition(b: Builder, condition: Value, x: Value, y: Value) -> Value:
    """A constant mask becomes bounds: ±inf where the operand is to pass."""
    require(not condition.is_live and not (is_finite(x) and is_finite(y)), "it has a shorter way")
    anchor = b.retype(x if x.is_live else y)
    mask = live_zeros(b, anchor, condition.shape) + b.retype(condition)
    return b.where(b.retype(mask, BOOL), x, y)


@lowering("Sqrt", "Reciprocal", "Pow", dialect="opencv", tier=Tier.LAST_RESORT)
def power_layer(b: Builder, x: Value, y: Value | None = None) -> Value:
    power = y.splat if y else {"Sqrt": 0.5, "Reciprocal": -1.0}[b.source.kind]
    require(
        power is not None and math.isfinite(power) and is_float(x.dtype),
        "the power is not one number",
    )
    raised = b.op("opencv.Power", as_image(b, b.retype(x)), power=float(power))
    return b.expand(b.retype(b.reshape(raised, x.shape), x.dtype), b.source.result.shape)
