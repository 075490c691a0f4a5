"""How OpenCV 4 reads the nodes of a file."""

from functools import partial

from onnxc.dialects import conditions as c
from onnxc.dialects import node_conditions as n
from onnxc.dialects.onnx import BOOL, F16, F32, F64, I32, I64, op_sets
from onnxc.dialects.opencv import conditions as cv
from onnxc.dialects.opencv import node_conditions as cvn
from onnxc.dialects.opencv import noted_sizes
from onnxc.dialects.opencv.forms_4 import instance_norm, layer_norm
from onnxc.dialects.opencv.target import FIRST_TO_BROADCAST, LAST_OF_4, LAST_OF_CAFFE_LAYERS, OPENCV

reads = partial(OPENCV.reads, until=LAST_OF_4)
by_forms = partial(reads, within_forms=True)
layer = (n.computed, cvn.no_computed_vectors, cvn.sound_constants)
fixed = c.static_shapes
explicit_pads = n.if_written("auto_pad", "NOTSET")

by_forms("Flatten", written=(*layer, c.attribute("axis", 1), cvn.free_batch_at_most))
by_forms("Reshape", written=(*layer, cvn.reshapes_soundly, fixed | cvn.copies_no_size))
by_forms("Dropout", written=(*layer, n.one_output, n.at_most_operands(1)))
by_forms("Resize", since="4.4.0", written=(*layer, c.rank(4), n.one_op, cvn.resize_is_spelled_out))
by_forms("LSTM", since="4.5.4", written=(*layer, cvn.constant_states))
by_forms("LeakyRelu", until="4.5.4", written=(*layer, n.gives("alpha")))
by_forms("LRN", until="4.5.4", written=(*layer, *map(n.gives, ("alpha", "beta", "bias"))))
by_forms("HardSigmoid", since=LAST_OF_CAFFE_LAYERS, written=layer)

by_forms = partial(reads, until=LAST_OF_CAFFE_LAYERS, within_forms=True)
by_forms("Clip", written=(*layer, n.at_most_operands(1), n.gives("min"), n.gives("max")))
plain_slice = (
    *layer,
    n.one_op,
    n.gives("axes"),
    cvn.steps_forwards,
    *map(n.from_the_front, ("starts", "ends", "axes")),
)
by_forms("Slice", until="4.2.0", written=(*plain_slice, n.at_most_operands(1)))
by_forms("Slice", since="4.3.0", written=plain_slice)
by_forms("Add", "Mul", written=(*layer, c.all_live | cvn.constant_as_onnxc_writes_it))

reads = partial(OPENCV.reads, since=FIRST_TO_BROADCAST, until=LAST_OF_4)
by_forms = partial(reads, within_forms=True, held_as=cvn.held_as)
floats, carried = c.data_types(F32, F16, F64), c.data_types(F32, F16, F64, I32, I64, BOOL)
exact = (*layer, carried)  # these make no number larger, so integers may be held as floats
_EXACT = (
    *op_sets.COMPARISONS,
    *"Abs Identity Neg Relu Sign Where".split(),
)
_ON_FLOATS = sorted({*op_sets.UNARY, *op_sets.BROADCASTING} - {"Clip", "Max", "Min"})

reads("Input", written=(carried, cvn.is_read), when=noted_sizes.batch_apart)
reads("Output", written=(carried, cvn.has_its_own_layer))

on_columns = (
    n.computed,
    cvn.columns,
    cvn.sound_constants,
    fixed | cvn.no_computed_vectors,
    cvn.broadcasts_as_noted,
)
along_columns = (*on_columns, n.from_the_front("axis") | cvn.no_computed_vectors)
elementwise = (*on_columns, floats, n.one_op | c.same_shapes & c.all_live)
by_forms(*_ON_FLOATS, written=elementwise)
by_forms("Mean", "Sum", since="4.8.0", until="4.10.0", written=(*elementwise, c.same_shapes))
by_forms("Mean", "Sum", since="4.11.0", written=elementwise)
by_forms(*_EXACT, written=(*on_columns, carried))
by_forms("Max", "Min", until="4.10.0", written=(*on_columns, carried))
by_forms("Max", "Min", since="4.11.0", written=(*on_columns, carried, n.at_most_operands(2)))
by_forms("Max", "Min", since="4.13.0", written=(*on_columns, carried))
by_forms("Clip", written=(*on_columns, floats, n.ordered_bounds))
by_forms("CumSum", since="4.10.0", written=(*along_columns, floats))
by_forms("Gather", written=(*along_columns, carried, cvn.plain_indices))
by_forms("Concat", written=(*along_columns, carried, fixed, cvn.joins_like_with_like))
by_forms("Cast", written=(n.computed, carried, c.element_types(F32, F64, I32, I64)))

