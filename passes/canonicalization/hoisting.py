"""Cancels a Transpose or Reshape against its opposite, across the elementwise ops between them."""

from collections.abc import Callable

from onnxc.dialects.onnx import Builder, Op, Shape, Value, op_sets, require
from onnxc.passes.canonicalization.moves import (
    Perm,
    inverse,
    is_plain_reshape,
    shape_after_reshape,
    transposed,
)
from onnxc.passes.driver.rewrite import Results, pattern

_ELEMENTWISE = frozenset(op_sets.ELEMENTWISE)
_MOST_OPS = 32


def _cone(move: Op) -> tuple[list[Op], list[Value]]:
    """The full-size elementwise ops that only serve `move`, last first, and what they read."""
    ops, pending = [move], [move.x]
    while pending and len(ops) <= _MOST_OPS:
        x = pending.pop()
        if x.op.kind in _ELEMENTWISE and x.shape == move.x.shape and x.op not in ops:
            if _only_read_by(x, ops):
                ops.append(x.op)
                pending += x.op.values
    del ops[0]
    return ops, list(dict.fromkeys(x for op in ops for x in op.values if x.op not in ops))


def _only_read_by(x: Value, ops: list[Op]) -> bool:
    return all(use.operation in ops for use in x.uses)


def _pays(ops: list[Op], cancelled: list[Value], added: int) -> bool:
    """The move itself goes too, so the number of moves falls, and hoisting ends."""
    return bool(cancelled) and added <= sum(_only_read_by(x, ops) for x in cancelled)


def _rebuilt(
    b: Builder, ops: list[Op], leaves: list[Value], move: Callable[[Value], Value]
) -> Value:
    moved = {x: move(x) for x in leaves}
    for op in reversed(ops):
        moved[op.result] = b.op(op.kind, *(moved[x] for x in op.values), **op.attrs)
    return moved[ops[0].result]


@pattern("Transpose")
def hoist_transpose(b: Builder, x: Value, *, perm: Perm) -> Results:
    ops, leaves = _cone(b.source)
    cancelled = [
        v for v in leaves if v.made_by("Transpose") and v.op.attrs["perm"] == inverse(perm)
    ]
    added = sum(
        v.is_live and not is_plain_reshape(v.shape, perm) for v in leaves if v not in cancelled
    )
    if not _pays(ops, cancelled, added):
        return None
    return _rebuilt(b, ops, leaves, lambda leaf: transposed(b, leaf, perm))


@pattern("Reshape")
def hoist_reshape(b: Builder, x: Value, *, shape: Shape) -> Results:
    ops, leaves = _cone(b.source)
    if len(shape) > max(x.rank, b.preferred_rank):
        return None
    cancelled = [v for v in leaves if v.made_by("Reshape") and v.op.x.shape == shape]
    if not _pays(ops, cancelled, sum(v.is_live and v not in cancelled for v in leaves)):
        return None

    def reshaped(leaf: Value) -> Value:
        fitted = shape_after_reshape(leaf.shape, x.shape, shape)
        require(fitted is not None, "an operand would not broadcast")
        return b.reshape(leaf, fitted or ())

    return _rebuilt(b, ops, leaves, reshaped)
