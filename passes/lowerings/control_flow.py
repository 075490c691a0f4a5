"""If and Loop on data: every path is computed, and Where keeps the one that counts."""

from collections.abc import Sequence

from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx import I64, Builder, Value, require
from onnxc.dialects.onnx.dims import FRESH_PREFIX, symbols_in
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.onnx.ranges import value_range
from onnxc.passes.cost import NODE_BUDGET
from onnxc.passes.inlining import inline
from onnxc.passes.rewrite import lowering


@lowering("If")
def if_as_where(b: Builder, condition: Value) -> Sequence[Value | None]:
    then, otherwise = (inline(b, body) for body in b.source.bodies)
    results: list[Value | None] = []
    for result, one, other in zip(b.source.results, then, otherwise, strict=True):
        fits = one.shape == other.shape
        require(fits or not result.is_used, f"its branches give {one.type} and {other.type}")
        results.append(b.where(condition, one, other) if fits else None)
    return results


@lowering("Loop")
def loop_unrolled_with_where(
    b: Builder, trips: Value | None = None, going: Value | None = None, *first: Value
) -> Sequence[Value]:
    (body,), carried = b.source.bodies, list(first)
    ops = list(walk(body))
    require(trips is not None, "nothing bounds its number of trips")
    assert trips is not None
    stacked = b.source.results[len(carried) :]
    require(not any(r.is_used for r in stacked), "the length of its result depends on the data")
    sizes = symbols_in(dim for op in ops for result in op.results for dim in result.shape)
    require(not any(s.startswith(FRESH_PREFIX) for s in sizes), "its sizes change between trips")
    if (most := value_range(trips)[1]) * len(ops) > NODE_BUDGET:
        raise OverBudget(f"its trips may unroll to more than {NODE_BUDGET:,} nodes")
    going = going or b.const(True)
    for trip in range(int(most)):
        if trips.is_live:
            going = _both(going, trips > trip)
        again, *after = inline(b, body, [b.const(trip, I64), b.const(True), *carried])
        carried = [
            new if going.splat else b.where(going, new, old)
            for new, old in zip(after, carried, strict=False)
        ]
        going = _both(going, b.reshape(again, ()))
    return carried


def _both(one: Value, other: Value) -> Value:
    return other if one.splat else one if other.splat else one & other
