"""The forms that Barracuda computes correctly. Every tensor is float32 and has rank 4."""

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda.target import BARRACUDA
from onnxc.dialects.onnx import F32, Op, is_static
from onnxc.dialects.onnx.spelling import defaults, resize_scales
from onnxc.dialects.target import Condition

form = BARRACUDA.form

# The importer deletes these Transposes: it takes them for TensorFlow's, to and from channels-last.
LAYOUT_CHANGES = ((0, 2, 3, 1), (0, 3, 1, 2))


def _is_even(*names: str) -> Condition:
    """Barracuda swaps height and width in these attributes."""
    text = f"{' and '.join(names)} are the same on both axes"
    return Condition(text, lambda op: all(len(set(op.attrs[name])) == 1 for name in names))


def _is_plain_or_depthwise(op: Op) -> bool:
    return op.attrs["group"] == 1 or op.attrs["group"] == op.x.shape[1] == op.result.shape[1]


def _pads_only_the_image(op: Op) -> bool:
    pads, mode = op.attrs["pads"], op.attrs["mode"]
    if not is_static(pads) or any(pads[0:2] + pads[4:6]):
        return False
    if mode == "reflect":
        return all(pads[i] < op.x.shape[i % 4] for i in (2, 3, 6, 7))
    return bool(mode == "edge" or (mode == "constant" and op.attrs["value"] == 0))


def _is_whole_upsampling(op: Op) -> bool:
    attrs, scales = op.attrs, resize_scales(op)
    if not scales or scales[:2] != (1, 1) or any(scale % 1 for scale in scales):
        return False
    style = attrs["mode"], attrs["coordinate_transformation_mode"]
    nearest = style == ("nearest", "asymmetric") and attrs["nearest_mode"] == "floor"
    return nearest or style == ("linear", "half_pixel")


def _has_several_elements(op: Op) -> bool:
    """No Reshape of one element to rank 4 escapes being taken for a change of layout."""
    return op.result.rank == 4 or any(isinstance(d, int) and d > 1 for d in op.result.shape)


free_batch_only = Condition("only the batch is free", lambda op: is_static(op.result.shape[1:]))
several_elements = Condition("an input of one element has rank 4", _has_several_elements)
of_itself = Condition("it is Max(x, x)", lambda op: op.kind == "Max" and op.x is op.values[1])
default_alpha = Condition("alpha is the default", lambda op: op.attrs == defaults(op.kind))
gentle_leak = Condition("alpha is from 0 to 1", lambda op: 0 <= op.attrs["alpha"] <= 1)
fixed_repeats = Condition("the repeats are fixed", lambda op: is_static(op.attrs["repeats"]))
square_kernel = Condition("the kernel is square", lambda op: len(set(op.values[1].shape[2:])) == 1)
plain_or_depthwise = Condition("it is plain or depthwise", _is_plain_or_depthwise)
no_layout_change = Condition(
    "it is not to or from channels-last", lambda op: op.attrs["perm"] not in LAYOUT_CHANGES
)
pads_the_image = Condition(
    "it pads height and width, with zeros or from the image", _pads_only_the_image
)
whole_upsampling = Condition(
    "it scales height and width by whole numbers, as nearest or half-pixel linear",
    _is_whole_upsampling,
)

float32 = c.data_types(F32)
computed = (float32, c.live(0))
image = (*computed, c.rank(4))
broadcasting = (float32, c.some_live, c.all_ranks(4))
weighted = (*image, c.constant(1, 2))
window = (*image, c.one_result, c.each("dilations", 1), _is_even("strides", "kernel_shape"))

tensor = (float32, c.rank(1, 2, 3, 4, 5))
BARRACUDA.interface("Input", when=(*tensor, free_batch_only, several_elements))
BARRACUDA.interface("Output", when=(*tensor, c.not_empty))
BARRACUDA.restrict(c.agreeing_sizes)

form("Retype", when=c.live(0))
form("Identity", when=computed)
form("Reshape", when=(*computed, c.one_free_size))
form(
    *"Relu Sigmoid Tanh Abs Neg Clip Sqrt Log Exp Reciprocal Floor Ceil Round Sign".split(),
    *"Sin Cos Tan Asin Acos Atan Sinh Cosh Asinh Acosh Atanh".split(),
    when=image,
)
form("Erf", since="3.0.0", when=image)
form("Elu", "Selu", when=(*image, default_alpha))
form("LeakyRelu", when=(*image, gentle_leak))
form("PRelu", when=(*image, c.constant(1), c.slope_by_channel))
form("Add", "Sub", "Mul", "Div", "Pow", "Min", "Max", "Less", "Greater", "Equal", when=broadcasting)
form("Max", when=(*computed, of_itself))
form("Where", when=(*broadcasting, c.same_shapes))
form("Transpose", when=(*image, no_layout_change))
form("Concat", when=broadcasting)
form("Tile", when=(*image, fixed_repeats))
form("Slice", when=(*image, c.fixed_bounds, c.attribute("step", 1)))
form("Pad", when=(*image, pads_the_image))
form("Gather", when=(float32, c.rank(4), c.some_live, c.nonnegative_indices, c.vector_indices))
form("ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", "ReduceProd", when=(*image, c.one_axis))
form("ArgMax", "ArgMin", when=(*image, c.attribute("select_last_index", 0)))
form("Softmax", when=(*image, c.last_axis))
form("MatMul", when=(*broadcasting, c.equal_batches))
form("Conv", when=(*weighted, _is_even("strides"), plain_or_depthwise))
form(
    "ConvTranspose",
    when=(
        *weighted,
        c.attribute("group", 1),
        c.each("dilations", 1),
        square_kernel,
        _is_even("strides", "pads", "output_padding"),
    ),
)
form("MaxPool", when=window)
form("AveragePool", when=(*window, c.attribute("count_include_pad", 0)))
form("GlobalAveragePool", "GlobalMaxPool", "SpaceToDepth", "DepthToSpace", when=image)
form("Resize", when=(*image, whole_upsampling))
form("BatchNormalization", when=(*image, c.constant(1, 2, 3, 4)))
