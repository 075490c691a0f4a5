"""The conditions of OpenCV 4's readings.

Its importer holds a vector as a matrix of one column, or at times of one row, and folds constants
in those shapes. So most conditions here keep vectors from where that would show.
"""

import numpy as np
from onnx import TensorProto

from onnxc.dialects import node_conditions as n
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import F32, I32, I64, TensorType, Value, is_static, op_sets, tensor
from onnxc.dialects.onnx.builder import holds_all_of
from onnxc.dialects.onnx.ranges import fits_float32
from onnxc.dialects.onnx.spelling import PARAMETERS
from onnxc.dialects.written_node import WrittenNode

_INDEXED = ("Gather", "GatherElements", "ScatterElements", "ScatterND")
_ALIGNED_BY_RANK = (*op_sets.BROADCASTING, "Sum", "Mean")
_TAKE_FOLDED_PARAMETERS = ("Expand", "Pad", "Reshape", "Resize", "Slice", "Split")
_RESHAPING = ("Flatten", "Identity", "Reshape", "Squeeze", "Transpose", "Unsqueeze")
_ON_COLUMNS = (*op_sets.ELEMENTWISE, "Concat", "CumSum", "Gather", "Mean", "Slice", "Split", "Sum")


def held_as(x: Value) -> TensorType:
    """What is computed is float32 and a matrix at least, and so is a weight of another float."""
    if x.is_live:
        return tensor(F32, (*x.shape, 1, 1)[: max(x.rank, 2)])
    return tensor(F32 if x.dtype.kind == "f" else x.dtype, x.shape)


def _constants_are_sound(node: WrittenNode) -> bool:
    for place, x in enumerate(node.inputs):
        if x is None or x.is_live or x.size == 0:
            continue
        is_stored = n.is_stored(node, place)
        if place in PARAMETERS.get(node.kind, ()) or (node.kind in _INDEXED and place == 1):
            if not (is_stored or node.kind in _TAKE_FOLDED_PARAMETERS):
                return False
        elif (x.dtype.kind != "f" and not (node.kind in op_sets.COMPARISONS and _are_exact(x))) or (
            not is_stored
            and (node.kind == "Gemm" or (node.kind in _ALIGNED_BY_RANK and x.rank == 1))
        ):
            return False
    return True


def _are_exact(x: Value) -> bool:
    return x.dtype in (I32, I64) and fits_float32(x)


def _vectors_are_columns(node: WrittenNode) -> bool:
    """Each is an input or comes from columns, and meets nothing but its like or one number."""
    vectors = [(x, p) for x, p in zip(node.inputs, node.producers, strict=True) if x and x.is_live]
    vectors = [(x, p) for x, p in vectors if x.rank == 1 and x.size != 1]
    if vectors and node.kind in _ALIGNED_BY_RANK:
        if not all(x.size == 1 or (x.is_live and x.rank == 1) for x in node.values):
            return False
    elif vectors and not all(
        x.is_live for x in node.values[: None if node.kind == "Concat" else 1]
    ):
        return False
    return all(
        p and (p.kind == "Input" or (p.kind in _ON_COLUMNS and p.x.rank == 1)) for _, p in vectors
    )


def _is_plain_rearrangement(node: WrittenNode) -> bool:
    data = node.values if node.kind == "Concat" else node.values[:1]
    return all(x.rank > 1 and x.dtype in (F32, I32, I64) for x in (*data, *node.results))


def _is_on_fixed_sizes_or_a_batch(node: WrittenNode) -> bool:
    return all(is_static(x.shape[1:]) for x in (*node.values, *node.results))


def _reshapes_soundly(node: WrittenNode) -> bool:
    if len(shape := node.parameter("shape") or ()) < 2 and not (shape and shape[0] > 1):
        return False
    return node.x.is_static or (node.x.shape[0] == node.result.shape[0] and shape[0] in (0, -1))


def _is_as_onnxc_writes_it(node: WrittenNode) -> bool:
    x, y = node.values
    return x.is_live and (y.shape == (1,) or y.shape == x.shape)


def _resize_is_spelled_out(node: WrittenNode) -> bool:
    names = {"mode", *["coordinate_transformation_mode"] * (node.opset >= 11)}
    return names <= node.given.keys() and "axes" not in node.given


def _holds_raw_doubles(node: WrittenNode) -> bool:
    return any(
        stored.data_type == TensorProto.DOUBLE and not stored.double_data
        for stored in node.tensors_of_the_file()
    )


def _shares_only_weights(node: WrittenNode) -> bool:
    """Any other reader makes a layer of the constant, and a later MatMul trips over that."""
    shared = [x for x in node.values if not x.is_live and len(x.users) > 1]
    return all(op.kind == "MatMul" and op.x is not x for x in shared for op in x.users)


def _casts_after_a_constant_node(node: WrittenNode) -> bool:
    (source,) = node.producers
    before = source.producers if source and source.kind in ("Gather", "Mul") else ()
    return any(p and p.kind == "Constant" for p in before)


def _no_window_starts_in_the_pads(node: WrittenNode) -> bool:
    """The standard drops such a window where `ceil_mode` would make one, and OpenCV does not."""
    if not node.attrs.get("ceil_mode"):
        return True
    axes = node.x.rank - 2
    strides, pads = node.given.get("strides", (1,) * axes), node.given.get("pads", (0,) * 2 * axes)
    reaches = zip(node.given["kernel_shape"], strides, pads[axes:], strict=True)
    return all(kernel >= stride + pad for kernel, stride, pad in reaches)


