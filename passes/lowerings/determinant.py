"""Det."""

from onnxc.dialects.onnx import Builder, Value
from onnxc.passes.driver.rewrite import lowering
from onnxc.passes.helpers.operands import widened


@lowering("Det")
def det_by_elimination(b: Builder, x: Value) -> Value:
    """Gaussian elimination with the largest pivot, down to a matrix of two rows."""
    size = int(x.shape[-1])
    matrix, factors = b.reshape(widened(b, x), (-1, size, size)), []
    for _ in range(size - 2):
        best = b.op("ArgMax", b.abs(b.slice(matrix, 2, 0, 1)), axis=1, select_last_index=0)
        chosen = b.retype(b.equal(best, b.positions(matrix, 1)), matrix.dtype)
        row, moved = b.sum(matrix * chosen, 1), b.slice(chosen, 1, 1)
        rest = b.slice(matrix, 1, 1) * (1 - moved) + b.slice(matrix, 1, 0, 1) * moved
        pivot = b.slice(row, 2, 0, 1)
        factors.append(pivot * (b.slice(chosen, 1, 0, 1) * 2 - 1))  # a swap turns the sign
        divisor = pivot + b.retype(b.equal(pivot, 0), pivot.dtype)
        matrix = b.slice(rest, 2, 1) - b.slice(rest, 2, 0, 1) / divisor * b.slice(row, 2, 1)
    if size > 1:
        p, q, r, s = b.split(b.reshape(matrix, (-1, 1, 4)), 2, 4)
        matrix = p * s - q * r
    for factor in factors:
        matrix *= factor
    return b.cast(b.reshape(matrix, x.shape[:-2]), x.dtype)
