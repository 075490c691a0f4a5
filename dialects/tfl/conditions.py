"""The conditions of `tfl`'s forms, beside those that it shares with `tf`."""

import math

import numpy as np

from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import F32, Op, Value, is_static, op_sets
from onnxc.dialects.onnx.dims import depends_on_data, surely_at_least
from onnxc.dialects.onnx.quantizers import dequantizer_behind, levels_of

_PICKING = "Identity MaxPool Reshape Slice Transpose tf.ToChannelsFirst tf.ToChannelsLast".split()


def _only_picks(op: Op) -> bool:
    is_for_a_pool = op.kind == "Pad" and op.attrs["value"] <= np.finfo(F32).min
    return op.kind in _PICKING or is_for_a_pool or op.attrs.get("mode") == "nearest"


def _is_an_edge(op: Op, whole: Value) -> bool:
    return op.kind in ("Input", "Output") and "name" in op.attrs and whole.dtype.name == "int8"


def _only_holds_levels(whole: Value) -> bool:
    """Whether all that makes or reads it gives it one scale."""
    maker, readers = whole.op, [op for op in whole.users if not _is_an_edge(op, whole)]
    if any(op.kind != "DequantizeLinear" or op.result.dtype != F32 for op in readers):
        return False
    if len(readers) < len(whole.users):  # TFLite rounds a tie otherwise, so none may arise
        earlier = maker.kind == "QuantizeLinear" and dequantizer_behind(maker.x, _only_picks)
        if not earlier:
            return False
        readers.append(earlier)
    if maker.kind == "QuantizeLinear" and maker.x.is_live and maker.x.dtype == F32:
        readers.append(maker)
    elif not _is_an_edge(maker, whole):
        return False
    found = {*map(levels_of, readers)}
    return len(found) == 1 and None not in found


_TAKE_NOTHING = {
    *op_sets.ELEMENTWISE,
    *op_sets.CASTS,
    *"Concat Dims Expand Gather GatherND Identity NonMaxSuppression NonZero Pad".split(),
    *("Reshape", "Slice"),
}
_BY_ROWS = ("ArgMax", "ArgMin", "ReduceMax", "ReduceMin", "ReduceSum", "Softmax")


def _survives_an_empty_selection(op: Op) -> bool:
    """Along an empty axis, kernels throw or leave their result unwritten, XNNPACK's even later."""
    if op.kind in _TAKE_NOTHING:
        return True
    sizes = [size for x in (*op.values, *op.results) for size in x.shape]
    if op.kind in _BY_ROWS:
        sizes = [op.x.shape[axis] for axis in op.attrs.get("axes") or (op.attrs["axis"],)]
    elif op.kind == "Transpose" and sum(size != 1 for size in op.x.shape) <= 2:
        sizes = []  # of more axes, 2.14 may divide by the empty one
    elif op.kind == "MatMul" and op.values[1].const is not None and op.values[1].rank == 2:
        sizes = []
    return not any(map(depends_on_data, sizes))


takes_selections = Condition(
    "a selection that may be empty does not reach it", _survives_an_empty_selection
)
only_adds = Condition(
    "no pad is negative", lambda op: all(surely_at_least(n, 0) for n in op.attrs["pads"])
)
free_pads = Condition("a pad is free", lambda op: not is_static(op.attrs["pads"]))
keeps_shape = Condition("its data keeps its shape", lambda op: op.result.shape == op.x.shape)
fixed_k = Condition("k is fixed", lambda op: is_static((op.attrs["k"],)))
fixed_window = Condition(
    "its pads are fixed", lambda op: is_static((*op.attrs["pads"], *op.attrs["output_padding"]))
)
one_place = Condition(
    "it updates one place", lambda op: op.values[1].size == op.values[1].shape[-1]
)
paired = Condition(
    "it is a quantizer of one scale that is only read back, or the dequantizer of such",
    lambda op: _only_holds_levels(op.result if op.kind == "QuantizeLinear" else op.x),
)
fixed_classes = Condition(
    "its images and classes are fixed, and number at most 4,096 together",
    lambda op: is_static(sizes := op.values[1].shape[:2]) and 0 < math.prod(sizes) <= 4096,
)
