"""Bilinear sampling that was written out, for want of GridSample, as four weighted gathers."""

import math
from collections.abc import Sequence
from itertools import product as each_combination
from typing import NamedTuple

from onnxc.dialects.onnx import F32, Builder, Decline, Op, Value, product, require, static
from onnxc.dialects.onnx.shape_rules import padded
from onnxc.passes.driver.rewrite import pattern
from onnxc.passes.lowerings.grid_sample import sample_at
from onnxc.passes.raising.affine import Affine, Clamp, Floor, Reader, unshaped

_CORNERS = 4


class _Corner(NamedTuple):
    gather: Op
    weights: list[Value]


class _Read(NamedTuple):
    """Along one axis, the pixel floor(position) + offset, clamped to the image."""

    position: Value
    offset: float


def _operands(x: Value, kind: str, levels: int) -> list[Value]:
    """The leaves of a tree of sums or of products."""
    op = unshaped(x).made_by(kind)
    if op is None or not levels or any(value.splat is not None for value in op.values):
        return [x]
    return [leaf for value in op.values for leaf in _operands(value, kind, levels - 1)]


def _per_point(x: Value, gather: Op, spread_to: Value) -> Value:
    """The (n, points) tensor that `x` repeats for each channel, as it meets `spread_to`."""
    n, c, points = gather.result.shape
    if x.size != n * points and unshaped(x).made_by("Expand", "Tile"):
        require(x.size == spread_to.size, "it is repeated in part")
        return _per_point(unshaped(x).op.x, gather, unshaped(x))
    require(x.size == n * points, "it is not one number a point")
    shapes = zip(padded(x.shape, spread_to.rank), spread_to.shape, strict=True)
    repeated = [axis for axis, (own, full) in enumerate(shapes) if own != full]
    if c != 1:
        outer = product(spread_to.shape[: repeated[0]]) if len(repeated) == 1 else None
        require(outer == n and spread_to.shape[repeated[0]] == c, "it repeats on another axis")
    return x


def _corner(term: Value) -> _Corner:
    """A gather, times one or two factors."""
    factors: list[tuple[Value, Value]] = []
    size, x = term.size, unshaped(term)
    while not x.made_by("GatherElements"):
        require(x.made_by("Mul") and len(factors) < 2, "it is not a weighted gather")
        read, factor = x.op.values if _holds_gather(x.op.x) else x.op.values[::-1]
        factors.append((factor, x))
        x = unshaped(read)
    require(x.size == size and x.rank == 3 and x.op.attrs["axis"] == 2, "it gathers no pixels")
    require(x.shape[:2] == x.op.x.shape[:2], "it gathers from some channels only")
    weights = [_per_point(factor, x.op, weighted) for factor, weighted in factors]
    leaves = [leaf for weight in weights for leaf in _operands(weight, "Mul", 1)]
    require(all(leaf.size == weights[0].size for leaf in leaves), "a weight is repeated")
    return _Corner(x.op, leaves)


def _holds_gather(x: Value) -> bool:
    return any(unshaped(leaf).made_by("GatherElements") for leaf in _operands(x, "Mul", 1))


def _reads(index: Affine, height: int, width: int) -> tuple[_Read, _Read]:
    """The row and the column in `row * width + column`."""
    by_factor = {factor: term for term, factor in index.terms}
    require(len(index.terms) == 2 and by_factor.keys() == {width, 1}, "it is no pixel's index")
    reads, first = [], index.constant
    for pitch, size in ((width, height), (1, width)):
        clamp = by_factor[pitch]
        if not isinstance(clamp, Clamp) or not isinstance(floor := clamp.of.lone_term, Floor):
            raise Decline("it is not a clamped floor")
        require(clamp.high - clamp.low == size - 1, "it is not clamped to the image")
        reads.append(_Read(floor.of, clamp.of.constant - clamp.low))
        first += clamp.low * pitch
    require(first == 0, "it is not clamped to the image")
    return reads[0], reads[1]


