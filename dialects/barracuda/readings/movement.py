"""Nodes that move elements about."""

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda import conditions as b
from onnxc.dialects.barracuda import views
from onnxc.dialects.barracuda.readings.common import noted_operands, operands, reads
from onnxc.dialects.barracuda.readings.importer import has_parsed_rank, is_stored, stored
from onnxc.dialects.barracuda.readings.neighbours import keeps_the_layout
from onnxc.dialects.barracuda.target import V2, V3
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op
from onnxc.dialects.written_node import WrittenNode


def _copies_sizes_rightly(reshape: WrittenNode) -> bool:
    """Past rank 4, all axes but the first lie elsewhere."""
    shape = reshape.parameter("shape") or ()
    return 0 not in shape[1:] or max(reshape.x.rank, reshape.result.rank) <= 4


def _has_plain_axes(node: WrittenNode) -> bool:
    """A negative axis is taken for the last, and several are not counted anew after each."""
    axes, (low, high) = node.parameter("axes") or (), sorted((node.x.rank, node.result.rank))
    if len(axes) == 1:
        return bool(axes[0] >= 0 or (axes[0] == -1 and high <= 4))
    return bool(axes) and high <= 4 and axes == tuple(range(low, high))


def _flattens_after_the_batch(node: WrittenNode) -> bool:
    return node.attrs["axis"] in (1, 1 - node.x.rank) and node.attrs["axis"] != 0


def _is_sliced_rightly(node: WrittenNode) -> bool:
    """Bounds before the start wrap round, and the count of steps is rounded to the nearest."""
    starts, ends = node.parameter("starts") or (), node.parameter("ends") or ()
    axes = node.parameter("axes") or range(len(starts))
    steps = node.parameter("steps") or (1,) * len(starts)
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        if not isinstance(size := node.x.shape[axis], int):
            if start != 0 or end < 1 or step not in (1, 2):  # it may come to nothing
                return False
        elif start < -size or step < 1 or 0 < 2 * (len(range(size)[start:end]) % step) < step:
            return False
    return bool(starts)


def _has_bounds_at_hand(node: WrittenNode) -> bool:
    if is_stored(node, 1) and is_stored(node, 2):
        return is_stored(node, 3) and is_stored(node, 4)
    return len(node.values) == 5 and not any(x.is_live for x in node.values[1:])


def _gathers_plainly(node: WrittenNode) -> bool:
    indices = node.values[1]
    keeps_axis = indices.rank == 1 or node.attrs["axis"] >= -1
    return indices.rank <= 1 and keeps_axis and has_parsed_rank(node, 1)


def _views_in(node: WrittenNode) -> list[Op]:
    return [op for op in node.ops if op.kind in ("Reshape", "Transpose")]


live = c.live(0)
listed = c.constant(1)
plain_axes = Condition("it has one axis from the front, or the last ones", _has_plain_axes)
flattened = (
    b.ranks(1, 4),
    Condition("it flattens all after the batch", _flattens_after_the_batch),
)

_reshaped = (
    live,
    listed,
    b.ranks(0, 6),
    Condition("the result is no scalar", lambda node: node.result.rank),
    Condition("past rank 4 it copies no size but the batch", _copies_sizes_rightly),
    keeps_the_layout,
)
_no_wrapped_vector = Condition(
    "it is no view of a vector that another backend computed",
    lambda node: not any(map(views.views_a_vector, _views_in(node))),
)
_no_shared_view = Condition(
    "it is no view of a shared tensor",
    lambda node: not any(map(views.views_a_shared_tensor, _views_in(node))),
)
reads("Reshape", until=V2, written=(*_reshaped, _no_wrapped_vector))
reads("Reshape", since=V3, written=(*_reshaped, _no_shared_view))
reads("Flatten", since=V3, written=(*flattened, _no_shared_view))
for _op_type, _own in (("Squeeze", (keeps_the_layout,)), ("Unsqueeze", ())):
    _squeezed = (b.ranks(0, 5), plain_axes, *_own)
    reads(_op_type, until=V2, written=(live, operands(1), *_squeezed))
    reads(_op_type, since=V3, written=(live, stored(1), *_squeezed, _no_shared_view))
_transposed = (
    b.ranks(2, 6),
    Condition("its perm is written out", lambda node: "perm" in node.given),
    keeps_the_layout,
)
reads("Transpose", until=V2, written=_transposed)
reads("Transpose", since=V3, written=(*_transposed, _no_shared_view))

_joined = (
    b.ranks(1, 5),
    Condition(
        "it has an axis, which for vectors is 0",
        lambda node: "axis" in node.given and (node.x.rank > 1 or node.given["axis"] == 0),
    ),
    Condition("no part is empty", lambda node: all(0 not in x.shape for x in node.values)),
)
_under_no_view = Condition(
    "no Reshape can come to use its memory",
    lambda node: not views.may_end_under_a_view(node.result),
)
reads("Concat", until=V2, written=(*_joined, _under_no_view))
reads("Concat", since=V3, written=_joined)
reads(
    "Split",
    written=(
        b.ranks(1, 5),
        Condition("its lengths are an attribute", lambda n: "split" in n.given),
    ),
)
reads(
    "Slice",
    written=(
        live,
        b.ranks(1, 5),
        Condition("its bounds are stored, or all four are constants", _has_bounds_at_hand),
        Condition("it steps forwards from within the bounds, to no short step", _is_sliced_rightly),
    ),
)
reads(
    "Gather",
    written=(
        b.ranks(0, 5),
        Condition("the data are not one constant", lambda node: b.seeming_rank(node.x)),
        noted_operands,
        c.nonnegative_indices,
        Condition("the indices are plainly a vector or a scalar", _gathers_plainly),
    ),
)
reads("Tile", written=(live, listed, operands(2), b.ranks(1, 5)))
_expanded = (
    live,
    listed,
    Condition("it lists each axis", lambda node: node.values[1].shape == (node.x.rank,)),
    # ComputePrecompiled plans the next layer by those sizes, even where they are 1.
    Condition("it lists the result's sizes", lambda n: n.parameter("shape") == n.result.shape),
)
reads("Expand", until=V2, written=(*_expanded, c.rank(1, 2, 4)))
reads("Expand", since=V3, written=(*_expanded, b.ranks(1, 4)))

_padded = (live, c.rank(4), c.constant(1, 2), operands(1, 2, 3))
reads("Pad", until=V2, written=_padded, when=(b.pads_the_image, b.pads_zeros))
reads("Pad", until=V2, written=(*_padded, operands(1)), when=b.pads_the_image)
reads("Pad", since=V3, written=_padded, when=b.pads_the_image)
reads("DepthToSpace", written=live)
reads("SpaceToDepth", written=(live, c.attribute("mode", "DCR", None)))
