"""Gather along one axis, for targets that have none or only a plain one."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import I64, Builder, Dim, Value, require
from onnxc.dialects.onnx.ranges import is_finite, is_nonnegative
from onnxc.passes.lowerings.ranks import around
from onnxc.passes.rewrite import ITSELF, Results, Tier, lowering

_MOST_SLICES = 2000
_FINITE = "Gather by arithmetic: exact, but an inf or NaN in its data can reach other elements"


def float_places(b: Builder, indices: Value, size: Dim) -> Value:
    """Indices as floats, with the negative ones counted from the front."""
    places = b.retype(indices)
    if is_nonnegative(indices):
        return places
    return b.relu(places + b.clip(-places, 0, 1) * size)


def note_finite_data(b: Builder, x: Value) -> None:
    """For a Gather that multiplies the elements that it does not pick by 0."""
    if not is_finite(x):
        require(x.const is None, "its table holds an inf or NaN")
        b.approximate(_FINITE)


@lowering("Gather", "GatherElements", tier=Tier.ADAPT, needs=ITSELF)
def gather_from_the_front(b: Builder, x: Value, indices: Value, *, axis: int) -> Results:
    if is_nonnegative(indices):
        return None
    return b.again(x, b.retype(float_places(b, indices, x.shape[axis]), indices.dtype))


@lowering("Gather", "GatherElements", tier=Tier.ADAPT, needs=ITSELF)
def gather_by_int64(b: Builder, x: Value, indices: Value, **_: Any) -> Results:
    return None if indices.dtype == I64 else b.again(x, b.retype(indices, I64))


@lowering("Gather", rival=True)
def gather_by_slices(b: Builder, x: Value, indices: Value, *, axis: int) -> Value:
    require(indices.const is not None, "its indices are not constant")
    places = np.asarray(indices.const).ravel()
    require(places.min() >= 0 or isinstance(x.shape[axis], int), "it counts from a free end")
    places = places if places.min() >= 0 else places % int(x.shape[axis])
    runs = np.split(places, np.flatnonzero(np.diff(places) != 1) + 1)
    require(len(runs) <= _MOST_SLICES, f"its indices are more than {_MOST_SLICES} runs")
    spans = [(int(run[0]), int(run[-1]) + 1) for run in runs]
    slices = {span: b.slice(x, axis, *span) for span in dict.fromkeys(spans)}
    return b.reshape(b.concat([slices[span] for span in spans], axis), b.source.result.shape)


@lowering("Gather", rival=True)
def gather_by_one_hot(b: Builder, x: Value, indices: Value, *, axis: int) -> Value:
    outer, size, inner = around(x, axis)
    b.afford(indices.size, size)
    require(is_finite(x) or indices.is_live or int(indices.size) > 64, "slices are exact, and few")
    one_hot = _one_hot(b, float_places(b, indices, size), size)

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
    b.afford(indices.size, blocks + rows * inner)
    note_finite_data(b, x)
    places = float_places(b, indices, size)
    block = b.floor(places * (1 / rows))
    table = b.pad(b.reshape(b.retype(x), (size, inner)), {0: (0, blocks * rows - size)})
    candidates = _one_hot(b, block, blocks) @ b.reshape(table, (blocks, rows * inner))
    within = b.unsqueeze(_one_hot(b, places - block * rows, rows), 2)
    picked = b.sum(b.reshape(candidates, (-1, rows, inner)) * within, 1)
    return b.retype(b.reshape(picked, b.source.result.shape), x.dtype)


def _one_hot(b: Builder, places: Value, size: Dim) -> Value:
    if places.const is not None:
        return b.const(places.const.reshape(-1, 1) == np.arange(int(size)), np.float32)
    return b.relu(1 - b.abs(b.reshape(places, (-1, 1)) - b.iota(size, np.float32)))
