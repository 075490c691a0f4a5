"""TopK without sorting. Equal elements keep their order, as ONNX asks."""

import math

import numpy as np

from onnxc.dialects.onnx import BOOL, I64, Builder, Value, ceildiv, is_float, require
from onnxc.dialects.onnx.tensor_type import extremes
from onnxc.passes.driver.rewrite import Results, Tier, lowering


@lowering("TopK", tier=Tier.ADAPT)
def top_k_of_rows(b: Builder, x: Value, *, k: int, axis: int, largest: int) -> Results:
    """As the largest floats along the last axis of a matrix, which the lowerings below take."""
    if (x.rank, axis, largest) == (2, 1, 1) and is_float(x.dtype):
        return None
    last = b.moveaxis(x if is_float(x.dtype) else b.retype(x), axis, -1)
    rows = b.reshape(last if largest else -last, (-1, last.shape[-1]))
    values, indices = b.results("TopK", 2, rows, k=k, axis=1, largest=1)
    values = b.retype(values if largest else -values, x.dtype)
    return [b.moveaxis(b.reshape(v, (*last.shape[:-1], k)), -1, axis) for v in (values, indices)]


def _require_rows(x: Value, axis: int, largest: int) -> None:
    require((x.rank, axis, largest) == (2, 1, 1), "it is not on the rows of a matrix")


@lowering("TopK")
def top_1_as_arg_max(b: Builder, x: Value, *, k: int, axis: int, largest: int) -> Results:
    require(k == 1 and largest, "it is not the one largest")
    return b.max(x, axis), b.op("ArgMax", x, axis=axis, select_last_index=0)


@lowering("TopK", rival=True)
def top_k_by_counting(b: Builder, x: Value, *, k: int, axis: int, largest: int) -> Results:
    """An element's rank is the number of those that go before it."""
    _require_rows(x, axis, largest)
    rows, n = x.shape
    b.afford(rows, n, n)
    places = np.arange(int(n), dtype=np.float32)
    greater = b.retype(b.unsqueeze(x, 1) > b.unsqueeze(x, 2))  # [row, i, j]: x[j] > x[i]
    lead = (greater - b.transpose(greater, (0, 2, 1))) * int(n) + places[:, None] - places
    rank = b.reshape(b.sum(b.clip(lead, 0, 1), 2), (rows, 1, n))
    chosen = b.relu(1 - b.abs(rank - places[:k, None]))  # [row, r, i]: x[i] has rank r
    values = b.max(b.where(b.retype(chosen, BOOL), b.unsqueeze(x, 1), extremes(x.dtype)[0]), 2)
    indices = b.retype(b.relu(b.sum(chosen * places, 2)), I64)
    return b.squeeze(values, 2), b.squeeze(indices, 2)


@lowering("TopK", rival=True)
def top_k_by_groups(b: Builder, x: Value, *, k: int, axis: int, largest: int) -> Results:
    """The k largest lie in the k groups of neighbours that have the largest maxima."""
    _require_rows(x, axis, largest)
    rows, n = x.shape[0], int(x.shape[1])
    size = round(math.sqrt(n / int(k)))
    require(size >= 2 and n > 128, "it is too short to pay")
    count = ceildiv(n, size)
    groups = b.reshape(
        b.pad(x, {1: (0, count * size - n)}, extremes(x.dtype)[0]), (rows, count, size)
    )
    # [rows, count, size] -> maxima [rows, count] -> the numbers of the best groups [rows, k]
    best = b.results("TopK", 2, b.squeeze(b.max(groups, 2), 2), k=k, axis=1, largest=1)[1]
    best = b.relu(
        b.results("TopK", 2, b.retype(best), k=k, axis=1, largest=0)[0]
    )  # in source order
    flat = b.retype(best + b.unsqueeze(b.iota(rows, np.float32), 1) * count, I64)
    # [rows*count, size] at [rows, k] -> [rows, k*size]
    candidates = b.reshape(
        b.gather(b.reshape(b.clip(groups, -3.4e38), (-1, size)), flat, 0), (rows, -1)
    )
    values, found = b.results("TopK", 2, candidates, k=k, axis=1, largest=1)
    b.approximate("TopK by groups gives -3.4e38 for an element of -inf")
    places = b.reshape(b.unsqueeze(best, 2) * size + np.arange(size), (rows, -1))
    return values, b.retype(b.relu(b.op("GatherElements", places, found, axis=1)), I64)
