"""Computes ops whose operands are known: constants with numpy, and shape arithmetic over `Dim`s."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from onnxc.dialects.errors import Decline, require
from onnxc.dialects.onnx import dims
from onnxc.dialects.onnx.dims import Dim, Poly, static
from onnxc.dialects.onnx.ir import Array
from onnxc.dialects.onnx.tensor_type import BOOL, DType, is_float


def _slice(x: Array, *, axis: int, start: int, end: int, step: int) -> Array:
    return x[(slice(None),) * axis + (slice(int(start), None if end < 0 else int(end), step),)]


def _pad(x: Array, *, pads: Sequence[int], mode: Any, value: float) -> Array:
    widths = np.reshape(static(pads), (2, -1)).T
    return (
        np.pad(x, widths, constant_values=value) if mode == "constant" else np.pad(x, widths, mode)
    )


def _divide(a: Array, b: Array) -> Any:
    return a / b if is_float(a.dtype) else (a - np.fmod(a, b)) // b


def _scatter_nd(x: Array, indices: Array, updates: Array, *, reduction: str) -> Array:
    require(reduction == "none", "left to onnxruntime")
    result = x.copy()
    result[tuple(np.moveaxis(indices, -1, 0))] = updates
    return result


def _cast(x: Array, *, to: DType, **_: Any) -> Array:
    require(to.kind in "biuf" and x.dtype != object, "numpy does not saturate as ONNX does")
    return x.astype(to)


def _reduction(function: Callable[..., Any]) -> Callable[..., Array]:
    return lambda x, *, axes: function(x, axis=axes, keepdims=True)


# These only move elements, so they serve numbers and dimensions alike. Most give views.
MOVES: dict[str, Callable[..., Any]] = {
    "Concat": lambda *parts, axis: np.concatenate(parts, axis),
    "Expand": lambda x, *, shape: np.broadcast_to(x, static(shape)),
    "Gather": lambda x, indices, *, axis: np.take(x, indices.astype(np.int64), axis),
    "Identity": lambda x: x,
    "Reshape": lambda x, *, shape: x.reshape(static(shape)),
    "Slice": _slice,
    "Tile": lambda x, *, repeats: np.tile(x, static(repeats)),
    "Transpose": lambda x, *, perm: x.transpose(perm),
}

_NUMERIC: dict[str, Callable[..., Any]] = MOVES | {
    "Abs": np.abs,
    "Add": np.add,
    "And": np.logical_and,
    "Cast": _cast,
    "Ceil": np.ceil,
    "Clip": lambda x, *, min, max: np.clip(x, min, max) if is_float(x.dtype) else None,
    "Cos": np.cos,
    "Div": _divide,
    "Equal": np.equal,
    "Exp": np.exp,
    "Floor": np.floor,
    "Greater": np.greater,
    "GreaterOrEqual": np.greater_equal,
    "Less": np.less,
    "LessOrEqual": np.less_equal,
    "Log": np.log,
    "MatMul": np.matmul,
    "Max": np.maximum,
    "Min": np.minimum,
    "Mod": lambda a, b, *, fmod: np.fmod(a, b) if fmod else np.mod(a, b),
    "Mul": np.multiply,
    "Neg": np.negative,
    "Not": np.logical_not,
    "Or": np.logical_or,
    "Pad": _pad,
    "Pow": lambda a, b: np.power(a, b) if is_float(a.dtype) else None,
    "Range": lambda *, start, limit, delta: np.arange(int(start), int(limit), delta),
    "Reciprocal": np.reciprocal,
    "ReduceMax": _reduction(np.max),
    "ReduceMean": _reduction(np.mean),
    "ReduceMin": _reduction(np.min),
    "ReduceProd": _reduction(np.prod),
    "ReduceSum": _reduction(np.sum),
    "Relu": lambda x: np.maximum(x, 0),
    "Retype": lambda x, *, to: x.astype(to),
    "Round": np.rint,
    "ScatterND": _scatter_nd,
    "Sign": np.sign,
    "Sin": np.sin,
    "Sqrt": np.sqrt,
    "Sub": np.subtract,
    "Tanh": np.tanh,
    "Trilu": lambda x, *, k, upper: np.triu(x, int(k)) if upper else np.tril(x, int(k)),
    "Where": np.where,
    "Xor": np.logical_xor,
}


def fold_numbers(kind: str, arrays: Sequence[Array | None], attrs: Mapping[str, Any]) -> Any:
    """The op's one result, or None where numpy has no exact twin of it."""
    if kind not in _NUMERIC:
        return None
    try:
        with np.errstate(all="ignore"):
            return _NUMERIC[kind](*arrays, **attrs)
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


def fold_dims(
    kind: str, arrays: Sequence[Any], attrs: Mapping[str, Any], dtype: DType
) -> Array | None:
    """The result as an object array of numbers and `Poly`s, or None where it is not one."""
    try:
        exact = [_each(_exact, a if a.dtype == object else a.astype(object)) for a in arrays]
        result = _evaluate_dims(kind, exact, attrs, dtype)
    except (Decline, TypeError, ZeroDivisionError):
        return None
    return None if result is None else np.asarray(result, object)


def _evaluate_dims(kind: str, arrays: list[Array], attrs: Mapping[str, Any], dtype: DType) -> Any:
    if kind in MOVES:
        return MOVES[kind](*arrays, **attrs)
    if kind in ("Cast", "Retype"):
        if dtype == BOOL:
            return _each(lambda a: not _equal(_whole(a), 0), *arrays)
        require(dtype.itemsize >= 4, "a size may not fit")
        return arrays[0] if is_float(dtype) else _each(_to_integer, *arrays)
    if kind in ("ReduceProd", "ReduceSum"):
        return _NUMERIC[kind](*arrays, **attrs)
    if kind == "Div" and is_float(dtype):
        require(not any(isinstance(d, Poly) for d in arrays[1].flat), "not a polynomial")
        return _each(lambda a, b: a * (1 / Fraction(b)), *arrays)
    if kind in _ON_DIMS:
        return _each(lambda *numbers: _ON_DIMS[kind](*numbers, **attrs), *arrays)
    return None


def _each(function: Callable[..., Any], *arrays: Array) -> Array:
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), object)
