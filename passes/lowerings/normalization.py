"""The norms: on a target's own norm where it has one, else written out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from onnxc.dialects.onnx import F32, Builder, Value, is_static, product, require
from onnxc.dialects.onnx.builder import Axes
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering
from onnxc.passes.helpers.operands import widened
from onnxc.passes.helpers.reshaping import in_groups


def _standardized(b: Builder, x: Value, axes: Axes, epsilon: float) -> tuple[Value, Value, Value]:
    """`x` with mean 0 and variance 1, then its mean and its deviation."""
    x = widened(b, x)
    mean = b.mean(x, axes)
    centred = x - mean
    deviation = b.sqrt(b.mean(centred * centred, axes) + epsilon)
    return centred / deviation, mean, deviation


def _standardized_natively(b: Builder, rows: Value, epsilon: float) -> Value:
    """Each row of [batch, rows, length], by InstanceNormalization."""
    ones = np.ones(int(rows.shape[1]), rows.dtype)
    return b.op("InstanceNormalization", rows, ones, 0 * ones, epsilon=epsilon)


def _affine(b: Builder, x: Value, scale: Value, bias: Value | None = None) -> Value:
    y = x * b.cast(scale, x.dtype)
    return b.cast(y if bias is None else y + b.cast(bias, x.dtype), b.source.result.dtype)


def _channel_affine(b: Builder, x: Value, scale: Value, bias: Value) -> Value:
    shape = (1, x.shape[1]) + (1,) * (x.rank - 2)
    return _affine(b, x, b.reshape(scale, shape), b.reshape(bias, shape))


@lowering("BatchNormalization", "InstanceNormalization", tier=Tier.ADAPT, needs=ITSELF)
def channel_norm_on_images(b: Builder, x: Value, *parameters: Value, epsilon: float) -> Value:
    require(x.rank != 4, "it has rank 4")
    image = b.reshape(x, (*x.shape[:2], product(x.shape[2:-1]), product(x.shape[2:][-1:])))
    return b.reshape(b.again(image, *parameters), x.shape)


@lowering("LayerNormalization", "InstanceNormalization", tier=Tier.ADAPT, needs=ITSELF)
def norm_of_centred_data(b: Builder, x: Value, *parameters: Value, **attrs: Any) -> Results:
    """A shift changes no norm. One of the elements is near enough to the mean, and free to find."""
    if x.made_by("Sub") and x.op.values[1].made_by("Slice"):
        return None
    first = x
    for axis in range(attrs.get("axis", 2), x.rank):
        first = b.slice(first, axis, 0, 1)
    require(first is not x, "it is over one element")
    return b.again(x - first, *parameters)


@lowering("BatchNormalization")
def batch_norm_as_scale_and_shift(
    b: Builder, x: Value, scale: Value, bias: Value, mean: Value, variance: Value, *, epsilon: float
) -> Value:
    factor = widened(b, scale) / b.sqrt(widened(b, variance) + epsilon)
    return _channel_affine(b, x, factor, widened(b, bias) - widened(b, mean) * factor)


@lowering("InstanceNormalization", tier=Tier.ADAPT, needs="InstanceNormalization")
def instance_norm_with_batch_in_channels(
    b: Builder, x: Value, scale: Value, bias: Value, *, epsilon: float
) -> Value:
    batch, channels, *sizes = x.shape
    require(int(batch) > 1, "its batch is 1")
    scale, bias = (b.op("Tile", value, repeats=(batch,)) for value in (scale, bias))
    return b.reshape(b.again(b.reshape(x, (1, batch * channels, *sizes)), scale, bias), x.shape)


@lowering("InstanceNormalization", needs="InstanceNormalization")
def instance_norm_with_separate_affine(
    b: Builder, x: Value, scale: Value, bias: Value, *, epsilon: float
) -> Value:
    require(scale.is_live or bias.is_live, "its scale and bias are constant")
    return _channel_affine(b, _standardized_natively(b, x, epsilon), scale, bias)


@lowering("InstanceNormalization")
def instance_norm_from_moments(
    b: Builder, x: Value, scale: Value, bias: Value, *, epsilon: float
) -> Value:
    """A long sum rounds a large mean badly, so what is left of that goes out with the bias."""
    axes, wide = range(2, x.rank), widened(b, x)
    centred = wide - b.mean(wide, axes)
    shape = (1, x.shape[1]) + (1,) * (x.rank - 2)
    scale, bias = (b.reshape(b.cast(value, wide.dtype), shape) for value in (scale, bias))
    factor = scale / b.sqrt(b.mean(centred * centred, axes) + epsilon)
    return b.cast(centred * factor + (bias - b.mean(centred, axes) * factor), x.dtype)


@lowering("GroupNormalization", needs="InstanceNormalization")
def group_norm_as_instance_norm(
    b: Builder, x: Value, scale: Value, bias: Value, *, num_groups: int, epsilon: float, **_: int
) -> Value:
    groups = b.reshape(widened(b, x), in_groups(x.shape, num_groups))
    normal = _standardized_natively(b, groups, epsilon)
    return _channel_affine(b, b.reshape(normal, x.shape), scale, bias)


@lowering("GroupNormalization")
def group_norm_from_moments(
    b: Builder, x: Value, scale: Value, bias: Value, *, num_groups: int, epsilon: float, **_: int
) -> Value:
    groups = b.reshape(x, (x.shape[0], num_groups, -1, x.shape[-1] if x.rank > 2 else 1))
    groups = widened(b, groups)
    nearly_centred = groups - b.mean(groups, (2, 3))  # a long sum rounds a large mean badly
    normal = _standardized(b, nearly_centred, (2, 3), epsilon)[0]
    return _channel_affine(b, b.reshape(normal, x.shape), scale, bias)


@lowering("LayerNormalization", "RMSNormalization", tier=Tier.ADAPT, needs=ITSELF)
def layer_norm_in_plain_form(
    b: Builder, x: Value, scale: Value, bias: Value | None = None, *, axis: int, **_: Any
) -> Value:
    """On the last axis, with constant vectors for the scale and (in a LayerNorm) the bias."""
    length, centres = int(product(x.shape[axis:])), b.source.kind == "LayerNormalization"
    given = [scale, bias or b.const(0, scale.dtype)] if centres else [scale]
    rows = b.reshape(x, (*x.shape[:axis], length))
    if any(value.is_live or product(value.shape[: axis - x.rank]) != 1 for value in given):
        neutral = [b.full((length,), fill, scale.dtype) for fill in (1, 0)[: len(given)]]
        return _affine(b, b.reshape(b.again(rows, *neutral), x.shape), scale, bias)
    vectors = [b.reshape(b.expand(value, x.shape[axis:]), (length,)) for value in given]
    require([rows, *vectors] != list(b.source.values), "it is in that form")
    return b.reshape(b.again(rows, *vectors), x.shape)


@lowering("LayerNormalization", needs="InstanceNormalization")
def layer_norm_as_instance_norm(
    b: Builder,
    x: Value,
    scale: Value,
    bias: Value | None = None,
    *,
    axis: int,
    epsilon: float,
    **_: int,
) -> Value:
    count, length = product(x.shape[:axis]), product(x.shape[axis:])
    shape = (1, count, length) if is_static((count,)) else (count, 1, length)
    normal = _standardized_natively(b, b.reshape(widened(b, x), shape), epsilon)
    return _affine(b, b.reshape(normal, x.shape), scale, bias)


@lowering("LayerNormalization")
def layer_norm_from_moments(
    b: Builder,
    x: Value,
    scale: Value,
    bias: Value | None = None,
    *,
    axis: int,
    epsilon: float,
    **_: int,
) -> Sequence[Value]:
    normal, mean, deviation = _standardized(b, x, range(axis, x.rank), epsilon)
    return _affine(b, normal, scale, bias), b.cast(mean, F32), b.cast(1 / deviation, F32)


@lowering("RMSNormalization")
def rms_norm_from_mean_square(
    b: Builder, x: Value, scale: Value, *, axis: int, epsilon: float, **_: int
) -> Value:
    x = widened(b, x)
    return _affine(b, x / b.sqrt(b.mean(x * x, range(axis, x.rank)) + epsilon), scale)


@lowering("MeanVarianceNormalization")
def mean_variance_norm_from_moments(
    b: Builder, x: Value, *, axes: tuple[int, ...], epsilon: float = 1e-9
) -> Value:
    wide, axes = widened(b, x), axes or tuple(range(x.rank))
    centred = wide - b.mean(wide, axes)
    return b.cast(centred / (b.sqrt(b.mean(centred * centred, axes)) + epsilon), x.dtype)


@lowering("LpNormalization")
def lp_norm_from_sum(b: Builder, x: Value, *, axis: int, p: int) -> Value:
    require(p in (1, 2), "p is neither 1 nor 2")
    wide = widened(b, x)
    total = b.sum(b.abs(wide) if p == 1 else wide * wide, axis)
    total = b.clip(total, float(np.finfo(F32).tiny))  # a vector of zeros stays as it is
    return b.cast(wide / (total if p == 1 else b.sqrt(total)), x.dtype)
