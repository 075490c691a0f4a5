"""Parses and prints pass pipelines in MLIR's spelling: `a,b{key=value list=x,y},c(d,e)`.

Wherever a pipeline's text is taken, `@file` stands for the text of that file.
"""

import codecs
import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onnxc.dialects.errors import InputError

if TYPE_CHECKING:
    import lark

MAX_NESTING = 32

_MAX_FILE_BYTES = 1 << 20
_EXCERPT_REACH = 60  # characters shown on each side of a mistake
_WORD = r"""(?:(?!\/\/)[^\s,{}()="'#\x00-\x1f\ufeff])+"""
_GRAMMAR = rf"""
    pipeline: (call ("," call)* ","?)?
    call: WORD [options] ["(" pipeline ")"]
    options: "{{" option* "}}"
    option: WORD ["=" (bare | braced)]
    bare: _item ("," _item)*
    braced: OPEN (_item ("," _item)*)? "}}"
    _item: WORD | STRING

    OPEN: "{{"
    WORD: /{_WORD}/
    STRING: /"(?:[^"\\]|\\.)*"/s | /'(?:[^'\\]|\\.)*'/s
    %ignore /[\s\ufeff]+/
    %ignore /(#|\/\/)[^\n]*/
"""

OptionValue = str | tuple[str, ...]


@dataclass(frozen=True)
class PassCall:
    """Positions are offsets into the text, for `pipeline_error`. Equality ignores them."""

    name: str
    options: dict[str, OptionValue] = field(default_factory=dict)
    nested: "tuple[PassCall, ...] | None" = None
    position: int = field(default=0, compare=False)
    option_positions: dict[str, int] = field(default_factory=dict, compare=False)
    value_positions: dict[str, int] = field(default_factory=dict, compare=False)


def parse_pipeline(text: str) -> tuple[PassCall, ...]:
    """Values stay strings, so that 4.10 is not 4.1. An option with no value is "true"."""
    from lark import UnexpectedInput

    source = _Source.of(text)
    try:
        tree = _parser().parse(source.text)
    except UnexpectedInput as error:
        raise source.error(*_explain(source.text, error)) from None
    return _calls(source, tree, depth=0)


def format_pipeline(calls: Iterable[PassCall]) -> str:
    return ",".join(map(_format_call, calls))


