"""The one type of the dialect: an element type and a shape with named dimensions."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias, cast

import ml_dtypes
import numpy as np
from numpy.typing import DTypeLike, NDArray
from xdsl.ir import Data, TypeAttribute
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from onnxc.dialects.onnx.dims import FUNCTIONS, Dim, Shape, static, symbol

Array: TypeAlias = NDArray[Any]
DType: TypeAlias = np.dtype[Any]

F16, F32, F64 = np.dtype("float16"), np.dtype("float32"), np.dtype("float64")
I32, I64, BOOL = np.dtype("int32"), np.dtype("int64"), np.dtype("bool")

_SHORT_NAMES = {
    f"{long}{bits}": f"{long[0]}{bits}"
    for long in ("float", "int", "uint")
    for bits in (2, 4, 8, 16, 32, 64)
} | {"bfloat16": "bf16", "object": "string"}


def element_name(dtype: DType) -> str:
    return _SHORT_NAMES.get(dtype.name, dtype.name)


def element_named(name: str) -> DType:
    long = next((long for long, short in _SHORT_NAMES.items() if short == name), name)
    return np.dtype(getattr(ml_dtypes, long, long))


@lru_cache
def is_float(dtype: DType) -> bool:
    return "float" in dtype.name


@lru_cache
def is_integer(dtype: DType) -> bool:
    return "int" in dtype.name


def integer_range(dtype: DType) -> tuple[int, int]:
    if dtype == BOOL:
        return 0, 1
    limits = ml_dtypes.iinfo(dtype)
    return int(limits.min), int(limits.max)


def extremes(dtype: DType) -> tuple[float, float]:
    return (-math.inf, math.inf) if is_float(dtype) else integer_range(dtype)


class TensorType(Data[tuple[DType, Shape]], TypeAttribute):
    """Written `f32[batch, 3, 8]`. Make one with `tensor`."""

    name = "onnx.tensor"

    @property
    def dtype(self) -> DType:
        return self.data[0]

    @property
    def shape(self) -> Shape:
        return self.data[1]

    def __str__(self) -> str:
        return f"{element_name(self.dtype)}[{', '.join(map(str, self.shape))}]"

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self}>")

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[DType, Shape]:
        with parser.in_angle_brackets():
            return parse_type(parser).data


def tensor(dtype: DTypeLike, shape: Iterable[Dim]) -> TensorType:
    return _interned(cast(Any, dtype), tuple(shape))


@lru_cache(maxsize=1 << 16)
def _interned(dtype: Any, shape: Shape) -> TensorType:
    plain = tuple(int(dim) if isinstance(dim, np.integer) else dim for dim in shape)
    return TensorType((np.dtype(dtype), plain))


def parse_type(parser: AttrParser) -> TensorType:
    dtype = parse_element(parser)
    return tensor(
        dtype, parser.parse_comma_separated_list(parser.Delimiter.SQUARE, lambda: parse_dim(parser))
    )


def parse_element(parser: AttrParser) -> np.dtype[Any]:
    name = parser.parse_identifier()
    try:
        return element_named(name)
    except TypeError:
        parser.raise_error(f"'{name}' is not an element type")


def parse_dim(parser: AttrParser) -> Dim:
    total: Dim = 0
    sign: str = parser.parse_optional_punctuation("-") or "+"
    while sign:
        term = _parse_factor(parser)
        while parser.parse_optional_punctuation("*"):
            term = term * _parse_factor(parser)
        total = total + term if sign == "+" else total - term
        sign = (
            parser.parse_optional_punctuation("+") or parser.parse_optional_punctuation("-") or ""
        )
    return total


def _parse_factor(parser: AttrParser) -> Dim:
    if (number := parser.parse_optional_integer(allow_boolean=False)) is not None:
        return number
    if (quoted := parser.parse_optional_str_literal()) is not None:
        return symbol(quoted)
    name = parser.parse_identifier(context_msg=" for a dimension")
    arguments = parser.parse_optional_comma_separated_list(
        parser.Delimiter.PAREN, lambda: parse_dim(parser)
    )
    if arguments is None:
        return symbol(name)
    if name == "ratio":
        return cast(Dim, Fraction(*static(arguments)))
    if name not in FUNCTIONS:
        parser.raise_error(f"'{name}' is not a function of dimensions")
    return FUNCTIONS[name](*arguments)
