"""How each op is computed on padded operands. A rule gets the op as it was, and gives copies."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from onnxc.dialects.onnx import (
    I64,
    Dim,
    Op,
    Value,
    is_float,
    is_integer,
    is_static,
    op_sets,
    product,
    require,
)
from onnxc.dialects.onnx.dims import denominator, depends_on_data, dim_min, surely_at_least
from onnxc.dialects.onnx.ranges import EXACT_INTEGERS
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.dialects.onnx.tensor_type import integer_range
from onnxc.passes.bounding.padder import Padder
from onnxc.passes.helpers.reshaping import axis_groups

Rule: TypeAlias = Callable[[Padder, Op], Value | Sequence[Value]]
RULES: dict[str, Rule] = {}


def rule(*kinds: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(kinds, function))
        return function

    return register


def again(p: Padder, op: Op, *operands: Value | None, **changes: Any) -> Sequence[Value]:
    """With copies for the operands after those that are given."""
    rest = (x and p[x] for x in op.inputs[len(operands) :])
    return p.b.results(op.kind, len(op.results), *operands, *rest, **{**op.attrs, **changes})


def is_bounded(x: Value, *axes: int) -> bool:
    return any(depends_on_data(x.shape[axis]) for axis in axes)


def last_of(x: Value, largest: bool) -> float:
    """What loses to each element of this type."""
    if is_float(x.dtype):
        return -math.inf if largest else math.inf
    low, high = integer_range(x.dtype)
    return max(low, -EXACT_INTEGERS) if largest else min(high, EXACT_INTEGERS)


def spread(p: Padder, x: Value, copy: Value, shape: Sequence[Dim]) -> Value:
    """Fits a copy to the shape that it broadcasts to. Another count than that one's must be 1."""
    b = p.b
    for axis, (own, full) in enumerate(zip(x.shape, shape[len(shape) - x.rank :], strict=True)):
        if own != full and own != 1 and (depends_on_data(own) or depends_on_data(full)):
            first = b.slice(copy, axis, 0, 1)
            copy = b.pad(copy, {axis: (0, p.bound(full) - copy.shape[axis])})
            copy = b.where(b.equal(p.count(own), 1), first, copy)
    return copy


@rule(*op_sets.ELEMENTWISE)
def _elementwise(p: Padder, op: Op) -> Sequence[Value]:
    copies = [p[x] for x in op.values]
    if op.kind in ("Div", "Mod") and is_integer(op.x.dtype) and op.values[1].is_live:
        copies[1] = p.harmless(op.values[1], 1)
    elif op.kind == "Cast" and is_float(op.x.dtype) and not is_float(op.result.dtype):
        copies[0] = p.harmless(op.x, 0)
    pairs = zip(op.values, copies, strict=True)
    return again(p, op, *(spread(p, x, copy, op.result.shape) for x, copy in pairs))


@rule("Transpose")
def _on_any_axes(p: Padder, op: Op) -> Sequence[Value]:
    return again(p, op)


@rule(
    *op_sets.POOLS,
    *op_sets.GLOBAL_POOLS,
    *"BatchNormalization DepthToSpace DequantizeLinear Det GridSample GroupNormalization".split(),
    *"InstanceNormalization LRN QuantizeLinear Resize SpaceToDepth".split(),
)
def _image_by_image(p: Padder, op: Op) -> Sequence[Value]:
    for x in (*op.values, *op.results):
        require(not is_bounded(x, *range(1, x.rank)), "a size past its batch depends on the data")
    require(not any(y.is_used for y in op.results[1:]), "its indices would count the padding")
    return again(p, op, **({"sizes": p.bounds(op.attrs["sizes"])} if "sizes" in op.attrs else {}))


@rule("LayerNormalization", "RMSNormalization")
def _row_by_row(p: Padder, op: Op) -> Sequence[Value]:
    require(not is_bounded(op.x, *range(op.attrs["axis"], op.x.rank)), "it is over a selection")
    return again(p, op)


@rule("Conv", "ConvTranspose")
def _convolution(p: Padder, op: Op) -> Sequence[Value]:
    require(op.values[1].is_static and is_static(op.attrs["pads"]), "its window has no fixed size")
    return again(p, op, p.filled(op.x, 0, range(1, op.x.rank)))


@rule("RoiAlign")
def _roi_align(p: Padder, op: Op) -> Sequence[Value]:
    x, boxes, images = op.values
    require(not is_bounded(x, 1, 2, 3), "the size of its image depends on the data")
    chosen = p.fitted(p.indices(images, x.shape[:1]), boxes.shape[:1])
    return again(p, op, p.filled(x, 0), p.harmless(boxes, 0), chosen)


