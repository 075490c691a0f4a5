"""Importers of the ops that make, move, index and reduce tensors."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
from onnx import helper

from onnxc.dialects.errors import ShapeError, SizeUnknown, require
from onnxc.dialects.onnx import (
    F32,
    F64,
    I64,
    Builder,
    Dim,
    Value,
    ceildiv,
    is_float,
    is_static,
    op_sets,
    product,
)
from onnxc.dialects.onnx.dims import Poly, dim_max, dim_min
from onnxc.dialects.onnx.shape_rules import differ, expect
from onnxc.dialects.onnx.spelling import INT64_MAX, PARAMETERS, defaults
from onnxc.importing.expansion import MOST_COPIES
from onnxc.importing.source_node import LiveParameter, SourceNode, importer, normal_axis

_ANY_SIZE = 2**31 - 1  # exporters write this or more for "to the end"
_SCALAR_PARAMETERS = {"axis", "depth", "dft_length", "frame_length", "frame_step", "k"}


def import_plainly(b: Builder, node: SourceNode) -> Sequence[Value]:
    """For an op that means the same at every opset."""
    attrs, inputs = {**defaults(node.op_type), **node.attrs}, list(node.inputs)
    for place, name in sorted(PARAMETERS.get(node.op_type, {}).items(), reverse=True):
        if (numbers := node.numbers(name)) is not None:
            attrs[name] = node.required_number(name) if name in _SCALAR_PARAMETERS else numbers
        del inputs[place : place + 1]
    if "axis" in attrs and node.x.rank:
        attrs["axis"] = normal_axis(attrs["axis"], node.x.rank)
    return b.results(node.op_type, node.result_count, *inputs, **attrs)


@importer("Constant")
def _constant(b: Builder, node: SourceNode) -> Value:
    expect(len(node.attrs) == 1, "it must have one value")
    ((name, value),) = node.attrs.items()
    kinds: dict[str, Any] = {"float": F32, "int": I64, "string": object}
    return b.const(value, kinds.get(name.removeprefix("value_").removesuffix("s")))


@importer("ConstantOfShape")
def _constant_of_shape(b: Builder, node: SourceNode) -> Value:
    value = node.attrs.get("value", np.float32(0))
    expect(value.size == 1, "its value must have one element")
    fill = b.const(value.reshape(()))
    if (shape := node.x.known) is None:
        return b.op("DynamicExpand", fill, node.x)
    expect(all(isinstance(d, Poly) or d >= 0 for d in shape.flat), "a size is negative")
    return b.expand(fill, shape.ravel().tolist())


@importer("Identity")
def _identity(b: Builder, node: SourceNode) -> Sequence[Any]:
    return node.inputs[:1]


@importer("Dropout")
def _dropout(b: Builder, node: SourceNode) -> Sequence[Value]:
    training = node.numbers("training_mode", 2)
    require(
        not training or not training[0] or node.numbers("ratio", 1) == (0,),
        "it is in training mode",
    )
    return node.x, b.full(node.x.shape, 1, bool if node.opset >= 10 else node.x.dtype)


@importer("Cast", "CastLike")
def _cast(b: Builder, node: SourceNode) -> Value:
    like = node.optional(1)
    to = like.dtype if like else helper.tensor_dtype_to_np_dtype(node.attrs["to"])
    if to.name.startswith("float8"):
        return b.op("Cast", node.x, **{**defaults("Cast"), **node.attrs, "to": to})
    return b.cast(node.x, to)


@importer("Sum", "Mean", "Max", "Min")
def _variadic(b: Builder, node: SourceNode) -> Value:
    kind = node.op_type if node.op_type in ("Max", "Min") else "Add"
    total = reduce(lambda x, y: b.op(kind, x, y), node.inputs[1:], node.x)
    return total / len(node.inputs) if node.op_type == "Mean" and len(node.inputs) > 1 else total


@importer("Pow")
def _pow(b: Builder, node: SourceNode) -> Value:
    base, exponent = node.x, node.operand(1)
    if is_float(exponent.dtype) and not is_float(base.dtype):
        power = b.pow(b.cast(base, F64), b.cast(exponent, F64))
        # A whole power is whole, so a last-bit error must not be truncated into an error of 1.
        is_whole = b.equal(exponent, b.floor(exponent))
        return b.cast(b.where(is_whole, b.round(power), power), base.dtype)
    return b.pow(base, b.cast(exponent, base.dtype))


@importer("Clip")
def _clip(b: Builder, node: SourceNode) -> Value:
    x, low, high = node.x, node.optional(1), node.optional(2)
    if (low and low.is_live) or (high and high.is_live) or x.op.kind == "Dims":
        x = b.maximum(x, b.reshape(low, ())) if low else x
        return b.minimum(x, b.reshape(high, ())) if high else x
    least, most = node.number("min", -math.inf), node.number("max", math.inf)
    return b.clip(x, min(least, most), most)


@importer("Reshape")
def _reshape(b: Builder, node: SourceNode) -> Value:
    shape = list(node.sizes("shape"))
    expect(shape.count(-1) <= 1, "more than one size is -1")
    if not node.attrs.get("allowzero"):
        expect(0 not in shape[node.x.rank :], "a size of 0 has no axis to copy")
        shape = [node.x.shape[i] if dim == 0 else dim for i, dim in enumerate(shape)]
    return b.reshape(node.x, shape)


@importer("Flatten")
def _flatten(b: Builder, node: SourceNode) -> Value:
    shape, axis = node.x.shape, node.attrs["axis"]
    return b.reshape(node.x, (product(shape[:axis]), product(shape[axis:])))


@importer("Squeeze")
def _squeeze(b: Builder, node: SourceNode) -> Value:
    x = node.x
    if not (axes := node.numbers("axes")):
        require(x.is_static, "which axes it removes depends on free sizes")
        axes = tuple(axis for axis, dim in enumerate(x.shape) if dim == 1)
    axes = tuple(normal_axis(axis, x.rank) for axis in axes)
    expect(not any(differ(x.shape[axis], 1) for axis in axes), f"{x.type} has no axis of 1 there")
    return b.squeeze(x, *axes)


@importer("Unsqueeze")
def _unsqueeze(b: Builder, node: SourceNode) -> Value:
    axes = node.sizes("axes")
    return b.unsqueeze(node.x, *(normal_axis(int(a), node.x.rank + len(axes)) for a in axes))


@importer("Expand")
def _expand(b: Builder, node: SourceNode) -> Value:
    return b.expand(node.x, node.sizes("shape"))


@importer("Transpose")
def _transpose(b: Builder, node: SourceNode) -> Value:
    return b.transpose(node.x, node.attrs.get("perm") or range(node.x.rank)[::-1])


@importer("Concat")
def _concat(b: Builder, node: SourceNode) -> Value:
    parts = [part for part in node.inputs if part.shape != (0,)] or node.inputs[:1]
    expect(len({part.rank for part in parts}) == 1, "its operands differ in rank")
    return b.concat(parts, node.axis(parts[0].rank))


@importer("Slice")
def _slice(b: Builder, node: SourceNode) -> Value:
    x, starts, ends = node.x, node.sizes("starts"), node.sizes("ends")
    axes = node.numbers("axes") or range(len(starts))
    steps = node.numbers("steps") or (1,) * len(starts)
    expect(len(starts) == len(ends) == len(axes) == len(steps), "its lists differ in length")
    for axis, start, end, step in zip(axes, starts, ends, map(int, steps), strict=True):
        expect(step != 0, "a step is 0")
        axis = normal_axis(axis, x.rank)
        size = x.shape[axis]
        if step > 0:
            start = _place(start, size, 0, size)
            end = dim_max(_place(end, size, 0, size), start)
        else:
            start = _place(start, size, 0, size - 1)
            end = -_ANY_SIZE if end in (_ANY_SIZE, INT64_MAX) else end  # as onnxruntime reads it
            end = dim_min(_place(end, size, -1, size - 1), start)
        x = b.slice(x, axis, start, end, step)
    return x


def _place(index: Dim, size: Dim, lowest: int, highest: Dim) -> Dim:
    if isinstance(index, int) and abs(index) >= _ANY_SIZE:
        return highest if index > 0 else lowest
    return dim_min(dim_max(index + size if _counts_from_end(index) else index, lowest), highest)


def _counts_from_end(index: Dim) -> bool:
    try:
        return index < 0
    except SizeUnknown:
        raise LiveParameter(f"the sign of {index} is only known when the model runs") from None


@importer("Split")
def _split(b: Builder, node: SourceNode) -> Sequence[Value]:
    axis, count = node.axis(), node.result_count
    size = node.x.shape[axis]
    if not (lengths := node.numbers("split")):
        each = ceildiv(size, count)
        lengths = (each,) * (count - 1) + (size - each * (count - 1),)
    expect(len(lengths) == count and not differ(sum(lengths), size), "its parts do not add up")
    return split_into(b, node.x, axis, lengths)


def split_into(b: Builder, x: Value, axis: int, lengths: Sequence[Dim]) -> list[Value]:
    parts: list[Value] = []
    start: Dim = 0
    for length in lengths:
        parts.append(b.slice(x, axis, start, start + length))
        start += length
    return parts


@importer("Pad")
def _pad(b: Builder, node: SourceNode) -> Value:
    x, pads = node.x, node.sizes("pads")
    axes = [normal_axis(axis, x.rank) for axis in node.numbers("axes") or range(x.rank)]
    expect(len(pads) == 2 * len(axes), "there must be two pads an axis")
    widths = {axis: (pads[i], pads[i + len(axes)]) for i, axis in enumerate(axes)}
    mode, fill = node.attrs["mode"], node.optional(2)
    expect(mode in ("constant", "reflect", "edge", "wrap"), f"'{mode}' is not a mode")
    if mode != "constant":
        return b.pad(x, widths, mode=mode)
    if fill and fill.is_live:
        inside = b.pad(b.full(x.shape, 1), widths) > 0
        return b.where(inside, b.pad(x, widths), b.reshape(fill, ()))
    return b.pad(x, widths, node.number("value", 0.0))


@importer("Gather", "GatherElements", "ScatterElements", "Scatter")
def _indexed(b: Builder, node: SourceNode) -> Value:
    axis, indices = node.axis(), node.operand(1)
    size = node.x.shape[axis]
    if indices.const is not None and indices.const.size and isinstance(size, int):
        lowest, highest = indices.const.min(), indices.const.max()
        expect(-size <= lowest and highest < size, f"an index is out of range for {node.x.type}")
        if lowest < 0:
            indices = b.const(indices.const % size)
    kind = "ScatterElements" if node.op_type == "Scatter" else node.op_type
    attrs = {**defaults(kind), **node.attrs, "axis": axis}
    return b.op(kind, node.x, indices, *node.inputs[2:], **attrs)


@importer("Compress")
def _compress(b: Builder, node: SourceNode) -> Value:
    x, axis = (node.x, node.axis()) if "axis" in node.attrs else (b.reshape(node.x, (-1,)), 0)
    return b.gather(x, b.reshape(b.op("NonZero", node.operand(1)), (-1,)), axis)


@importer("Range")
def _range(b: Builder, node: SourceNode) -> Value:
    start, limit, delta = (node.required_number(name) for name in ("start", "limit", "delta"))
    expect(delta != 0, "its step is 0")
    if not is_float(node.x.dtype):
        return b.retype(b.op("Range", start=start, limit=limit, delta=int(delta)), node.x.dtype)
    if is_static((start, limit, delta)):
        length: Dim = max(math.ceil((limit - start) / delta), 0)
    else:
        steps = b.op("Ceil", (node.operand(1) - node.x) / node.operand(2)).known
        require(steps is not None, "its length is not a polynomial of the free sizes")
        length = dim_max(np.asarray(steps).item(), 0)
    positions = b.op("Range", start=0, limit=length, delta=1)
    return b.cast(positions, node.x.dtype) * node.operand(2) + node.x


@importer("EyeLike")
def _eye_like(b: Builder, node: SourceNode) -> Value:
    rows, columns = (b.iota(size) for size in node.x.shape)
    diagonal = b.equal(b.unsqueeze(rows, 1) + node.attrs["k"], columns)
    code = node.attrs.get("dtype")
    return b.retype(diagonal, helper.tensor_dtype_to_np_dtype(code) if code else node.x.dtype)


@importer("Trilu")
def _trilu(b: Builder, node: SourceNode) -> Value:
    return b.op("Trilu", node.x, k=node.number("k", 0), upper=node.attrs["upper"])


@importer("OneHot")
def _one_hot(b: Builder, node: SourceNode) -> Value:
    depth, axis = node.required_number("depth"), node.axis(node.x.rank + 1)
    depth = int(depth) if isinstance(depth, float) else depth
    return b.op("OneHot", b.cast(node.x, I64), node.operand(2), depth=depth, axis=axis)


@importer("TopK")
def _top_k(b: Builder, node: SourceNode) -> Sequence[Value]:
    largest = node.attrs.get("largest", 1)
    k = node.required_number("k")
    return b.results("TopK", 2, node.x, k=k, axis=node.axis(), largest=largest)


@importer(*op_sets.REDUCTIONS)
def _reduce(b: Builder, node: SourceNode) -> Value:
    x, axes = node.x, node.numbers("axes")
    if (not axes and node.attrs.get("noop_with_empty_axes")) or not x.rank:
        return b.squeeze(b.reduce(node.op_type, b.unsqueeze(x, 0), 0), 0)
    axes = tuple(normal_axis(axis, x.rank) for axis in axes or range(x.rank))
    reduced = b.reduce(node.op_type, x, axes)
    return reduced if node.attrs["keepdims"] else b.squeeze(reduced, *axes)


@importer("ArgMax", "ArgMin")
def _arg_extremum(b: Builder, node: SourceNode) -> Value:
    last = node.attrs.get("select_last_index", 0)
    found = b.op(node.op_type, node.x, axis=node.axis(), select_last_index=last)
    return found if node.attrs["keepdims"] else b.squeeze(found, node.axis())


@importer("DFT")
def _dft(b: Builder, node: SourceNode) -> Value:
    attrs = {name: node.attrs[name] for name in ("inverse", "onesided")}
    if (length := node.number("dft_length")) is not None:
        attrs["dft_length"] = length
    return b.op("DFT", node.x, axis=normal_axis(node.number("axis", -2), node.x.rank), **attrs)


@importer("STFT")
def _stft(b: Builder, node: SourceNode) -> Sequence[Value]:
    """onnxruntime also takes a real signal without its last axis."""
    signal = b.unsqueeze(node.x, 2) if node.x.rank == 2 else node.x
    return import_plainly(b, replace(node, inputs=[signal, *node.inputs[1:]]))


@importer("SequenceConstruct", "SequenceEmpty")
def _sequence(b: Builder, node: SourceNode) -> Sequence[list[Value]]:
    return [list(node.inputs)]


@importer("SequenceAt", "SequenceInsert", "SequenceErase", "SequenceLength")
def _sequence_element(b: Builder, node: SourceNode) -> Sequence[Any]:
    items = list(node.inputs[0])
    if node.op_type == "SequenceLength":
        return [b.const(len(items), I64)]
    inserts = node.op_type == "SequenceInsert"
    place, *more = node.numbers("position", 1 + inserts) or (len(items) if inserts else -1,)
    expect(not more and not isinstance(place, float), "its position must be one integer")
    if not -len(items) <= place < len(items) + inserts:
        raise ShapeError(f"a sequence of {len(items)} has no place {place}")
    if inserts:
        return [[*items[:place], node.operand(1), *items[place:]]]
    item = items.pop(place)
    return [item if node.op_type == "SequenceAt" else items]


@importer("SplitToSequence")
def _split_to_sequence(b: Builder, node: SourceNode) -> Sequence[list[Value]]:
    x, axis = node.x, node.axis()
    lengths = node.numbers("split", 1)
    squeezes = lengths is None and not node.attrs["keepdims"]
    if lengths is None or node.operand(1).rank == 0:
        size, each = int(x.shape[axis]), int(lengths[0]) if lengths else 1
        expect(each > 0, "the length of its parts must be positive")
        require(size <= each * MOST_COPIES, f"it makes more than {MOST_COPIES:,} tensors")
        lengths = tuple(min(each, size - start) for start in range(0, size, each))
    parts = split_into(b, x, axis, lengths)
    return [[b.squeeze(part, axis) for part in parts] if squeezes else parts]


@importer("ConcatFromSequence")
def _concat_from_sequence(b: Builder, node: SourceNode) -> Value:
    parts, stacks = node.inputs[0], bool(node.attrs["new_axis"])
    expect(len({part.rank for part in parts}) == 1, "it needs tensors, all of one rank")
    return (b.stack if stacks else b.concat)(parts, node.axis(parts[0].rank + stacks))


@importer("AffineGrid")
def _affine_grid(b: Builder, node: SourceNode) -> Sequence[Value]:
    expect(node.operand(1).size in (4, 5), "its size must have 4 or 5 numbers")
    return import_plainly(b, node)
