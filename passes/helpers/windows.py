"""What the ops that slide a window share: convolutions and pools."""

import math
from collections.abc import Sequence

from onnxc.dialects.onnx import Builder, Dim, Shape, Value, product, require
from onnxc.dialects.onnx.shape_rules import Ints, with_dim


def margins(pads: Shape) -> dict[int, tuple[Dim, Dim]]:
    """A window's pads, as `Builder.pad` takes them."""
    n = len(pads) // 2
    return {2 + i: (pads[i], pads[i + n]) for i in range(n)}


def pad_image(
    b: Builder, x: Value, pads: Shape, value: float = 0.0, mode: str = "constant"
) -> Value:
    """A window's pads are never negative, which `Builder.pad` cannot tell where they are free."""
    n = len(pads) // 2
    return b.op("Pad", x, pads=(0, 0, *pads[:n], 0, 0, *pads[n:]), mode=mode, value=value)


def no_pads(x: Value) -> Ints:
    return (0,) * 2 * (x.rank - 2)


def with_bias(b: Builder, y: Value, bias: Value | None) -> Value:
    return y if bias is None else y + b.reshape(bias, (1, -1) + (1,) * (y.rank - 2))


def tap(b: Builder, x: Value, axis: int, offset: Dim, count: Dim, stride: int) -> Value:
    """The element at `offset` in each of `count` windows."""
    return b.slice(x, axis, offset, offset + (count - 1) * stride + 1, stride)


def taps(b: Builder, x: Value, axis: int, size: Dim, stride: int, dilation: int) -> list[Value]:
    """One slice for each element of a window that slides along an axis."""
    count = (x.shape[axis] - (size - 1) * dilation - 1) // stride + 1
    return [tap(b, x, axis, i * dilation, count, stride) for i in range(size)]


def interleave(b: Builder, parts: Sequence[Value], axis: int) -> Value:
    """The first element of each part, then the second of each, and so on."""
    shape = parts[0].shape
    if len(parts) == 1:
        return parts[0]
    columns = (product(shape[:axis]), shape[axis], 1, product(shape[axis + 1 :]))
    joined = b.concat([b.reshape(part, columns) for part in parts], 2)
    return b.reshape(joined, with_dim(shape, axis, shape[axis] * len(parts)))


def patches(b: Builder, x: Value, kernel: Shape, strides: Ints, dilations: Ints) -> Value:
    """Each window laid out along the channels: (n, c * elements of a window, *windows)."""
    for axis, window in enumerate(zip(kernel, strides, dilations, strict=True), 2):
        x = interleave(b, taps(b, x, axis, *window), 1)
    return x


def at_common_stride(b: Builder, *operands: Value | None) -> Value:
    """The source op with one stride for all axes, less the windows that this adds."""
    strides, counts = b.source.attrs["strides"], b.source.result.shape[2:]
    require(len(set(strides)) > 1, "its strides are equal")
    moving = [stride for stride, count in zip(strides, counts, strict=True) if count != 1]
    common = math.gcd(*moving or strides)
    y = b.again(*operands, strides=(common,) * len(strides))
    for axis, (stride, count) in enumerate(zip(strides, counts, strict=True), 2):
        y = tap(b, y, axis, 0, count, max(stride // common, 1))
    return y