def _resembles_hard_swish(node: WrittenNode) -> bool:
    gates = [p for p in node.producers if p and p.kind == "HardSigmoid" and p.x not in node.values]
    wanted = {"alpha": float(np.float32(1 / 6)), "beta": 0.5}
    return any(gate.given == wanted for gate in gates)


def _broadcasts_as_noted(node: WrittenNode) -> bool:
    """The importer notes a free size as 0, or after a broadcast as 1."""
    free = [x for x in node.values if not x.is_static]
    keeps_sizes = all(x.shape[0] == node.result.shape[0] for x in free)
    return (
        not free or (keeps_sizes and _is_on_fixed_sizes_or_a_batch(node)) or len(node.values) == 1
    )


def _is_list_of_sizes(x: Value) -> bool:
    return x.rank <= 1 and not x.is_live and (x.dtype in (I32, I64) or x.dtype == bool)


def _has_its_own_layer(node: WrittenNode) -> bool:
    (source,) = node.producers
    return source is not None and source.kind != "Input" and not source.folded


no_computed_vectors = Condition(
    "no computed operand has a rank below 2",
    lambda node: all(x.rank > 1 for x in node.values if x.is_live),
)
sound_constants = Condition(
    "its constants are of a type and an origin that the importer takes", _constants_are_sound
)
reshapes_soundly = Condition(
    "it gives two axes or a length, and a free batch stays first", _reshapes_soundly
)
constant_as_onnxc_writes_it = Condition(
    "the second operand is a constant of one element, or of the first one's shape",
    _is_as_onnxc_writes_it,
)
resize_is_spelled_out = Condition("its modes are written out", _resize_is_spelled_out)
constant_states = Condition(
    "its bias and first states are given", lambda node: all(map(node.operand, (3, 5, 6)))
)
equal_parts = Condition(
    "its parts are equal", lambda node: len({y.shape for y in node.results}) == 1
)
shares_only_weights = Condition(
    "a constant that it shares is the right side of each product", _shares_only_weights
)
cast_is_kept = Condition(
    "it changes no value, or follows no Mul or Gather with a Constant node",
    lambda node: (
        holds_all_of(node.result.dtype, node.x.dtype) or not _casts_after_a_constant_node(node)
    ),
)
copies_no_size = Condition("no size is 0", lambda node: 0 not in (node.parameter("shape") or ()))
copies_no_reshaped_size = Condition(
    "no size is 0, or its operand was not just reshaped",
    lambda node: copies_no_size.holds(node) or not n.follows(*_RESHAPING).holds(node),
)
several_parts = Condition("it has several parts", lambda node: len(node.results) > 1)
shapeless_outputs = Condition(
    "an output of the file has no shape",
    lambda node: not all(y.type.tensor_type.HasField("shape") for y in node.file.graph.output),
)
raw_doubles = Condition("the file holds float64 as raw bytes", _holds_raw_doubles)
adds_one_axis = Condition("it adds one axis", lambda node: node.result.rank == node.x.rank + 1)
on_lists_of_sizes = Condition(
    "its tensors are lists of integers",
    lambda node: all(map(_is_list_of_sizes, (*node.values, *node.results))),
)
pads_more_at_the_end = Condition(
    "it is SAME_UPPER or VALID, on an image and with no ceil_mode",
    lambda node: (
        node.x.rank == 4
        and node.given["auto_pad"] in ("SAME_UPPER", "VALID")
        and not node.given.get("ceil_mode")
    ),
)
no_window_starts_in_the_pads = Condition(
    "no window would start past the image", _no_window_starts_in_the_pads
)
columns = Condition("its vectors are inputs, and meet only their like", _vectors_are_columns)
rearranges_matrices = Condition("it rearranges a constant of several axes", _is_plain_rearrangement)
free_batch_at_most = Condition("no size but the first is free", _is_on_fixed_sizes_or_a_batch)
leaves_axes = Condition("the result is no scalar", lambda node: node.result.rank > 0)
steps_forwards = Condition(
    "its steps go forwards", lambda node: min(node.parameter("steps") or (1,)) > 0
)
gives_a_matrix = Condition("the result has two axes at least", lambda node: node.result.rank > 1)
resembles_hard_swish = Condition("it only resembles HardSwish", _resembles_hard_swish)
broadcasts_as_noted = Condition("no size but the batch is free", _broadcasts_as_noted)
axis_within_rank = Condition(
    "its axis is below the rank", lambda node: node.attrs["axis"] < node.x.rank
)
is_read = Condition("a layer reads it", lambda node: any(not r.folded for r in node.readers))
plain_indices = Condition(
    "its indices are no computed vector, nor a matrix into a vector",
    lambda node: node.x.rank > 1 if (at := node.values[1]).rank > 1 else not at.is_live,
)
joins_like_with_like = Condition(
    "it joins no computed vector to a constant",
    lambda node: node.x.rank > 1 or all(x.is_live for x in node.values),
)
has_its_own_layer = Condition("it comes from a node", _has_its_own_layer)
lists_its_result = Condition(
    "its shape is that of the result", lambda node: node.parameter("shape") == node.result.shape
)
