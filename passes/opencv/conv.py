"""Conv, for a kernel that overruns short rows."""

from typing import Any

from onnxc.dialects.onnx import Builder, Value, require
from onnxc.dialects.onnx.dims import surely_at_least
from onnxc.dialects.opencv.conditions import LEAST_STRIDED_ROW
from onnxc.passes.driver.rewrite import ITSELF, lowering


@lowering("Conv", dialect="opencv", needs=ITSELF)
def conv_on_longer_rows(
    b: Builder, x: Value, *parameters: Value, group: int, strides: tuple[int, ...], **_: Any
) -> Value:
    require(group > 1 and strides[-1] == 2, "it is dense, or not of stride 2")
    require(not surely_at_least(x.shape[-1], LEAST_STRIDED_ROW), "its rows are long enough")
    whole_strides = LEAST_STRIDED_ROW // 2
    longer = b.again(b.pad(x, {-1: (0, 2 * whole_strides)}), *parameters)
    return b.slice(longer, x.rank - 1, 0, b.source.result.shape[-1])
