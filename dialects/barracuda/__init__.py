"""The `barracuda` dialect: what Unity Barracuda computes correctly on its reference backend."""

from onnxc.dialects.barracuda import forms, hazards  # noqa: F401
from onnxc.dialects.barracuda.target import BARRACUDA

__all__ = ["BARRACUDA"]
