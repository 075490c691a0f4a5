"""Reads the scalar arithmetic round a value, however an exporter has bracketed it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from numpy.polynomial import Polynomial

from onnxc.dialects.onnx import F16, F32, Op, Value
from onnxc.passes.canonicalization.constant_operands import SCALING, SHIFTING, live_and_constant

# How closely an exporter spells a constant such as sqrt(2), by element type.
TOLERANCE = {F32: 1e-6, F16: 1e-3}

_DEEPEST = 6  # ops
_HIGHEST_POWER = 3


class Affine(NamedTuple):
    """`x * scale + shift`."""

    x: Value
    scale: float
    shift: float


def scalar_step(op: Op) -> Affine | None:
    if op.kind not in SCALING + SHIFTING or not (found := live_and_constant(op)):
        return None
    x, number = found[0], found[1].splat
    if not number or not math.isfinite(number):
        return None
    if op.kind in SCALING:
        return Affine(x, number if op.kind == "Mul" else 1 / number, 0)
    return Affine(x, 1, number if op.kind == "Add" else -number)


def affine_readings(y: Value) -> Iterator[Affine]:
    """`y` in terms of itself, then of each value before it in a chain of scalar steps."""
    reading = Affine(y, 1, 0)
    for _ in range(_DEEPEST):
        yield reading
        if (step := scalar_step(reading.x.op)) is None:
            return
        reading = Affine(
            step.x, reading.scale * step.scale, reading.scale * step.shift + reading.shift
        )


def close(a: float, b: float, like: Value) -> bool:
    return math.isclose(a, b, rel_tol=TOLERANCE[like.dtype])


def is_polynomial(y: Value, x: Value, coefficients: Sequence[float]) -> bool:
    """Whether `y` is this polynomial of `x`, lowest power first."""
    found = _polynomial(y, x, _DEEPEST)
    if found is None or len(found.coef) != len(coefficients):
        return False
    return all(close(a, b, x) for a, b in zip(found.coef.astype(float), coefficients, strict=True))


def _polynomial(y: Value, x: Value, depth: int) -> Polynomial | None:
    if y is x or y.splat is not None:
        return Polynomial([0, 1] if y is x else [y.splat])
    if not depth or y.shape != x.shape or not y.made_by(*SCALING, *SHIFTING, "Pow"):
        return None
    left, right = (_polynomial(operand, x, depth - 1) for operand in y.op.values)
    if left is None or right is None:
        return None
    number = y.op.values[1].splat
    match y.op.kind:
        case "Add":
            return left + right
        case "Sub":
            return left - right
        case "Mul":
            return left * right
        case "Div" if number:
            return left / number
        case "Pow" if number in range(_HIGHEST_POWER + 1):
            return left ** int(number)
    return None
