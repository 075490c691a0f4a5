"""The forms that onnx-tf's handlers get right, and those of them that TFLite has builtins for."""

from onnxc.dialects import conditions as c
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import BOOL, F16, F32, F64, I32, I64, op_sets
from onnxc.dialects.tf import conditions as t
from onnxc.dialects.tf.target import TF, TFLITE

_COMPUTED = (F32, I32, I64, BOOL)
# These types are only cast to and from the others. TFLite 2.9 casts no other floats.
_STORED_BY_TFLITE = ("int8", "int16", "uint8", "uint32")
_STORED = (*_STORED_BY_TFLITE, F16, F64, "uint16", "uint64")

float32, integers = c.data_types(F32), c.data_types(I32, I64)
numbers, any_type = c.data_types(F32, I32, I64), c.data_types(*_COMPUTED)
image = (float32, c.rank(4))
undilated, unstrided = c.each("dilations", 1), c.each("strides", 1)
pool_window = (*image, c.one_result, undilated, t.same_or_no_pads)
convolves = (float32, t.fixed_channels, t.same_or_fixed_pads)


def form(*kinds: str, when: Condition | tuple[Condition, ...] = ()) -> None:
    """On both targets, up to the rank at which each can broadcast."""
    conditions = when if isinstance(when, tuple) else (when,)
    TF.form(*kinds, when=(*conditions, t.at_most_rank(5)))
    TFLITE.form(*kinds, when=(*conditions, t.at_most_rank(4)))


for target, stored in ((TF, _STORED), (TFLITE, _STORED_BY_TFLITE)):
    target.interface("Input", "Output", when=c.data_types(*_COMPUTED, *stored))
    target.form(*op_sets.CASTS, when=t.between(*_COMPUTED, *stored))
    target.form("Identity", "Reshape", "Dims", when=any_type)
TFLITE.form("Retype", when=t.between(*_COMPUTED, *_STORED_BY_TFLITE, F16, F64))  # as float32

form("Add", "Sub", "Mul", "Max", "Min", "Neg", *op_sets.COMPARISONS, when=numbers)
form("Mod", when=(integers, c.attribute("fmod", 0)))
form("And", "Or", "Not")
form("Where", when=numbers)
form(
    *"Abs Ceil Cos Div Exp Floor HardSwish LeakyRelu Log Pow Relu Round".split(),
    *"Sigmoid Sin Sqrt Tanh".split(),
    when=float32,
)
form("Clip", when=(float32, t.ordered_bounds))
form("Elu", when=(float32, c.attribute("alpha", 1)))

form("Transpose", "Concat", "Tile", "Gather", when=any_type)
form("Slice", when=(any_type, t.forwards))
form("tf.Split", when=(numbers, c.live(0), c.static_shapes))
form("Pad", when=(float32, c.attribute("mode", "constant") | t.reflects_once))
form("DepthToSpace", "SpaceToDepth", when=(float32, c.attribute("mode", "DCR")))
form("NonZero", when=(any_type, c.rank(1, 2, 3, 4, 5)))

form("ReduceSum", when=(numbers, c.one_axis))  # the handler reads only the first of its axes
form("ReduceMax", "ReduceMin", when=numbers)
form("ReduceMean", "ReduceProd", "Softmax", "LogSoftmax", when=float32)
form("ArgMax", "ArgMin", when=(float32, c.attribute("select_last_index", 0)))
form("TopK", when=(float32, c.last_axis))  # on another axis, the indices stay transposed
form("CumSum", when=numbers)
form("MatMul", when=(float32, t.matrices))

form("Conv", when=(*convolves, c.rank(4), undilated | unstrided, t.depthwise_strides))
TF.form("Conv", when=(*convolves, c.rank(5), undilated, c.attribute("group", 1)))
form(
    "ConvTranspose",
    when=(*image, t.fixed_channels, undilated, c.attribute("group", 1), t.covers_strides),
)
form("MaxPool", when=pool_window)
form("AveragePool", when=(*pool_window, t.pads_not_counted))
form("Resize", when=(*image, t.resizes_image, *t.plainly_linear))
form("Resize", when=(*image, t.resizes_image, *t.plainly_nearest))
form("tf.ToChannelsFirst", "tf.ToChannelsLast", when=image)

# TFLite would need Flex ops for these.
TF.form(
    *"Acos Acosh Asin Asinh Atan Atanh Cosh Det Erf IsNaN Sinh Softplus Tan".split(), when=float32
)
TF.form("Sign", when=(numbers, t.at_most_rank(5)))
TF.form("Abs", "Mod", when=(integers, t.at_most_rank(5)))
TF.form("Div", when=(integers, t.at_most_rank(5), t.exact_in_float64))
TF.form("tf.Split", when=(numbers, c.live(0)))
TF.form("ScatterND", when=(numbers, t.at_most_rank(5)))
TF.form("NonMaxSuppression", when=float32)
TF.form("Range", "If")
TF.form("DynamicRange", when=integers)
TF.form("Loop", when=(t.has_condition, t.stacks_nothing))

# For TFLite 2.9 these would be Flex ops.
draws = (float32, c.live(0), c.element_types(F32))
TF.form("RandomNormalLike", when=draws)
TF.form("RandomUniformLike", when=(*draws, c.static_shapes))
