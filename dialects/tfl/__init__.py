"""The `tfl` dialect: what TFLite's builtin ops compute, and the file that holds them."""

from onnxc.dialects.tfl import forms  # noqa: F401
from onnxc.dialects.tfl.target import TFL

__all__ = ["TFL"]
