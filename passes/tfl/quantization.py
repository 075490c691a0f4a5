"""Brings every quantized model to one form: floats, with a quantizer and a dequantizer in pairs."""

from typing import Any

from onnxc.dialects.onnx import Builder, Value, require
from onnxc.dialects.tf.own_ops import CHANNELS_FIRST, CHANNELS_LAST
from onnxc.passes.canonicalization.moves import is_plain_reshape
from onnxc.passes.canonicalization.transposes import ANY_LAYOUT, before_transpose
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.helpers.operands import private_producer

_MOVES = ("MaxPool", "Pad", "Reshape", "Resize", "Slice", "Transpose")


@pattern("QLinearConv", "QLinearMatMul", dialect="tfl")
def integer_layer_between_quantizers(b: Builder, *operands: Value, **attrs: Any) -> Value:
    x, x_scale, x_zero, w, w_scale, w_zero, y_scale, y_zero, *bias = operands
    require(x.made_by("QuantizeLinear", *_MOVES) and w.const is not None, "it reads no quantizer")
    require(x_scale.size == y_scale.size == 1 and w_scale.rank < 2, "it has scales for rows")
    require(not any(each.is_live for each in operands[1:]), "its scales are not constant")
    is_conv = b.source.kind == "QLinearConv"
    along = (-1, *[1] * (w.rank - 1)) if is_conv else (-1,)
    weights = (b.retype(w) - b.reshape(b.retype(w_zero), along)) * b.reshape(w_scale, along)
    floats = b.op("DequantizeLinear", x, b.reshape(x_scale, ()), b.reshape(x_zero, ()))
    if is_conv:
        sums = b.conv(floats, weights, *(b.retype(n) * (x_scale * w_scale) for n in bias), **attrs)
    else:
        sums = floats @ weights
    return b.op("QuantizeLinear", sums, b.reshape(y_scale, ()), b.reshape(y_zero, ()))


@pattern("DequantizeLinear", dialect="tfl")
def dequantize_before_a_move(b: Builder, x: Value, scale: Value, *zero: Value, **_: int) -> Results:
    move = x.made_by(*_MOVES)
    if not (move and x is move.result and x.is_live and scale.rank == 0 and (scale.splat or 0) > 0):
        return None
    attrs = dict(move.attrs)
    require(move.kind != "Resize" or (attrs["mode"] == "nearest" and not attrs["roi"]), "it blends")
    if move.kind == "Pad":
        require((offset := zero[0].splat if zero else 0) is not None, "its zero point is data")
        attrs["value"] = float((attrs["value"] - int(offset)) * scale.splat)
    return b.op(move.kind, b.again(move.x, scale, *zero), **attrs)


@pattern("DequantizeLinear", phase="clean-up", dialect="tfl")
def quantize_channels_last(b: Builder, x: Value, scale: Value, *zero: Value, **_: int) -> Results:
    quantizer = x.made_by("QuantizeLinear")
    move = quantizer and private_producer(quantizer.x, "Transpose")
    if not (quantizer and move and move.attrs["perm"] == CHANNELS_FIRST and scale.rank == 0):
        return None
    whole = b.op("QuantizeLinear", move.x, *quantizer.values[1:], **quantizer.attrs)
    return b.transpose(b.again(whole, scale, *zero), CHANNELS_FIRST)


@pattern(*sorted(ANY_LAYOUT), phase="clean-up", dialect="tfl")
def read_dequantized_channels_last(b: Builder, *operands: Value, **attrs: Any) -> Results:
    """`sink_transpose` does not know that a Transpose can go on through the next quantizer."""
    moves = [
        x.op for x in operands if x.made_by("Transpose") and x.op.attrs["perm"] == CHANNELS_FIRST
    ]
    if b.source.result.rank != 4 or not any(move.x.made_by("DequantizeLinear") for move in moves):
        return None
    others = (x for x in operands if x.is_live and x.op not in moves)
    if not all(is_plain_reshape(x.shape, CHANNELS_LAST) for x in others):
        return None
    return before_transpose(b, operands, attrs, CHANNELS_FIRST)
