"""Chains of legal ops that Barracuda's own passes take for something else."""

from onnxc.dialects.barracuda.forms import LAYOUT_CHANGES, of_itself
from onnxc.dialects.barracuda.target import BARRACUDA
from onnxc.dialects.onnx import Builder, Op, Shape, Value, tensor
from onnxc.dialects.onnx.dims import substitute

# The importer writes these with Transposes before and after, and then merges neighbours.
_TRANSPOSING = ("Transpose", "Reshape", "Softmax", "MatMul")
_VANISHING = ("Identity", "Retype")
_LINEAR = ("Conv", "ConvTranspose", "BatchNormalization")


def _looks_like_layout_change(source: Shape, result: Shape) -> bool:
    """As the importer sees them: a free size is 1 in the source, and -1 in the result."""
    seen = [substitute(dim, lambda _: 1) for dim in source]
    seen = seen[:1] + seen[2:] if len(seen) == 5 else seen + [1] * (4 - len(seen))
    same_batch = len(result) == 4 and (result[0] == seen[0] or not isinstance(result[0], int))
    return same_batch and any(
        result[1:] == tuple(seen[i] for i in perm[1:]) for perm in LAYOUT_CHANGES
    )


def _through_a_line(b: Builder, x: Value) -> Value:
    lines = (
        (x.size, 1, 1, 1),
        (1, x.size, 1, 1),
        (1, 1, 1, x.size),
        (1, 1, x.size, 1),
        (1, x.size),
    )
    wanted = b.source.result.shape

    def is_safe(line: Shape) -> bool:
        return not (
            _looks_like_layout_change(x.shape, line) or _looks_like_layout_change(line, wanted)
        )

    line = next(filter(is_safe, lines), lines[0])
    return b.add("Reshape", (x,), {"shape": line}, (tensor(x.dtype, line),)).result


def _reads_shared_transpose(op: Op) -> int | None:
    if of_itself.holds(op):
        return None
    for place, value in enumerate(op.values):
        shared = len(set(value.users)) > 1
        while value.made_by(*_VANISHING):
            value = value.op.x
            shared |= len(set(value.users)) > 1
        if shared and value.made_by(*_TRANSPOSING):
            return place
    return None


def _through_one_max(b: Builder, x: Value) -> Value:
    """Max(x, x) is the cheapest layer that the importer keeps. Later readers share it."""
    made = (user for user in x.users if of_itself.holds(user) and user.origin == b.origin)
    earlier = next((user for user in made if user.is_before_in_block(b.source)), None)
    return earlier.result if earlier else b.maximum(x, x)


def _is_linear(op: Op) -> bool:
    return op.kind in _LINEAR or (
        op.kind in ("Add", "Mul") and not all(v.is_live for v in op.values)
    )


def _follows_linear_layer(op: Op) -> int | None:
    linear = (place for place, value in enumerate(op.values) if _is_linear(value.op))
    return next(linear, None) if _is_linear(op) else None


BARRACUDA.hazard(
    "reshape-taken-for-layout",
    "Reshape",
    reason="a Reshape whose sizes look like a change to or from channels-last is deleted",
    at=lambda op: 0 if _looks_like_layout_change(op.x.shape, op.result.shape) else None,
    separator=_through_a_line,
)
BARRACUDA.hazard(
    "shared-transpose-merge",
    reason="neighbouring Transposes are merged even when the first has another reader",
    at=_reads_shared_transpose,
    separator=_through_one_max,
)
BARRACUDA.hazard(
    "linear-fusion",
    *_LINEAR,
    "Add",
    "Mul",
    reason="a constant Add or Mul is folded into its linear neighbour, past padding and rounding",
    at=_follows_linear_layer,
)
