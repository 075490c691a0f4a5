"""OpenCV's own layers, for what standard ONNX cannot make it do."""

import numpy as np

from onnxc.dialects.onnx import Builder, Op, Value, static, tensor
from onnxc.dialects.onnx.shape_rules import non_max_suppression
from onnxc.dialects.onnx.spelling import Node
from onnxc.dialects.target import own_op


def _power(b: Builder, x: Value, *, power: float) -> Value:
    return b.pow(x, power)


def _ordered_max(b: Builder, x: Value, y: Value) -> Value:
    """OpenCV's Max gives its first operand where either is NaN."""
    return b.where(x < y, y, x)


def _flow_warp(b: Builder, image: Value, flow: Value) -> Value:
    """Reads each pixel at its own place plus its flow, bilinearly. Outside the image is 0."""
    n, _, height, width = static(image.shape)
    rows, columns = np.indices((height, width))
    x, y = b.pick(flow, 1, 0) + columns, b.pick(flow, 1, 1) + rows
    inside = b.retype((x >= 0) & (y >= 0) & (x < width) & (y < height))
    pixels = b.reshape(image, (n, -1, height * width))

    def read(row: Value, column: Value) -> Value:
        place = b.clip(row, 0, height - 1) * width + b.clip(column, 0, width - 1)
        spread = b.expand(b.reshape(b.retype(place, np.int64), (n, 1, -1)), pixels.shape)
        return b.reshape(b.op("GatherElements", pixels, spread, axis=2), image.shape)

    left, top = b.floor(x), b.floor(y)
    across, down = b.unsqueeze(x - left, 1), b.unsqueeze(y - top, 1)
    upper = read(top, left) * (1 - across) + read(top, left + 1) * across
    lower = read(top + 1, left) * (1 - across) + read(top + 1, left + 1) * across
    return (upper * (1 - down) + lower * down) * b.unsqueeze(inside, 1)


def _suppression(b: Builder, *operands: Value, center_point_box: int) -> Value:
    """For boxes with an area, a limit above 0 and a score threshold of 0 or more."""
    return b.op("NonMaxSuppression", *operands, center_point_box=center_point_box)


def _crop(b: Builder, x: Value, like: Value, *, axis: int) -> Value:
    """From `axis` on, as much of `x` as `like` is long."""
    for each in range(axis, x.rank):
        x = b.slice(x, each, 0, like.shape[each])
    return x


def _resize_like(b: Builder, x: Value, like: Value, *, corners: int) -> Value:
    """Bilinear, to the height and width of `like`."""
    return b.op(
        "Resize",
        x,
        sizes=x.shape[:2] + like.shape[2:],
        scales=(1.0, 1.0, 0.0, 0.0),
        mode="linear",
        coordinate_transformation_mode="align_corners" if corners else "half_pixel",
    )


def _as_upsample(op: Op, opset: int) -> Node:
    """A Resize would want its second operand constant. This name means centres on all releases."""
    transform = "align_corners" if op.attrs["corners"] else "pytorch_half_pixel"
    return Node(
        "Upsample", [*op.inputs], {"mode": "linear", "coordinate_transformation_mode": transform}
    )


own_op(
    "opencv.Crop",
    types=lambda x, like, *, axis: tensor(x.dtype, x.shape[:axis] + like.shape[axis:]),
    meaning=_crop,
    drawn_as="cut-back",
)
own_op(
    "opencv.ResizeLike",
    types=lambda x, like, *, corners: tensor(x.dtype, x.shape[:2] + like.shape[2:]),
    meaning=_resize_like,
    spelling=_as_upsample,
    drawn_as="resized-back",
)
own_op("opencv.Power", types=lambda x, *, power: x.type, meaning=_power, drawn_as="Sqrt")
own_op(
    "opencv.FlowWarp",
    types=lambda image, flow: image.type,
    meaning=_flow_warp,
    drawn_as="GridSample",
)
own_op(
    "opencv.OrderedMax",
    op_type="Max",
    types=lambda x, y: x.type,
    meaning=_ordered_max,
    drawn_as="IsNaN",
)
own_op(
    "opencv.Suppression",
    op_type="NonMaxSuppression",
    types=non_max_suppression,
    meaning=_suppression,
    drawn_as="NonMaxSuppression",
)
