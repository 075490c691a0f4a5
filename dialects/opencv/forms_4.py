"""The forms of OpenCV 4, whose tensors are float32 and have two axes at least."""

from functools import partial

from onnxc.dialects import conditions as c
from onnxc.dialects.onnx import F32, op_sets
from onnxc.dialects.opencv import conditions as cv
from onnxc.dialects.opencv import noted_sizes
from onnxc.dialects.opencv.target import FIRST_TO_BROADCAST, LAST_OF_4, LAST_OF_CAFFE_LAYERS, OPENCV

float32, fixed = c.data_types(F32), c.static_shapes
computed = (float32, c.live(0))
tensor = (*computed, cv.planar)
image = (*computed, c.rank(4))
image_or_matrix = (*computed, c.rank(2, 4))
broadcasting = (float32, c.some_live, cv.planar)
alike = (*image_or_matrix, c.all_live, c.same_shapes)
by_channel = (*image, c.all_ranks(4), cv.by_channel)
weighted_window = (c.constant(1, 2), cv.small_pads)
pool_window = (c.one_result, cv.undilated, cv.small_pads)
uncounted_pads = c.attribute("count_include_pad", 0)
forward = c.attribute("direction", "forward")

# Before 4.5.4, cv2 reads any array of rank 3 as an image.
no_image = (float32, c.rank(2, 4, 5, 6))
matrix_or_more = (float32, c.rank(2, 3, 4, 5, 6))
OPENCV.interface("Input", until="4.4.0", when=no_image)
OPENCV.interface("Input", since="4.5.1", until="4.5.3", when=no_image, sizes="example")
OPENCV.interface("Input", since="4.5.4", until=LAST_OF_4, when=matrix_or_more, sizes="example")
OPENCV.interface(
    "Input",
    since="4.5.1",
    until="4.5.3",
    when=(*no_image, noted_sizes.batch_apart, noted_sizes.lone_if_free),
)
fed = (*matrix_or_more, noted_sizes.batch_apart)
OPENCV.interface("Input", since="4.5.4", until="4.5.4", when=(*fed, noted_sizes.lone_if_free))
OPENCV.interface("Input", since="4.5.5", until=LAST_OF_4, when=fed)
OPENCV.interface(
    "Output", until=LAST_OF_4, when=(*matrix_or_more, c.not_empty, noted_sizes.has_an_input)
)

# The importer checks shapes with 0 or 1 for a named size. Example numbers spare a model that.
OPENCV.restrict(c.agreeing_sizes, until=LAST_OF_4, sizes="named")
OPENCV.restrict(noted_sizes.free_sizes_in_place, until=LAST_OF_CAFFE_LAYERS, sizes="named")
OPENCV.restrict(
    noted_sizes.compares_unmoved_sizes, since=FIRST_TO_BROADCAST, until=LAST_OF_4, sizes="named"
)
OPENCV.restrict(
    noted_sizes.broadcasts_plain_sizes, since=FIRST_TO_BROADCAST, until=LAST_OF_4, sizes="named"
)
OPENCV.restrict(noted_sizes.pools_pad_fixed_sizes, until="4.4.0", sizes="named")
OPENCV.restrict(noted_sizes.pools_at_fixed_sizes, since="4.5.1", until="4.5.3", sizes="named")
OPENCV.restrict(noted_sizes.pools_as_noted, since="4.5.4", until=LAST_OF_4, sizes="named")
OPENCV.restrict(noted_sizes.compares_no_pooled_sizes, since="4.5.1", until=LAST_OF_4, sizes="named")
OPENCV.restrict(noted_sizes.rows_pooled_at_one_size, since="4.5.1", until="4.5.1")
OPENCV.restrict(cv.extremum_along_rows, since="4.7.0", until="4.7.0")
OPENCV.restrict(cv.wide_if_strided_depthwise, since="4.7.0", until="4.7.0")
OPENCV.restrict(cv.no_more_updates_than_places, since="4.10.0")
OPENCV.restrict(cv.no_tanh_divides, since="4.14.0")