by_forms(
    *"ArgMax ArgMin DepthToSpace GatherElements ReduceMax ReduceMin".split(),
    *"ScatterND SpaceToDepth Tile TopK Transpose".split(),
    written=exact,
)
by_forms("ScatterElements", since="4.10.0", written=(*exact, n.from_the_front("axis")))
by_forms("Expand", since="4.10.0", written=(*exact, fixed, n.gives("shape")))
by_forms(
    "Flatten",
    written=(*exact, fixed | c.attribute("axis", 1), cvn.free_batch_at_most, cvn.axis_within_rank),
)
by_forms("Reshape", written=(*exact, cvn.reshapes_soundly))
by_forms("Slice", written=(*exact, fixed, cvn.steps_forwards))
lengths_read = n.at_most_operands(1) & n.gives("split")
by_forms("Split", written=(*exact, fixed, cvn.several_parts, lengths_read | cvn.equal_parts))
by_forms("Split", since="4.8.0", written=(*exact, fixed, n.gives("split") | cvn.equal_parts))
by_forms("Squeeze", written=(*exact, fixed, cvn.leaves_axes, n.from_the_front("axes")))
by_forms("Squeeze", since="4.8.0", written=(*exact, fixed, cvn.leaves_axes))
by_forms("Unsqueeze", written=(*exact, fixed, cvn.adds_one_axis))

on_floats = (*layer, floats)
window = (*on_floats, n.one_output, explicit_pads | cvn.pads_more_at_the_end, n.covering_window)
by_forms(
    *"BatchNormalization Gemm GlobalAveragePool GlobalMaxPool".split(),
    *"LRN ReduceL1 ReduceL2 ReduceMean ReduceProd ReduceSum ReduceSumSquare".split(),
    written=on_floats,
)
by_forms("Einsum", since="4.9.0", written=(*on_floats, cvn.gives_a_matrix | cv.no_single_row))
reads("LayerNormalization", since="4.8.0", written=(*layer, n.one_output), when=layer_norm)
reads("InstanceNormalization", since="4.9.0", written=layer, when=instance_norm)
by_forms("MatMul", written=(*on_floats, cvn.free_batch_at_most, cvn.shares_only_weights))
by_forms("Softmax", written=(*on_floats, n.one_op, n.gives("axis")))
by_forms("Softmax", since="4.10.0", written=(*on_floats, n.one_op))
by_forms("Conv", written=window)
by_forms("MaxPool", "AveragePool", written=(*window, n.one_op, cvn.no_window_starts_in_the_pads))
by_forms("ConvTranspose", written=(*on_floats, explicit_pads, n.lacks("output_shape")))
by_forms("Pad", written=(*on_floats, n.one_op, n.lacks("axes")))
by_forms("Upsample", written=(*on_floats, c.rank(4), cvn.resize_is_spelled_out))

reads("Shape", written=(fixed, c.live(0), cvn.no_computed_vectors, n.lacks("start", "end")))
reads(
    *"Add Cast Concat ConstantOfShape Div Equal Gather Identity Mul Slice Sub".split(),
    *("Unsqueeze", "Where"),
    written=(n.folded, cvn.on_lists_of_sizes),
)
reads("Identity", written=(n.folded, floats))
reads("ConstantOfShape", written=(n.folded, c.element_types(F32), cvn.gives_a_matrix))
rearranged = (n.folded, cvn.rearranges_matrices)
reads("Concat", "Reshape", "Transpose", written=rearranged)
reads("Expand", since="4.9.0", written=rearranged)
reads("Expand", until="4.8.1", written=(*rearranged, cvn.lists_its_result))
