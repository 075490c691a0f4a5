"""Result types of ops, from their operands and attributes. `ops` says which op has which rule."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from onnxc.dialects.errors import ShapeError
from onnxc.dialects.onnx.dims import (
    Dim,
    Poly,
    Shape,
    ceildiv,
    dim_max,
    is_static,
    product,
    symbol,
)
from onnxc.dialects.onnx.einsum import parse_equation
from onnxc.dialects.onnx.ir import Array, Value
from onnxc.dialects.onnx.tensor_type import BOOL, F32, I32, I64, DType, TensorType, tensor

Rule: TypeAlias = Callable[..., TensorType | Sequence[TensorType]]
Ints: TypeAlias = tuple[int, ...]

# A rule gives this for a size that depends on data. The builder names it.
UNKNOWN = symbol("?")


def expect(condition: object, problem: str) -> None:
    if not condition:
        raise ShapeError(problem)


def differ(a: Dim, b: Dim) -> bool:
    """Whether two sizes are unequal whatever the free dimensions are."""
    return a != b and not isinstance(a, Poly) and not isinstance(b, Poly)


def broadcast(*shapes: Shape) -> Shape:
    result = shapes[0]
    for shape in shapes[1:]:
        if shape != result and shape:
            rank = max(len(result), len(shape))
            left, right = padded(result, rank), padded(shape, rank)
            if any(differ(a, b) and 1 not in (a, b) for a, b in zip(left, right, strict=True)):
                raise ShapeError(f"the shapes {list(result)} and {list(shape)} do not broadcast")
            result = tuple(map(_broadcast_dim, left, right))
    return result


def _broadcast_dim(a: Dim, b: Dim) -> Dim:
    if a == b or b == 1:
        return a
    if a == 1 or not isinstance(b, Poly):
        return b
    return dim_max(a, b) if isinstance(a, Poly) else a


def padded(shape: Shape, rank: int) -> Shape:
    """`shape` with leading ones, as broadcasting reads it."""
    return (1,) * (rank - len(shape)) + shape


def with_dim(shape: Shape, axis: int, dim: Dim) -> Shape:
    return (*shape[:axis], dim, *shape[axis + 1 :])


def _expect_axis(x: Value, axis: int) -> None:
    if not 0 <= axis < x.rank:
        raise ShapeError(f"axis {axis} is out of range for {x.type}")


def _expect_one_element_type(*values: Value) -> None:
    for value in values[1:]:
        if value.dtype != values[0].dtype:
            raise ShapeError(f"{values[0].type} and {value.type} differ in element type")


def constant(*, value: Array) -> TensorType:
    return tensor(value.dtype, value.shape)


def unchanged(x: Value, **_: Any) -> TensorType:
    return x.type


def like_first(x: Value, *_: Value | None, **attrs: Any) -> TensorType:
    return x.type


def layer_normalization(x: Value, *_: Value, axis: int, **attrs: Any) -> Sequence[TensorType]:
    _expect_axis(x, axis)
    statistic = tensor(F32, x.shape[:axis] + (1,) * (x.rank - axis))
    return x.type, statistic, statistic


def unchanged_along(x: Value, *, axis: int, **_: Any) -> TensorType:
    _expect_axis(x, axis)
    return x.type


def per_channel(x: Value, *parameters: Value, **_: Any) -> TensorType:
    expect(x.rank >= 2, "the input needs a channel axis")
    for parameter in parameters:
        if differ(parameter.size, x.shape[1]):
            raise ShapeError(f"{parameter.type} does not match the channels of {x.type}")
    return x.type


def predicate(x: Value, **_: Any) -> TensorType:
    return tensor(BOOL, x.shape)


def cast(x: Value, *, to: DType, **_: Any) -> TensorType:
    return tensor(to, x.shape)


def arithmetic(a: Value, b: Value, **_: Any) -> TensorType:
    _expect_one_element_type(a, b)
    return a.type if a.shape == b.shape else tensor(a.dtype, broadcast(a.shape, b.shape))


def comparison(a: Value, b: Value) -> TensorType:
    _expect_one_element_type(a, b)
    return tensor(BOOL, broadcast(a.shape, b.shape))


def where(condition: Value, a: Value, b: Value) -> TensorType:
    expect(condition.dtype == BOOL, "the condition must be boolean")
    _expect_one_element_type(a, b)
    return tensor(a.dtype, broadcast(condition.shape, a.shape, b.shape))


def reduce(x: Value, *, axes: Ints) -> TensorType:
    for axis in axes:
        _expect_axis(x, axis)
    return tensor(x.dtype, (1 if axis in axes else dim for axis, dim in enumerate(x.shape)))


def arg_extremum(x: Value, *, axis: int, select_last_index: int) -> TensorType:
    _expect_axis(x, axis)
    return tensor(I64, with_dim(x.shape, axis, 1))


def top_k(x: Value, *, k: Dim, axis: int, largest: int) -> Sequence[TensorType]:
    _expect_axis(x, axis)
    expect(not is_static((k, x.shape[axis])) or 0 <= k <= x.shape[axis], "k is out of range")
    shape = with_dim(x.shape, axis, k)
    return tensor(x.dtype, shape), tensor(I64, shape)


def reshape(x: Value, *, shape: Shape) -> TensorType:
    if differ(x.size, product(shape)) or any(type(d) is int and d < 0 for d in shape):
        raise ShapeError(f"{x.type} cannot be reshaped to {list(shape)}")
    return tensor(x.dtype, shape)


def expand(x: Value, *, shape: Shape) -> TensorType:
    broadcast(x.shape, shape)
    return tensor(x.dtype, shape)


def tile(x: Value, *, repeats: Shape) -> TensorType:
    expect(len(repeats) == x.rank, "there must be one repeat count an axis")
    return tensor(x.dtype, (dim * n for dim, n in zip(x.shape, repeats, strict=True)))


def transpose(x: Value, *, perm: Ints) -> TensorType:
    if sorted(perm) != list(range(x.rank)):
        raise ShapeError(f"{list(perm)} does not permute the axes of {x.type}")
    return tensor(x.dtype, [x.shape[axis] for axis in perm])


def concat(*parts: Value, axis: int) -> TensorType:
    _expect_axis(parts[0], axis)
    _expect_one_element_type(*parts)
    shape = with_dim(parts[0].shape, axis, 1)
    for part in parts[1:]:
        other = with_dim(part.shape, axis, 1)
        if other != shape:
            if len(other) != len(shape) or any(map(differ, shape, other)):
                raise ShapeError(f"{parts[0].type} and {part.type} do not join on axis {axis}")
            shape = tuple(map(_plainer, shape, other))
    return tensor(parts[0].dtype, with_dim(shape, axis, sum(part.shape[axis] for part in parts)))


def _plainer(a: Dim, b: Dim) -> Dim:
    """Of two spellings of one size, the more useful."""
    return min(a, b, key=lambda dim: len(dim.text) if isinstance(dim, Poly) else 0)


def sliced(x: Value, *, axis: int, start: Dim, end: Dim, step: int) -> TensorType:
    """`start` and `end` are in range. Going down, an `end` of -1 means past the first element."""
    _expect_axis(x, axis)
    length = ceildiv(end - start, step) if step > 0 else ceildiv(start - end, -step)
    return tensor(x.dtype, with_dim(x.shape, axis, length))


def pad(x: Value, *, pads: Shape, mode: str, value: float) -> TensorType:
    expect(len(pads) == 2 * x.rank, "there must be two pads an axis")
    return tensor(x.dtype, (d + pads[i] + pads[i + x.rank] for i, d in enumerate(x.shape)))


def gather(x: Value, indices: Value, *, axis: int) -> TensorType:
    _expect_axis(x, axis)
    return tensor(x.dtype, x.shape[:axis] + indices.shape + x.shape[axis + 1 :])


def gather_elements(x: Value, indices: Value, *, axis: int) -> TensorType:
    _expect_axis(x, axis)
    expect(x.rank == indices.rank, "the data and the indices must have one rank")
    return tensor(x.dtype, indices.shape)


def gather_nd(x: Value, indices: Value, *, batch_dims: int) -> TensorType:
    return tensor(x.dtype, indices.shape[:-1] + x.shape[batch_dims + int(indices.shape[-1]) :])


def scatter_elements(x: Value, indices: Value, updates: Value, **_: Any) -> TensorType:
    _expect_one_element_type(x, updates)
    expect(x.rank == indices.rank == updates.rank, "its operands must have one rank")
    return x.type


def scatter_nd(x: Value, indices: Value, updates: Value, **_: Any) -> TensorType:
    _expect_one_element_type(x, updates)
    expect(indices.rank > 0, "its indices must not be a scalar")
    return x.type


def one_hot(indices: Value, values: Value, *, depth: Dim, axis: int) -> TensorType:
    return tensor(values.dtype, (*indices.shape[:axis], depth, *indices.shape[axis:]))


def arange(*, start: Dim, limit: Dim, delta: int) -> TensorType:
    span = ceildiv(limit - start, delta) if delta > 0 else ceildiv(start - limit, -delta)
    return tensor(I64, (dim_max(span, 0),))


def matmul(a: Value, b: Value) -> TensorType:
    _expect_one_element_type(a, b)
    if not a.rank or not b.rank or differ(a.shape[-1], b.shape[-2:][0]):
        raise ShapeError(f"{a.type} and {b.type} cannot be multiplied")
    columns = b.shape[-1:] if b.rank > 1 else ()
    return tensor(a.dtype, broadcast(a.shape[:-2], b.shape[:-2]) + a.shape[-2:-1] + columns)


def gemm(
    a: Value, b: Value, c: Value | None = None, *, transA: int, transB: int, **_: float
) -> TensorType:
    expect(a.rank == b.rank == 2, "both matrices must have rank 2")
    rows, inner = a.shape[::-1] if transA else a.shape
    other, columns = b.shape[::-1] if transB else b.shape
    if differ(inner, other):
        raise ShapeError(f"{a.type} and {b.type} cannot be multiplied")
    broadcast((rows, columns), c.shape if c else ())
    return tensor(a.dtype, (rows, columns))


def einsum(*operands: Value, equation: str) -> TensorType:
    _expect_one_element_type(*operands)
    labelled, wanted = parse_equation(equation, [x.rank for x in operands])
    sizes: dict[str, Shape] = {}
    for x, labels in zip(operands, labelled, strict=True):
        for label, dim in zip(labels, x.shape, strict=True):
            sizes[label] = broadcast(sizes.get(label, ()), (dim,))
    return tensor(operands[0].dtype, (sizes[label][0] for label in wanted))


def attention(
    q: Value, k: Value, v: Value, *optional: Value | None, **attrs: Any
) -> Sequence[TensorType]:
    def by_head(x: Value, count: str) -> Shape:
        if x.rank == 4:
            return x.shape
        return x.shape[0], attrs[count], x.shape[1], x.shape[2] // attrs[count]

    batch, heads, length, _ = by_head(q, "q_num_heads")
    past = next((x.shape[2] for x in optional[1:3] if x), 0)
    keys, values = (with_dim(by_head(x, "kv_num_heads"), 2, past + x.shape[-2]) for x in (k, v))
    expect(not differ(heads % keys[1], 0), "its key heads do not divide its query heads")
    y = (batch, heads, length, values[3]) if q.rank == 4 else (batch, length, heads * values[3])
    scores = tensor(q.dtype, (batch, heads, length, keys[2]))
    return tensor(q.dtype, y), tensor(k.dtype, keys), tensor(v.dtype, values), scores


def window_counts(
    sizes: Shape, kernel: Shape, strides: Ints, pads: Shape, dilations: Ints
) -> Shape:
    n = len(sizes)
    expect(len(kernel) == len(strides) == len(dilations) == n > 0, "the window has another rank")
    expect(len(pads) == 2 * n and min(strides + dilations) > 0, "the window is malformed")
    counts = tuple(
        (sizes[i] + pads[i] + pads[i + n] - (kernel[i] - 1) * dilations[i] - 1) // strides[i] + 1
        for i in range(n)
    )
    if any(type(count) is int and count < 1 for count in counts):
        raise ShapeError(f"a window of {list(kernel)} does not fit into {list(sizes)}")
    return counts


def conv(
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    group: int,
) -> TensorType:
    _expect_one_element_type(x, w)
    if x.rank != w.rank or x.rank < 3 or differ(x.shape[1], w.shape[1] * group):
        raise ShapeError(f"the weights {w.type} do not fit the input {x.type}")
    expect(bias is None or not differ(bias.size, w.shape[0]), "the bias does not fit the weights")
    sizes = window_counts(x.shape[2:], w.shape[2:], strides, pads, dilations)
    return tensor(x.dtype, (x.shape[0], w.shape[0], *sizes))


def quantized_conv(x: Value, *others: Value, group: int, **window: Any) -> TensorType:
    w, dtype = (others[2], others[6].dtype) if len(others) > 3 else (others[0], I32)
    if x.rank != w.rank or differ(x.shape[1], w.shape[1] * group):
        raise ShapeError(f"the weights {w.type} do not fit the input {x.type}")
    sizes = window_counts(x.shape[2:], w.shape[2:], **window)
    return tensor(dtype, (x.shape[0], w.shape[0], *sizes))


def conv_transpose(
    x: Value,
    w: Value,
    bias: Value | None = None,
    *,
    strides: Ints,
    pads: Shape,
    dilations: Ints,
    output_padding: Shape,
    group: int,
) -> TensorType:
    if x.rank != w.rank or x.rank < 3 or differ(x.shape[1], w.shape[0]):
        raise ShapeError(f"the weights {w.type} do not fit the input {x.type}")
    n = x.rank - 2
    sizes = (
        (x.shape[2 + i] - 1) * strides[i]
        + (w.shape[2 + i] - 1) * dilations[i]
        + (1 + output_padding[i] - pads[i] - pads[i + n])
        for i in range(n)
    )
    return tensor(x.dtype, (x.shape[0], w.shape[1] * group, *sizes))


def pool(
    x: Value, *, kernel_shape: Ints, strides: Ints, pads: Shape, dilations: Ints, **_: int
) -> Sequence[TensorType]:
    """There is no `ceil_mode`: import writes it as padding at the end."""
    shape = x.shape[:2] + window_counts(x.shape[2:], kernel_shape, strides, pads, dilations)
    return tensor(x.dtype, shape), tensor(I64, shape)


def max_unpool(x: Value, indices: Value, *, kernel_shape: Ints, **given: Shape) -> TensorType:
    n = len(kernel_shape)
    expect(x.rank == n + 2, "the window has another rank")
    strides, pads = given.get("strides", (1,) * n), given.get("pads", (0,) * 2 * n)
    sizes = (
        (x.shape[2 + i] - 1) * strides[i] + kernel_shape[i] - pads[i] - pads[i + n]
        for i in range(n)
    )
    return tensor(x.dtype, given.get("output_shape") or (*x.shape[:2], *sizes))


def global_pool(x: Value, **_: int) -> TensorType:
    return tensor(x.dtype, x.shape[:2] + (1,) * (x.rank - 2))


def resize(x: Value, *, sizes: Shape, **_: Any) -> TensorType:
    """`sizes` and `scales` cover every axis. A scale of 0 stands for size / input size."""
    expect(len(sizes) == x.rank, "there must be one size an axis")
    return tensor(x.dtype, sizes)


def grid_sample(x: Value, grid: Value, **_: Any) -> TensorType:
    expect(x.rank == grid.rank and not differ(grid.shape[-1], x.rank - 2), "the grid does not fit")
    return tensor(x.dtype, x.shape[:2] + grid.shape[1:-1])


def affine_grid(theta: Value, *, size: Shape, align_corners: int) -> TensorType:
    return tensor(theta.dtype, (size[0], *size[2:], len(size) - 2))


def depth_to_space(x: Value, *, blocksize: int, mode: str) -> TensorType:
    n, c, h, w = x.shape
    expect(not differ(c % blocksize**2, 0), "the block does not divide the channels")
    return tensor(x.dtype, (n, c // blocksize**2, h * blocksize, w * blocksize))


def space_to_depth(x: Value, *, blocksize: int, mode: str) -> TensorType:
    n, c, h, w = x.shape
    expect(not differ(h % blocksize + w % blocksize, 0), "the block does not divide the image")
    return tensor(x.dtype, (n, c * blocksize**2, h // blocksize, w // blocksize))


def recurrent(x: Value, w: Value, r: Value, *_: Any, **attrs: Any) -> Sequence[TensorType]:
    """Always time-major: import transposes round a batch-major one."""
    steps, batch, features = x.shape
    expect(not differ(features, w.shape[2]), "the weights do not fit the input")
    state = tensor(x.dtype, (r.shape[0], batch, r.shape[2]))
    return tensor(x.dtype, (steps, *state.shape)), state, state


def non_zero(x: Value) -> TensorType:
    return tensor(I64, (x.rank, UNKNOWN))


def non_max_suppression(*_: Value | None, center_point_box: int) -> TensorType:
    return tensor(I64, (UNKNOWN, 3))


def dynamic_reshape(x: Value, shape: Value, **_: int) -> TensorType:
    return tensor(x.dtype, (UNKNOWN,) * int(shape.size))


def dynamic_slice(
    x: Value, starts: Value, ends: Value, axes: Value | None = None, steps: Value | None = None
) -> TensorType:
    cut: Any = range(int(starts.size)) if axes is None else axes.const
    cut = range(x.rank) if cut is None else [axis % x.rank for axis in cut]
    return tensor(x.dtype, (UNKNOWN if i in cut else dim for i, dim in enumerate(x.shape)))
