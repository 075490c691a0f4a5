"""Ops that read an image at places that are only known when the model runs."""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from onnxc.dialects.onnx import I64, Builder, Dim, Value, product, require, static
from onnxc.dialects.onnx.shape_rules import Ints
from onnxc.passes.driver.rewrite import lowering
from onnxc.passes.lowerings.conv import pointwise_conv
from onnxc.passes.lowerings.grid_sample import clamped, sample_at, weighted_corners


@lowering("DeformConv")
def deform_conv_from_grid_sample(
    b: Builder,
    x: Value,
    w: Value,
    offsets: Value,
    bias: Value | None = None,
    mask: Value | None = None,
    *,
    group: int,
    offset_group: int,
    **window: Ints,
) -> Value:
    require(x.rank == 4, "it is not two-dimensional")
    (n, c, *image), kernel, counts = x.shape, static(w.shape[2:]), static(offsets.shape[2:])
    strides, dilations = window.get("strides", (1, 1)), window.get("dilations", (1, 1))
    pads = window.get("pads", (0, 0))
    images, area, points = n * offset_group, product(kernel), product(counts)
    b.afford(area, points)
    places = np.indices((*kernel, *counts)).reshape(4, 1, area, points, 1)
    offsets = b.reshape(offsets, (images, area, 2, points))
    positions = [
        b.reshape(b.slice(offsets, 2, i, i + 1), (images, area, points, 1))
        + (places[i] * dilations[i] + places[2 + i] * strides[i] - pads[i])
        for i in range(2)
    ]
    # [images, c/offset_group, h, w] -> [images, c/offset_group, area, points]
    windows = sample_at(b, b.reshape(x, (images, c // offset_group, *image)), positions, "zeros")
    if mask is not None:
        windows *= b.reshape(mask, (images, 1, area, points))
    return pointwise_conv(b, b.reshape(windows, (n, c * area, *counts)), w, bias, group)


class _Bins(NamedTuple):
    """How RoiAlign divides its boxes along one axis."""

    start: Value  # (boxes, bins, 1)
    length: Value  # (boxes, 1, 1)
    size: Dim  # of the image

    def samples(self, b: Builder, index: Any, count: Any) -> tuple[Value, Value]:
        """Where these of a bin's `count` samples lie, and 1 for those that count, else 0."""
        at = self.start + self.length / count * (index + 0.5)
        return clamped(b, at, self.size - 1), b.retype((at >= -1) & (at <= self.size), at.dtype)


def _bins(b: Builder, x: Value, boxes: Value) -> tuple[_Bins, _Bins]:
    attrs = b.source.attrs
    centred = attrs["coordinate_transformation_mode"] == "half_pixel"
    corners = b.unsqueeze(boxes * attrs["spatial_scale"] - 0.5 * centred, 2)

    def along(place: int, count: int, size: Dim) -> _Bins:
        start, end = (b.slice(corners, 1, i, i + 1) for i in (place, place + 2))
        length = (end - start if centred else b.clip(end - start, 1)) / count
        return _Bins(start + length * np.arange(count).reshape(1, -1, 1), length, size)

    return along(1, attrs["output_height"], x.shape[2]), along(0, attrs["output_width"], x.shape[3])


def _one_tall_image(b: Builder, x: Value, image_of_box: Value, rows: Value) -> tuple[Value, Value]:
    """The batch as one image, and each box's `rows` in it."""
    n, c, h, w = x.shape
    if n == 1:
        return x, rows
    top = b.reshape(b.retype(image_of_box, x.dtype) * h, (rows.shape[0], 1, 1))
    return b.reshape(b.moveaxis(x, 0, 1), (1, c, n * h, w)), rows + top


@lowering("RoiAlign")
def roi_align_from_samples(
    b: Builder, x: Value, boxes: Value, images: Value, *, mode: str, sampling_ratio: int, **_: Any
) -> Value:
    require(sampling_ratio > 0, "the number of its samples depends on the boxes")
    (count, c, height, width), k = b.source.result.shape, sampling_ratio
    (rows, row_counts), (columns, column_counts) = (
        bins.samples(b, np.arange(k), k) for bins in _bins(b, x, boxes)
    )
    x, rows = _one_tall_image(b, x, images, rows)
    down, across, full = (
        (count, height * k, 1),
        (count, 1, width * k),
        (count, height * k, width * k),
    )
    spread = [b.expand(b.reshape(rows, down), full), b.expand(b.reshape(columns, across), full)]
    if mode == "avg":
        shape = (1, count * height * k, width * k, 1)
        read = sample_at(b, x, [b.reshape(at, shape) for at in spread], "zeros")
    else:  # as onnxruntime has it: the largest weighted corner, not the largest sample
        flat = [b.reshape(at, (1, product(full))) for at in spread]
        read = reduce(b.maximum, weighted_corners(b, x, flat))
    counted = b.reshape(row_counts, down) * b.reshape(column_counts, across)
    read = b.reshape(read, (c, *full)) * counted
    # [c, boxes, height*k, width*k] -> [c, boxes, height, width]
    pooled = b.pool("AveragePool" if mode == "avg" else "MaxPool", read, (k, k), strides=(k, k))
    return b.moveaxis(pooled, 0, 1)


def _mean_weights(b: Builder, bins: _Bins) -> Value:
    """The share (boxes, bins, size) of each pixel in the mean of a bin's samples."""
    count = b.clip(b.ceil(bins.length), 1)
    # Samples are more than half a pixel apart, so only this many in a row can meet the image.
    most = 2 * int(bins.size) + 5
    first = b.relu(b.floor((-1 - bins.start) * count / b.clip(bins.length, 1e-6)) - 1)
    index = b.minimum(first, count - 1) + np.arange(most)
    at, counted = bins.samples(b, index, count)
    counted *= b.retype((index < count) & (bins.length > 0), at.dtype) / count
    tents = b.relu(1 - b.abs(b.unsqueeze(at, 3) - b.iota(bins.size, at.dtype)))
    return b.squeeze(b.sum(tents * b.unsqueeze(counted, 3), 2), 2)


def _image_of_each(b: Builder, x: Value, images: Value) -> Value:
    """(boxes, c, h, w), or a shape that broadcasts to it."""
    return x if x.shape[0] == 1 else b.gather(x, images, 0)


@lowering("RoiAlign")
def roi_align_from_matmul(
    b: Builder, x: Value, boxes: Value, images: Value, *, mode: str, sampling_ratio: int, **_: Any
) -> Value:
    require(mode == "avg" and sampling_ratio == 0, "it is not a mean of adaptively many samples")
    rows, columns = (_mean_weights(b, bins) for bins in _bins(b, x, boxes))
    x = _image_of_each(b, x, images)
    # [boxes, 1, height, h] @ [boxes, c, h, w] @ [boxes, 1, w, width]
    return b.unsqueeze(rows, 1) @ (x @ b.unsqueeze(b.moveaxis(columns, 1, 2), 1))


@lowering("MaxRoiPool")
def max_roi_pool_from_masks(
    b: Builder, x: Value, boxes: Value, *, pooled_shape: Ints, spatial_scale: float
) -> Value:
    scaled = b.unsqueeze(b.slice(boxes, 1, 1), 2, 3) * spatial_scale
    corners = b.sign(scaled) * b.floor(b.abs(scaled) + 0.5)
    y, filled = _image_of_each(b, x, b.cast(b.pick(boxes, 1, 0), I64)), []
    for axis, count in ((3, pooled_shape[1]), (2, pooled_shape[0])):
        start, end = (b.slice(corners, 1, i, i + 1) for i in (3 - axis, 5 - axis))
        length, bins = b.clip(end - start + 1, 1) / count, np.arange(count).reshape(-1, 1)
        at = b.iota(x.shape[axis], x.dtype) - start
        inside = (at >= b.floor(length * bins)) & (at < b.ceil(length * (bins + 1)))
        lines = b.moveaxis(y, axis, 3)
        n, c, other, size = lines.shape
        # [boxes, 1, count, size] over [n, c*other, 1, size] -> [boxes, c*other, count, size]
        masked = b.where(inside, b.reshape(lines, (n, c * other, 1, size)), np.finfo("f").min)
        y = b.moveaxis(b.reshape(b.max(masked, 3), (boxes.shape[0], c, other, count)), 3, axis)
        filled.append(b.moveaxis(b.max(b.retype(inside, x.dtype), 3), 2, axis))
    return y * (filled[0] * filled[1])  # an empty bin gives 0
