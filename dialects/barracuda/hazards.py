"""Chains of legal ops that Barracuda's own passes take for something else."""

from onnxc.dialects.barracuda import dispatch, fusion, sharing, stale_shapes, views
from onnxc.dialects.barracuda.layout import (
    CHANNELS_FIRST,
    disguised,
    is_unsized_input,
    seeming_layout_changes,
)
from onnxc.dialects.barracuda.target import BARRACUDA, V2, V3
from onnxc.dialects.onnx import Builder, Op, Value, is_static, product, tensor
from onnxc.dialects.onnx.ir import ops_in

# The importer writes these with Transposes before and after, and then merges neighbours.
_TRANSPOSING = ("Transpose", "Reshape", "Softmax")


def _layout_is_guessed(op: Op) -> bool:
    return op.parent is not None and any(o.kind in CHANNELS_FIRST for o in ops_in(op.parent))


def _is_taken_for_layout(reshape: Op) -> int | None:
    """Only where a free batch changes: the spelling disguises the others."""
    shapes = reshape.x.shape, reshape.result.shape
    looks_so = seeming_layout_changes(*shapes) and not disguised(*shapes)
    return 0 if looks_so and _layout_is_guessed(reshape) else None


def _through_rows(b: Builder, x: Value) -> Value:
    batch, *rest = b.source.result.shape
    rows = (batch, product(rest))
    return b.add("Reshape", (x,), {"shape": rows}, (tensor(x.dtype, rows),)).result


def _reads_shared_transpose(op: Op) -> int | None:
    is_transposed = sharing.past_vanishing(op.x).made_by(*_TRANSPOSING)
    return 0 if is_transposed and sharing.is_shared(op.x) else None


def _ends_on_a_merged_transpose(op: Op) -> int | None:
    """Whichever op makes an output may come last."""
    if not any(user.kind == "Output" for y in op.results for user in y.users):
        return None
    for place, x in enumerate(op.values):
        second = sharing.past_vanishing(x).made_by("Transpose")
        if second and sharing.is_shared(x):
            if sharing.past_vanishing(second.x).made_by(*_TRANSPOSING):
                return place
    return None


def _reads_a_loose_concat(op: Op) -> int | None:
    return next((i for i, x in enumerate(op.values) if views.may_end_under_a_view(x)), None)


def _copies_a_long_input(output: Op) -> int | None:
    x = sharing.past_vanishing(output.x)
    longest = max(map(dispatch.at_least, x.shape[1:]), default=1)
    return 0 if x.made_by("Input") and longest > dispatch.LONGEST_AXIS else None


def _starts_past_a_short_count(op: Op) -> int | None:
    """The importer rounds a strided Slice's length down, which may leave as little as half."""
    x, axis, start = op.x, op.attrs["axis"], op.attrs["start"]
    if not is_static((start, x.shape[axis])) or 2 * start < x.shape[axis]:
        return None
    pending, seen = [(x, axis)], {x}
    while pending:
        x, axis = pending.pop()
        attrs = x.op.attrs
        if x.made_by("Slice") and attrs["axis"] == axis:
            if x.shape[axis] * attrs["step"] != attrs["end"] - attrs["start"]:
                return 0
        if not x.made_by("Reshape"):
            operands = {each for each in x.op.values if each.rank == x.rank} - seen
            seen |= operands
            pending += [
                (each, attrs["perm"][axis] if "perm" in attrs else axis) for each in operands
            ]
    return None


def _through_max(b: Builder, x: Value) -> Value:
    """Max(x, x) is the cheapest layer that the importer keeps."""
    return b.maximum(x, x)


def _through_negations(b: Builder, x: Value) -> Value:
    """Unlike Max, these have no limit on the length of an axis."""
    return b.op("Neg", b.op("Neg", x))


def _through_csharp(b: Builder, x: Value) -> Value:
    """Its Max leaves rank 5 to the reference backend."""
    return _through_max(b, x) if x.rank <= 4 else _through_negations(b, x)


BARRACUDA.hazard(
    "stale-shapes",
    reason="ComputePrecompiled may keep the last run's shapes if two sizes of an input change",
    at=stale_shapes.reads_a_bare_input,
    separator=stale_shapes.veiled,
    certain=False,
)
BARRACUDA.hazard(
    "long-input-copied",
    "Output",
    reason="an input is copied to an output in one GPU dispatch, however long its axes are",
    at=_copies_a_long_input,
    separator=_through_negations,
)
BARRACUDA.hazard(
    "reshape-taken-for-layout",
    "Reshape",
    reason="a Reshape whose sizes look like a change to or from channels-last is deleted",
    at=_is_taken_for_layout,
    separator=_through_rows,
)
BARRACUDA.hazard(
    "reshape-of-unsized-input",
    "Reshape",
    reason="the guess at the layout fails on a Reshape of an input with a free size past the batch",
    at=lambda op: 0 if is_unsized_input(op.x) and _layout_is_guessed(op) else None,
    separator=_through_max,
)
BARRACUDA.hazard(
    "shared-transpose-merge",
    *_TRANSPOSING,
    reason="neighbouring Transposes are merged even when the first has another reader",
    at=_reads_shared_transpose,
    separator=_through_max,
    until=V2,
    certain=False,
)
BARRACUDA.hazard(
    "last-layer-left-behind",
    reason="the last layer still reads a shared Transpose that was merged into the one before it",
    at=_ends_on_a_merged_transpose,
    separator=_through_max,
    until=V2,
    certain=False,
)
BARRACUDA.hazard(
    "shared-vector-freed",
    "Reshape",
    reason="Burst frees a vector that another backend computed once it has read a Reshape of it",
    at=lambda op: 0 if views.views_a_vector(op) else None,
    separator=_through_max,
    until=V2,
    certain=False,
)
BARRACUDA.hazard(
    "concat-freed-twice",
    reason="CSharp frees a Concat's memory twice if a Reshape has come to use it",
    at=_reads_a_loose_concat,
    separator=(_through_csharp, _through_negations),
    until=V2,
    certain=False,
)
BARRACUDA.hazard(
    "shared-view-freed",
    "Reshape",
    "Transpose",
    reason="a CPU backend frees a tensor that another computed once it has read a view of it",
    at=lambda op: 0 if views.views_a_shared_tensor(op) else None,
    separator=_through_max,
    since=V3,
    certain=False,
)
BARRACUDA.hazard(
    "linear-fusion",
    "Conv",
    "Add",
    "Mul",
    reason="a constant Add or Mul is folded into its linear neighbour, past padding and rounding",
    at=fusion.after_linear_layer,
    certain=False,
)
BARRACUDA.hazard(
    "dense-fusion",
    "Add",
    "Sub",
    reason="any Add or Sub after a product of ranks 3 and 2 is taken to add a bias",
    at=fusion.after_dense_layer,
    separator=_through_max,
)
BARRACUDA.hazard(
    "slice-past-a-short-count",
    "Slice",
    reason="the importer takes a strided Slice to be shorter, and rejects a start beyond that",
    at=_starts_past_a_short_count,
    separator=lambda b, x: b.concat([x, x], b.source.attrs["axis"]),
    until=V2,
    certain=False,
)