def pipeline_error(text: str, position: int, message: str) -> InputError:
    """An error with a caret under `position`. `text` is what `parse_pipeline` was given."""
    return _Source.of(text).error(position, message)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A clause to append to a message, such as "; did you mean 'cse'?", or else nothing."""

    def plain(name: str) -> str:
        return name.casefold().replace("_", "-")

    by_plain = {plain(choice): choice for choice in sorted(choices)}
    close = difflib.get_close_matches(plain(word), by_plain, n=1)
    close = close or [name for name in by_plain if len(word) > 2 and plain(word) in name]
    return f"; did you mean {by_plain[close[0]]!r}?" if close else ""


def file_of(text: str) -> str | None:
    return text.strip()[1:] if text.lstrip().startswith("@") else None


@dataclass(frozen=True)
class _Source:
    text: str
    file: str | None = None

    @staticmethod
    def of(text: str) -> "_Source":
        file = file_of(text)
        return _Source(text) if file is None else _Source(_read_file(file), file)

    def error(self, position: int, message: str) -> InputError:
        lines_before = self.text[:position].split("\n")
        before, after = lines_before[-1], self.text[position:].split("\n")[0].rstrip()
        place = "pass pipeline"
        if self.file or "\n" in self.text.strip():
            place = f"{self.file or place}:{len(lines_before)}:{len(before) + 1}"
        if len(before) > _EXCERPT_REACH:
            before = "..." + before[-_EXCERPT_REACH:]
        if len(after) > _EXCERPT_REACH:
            after = after[:_EXCERPT_REACH] + "..."
        before, after = _printable(before), _printable(after)
        return InputError(f"{place}: {message}\n  {before}{after}\n  {' ' * _width(before)}^")


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _width(text: str) -> int:
    spacing = [character for character in text if not unicodedata.combining(character)]
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)


def _read_file(name: str) -> str:
    if not name:
        raise InputError("pass pipeline: expected a file name after '@'")
    try:
        with Path(name).expanduser().open("rb") as file:
            content = file.read(_MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read the pipeline file {name!r}: {cause}") from error
    if len(content) > _MAX_FILE_BYTES:
        raise InputError(f"the pipeline file {name!r} is over 1 MB: it cannot be a pipeline")
    return decode_text(content)


def decode_text(content: bytes) -> str:
    """A text file as editors and shells save it, with plain line ends."""
    encoding = "utf-8-sig"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # PowerShell's `>`
        encoding = "utf-16"
    elif b"\0" in content[:2]:
        encoding = "utf-16-le" if content[0] else "utf-16-be"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")  # older Notepad's default
    return re.sub(r"\r\n?", "\n", text)


@functools.cache
def _parser() -> "lark.Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="pipeline", parser="lalr", lexer="basic")


def _explain(text: str, error: Any) -> tuple[int, str]:
    token = getattr(error, "token", None)
    if token is None:
        character = text[error.pos_in_stream]
        if character in "\"'":
            return error.pos_in_stream, "this quote is never closed"
        return error.pos_in_stream, f"unexpected character {character!r}"

    accepted = error.interactive_parser.accepts()
    in_options = "RBRACE" in accepted or "STRING" in accepted
    position = (token.end_pos or 0) if token.type == "$END" else token.start_pos
    if token.type == "$END" and "STRING" not in accepted and accepted & {"RBRACE", "RPAR"}:
        return position, f"missing a closing {'}' if in_options else ')'!r}"
    if token.type == "EQUAL" and in_options and re.search(r",\s*[\w-]+\s*\Z", text[:position]):
        return text.rindex(",", 0, position), "separate options with spaces: a comma makes a list"
    if token.type == "EQUAL" and not in_options:
        return position, "options go in braces after the pass, as in name{option=value}"
    if "STRING" in accepted:
        expected = "a value"
    elif in_options:
        expected = "'=' or '}'" if "EQUAL" in accepted else "an option or '}'"
    elif "WORD" in accepted:
        expected = "a pass name"
    elif token.type in ("RPAR", "RBRACE") and "RPAR" not in accepted:
        return position, f"this {token.value!r} closes nothing"
    else:
        expected = "',' or ')'" if "RPAR" in accepted else "',' between passes"
    found = "the end" if token.type == "$END" else repr(token.value[:40])
    return position, f"expected {expected}, found {found}"


def _calls(source: _Source, pipeline: Any, depth: int) -> tuple[PassCall, ...]:
    return tuple(_call(source, call, depth) for call in pipeline.children)


def _call(source: _Source, tree: Any, depth: int) -> PassCall:
    name, options, nested = tree.children
    if depth > MAX_NESTING:
        raise source.error(name.start_pos, f"pipelines nest at most {MAX_NESTING} deep")
    if name.startswith("@"):
        raise source.error(name.start_pos, "@file must be the whole pipeline, and not in a file")
    inner = None if nested is None else _calls(source, nested, depth + 1)
    call = PassCall(str(name), {}, inner, name.start_pos)
    for option in options.children if options else ():
        token, value = option.children
        key = str(token)
        if key in call.options:
            raise source.error(token.start_pos, f"the option {key!r} is given twice")
        call.options[key] = "true" if value is None else _value(value)
        call.option_positions[key] = token.start_pos
        call.value_positions[key] = (token if value is None else value.children[0]).start_pos
    return call


def _value(tree: Any) -> OptionValue:
    items = tuple(_unquote(token) for token in tree.children if token.type != "OPEN")
    return items[0] if tree.data == "bare" and len(items) == 1 else items


def _unquote(token: "lark.Token") -> str:
    # Any other backslash stands for itself, as in a Windows path.
    return re.sub(r"""\\([\\"'])""", r"\1", token[1:-1]) if token.type == "STRING" else str(token)


def _format_call(call: PassCall) -> str:
    options = " ".join(f"{key}={_format_value(value)}" for key, value in call.options.items())
    nested = "" if call.nested is None else f"({format_pipeline(call.nested)})"
    return call.name + (f"{{{options}}}" if options else "") + nested


def _format_value(value: OptionValue) -> str:
    if isinstance(value, tuple):
        items = ",".join(map(_format_value, value))
        return items if len(value) > 1 else f"{{{items}}}"
    if re.fullmatch(_WORD, value):
        return value
    return '"' + re.sub(r'([\\"])', r"\\\1", value) + '"'
