"""Questions that many rewrites ask of an operand."""

from onnxc.dialects.onnx import F32, Builder, Op, Value, is_float


def read_once(x: Value) -> bool:
    return x.has_one_use()


def private_producer(x: Value, *kinds: str) -> Op | None:
    """The op that makes `x`, if it is of these kinds and goes away with its one reader."""
    return x.op if x.op.kind in kinds and read_once(x) else None


def unbroadcast(b: Builder, x: Value) -> Value:
    """`x` at its own rank, without the copies that an Expand made of it."""
    if x.made_by("Expand"):
        return b.with_rank(x.op.x, x.rank)
    if (array := x.const) is None or array.size <= 1:
        return x
    uniform = x.splat is not None
    kept = array[tuple(slice(1 if uniform or not stride else None) for stride in array.strides)]
    return x if kept.size == array.size else b.const(kept)


def widened(b: Builder, x: Value) -> Value:
    """`x` as floats of at least 32 bits, in which sums and squares do not overflow."""
    return x if is_float(x.dtype) and x.dtype.itemsize >= 4 else b.retype(x, F32)
