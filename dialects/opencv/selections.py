"""Conditions on sizes that depend on the data, and may be 0, as OpenCV 5 has them."""

from collections.abc import Sequence
from functools import partial

from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, op_sets
from onnxc.dialects.onnx.dims import depends_on_data, surely_at_least
from onnxc.dialects.onnx.folding import tests_for_zero
from onnxc.dialects.onnx.ranges import is_nonnegative

_NEED_ELEMENTS = (
    *op_sets.REDUCTIONS,
    *"ArgMax ArgMin CumSum DynamicCumSum Einsum Gemm LpNormalization MatMul".split(),
    *"OneHot Resize Softmax".split(),
)
# 5.0.0 plans these anew only when an input changes its shape.
_PLAN_ONCE = {*op_sets.BROADCASTING, "DepthToSpace", "Einsum", "Gemm", "MatMul", "SpaceToDepth"} - {
    "PRelu"
}


def _is_filled(kinds: Sequence[str], op: Op) -> bool:
    values = (*op.values, *op.results[: op.kind == "TopK"])  # its k may be the size
    sizes = [size for x in values for size in x.shape] if op.kind in kinds else []
    return all(surely_at_least(size, 1) for size in filter(depends_on_data, sizes))


def _has_elements(op: Op) -> bool:
    steps = op.inputs[4] if op.kind == "DynamicSlice" and len(op.inputs) > 4 else None
    goes_back = op.attrs["step"] < 0 if op.kind == "Slice" else steps and not is_nonnegative(steps)
    return _is_filled((op.kind,) if goes_back else _NEED_ELEMENTS, op)


def _plans_by_known_sizes(op: Op) -> bool:
    by_weights = op.kind == "MatMul" and not op.values[1].is_live and op.values[1].rank == 2
    sizes = (size for x in (*op.values, *op.results) for size in x.shape)
    return op.kind not in _PLAN_ONCE or by_weights or not any(map(depends_on_data, sizes))


has_elements = Condition("a selection that may be empty does not reach it", _has_elements)
gathers_something = Condition(has_elements.text, partial(_is_filled, ("GatherND", "TopK")))
sizes_known_at_the_start = Condition(
    "its sizes follow from those of the inputs",
    _plans_by_known_sizes,
)
tests_no_size_for_zero = Condition(
    "the model expects no size of 0",
    lambda op: op.kind != "Dims" or not any(map(tests_for_zero, op.result.users)),
)
