"""Slicing, repeating and padding, from plainer ways to move elements."""

import math

import numpy as np

from onnxc.dialects.onnx import Builder, Dim, Shape, Value, is_float, require, static
from onnxc.dialects.onnx.dims import free_axes
from onnxc.dialects.onnx.op_builder import FOLD_GROWTH
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering

_MOST_COPIES = 32  # operands of one Concat


@lowering("Slice", rival=True)
def strided_slice_by_reshape(
    b: Builder, x: Value, *, axis: int, start: Dim, end: Dim, step: int
) -> Value:
    require(step > 1, "it does not skip forwards")
    shape = b.source.result.shape
    count = shape[axis]
    skipped = min(start, step - 1)  # start as early as can be, so that no padding is needed
    spare = x.shape[axis] - (start - skipped + count * step)
    whole = b.pad(x, {axis: (skipped - start, -spare)})
    rows = b.reshape(whole, (*shape[:axis], count, step, *shape[axis + 1 :]))
    return b.reshape(b.slice(rows, axis + 1, skipped, skipped + 1), shape)


@lowering("Slice", rival=True, needs="Gather")
def strided_slice_as_gather(
    b: Builder, x: Value, *, axis: int, start: Dim, end: Dim, step: int
) -> Value:
    require(step != 1, "it has no stride")
    return b.gather(x, b.op("Range", start=start, limit=end, delta=step), axis)


@lowering("Slice")
def backward_slice_by_flipping(
    b: Builder, x: Value, *, axis: int, start: Dim, end: Dim, step: int
) -> Value:
    require(step < 0, "it goes forwards")
    count = int(b.source.result.shape[axis])
    x = b.slice(x, axis, start + (count - 1) * step, start + 1, -step)
    if count <= _MOST_COPIES // 2:
        return b.concat([b.slice(x, axis, i, i + 1) for i in reversed(range(count))], axis)
    # A long axis is a matrix whose rows and columns are both flipped.
    side = math.isqrt(count - 1) + 1
    rows = math.ceil(count / side)
    matrix = b.pad(x, {axis: (rows * side - count, 0)})
    matrix = b.reshape(matrix, (*x.shape[:axis], rows, side, *x.shape[axis + 1 :]))
    flipped = b.reshape(
        b.flip(b.flip(matrix, axis), axis + 1), with_dim(x.shape, axis, rows * side)
    )
    return b.slice(flipped, axis, 0, count)


@lowering("Tile")
def tile_as_expand(b: Builder, x: Value, *, repeats: Shape) -> Value:
    for axis, times in reversed(list(enumerate(repeats))):
        spread = b.expand(b.unsqueeze(x, axis), (*x.shape[:axis], times, *x.shape[axis:]))
        x = b.reshape(spread, with_dim(x.shape, axis, x.shape[axis] * times))
    return x


@lowering("DynamicExpand", tier=Tier.RANK, needs=ITSELF)
def dynamic_expand_at_full_rank(b: Builder, x: Value, shape: Value) -> Results:
    rank = b.source.result.rank
    if x.rank == rank == shape.size:
        return None
    return b.again(b.with_rank(x, rank), b.pad(shape, {0: (rank - shape.size, 0)}, 1))


@lowering("Expand", needs="Tile")
def expand_as_tile(b: Builder, x: Value, *, shape: Shape) -> Value:
    x = b.with_rank(x, len(shape))
    return b.op(
        "Tile", x, repeats=tuple(new // old for new, old in zip(shape, x.shape, strict=True))
    )


@lowering("Expand")
def expand_last_axis_by_matmul(b: Builder, x: Value, *, shape: Shape) -> Value:
    """Concatenating single elements is slow."""
    x = b.with_rank(x, len(shape))
    axis = max((i for i, dim in enumerate(shape) if dim != 1), default=0)
    require(
        is_float(x.dtype) and x.shape[axis] == 1 and int(shape[axis]) > 4, "the last axis stays"
    )
    require(shape[axis] <= FOLD_GROWTH, "its row of ones would make the file much larger")
    could_part_again = len(free_axes(x.shape)) < 2
    column = b.reshape(x, (-1, 1) if could_part_again else x.shape[: axis + 1])
    wide = column @ np.ones((1, int(shape[axis])))
    return b.expand(b.reshape(wide, with_dim(x.shape, axis, shape[axis])), shape)


@lowering("Expand")
def expand_by_concat(b: Builder, x: Value, *, shape: Shape) -> Value:
    if not x.is_live:  # the copies would be folded
        b.afford(*shape)
    x = b.with_rank(x, len(shape))
    for axis in reversed(range(x.rank)):
        while x.shape[axis] != shape[axis]:
            have, wanted = static((x.shape[axis], shape[axis]))
            copies = min(wanted // have, _MOST_COPIES)
            rest = [b.slice(x, axis, 0, wanted % have)] if copies == wanted // have else []
            x = b.concat([x] * copies + rest, axis)
    return x


@lowering("Concat", tier=Tier.FIRST, needs="Pad")
def concat_of_fill_as_pad(b: Builder, *parts: Value, axis: int) -> Results:
    live = [i for i, part in enumerate(parts) if part.is_live]
    fills = {part.splat for part in parts if not part.is_live}
    if len(live) != 1 or len(fills) != 1 or None in fills:
        return None
    before, after = (
        sum(p.shape[axis] for p in side) for side in (parts[: live[0]], parts[live[0] + 1 :])
    )
    return b.pad(parts[live[0]], {axis: (before, after)}, fills.pop())


@lowering("Pad")
def constant_pad_by_concat(b: Builder, x: Value, *, pads: Shape, mode: str, value: float) -> Value:
    require(mode == "constant", "it does not pad with a constant")
    for axis in range(x.rank):
        before, after = (
            b.full(with_dim(x.shape, axis, width), value, x.dtype) for width in pads[axis :: x.rank]
        )
        x = b.concat([before, x, after], axis)
    return x


@lowering("Pad")
def pad_by_gather(b: Builder, x: Value, *, pads: Shape, mode: str, value: float) -> Value:
    require(mode != "constant", "it pads with a constant")
    for axis in range(x.rank):
        before, after = static(pads[axis :: x.rank])
        size = x.shape[axis]
        if mode == "edge":
            first, last = b.slice(x, axis, 0, 1), b.slice(x, axis, size - 1)
            ends = [
                b.expand(end, with_dim(x.shape, axis, n))
                for end, n in ((first, before), (last, after))
            ]
        elif mode == "reflect" and (not isinstance(size, int) or max(before, after) < size):
            ends = [
                b.slice(x, axis, before, 0, -1),
                b.slice(x, axis, size - 2, size - 2 - after, -1),
            ]
        elif before or after:
            b.afford(size + before + after)
            x = b.gather(x, np.pad(np.arange(int(size)), (before, after), mode), axis)  # type: ignore[call-overload]
            continue
        else:
            continue
        x = b.concat([ends[0], x, ends[1]], axis)
    return x
