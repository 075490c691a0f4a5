"""TFLite takes no index that counts from the end."""

from onnxc.dialects.onnx import Builder, Value, is_static
from onnxc.dialects.onnx.ranges import is_nonnegative
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering


@lowering("Gather", tier=Tier.FIRST, needs=ITSELF, dialect="tfl")
def gather_modulo_the_length(b: Builder, x: Value, indices: Value, *, axis: int) -> Results:
    if is_nonnegative(indices) or not is_static((length := x.shape[axis],)) or not length:
        return None
    return b.again(x, b.op("Mod", indices, b.const(int(length), indices.dtype), fmod=0))
