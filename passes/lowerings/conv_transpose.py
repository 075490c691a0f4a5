"""ConvTranspose, as a plainer one or as a Conv; and Col2Im, which is one."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import Builder, Dim, Shape, Value, ceildiv, product, require, static
from onnxc.dialects.onnx.dims import dim_max
from onnxc.dialects.onnx.shape_rules import Ints, window_counts, with_dim
from onnxc.passes.driver.rewrite import lowering
from onnxc.passes.helpers.windows import margins, no_pads, with_bias
from onnxc.passes.lowerings.conv import dilated_kernel, group_by_group
from onnxc.passes.lowerings.pixel_shuffle import channels_to_space


def _crops(pads: Shape, output_padding: Shape) -> dict[int, tuple[Dim, Dim]]:
    """What is cut from each end of the full result. It is negative where zeros are added."""
    return {
        axis: (before, after - output_padding[axis - 2])
        for axis, (before, after) in margins(pads).items()
    }


def _outputs_first(b: Builder, w: Value, group: int) -> Value:
    """Weights (c, m / group, ...) as Conv takes them: (m, c / group, ...)."""
    c, m, *kernel = w.shape
    grouped = b.reshape(w, (group, c // group, m, product(kernel)))
    return b.reshape(b.moveaxis(grouped, 2, 1), (group * m, c // group, *kernel))


def _with_zeros_between(b: Builder, x: Value, axis: int, stride: int) -> Value:
    size = x.shape[axis]
    if stride == 1 or size == 1:
        return x
    # [outer, size, 1, inner] -> [outer, size, stride, inner] -> [outer, size*stride, inner]
    column = b.reshape(x, (product(x.shape[:axis]), size, 1, product(x.shape[axis + 1 :])))
    spread = b.reshape(b.pad(column, {2: (0, stride - 1)}), with_dim(x.shape, axis, size * stride))
    return b.slice(spread, axis, 0, (size - 1) * stride + 1)


@lowering("ConvTranspose", needs="ConvTranspose")
def conv_transpose_then_crop(
    b: Builder,
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    pads: Shape,
    output_padding: Shape,
    **_: Any,
) -> Value:
    require(any(pads + output_padding), "it has no pads")
    widths = {axis: (-start, -end) for axis, (start, end) in _crops(pads, output_padding).items()}
    plain = {"pads": no_pads(x), "output_padding": (0,) * len(output_padding)}
    if all(dim_max(*width, 0) == 0 for width in widths.values()):
        return b.pad(b.again(x, w, bias, **plain), widths)
    return with_bias(b, b.pad(b.again(x, w, **plain), widths), bias)  # new elements get it too


@lowering("ConvTranspose", needs="ConvTranspose", rival=True)
def conv_transpose_group_by_group(
    b: Builder, x: Value, w: Value, bias: Value | None = None, *, group: int, **_: Any
) -> Value:
    return group_by_group(b, x, w, bias, group)


@lowering("ConvTranspose", rival=True)
def conv_transpose_from_sub_pixel_conv(
    b: Builder,
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    output_padding: Shape,
    group: int,
) -> Value:
    """y[i * stride + r] = sum of x[i - j] * w[j * stride + r]: one Conv channel for each r."""
    require(max(strides) > 1, "it has no stride")
    weights = dilated_kernel(b, _outputs_first(b, w, group), dilations)
    (m, c, *reach), n = weights.shape, len(strides)
    kernel = [-(-size // stride) for size, stride in zip(reach, strides, strict=True)]
    spare = [k * s - size for k, s, size in zip(kernel, strides, reach, strict=True)]
    weights = np.pad(weights, [(0, 0), (0, 0), *((0, more) for more in spare)])
    weights = weights.reshape(m, c, *np.ravel([kernel, strides], "F"))  # (m, c, j, r, j, r, ...)
    weights = weights.transpose(0, *range(3, 2 + 2 * n, 2), 1, *range(2, 2 + 2 * n, 2))
    weights = np.flip(weights.reshape(-1, c, *kernel), tuple(range(2, 2 + n)))

    crops = _crops(pads, output_padding)
    more = [ceildiv(dim_max(-crops[2 + i][1] - spare[i], 0), strides[i]) for i in range(n)]
    full = (*(k - 1 for k in kernel), *(k - 1 + e for k, e in zip(kernel, more, strict=True)))
    if bias is not None:
        bias = b.reshape(b.expand(b.unsqueeze(bias, 1), (m, product(strides))), (-1,))
    y = channels_to_space(b, b.conv(x, weights, bias, pads=full, group=group), strides)
    for axis, (start, _) in crops.items():
        y = b.slice(y, axis, start, start + b.source.result.shape[axis])
    return y


@lowering("ConvTranspose", rival=True)
def conv_transpose_from_zero_stuffing(
    b: Builder,
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    output_padding: Shape,
    group: int,
) -> Value:
    w, widths = _outputs_first(b, w, group), {}
    for axis, (start, end) in _crops(pads, output_padding).items():
        x, w = _with_zeros_between(b, x, axis, strides[axis - 2]), b.flip(w, axis)
        overhang = (w.shape[axis] - 1) * dilations[axis - 2]
        widths[axis] = overhang - start, overhang - end
    # Padding comes first: what is cut from one end may reach into the padding of the other.
    x = b.pad(x, {axis: (dim_max(p, 0), dim_max(q, 0)) for axis, (p, q) in widths.items()})
    x = b.pad(x, {axis: (-dim_max(-p, 0), -dim_max(-q, 0)) for axis, (p, q) in widths.items()})
    return b.conv(x, w, bias, dilations=dilations, group=group)


@lowering("Col2Im")
def col2im_from_conv_transpose(
    b: Builder, x: Value, *, image_shape: Shape, block_shape: Shape, **given: Ints
) -> Value:
    block, n = static(block_shape), len(block_shape)
    window = {"strides": (1,) * n, "pads": (0,) * 2 * n, "dilations": (1,) * n} | given
    strides, pads, dilations = window["strides"], window["pads"], window["dilations"]
    counts, size = window_counts(image_shape, block, strides, pads, dilations), int(product(block))
    unreached = tuple(
        (image_shape[i] + pads[i] + pads[i + n] - (block[i] - 1) * dilations[i] - 1) % strides[i]
        for i in range(n)
    )
    b.afford(size, size)
    places = b.const(np.eye(size).reshape(size, 1, *block), x.dtype)
    columns = b.reshape(x, (x.shape[0] * (x.shape[1] // size), size, *counts))
    y = b.op("ConvTranspose", columns, places, output_padding=unreached, group=1, **window)
    return b.reshape(y, (x.shape[0], x.shape[1] // size, *image_shape))
