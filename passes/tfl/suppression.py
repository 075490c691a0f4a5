"""Fits NonMaxSuppression to TFLite's operator."""

from onnxc.dialects.onnx import Builder, Value, require
from onnxc.passes.driver.rewrite import ITSELF, Tier, lowering


@lowering("NonMaxSuppression", tier=Tier.ADAPT, needs=ITSELF, dialect="tfl")
def boxes_by_their_corners(
    b: Builder, boxes: Value, *rest: Value | None, center_point_box: int
) -> Value:
    require(center_point_box, "they have their corners")
    centres, sides = b.split(boxes, 2, 2)
    halves = b.relu(sides) * 0.5  # a box with a negative side meets no other
    return b.again(b.concat([centres - halves, centres + halves], 2), *rest, center_point_box=0)
