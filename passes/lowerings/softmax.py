"""Softmax and its relatives."""

from onnxc.dialects.onnx import Builder, Value, require
from onnxc.passes.driver.rewrite import Tier, lowering


@lowering("Softmax", "LogSoftmax", "Hardmax", tier=Tier.ADAPT)
def softmax_on_last_axis(b: Builder, x: Value, *, axis: int) -> Value:
    require(axis != x.rank - 1, "it is on the last axis")
    return b.moveaxis(b.again(b.moveaxis(x, axis, -1), axis=x.rank - 1), -1, axis)


@lowering("Softmax")
def softmax_from_exp(b: Builder, x: Value, *, axis: int) -> Value:
    weights = b.exp(x - b.max(x, axis))  # exp would overflow
    return weights / b.sum(weights, axis)


@lowering("LogSoftmax")
def log_softmax_from_exp(b: Builder, x: Value, *, axis: int) -> Value:
    shifted = x - b.max(x, axis)  # exp would overflow
    return shifted - b.log(b.sum(b.exp(shifted), axis))


@lowering("Hardmax")
def hardmax_from_argmax(b: Builder, x: Value, *, axis: int) -> Value:
    first = b.op("ArgMax", x, axis=axis, select_last_index=0)
    return b.retype(b.equal(first, b.positions(x, axis)), x.dtype)
