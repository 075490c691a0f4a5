"""How OpenCV's importers want a node written, where the standard leaves a choice."""

import numpy as np

from onnxc.dialects.onnx import Op, is_static, require, static
from onnxc.dialects.onnx.spelling import Node, defaults, resize_scales, spell
from onnxc.dialects.opencv.target import (
    FIRST_OF_5,
    FIRST_TO_BROADCAST,
    LAST_OF_4,
    LAST_OF_CAFFE_LAYERS,
    OPENCV,
    OPSET_OF_5,
)


@OPENCV.spelling("Clip", until=LAST_OF_CAFFE_LAYERS)
def _bounds_as_attributes(op: Op, opset: int) -> Node:
    """Bounds that are operands are ignored or rejected."""
    return spell(op, 10)


@OPENCV.spelling("Add", "Mul", until=LAST_OF_CAFFE_LAYERS)
def _constant_from_the_channels_on(op: Op, opset: int) -> Node:
    """4.4.0 puts an added constant on axis 1, and later releases align it at the last axis."""
    x, y = op.values
    if y.const is not None and y.size == 1 and x.rank == op.result.rank:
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


@OPENCV.spelling("Retype", until="4.2.0")
def _no_cast(op: Op, opset: int) -> Node:
    """There is none, and every tensor is float32 whatever the file says."""
    return Node("Identity", [op.x], {})


@OPENCV.spelling("Resize")
def _sizes_not_scales(op: Op, opset: int) -> Node:
    if opset < 11:
        return spell(op, opset)
    attrs = {name: op.attrs[name] for name in ("mode", "coordinate_transformation_mode")}
    if attrs["mode"] == "nearest":
        attrs["nearest_mode"] = op.attrs["nearest_mode"]
    elif attrs["coordinate_transformation_mode"] == "half_pixel":  # the only name 4.4.0 knows
        attrs["coordinate_transformation_mode"] = "pytorch_half_pixel"
    nothing, size = np.zeros(0, np.float32), op.attrs["sizes"]
    if not is_static(size[2:]):
        node = spell(op, opset)
        # The names differ only where a side shrinks to 1, which the forms of opset 11 rule out.
        return Node(node.op_type, node.inputs, node.attrs | attrs) if opset == 11 else node
    require(is_static(size) or opset > 11, "a Resize needs a fixed batch here")
    if not is_static(size):
        computes_sizes = opset >= OPSET_OF_5
        require(computes_sizes or resize_scales(op), "a Resize of a free batch needs exact scales")
        return spell(op, opset)
    return Node("Resize", [op.x, nothing, nothing, np.array(size, np.int64)], attrs)


@OPENCV.spelling("LSTM", since=FIRST_OF_5)
def _usual_activations_left_out(op: Op, opset: int) -> Node:
    """Those of two directions are rejected."""
    return Node(
        "LSTM", [*op.inputs], {name: op.attrs[name] for name in ("hidden_size", "direction")}
    )


@OPENCV.spelling("GRU", since=FIRST_OF_5)
def _first_state_present(op: Op, opset: int) -> Node:
    """The one that it makes for itself has a batch of 1 from the second run on."""
    node, (x, _, r) = spell(op, opset), op.values[:3]
    if any(op.inputs[5:]) or x.shape[1] == 1:
        return node
    zeros = np.zeros(static((r.shape[0], x.shape[1], r.shape[2])), np.float32)
    return Node("GRU", [*(*op.inputs, None, None)[:5], zeros], node.attrs)


@OPENCV.spelling("GRU", "LSTM", until=LAST_OF_4)
def _all_operands_present(op: Op, opset: int) -> Node:
    """Declared later, so it is taken where a file is for both generations."""
    x, w, r = op.values[:3]
    bias, _, hidden, cell = (*op.inputs[3:], *[None] * 4)[:4]
    directions, gates, width = static(r.shape)
    zeros = np.zeros((directions, int(x.shape[1]), width), np.float32)
    no_bias = np.zeros((directions, 2 * gates), np.float32)
    states = [hidden or zeros, cell or zeros] if op.kind == "LSTM" else [hidden or zeros]
    read = ("hidden_size", "direction", "linear_before_reset")
    attrs = {name: op.attrs[name] for name in read if name in op.attrs}
    return Node(op.kind, [x, w, r, bias or no_bias, None, *states], attrs)


@OPENCV.spelling("HardSigmoid")
def _usual_beta_left_out(op: Op, opset: int) -> Node:
    """With both written out as HardSwish has them, any product with it is taken for that."""
    usual = defaults(op.kind)
    return Node(
        op.kind, [op.x], {k: v for k, v in op.attrs.items() if (k, v) != ("beta", usual[k])}
    )


@OPENCV.spelling("Reshape", until=LAST_OF_4)
def _scalar_as_one_element(op: Op, opset: int) -> Node:
    return spell(op, opset) if op.result.rank else Node(op.kind, [op.x, np.ones(1, np.int64)], {})


@OPENCV.spelling("opencv.OrderedMax", until="4.1.1")
@OPENCV.spelling("opencv.OrderedMax", since=FIRST_TO_BROADCAST)
def _scalar_max_layer(op: Op, opset: int) -> Node:
    """4.1.1 has no Max. Later ones have vector code, in which NaN goes as the processor has it."""
    return Node("Eltwise", [*op.inputs], {"operation": "max"})
