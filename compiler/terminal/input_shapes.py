"""Reads the value of `--input-shape`, in the ways that people type it."""

import re

from onnxc.dialects.errors import InputError

_EXAMPLE = "such as images:1,3,224,224"
_BRACKETS = ("[]", "()", "{}", "<>")
_SEPARATOR = re.compile(r"\s*,\s*|(?<=[0-9])\s*[xX×*]\s*|\s+")
_LARGEST_SIZE = 2**63 - 1


def parse_input_shape(text: str) -> tuple[str, tuple[int, ...]]:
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

    sizes = []
    for word in _SEPARATOR.split(shape.removesuffix(",").strip()):  # Python prints (3,)
        if not word:
            raise error(f"a size is missing; expected a shape {_EXAMPLE}")
        if not re.fullmatch(r"[0-9]+", word):
            raise error(f"{word!r} is not a size: give every dimension as a positive whole number")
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
