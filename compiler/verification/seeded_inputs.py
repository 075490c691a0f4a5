"""Ways to draw the elements of an input: ranges of floats, masks, and integers that are valid."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator

from onnxc.dialects.onnx import BOOL, Array, Dim, Op, Value, is_float, is_integer, op_sets
from onnxc.dialects.onnx.dims import symbols_in
from onnxc.dialects.onnx.spelling import DYNAMIC
from onnxc.dialects.onnx.tensor_type import integer_range
from onnxc.verification.seeded_sizes import Sizes, at_sizes


class Turn(NamedTuple):
    number: int  # successive ones take the edges of a range in order
    sizes: Sizes


Draw: TypeAlias = Callable[[Generator, tuple[int, ...], Turn], Array]  # elements for a shape

_WIDEST = 2048  # a product of two is exact on a runtime that has only float32
_WIDEST_COUNT = 5  # of an integer that sets a size, a number of trips or an exponent
_KEEPS_ELEMENTS = ("Cast", "Concat", "Expand", "Reshape", "Retype", "Slice", "Tile", "Transpose")
_INDEXING = ("Gather", "GatherElements", "ScatterElements")


def _normal(spread: float) -> Draw:
    return lambda random, shape, _: spread * random.standard_normal(shape)


def _uniform(low: float, high: float) -> Draw:
    return lambda random, shape, _: random.uniform(low, high, shape)


# After normal floats come ranges that more functions are defined on.
USUAL_FLOATS = (_normal(1), _uniform(0.05, 0.95), _uniform(1.05, 2))
# For a model that those leave blank or saturated.
OTHER_FLOATS = (
    _normal(10),
    _uniform(0, 10),
    _uniform(0, 255),
    _uniform(-10, 0),
    _normal(0.01),
    _uniform(-255, 0),
    _normal(1000),
    _uniform(0, 65535),
)


def is_discrete(value: Value) -> bool:
    return is_integer(value.dtype) or value.dtype == BOOL


def plain_draw(value: Value, floats: Draw, with_zeros: bool) -> Draw:
    """What a model most likely takes."""
    if is_float(value.dtype):
        return floats
    if not is_discrete(value):
        return lambda random, shape, _: random.integers(0, 10, shape).astype(str)
    if _indexed_axes(value):
        return _indices(value, from_the_end=False)
    if value.dtype.name in ("uint8", "int8") and not _is_count(value):  # pixels, or quantized
        return _whole(int(not with_zeros), integer_range(value.dtype)[1])
    return _mask if with_zeros else _whole(1, 1)


def wide_draws(value: Value) -> Iterator[Draw]:
    """Ranges for an integer or a boolean, the widest first. The source tells which is valid."""
    low, high = integer_range(value.dtype)
    if _is_count(value):
        yield from (_whole(1, _WIDEST_COUNT), _whole(1, 2))
    elif _indexed_axes(value):
        yield from (_indices(value, from_the_end=True), _indices(value, from_the_end=False))
    else:
        widest = high + 1 if value.dtype.itemsize <= 2 else _WIDEST
        spans = [(least, most) for most in (widest, 127, 15, 3) for least in (-most, 0, 1)]
        compared = _compared_numbers(value)
        for least, most in dict.fromkeys((max(a, low), min(b, high)) for a, b in spans):
            top = high if most >= widest else most  # a token's id may lie beyond the span
            yield _whole(least, most, [n for n in compared if least <= n <= top])


def _indices(value: Value, from_the_end: bool) -> Draw:
    """Over the shortest axis that the value indexes. One that depends on data may have 1 place."""
    axes, compared = _indexed_axes(value), _compared_numbers(value)
    low, high = integer_range(value.dtype)

    def draw(random: Generator, shape: tuple[int, ...], turn: Turn) -> Array:
        known = [dim if symbols_in([dim]) <= turn.sizes.keys() else 1 for dim in axes]
        length = max(min(at_sizes(known, turn.sizes)), 1)
        least, most = max(-length * from_the_end, low), min(length - 1, high)
        return _whole(least, most, [n for n in compared if least <= n <= most])(random, shape, turn)

    return draw


def _whole(low: int, high: int, special: Sequence[int] = ()) -> Draw:
    """Evenly spread, with the edges and the `special` numbers among them."""
    edges = np.array([*dict.fromkeys([low, high, *[0] * (low < 0), *special])])

    def draw(random: Generator, shape: tuple[int, ...], turn: Turn) -> Array:
        array = random.integers(low, high, math.prod(shape), endpoint=True)
        places = random.choice(array.size, min(len(edges), (array.size + 1) // 2), replace=False)
        array[places] = edges[(turn.number * len(places) + np.arange(len(places))) % len(edges)]
        return array.reshape(shape)

    return draw


def _mask(random: Generator, shape: tuple[int, ...], _: Turn) -> Array:
    """Ones and then zeros in each row, as padding makes. No row is all zeros."""
    if not shape:
        return np.ones(())
    lengths = random.integers(math.ceil(shape[-1] / 2), shape[-1], (*shape[:-1], 1), endpoint=True)
    return np.arange(shape[-1]) < lengths


def mostly_zeros(count: int) -> Draw:
    """With ones in at most this many places."""
    return lambda random, shape, _: random.permutation(math.prod(shape)).reshape(shape) < count


def _uses(value: Value, through: Sequence[str] = _KEEPS_ELEMENTS) -> Iterator[tuple[Op, Value]]:
    """The ops that read the value, directly or `through` such ops, with the operand of each."""
    pending, seen = [value], {value}
    while pending:
        x = pending.pop()
        for user in x.users:
            yield user, x
            if user.kind in through and user.result not in seen:
                seen.add(user.result)
                pending.append(user.result)


def _indexed_axes(value: Value) -> list[Dim]:
    return [size for op, x in _uses(value) for size in _indexed_sizes(op, x)]


def _indexed_sizes(op: Op, index: Value) -> Sequence[Dim]:
    if op.kind == "OneHot" and op.x is index:
        return [op.attrs["depth"]]
    if op.kind in _INDEXING and op.values[1] is index:
        return [op.x.shape[op.attrs["axis"]]]
    return []


def _is_count(value: Value) -> bool:
    def counts(op: Op, x: Value) -> bool:
        if op.kind == "Loop":
            return x is op.inputs[0]
        takes_counts = op.kind.startswith(DYNAMIC) or op.kind in ("Pow", "BitShift")
        return op.kind == "DynamicRange" or (takes_counts and x in op.values[1:])

    through = (*_KEEPS_ELEMENTS, "Gather", *op_sets.ARITHMETIC, *op_sets.REDUCTIONS)
    uses = _uses(value, through) if value.dtype != BOOL else ()
    return any(counts(op, x) and is_integer(x.dtype) for op, x in uses)


def _compared_numbers(value: Value) -> list[int]:
    found = (x.splat for op, _ in _uses(value) if op.kind in op_sets.COMPARISONS for x in op.values)
    return [int(n) for n in found if isinstance(n, int | float) and math.isfinite(n)]
