"""The `opencv` dialect: what OpenCV's DNN module computes correctly on the CPU."""

from onnxc.dialects.opencv import forms, hazards, own_ops, readings, spellings  # noqa: F401
from onnxc.dialects.opencv.target import OPENCV

__all__ = ["OPENCV"]
