"""Cutting, padding and counting along a free length, with no number for it."""

import numpy as np

from onnxc.dialects.onnx import F32, I64, Builder, Dim, Shape, Value, ceildiv, is_static, require
from onnxc.dialects.onnx.dims import surely_at_least, upper_bound
from onnxc.dialects.onnx.spelling import slice_bound
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering
from onnxc.passes.helpers.lengths import zeros_of_length
from onnxc.passes.lowerings.materialize_constants import made_live

_LONGEST_TABLE = 1 << 14
_MOST_SPARE = 16


@lowering("Slice", tier=Tier.ADAPT, needs=ITSELF)
def slice_to_a_plain_end(
    b: Builder, x: Value, *, axis: int, start: Dim, step: int, **_: Dim
) -> Results:
    """With a stride, one of the last places may end it alike at every size."""
    if step > 1 and slice_bound(b.source, "end") is None:
        for end in (x.shape[axis] - spare for spare in range(_MOST_SPARE)):
            if ceildiv(end - start, step) == b.source.result.shape[axis]:
                return b.again(x, end=end)
    return None


@lowering("Slice", tier=Tier.LAST_RESORT, needs="Gather")
def free_slice_as_gather(
    b: Builder, x: Value, *, axis: int, start: Dim, end: Dim, step: int
) -> Value:
    count = b.source.result.shape[axis]
    require(not is_static((count,)), "its length is fixed")
    require(surely_at_least(count, 1), "it may be empty")
    is_plain = None not in (slice_bound(b.source, "start"), slice_bound(b.source, "end"))
    require(step < 0 or not is_plain or is_static((x.shape[axis],)), "its bounds are plain")
    places = b.iota(count, F32) * step + b.dims(start, F32)
    return b.gather(x, b.retype(b.relu(places), I64), axis)


@lowering("Range", tier=Tier.LAST_RESORT)
def range_from_a_table(b: Builder, *, start: Dim, limit: Dim, delta: int) -> Value:
    """For a length with a bound. A fixed cut from the front leaves as many as were put before."""
    result = b.source.result
    require(is_static((start,)), "it starts at a free size")
    require((most := upper_bound(result.size)) <= _LONGEST_TABLE, "its length has no bound")
    zeros = b.reshape(zeros_of_length(b, result.size), (1, -1))
    table = made_live(b, b.const(np.arange(int(most))[None] * delta, F32), zeros)
    last = b.slice(b.concat([zeros, table], 1), 1, int(most))
    return b.retype(b.reshape(last - b.slice(last, 1, 0, 1) + start, (-1,)), result.dtype)


@lowering("Pad", tier=Tier.ADAPT, needs=ITSELF)
def pad_by_the_most_and_cut(
    b: Builder, x: Value, *, pads: Shape, mode: str, value: float
) -> Results:
    """As a U-Net pads what it has doubled to the size of what it had halved."""
    before, most = pads[: x.rank], [upper_bound(n) for n in pads[x.rank :]]
    if is_static(pads) or not is_static(before) or max(most) > _LONGEST_TABLE:
        return None
    require(mode in ("constant", "edge"), "more padding might not fit")
    y = b.again(x, pads=(*before, *map(int, most)))
    for axis, size in enumerate(b.source.result.shape):
        y = b.slice(y, axis, 0, size)
    return y
