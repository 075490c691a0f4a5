"""What serves every op that slides a window."""

from typing import Any

from onnxc.dialects.onnx import Builder, Value, op_sets, require
from onnxc.passes.driver.rewrite import Tier, lowering


@lowering("Conv", "ConvTranspose", *op_sets.POOLS, tier=Tier.ADAPT)
def window_on_one_row(b: Builder, x: Value, *parameters: Value, **attrs: Any) -> Value:
    require(x.rank == 3, "it is not one-dimensional")
    before, after = attrs["pads"]
    # On a single row any stride will do, and some runtimes want the two to be equal.
    changes = {"pads": (0, before, 0, after), "strides": attrs["strides"] * 2}
    for name, neutral in (("kernel_shape", 1), ("dilations", 1), ("output_padding", 0)):
        if name in attrs:
            changes[name] = (neutral, *attrs[name])
    operands = [b.unsqueeze(v, 2) if v.rank == 3 else v for v in (x, *parameters)]
    return b.squeeze(b.again(*operands, **changes), 2)
