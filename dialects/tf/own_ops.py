"""The Transposes that undo those which onnx-tf puts round each op on images.

They are ops of their own so that no pattern moves them: TensorFlow only cancels neighbours.
"""

from onnxc.dialects.onnx import Builder, Op, TensorType, Value, tensor
from onnxc.dialects.onnx.spelling import Node
from onnxc.dialects.target import own_op

CHANNELS_FIRST, CHANNELS_LAST = (0, 3, 1, 2), (0, 2, 3, 1)


def _fixed_transpose(kind: str, perm: tuple[int, ...]) -> None:
    def types(x: Value) -> TensorType:
        return tensor(x.dtype, [x.shape[axis] for axis in perm])

    def meaning(b: Builder, x: Value) -> Value:
        return b.transpose(x, perm)

    def spelling(op: Op, opset: int) -> Node:
        return Node("Transpose", [op.x], {"perm": perm})

    own_op(kind, op_type="Transpose", types=types, meaning=meaning, spelling=spelling)


_fixed_transpose("tf.ToChannelsFirst", CHANNELS_FIRST)
_fixed_transpose("tf.ToChannelsLast", CHANNELS_LAST)
