"""The forms that each release computes correctly. tests/test_fuzz.py runs them on each one."""

from typing import Any

from onnxc.dialects import conditions as c
from onnxc.dialects.onnx import BOOL, F32, I32, I64, Op, is_static, op_sets
from onnxc.dialects.onnx.spelling import resize_scales
from onnxc.dialects.opencv.target import (
    FIRST_OF_5,
    FIRST_TO_BROADCAST,
    LAST_OF_4,
    LAST_OF_CAFFE_LAYERS,
    OPENCV,
)
from onnxc.dialects.target import Condition

form, interface = OPENCV.form, OPENCV.interface

float32 = c.data_types(F32)
fixed = c.static_shapes
tensor = (float32, c.live(0), c.rank(4))
fixed_tensor = (*tensor, fixed)
any_type = c.data_types(F32, I64, I32, BOOL)


def _is_one_run_from_channels(op: Op) -> bool:
    x, y = op.values
    held = max((axis + 1 for axis, dim in enumerate(y.shape) if dim != 1), default=1)
    return y.shape == (1, *x.shape[1:held], *(1,) * (4 - held)) and is_static(y.shape)


def _is_not_one_at_a_time(op: Op) -> bool:
    """The Scale layer makes a call for each factor, unless they run to the last axis."""
    x, y = op.values
    if y.size == 1:  # 4.5.4 finds no axis for it
        return False
    return y.shape[3] != 1 or x.shape[2:] != (1, 1) or x.shape[0] == 1


