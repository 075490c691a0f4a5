"""NonMaxSuppression on an engine that knows only positive scores and boxes with an area."""

from onnxc.dialects.onnx import Builder, Value
from onnxc.dialects.onnx.ranges import is_nonnegative, value_range
from onnxc.passes.driver.rewrite import Tier, lowering

_TINY = 2.0**-90
_FAR = 2.0**40


def _made_positive(b: Builder, score: Value) -> Value:
    """In the same order: what is not above zero moves to just above it."""
    return b.maximum(score, _TINY / (2 - b.clip(score, high=0)))


def _with_areas(b: Builder, boxes: Value, centred: int) -> Value:
    """A box without an area overlaps nothing, so each gives way to one that lies far from all."""
    first, second = b.split(boxes, 2, 2)
    sides = second if centred else b.abs(second - first)
    places = (b.positions(boxes, 1, boxes.dtype) + 1) * (2 * _FAR)
    apart = places * b.const([1, 0, 1 - centred, 0], boxes.dtype) + b.const(
        [0, 0, _FAR, _FAR], boxes.dtype
    )
    return b.where(b.min(sides, 2) > 0, boxes, apart)


@lowering("NonMaxSuppression", dialect="opencv", tier=Tier.ADAPT, needs="opencv.Suppression")
def suppress_by_positive_scores(
    b: Builder,
    boxes: Value,
    scores: Value,
    most: Value | None = None,
    overlap: Value | None = None,
    threshold: Value | None = None,
    *,
    center_point_box: int,
) -> Value:
    zero, most = b.const([0], scores.dtype), most or b.const([0], "int64")
    if threshold is None or not is_nonnegative(threshold):
        b.approximate(
            "NonMaxSuppression ties scores below 1e-27 that are within 1e-6 of each other"
        )
        scores = _made_positive(b, scores)
        threshold = _made_positive(b, threshold) if threshold else zero
    if value_range(most)[0] <= 0:  # which OpenCV reads as no limit
        threshold = b.where(most > 0, threshold, float("inf"))
    operands = _with_areas(b, boxes, center_point_box), scores, most, overlap or zero, threshold
    return b.op("opencv.Suppression", *operands, center_point_box=center_point_box)
