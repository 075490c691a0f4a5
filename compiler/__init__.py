"""onnxc compiles ONNX models into files that a given runtime computes correctly.

Names are imported on first use, so that `onnxc --help` loads neither numpy nor onnx.
`onnxc.extend` has what a plugin needs.
"""

import importlib
from typing import TYPE_CHECKING, Any

from onnxc.dialects.errors import InputError, LegalizationError, OnnxcError, VerificationError

if TYPE_CHECKING:
    from onnxc.api import check, compile
    from onnxc.checking.findings import CheckResult
    from onnxc.pipelines.plugins import load_plugin
    from onnxc.results.result import CompileResult
    from onnxc.verification.diagnosis import Mismatch

__all__ = [
    "CheckResult",
    "CompileResult",
    "InputError",
    "LegalizationError",
    "Mismatch",
    "OnnxcError",
    "VerificationError",
    "check",
    "compile",
    "load_plugin",
]

_HOMES = {
    "CheckResult": "checking.findings",
    "CompileResult": "results.result",
    "Mismatch": "verification.diagnosis",
    "check": "api",
    "compile": "api",
    "load_plugin": "pipelines.plugins",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version(__name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
