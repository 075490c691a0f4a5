"""Conditions on convolutions and pools."""

from onnxc.dialects import conditions as c
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, is_static


def even(*names: str) -> Condition:
    """Barracuda swaps height and width in these attributes."""
    text = f"{' and '.join(names)} are the same on each axis"
    return Condition(text, lambda op: all(len(set(op.attrs[name])) == 1 for name in names))


def is_depthwise(op: Op) -> bool:
    return bool(1 < op.attrs["group"] == op.x.shape[1] == op.result.shape[1])


def _starts_alike(op: Op) -> bool:
    """Burst shifts both axes by the top pad. A line has none."""
    pads = op.attrs["pads"]
    return bool(pads[0] == (pads[1] if op.x.rank == 4 else 0))


def _has_narrow_pads(op: Op) -> bool:
    """The fast CPU kernels assert that no column of the kernel lies far out in the padding."""
    left, right = op.attrs["pads"][op.x.rank - 3], op.attrs["pads"][-1]
    stride = op.attrs["strides"][-1]
    if right <= 1 and left <= (stride == 1):
        return True
    reach = (op.values[1].shape[-1] - 1) * op.attrs["dilations"][-1]
    span = int(op.result.shape[-1]) * stride
    last_start = span if stride == 1 else span - stride
    return bool(left <= last_start and right <= span and reach - left <= int(op.x.shape[-1]))


def _is_padded_point(op: Op) -> bool:
    """The GPU's kernel for 1×1 ignores pads. Fusions change the channels by which it is picked."""
    is_point = set(op.values[1].shape[2:]) == {1}
    return is_point and any(op.attrs["pads"])


fixed_pads = Condition("the pads are fixed", lambda op: is_static(op.attrs["pads"]))
depthwise = Condition("it is depthwise", is_depthwise)
starts_alike = Condition("the top and left pads are equal", _starts_alike)
narrow_pads = Condition("the pads are no wider than the image", _has_narrow_pads)
unpadded_point = Condition("a kernel of one pixel has no pads", lambda op: not _is_padded_point(op))
square_kernel = Condition("the kernel is square", lambda op: len(set(op.values[1].shape[2:])) == 1)

_weighted = (c.constant(1, 2), fixed_pads, even("strides"))
plain_conv = (*_weighted, c.attribute("group", 1), narrow_pads, unpadded_point)
depthwise_conv = (c.rank(3, 4), *_weighted, depthwise, starts_alike)
transposed_conv = (
    *_weighted,
    c.attribute("group", 1),
    c.each("dilations", 1),
    square_kernel,
    unpadded_point,
    even("pads", "output_padding"),
)
pool = (
    c.rank(4),
    c.one_result,
    fixed_pads,
    c.each("dilations", 1),
    even("strides", "kernel_shape"),
    starts_alike,
)
