"""The ops at which a size that depends on the data begins."""

import math
from collections.abc import Sequence

from onnxc.dialects.onnx import (
    BOOL,
    F32,
    I64,
    Builder,
    Op,
    Value,
    ceildiv,
    is_float,
    require,
    static,
)
from onnxc.dialects.onnx.ranges import value_range
from onnxc.passes.bounding.padder import Padder
from onnxc.passes.bounding.rules import last_of, picked, rule

_MOST_COMPARISONS = 1 << 20


def places_of_ones(b: Builder, flags: Value, count: int) -> Value:
    """Where the first `count` ones lie in a vector of floats. Missing ones are at its end."""
    length, wanted = int(flags.size), b.reshape(b.iota(count, F32) + 1, (-1, 1))

    def before(running: Value) -> Value:
        """[count, 1]: how many of these running totals are short of each wanted one."""
        return b.sum(b.clip(wanted - running, 0, 1), 1)

    if length * count <= _MOST_COMPARISONS:
        found = before(b.op("CumSum", b.reshape(flags, (1, -1)), axis=1))
    else:  # first the row that holds each, then the place in that row
        width = math.isqrt(length) + 1
        height = int(ceildiv(length, width))
        rows = b.reshape(b.pad(flags, {0: (0, height * width - length)}), (height, width))
        totals = b.reshape(b.sum(rows, 1), (1, -1))
        ends = b.op("CumSum", totals, axis=1)
        row = b.clip(before(ends), 0, height - 1)
        chosen = b.retype(b.reshape(row, (-1,)), I64)
        earlier = b.gather(b.reshape(ends - totals, (-1, 1)), chosen, 0)
        found = row * width + before(b.op("CumSum", b.gather(rows, chosen, 0), axis=1) + earlier)
    return b.retype(b.clip(b.reshape(found, (-1,)), 0, length - 1), I64)


def coordinates(b: Builder, places: Value, shape: Sequence[int]) -> list[Value]:
    found = []
    for size in shape[:0:-1]:
        rest = places if size == 1 else places / size
        found.append(b.relu(places - rest * size))
        places = rest
    return [places, *found[::-1]]


@rule("NonZero")
def _non_zero(p: Padder, op: Op) -> Value:
    b, size = p.b, op.result.shape[1]
    require(op.x.rank, "it is of a scalar")
    x = p.filled(op.x, 0)
    flags = b.reshape(b.retype(b.cast(x, BOOL)), (-1,))
    bound = p.choose_bound(size, largest := int(flags.size))
    p.bind(size, bound, b.sum(flags, 0), largest)
    return b.stack(coordinates(b, places_of_ones(b, flags, bound), static(x.shape)), 0)


@rule("Unique")
def _unique(p: Padder, op: Op) -> Sequence[Value]:
    """Each element is held against each other."""
    b = p.b
    require(op.x.rank == 1 or "axis" not in op.attrs, "it is of rows")
    require(op.x.rank == 1 or op.x.is_static, "its elements are not in one run")
    x = b.reshape(p.filled(op.x, 0), (1, -1))
    b.afford(length := int(x.size), length)
    inside = p.inside(op.x.shape)
    counts = b.full((1, length), 1) if inside is None else b.reshape(b.retype(inside), (1, -1))
    places, column = b.reshape(b.iota(length, F32), (1, -1)), b.reshape(x, (-1, 1))
    equal = b.retype(b.equal(column, x)) * counts
    first = b.retype(b.op("ArgMax", equal, axis=1))  # [length, 1]
    is_first = b.retype(b.equal(b.reshape(first, (1, -1)), places)) * counts
    goes_before = x < column if op.attrs["sorted"] else places < first
    rank = b.reshape(b.sum(b.retype(goes_before) * is_first, 1), (1, -1))
    bound = p.choose_bound(op.result.size, length)
    members = b.relu(1 - b.abs(b.reshape(b.iota(bound, F32), (-1, 1)) - rank)) * counts
    indices = b.retype(b.relu(b.squeeze(b.sum(members * is_first * places, 1), 1)), I64)
    for y in (*op.results[:2], *op.results[3:]):
        p.bind(y.size, bound, b.sum(is_first, 1), length)
    for y in op.results[2:3]:
        p.bind(y.size, length, p.count(op.x.size), length)
    sizes = b.retype(b.squeeze(b.sum(members, 1), 1), I64)
    inverse = b.retype(b.reshape(rank, (-1,)), I64)
    return [b.gather(b.reshape(x, (-1,)), indices, 0), indices, inverse, sizes][: len(op.results)]


@rule("DynamicRange")
def _range(p: Padder, op: Op) -> Value:
    b, size = p.b, op.result.size
    start, limit, delta = (b.reshape(p.harmless(x, 1) if x.is_live else x, ()) for x in op.values)
    if is_float(start.dtype):
        count = b.cast(b.ceil((limit - start) / delta), I64)
    else:
        count = (limit - start + delta - b.sign(delta)) / delta
    largest = max(value_range(count := b.relu(count))[1], 1)
    p.bind(size, bound := p.choose_bound(size, largest), count, largest)
    return b.iota(bound, start.dtype) * delta + start


@rule("DynamicTopK")
def _top_k(p: Padder, op: Op) -> Sequence[Value]:
    b, (x, k), largest = p.b, op.values, op.attrs["largest"]
    axis = op.attrs["axis"] % x.rank
    most = min(int(p.bound(x.shape[axis])), max(value_range(k)[1], 1))
    bound = p.choose_bound(op.result.shape[axis], most)
    for y in op.results:
        for each, (size, own) in enumerate(zip(y.shape, x.shape, strict=True)):
            if each == axis:
                p.bind(size, bound, p.harmless(k, 0), most)
            elif size != own:
                p.bind(size, int(p.bound(own)), p.count(own), 0, p.overflows(own))
    data = p.filled(x, last_of(x, largest), [axis])
    return b.results("TopK", 2, data, k=bound, axis=axis, largest=largest)


@rule("DynamicSlice")
def _slice(p: Padder, op: Op) -> Value:
    b, (x, starts, ends, axes, steps) = p.b, (*op.inputs, None, None)[:5]
    assert x and starts and ends
    require(not any(v and v.is_live for v in (axes, steps)), "its axes or steps are data")
    chosen = [a % x.rank for a in _listed(axes) or range(int(starts.size))]
    y = p.filled(x, 0, chosen)
    for place, axis in enumerate(chosen):
        step = _listed(steps)[place] if steps else 1
        size, most = p.count(x.shape[axis]), int(p.bound(x.shape[axis]))
        start, end = (
            _within(b, b.pick(p.harmless(bounds, 0), 0, place), size, most, lowest, step)
            for bounds, lowest in ((starts, 0), (ends, -int(step < 0)))
        )
        count = b.relu((end - start) * (1 if step > 0 else -1) + (abs(step) - 1)) / abs(step)
        largest = int(ceildiv(most, abs(step)))
        bound = p.choose_bound(op.result.shape[axis], largest)
        p.bind(op.result.shape[axis], bound, count, largest)
        y = picked(p, y, axis, b.iota(bound) * step + start)
    return y


def _listed(x: Value | None) -> list[int]:
    return [] if x is None or x.const is None else x.const.ravel().tolist()


def _within(b: Builder, place: Value, size: Value, most: int, lowest: int, step: int) -> Value:
    place = b.retype(b.clip(place, -most - 1, most), I64)
    place = place + b.retype(place < 0, I64) * size
    return b.minimum(b.maximum(place, lowest), size - int(step < 0))
