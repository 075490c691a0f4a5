"""Hashable keys for attributes and constants. Weights are never hashed whole."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from onnxc.dialects.onnx import Array

SMALL = 256


def array_key(array: Array) -> Hashable:
    """Equal for equal small arrays, and for views of the same memory."""
    if array.dtype == object:
        return id(array)
    if array.size <= SMALL:
        return array.dtype, array.shape, array.tobytes()
    return array.dtype, array.shape, array.strides, array.__array_interface__["data"][0]


def attrs_key(attrs: Mapping[str, Any]) -> Hashable:
    return tuple([(name, _key(attrs[name])) for name in sorted(attrs)])


def _key(value: Any) -> Hashable:
    if isinstance(value, np.ndarray):
        return array_key(value)
    return repr(value) if isinstance(value, float) else value  # 0.0 is not -0.0
