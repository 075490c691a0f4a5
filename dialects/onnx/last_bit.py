"""Where an error in the last bit of a float would grow into a visible one."""

import numpy as np

from onnxc.dialects.onnx import op_sets
from onnxc.dialects.onnx.ir import Array, Op, Value
from onnxc.dialects.onnx.tensor_type import is_float

_ARITHMETIC = ("Mul", "Div", "Add", "Sub")
_LARGEST_ORDINARY = 2.0**10
_LOOKAHEAD = 24  # ops
_STEPS = frozenset((*"Cast Ceil Floor Mod QuantizeLinear Round Sign".split(), *op_sets.COMPARISONS))
_PASSES_ERRORS_ON = frozenset(
    (*_ARITHMETIC, "Abs", "Clip", "CumSum", "Max", "Min", "Neg", "ReduceSum", "Relu", "Retype")
) | {"Concat", "Expand", "Identity", "Reshape", "Slice", "Transpose"}


def is_ordinary(numbers: Array | float) -> bool:
    return bool((np.abs(numbers) <= _LARGEST_ORDINARY).all())


def last_bit_matters(x: Value) -> bool:
    pending = x.users
    for _ in range(_LOOKAHEAD):
        if not pending:
            break
        op = pending.pop(0)
        counts = op.kind == "Retype" and not is_float(op.result.dtype)
        if counts or op.kind in _STEPS or (op.kind in _ARITHMETIC and _has_huge_number(op)):
            return True
        if op.kind in _PASSES_ERRORS_ON:
            pending += op.result.users
        for replaced in op.attrs.get("replaces", ()):  # x is part of a rewrite in the making
            pending += replaced.users
    return False


def _has_huge_number(op: Op) -> bool:
    return any(v.splat is not None and not is_ordinary(v.splat) for v in op.values)
