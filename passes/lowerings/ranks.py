"""The same op at the target's preferred rank, between Reshapes. Those of neighbours cancel."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from onnxc.dialects.onnx import Builder, Shape, Value, op_sets, product, require
from onnxc.dialects.onnx.dims import free_axes
from onnxc.dialects.onnx.shape_rules import padded
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering

_IMAGE_RANK = 4


def around(x: Value, axis: int) -> Shape:
    """The shape of `x` as (all before, the axis, all after)."""
    return product(x.shape[:axis]), x.shape[axis], product(x.shape[axis + 1 :])


def _merged(b: Builder, x: Value, shape: Shape, groups: Sequence[Sequence[int]]) -> Value:
    return _fitted(b, x, tuple(product(shape[axis] for axis in group) for group in groups))


def _fitted(b: Builder, x: Value, shape: Shape) -> Value:
    return b.reshape(x, padded(shape, b.preferred_rank))


def _like_results(b: Builder, results: Sequence[Value]) -> list[Value]:
    return [b.reshape(new, old.shape) for new, old in zip(results, b.source.results, strict=True)]


@lowering(*op_sets.BROADCASTING, tier=Tier.RANK, needs=ITSELF)
def number_at_the_rank_of_the_result(b: Builder, *operands: Value, **_: Any) -> Results:
    """Where a computed number is all that does not fit, the large tensor need not be reshaped."""
    result = b.source.result
    numbers = [x for x in operands if x.is_live and x.size == 1 and x.rank < 2]
    if not numbers or result.size == 1 or not 2 <= result.rank < b.preferred_rank:
        return None
    return b.again(*(b.with_rank(x, result.rank) if x in numbers else x for x in operands))


@lowering(*op_sets.ELEMENTWISE, tier=Tier.RANK, needs=ITSELF)
def elementwise_at_preferred_rank(b: Builder, *operands: Value, **_: Any) -> Results:
    rank = b.preferred_rank
    shape = b.source.result.shape
    if all(x.rank == rank for x in operands):
        return None
    shapes = [padded(x.shape, len(shape)) for x in operands]
    if len(shape) <= rank:
        # Several free sizes pass through a Reshape most easily on their own axes. The new axes
        # come right behind them, since some kernels make a call for each row.
        free = free_axes(shape)
        cut, ones = free[-1] + 1 if len(free) > 1 else 0, (1,) * (rank - len(shape))
        views = map(b.reshape, operands, (own[:cut] + ones + own[cut:] for own in shapes))
        return b.reshape(b.again(*views), shape)
    groups = _axes_that_merge(shapes, shape)
    if len(groups) > rank:
        first = groups[len(groups) - rank][-1] + 1
        return b.again(*(_filled_up_to(b, x, shape, first) for x in operands))
    merged = [_merged(b, x, s, groups) for x, s in zip(operands, shapes, strict=True)]
    return b.reshape(b.again(*merged), shape)


def _axes_that_merge(operands: Sequence[Shape], shape: Shape) -> list[list[int]]:
    """Neighbours of which each operand has both or broadcasts over both, at whatever size."""

    def kind(axis: int) -> int | list[bool]:
        sizes = [each[axis] for each in operands]
        is_known = all(size in (1, shape[axis]) for size in sizes)
        return [size == 1 for size in sizes] if is_known else axis

    axes = [axis for axis, size in enumerate(shape) if size != 1]
    return [list(group) for _, group in groupby(axes, kind)]


def _filled_up_to(b: Builder, x: Value, shape: Shape, axis: int) -> Value:
    own = padded(x.shape, len(shape))
    return x if product(own[:axis]) == 1 else b.expand(x, shape[:axis] + own[axis:])


_ALONG_AN_AXIS = ("Slice", "Concat", "Softmax", "LogSoftmax", "ArgMax", "ArgMin", "TopK", "CumSum")


@lowering(*_ALONG_AN_AXIS, tier=Tier.RANK, needs=ITSELF)
def axis_op_at_preferred_rank(b: Builder, *operands: Value, axis: int, **attrs: Any) -> Results:
    rank = b.preferred_rank
    own = operands[0].rank
    if own == rank:
        return None
    if own < rank:
        fitted, axis = [b.with_rank(x, rank) for x in operands], axis + rank - own
    elif axis == own - 1:
        fitted, axis = [_fitted(b, x, around(x, axis)[:2]) for x in operands], rank - 1
    else:
        fitted, axis = [_fitted(b, x, around(x, axis)) for x in operands], rank - 2
    return _like_results(
        b, b.results(b.source.kind, len(b.source.results), *fitted, axis=axis, **attrs)
    )


@lowering(*op_sets.REDUCTIONS, tier=Tier.RANK, needs=ITSELF)
def reduction_at_preferred_rank(b: Builder, x: Value, *, axes: tuple[int, ...]) -> Results:
    rank = b.preferred_rank
    if x.rank == rank:
        return None
    groups = [[axis] for axis in range(x.rank)]
    if x.rank > rank:
        groups = [list(group) for _, group in groupby(range(x.rank), axes.__contains__)]
        require(len(groups) <= rank, "its axes do not merge into that few")
    reduced = [i - len(groups) for i, group in enumerate(groups) if group[0] in axes]
    result = b.reduce(b.source.kind, _merged(b, x, x.shape, groups), reduced)
    return b.reshape(result, b.source.result.shape)


@lowering("Gather", tier=Tier.RANK, needs=ITSELF)
def gather_at_preferred_rank(b: Builder, x: Value, indices: Value, *, axis: int) -> Results:
    rank = b.preferred_rank
    if x.rank == rank and indices.rank == 1:
        return None
    if x.rank <= rank:
        x, axis = b.with_rank(x, rank), axis + rank - x.rank
    else:
        x, axis = _fitted(b, x, around(x, axis)), rank - 2
    return b.reshape(b.gather(x, b.reshape(indices, (-1,)), axis), b.source.result.shape)


@lowering("Pad", tier=Tier.RANK, needs=ITSELF)
def pad_at_preferred_rank(b: Builder, x: Value, *, pads: Shape, mode: str, value: float) -> Results:
    rank = b.preferred_rank
    if x.rank >= rank:
        return None
    widths = {axis - x.rank: (pads[axis], pads[axis + x.rank]) for axis in range(x.rank)}
    return b.reshape(b.pad(b.with_rank(x, rank), widths, value, mode), b.source.result.shape)


@lowering("Pad", tier=Tier.RANK, needs=ITSELF)
def pad_as_height(b: Builder, x: Value, *, pads: Shape, mode: str, value: float) -> Results:
    """One axis at a time, each as the height of an image."""
    if x.rank == _IMAGE_RANK and not any(pads[i] or pads[i + x.rank] for i in (0, 1, 3)):
        return None
    for axis in range(x.rank):
        before, after = pads[axis], pads[axis + x.rank]
        if before or after:
            image = b.pad(b.reshape(x, (1, *around(x, axis))), {2: (before, after)}, value, mode)
            x = b.reshape(image, (*x.shape[:axis], image.shape[2], *x.shape[axis + 1 :]))
    return x


@lowering("Expand", tier=Tier.RANK, needs=ITSELF)
def expand_at_preferred_rank(b: Builder, x: Value, *, shape: Shape) -> Results:
    rank = b.preferred_rank
    if x.rank == len(shape) == rank:
        return None
    if len(shape) <= rank:
        return b.reshape(b.expand(b.with_rank(x, rank), padded(shape, rank)), shape)
    x = b.with_rank(x, len(shape))
    for axis in reversed(range(x.rank)):
        outer, _, inner = around(x, axis)
        if x.shape[axis] != shape[axis]:
            spread = b.expand(_fitted(b, x, around(x, axis)), (outer, shape[axis], inner))
            x = b.reshape(spread, x.shape[:axis] + shape[axis:])
    return x


@lowering("Tile", tier=Tier.RANK, needs=ITSELF)
def tile_at_preferred_rank(b: Builder, x: Value, *, repeats: Shape) -> Results:
    rank = b.preferred_rank
    if x.rank >= rank:
        return None
    return b.reshape(
        b.again(b.with_rank(x, rank), repeats=padded(repeats, rank)), b.source.result.shape
    )


@lowering("Transpose", tier=Tier.RANK)
def transpose_at_preferred_rank(b: Builder, x: Value, *, perm: tuple[int, ...]) -> Results:
    rank = b.preferred_rank
    if x.rank == rank:
        return None
    shape = b.source.result.shape
    if x.rank < rank:
        extra = rank - x.rank
        wider = b.transpose(b.with_rank(x, rank), [*range(extra), *(axis + extra for axis in perm)])
        return b.reshape(wider, shape)
    blocks = _blocks_that_move_together(x.shape, perm)
    order = sorted(blocks)

    def size(some: Sequence[Sequence[int]]) -> Any:
        return product(x.shape[axis] for block in some for axis in block)

    if len(blocks) <= rank:
        merged = b.reshape(x, [size([block]) for block in order])
        return b.reshape(b.transpose(merged, map(order.index, blocks)), shape)
    require(rank >= 4, "two runs of axes swap among four")
    moved = x
    for place, block in enumerate(blocks):  # each step swaps two neighbouring runs of blocks
        if (found := order.index(block)) != place:
            parts = order[:place], order[place:found], [block], order[found + 1 :]
            moved = b.transpose(b.reshape(moved, map(size, parts)), (0, 2, 1, 3))
            order.insert(place, order.pop(found))
    return b.reshape(moved, shape)


def _blocks_that_move_together(shape: Shape, perm: Sequence[int]) -> list[list[int]]:
    """Runs of axes that are neighbours before and after, in the order of the result."""
    kept = [axis for axis, dim in enumerate(shape) if dim != 1]
    blocks: list[list[int]] = []
    for axis in filter(kept.__contains__, perm):
        if blocks and kept.index(axis) == kept.index(blocks[-1][-1]) + 1:
            blocks[-1].append(axis)
        else:
            blocks.append([axis])
    return blocks
