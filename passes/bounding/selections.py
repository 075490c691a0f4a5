"""NonZero and Unique, which find as many elements as the data has."""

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
    require,
    static,
)
from onnxc.passes.bounding.padder import Padder
from onnxc.passes.bounding.rules import rule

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
