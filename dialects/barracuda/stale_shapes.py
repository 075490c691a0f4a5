"""ComputePrecompiled plans its kernels anew only if the XOR of an input's sizes has changed.

So it runs one square image in the shapes of the last. It plans nothing for a layer whose shape it
cannot infer, nor for any layer after that.
"""

from onnxc.dialects.onnx import I64, Builder, Op, Value
from onnxc.dialects.onnx.dims import free_axes


def changes_unnoticed(x: Value) -> bool:
    return len(free_axes(x.shape)) > 1


def _is_veil(op: Op) -> bool:
    return op.kind == "Add" and bool(op.values[1].made_by("barracuda.Zero"))


def reads_a_bare_input(op: Op) -> int | None:
    if op.kind in ("Output", "barracuda.Shape") or _is_veil(op):
        return None
    bare = (i for i, x in enumerate(op.values) if x.made_by("Input") and changes_unnoticed(x))
    return next(bare, None)


def veiled(b: Builder, x: Value) -> Value:
    """`x` plus a zero whose shape is computed. All readers share one such sum."""
    if veil := next(filter(_is_veil, x.users), None):
        return veil.result
    ones = b.retype(b.sign(b.retype(b.op("barracuda.Shape", x))), I64)
    return x + b.op("barracuda.Zero", ones)
