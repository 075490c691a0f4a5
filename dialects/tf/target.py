"""The two targets. Both go through onnx-tf 1.10, and `tflite` is the stricter."""

import keyword
import re
from collections.abc import Sequence

from onnxc.dialects.conditions import not_empty
from onnxc.dialects.registry import register_target
from onnxc.dialects.target import Target

# The first at which a Reshape can be a plain `tf.reshape`, and the last that has every handler.
_OPSET = 14

_PIPELINE = (
    "carry-as-float{target=$},fit-ranks{target=$},fit-names{target=$},lower{target=$},"
    "clean-up{target=$},channels-last{target=$},clean-up{target=$},"
    "slices-as-splits{target=$},separate-hazards{target=$}"
)


def _keyword_argument(name: str, earlier: Sequence[str]) -> str:
    """Each input becomes a parameter of a Python method, and a tensor named in lower case."""
    name = re.sub(r"[^A-Za-z0-9_]", "_", name)
    if not name[:1].isalpha() or name == "self" or keyword.iskeyword(name):
        name = f"input_{name.lstrip('_')}"
    while name.lower() in map(str.lower, earlier):
        name += "_"
    return name


TF = register_target(
    Target(
        "tf",
        aliases=("tensorflow", "onnx-tf"),
        summary="a TensorFlow SavedModel, through onnx-tf 1.10",
        opset=_OPSET,
        pipeline=_PIPELINE,
        runtime="tf",
        always=(not_empty,),
        input_name=_keyword_argument,
    )
)

TFLITE = register_target(
    Target(
        "tflite",
        aliases=("tf-lite", "tensorflow-lite", "litert"),
        extends=TF.dialect,
        summary="TensorFlow Lite with builtin ops only, from that SavedModel",
        opset=_OPSET,
        pipeline=_PIPELINE,
        runtime="tflite",
        always=(not_empty,),
        divides_sizes=False,  # onnx-tf divides integers as float64, which TFLite lacks
        input_name=_keyword_argument,
    )
)

BOTH = (TF, TFLITE)
