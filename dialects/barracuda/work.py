"""Where Burst's kernels do more than the op needs."""

from onnxc.dialects.costs import Job, usual_job
from onnxc.dialects.onnx import Op, ceildiv, product
from onnxc.dialects.onnx.dims import typical

_ROWS_IN_A_BLOCK = 16


def job(op: Op) -> Job:
    kernel, work = usual_job(op)
    if op.kind == "Conv" and kernel.endswith(" dilated"):  # the importer fills it up with zeros
        taps = op.values[1].shape[2:]
        reach = [(k - 1) * d + 1 for k, d in zip(taps, op.attrs["dilations"], strict=True)]
        more = typical(product(reach)) / typical(product(taps))
        return kernel.removesuffix(" dilated"), work._replace(products=work.products * more)
    if op.kind == "MatMul" and op.result.rank > 2:
        rows = max(typical(op.result.shape[-2]), 1)
        more = int(ceildiv(rows, _ROWS_IN_A_BLOCK)) * _ROWS_IN_A_BLOCK / rows
        return kernel, work._replace(products=work.products * more)
    return kernel, work
