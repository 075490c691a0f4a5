"""Quantizers that do without Round, which takes OpenCV longer than the layer before it."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import F32, Builder, Value, require
from onnxc.dialects.onnx.ranges import value_range
from onnxc.dialects.onnx.tensor_type import integer_range
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering, pattern
from onnxc.passes.helpers.operands import private_producer
from onnxc.passes.lowerings.quantization import quantized

_ROUNDING_OFFSET = 1.5 * 2**23  # a sum near it has no bits after the point
_LOOKBACK = 8  # ops


def _may_hold_ties(x: Value) -> bool:
    """After a sum or a dequantizer, last bits differ between runtimes anyway."""
    for _ in range(_LOOKBACK):
        if x.made_by("Conv", "ConvTranspose", "DequantizeLinear", "Gemm", "MatMul"):
            return False
        x = next((operand for operand in x.op.values if operand.is_live), x)
    return True


@lowering("QuantizeLinear", dialect="opencv", needs=(ITSELF, "DequantizeLinear"), tier=Tier.ADAPT)
def quantize_and_read_back(
    b: Builder, x: Value, scale: Value, zero: Value | None = None, **_: int
) -> Value:
    """The layer multiplies by the scale's reciprocal, and adds its zero point before it rounds."""
    dtype, step, offset = b.source.result.dtype, scale.splat, zero.splat if zero else 0
    require(x.dtype == F32 and dtype.name in ("int8", "uint8"), "it is not from float32 to 8 bits")
    require(step and step > 0 and offset is not None, "it has no one scale and zero point")
    require(not x.made_by("Clip") or x.op.origin != b.source.origin, "it is in that form")
    low, high = (bound - offset for bound in integer_range(dtype))
    if _may_hold_ties(x) and step != 1:
        x, step = x / step, 1
    # An odd zero point would send ties to odd numbers. That of the negated levels is even.
    sign = -1 if low % 2 else 1
    even = b.const(-128 - min(sign * low, sign * high), np.int8)
    inside = b.clip(x, low * step, high * step)
    levels = b.op("QuantizeLinear", inside, sign * float(step), even)
    whole = b.op("DequantizeLinear", levels, b.const(sign, F32), even)
    return b.retype(whole + offset if offset else whole, dtype)


@lowering("QuantizeLinear", dialect="opencv")
def quantize_by_adding(b: Builder, x: Value, scale: Value, *zero: Value, **attrs: Any) -> Value:
    if x.dtype == F32 and scale.splat and not _may_hold_ties(x):  # a Div takes twice as long
        x, scale = x * (1 / scale.splat), b.full(scale.shape, 1)
    operands = (x, scale, *zero)
    return quantized(b, operands, attrs, lambda x: x + _ROUNDING_OFFSET - _ROUNDING_OFFSET)


@pattern("Mul", phase="clean-up", dialect="opencv")
def fold_scale_into_dequantizer(b: Builder, x: Value, scale: Value) -> Results:
    reader = private_producer(x, "DequantizeLinear")
    if not reader or reader.values[1].splat not in (1, -1) or scale.size != 1 or scale.is_live:
        return None
    if x.shape != b.source.result.shape or not all(map(np.isfinite, value_range(scale))):
        return None
    levels, sign, *zero = reader.values
    signed = b.const(sign.splat * scale.splat, F32)
    return b.op("DequantizeLinear", levels, signed, *zero, **reader.attrs)
