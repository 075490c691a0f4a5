"""Computes ops whose operands are known: constants with numpy, and shape arithmetic over `Dim`s."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from onnxc.dialects.errors import Decline, require
from onnxc.dialects.onnx import dims
from onnxc.dialects.onnx.definition import Definition, Trait
from onnxc.dialects.onnx.dims import Dim, Poly, Shape, static
from onnxc.dialects.onnx.ir import Array, Op
from onnxc.dialects.onnx.tensor_type import BOOL, DType, is_float


def sliced(x: Array, *, axis: int, start: int, end: int, step: int) -> Array:
    return x[(slice(None),) * axis + (slice(int(start), None if end < 0 else int(end), step),)]


def pad(x: Array, *, pads: Sequence[int], mode: Any, value: float) -> Array:
    widths = np.reshape(static(pads), (2, -1)).T
    return (
        np.pad(x, widths, constant_values=value) if mode == "constant" else np.pad(x, widths, mode)
    )


def divide(a: Array, b: Array) -> Any:
    return a / b if is_float(a.dtype) else (a - np.fmod(a, b)) // b


def scatter_nd(x: Array, indices: Array, updates: Array, *, reduction: str) -> Array:
    require(reduction == "none", "left to onnxruntime")
    result = x.copy()
    result[tuple(np.moveaxis(indices, -1, 0))] = updates
    return result


def cast(x: Array, *, to: DType, **_: Any) -> Array:
    require(to.kind in "biuf" and x.dtype != object, "numpy does not saturate as ONNX does")
    return x.astype(to)


def reduction(function: Callable[..., Any]) -> Callable[..., Array]:
    return lambda x, *, axes: function(x, axis=axes, keepdims=True)


def clip(x: Array, *, min: float, max: float) -> Array | None:
    return np.clip(x, min, max) if is_float(x.dtype) else None


def power(a: Array, b: Array) -> Any:
    return np.power(a, b) if is_float(a.dtype) else None


def expand(x: Array, *, shape: Shape) -> Array:
    return np.broadcast_to(x, static(shape))


def reshape(x: Array, *, shape: Shape) -> Array:
    return x.reshape(static(shape))


def tile(x: Array, *, repeats: Shape) -> Array:
    return np.tile(x, static(repeats))


def gather(x: Array, indices: Array, *, axis: int) -> Any:
    return np.take(x, indices.astype(np.int64), axis)


def trilu(x: Array, *, k: Dim, upper: int) -> Array:
    return np.triu(x, int(k)) if upper else np.tril(x, int(k))


def arange(*, start: Dim, limit: Dim, delta: int) -> Array:
    return np.arange(int(start), int(limit), delta)


def fold_numbers(op: Definition, arrays: Sequence[Array | None], attrs: Mapping[str, Any]) -> Any:
    """The op's one result, or None where numpy has no exact twin of it."""
    if op.fold is None:
        return None
    try:
        with np.errstate(all="ignore"):
            return op.fold(*arrays, **attrs)
    except (Decline, ValueError):
        return None


def _exact(number: Any) -> Any:
    """A float as a fraction, if products of it and a size are exact in float32."""
    if not isinstance(number, float):
        return number
    require(math.isfinite(number) and (number * 64).is_integer(), "not a short binary fraction")
    return Fraction(number)


def _equal(a: Dim, b: Dim) -> bool:
    return a == b or not (a < b or a > b)


def _is_not_zero(a: Dim) -> bool:
    return not _equal(_whole(a), 0)


def _truncated_quotient(a: Dim, b: Dim) -> Dim:
    require(b >= 0, "a negative divisor")
    return dims.dim_max(a, 0) // b - dims.dim_max(-a, 0) // b


def _remainder(a: Dim, b: Dim, *, fmod: int) -> Dim:
    return a - _truncated_quotient(a, b) * b if fmod else a % b


def _whole(number: Any) -> Any:
    require(dims.denominator(number) == 1, "bounds are only kept for whole numbers")
    return number


def _to_integer(number: Any) -> Dim:
    scale = dims.denominator(number)
    return number if scale == 1 else _truncated_quotient(number * scale, scale)


