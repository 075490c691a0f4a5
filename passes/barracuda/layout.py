"""Transposes that Barracuda does not mistake for TensorFlow's change of layout."""

from onnxc.dialects.barracuda.conditions import LAYOUT_CHANGES
from onnxc.dialects.onnx import Builder, Value, require
from onnxc.passes.driver.rewrite import lowering

_SWAPS = ((0, 2, 1, 3), (0, 1, 3, 2))


@lowering("Transpose", dialect="barracuda")
def layout_change_as_two_swaps(b: Builder, x: Value, *, perm: tuple[int, ...]) -> Value:
    require(perm in LAYOUT_CHANGES, "it is not to or from channels-last")
    first, second = _SWAPS if perm == LAYOUT_CHANGES[0] else _SWAPS[::-1]
    return b.transpose(b.transpose(x, first), second)