form = partial(OPENCV.form, until=LAST_OF_4)
form("Identity", when=computed)
form("Retype", when=c.live(0))
form("Reshape", when=(*computed, c.one_free_size))
form("Transpose", when=tensor)
form("GlobalAveragePool", "GlobalMaxPool", "opencv.Power", when=image)
form("Relu", "LeakyRelu", "Sigmoid", "Tanh", "Neg", "Clip", "Softmax", when=tensor)
form("Elu", when=(*tensor, c.attribute("alpha", 1)))
form("PRelu", when=(*image, c.constant(1), c.slope_by_channel))
form("Add", "Mul", when=alike)
form("Add", "Mul", when=(*image_or_matrix, c.scalar(1), cv.keeps_rank))
form("Add", "Mul", when=(*by_channel, c.constant(1)))
form("Concat", when=(*tensor, c.all_live, cv.several_operands))
form("Slice", when=(*tensor, fixed, c.attribute("step", 1)))
form("Pad", when=(*tensor, cv.fixed_pads, c.attribute("mode", "constant")))
form("BatchNormalization", when=(*tensor, c.constant(1, 2, 3, 4)))
form("LRN", when=(*image, cv.odd_window))
form("Conv", when=(*image, *weighted_window, cv.even_pads, cv.sound_depthwise))
form(
    "ConvTranspose",
    when=(
        *image,
        *weighted_window,
        cv.even_pads,
        cv.undilated,
        c.attribute("group", 1),
        cv.small_output_padding,
    ),
)
form("MaxPool", when=(*image, *pool_window, cv.even_pads))
form("AveragePool", when=(*image, *pool_window, cv.even_pads, uncounted_pads))
form("Resize", when=(*image, cv.fixed_image, *cv.nearest))
form("Gemm", when=(*computed, c.constant(1, 2), cv.plain_linear))

form("opencv.OrderedMax", when=alike)
form("Div", "Max", since="4.2.0", when=alike)

form = partial(OPENCV.form, since="4.3.0", until=LAST_OF_4)
form("Sub", when=alike)
form("Add", "Mul", when=by_channel)
form("Add", when=(*image, fixed, c.same_shapes))
recurrence = (*computed, c.constant(1, 2, 3), cv.plain_recurrence)
lstm = (*recurrence, fixed)
form("LSTM", when=(*lstm, c.one_result, forward, cv.no_state))

form = partial(OPENCV.form, since="4.4.0", until=LAST_OF_4)
form("Pad", when=(*image, cv.fixed_pads, cv.reflects))
form("Resize", when=(*image, cv.fixed_image, cv.linear))
form("opencv.FlowWarp", when=(*image, fixed, c.all_live))

form = partial(OPENCV.form, since="4.5.1", until=LAST_OF_4)
form("Exp", since="4.5.2", when=tensor)
form("Slice", when=(*image, c.fixed_bounds, c.attribute("step", 1)))
form("Pow", when=(*tensor, c.scalar(1), cv.keeps_rank))
form("Min", since="4.5.4", when=(*image, c.all_live, c.same_shapes))
gru = (*recurrence, c.constant(5), c.one_result, forward, c.attribute("linear_before_reset", 1))
form("GRU", since="4.5.4", when=(*gru, fixed))
form("MatMul", when=(*image, c.all_live, c.all_ranks(4), c.equal_batches))
form("Concat", since="4.5.4", when=(float32, c.rank(4), fixed, c.some_live, cv.several_operands))
form("Conv", when=(*computed, c.rank(3, 5), *weighted_window, cv.even_pads, cv.sound_in_groups))
form("MaxPool", when=(*computed, c.rank(3, 5), *pool_window, cv.even_pads))
form("AveragePool", when=(*computed, c.rank(3, 5), *pool_window, cv.even_pads, uncounted_pads))

form = partial(OPENCV.form, since="4.5.5", until=LAST_OF_4)
form(
    *"Abs Acos Acosh Asin Asinh Atan Atanh Ceil Celu Cos Cosh Elu Erf Floor HardSigmoid".split(),
    *"HardSwish Log Mish Round Selu Sin Sinh Softsign Sqrt Tan ThresholdedRelu".split(),
    when=tensor,
)
form("Reciprocal", "Shrink", "Sign", since="4.6.0", when=tensor)
form("DepthToSpace", "SpaceToDepth", since="4.6.0", when=(*image, fixed))

