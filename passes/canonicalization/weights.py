"""Folds what surrounds a Conv, ConvTranspose, Gemm or MatMul into its weights and attributes."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import F32, Array, Builder, Op, Shape, Value, is_static
from onnxc.dialects.onnx.last_bit import last_bit_matters
from onnxc.dialects.onnx.shape_rules import padded
from onnxc.passes.canonicalization.constant_operands import (
    SCALING,
    SHIFTING,
    constant_step,
    live_and_constant,
)
from onnxc.passes.canonicalization.moves import inverse, shape_after_reshape, transposed
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.helpers.operands import private_producer, read_once

# The most weights that are worth copying to scale them. A matrix is large beside its result.
_MOST_SCALED = {"Conv": 1 << 23, "ConvTranspose": 1 << 23, "Gemm": 1 << 18, "MatMul": 1 << 18}
_FREELY_COPIED = 1 << 10  # weights that another op reads too


def _private_layer(x: Value) -> Op | None:
    """The layer that makes `x` for one reader, from float32 constants."""
    layer = private_producer(x, *_MOST_SCALED)
    if layer is None or x.dtype != F32 or any(v.is_live for v in layer.values[1:]):
        return None
    return layer if layer.x.rank >= 2 and layer.values[1].rank >= 2 else None


def _may_scale(layer: Op) -> bool:
    w = layer.values[1]
    if w.size > _FREELY_COPIED and "widen-short-floats" in layer.origin.rewrites:
        return False  # scaled, they would take twice the bytes
    return w.size <= (_MOST_SCALED[layer.kind] if read_once(w) else _FREELY_COPIED)


def _channel_axis(layer: Op) -> int:
    return 1 if layer.kind.startswith("Conv") else layer.result.rank - 1


def _per_channel(amount: Array, x: Value, axis: int) -> Array | None:
    if amount.size != padded(amount.shape, x.rank)[axis]:
        return None
    return np.broadcast_to(amount.ravel(), int(x.shape[axis]))


def _scaled_by_group(w: Array, scale: Array, group: int) -> Array:
    """Scales the second axis of the weights, which counts the channels within one group."""
    grouped = w.reshape(group, len(w) // group, w.shape[1], -1)
    return (grouped * scale.astype(F32).reshape(group, 1, -1, 1)).reshape(w.shape)


def _scaled_outputs(layer: Op, scale: Array) -> Array:
    w = np.asarray(layer.values[1].const)
    if layer.kind == "ConvTranspose":
        return _scaled_by_group(w, scale, layer.attrs["group"])
    outputs_first = layer.kind == "Conv" or layer.attrs.get("transB")
    return w * scale.astype(F32).reshape(-1, *(1,) * (w.ndim - 1 if outputs_first else 0))


def _followed_by(b: Builder, layer: Op, scale: Array | None, shift: Array | None) -> Value | None:
    """One layer that computes `layer * scale + shift`, with a number a channel in each."""
    kind, attrs = layer.kind, dict(layer.attrs)
    x, w, *biases = layer.values
    if (scale is not None and not _may_scale(layer)) or last_bit_matters(b.source.result):
        return None
    if kind == "MatMul" and shift is not None:
        if layer.result.rank != 2:
            return None
        kind, attrs = "Gemm", {"alpha": 1.0, "beta": 1.0, "transA": 0, "transB": 0}
    bias = shift
    if biases:
        own = np.asarray(biases[0].const, np.float64) * attrs.get("beta", 1)
        bias = own * (1 if scale is None else scale) + (0 if shift is None else shift)
    if kind == "Gemm":
        attrs["beta"] = 1.0
    return b.op(kind, x, w if scale is None else _scaled_outputs(layer, scale), bias, **attrs)


@pattern(*SCALING, *SHIFTING)
def fold_step_into_layer(b: Builder, x: Value, y: Value) -> Results:
    if not (layer := _private_layer(x if x.is_live else y)) or not (
        step := constant_step(b.source)
    ):
        return None
    if (amount := _per_channel(step.amount, layer.result, _channel_axis(layer))) is None:
        return None
    scales = b.source.kind in SCALING
    return _followed_by(b, layer, amount if scales else None, None if scales else amount)


@pattern("BatchNormalization")
def fold_batch_norm_into_layer(b: Builder, x: Value, *parameters: Value, epsilon: float) -> Results:
    layer = _private_layer(x)
    if layer is None or _channel_axis(layer) != 1 or any(v.is_live for v in parameters):
        return None
    scale, bias, mean, variance = (np.asarray(v.const, np.float64).ravel() for v in parameters)
    with np.errstate(all="ignore"):
        factor = scale / np.sqrt(variance + epsilon)
    return (
        _followed_by(b, layer, factor, bias - mean * factor) if np.isfinite(factor).all() else None
    )


@pattern(*SCALING, *SHIFTING)
def lift_step_to_layer(b: Builder, x: Value, y: Value) -> Results:
    """Past a Reshape or Transpose that keeps a constant step from the layer it could fold into."""
    source = x if x.is_live else y
    if not (move := private_producer(source, "Reshape", "Transpose")):
        return None
    while private_producer(source, "Reshape", "Transpose"):
        source = source.op.x
    if not _private_layer(source) or not constant_step(b.source):
        return None
    _, constant = live_and_constant(b.source) or (x, y)
    if move.kind == "Transpose":
        constant = transposed(b, constant, inverse(move.attrs["perm"]))
    elif (shape := shape_after_reshape(constant.shape, move.result.shape, move.x.shape)) is None:
        return None
    else:
        constant = b.reshape(constant, shape)
    return b.op(move.kind, b.again(move.x, constant), **move.attrs)


@pattern("Conv")
def fold_input_scale_into_conv(
    b: Builder, x: Value, w: Value, *bias: Value, **attrs: Any
) -> Results:
    before = private_producer(x, *SCALING)
    if before is None or w.const is None or not (step := constant_step(before)):
        return None
    scale = _per_channel(step.amount, x, 1)
    if scale is None or not _may_scale(b.source) or last_bit_matters(b.source.result):
        return None
    return b.again(step.x, _scaled_by_group(w.const, scale, attrs["group"]), *bias)


@pattern("Conv")
def fold_pad_into_conv(b: Builder, x: Value, *weights: Value, pads: Shape, **_: Any) -> Results:
    if not x.made_by("Pad") or (x.op.attrs["mode"], x.op.attrs["value"]) != ("constant", 0):
        return None
    before, after = x.op.attrs["pads"][: x.rank], x.op.attrs["pads"][x.rank :]
    if any(before[:2] + after[:2]) or not is_static(before + after):
        return None
    total = tuple(own + more for own, more in zip(pads, before[2:] + after[2:], strict=True))
    return b.again(x.op.x, *weights, pads=total)
