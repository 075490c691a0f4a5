"""What can be drawn: each op type or idiom, with its draw and the ranks of its first operand."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from onnxc.dialects.onnx import op_sets
from onnxc.dialects.onnx.definition import Trait
from onnxc.dialects.onnx.ops import defined, kinds
from onnxc.dialects.onnx.spelling import schema
from onnxc.probing.draws import control_flow, layers, movement
from onnxc.probing.draws import elementwise as e
from onnxc.probing.draws.idioms import IDIOMS, idiom
from onnxc.probing.sketch import Sketch, Tensor

NEWEST_DRAWN = 24  # the opset
_ANY_RANK = (0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 5, 6)
_WITH_AXES = _ANY_RANK[1:]
_IMAGES = (3, 4, 4, 4, 4, 5)


class Draw(NamedTuple):
    function: Callable[[Sketch, str, Tensor], Tensor | list[Tensor]]
    ranks: tuple[int, ...]


DRAWS: dict[str, Draw] = {}


def _draws(
    subjects: str | Iterable[str],
    function: Callable[[Sketch, str, Tensor], Tensor | list[Tensor]],
    ranks: tuple[int, ...] = _WITH_AXES,
) -> None:
    names = subjects.split() if isinstance(subjects, str) else subjects
    DRAWS.update(dict.fromkeys(names, Draw(function, ranks)))


for _op in (defined(kind) for kind in kinds() if schema(kind, NEWEST_DRAWN)):
    if Trait.ELEMENTWISE in _op.traits:
        _draws(_op.kind, e.binary if Trait.BROADCASTING in _op.traits else e.unary, _ANY_RANK)

_draws("Sum Mean", e.binary, _ANY_RANK)
_draws("Dropout Size NonZero", e.unary, _ANY_RANK)
_draws("Pow", e.power, _ANY_RANK)
_draws("PRelu", e.prelu)
_draws("Where", e.where, _ANY_RANK)
_draws("Clip", e.clip, _ANY_RANK)
_draws("Cast CastLike", e.cast, _ANY_RANK)
_draws(op_sets.PREDICATES, e.predicate)
_draws("Softmax LogSoftmax Hardmax ArgMax ArgMin CumSum LpNormalization", e.along_axis)
_draws(op_sets.REDUCTIONS, e.reduction)
_draws("TopK", e.top_k)
_draws("RandomNormalLike RandomUniformLike", e.certain_draw)
_draws("Multinomial", e.certain_draw, (2,))

_draws("Reshape", movement.reshape, _ANY_RANK)
_draws("Flatten", movement.flatten)
_draws("Squeeze", movement.squeeze)
_draws("Unsqueeze", movement.unsqueeze, _ANY_RANK)
_draws("Transpose", movement.transpose)
_draws("Concat", movement.concat)
_draws("Split", movement.split)
_draws("Slice", movement.sliced)
_draws("Pad", movement.pad)
_draws("Expand", movement.expand, _ANY_RANK)
_draws("Tile", movement.tile)
_draws("DepthToSpace SpaceToDepth", movement.depth_to_space, (4,))
_draws("Trilu", movement.trilu, (2, 3, 4))
_draws("Shape", movement.shape_of)
_draws("ConstantOfShape", movement.constant_of_shape)
_draws("cut-back resized-back", movement.sized_back, (4,))
_draws("Range", movement.arange)
_draws("EyeLike", movement.eye_like, (2,))
_draws("Gather", movement.gather)
_draws("GatherElements", movement.gather_elements)
_draws("GatherND", movement.gather_nd)
_draws("ScatterElements", movement.scatter_elements)
_draws("ScatterND", movement.scatter_nd)
_draws("OneHot", movement.one_hot, (0, 1, 2, 3))
_draws("Unique", movement.unique, (1, 1, 2))
_draws("NonMaxSuppression", movement.non_max_suppression, (3,))

_draws("MatMul", layers.matmul)
_draws("Gemm", layers.gemm, (2,))
_draws("Einsum", layers.einsum, (1, 2, 3, 4))
_draws("Attention", layers.attention, (4,))
_draws("Conv ConvTranspose", layers.conv, _IMAGES)
_draws(op_sets.POOLS, layers.pool, _IMAGES)
_draws("GlobalAveragePool GlobalMaxPool", e.unary, _IMAGES)
_draws("BatchNormalization InstanceNormalization", layers.channel_norm, (2, *_IMAGES))
_draws("GroupNormalization", layers.channel_norm, _IMAGES)
_draws("LayerNormalization RMSNormalization", layers.layer_norm)
_draws("LRN", layers.lrn, (4,))
_draws("Resize", layers.resize, (2, *_IMAGES, 4, 4, 4, 4))
_draws("GridSample", layers.grid_sample, (4,))
_draws(op_sets.RECURRENT, layers.recurrent, (3,))
_draws("QuantizeLinear DequantizeLinear", layers.quantizer)
_draws("DynamicQuantizeLinear MatMulInteger", layers.dynamic_product, (1, 2, 2, 3, 3, 4))

_draws("If", control_flow.branch)
_draws("Loop", control_flow.loop)

_draws(IDIOMS, idiom, (2, 3, 4, 4, 4, 4, 5))

# What most networks are made of, and so what an op's neighbours in a chain are.
NEIGHBOURS = (
    "Add Add Add Mul Mul Sub Div Relu Relu Sigmoid Tanh Clip LeakyRelu PRelu Neg Exp Pow Max Cast "
    "Identity Conv Conv Conv ConvTranspose BatchNormalization MaxPool AveragePool MatMul MatMul "
    "GlobalAveragePool Gemm Softmax ReduceMean ReduceSum Reshape Reshape Transpose Transpose "
    "Flatten Squeeze Unsqueeze Concat Concat Slice Split Gather Pad Expand Resize Shape"
).split()
