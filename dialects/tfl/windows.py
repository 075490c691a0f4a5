"""The operators for ops on images, which take them channels last."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import F32, Op, is_static
from onnxc.dialects.tf.conditions import may_pass_for_dense, pads_are_same
from onnxc.dialects.tf.own_ops import CHANNELS_LAST
from onnxc.dialects.tfl.operators import Tensor, constant
from onnxc.dialects.tfl.selection import Selector, permuted, selects

_SAME, _VALID = 0, 1


@selects("tf.ToChannelsFirst")
def _to_channels_first(s: Selector, op: Op) -> None:
    s.images[op.result] = s[op.x]


@selects("tf.ToChannelsLast")
def _to_channels_last(s: Selector, op: Op) -> Tensor:
    return s.image(op.x)


def _window(op: Op, is_same: bool) -> dict[str, Any]:
    down, across = op.attrs["strides"]
    return {"Padding": _SAME if is_same else _VALID, "StrideH": down, "StrideW": across}


def _bias(s: Selector, op: Op) -> Tensor:
    has_one = len(op.values) > 2
    return s[op.values[2]] if has_one else constant(np.zeros(int(op.result.shape[1])), F32)


@selects("Conv")
def _conv(s: Selector, op: Op) -> None:
    x, w, (top, left, bottom, right) = s.image(op.x), op.values[1], op.attrs["pads"]
    has_pads = any(op.attrs["pads"])
    is_same = has_pads and pads_are_same(op) and not may_pass_for_dense(op)
    if has_pads and not is_same:
        n, height, width, channels = x.shape
        paddings = s.paddings([(0, 0), (top, bottom), (left, right), (0, 0)])
        shape = n, height + top + bottom, width + left + right, channels
        x = s.graph.add("PAD", [x, paddings], F32, shape)
    down, across = op.attrs["dilations"]
    options = _window(op, is_same) | {"DilationHFactor": down, "DilationWFactor": across}
    if op.attrs["group"] > 1 and w.shape[1] == 1:
        inputs = x, s.weights(w, (1, 2, 3, 0)), _bias(s, op)
        times = w.shape[0] // op.attrs["group"]
        s.on_image(op, "DEPTHWISE_CONV_2D", *inputs, DepthMultiplier=times, **options)
    else:
        s.on_image(op, "CONV_2D", x, s.weights(w, CHANNELS_LAST), _bias(s, op), **options)


@selects("ConvTranspose")
def _conv_transpose(s: Selector, op: Op) -> None:
    """Its pads are cut off afterwards, unless SAME cuts just those."""
    w, (top, left, bottom, right) = op.values[1], op.attrs["pads"]
    spare = [k - stride for k, stride in zip(w.shape[2:], op.attrs["strides"], strict=True)]
    halves = (*(n // 2 for n in spare), *(n - n // 2 for n in spare))
    is_same = op.attrs["pads"] == halves and not any(op.attrs["output_padding"])
    n, height, width, channels = shape = permuted(op.result.shape, CHANNELS_LAST)
    whole = shape if is_same else (n, height + top + bottom, width + left + right, channels)
    inputs = [s.sizes.vector(whole), s.weights(w, (1, 2, 3, 0)), s.image(op.x), _bias(s, op)]
    y = s.images[op.result] = s.graph.add(
        "TRANSPOSE_CONV", inputs, F32, whole, **_window(op, is_same)
    )
    if whole != shape:
        lengths = s.sizes.vector((n if is_static((n,)) else -1, height, width, channels))
        s.on_image(op, "SLICE", y, constant([0, top, left, 0]), lengths)


@selects("MaxPool", "AveragePool")
def _pool(s: Selector, op: Op) -> None:
    code = "MAX_POOL_2D" if op.kind == "MaxPool" else "AVERAGE_POOL_2D"
    (height, width), window = op.attrs["kernel_shape"], _window(op, any(op.attrs["pads"]))
    s.on_image(op, code, s.image(op.x), FilterHeight=height, FilterWidth=width, **window)


@selects("Resize")
def _resize(s: Selector, op: Op) -> None:
    code = "RESIZE_BILINEAR" if op.attrs["mode"] == "linear" else "RESIZE_NEAREST_NEIGHBOR"
    way, sides = op.attrs["coordinate_transformation_mode"], s.sizes.vector(op.result.shape[2:])
    options = {"AlignCorners": way == "align_corners", "HalfPixelCenters": way == "half_pixel"}
    s.on_image(op, code, s.image(op.x), sides, **options)


@selects("DepthToSpace", "SpaceToDepth")
def _shuffle(s: Selector, op: Op) -> None:
    code = "DEPTH_TO_SPACE" if op.kind == "DepthToSpace" else "SPACE_TO_DEPTH"
    s.on_image(op, code, s.image(op.x), BlockSize=op.attrs["blocksize"])
