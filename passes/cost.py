"""Rough costs, to choose between lowerings, and the budget that none may pass."""

from collections.abc import Iterable, Sequence

from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx import Dim, Op, product
from onnxc.dialects.onnx.builder import ELEMENT_BUDGET
from onnxc.dialects.onnx.dims import substitute

NODE_BUDGET = 40_000  # for one source node

# The unit is one element written.
_A_NODE = 3000
_A_STORED_ELEMENT = 16
_A_MULTIPLY_ADD = 1 / 16
_A_FREE_SIZE = 16


def typical(dim: Dim) -> int:
    return dim if isinstance(dim, int) else int(substitute(dim, lambda _: _A_FREE_SIZE))


def largest_tensor(ops: Iterable[Op]) -> int:
    return max((typical(v.size) for op in ops for v in (*op.values, *op.results)), default=0)


def cost(ops: Iterable[Op]) -> float:
    return sum(map(_op_cost, ops))


def _op_cost(op: Op) -> float:
    written = typical(op.result.size)
    if op.kind == "Constant":
        return written * _A_STORED_ELEMENT
    if op.kind in ("Reshape", "Retype"):
        return _A_NODE / 4
    depth: Dim = 0
    if op.kind in ("MatMul", "Gemm"):
        depth = op.x.shape[-1]
    elif op.kind in ("Conv", "ConvTranspose"):
        depth = product(op.values[1].shape[1:])
    elif "kernel_shape" in op.attrs:
        depth = 8 * product(op.attrs["kernel_shape"])
    return _A_NODE + written * (1 + typical(depth) * _A_MULTIPLY_ADD)


def check_budget(ops: Sequence[Op], source: Op) -> None:
    if len(ops) > NODE_BUDGET:
        raise OverBudget(f"it needs {len(ops):,} nodes; the budget is {NODE_BUDGET:,}")
    largest = max((typical(op.result.size) for op in ops), default=0)
    if largest > ELEMENT_BUDGET and largest > largest_tensor([source]):
        raise OverBudget(f"it needs {largest:,} elements at once; the budget is {ELEMENT_BUDGET:,}")
