"""The conditions of TensorFlow's forms."""

from operator import ge

import numpy as np

from onnxc.dialects.conditions import attribute
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, Shape, ceildiv, is_static
from onnxc.dialects.onnx.dims import Poly, dim_max, surely_at_least
from onnxc.dialects.onnx.ranges import value_range


def _kernel(op: Op) -> Shape:
    return tuple(op.attrs.get("kernel_shape") or op.values[1].shape[2:])


def may_pass_for_dense(op: Op) -> bool:
    """TFLite runs a Conv as one product if it spans the image, though it pads at the end."""
    if op.kind != "Conv" or any(op.attrs["pads"][: op.x.rank - 2]):
        return False
    sizes = zip(op.x.shape[2:], op.values[1].shape[2:], strict=True)
    return not any(surely_at_least(size, kernel + 1) for size, kernel in sizes)


def pads_are_same(op: Op) -> bool:
    """Whether a window is padded as TensorFlow's `SAME` pads it."""
    axes = zip(op.x.shape[2:], _kernel(op), op.attrs["strides"], op.attrs["dilations"], strict=True)
    totals = [dim_max((ceildiv(n, s) - 1) * s + (k - 1) * d + 1 - n, 0) for n, k, s, d in axes]
    before = [total // 2 for total in totals]
    return bool(op.attrs["pads"] == (*before, *(t - t // 2 for t in totals)))


def _depthwise_strides_are_equal(op: Op) -> bool:
    return op.attrs["group"] == 1 or op.values[1].shape[1] != 1 or len({*op.attrs["strides"]}) == 1


def _reflects_once(op: Op) -> bool:
    sides = zip(op.attrs["pads"], op.x.shape * 2, strict=True)
    return op.attrs["mode"] == "reflect" and all(
        isinstance(size, Poly) or pad < size for pad, size in sides
    )


def _resizes_image(op: Op) -> bool:
    """TensorFlow takes its scales from the sizes."""
    axes = zip(op.x.shape, op.attrs["sizes"], op.attrs["scales"], strict=True)
    implied = all(
        not scale or after == before * (int(scale) if scale % 1 == 0 else scale)
        for before, after, scale in axes
    )
    return implied and op.attrs["sizes"][:2] == op.x.shape[:2] and not op.attrs["antialias"]


def _repeats_pixels(op: Op) -> bool:
    """It multiplies by a float32 reciprocal: one that is rounded down reads the pixel before."""
    for before, after in zip(op.x.shape, op.attrs["sizes"], strict=True):
        times = int(after // before)
        if not times or before * times != after or float(np.float32(1 / times)) * times < 1:
            return False
    return True


def at_most_rank(most: int) -> Condition:
    return Condition(
        f"no tensor has a rank above {most}",
        lambda op: all(value.rank <= most for value in (*op.values, *op.results)),
    )


same_or_no_pads = Condition(
    "it has no pads, or those of SAME_UPPER",
    lambda op: not any(op.attrs["pads"]) or pads_are_same(op),
)
same_or_fixed_pads = Condition(
    "the pads are fixed, or those of SAME_UPPER",
    lambda op: is_static(op.attrs["pads"]) or pads_are_same(op),
)
pads_not_counted = Condition(
    "its pads do not count",
    lambda op: not (op.attrs["count_include_pad"] and any(op.attrs["pads"])),
)
fixed_channels = Condition(
    "the channels and the sizes of the weights are fixed",
    lambda op: is_static((op.x.shape[1], *op.values[1].shape)),
)
depthwise_strides = Condition("depthwise strides are equal", _depthwise_strides_are_equal)
covers_strides = Condition(
    "the kernel is no smaller than the stride",
    lambda op: all(map(ge, _kernel(op), op.attrs["strides"])),
)
reflects_once = Condition("it reflects within the tensor", _reflects_once)
resizes_image = Condition("it scales height and width by their sizes", _resizes_image)
repeats_pixels = Condition("it repeats each pixel a whole number of times", _repeats_pixels)
plainly_linear = (
    attribute("mode", "linear"),
    attribute("coordinate_transformation_mode", "half_pixel", "align_corners", "asymmetric"),
)
plainly_nearest = (
    attribute("mode", "nearest"),
    attribute("coordinate_transformation_mode", "asymmetric"),
    attribute("nearest_mode", "floor"),
    repeats_pixels,
)
forwards = Condition("it goes forwards", lambda op: op.attrs["step"] > 0)
ordered_bounds = Condition("min is not above max", lambda op: op.attrs["min"] <= op.attrs["max"])
has_condition = Condition(
    "it has a first condition", lambda op: len(op.inputs) > 1 and op.inputs[1] is not None
)
stacks_nothing = Condition(
    "it has no scan outputs", lambda op: len(op.results) == len(op.inputs) - 2
)
matrices = Condition("neither side is a vector", lambda op: all(v.rank > 1 for v in op.values))
exact_in_float64 = Condition(
    # onnx-tf divides integers as float64.
    "its integers are below 2^53",
    lambda op: all(max(map(abs, value_range(x))) < 2**53 for x in op.values),
)


def between(*dtypes: np.typing.DTypeLike) -> Condition:
    allowed = [np.dtype(dtype) for dtype in dtypes]
    return Condition(
        f"it is between {', '.join(dtype.name for dtype in allowed)}",
        lambda op: op.x.dtype in allowed and op.result.dtype in allowed,
    )
