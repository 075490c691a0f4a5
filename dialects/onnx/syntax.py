"""The text of an op: `%1 = onnx.Softmax(%0) {axis = 1} : f32[batch, 10]`."""

import base64
import math
from fractions import Fraction
from typing import Any, cast

import numpy as np
from xdsl.ir import Region
from xdsl.parser import AttrParser, Parser
from xdsl.printer import Printer

from onnxc.dialects.onnx.dims import FUNCTIONS, Dim, static, symbol
from onnxc.dialects.onnx.ir import Array, Op, Value
from onnxc.dialects.onnx.tensor_type import (
    TensorType,
    element_name,
    element_named,
    is_float,
    tensor,
)

INLINE_ELEMENTS = 64
_SQUARE, _PARENS, _BRACES = (
    Parser.Delimiter.SQUARE,
    Parser.Delimiter.PAREN,
    Parser.Delimiter.BRACES,
)


class ElidingPrinter(Printer):
    """Prints `elided` for large constants. Such text is for reading and does not parse."""


def print_op(op: Op, printer: Printer) -> None:
    def print_operand(value: Value | None) -> None:
        if value is None:
            printer.print_string("none")
        else:
            printer.print_ssa_value(value)

    with printer.in_parens():
        printer.print_list(op.inputs, print_operand)
    if op.regions:
        printer.print_regions(op.regions)
    if op.attrs:
        printer.print_string(" ")
        with printer.in_braces():
            printer.print_list(sorted(op.attrs), lambda key: _print_entry(op, key, printer))
    if op.results:
        printer.print_string(" : " + ", ".join(str(result.type) for result in op.results))


def _print_entry(op: Op, key: str, printer: Printer) -> None:
    printer.print_string(f"{key} = ")
    _print_attribute(op.attrs[key], printer)


def _print_attribute(value: Any, printer: Printer) -> None:
    if isinstance(value, tuple):
        with printer.in_square_brackets():
            printer.print_list(value, lambda item: _print_attribute(item, printer))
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
            _print_attribute(tuple(array.ravel().tolist()), printer)
        printer.print_string(">")
    elif isinstance(printer, ElidingPrinter):
        printer.print_string("elided")
    else:
        printer.print_string(f'blob<{type}, "{base64.b64encode(array.tobytes()).decode()}">')


def parse_op(kind: str, parser: Parser) -> Op:
    def parse_operand() -> Value | None:
        if parser.parse_optional_keyword("none"):
            return None
        name = parser.parse_unresolved_operand()
        defined = parser.ssa_values.get(name.operand_name, ())
        value = defined[name.index] if name.index < len(defined) else None
        if not isinstance(value, Value):
            parser.raise_error("an operand must be the result of an earlier op")
        return value

    def parse_entry() -> tuple[str, Any]:
        key = parser.parse_identifier()
        parser.parse_punctuation("=")
        return key, _parse_attribute(parser)

    inputs = parser.parse_comma_separated_list(_PARENS, parse_operand)
    regions: list[Region] = parser.parse_region_list()
    attrs = dict(parser.parse_optional_comma_separated_list(_BRACES, parse_entry) or ())
    types = []
    if parser.parse_optional_punctuation(":"):
        types = parser.parse_comma_separated_list(Parser.Delimiter.NONE, lambda: parse_type(parser))
    if kind == "Constant" and not (types and isinstance(attrs.get("value"), np.ndarray)):
        parser.raise_error("a constant needs a `value` and a type")
    return Op.build(kind, inputs, attrs, types, regions)


def parse_type(parser: AttrParser) -> TensorType:
    dtype = _parse_element(parser)
    return tensor(dtype, parser.parse_comma_separated_list(_SQUARE, lambda: _parse_dim(parser)))


def _parse_element(parser: AttrParser) -> np.dtype[Any]:
    name = parser.parse_identifier()
    try:
        return element_named(name)
    except TypeError:
        parser.raise_error(f"'{name}' is not an element type")


def _parse_dim(parser: AttrParser) -> Dim:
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
    arguments = parser.parse_optional_comma_separated_list(_PARENS, lambda: _parse_dim(parser))
    if arguments is None:
        return symbol(name)
    if name == "ratio":
        return cast(Dim, Fraction(*static(arguments)))
    if name not in FUNCTIONS:
        parser.raise_error(f"'{name}' is not a function of dimensions")
    return FUNCTIONS[name](*arguments)


def _parse_attribute(parser: Parser) -> Any:
    items = parser.parse_optional_comma_separated_list(_SQUARE, lambda: _parse_attribute(parser))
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
            return _parse_dim(parser)
        if word == "element":
            return _parse_element(parser)
        type = parse_type(parser)
        parser.parse_punctuation(",")
        content = _parse_attribute(parser)
        if word == "blob":
            array = np.frombuffer(base64.b64decode(content), type.dtype)
        else:
            array = np.array(content).astype(type.dtype)
        return array.reshape(static(type.shape))
