"""Where an error in the last bit of a float would grow into a visible one."""

from collections.abc import Collection, Iterator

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
_KEEPS_SMALL = (_PASSES_ERRORS_ON - {"Add", "Sub"}) | {
    *op_sets.REDUCTIONS,
    *op_sets.POOLS,
    *op_sets.GLOBAL_POOLS,
    *"Gather LeakyRelu Pow Sqrt Tanh Tile Where".split(),
}


def is_ordinary(numbers: Array | float) -> bool:
    return bool((np.abs(numbers) <= _LARGEST_ORDINARY).all())


def last_bit_matters(x: Value) -> bool:
    for op, _ in _readers(x, _PASSES_ERRORS_ON):
        counts = op.kind == "Retype" and not is_float(op.result.dtype)
        if counts or op.kind in _STEPS or (op.kind in _ARITHMETIC and _has_huge_number(op)):
            return True
    return False


def small_values_matter(x: Value) -> bool:
    """Whether something divides by them, so that an error that is small beside 1 may not be."""
    return any(
        op.kind in ("Log", "LpNormalization", "Reciprocal")
        or (op.kind == "Div" and read is op.values[1])
        or (op.kind == "Pow" and (op.values[1].splat or 0) < 0)
        for op, read in _readers(x, _KEEPS_SMALL)
    )


def _readers(x: Value, through: Collection[str]) -> Iterator[tuple[Op, Value]]:
    """The nearest ops that `x` reaches, each with the operand by which it does."""
    pending = [(op, x) for op in x.users]
    for _ in range(_LOOKAHEAD):
        if not pending:
            break
        op, read = pending.pop(0)
        yield op, read
        # An op that `replaces` values stands for their readers, in a rewrite in the making.
        onward = [op.result] if op.kind in through else op.attrs.get("replaces", ())
        pending += [(user, value) for value in onward for user in value.users]


def _has_huge_number(op: Op) -> bool:
    return any(v.splat is not None and not is_ordinary(v.splat) for v in op.values)
