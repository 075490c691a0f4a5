"""Prints lines, tables and progress. Whatever a model's names hold, they stay plain text."""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TextIO

from onnxc.wording import inert

if TYPE_CHECKING:
    import rich.console
    import rich.status


class Line(NamedTuple):
    """`label` is shown in `style`, and `text` follows it."""

    text: str
    label: str = ""
    style: str = "bold"


def message(label: str, style: str, text: str) -> list[Line]:
    first, *rest = text.split("\n")
    return [Line(first, label, style), *map(Line, rest)]


def warning(text: str) -> list[Line]:
    return message("warning: ", "bold yellow", text)


def error(text: str) -> list[Line]:
    return message("error: ", "bold red", text)


def table(rows: Sequence[Sequence[str]], indent: str = "") -> list[Line]:
    """Aligned columns that are never wrapped or cut, so that grep can read them."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    padded = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return [Line(indent + row) for row in padded]


def headed_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Line]:
    first, *rest = table([heading, *rows])
    return [Line("", first.text), *rest]


class Console:
    """rich is loaded only for a terminal, as it takes longer than a small compilation."""

    def __init__(self) -> None:
        self._status: rich.status.Status | None = None

    def out(self, lines: Iterable[Line]) -> None:
        self._print(sys.stdout, lines)

    def err(self, lines: Iterable[Line]) -> None:
        self._print(sys.stderr, lines)

    def progress(self, text: str) -> None:
        """Shown until the next line is printed, and only on a terminal."""
        if sys.stderr.isatty():
            from rich.text import Text

            if self._status is None:
                self._status = _rich(sys.stderr).status("")
                self._status.start()
            self._status.update(Text(inert(text)))

    def end_progress(self) -> None:
        if self._status is not None:
            self._status.stop()
            self._status = None

    def _print(self, stream_before: TextIO, lines: Iterable[Line]) -> None:
        to_stdout = stream_before is sys.stdout
        self.end_progress()  # which gives the real streams back
        stream = sys.stdout if to_stdout else sys.stderr
        encoding = stream.encoding or "utf-8"
        console = _rich(stream) if stream.isatty() or os.environ.get("FORCE_COLOR") else None
        for line in lines:
            label, text = (
                inert(part).encode(encoding, "backslashreplace").decode(encoding)
                for part in (line.label, line.text)
            )
            if console is None:
                stream.write(f"{label}{text}\n")
            else:
                from rich.text import Text

                console.print(Text.assemble((label, line.style), text), soft_wrap=True)
        stream.flush()


def _rich(stream: TextIO) -> "rich.console.Console":
    from rich.console import Console

    return Console(file=stream, markup=False, emoji=False, highlight=False)
