"""The scatters. Constant indices become slices and gathers; live ones are compared with each place.

Where an index repeats and nothing reduces, the last update wins, as on onnxruntime.
"""

import math
from collections.abc import Sequence

import numpy as np

from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx import (
    I64,
    Array,
    Builder,
    DType,
    Value,
    ceildiv,
    is_float,
    is_static,
    product,
    require,
    static,
)
from onnxc.dialects.onnx.dims import depends_on_data, surely_at_least, typical
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.dialects.onnx.tensor_type import extremes
from onnxc.passes.driver.rewrite import ITSELF, Tier, lowering
from onnxc.passes.helpers.operands import unbroadcast, widened
from onnxc.passes.lowerings.indexing import (
    cropped,
    element_numbers,
    from_the_front,
    indexed_rank,
    row_numbers,
)

_COMBINE = {"add": "Add", "mul": "Mul", "max": "Max", "min": "Min"}
_REDUCE = {"add": "ReduceSum", "mul": "ReduceProd", "max": "ReduceMax", "min": "ReduceMin"}

_COMPARISONS_AT_ONCE = 1 << 24
_MOST_COMPARISONS = 1 << 29
_FACTORED_FROM = 1 << 18  # comparisons


def _neutral(reduction: str, dtype: DType) -> float:
    least, most = extremes(dtype)
    return {"add": 0, "mul": 1, "max": least, "min": most}[reduction]


def _combined(b: Builder, old: Value, new: Value, reduction: str) -> Value:
    return new if reduction == "none" else b.op(_COMBINE[reduction], old, new)


def _assigned(
    b: Builder,
    x: Value,
    places: Sequence[Array],
    new: Value,
    reduction: str = "none",
    axis: int = 0,
) -> Value:
    """`x[np.ix_(*places)] = new`, where no place repeats."""
    if axis == len(places):
        return _combined(b, x, new, reduction)
    here = places[axis]
    start, end = int(here[0]), int(here[0]) + len(here)
    if np.array_equal(here, np.arange(start, end)):
        middle = _assigned(b, b.slice(x, axis, start, end), places, new, reduction, axis + 1)
        return b.concat([b.slice(x, axis, 0, start), middle, b.slice(x, axis, end)], axis)
    changed = _assigned(b, b.gather(x, here, axis), places, new, reduction, axis + 1)
    order = np.arange(int(x.shape[axis]))
    order[here] = len(order) + np.arange(len(here))
    return b.gather(b.concat([x, changed], axis), order, axis)


def _scattered_rows(b: Builder, x: Value, rows: Array, updates: Value, reduction: str) -> Value:
    """Scatters into the leading axes of `x` that `rows` count through. They may repeat."""
    width = updates.size // rows.size
    table, updates = b.reshape(x, (-1, width)), b.reshape(updates, (-1, width))
    order = np.argsort(rows.ravel(), kind="stable")
    places, first, repeats = np.unique(rows.ravel()[order], return_index=True, return_counts=True)
    if len(places) == rows.size:
        places = rows.ravel()
    elif reduction == "none":
        updates = b.gather(updates, order[first + repeats - 1], 0)
    else:
        turns = np.arange(repeats.max())
        b.afford(len(places), len(turns), typical(width))
        sources = order.take(first[:, None] + turns, mode="clip")
        sources[turns >= repeats[:, None]] = rows.size  # the neutral row
        padded = b.pad(updates, {0: (0, 1)}, _neutral(reduction, x.dtype))
        # [count + 1, width] -> [places, turns, width] -> [places, width]
        updates = b.squeeze(b.reduce(_REDUCE[reduction], b.gather(padded, sources, 0), 1), 1)
    return b.reshape(_assigned(b, table, [places], updates, reduction), x.shape)


@lowering("ScatterND", "ScatterElements")
def scatter_of_nothing(b: Builder, x: Value, indices: Value, updates: Value, **_: object) -> Value:
    require(updates.size == 0, "it has updates")
    return x


