"""The operators for ops that work in any layout."""

import math
from collections.abc import Sequence

import numpy as np

from onnxc.dialects.onnx import I32, I64, Op, is_static
from onnxc.dialects.onnx.dims import dim_max
from onnxc.dialects.onnx.quantizers import levels_of
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.dialects.onnx.spelling import slice_bound
from onnxc.dialects.tfl.operators import Operator, Quantization, Tensor, constant
from onnxc.dialects.tfl.selection import Selector, selects

_PLAIN = {
    kind: kind.upper()
    for kind in "Abs Add Ceil Cos Div Elu Equal Exp Floor Greater Less Log Mul Neg Pow PRelu Relu "
    "Round Sin Sqrt Sub Tanh".split()
} | {
    "And": "LOGICAL_AND",
    "GatherND": "GATHER_ND",
    "GreaterOrEqual": "GREATER_EQUAL",
    "HardSwish": "HARD_SWISH",
    "LessOrEqual": "LESS_EQUAL",
    "LogSoftmax": "LOG_SOFTMAX",
    "Max": "MAXIMUM",
    "Min": "MINIMUM",
    "Mod": "FLOOR_MOD",
    "Not": "LOGICAL_NOT",
    "Or": "LOGICAL_OR",
    "Sigmoid": "LOGISTIC",
    "Where": "SELECT_V2",
}
_REDUCTIONS = {
    "ReduceMax": "REDUCE_MAX",
    "ReduceMean": "MEAN",
    "ReduceMin": "REDUCE_MIN",
    "ReduceProd": "REDUCE_PROD",
    "ReduceSum": "SUM",
}
_CLIPS = {(0, math.inf): "RELU", (0, 6): "RELU6", (-1, 1): "RELU_N1_TO_1"}


@selects(*_PLAIN)
def _plain(s: Selector, op: Op) -> Tensor:
    return s.like(op, _PLAIN[op.kind], *(s[x] for x in op.values))


@selects("Identity", "Cast", "Retype")
def _cast(s: Selector, op: Op) -> Tensor:
    return s.cast(s[op.x], op.result.dtype)


@selects("Gelu")
def _gelu(s: Selector, op: Op) -> Tensor:
    return s.like(op, "GELU", s[op.x], Approximate=op.attrs["approximate"] == "tanh")


@selects("LeakyRelu")
def _leaky_relu(s: Selector, op: Op) -> Tensor:
    return s.like(op, "LEAKY_RELU", s[op.x], Alpha=op.attrs["alpha"])


@selects("Clip")
def _clip(s: Selector, op: Op) -> Tensor:
    x, bounds = s[op.x], (op.attrs["min"], op.attrs["max"])
    if bounds in _CLIPS:
        return s.like(op, _CLIPS[bounds], x)
    for code, bound, no_bound in zip(
        ("MAXIMUM", "MINIMUM"), bounds, (-math.inf, math.inf), strict=True
    ):
        x = x if bound == no_bound else s.like(op, code, x, constant(bound, x.dtype))
    return x


def _quantization(op: Op) -> Quantization:
    levels = levels_of(op)
    assert levels
    return Quantization((levels.scale,), (levels.zero,))


@selects("QuantizeLinear")
def _quantize(s: Selector, op: Op) -> Tensor:
    y = s.graph.add("QUANTIZE", [s[op.x]], np.dtype(np.int8), op.result.shape)
    y.quantization = _quantization(op)
    return y


@selects("DequantizeLinear")
def _dequantize(s: Selector, op: Op) -> Tensor:
    s[op.x].quantization = _quantization(op)  # an input has had none
    return s.like(op, "DEQUANTIZE", s[op.x])


@selects("Reshape")
def _reshape(s: Selector, op: Op) -> Tensor:
    return s.reshape(s[op.x], op.result.shape)


@selects("Transpose")
def _transpose(s: Selector, op: Op) -> Tensor:
    return s.transpose(s[op.x], op.attrs["perm"])


@selects("Concat")
def _concat(s: Selector, op: Op) -> Tensor:
    return s.like(op, "CONCATENATION", *(s[x] for x in op.values), Axis=op.attrs["axis"])


@selects("Tile")
def _tile(s: Selector, op: Op) -> Tensor:
    return s.like(op, "TILE", s[op.x], s.sizes.vector(op.attrs["repeats"]))


@selects("Expand")
def _expand(s: Selector, op: Op) -> Tensor:
    return s.like(op, "BROADCAST_TO", s[op.x], s.sizes.vector(op.result.shape))


