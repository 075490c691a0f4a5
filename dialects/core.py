"""The core subset. Every other op lowers to it, so a target that runs it runs any model."""

from onnxc.dialects.conditions import attribute, constant, each, rank
from onnxc.dialects.target import Profile, Target

CORE = Target(
    "core",
    opset=18,
    summary="the core subset",
    pipeline="lower{target=$},clean-up{target=$}",
    runtime="onnxruntime",
)
CORE_PROFILE = Profile(CORE, (), CORE.name)

CORE.form("Add", "Sub", "Mul", "Div", "Max", "Min", "Clip", "Relu")
CORE.form("Sqrt", "Exp", "Log", "Sin", "Cos", "Floor", "Round", "Sigmoid", "Tanh")
CORE.form("Less", "Equal", "And", "Or", "Not", "Where", "Cast", "Retype")
CORE.form("Reshape", "Transpose", "Slice", "Concat", "Expand", "Gather", "Dims", "Range")
CORE.form("Pad", when=attribute("mode", "constant"))
CORE.form("ReduceSum", "ReduceMax", "MatMul")
CORE.form("Conv", when=(rank(4), constant(1, 2), each("dilations", 1)))

# The ops that do not lower to the core, by reason. On constants they still fold.
NOT_LOWERED = {
    "a size depends on the data, so `bound-sizes` pads it": "NonMaxSuppression NonZero Unique",
    "they are random, so `noise-as-inputs` takes them": "RandomNormalLike RandomUniformLike",
    "they work on bits, which float32 does not keep": "BitCast DequantizePacked",
    "they work on text or encoded files": (
        "ImageDecoder RegexFullMatch StringConcat StringNormalizer StringSplit TfIdfVectorizer"
    ),
    "an optional value is not a tensor": "Optional OptionalGetElement OptionalHasElement",
    "its operands are always constants": "MelWeightMatrix",
}
