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
from onnxc.dialects.onnx import Op, is_static, product
from onnxc.dialects.onnx.dims import FRESH_PREFIX
from onnxc.dialects.onnx.op_builder import infer_types
from onnxc.dialects.onnx.shape_rules import differ, expect
from onnxc.dialects.onnx.syntax import ElidingPrinter
from onnxc.passes.session import Session

_COMMENT_OR_STRING = re.compile(r'//.*|"(?:[^"\\\n\v\f]++|\\["nt\\]|\\[0-9A-Fa-f]{2})*+"|"')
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
        if not isinstance(op, Op) or not hasattr(op, "attrs"):
            raise InputError(f"{name}: {op.name} is not written as an op of onnxc's dialects.")
        try:
            _check_op(op, top)
        except (OnnxcError, *_MALFORMED) as error:
            raise InputError(f"{name}: this {op.name} is invalid: {error}\n  {op}") from None
        for body in op.bodies:
            _check_block(body, name)


def _check_op(op: Op, top: bool) -> None:
    expect(
        len(op.bodies) == {"If": 2, "Loop": 1}.get(op.kind, 0), "it has the wrong number of regions"
    )
    if op.kind in ("Input", "Output"):
        counts = (0, 1) if op.kind == "Input" else (1, 0)
        expect((len(op.values), len(op.results)) == counts, "it stands for one value")
        expect(not top or isinstance(op.attrs.get("name"), str), "it needs a name")
    elif op.kind == "Dims":
        shape = op.result.shape
        expect(
            is_static(shape) and len(op.attrs["values"]) == product(shape),
            "its values do not fit its type",
        )
    elif not op.regions:
        types = infer_types(op.kind, op.inputs, op.attrs, len(op.results))
        expect(0 < len(op.results) == len(types), "it has the wrong number of results")
        for result, type in zip(op.results, types, strict=True):
            same = result.dtype == type.dtype and result.rank == len(type.shape)
            expect(same and not any(map(differ, result.shape, type.shape)), f"it gives {type}")
