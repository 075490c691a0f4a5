"""What a way of computing an op costs, and the budget that none may pass."""

from collections.abc import Iterable, Sequence

from onnxc.dialects.costs import Costs
from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx import Op
from onnxc.dialects.onnx.dims import typical
from onnxc.dialects.onnx.op_builder import ELEMENT_BUDGET

NODE_BUDGET = 40_000  # for one source node

_NANOSECONDS_A_STORED_ELEMENT = 16  # so that a smaller file is worth a little time


def cost(costs: Costs, ops: Sequence[Op]) -> float:
    made = sum(typical(op.result.size) for op in ops if op.kind == "Constant")
    return run_time(costs, ops) + made * _NANOSECONDS_A_STORED_ELEMENT


def run_time(costs: Costs, ops: Iterable[Op]) -> float:
    return sum(map(costs.of, ops))


def stored_bytes(ops: Iterable[Op]) -> int:
    """Of the constants that these ops read."""
    constants = {x: x.const for op in ops for x in op.values if x.const is not None}
    return sum(array.nbytes for array in constants.values())


def check_budget(ops: Sequence[Op], source: Op) -> None:
    if len(ops) > NODE_BUDGET:
        raise OverBudget(f"it needs {len(ops):,} nodes; the budget is {NODE_BUDGET:,}")
    largest = max((typical(op.result.size) for op in ops), default=0)
    if largest > ELEMENT_BUDGET:
        if all(largest > typical(x.size) for x in (*source.values, *source.results)):
            raise OverBudget(
                f"it needs {largest:,} elements at once; the budget is {ELEMENT_BUDGET:,}"
            )
