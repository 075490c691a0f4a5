"""The `barracuda` dialect: what Unity Barracuda computes correctly on every backend."""

from onnxc.dialects.barracuda import (  # noqa: F401
    backend_faults,
    faults,
    forms,
    hazards,
    readings,
    spellings,
)
from onnxc.dialects.barracuda.target import BARRACUDA

__all__ = ["BARRACUDA"]
