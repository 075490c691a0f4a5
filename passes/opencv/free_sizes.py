"""Layers that take a size from a second tensor, where OpenCV does not compute it from numbers."""

from typing import Any

from onnxc.dialects.onnx import Builder, Dim, Value, is_float, is_static, require
from onnxc.dialects.onnx.dims import surely_at_least
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering
from onnxc.passes.helpers.lengths import zeros_of_length
from onnxc.passes.lowerings.materialize_constants import made_live


@lowering("Slice", dialect="opencv", needs="opencv.Crop")
def slice_as_crop(b: Builder, x: Value, *, axis: int, start: Dim, end: Dim, step: int) -> Value:
    count = b.source.result.shape[axis]
    require(step == 1 and is_static((start,)), "it skips, or starts at a free place")
    require(
        not is_static((count,)) and surely_at_least(count, 1), "its length is fixed, or may be 0"
    )
    require(start == 0 or end != x.shape[axis], "it goes to the end")
    rank = max(x.rank, 2)
    like = b.reshape(zeros_of_length(b, count), (*(1,) * (rank - 1), count))
    rows = b.with_rank(b.moveaxis(b.retype(b.slice(x, axis, start)), axis, -1), rank)
    cut = b.op(
        "opencv.Crop", rows if rows.is_live else made_live(b, rows, like), like, axis=rank - 1
    )
    return b.retype(b.moveaxis(b.reshape(cut, cut.shape[-x.rank :]), -1, axis), x.dtype)


@lowering("Resize", dialect="opencv", needs="opencv.ResizeLike")
def resize_like_a_tensor(
    b: Builder, x: Value, *, sizes: tuple[Dim, ...], mode: str, **attrs: Any
) -> Value:
    transform, sides = attrs["coordinate_transformation_mode"], sizes[2:]
    require(x.rank == 4 and is_float(x.dtype) and sizes[:2] == x.shape[:2], "it is of no image")
    require(not is_static((*x.shape[2:], *sides)), "height and width are fixed")
    axes = zip(x.shape[2:], sides, attrs["scales"][2:], strict=True)
    require(all(not s or (s % 1 == 0 and n * int(s) == m) for n, m, s in axes), "it goes by scales")
    if transform == "pytorch_half_pixel":  # which differs where a longer side becomes 1
        pairs = zip(x.shape[2:], sides, strict=True)
        require(
            all(surely_at_least(m, n) or surely_at_least(m, 2) for n, m in pairs), "it may shrink"
        )
        transform = "half_pixel"
    is_plain = mode == "linear" and transform in ("half_pixel", "align_corners")
    require(is_plain and not attrs["antialias"], "it is not linear, by centres or corners")
    like = next((y for y in b.model_inputs if y.rank == 4 and y.shape[2:] == sides), None)
    like = b.retype(like) if like else _plane(b, *sides)
    # At equal sizes the layer only works in place, so its operand must have no other reader.
    own = b.add("Mul", (x, b.const(1, x.dtype)), {}, (x.type,)).result
    return b.op("opencv.ResizeLike", own, like, corners=int(transform == "align_corners"))


def _plane(b: Builder, height: Dim, width: Dim) -> Value:
    if is_static((height,)) or is_static((width,)):
        free = height if is_static((width,)) else width
        shape = [1, 1, *(1 if is_static((n,)) else n for n in (height, width))]
        line = b.reshape(zeros_of_length(b, free), shape)
        return b.pad(line, {2: (0, height - shape[2]), 3: (0, width - shape[3])})
    column = b.reshape(zeros_of_length(b, height), (1, 1, -1, 1))
    return column @ b.reshape(zeros_of_length(b, width), (1, 1, 1, -1))


@lowering("GRU", dialect="opencv", tier=Tier.ADAPT, needs=ITSELF)
def gru_from_computed_zeros(b: Builder, x: Value, *rest: Value | None, **attrs: Any) -> Results:
    """The state that the layer makes for itself does not follow a free batch."""
    w, r, bias, lengths, state = (*rest, None, None, None)[:5]
    if state or not r or is_static(x.shape[1:2]):
        return None
    zeros = b.expand(b.const(0, x.dtype), (r.shape[0], x.shape[1], r.shape[2]))
    return b.results("GRU", len(b.source.results), x, w, r, bias, lengths, zeros, **attrs)
