"""Ops that are too large for one GPU dispatch, as a Concat of pieces that are not.

A Slice is dispatched over its result and a Concat over each part, so both take an axis of any
length. Neighbouring ops cut alike, and the Concat and Slices between them cancel.
"""

from collections.abc import Sequence
from typing import Any

from onnxc.dialects.barracuda import dispatch
from onnxc.dialects.barracuda.conditions import REDUCTIONS
from onnxc.dialects.onnx import (
    Builder,
    Op,
    Shape,
    Value,
    ceildiv,
    op_sets,
    product,
    require,
    static,
)
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.passes.driver.rewrite import Results, Tier, lowering

_WINDOWS = ("Conv", "MaxPool", "AveragePool")
_ALONG_AN_AXIS = ("Slice", "Gather", "Concat", "ArgMax", "ArgMin", *dispatch.SOFTMAXES)
_MOST_CUTS = 1024
_MOST_PIECES = 4  # times the fewest, to make them equal


def _cuts(length: int, most: int) -> list[tuple[int, int]]:
    require(most > 0, "a piece of one element is still too large for the GPU")
    fewest = int(ceildiv(length, most))
    require(fewest <= _MOST_CUTS, f"it would take over {_MOST_CUTS:,} pieces")
    equal = (count for count in range(fewest, _MOST_PIECES * fewest) if length % count == 0)
    step = int(ceildiv(length, next(equal, fewest)))
    return [(start, min(start + step, length)) for start in range(0, length, step)]


def _operand_axes(op: Op, axis: int) -> Sequence[int | None] | None:
    """Where the op treats each place along an axis of its result alone: that axis in each operand
    that has it."""
    rank, attrs, others = op.result.rank, op.attrs, [None] * (len(op.values) - 1)

    def broadcast(x: Value) -> int | None:
        own = axis - rank + x.rank
        return own if own >= 0 and x.shape[own] != 1 else None

    if op.kind in op_sets.ELEMENTWISE:
        return [*map(broadcast, op.values)]
    if op.kind == "Transpose":
        return [attrs["perm"][axis]]
    if op.kind == "MatMul" and min(x.rank for x in op.values) > 1:
        left, right = map(broadcast, op.values)
        return [None if axis == rank - 1 else left, None if axis == rank - 2 else right]
    if op.kind == "Gemm":
        left, right = int(attrs["transA"]), 1 - attrs["transB"]
        return [*((None, right) if axis else (left, None)), *map(broadcast, op.values[2:])]
    if op.kind == "Gather" and axis == attrs["axis"]:
        return [None, 0] if op.x.rank == rank else None
    if op.x.rank != rank or op.x.shape[axis] != op.result.shape[axis]:
        return None
    if op.kind in _ALONG_AN_AXIS and axis != attrs["axis"]:
        return [axis] * len(op.values) if op.kind == "Concat" else [axis, *others]
    is_untouched = (
        op.kind in (*REDUCTIONS, "Tile")
        or (op.kind == "Pad" and not any(attrs["pads"][axis::rank]))
        or (op.kind in op_sets.GLOBAL_POOLS and axis < 2)
    )
    return [axis] if is_untouched else None


@lowering(
    *op_sets.ELEMENTWISE,
    *op_sets.GLOBAL_POOLS,
    *REDUCTIONS,
    *_ALONG_AN_AXIS,
    *"Transpose MatMul Gemm Pad Tile".split(),
    tier=Tier.FIRST,
    dialect="barracuda",
)
def large_op_in_pieces(b: Builder, *operands: Any, **_: Any) -> Results:
    op = b.source
    if (limit := dispatch.exceeded(op)) is None:
        return None
    choices = []
    for axis, length in enumerate(op.result.shape):
        if isinstance(length, int) and length > 1 and (own := _operand_axes(op, axis)):
            cut = [(op.result, axis), *zip(op.values, own, strict=True)]
            if any(x is limit.x and place in limit.axes for x, place in cut):
                choices.append((length, axis, own))
    require(choices, "it works along the axis that is too long for the GPU")
    length, axis, own = max(choices)

    def piece(start: int, end: int) -> Value:
        pairs = zip(op.values, own, strict=True)
        return b.again(*(x if a is None else b.slice(x, a, start, end) for x, a in pairs))

    most = limit.most * length // dispatch.at_least(limit.size)
    return b.concat([piece(*cut) for cut in _cuts(length, most)], axis)


def _is_long(x: Value, axis: int) -> bool:
    size = x.shape[axis]
    return axis > 0 and isinstance(size, int) and size > dispatch.LONGEST_AXIS


def _axis_cuts(x: Value, axis: int) -> list[tuple[int, int]]:
    return _cuts(int(x.shape[axis]), dispatch.LONGEST_AXIS)


def _pieces(b: Builder, x: Value, axis: int) -> list[Value]:
    if not _is_long(x, axis):
        return [x]
    return [b.slice(x, axis, *cut) for cut in _axis_cuts(x, axis)]


