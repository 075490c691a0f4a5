"""The conditions of OpenCV's forms."""

from operator import lt, ne
from typing import Any

from onnxc.dialects import conditions as c
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import I64, Op, is_static, product
from onnxc.dialects.onnx.dims import surely_at_least
from onnxc.dialects.onnx.last_bit import small_values_matter
from onnxc.dialects.onnx.ranges import value_range
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.dialects.onnx.spelling import resize_scales

LEAST_STRIDED_ROW = 11


def _is_one_run_from_channels(op: Op) -> bool:
    x, y = op.values
    held = max((axis + 1 for axis, dim in enumerate(y.shape) if dim != 1), default=1)
    return y.shape == (1, *x.shape[1:held], *(1,) * (4 - held))


def _has_an_axis_for_the_factors(op: Op) -> bool:
    """4.5.4 finds none for one factor, or for computed ones beside a free size."""
    x, y = op.values
    return y.size != 1 and y.is_static and (x.is_static or not y.is_live)


def _pads_are_even(op: Op) -> bool:
    pads = op.attrs["pads"]
    return bool(pads[: len(pads) // 2] == pads[len(pads) // 2 :])


def _pads_are_inside_window(op: Op) -> bool:
    kernel = op.attrs.get("kernel_shape") or op.values[1].shape[2:]
    reach = [(k - 1) * d + 1 for k, d in zip(kernel, op.attrs["dilations"], strict=True)]
    return all(pad < size for pad, size in zip(op.attrs["pads"], reach * 2, strict=True))


def _depthwise_stays_in_bounds(op: Op) -> bool:
    """The 3×3 depthwise kernel takes a pad to be one undilated tap, on one side at a time."""
    if op.kind != "Conv" or op.attrs["group"] == 1 or op.values[1].shape[1:] != (1, 3, 3):
        return True
    pads = op.attrs["pads"]
    plain = op.attrs["dilations"] == (1, 1) and max(pads) <= 1
    return not any(pads) or (plain and min(op.x.shape[2:]) > 2)


def _depthwise_fills_a_vector(op: Op) -> bool:
    """A shorter row is written past its end, into a channel that another thread may own."""
    if op.kind != "Conv" or op.attrs["group"] == 1 or op.values[1].shape[1:] != (1, 3, 3):
        return True
    return op.attrs["strides"][1] != 2 or surely_at_least(op.x.shape[3], LEAST_STRIDED_ROW)


def _reflects_inside_image(op: Op) -> bool:
    pads = op.attrs["pads"]
    limits = (1, 1, *op.x.shape[2:]) * 2
    return op.attrs["mode"] == "reflect" and all(p < n for p, n in zip(pads, limits, strict=True))


def resize_is(mode: str, *transforms: str, any_ratio: bool = False, **others: Any) -> Condition:
    """With `any_ratio`, a free size may become one that is no whole multiple of it."""

    def holds(op: Op) -> bool:
        attrs = op.attrs
        implied = all(
            not scale or scale * int(before) == after
            if is_static((before,))
            else scale % 1 == 0 and (scale > 0 or any_ratio)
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
            and attrs["sizes"] != op.x.shape  # the layer would leave its output unwritten
        )

    text = f"it is {mode} and {' or '.join(transforms)}, on height and width"
    return Condition(text + ", to any sizes" * any_ratio, holds)


def _is_plain_recurrence(op: Op) -> bool:
    attrs = op.attrs
    usual = {"RNN": ("Tanh",), "GRU": ("Sigmoid", "Tanh"), "LSTM": ("Sigmoid", "Tanh", "Tanh")}
    extras = (*op.inputs[4:5], *op.inputs[7:], attrs.get("input_forget"), "clip" in attrs)
    return attrs["activations"] in (usual[op.kind], usual[op.kind] * 2) and not any(extras)


def _is_per_channel_or_scalar(op: Op) -> bool:
    slope = op.values[1]
    by_channel = (*op.x.shape[1:2], *(1,) * (op.x.rank - 2))
    if slope.size == 1:
        return slope.rank <= op.x.rank
    return op.x.rank > 1 and slope.shape in (by_channel, (1, *by_channel))


def _has_whole_batches(op: Op) -> bool:
    batch = op.result.shape[:-2]
    return all(x.shape[:-2] == batch or product(x.shape[:-2]) == 1 for x in op.values)


def _spans_other_axes(op: Op) -> bool:
    axis, (x, indices) = op.attrs["axis"], op.values
    return with_dim(x.shape, axis, 1) == with_dim(indices.shape, axis, 1)


def _has_a_place_for_each_update(op: Op) -> bool:
    """Where nothing reduces, more updates than places would be in no defined order."""
    if op.kind != "ScatterElements":
        return True
    places, updates = (x.shape[op.attrs["axis"]] for x in op.values[:2])
    is_presumed = op.attrs["reduction"] == "none" and not is_static((places - updates,))
    return is_presumed or surely_at_least(places, updates)


no_more_updates_than_places = Condition(
    "it has no more updates than places along its axis", _has_a_place_for_each_update
)
by_channel = Condition(
    "the second operand spans the axes from the channels on",
    lambda op: _is_one_run_from_channels(op) and _has_an_axis_for_the_factors(op),
)
one_run_from_channels = Condition(
    "the second operand spans the axes from the channels on",
    lambda op: _is_one_run_from_channels(op) and op.values[1].size != 1,
)
from_the_front = Condition(
    "it starts at a fixed place, and ends at one from either end",
    lambda op: c.from_either_end.holds(op) and is_static((op.attrs["start"],)),
)
even_pads = Condition("opposite pads are equal", _pads_are_even)
small_pads = Condition("the pads are smaller than the window", _pads_are_inside_window)
sound_depthwise = Condition(
    "a padded 3×3 depthwise window is undilated, on an image of 3×3 or more",
    _depthwise_stays_in_bounds,
)
wide_if_strided_depthwise = Condition(
    f"a 3×3 depthwise window of stride 2 is on rows of {LEAST_STRIDED_ROW} or more",
    _depthwise_fills_a_vector,
)
undilated = c.each("dilations", 1)
whole_scales = Condition(
    "the scales are whole numbers", lambda op: all(s % 1 == 0 for s in resize_scales(op) or (0.5,))
)
nearest = (resize_is("nearest", "asymmetric", nearest_mode="floor"), whole_scales)
_LINEAR = ("linear", "half_pixel", "pytorch_half_pixel", "align_corners")
linear, linear_to_any_sizes = resize_is(*_LINEAR), resize_is(*_LINEAR, any_ratio=True)

planar = Condition(
    "no computed tensor has a rank below 2",
    lambda op: all(x.rank > 1 for x in (*op.values, *op.results) if x.is_live),
)
slope_by_channel_or_one = Condition(
    "there is one slope, or one a channel", _is_per_channel_or_scalar
)
below_rank_6 = Condition("the rank is below 6", lambda op: op.x.rank < 6)
has_axes = Condition("the result is no scalar", lambda op: op.result.rank > 0)
matrices = Condition("neither side is a vector", lambda op: all(x.rank > 1 for x in op.values))
whole_batches = Condition("each side has all of the batch or none of it", _has_whole_batches)
forwards = Condition("it goes forwards", lambda op: op.attrs["step"] > 0)
odd_window = Condition("its size is odd", lambda op: op.attrs["size"] % 2)
leaves_an_axis = Condition(
    "it is over one axis or two, and leaves one",
    lambda op: len(op.attrs["axes"]) < min(op.x.rank, 3),
)
sums_several = Condition("it is over several elements", lambda op: op.x.size != op.result.size)
updates_have_axes = Condition(
    "the updates have two axes at least", lambda op: op.values[2].rank > 1
)
sound_in_groups = Condition(
    "a grouped one is undilated, and longer than 2",
    lambda op: op.attrs["group"] == 1 or (op.x.shape[-1] > 2 and max(op.attrs["dilations"]) == 1),
)
# Such a tensor keeps the row length of the larger buffer that it reuses, and Gather goes by that.
no_single_row = Condition(
    "it is from no vector, nor from a computed matrix of one row",
    lambda op: (
        op.x.rank > 2
        or (op.x.rank == 2 and (surely_at_least(op.x.shape[0], 2) or not op.x.is_live))
    ),
)
several_operands = Condition("it has several operands", lambda op: len(op.values) > 1)
reduces_fixed_sizes = Condition(
    # A loaded model stops reducing an axis that had size 1 in an earlier run.
    "it is over no free size that may be 1",
    lambda op: all(
        is_static((size := op.x.shape[axis],)) or surely_at_least(size, 2)
        for axis in op.attrs["axes"]
    ),
)
whole_other_axes = Condition("the indices span the other axes", _spans_other_axes)
grows_one_axis = Condition(
    "one axis grows, and the last is not 1",
    lambda op: sum(map(ne, op.x.shape, op.result.shape)) == 1 and op.result.shape[-1] != 1,
)
fixed_repeats = Condition("the repeats are fixed", lambda op: is_static(op.attrs["repeats"]))
several_pixels = Condition("it has more than one pixel", lambda op: product(op.x.shape[2:]) != 1)
batches_need_no_spreading = Condition(
    "the right side is a matrix, or has the left one's batch",
    lambda op: op.values[1].rank > 1 and op.values[1].shape[:-2] in ((), op.x.shape[:-2]),
)
weights_need_no_spreading = Condition(
    "a constant right side is one matrix, or has a matrix for each product",
    lambda op: (
        (right := op.values[1]).is_live
        or product(right.shape[:-2]) in (1, product(op.result.shape[:-2]))
    ),
)
fixed_from_axis = Condition(
    "it is over fixed sizes", lambda op: is_static(op.x.shape[op.attrs["axis"] :])
)
plain_attention = Condition(
    "it has no past, cap, other precision or mask of integers",
    lambda op: (
        all(x.dtype.kind in "fb" for x in op.values)
        and not (any(op.inputs[4:]) or op.attrs["softcap"] or "softmax_precision" in op.attrs)
    ),
)
fixed_weights = Condition(
    "the weights of a convolution have fixed sizes",
    lambda op: op.kind not in ("Conv", "ConvTranspose") or op.values[1].is_static,
)
keeps_rank = Condition("it keeps its rank", lambda op: op.x.rank == op.result.rank)
fixed_pads = Condition("the pads are fixed", lambda op: is_static(op.attrs["pads"]))
reflects = Condition("it reflects height and width, within the image", _reflects_inside_image)
plain_recurrence = Condition(
    "it has no lengths, peepholes or other activations", _is_plain_recurrence
)
no_state = Condition("it starts from zeros", lambda op: not any(op.inputs[5:7]))
both_or_no_states = Condition(
    "both first states are computed, or it starts from zeros",
    lambda op: not any(states := op.inputs[5:7]) or [x and x.is_live for x in states] == [True] * 2,
)
small_output_padding = Condition(
    "the output padding is below the stride",
    lambda op: all(map(lt, op.attrs["output_padding"], op.attrs["strides"])),
)
plain_linear = Condition(
    "it is x·Wᵀ plus a bias for each column",
    lambda op: (
        op.attrs == {"alpha": 1, "beta": 1, "transA": 0, "transB": 1}
        and [bias.shape for bias in op.values[2:]] == [op.result.shape[1:]]
    ),
)
vector_parameters = Condition(
    "scale and bias are vectors",
    lambda op: [value.shape for value in op.values[1:]] == [op.x.shape[-1:]] * 2,
)
fixed_image = Condition(
    "height and width are fixed", lambda op: is_static(op.x.shape[2:] + op.result.shape[2:])
)
by_numbers = Condition(
    "its scales or its sizes are fixed", lambda op: op.result.is_static or resize_scales(op)
)
extremum_along_rows = Condition(
    "the last axis of a Max or Min is longer than 1",
    lambda op: op.kind not in ("Max", "Min") or surely_at_least(product(op.result.shape[-1:]), 2),
)
within_int32 = Condition(
    "its integers fit into 32 bits",
    lambda op: all(x.dtype != I64 or max(map(abs, value_range(x))) < 2**31 for x in op.values),
)
no_tanh_divides = Condition(
    "nothing divides by a Tanh, which is off by 1e-7 near zero too",
    lambda op: op.kind != "Tanh" or not small_values_matter(op.result),
)
exp_stays_finite = Condition("no element is above 44", lambda op: value_range(op.x)[1] <= 44)
two_pixels_a_side = Condition(
    "height and width are 2 at least",
    lambda op: all(surely_at_least(size, 2) for size in op.x.shape[2:]),
)
unmasked = Condition(
    "it has no mask, which may hide a whole row", lambda op: not any(op.inputs[3:])
)
states_in_pairs = Condition(
    "it has both first states or neither", lambda op: sum(map(bool, op.inputs[5:7])) != 1
)
biased = Condition("it has a bias", lambda op: any(op.inputs[3:4]))
unseeded = Condition(
    "it has no seed, with which every run would draw alike", lambda op: "seed" not in op.attrs
)
computed_state = Condition(
    "its first state is computed", lambda op: any(x and x.is_live for x in op.inputs[5:6])
)
fixed_batch = Condition("only the length is free", lambda op: is_static(op.x.shape[1:]))
