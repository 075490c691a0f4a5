"""Integers, booleans and other floats, on a target that computes in float32."""

from collections.abc import Container, Sequence
from typing import Any

import numpy as np

from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx import (
    BOOL,
    F32,
    F64,
    I32,
    I64,
    Builder,
    DType,
    Value,
    is_float,
    is_integer,
    op_sets,
    require,
)
from onnxc.dialects.onnx.ranges import is_nonnegative, value_range
from onnxc.dialects.onnx.tensor_type import integer_range
from onnxc.passes.rewrite import ITSELF, Results, Tier, lowering

EXACT_INTEGERS = 2**24
_SHORT_FLOATS = "16-bit floats are carried as float32, so they neither round nor overflow"

# These give the same numbers whether their data is held as integers or as floats.
_TYPE_BLIND = (
    *op_sets.COMPARISONS,
    *"Abs Add Sub Mul Neg Sign Max Min Clip Relu PRelu Where Identity MatMul Gemm Einsum".split(),
    *"Reshape Transpose Slice Concat Expand Tile Pad Trilu DepthToSpace SpaceToDepth".split(),
    *"Gather GatherElements GatherND ScatterElements ScatterND ReverseSequence NonZero".split(),
    *"ReduceSum ReduceMax ReduceMin ReduceProd ArgMax ArgMin TopK CumSum MaxPool".split(),
)
_MAY_WRAP = ("Add", "Sub", "Mul", "Neg", "Abs")
_KEEP_THEIR_TYPE = ("Input", "Output", "Dims", "If", "Loop", "BitCast", *op_sets.CASTS)


def _data_places(kind: str, operands: tuple[Value | None, ...]) -> list[int]:
    if kind == "Where":
        return [1, 2]
    if kind.startswith(("Gather", "Scatter")) or kind == "ReverseSequence":
        return [0, 2][: len(operands) - 1]
    return [i for i, x in enumerate(operands) if x and operands[0] and x.dtype == operands[0].dtype]


def _note_float32(b: Builder, values: list[Value]) -> None:
    dtype = values[0].dtype
    if dtype == F64:
        b.approximate("float64 is computed as float32, to about 7 digits")
    elif is_integer(dtype):
        for x in values:
            if (
                x.const is not None
                and x.const.size
                and b.source.kind not in ("Max", "Min", "Less", "Greater")
            ):
                if np.abs(x.const.astype(np.float64)).max() > EXACT_INTEGERS:
                    raise OverBudget(
                        "an integer constant is above 2^24, which float32 cannot count to"
                    )
        b.approximate(
            "integers are carried as float32: exact up to 2^24, and they do not wrap round"
        )


def _is_short_float(x: Value | None) -> bool:
    return x is not None and x.dtype.name in ("float16", "bfloat16")


def _as_float32(b: Builder, operands: Sequence[Any], places: Container[int]) -> Results:
    source = b.source
    widened = [b.retype(x) if i in places else x for i, x in enumerate(operands)]
    results = b.results(source.kind, len(source.results), *widened, **source.attrs)
    return [b.retype(new, old.dtype) for new, old in zip(results, source.results, strict=True)]


@lowering(tier=Tier.FIRST)
def widen_short_floats(b: Builder, *operands: Any, **_: Any) -> Results:
    """Before all else, since the constants of other lowerings do not fit in 16 bits."""
    places = [
        i for i, x in enumerate(operands) if x and x.dtype.itemsize == 2 and _is_short_float(x)
    ]
    if not places or b.source.kind in _KEEP_THEIR_TYPE:
        return None
    b.approximate(_SHORT_FLOATS)
    return _as_float32(b, operands, places)


@lowering(tier=Tier.FIRST, needs=ITSELF)
def compute_as_float32(b: Builder, *operands: Any, **_: Any) -> Results:
    source = b.source
    if not operands or operands[0] is None or source.kind in _KEEP_THEIR_TYPE:
        return None
    places = _data_places(source.kind, operands)
    dtype = operands[places[0]].dtype
    if dtype == F32 or dtype.kind == "O" or not (is_float(dtype) or source.kind in _TYPE_BLIND):
        return None
    if is_integer(dtype) and dtype.itemsize == 1 and source.kind in _MAY_WRAP:
        return b.cast(b.retype(b.again(*map(b.retype, operands)), I64), dtype)
    _note_float32(b, [operands[place] for place in places])
    return _as_float32(b, operands, places)


@lowering("Cast")
def cast_to_bool(b: Builder, x: Value, *, to: DType, **_: Any) -> Value:
    require(to == BOOL, "it is not to bool")
    if is_integer(x.dtype):
        return b.retype(b.clip(b.abs(b.retype(x)), 0, 1), BOOL)
    return ~b.equal(x, 0)


@lowering("Cast")
def cast_to_short_float(b: Builder, x: Value, *, to: DType, **_: Any) -> Value:
    require(
        to.name in ("float16", "bfloat16") and x.dtype.kind != "O", "it is not to a short float"
    )
    b.approximate(_SHORT_FLOATS)
    return b.retype(x, to)


@lowering("Cast")
def cast_by_truncation(b: Builder, x: Value, *, to: DType, **_: Any) -> Value:
    require(is_float(x.dtype) and is_integer(to), "it is not from a float to an integer")
    whole = x if x.made_by("Floor", "Ceil", "Round") else truncated(b, x)
    return b.retype(whole, to)


@lowering("Cast")
def cast_between_integers(b: Builder, x: Value, *, to: DType, **_: Any) -> Value:
    require(is_integer(x.dtype) and is_integer(to), "it is not between integers")
    (low, high), (least, most) = value_range(x), integer_range(to)
    if (least <= low and high <= most) or to in (I32, I64):
        return b.retype(x, to)
    require(most < EXACT_INTEGERS, "a negative number would wrap round beyond 2^24")
    return b.retype(b.op("Mod", b.retype(x) - least, most - least + 1, fmod=0) + least, to)


def truncated(b: Builder, x: Value) -> Value:
    return b.floor(x) if is_nonnegative(x) else b.floor(b.abs(x)) * b.sign(x)


@lowering("Div")
def integer_division(b: Builder, x: Value, y: Value) -> Value:
    require(is_integer(x.dtype), "it is not on integers")
    _note_float32(b, [x, y])
    quotient = b.retype(x) / b.retype(y)
    whole = b.floor(quotient) if is_nonnegative(x) and is_nonnegative(y) else truncated(b, quotient)
    return b.retype(whole, x.dtype)


@lowering("Pow")
def integer_power(b: Builder, x: Value, y: Value) -> Value:
    require(is_integer(x.dtype) and is_nonnegative(y), "it is not a whole power of an integer")
    _note_float32(b, [x, y])
    return b.retype(b.round(b.pow(b.retype(x), b.retype(y))), x.dtype)


@lowering("BitShift")
def bit_shift_by_powers(b: Builder, x: Value, y: Value, *, direction: str) -> Value:
    require(y.const is not None and y.const.max() < 24, "the shift is not a small constant")
    assert y.const is not None
    factor = 2.0 ** y.const.astype(np.float32)
    if direction == "RIGHT":
        return b.retype(b.floor(b.retype(x) / factor), x.dtype)
    return b.cast(b.retype(b.retype(x) * factor, I64), x.dtype)