@rule(*op_sets.REDUCTIONS)
def _reduction(p: Padder, op: Op) -> Value | Sequence[Value]:
    x, axes = op.x, op.attrs["axes"]
    if op.kind == "ReduceMean" and is_bounded(x, *axes):
        count = p.b.maximum(p.count(product(x.shape[axis] for axis in axes)), 1)
        return p.b.sum(p.filled(x, 0, axes), axes) / p.b.retype(count, x.dtype)
    lowest = last_of(x, largest=True)
    neutral = {"ReduceMax": lowest, "ReduceLogSumExp": lowest, "ReduceProd": 1}
    neutral["ReduceMin"] = last_of(x, largest=False)
    return again(p, op, p.filled(x, neutral.get(op.kind, 0), axes))


@rule(*"ArgMax ArgMin CumProd CumSum Hardmax LogSoftmax LpNormalization Softmax TopK".split())
def _along_an_axis(p: Padder, op: Op) -> Sequence[Value]:
    axis, largest = op.attrs["axis"], op.kind != "ArgMin" and op.attrs.get("largest", 1)
    neutral = {"CumProd": 1, "CumSum": 0, "LpNormalization": 0}
    x = p.filled(op.x, neutral.get(op.kind, last_of(op.x, largest)), [axis])
    if op.kind == "TopK":
        return again(p, op, x, k=dim_min(p.bound(op.attrs["k"]), x.shape[axis]))
    if op.attrs.get("select_last_index"):  # the padding ties with an infinity
        return [p.b.relu(p.b.minimum(again(p, op, x)[0], p.count(op.x.shape[axis] - 1)))]
    return again(p, op, x)


@rule("MatMul", "Gemm")
def _product(p: Padder, op: Op) -> Sequence[Value]:
    x, y = op.values[:2]
    own = x.rank - 1 - op.attrs.get("transA", 0)
    other = max(y.rank - 2, 0) + op.attrs.get("transB", 0)
    right = p.fitted(p.filled(y, 0, [other]), with_dim(y.shape, other, x.shape[own]))
    for left_size, right_size in zip(x.shape[-3::-1], y.shape[-3::-1], strict=False):
        require(left_size == right_size or 1 in (left_size, right_size), "its batches may differ")
    return again(p, op, p.filled(x, 0, [own]), right)


@rule("Einsum")
def _einsum(p: Padder, op: Op) -> Sequence[Value]:
    return again(p, op, *(p.filled(x, 0) for x in op.values))


@rule("Dims")
def _sizes(p: Padder, op: Op) -> Value:
    b, counts = p.b, []
    for size in op.attrs["values"]:
        p.alarms |= p.overflows(size)
        whole = denominator(size)
        count = b.retype(p.count(size * whole), op.result.dtype)
        counts.append(count if whole == 1 else count / whole)
    return b.reshape(b.stack(counts, 0), op.result.shape)


@rule("Range")
def _range(p: Padder, op: Op) -> Value:
    p.alarms |= p.overflows(op.attrs["start"])
    return p.b.iota(p.bound(op.result.size)) * op.attrs["delta"] + p.count(op.attrs["start"])


@rule("OneHot")
def _one_hot(p: Padder, op: Op) -> Sequence[Value]:
    require(not depends_on_data(op.attrs["depth"]), "its depth depends on the data")
    return again(p, op, p.harmless(op.x, 0))


@rule("Expand")
def _expand(p: Padder, op: Op) -> Value:
    return p.b.expand(spread(p, op.x, p[op.x], op.result.shape), p.bounds(op.result.shape))


def picked(p: Padder, x: Value, axis: int, places: Value) -> Value:
    """Along an axis of a copy, whatever `places` holds beyond its count."""
    return p.b.gather(x, p.b.relu(p.b.minimum(places, x.shape[axis] - 1)), axis)


@rule("Tile")
def _tile(p: Padder, op: Op) -> Value:
    b, repeats = p.b, op.attrs["repeats"]
    wrapped = [axis for axis, n in enumerate(repeats) if n != 1 and is_bounded(op.x, axis)]
    x = p.filled(op.x, 0, wrapped)
    for axis in wrapped:
        places, period = b.iota(p.bound(op.result.shape[axis])), p.count(op.x.shape[axis])
        x = picked(p, x, axis, b.op("Mod", places, b.maximum(period, 1), fmod=0))
    plain = (1 if axis in wrapped else p.bound(n) for axis, n in enumerate(repeats))
    return b.op("Tile", x, repeats=tuple(plain))


@rule("Reshape")
def _reshape(p: Padder, op: Op) -> Value:
    b, before, after = p.b, op.x.shape, op.result.shape
    groups = axis_groups(*(tuple(n for n in shape if n != 1) for shape in (before, after)))
    if product(p.bounds(before)) == product(p.bounds(after)) and all(
        product(p.bounds(old)) == product(p.bounds(new))
        and not any(map(depends_on_data, (*old[1:], *new[1:])))
        for old, new in groups
    ):
        return b.reshape(p[op.x], p.bounds(after))
    # Each place of the result has a number among those that count, and so a place in the operand.
    number = b.const(0, I64)
    for axis, size in enumerate(after):
        number = b.unsqueeze(number, axis) * p.count(size) + b.iota(p.bound(size))
    place, stride = b.const(0, I64), 1
    for size in before[::-1]:
        count = b.maximum(p.count(size), 1)
        rest = b.relu(number) / count
        place, number = place + (number - rest * count) * stride, rest
        stride *= int(p.bound(size))
    return picked(p, b.reshape(p.filled(op.x, 0), (-1,)), 0, place)


