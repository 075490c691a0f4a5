"""Conditions that the forms of several targets share."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, Value, is_float, is_static, op_sets
from onnxc.dialects.onnx.dims import free_axes, surely_at_least
from onnxc.dialects.onnx.ranges import is_nonnegative
from onnxc.dialects.onnx.spelling import slice_bound

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_LOOKBACK = 128  # ops


def rank(*ranks: int) -> Condition:
    """Of the first operand."""
    text = f"the rank is {' or '.join(map(str, ranks))}"
    return Condition(text, lambda op: (op.x if op.values else op.result).rank in ranks)


def all_ranks(*ranks: int) -> Condition:
    text = f"every tensor has rank {' or '.join(map(str, ranks))}"
    return Condition(text, lambda op: all(v.rank in ranks for v in (*op.values, *op.results)))


def element_types(*dtypes: DTypeLike) -> Condition:
    """Of the first result."""
    allowed = [np.dtype(dtype) for dtype in dtypes]
    text = f"the element type is {' or '.join(dtype.name for dtype in allowed)}"
    return Condition(text, lambda op: op.result.dtype in allowed)


def data_types(*dtypes: DTypeLike) -> Condition:
    """Of the operands that hold data, as opposed to indices or a condition."""
    allowed = [np.dtype(dtype) for dtype in dtypes]
    text = f"the data is {' or '.join(dtype.name for dtype in allowed)}"
    return Condition(text, lambda op: data_of(op).dtype in allowed)


def data_of(op: Op) -> Value:
    """The value whose type says what an op works on."""
    if op.kind in ("Where", "OneHot"):
        return op.values[1]
    return op.x if op.values else op.result


def attribute(name: str, *values: Any) -> Condition:
    text = f"{name} is {' or '.join(map(str, values))}"
    return Condition(text, lambda op: op.attrs.get(name) in values, (name,))


def each(name: str, value: int) -> Condition:
    text = f"all {name} are {value}"
    return Condition(text, lambda op: all(n == value for n in op.attrs.get(name, ())), (name,))


def constant(*places: int) -> Condition:
    """Each of these operands is a constant or left out."""

    def holds(op: Op) -> bool:
        inputs = op.inputs
        return not any(i < len(inputs) and (v := inputs[i]) and v.is_live for i in places)

    return Condition(f"the {' and '.join(_ORDINALS[i] for i in places)} operand is constant", holds)


def live(*places: int) -> Condition:
    text = f"the {' and '.join(_ORDINALS[i] for i in places)} operand is not constant"
    return Condition(
        text, lambda op: all(i < len(op.values) and op.values[i].is_live for i in places)
    )


def scalar(place: int) -> Condition:
    text = f"the {_ORDINALS[place]} operand is a constant of one element"
    return Condition(text, lambda op: not (v := op.values[place]).is_live and v.size == 1)


def _spreads_to(whole: Value, x: Value) -> bool:
    return all(d in (1, n) for d, n in zip(x.shape[::-1], whole.shape[::-1], strict=False))


def _agrees_for_any_size(op: Op) -> bool:
    """For runtimes that check shapes as they load, with 0 or 1 in place of each free size."""
    if all(value.is_static for value in op.values):
        return True
    shapes = [value.shape for value in op.values]
    if op.kind == "Reshape":
        return op.x.size == op.result.size
    if op.kind == "Concat":
        axis = op.attrs["axis"]
        return len({shape[:axis] + shape[axis + 1 :] for shape in shapes}) == 1
    if op.kind in op_sets.BROADCASTING:
        return all(_spreads_to(op.result, x) for x in op.values)
    if op.kind == "Gemm" and not all(_spreads_to(op.result, bias) for bias in op.values[2:]):
        return False
    if op.kind == "MatMul":
        return shapes[0][-1] == shapes[1][-2:][0]
    if op.kind in ("Gather", "Slice", "LayerNormalization"):
        return isinstance(op.x.shape[op.attrs["axis"]], int)
    if op.kind in ("Pad", "Resize") or op.kind in op_sets.POOLS:
        return True
    reads_channels = len(set(shapes)) > 1 or op.kind in op_sets.GLOBAL_POOLS
    return not reads_channels or is_static(op.x.shape[1:2])


def _is_centred(op: Op) -> bool:
    """Whether it reads a difference from a part or a mean of the same tensor."""

    def viewed(x: Value, *more: str) -> Value:
        while x.made_by("Reshape", "Transpose", "Identity", *more):
            x = x.op.x
        return x

    if not (difference := viewed(op.x).made_by("Sub", "Add")):
        return False
    x, offset = difference.values
    picking = ("Slice", "ReduceMean", "GlobalAveragePool", "Neg", "Expand")
    whole = viewed(x, *picking)
    return offset.size != x.size and whole is viewed(offset, *picking)


def _has_plain_bounds(op: Op) -> bool:
    return None not in (slice_bound(op, "start"), slice_bound(op, "end"))


def _leaves_an_element(op: Op) -> bool:
    """A model does not run at sizes that leave a Conv's result empty."""
    size, x = op.result.shape[op.attrs["axis"]], op.x
    if surely_at_least(size, 1):
        return True
    for _ in range(_LOOKBACK):
        if x.made_by("Conv") and any(surely_at_least(size, side) for side in x.shape[2:]):
            return True
        if not (free := [value for value in x.op.values if not value.is_static]):
            break
        x = free[0]
    return False


