"""GatherElements and GatherND as a plain Gather, and the ops that select by position."""

from onnxc.dialects.onnx import (
    I64,
    Builder,
    Dim,
    DType,
    Shape,
    Value,
    is_float,
    is_static,
    product,
    require,
)
from onnxc.dialects.onnx.ranges import is_nonnegative
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.passes.driver.rewrite import lowering
from onnxc.passes.helpers.operands import unbroadcast, widened

_EXACT_IN_FLOAT32 = 1 << 24


def from_the_front(b: Builder, indices: Value, sizes: Dim | Shape, dtype: DType = I64) -> Value:
    """Indices as `dtype`, with those that count from the end turned round."""
    places = b.retype(indices, dtype)
    if is_nonnegative(places):
        return places
    if is_float(dtype):  # with no comparison, which runtimes of floats alone tend to lack
        return b.relu(places + b.clip(-places, 0, 1) * b.dims(sizes, dtype))
    return places + b.retype(places < 0, dtype) * b.dims(sizes, dtype)


def row_numbers(b: Builder, indices: Value, sizes: Shape) -> Value:
    """Coordinates along the last axis of `indices`, as places in the flattened `sizes`."""
    indices = from_the_front(b, indices, sizes)
    if len(sizes) > 1:
        _require_exact(indices, product(sizes))
        strides = [product(sizes[axis + 1 :]) for axis in range(len(sizes))]
        indices = b.sum(indices * b.dims(strides), -1)
    return b.squeeze(indices, -1)


def element_numbers(b: Builder, indices: Value, sizes: Shape, counts: Shape, axis: int) -> Value:
    """Places in the flattened `sizes`, for indices along one axis that broadcast to `counts`."""
    _require_exact(indices, product(sizes))
    strides = [product(sizes[i + 1 :]) for i in range(len(sizes))]
    places, offsets = from_the_front(b, indices, sizes[axis]), b.const(0, I64)
    for i, count in enumerate(counts):
        if i != axis and count != 1:
            along = b.reshape(b.iota(count), with_dim((1,) * len(counts), i, count))
            offsets += along * strides[i]
    places = places if strides[axis] == 1 else places * strides[axis]
    return b.expand(places if offsets.splat == 0 else places + offsets, counts)


def _require_exact(indices: Value, places: Dim) -> None:
    exact = not indices.is_live or not is_static((places,)) or places <= _EXACT_IN_FLOAT32
    require(exact, f"it counts {places} places, more than float32 tells apart")


def indexed_rank(x: Value, indices: Value, counts: Shape, axis: int) -> int:
    """How many leading axes the unbroadcast `indices` tell apart. The others move as whole rows."""
    rank = x.rank
    while (
        rank > axis + 1 and indices.shape[rank - 1] == 1 and counts[rank - 1] == x.shape[rank - 1]
    ):
        rank -= 1
    return rank


def cropped(b: Builder, x: Value, counts: Shape, but: int) -> Value:
    for axis, count in enumerate(counts):
        x = x if axis == but else b.slice(x, axis, 0, count)
    return x


@lowering("GatherElements", rival=True)
def gather_elements_as_flat_gather(b: Builder, x: Value, indices: Value, *, axis: int) -> Value:
    counts, narrow = indices.shape, unbroadcast(b, indices)
    rank = indexed_rank(x, narrow, counts, axis)
    narrow = b.reshape(narrow, narrow.shape[:rank])
    places = element_numbers(b, narrow, x.shape[:rank], counts[:rank], axis)
    table = b.reshape(x, (product(x.shape[:rank]), product(x.shape[rank:])))
    # [rows, width] at [count] -> [count, width]
    return b.reshape(b.gather(table, b.reshape(places, (-1,)), 0), counts)


@lowering("GatherElements", rival=True)
def gather_elements_by_one_hot(b: Builder, x: Value, indices: Value, *, axis: int) -> Value:
    require(indices.is_live and x.dtype != object, "it has constant indices, or holds strings")
    counts, size = indices.shape, x.shape[axis]
    outer, inner = product(counts[:axis]), product(counts[axis + 1 :])
    table = b.reshape(cropped(b, x, counts, but=axis), (outer, 1, size, inner))
    wanted = b.reshape(from_the_front(b, indices, size), (outer, counts[axis], 1, inner))
    hit = b.equal(wanted, b.positions(table, 2))
    # hit [outer, count, size, inner] picks from table [outer, 1, size, inner]
    summable = table if x.dtype.itemsize >= 4 else widened(b, table)
    return b.retype(b.reshape(b.sum(b.where(hit, summable, 0), 2), counts), x.dtype)


@lowering("GatherND")
def gather_nd_as_flat_gather(b: Builder, x: Value, indices: Value, *, batch_dims: int) -> Value:
    rank = batch_dims + int(indices.shape[-1])
    batch, sizes = product(x.shape[:batch_dims]), x.shape[batch_dims:rank]
    # [*batch, ..., len(sizes)] -> [batch, count]
    places = b.reshape(row_numbers(b, indices, sizes), (batch, -1))
    if batch != 1:
        _require_exact(indices, batch * product(sizes))
        places += b.positions(places, 0) * product(sizes)
    table = b.reshape(x, (product(x.shape[:rank]), product(x.shape[rank:])))
    # [batch*rows, width] at [batch*count] -> [batch*count, width]
    return b.reshape(b.gather(table, b.reshape(places, (-1,)), 0), b.source.result.shape)


@lowering("ReverseSequence")
def reverse_sequence_as_gather(
    b: Builder, x: Value, lengths: Value, *, batch_axis: int, time_axis: int
) -> Value:
    time = b.positions(x, time_axis)
    ends = b.reshape(lengths, with_dim((1,) * x.rank, batch_axis, x.shape[batch_axis]))
    source = b.where(time < ends, ends - (time + 1), time)
    return b.op("GatherElements", x, b.expand(source, x.shape), axis=time_axis)


@lowering("OneHot")
def one_hot_by_comparison(
    b: Builder, indices: Value, values: Value, *, depth: Dim, axis: int
) -> Value:
    wanted = b.unsqueeze(from_the_front(b, indices, depth), axis)
    hit = b.equal(wanted, b.positions(b.source.result, axis))
    off, on = b.split(b.reshape(values, (2,)), 0, 2)
    return b.retype(hit, values.dtype) if (off.splat, on.splat) == (0, 1) else b.where(hit, on, off)


@lowering("Trilu", "DynamicTrilu")
def trilu_by_mask(
    b: Builder, x: Value, live_k: Value | None = None, *, upper: int, k: Dim = 0
) -> Value:
    diagonal = b.positions(x, -2) + (k if live_k is None else b.reshape(live_k, ()))
    columns = b.positions(x, -1)
    return b.where(columns < diagonal if upper else diagonal < columns, 0, x)
