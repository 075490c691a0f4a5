"""Integers that TensorFlow only stores are computed in a wider type, which stays exact."""

from typing import Any

from onnxc.dialects.onnx import I32, I64, Builder, Value, is_integer, op_sets
from onnxc.passes.rewrite import ITSELF, Results, Tier, lowering

_MAY_WRAP = ("Add", "Sub", "Mul", "Neg", "CumSum", "ReduceSum")
_STAY_IN_RANGE = (
    *op_sets.COMPARISONS,
    *"Max Min Mod Where ReduceMax ReduceMin Reshape Transpose Slice Concat Tile Gather".split(),
)


@lowering(*_MAY_WRAP, *_STAY_IN_RANGE, tier=Tier.FIRST, needs=ITSELF, dialect="tf")
def compute_as_wide_integers(b: Builder, *operands: Value, **_: Any) -> Results:
    kind, result = b.source.kind, b.source.result
    narrow = operands[1 if kind == "Where" else 0].dtype
    if not is_integer(narrow) or narrow in (I32, I64):
        return None
    if narrow.itemsize == 8:
        b.approximate("uint64 is computed as int64: exact below 2^63")
    wide = I32 if narrow.itemsize < 4 else I64
    y = b.again(*(b.retype(x, wide) if x.dtype == narrow else x for x in operands))
    return b.cast(y, narrow) if kind in _MAY_WRAP else b.retype(y, result.dtype)
