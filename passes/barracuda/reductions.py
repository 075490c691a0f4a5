"""Reductions in the shapes that the GPU's kernels get right."""

from onnxc.dialects.barracuda import dispatch
from onnxc.dialects.barracuda.backend_faults import loses_a_tail
from onnxc.dialects.barracuda.conditions import REDUCTIONS
from onnxc.dialects.barracuda.dispatch import REDUCED_RUN
from onnxc.dialects.onnx import Builder, Value, is_float, is_static
from onnxc.passes.driver.rewrite import Results, Tier, lowering

Axes = tuple[int, ...]
_PAIRWISE = {"ReduceSum": "Add", "ReduceProd": "Mul", "ReduceMax": "Max", "ReduceMin": "Min"}


@lowering(*REDUCTIONS, tier=Tier.FIRST, dialect="barracuda")
def reduce_last_axis_first(b: Builder, x: Value, *, axes: Axes) -> Results:
    """The importer would start with the first, which leaves the most results on one side."""
    if len(axes) == 1 or not is_float(x.dtype):
        return None
    if not (dispatch.is_crowded(b.source) or loses_a_tail(b.source)):
        return None
    return b.again(b.again(x, axes=axes[-1:]), axes=axes[:-1])


@lowering(*REDUCTIONS, tier=Tier.FIRST, dialect="barracuda")
def reduce_between_other_axes(b: Builder, x: Value, *, axes: Axes) -> Results:
    """The results before the reduced axis and those after it have a limit each."""
    if len(axes) > 1 or not dispatch.is_crowded(b.source):
        return None
    if (other := dispatch.roomier_axis(b.source)) is None:
        return None
    perm = list(range(x.rank))
    perm[axes[0]], perm[other] = other, axes[0]
    return b.transpose(b.again(b.transpose(x, perm), axes=(other,)), perm)


@lowering(*REDUCTIONS, tier=Tier.FIRST, dialect="barracuda")
def reduce_four_times_the_length(b: Builder, x: Value, *, axes: Axes) -> Results:
    """A free length loses no tail once it is a multiple of four."""
    (axis, *others), kind = axes, b.source.kind
    if others or not is_float(x.dtype) or is_static((x.shape[axis],)) or not loses_a_tail(b.source):
        return None
    filler = x  # which changes no mean or extremum
    if kind in ("ReduceSum", "ReduceProd"):
        zeros = b.retype(b.op("Less", x, x), x.dtype)  # also where x is not finite
        filler = zeros if kind == "ReduceSum" else zeros + 1
    return b.again(b.concat([x, filler, filler, filler], axis))


@lowering(*_PAIRWISE, tier=Tier.FIRST, dialect="barracuda")
def reduce_the_tail_apart(b: Builder, x: Value, *, axes: Axes) -> Results:
    """The head is of whole runs in each round."""
    (axis, *others), run = axes, REDUCED_RUN
    if others or not is_float(x.dtype) or not loses_a_tail(b.source):
        return None
    while run * REDUCED_RUN < (length := int(x.shape[axis])):
        run *= REDUCED_RUN
    cut = length // run * run
    head, tail = b.slice(x, axis, 0, cut), b.slice(x, axis, cut)
    return b.op(_PAIRWISE[b.source.kind], b.again(head), b.again(tail))
