"""Turns however a command ends into a message and an exit code."""

import gc
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from onnxc.dialects.errors import OnnxcError
from onnxc.terminal.console import Console, error

DEBUG_VARIABLE = "ONNXC_DEBUG"
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def run_command(command: Callable[[Console], int]) -> int:
    console = Console()
    try:
        with _rare_garbage_collection():
            return command(console)
    except SystemExit as stop:  # --help, --version, or SIGTERM
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        code, text = _INTERRUPTED, "interrupted"
    except OnnxcError as failure:
        code, text = failure.exit_code, str(failure)
    except MemoryError:
        code, text = 1, "onnxc ran out of memory."
    except OSError as failure:
        place = f"{failure.filename}: " if failure.filename else ""
        code, text = 2, f"{place}{failure.strerror or failure}"
    except Exception as failure:
        if os.environ.get(DEBUG_VARIABLE):
            raise
        code, text = 1, _internal_error(failure)
    finally:
        console.end_progress()
    console.err(error(text))
    return code


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """The IR is one large web of cycles, which each collection would walk in vain."""
    before = gc.get_threshold()
    gc.set_threshold(200_000, 20, 20)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _internal_error(failure: Exception) -> str:
    frame = traceback.extract_tb(failure.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    said = "\n".join([f"{type(failure).__name__}: {failure}", *getattr(failure, "__notes__", ())])
    return (
        f"internal error at {place}: {said}\n"
        "This is a bug in onnxc or in a plugin, not a fault of the model. "
        f"{DEBUG_VARIABLE}=1 shows the whole stack."
    )
