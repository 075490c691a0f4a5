"""How OpenCV's importers want a node written, where the standard leaves a choice."""

import numpy as np

from onnxc.dialects.onnx import Op, is_static, require, static
from onnxc.dialects.onnx.spelling import Node, resize_scales, spell
from onnxc.dialects.opencv.target import LAST_OF_CAFFE_LAYERS, OPENCV


@OPENCV.spelling("Clip", until=LAST_OF_CAFFE_LAYERS)
def _bounds_as_attributes(op: Op, opset: int) -> Node:
    """Bounds that are operands are ignored or rejected."""
    return spell(op, 10)


@OPENCV.spelling("Add", "Mul")
def _constant_from_the_channels_on(op: Op, opset: int) -> Node:
    """4.4.0 puts an added constant on axis 1, and later releases align it at the last axis."""
    x, y = op.values
    if y.const is not None and y.size == 1:
        return Node(op.kind, [x, y.const.reshape(1)], {})
    if (
        y.const is not None
        and y.rank == 4
        and y.shape[0] == 1
        and y.shape != x.shape
        and opset < 13
    ):
        return Node(op.kind, [x, y.const[0]], {})
    return spell(op, opset)


@OPENCV.spelling("Resize")
def _sizes_not_scales(op: Op, opset: int) -> Node:
    attrs = {name: op.attrs[name] for name in ("mode", "coordinate_transformation_mode")}
    if attrs["mode"] == "nearest":
        attrs["nearest_mode"] = op.attrs["nearest_mode"]
    elif attrs["coordinate_transformation_mode"] == "half_pixel":  # the only name 4.4.0 knows
        attrs["coordinate_transformation_mode"] = "pytorch_half_pixel"
    nothing, size = np.zeros(0, np.float32), op.attrs["sizes"]
    if not is_static(size[2:]):
        return spell(op, opset)
    require(is_static(size) or opset > 11, "a Resize needs a fixed batch here")
    if not is_static(size):
        require(resize_scales(op), "a Resize of a free batch needs exact scales")
        return spell(op, opset)
    return Node("Resize", [op.x, nothing, nothing, np.array(size, np.int64)], attrs)


@OPENCV.spelling("LSTM")
def _all_operands_present(op: Op, opset: int) -> Node:
    x, w, r = op.values[:3]
    bias, _, hidden, cell = (*op.inputs[3:], *[None] * 4)[:4]
    directions, gates, width = static(r.shape)
    zeros = np.zeros((directions, int(x.shape[1]), width), np.float32)
    no_bias = np.zeros((directions, 2 * gates), np.float32)
    attrs = {name: op.attrs[name] for name in ("hidden_size", "direction")}
    return Node("LSTM", [x, w, r, bias or no_bias, None, hidden or zeros, cell or zeros], attrs)
