"""The forms that each release computes correctly. The random graphs of the tests run them all."""

from functools import partial

from onnxc.dialects import conditions as c
from onnxc.dialects.onnx import BOOL, F32, I32, I64, op_sets
from onnxc.dialects.opencv import conditions as cv
from onnxc.dialects.opencv.target import FIRST_OF_5, FIRST_TO_BROADCAST, LAST_OF_4, OPENCV

float32, fixed = c.data_types(F32), c.static_shapes
any_type = c.data_types(F32, I64, I32, BOOL)
computed = (float32, c.live(0))
image = (*computed, c.rank(4))
image_or_matrix = (*computed, c.rank(2, 4))
broadcasting = (float32, c.some_live, c.all_ranks(4))
forward = c.attribute("direction", "forward")
weighted_window = (*image, c.constant(1, 2), cv.small_pads)
pool_window = (*image, c.one_result, cv.undilated, cv.small_pads)

# A Mat has at least two axes, and cv2 4.4 reads an array of rank 3 as an image.
OPENCV.interface("Input", until="4.4.0", when=(float32, c.rank(2, 4, 5, 6)))
fed = (float32, c.rank(2, 3, 4, 5, 6), cv.batch_apart)
OPENCV.interface("Input", since="4.5.4", until="4.5.4", when=(*fed, cv.lone_if_free))
OPENCV.interface("Input", since="4.6.0", until=LAST_OF_4, when=fed)
OPENCV.interface("Output", until=LAST_OF_4, when=(float32, c.rank(2, 3, 4, 5, 6), c.not_empty))
OPENCV.interface("Input", "Output", since=FIRST_OF_5, when=(any_type, c.rank(1, 2, 3, 4, 5, 6)))

OPENCV.restrict(c.agreeing_sizes, until=LAST_OF_4)
OPENCV.restrict(cv.free_sizes_in_place, until="4.6.0")

form = OPENCV.form  # on every release
form("Retype", when=c.live(0))
form("Identity", when=computed)
form("Reshape", when=(*computed, c.one_free_size))
form("Transpose", when=image_or_matrix)
form("GlobalAveragePool", "GlobalMaxPool", "opencv.Power", when=image)
form("Relu", "LeakyRelu", "Sigmoid", "Tanh", "Neg", "Clip", "Softmax", when=image_or_matrix)
form("Elu", when=(*image, c.attribute("alpha", 1)))
form("PRelu", when=(*image, c.constant(1), c.slope_by_channel))
form(
    *("Add", "Sub", "Mul", "Div", "Max", "opencv.OrderedMax"),
    when=(*image_or_matrix, c.all_live, c.same_shapes),
)
form("Add", "Mul", when=(*image_or_matrix, c.scalar(1), cv.keeps_rank))
form("Add", "Mul", when=(*image, c.all_ranks(4), cv.by_channel))
form("Add", when=(*image, fixed, c.same_shapes))
form("Concat", when=(*image, c.all_live))
form("Slice", when=(*image, fixed, c.attribute("step", 1)))
form("Pad", when=(*image, cv.fixed_pads, c.attribute("mode", "constant") | cv.reflects))
form("BatchNormalization", when=(*image, c.constant(1, 2, 3, 4)))
form("Conv", when=(*weighted_window, cv.even_pads, cv.sound_depthwise))
form(
    "ConvTranspose",
    when=(
        *weighted_window,
        cv.even_pads,
        cv.undilated,
        c.attribute("group", 1),
        cv.small_output_padding,
    ),
)
form("MaxPool", when=(*pool_window, cv.even_pads))
form("AveragePool", when=(*pool_window, cv.even_pads, c.attribute("count_include_pad", 0)))
nearest = (cv.resize_is("nearest", "asymmetric", nearest_mode="floor"), cv.whole_scales)
linear = cv.resize_is("linear", "half_pixel", "pytorch_half_pixel", "align_corners")
form("Resize", when=(*image, cv.fixed_image, *nearest))
form("Resize", when=(*image, cv.fixed_image, linear))
form("Gemm", when=(*computed, c.constant(1, 2), cv.plain_linear))
form(
    "LSTM",
    when=(
        *computed,
        fixed,
        c.constant(1, 2, 3),
        c.one_result,
        forward,
        cv.plain_lstm,
        cv.no_state,
    ),
)
form("opencv.FlowWarp", when=(*image, fixed, c.all_live))

form = partial(OPENCV.form, since="4.5.4")
form("Exp", when=image)
form("Slice", when=(*image, c.fixed_bounds, c.attribute("step", 1)))
form("Pow", when=(*image, c.scalar(1), cv.slow_power))
form("Min", when=(*image, c.all_live, c.same_shapes))
form("MatMul", when=(*image, c.all_live, c.all_ranks(4), c.equal_batches))
form("Concat", when=(float32, c.rank(4), fixed, c.some_live))

form = partial(OPENCV.form, since="4.6.0")
form(
    *"Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Floor HardSigmoid HardSwish".split(),
    *"Log Reciprocal Round Sign Sin Sinh Sqrt Tan".split(),
    when=image,
)

form = partial(OPENCV.form, since=FIRST_TO_BROADCAST)
form("Add", "Sub", "Mul", "Div", *op_sets.COMPARISONS, when=broadcasting)
form("Where", when=(*broadcasting, c.live(0)))
form("Pow", when=(*broadcasting, cv.slow_power))
form("Gather", when=(float32, c.rank(4), c.some_live, c.nonnegative_indices, c.vector_indices))
form("ArgMax", "ArgMin", when=image)
form("Conv", when=(*weighted_window, cv.sound_depthwise))
form("MaxPool", when=pool_window)
form(
    "LayerNormalization",
    when=(
        *computed,
        c.rank(2, 3, 4),
        c.one_result,
        c.last_axis,
        c.constant(1, 2),
        cv.vector_parameters,
    ),
)

form = partial(OPENCV.form, since="4.10.0")
form("ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", when=(*image, c.one_axis))
form("Gelu", when=(*image_or_matrix, c.attribute("approximate", "none")))
form("InstanceNormalization", when=(*image, c.constant(1, 2)))
form("GatherElements", when=(*image, fixed, c.nonnegative_indices))

form = partial(OPENCV.form, since="4.14.0")
form("LSTM", when=(*computed, fixed, c.constant(1, 2, 3), forward, cv.plain_lstm, cv.live_state))
form("Max", "Min", when=broadcasting)

# The engine of OpenCV 5 has integers, and computes sizes as it runs.
form = partial(OPENCV.form, since=FIRST_OF_5)
form("Dims", "Range")
form("Reshape", "Identity", when=(any_type, c.live(0)))
form("Slice", when=(float32, c.rank(4), c.live(0) | cv.has_free_size, c.attribute("step", 1)))
form("Expand", when=(float32, c.rank(4), cv.keeps_rank, cv.has_free_size))
form("Resize", when=(*image, *nearest))
form("Resize", when=(*image, linear))
form("NonZero", "NonMaxSuppression", "Unique", when=computed)
form("GridSample", when=(*image, c.all_live, c.attribute("mode", "linear")))
