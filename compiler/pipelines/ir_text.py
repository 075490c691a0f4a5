"""The IR as text, both ways."""

import re
from io import StringIO
from itertools import count

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError

from onnxc.dialects.errors import InputError, OnnxcError
from onnxc.dialects.onnx import Op
from onnxc.dialects.onnx.attribute_syntax import ElidingPrinter
from onnxc.dialects.onnx.dims import FRESH_PREFIX
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.dialects.onnx.verifier import verify
from onnxc.passes.driver.session import Session

_COMMENT_OR_STRING = re.compile(
    r'//.*|"[^"\\\n\v\f]*(?:\\(?:["nt\\]|[0-9A-Fa-f]{2})[^"\\\n\v\f]*)*"|"'
)
_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


def print_ir(module: ModuleOp, *, locations: bool = True, weights: bool = True) -> str:
    """Without `weights`, large constants are elided and the text does not parse."""
    text = StringIO()
    printer = (Printer if weights else ElidingPrinter)(text, print_debuginfo=locations)
    printer.print_op(module)
    return text.getvalue().replace(" loc(unknown)\n", "\n").removesuffix(" loc(unknown)") + "\n"


def is_blank(text: str) -> bool:
    return not re.sub("//.*", "", text).strip()


def parse_ir(session: Session, text: str, name: str = "<stdin>") -> ModuleOp:
    """Parses IR text and checks each op's types against its operands."""
    if is_blank(text):
        raise InputError(f"{name} is empty: it holds no IR")
    _check_strings(text, name)
    try:
        module = Parser(session, text, name).parse_module()
    except ParseError as error:
        raise InputError(str(error).rstrip()) from None
    except _MALFORMED as error:
        raise InputError(f"{name} is not valid IR: {error}") from None
    taken = map(int, re.findall(rf"{FRESH_PREFIX}(\d+)", text))
    session.names = (f"{FRESH_PREFIX}{n}" for n in count(max(taken, default=-1) + 1))
    _check_block(module.body.block, name, top=True)
    return module


def _check_strings(text: str, name: str) -> None:
    """On a string that never ends, xDSL's lexer backtracks for an exponential time."""
    for token in _COMMENT_OR_STRING.finditer(text):
        if token[0] == '"':
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(f"{name}:{line}: a string is not closed, or has an unknown escape")


def _check_block(block: Block, name: str, top: bool = False) -> None:
    for op in block.ops:
        if not isinstance(op, Op):
            raise InputError(f"{name}: {op.name} is not written as an op of onnxc's dialects.")
        try:
            verify(op)
            is_edge = top and op.kind in ("Input", "Output")
            expect(not is_edge or "name" in op.attrs, "it needs a name")
        except (OnnxcError, *_MALFORMED) as error:
            raise InputError(f"{name}: this {op.name} is invalid: {error}\n  {op}") from None
        for body in op.bodies:
            _check_block(body, name)
