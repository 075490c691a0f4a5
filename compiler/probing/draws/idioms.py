"""Chains that runtimes fuse, drawn so that many are near misses."""

import math
from collections.abc import Callable

from onnxc.dialects.onnx import F32
from onnxc.probing.draws import elementwise, layers, movement
from onnxc.probing.sketch import Sketch, Tensor, need

# Steps of `OpType operand ...`. An operand is the place of an earlier value, or a number.
IDIOMS = {
    "softplus": "Exp 0; Add 1.0 1; Log 2",
    "mish": "Softplus 0; Tanh 1; Mul 0 2",
    "swish": "Sigmoid 0; Mul 0 1",
    "hard-swish": "HardSigmoid 0; Mul 0 1",
    "celu": "Div 0 2.0; Elu 1; Mul 2.0 2",
    "gelu": f"Div 0 {math.sqrt(2)}; Erf 1; Add 2 1.0; Mul 0 3; Mul 4 0.5",
    "gelu-by-tanh": "Mul 0 0; Mul 0 1; Mul 0.044715 2; Add 0 3; Mul 0.7978846 4; Tanh 5; "
    "Add 1.0 6; Mul 0 7; Mul 0.5 8",
    "softmax": "Exp 0; ReduceSum 1; Div 1 2",
    "shifted-softmax": "ReduceMax 0; Sub 0 1; Exp 2; ReduceSum 3; Div 3 4",
    "log-softmax": "ReduceMax 0; Sub 0 1; Exp 2; ReduceSum 3; Log 4; Sub 2 5",
    "scaled-softmax": "Mul 0 0.5; Softmax 1",
    "layer-norm": "ReduceMean 0; Sub 0 1; Pow 2 2.0; ReduceMean 3; Add 4 0.01; Sqrt 5; Div 2 6; "
    "Mul 7 row; Add 8 row",
    "l2-norm": "ReduceL2 0; Div 0 1",
    "l2-norm-by-power": "Pow 0 2.0; ReduceSum 1; Sqrt 2; Add 3 0.01; Div 0 4",
    "l2-norm-by-max": "Mul 0 0; ReduceSum 1; Max 2 0.01; Sqrt 3; Reciprocal 4; Mul 0 5",
    "l2-norm-by-clip": "Mul 0 0; ReduceSum 1; Clip 2; Sqrt 3; Div 1.0 4; Mul 0 5",
    "batch-norm": "Sqrt var; Div 1.0 1; Mul row 2; Mul row 3; Sub row 4; Mul 0 3; Add 6 5",
    "dense": "MatMul 0; Add 1 any; Relu 2",
    "scores": "Transpose 0; MatMul 1; Mul 2 0.5; Softmax 3",
    "residual": "Conv 0; Add 1 any; Relu 2",
    "conv-affine": "Conv 0; Mul 1 any; Add 2 any",
    "conv-norm": "Conv 0; BatchNormalization 1; Clip 2",
    "norm-affine": "BatchNormalization 0; Mul 1 any; Sub 2 any",
    "affine": "Mul 0 any; Add 1 any; Div 2 any",
    "conv-between": "Conv 0; Div 1 any; Conv 2",
    "padded-conv": "Pad 0; Conv 1; PRelu 2",
    "squeeze-excite": "GlobalAveragePool 0; Conv 1; Sigmoid 2; Mul 0 3",
    "attention": "MatMul 0; Div 1 2.0; Add 2 any; Softmax 3; MatMul 4",
    "twin-products": "MatMul 0; MatMul 0; Add 1 any; Add 3 2",
    "twin-convs": "Conv 0; Conv 0; Relu 2; Add 1 3",
    "pooled": "Conv 0; Relu 1; MaxPool 2; Flatten 3; Gemm 4",
    "shuffle": "Reshape 0; Transpose 1; Reshape 2",
    "transposes": "Transpose 0; Transpose 1; Relu 2",
}
_DRAWN_AS_EVER: dict[str, Callable[[Sketch, str, Tensor], Tensor]] = {
    "BatchNormalization": layers.channel_norm,
    "Clip": elementwise.clip,
    "Conv": layers.conv,
    "Flatten": movement.flatten,
    "Gemm": layers.gemm,
    "MaxPool": lambda s, op_type, x: layers.pool(s, op_type, x)[0],
    "MatMul": layers.matmul,
    "PRelu": elementwise.prelu,
    "Pad": movement.pad,
    "Reshape": movement.reshape,
    "Softmax": elementwise.along_axis,
    "Transpose": movement.transpose,
}
_SLIP = 0.1  # the chance that an operand is not the idiom's


def idiom(s: Sketch, name: str, x: Tensor) -> Tensor:
    need(x.dtype == F32 and x.rank)
    axes = s.one_of([x.rank - 1], [-1], [s.between(0, x.rank - 1)], [*range(x.rank)][-2:])
    values = [x]
    for step in IDIOMS[name].split("; "):
        op_type, *words = step.split()
        operands = [_operand(s, word, values) for word in words]
        if op_type in _DRAWN_AS_EVER:
            values.append(_DRAWN_AS_EVER[op_type](s, op_type, *operands))
        elif op_type.startswith("Reduce"):
            values.append(s.op(op_type, *operands, axes=axes, keepdims=1))
        elif op_type == "HardSigmoid":
            values.append(
                s.op(
                    op_type, *operands, alpha=s.one_of(1 / 6, 1 / 6, 0.2), beta=s.one_of(None, 0.5)
                )
            )
        else:
            values.append(s.op(op_type, *operands[:: -1 if s.chance(_SLIP) else 1]))
    return values[-1]


def _operand(s: Sketch, word: str, values: list[Tensor]) -> Tensor:
    x = values[0]
    if word == "any":
        return elementwise.partner(s, values[-1], constant=0.7)
    if word in ("row", "var"):
        shape = elementwise.partner_shape(s, x.shape) if s.chance(2 * _SLIP) else x.shape[-1:]
        return s.given(s.uniform(shape, 0.5, 2), 1 - _SLIP)
    if "." in word:
        return s.const(s.one_of(1.5, -0.5) if s.chance(_SLIP) else float(word), F32)
    value = values[int(word)]
    is_latest = value is values[-1]
    return s.live(s.values(value.shape)) if not is_latest and s.chance(2 * _SLIP) else value
