"""The `onnx` dialect: one meaning for each op, and an explicit type for each value."""

from onnxc.dialects.errors import Decline, require
from onnxc.dialects.onnx.builder import Builder
from onnxc.dialects.onnx.dims import Dim, Shape, ceildiv, is_static, product, static
from onnxc.dialects.onnx.ir import Array, Op, Value
from onnxc.dialects.onnx.tensor_type import (
    BOOL,
    F16,
    F32,
    F64,
    I32,
    I64,
    DType,
    TensorType,
    is_float,
    is_integer,
    tensor,
)

__all__ = [
    "BOOL",
    "F16",
    "F32",
    "F64",
    "I32",
    "I64",
    "Array",
    "Builder",
    "DType",
    "Decline",
    "Dim",
    "Op",
    "Shape",
    "TensorType",
    "Value",
    "ceildiv",
    "is_float",
    "is_integer",
    "is_static",
    "product",
    "require",
    "static",
    "tensor",
]
