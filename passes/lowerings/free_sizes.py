"""Ops on free sizes, for targets that cannot compute a size as they run."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

from onnxc.dialects.onnx import (
    Builder,
    Dim,
    Op,
    Shape,
    Value,
    is_float,
    is_static,
    product,
    require,
)
from onnxc.dialects.onnx.dims import Atom, surely_at_least, symbol, terms_of
from onnxc.dialects.onnx.folding import tests_for_zero
from onnxc.dialects.onnx.last_bit import last_bit_matters
from onnxc.dialects.onnx.shape_rules import padded, with_dim
from onnxc.dialects.onnx.spelling import DYNAMIC
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering
from onnxc.passes.helpers.lengths import zeros_along, zeros_of_length
from onnxc.passes.helpers.reshaping import axis_groups

Axes = tuple[int, ...]
_NEUTRAL = {"ReduceMax": -math.inf, "ReduceMin": math.inf, "ReduceProd": 1.0, "ReduceSum": 0.0}
_FILLERS = (
    _NEUTRAL
    | dict.fromkeys(("ArgMax", "ReduceLogSumExp", "Softmax"), -math.inf)
    | dict.fromkeys(
        ("CumSum", "GatherND", "Gemm", "MatMul"),
        0.0,
    )
    | dict.fromkeys("ReduceL1 ReduceL2 ReduceLogSum ReduceMean ReduceSumSquare".split(), 0.0)
    | {"ArgMin": math.inf}
)


def _length_of(b: Builder, zeros: Value) -> Value:
    """As a float. With a 1 after them, the mean of n zeros is 1 / (n + 1)."""
    marked = b.pad(b.reshape(zeros, (1, 1, -1, 1)), {2: (0, 1)}, 1.0)
    return b.reshape(b.round(1 / b.mean(marked, (2, 3))) - 1, ())


@lowering("Dims", tier=Tier.LAST_RESORT)
def sizes_from_means(b: Builder, *, values: Shape) -> Value:
    def factor(atom: Atom) -> Value:
        if isinstance(atom, str):
            return _length_of(b, zeros_of_length(b, symbol(atom)))
        one, *others = map(size, atom.arguments)
        if atom.function == "floordiv":
            return b.floor(one / others[0])
        return reduce(b.maximum if atom.function == "max" else b.minimum, others, one)

    def size(dim: Dim) -> Value:
        terms = [
            math.prod(map(factor, atoms), start=b.const(coefficient.numerator, "float32"))
            / coefficient.denominator
            for atoms, coefficient in terms_of(dim).items()
        ]
        return sum(terms[1:], terms[0])

    result = b.source.result
    require(not any(op.kind.startswith(DYNAMIC) for op in result.users), "it is a shape")
    require(not any(map(tests_for_zero, result.users)), "the model expects that it may be 0")
    listed = b.concat([b.reshape(size(dim), (1, 1)) for dim in values], 1)
    return b.retype(b.reshape(listed, result.shape), result.dtype)


@lowering("Range", tier=Tier.LAST_RESORT, needs="CumSum")
def range_by_running_sum(b: Builder, *, start: Dim, limit: Dim, delta: Dim) -> Value:
    result = b.source.result
    require(is_static((start, delta)), "it starts or steps by a free size")
    steps = b.reshape(zeros_of_length(b, result.size), (1, -1)) + delta
    return b.retype(b.reshape(b.op("CumSum", steps, axis=1) + (start - delta), (-1,)), result.dtype)


@lowering("Expand")
def expand_to_free_size(b: Builder, x: Value, *, shape: Shape) -> Value:
    """Adds zeros of that size."""
    own = padded(x.shape, len(shape))
    axis = next((i for i, dim in enumerate(shape) if own[i] == 1 and not is_static((dim,))), None)
    require(axis is not None, "it adds no free size")
    assert axis is not None
    zeros = b.reshape(zeros_of_length(b, shape[axis]), with_dim((1,) * len(own), axis, shape[axis]))
    return b.expand(b.retype(zeros + b.retype(b.reshape(x, own)), x.dtype), shape)


@lowering("Add", "Mul", tier=Tier.ADAPT, needs=ITSELF)
def broadcast_along_the_channels(b: Builder, x: Value, y: Value) -> Results:
    """The axes that `y` has go together, and no two free sizes merge that would have to part."""
    shape = b.source.result.shape
    own = padded(y.shape, len(shape))
    held = [axis for axis, dim in enumerate(own) if dim != 1]
    if x.is_static or x.shape != shape or not held or y.size == x.size:
        return None
    first_free = next(axis for axis, dim in enumerate(shape) if not is_static((dim,)))
    ahead = [*range(min(held[0], first_free + 1))]
    behind = [axis for axis in range(len(shape)) if axis not in ahead + held]
    batch, run, rest = ([shape[axis] for axis in axes] for axes in (ahead, held, behind))
    if sum(not is_static((size,)) for size in run) > 1:
        wide = (product(batch), *_in_two(run), product(rest))
        narrow = (1, *wide[1:3], 1)
    else:
        wide = (product(batch), product(run), *_in_two(rest))
        narrow = (1, wide[1], 1, 1)
    moved = b.transpose(x, perm := ahead + held + behind)
    result = b.reshape(b.again(b.reshape(moved, wide), b.reshape(y, narrow)), moved.shape)
    return b.transpose(result, map(perm.index, range(len(shape))))


@lowering("Add", "Mul", tier=Tier.LAST_RESORT, needs=ITSELF)
def one_number_as_a_row(b: Builder, x: Value, y: Value) -> Results:
    """For kernels that broadcast a row, but not a single computed number."""
    if x.is_static or y.size != 1 or not y.is_live:
        return None
    axis = next((i for i, n in enumerate(x.shape) if isinstance(n, int) and n > 1), x.rank)
    wide = x if axis < x.rank else b.stack([x, x], axis)
    row = b.expand(b.reshape(y, (1,)), with_dim((1,) * wide.rank, axis, wide.shape[axis]))
    result = b.again(wide, row)
    return b.reshape(result if wide is x else b.slice(result, axis, 0, 1), b.source.result.shape)


@lowering("Add", "Mul", tier=Tier.LAST_RESORT, needs="MatMul")
def broadcast_by_outer_product(b: Builder, x: Value, y: Value) -> Results:
    """Where each operand lacks a free size that the other has."""
    shape = b.source.result.shape
    own = padded(x.shape, len(shape))
    axis = next((i for i, dim in enumerate(shape) if own[i] == 1 and not is_static((dim,))), None)
    if axis is None or not is_float(x.dtype):
        return None
    if x.is_static:
        return b.again(y, x)
    ones = b.reshape(zeros_along(b, y, axis + y.rank - len(shape)), (1, -1)) + 1
    spread = b.moveaxis(b.reshape(x, own), axis, -1) @ ones
    return b.again(b.moveaxis(spread, -1, axis), y)


@lowering("Reshape", tier=Tier.LAST_RESORT, needs="Transpose")
def reshape_the_last_axes(b: Builder, x: Value, *, shape: Shape) -> Value:
    """A shape can copy a free size only to the same axis, so what changes goes to the end first."""
    groups = [*axis_groups(*(tuple(d for d in s if d != 1) for s in (x.shape, shape)))]
    require(sum(not is_static(after) for _, after in groups) > 1, "its free sizes are in one group")
    require(
        all(sum(not is_static((dim,)) for dim in after) <= 1 for _, after in groups),
        "it splits an axis into several free sizes",
    )
    # Each Reshape passes through a Transpose, so that they do not merge into one again.
    ones = [axis for axis, dim in enumerate(x.shape) if dim == 1]
    x = b.transpose(x, [*(axis for axis in range(x.rank) if axis not in ones), *ones])
    x = b.reshape(x, x.shape[: x.rank - len(ones)])
    first = 0
    for before, after in groups:
        if before != after:
            x = _rotated(b, x, first, len(before))
            x = b.reshape(x, x.shape[: -len(before)] + after)
            x = _rotated(b, x, first, x.rank - first - len(after))
        first += len(after)
    x = b.reshape(x, x.shape + (1,) * (len(shape) - x.rank))
    order = sorted(range(len(shape)), key=lambda axis: shape[axis] == 1)
    return b.transpose(x, map(order.index, range(len(shape))))


def _rotated(b: Builder, x: Value, first: int, count: int) -> Value:
    """With that many axes from `first` on moved to the end."""
    return b.transpose(
        x, [*range(first), *range(first + count, x.rank), *range(first, first + count)]
    )


@lowering(*_NEUTRAL, tier=Tier.ADAPT, needs=ITSELF)
def reduce_with_a_neutral_element(b: Builder, x: Value, *, axes: Axes) -> Results:
    """For kernels that lose an axis for good once its size has been 1."""
    short = [
        axis for axis in axes if not (is_static((n := x.shape[axis],)) or surely_at_least(n, 2))
    ]
    if not short or not is_float(x.dtype):
        return None
    return b.again(b.pad(x, dict.fromkeys(short, (0, 1)), _NEUTRAL[b.source.kind]))


@lowering(*_FILLERS, tier=Tier.ADAPT, needs=ITSELF)
def never_on_an_empty_tensor(b: Builder, *operands: Value, **_: Any) -> Results:
    """Each axis that may be empty gets one more place, which is cut from the result again."""
    source = b.source
    spare = [
        {axis: (0, 1) for axis, size in enumerate(x.shape) if not surely_at_least(size, 1)}
        for x in operands
    ]
    if not any(spare):
        return None
    if source.kind in ("Gemm", "MatMul"):
        _lengthen_alike(source, spare)
    counts = source.kind == "ReduceMean" and spare[0].keys() & source.attrs["axes"]
    require(not counts, "one more element would change the mean")
    filler = _FILLERS[source.kind]
    require(math.isfinite(filler) or is_float(source.x.dtype), "no integer is beyond all others")
    y = b.again(*(b.pad(x, widths, filler) for x, widths in zip(operands, spare, strict=True)))
    for axis, size in enumerate(source.result.shape):
        y = b.slice(y, axis, 0, size)
    return y


def _lengthen_alike(op: Op, spare: Sequence[dict[int, tuple[int, int]]]) -> None:
    """The axes that a product sums over must match, however each side's size is known."""
    x, y = op.values[:2]
    swaps = op.attrs.get("transA", 0), op.attrs.get("transB", 0)
    summed = x.rank - 1 - swaps[0], max(y.rank - 2, 0) + swaps[1]
    if any(axis in widths for axis, widths in zip(summed, spare, strict=False)):
        spare[0][summed[0]] = spare[1][summed[1]] = (0, 1)
    for own, other in zip(x.shape[-3::-1], y.shape[-3::-1], strict=False):
        is_alike = own == other or 1 in (own, other)
        are_filled = surely_at_least(own, 1) and surely_at_least(other, 1)
        require(is_alike or are_filled, "a batch that may be empty meets another")