_ON_DIMS: dict[str, Callable[..., Any]] = {
    "Abs": lambda a: dims.dim_max(_whole(a), -a),
    "Add": operator.add,
    "Ceil": lambda a: -dims.floor(-a),
    "Div": _truncated_quotient,
    "Equal": lambda a, b: _equal(_whole(a), _whole(b)),
    "Floor": dims.floor,
    "Greater": lambda a, b: _whole(a) > _whole(b),
    "GreaterOrEqual": lambda a, b: _whole(a) >= _whole(b),
    "Less": lambda a, b: _whole(a) < _whole(b),
    "LessOrEqual": lambda a, b: _whole(a) <= _whole(b),
    "Max": lambda a, b: dims.dim_max(_whole(a), _whole(b)),
    "Min": lambda a, b: dims.dim_min(_whole(a), _whole(b)),
    "Mod": lambda a, b, *, fmod: _remainder(_whole(a), _whole(b), fmod=fmod),
    "Mul": operator.mul,
    "Neg": operator.neg,
    "Sub": operator.sub,
    "Where": lambda condition, a, b: a if condition else b,
}
_TELL_ZERO_APART = ("Equal", "Greater", "GreaterOrEqual", "Less", "LessOrEqual", "Max", "Min")


def fold_dims(
    op: Definition, arrays: Sequence[Any], attrs: Mapping[str, Any], dtype: DType
) -> Array | None:
    """The result as an object array of numbers and `Poly`s, or None where it is not one."""
    try:
        exact = [_each(_exact, a if a.dtype == object else a.astype(object)) for a in arrays]
        result = _evaluate_dims(op, exact, attrs, dtype)
    except (Decline, TypeError, ZeroDivisionError):
        return None
    return None if result is None else np.asarray(result, object)


def _evaluate_dims(
    op: Definition, arrays: list[Array], attrs: Mapping[str, Any], dtype: DType
) -> Any:
    kind = op.kind
    if op.fold and (Trait.MOVES in op.traits or kind in ("ReduceProd", "ReduceSum")):
        return op.fold(*arrays, **attrs)
    if kind in ("Cast", "Retype"):
        if dtype == BOOL:
            if (result := _each(_is_not_zero, *arrays)).size == 1:
                _require_true_when_empty(_is_not_zero, (arrays[0].item(),), result.item())
            return result
        require(dtype.itemsize >= 4, "a size may not fit")
        return arrays[0] if is_float(dtype) else _each(_to_integer, *arrays)
    if kind == "Div" and is_float(dtype):
        require(not any(isinstance(d, Poly) for d in arrays[1].flat), "not a polynomial")
        return _each(lambda a, b: a * (1 / Fraction(b)), *arrays)
    if kind in _ON_DIMS:
        function = partial(_ON_DIMS[kind], **attrs)
        if (result := _each(function, *arrays)).size == 1 and kind in _TELL_ZERO_APART:
            _require_true_when_empty(function, tuple(a.item() for a in arrays), result.item())
        return result
    return None


def _require_true_when_empty(function: Callable[..., Any], operands: Shape, result: Dim) -> None:
    """Sizes are taken to be 1 or more, but a model that tests for 0 is meant to meet it."""
    for name in dims.symbols_in(operands):
        *emptied, wanted = (_without(name, dim) for dim in (*operands, result))
        require(function(*emptied) == wanted, f"it differs where {name} is 0")


def tests_for_zero(op: Op) -> bool:
    """Whether it would give one answer for all sizes, if none could be 0."""
    asks = op.kind in _TELL_ZERO_APART or (op.kind == "Cast" and op.result.dtype == BOOL)
    known = [x.known for x in op.values if x.known is not None and x.size == 1]
    if not asks or len(known) != len(op.values):
        return False
    try:
        _ON_DIMS.get(op.kind, _is_not_zero)(*(_exact(x.item()) for x in known))
    except Decline:
        return False
    return True


def _without(name: str, dim: Dim) -> Dim:
    return dims.substitute(dim, lambda other: 0 if other == name else dims.symbol(other))


def _each(function: Callable[..., Any], *arrays: Array) -> Array:
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), object)
