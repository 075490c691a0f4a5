"""Ops that Barracuda was measured to throw on or to miscompute, however they are written."""

from collections.abc import Callable

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda.target import BARRACUDA, V2
from onnxc.dialects.barracuda.windows import is_depthwise
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, is_float

POOLS = ("MaxPool", "AveragePool")
CONVS = ("Conv", "ConvTranspose")


def wrong(*kinds: str, reason: str, when: Callable[[Op], object], **releases: str) -> None:
    BARRACUDA.wrong(*kinds, reason=reason, **releases, when=Condition(reason, when))


def _is_oblong(op: Op, name: str) -> bool:
    return op.x.rank == 4 and len(set(op.attrs[name])) > 1


wrong("Input", reason="an input of rank 6 or more fails", when=lambda op: op.result.rank > 5)

wrong(
    "Div",
    "ReduceMean",
    reason="integers are divided as floats",
    when=lambda op: not is_float(op.x.dtype),
)
wrong(
    "Where",
    reason="the result takes the shape of the condition",
    when=lambda op: op.x.size != op.result.size,
    until=V2,
)
wrong("Asinh", reason="log(x + √(x² + 1)) cancels for a large negative x", when=bool)
wrong("Pad", reason="only images are padded rightly", when=lambda op: op.x.rank < 4)
wrong("MatMul", reason="MatMul fails past rank 4", when=lambda op: op.result.rank > 4)
wrong("Gemm", reason="alpha is ignored", when=lambda op: op.attrs["alpha"] != 1)
wrong("LSTM", reason="the direction is ignored", when=lambda op: op.attrs["direction"] != "forward")
wrong(
    *CONVS,
    "BatchNormalization",
    "InstanceNormalization",
    reason="weights that are computed are not loaded",
    when=lambda op: not c.constant(1, 2, 3, 4).holds(op),
)
wrong(
    *CONVS,
    *POOLS,
    reason="height and width are swapped in the strides",
    when=lambda op: _is_oblong(op, "strides"),
)
wrong(
    "Conv",
    reason="every grouped Conv is taken to be depthwise",
    when=lambda op: op.attrs["group"] > 1 and not is_depthwise(op),
)
wrong("ConvTranspose", reason="the group is ignored", when=lambda op: op.attrs["group"] > 1)
wrong("ConvTranspose", *POOLS, reason="it takes no volume", when=lambda op: op.x.rank > 4)
wrong(
    *POOLS,
    reason="height and width are swapped in the kernel",
    when=lambda op: _is_oblong(op, "kernel_shape"),
)
wrong(
    "ConvTranspose",
    *POOLS,
    reason="the dilations are ignored",
    when=lambda op: max(op.attrs["dilations"]) > 1,
)
wrong(
    "AveragePool", reason="padding is never counted", when=lambda op: op.attrs["count_include_pad"]
)
