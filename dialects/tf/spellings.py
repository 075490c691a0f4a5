"""How onnx-tf's handlers want a node written, where the standard leaves a choice."""

from onnxc.dialects.onnx import F32, Op, is_float
from onnxc.dialects.onnx.dims import Poly
from onnxc.dialects.onnx.spelling import Node, sizes, spell, standard
from onnxc.dialects.tf.conditions import may_pass_for_dense, pads_are_same
from onnxc.dialects.tf.target import BOTH, TFLITE


def _plain_reshape(op: Op, opset: int) -> Node:
    """Without `allowzero`, one free size makes TensorFlow forget all the fixed ones."""
    shape = op.result.shape
    if sum(isinstance(dim, Poly) for dim in shape) == 1 and 0 not in shape:
        shape = tuple(-1 if isinstance(dim, Poly) else dim for dim in shape)
    return Node("Reshape", [op.x, sizes(shape)], {"allowzero": 1})


def _pads_by_name(op: Op, opset: int) -> Node:
    """Numbers become a Pad of their own, or for an AveragePool a Python callback."""
    if not any(op.attrs["pads"]) or not pads_are_same(op) or may_pass_for_dense(op):
        return spell(op, opset)
    attrs = {name: value for name, value in op.attrs.items() if name != "pads"}
    if op.kind == "Conv":
        attrs["kernel_shape"] = op.values[1].shape[2:]
    else:
        del attrs["dilations"]
    return standard(op.kind, op.inputs, attrs | {"auto_pad": "SAME_UPPER"}, opset)


def _pads_from_a_node(op: Op, opset: int) -> Node:
    """The handler also builds a crop for negative pads, which fails on constants above 1."""
    node = spell(op, opset)
    node.inputs[1] = Node("Identity", [node.inputs[1]], {})
    return node


def _sizes_not_scales(op: Op, opset: int) -> Node:
    """Scales are multiplied out in float32, and the other attributes are checked even if unused."""
    names = ["mode", "coordinate_transformation_mode"]
    names += ["nearest_mode"] * (op.attrs["mode"] == "nearest")
    attrs = {name: op.attrs[name] for name in names}
    return Node("Resize", [op.x, None, None, sizes(op.attrs["sizes"])], attrs)


for target in BOTH:
    target.spelling("Reshape")(_plain_reshape)
    target.spelling("Conv", "MaxPool", "AveragePool")(_pads_by_name)
    target.spelling("Pad")(_pads_from_a_node)
    target.spelling("Resize")(_sizes_not_scales)


@TFLITE.spelling("Retype")
def _floats_as_float32(op: Op, opset: int) -> Node:
    """A cast to or from any other float is a Flex op in TensorFlow 2.9."""
    to = op.result.dtype
    return standard("Cast", op.inputs, {"to": F32 if is_float(to) else to}, opset)
