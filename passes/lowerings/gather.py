"""Gather along one axis, for targets that have none or only a plain one."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import F32, I64, Builder, Dim, Value, require
from onnxc.dialects.onnx.dims import typical
from onnxc.dialects.onnx.ranges import is_finite, is_nonnegative
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering
from onnxc.passes.lowerings.indexing import from_the_front
from onnxc.passes.lowerings.ranks import around

_MOST_SLICES = 2000
_FINITE = "Gather by arithmetic: exact, but an inf or NaN in its data can reach other elements"


def note_finite_data(b: Builder, x: Value) -> None:
    """For a Gather that multiplies the elements that it does not pick by 0."""
    if not is_finite(x):
        require(x.const is None, "its table holds an inf or NaN")
        b.approximate(_FINITE)


@lowering("Gather", "GatherElements", tier=Tier.ADAPT, needs=ITSELF)
def gather_from_the_front(b: Builder, x: Value, indices: Value, *, axis: int) -> Results:
    if is_nonnegative(indices):
        return None
    return b.again(x, b.retype(from_the_front(b, indices, x.shape[axis], F32), indices.dtype))


@lowering("Gather", "GatherElements", tier=Tier.ADAPT, needs=ITSELF)
def gather_by_int64(b: Builder, x: Value, indices: Value, **_: Any) -> Results:
    return None if indices.dtype == I64 else b.again(x, b.retype(indices, I64))


@lowering("Gather", rival=True)
def gather_by_slices(b: Builder, x: Value, indices: Value, *, axis: int) -> Value:
    require(indices.const is not None, "its indices are not constant")
    places = np.asarray(indices.const).ravel()
    require(places.size, "it has no indices")
    require(places.min() >= 0 or isinstance(x.shape[axis], int), "it counts from a free end")
    places = places if places.min() >= 0 else places % int(x.shape[axis])
    breaks = np.flatnonzero(np.diff(places) != 1) + 1
    require(len(breaks) < _MOST_SLICES, f"its indices are more than {_MOST_SLICES} runs")
    spans = [(int(run[0]), int(run[-1]) + 1) for run in np.split(places, breaks)]
    slices = {span: b.slice(x, axis, *span) for span in dict.fromkeys(spans)}
    return b.reshape(b.concat([slices[span] for span in spans], axis), b.source.result.shape)


@lowering("Gather", rival=True)
def gather_by_one_hot(b: Builder, x: Value, indices: Value, *, axis: int) -> Value:
    outer, size, inner = around(x, axis)
    b.afford(typical(indices.size), size)
    require(is_finite(x) or indices.is_live or int(indices.size) > 64, "slices are exact, and few")
    # [count, size] @ [outer, size, inner] -> [outer, count, inner]
    one_hot = _one_hot(b, from_the_front(b, indices, size, F32), size)

    def pick(data: Value) -> Value:
        note_finite_data(b, data)
        if inner == 1:
            return b.reshape(data, (outer, size)) @ b.transpose(one_hot, (1, 0))
        return one_hot @ b.reshape(data, (size, inner) if outer == 1 else (outer, size, inner))

    data = b.retype(x)
    if data.const is not None and (infinite := np.isinf(data.const)).any():
        # 0 times infinity is NaN, so only the signs are picked, and then made to overflow.
        signs = pick(b.const(np.sign(data.const) * infinite))
        picked = pick(b.const(np.where(infinite, 0, data.const))) + signs * 2.0**75 * 2.0**75
    else:
        picked = pick(data)
    return b.retype(b.reshape(picked, b.source.result.shape), x.dtype)


@lowering("Gather", rival=True)
def gather_by_two_one_hots(b: Builder, x: Value, indices: Value, *, axis: int) -> Value:
    """First the block of rows, then the row in it: the one-hots are the root of the size."""
    outer, size, inner = around(x, axis)
    rows = 2 ** round(np.log2(max(int(size) / int(inner), 1)) / 2)
    require(indices.is_live and outer == 1 and rows >= 4, "it is too short to pay")
    blocks = -(-int(size) // rows)
    b.afford(typical(indices.size), blocks + rows * inner)
    note_finite_data(b, x)
    places = from_the_front(b, indices, size, F32)
    block = b.floor(places * (1 / rows))
    table = b.pad(b.reshape(b.retype(x), (size, inner)), {0: (0, blocks * rows - size)})
    # [count, blocks] @ [blocks, rows*inner] -> [count, rows*inner]
    candidates = _one_hot(b, block, blocks) @ b.reshape(table, (blocks, rows * inner))
    within = b.unsqueeze(_one_hot(b, places - block * rows, rows), 2)
    # [count, rows, inner] * [count, rows, 1] -> [count, 1, inner]
    picked = b.sum(b.reshape(candidates, (-1, rows, inner)) * within, 1)
    return b.retype(b.reshape(picked, b.source.result.shape), x.dtype)


def _one_hot(b: Builder, places: Value, size: Dim) -> Value:
    if places.const is not None:
        return b.const(places.const.reshape(-1, 1) == np.arange(int(size)), np.float32)
    return b.relu(1 - b.abs(b.reshape(places, (-1, 1)) - b.iota(size, np.float32)))
