"""Comparison, logic, selection and rounding, from arithmetic."""

import math

import numpy as np

from onnxc.dialects.onnx import BOOL, F32, Builder, Value, is_float, require
from onnxc.dialects.onnx.ranges import is_finite, may_make_nan, value_range
from onnxc.passes.driver.rewrite import Results, Tier, lowering

FLOAT_MAX = float(np.finfo(np.float32).max)
_NOT_NAN = "comparison by arithmetic: exact, but not for NaN"

_WHOLE_FROM = 2.0**23
_LOOKBACK = 64  # ops
_LAYERS = ("Conv", "ConvTranspose", "Gemm", "MatMul")


def saturated(b: Builder, x: Value, low: float = 0) -> Value:
    """1 where x > 0, and `low` or 0 elsewhere. The two factors take the least float32 past 1."""
    return b.clip(x * 2.0**75 * 2.0**75, low, 1)


def difference_for_order(b: Builder, x: Value, y: Value) -> Value:
    """Has the sign of x - y, and is 0 for equal infinities too."""
    x, y = b.retype(x), b.retype(y)
    if is_finite(x) or is_finite(y):
        return x - y
    return b.clip(x * 0.5, -FLOAT_MAX, FLOAT_MAX) - b.clip(y * 0.5, -FLOAT_MAX, FLOAT_MAX)


@lowering("Not")
def not_as_complement(b: Builder, x: Value) -> Value:
    return b.retype(1 - b.retype(x), BOOL)


@lowering("And", "Or", "Xor")
def logic_as_arithmetic(b: Builder, x: Value, y: Value) -> Value:
    x, y = b.retype(x), b.retype(y)
    if b.source.kind == "And":
        return b.retype(x * y, BOOL)
    return b.retype(b.clip(x + y, 0, 1) if b.source.kind == "Or" else b.abs(x - y), BOOL)


@lowering("Less", "LessOrEqual", "Greater", "GreaterOrEqual", "Equal")
def compare_integers(b: Builder, x: Value, y: Value) -> Results:
    if is_float(x.dtype) or x.dtype.kind == "O":
        return None
    kind = b.source.kind
    x, y = (y, x) if kind.startswith("Less") else (x, y)
    gap = b.retype(x) - b.retype(y)
    if kind == "Equal":
        return b.retype(b.relu(1 - b.abs(gap)), BOOL)
    return b.retype(b.clip(gap + 1 if kind.endswith("Equal") else gap, 0, 1), BOOL)


@lowering("Less", "Greater")
def compare_swapped(b: Builder, x: Value, y: Value) -> Value:
    return y > x if b.source.kind == "Less" else y < x


@lowering("LessOrEqual", "GreaterOrEqual", needs="Equal")
def compare_or_equal(b: Builder, x: Value, y: Value) -> Value:
    return (x < y if b.source.kind == "LessOrEqual" else x > y) | b.equal(x, y)


@lowering("LessOrEqual", "GreaterOrEqual", "Equal", tier=Tier.LAST_RESORT)
def compare_by_exclusion(b: Builder, x: Value, y: Value) -> Value:
    b.approximate(_NOT_NAN)
    if b.source.kind == "Equal":
        return ~b.retype(saturated(b, b.abs(difference_for_order(b, x, y))), BOOL)
    return ~(x > y if b.source.kind == "LessOrEqual" else x < y)


@lowering("Greater", tier=Tier.LAST_RESORT)
def greater_by_saturation(b: Builder, x: Value, y: Value) -> Value:
    b.approximate(_NOT_NAN)
    return b.retype(saturated(b, difference_for_order(b, x, y)), BOOL)


@lowering("IsNaN", needs="Equal")
def is_nan_by_equal(b: Builder, x: Value) -> Value:
    return ~b.equal(x, x)


@lowering("IsInf")
def is_inf_by_order(b: Builder, x: Value, *, detect_negative: int, detect_positive: int) -> Value:
    x = b.retype(x)
    if detect_negative and detect_positive:
        return b.abs(x) > FLOAT_MAX
    return (x if detect_positive else -x) > (
        FLOAT_MAX if detect_negative or detect_positive else math.inf
    )


@lowering("Where")
def where_by_masking(b: Builder, condition: Value, x: Value, y: Value) -> Value:
    """0 times infinity is NaN, so this is for operands known to be finite."""
    require(is_finite(x) and is_finite(y), "an operand may be infinite")
    mask = b.retype(condition)
    terms = [b.retype(v) * weight for v, weight in ((x, mask), (y, 1 - mask)) if v.splat != 0]
    total = sum(terms[1:], terms[0]) if terms else b.retype(x)
    return b.retype(b.expand(total, b.source.result.shape), x.dtype)


def infinite_gate(b: Builder, condition: Value) -> Value:
    """+inf where it holds, -inf elsewhere."""
    return (b.retype(condition) - 0.5) * math.inf


def _guards_against_nan(branch: Value) -> bool:
    """Whether an op since the last layer of weights may make a NaN."""
    pending = [branch]
    for _ in range(_LOOKBACK):
        if not pending:
            break
        if may_make_nan(op := pending.pop(0).op):
            return True
        pending += [] if op.kind in _LAYERS else op.values
    return False


@lowering("Where", tier=Tier.LAST_RESORT)
def where_by_extrema(b: Builder, condition: Value, x: Value, y: Value) -> Value:
    require(not any(map(_guards_against_nan, (x, y))), "a NaN that is not chosen would show")
    b.approximate("Where by Min and Max: exact, but a NaN in either branch may show")
    gate = infinite_gate(b, condition)
    return b.retype(b.maximum(b.minimum(gate, b.retype(x)), b.minimum(-gate, b.retype(y))), x.dtype)


@lowering("Sign")
def sign_by_saturation(b: Builder, x: Value) -> Value:
    return b.retype(saturated(b, b.retype(x), -1), x.dtype)


@lowering("Floor", "Ceil", needs="Round")
def whole_from_round(b: Builder, x: Value) -> Value:
    nearest = b.round(x)
    if b.source.kind == "Floor":
        return nearest - b.retype(nearest > x, x.dtype)
    return nearest + b.retype(nearest < x, x.dtype)


@lowering("Ceil")
def ceil_from_floor(b: Builder, x: Value) -> Value:
    return -b.floor(-x)


@lowering("Round", needs="Floor")
def round_from_floor(b: Builder, x: Value) -> Value:
    """Halves go to the even side: below an even number, the rest must pass a half."""
    bounded = b.clip(x, -_WHOLE_FROM, _WHOLE_FROM)
    below = b.floor(bounded)
    odd = below - 2 * b.floor(below * 0.5)
    return b.floor(x) + b.clip(b.sign(bounded - below - 0.5) + odd, 0, 1)


@lowering("Round", "Floor", tier=Tier.LAST_RESORT)
def whole_by_adding(b: Builder, x: Value) -> Value:
    require(b.preferred_type == F32, "the target would add in float64")
    dtype, x = x.dtype, b.retype(x)
    # A sum of 2**23 or more has no bits after the point, so adding that much rounds.
    up, down = (b.clip(side, 0, _WHOLE_FROM) for side in (x, -x))
    part, whole = up - down, (up + _WHOLE_FROM) - (down + _WHOLE_FROM)
    if b.source.kind == "Floor":
        whole = whole - saturated(b, whole - part)
    small = max(map(abs, value_range(x))) <= _WHOLE_FROM
    return b.retype(whole if small else x - part + whole, dtype)
