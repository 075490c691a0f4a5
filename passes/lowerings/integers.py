"""Integer ops that stay among the integers, and so are exact on a target that has them."""

from typing import Any

from onnxc.dialects.onnx import F32, I32, I64, Builder, Value, is_integer, require
from onnxc.dialects.onnx.ranges import is_nonnegative
from onnxc.dialects.onnx.tensor_type import integer_range
from onnxc.passes.driver.rewrite import Results, Tier, lowering
from onnxc.passes.lowerings.element_types import MAY_WRAP, TYPE_BLIND, data_places

_BITS_A_ROUND = 20  # of a quotient, that float32 gets right
_EXPONENT_BITS = 6


@lowering(*(kind for kind in TYPE_BLIND if kind != "NonZero"), "Div", "Mod", tier=Tier.FIRST)
def compute_as_wide_integers(b: Builder, *operands: Any, **attrs: Any) -> Results:
    source = b.source
    places = data_places(source.kind, operands)
    own = operands[places[0]].dtype
    if not is_integer(own) or own in (I32, I64):
        return None
    if own.itemsize < 4 and source.kind not in (*MAY_WRAP, "Mod"):
        return None  # float32 holds these
    if own.itemsize == 8:
        b.approximate("uint64 is computed as int64: exact below 2^63")
    wide = I32 if own.itemsize < 4 else I64
    widened = [b.retype(x, wide) if i in places else x for i, x in enumerate(operands)]
    results = b.results(source.kind, len(source.results), *widened, **attrs)
    narrowed = b.cast if source.kind in MAY_WRAP else b.retype
    return [narrowed(new, old.dtype) for new, old in zip(results, source.results, strict=True)]


@lowering("Mod", needs="Mod", tier=Tier.LAST_RESORT)
def remainder_from_floored(b: Builder, x: Value, y: Value, *, fmod: int) -> Value:
    require(is_integer(x.dtype) and fmod, "it is no remainder of integers")
    rest = b.op("Mod", x, y, fmod=0)
    return rest - b.where(((x < 0) & (rest > 0)) | ((x > 0) & (rest < 0)), y, 0)


@lowering("Mod", needs="Div", tier=Tier.LAST_RESORT)
def remainder_from_integer_quotient(b: Builder, x: Value, y: Value, *, fmod: int) -> Value:
    require(is_integer(x.dtype), "it is not on integers")
    rest = x - x / y * y
    if fmod or (is_nonnegative(x) and is_nonnegative(y)):
        return rest
    return rest + b.where(((y < 0) & (rest > 0)) | ((y > 0) & (rest < 0)), y, 0)


@lowering("Div", tier=Tier.LAST_RESORT)
def integer_division_by_refining(b: Builder, x: Value, y: Value) -> Value:
    """Without its remainder, x is a multiple of y. Each estimate leaves a far smaller one."""
    require(x.dtype in (I32, I64), "it is not on wide integers")
    rest = x - b.op("Mod", x, y, fmod=int(not (is_nonnegative(x) and is_nonnegative(y))))
    divisor, most = b.op("Cast", y, to=F32), integer_range(x.dtype)[1] * (1 - 2**-_BITS_A_ROUND)
    parts = []
    for _ in range(0, 8 * x.dtype.itemsize, _BITS_A_ROUND):
        estimate = b.clip(b.round(b.op("Cast", rest, to=F32) / divisor), -most, most)
        parts.append(b.op("Cast", estimate, to=x.dtype))
        rest = rest - parts[-1] * y
    return sum(parts[1:], parts[0])


@lowering("Pow", tier=Tier.LAST_RESORT)
def integer_power_by_squaring(b: Builder, x: Value, y: Value) -> Value:
    """Only 0, 1 and -1 have higher powers that fit, and those go by the last bit alone."""
    require(x.dtype in (I32, I64), "it is not on wide integers")
    odd = b.op("Mod", y, 2, fmod=0)
    left = b.minimum(b.abs(y), odd + (2**_EXPONENT_BITS - 2))
    if not is_nonnegative(y):
        x = b.where((y < 0) & (b.abs(x) > 1), 0, x)
    power = b.const(1, x.dtype)
    for bit in reversed(range(_EXPONENT_BITS)):  # from the top, so no step outgrows the result
        is_set = left > 2**bit - 1
        power = power * power * b.where(is_set, x, 1)
        left -= b.where(is_set, b.const(2**bit, x.dtype), 0)
    return power


@lowering("TopK", tier=Tier.LAST_RESORT)
def top_k_of_standings(b: Builder, x: Value, *, axis: int, **_: Any) -> Results:
    """An element stands above as many as are smaller, and float32 can count those."""
    require(is_integer(x.dtype), "it is not on integers")
    above = b.retype(b.unsqueeze(x, axis + 1) > b.unsqueeze(x, axis))
    standings = b.squeeze(b.sum(above, axis + 1), axis + 1)
    indices = b.results("TopK", 2, standings, **b.source.attrs)[1]
    return b.op("GatherElements", x, indices, axis=axis), indices
