"""The forms that builtin ops compute, with XNNPACK and without."""

from onnxc.dialects import conditions as c
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import BOOL, F16, F32, F64, I32, I64, Op, Value, is_static, op_sets
from onnxc.dialects.onnx.dims import depends_on_data, surely_at_least
from onnxc.dialects.tf import conditions as t
from onnxc.dialects.tfl.target import TFL

_COMPUTED = (F32, I32, I64, BOOL)
_STORED = ("int8", "int16", "uint8", "uint32")  # only cast to and from the others


def quantization_of(op: Op) -> tuple[float, int] | None:
    """The one scale of a quantizer or a dequantizer, and its zero point as an int8."""
    whole = op.result if op.kind == "QuantizeLinear" else op.x
    scale, zero = op.values[1].splat, op.values[2].splat if len(op.values) > 2 else 0
    if whole.dtype.name not in ("int8", "uint8") or not scale or scale < 0 or zero is None:
        return None
    return float(scale), int(zero) - 128 * (whole.dtype.name == "uint8")


def _is_in_a_pair(whole: Value) -> bool:
    quantizer = whole.made_by("QuantizeLinear")
    if not (quantizer and quantizer.x.is_live and quantizer.x.dtype == F32):
        return False
    own = quantization_of(quantizer)
    return own is not None and all(
        op.kind == "DequantizeLinear" and op.result.dtype == F32 and quantization_of(op) == own
        for op in whole.users
    )


float32, integers = c.data_types(F32), c.data_types(I32, I64)
numbers, any_type = c.data_types(F32, I32, I64), c.data_types(*_COMPUTED)
# On 2.14, a broadcast past rank 4 kills the process.
broadcasts = t.at_most_rank(4) | (c.same_shapes & t.at_most_rank(6))
low_rank = t.at_most_rank(5)
image = (float32, c.rank(4))
undilated = c.each("dilations", 1)
pool_window = (*image, c.one_result, undilated, t.same_or_no_pads)
only_adds = Condition(
    "no pad is negative", lambda op: all(surely_at_least(n, 0) for n in op.attrs["pads"])
)
free_pads = Condition("a pad is free", lambda op: not is_static(op.attrs["pads"]))
fixed_k = Condition("k is fixed", lambda op: is_static((op.attrs["k"],)))
fixed_window = Condition(
    "its pads are fixed", lambda op: is_static((*op.attrs["pads"], *op.attrs["output_padding"]))
)
one_place = Condition(
    "it updates one place", lambda op: op.values[1].size == op.values[1].shape[-1]
)
paired = Condition(
    "it is a quantizer of one scale that is only read back, or the dequantizer of such",
    lambda op: _is_in_a_pair(op.result if op.kind == "QuantizeLinear" else op.x),
)
known_sizes = Condition(
    "no size depends on the data",
    lambda op: not any(depends_on_data(size) for y in op.results for size in y.shape),
)

TFL.interface("Input", "Output", when=c.data_types(*_COMPUTED, *_STORED))
TFL.misreads(reason="LiteRT reads no ONNX")

form = TFL.form
form("Cast", when=t.between(*_COMPUTED, *_STORED))
form("Retype", when=t.between(*_COMPUTED, *_STORED, F16, F64))  # those two as float32
form("Identity", "Reshape", "Dims", when=any_type)
form("Range")
form("If", when=known_sizes)
form("Loop", when=(known_sizes, t.has_condition, t.stacks_nothing))

form("Add", "Sub", "Mul", "Max", "Min", *op_sets.COMPARISONS, "Where", when=(numbers, broadcasts))
form("Div", "Pow", when=(float32, c.floats, broadcasts))
form("Mod", when=(integers, c.attribute("fmod", 0), broadcasts))
form("And", "Or", when=broadcasts)
form("PRelu", when=(float32, c.constant(1), t.at_most_rank(4)))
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
