"""The sizes that a user pins, by input or by their own name, as a shape for each input."""

import difflib
import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from onnx import GraphProto

from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx.dims import symbol, symbols_in
from onnxc.importing.graph_inputs import Pins, declared_shapes
from onnxc.shell_words import own_name

GivenShapes: TypeAlias = Mapping[str, Sequence[int | str | None] | int]


def pins_for(graph: GraphProto, given: GivenShapes | None) -> Pins:
    if not given:
        return {}
    declared = declared_shapes(graph)
    free = sorted(symbols_in(dim for shape in declared.values() for dim in shape or ()))
    pins: dict[str, tuple[int | None, ...]] = {}
    for typed, shape in given.items():
        if isinstance(shape, Iterable):
            name, sizes = own_name(typed, declared), tuple(_size(typed, n, shape) for n in shape)
            if name in declared or name not in free or len(sizes) != 1:
                pins[name] = merged(name, pins.get(name), sizes)
                continue
            (shape,) = sizes  # type: ignore[assignment]
        if (name := own_name(typed, free)) not in free:
            close = "".join(
                f" Did you mean '{c}'?" for c in difflib.get_close_matches(name, free, 1)
            )
            listed = ", ".join(free) or "none"
            raise InputError(f"The model has no free size {name!r}.{close} Free sizes: {listed}.")
        number = _size(name, shape, shape)
        for input, dims in declared.items():
            if dims and symbol(name) in dims:
                sizes = tuple(number if dim == symbol(name) else None for dim in dims)
                pins[input] = merged(input, pins.get(input), sizes)
    return pins


def merged(
    name: str, one: Sequence[int | None] | None, other: Sequence[int | None]
) -> tuple[int | None, ...]:
    one = other if one is None else one
    pairs = list(zip(one, other, strict=False))
    if len(one) != len(other) or any(a and b and a != b for a, b in pairs):
        raise InputError(f"--input-shape gives {name!r} two shapes.")
    return tuple(a or b for a, b in pairs)


def _size(name: str, size: Any, shape: object) -> int | None:
    if size is None or size == "?":
        return None
    if not (isinstance(size, numbers.Integral) and int(size) > 0):
        raise InputError(
            f"The shape of {name!r} must be positive whole numbers, or None for a size that stays "
            f"free, not {shape!r}."
        )
    return int(size)
