"""Keeps TFLite's converter from copying weights."""

from onnxc.dialects.onnx import Builder, Value
from onnxc.passes.canonicalization.constant_operands import live_and_constant
from onnxc.passes.driver.rewrite import Results, pattern


@pattern("Mul", "Div", phase="clean-up", dialect="tflite")
def keep_factor_from_shared_layer(b: Builder, *_: Value) -> Results:
    """It folds a factor into a dense layer even if that has other readers, as in Gelu."""
    if (found := live_and_constant(b.source)) is None:
        return None
    (x, factor), earlier, is_shared = found, found[0], False
    while not earlier.made_by("MatMul", "Gemm"):
        is_shared |= len({*earlier.users}) > 1
        if earlier.made_by("Add") and (step := live_and_constant(earlier.op)):
            earlier = step[0]
        elif earlier.made_by("Reshape"):
            earlier = earlier.op.x
        else:
            return None
    if earlier.op.values[1].is_live:
        return None
    return b.again(b.maximum(x, x), factor) if is_shared or len({*earlier.users}) > 1 else None
