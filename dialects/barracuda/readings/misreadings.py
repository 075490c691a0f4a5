"""Nodes that go wrong by how they are written, or by their neighbours."""

from collections.abc import Callable

from onnxc.dialects.barracuda import conditions as b
from onnxc.dialects.barracuda.readings import neighbours
from onnxc.dialects.barracuda.readings.elementwise import is_needless
from onnxc.dialects.barracuda.readings.importer import has_inferred_shape, is_stored
from onnxc.dialects.barracuda.readings.layers import softmax_axis
from onnxc.dialects.barracuda.target import BARRACUDA, V2, V3
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import BOOL, is_float
from onnxc.dialects.written_node import WrittenNode

_KNOWN = {*b.FUNCTIONS, *b.ROUNDINGS, *b.REDUCTIONS} | set(
    """Input Output Abs Add And ArgMax ArgMin Asinh AveragePool BatchNormalization Cast Clip
    Concat Constant ConstantOfShape Conv ConvTranspose DepthToSpace Div Dropout Equal Erf
    Expand Flatten Gather Gemm GlobalAveragePool GlobalMaxPool Greater HardSigmoid Identity
    ImageScaler InstanceNormalization LRN LSTM LeakyRelu Less LessOrEqual LogSoftmax MatMul
    Max MaxPool Mean Min MirrorPad Mul Multinomial Neg NonMaxSuppression NonZero Not OneHot
    Or PRelu Pad Pow RandomNormal RandomNormalLike RandomUniform RandomUniformLike Range
    Relu Reshape Resize RoiAlign ScatterND Shape Sign Slice Softmax Softplus SpaceToDepth
    Split Squeeze Sub Sum Swish Tile TopK Transpose Unsqueeze Upsample Where Xor""".split()
)


def misreads(
    *op_types: str,
    reason: str,
    written: Callable[[WrittenNode], object] = bool,
    since: str | None = None,
    until: str | None = None,
) -> None:
    condition = Condition(reason, written)
    BARRACUDA.misreads(*op_types, reason=reason, since=since, until=until, written=condition)


def _takes_the_first_axis_for_all(node: WrittenNode) -> bool:
    is_whole = node.parameter("axes") is None and node.result.size == 1
    return is_whole and any(size != 1 for size in node.x.shape[1:])


def _bakes_a_free_batch(shape: WrittenNode) -> bool:
    is_read = all(reader.results and reader.result.is_live for reader in shape.readers)
    return is_read and shape.result.is_live and has_inferred_shape(shape)


def _changes_values(cast: WrittenNode) -> bool:
    source, result = cast.x.dtype, cast.result.dtype
    narrows = result == BOOL != source or (is_float(source) and not is_float(result))
    return narrows and not cast.folded and not is_needless(cast)


misreads(
    reason="the importer has no such op",
    written=lambda node: node.kind.rpartition(".")[2] not in _KNOWN,
)
misreads("Erf", "HardSigmoid", "RoiAlign", "ScatterND", reason="it came in 3.0.0", until=V2)
misreads("ScatterND", reason="its ScatterND is not ONNX's", since=V3)
misreads("Flatten", reason="it throws on the GPU", written=lambda node: not node.folded, until=V2)
misreads(
    "Constant",
    reason="a Constant needs a tensor as its value",
    written=lambda node: "value" not in node.given,
)
misreads(
    "Conv",
    "ConvTranspose",
    "BatchNormalization",
    "InstanceNormalization",
    "Clip",
    reason="parameters that pass through another node are not loaded",
    written=lambda node: not all(is_stored(node, place) for place in range(1, len(node.inputs))),
)
misreads(
    "Shape",
    reason="a shape that is an output comes in Barracuda's own order",
    written=lambda node: any(reader.kind == "Output" for reader in node.readers),
)
misreads("Shape", reason="a free batch is read as 1", written=_bakes_a_free_batch)
misreads(
    "Split",
    reason="its lengths must be an attribute",
    written=lambda node: "split" not in node.given,
)
misreads(
    "Squeeze",
    "Unsqueeze",
    reason="its axes must be an attribute",
    written=lambda node: "axes" not in node.given,
    until=V2,
)
misreads(
    *b.REDUCTIONS,
    reason="axes that are an operand are ignored",
    written=lambda node: len(node.inputs) > 1 and node.parameter("axes") != (0,),
    until=V2,
)
misreads(
    *b.REDUCTIONS,
    reason="with no axes, it reduces only the first",
    written=_takes_the_first_axis_for_all,
)
misreads(
    "Transpose",
    reason="with no perm, it does nothing",
    written=lambda node: "perm" not in node.given and not node.folded and node.x.rank > 1,
)
misreads(
    "Max",
    "Min",
    "Mean",
    reason="it fails on one operand",
    written=lambda node: len(node.inputs) == 1,
)
misreads(
    "Softmax",
    "LogSoftmax",
    reason="it is along one axis, by default axis 1, whatever the opset",
    written=lambda node: softmax_axis(node) is None,
)
misreads(
    "Gemm",
    reason="with constant weights it needs a bias, and with computed ones it drops the bias",
    written=lambda node: is_stored(node, 1) == (node.operand(2) is None),
    since=V3,
)
misreads(
    "Transpose",
    "Reshape",
    reason="it is taken for a change from channels-last and deleted, so the input's layout changes",
    written=neighbours.is_taken_for_input_layout,
)
misreads("Cast", reason="a Cast changes no value", written=_changes_values)
misreads(
    "Reshape",
    reason="the guess at the layout fails on a Reshape of an input with a free size past the batch",
    written=neighbours.reshapes_unsized_input,
)
