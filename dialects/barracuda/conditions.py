"""Conditions on ops that forms and readings share, but for those of sliding windows."""

from onnxc.dialects import conditions as c
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, Value, is_static
from onnxc.dialects.onnx.spelling import resize_scales

# The importer takes these Transposes for TensorFlow's, and deletes them.
TO_CHANNELS_LAST, TO_CHANNELS_FIRST = LAYOUT_CHANGES = ((0, 2, 3, 1), (0, 3, 1, 2))

FUNCTIONS = tuple(
    "Sigmoid Tanh Sqrt Log Exp Reciprocal Elu Selu Sin Cos Tan Asin Acos Atan Sinh Cosh "
    "Acosh Atanh".split()
)
ROUNDINGS = ("Floor", "Ceil", "Round")
ACTIVATIONS = (
    *FUNCTIONS,
    *ROUNDINGS,
    *"Relu LeakyRelu Clip Abs Neg Sign Erf HardSigmoid".split(),
)
REDUCTIONS = ("ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", "ReduceProd")


def ranks(least: int, most: int) -> Condition:
    """Of the first operand and the first result."""
    text = f"the rank is from {least} to {most}"
    return Condition(text, lambda op: all(least <= x.rank <= most for x in (op.x, op.result)))


def channels_last(rank: int) -> tuple[int, ...]:
    """The axes in the order of a Tensor's memory."""
    return (0, *range(2, rank), 1)[:rank]


def seeming_rank(x: Value) -> int:
    """The importer takes a constant vector of one element for a scalar."""
    return 0 if x.shape == (1,) and not x.is_live else x.rank


def _lines_up(op: Op) -> bool:
    rank = op.result.rank
    return rank <= 4 or all(x.rank == rank or x.size == 1 for x in op.values)


def _keeps_every_step(op: Op) -> bool:
    """The count is rounded to the nearest, where it should be rounded up."""
    start, end, step = (op.attrs[name] for name in ("start", "end", "step"))
    if step <= 2:
        return bool(step > 0)
    return is_static((start, end)) and not 0 < 2 * ((end - start) % step) < step


def _pads_only_the_image(op: Op) -> bool:
    pads, mode = op.attrs["pads"], op.attrs["mode"]
    if not is_static(pads) or any(pads[0:2] + pads[4:6]) or min(pads) < 0:
        return False
    if mode == "reflect":
        return all(pads[i] < int(op.x.shape[i % 4]) for i in (2, 3, 6, 7))
    return mode in ("edge", "constant")


def _is_whole_upsampling(op: Op) -> bool:
    attrs, scales = op.attrs, resize_scales(op)
    if not scales or scales[:2] != (1, 1) or any(scale % 1 for scale in scales):
        return False
    coordinates = attrs["coordinate_transformation_mode"].removeprefix("pytorch_")
    if attrs["mode"] == "linear":
        return bool(coordinates == "half_pixel" and not attrs["antialias"])
    rounding = "floor" if attrs["nearest_mode"] == "floor" else attrs["nearest_mode"][:5]
    repeats = (coordinates, rounding) in (("asymmetric", "floor"), ("half_pixel", "round"))
    return attrs["mode"] == "nearest" and repeats


def _is_plain_lstm(op: Op) -> bool:
    bias, lengths, peepholes = ((*op.inputs, *[None] * 5)[place] for place in (3, 4, 7))
    extras = not bias or lengths or peepholes or op.attrs.get("clip") or op.attrs["input_forget"]
    return not extras and op.attrs["activations"] == ("Sigmoid", "Tanh", "Tanh")


def _has_fresh_state(op: Op) -> bool:
    """A constant one holds for the first run alone, and one left out for the first batch size."""
    states = [x for x in op.inputs[5:7] if x]
    if not states:
        return is_static(op.x.shape[1:])
    return len(states) == 2 and all(x.is_live for x in states)


lined_up = Condition("past rank 4, each operand has the full rank or one element", _lines_up)
no_matrix_in_image = Condition(
    "no matrix is broadcast to rank 4",
    lambda op: op.result.rank != 4 or all(x.rank != 2 or x.size == 1 for x in op.values),
)
full_condition = Condition(
    "the condition has the result's shape",
    lambda op: op.x.shape == op.result.shape and seeming_rank(op.x) == op.x.rank,
)
# On Burst, Where broadcasts over some axes wrongly.
full_or_single = Condition(
    "each operand has the result's shape or one element",
    lambda op: all(x.shape == op.result.shape or x.size == 1 for x in op.values),
)
gentle_leak = Condition("alpha is from 0 to 1", lambda op: 0 <= op.attrs["alpha"] <= 1)
ordered_bounds = Condition("min is at most max", lambda op: op.attrs["min"] <= op.attrs["max"])
# On Burst, a slope for each channel is read along the wrong axis.
one_slope = Condition("there is one slope", lambda op: op.values[1].size == 1)
same_rank = Condition("it keeps the rank", lambda op: op.x.rank == op.result.rank)
whole_steps = Condition("it steps forwards, and its last step is not short", _keeps_every_step)
pads_the_image = Condition("it adds to height and width alone", _pads_only_the_image)
pads_zeros = Condition("the value is 0", lambda op: op.attrs["value"] == 0)
whole_upsampling = Condition(
    "it scales height and width by whole numbers, as nearest or half-pixel linear",
    _is_whole_upsampling,
)
on_channels = Condition("it is on axis 1", lambda op: op.attrs["axis"] == 1)
matrices = Condition(
    "both operands have ranks from 2 to 4", lambda op: all(2 <= x.rank <= 4 for x in op.values)
)
even_batches = Condition(
    "the batches are equal, or the second operand is a matrix",
    lambda op: op.values[1].shape[:-2] in ((), op.x.shape[:-2]),
)
bias_by_column = Condition(
    "the bias is a vector with a number for each column",
    lambda op: len(op.values) == 3 and op.values[2].shape == op.result.shape[1:],
)
dense = (
    c.constant(1, 2),
    c.attribute("alpha", 1),
    c.attribute("beta", 1),
    c.attribute("transA", 0),
)
fresh_state = Condition(
    "the first state is computed, or left out with a fixed batch", _has_fresh_state
)
plain_lstm = (
    fresh_state,
    c.constant(1, 2, 3),
    c.attribute("direction", "forward"),
    Condition("it has the usual gates and a bias, and no lengths", _is_plain_lstm),
)
agreeing_sizes = Condition(
    c.agreeing_sizes.text,
    lambda op: c.agreeing_sizes.is_met(op) or (op.kind == "Slice" and c.never_empty.is_met(op)),
)
copies_from_the_same_axes = Condition(
    "to or from rank 5, only its first free size and one other stay free",
    lambda op: (
        max(op.x.rank, op.result.rank) < 5
        or op.x.rank == op.result.rank
        or sum(
            not is_static((n,)) and (axis > 0 or op.x.shape[:1] != (n,))
            for axis, n in enumerate(op.result.shape)
        )
        <= 1
    ),
)
one_size_an_axis = Condition(
    "it has a size for each of one to four axes, or fills them with one constant",
    lambda op: (
        1 <= op.result.rank <= 4
        and op.values[1].size == op.result.rank
        and (op.x.rank == op.result.rank if op.x.is_live else op.x.size == 1)
    ),
)