form = partial(OPENCV.form, since=FIRST_TO_BROADCAST, until=LAST_OF_4)
form("Add", "Sub", "Mul", "Div", "Pow", *op_sets.COMPARISONS, when=broadcasting)
form("Max", "Min", when=(*tensor, c.same_shapes))
form("PRelu", when=(*tensor, c.constant(1), cv.slope_by_channel_or_one))
form("Concat", when=(*broadcasting, fixed, cv.several_operands))
form("Gather", when=(float32, c.rank(4), c.some_live, c.nonnegative_indices, c.vector_indices))
form("Gather", when=(*tensor, fixed, c.nonnegative_indices, cv.no_single_row))
form("ArgMax", "ArgMin", when=tensor)
form("Slice", when=(*tensor, fixed, cv.forwards))
form("Conv", when=(*image, *weighted_window, cv.sound_depthwise))
form("MaxPool", when=(*image, *pool_window))
form("AveragePool", when=(*image, *pool_window, uncounted_pads))
form("GlobalAveragePool", "GlobalMaxPool", when=(*computed, c.rank(3)))

form = partial(OPENCV.form, since="4.8.0", until=LAST_OF_4)
form("Where", when=(*broadcasting, c.live(0)))
layer_norm = (*tensor, c.one_result, c.last_axis, c.constant(1, 2), cv.vector_parameters)
form("LayerNormalization", when=(*layer_norm, c.centred))
either_way = (forward | c.attribute("direction", "bidirectional"), cv.both_or_no_states)
form("LSTM", when=(*lstm, *either_way))

form = partial(OPENCV.form, since="4.9.0", until=LAST_OF_4)
form("Gather", when=(*broadcasting, fixed, cv.no_single_row))
form("Einsum", when=(*broadcasting, fixed, cv.matrices))
form("Gelu", since="4.10.0", when=(*tensor, c.attribute("approximate", "none")))
instance_norm = (*computed, c.rank(3, 4, 5), c.constant(1, 2), cv.several_pixels)
form("InstanceNormalization", when=(*instance_norm, c.centred))
form("GatherElements", when=(*tensor, fixed, cv.whole_other_axes))
form("MatMul", when=(*broadcasting, cv.matrices, cv.whole_batches))
form("Gemm", when=(*computed, c.constant(2)))
form("CumSum", when=(*tensor, fixed))
form("Expand", when=(*tensor, fixed, cv.keeps_rank, cv.grows_one_axis))

form = partial(OPENCV.form, since="4.10.0", until=LAST_OF_4)
reduces = (*tensor, cv.leaves_an_axis, cv.reduces_fixed_sizes)
form("ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", "ReduceProd", when=reduces)
form("ReduceL1", "ReduceL2", "ReduceSumSquare", when=(*reduces, cv.sums_several))
form("Mod", when=(*broadcasting, c.attribute("fmod", 1)))
form("ScatterND", "ScatterElements", when=(*tensor, fixed, cv.updates_have_axes))

form = partial(OPENCV.form, since="4.11.0", until=LAST_OF_4)
form("Max", "Min", when=broadcasting)
form("DepthToSpace", "SpaceToDepth", when=image)
form("Tile", since="4.14.0", when=(*tensor, cv.fixed_repeats))
form("TopK", since="4.14.0", when=(*tensor, fixed))
form("RandomNormalLike", since="4.14.0", when=(*tensor, c.element_types(F32), cv.unseeded))

form = partial(OPENCV.form, until=LAST_OF_4, sizes="example")
form("Reshape", when=(*computed, c.sizes_copied_or_inferred))
part = (*tensor, c.never_empty)
form("Slice", since="4.4.0", when=(*part, cv.from_the_front, c.attribute("step", 1)))
form("Slice", since="4.5.2", when=(*part, cv.from_the_front, cv.forwards))
form("Slice", since="4.6.0", when=(*part, c.from_either_end, cv.forwards))
form(
    "Add", "Mul", since="4.3.0", when=(*image, c.all_live, c.all_ranks(4), cv.one_run_from_channels)
)
form("Resize", since="4.5.1", when=(*image, *cv.nearest, cv.by_numbers))
form("Resize", since="4.5.1", when=(*image, cv.linear, cv.by_numbers))
form("CumSum", since="4.9.0", when=tensor)
form("Gather", since=FIRST_TO_BROADCAST, when=(*tensor, c.nonnegative_indices, cv.no_single_row))
form("Gather", since="4.9.0", when=(*broadcasting, cv.no_single_row))
form("GatherElements", since="4.9.0", when=(*tensor, cv.whole_other_axes))
form("ScatterND", "ScatterElements", since="4.10.0", when=(*tensor, cv.updates_have_axes))
form("LSTM", since="4.8.0", when=(*recurrence, cv.fixed_batch, *either_way))
form("opencv.Crop", since="4.4.0", when=(*tensor, c.all_live))
form("opencv.ResizeLike", since="4.5.4", when=(*image, c.all_live))
