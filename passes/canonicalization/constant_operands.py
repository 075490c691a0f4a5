"""Adding or multiplying by a constant, and when such steps may be merged.

Merging changes the last bit. Models and lowerings depend on that bit when they round, compare, or
use a huge constant to shift bits out, so nothing is merged that leads to one of these.
"""

from typing import NamedTuple

import numpy as np

from onnxc.dialects.onnx import F32, Array, Op, Value
from onnxc.dialects.onnx.last_bit import is_ordinary

SCALING, SHIFTING = ("Mul", "Div"), ("Add", "Sub")


class ConstantStep(NamedTuple):
    """`x * amount` or `x + amount`, with the amount as float64."""

    x: Value
    amount: Array


def live_and_constant(op: Op) -> tuple[Value, Value] | None:
    """Of `x op constant`, where the constant does not enlarge `x`."""
    x, y = op.values
    if not x.is_live and op.kind in ("Add", "Mul"):
        x, y = y, x
    return (x, y) if x.is_live and not y.is_live and x.shape == op.result.shape else None


def constant_step(op: Op) -> ConstantStep | None:
    """Only on float32, and for ordinary numbers that vary along one axis at most."""
    if op.result.dtype != F32 or (found := live_and_constant(op)) is None:
        return None
    x, constant = found
    if sum(dim != 1 for dim in constant.shape) > 1:
        return None
    amount = np.asarray(constant.const, np.float64)
    with np.errstate(all="ignore"):
        amount = 1 / amount if op.kind == "Div" else -amount if op.kind == "Sub" else amount
    return ConstantStep(x, np.asarray(amount)) if is_ordinary(amount) else None
