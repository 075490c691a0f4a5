"""What exporters write, and OpenCV runs as it stands, beyond the forms that onnxc writes."""

from functools import partial

from onnxc.dialects import conditions as c
from onnxc.dialects.onnx import BOOL, F32, I32, I64, Op, op_sets
from onnxc.dialects.opencv.target import FIRST_OF_5, LAST_OF_4, OPENCV
from onnxc.dialects.target import Condition


def _is_flattened_image(op: Op) -> bool:
    return op.x.rank == 4 and op.result.rank == 2 and op.result.shape[0] == op.x.shape[0]


def _ranks(least: int, most: int, scalars: bool = False) -> Condition:
    def holds(op: Op) -> bool:
        tensors = [v for v in (*op.values, *op.results) if v.is_live or not scalars]
        return all(least <= v.rank <= most for v in tensors)

    return Condition(f"ranks are from {least} to {most}", holds)


evaluated = Condition("it is all constants", lambda op: op.kind == "Constant")
small_integers = Condition(
    "it is a short list of integers", lambda op: op.result.dtype == I64 and op.result.rank <= 1
)
computed = (c.data_types(F32), c.live(0), c.static_shapes)
forwards = Condition("its steps go forwards", lambda op: op.attrs.get("step", 1) > 0)
one_more_axis = Condition("it adds one axis", lambda op: op.result.rank == op.x.rank + 1)
on_last_axis = Condition("it is on the last axis", lambda op: op.attrs.get("axis") == op.x.rank - 1)
full_first = Condition("the first operand is full size", lambda op: op.x.shape == op.result.shape)
weight_matrix = Condition(
    "the second operand is a constant matrix",
    lambda op: not op.values[1].is_live and op.values[1].rank == 2,
)

OPENCV.reads("Flatten", when=(*computed, Condition("it flattens an image", _is_flattened_image)))

reads = partial(OPENCV.reads, since="4.10.0", until=LAST_OF_4)
reads("Shape", "Gather", "Unsqueeze", "Concat", when=(evaluated, small_integers))
reads("Reshape", "Squeeze", "Transpose", when=(*computed, _ranks(2, 6)))
reads("Unsqueeze", when=(*computed, _ranks(2, 6), one_more_axis))
reads("Softmax", when=(*computed, _ranks(2, 5), on_last_axis))
reads("Relu", "Sigmoid", "Tanh", "Exp", "Sqrt", "Erf", when=(*computed, _ranks(2, 5)))
reads("Add", "Sub", "Mul", "Div", when=(*computed, _ranks(2, 5, scalars=True), full_first))
reads("Concat", when=(*computed, c.all_live, _ranks(2, 5)))
reads("MatMul", when=(*computed, _ranks(2, 4), weight_matrix))

reads = partial(OPENCV.reads, since=FIRST_OF_5)
typed = (c.data_types(F32, I32, I64, BOOL), c.some_live)
floats = (c.data_types(F32), c.some_live)
reads(
    *"Add Cast Concat ConstantOfShape Div Equal Expand Gather Identity Mul Range".split(),
    *"Reshape Shape Slice Squeeze Sub Transpose Unsqueeze Where".split(),
    when=evaluated,
)
reads(
    *"Concat Dropout Expand Flatten Gather Identity Reshape Slice Split Squeeze Tile".split(),
    *"Transpose Unsqueeze Where".split(),
    when=(*typed, forwards),
)
reads(
    *"Abs Cos Elu Erf Exp Floor Gelu HardSigmoid HardSwish LeakyRelu Log Neg".split(),
    *"Reciprocal Relu Sigmoid Sin Sqrt Tanh Add Sub Mul Div Pow Max Min".split(),
    *"Gemm MatMul Softmax GlobalAveragePool LayerNormalization".split(),
    *"ReduceMax ReduceMean ReduceSum".split(),
    *op_sets.COMPARISONS,
    when=(*floats, c.one_result),
)
