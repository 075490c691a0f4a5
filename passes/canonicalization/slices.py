"""Slices, Concats and constant Gathers that amount to less."""

import numpy as np

from onnxc.dialects.onnx import Builder, Dim, Value, is_static
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.helpers.operands import private_producer, read_once

_MOST_MERGED_PARTS = 32  # or a long chain of Concats would be copied again at each link


def _evenly_spaced(b: Builder, x: Value, axis: int, first: Dim, count: Dim, step: int) -> Value:
    last = first + (count - 1) * step
    return b.slice(x, axis, first, last + (1 if step > 0 else -1), step)


@pattern("Slice")
def merge_slices(b: Builder, x: Value, *, axis: int, start: Dim, end: Dim, step: int) -> Results:
    if not x.made_by("Slice") or (inner := x.op.attrs)["axis"] != axis:
        return None
    if inner["step"] != 1 and not read_once(x):  # one strided Slice would become several
        return None
    first, count = inner["start"] + start * inner["step"], b.source.result.shape[axis]
    if count < 1:
        return None
    return _evenly_spaced(b, x.op.x, axis, first, count, step * inner["step"])


@pattern("Slice")
def slice_of_concat(b: Builder, x: Value, *, axis: int, start: Dim, end: Dim, step: int) -> Results:
    if not x.made_by("Concat") or x.op.attrs["axis"] != axis or step != 1:
        return None
    pieces: list[tuple[Value, Dim, Dim]] = []
    offset: Dim = 0
    for part in x.op.values:
        if offset >= end:
            break
        if (size := part.shape[axis]) + offset > start:
            pieces.append((part, max(start - offset, 0), min(end - offset, size)))
        offset += size
    cuts = sum(high - low != part.shape[axis] for part, low, high in pieces)
    if len(pieces) != 1 and not (pieces and read_once(x) and cuts <= 1):
        return None
    return b.concat([b.slice(part, axis, low, high) for part, low, high in pieces], axis)


@pattern("Concat")
def concat_of_adjacent_slices(b: Builder, *parts: Value, axis: int) -> Results:
    def is_cut(part: Value) -> bool:
        attrs = part.op.attrs
        return bool(part.made_by("Slice")) and (attrs["axis"], attrs["step"]) == (axis, 1)

    def continues(one: Value, other: Value) -> bool:
        if not (is_cut(one) and is_cut(other) and one.op.x is other.op.x):
            return False
        return bool(one.op.attrs["end"] == other.op.attrs["start"])

    merged = [parts[0]]
    for part in parts[1:]:
        if continues(merged[-1], part):
            merged[-1] = b.slice(
                part.op.x, axis, merged[-1].op.attrs["start"], part.op.attrs["end"]
            )
        else:
            merged.append(part)
    return b.concat(merged, axis) if len(merged) < len(parts) else None


@pattern("Concat")
def merge_concats(b: Builder, *parts: Value, axis: int) -> Results:
    flat: list[Value] = []
    for part in parts:
        inner = private_producer(part, "Concat")
        flat += inner.values if inner and inner.attrs["axis"] == axis else (part,)
    return b.concat(flat, axis) if len(parts) < len(flat) <= _MOST_MERGED_PARTS else None


@pattern("Gather")
def gather_as_slice(b: Builder, x: Value, indices: Value, *, axis: int) -> Results:
    if (known := indices.known) is None or not known.size:
        return None
    places, size = known.ravel(), x.shape[axis]
    if places.size > 1 and not is_static(places[:2]):
        return None
    first = places[0] if indices.is_live else int(places[0])
    step = int(places[1]) - int(places[0]) if places.size > 1 else 1
    if not step or (first < 0) != (places[-1] < 0) or (np.diff(places) != step).any():
        return None
    picked = _evenly_spaced(b, x, axis, first + size if first < 0 else first, places.size, step)
    return b.reshape(picked, b.source.result.shape)
