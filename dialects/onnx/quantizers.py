"""What a QuantizeLinear or a DequantizeLinear of one scale does to its numbers."""

from collections.abc import Callable
from typing import NamedTuple

from onnxc.dialects.onnx.ir import Op, Value


class Levels(NamedTuple):
    """A number is `(level - zero) * scale`, where the level is an int8."""

    scale: float
    zero: int


def levels_of(op: Op) -> Levels | None:
    whole = op.result if op.kind == "QuantizeLinear" else op.x
    scale, zero = op.values[1].splat, op.values[2].splat if len(op.values) > 2 else 0
    if whole.dtype.name not in ("int8", "uint8") or not scale or scale < 0 or zero is None:
        return None
    return Levels(float(scale), int(zero) - 128 * (whole.dtype.name == "uint8"))


def dequantizer_behind(x: Value, is_passed: Callable[[Op], bool]) -> Op | None:
    while is_passed(x.op):
        x = x.op.x
    return x.made_by("DequantizeLinear") if x.is_live else None
