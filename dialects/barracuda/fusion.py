"""Neighbours that the importer fuses wrongly. Each test gives the operand at which they meet."""

import numpy as np

from onnxc.dialects.barracuda.sharing import past_vanishing
from onnxc.dialects.onnx import Op, Value
from onnxc.dialects.onnx.shape_rules import broadcast

_STEPS = ("Add", "Mul")
_LARGE = 2**12  # half of the bits of a float32
_LONGEST_RUN = 64  # a longer one is cut unseen, or the search would be quadratic


def _constant_of(step: Op) -> Value | None:
    constants = [x for x in step.values if not x.is_live]
    return constants[0] if step.kind in _STEPS and len(constants) == 1 else None


def _is_plain_conv(op: Op) -> bool:
    return op.kind == "Conv" and op.attrs["group"] == 1 and op.x.rank < 5


def _passes_for_channels(step: Op, conv: Op) -> bool:
    """The fusion looks for the channels on the last axis, before it has moved them there."""
    constant = _constant_of(step)
    if constant is None or constant.size == 1:
        return constant is not None and constant.rank > conv.x.rank
    return constant.shape == (1, 1, 1, conv.result.shape[1])


def _is_large(step: Op) -> bool:
    constant = _constant_of(step)
    return constant is not None and bool(np.abs(np.asarray(constant.const)).max() >= _LARGE)


def _merge_at_another_rank(first: Op, second: Op) -> bool:
    """A run of steps shares one constant, and 2.0.0 may misplace a shape that none of them had."""
    last = _constant_of(second)
    for _ in range(_LONGEST_RUN):
        if not (last and first.kind == second.kind and (constant := _constant_of(first))):
            return False
        low, high = sorted((constant, last), key=lambda x: x.rank)
        if low.rank < high.rank and broadcast(low.shape, high.shape) != high.shape:
            return True
        first = next(x.op for x in first.values if x.is_live)
    return True


def _fuse_wrongly(first: Op, second: Op) -> bool:
    if _is_plain_conv(first) and _is_plain_conv(second):  # the stride of a line is lost
        return first.x.rank == 3 and first.attrs["strides"] != (1,)
    if _is_plain_conv(first):
        return _passes_for_channels(second, first)
    if _is_plain_conv(second):
        shift = _constant_of(first) if first.kind == "Add" else None
        into_padding = shift is not None and shift.size == 1 and any(second.attrs["pads"])
        return into_padding or _passes_for_channels(first, second)
    if first.kind != second.kind or not (_constant_of(first) and _constant_of(second)):
        return False
    # A large one rounds or overflows in between.
    return _is_large(first) or _is_large(second) or _merge_at_another_rank(first, second)


def after_linear_layer(op: Op) -> int | None:
    fused = (i for i, x in enumerate(op.values) if _fuse_wrongly(x.op, op))
    return next(fused, None)


def after_dense_layer(op: Op) -> int | None:
    """What follows a product of ranks 3 and 2 is taken for its bias."""
    for place, x in enumerate(op.values):
        product = past_vanishing(x).made_by("MatMul")
        if not product or [operand.rank for operand in product.values] != [3, 2]:
            continue
        other = op.values[place - 1]
        if all(v.is_live for v in product.values) or (other.is_live and other is not x):
            continue
        is_bias = other.shape in ((), (1,), x.shape[-1:]) and product.x.is_live
        if other.is_live or (other.rank < 3 and not (is_bias and op.kind == "Add")):
            return place
    return None
