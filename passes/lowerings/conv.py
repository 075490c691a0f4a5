"""Conv. Each lowering removes one feature; those that runtimes most often lack come first."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import Array, Builder, Shape, Value, is_static, product, require, static
from onnxc.dialects.onnx.shape_rules import Ints
from onnxc.passes.driver.rewrite import Tier, lowering
from onnxc.passes.helpers.windows import (
    at_common_stride,
    interleave,
    margins,
    no_pads,
    pad_image,
    patches,
    taps,
    with_bias,
)

_MOST_GROUPS = 64  # each becomes two nodes


def constant_weights(w: Value) -> Array:
    require(not w.is_live, "its weights are not constant")
    return np.asarray(w.const)


def dilated_kernel(b: Builder, w: Value, dilations: Ints) -> Array:
    """The weights with zeros between them."""
    weights = constant_weights(w)
    reach = [(k - 1) * d + 1 for k, d in zip(weights.shape[2:], dilations, strict=True)]
    b.afford(*weights.shape[:2], *reach)
    spread = np.zeros((*weights.shape[:2], *reach), weights.dtype)
    spread[tuple(slice(None, None, d) for d in (1, 1, *dilations))] = weights
    return spread


def group_by_group(b: Builder, x: Value, w: Value, bias: Value | None, group: int) -> Value:
    require(1 < group <= _MOST_GROUPS, f"it does not have 2 to {_MOST_GROUPS} groups")
    biases = [None] * group if bias is None else b.split(bias, 0, group)
    parts = zip(b.split(x, 1, group), b.split(w, 0, group), biases, strict=True)
    return b.concat([b.again(*operands, group=1) for operands in parts], 1)


@lowering("Conv", "ConvTranspose")
def conv_then_live_bias(
    b: Builder, x: Value, w: Value, bias: Value | None = None, **_: Any
) -> Value:
    require(bias is not None and bias.is_live, "it has no live bias")
    return with_bias(b, b.again(x, w), bias)


@lowering("Conv")
def conv_after_irregular_pad(
    b: Builder, x: Value, w: Value, bias: Value | None = None, *, pads: Shape, **attrs: Any
) -> Value:
    n = x.rank - 2
    regular = is_static(pads) and pads[:n] == pads[n:]
    axes = zip(pads[:n], w.shape[2:], attrs["dilations"], strict=True)
    require(not regular or any(p > (k - 1) * d for p, k, d in axes), "its pads are regular")
    require(any(pads), "it has no pads")
    return b.again(pad_image(b, x, pads), w, bias, pads=no_pads(x))


@lowering("Conv")
def conv_with_depth_in_channels(
    b: Builder,
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    group: int,
) -> Value:
    """Each output plane is an image of the batch, whose channels are the planes that it reads."""
    require(x.rank > 4, "it has at most two dimensions")
    (n, c, depth, *image), (m, _, thickness, *kernel) = x.shape, w.shape
    widths = margins(pads)
    planes = b.pad(b.reshape(x, (n, c, depth, product(image))), {2: widths.pop(2)})
    read = taps(b, b.moveaxis(planes, 2, 1), 1, thickness, strides[0], dilations[0])
    count = read[0].shape[1]
    y = b.again(
        b.reshape(b.concat(read, 3), (n * count, c * thickness, *image)),
        b.reshape(w, (m, -1, *kernel)),
        bias,
        strides=strides[1:],
        pads=tuple(width[side] for side in (0, 1) for width in widths.values()),
        dilations=dilations[1:],
    )
    y = b.reshape(y, (n, count, m, product(y.shape[2:])))
    return b.reshape(b.moveaxis(y, 1, 2), b.source.result.shape)


@lowering("Conv")
def conv_at_common_stride(b: Builder, *operands: Value, **_: Any) -> Value:
    return at_common_stride(b, *operands)


@lowering("Conv", rival=True)
def conv_on_repeated_channels(
    b: Builder, x: Value, w: Value, bias: Value | None = None, *, group: int, **_: Any
) -> Value:
    multiplier = int(w.shape[0]) // group
    require(w.shape[1] == 1 and min(group, multiplier) > 1, "it is not depthwise with a multiplier")
    return b.again(interleave(b, [x] * multiplier, 1), w, bias, group=group * multiplier)


@lowering("Conv", rival=True)
def conv_group_by_group(
    b: Builder, x: Value, w: Value, bias: Value | None = None, *, group: int, **_: Any
) -> Value:
    require(w.shape[:2] != (group, 1), "it is depthwise")
    return group_by_group(b, x, w, bias, group)


@lowering("Conv", rival=True)
def conv_with_block_diagonal_weights(
    b: Builder, x: Value, w: Value, bias: Value | None = None, *, group: int, **_: Any
) -> Value:
    require(group > 1 and w.shape[:2] != (group, 1), "it is dense or depthwise")
    weights = constant_weights(w)
    m, c, *kernel = weights.shape
    b.afford(group, w.size)
    dense = np.zeros((group, m // group, group, c, *kernel), weights.dtype)
    dense[range(group), :, range(group)] = weights.reshape(group, -1, c, *kernel)
    return b.again(x, dense.reshape(m, -1, *kernel), bias, group=1)


@lowering("Conv", "ConvTranspose", rival=True)
def conv_with_dilated_kernel(
    b: Builder, x: Value, w: Value, bias: Value | None = None, *, dilations: Ints, **_: Any
) -> Value:
    require(max(dilations) > 1, "it is not dilated")
    return b.again(x, dilated_kernel(b, w, dilations), bias, dilations=(1,) * len(dilations))


@lowering("Conv", rival=True)
def dilated_conv_on_patches(
    b: Builder,
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    group: int,
) -> Value:
    require(max(dilations) > 1, "it is not dilated")
    windows = patches(b, pad_image(b, x, pads), w.shape[2:], strides, dilations)
    return pointwise_conv(b, windows, w, bias, group)


@lowering("Conv", rival=True)
def dilated_conv_on_stacked_taps(
    b: Builder,
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    group: int,
) -> Value:
    """It needs no Reshape of the data, since it is the weights that are put in order."""
    require(max(dilations) > 1 and group == 1, "it is not dilated and dense")
    x = pad_image(b, x, pads)
    for axis, window in enumerate(zip(w.shape[2:], strides, dilations, strict=True), 2):
        x = b.concat(taps(b, x, axis, *window), 1)
    # [m, c, kh, kw] -> [m, kw, kh, c]
    return pointwise_conv(b, x, b.transpose(w, (0, *range(w.rank - 1, 0, -1))), bias, 1)


def pointwise_conv(b: Builder, windows: Value, w: Value, bias: Value | None, group: int) -> Value:
    """The Conv of windows that are laid out as `patches` gives them."""
    flat = b.reshape(w, (w.shape[0], -1) + (1,) * (w.rank - 2))
    return b.conv(windows, flat, bias, group=group)


@lowering("Conv")
def conv_after_pad(
    b: Builder, x: Value, w: Value, bias: Value | None = None, *, pads: Shape, **_: Any
) -> Value:
    require(any(pads), "it has no pads")
    return b.again(pad_image(b, x, pads), w, bias, pads=no_pads(x))


@lowering("Conv", tier=Tier.LAST_RESORT)
def conv_from_matmul(
    b: Builder,
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    group: int,
) -> Value:
    windows = patches(b, pad_image(b, x, pads), static(w.shape[2:]), strides, dilations)
    depth = product(w.shape[1:])
    columns = b.reshape(windows, (x.shape[0], group, depth, product(windows.shape[2:])))
    # [1, group, m/group, depth] @ [n, group, depth, windows] -> [n, group, m/group, windows]
    y = b.reshape(w, (1, group, -1, depth)) @ columns
    return with_bias(b, b.reshape(y, b.source.result.shape), bias)
