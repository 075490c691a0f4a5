"""`--debug-lowerings`: a line for each lowering that is tried, with what came of it."""

import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from onnxc.dialects.onnx import Op
from onnxc.passes.driver.rewrite import Rewrite

_LINES_TO_A_GUARD = 4


class Tracer:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._last_return = ""

    def op(self, depth: int, op: Op, remark: str) -> None:
        node = f" {op.origin.node!r}" * (not depth and bool(op.origin.node))
        operands = ", ".join(str(x.type) for x in op.values)
        self._write(f"{'  ' * 2 * depth}{op.kind}{node} ({operands}): {remark}")

    def lowering(self, depth: int, rewrite: Rewrite, remark: str) -> None:
        why = remark or f"declined {self._last_return}"
        self._write(f"{'  ' * (2 * depth - 1)}{rewrite.name}: {why}")

    @contextmanager
    def watching(self, rewrite: Rewrite) -> Iterator[None]:
        """A lowering that returns None gives no reason, so the guard in its source stands in."""

        def note(frame: FrameType, event: str, _: Any) -> None:
            if event == "return" and frame.f_code is getattr(rewrite.function, "__code__", None):
                self._last_return = _guard_before(frame)

        before, self._last_return = sys.getprofile(), ""
        sys.setprofile(note)
        try:
            yield
        finally:
            sys.setprofile(before)


def _guard_before(frame: FrameType) -> str:
    file, last = frame.f_code.co_filename, frame.f_lineno
    lines = [linecache.getline(file, last - back).strip() for back in range(_LINES_TO_A_GUARD)]
    first = next((i for i, line in enumerate(lines) if "if " in line), 0)
    return f"at line {last}: {' '.join(reversed(lines[: first + 1]))}"
