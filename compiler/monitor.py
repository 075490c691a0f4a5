"""Follows a compilation from outside: its stages, their times, and the IR between passes."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from xdsl.dialects.builtin import ModuleOp


class Monitor:
    """Records how long each stage takes. A subclass may also show what happens."""

    # If set, it takes a line on each lowering that is tried.
    trace: Callable[[str], None] | None = None

    def __init__(self) -> None:
        self.timings: list[tuple[str, float]] = []

    def started(self, stage: str) -> None:
        """A stage begins: reading, import, a pass, emit, or a step of verification."""

    def transformed(self, stage: str, module: ModuleOp) -> None:
        """Import or a pass has ended, and left this IR."""

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        self.started(name)
        start = time.perf_counter()
        try:
            yield
        finally:
            self.timings.append((name, time.perf_counter() - start))