def _first_reads(corners: Sequence[_Corner], height: int, width: int) -> Sequence[_Read]:
    """Those of the top left corner, once all indices and weights are seen to be bilinear."""
    indices = Reader()
    reads = [
        _reads(indices.read(_per_point(gather.values[1], gather, gather.result)), height, width)
        for gather, _ in corners
    ]
    first = min(reads, key=lambda pair: pair[0].offset + pair[1].offset)
    weights = Reader({read.position: Affine.of(read.position) for read in first})
    found = {
        (pair, frozenset(map(weights.read, corner.weights)))
        for pair, corner in zip(reads, corners, strict=True)
        if len(corner.weights) == 2
    }
    sides = []
    for position, offset in first:
        t = Affine.of(position) - Affine.of(Floor(position))
        sides.append(
            [(_Read(position, offset), Affine(constant=1) - t), (_Read(position, offset + 1), t)]
        )
    wanted = {((y, x), frozenset((wy, wx))) for (y, wy), (x, wx) in each_combination(*sides)}
    require(found == wanted and first[0].position is not first[1].position, "it is not bilinear")
    return first


def _without_border(image: Value) -> tuple[Value, str, Sequence[int]]:
    """The image that is sampled, the padding mode, and where it starts in `image`."""
    pad = image.made_by("Pad")
    if pad and (pad.attrs["mode"], pad.attrs["value"]) == ("constant", 0):
        pads = static(pad.attrs["pads"])
        if not any(pads[0:2] + pads[4:6]) and all(pads[2:4] + pads[6:8]):
            return pad.x, "zeros", pads[2:4]
    return image, "border", (0, 0)


def _grid_of(component: object, place: int) -> Value | None:
    """The tensor of pairs, of which `component` is the first or the second."""
    op = component.made_by("Gather", "Slice") if isinstance(component, Value) else None
    if op is None or op.x.shape[op.attrs["axis"] :] != (2,) or op.result.size * 2 != op.x.size:
        return None
    chosen = op.values[1].splat if op.kind == "Gather" else op.attrs["start"]
    return op.x if chosen == place else None


def _normal_grid(reads: Sequence[_Read], sizes: Sequence[int]) -> tuple[Value, int] | None:
    """The grid and `align_corners`, if the positions were computed as GridSample does it."""
    forms = [Reader().read(read.position) + Affine(constant=read.offset) for read in reads]
    if any(len(form.terms) != 1 for form in forms):
        return None
    (row, row_scale), (column, column_scale) = (next(iter(form.terms)) for form in forms)
    grid = _grid_of(column, 0)
    if grid is None or grid is not _grid_of(row, 1) or grid.dtype != F32:
        return None
    found = [row_scale, column_scale, *(form.constant for form in forms)]
    for aligned in (0, 1):
        wanted = [(size - aligned) / 2 for size in sizes] + [(size - 1) / 2 for size in sizes]
        if all(map(math.isclose, found, wanted)):
            return grid, aligned
    return None


@pattern("Add", phase="raise")
def raise_bilinear_sampler(b: Builder, *_: Value) -> Value | None:
    total = b.source.result
    terms = _operands(total, "Add", _CORNERS - 1)
    if len(terms) != _CORNERS or total.dtype != F32 or any(t.size != total.size for t in terms):
        return None
    corners = [_corner(term) for term in terms]
    gather = corners[0].gather
    require(all(corner.gather.x is gather.x for corner in corners), "it reads several images")
    (n, c, points), image = gather.result.shape, unshaped(gather.x)
    require(image.rank >= 2 and product(image.shape[-2:]) == gather.x.shape[2], "it is no image")
    image = b.reshape(image, (n, c, *image.shape[-2:]))
    first = _first_reads(corners, *static(image.shape[2:]))
    image, padding_mode, starts = _without_border(image)
    reads = [_Read(at, offset - start) for (at, offset), start in zip(first, starts, strict=True)]

    if (normal := _normal_grid(reads, static(image.shape[2:]))) is not None:
        grid, aligned = normal
        grid = grid if grid.rank == 4 and grid.shape[0] == n else b.reshape(grid, (n, 1, -1, 2))
        attrs = {"mode": "linear", "padding_mode": padding_mode, "align_corners": aligned}
        return b.reshape(b.op("GridSample", image, grid, **attrs), total.shape)
    require(all(read.position.dtype == F32 for read in reads), "the positions are of another type")
    shape = (n, *image.shape[2:], 1) if points == image.size // (n * c) else (n, 1, points, 1)
    positions = [b.reshape(at + offset if offset else at, shape) for at, offset in reads]
    return b.reshape(sample_at(b, image, positions, padding_mode), total.shape)
