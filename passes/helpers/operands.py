"""Questions that many rewrites ask of an operand."""

from itertools import pairwise

from onnxc.dialects.onnx import F32, Builder, Op, Value, is_float, product
from onnxc.dialects.onnx.dims import free_axes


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


def as_image(b: Builder, x: Value) -> Value:
    """At rank 4, so that a Reshape leads back: one row, unless free sizes would be lost.

    A free batch stays the first axis, where runtimes expect it.
    """
    free = free_axes(x.shape)
    if free == [0]:
        return x if x.rank == 4 else b.reshape(x, (x.shape[0], 1, 1, -1))
    if len(free) < 2:
        return b.reshape(x, (1, 1, 1, -1))
    if x.rank <= 4:
        return b.reshape(x, (*x.shape, 1, 1)[:4])
    cuts = [axis + 1 for axis in free[:-1][:3]]
    ends = [0, *cuts, *[x.rank] * (4 - len(cuts))]
    return b.reshape(x, (product(x.shape[start:end]) for start, end in pairwise(ends)))
