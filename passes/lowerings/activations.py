"""Activation functions, from their definitions."""

import math

from onnxc.dialects.onnx import Builder, Value, require
from onnxc.dialects.onnx.last_bit import small_values_matter
from onnxc.dialects.onnx.ranges import value_range
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering
from onnxc.passes.helpers.operands import widened

_TANH_IS_FLAT = 20.0
_SERIES_REACH = 2.0**-5  # up to which x - x³/3 is Tanh in float32


def _negative_part(b: Builder, x: Value) -> Value:
    return b.clip(x, high=0)


def _positive_part(b: Builder, x: Value) -> Value:
    return b.clip(x, low=0)


@lowering("PRelu", tier=Tier.FIRST, needs="LeakyRelu")
def prelu_as_leaky_relu(b: Builder, x: Value, slope: Value) -> Results:
    if slope.splat is None:
        return None
    return b.expand(b.op("LeakyRelu", x, alpha=float(slope.splat)), b.source.result.shape)


@lowering("PRelu")
def prelu_from_parts(b: Builder, x: Value, slope: Value) -> Value:
    return _positive_part(b, x) + _negative_part(b, x) * slope


@lowering("LeakyRelu")
def leaky_relu_from_parts(b: Builder, x: Value, *, alpha: float) -> Value:
    return _positive_part(b, x) + _negative_part(b, x) * alpha


@lowering("Elu", tier=Tier.ADAPT, needs=ITSELF)
def elu_with_unit_alpha(b: Builder, x: Value, *, alpha: float) -> Value:
    require(alpha != 1, "alpha is 1")
    return _positive_part(b, x) + alpha * b.op("Elu", _negative_part(b, x), alpha=1.0)


@lowering("Elu")
def elu_from_exp(b: Builder, x: Value, *, alpha: float) -> Value:
    return _positive_part(b, x) + alpha * (b.exp(_negative_part(b, x)) - 1)


@lowering("Selu")
def selu_from_elu(b: Builder, x: Value, *, alpha: float, gamma: float) -> Value:
    return gamma * b.op("Elu", x, alpha=alpha)


@lowering("Celu")
def celu_from_elu(b: Builder, x: Value, *, alpha: float) -> Value:
    if alpha < 0:
        return _positive_part(b, x) + _negative_part(b, alpha * (b.exp(x * (1 / alpha)) - 1))
    return _positive_part(b, x) + alpha * b.op("Elu", _negative_part(b, x) * (1 / alpha), alpha=1.0)


@lowering("ThresholdedRelu")
def thresholded_relu_from_mask(b: Builder, x: Value, *, alpha: float) -> Value:
    return b.clip(x, low=alpha) * b.retype(x > alpha, x.dtype)


@lowering("Shrink")
def shrink_from_mask(b: Builder, x: Value, *, bias: float, lambd: float) -> Value:
    wide = widened(b, x)  # the bias of integers need not be whole
    return b.cast((wide - b.sign(wide) * bias) * b.retype(b.abs(wide) > lambd, wide.dtype), x.dtype)


@lowering("HardSigmoid")
def hard_sigmoid_as_clip(b: Builder, x: Value, *, alpha: float, beta: float) -> Value:
    return b.clip(x * alpha + beta, 0, 1)


@lowering("HardSwish")
def hard_swish_from_hard_sigmoid(b: Builder, x: Value) -> Value:
    return x * b.op("HardSigmoid", x, alpha=1 / 6, beta=0.5)


@lowering("Swish")
def swish_from_sigmoid(b: Builder, x: Value, *, alpha: float) -> Value:
    return x * b.sigmoid(x if alpha == 1 else x * alpha)


@lowering("Mish", needs="Softplus")
def mish_from_softplus(b: Builder, x: Value) -> Value:
    return x * b.tanh(b.op("Softplus", x))


@lowering("Mish")
def mish_from_sigmoid(b: Builder, x: Value) -> Value:
    """tanh(softplus(x)) = (1 - s²) / (1 + s²), with s = sigmoid(-x)."""
    s = b.sigmoid(-x)
    return x * b.sigmoid(x) * (1 + s) / (1 + s * s)


@lowering("Softplus")
def softplus_from_exp(b: Builder, x: Value) -> Value:
    return _positive_part(b, x) + b.op("Log1p", b.exp(-b.abs(x)))  # exp(x) would overflow


@lowering("Softsign")
def softsign_from_abs(b: Builder, x: Value) -> Value:
    return x / (1 + b.abs(x))


@lowering("Gelu")
def gelu_from_definition(b: Builder, x: Value, *, approximate: str) -> Value:
    if approximate == "tanh":  # (1 + tanh(u)) / 2 = sigmoid(2u)
        scale = 2 * math.sqrt(2 / math.pi)
        return x * b.sigmoid(x * (x * x * (0.044715 * scale) + scale))
    return x * (b.erf(x * math.sqrt(0.5)) * 0.5 + 0.5)


@lowering("Sigmoid", needs="Tanh")
def sigmoid_from_tanh(b: Builder, x: Value) -> Value:
    b.approximate("Sigmoid from Tanh: error below 1e-7, which is all of a result that small")
    return b.tanh(x * 0.5) * 0.5 + 0.5


@lowering("Sigmoid", needs="Exp")
def sigmoid_from_exp(b: Builder, x: Value) -> Value:
    return 1 / (1 + b.exp(-x))


@lowering("Tanh", tier=Tier.ADAPT, needs=ITSELF)
def tanh_within_bounds(b: Builder, x: Value) -> Value:
    """For kernels whose exponential overflows. Past the bound, even float64 gives 1."""
    require(value_range(x)[1] > _TANH_IS_FLAT, "it is within them")
    return b.tanh(b.clip(x, high=_TANH_IS_FLAT))


@lowering("Tanh", needs="Sigmoid")
def tanh_by_series_near_zero(b: Builder, x: Value) -> Value:
    """Within the series' reach, the two sigmoids cancel exactly."""
    require(small_values_matter(b.source.result), "nothing divides by it")
    near = b.clip(x, -_SERIES_REACH, _SERIES_REACH)
    beyond = (b.sigmoid(x * 2) - b.sigmoid(near * 2)) * 2
    return near * (near * near * (-1 / 3) + 1) + beyond


@lowering("Tanh")
def tanh_from_sigmoid(b: Builder, x: Value) -> Value:
    b.approximate("Tanh from Sigmoid: error below 3e-7, which is all of a result that small")
    return b.sigmoid(x * 2) * 2 - 1
