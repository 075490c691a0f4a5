"""Pools, MaxUnpool and LRN. A pool's window is separable: it can be taken one axis at a time."""

from collections.abc import Collection, Sequence
from functools import reduce
from itertools import product as each_combination
from operator import add, mul
from typing import Any

import ml_dtypes
import numpy as np

from onnxc.dialects.onnx import Builder, Shape, Value, is_float, op_sets, product, require, static
from onnxc.dialects.onnx.shape_rules import Ints, with_dim
from onnxc.dialects.onnx.tensor_type import integer_range
from onnxc.passes.driver.rewrite import Tier, lowering
from onnxc.passes.helpers.windows import (
    at_common_stride,
    margins,
    no_pads,
    pad_image,
    patches,
    tap,
    taps,
)

_NEUTRAL = {"kernel_shape": 1, "strides": 1, "dilations": 1, "pads": 0}


def _lowest(x: Value) -> float:
    return float(ml_dtypes.finfo(x.dtype).min) if is_float(x.dtype) else integer_range(x.dtype)[0]


def _window_along(attrs: dict[str, Any], axes: Sequence[int | None]) -> dict[str, Shape]:
    """The window on these of its axes. None stands for an axis on which it does nothing."""
    n = len(attrs["strides"])
    return {
        name: tuple(
            neutral if axis is None else attrs[name][side + axis]
            for side in range(0, len(attrs[name]), n)
            for axis in axes
        )
        for name, neutral in _NEUTRAL.items()
    }


def _pooled_axes(attrs: dict[str, Any]) -> Collection[int]:
    steps = zip(attrs["kernel_shape"], attrs["strides"], strict=True)
    return [axis for axis, step in enumerate(steps) if step != (1, 1)]


def _p_norm(b: Builder, x: Value, p: int, total: Any) -> Value:
    if p == 2:
        return b.sqrt(total(x * x))
    return total(b.abs(x)) if p == 1 else b.pow(total(b.pow(b.abs(x), p)), 1 / p)


@lowering("MaxPool", tier=Tier.FIRST)
def max_pool_indices_from_argmax(
    b: Builder,
    x: Value,
    *,
    kernel_shape: Ints,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    storage_order: int,
) -> Sequence[Value] | None:
    if not any(result.is_used for result in b.source.results[1:]):
        return (b.again(x, storage_order=0),) if storage_order else None
    y, (n, c, *image) = b.again(x, storage_order=0), x.shape
    windows = patches(b, pad_image(b, x, pads, _lowest(x)), kernel_shape, strides, dilations)
    windows = b.reshape(windows, (n, c, product(kernel_shape), product(y.shape[2:])))
    winner = b.reshape(b.op("ArgMax", windows, axis=2, select_last_index=0), (-1,))

    pitches = [product(image[:i] if storage_order else image[i + 1 :]) for i in range(len(image))]
    offsets = [
        sum(k * d * pitch for k, d, pitch in zip(place, dilations, pitches, strict=True))
        for place in each_combination(*map(range, kernel_shape))
    ]
    corner = (b.positions(y, 0) * c + b.positions(y, 1)) * product(image)
    for i, pitch in enumerate(pitches):
        corner += (b.positions(y, 2 + i) * strides[i] - pads[i]) * pitch
    return y, b.reshape(b.gather(b.dims(offsets), winner, 0), y.shape) + corner


@lowering("LpPool")
def lp_pool_from_average_pool(b: Builder, x: Value, *, p: int, **window: Any) -> Value:
    def total(powers: Value) -> Value:
        mean = b.op("AveragePool", powers, count_include_pad=int(any(window["pads"])), **window)
        return mean * product(window["kernel_shape"])

    return _p_norm(b, x, p, total)


@lowering("MaxPool", "AveragePool")
def pool_planes_then_depth(b: Builder, x: Value, **attrs: Any) -> Value:
    require(x.rank > 4, "it has at most two dimensions")
    n, c, depth, *image = x.shape
    planes = b.reshape(x, (n, c * depth, *image))
    planes = b.again(planes, **_window_along(attrs, range(1, x.rank - 2)))
    columns = b.reshape(planes, (n, c, depth, product(planes.shape[2:])))
    return b.reshape(b.again(columns, **_window_along(attrs, (0, None))), b.source.result.shape)


@lowering("MaxPool", rival=True)
def max_pool_after_pad(b: Builder, x: Value, *, pads: Shape, **_: Any) -> Value:
    require(any(pads), "it has no pads")
    return b.again(pad_image(b, x, pads, _lowest(x)), pads=no_pads(x))


@lowering("MaxPool", rival=True)
def max_pool_after_edge_pad(b: Builder, x: Value, *, pads: Shape, **attrs: Any) -> Value:
    """A window without gaps that reaches past an edge holds that edge anyway."""
    require(any(pads) and max(attrs["dilations"]) == 1, "it has no pads, or is dilated")
    return b.again(pad_image(b, x, pads, mode="edge"), pads=no_pads(x))


@lowering("AveragePool")
def average_pool_after_pad(
    b: Builder, x: Value, *, pads: Shape, count_include_pad: int, **attrs: Any
) -> Value:
    require(any(pads) or count_include_pad, "it has no pads")
    y = b.again(pad_image(b, x, pads), pads=no_pads(x), count_include_pad=0)
    if count_include_pad:
        return y
    corrections = []
    for axis, widths in margins(pads).items():
        if any(widths):
            window = [attrs[name][axis - 2] for name in ("kernel_shape", "strides", "dilations")]
            ones = b.full(with_dim((1,) * x.rank, axis, x.shape[axis]), 1, x.dtype)
            inside = reduce(add, taps(b, b.pad(ones, {axis: widths}), axis, *window))
            corrections.append(window[0] / b.clip(inside, 1))
    return y * reduce(mul, corrections)


