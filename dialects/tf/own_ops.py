"""Standard nodes that the `onnx` dialect would move or take apart."""

from onnxc.dialects.onnx import Builder, Op, TensorType, Value, tensor
from onnxc.dialects.onnx.shape_rules import Ints, with_dim
from onnxc.dialects.onnx.spelling import Node
from onnxc.dialects.target import own_op

CHANNELS_FIRST, CHANNELS_LAST = (0, 3, 1, 2), (0, 2, 3, 1)


def _fixed_transpose(kind: str, perm: Ints) -> None:
    """It undoes one that onnx-tf adds, and must stay by it: TensorFlow only cancels neighbours."""

    def types(x: Value) -> TensorType:
        return tensor(x.dtype, [x.shape[axis] for axis in perm])

    def meaning(b: Builder, x: Value) -> Value:
        return b.transpose(x, perm)

    def spelling(op: Op, opset: int) -> Node:
        return Node("Transpose", [op.x], {"perm": perm})

    own_op(
        kind,
        op_type="Transpose",
        types=types,
        meaning=meaning,
        spelling=spelling,
        drawn_as="conv-norm",
    )


def _split_types(x: Value, *, axis: int, parts: int) -> list[TensorType]:
    return [tensor(x.dtype, with_dim(x.shape, axis, x.shape[axis] // parts))] * parts


def _split(b: Builder, x: Value, *, axis: int, parts: int) -> list[Value]:
    return b.split(x, axis, parts)


def _split_by_output_count(op: Op, opset: int) -> Node:
    """Lengths would be int64, which TFLite does not take."""
    return Node("Split", [op.x], {"axis": op.attrs["axis"]})


own_op(
    "tf.Split",
    types=_split_types,
    meaning=_split,
    spelling=_split_by_output_count,
    drawn_as="Split",
)
_fixed_transpose("tf.ToChannelsFirst", CHANNELS_FIRST)
_fixed_transpose("tf.ToChannelsLast", CHANNELS_LAST)
