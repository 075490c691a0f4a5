"""Products that keep clear of the GPU's tiled kernel."""

from onnxc.dialects.onnx import Builder, Value
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering


@lowering("MatMul", tier=Tier.ADAPT, needs=ITSELF, dialect="barracuda")
def matmul_with_a_spare_column(b: Builder, x: Value, y: Value) -> Results:
    """That kernel takes only whole tiles of columns. This needs no Reshape of free sizes."""
    if (x.rank, y.rank) != (3, 2) or (columns := int(y.shape[1])) % 8:
        return None
    return b.slice(x @ b.concat([y, b.slice(y, 1, 0, 1)], 1), 2, 0, columns)
