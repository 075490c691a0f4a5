"""Work on the elements that a mask selects, done on all of them, so no size depends on the data."""

import math

from onnxc.dialects.onnx import BOOL, Builder, Op, Value, is_float, op_sets, product, require
from onnxc.dialects.onnx.dims import depends_on_data
from onnxc.passes.driver.rewrite import pattern

_MOST_DEPTH = 8
_NEUTRAL = {"ReduceMax": -math.inf, "ReduceMean": 0, "ReduceMin": math.inf, "ReduceSum": 0}
_MAY_THROW_ON_INTEGERS = ("Div", "Mod", "Pow")


def _mask_of(places: Value) -> Value:
    """`places` has a row for each, or for a mask that is a vector, perhaps just a number."""
    found = places.op.x.made_by("NonZero") if places.made_by("Reshape", "Transpose") else None
    require(found, "its indices come from no mask")
    assert found
    axes, count = found.result.shape
    if places.made_by("Transpose"):
        require(places.op.attrs["perm"] == (1, 0), "its indices come from no mask")
    else:
        require(axes == 1 and places.shape in ((count,), (count, 1)), "it reorders the indices")
    return found.x


def _selects(op: Op) -> bool:
    if op.kind == "Gather":
        return bool(op.attrs["axis"] == 0 and op.values[1].rank == 1)
    return op.kind == "GatherND" and not op.attrs["batch_dims"] and op.values[1].rank == 2


def _at_every_place(b: Builder, rows: Value, mask: Value, rank: int, depth: int) -> Value:
    """`rows` has `rank` axes, the first along the selected places, or broadcasts to that."""
    op = rows.op
    if rows.rank < rank or rows.shape[0] == 1:
        require(not any(map(depends_on_data, rows.shape)), "its updates mix places")
        return rows if rows.rank < rank else b.squeeze(rows, 0)
    if _selects(op) and _mask_of(op.values[1]) is mask:
        require(op.x.shape[: mask.rank] == mask.shape, "it gathers from a larger tensor")
        return op.x
    require(depth and op.kind in (*op_sets.ELEMENTWISE, "Expand"), "its updates mix places")
    operands = [_at_every_place(b, x, mask, rank, depth - 1) for x in op.values]
    if op.kind == "Expand":
        return operands[0]
    may_throw = op.kind in _MAY_THROW_ON_INTEGERS and not is_float(rows.dtype)
    require(not (may_throw and op.values[1].is_live), "a place left out may divide by zero")
    return b.op(op.kind, *operands, **op.attrs)


@pattern("ScatterND")
def masked_assignment_as_where(
    b: Builder, x: Value, places: Value, updates: Value, *, reduction: str
) -> Value:
    """`x[mask] = f(y[mask])`, for an elementwise `f`."""
    mask = _mask_of(places)
    require(reduction == "none" and places.rank == 2, "it accumulates")
    require(mask.rank and x.shape[: mask.rank] == mask.shape, "the mask covers a part of it")
    new = _at_every_place(b, updates, mask, updates.rank, _MOST_DEPTH)
    selected = b.unsqueeze(b.cast(mask, BOOL), *range(mask.rank, x.rank))
    return b.where(selected, new, x)


@pattern(*_NEUTRAL)
def masked_reduction_in_place(b: Builder, x: Value, *, axes: tuple[int, ...]) -> Value | None:
    """`f(y[mask]).sum()`, and likewise a mean, a maximum or a minimum."""
    if 0 not in axes or not depends_on_data(x.shape[0]) or not is_float(x.dtype):
        return None
    rows, kind = x, b.source.kind
    for _ in range(_MOST_DEPTH):
        if not _selects(rows.op):
            rows = next((v for v in rows.op.values if v.shape[:1] == x.shape[:1]), rows)
    require(_selects(rows.op), "it is of no selection")
    mask = _mask_of(rows.op.values[1])
    selected = b.unsqueeze(b.cast(mask, BOOL), *range(mask.rank, mask.rank + x.rank - 1))
    everywhere = b.expand(
        _at_every_place(b, x, mask, x.rank, _MOST_DEPTH), mask.shape + x.shape[1:]
    )
    over = [*range(mask.rank), *(axis + mask.rank - 1 for axis in axes[1:])]
    y = b.reduce(
        "ReduceSum" if kind == "ReduceMean" else kind,
        b.where(selected, everywhere, _NEUTRAL[kind]),
        over,
    )
    if kind == "ReduceMean":
        count = b.sum(b.retype(selected, x.dtype), range(mask.rank))
        y = y / (b.clip(count, 1) * product(x.shape[axis] for axis in axes[1:]))
    return b.reshape(y, b.source.result.shape)
