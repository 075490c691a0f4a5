"""The same op at rank 4, between Reshapes. Those of neighbouring ops cancel."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from onnxc.dialects.onnx import Builder, Shape, Value, op_sets, product, require
from onnxc.dialects.onnx.shape_rules import padded
from onnxc.passes.rewrite import ITSELF, Results, Tier, lowering

RANK = 4


def around(x: Value, axis: int) -> Shape:
    """The shape of `x` as (all before, the axis, all after)."""
    return product(x.shape[:axis]), x.shape[axis], product(x.shape[axis + 1 :])


def _merged(shape: Shape, groups: Sequence[Sequence[int]]) -> Shape:
    return padded(tuple(product(shape[axis] for axis in group) for group in groups), RANK)


def _like_results(b: Builder, results: Sequence[Value]) -> list[Value]:
    return [b.reshape(new, old.shape) for new, old in zip(results, b.source.results, strict=True)]


@lowering(*op_sets.ELEMENTWISE, tier=Tier.RANK, needs=ITSELF)
def elementwise_at_rank_4(b: Builder, *operands: Value, **_: Any) -> Results:
    shape = b.source.result.shape
    if all(x.rank == RANK for x in operands):
        return None
    if len(shape) <= RANK:
        return b.reshape(b.again(*(b.with_rank(x, RANK) for x in operands)), shape)
    shapes = [padded(x.shape, len(shape)) for x in operands]
    # Neighbouring axes merge where each operand has both or broadcasts over both.
    axes = [axis for axis, dim in enumerate(shape) if dim != 1]
    groups = [
        list(g) for _, g in groupby(axes, lambda axis: [s[axis] == shape[axis] for s in shapes])
    ]
    if len(groups) > RANK:
        first = groups[len(groups) - RANK][-1] + 1
        return b.again(*(_filled_up_to(b, x, shape, first) for x in operands))
    merged = [b.reshape(x, _merged(s, groups)) for x, s in zip(operands, shapes, strict=True)]
    return b.reshape(b.again(*merged), shape)


def _filled_up_to(b: Builder, x: Value, shape: Shape, axis: int) -> Value:
    own = padded(x.shape, len(shape))
    return x if product(own[:axis]) == 1 else b.expand(x, shape[:axis] + own[axis:])


_ALONG_AN_AXIS = ("Slice", "Concat", "Softmax", "LogSoftmax", "ArgMax", "ArgMin", "TopK", "CumSum")


@lowering(*_ALONG_AN_AXIS, tier=Tier.RANK, needs=ITSELF)
def axis_op_at_rank_4(b: Builder, *operands: Value, axis: int, **attrs: Any) -> Results:
    rank = operands[0].rank
    if rank == RANK:
        return None
    if rank < RANK:
        fitted, axis = [b.with_rank(x, RANK) for x in operands], axis + RANK - rank
    elif axis == rank - 1:
        fitted, axis = [b.reshape(x, (1, 1, *around(x, axis)[:2])) for x in operands], 3
    else:
        fitted, axis = [b.reshape(x, (1, *around(x, axis))) for x in operands], 2
    return _like_results(
        b, b.results(b.source.kind, len(b.source.results), *fitted, axis=axis, **attrs)
    )


@lowering(*op_sets.REDUCTIONS, tier=Tier.RANK, needs=ITSELF)
def reduction_at_rank_4(b: Builder, x: Value, *, axes: tuple[int, ...]) -> Results:
    if x.rank == RANK:
        return None
    groups = [[axis] for axis in range(x.rank)]
    if x.rank > RANK:
        groups = [list(group) for _, group in groupby(range(x.rank), axes.__contains__)]
        require(len(groups) <= RANK, "its axes do not merge into four")
    reduced = [i - len(groups) for i, group in enumerate(groups) if group[0] in axes]
    result = b.reduce(b.source.kind, b.reshape(x, _merged(x.shape, groups)), reduced)
    return b.reshape(result, b.source.result.shape)


@lowering("Gather", tier=Tier.RANK, needs=ITSELF)
def gather_at_rank_4(b: Builder, x: Value, indices: Value, *, axis: int) -> Results:
    if x.rank == RANK and indices.rank == 1:
        return None
    if x.rank <= RANK:
        x, axis = b.with_rank(x, RANK), axis + RANK - x.rank
    else:
        x, axis = b.reshape(x, (1, *around(x, axis))), 2
    return b.reshape(b.gather(x, b.reshape(indices, (-1,)), axis), b.source.result.shape)


@lowering("Pad", tier=Tier.RANK, needs=ITSELF)
def pad_at_rank_4(b: Builder, x: Value, *, pads: Shape, mode: str, value: float) -> Results:
    if x.rank >= RANK:
        return None
    widths = {axis - x.rank: (pads[axis], pads[axis + x.rank]) for axis in range(x.rank)}
    return b.reshape(b.pad(b.with_rank(x, RANK), widths, value, mode), b.source.result.shape)


@lowering("Pad", tier=Tier.RANK, needs=ITSELF)
def pad_as_height(b: Builder, x: Value, *, pads: Shape, mode: str, value: float) -> Results:
    """One axis at a time, each as the height of an image."""
    if x.rank == RANK and not any(pads[i] or pads[i + RANK] for i in (0, 1, 3)):
        return None
    for axis in range(x.rank):
        before, after = pads[axis], pads[axis + x.rank]
        if before or after:
            image = b.pad(b.reshape(x, (1, *around(x, axis))), {2: (before, after)}, value, mode)
            x = b.reshape(image, (*x.shape[:axis], image.shape[2], *x.shape[axis + 1 :]))
    return x


@lowering("Expand", tier=Tier.RANK, needs=ITSELF)
def expand_at_rank_4(b: Builder, x: Value, *, shape: Shape) -> Results:
    if x.rank == len(shape) == RANK:
        return None
    if len(shape) <= RANK:
        return b.reshape(b.expand(b.with_rank(x, RANK), padded(shape, RANK)), shape)
    x = b.with_rank(x, len(shape))
    for axis in reversed(range(x.rank)):
        outer, _, inner = around(x, axis)
        if x.shape[axis] != shape[axis]:
            spread = b.expand(b.reshape(x, (1, *around(x, axis))), (1, outer, shape[axis], inner))
            x = b.reshape(spread, x.shape[:axis] + shape[axis:])
    return x


@lowering("Tile", tier=Tier.RANK, needs=ITSELF)
def tile_at_rank_4(b: Builder, x: Value, *, repeats: Shape) -> Results:
    if x.rank >= RANK:
        return None
    return b.reshape(
        b.again(b.with_rank(x, RANK), repeats=padded(repeats, RANK)), b.source.result.shape
    )


@lowering("Transpose", tier=Tier.RANK)
def transpose_at_rank_4(b: Builder, x: Value, *, perm: tuple[int, ...]) -> Results:
    if x.rank == RANK:
        return None
    shape = b.source.result.shape
    if x.rank < RANK:
        extra = RANK - x.rank
        wider = b.transpose(b.with_rank(x, RANK), [*range(extra), *(axis + extra for axis in perm)])
        return b.reshape(wider, shape)
    blocks = _blocks_that_move_together(x.shape, perm)
    order = sorted(blocks)

    def size(some: Sequence[Sequence[int]]) -> Any:
        return product(x.shape[axis] for block in some for axis in block)

    if len(blocks) <= RANK:
        merged = b.reshape(x, [size([block]) for block in order])
        return b.reshape(b.transpose(merged, map(order.index, blocks)), shape)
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
