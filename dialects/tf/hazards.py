"""Chains of legal ops that onnx-tf or the TFLite converter gets wrong."""

from onnxc.dialects.onnx import Builder, Op, Value
from onnxc.dialects.onnx.ranges import value_range
from onnxc.dialects.tf.target import BOTH, TF

_INT32_MAX = 2**31 - 1


def restated_shape(b: Builder, x: Value) -> Value:
    """A Reshape to the same shape."""
    return b.add("Reshape", (x,), {"shape": x.shape}, (x.type,)).result


def _shape_is_forgotten(x: Value) -> bool:
    """These handlers compute sizes in TensorFlow, where its shape inference cannot follow."""
    if x.made_by("Pad", "If", "Loop", "Compress", "NonMaxSuppression"):
        return True
    if x.made_by("Input"):
        return "name" not in x.op.attrs and x.rank > 0  # what a Loop carries
    all_fixed = all(value.is_static for value in (x, *x.op.values))
    return not all_fixed and bool(x.made_by("Slice", "tf.Split", "Tile", "Resize", "ConvTranspose"))


def _operand_of_forgotten_shape(op: Op) -> int | None:
    if op.kind in ("Reshape", "Output"):
        return None
    return next((i for i, value in enumerate(op.values) if _shape_is_forgotten(value)), None)


def _limit_beyond_int32(op: Op) -> int | None:
    limit = op.inputs[2] if len(op.inputs) > 2 else None
    return 2 if limit and value_range(limit)[1] > _INT32_MAX else None


TF.hazard(
    "box-limit-wraps",
    "NonMaxSuppression",
    reason="the most boxes to keep is cast to int32, where 'no limit' becomes -1",
    at=_limit_beyond_int32,
    separator=lambda b, limit: b.minimum(limit, _INT32_MAX),
)
for target in BOTH:
    target.hazard(
        "forgotten-shape",
        reason="TensorFlow loses track of fixed sizes, and onnx-tf then takes a grouped Conv "
        "for a depthwise one",
        at=_operand_of_forgotten_shape,
        separator=restated_shape,
    )
