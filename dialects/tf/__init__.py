"""The `tf` dialect: what onnx-tf turns into a correct SavedModel, and TFLite then takes."""

from onnxc.dialects.tf import forms, hazards, own_ops, readings, spellings  # noqa: F401
from onnxc.dialects.tf.target import TF, TFLITE

__all__ = ["TF", "TFLITE"]
