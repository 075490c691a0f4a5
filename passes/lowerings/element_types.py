"""Integers, booleans and other floats, on a target that computes in one float type."""

from collections.abc import Container, Sequence
from typing import Any

import numpy as np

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
from onnxc.passes.driver.narrowing import INTEGERS_AS_FLOATS
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering

_SHORT_FLOATS = "16-bit floats are carried as float32, so they neither round nor overflow"

# These give the same numbers whether their data is held as integers or as floats.
TYPE_BLIND = (
    *op_sets.COMPARISONS,
    *"Abs Add Sub Mul Neg Sign Max Min Clip Relu PRelu Where Identity MatMul Gemm Einsum".split(),
    *"Reshape Transpose Slice Concat Expand Tile Pad Trilu DepthToSpace SpaceToDepth".split(),
    "DynamicExpand",
    *"Gather GatherElements GatherND ScatterElements ScatterND ReverseSequence NonZero".split(),
    *"ReduceSum ReduceMax ReduceMin ReduceProd ArgMax ArgMin TopK CumSum MaxPool".split(),
)
MAY_WRAP = tuple("Abs Add CumSum Einsum Gemm MatMul Mul Neg ReduceProd ReduceSum Sub".split())
_KEEP_THEIR_TYPE = ("Input", "Output", "Dims", "If", "Loop", "BitCast", *op_sets.CASTS)


def data_places(kind: str, operands: tuple[Value | None, ...]) -> list[int]:
    if kind == "Where":
        return [1, 2]
    if kind == "DynamicExpand":
        return [0]
    if kind.startswith(("Gather", "Scatter")) or kind == "ReverseSequence":
        return [0, 2][: len(operands) - 1]
    return [i for i, x in enumerate(operands) if x and operands[0] and x.dtype == operands[0].dtype]


def _is_short_float(x: Value | None) -> bool:
    return x is not None and x.dtype.name in ("float16", "bfloat16")


def _computed_in(
    b: Builder, dtype: DType, operands: Sequence[Any], places: Container[int]
) -> Results:
    source = b.source
    widened = [b.retype(x, dtype) if i in places else x for i, x in enumerate(operands)]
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
    return _computed_in(b, F32, operands, places)


@lowering(tier=Tier.FIRST, needs=ITSELF)
def compute_in_preferred_type(b: Builder, *operands: Any, **_: Any) -> Results:
    source = b.source
    if not operands or operands[0] is None or source.kind in _KEEP_THEIR_TYPE:
        return None
    places = data_places(source.kind, operands)
    dtype = operands[places[0]].dtype
    if dtype in (b.preferred_type, object) or not (is_float(dtype) or source.kind in TYPE_BLIND):
        return None
    if is_integer(dtype) and dtype.itemsize < 4 and source.kind in MAY_WRAP:
        return None
    return _computed_in(b, b.preferred_type, operands, places)


def _wraps_when_negated(x: Value) -> bool:
    return not is_float(x.dtype) and (x.dtype.kind != "i" or x.dtype.itemsize < 4)


def require_negatives(x: Value) -> None:
    """For lowerings that negate or subtract. `widen_wrapping_integers` leads the others there."""
    require(not _wraps_when_negated(x), f"a negative would wrap round in {x.dtype}")


@lowering("Sub", "Max", "Min")
def widen_wrapping_integers(b: Builder, x: Value, y: Value) -> Results:
    return _computed_in(b, b.preferred_type, (x, y), (0, 1)) if _wraps_when_negated(x) else None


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
    was_integer = x.made_by("Retype") and not is_float(x.op.x.dtype)
    whole = x if was_integer or x.made_by("Floor", "Ceil", "Round") else truncated(b, x)
    return b.retype(whole, to)


@lowering("Cast")
def cast_between_integers(b: Builder, x: Value, *, to: DType, **_: Any) -> Value:
    require(is_integer(x.dtype) and is_integer(to), "it is not between integers")
    (low, high), (least, most) = value_range(x), integer_range(to)
    if (least <= low and high <= most) or to in (I32, I64):
        return b.retype(x, to)
    if to.itemsize == 8:
        require(low >= 0, "a negative number would wrap round beyond 2^63")
        return b.retype(x, to)
    wide = x if x.dtype == I64 or (x.dtype, to.itemsize < 4) == (I32, True) else b.retype(x, I64)
    if least:
        return b.retype(b.op("Mod", wide - least, most - least + 1, fmod=0) + least, to)
    return b.retype(b.op("Mod", wide, most + 1, fmod=0), to)


@lowering("Cast", tier=Tier.LAST_RESORT)
def cast_in_name_only(b: Builder, x: Value, *, to: DType, **_: Any) -> Value:
    """On a target that holds either type as float32."""
    if (x.dtype, to) != (F64, F32):
        require(to.kind == "u" and to.itemsize >= 4, "it is not to a wide unsigned type")
        require(is_integer(x.dtype) and is_nonnegative(x), "a negative number would wrap round")
        b.approximate(INTEGERS_AS_FLOATS)
    return b.retype(x, to)


def truncated(b: Builder, x: Value) -> Value:
    return b.floor(x) if is_nonnegative(x) else b.floor(b.abs(x)) * b.sign(x)


@lowering("Div")
def integer_division(b: Builder, x: Value, y: Value) -> Value:
    require(is_integer(x.dtype), "it is not on integers")
    quotient = b.retype(x) / b.retype(y)
    whole = b.floor(quotient) if is_nonnegative(x) and is_nonnegative(y) else truncated(b, quotient)
    return b.retype(whole, x.dtype)


@lowering("Pow")
def integer_power(b: Builder, x: Value, y: Value) -> Value:
    require(is_integer(x.dtype) and is_nonnegative(y), "it is not a whole power of an integer")
    return b.retype(b.round(b.pow(b.retype(x), b.retype(y))), x.dtype)


@lowering("BitShift")
def bit_shift_by_powers(b: Builder, x: Value, y: Value, *, direction: str) -> Value:
    require(
        y.const is not None and y.const.max() < 8 * x.dtype.itemsize, "the shift is no constant"
    )
    factor = np.ones_like(y.const) << y.const
    return x / factor if direction == "RIGHT" else x * factor
