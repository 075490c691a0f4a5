"""The text of an attribute's value, and the xDSL attribute that stands for one."""

import base64
import math
from typing import Any

import numpy as np
from xdsl.ir import Data
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from onnxc.dialects.onnx.dims import static
from onnxc.dialects.onnx.tensor_type import (
    Array,
    element_name,
    is_float,
    parse_dim,
    parse_element,
    parse_type,
    tensor,
)

INLINE_ELEMENTS = 64


class ElidingPrinter(Printer):
    """Prints `elided` for large constants. Such text is for reading and does not parse."""


class PlainAttribute(Data[Any]):
    """A plain value as xDSL's own tools see it: `#onnx.plain<[1, 2]>`."""

    name = "onnx.plain"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlainAttribute) and _same(self.data, other.data)

    def __hash__(self) -> int:
        return hash(self.data.shape if isinstance(self.data, np.ndarray) else repr(self.data))

    def print_parameter(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            print_value(self.data, printer)

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Any:
        with parser.in_angle_brackets():
            return parse_value(parser)


def _same(a: Any, b: Any) -> bool:
    """By the bits, so that NaN is itself and 0.0 is not -0.0."""
    if not (isinstance(a, np.ndarray) and isinstance(b, np.ndarray)):
        return type(a) is type(b) and repr(a) == repr(b)
    if (a.dtype, a.shape) != (b.dtype, b.shape):
        return False
    return bool(a.tolist() == b.tolist() if a.dtype == object else a.tobytes() == b.tobytes())


def print_value(value: Any, printer: Printer) -> None:
    if isinstance(value, tuple):
        with printer.in_square_brackets():
            printer.print_list(value, lambda item: print_value(item, printer))
    elif isinstance(value, str):
        printer.print_string_literal(value)
    elif isinstance(value, np.ndarray):
        _print_array(value, printer)
    elif isinstance(value, np.dtype):
        printer.print_string(f"element<{element_name(value)}>")
    elif isinstance(value, float):
        printer.print_string(_float_text(value))
    elif isinstance(value, int):
        printer.print_string(str(int(value)))
    else:
        printer.print_string(f"dim<{value}>")


def _float_text(value: Any) -> str:
    mantissa, e, exponent = str(value).partition("e")
    bare = "." not in mantissa and math.isfinite(value)  # MLIR reads 1e-05 as two tokens
    return mantissa + ".0" * bare + e + exponent


def _print_array(array: Array, printer: Printer) -> None:
    type = tensor(array.dtype, array.shape)
    if array.size <= INLINE_ELEMENTS or array.dtype == object:
        printer.print_string(f"dense<{type}, ")
        if is_float(array.dtype):
            numbers = array if array.dtype.kind == "f" else array.astype(np.float32)
            printer.print_string(f"[{', '.join(map(_float_text, numbers.flat))}]")
        else:
            print_value(tuple(array.ravel().tolist()), printer)
        printer.print_string(">")
    elif isinstance(printer, ElidingPrinter):
        printer.print_string("elided")
    else:
        printer.print_string(f'blob<{type}, "{base64.b64encode(array.tobytes()).decode()}">')


def parse_value(parser: AttrParser) -> Any:
    items = parser.parse_optional_comma_separated_list(
        parser.Delimiter.SQUARE, lambda: parse_value(parser)
    )
    if items is not None:
        return tuple(items)
    if (text := parser.parse_optional_str_literal()) is not None:
        return text
    sign = -1 if parser.parse_optional_punctuation("-") else 1
    if (number := parser.parse_optional_number()) is not None:
        return sign * number
    word = parser.parse_identifier(context_msg=" or a number")
    if word in ("inf", "nan"):
        return sign * float(word)
    if word not in ("dim", "element", "dense", "blob"):
        parser.raise_error(f"'{word}' does not start an attribute")
    with parser.in_angle_brackets():
        if word == "dim":
            return parse_dim(parser)
        if word == "element":
            return parse_element(parser)
        type = parse_type(parser)
        parser.parse_punctuation(",")
        content = parse_value(parser)
        if word == "blob":
            array = np.frombuffer(base64.b64decode(content), type.dtype)
        else:
            array = np.array(content).astype(type.dtype)
        return array.reshape(static(type.shape))
