"""Elementary functions for targets that lack them. The stated errors are tested at their edges."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from onnxc.dialects.onnx import Array, Builder, Value, is_float, require
from onnxc.dialects.onnx.ranges import is_nonnegative
from onnxc.passes.driver.rewrite import Tier, lowering

# 2π in three parts, the first two short enough that their products with a turn count are exact.
_TURN = (6.28125, 0.001934051513671875, 2 * math.pi - 6.28125 - 0.001934051513671875)
_ERF_REACH = 4.0
_LOG_ROOT = 2.0**-12


@cache
def _fit_in_squares(
    function: Callable[[Array], Array],
    reach: float,
    terms: int,
    weight: Callable[[Array], Array] = np.ones_like,
) -> Sequence[float]:
    """p, highest power first, for which p(x²) is nearest to `function` on (0, reach]."""
    x = reach * np.cos(np.linspace(0, math.pi / 2, 400, endpoint=False))
    fitted = np.polyfit(x * x, function(x), terms - 1, w=weight(x))
    return [float(f"{c:.8e}") for c in fitted]  # so that each machine writes the same file


def _horner(square: Value, coefficients: Sequence[float]) -> Value:
    total = square * coefficients[0] + coefficients[1]
    for coefficient in coefficients[2:]:
        total = total * square + coefficient
    return total


def _erf(x: Array) -> Array:
    return np.vectorize(math.erf)(x)


def _erf_logit_over_x(x: Array) -> Array:
    return 2 * np.arctanh(_erf(x)) / x


def _erf_sensitivity(x: Array) -> Array:
    return x * (1 - _erf(x) ** 2) + 1e-6


def _sin_over_x(x: Array) -> Array:
    return np.sin(x) / x


def _atan_over_x(x: Array) -> Array:
    return np.arctan(x) / x


@lowering("Exp", needs="Softmax")
def exp_from_softmax(b: Builder, x: Value) -> Value:
    """softmax([x, 0]) is [eˣ, 1] over their sum."""
    pair = b.softmax(b.pad(b.reshape(b.clip(x, -200, 200), (-1, 1)), {1: (0, 1)}), 1)
    return b.reshape(b.slice(pair, 1, 0, 1) / b.slice(pair, 1, 1, 2), x.shape)


@lowering("Exp", needs="Sigmoid")
def exp_from_sigmoid(b: Builder, x: Value) -> Value:
    b.approximate("Exp as a ratio of sigmoids: as exact as the runtime's Sigmoid is in its tails")
    return b.sigmoid(x) / b.sigmoid(-x)


@lowering("Expm1")
def expm1_from_tanh(b: Builder, x: Value) -> Value:
    return b.tanh(x * 0.5) * (b.exp(x) + 1)


@lowering("Log1p")
def log1p_from_log(b: Builder, x: Value) -> Value:
    """The second term puts back what rounding 1 + x lost."""
    near = b.clip(x, -0.5, 1)
    return b.log(1 + x) + (near - (b.relu(1 + near) - 1)) / (1 + near)


@lowering("Log")
def log_from_pow(b: Builder, x: Value) -> Value:
    """sinh(ε ln x) / ε is near ln x, and right at 0, infinity and below 0. Then one Halley step."""
    b.approximate(
        "Log by iteration: error below 1e-6 + 1e-6·|log x| from 1e-36 to 1e36, 1e-4 of it beyond"
    )
    root = b.pow(x, _LOG_ROOT)
    guess = (root - 1 / root) * (0.5 / _LOG_ROOT)
    edge = math.sinh(_LOG_ROOT * math.log(1e36)) / _LOG_ROOT
    ratio = b.clip(x, 1e-36, 1e36) * b.exp(-b.clip(guess, -edge, edge))
    return guess + 2 * (ratio - 1) / (ratio + 1)


@lowering("Pow", tier=Tier.LAST_RESORT)
def pow_from_exp(b: Builder, x: Value, y: Value) -> Value:
    require(is_float(x.dtype), "it is not on floats")
    b.approximate("Pow as exp(y·log|x|): relative error about 2e-7·|y·log x|")
    size = b.exp(y * b.clip(b.log(b.abs(x)), -1e30, 1e30))  # the Clip makes 0⁰ = 1
    if is_nonnegative(x):
        return size
    negative = b.retype(x < 0, x.dtype)
    odd = y - 2 * b.floor(y * 0.5)
    undefined = b.sqrt(0 - negative * (y - b.floor(y)))  # NaN for a fractional power, else 0
    return size * (1 - 2 * negative * odd) + undefined


@lowering("Sqrt", tier=Tier.LAST_RESORT, needs=("Exp", "Log"))
def sqrt_from_exp(b: Builder, x: Value) -> Value:
    return b.exp(b.log(x) * 0.5)


@lowering("Sin", "Cos")
def sine_by_polynomial(b: Builder, x: Value) -> Value:
    b.approximate("Sin and Cos by a polynomial: error below 2e-6 for |x| up to 50,000")
    turns = b.round(x * (0.5 / math.pi))
    for part in _TURN:
        x = x - turns * part
    x = b.clip(x, -3.2, 3.2)
    if b.source.kind == "Cos":
        return _horner(x * x, _fit_in_squares(np.cos, 3.2, 8))
    return x * _horner(x * x, _fit_in_squares(_sin_over_x, 3.2, 7))


@lowering("Tan")
def tan_from_sine(b: Builder, x: Value) -> Value:
    return b.sin(x) / b.cos(x)


@lowering("Erf")
def erf_by_polynomial(b: Builder, x: Value) -> Value:
    b.approximate("Erf as a sigmoid of a polynomial: error below 1e-6 everywhere")
    x = b.clip(x, -_ERF_REACH, _ERF_REACH)
    # With fewer terms the ends stop short of ±1, and Gelu multiplies the gap by its input.
    logit = x * _horner(x * x, _fit_in_squares(_erf_logit_over_x, _ERF_REACH, 7, _erf_sensitivity))
    return b.sigmoid(logit) * 2 - 1


def _doubled_atan(b: Builder, half_tangent: Value) -> Value:
    """For arguments within ±1."""
    b.approximate("inverse trigonometric functions by a polynomial: error below 2e-6 everywhere")
    return (
        2 * half_tangent * _horner(half_tangent * half_tangent, _fit_in_squares(_atan_over_x, 1, 8))
    )


@lowering("Atan")
def atan_by_polynomial(b: Builder, x: Value) -> Value:
    x = b.clip(x, -1e18, 1e18)
    return _doubled_atan(b, x / (1 + b.sqrt(1 + x * x)))


@lowering("Asin")
def asin_by_polynomial(b: Builder, x: Value) -> Value:
    return _doubled_atan(b, x / (1 + b.sqrt((1 - x) * (1 + x))))


@lowering("Acos")
def acos_from_asin(b: Builder, x: Value) -> Value:
    return math.pi / 2 - b.op("Asin", x)


@lowering("Cosh")
def cosh_from_exp(b: Builder, x: Value) -> Value:
    return (b.exp(x) + b.exp(-x)) * 0.5


@lowering("Sinh")
def sinh_from_tanh(b: Builder, x: Value) -> Value:
    return b.tanh(x) * b.op("Cosh", x)  # a difference of exponentials would cancel near 0


@lowering("Asinh")
def asinh_from_log(b: Builder, x: Value) -> Value:
    size = b.abs(x)
    bounded, scale = b.clip(size, high=1e9), b.clip(size * 1e-9, low=1)  # x² would overflow
    square = bounded * bounded
    return b.sign(x) * b.op("Log1p", (bounded + square / (1 + b.sqrt(square + 1))) * scale)


@lowering("Acosh")
def acosh_from_log(b: Builder, x: Value) -> Value:
    return b.log(x + b.sqrt(x - 1) * b.sqrt(x + 1))


@lowering("Atanh")
def atanh_from_log(b: Builder, x: Value) -> Value:
    size = b.abs(x)
    return b.sign(x) * 0.5 * b.op("Log1p", 2 * size / (1 - size))
