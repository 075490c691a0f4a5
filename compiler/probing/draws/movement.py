"""Ops that make, move and index tensors."""

import math
from itertools import pairwise

import numpy as np
from onnx import numpy_helper

from onnxc.dialects.onnx import F32, I64
from onnxc.dialects.onnx.spelling import INT64_MAX, INT64_MIN
from onnxc.probing.draws.elementwise import drawn, partner_shape
from onnxc.probing.sketch import Sketch, Tensor, need


def reshape(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    kept = s.between(0, min(x.rank, 2))
    shape, rest = list(x.shape[:kept]), math.prod(x.shape[kept:])
    for _ in range(s.between(0, 3)):
        shape.append(s.one_of(*(n for n in range(1, 17) if rest % n == 0)))
        rest //= shape[-1]
    shape += [rest] * (rest != 1 or s.chance(0.7))
    if shape and s.chance():
        shape[s.one_of(0, -1, s.between(0, len(shape) - 1))] = -1
    if s.chance(0.3):
        shape[:kept] = [0 if n > 0 else n for n in shape[:kept]]
    allowzero = s.one_of(None, 0, int(0 not in shape)) if s.opset >= 14 else None
    return s.op(op_type, x, shape=shape, allowzero=allowzero)


def flatten(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return s.op(op_type, x, axis=s.one_of(None, 1, x.rank, s.axis(x.rank), s.axis(x.rank)))


def squeeze(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    ones = [axis for axis, size in enumerate(x.shape) if size == 1]
    axes = sorted(s.rng.sample(ones, s.between(1, len(ones))))
    return s.op(
        op_type, x, axes=[s.either_end(a, x.rank) for a in axes] if s.chance(0.85) else None
    )


def unsqueeze(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    rank = x.rank + s.one_of(1, 1, 1, 2)
    axes = sorted(s.rng.sample(range(rank), rank - x.rank))
    return s.op(op_type, x, axes=[s.either_end(axis, rank) for axis in axes])


def transpose(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return s.op(op_type, x, perm=s.rng.sample(range(x.rank), x.rank) if s.chance(0.9) else None)


def concat(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    axis, parts = s.axis(x.rank), [x]
    for _ in range(s.one_of(0, 1, 1, 1, 1, 2, 3)):
        shape = list(x.shape)
        shape[axis] = s.one_of(shape[axis], s.size())
        parts.insert(s.between(0, len(parts)), s.operand(shape, x.dtype, 0.3))
    return s.op(op_type, *parts, axis=axis)


def split(s: Sketch, op_type: str, x: Tensor) -> list[Tensor]:
    axis = s.axis(x.rank)
    size = x.shape[axis]
    count = s.between(min(size, s.one_of(1, 2, 2, 2)), min(size, 4))
    need(count)
    cuts = [0, *sorted(s.rng.sample(range(1, size), count - 1)), size]
    lengths = [end - start for start, end in pairwise(cuts)] if s.chance(0.6) else None
    by_count = count if s.opset >= 18 and not lengths else None
    written = None if axis == 0 and s.chance() else axis
    return s.node(op_type, x, results=count, axis=written, split=lengths, num_outputs=by_count)


def sliced(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    count = s.between(1, min(x.rank, s.one_of(1, 1, 2, 6)))
    leading = s.chance(0.2)
    axes = list(range(count)) if leading else s.rng.sample(range(x.rank), count)
    axes = sorted(axes) if s.chance(0.85) else axes
    strided = s.opset >= 10 and s.chance(0.35)
    starts, ends, steps = [], [], []
    for size in (x.shape[axis] for axis in axes):
        first = s.one_of(0, s.between(0, size - 1))
        last = s.one_of(size - 1, s.between(first, size - 1))
        steps.append(s.one_of(1, 2, 2, 3, -1, -2) if strided else 1)
        if steps[-1] > 0:
            starts.append(first - size * s.chance(0.2))
            to_end = s.one_of(size, size + 3, INT64_MAX, 2**31 - 1)
            ends.append(to_end if last == size - 1 else last + 1 - size * s.chance(0.3))
        else:
            starts.append(last - size * s.chance())
            ends.append(first - 1 if first else s.one_of(INT64_MIN, -size - 1))
    written = None if leading else [s.either_end(axis, x.rank) for axis in axes]
    with_steps = strided or (s.opset >= 10 and s.chance())
    return s.op(
        op_type, x, starts=starts, ends=ends, axes=written, steps=steps if with_steps else None
    )


def pad(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    first = s.one_of(min(2, x.rank - 1), s.between(0, x.rank - 1))
    axes = list(range(first, x.rank)) if s.opset >= 18 and s.chance(0.3) else None
    least = -1 if s.chance(0.1) else 0
    pads = [s.between(least, 2) * (axis >= first) for axis in [*(axes or range(x.rank))] * 2]
    need(x.array.size and min(x.shape) > -2 * least)
    value = np.array(s.one_of(0, 1, 3), x.dtype) if s.chance() else None
    if s.opset < 11 and value is not None:
        value = value.astype(F32)
    return drawn(s, op_type, x, pads=pads, value=value, axes=axes)


def expand(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    grown = [s.size() if n == 1 else s.one_of(n, n, 1) for n in x.shape]
    shape = s.one_of(grown, grown, [s.size(), *grown], list(partner_shape(s, x.shape)))
    if s.chance(0.8) or not shape:
        return s.op(op_type, x, shape=shape)
    # As PyTorch writes it, to turn each -1 into 1.
    given = s.const([-1 if n == 1 else n for n in shape], I64)
    one = numpy_helper.from_array(np.ones(1, I64))
    ones = s.op("ConstantOfShape", s.const([len(shape)], I64), value=one)
    is_open = s.op("Equal", given, s.op("Mul", ones, s.const(-1, I64)))
    return s.op(op_type, x, shape=s.op("Where", is_open, ones, s.const(given.array)))


def tile(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return s.op(op_type, x, repeats=[s.one_of(1, 1, 2, 3) for _ in x.shape])


def depth_to_space(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return drawn(s, op_type, x, blocksize=s.one_of(2, 2, 3))


def trilu(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return drawn(s, op_type, x, k=s.one_of(None, s.between(-2, 2)))


def shape_of(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    if s.opset < 15 or s.chance(0.6):
        return s.op(op_type, x)
    return s.op(op_type, x, start=s.axis(x.rank), end=s.one_of(None, s.axis(x.rank)))


def constant_of_shape(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    value = numpy_helper.from_array(s.values((1,), x.dtype)) if s.chance(0.8) else None
    shape = s.op("Shape", x) if s.chance() else s.given(np.array(x.shape, I64), 0.7)
    filled = s.op(op_type, shape, value=value)
    return s.op("Add", x, filled) if s.chance(0.7) else filled


def arange(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank)
    start, delta = s.one_of((0, 1), (0, 1), (1, 2), (9, -1))
    if s.chance():
        size = s.op("Gather", s.op("Shape", x), s.const(x.rank - 1, I64), axis=0)
        places = s.op(op_type, s.const(0, I64), size, s.const(1, I64))
        return s.op("Add", x, s.op("Cast", places, to=1))
    need(x.dtype.kind != "u")
    bounds = [s.given(np.array(n, x.dtype), 0.7) for n in (start, s.between(2, 8), delta)]
    return s.op(op_type, *bounds)


def eye_like(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return s.op(op_type, x, k=s.one_of(None, 1, -1), dtype=s.one_of(None, 1, 7, 9))


def _index_operand(s: Sketch, indices: np.ndarray) -> Tensor:
    return s.given(indices.astype(s.one_of("int64", "int64", "int64", "int32")), 0.6)


def gather(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    axis = s.one_of(0, s.axis(x.rank), s.axis(x.rank))
    shape = [s.size() for _ in range(s.one_of(0, 0, 1, 1, 1, 2))]
    indices = s.indices(shape, x.shape[axis])
    operand = _index_operand(s, indices) if x.is_live or s.chance() else s.live(indices)
    return s.op(op_type, x, operand, axis=None if not axis and s.chance() else axis)


def gather_elements(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    axis, shape = s.axis(x.rank), list(x.shape)
    if s.chance(0.2):
        shape = [s.between(1, size) for size in shape]
    shape[axis] = s.size()
    return s.op(op_type, x, _index_operand(s, s.indices(shape, x.shape[axis])), axis=axis)


def gather_nd(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    batch = s.between(0, min(x.rank - 1, s.opset >= 12))
    shape = [*x.shape[:batch], *(s.size() for _ in range(s.between(0, 2)))]
    columns = [s.indices(shape, size) for size in x.shape[batch : s.between(batch + 1, x.rank)]]
    return s.op(op_type, x, s.given(np.stack(columns, -1)), batch_dims=batch or None)


def scatter_elements(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    axis = s.axis(x.rank)
    places = np.argsort(s.uniform(x.shape, 0, 1), axis)  # each once
    places = places.take(range(s.between(1, x.shape[axis])), axis) - x.shape[axis] * s.chance(0.2)
    updates = s.operand(places.shape, x.dtype, 0.3)
    return drawn(s, op_type, x, _index_operand(s, places), updates, axis=axis)


def scatter_nd(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    indexed = x.shape[: s.between(1, x.rank)]
    flat = s.rng.sample(range(math.prod(indexed)), s.between(1, min(math.prod(indexed), 4)))
    places = np.stack(np.unravel_index(flat, indexed), -1) - np.array(indexed) * s.chance(0.2)
    places = places[None] if s.chance(0.3) else places
    updates = s.operand(places.shape[:-1] + x.shape[len(indexed) :], x.dtype, 0.3)
    return drawn(s, op_type, x, s.given(places), updates)


def one_hot(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    depth = s.size()
    places = s.live(s.indices(x.shape, depth))
    values = s.given(np.array(s.one_of((0, 1), (2, 5)), x.dtype), 0.9)
    axis = s.one_of(None, s.axis(x.rank + 1))
    return s.op(op_type, places, None, values, depth=s.one_of(depth, [depth]), axis=axis)


def unique(s: Sketch, op_type: str, x: Tensor) -> list[Tensor]:
    axis = s.one_of(None, s.axis(x.rank))
    return s.node(op_type, x, results=s.one_of(1, 4), axis=axis, sorted=s.one_of(None, 0, 1))


def non_max_suppression(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank == 3)
    corners = s.uniform((x.shape[0], x.shape[2], 2), 0, 1)
    sides = s.uniform(corners.shape, 0.3, 1) * (corners > 0.2)  # some boxes have no area
    boxes = s.live(np.concatenate([corners, corners + sides], -1))
    limits = [s.const([s.size()], I64), s.const([0.4], F32), s.const([0.1], F32)]
    centred = s.one_of(None, 0, 1)
    return s.op(op_type, boxes, x, *limits[: s.between(2, 3)], center_point_box=centred)


def sized_back(s: Sketch, subject: str, x: Tensor) -> Tensor:
    """An image is halved or doubled, and then brought to its own size again."""
    need(x.dtype == F32 and x.rank == 4 and s.opset >= 11)
    sizes = s.op("Shape", x)
    if subject == "resized-back":
        small = s.op("MaxPool", x, kernel_shape=[1, 1], strides=[2, 2])
        transform = s.one_of("half_pixel", "pytorch_half_pixel", "align_corners")
        return s.op(
            "Resize",
            small,
            roi=np.zeros(0, F32),
            scales=np.zeros(0, F32),
            sizes=sizes,
            mode="linear",
            coordinate_transformation_mode=transform,
        )
    for axis in (s.between(0, 2), 3):
        x = s.op("Tanh", s.op("Concat", x, s.op("Neg", x), axis=axis))
    return s.op("Slice", x, starts=s.const([0] * 4, I64), ends=sizes)
