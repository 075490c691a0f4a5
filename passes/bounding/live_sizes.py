"""Ops that are given a size as data."""

from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import DTypeLike

from onnxc.dialects.onnx import F32, I64, Builder, Dim, Op, Value, ceildiv, is_float, require
from onnxc.dialects.onnx.ranges import value_range
from onnxc.passes.bounding.padder import Padder
from onnxc.passes.bounding.rules import last_of, picked, rule, spread
from onnxc.passes.helpers.resize_taps import ResizedAxis


@rule("DynamicRange")
def _range(p: Padder, op: Op) -> Value:
    b, size = p.b, op.result.size
    start, limit, delta = (b.reshape(p.harmless(x, 1) if x.is_live else x, ()) for x in op.values)
    if is_float(start.dtype):
        count = b.cast(b.ceil((limit - start) / delta), I64)
    else:
        count = (limit - start + delta - b.sign(delta)) / delta
    largest = max(value_range(count := b.relu(count))[1], 1)
    p.bind(size, bound := p.choose_bound(size, largest), count, largest)
    return b.iota(bound, start.dtype) * delta + start


@rule("DynamicTopK")
def _top_k(p: Padder, op: Op) -> Sequence[Value]:
    b, (x, k), largest = p.b, op.values, op.attrs["largest"]
    axis = op.attrs["axis"] % x.rank
    most = min(int(p.bound(x.shape[axis])), max(value_range(k)[1], 1))
    bound = p.choose_bound(op.result.shape[axis], most)
    for y in op.results:
        for each, (size, own) in enumerate(zip(y.shape, x.shape, strict=True)):
            if each == axis:
                p.bind(size, bound, p.harmless(k, 0), most)
            elif size != own:
                p.bind(size, int(p.bound(own)), p.count(own), 0, p.overflows(own))
    data = p.filled(x, last_of(x, largest), [axis])
    return b.results("TopK", 2, data, k=bound, axis=axis, largest=largest)


@rule("DynamicSlice")
def _slice(p: Padder, op: Op) -> Value:
    b, (x, starts, ends, axes, steps) = p.b, (*op.inputs, None, None)[:5]
    assert x and starts and ends
    require(not any(v and v.is_live for v in (axes, steps)), "its axes or steps are data")
    chosen = [a % x.rank for a in _listed(axes) or range(int(starts.size))]
    y = p.filled(x, 0, chosen)
    for place, axis in enumerate(chosen):
        step = _listed(steps)[place] if steps else 1
        size, most = p.count(x.shape[axis]), int(p.bound(x.shape[axis]))
        start, end = (
            _within(b, b.pick(p.harmless(bounds, 0), 0, place), size, most, lowest, step)
            for bounds, lowest in ((starts, 0), (ends, -int(step < 0)))
        )
        count = b.relu((end - start) * (1 if step > 0 else -1) + (abs(step) - 1)) / abs(step)
        largest = int(ceildiv(most, abs(step)))
        bound = p.choose_bound(op.result.shape[axis], largest)
        p.bind(op.result.shape[axis], bound, count, largest)
        y = picked(p, y, axis, b.iota(bound) * step + start)
    return y


def _listed(x: Value | None) -> list[int]:
    return [] if x is None or x.const is None else x.const.ravel().tolist()


def _within(b: Builder, place: Value, size: Value, most: int, lowest: int, step: int) -> Value:
    place = b.retype(b.clip(place, -most - 1, most), I64)
    place = place + b.retype(place < 0, I64) * size
    return b.minimum(b.maximum(place, lowest), size - int(step < 0))


def _elements(b: Builder, vector: Value) -> Iterator[Value]:
    """From the parts that it was joined of, whose ranges are narrower than its own."""
    if vector.made_by("Concat"):
        for part in vector.op.values:
            yield from _elements(b, part)
    else:
        yield from (b.pick(vector, 0, place) for place in range(int(vector.size)))


def _bind_given(p: Padder, size: Dim, count: Value) -> None:
    largest = max(value_range(count, depth=64)[1], 1)
    p.bind(size, p.choose_bound(size, largest), p.b.relu(count), largest)


@rule("DynamicExpand")
def _expand(p: Padder, op: Op) -> Value:
    b, shape = p.b, op.result.shape
    given, own = [*_elements(b, p[op.values[1]])], (*[1] * len(shape), *op.x.shape)
    for size, count, before in zip(shape[::-1], given[::-1], own[::-1], strict=False):
        _bind_given(p, size, count if before == 1 else b.maximum(count, p.count(before)))
    return b.expand(spread(p, op.x, p[op.x], shape), p.bounds(shape))


class _Counting(Builder):
    """Builds for bounds and counts what is asked of it for sizes."""

    def __init__(self, p: Padder) -> None:
        super().__init__(p.b.names, p.b.origin)
        self.p, self.ops = p, p.b.ops

    def iota(self, size: Dim, dtype: DTypeLike = I64) -> Value:
        return self.p.b.iota(self.p.bound(size), dtype)

    def dims(self, values: Any, dtype: DTypeLike = I64) -> Value:
        return self.p.b.retype(self.p.count(values), dtype)


@rule("DynamicResize")
def _resize(p: Padder, op: Op) -> Value:
    b, (x, _, _, sizes), attrs = p.b, (*op.inputs, None, None)[:4], op.attrs
    require(sizes and sizes.size == op.x.rank and op.x.dtype == F32, "it is not given every size")
    assert x and sizes
    is_plain = attrs["keep_aspect_ratio_policy"] == "stretch" and not attrs["antialias"]
    require(is_plain and "axes" not in attrs, "it does more than to stretch")
    y, shape = p.filled(x, 0), op.result.shape
    for axis, count in enumerate(_elements(b, p[sizes])):
        _bind_given(p, shape[axis], count)
        if count.splat == x.shape[axis]:
            continue
        p.alarms |= p.overflows(shape[axis])
        terms = []
        for place, weight in ResizedAxis(x.shape[axis], shape[axis], 0, (), attrs).taps(
            _Counting(p)
        ):
            # With no place to count, the scale is 0 and the places are NaN.
            place = b.retype(b.where(p.count(shape[axis]) > 0, place, 0), I64)
            along = b.reshape(weight, (-1, *[1] * (x.rank - axis - 1))) if weight else 1
            terms.append(picked(p, y, axis, place) * along)
        y = sum(terms[1:], terms[0])
    return y
