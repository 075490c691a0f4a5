"""Work on the elements that a mask selects, done on all of them, so no size depends on the data."""

from onnxc.dialects.onnx import BOOL, Builder, Value, is_float, op_sets, require
from onnxc.dialects.onnx.dims import depends_on_data
from onnxc.passes.driver.rewrite import pattern

_MOST_DEPTH = 8
_MAY_THROW_ON_INTEGERS = ("Div", "Mod", "Pow")


def _mask_of(places: Value) -> Value:
    is_listed = places.made_by("Transpose") and places.op.attrs["perm"] == (1, 0)
    require(is_listed and places.op.x.made_by("NonZero"), "its indices come from no mask")
    return places.op.x.op.x


def _at_every_place(b: Builder, rows: Value, mask: Value, rank: int, depth: int) -> Value:
    """`rows` has `rank` axes, the first along the selected places, or broadcasts to that."""
    op = rows.op
    if rows.rank < rank or rows.shape[0] == 1:
        require(not any(map(depends_on_data, rows.shape)), "its updates mix places")
        return rows if rows.rank < rank else b.squeeze(rows, 0)
    if op.kind == "GatherND" and not op.attrs["batch_dims"] and _mask_of(op.values[1]) is mask:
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
    require(reduction == "none", "it accumulates")
    require(mask.rank and x.shape[: mask.rank] == mask.shape, "the mask covers a part of it")
    new = _at_every_place(b, updates, mask, updates.rank, _MOST_DEPTH)
    selected = b.unsqueeze(b.cast(mask, BOOL), *range(mask.rank, x.rank))
    return b.where(selected, new, x)