def _free_size_count(x: Value) -> int:
    return len(free_axes(x.shape))


all_live = Condition("no operand is constant", lambda op: all(v.is_live for v in op.values))
some_live = Condition("an operand is not constant", lambda op: any(v.is_live for v in op.values))
floats = Condition("the operands are floats", lambda op: is_float(op.values[-1].dtype))
same_shapes = Condition(
    "the operands have one shape", lambda op: all(v.shape == op.x.shape for v in op.values)
)
static_shapes = Condition(
    "all sizes are fixed", lambda op: all(v.is_static for v in (*op.values, *op.results))
)
one_result = Condition(
    "only its first result is read", lambda op: not any(r.is_used for r in op.results[1:])
)
last_axis = Condition("it is on the last axis", lambda op: op.attrs["axis"] == op.x.rank - 1)
one_axis = Condition("it is over one axis", lambda op: len(op.attrs["axes"]) == 1)
nonnegative_indices = Condition("no index is negative", lambda op: is_nonnegative(op.values[1]))
not_empty = Condition(
    "no tensor is empty", lambda op: not any(0 in v.shape for v in (*op.values, *op.results))
)
agreeing_sizes = Condition(
    "its operands fit together whatever the free sizes are", _agrees_for_any_size
)
one_free_size = Condition(
    "at most one size is free", lambda op: max(map(_free_size_count, (op.x, op.result))) <= 1
)
fixed_bounds = Condition(
    "its bounds are fixed", lambda op: is_static((op.attrs["start"], op.attrs["end"]))
)
equal_batches = Condition(
    "the batches are equal", lambda op: op.x.shape[:2] == op.values[1].shape[:2]
)
slope_by_channel = Condition(
    "there is one slope a channel", lambda op: op.values[1].shape == (1, op.x.shape[1], 1, 1)
)
vector_indices = Condition("the indices are a vector", lambda op: op.values[1].rank == 1)
# For norms that take the variance as mean(x²) - mean(x)², which cancels where the mean is large.
centred = Condition("its data has been centred", _is_centred)
sizes_copied_or_inferred = Condition(
    "all free sizes but one keep their axes",
    lambda op: (
        sum(
            not is_static((n,)) and op.x.shape[i : i + 1] != (n,)
            for i, n in enumerate(op.result.shape)
        )
        <= 1
    ),
)
from_either_end = Condition("its bounds are at fixed places from either end", _has_plain_bounds)
never_empty = Condition("it leaves an element at every size", _leaves_an_element)
