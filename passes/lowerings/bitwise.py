"""The bitwise ops, from the bits of two's complement numbers along one more axis."""

from collections.abc import Callable

import numpy as np

from onnxc.dialects.onnx import F32, I64, Builder, Value, require
from onnxc.dialects.onnx.tensor_type import integer_range
from onnxc.passes.driver.rewrite import Tier, lowering

_BINARY = ("BitwiseAnd", "BitwiseOr", "BitwiseXor")
_BITS_IN_A_FLOAT = 24


@lowering("BitwiseNot")
def bitwise_not_as_complement(b: Builder, x: Value) -> Value:
    return sum(integer_range(x.dtype)) - x


def _width(x: Value) -> int:
    """In bits, without the sign."""
    return integer_range(x.dtype)[1].bit_length()


def _from_common_bits(
    b: Builder, x: Value, y: Value, bits: Callable[[Value], Value], weights: list[int]
) -> Value:
    both = b.squeeze(b.sum(bits(x) * bits(y) * np.array(weights, x.dtype), -1), -1)
    if b.source.kind != "BitwiseAnd":
        both = (x if b.source.kind == "BitwiseOr" else x - both) + (y - both)
    return b.retype(both, b.source.result.dtype)


@lowering(*_BINARY, needs="Mod")
def bitwise_by_remainders(b: Builder, x: Value, y: Value) -> Value:
    require((width := _width(x)) < 64, "it is on uint64")
    values = np.array([2**k for k in range(width - 1)], I64)

    def bits(number: Value) -> Value:
        """No int64 is twice the highest bit, so comparisons tell that one and the sign."""
        column, top = b.unsqueeze(number, -1), 2 ** (width - 1)
        low = b.retype(b.op("Mod", column, values * 2, fmod=0) >= values, I64)
        negative = b.retype(column < 0, I64)
        return b.concat(
            [low, b.retype(column >= top - negative * top - negative * top, I64), negative], -1
        )

    weights = [*(2**k for k in range(width)), -(2**width)]
    return _from_common_bits(b, b.retype(x, I64), b.retype(y, I64), bits, weights)


@lowering(*_BINARY, tier=Tier.LAST_RESORT)
def bitwise_by_halving(b: Builder, x: Value, y: Value) -> Value:
    width = min(_width(x), _BITS_IN_A_FLOAT)
    halvings = np.array([2.0**-k for k in range(width + 1)], F32)

    def bits(number: Value) -> Value:
        shifted = b.floor(b.unsqueeze(number, -1) * halvings)
        return shifted - 2 * b.floor(shifted * 0.5)

    weights = [*(2**k for k in range(width)), -(2**width)]
    return _from_common_bits(b, b.retype(x), b.retype(y), bits, weights)
