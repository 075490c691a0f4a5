"""The conditions of OpenCV's forms."""

from operator import lt
from typing import Any

from onnxc.dialects import conditions as c
from onnxc.dialects.onnx import Op, Value, is_static
from onnxc.dialects.onnx.dims import symbols_in
from onnxc.dialects.onnx.ir import inputs_of
from onnxc.dialects.onnx.spelling import resize_scales
from onnxc.dialects.target import Condition


def _keeps_free_sizes_in_place(op: Op) -> bool:
    """Up to 4.6.0, the shape that the importer notes for a free size differs after a Reshape."""
    if op.kind == "Reshape":
        fixed_rest = is_static(op.x.shape[1:] + op.result.shape[1:])
        return op.x.is_static or (fixed_rest and op.x.shape[0] == op.result.shape[0])
    free = [value for value in op.values if not value.is_static]
    return len(free) < 2 or len(set(map(_was_reshaped, free))) == 1


def _was_reshaped(x: Value) -> bool:
    while x.op.values and not x.made_by("Reshape"):
        x = next((value for value in x.op.values if not value.is_static), x.op.x)
    return x.op.kind == "Reshape"


def _model_inputs(op: Op) -> list[Value]:
    return [edge.result for edge in inputs_of(op.parent)] if op.parent else [op.result]


def _is_batch_everywhere_or_nowhere(op: Op) -> bool:
    if is_static(op.result.shape[:1]):
        return True
    others = {name for x in _model_inputs(op) for name in symbols_in(x.shape[1:])}
    return not symbols_in(op.result.shape[:1]) & others


def _is_one_run_from_channels(op: Op) -> bool:
    x, y = op.values
    held = max((axis + 1 for axis, dim in enumerate(y.shape) if dim != 1), default=1)
    return y.shape == (1, *x.shape[1:held], *(1,) * (4 - held)) and is_static(y.shape)


def _is_not_one_at_a_time(op: Op) -> bool:
    """The Scale layer makes a call for each factor, unless they run to the last axis."""
    x, y = op.values
    if y.size == 1 or (y.is_live and not x.is_static):  # 4.5.4 finds no axis for these
        return False
    return y.shape[3] != 1 or x.shape[2:] != (1, 1) or x.shape[0] == 1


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


def _reflects_inside_image(op: Op) -> bool:
    pads = op.attrs["pads"]
    limits = (1, 1, *op.x.shape[2:]) * 2
    return op.attrs["mode"] == "reflect" and all(p < n for p, n in zip(pads, limits, strict=True))


def resize_is(mode: str, *transforms: str, **others: Any) -> Condition:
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
            and attrs["sizes"] != op.x.shape  # the layer would leave its output unwritten
        )

    return Condition(f"it is {mode} and {' or '.join(transforms)}, on height and width", holds)


def _is_plain_lstm(op: Op) -> bool:
    attrs = op.attrs
    usual = attrs["activations"] == ("Sigmoid", "Tanh", "Tanh") * (len(attrs["activations"]) // 3)
    extras = (*op.inputs[4:5], *op.inputs[7:], attrs["input_forget"], "clip" in attrs)
    return usual and not any(extras)


by_channel = Condition(
    "the second operand spans the axes from the channels on",
    lambda op: _is_one_run_from_channels(op) and _is_not_one_at_a_time(op),
)
even_pads = Condition("opposite pads are equal", _pads_are_even)
small_pads = Condition("the pads are smaller than the window", _pads_are_inside_window)
sound_depthwise = Condition(
    "a padded 3×3 depthwise window is undilated, on an image of 3×3 or more",
    _depthwise_stays_in_bounds,
)
undilated = c.each("dilations", 1)
whole_scales = Condition(
    "the scales are whole numbers", lambda op: all(s % 1 == 0 for s in resize_scales(op) or (0.5,))
)
slow_power = Condition(
    "the power is not a small whole number", lambda op: op.values[1].splat not in range(-8, 9)
)

keeps_rank = Condition("it keeps its rank", lambda op: op.x.rank == op.result.rank)
fixed_pads = Condition("the pads are fixed", lambda op: is_static(op.attrs["pads"]))
reflects = Condition("it reflects height and width, within the image", _reflects_inside_image)
plain_lstm = Condition("it has no lengths, peepholes or other activations", _is_plain_lstm)
no_state = Condition("it starts from zeros", lambda op: not any(op.inputs[5:7]))
live_state = Condition(
    "both first states are computed",
    lambda op: [bool(state and state.is_live) for state in op.inputs[5:7]] == [True, True],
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
has_free_size = Condition("a size is free", lambda op: not op.result.is_static)
lone_if_free = Condition(
    "an input with a free size is the only input",
    lambda op: op.result.is_static or len(_model_inputs(op)) == 1,
)
batch_apart = Condition(
    "a free batch is no other axis of an input", _is_batch_everywhere_or_nowhere
)
free_sizes_in_place = Condition(
    "a free batch stays the first axis, and a reshaped tensor meets only reshaped ones",
    _keeps_free_sizes_in_place,
)
