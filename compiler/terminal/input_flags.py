"""Reads `--input-shape` and `--input-value`, in the ways that people type them."""

import re
from collections.abc import Sequence
from typing import Any

from onnxc.dialects.errors import InputError
from onnxc.importing.pins import GivenShapes, merged

_EXAMPLE = "such as images:1,3,224,224"
_BRACKETS = ("[]", "()", "{}", "<>")
_SEPARATOR = re.compile(r"\s*,\s*|(?<=[0-9?])\s*[xX×*]\s*|\s+")
_NAMED_SIZE = r"([^=,]+)=\s*([0-9]+)\s*(?:,|$)"
_NAMED_SIZES = re.compile(f"(?:{_NAMED_SIZE})+")
_LARGEST_SIZE = 2**63 - 1


def parse_input_shapes(flags: Sequence[str]) -> GivenShapes:
    shapes: dict[str, Any] = {}
    for flag in flags:
        if _NAMED_SIZES.fullmatch(text := _unquoted(flag)):
            for name, size in re.findall(_NAMED_SIZE, text):
                name, (number,) = parse_input_shape(f"{name}:{size}")
                if shapes.setdefault(name, number) != number:
                    raise InputError(f"--input-shape gives {name!r} two sizes.")
        else:
            name, shape = parse_input_shape(flag)
            earlier = shapes.get(name)
            shapes[name] = merged(name, (earlier,) if type(earlier) is int else earlier, shape)
    return shapes


def parse_input_values(flags: Sequence[str]) -> dict[str, list[float]]:
    values: dict[str, list[float]] = {}
    for flag in flags:
        name, _, text = map(_unquoted, _unquoted(flag).rpartition("="))
        words = re.sub(r"[\[\](){}]", " ", text).strip().removesuffix(",")
        try:
            numbers = [_number(word) for word in re.split(r"\s*,\s*|\s+", words.strip())]
        except ValueError:
            numbers = []
        if not (name and numbers):
            raise InputError(
                f"--input-value {flag!r}: expected the input's name, an equals sign and its "
                "numbers, such as size=480,640"
            )
        if values.setdefault(name, numbers) != numbers:
            raise InputError(f"--input-value gives {name!r} two values.")
    return values


def _number(word: str) -> float:
    if word.lower() in ("false", "true"):
        return word.lower() == "true"
    return int(word) if re.fullmatch(r"[+-]?[0-9]+", word) else float(word)


def parse_input_shape(text: str) -> tuple[str, tuple[int | None, ...]]:
    """Splits `name:1,3,224,224` at its last colon. Nothing after the colon means a scalar."""

    def error(message: str) -> InputError:
        return InputError(f"--input-shape {text!r}: {message}")

    name, colon, shape = _unquoted(text).rpartition(":")
    name, shape = _unquoted(name), _unquoted(shape)
    if not colon or not name:
        raise error(f"expected the input's name, a colon and its sizes, {_EXAMPLE}")
    if shape[:1] + shape[-1:] in _BRACKETS:
        shape = shape[1:-1].strip()
    if not shape:
        return name, ()

    sizes: list[int | None] = []
    for word in _SEPARATOR.split(shape.removesuffix(",").strip()):  # Python prints (3,)
        if not word:
            raise error(f"a size is missing; expected a shape {_EXAMPLE}")
        if word == "?":
            sizes.append(None)
            continue
        if not re.fullmatch(r"[0-9]+", word):
            raise error(
                f"{word!r} is not a size: give a positive whole number, or ? to leave it free"
            )
        if len(word) > 19 or int(word) > _LARGEST_SIZE:
            raise error(f"{word} is too large for a size")
        if int(word) == 0:
            hint = ". If ':0' ends the input's name, add a colon and the sizes" * (shape == "0")
            raise error(f"a size must be at least 1{hint}")
        sizes.append(int(word))
    return name, tuple(sizes)


def _unquoted(text: str) -> str:
    """Windows' cmd passes single quotes on to the program."""
    text = text.strip()
    match = re.fullmatch(r"""'([^']*)'|"([^"]*)\"""", text)
    return text[1:-1] if match else text
