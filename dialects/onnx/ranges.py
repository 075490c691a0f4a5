"""What can be told of a value's elements from the ops that made it."""

import math

import numpy as np

from onnxc.dialects.onnx.ir import Op, Value
from onnxc.dialects.onnx.tensor_type import extremes, is_float

EXACT_INTEGERS = 2**24  # in float32

_ANYTHING = (-math.inf, math.inf)
_MOVING = frozenset(
    "Expand Gather GatherElements GatherND Identity ReduceMax ReduceMin Reshape Retype Slice Tile "
    "Transpose".split()
)
_DOMAINS = {
    **dict.fromkeys(("Log", "Pow", "Sqrt"), (0, math.inf)),
    **dict.fromkeys(("Acos", "Asin", "Atanh"), (-1, 1)),
    "Acosh": (1, math.inf),
}
_FIXED = {"Sigmoid": (0, 1), "Softmax": (0, 1), "Tanh": (-1, 1), "Sign": (-1, 1)}


def value_range(x: Value, depth: int = 8) -> tuple[float, float]:
    """Bounds that hold every element that is not NaN."""
    low, high = _from_producer(x, depth) if depth else _ANYTHING
    least, most = _ANYTHING if x.dtype == object else extremes(x.dtype)
    if x.dtype.itemsize < 4 and (low < least or high > most):  # it may have wrapped round
        return least, most
    return max(low, least), min(high, most)


def is_nonnegative(x: Value) -> bool:
    return value_range(x)[0] >= 0


def fits_float32(x: Value) -> bool:
    """Of integers."""
    return max(map(abs, value_range(x))) <= EXACT_INTEGERS


def is_finite(x: Value) -> bool:
    """Whether no element can be infinite or, as far as constants and integers go, NaN."""
    while x.made_by(*_MOVING) and is_float(x.dtype):
        x = x.op.x
    if x.const is not None and is_float(x.dtype):
        return bool(np.isfinite(x.const).all())
    return x.dtype.kind != "O" and not is_float(x.dtype)


def may_make_nan(op: Op) -> bool:
    """Whether its operands, though they are numbers, may lie outside its domain."""
    if op.kind in ("Div", "Mod"):
        low, high = value_range(op.values[1])
        return is_float(op.x.dtype) and op.values[1].is_live and low <= 0 <= high
    if op.kind not in _DOMAINS or (op.kind == "Pow" and float(op.values[1].splat or 0.5) % 1 == 0):
        return False
    (low, high), (least, most) = value_range(op.x), _DOMAINS[op.kind]
    return is_float(op.x.dtype) and (low < least or high > most)


def _from_producer(x: Value, depth: int) -> tuple[float, float]:
    op = x.op
    if x.const is not None:
        if not x.const.size or np.isnan(low := float(x.const.min())):
            return _ANYTHING
        return low, float(x.const.max())
    if op.kind in _FIXED:
        return _FIXED[op.kind]
    if op.kind in _MOVING:
        return value_range(op.x, depth - 1)
    if op.kind in ("ArgMax", "ArgMin") or (op.kind == "TopK" and x.index == 1):
        size = op.x.shape[op.attrs["axis"]]
        return 0, size - 1 if isinstance(size, int) else math.inf
    if op.kind in ("NonZero", "NonMaxSuppression", "Abs", "Exp", "Sqrt"):
        return 0, math.inf
    if op.kind in ("Div", "Mod") and not is_float(x.dtype):
        (low, high), (least, most) = (value_range(value, depth // 2) for value in op.values)
        if least > 0 and op.kind == "Div":
            return min(low, 0), max(high, 0)
        if least > 0:
            return 1 - most if op.attrs["fmod"] and low < 0 else 0, most - 1
    if op.kind in ("Clip", "Relu", "Cast", "Floor", "Round"):
        low, high = value_range(op.x, depth - 1)
        if op.kind in ("Clip", "Relu"):
            least, most = op.attrs.get("min", 0), op.attrs.get("max", math.inf)
            return min(max(low, least), most), min(max(high, least), most)
        wraps = op.kind == "Cast" and x.dtype.itemsize < 4
        return _ANYTHING if wraps else (float(np.floor(low)), float(np.ceil(high)))
    if op.kind in ("Add", "Sub", "Mul", "Max", "Min", "Where", "Concat"):
        operands = op.values[1:] if op.kind == "Where" else op.values
        return _combined(op.kind, [value_range(value, depth // 2) for value in operands])
    return _ANYTHING


def _combined(kind: str, ranges: list[tuple[float, float]]) -> tuple[float, float]:
    lows, highs = zip(*ranges, strict=True)
    if kind == "Add":
        ends = [sum(lows), sum(highs)]
    elif kind == "Sub":
        ends = [lows[0] - highs[1], highs[0] - lows[1]]
    elif kind == "Mul":
        ends = [a * b if a and b else 0 for a in ranges[0] for b in ranges[1]]
    else:
        ends = [
            max(lows) if kind == "Max" else min(lows),
            min(highs) if kind == "Min" else max(highs),
        ]
    return _ANYTHING if any(map(math.isnan, ends)) else (min(ends), max(ends))
