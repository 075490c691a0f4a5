"""How OpenCV 5 reads the nodes of a file."""

from functools import partial

from onnxc.dialects import conditions as c
from onnxc.dialects import node_conditions as n
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import BOOL, F16, F32, F64, I32, I64, op_sets
from onnxc.dialects.opencv import conditions as cv
from onnxc.dialects.opencv import node_conditions as cvn
from onnxc.dialects.opencv.forms_5 import instance_norm, layer_norm
from onnxc.dialects.opencv.target import FIRST_OF_5, OPENCV
from onnxc.dialects.written_node import WrittenNode

_USUAL = (F32, I32, I64, BOOL)
_STORED = (*_USUAL, F16, F64, "int8", "uint8")

reads = partial(OPENCV.reads, since=FIRST_OF_5)
spelled_any_way = partial(reads, within_forms=True)


def _ends_lie_ahead(node: WrittenNode) -> bool:
    bounds = zip(node.parameter("ends") or (), node.parameter("steps") or (), strict=False)
    return not any(step < 0 and isinstance(end, int) and end >= 2**31 - 1 for end, step in bounds)


usual_types = Condition(
    "its tensors are float32, int32, int64 or bool",
    lambda node: all(x.dtype in _USUAL for x in (*node.values, *node.results)),
)
ends_lie_ahead = Condition("no step goes backwards to the largest integer", _ends_lie_ahead)
starts_soundly = Condition(
    "it has a first state, or a batch of 1", lambda node: node.operand(5) or node.x.shape[1] == 1
)
unit_strides = Condition(
    "its strides are 1", lambda node: max(node.given.get("strides", (1,))) == 1
)
one_axis_at_any_opset = Condition(
    "it is on the last axis, or of opset 13 or later",
    lambda node: node.opset >= 13 or node.attrs["axis"] in (-1, node.x.rank - 1),
)

reads("Input", written=c.element_types(*_STORED))
reads("Output", written=c.data_types(*_STORED))

spelled_any_way(
    *(kind for kind in op_sets.UNARY if kind != "Clip"),
    *(kind for kind in op_sets.BROADCASTING if kind not in ("Max", "Min")),
    *"ArgMax ArgMin Attention BatchNormalization CastLike Concat".split(),
    *"CumSum Dropout Einsum Expand Flatten Gather GatherElements GatherND".split(),
    *"Gemm GlobalAveragePool GlobalMaxPool GridSample LRN MatMul".split(),
    *"LpNormalization RMSNormalization Range ScatterND".split(),
    *"Squeeze Tile TopK Transpose Unsqueeze Unique NonZero".split(),
    *"Mean OneHot RNN LSTM Sum".split(),
    written=n.computed,
)
reads("LayerNormalization", written=n.computed, when=layer_norm)
reads("InstanceNormalization", written=n.computed, when=instance_norm)
spelled_any_way(*op_sets.PREDICATES, written=(n.computed, cv.has_axes))
spelled_any_way(*op_sets.REDUCTIONS, written=(n.computed, n.at_most_operands(1) | n.gives("axes")))
spelled_any_way("GRU", since="5.1.0", written=(n.computed, starts_soundly))
spelled_any_way("Clip", written=(n.computed, n.ordered_bounds))
spelled_any_way("Slice", written=(n.computed, ends_lie_ahead))
spelled_any_way("DepthToSpace", "SpaceToDepth", written=(n.computed, n.at_most_operands(1)))
spelled_any_way("Max", "Min", written=(n.computed, n.at_most_operands(2) | c.same_shapes))

# 5.0.0 misreads these spellings, and 5.1.0 has mended them.
plain_pads = n.if_written("auto_pad", "NOTSET", "VALID")
rounds_plainly = c.attribute("ceil_mode", 0) | (
    cvn.no_window_starts_in_the_pads & n.if_written("count_include_pad", 0)
)
same_size = n.if_written("auto_pad", "SAME_UPPER") & unit_strides
pool = (n.computed, n.one_output, n.covering_window)
spelled_any_way(*op_sets.POOLS, written=(*pool, plain_pads | same_size, rounds_plainly))
spelled_any_way(*op_sets.POOLS, since="5.1.0", written=pool)
spelled_any_way("Conv", written=(n.computed, plain_pads | same_size))
spelled_any_way("ConvTranspose", written=(n.computed, n.covering_window, plain_pads))
spelled_any_way("ConvTranspose", since="5.1.0", written=(n.computed, n.covering_window))
spelled_any_way("Softmax", written=(n.computed, one_axis_at_any_opset))
spelled_any_way("Cast", written=(n.computed, cvn.cast_is_kept))
spelled_any_way("Reshape", written=(n.computed, cvn.copies_no_reshaped_size))
spelled_any_way("ConstantOfShape", written=(n.computed, n.gives("value")))
spelled_any_way(
    *"Cast ConstantOfShape Conv Reshape Softmax".split(), since="5.1.0", written=n.computed
)

spelled_any_way("Pad", written=(n.computed, n.one_op))
spelled_any_way("Split", written=(n.computed, n.gives("axis")))
spelled_any_way("Hardmax", written=(n.computed, n.one_op, one_axis_at_any_opset))
spelled_any_way("ScatterElements", written=(n.computed, n.from_the_front("axis")))
spelled_any_way(
    "Resize", "Upsample", written=(n.computed, c.rank(4), n.gives("mode"), n.lacks("axes"))
)

# The engine folds by running the same layers.
reads(
    *"Abs Add And Cast Ceil Concat Div Equal Expand Floor Gather Greater".split(),
    *"Identity Less Mod Mul Not Range Shape Size Slice Sqrt Squeeze Sub".split(),
    *"Transpose Unsqueeze Where EyeLike Flatten Tile ScatterND ReduceProd ReduceSum".split(),
    written=(n.folded, usual_types, ends_lie_ahead),
)
reads("ConstantOfShape", written=(n.folded, usual_types, n.gives("value")))
reads("Neg", written=(n.folded, c.data_types(F32, I64)))
reads("Reshape", written=(n.folded, usual_types, cvn.copies_no_reshaped_size))
reads("ConstantOfShape", "Neg", "Reshape", since="5.1.0", written=(n.folded, usual_types))
folded_floats = (n.folded, c.data_types(F32))
reads(*"Cos Exp Reciprocal Sigmoid Sin Tanh".split(), written=folded_floats)
reads("MatMul", written=(*folded_floats, cv.matrices, cv.weights_need_no_spreading))
reads("Pow", written=(*folded_floats, c.same_shapes | c.scalar(1) & cv.keeps_rank))
reads("MatMul", "Pow", since="5.1.0", written=folded_floats)
reads("Split", written=(n.folded, usual_types, n.gives("axis")))
reads("GreaterOrEqual", "LessOrEqual", written=(n.folded, usual_types, cv.has_axes))
reads("CumSum", written=(n.folded, usual_types))
reads("GatherElements", written=(n.folded, usual_types, cv.whole_other_axes))
reads("Softmax", written=(*folded_floats, one_axis_at_any_opset))
