"""Arithmetic from less of it, and broadcasting for targets that have little or none."""

import math
from typing import Any

import numpy as np

from onnxc.dialects.onnx import (
    BOOL,
    Builder,
    Shape,
    Value,
    is_float,
    is_static,
    op_sets,
    product,
    require,
)
from onnxc.dialects.onnx.last_bit import last_bit_matters
from onnxc.dialects.onnx.ranges import is_finite
from onnxc.dialects.onnx.shape_rules import padded
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering
from onnxc.passes.lowerings.element_types import require_negatives, truncated

_MOD_BOUND = "Mod is x - y * whole(x / y): right while the quotient is below 2^23"


@lowering("Add", "Mul", "Max", "Min", "Equal", tier=Tier.ADAPT, needs=ITSELF)
def larger_operand_first(b: Builder, x: Value, y: Value) -> Results:
    full = b.source.result.size
    in_order = x.is_live and (x.size == full or y.size != full or not y.is_live)
    return None if in_order or not y.is_live else b.again(y, x)


def _require_fixed_growth(x: Value, shape: Shape) -> None:
    """An Expand to a free size is itself lowered to an Add, and the two would chase each other."""
    grown = (new for old, new in zip(padded(x.shape, len(shape)), shape, strict=True) if old != new)
    require(is_static(grown), "an operand lacks a free size")


@lowering("Add", "Mul", tier=Tier.ADAPT, needs=ITSELF)
def broadcast_over_one_run(b: Builder, x: Value, y: Value) -> Results:
    """Views the operands so that the smaller one lies along the channels, or along the width."""
    shape = b.source.result.shape
    own = padded(y.shape, len(shape))
    held = [axis for axis, dim in enumerate(own) if dim != 1] or [0]
    first, end = held[0], held[-1] + 1
    if not x.is_live or not shape or (y.size == x.size == product(shape) and y.is_live):
        return None
    if not y.is_live and y.size == 1:
        return None
    run_shape = own[:first] + shape[first:end] + own[end:]
    _require_fixed_growth(x, shape)
    if y.size != 1:
        _require_fixed_growth(y, run_shape)
        y = b.expand(y, run_shape)
    first, end = (first, end) if y.size != 1 else (0, 0)
    outer, run, inner = product(shape[:first]), product(shape[first:end]), product(shape[end:])
    wide = (outer, 1, 1, run) if inner == 1 else (outer, run, 1, inner)
    narrow = (1, 1, 1, run) if inner == 1 else (1, run, 1, 1)
    return b.reshape(b.again(b.reshape(b.expand(x, shape), wide), b.reshape(y, narrow)), shape)


@lowering("Sub", tier=Tier.FIRST, needs="Add")
def sub_as_add(b: Builder, x: Value, y: Value) -> Results:
    alike = x.is_live and y.is_live and x.size == y.size == b.source.result.size
    return None if alike or not is_float(x.dtype) else x + -y


@lowering("Div", tier=Tier.FIRST, needs="Mul")
def div_by_reciprocal(b: Builder, x: Value, y: Value) -> Results:
    if not is_float(x.dtype) or not x.is_live or (y.is_live and y.size == b.source.result.size):
        return None
    if y.const is None:
        require(not last_bit_matters(b.source.result), "the last bit matters")
        return x * b.op("Reciprocal", y)
    with np.errstate(all="ignore"):
        inverse = 1 / y.const
    require((np.isfinite(inverse) | (y.const == 0)).all(), "the reciprocal overflows")
    exact = (np.abs(np.frexp(y.const)[0]) == 0.5).all()
    require(exact or not last_bit_matters(b.source.result), "the last bit matters")
    return x * inverse


@lowering("Max", "Min", tier=Tier.FIRST, needs="Clip")
def extremum_as_clip(b: Builder, x: Value, y: Value) -> Results:
    x, y = (x, y) if x.is_live else (y, x)
    if y.splat is None or y.splat != y.splat:
        return None
    bounds = (y.splat, math.inf) if b.source.kind == "Max" else (-math.inf, y.splat)
    return b.expand(b.clip(x, *bounds), b.source.result.shape)


@lowering(*op_sets.BROADCASTING, tier=Tier.ADAPT, needs=ITSELF)
def expand_operands(b: Builder, *operands: Value, **_: Any) -> Results:
    """Constants are expanded only once the live operands are, and that was not enough."""
    shape = b.source.result.shape
    narrow = [x for x in operands if x.shape != shape]
    chosen = [x for x in narrow if x.is_live] or [
        x for x in narrow if x.size != 1 or b.source.kind == "Where"
    ]
    if not chosen or b.source.kind == "PRelu":
        return None
    for x in chosen if b.source.kind in ("Add", "Mul") else ():
        _require_fixed_growth(x, shape)
    return b.again(*(b.expand(x, shape) if x in chosen else x for x in operands))


@lowering("Neg")
def neg_as_mul(b: Builder, x: Value) -> Value:
    require(x.dtype.kind != "u", "it is unsigned")
    return x * -1


@lowering("Sub")
def sub_by_negation(b: Builder, x: Value, y: Value) -> Value:
    require_negatives(x)
    return x + -y