@selects("Slice")
def _slice(s: Selector, op: Op) -> Tensor:
    """XNNPACK takes a SLICE, and only a STRIDED_SLICE counts from the end."""
    x, (axis, start, end, step) = op.x, (op.attrs[n] for n in ("axis", "start", "end", "step"))
    zeros = (0,) * x.rank
    if step == 1 and is_static((start, end, x.shape[axis])):
        lengths = [size if is_static((size,)) else -1 for size in op.result.shape]
        return s.like(op, "SLICE", s[x], constant(with_dim(zeros, axis, start)), constant(lengths))
    first, last = (slice_bound(op, name) for name in ("start", "end"))
    if last is None:  # backwards, -1 is before the first element
        last = end - x.shape[axis] * (step < 0)
    bounds = (start if first is None else first), last
    others = (1 << x.rank) - 1 - (1 << axis)
    return s.like(
        op,
        "STRIDED_SLICE",
        s[x],
        *(s.sizes.vector(with_dim(zeros, axis, bound)) for bound in bounds),
        constant(with_dim((1,) * x.rank, axis, step)),
        BeginMask=others,
        EndMask=others | (step < 0 and end == -1) << axis,
    )


@selects("Pad")
def _pad(s: Selector, op: Op) -> Tensor:
    """A free pad that turns out negative is cut off afterwards."""
    x, rank, value = s[op.x], op.x.rank, op.attrs["value"]
    added = [dim_max(size, 0) for size in op.attrs["pads"]]
    pairs = [*zip(added[:rank], added[rank:], strict=True)]
    shape = tuple(size + sum(pair) for size, pair in zip(x.shape, pairs, strict=True))
    if op.attrs["mode"] == "reflect":
        return s.like(op, "MIRROR_PAD", x, s.paddings(pairs), Mode=0)
    inputs = [x, s.paddings(pairs), *[constant(value, x.dtype)] * (value != 0)]
    y = s.graph.add("PADV2" if value != 0 else "PAD", inputs, x.dtype, shape)
    if tuple(added) == op.attrs["pads"]:
        return y
    starts = s.sizes.vector([dim_max(-size, 0) for size in op.attrs["pads"][:rank]])
    return s.like(op, "SLICE", y, starts, s.sizes.vector(op.result.shape))


@selects("Gather")
def _gather(s: Selector, op: Op) -> Tensor:
    places = s[op.values[1]]
    places = places if places.data is None else s.cast(places, I32)
    return s.like(op, "GATHER", s[op.x], places, Axis=op.attrs["axis"])


@selects("Range")
def _range(s: Selector, op: Op) -> Tensor:
    start, delta, (count,) = op.attrs["start"], op.attrs["delta"], op.result.shape
    bounds = [*map(s.scalar, (start, start + count * delta, delta))]
    return s.cast(s.graph.add("RANGE", bounds, I32, (count,)), op.result.dtype)


@selects(*_REDUCTIONS)
def _reduction(s: Selector, op: Op) -> Tensor:
    return s.like(op, _REDUCTIONS[op.kind], s[op.x], constant(op.attrs["axes"]), KeepDims=True)


@selects("ArgMax", "ArgMin")
def _extremum(s: Selector, op: Op) -> Tensor:
    axis, shape = op.attrs["axis"], op.result.shape
    code, inputs = f"ARG_{op.kind[3:].upper()}", [s[op.x], constant([axis])]
    places = s.graph.add(code, inputs, I64, shape[:axis] + shape[axis + 1 :], OutputType=I64)
    return s.reshape(places, shape)


@selects("TopK")
def _top_k(s: Selector, op: Op) -> Sequence[Tensor]:
    values, places = (Tensor(dtype, op.result.shape) for dtype in (op.x.dtype, I32))
    inputs: list[Tensor | None] = [s[op.x], constant(op.attrs["k"])]
    s.graph.operators.append(Operator("TOPK_V2", inputs, [values, places]))
    return values, s.cast(places, I64)


@selects("Softmax")
def _softmax(s: Selector, op: Op) -> Tensor:
    return s.like(op, "SOFTMAX", s[op.x], Beta=1.0)


@selects("CumSum")
def _running_sum(s: Selector, op: Op) -> Tensor:
    ways = {name.title(): op.attrs[name] for name in ("exclusive", "reverse")}
    return s.like(op, "CUMSUM", s[op.x], constant(op.attrs["axis"]), **ways)


@selects("MatMul")
def _product(s: Selector, op: Op) -> Tensor:
    x, w = op.values
    if w.const is not None and w.rank == 2 and is_static(x.shape[-1:]):
        weights = s.weights(w, (1, 0))
        return s.like(op, "FULLY_CONNECTED", s[x], weights, None, KeepNumDims=x.rank > 2)
    return s.like(op, "BATCH_MATMUL", s[x], s[w])


@selects("ScatterND")
def _update(s: Selector, op: Op) -> Tensor:
    x, place, update = op.values
    depth = int(place.size)
    start = s.reshape(s.cast(s[place], I32), (depth,))
    start = s.graph.add("PAD", [start, constant([[0, x.rank - depth]])], I32, (x.rank,))
    piece = s.reshape(s[update], (1,) * depth + x.shape[depth:])
    return s.like(op, "DYNAMIC_UPDATE_SLICE", s[x], piece, start)
