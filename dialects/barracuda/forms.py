"""The forms that Barracuda computes correctly, as onnxc writes them. Every tensor is float32."""

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda import conditions as b
from onnxc.dialects.barracuda import dispatch, own_ops, windows  # noqa: F401
from onnxc.dialects.barracuda.infinities import above_minus_infinity
from onnxc.dialects.barracuda.target import BARRACUDA, V3
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import F32, Op, is_static

form = BARRACUDA.form


def _has_several_elements(op: Op) -> bool:
    """No Reshape of one element to rank 4 escapes being taken for a change of layout."""
    first, *rest = op.result.shape or (1,)
    return len(rest) == 3 or any(d != 1 for d in rest) or (isinstance(first, int) and first != 1)


def _is_of_one_rank(op: Op) -> bool:
    """The importer would transpose a computed operand of lower rank, and guess a vector's rank."""
    rank = op.result.rank
    return 1 <= rank <= 5 and all(x.rank == rank or (rank > 1 and not x.is_live) for x in op.values)


several_elements = Condition("an input of one element has rank 4", _has_several_elements)
of_one_rank = Condition(
    "the rank is from 1 to 5, and only a constant has a lower one", _is_of_one_rank
)
fixed_repeats = Condition("the repeats are fixed", lambda op: is_static(op.attrs["repeats"]))
no_layout_change = Condition(
    "it is not to or from channels-last", lambda op: op.attrs["perm"] not in b.LAYOUT_CHANGES
)
true_rank = Condition(
    "the data is not a constant of one element", lambda op: b.seeming_rank(op.x) == op.x.rank
)
roomy = Condition("no other layout leaves the GPU more room", dispatch.has_room)

float32 = c.data_types(F32)
computed = (float32, c.live(0))
tensor = (*computed, b.ranks(1, 5))
image = (*computed, c.rank(4))
mixed = (float32, c.some_live, of_one_rank)
broadcasting = (*mixed, b.lined_up, b.no_matrix_in_image)
# The importer makes a dense layer of that, and may free its weights while others still need them.
no_dense_layer = Condition(
    "it is not of a matrix by a constant matrix",
    lambda op: op.result.rank > 2 or op.values[1].is_live,
)
product = (float32, c.some_live, b.matrices, no_dense_layer)

edge = (float32, c.rank(1, 2, 3, 4, 5))
BARRACUDA.interface("Input", when=(*edge, c.not_empty, several_elements))
BARRACUDA.interface("Output", when=(*edge, c.not_empty))
BARRACUDA.restrict(c.not_empty, b.agreeing_sizes)

form("Retype", "Identity", when=c.live(0))
form("barracuda.Shape", "barracuda.Zero")
form(
    "Reshape",
    when=(*computed, c.one_free_size | c.sizes_copied_or_inferred, b.copies_from_the_same_axes),
)

form(*b.FUNCTIONS, *b.ROUNDINGS, "Abs", "Neg", "Sign", when=tensor)
form("Relu", when=(*tensor, above_minus_infinity))
form("Erf", "HardSigmoid", since=V3, when=tensor)
form("Clip", when=(*tensor, b.ordered_bounds))
form("LeakyRelu", when=(*tensor, b.gentle_leak, above_minus_infinity))
form("Add", "Sub", "Mul", "Div", "Pow", "Min", "Max", "Less", "Greater", "Equal", when=broadcasting)
form("Where", when=(*mixed, b.full_condition, b.full_or_single))

form("Transpose", when=(*computed, b.ranks(2, 5), no_layout_change))
form("Concat", when=mixed)
form("Tile", when=(*tensor, fixed_repeats))
form("Expand", when=(*computed, c.all_ranks(2, 4), b.same_rank, c.static_shapes))
form("Slice", when=(*tensor, c.fixed_bounds | (c.from_either_end & c.never_empty), b.whole_steps))
form("DynamicExpand", when=(float32, b.one_size_an_axis))
form("Pad", when=(*image, b.pads_the_image, b.pads_zeros))
form("Pad", since=V3, when=(*image, b.pads_the_image))
form(
    "Gather",
    when=(float32, b.ranks(1, 5), c.some_live, true_rank, c.nonnegative_indices, c.vector_indices),
)

form(*b.REDUCTIONS, when=(*tensor, roomy))
form("ArgMax", "ArgMin", when=(*tensor, c.attribute("select_last_index", 0)))
form("Softmax", when=(*computed, c.rank(2, 4), c.last_axis))
form("Softmax", "LogSoftmax", since=V3, when=(*tensor, c.last_axis))
form("MatMul", when=(*product, b.even_batches))
form("MatMul", since=V3, when=product)
form("Gemm", when=(*computed, *b.dense, b.bias_by_column))
form("LSTM", when=(*computed, *b.plain_lstm))

form("Conv", when=(*computed, c.rank(3, 4, 5), *windows.plain_conv))
form("Conv", when=(*computed, *windows.depthwise_conv))
form("ConvTranspose", when=(*image, *windows.transposed_conv))
form("MaxPool", when=(*computed, *windows.pool))
form("AveragePool", when=(*computed, *windows.pool, c.attribute("count_include_pad", 0)))
form("GlobalAveragePool", when=(*computed, c.rank(3, 4)))
form("GlobalMaxPool", since=V3, when=(*computed, c.rank(3, 4)))
form("DepthToSpace", "LRN", when=image)
form("SpaceToDepth", when=(*image, c.attribute("mode", "DCR")))
form("Resize", when=(*image, b.whole_upsampling))
form("BatchNormalization", when=(*computed, b.ranks(2, 4), c.constant(1, 2, 3, 4)))

form("RandomNormalLike", "RandomUniformLike", when=(*computed, b.ranks(1, 4), c.element_types(F32)))
form("Multinomial", when=computed)