@lowering("Slice", tier=Tier.FIRST, dialect="barracuda")
def long_slice_in_pieces(
    b: Builder, x: Value, *, axis: int, start: int, step: int, **_: Any
) -> Results:
    if not _is_long(b.source.result, axis) or step < 1:
        return None
    cuts = [
        (start + i * step, start + (j - 1) * step + 1) for i, j in _axis_cuts(b.source.result, axis)
    ]
    return b.concat([b.slice(x, axis, *cut, step) for cut in cuts], axis)


@lowering("Concat", tier=Tier.FIRST, dialect="barracuda")
def long_concat_of_pieces(b: Builder, *parts: Value, axis: int) -> Results:
    if not _is_long(b.source.result, axis):
        return None
    pieces = [piece for part in parts for piece in _pieces(b, part, axis)]
    if len(set(pieces)) == 1:  # the importer would make a Tile of that
        pieces[0] = b.maximum(pieces[0], pieces[0])
    return b.concat(pieces, axis)


@lowering("Tile", "Expand", tier=Tier.FIRST, dialect="barracuda")
def large_repetition_in_pieces(b: Builder, x: Value, **_: Any) -> Results:
    """Axis by axis: as many copies as fit in a dispatch, and then copies of those."""
    if dispatch.exceeded(b.source) is None:
        return None
    shape = b.source.result.shape
    x = b.with_rank(x, len(shape))
    for axis in sorted(range(x.rank), key=lambda axis: _is_long(b.source.result, axis)):
        if x.shape[axis] != shape[axis]:
            length, ones = int(x.shape[axis]), (1,) * x.rank
            cuts = _cuts(int(shape[axis]) // length, max(dispatch.LONGEST_AXIS // length, 1))
            copies = [b.op("Tile", x, repeats=with_dim(ones, axis, j - i)) for i, j in cuts]
            x = b.concat(copies, axis)
    return x


@lowering(*_WINDOWS, tier=Tier.FIRST, dialect="barracuda")
def long_window_op_in_pieces(b: Builder, x: Value, *weights: Any, **attrs: Any) -> Results:
    result = b.source.result
    axis = next((a for a in range(2, x.rank) if _is_long(x, a) or _is_long(result, a)), None)
    if axis is None or len(b.source.results) > 1:
        return None
    side, pads = axis - 2, list(static(attrs["pads"]))
    kernel = weights[0].shape[2:] if weights else attrs["kernel_shape"]
    stride, reach = attrs["strides"][side], (kernel[side] - 1) * attrs["dilations"][side] + 1
    length, before, pieces = int(x.shape[axis]), pads[side], []
    for first, last in _cuts(int(result.shape[axis]), (dispatch.LONGEST_AXIS - reach) // stride):
        start, end = first * stride - before, (last - 1) * stride + reach - before
        pads[side :: x.rank - 2] = max(-start, 0), max(end - length, 0)
        piece = b.slice(x, axis, max(start, 0), min(end, length))
        pieces.append(b.again(piece, *weights, pads=tuple(pads)))
    return b.concat(pieces, axis)


def _long_axis(x: Value) -> int | None:
    return next((axis for axis in range(x.rank) if _is_long(x, axis)), None)


def _in_rows(x: Value, axis: int) -> tuple[int, list[tuple[int, int]]]:
    """The width of the longest equal rows that a long axis folds into, and cuts between rows."""
    length, widest = int(x.shape[axis]), _axis_cuts(x, axis)[0][1]
    width = next(n for n in range(widest, 0, -1) if length % n == 0)
    return width, _cuts(length // width, dispatch.LONGEST_AXIS // width)


def _folded(b: Builder, x: Value, shape: Shape, axis: int, width: int) -> Value:
    """[..., length, ...] -> [..., rows, width, ...], or a vector if the length is a prime."""
    if width > 1:
        return b.reshape(x, (*shape[:axis], shape[axis] // width, width, *shape[axis + 1 :]))
    require(product(shape[:axis]) == 1, "its long axis does not fold")
    return b.reshape(x, (shape[axis], *shape[axis + 1 :]))  # the batch may have any length


@lowering("Reshape", tier=Tier.FIRST, dialect="barracuda")
def long_reshape_in_pieces(b: Builder, x: Value, *, shape: Shape) -> Results:
    """The importer puts a Transpose on either side, which no long axis may pass through."""
    if (axis := _long_axis(x)) is not None:
        for kept, length in enumerate(shape):
            if (product(shape[:kept]), length) == (product(x.shape[:axis]), x.shape[axis]):
                pieces = _pieces(b, x, axis)
                return b.concat(
                    [b.reshape(p, with_dim(shape, kept, p.shape[axis])) for p in pieces], kept
                )
        width, cuts = _in_rows(x, axis)
        pieces = [b.slice(x, axis, i * width, j * width) for i, j in cuts]
        rows = [_folded(b, piece, piece.shape, axis, width) for piece in pieces]
        return b.reshape(b.concat(rows, axis if width > 1 else 0), shape)
    if (axis := _long_axis(b.source.result)) is None:
        return None
    width, cuts = _in_rows(b.source.result, axis)
    folded, along = _folded(b, x, shape, axis, width), axis if width > 1 else 0
    pieces = [
        b.reshape(b.slice(folded, along, i, j), with_dim(shape, axis, (j - i) * width))
        for i, j in cuts
    ]
    return b.concat(pieces, axis)
