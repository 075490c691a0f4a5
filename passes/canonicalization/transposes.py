"""Merges Transposes, and sinks them to where they cancel.

A channels-last net has a Transpose on each side of each Conv. Sinking the one after a Conv through
the ops that work in any layout brings it to the one before the next.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from onnxc.dialects.onnx import Builder, Op, Value, op_sets
from onnxc.passes.canonicalization.moves import (
    Perm,
    inverse,
    is_plain_reshape,
    moves_nothing,
    transposed,
)
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.helpers.operands import private_producer, read_once

ANY_LAYOUT = frozenset((*op_sets.ELEMENTWISE, *op_sets.REDUCTIONS, "Concat", "Pad", "Slice"))
_LOOKAHEAD = 48  # ops
_LOOKBACK = 256  # ops
_AMPLE_GAIN = 2  # Transposes


@pattern("Transpose")
def merge_transposes(b: Builder, x: Value, *, perm: Perm) -> Results:
    return transposed(b, x, perm) if x.made_by("Transpose") else None


@pattern("Transpose")
def transpose_as_reshape(b: Builder, x: Value, *, perm: Perm) -> Results:
    return b.reshape(x, b.source.result.shape) if is_plain_reshape(x.shape, perm) else None


@pattern("Transpose")
def merge_transposes_across_unit_axes(b: Builder, x: Value, *, perm: Perm) -> Results:
    """The Reshape between the two only adds or removes axes of size one."""
    if not private_producer(x, "Reshape") or not (first := private_producer(x.op.x, "Transpose")):
        return None
    before = [axis for axis in first.attrs["perm"] if first.x.shape[axis] != 1]
    after = [axis for axis, dim in enumerate(x.shape) if dim != 1]
    if [first.x.shape[axis] for axis in before] != [x.shape[axis] for axis in after]:
        return None
    order = [before[after.index(axis)] for axis in perm if axis in after]
    units = [axis for axis in range(first.x.rank) if axis not in order]
    return b.reshape(transposed(b, first.x, (*units, *order)), b.source.result.shape)


@pattern("Transpose")
def transpose_before_expanding(b: Builder, x: Value, *, perm: Perm) -> Results:
    if not (expand := private_producer(x, "Expand")):
        return None
    return b.expand(transposed(b, expand.x, perm), b.source.result.shape)


@pattern(*sorted(ANY_LAYOUT))
def sink_transpose(b: Builder, *operands: Value, **attrs: Any) -> Results:
    moved = [x for x in operands if x.made_by("Transpose")]
    if not moved or moved[0].rank != b.source.result.rank:
        return None
    perm = moved[0].op.attrs["perm"]
    back = inverse(perm)
    alike = {x for x in moved if x.op.attrs["perm"] == perm}
    others = {x for x in operands if x.is_live and not is_plain_reshape(x.shape, back)} - alike
    # Another operand may be at hand in the first layout, as the input of a residual block is.
    # Unless the Transposes go away, each of the two layouts would sink into the other.
    if others and not all(map(read_once, alike)):
        return None
    at_hand = {x: found for x in others if (found := _earlier_transpose(b.source, x, back))}
    if len(set(at_hand.values()) - alike) < len(others):
        return None
    if _left_after_sinking(moved[0], back) >= len(alike):
        return None
    return before_transpose(b, operands, attrs, perm, at_hand)


def before_transpose(
    b: Builder,
    operands: Sequence[Value],
    attrs: Mapping[str, Any],
    perm: Perm,
    at_hand: Mapping[Value, Value] | None = None,
) -> Value:
    """The same op in the layout from which `perm` leads to its own."""
    before = ((at_hand or {}).get(x) or transposed(b, x, inverse(perm)) for x in operands)
    return transposed(b, b.again(*before, **_in_layout(attrs, perm)), perm)


def _earlier_transpose(reader: Op, x: Value, perm: Perm) -> Value | None:
    twins = [op for op in x.users if op.kind == "Transpose" and op.attrs["perm"] == perm]
    earlier = reader.prev_op
    for _ in range(_LOOKBACK if twins else 0):
        if earlier is None or earlier in twins:
            return earlier.result if isinstance(earlier, Op) else None
        earlier = earlier.prev_op
    return None


def _in_layout(attrs: Mapping[str, Any], perm: Perm) -> dict[str, Any]:
    """The attributes that name axes, for the operand as it was before a Transpose."""
    changed: dict[str, Any] = {}
    if "axis" in attrs:
        changed["axis"] = perm[attrs["axis"]]
    if "axes" in attrs:
        changed["axes"] = tuple(sorted(perm[axis] for axis in attrs["axes"]))
    if "pads" in attrs:
        sides = attrs["pads"][: len(perm)], attrs["pads"][len(perm) :]
        changed["pads"] = tuple(side[axis] for side in sides for axis in inverse(perm))
    return changed


def _left_after_sinking(start: Value, back: Perm) -> int:
    """The Transposes that sinking all the way would leave, less those that it would cancel."""
    left, values = 0, [start]
    seen: set[Op] = set()
    for x in values:
        if left <= -_AMPLE_GAIN:
            break
        if moves_nothing(x.shape, back):
            continue
        stuck = False
        for user in x.users:
            if user.kind == "Transpose":
                left -= user.attrs["perm"] == back
            elif user.kind not in ANY_LAYOUT or user.result.rank != start.rank:
                stuck = True
            elif user not in seen:
                if len(seen) == _LOOKAHEAD:
                    return left if left < 0 else 1
                seen.add(user)
                values.append(user.result)
        left += stuck
    return left
