"""A Linear layer above rank 2 is lowered to a Gemm between Reshapes. Its bias belongs inside."""

from onnxc.dialects.onnx import Builder, Value
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.helpers.operands import private_producer


@pattern("Add", phase="clean-up")
def fold_bias_past_reshape(b: Builder, x: Value, y: Value) -> Results:
    x, bias = (x, y) if x.is_live else (y, x)
    reshape = None if bias.is_live else private_producer(x, "Reshape")
    gemm = reshape and private_producer(reshape.x, "Gemm")
    if not gemm or len(gemm.values) != 3 or gemm.values[2].splat != 0 or gemm.attrs["beta"] != 1:
        return None
    columns = gemm.result.shape[1:]
    if not (x.shape[-1:] == bias.shape[-1:] == (bias.size,) == columns and bias.rank <= x.rank):
        return None
    biased = b.op("Gemm", *gemm.values[:2], b.reshape(bias, columns), **gemm.attrs)
    return b.reshape(biased, x.shape)
