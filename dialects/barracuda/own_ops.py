"""Standard nodes that must not be folded: Barracuda is to learn their results only as it runs."""

from onnxc.dialects.onnx import F32, I64, Builder, TensorType, Value, tensor
from onnxc.dialects.target import own_op


def _sizes(b: Builder, x: Value) -> Value:
    return b.dims(x.shape)


def _zero_type(ones: Value) -> TensorType:
    return tensor(F32, (1,) * int(ones.size))


def _zero(b: Builder, ones: Value) -> Value:
    """Its operand, which is its shape, holds nothing but ones."""
    return b.full(_zero_type(ones).shape, 0)


own_op("barracuda.Shape", types=lambda x: tensor(I64, (x.rank,)), meaning=_sizes)
own_op("barracuda.Zero", op_type="ConstantOfShape", types=_zero_type, meaning=_zero)
