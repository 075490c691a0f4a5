"""Quantized models: the 8-bit layers that are right and worth using, and weights that stay short.

QLinearConv has no form. On both generations it took longer than a Conv on floats.
"""

from functools import partial

from onnxc.dialects import conditions as c
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import F32, Op
from onnxc.dialects.onnx.ranges import value_range
from onnxc.dialects.opencv import conditions as cv
from onnxc.dialects.opencv.target import FIRST_TO_BROADCAST, LAST_OF_4, OPENCV

_MOST_STEPS = 2**30  # more overflow as they are rounded


def _has_one_scale(op: Op) -> bool:
    return len(op.values) == 3 and all(not x.is_live and x.rank == 0 for x in op.values[1:])


def _rounds_soundly(op: Op) -> bool:
    _, scale, zero = op.values
    is_bounded = max(map(abs, value_range(op.x))) < _MOST_STEPS * abs(scale.splat)
    return is_bounded and zero.dtype == "int8" and zero.splat % 2 == 0


one_scale = Condition("it has one constant scale and zero point", _has_one_scale)
rounds_soundly = Condition("its data is bounded, and its zero point an even int8", _rounds_soundly)
# No other layer takes 8-bit tensors for what they are, and all that onnxc carries is float32.
only_dequantized = Condition(
    "only DequantizeLinear reads it",
    lambda op: all(reader.kind == "DequantizeLinear" for reader in op.result.users),
)
just_quantized = Condition("it reads a QuantizeLinear", lambda op: op.x.made_by("QuantizeLinear"))
weight_matrix = Condition(
    "the right side is a constant matrix",
    lambda op: not op.values[1].is_live and op.values[1].rank == 2,
)
one_zero_a_side = Condition(
    "it has one zero point for the left side, and constant ones for the right",
    lambda op: len(op.values) == 4 and op.values[2].rank == 0 and not op.values[3].is_live,
)

# OpenCV 5 fuses such pairs with their neighbours into 8-bit layers, many of which throw.
form = partial(OPENCV.form, since=FIRST_TO_BROADCAST, until=LAST_OF_4)
matrix = (c.data_types(F32), c.live(0), cv.planar)
form("QuantizeLinear", when=(*matrix, one_scale, rounds_soundly, only_dequantized))
form("DequantizeLinear", when=(just_quantized, one_scale, c.element_types(F32)))
OPENCV.form("DynamicQuantizeLinear", since="5.1.0", when=(c.live(0), c.rank(2, 3, 4)))
OPENCV.form(
    "MatMulInteger",
    since="5.1.0",
    when=(c.data_types("uint8"), c.live(0), c.rank(2, 3), weight_matrix, one_zero_a_side),
)

_WEIGHTS = {"Conv": 1, "ConvTranspose": 1, "Gather": 0, "Gemm": 1, "MatMul": 1}
OPENCV.unpacks("whole", _WEIGHTS, since="4.5.4")
for _way in ("half", "levels"):
    OPENCV.unpacks(_way, {**_WEIGHTS, "Add": 1}, since=FIRST_TO_BROADCAST)
