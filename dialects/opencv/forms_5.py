"""The forms of OpenCV 5, whose engine has integers and any rank, and computes sizes as it runs."""

from functools import partial

from onnxc.dialects import conditions as c
from onnxc.dialects.onnx import BOOL, F32, I32, I64, op_sets
from onnxc.dialects.opencv import conditions as cv
from onnxc.dialects.opencv import selections
from onnxc.dialects.opencv.target import FIRST_OF_5, OPENCV

float32, numbers = c.data_types(F32), c.data_types(F32, I32, I64)
any_type = c.data_types(F32, I32, I64, BOOL)
computed = (float32, c.live(0))
image = (*computed, c.rank(4))
window = (*computed, c.rank(3, 4, 5))

OPENCV.interface("Input", "Output", since=FIRST_OF_5, when=(any_type, c.rank(1, 2, 3, 4, 5, 6)))

OPENCV.restrict(selections.has_elements, cv.fixed_weights, since=FIRST_OF_5)
OPENCV.restrict(
    selections.gathers_something,
    selections.sizes_known_at_the_start,
    selections.tests_no_size_for_zero,
    since=FIRST_OF_5,
    until=FIRST_OF_5,
)

form = partial(OPENCV.form, since=FIRST_OF_5)
form("Dims", "Range")
form("Retype", when=c.live(0))
form("Cast", when=(any_type, c.live(0), c.element_types(F32, I32, I64, BOOL)))
form(
    *"Abs Acos Acosh Asin Asinh Atan Atanh Ceil Celu Clip Cos Cosh Elu Erf Exp Floor".split(),
    *"HardSigmoid HardSwish LeakyRelu Log Mish Neg Reciprocal Relu Round Selu Shrink".split(),
    *"Sigmoid Sign Sin Sinh Softsign Sqrt Tan ThresholdedRelu".split(),
    when=computed,
)
form("Gelu", when=(*computed, c.attribute("approximate", "none")))
form("Tanh", when=(*computed, cv.exp_stays_finite))
form("IsNaN", when=(*computed, cv.has_axes))
form(
    "IsInf",
    when=(
        *computed,
        cv.has_axes,
        c.attribute("detect_negative", 1) | c.attribute("detect_positive", 1),
    ),
)
form("BitwiseNot", when=(c.data_types(I32, I64), c.live(0)))
form(
    *"Add Sub Mul Div Max Min BitwiseAnd BitwiseOr BitwiseXor".split(),
    *op_sets.COMPARISONS,
    when=(numbers, c.some_live),
)
form("Mod", when=(numbers, c.some_live, cv.within_int32))
form("Pow", when=(float32, c.some_live))
form("PRelu", when=(*computed, c.constant(1), cv.slope_by_channel_or_one))
form("Not", *op_sets.LOGIC, when=c.some_live)
form("Where", when=(numbers, c.some_live))

form(*"Concat Expand Gather Identity Reshape Slice Tile Transpose".split(), when=any_type)
form(
    *(f"Dynamic{kind}" for kind in "Expand Range Reshape Slice Tile".split()),
    when=any_type,
)
form("Pad", when=(any_type, c.live(0), cv.below_rank_6))
form("DepthToSpace", "SpaceToDepth", when=(any_type, c.live(0)))
form("GatherElements", when=(any_type, c.some_live, cv.whole_other_axes))
form("GatherND", when=(numbers, c.some_live, c.nonnegative_indices, cv.below_rank_6, cv.has_axes))
form("ScatterND", "ScatterElements", when=(numbers, c.some_live))
form("OneHot", when=(numbers, c.live(0)))
form("NonZero", "Unique", when=(any_type, c.live(0)))
form("opencv.Suppression", when=computed)
form("RandomNormalLike", when=(*computed, c.element_types(F32), cv.has_axes, cv.unseeded))

_OF_NUMBERS = ("ReduceSum", "ReduceMax", "ReduceMin", "ReduceProd")
form(*_OF_NUMBERS, when=(numbers, c.live(0), cv.leaves_an_axis))
_UNGUARDED = {"ReduceLogSumExp"}  # 5.0.0 lets its Exp overflow
form(*sorted({*op_sets.REDUCTIONS} - _UNGUARDED), when=(*computed, cv.leaves_an_axis))
form("ArgMax", "ArgMin", "CumSum", "DynamicCumSum", "TopK", when=(numbers, c.live(0)))
form("Softmax", "Hardmax", "LpNormalization", when=computed)

product = (float32, c.some_live, c.static_shapes | cv.batches_need_no_spreading)
form("MatMul", when=(*product, cv.matrices, cv.weights_need_no_spreading))
form("Gemm", when=(float32, c.some_live))
form("Einsum", when=(float32, c.some_live, c.static_shapes))
form("Conv", when=(*window, cv.small_pads))
form("ConvTranspose", when=window)
form("MaxPool", "AveragePool", when=(*window, c.one_result))
form("GlobalAveragePool", "GlobalMaxPool", when=(*computed, c.rank(3, 4)))
instance_norm = (*window, cv.several_pixels)
form("InstanceNormalization", when=(*instance_norm, c.centred))
form("BatchNormalization", when=computed)
layer_norm = (*computed, c.one_result, cv.fixed_from_axis)
form("LayerNormalization", when=(*layer_norm, c.centred))
form("RMSNormalization", when=layer_norm)
form("LRN", when=(*image, cv.odd_window))
form("Resize", when=(*image, *cv.nearest))
form("Resize", when=(*image, cv.linear, cv.two_pixels_a_side))
form("GridSample", when=(*image, c.attribute("mode", "linear", "nearest")))
attention = (*image, c.one_result, cv.plain_attention)
form("Attention", when=(*attention, cv.unmasked))
recurrence = (*computed, c.constant(1, 2, 3), cv.plain_recurrence)
not_reversed = c.attribute("direction", "forward", "bidirectional")
form("LSTM", when=(*recurrence, not_reversed, cv.biased, cv.states_in_pairs))

# So that one file serves both generations.
form("opencv.Power", when=image)
form("opencv.OrderedMax", when=(*image, c.all_live, c.same_shapes))
form("opencv.Crop", when=(*computed, c.all_live, cv.planar))
form("opencv.FlowWarp", when=(*image, c.static_shapes, c.all_live))

form = partial(OPENCV.form, since="5.1.0")
form("Abs", "Neg", "Sign", when=(c.data_types(I32, I64), c.live(0)))
form("Mod", when=(numbers, c.some_live))
form("Gelu", "Tanh", when=computed)
form("PRelu", when=(*computed, cv.slope_by_channel_or_one))
form(*_OF_NUMBERS, when=(numbers, c.live(0)))
form(*op_sets.REDUCTIONS, when=computed)
form("MatMul", when=product)
form("Conv", "GlobalAveragePool", "GlobalMaxPool", when=window)
form("LpPool", when=window)
form("Resize", when=(*image, cv.linear_to_any_sizes))
form("GridSample", when=image)
form("Attention", when=attention)
form("RNN", "LSTM", when=recurrence)
form("GRU", when=(*recurrence, cv.fixed_batch | cv.computed_state))
form("DynamicTopK", when=(numbers, c.live(0)))
form("DynamicPad", when=(any_type, c.live(0), cv.below_rank_6))