@lowering("ScatterND")
def scatter_nd_as_block(
    b: Builder, x: Value, indices: Value, updates: Value, *, reduction: str
) -> Value:
    """Slice assignment is exported as the coordinates of every element of a block."""
    require(not indices.is_live, "its indices are not constant")
    depth = int(indices.shape[-1])
    coordinates = np.reshape(np.asarray(indices.const), (-1, depth)) % static(x.shape[:depth])
    places = [c[np.sort(np.unique(c, return_index=True)[1])] for c in coordinates.T]
    counts = [len(along) for along in places]
    require(math.prod(counts) == len(coordinates), "its indices do not form a block")
    block = np.stack(np.meshgrid(*places, indexing="ij"), -1).reshape(-1, depth)
    require(np.array_equal(block, coordinates), "its indices do not form a block")
    return _assigned(b, x, places, b.reshape(updates, (*counts, *x.shape[depth:])), reduction)


@lowering("ScatterND")
def scatter_nd_by_rows(
    b: Builder, x: Value, indices: Value, updates: Value, *, reduction: str
) -> Value:
    depth = int(indices.shape[-1])
    rows, width = row_numbers(b, indices, x.shape[:depth]), product(x.shape[depth:])
    if rows.const is not None:
        return _scattered_rows(b, x, rows.const, updates, reduction)
    table, updates = (b.reshape(value, (1, -1, width)) for value in (x, updates))
    rows = b.reshape(rows, (1, 1, -1))
    return b.reshape(_scattered_live(b, table, rows, updates, reduction), x.shape)


@lowering("ScatterElements", tier=Tier.ADAPT, needs=ITSELF)
def scatter_elements_with_spare_places(
    b: Builder, x: Value, indices: Value, updates: Value, *, axis: int, **_: object
) -> Value:
    """For a runtime that wants as many places along the axis as there are updates."""
    places, count = x.shape[axis], indices.shape[axis]
    require(not surely_at_least(places, count), "it has enough places")
    longer = b.pad(x, {axis: (0, count - places if is_static((places, count)) else count)})
    return b.slice(b.again(longer, from_the_front(b, indices, places), updates), axis, 0, places)


@lowering("ScatterElements")
def scatter_elements_by_rows(
    b: Builder, x: Value, indices: Value, updates: Value, *, axis: int, reduction: str
) -> Value:
    require(not indices.is_live, "its indices are not constant")
    counts, narrow = indices.shape, unbroadcast(b, indices)
    rank = indexed_rank(x, narrow, counts, axis)
    narrow = b.reshape(narrow, narrow.shape[:rank])
    rows = element_numbers(b, narrow, static(x.shape[:rank]), counts[:rank], axis)
    require(not rows.is_live, "it has too many indices to work out before the model runs")
    return _scattered_rows(b, x, np.asarray(rows.const), updates, reduction)


@lowering("ScatterElements")
def scatter_elements_by_comparison(
    b: Builder, x: Value, indices: Value, updates: Value, *, axis: int, reduction: str
) -> Value:
    counts, narrow = indices.shape, unbroadcast(b, indices)
    part = cropped(b, x, counts, but=axis)
    # Where the indices differ along later axes, those join the earlier ones.
    place = axis if indexed_rank(part, narrow, counts, axis) == axis + 1 else x.rank - 1
    table, updates, narrow = (b.moveaxis(v, axis, place) for v in (part, updates, narrow))
    shape, width = table.shape, product(table.shape[place + 1 :])
    groups = product(shape[:place])
    rows = from_the_front(b, b.reshape(narrow, narrow.shape[: place + 1]), x.shape[axis])
    rows = b.reshape(b.expand(rows, updates.shape[: place + 1]), (groups, 1, -1))
    # [*before, size, *after] -> [groups, size, width]
    table, updates = (b.reshape(value, (groups, -1, width)) for value in (table, updates))
    table = _scattered_live(b, table, rows, updates, reduction)
    part = b.moveaxis(b.reshape(table, shape), place, axis)
    if part.shape == x.shape:
        return part
    return _assigned(b, x, [np.arange(size) for size in static(part.shape)], part)


