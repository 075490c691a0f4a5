"""Ops that TensorFlow or TFLite lack only where a size is free."""

from typing import Any

from onnxc.dialects.onnx import I64, Builder, Dim, Value, is_static
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering


@lowering("Conv", "ConvTranspose", tier=Tier.ADAPT, needs=ITSELF, dialect="tf")
def conv_on_fixed_channels(
    b: Builder, x: Value, w: Value, *bias: Value, group: int, **_: Any
) -> Results:
    channels = w.shape[1] * group if b.source.kind == "Conv" else w.shape[0]
    if is_static(x.shape[1:2]) or not is_static((channels,)):
        return None
    return b.again(b.reshape(x, with_dim(x.shape, 1, channels)), w, *bias)


@lowering("Range", needs="CumSum", dialect="tf")
def range_as_running_total(b: Builder, *, start: Dim, limit: Dim, delta: int) -> Value:
    steps = b.full(b.source.result.shape, delta, I64)
    return b.op("CumSum", steps, axis=0, exclusive=1, reverse=0) + start
