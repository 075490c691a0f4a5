"""Elementwise ops that change nothing, do too much, or can be one."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import F32, Builder, DType, Shape, Value, is_float, is_integer, op_sets
from onnxc.dialects.onnx.last_bit import is_ordinary, last_bit_matters
from onnxc.dialects.onnx.ranges import fits_float32
from onnxc.dialects.onnx.shape_rules import broadcast
from onnxc.passes.canonicalization.constant_operands import SCALING, SHIFTING, constant_step
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.helpers.operands import private_producer, read_once, unbroadcast

_NEUTRAL = {"Add": 0, "Sub": 0, "Mul": 1, "Div": 1, "Pow": 1, "And": True, "Or": False}
_COMMUTATIVE = ("Add", "Mul", "And", "Or")


@pattern("Identity")
def drop_identity(b: Builder, x: Value) -> Value:
    return x


@pattern(*_NEUTRAL)
def drop_neutral_operand(b: Builder, x: Value, y: Value) -> Results:
    kind = b.source.kind
    if kind in _COMMUTATIVE and not x.is_live:
        x, y = y, x
    return b.expand(x, b.source.result.shape) if y.splat == _NEUTRAL[kind] else None


@pattern("Where")
def where_with_constant_condition(b: Builder, condition: Value, x: Value, y: Value) -> Results:
    if (holds := condition.splat) is None:
        return None
    return b.expand(x if holds else y, b.source.result.shape)


@pattern(*(kind for kind in op_sets.ELEMENTWISE if kind != "PRelu"))
def compute_before_expanding(b: Builder, *operands: Value, **_: Any) -> Results:
    """Operands broadcast by themselves. Where none has the full size, the result is expanded."""
    if not any(x.made_by("Expand") or (not x.is_live and x.size != 1) for x in operands):
        return None
    narrow = [unbroadcast(b, x) for x in operands]
    changed = [old for old, new in zip(operands, narrow, strict=True) if new is not old]
    shape = b.source.result.shape
    fills = broadcast(*(x.shape for x in narrow)) == shape
    if not changed or not (fills or any(x.is_live and read_once(x) for x in changed)):
        return None
    return b.expand(b.again(*narrow), shape)


@pattern("Expand")
def merge_expands(b: Builder, x: Value, *, shape: Shape) -> Results:
    return b.expand(x.op.x, shape) if x.made_by("Expand") else None


@pattern("Tile")
def tile_of_unit_axes_as_expand(b: Builder, x: Value, *, repeats: Shape) -> Results:
    if any(1 not in pair for pair in zip(x.shape, repeats, strict=True)):
        return None
    return b.expand(x, b.source.result.shape)


@pattern("Cast")
def cast_past_retype(b: Builder, x: Value, *, to: DType, **saturation: Any) -> Results:
    if saturation or not x.made_by("Retype"):
        return None
    if is_float(x.op.x.dtype) and is_integer(x.dtype) and is_integer(to):
        return None  # an integer that is too large wraps round, and a float need not
    if is_integer(x.op.x.dtype) and x.dtype == F32 and not fits_float32(x.op.x):
        return None  # it was rounded
    return b.cast(x.op.x, to)


@pattern(*SCALING, *SHIFTING)
def merge_constant_steps(b: Builder, x: Value, y: Value) -> Results:
    family = SCALING if b.source.kind in SCALING else SHIFTING
    before = private_producer(x if x.is_live else y, *family)
    if not (before and (outer := constant_step(b.source)) and (inner := constant_step(before))):
        return None
    if np.broadcast(inner.amount, outer.amount).size > max(inner.amount.size, outer.amount.size):
        return None
    if family == SCALING:
        amount = inner.amount * outer.amount
        safe = (np.abs(amount) >= np.finfo(F32).tiny).all()
    else:
        amount = inner.amount + outer.amount
        # In (x - 1) + 1e-9, the small term is all that is left at x = 1.
        rounded = amount.astype(F32).astype(np.float64)
        safe = (
            (rounded - inner.amount == outer.amount) & (rounded - outer.amount == inner.amount)
        ).all()
    if not safe or not is_ordinary(amount) or last_bit_matters(b.source.result):
        return None
    return b.op(family[0], inner.x, amount)
