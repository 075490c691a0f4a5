"""Chains of legal ops that onnx-tf, TensorFlow's optimizer or the TFLite converter gets wrong."""

import numpy as np

from onnxc.dialects.onnx import F32, Builder, Op, Value, op_sets
from onnxc.dialects.onnx.last_bit import last_bit_matters
from onnxc.dialects.onnx.ranges import value_range
from onnxc.dialects.tf import fusions, shapes
from onnxc.dialects.tf.target import BOTH, TF, TFLITE

_INT32_MAX = 2**31 - 1


def _restated_shape(b: Builder, x: Value) -> Value:
    return b.add("Reshape", (x,), {"shape": x.shape}, (x.type,)).result


def _barrier(b: Builder, x: Value) -> Value:
    """TensorFlow would remove an Identity or a Reshape first, and then fuse all the same."""
    return b.maximum(x, x)


def _made_live(b: Builder, constant: Value) -> Value:
    """The same numbers, in a way that constant folding does not see through."""
    return b.maximum(constant, b.minimum(b.source.x, constant))


def _copied(b: Builder, x: Value) -> Value:
    """A Reshape would sink past a Max, and a Slice of the whole would be removed."""
    rows = x if x.rank else b.reshape(x, (1,))
    return b.reshape(b.slice(b.concat([rows, rows], 0), 0, 0, rows.shape[0]), x.shape)


def _operand_of_forgotten_shape(op: Op) -> int | None:
    if op.kind in ("Reshape", "Output"):
        return None
    return next((i for i, value in enumerate(op.values) if shapes.is_forgotten(value)), None)


def _divisor_that_must_stay(op: Op) -> int | None:
    divisor = op.values[1].const
    if divisor is None or op.result.dtype != F32 or not last_bit_matters(op.result):
        return None
    return None if (np.abs(np.frexp(divisor)[0]) == 0.5).all() else 1


def _operand_from_a_function(op: Op) -> int | None:
    x = fusions.before_moves(op.x)
    return 0 if x.made_by(*op_sets.ELEMENTWISE) and not x.made_by("Max") else None


def _limit_beyond_int32(op: Op) -> int | None:
    limit = op.inputs[2] if len(op.inputs) > 2 else None
    return 2 if limit and value_range(limit)[1] > _INT32_MAX else None


for target in BOTH:
    target.hazard(
        "forgotten-shape",
        reason="TensorFlow loses track of fixed sizes, and onnx-tf then takes a grouped Conv "
        "for a depthwise one",
        at=_operand_of_forgotten_shape,
        separator=_restated_shape,
    )
    target.hazard(
        "division-by-reciprocal",
        "Div",
        reason="a division by a constant becomes a product, whose last bit may round another way",
        at=_divisor_that_must_stay,
        separator=_made_live,
    )
    target.hazard(
        "argmax-skips-function",
        "ArgMax",
        "ArgMin",
        reason="a monotonic function before it is dropped, and with it the ties that it makes",
        at=_operand_from_a_function,
        separator=_barrier,
    )
TF.hazard(
    "box-limit-wraps",
    "NonMaxSuppression",
    reason="the most boxes to keep is cast to int32, where 'no limit' becomes -1",
    at=_limit_beyond_int32,
    separator=lambda b, limit: b.minimum(limit, _INT32_MAX),
)
TFLITE.hazard(
    "false-bias",
    "Add",
    "Sub",
    reason="a constant of another shape becomes the bias of the layer before it",
    at=fusions.layer_with_false_bias,
    separator=_barrier,
)
TFLITE.hazard(
    "lost-broadcast",
    "MatMul",
    reason="a constant before it is folded into the weights, though it also widened the operand",
    at=fusions.operand_widened_by_a_constant,
    separator=_barrier,
)
TFLITE.hazard(
    "short-shift",
    "MatMul",
    reason="one number that is added before it is folded into the bias as if it were a whole row",
    at=fusions.operand_shifted_by_a_short_row,
    separator=_barrier,
)
TFLITE.hazard(
    "reshapes-undone",
    *shapes.PAIRS,
    reason="it is moved before the Reshapes of its operands, whatever their free sizes and rank",
    at=shapes.operand_to_keep_reshaped,
    separator=_copied,
    certain=False,
)
