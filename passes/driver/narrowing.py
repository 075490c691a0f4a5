"""What a lowering loses by taking integers or float64 through float32."""

from collections.abc import Sequence

import numpy as np

from onnxc.dialects.conditions import data_of
from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx import BOOL, F32, F64, Array, Op, Value, is_integer, op_sets
from onnxc.dialects.onnx.ranges import EXACT_INTEGERS, fits_float32

INTEGERS_AS_FLOATS = "integers are carried as float32: exact up to 2^24, and they do not wrap round"
DOUBLES_AS_FLOATS = "float64 is computed as float32, to about 7 digits"

_ARITHMETIC = (*op_sets.ELEMENTWISE, "Einsum", "Gemm", "MatMul")
_ORDERING = ("Clip", "Greater", "GreaterOrEqual", "Less", "LessOrEqual", "Max", "Min")
_NO_BOUND = 2**31 - 1  # exporters write this or more for "none"


def loss(source: Op, narrowed: Sequence[Value]) -> str:
    """The approximation, if any, of a lowering that made these values float32.

    Indices do not count, since the size of their axis bounds them.
    """
    dtype = data_of(source).dtype if narrowed else BOOL
    if dtype == F64 and source.result.dtype != F32:
        return DOUBLES_AS_FLOATS if any(x.dtype == F64 for x in narrowed) else ""
    only_signs = source.kind == "Sign" or (source.kind == "Cast" and source.result.dtype == BOOL)
    if not is_integer(dtype) or only_signs or source.kind == "DequantizeLinear":
        return ""
    integers = [x for x in (*narrowed, source.result) if is_integer(x.dtype)]
    if all(map(fits_float32, integers)):
        return ""
    given = [x.const for x in source.values if x.const is not None and x.dtype == dtype]
    given += [np.array(source.attrs[k]) for k in ("value", "min", "max") if k in source.attrs]
    if any(_matters(source.kind, numbers.astype(F64)) for numbers in given):
        raise OverBudget("an integer constant is above 2^24, which float32 cannot count to")
    return INTEGERS_AS_FLOATS


def _matters(kind: str, numbers: Array) -> bool:
    large = numbers[np.abs(numbers) > EXACT_INTEGERS]
    if kind in _ORDERING:
        return bool((np.abs(large) < _NO_BOUND).any())
    if kind in _ARITHMETIC and kind != "Where":
        return bool(large.size)
    return bool(((large.astype(F32) != large) & (np.abs(large) != _NO_BOUND)).any())