def _pads_are_even(op: Op) -> bool:
    pads = op.attrs["pads"]
    return bool(pads[: len(pads) // 2] == pads[len(pads) // 2 :])


def _pads_are_inside_window(op: Op) -> bool:
    kernel = op.attrs.get("kernel_shape") or op.values[1].shape[2:]
    reach = [(k - 1) * d + 1 for k, d in zip(kernel, op.attrs["dilations"], strict=True)]
    return all(pad < size for pad, size in zip(op.attrs["pads"], reach * 2, strict=True))


def _reflects_inside_image(op: Op) -> bool:
    pads = op.attrs["pads"]
    limits = (1, 1, *op.x.shape[2:]) * 2
    return op.attrs["mode"] == "reflect" and all(p < n for p, n in zip(pads, limits, strict=True))


def _resize_is(mode: str, *transforms: str, **others: Any) -> Condition:
    def holds(op: Op) -> bool:
        attrs = op.attrs
        implied = all(
            not scale or scale * int(before) == after
            if is_static((before,))
            else scale % 1 == 0 < scale
            for before, after, scale in zip(
                op.x.shape, attrs["sizes"], attrs["scales"], strict=True
            )
        )
        return (
            implied
            and attrs["sizes"][:2] == op.x.shape[:2]
            and not attrs["antialias"]
            and attrs["mode"] == mode
            and attrs["coordinate_transformation_mode"] in transforms
            and all(attrs[name] == value for name, value in others.items())
            and 1 not in attrs["sizes"][2:]
        )

    return Condition(f"it is {mode} and {' or '.join(transforms)}, on height and width", holds)


def _is_plain_lstm(op: Op) -> bool:
    attrs = op.attrs
    usual = attrs["activations"] == ("Sigmoid", "Tanh", "Tanh") * (len(attrs["activations"]) // 3)
    return usual and not attrs["input_forget"] and "clip" not in attrs and not any(op.inputs[4:])


by_channel = Condition(
    "the second operand spans the axes from the channels on",
    lambda op: _is_one_run_from_channels(op) and _is_not_one_at_a_time(op),
)
even_pads = Condition("opposite pads are equal", _pads_are_even)
small_pads = Condition("the pads are smaller than the window", _pads_are_inside_window)
undilated = c.each("dilations", 1)
whole_scales = Condition(
    "the scales are whole numbers", lambda op: all(s % 1 == 0 for s in resize_scales(op) or (0.5,))
)
one_free_size = Condition(
    "at most one size is free", lambda op: sum(not isinstance(d, int) for d in op.result.shape) <= 1
)
free_batch_only = Condition(
    "only the batch is free",
    lambda op: all(is_static(v.shape[1:]) for v in (*op.values, op.result)),
)
slow_power = Condition(
    "the power is not a small whole number", lambda op: op.values[1].splat not in range(-8, 9)
)
equal_batches = Condition(
    "the batches are equal", lambda op: op.x.shape[:2] == op.values[1].shape[:2]
)

# Inputs and outputs. A Mat has at least two axes, and cv2 4.4 reads rank 3 as an image.
interface("Input", until="4.4.0", when=(float32, c.rank(2, 4, 5, 6)))
interface("Input", since="4.5.4", until=LAST_OF_4, when=(float32, c.rank(2, 3, 4, 5, 6)))
interface("Output", until=LAST_OF_4, when=(float32, c.rank(2, 3, 4, 5, 6)))
interface("Input", "Output", since=FIRST_OF_5, when=(any_type, c.rank(1, 2, 3, 4, 5, 6)))

# On every release.
form("Retype", when=c.live(0))
form("Reshape", when=(float32, c.live(0), one_free_size))
form("Identity", when=(float32, c.live(0)))
form("Relu", "LeakyRelu", "Sigmoid", "Tanh", "Neg", "Clip", when=(float32, c.live(0), c.rank(2, 4)))
form("Elu", when=(*tensor, c.attribute("alpha", 1)))
form(
    "Add",
    "Mul",
    when=(
        float32,
        c.live(0),
        c.rank(2, 4),
        c.scalar(1),
        c.Condition("it keeps its rank", lambda op: op.x.rank == op.result.rank),
    ),
)
form(
    "Add",
    "Sub",
    "Mul",
    "Div",
    "Max",
    "opencv.OrderedMax",
    when=(float32, c.all_live, c.rank(2, 4), c.same_shapes),
)
form("Add", when=(*fixed_tensor, c.same_shapes))
form("Add", "Mul", when=(*tensor, c.all_ranks(4), by_channel))
form("opencv.Power", until="4.4.0", when=tensor)
form("opencv.Power", since="4.5.4", when=tensor)
form("Transpose", when=tensor)
form("Concat", when=(*tensor, c.all_live))
form("Slice", when=(*fixed_tensor, c.attribute("step", 1)))
form(
    "Pad",
    when=(
        *tensor,
        c.attribute("mode", "constant"),
        Condition("the pads are fixed", lambda op: is_static(op.attrs["pads"])),
    ),
)
form("Pad", when=(*fixed_tensor, Condition("it reflects within the image", _reflects_inside_image)))
form("Softmax", when=(float32, c.live(0), c.rank(2, 4)))
form("GlobalAveragePool", "GlobalMaxPool", when=tensor)
form("BatchNormalization", when=(*tensor, c.constant(1, 2, 3, 4)))
form(
    "PRelu",
    when=(
        *tensor,
        c.constant(1),
        Condition(
            "there is one slope a channel",
            lambda op: op.values[1].shape == (1, op.x.shape[1], 1, 1),
        ),
    ),
)
form("Conv", when=(*tensor, c.constant(1, 2), even_pads, small_pads))
form(
    "ConvTranspose",
    when=(
        *tensor,
        c.constant(1, 2),
        even_pads,
        small_pads,
        undilated,
        c.attribute("group", 1),
        Condition(
            "the output padding is below the stride and the pad",
            lambda op: all(
                a < s for a, s in zip(op.attrs["output_padding"], op.attrs["strides"], strict=True)
            ),
        ),
    ),
)
form("MaxPool", when=(*tensor, c.one_result, undilated, even_pads, small_pads))
form(
    "AveragePool",
    when=(*tensor, undilated, even_pads, small_pads, c.attribute("count_include_pad", 0)),
)
form(
    "Resize",
    when=(*fixed_tensor, _resize_is("nearest", "asymmetric", nearest_mode="floor"), whole_scales),
)
form(
    "Resize",
    when=(*fixed_tensor, _resize_is("linear", "half_pixel", "pytorch_half_pixel", "align_corners")),
)
form(
    "Gemm",
    when=(
        float32,
        c.live(0),
        c.constant(1, 2),
        *(
            c.attribute(name, value)
            for name, value in dict(alpha=1, beta=1, transA=0, transB=1).items()
        ),
        Condition(
            "it has a bias for each column",
            lambda op: [v.shape for v in op.values[2:]] == [op.result.shape[1:]],
        ),
    ),
)
form(
    "LSTM",
    when=(
        float32,
        fixed,
        c.live(0),
        c.constant(1, 2, 3),
        c.one_result,
        c.attribute("direction", "forward"),
        Condition("it has no state, peepholes or other activations", _is_plain_lstm),
    ),
)
form("opencv.FlowWarp", when=(*fixed_tensor, c.all_live))

# From 4.5.4.
form("Exp", since="4.5.4", when=tensor)
form("Pow", since="4.5.4", when=(*tensor, c.scalar(1), slow_power))
form("Min", since="4.5.4", when=(*tensor, c.all_live, c.same_shapes))
form("MatMul", since="4.5.4", when=(*fixed_tensor, c.all_live, c.all_ranks(4), equal_batches))
form("Concat", since="4.5.4", when=(float32, c.rank(4), fixed, c.some_live))

# From 4.6.0.
form(
    *"Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Floor HardSigmoid HardSwish Log".split(),
    *"Reciprocal Round Sign Sin Sinh Sqrt Tan".split(),
    since=LAST_OF_CAFFE_LAYERS,
    when=tensor,
)

# From 4.8.1, operands broadcast.
broadcasting = (float32, c.some_live, c.all_ranks(4))
form(
    "Add", "Sub", "Mul", "Div", "Max", "Min", since=FIRST_TO_BROADCAST, when=(*broadcasting, fixed)
)
form(*op_sets.COMPARISONS, since=FIRST_TO_BROADCAST, when=(*broadcasting, fixed))
form("Where", since=FIRST_TO_BROADCAST, when=(*broadcasting, fixed, c.live(0)))
form("Pow", since=FIRST_TO_BROADCAST, when=(*broadcasting, fixed, slow_power))
form(
    "Gather",
    since=FIRST_TO_BROADCAST,
    when=(
        float32,
        fixed,
        c.rank(4),
        c.nonnegative_indices,
        Condition("the indices are a vector", lambda op: op.values[1].rank == 1),
    ),
)
form("ArgMax", "ArgMin", since=FIRST_TO_BROADCAST, when=fixed_tensor)
form(
    "Conv",
    "MaxPool",
    since=FIRST_TO_BROADCAST,
    when=(
        *tensor,
        c.constant(1, 2),
        c.one_result,
        small_pads,
        Condition("no pool is dilated", lambda op: op.kind == "Conv" or undilated.holds(op)),
    ),
)
form(
    "LayerNormalization",
    since=FIRST_TO_BROADCAST,
    when=(
        float32,
        c.live(0),
        c.rank(2, 3, 4),
        fixed,
        c.one_result,
        c.last_axis,
        c.constant(1, 2),
        Condition(
            "scale and bias are vectors",
            lambda op: [v.shape for v in op.values[1:]] == [op.x.shape[-1:]] * 2,
        ),
    ),
)

# From 4.10.0.
form(
    "ReduceSum",
    "ReduceMean",
    "ReduceMax",
    "ReduceMin",
    since="4.10.0",
    when=(*fixed_tensor, c.one_axis),
)
form("InstanceNormalization", since="4.10.0", when=(*fixed_tensor, c.constant(1, 2)))
form("GatherElements", since="4.10.0", when=(*fixed_tensor, c.nonnegative_indices))

# The engine of OpenCV 5 has integers, and sizes that depend on data.
form("Reshape", "Identity", since=FIRST_OF_5, when=(any_type, c.live(0), one_free_size))
form("NonZero", "NonMaxSuppression", "Unique", since=FIRST_OF_5, when=(float32, c.live(0)))
form(
    "GridSample", since=FIRST_OF_5, when=(*fixed_tensor, c.all_live, c.attribute("mode", "linear"))
)
