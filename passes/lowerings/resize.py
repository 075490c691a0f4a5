"""Resize: restated for a runtime that knows few modes, or computed one axis at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from onnxc.dialects.onnx import I64, Builder, Value, is_float, is_static, product, require
from onnxc.dialects.onnx.dims import dim_max, typical
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.passes.driver.rewrite import Tier, lowering
from onnxc.passes.helpers.resize_taps import ResizedAxis, resized_axes
from onnxc.passes.helpers.windows import interleave

_SAME_WEIGHT = 1e-6
_PERIODS = 5  # enough to show both edges and the pattern between them
_DEPEND_ON_SIZE = ("align_corners", "tf_crop_and_resize")


def _resize(b: Builder, x: Value, axes: Sequence[ResizedAxis | None], **changes: Any) -> Value:
    """The source op on `x`, with one entry for each axis of it."""
    roi = [(axis.roi if axis else (0.0, 1.0)) for axis in axes] if b.source.attrs["roi"] else []
    attrs = {
        "sizes": tuple(a.after if a else size for a, size in zip(axes, x.shape, strict=True)),
        "scales": tuple(axis.scale if axis else 1.0 for axis in axes),
        "roi": tuple(ends[side] for side in (0, 1) for ends in roi),
    }
    return b.again(x, **attrs | changes)


def _reads_alike(b: Builder, given: ResizedAxis, other: ResizedAxis) -> bool:
    if not is_static((given.before, given.after)):
        periodic = given.scale.is_integer() and given.scale > 1
        require(periodic and given.transform not in _DEPEND_ON_SIZE, "it depends on a free size")
        sizes: dict[str, Any] = {"before": _PERIODS, "after": _PERIODS * int(given.scale)}
        given, other = replace(given, **sizes), replace(other, **sizes)
    return np.allclose(given.matrix(b), other.matrix(b), rtol=0, atol=_SAME_WEIGHT)


def _restated(b: Builder, x: Value, transform: str, rounding: str) -> Value:
    """The same Resize in other words, if those read the same elements with the same weights."""
    attrs, axes = b.source.attrs, resized_axes(b.source)
    plain = {"coordinate_transformation_mode": transform, "antialias": 0, "roi": ()}
    plain |= {"nearest_mode": rounding} if attrs["mode"] == "nearest" else {}
    plain |= {"exclude_outside": 0} if attrs["mode"] != "cubic" else {}
    others = {
        place: replace(axis, roi=(), attrs={**attrs, **plain}, scale=axis.scale * _is_exact(axis))
        for place, axis in axes.items()
    }
    require(others != axes, "it is written so")
    for place, axis in axes.items():
        require(not axis.crops and _reads_alike(b, axis, others[place]), "it would differ")
    scales = tuple(others[i].scale if i in others else 1.0 for i in range(x.rank))
    return b.again(x, scales=scales, **plain)


def _is_exact(axis: ResizedAxis) -> bool:
    """Whether the scale says no more than the sizes do, or they are free."""
    return not is_static((axis.before,)) or axis.scale * int(axis.before) == axis.after


@lowering("Resize", tier=Tier.ADAPT, needs="Resize")
def resize_as_image(b: Builder, x: Value, **_: Any) -> Value:
    axes = resized_axes(b.source)
    require(0 < len(axes) <= 2, "it is not of one or two axes")
    require(x.rank != 4 or min(axes) < 2, "it is of an image")
    order = [axis for axis in range(x.rank) if axis not in axes] + list(axes)
    x = b.transpose(x, order)
    rest, spatial = x.shape[: -len(axes)], x.shape[-len(axes) :]
    image = b.reshape(x, (product(rest[:1]), product(rest[1:]), *(1, *spatial)[-2:]))
    y = _resize(b, image, [None, None, None, *axes.values()][-4:])
    return b.transpose(b.reshape(y, rest + y.shape[-len(axes) :]), np.argsort(order))


@lowering("Resize", tier=Tier.ADAPT, needs="Resize")
def resize_as_asymmetric(b: Builder, x: Value, **_: Any) -> Value:
    return _restated(b, x, "asymmetric", "floor")


@lowering("Resize", tier=Tier.ADAPT, needs="Resize")
def resize_as_half_pixel(b: Builder, x: Value, **_: Any) -> Value:
    return _restated(b, x, "half_pixel", "round_prefer_floor")


@lowering("Resize", tier=Tier.ADAPT, needs="Resize")
def resize_from_two_pixels(b: Builder, x: Value, *, mode: str, **_: Any) -> Value:
    """For kernels that always read two neighbours. One pixel is doubled, which blends the same."""
    require(mode == "linear" and x.rank == 4 and not b.source.attrs["roi"], "it blends no image")
    axes = resized_axes(b.source)
    require(all(_is_exact(a) and a.scale.is_integer() for a in axes.values()), "a scale is inexact")
    wider = b.pad(x, {axis: (0, dim_max(2 - x.shape[axis], 0)) for axis in (2, 3)}, mode="edge")
    require(wider is not x, "it has two")
    return b.again(wider, scales=(*b.source.attrs["scales"][:2], 0.0, 0.0))


@lowering("Resize", needs="DepthToSpace")
def resize_by_sub_pixel_conv(b: Builder, x: Value, *, mode: str, **attrs: Any) -> Value:
    """At a whole scale the weights repeat, so each place within a pixel is a channel of a Conv."""
    axes = resized_axes(b.source)
    require([*axes] == [2, 3] and x.rank == 4 and is_float(x.dtype), "it is of no image")
    require(not is_static(x.shape[2:]), "height and width are fixed")
    scale = int(axes[2].scale)
    require(scale > 1 and {a.scale for a in axes.values()} == {scale}, "it has no one whole scale")
    require(mode != "nearest" and not attrs["exclude_outside"], "it does not blend up to the edge")
    require(axes[2].transform not in _DEPEND_ON_SIZE, "it depends on a free size")
    middle, sample = _PERIODS // 2, replace(axes[2], before=_PERIODS, after=_PERIODS * scale)
    taps = sample.matrix(b)[middle * scale :][:scale]  # [place in the pixel, neighbour]
    reach = middle if taps[:, (0, -1)].any() else 1
    taps = taps[:, middle - reach : middle + reach + 1]
    kernels = np.einsum("ia,jb->ijab", taps, taps).reshape(-1, 1, *[2 * reach + 1] * 2)
    channels, edged = int(x.shape[1]), b.pad(x, dict.fromkeys(axes, (reach, reach)), mode="edge")
    places = b.conv(edged, np.tile(kernels, (channels, 1, 1, 1)), group=channels)
    return b.op("DepthToSpace", places, blocksize=scale, mode="CRD")


@lowering("Resize")
def resize_axis_by_axis(b: Builder, x: Value, **_: Any) -> Value:
    axes = resized_axes(b.source)
    require(len(axes) != 1, "it is of one axis")
    shrinking_first = sorted(axes, key=lambda i: typical(axes[i].after) > typical(axes[i].before))
    for place in shrinking_first:
        x = _resize(b, x, [axes[i] if i == place else None for i in range(x.rank)])
    return x


def _only_axis(b: Builder) -> tuple[int, ResizedAxis]:
    axes = resized_axes(b.source)
    require(len(axes) == 1, "it is of several axes")
    ((place, axis),) = axes.items()
    require(axis.attrs["mode"] == "nearest" or is_float(b.source.x.dtype), "it blends integers")
    return place, axis


def _along(b: Builder, vector: Value, place: int, like: Value) -> Value:
    return b.reshape(vector, with_dim((1,) * like.rank, place, vector.size))


def _extrapolated(b: Builder, y: Value, place: int, axis: ResizedAxis) -> Value:
    if not axis.crops:
        return y
    at = _along(b, axis.coordinates(b), place, y)
    return b.where((at < 0) | (at > axis.before - 1), axis.attrs["extrapolation_value"], y)


@lowering("Resize", rival=True)
def resize_from_repeats(b: Builder, x: Value, *, mode: str, **_: Any) -> Value:
    place, axis = _only_axis(b)
    require(mode == "nearest" and axis.scale.is_integer() and axis.scale > 1, "it does not repeat")
    plain = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    repeating = replace(axis, attrs={**axis.attrs, **plain})
    require(not axis.crops and _reads_alike(b, axis, repeating), "it does not repeat")
    return interleave(b, [x] * int(axis.scale), place)


@lowering("Resize", rival=True)
def resize_from_gather(b: Builder, x: Value, **_: Any) -> Value:
    place, axis = _only_axis(b)
    terms = []
    for index, weight in axis.taps(b):
        read = b.gather(x, b.retype(index, I64), place)
        if weight is None or weight.splat == 1:
            terms.append(read)
        elif weight.splat != 0:
            terms.append(read * _along(b, b.cast(weight, x.dtype), place, x))
    return _extrapolated(b, reduce(add, terms or [read]), place, axis)


@lowering("Resize", rival=True)
def resize_from_matmul(b: Builder, x: Value, *, mode: str, **_: Any) -> Value:
    place, axis = _only_axis(b)
    require(mode != "nearest", "a product would spread an infinity that it only moves")
    matrix = axis.matrix(b)
    y = b.moveaxis(b.moveaxis(x, place, -1) @ np.ascontiguousarray(matrix.T), -1, place)
    return _extrapolated(b, y, place, axis)


@lowering("CenterCropPad")
def center_crop_pad_from_pad(b: Builder, x: Value, **_: Any) -> Value:
    widths = {}
    for axis, (before, after) in enumerate(zip(x.shape, b.source.result.shape, strict=True)):
        more = after - before
        start = more // 2 if more >= 0 else -(-more // 2)
        widths[axis] = start, more - start
    return b.pad(x, widths)
