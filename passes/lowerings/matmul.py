"""MatMul and Gemm: each through the other, through Conv, and as a sum of products."""

import numpy as np

from onnxc.dialects.onnx import Builder, Value, ceildiv, is_float, product, require
from onnxc.dialects.onnx.dims import free_axes
from onnxc.dialects.onnx.shape_rules import broadcast, padded
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering

_PRODUCTS_AT_ONCE = 1 << 23


def _swapped(b: Builder, x: Value) -> Value:
    return b.moveaxis(x, -1, -2)


def _is_weight_matrix(x: Value) -> bool:
    return not x.is_live and x.rank >= 2 and product(x.shape[:-2]) == 1


def linear(b: Builder, x: Value, weights: Value, bias: Value | None = None) -> Value:
    """The plainest Gemm: x times the transpose of `weights`, and a bias for each column."""
    return b.op("Gemm", x, weights, bias, alpha=1.0, beta=1.0, transA=0, transB=1)


@lowering("MatMul", tier=Tier.FIRST)
def matmul_of_matrices(b: Builder, x: Value, y: Value) -> Results:
    if x.rank > 1 and y.rank > 1:
        return None
    x, y = b.with_rank(x, 2), y if y.rank > 1 else b.unsqueeze(y, 1)
    return b.reshape(x @ y, b.source.result.shape)


@lowering("MatMul", tier=Tier.FIRST, needs="Gemm")
def matmul_as_gemm(b: Builder, x: Value, y: Value) -> Results:
    if not _is_weight_matrix(y) or not x.rank:
        return None
    weights = _swapped(b, b.reshape(y, y.shape[-2:]))
    rows = linear(b, b.reshape(x, (-1, x.shape[-1])), weights, b.full(y.shape[-1:], 0, x.dtype))
    return b.reshape(rows, b.source.result.shape)


@lowering("MatMul", tier=Tier.ADAPT, needs=ITSELF)
def matmul_of_equal_batches(b: Builder, x: Value, y: Value) -> Results:
    """At rank 4. A right side with no batch takes the left one's as more rows."""
    if min(x.rank, y.rank) < 2 or (x.rank == y.rank == 4 and x.shape[:2] == y.shape[:2]):
        return None
    if product(y.shape[:-2]) == 1:
        x, y = b.reshape(x, (1, 1, -1, x.shape[-1])), b.reshape(y, (1, 1, *y.shape[-2:]))
    else:
        batch = broadcast(x.shape[:-2], y.shape[:-2])
        lead = padded(batch, 2) if len(batch) <= 2 else (batch[0], product(batch[1:]))
        require(
            not _is_weight_matrix(x) or x.size * product(batch) < 1 << 16,
            "it would copy the weights",
        )
        x, y = (b.reshape(b.expand(v, batch + v.shape[-2:]), lead + v.shape[-2:]) for v in (x, y))
    return b.reshape(x @ y, b.source.result.shape)


@lowering("MatMul", needs="Conv")
def matmul_as_conv(b: Builder, x: Value, y: Value) -> Value:
    """Constant weights on the left mix the rows, as a 1×1 Conv mixes channels."""
    require(
        _is_weight_matrix(x) and y.rank >= 2 and is_float(x.dtype), "the left side is not a weight"
    )
    image = b.reshape(y, (-1, y.shape[-2], 1, y.shape[-1]))
    return b.reshape(b.conv(image, b.reshape(x, (*x.shape[-2:], 1, 1))), b.source.result.shape)


@lowering("MatMul", needs="Conv")
def dense_layer_as_conv(b: Builder, x: Value, y: Value) -> Value:
    """It merges no axes, which free sizes could not part again."""
    require(_is_weight_matrix(y) and is_float(x.dtype), "the right side is not a weight")
    require(len(free_axes(x.shape)) > 1, "its rows can be merged")
    require(x.rank in (3, 4) and y.rank <= x.rank, "the left side has no two or three row axes")
    # [n, rows, k] -> [n, k, rows, 1]
    image = b.reshape(planes := b.moveaxis(x, -1, 1), (*planes.shape, 1)[:4])
    kernel = b.unsqueeze(_swapped(b, b.reshape(y, y.shape[-2:])), 2, 3)
    mixed = b.conv(image, kernel)
    return b.moveaxis(b.reshape(mixed, mixed.shape[: x.rank]), 1, -1)


@lowering("MatMul")
def matmul_transposed(b: Builder, x: Value, y: Value) -> Value:
    require(_is_weight_matrix(x) and y.is_live and y.rank >= 2, "the left side is not a weight")
    return _swapped(b, _swapped(b, y) @ _swapped(b, x))


@lowering("MatMul", tier=Tier.LAST_RESORT)
def matmul_as_sum_of_products(b: Builder, x: Value, y: Value) -> Value:
    require(x.rank > 1 and y.rank > 1, "an operand is a vector")
    require(y.splat is None or y.rank > 2, "it is itself a sum")
    require(0 not in (*x.shape, *y.shape), "an operand is empty")
    shape, depth = b.source.result.shape, int(x.shape[-1])
    rows, columns = int(shape[-2]), b.unsqueeze(_swapped(b, y), -3)
    a_row = int(product(shape)) // rows * depth
    step = ceildiv(rows, ceildiv(rows * a_row, _PRODUCTS_AT_ONCE))
    require(rows * a_row <= 1 << 32, "it has too many products to write out")
    parts = [
        b.sum(b.unsqueeze(b.slice(x, -2, start, min(start + step, rows)), -2) * columns, -1)
        for start in range(0, rows, step)
    ]
    return b.reshape(b.concat(parts, -3), shape)


@lowering("Gemm", tier=Tier.ADAPT, needs=ITSELF)
def gemm_as_linear(
    b: Builder,
    x: Value,
    y: Value,
    c: Value | None = None,
    *,
    alpha: float,
    beta: float,
    transA: int,
    transB: int,
) -> Results:
    columns = b.source.result.shape[1:]
    plain = (alpha, beta, transA, transB) == (1, 1, 0, 1) and c is not None and c.shape == columns
    if y.is_live or (plain and c is not None and not c.is_live):
        return None
    x, weights = _swapped(b, x) if transA else x, y if transB else _swapped(b, y)
    weights = weights if alpha == 1 else weights * alpha
    if c is not None and not c.is_live and padded(c.shape, 2)[0] == 1:
        return linear(b, x, weights, b.expand(b.reshape(c * beta, (-1,)), columns))
    rows = linear(b, x, weights, b.const(np.zeros(int(columns[0])), x.dtype))
    return rows if c is None else rows + (c if beta == 1 else c * beta)


@lowering("Gemm")
def gemm_as_matmul(
    b: Builder,
    x: Value,
    y: Value,
    c: Value | None = None,
    *,
    alpha: float,
    beta: float,
    transA: int,
    transB: int,
) -> Value:
    result = (_swapped(b, x) if transA else x) @ (_swapped(b, y) if transB else y)
    result = result if alpha == 1 else result * alpha
    return result if c is None else result + (c if beta == 1 else c * beta)
