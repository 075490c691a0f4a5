"""Arithmetic that holds where Div is x·(1/y) and Pow is exp2(y·log2|x|), as on GPUs and Burst."""

import numpy as np

from onnxc.dialects.onnx import I32, I64, Builder, Value, is_float, is_integer, require
from onnxc.dialects.onnx.ranges import is_nonnegative, value_range
from onnxc.passes.driver.rewrite import Results, lowering
from onnxc.passes.lowerings.integers import integer_power_by_squaring

_CLEAR_OF_ROUNDING = 2**20  # below it, adding a half moves a quotient by several of its last bits


def _magnitude(b: Builder, x: Value) -> Value:
    return b.retype(x) if is_nonnegative(x) else b.abs(b.retype(x))


def _signed(b: Builder, magnitude: Value, *likes: Value) -> Value:
    for x in likes:
        magnitude = magnitude if is_nonnegative(x) else magnitude * b.sign(b.retype(x))
    return magnitude


def _whole_quotient(b: Builder, x: Value, size: Value, divisor: Value) -> Value:
    """Of the magnitudes. A plain Floor would make 0 of 41·(1/41)."""
    if divisor.const is not None and (np.frexp(divisor.const)[0] == 0.5).all():  # a power of two
        return b.floor(size / divisor)
    if max(map(abs, value_range(x))) < _CLEAR_OF_ROUNDING:
        return b.floor((size + 0.5) / divisor)
    near = b.floor(size / divisor)
    rest = size - near * divisor
    return near + b.retype(rest > divisor - 1) - b.retype(rest < 0)


@lowering("Div", dialect="barracuda")
def integer_division_corrected(b: Builder, x: Value, y: Value) -> Value:
    require(is_integer(x.dtype), "it is not on integers")
    whole = _whole_quotient(b, x, _magnitude(b, x), _magnitude(b, y))
    return b.retype(_signed(b, whole, x, y), x.dtype)


@lowering("Mod", dialect="barracuda")
def integer_remainder_corrected(b: Builder, x: Value, y: Value, *, fmod: int) -> Value:
    require(is_integer(x.dtype), "it is not on integers")
    size, divisor = _magnitude(b, x), _magnitude(b, y)
    rest = _signed(b, size - _whole_quotient(b, x, size, divisor) * divisor, x)
    if not (fmod or (is_nonnegative(x) and is_nonnegative(y))):
        rest = rest + b.retype(y) * b.retype(_signed(b, rest, y) < 0)
    return b.retype(rest, x.dtype)


@lowering("Pow", dialect="barracuda")
def integer_power_by_products(b: Builder, x: Value, y: Value) -> Results:
    """An exponential is too rough to round to a whole number of seven digits."""
    require(is_integer(x.dtype), "it is not on integers")
    wide = x.dtype if x.dtype in (I32, I64) else I64
    power = integer_power_by_squaring.function(b, b.retype(x, wide), b.retype(y, wide))
    assert isinstance(power, Value)
    return b.cast(power, x.dtype)


@lowering("Pow", dialect="barracuda")
def fractional_power_of_root(b: Builder, x: Value, y: Value) -> Value:
    """The root is NaN where x is negative, as the power must be."""
    require(is_float(x.dtype) and y.const is not None and (y.const % 1).all(), "it may be whole")
    require(not is_nonnegative(x), "the base is not negative")
    return b.pow(b.sqrt(x), y * 2)


@lowering("LeakyRelu", dialect="barracuda")
def leaky_relu_as_max(b: Builder, x: Value, *, alpha: float) -> Value:
    require(0 < alpha <= 1, "the leak is not from 0 to 1")
    return b.maximum(x, x * alpha)
