"""Draws inputs that suit a model: sizes that it may accept, and integers that are valid indices."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from onnxc.dialects.onnx import Array, Dim, Op, Value, is_float, is_integer, product
from onnxc.dialects.onnx.dims import substitute, symbol_name

# For free sizes on (the first axis, odd axes, even axes), in the order to try them. Unequal sizes
# go first, since they show swapped axes. Multiples of 32 survive a U-Net's halvings.
_SIZES = (
    (1, 32, 64),
    (2, 96, 32),
    (1, 32, 32),
    (2, 64, 64),
    (1, 8, 8),
    (2, 16, 16),
    (1, 128, 128),
    (1, 224, 224),
    (1, 256, 256),
    (3, 3, 3),
    (4, 4, 4),
    (1, 1, 1),
)
_MOST_ELEMENTS = 1 << 24
# After normal floats come ranges that more functions are defined on.
FLOAT_RANGES = (None, (0.05, 0.95), (1.05, 2.0))
_KEEPS_ELEMENTS = ("Cast", "Concat", "Expand", "Reshape", "Retype", "Slice", "Tile", "Transpose")
_INDEXING = ("Gather", "GatherElements", "ScatterElements")


def free_size_choices(inputs: Sequence[Value]) -> Iterator[dict[str, int]]:
    """Values for the free sizes, each choice once. With no free sizes, there is one choice."""
    axes: dict[str, int] = {}
    for value in inputs:
        for axis, dim in enumerate(value.shape):
            if name := symbol_name(dim):
                axes.setdefault(name, axis)
    tried: list[dict[str, int]] = []
    for first, odd, even in _SIZES:
        sizes = {name: (even, odd)[axis % 2] if axis else first for name, axis in axes.items()}
        elements = [product(at_sizes(x.shape, sizes)) for x in inputs if not x.is_static]
        if sizes not in tried and max(elements, default=0) <= _MOST_ELEMENTS:
            tried.append(sizes)
            yield sizes


def at_sizes(shape: Sequence[Dim], sizes: Mapping[str, int]) -> tuple[int, ...]:
    return tuple(int(substitute(dim, sizes.__getitem__)) for dim in shape)


def draw(
    inputs: Sequence[Value], sizes: Mapping[str, int], bounds: tuple[float, float] | None
) -> list[Array]:
    """`bounds` is one of `FLOAT_RANGES`. With bounds, integers are not zero either."""
    random = np.random.default_rng(0)
    arrays = []
    array: Array
    for value in inputs:
        shape = at_sizes(value.shape, sizes)
        if is_float(value.dtype):
            array = random.uniform(*bounds, shape) if bounds else random.standard_normal(shape)
        elif not is_integer(value.dtype) and value.dtype != bool:
            array = random.integers(0, 10, shape).astype(str)
        elif (limit := _index_limit(value)) is not None:
            array = random.integers(0, limit, shape)
        elif value.dtype.name in ("uint8", "int8"):  # pixels, or quantized values
            array = random.integers(bool(bounds), np.iinfo(value.dtype).max, shape, endpoint=True)
        else:
            array = np.ones(shape) if bounds else _mask(random, shape)
        arrays.append(np.asarray(array).astype(value.dtype))
    return arrays


def _mask(random: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Ones and then zeros in each row, as padding makes. No row is all zeros."""
    if not shape:
        return np.ones(())
    lengths = random.integers(math.ceil(shape[-1] / 2), shape[-1], (*shape[:-1], 1), endpoint=True)
    return np.arange(shape[-1]) < lengths


def _index_limit(value: Value) -> int | None:
    """The shortest axis that the value indexes, if it is used as an index."""
    limits: list[int] = []
    pending, seen = [value], {value}
    while pending:
        x = pending.pop()
        for user in x.users:
            if user.kind in _KEEPS_ELEMENTS and user.result not in seen:
                seen.add(user.result)
                pending.append(user.result)
            limits += [size if isinstance(size, int) else 1 for size in _indexed_sizes(user, x)]
    return max(min(limits), 1) if limits else None


def _indexed_sizes(op: Op, index: Value) -> Sequence[Dim]:
    if op.kind == "OneHot" and op.x is index:
        return [op.attrs["depth"]]
    if op.kind in _INDEXING and op.values[1] is index:
        return [op.x.shape[op.attrs["axis"]]]
    return []
