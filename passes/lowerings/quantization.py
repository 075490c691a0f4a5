"""Quantized ops, computed on floats that hold whole numbers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from onnxc.dialects.onnx import I32, Builder, Dim, Value, is_float, is_integer, product, require
from onnxc.dialects.onnx.dims import typical
from onnxc.dialects.onnx.ranges import value_range
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.dialects.onnx.tensor_type import integer_range
from onnxc.passes.driver.rewrite import Results, Tier, lowering

_EXACT_IN_FLOAT32 = 1 << 24


def _along(b: Builder, parameter: Value | None, x: Value, axis: int, block: int = 0) -> Value:
    """A scale or zero point as float32, shaped to broadcast against `x`. One left out is 0."""
    if parameter is None or parameter.splat is not None:
        return b.const(parameter.splat if parameter else 0, np.float32)
    parameter = b.retype(parameter)
    if parameter.size == 1:
        return b.reshape(parameter, ())
    if block:
        return b.gather(parameter, np.arange(int(x.shape[axis])) // block, axis)
    if parameter.rank > 1:
        return parameter
    return b.reshape(parameter, with_dim((1,) * x.rank, axis % x.rank, parameter.size))


def _centred(b: Builder, x: Value, zero: Value | None, axis: int, block: int = 0) -> Value:
    zero = _along(b, zero, x, axis, block)
    x = b.retype(x)
    if x.made_by("Add") and x.op.x.shape == x.shape and x.op.values[1].splat is not None:
        if x.op.values[1].splat == zero.splat:  # as a quantizer has just added it
            return x.op.x
    return x if zero.splat == 0 else x - zero


def quantized(
    b: Builder,
    operands: Sequence[Value],
    attrs: Mapping[str, Any],
    rounded: Callable[[Value], Value],
) -> Value:
    """Clipping comes first, so that `rounded` has only small numbers to round."""
    (x, scale), given_zero = operands[:2], next(iter(operands[2:]), None)
    dtype, spread = b.source.result.dtype, (attrs["axis"], attrs["block_size"])
    require(is_integer(dtype), f"it rounds to {dtype.name}")
    steps = b.retype(x) if scale.splat == 1 else b.retype(x) / _along(b, scale, x, *spread)
    zero, (low, high) = _along(b, given_zero, x, *spread), integer_range(dtype)
    if (offset := zero.splat) is not None:
        whole = rounded(b.clip(steps, low - offset, high - offset))
        return b.retype(whole + zero if offset else whole, dtype)
    whole = rounded(b.clip(steps, low - high, high - low))
    return b.retype(b.clip(whole + zero, low, high), dtype)


@lowering("QuantizeLinear")
def quantize_by_rounding(b: Builder, *operands: Value, **attrs: Any) -> Value:
    return quantized(b, operands, attrs, b.round)


@lowering("DequantizeLinear")
def dequantize_by_scaling(
    b: Builder,
    x: Value,
    scale: Value,
    zero: Value | None = None,
    *,
    axis: int,
    block_size: int,
    **_: int,
) -> Value:
    y = _centred(b, x, zero, axis, block_size) * _along(b, scale, x, axis, block_size)
    return b.cast(y, b.source.result.dtype)


@lowering("DynamicQuantizeLinear")
def dynamic_quantize_from_range(b: Builder, x: Value) -> Sequence[Value]:
    flat, byte = b.reshape(x, (1, -1)), np.dtype(np.uint8)
    below, above = b.relu(-b.min(flat, 1)), b.relu(b.max(flat, 1))
    span = above + below
    scale = span / 255 + b.retype(b.equal(span, 0))  # all zeros have the scale 1
    zero = b.round(b.clip(below / scale, 0, 255))
    scale, zero = b.reshape(scale, ()), b.retype(b.reshape(zero, ()), byte)
    return b.op("QuantizeLinear", x, scale, zero), scale, zero


def _note_long_sums(b: Builder, x: Value, w: Value, terms: Dim) -> None:
    largest = [min(max(map(abs, value_range(value))), 255) for value in (x, w)]
    if typical(terms) * largest[0] * largest[1] > _EXACT_IN_FLOAT32:
        b.approximate("integer sums are exact up to 2^24, and rounded as float32 beyond")


def _integer_matmul(
    b: Builder, x: Value, w: Value, x_zero: Value | None, w_zero: Value | None
) -> Value:
    x, w = _centred(b, x, x_zero, -2), _centred(b, w, w_zero, -1)
    _note_long_sums(b, x, w, x.shape[-1])
    return x @ w


def _integer_conv(
    b: Builder,
    x: Value,
    w: Value,
    x_zero: Value | None,
    w_zero: Value | None,
    bias: Value | None = None,
    **attrs: Any,
) -> Value:
    x, w = _centred(b, x, x_zero, 1), _centred(b, w, w_zero, 0)
    _note_long_sums(b, x, w, product(w.shape[1:]))
    return b.conv(x, w, bias and b.retype(bias), **attrs)


@lowering("MatMulInteger")
def matmul_integer_on_floats(
    b: Builder, x: Value, w: Value, x_zero: Value | None = None, w_zero: Value | None = None
) -> Value:
    return b.retype(_integer_matmul(b, x, w, x_zero, w_zero), I32)


@lowering("ConvInteger")
def conv_integer_on_floats(
    b: Builder,
    x: Value,
    w: Value,
    x_zero: Value | None = None,
    w_zero: Value | None = None,
    **attrs: Any,
) -> Value:
    sums = _integer_conv(b, x, w, x_zero, w_zero, **attrs)
    # A Winograd kernel leaves fractions even in sums of whole numbers. A float may keep them.
    readers = b.source.result.users
    as_floats = all(op.kind == "Retype" and is_float(op.result.dtype) for op in readers)
    return b.retype(sums if as_floats else b.round(sums), I32)


@lowering("QLinearMatMul", "QLinearConv")
def qlinear_on_floats(b: Builder, *operands: Value, **attrs: Any) -> Value:
    x, x_scale, x_zero, w, w_scale, w_zero, y_scale, y_zero, *bias = operands
    require(is_integer(y_zero.dtype), f"it rounds to {y_zero.dtype.name}")
    if b.source.kind == "QLinearConv":
        sums, rows, columns = _integer_conv(b, x, w, x_zero, w_zero, *bias, **attrs), 0, 1
    else:
        sums, rows, columns = _integer_matmul(b, x, w, x_zero, w_zero), -2, -1
    scale = _along(b, x_scale, sums, rows) * _along(b, w_scale, sums, columns)
    steps = sums * (scale / _along(b, y_scale, sums, rows))
    if y_zero.size == 1:
        return b.op("QuantizeLinear", steps, 1.0, b.reshape(y_zero, ()))
    by_row, ones = b.reshape(y_zero, (-1,)), b.full((y_zero.size,), 1)
    return b.op("QuantizeLinear", steps, ones, by_row, axis=rows % steps.rank)


def _holds_levels(x: Value) -> bool:
    return any(
        op.kind in ("DequantizeLinear", "QLinearConv")
        or (op.kind in ("Concat", "Pad", "Slice", "Transpose") and _holds_levels(op.result))
        for op in x.users
    )


@lowering("Resize", tier=Tier.FIRST)
def resize_levels_as_floats(b: Builder, x: Value, *, mode: str, **_: Any) -> Results:
    """onnxruntime cuts off the fraction. A blend of equal levels must not fall short of them."""
    if (
        mode != "linear"
        or x.dtype.name not in ("int8", "uint8")
        or not _holds_levels(b.source.result)
    ):
        return None
    b.approximate("a linear Resize of a quantized tensor may be one level off")
    return b.cast(b.again(b.retype(x, np.float32)) * (1 + 2**-20), x.dtype)
