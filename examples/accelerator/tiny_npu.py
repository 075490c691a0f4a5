"""A new target: an imaginary accelerator with a dozen ops, all on float32 tensors of rank 4.

It declares what the chip runs and nothing else. onnxc's shared lowerings do the rest:

    onnxc --plugin tiny_npu.py --target tiny-npu transformer.onnx -o out.onnx
"""

from onnxc.extend import F32, Op, Target, register_target
from onnxc.extend import conditions as c

NPU = register_target(
    Target(
        "tiny-npu",
        summary="an example accelerator",
        opset=13,
        releases=("1.0", "2.0"),
        always=(c.static_shapes,),
    )
)

float32 = c.data_types(F32)
tensors = (float32, c.all_ranks(4))

# onnxc carries token ids and masks as floats, and pads ranks with axes of size one.
NPU.interface("Input", "Output", when=(float32, c.rank(4), c.static_shapes))

NPU.form("Retype")  # marks values that are carried as floats; these cancel in pairs
NPU.form("Reshape", when=float32)
NPU.form("Add", "Sub", "Mul", "Div", "Max", "MatMul", when=tensors)
NPU.form("Exp", "Sqrt", "Transpose", when=tensors)
NPU.form("Slice", when=(*tensors, c.attribute("step", 1)), otherwise="the DMA engine has no stride")
NPU.form("ReduceSum", "ReduceMax", when=(*tensors, c.one_axis))
NPU.form("Softmax", since="2.0", when=(*tensors, c.last_axis))


def _exp_after_matmul(op: Op) -> int | None:
    return 0 if op.x.made_by("MatMul") else None


NPU.hazard(
    "exp-after-matmul",
    "Exp",
    until="1.0",
    reason="the first chips run an Exp that follows a MatMul in half precision",
    at=_exp_after_matmul,
    separator=lambda b, x: x + 0,
)
