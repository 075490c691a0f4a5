"""The sizes that a GPU dispatch can cover: 65,535 groups of threads along each of its axes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onnxc.dialects.barracuda.conditions import ACTIVATIONS, REDUCTIONS, channels_last
from onnxc.dialects.onnx import Dim, Op, Shape, Value, op_sets, product
from onnxc.dialects.onnx.dims import substitute

GROUPS = 65_535
LONGEST_AXIS = 4 * GROUPS  # most kernels have 4 threads a group on each axis but the batch
_MOST_RESULTS = GROUPS - 1  # past that a reduction loops, skips the last results, and races
REDUCED_RUN = 256  # the elements that one group reduces in a round

SOFTMAXES = ("Softmax", "LogSoftmax")

# What a free size is expected to reach, where one layout leaves more room than another.
_A_LARGE_BATCH, _A_LARGE_SIDE = 16, 1024


class Limit(NamedTuple):
    """The sizes of `x` on these axes may multiply to `most`."""

    x: Value
    axes: tuple[int, ...]
    most: int

    @property
    def size(self) -> Dim:
        return product(self.x.shape[axis] for axis in self.axes)


def at_least(size: Dim) -> int:
    return int(substitute(size, lambda _: 1))


def _sides(rank: int, axis: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The axes before and after this one, once the channels are last."""
    order = channels_last(rank)
    return order[: order.index(axis)], order[order.index(axis) + 1 :]


def _reduced_sides(rank: int, axes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The importer makes a layer for each axis in turn."""
    for done, axis in enumerate(axes):
        for side in _sides(rank, axis):
            yield tuple(other for other in side if other not in axes[:done])


def _tensors_covered(op: Op) -> Sequence[Value]:
    """Those that a kernel has a thread for each element of."""
    if op.kind in (*REDUCTIONS, "Input", "Output", "Constant", "Retype", "Identity"):
        return ()
    if op.kind in ACTIVATIONS and op.x.rank <= 4:  # these have a kernel that loops
        return ()
    if op.kind in ("Slice", "Gather", "Gemm") or (
        op.kind in ("ArgMax", "ArgMin") and op.attrs["axis"] == 1
    ):
        return op.results
    if op.kind == "Concat" and len(set(op.values)) > 1:  # copies of one part become a Tile
        return op.values
    return [x for x in (*op.results, *op.values) if x.is_live and x.rank <= 6]


def limits(op: Op) -> Iterator[Limit]:
    for x in _tensors_covered(op):
        yield from (Limit(x, (axis,), LONGEST_AXIS) for axis in range(1, x.rank))
    if op.kind in (*REDUCTIONS, *SOFTMAXES):
        axes = op.attrs["axes"] if op.kind in REDUCTIONS else (op.attrs["axis"],)
        yield from (Limit(op.x, side, _MOST_RESULTS) for side in _reduced_sides(op.x.rank, axes))
        # A free length in whole fours keeps its tail on 2.0.0, but not into a third round.
        free = (axis for axis in axes if not isinstance(op.x.shape[axis], int))
        yield from (Limit(op.x, (a,), REDUCED_RUN**2) for a in free if op.x.shape[a] % 4 == 0)
    elif op.kind in op_sets.GLOBAL_POOLS:
        yield Limit(op.x, (1,), GROUPS)
    elif op.kind in ("Gemm", "MatMul") and op.result.rank <= 3 and op.values[1].rank == 2:
        yield from (Limit(op.result, (axis,), GROUPS) for axis in range(op.result.rank - 1))


def exceeded(op: Op) -> Limit | None:
    """Whatever the free sizes are."""
    if all(at_least(x.size) <= _MOST_RESULTS for x in (*op.values, *op.results)):
        return None
    return next((limit for limit in limits(op) if at_least(limit.size) > limit.most), None)


def _expected(shape: Shape) -> list[int]:
    return [
        int(substitute(size, lambda _: _A_LARGE_SIDE)) if axis else _expected_batch(size)
        for axis, size in enumerate(shape)
    ]


def _expected_batch(size: Dim) -> int:
    return int(substitute(size, lambda _: _A_LARGE_BATCH))


def _is_crowded(sizes: Sequence[int], axes: Sequence[int]) -> bool:
    sides = _reduced_sides(len(sizes), axes)
    return any(product(sizes[axis] for axis in side) > _MOST_RESULTS for side in sides)


def is_crowded(reduction: Op) -> bool:
    """Whether it passes its limits, or would at free sizes that are to be expected."""
    return _is_crowded(_expected(reduction.x.shape), reduction.attrs["axes"])


def roomier_axis(reduction: Op) -> int | None:
    """An axis to swap the reduced one with, so that the others lie on both sides of it."""
    sizes, (axis,) = _expected(reduction.x.shape), reduction.attrs["axes"]
    for other in reversed(range(1, len(sizes))):
        swapped = list(sizes)
        swapped[axis], swapped[other] = sizes[other], sizes[axis]
        if not _is_crowded(swapped, (other,)) and max(swapped[1:]) <= LONGEST_AXIS:
            return other
    return None


def has_room(reduction: Op) -> bool:
    if not is_crowded(reduction):
        return True
    return len(reduction.attrs["axes"]) == 1 and roomier_axis(reduction) is None
