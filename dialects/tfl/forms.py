"""The forms that builtin ops compute, with XNNPACK and without."""

from onnxc.dialects import conditions as c
from onnxc.dialects.onnx import BOOL, F16, F32, F64, I32, I64, op_sets
from onnxc.dialects.tf import conditions as t
from onnxc.dialects.tfl.conditions import (
    fixed_classes,
    fixed_k,
    fixed_window,
    free_pads,
    keeps_shape,
    one_place,
    only_adds,
    paired,
    takes_selections,
)
from onnxc.dialects.tfl.target import TFL

_COMPUTED = (F32, I32, I64, BOOL)
_STORED = ("int8", "int16", "uint8", "uint32")  # only cast to and from the others

float32, integers = c.data_types(F32), c.data_types(I32, I64)
numbers, any_type = c.data_types(F32, I32, I64), c.data_types(*_COMPUTED)
# On 2.14, a broadcast past rank 4 kills the process.
broadcasts = t.at_most_rank(4) | (c.same_shapes & t.at_most_rank(6))
low_rank = t.at_most_rank(5)
image = (float32, c.rank(4))
undilated = c.each("dilations", 1)
pool_window = (*image, c.one_result, undilated, t.same_or_no_pads)

TFL.interface("Input", "Output", when=c.data_types(*_COMPUTED, *_STORED))
TFL.restrict(takes_selections)
TFL.misreads(reason="LiteRT reads no ONNX")

form = TFL.form
form("Cast", when=t.between(*_COMPUTED, *_STORED))
form("Retype", when=t.between(*_COMPUTED, *_STORED, F16, F64))  # those two as float32
form("Identity", "Reshape", "Dims", when=any_type)
form("Range", "If")
form("Loop", when=t.stacks_nothing)

form("Add", "Sub", "Mul", "Max", "Min", *op_sets.COMPARISONS, "Where", when=(numbers, broadcasts))
form("Div", "Pow", when=(float32, c.floats, broadcasts))
form("Mod", when=(integers, c.attribute("fmod", 0), broadcasts))
form("And", "Or", when=broadcasts)
form("PRelu", when=(float32, c.constant(1), keeps_shape, t.at_most_rank(4)))
form("Not")
form("Neg", when=(numbers, low_rank))
form(
    *"Abs Ceil Cos Exp Floor Gelu HardSwish LeakyRelu Log Relu Round Sigmoid Sin Sqrt".split(),
    "Tanh",
    when=(float32, t.at_most_rank(6)),
)
form("Clip", when=(float32, t.ordered_bounds, low_rank))
form("Elu", when=(float32, c.attribute("alpha", 1), low_rank))
form("QuantizeLinear", "DequantizeLinear", when=(paired, low_rank))

form("Transpose", when=(any_type, t.at_most_rank(6)))
form("Concat", "Slice", "Tile", "Expand", when=(any_type, low_rank))
form("Gather", when=(any_type, c.nonnegative_indices, low_rank))
form("GatherND", when=(numbers, c.nonnegative_indices, c.attribute("batch_dims", 0), low_rank))
form("Pad", when=(numbers, only_adds | free_pads, c.attribute("mode", "constant"), low_rank))
form("Pad", when=(float32, only_adds, t.reflects_once, t.at_most_rank(4)))
form(
    "ScatterND", when=(numbers, one_place, c.nonnegative_indices, c.attribute("reduction", "none"))
)
form("DepthToSpace", "SpaceToDepth", when=(*image, c.attribute("mode", "DCR")))

form("ReduceSum", "ReduceMax", "ReduceMin", "CumSum", when=(numbers, low_rank))
form("ReduceMean", "ReduceProd", when=(float32, low_rank))
form("Softmax", "LogSoftmax", when=(float32, c.last_axis, low_rank))
form("ArgMax", "ArgMin", when=(float32, c.attribute("select_last_index", 0), low_rank))
form("TopK", when=(float32, c.last_axis, c.attribute("largest", 1), fixed_k, low_rank))
form("NonZero", when=(any_type, c.rank(1, 2, 3, 4, 5)))
form("NonMaxSuppression", when=(float32, c.attribute("center_point_box", 0), fixed_classes))
form("MatMul", when=(float32, t.matrices, low_rank))

form("Conv", when=(*image, t.fixed_channels, t.same_or_fixed_pads))
form(
    "ConvTranspose",
    when=(*image, t.fixed_channels, undilated, c.attribute("group", 1), fixed_window, only_adds),
)
form("MaxPool", when=pool_window)
form("AveragePool", when=(*pool_window, t.pads_not_counted))
form("Resize", when=(*image, t.resizes_image, *t.plainly_linear))
form("Resize", when=(*image, t.resizes_image, *t.plainly_nearest))
form("tf.ToChannelsFirst", "tf.ToChannelsLast", when=image)