def _as_columns(b: Builder, x: Value, axes: Axes) -> Value:
    """[kept, kept, reduced, reduced]"""
    require(is_float(x.dtype), "it is not on floats")
    require(not is_static(x.shape[axis] for axis in axes), "it is over fixed sizes")
    kept = [axis for axis in range(x.rank) if axis not in axes]
    sizes = [[x.shape[axis] for axis in group] for group in (kept, axes)]
    return b.reshape(b.transpose(x, [*kept, *axes]), [n for group in sizes for n in _in_two(group)])


def _in_two(sizes: list[Dim]) -> tuple[Dim, Dim]:
    """Parted after the first free one, since two free sizes cannot be told apart again."""
    cut = next((i + 1 for i, size in enumerate(sizes) if not is_static((size,))), 1)
    return product(sizes[:cut]), product(sizes[cut:])


@lowering("ReduceMean", "ReduceMax", needs=("GlobalAveragePool", "GlobalMaxPool"))
def reduce_free_axes_by_global_pool(b: Builder, x: Value, *, axes: Axes) -> Value:
    kind = "GlobalAveragePool" if b.source.kind == "ReduceMean" else "GlobalMaxPool"
    return b.reshape(b.op(kind, _as_columns(b, x, axes)), b.source.result.shape)


@lowering("ReduceSum")
def sum_free_axes_by_matmul(b: Builder, x: Value, *, axes: Axes) -> Value:
    image = _as_columns(b, x, axes)
    rows = b.reshape(image, (*image.shape[:2], 1, -1))
    ones = b.transpose(b.clip(rows, 1, 1), (0, 1, 3, 2))
    return b.reshape(rows @ ones, b.source.result.shape)


@lowering("ReduceSum", tier=Tier.LAST_RESORT, needs="GlobalAveragePool")
def sum_free_axes_from_mean(b: Builder, x: Value, *, axes: Axes) -> Value:
    image = _as_columns(b, x, axes)
    require(not last_bit_matters(b.source.result), "the last bit matters")
    height, width = (_length_of(b, zeros_along(b, image, axis)) for axis in (2, 3))
    return b.reshape(b.op("GlobalAveragePool", image) * (height * width), b.source.result.shape)