@rule("Slice")
def _slice(p: Padder, op: Op) -> Value:
    b, (axis, start, step) = p.b, (op.attrs[name] for name in ("axis", "start", "step"))
    length, x = p.bound(op.result.shape[axis]), p[op.x]
    if step > 0 and not depends_on_data(start) and surely_at_least(x.shape[axis] - 1, start):
        return b.slice(x, axis, start, dim_min(start + length * step, x.shape[axis]), step)
    p.alarms |= p.overflows(start)
    return picked(p, p.filled(op.x, 0, [axis]), axis, b.iota(length) * step + p.count(start))


@rule("Concat")
def _concat(p: Padder, op: Op) -> Value:
    b, axis, shape = p.b, op.attrs["axis"], op.result.shape
    gaps = [x for x in op.values[:-1] if is_bounded(x, axis)]
    copies = [p.filled(x, 0, [axis]) if gaps else p[x] for x in op.values]
    pairs = zip(op.values, copies, strict=True)
    joined = b.concat([p.fitted(y, with_dim(shape, axis, x.shape[axis])) for x, y in pairs], axis)
    places = wanted = b.iota(p.bound(shape[axis]))
    end: Dim = 0
    for x in op.values[:-1]:  # each place past a part skips that part's padding
        end += x.shape[axis]
        if x in gaps:
            unused = p.bound(x.shape[axis]) - p.count(x.shape[axis])
            places = places + b.retype(wanted >= p.count(end), I64) * unused
    return picked(p, joined, axis, places) if gaps else joined


@rule("Pad")
def _pad(p: Padder, op: Op) -> Value:
    b, x, (pads, mode, value) = p.b, op.x, (op.attrs[name] for name in ("pads", "mode", "value"))
    padding = [axis for axis in range(x.rank) if any(n != 0 for n in pads[axis :: x.rank])]
    varies = any(map(depends_on_data, pads)) or is_bounded(x, *padding)
    require(mode == "constant" or not varies, f"it pads a selection in the mode {mode}")
    y = p.filled(x, value, [axis for axis in padding if pads[axis + x.rank] != 0])
    for axis in padding:
        before, length = pads[axis], p.bound(op.result.shape[axis])
        if depends_on_data(before):
            p.alarms |= p.overflows(before)
            edged = b.pad(y, {axis: (1, 1)}, value)
            y = picked(p, edged, axis, b.iota(length) + 1 - p.count(before))
        else:
            y = b.pad(y, {axis: (before, length - before - y.shape[axis])}, value, mode)
    return y


@rule("Gather")
def _gather(p: Padder, op: Op) -> Sequence[Value]:
    (x, indices), axis = op.values, op.attrs["axis"]
    return again(p, op, p.filled(x, 0, [axis]), p.indices(indices, [x.shape[axis]]))


@rule("GatherElements")
def _gather_elements(p: Padder, op: Op) -> Sequence[Value]:
    (x, indices), axis = op.values, op.attrs["axis"]
    data = p.fitted(p.filled(x, 0), with_dim(indices.shape, axis, x.shape[axis]))
    return again(p, op, data, p.indices(indices, [x.shape[axis]]))


@rule("GatherND")
def _gather_nd(p: Padder, op: Op) -> Sequence[Value]:
    (x, indices), batch = op.values, op.attrs["batch_dims"]
    end = batch + int(indices.shape[-1])
    data = p.fitted(p.filled(x, 0, range(end)), indices.shape[:batch] + x.shape[batch:])
    return again(p, op, data, p.indices(indices, x.shape[batch:end]))


@rule("ScatterElements", "ScatterND")
def _scatter(p: Padder, op: Op) -> Value:
    """Updates that do not count go to a spare place, which is cut off again."""
    b, (x, indices, updates), axis = p.b, op.values, op.attrs.get("axis", 0)
    is_nd = op.kind == "ScatterND"
    axes = range(int(indices.shape[-1])) if is_nd else [axis]
    places, size = p.indices(indices, [x.shape[a] for a in axes]), p.bound(x.shape[axis])
    shape = indices.shape[:-1] + x.shape[len(axes) :] if is_nd else indices.shape
    data, new = p.filled(x, 0, axes), p.fitted(p.filled(updates, 0), shape)
    if (inside := p.inside(indices.shape)) is not None:
        spare = b.dims([size, *[0] * (len(axes) - 1)])
        places, data = b.relu(b.where(inside, places, spare)), b.pad(data, {axis: (0, 1)})
    if not is_nd:  # they reach no further than the data does
        room = with_dim(tuple(map(dim_min, places.shape, data.shape)), axis, places.shape[axis])
        places, new = p.fitted(places, room), p.fitted(new, room)
    return b.slice(again(p, op, data, places, new)[0], axis, 0, size)
