"""If and Loop on data: every path is computed, and Where keeps the one that counts.

A path that does not count may meet what its condition was there to keep from it: an index out of
range, a divisor of 0, a NaN to make an integer of. So such operands are replaced there.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from xdsl.ir import Block

from onnxc.dialects.conditions import agreeing_sizes
from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx import I64, Builder, Op, Value, is_float, is_integer, require
from onnxc.dialects.onnx.dims import depends_on_data, surely_at_least
from onnxc.dialects.onnx.ir import inputs_of, ops_in, outputs_of, walk
from onnxc.dialects.onnx.ranges import value_range
from onnxc.dialects.onnx.spelling import DYNAMIC
from onnxc.passes.driver.cost import NODE_BUDGET
from onnxc.passes.driver.rewrite import lowering

# For each kind of op, the place of its operand of indices.
_INDICES = dict.fromkeys(
    "Gather GatherElements GatherND ReverseSequence ScatterElements ScatterND".split(), 1
) | {"MaxUnpool": 1, "RoiAlign": 2, "RotaryEmbedding": 3, "TensorScatter": 2}
_FIT_BY_CHANCE = ("Concat", "MatMul", "Reshape", "Add", "Div", "Mul", "Sub", "Where")


@lowering("If")
def if_as_where(b: Builder, condition: Value) -> Sequence[Value | None]:
    return _Path(b, b.const(True), {}).branches(b.source, condition)


@lowering("Loop")
def loop_unrolled_with_where(b: Builder, *operands: Value | None) -> Sequence[Value]:
    return _Path(b, b.const(True), {}).trips(b.source, *operands)


class _Path:
    """Copies bodies whose results count only where `taken`. `copies` are of enclosing bodies."""

    def __init__(self, b: Builder, taken: Value, copies: dict[Any, Any]) -> None:
        self.b, self.taken, self.copies = b, taken, dict(copies)

    def branches(self, op: Op, condition: Value) -> list[Value | None]:
        then, otherwise = (
            self._where(holds).through(body)
            for holds, body in zip((condition, ~condition), op.bodies, strict=True)
        )
        results: list[Value | None] = []
        for result, one, other in zip(op.results, then, otherwise, strict=True):
            fits = one.shape == other.shape
            require(fits or not result.is_used, f"its branches give {one.type} and {other.type}")
            results.append(self.b.where(condition, one, other) if fits else None)
        return results

    def trips(
        self, op: Op, trips: Value | None = None, going: Value | None = None, *first: Any
    ) -> list[Value]:
        b, (body,), carried = self.b, op.bodies, list(first)
        ops = list(walk(body))
        require(trips is not None, "nothing bounds its number of trips")
        assert trips is not None
        stacked = op.results[len(carried) :]
        require(not any(r.is_used for r in stacked), "the length of its result depends on the data")
        require(not _depend_on_data(op.results[: len(carried)]), "its sizes change between trips")
        if (most := value_range(trips)[1]) * len(ops) + len(b.ops) > NODE_BUDGET:
            raise OverBudget(f"its trips may unroll to more than {NODE_BUDGET:,} nodes")
        going = going or b.const(True)
        for trip in range(int(most)):
            if trips.is_live:
                going = _both(going, trips > trip)
            if going.splat == 0:
                break
            counters = b.const(trip, I64), b.const(True)
            again, *after = self._where(going).through(body, [*counters, *carried])
            carried = [
                new if going.splat else b.where(going, new, old)
                for new, old in zip(after, carried, strict=False)
            ]
            going = _both(going, b.reshape(again, ()))
        return carried

    def through(self, body: Block, arguments: Sequence[Value] = ()) -> list[Value]:
        self.copies.update(zip((op.result for op in inputs_of(body)), arguments, strict=True))
        for op in ops_in(body):
            if op.kind not in ("Input", "Output"):
                results = self._copy(op, [self.copies.get(x, x) for x in op.inputs])
                self.copies.update(zip(op.results, results, strict=False))
        return [self.copies.get(op.x, op.x) for op in outputs_of(body)]

    def _where(self, holds: Value) -> "_Path":
        return _Path(self.b, _both(self.taken, holds), self.copies)

    def _copy(self, op: Op, operands: list[Any]) -> Sequence[Value | None]:
        if op.regions:
            return (self.branches if op.kind == "If" else self.trips)(op, *operands)
        if not self.taken.splat:
            self._disarm(op, operands)
        if _depend_on_data((*op.values, *op.results)):  # a trip's number may now decide them
            results = self.b.results(op.kind, len(op.results), *operands, **op.attrs)
            require(not _depend_on_data(results), "its sizes depend on the data")
            require(all(0 not in y.shape for y in results), "a trip may run past the data")
            if not self.taken.splat:
                _require_valid_sizes(results[0].op)
            return results
        if not self.taken.splat:
            _require_valid_sizes(op)
        copy = self.b.add(op.kind, operands, op.attrs, [y.type for y in op.results])
        copy.origin = op.origin._replace(rewrites=self.b.origin.rewrites)
        return self.b.fold(copy) or copy.results

    def _disarm(self, op: Op, operands: list[Any]) -> None:
        if op.kind in ("Div", "Mod") and is_integer(op.x.dtype):
            place, harmless, low, high = 1, 1, *value_range(operands[1])
            is_safe = low > 0 or high < -1
        elif op.kind == "Cast" and is_float(op.x.dtype) and not is_float(op.result.dtype):
            place, harmless, is_safe = 0, 0, not operands[0].is_live
        elif (place := _INDICES.get(op.kind, len(operands))) < len(operands):
            harmless, is_safe = 0, _are_in_range(op, operands[place])
        else:
            return
        if (x := operands[place]) is None or is_safe:
            return
        if x.is_live or not (place and op.x.is_static):
            operands[place] = self.b.where(self.taken, x, harmless)
        else:  # the source would fail on this path, so it is never taken
            operands[place] = self.b.full(x.shape, harmless, x.dtype)


def _are_in_range(op: Op, indices: Value | None) -> bool:
    if indices is None or not ("axis" in op.attrs or op.kind.endswith("ND")):
        return indices is None or not indices.is_live
    if op.kind.endswith("ND"):
        first = op.attrs.get("batch_dims", 0)
        sizes = op.x.shape[first : first + int(indices.shape[-1])]
        if indices.const is not None and op.x.is_static:
            limits = np.array(sizes)
            return bool(((-limits <= indices.const) & (indices.const < limits)).all())
    else:
        sizes = (op.x.shape[op.attrs["axis"]],)
    low, high = value_range(indices)
    return all(surely_at_least(size, int(max(high + 1, -low))) for size in sizes)


def _require_valid_sizes(op: Op) -> None:
    """A condition may be what makes free sizes fit."""
    fits = op.kind not in _FIT_BY_CHANCE or agreeing_sizes.is_met(op)
    require(
        fits and not op.kind.startswith(DYNAMIC),
        f"the sizes of its {op.kind.removeprefix(DYNAMIC)} may not fit where it is not taken",
    )


def _depend_on_data(values: Sequence[Value]) -> bool:
    return any(depends_on_data(size) for x in values for size in x.shape)


def _both(one: Value, other: Value) -> Value:
    if one.splat or other.splat == 0:
        return other
    return one if other.splat or one.splat == 0 else one & other