@lowering("MaxPool", needs="MaxPool")
def max_pool_at_common_stride(b: Builder, x: Value, **_: Any) -> Value:
    return at_common_stride(b, x)


@lowering("AveragePool", needs="AveragePool")
def average_pool_at_common_stride(b: Builder, x: Value, **_: Any) -> Value:
    return at_common_stride(b, x)


@lowering("AveragePool", needs="Conv", rival=True)
def average_pool_from_conv(
    b: Builder, x: Value, *, kernel_shape: Ints, count_include_pad: int, **window: Any
) -> Value:
    require(count_include_pad or not any(window["pads"]), "it does not count its pads")
    channels = int(x.shape[1])
    weights = np.full((channels, 1, *kernel_shape), 1 / int(product(kernel_shape)))
    return b.conv(x, weights, group=channels, **window)


@lowering("MaxPool", "AveragePool", rival=True)
def pool_axis_by_axis(b: Builder, x: Value, **attrs: Any) -> Value:
    axes = _pooled_axes(attrs)
    require(len(axes) > 1 and not any(attrs["pads"]), "it has pads, or pools one axis")
    for axis in axes:
        x = b.again(
            x, **_window_along(attrs, [i if i == axis else None for i in range(x.rank - 2)])
        )
    return x


@lowering("MaxPool", "AveragePool", rival=True)
def pool_from_reduction(b: Builder, x: Value, *, kernel_shape: Ints, **attrs: Any) -> Value:
    """Windows that tile the input are an axis of their own."""
    require(not any(attrs["pads"]) and max(attrs["dilations"]) == 1, "it has pads or gaps")
    counts = b.source.result.shape
    for axis, (size, stride) in enumerate(zip(kernel_shape, attrs["strides"], strict=True), 2):
        count, shape = counts[axis], x.shape
        require(size == stride or count == 1, "its windows do not tile the input")
        x = b.slice(x, axis, 0, count * size)
        if size > 1:
            tiles = b.reshape(x, (product(shape[:axis]), count, size, product(shape[axis + 1 :])))
            pooled = b.max(tiles, 2) if b.source.kind == "MaxPool" else b.mean(tiles, 2)
            x = b.reshape(pooled, with_dim(shape, axis, count))
    return x


@lowering("MaxPool")
def max_pool_from_slices(
    b: Builder, x: Value, *, kernel_shape: Ints, strides: Ints, dilations: Ints, **attrs: Any
) -> Value:
    """Each Max doubles the span that an element covers, and two spans cover a window."""
    require(not any(attrs["pads"]), "it has pads")
    windows = zip(kernel_shape, strides, dilations, strict=True)
    for axis, (size, stride, dilation) in enumerate(windows, 2):
        span = 1
        while 2 * span < size:
            x, span = b.maximum(*taps(b, x, axis, 2, 1, span * dilation)), 2 * span
        count = b.source.result.shape[axis]
        ends = sorted({0, (size - span) * dilation})
        x = reduce(b.maximum, [tap(b, x, axis, offset, count, stride) for offset in ends])
    return x


@lowering("AveragePool")
def average_pool_from_slices(
    b: Builder, x: Value, *, kernel_shape: Ints, strides: Ints, dilations: Ints, **attrs: Any
) -> Value:
    require(not any(attrs["pads"]), "it has pads")
    for axis, window in enumerate(zip(kernel_shape, strides, dilations, strict=True), 2):
        x = reduce(add, taps(b, x, axis, *window))
    return x * (1 / product(kernel_shape))


@lowering(*op_sets.GLOBAL_POOLS, tier=Tier.ADAPT)
def global_pool_on_image(b: Builder, x: Value, **_: int) -> Value:
    require(x.rank > 2 and x.rank != 4, "it is on an image")
    image = b.reshape(x, (*x.shape[:2], product(x.shape[2:-1]), x.shape[-1]))
    return b.reshape(b.again(image), b.source.result.shape)


@lowering(*op_sets.GLOBAL_POOLS)
def global_pool_from_reduction(b: Builder, x: Value, *, p: int = 2) -> Value:
    image = range(2, x.rank)
    if b.source.kind == "GlobalLpPool":
        return _p_norm(b, x, p, lambda powers: b.sum(powers, image))
    return b.max(x, image) if b.source.kind == "GlobalMaxPool" else b.mean(x, image)


@lowering("MaxUnpool")
def max_unpool_from_scatter(b: Builder, x: Value, indices: Value, **_: Any) -> Value:
    shape = static(b.source.result.shape)
    zeros = b.full((product(shape),), 0, x.dtype)
    places, values = b.reshape(indices, (-1,)), b.reshape(x, (-1,))
    flat = b.op("ScatterElements", zeros, places, values, axis=0, reduction="none")
    return b.reshape(flat, shape)


@lowering("LRN")
def lrn_from_average_pool(
    b: Builder, x: Value, *, size: int, alpha: float, beta: float, bias: float
) -> Value:
    squares = b.reshape(x * x, (x.shape[0], 1, x.shape[1], product(x.shape[2:])))
    pads = ((size - 1) // 2, 0, size // 2, 0)
    mean = b.pool("AveragePool", squares, (size, 1), pads=pads, count_include_pad=1)
    return x * b.pow(b.reshape(mean, x.shape) * alpha + bias, -beta)
