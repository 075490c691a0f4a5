"""Ops and nodes that each release was measured to throw on, or to miscompute."""

from onnxc.dialects import conditions as c
from onnxc.dialects import node_conditions as n
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import is_float, op_sets
from onnxc.dialects.opencv import node_conditions as cvn
from onnxc.dialects.opencv.target import (
    FIRST_OF_5,
    FIRST_TO_BROADCAST,
    LAST_OF_4,
    LAST_OF_CAFFE_LAYERS,
    OPENCV,
)

wrong = OPENCV.wrong
has_an_empty_name = Condition(
    "an operand is left out by an empty name", lambda node: None in node.inputs
)

for _kind in (
    "And Or Xor BitShift BitwiseAnd BitwiseNot BitwiseOr BitwiseXor IsInf IsNaN Hardmax GatherND "
    "GridSample LpNormalization LpPool NonMaxSuppression NonZero OneHot Attention RMSNormalization "
    "RNN Trilu Unique"
).split():
    wrong(_kind, until=LAST_OF_4, reason=f"OpenCV 4 has no {_kind}")
wrong(
    "Cast",
    until=LAST_OF_4,
    when=Condition(
        "it is from an input of floats to integers or booleans",
        lambda op: op.x.made_by("Input") and is_float(op.x.dtype) and not is_float(op.result.dtype),
    ),
    reason="Cast does nothing, so it never truncates",
)
wrong(
    "Div",
    until=LAST_OF_4,
    when=Condition("it is on integers", lambda op: not is_float(op.x.dtype)),
    reason="integers are divided as floats",
)
wrong("ConvTranspose", until=LAST_OF_4, when=c.rank(3, 5), reason="ConvTranspose takes only images")
wrong(
    "GlobalAveragePool",
    "GlobalMaxPool",
    until=LAST_OF_4,
    when=c.rank(5),
    reason="a global pool leaves the third axis of a volume",
)

OPENCV.misreads(
    "Mul",
    since=LAST_OF_CAFFE_LAYERS,
    written=cvn.resembles_hard_swish,
    reason="a product with the HardSigmoid of another tensor is taken for HardSwish",
)
OPENCV.misreads(
    written=Condition("an attribute is an empty list", lambda node: () in node.given.values()),
    reason="an attribute that is an empty list cannot be read",
)
OPENCV.misreads(
    "Conv",
    "ConvTranspose",
    until="4.12.0",
    written=n.lacks("kernel_shape"),
    reason="the kernel's shape is not taken from the weights",
)
OPENCV.misreads(
    "Pad",
    "Resize",
    until=LAST_OF_CAFFE_LAYERS,
    written=has_an_empty_name,
    reason="an operand with an empty name is looked up",
)
OPENCV.misreads(
    "Transpose", until="4.5.4", written=n.lacks("perm"), reason="with no perm, nothing is moved"
)
OPENCV.misreads(
    "Resize",
    until="4.4.0",
    written=(n.at_most_operands(3), Condition("it has a roi", lambda node: node.opset >= 11)),
    reason="its scales are read as sizes",
)
OPENCV.misreads(
    "Slice",
    until="4.5.1",
    written=Condition("it has a step", lambda node: {*(node.parameter("steps") or ())} - {1}),
    reason="a step other than 1 is rejected",
)
OPENCV.misreads("Mean", until="4.10.0", reason="there is no such layer")
OPENCV.misreads(
    "Resize",
    until="4.4.0",
    written=n.lacks("coordinate_transformation_mode"),
    reason="it has no default for coordinate_transformation_mode",
)
OPENCV.misreads(
    "Slice",
    until="4.8.1",
    written=has_an_empty_name,
    reason="an operand with an empty name is looked up",
)
OPENCV.misreads(
    *op_sets.COMPARISONS,
    since=FIRST_TO_BROADCAST,
    until="4.8.1",
    written=Condition(
        "it has a constant of integers",
        lambda node: (
            not node.folded and any(not x.is_live and not is_float(x.dtype) for x in node.values)
        ),
    ),
    reason="a constant of integers is read as floats",
)
OPENCV.misreads(
    "Output",
    until=FIRST_TO_BROADCAST,
    written=cvn.raw_doubles,
    reason="a float64 constant that is stored as raw bytes cannot be read",
)
OPENCV.misreads(
    "Output",
    since=FIRST_OF_5,
    until=FIRST_OF_5,
    written=cvn.shapeless_outputs,
    reason="an output that declares no shape cannot be read",
)
