"""GridSample and AffineGrid. A grid lists x first; here, positions are in the order of the axes."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product as each_combination
from operator import add, mul

from onnxc.dialects.onnx import I64, Builder, Dim, Shape, Value, product, require
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.passes.driver.rewrite import lowering
from onnxc.passes.helpers.resize_taps import Tap, cubic_weights

_CUBIC_A = -0.75


def _reflected(b: Builder, at: Value, size: Dim, align_corners: int) -> Value:
    """Folds a position into the image, at the outer pixels' centres or else at their edges."""
    span, low = (size - 1, 0.0) if align_corners else (size, -0.5)
    if span == 0:
        return at * 0
    shifted, period = at - low if low else at, b.dims(2 * span, at.dtype)
    divisor = b.maximum(period, 1) if align_corners else period  # a free size may be 1
    folded = b.abs(shifted - b.round(shifted / divisor) * period)
    return folded + low if low else folded


def clamped(b: Builder, at: Value, last: Dim) -> Value:
    return b.clip(at, 0, last) if isinstance(last, int) else b.relu(b.minimum(at, last))


def pixel_positions(b: Builder, x: Value, grid: Value, align_corners: int) -> list[Value]:
    """For each spatial axis, where the grid points: pixel centres are at whole numbers."""
    positions = []
    for axis in range(2, x.rank):
        size, place = b.dims(x.shape[axis], grid.dtype), x.rank - 1 - axis
        shifted = b.slice(grid, -1, place, place + 1) + 1
        at = shifted * ((size - 1) / 2) if align_corners else shifted * (size / 2) - 0.5
        positions.append(at)
    return positions


def linear_positions(
    b: Builder, x: Value, grid: Value, padding_mode: str, align_corners: int
) -> list[Value]:
    """Positions at which linear sampling with zeros outside gives what `padding_mode` does."""
    positions = pixel_positions(b, x, grid, align_corners)
    for i, size in enumerate(x.shape[2:] if padding_mode != "zeros" else ()):
        if padding_mode == "reflection":
            positions[i] = _reflected(b, positions[i], size, align_corners)
        positions[i] = clamped(b, positions[i], size - 1)
    return positions


def sample_at(b: Builder, x: Value, positions: Sequence[Value], padding_mode: str) -> Value:
    """Linear GridSample at pixel positions, each of shape (n, ..., 1)."""
    sizes = [b.dims(size, x.dtype) for size in x.shape[2:]]
    aligned = 1 not in x.shape[2:] and all(isinstance(size, int) for size in x.shape[2:])
    normal = [
        (at * (2 / (size - 1)) if aligned else (at + 0.5) * (2 / size)) - 1
        for at, size in zip(positions, sizes, strict=True)
    ]
    attrs = {"mode": "linear", "padding_mode": padding_mode, "align_corners": int(aligned)}
    return b.op("GridSample", x, b.concat(normal[::-1], -1), **attrs)


def _taps(b: Builder, at: Value, mode: str) -> list[Tap]:
    if mode == "nearest":
        return [Tap(b.round(at), None)]
    first = b.floor(at)
    t = at - first
    if mode == "linear":
        return [Tap(first, 1 - t), Tap(first + 1, t)]
    require(mode == "cubic", f"'{mode}' is not a mode")
    return list(map(Tap, (first - 1, first, first + 1, first + 2), cubic_weights(t, _CUBIC_A)))


def weighted_corners(
    b: Builder,
    x: Value,
    positions: Sequence[Value],
    mode: str = "linear",
    padding_mode: str = "border",
    align_corners: int = 0,
) -> Iterator[Value]:
    """The terms (c, n, points) whose sum samples `x` at positions (n, points).

    All channels of a pixel are read at once, so that an index is no larger than the grid.
    """
    margin = int(padding_mode == "zeros")
    x = b.pad(x, dict.fromkeys(range(2, x.rank), (margin, margin)))
    (n, c, *image), points = x.shape, positions[0].shape[1]
    # [n, c, *image] -> [c, n*pixels]
    table = b.reshape(b.moveaxis(b.reshape(x, (n, c, product(image))), 0, 1), (c, -1))

    def offset(index: Value, axis: int) -> Value:
        if padding_mode == "reflection":
            index = _reflected(b, index, image[axis], align_corners)
        inside = b.retype(clamped(b, index + 1 if margin else index, image[axis] - 1), I64)
        if axis == 0 and n != 1:
            inside += b.positions(inside, 0) * image[0]
        return inside * product(image[axis + 1 :]) if image[axis + 1 :] else inside

    axes = [
        [Tap(offset(index, axis), weight) for index, weight in _taps(b, at, mode)]
        for axis, at in enumerate(positions)
    ]
    for corner in each_combination(*axes):
        # The Clip spares Gather the handling of negative indices, which costs more.
        index = b.reshape(b.clip(reduce(add, (tap.place for tap in corner)), 0), (-1,))
        read = b.reshape(b.gather(table, index, 1), (c, n, points))
        weights = [tap.weight for tap in corner if tap.weight is not None]
        yield read * b.cast(reduce(mul, weights), x.dtype) if weights else read


@lowering("GridSample", needs="GridSample")
def grid_sample_aligned_with_zeros(
    b: Builder, x: Value, grid: Value, *, mode: str, padding_mode: str, align_corners: int
) -> Value:
    require(mode == "linear", "it is not linear")
    require(padding_mode != "zeros" or not align_corners, "it is aligned, with zeros outside")
    require(x.dtype == grid.dtype, "the grid has another element type")
    return sample_at(b, x, linear_positions(b, x, grid, padding_mode, align_corners), "zeros")


@lowering("GridSample")
def grid_sample_from_gather(
    b: Builder, x: Value, grid: Value, *, mode: str, padding_mode: str, align_corners: int
) -> Value:
    # [n, *sizes, coordinates] -> [n, points, coordinates]
    grid = b.reshape(grid, (grid.shape[0], product(grid.shape[1:-1]), x.rank - 2))
    positions = [b.squeeze(at, 2) for at in pixel_positions(b, x, grid, align_corners)]
    if padding_mode == "reflection" and mode != "cubic":  # once, rather than for each tap
        axes = zip(positions, x.shape[2:], strict=True)
        positions = [_reflected(b, at, size, align_corners) for at, size in axes]
        padding_mode = "border"
    y = reduce(add, weighted_corners(b, x, positions, mode, padding_mode, align_corners))
    if 1 not in y.shape[:2]:
        y = b.moveaxis(y, 0, 1)
    return b.reshape(y, b.source.result.shape)


@lowering("AffineGrid")
def affine_grid_from_sum(b: Builder, theta: Value, *, size: Shape, align_corners: int) -> Value:
    rank = len(size) - 2

    def column(place: int) -> Value:
        return b.reshape(b.slice(theta, 2, place, place + 1), (size[0], *(1,) * rank, rank))

    grid = column(rank)
    for axis, count in enumerate(size[2:]):
        i, length = b.iota(count, theta.dtype), b.dims(count, theta.dtype)
        if align_corners:  # counted from the end, which is where onnxruntime puts a lone pixel
            at = 1 - (length - 1 - i) * 2 / b.clip(length - 1, 1)
        else:
            at = (i * 2 + 1) / length - 1
        along = with_dim((1,) * (rank + 2), 1 + axis, count)
        grid += column(rank - 1 - axis) * b.reshape(at, along)
    return grid
