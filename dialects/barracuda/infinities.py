"""Where a Relu may meet -inf. The fast CPU kernels take (x + |x|) / 2, which is NaN there."""

import math

from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, Value, is_float
from onnxc.dialects.onnx.ranges import is_finite, value_range

# A layer with weights is taken to be finite, as it would make NaN of most infinities itself.
_FINITE = frozenset(
    "Conv ConvTranspose Gemm MatMul BatchNormalization LSTM Sigmoid HardSigmoid Tanh Erf Softmax "
    "Sign Sin Cos".split()
)
_UNBOUNDED = frozenset("Input Log LogSoftmax Exp Reciprocal Pow Atanh Sinh Cosh".split())


def _makes_infinities(x: Value) -> bool:
    if x.const is not None:
        return not is_finite(x)
    if x.made_by("Div"):  # but not by a constant, nor by the root of a variance and its epsilon
        divisor = x.op.values[1]
        return not (divisor.made_by("Sqrt") or (divisor.const is not None and divisor.const.all()))
    return x.op.kind in _UNBOUNDED or not math.isfinite(x.op.attrs.get("value", 0))


def _meets_no_minus_infinity(op: Op) -> bool:
    if value_range(op.x)[0] > -math.inf:
        return True
    seen, waiting = {op.x}, [op.x]
    while waiting:
        x = waiting.pop()
        if not is_float(x.dtype) or x.op.kind in _FINITE:
            continue
        if _makes_infinities(x):
            return False
        waiting += (fresh := set(x.op.values) - seen)
        seen |= fresh
    return True


above_minus_infinity = Condition("its data cannot be -inf", _meets_no_minus_infinity)
