"""The `opencv` dialect: what OpenCV's DNN module computes correctly on the CPU."""

from onnxc.dialects.opencv import (  # noqa: F401
    false_attention,
    false_idioms,
    faults,
    forms_4,
    forms_5,
    hazards,
    own_ops,
    quantized,
    readings_4,
    readings_5,
    spellings,
)
from onnxc.dialects.opencv.target import OPENCV

__all__ = ["OPENCV"]