def _scattered_live(b: Builder, x: Value, rows: Value, updates: Value, reduction: str) -> Value:
    """x [groups, size, width], rows [groups, 1, count], updates [groups, count, width]."""
    if reduction == "add":
        if is_float(x.dtype):
            b.approximate("a scatter that adds by a matrix product needs finite updates")
        return x + b.cast(_row_sums(b, x, rows, widened(b, updates)), x.dtype)
    work = typical(rows.size * x.shape[1] * (1 if reduction == "none" else x.shape[2]))
    if work > _MOST_COMPARISONS:
        raise OverBudget(f"it needs {work:,} comparisons; the budget is {_MOST_COMPARISONS:,}")
    if work <= _COMPARISONS_AT_ONCE:
        return _scattered_at_once(b, x, rows, updates, reduction)
    count = int(rows.shape[2])
    batch = max(count * _COMPARISONS_AT_ONCE // work, 1)
    for start in range(0, count, batch):
        end = min(start + batch, count)
        some_rows, some_updates = b.slice(rows, 2, start, end), b.slice(updates, 1, start, end)
        x = _scattered_at_once(b, x, some_rows, some_updates, reduction)
    return x


def _scattered_at_once(b: Builder, x: Value, rows: Value, updates: Value, reduction: str) -> Value:
    hit = b.equal(rows, b.positions(x, 1))  # [groups, size, count]
    if rows.shape[2] == 1:
        return b.where(hit, _combined(b, x, updates, reduction), x)
    if reduction == "none":
        last = b.max(b.retype(hit) * (b.positions(rows, 2, np.float32) + 1), 2)  # 0 for no update
        source = b.expand(b.retype(b.relu(last - 1), I64), x.shape)
        if depends_on_data(rows.shape[2]):  # there may be no update to gather
            updates = b.concat([updates, b.slice(x, 1, 0, 1)], 1)
        return b.where(last > 0, b.op("GatherElements", updates, source, axis=1), x)
    # [groups, size, count, 1] over [groups, 1, count, width]
    spread = b.where(b.unsqueeze(hit, 3), b.unsqueeze(updates, 1), _neutral(reduction, x.dtype))
    return _combined(b, x, b.squeeze(b.reduce(_REDUCE[reduction], spread, 2), 2), reduction)


def _row_sums(b: Builder, x: Value, rows: Value, updates: Value) -> Value:
    """A long table is taken as pages of lines, so that neither one-hot matrix is large."""
    groups, size, width = x.shape
    lines = max(math.isqrt(typical(size) // typical(width)), 1)
    if lines == 1 or typical(rows.size * size) < _FACTORED_FROM:
        return b.retype(b.equal(rows, b.positions(x, 1)), updates.dtype) @ updates
    pages, page = ceildiv(size, lines), rows / lines
    on_page = b.equal(page, b.reshape(b.iota(pages), (1, pages, 1)))
    line = b.reshape(rows - page * lines, (groups, -1, 1, 1))
    on_line = b.equal(line, np.arange(lines).reshape(1, 1, lines, 1))
    spread = b.retype(on_line, updates.dtype) * b.unsqueeze(updates, 2)
    # [groups, pages, count] @ [groups, count, lines*width] -> [groups, pages, lines*width]
    sums = b.retype(on_page, updates.dtype) @ b.reshape(spread, (groups, -1, lines * width))
    return b.slice(b.reshape(sums, (groups, -1, width)), 1, 0, size)


@lowering("TensorScatter")
def tensor_scatter_by_position(
    b: Builder, cache: Value, update: Value, starts: Value | None = None, *, axis: int, mode: str
) -> Value:
    size, length = cache.shape[axis], update.shape[axis]
    start = 0 if starts is None else starts.splat
    if start is not None and (mode == "linear" or start + length <= size):
        before, after = b.slice(cache, axis, 0, start), b.slice(cache, axis, start + length)
        return b.concat([before, update, after], axis)
    assert starts is not None
    source = b.positions(cache, axis) - b.reshape(starts, with_dim((1,) * cache.rank, 0, -1))
    if mode == "circular":
        source = b.op("Mod", source, size, fmod=0)
    if length == 1:
        return b.where(b.equal(source, 0), update, cache)
    nearest = b.maximum(b.minimum(source, length - 1), 0)
    spread = b.op("GatherElements", update, b.expand(nearest, cache.shape), axis=axis)
    return b.where(b.equal(source, nearest), spread, cache)