@lowering("Reciprocal")
def reciprocal_as_div(b: Builder, x: Value) -> Value:
    return 1 / x


@lowering("Div", tier=Tier.LAST_RESORT, needs="Reciprocal")
def div_by_native_reciprocal(b: Builder, x: Value, y: Value) -> Value:
    require(is_float(x.dtype) and not last_bit_matters(b.source.result), "the last bit matters")
    return x * b.op("Reciprocal", y)


@lowering("Div", tier=Tier.LAST_RESORT)
def div_with_whole_quotients_exact(b: Builder, x: Value, y: Value) -> Value:
    """For a target that cannot divide at all."""
    require(is_float(x.dtype), "it is not on floats")
    quotient = x * b.op("Reciprocal", y)
    if not last_bit_matters(b.source.result):
        return quotient
    b.approximate("Div as a product with the reciprocal: the last bit of a fraction may differ")
    whole = b.round(quotient)
    return b.where(b.equal(whole * y, x), whole, quotient)


@lowering("Min", "Max")
def extremum_by_negation(b: Builder, x: Value, y: Value) -> Value:
    require_negatives(x)
    return -b.op("Max" if b.source.kind == "Min" else "Min", -x, -y)


@lowering("Max", tier=Tier.LAST_RESORT, needs="Where")
def max_by_where(b: Builder, x: Value, y: Value) -> Value:
    return b.where(x < y, y, x)


@lowering("Max", tier=Tier.LAST_RESORT, needs="Relu")
def max_by_relu(b: Builder, x: Value, y: Value) -> Value:
    require_negatives(x)
    require(is_finite(x) and is_finite(y), "an operand may be infinite")
    return x + b.relu(y - x)


@lowering("Clip")
def clip_by_extrema(b: Builder, x: Value, *, min: float, max: float) -> Value:
    x = x if min == -math.inf else b.maximum(x, min)
    return x if max == math.inf else b.minimum(x, max)


@lowering("Relu")
def relu_as_max(b: Builder, x: Value) -> Value:
    return b.maximum(x, 0)


@lowering("Abs", needs="LeakyRelu")
def abs_as_leaky_relu(b: Builder, x: Value) -> Value:
    require(is_float(x.dtype), "it is not on floats")
    return b.op("LeakyRelu", x, alpha=-1.0)


@lowering("Abs")
def abs_as_max(b: Builder, x: Value) -> Value:
    return x if x.dtype.kind == "u" else b.maximum(x, -x)


@lowering("Pow", tier=Tier.FIRST)
def pow_by_multiplying(b: Builder, x: Value, y: Value) -> Results:
    """Whole and half powers up to 8, by repeated squaring."""
    power = y.splat
    if (
        power is None
        or not 0 < abs(power) <= 8
        or (power * 2) % 1
        or (power < 0 and not is_float(x.dtype))
    ):
        return None
    factors, square, whole = [b.sqrt(x)] if power % 1 else [], x, int(abs(power))
    while whole:
        factors += [square] * (whole % 2)
        square, whole = square * square, whole // 2
    result = math.prod(factors[1:], start=factors[0])
    return b.expand(1 / result if power < 0 else result, b.source.result.shape)


@lowering("Sqrt", needs="Pow")
def sqrt_as_pow(b: Builder, x: Value) -> Results:
    return b.pow(x, 0.5)


@lowering("Mod", needs="Where")
def float_mod_by_selection(b: Builder, x: Value, y: Value, *, fmod: int) -> Value:
    """Selects each infinite or undefined result, since some runtimes' arithmetic saturates."""
    require(is_float(x.dtype) and not is_finite(y), "its divisor is finite")
    b.approximate(_MOD_BOUND)
    whole = truncated(b, x / y) if fmod else b.floor(x / y)
    remainder = x - b.clip(y, -3e38, 3e38) * whole
    if not fmod:
        remainder = b.where(_is_infinite(b, y) & (b.sign(x) * b.sign(y) < 0), y, remainder)
    return b.where(_is_infinite(b, x) | b.equal(y, 0), math.nan, remainder)


def _is_infinite(b: Builder, x: Value) -> Value:
    return b.op("IsInf", x, detect_negative=1, detect_positive=1)


@lowering("Mod")
def mod_from_quotient(b: Builder, x: Value, y: Value, *, fmod: int) -> Value:
    if is_float(x.dtype):
        b.approximate(_MOD_BOUND)
    dtype, x, y = x.dtype, b.retype(x), b.retype(y)
    whole = truncated(b, x / y) if fmod else b.floor(x / y)
    if is_finite(y) or not is_float(dtype):
        return b.retype(x - y * whole, dtype)
    # Over an infinite y the quotient is 0, and the remainder is x, or y if they differ in sign.
    remainder = x - b.clip(y, -3e38, 3e38) * whole
    if not fmod:
        infinite = b.retype(_is_infinite(b, y))
        opposed = b.clip(-b.sign(x) * b.sign(y), 0, 1)
        remainder = remainder + b.where(b.retype(infinite * opposed, BOOL), y, 0.0)
    return b.retype(remainder, dtype)
