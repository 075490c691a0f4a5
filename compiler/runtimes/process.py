"""Drives a runtime in a process of its own, where a crash or a hang harms nothing else.

The protocol is described in worker.py.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from typing_extensions import Self

from onnxc.dialects.errors import InputError, VerificationError

_POLL_SECONDS = 0.2


class RuntimeFailure(VerificationError):
    """The runtime rejected a model, died or hung. The message is its own where it gave one."""


class RuntimeTimeout(RuntimeFailure):
    """It hung. Whoever tries again may wait as long again."""


class Runner:
    """One long-lived worker, started on first use and again after a death or a hang."""

    def __init__(self, command: Sequence[str], timeout: float = 600, most_jobs: int = 100) -> None:
        """A worker is replaced after `most_jobs`, since TensorFlow never frees a model."""
        self.command = list(command)
        self.timeout = timeout
        self.most_jobs = most_jobs
        self._worker: _Worker | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None

    def run(
        self,
        model_path: Path,
        feeds: Mapping[str, np.ndarray],
        outputs: Mapping[str, Sequence[int]],
        again: bool = False,
    ) -> list[np.ndarray]:
        """The outputs in the order asked for, in the shapes and types that the runtime gave.

        `again` runs the model that the last call loaded, as an application would.
        """
        with self._served(model_path, feeds, outputs, {"again": True} if again else {}) as (_, out):
            return [_load_output(out / f"{i}.npy", name) for i, name in enumerate(outputs)]

    def seconds(
        self,
        model_path: Path,
        feeds: Mapping[str, np.ndarray],
        outputs: Mapping[str, Sequence[int]],
        repeat: int,
    ) -> float:
        """The least CPU time of a run."""
        with self._served(model_path, feeds, outputs, {"repeat": repeat}) as (reply, _):
            if reply.get("seconds") is None:
                raise RuntimeFailure("the runner does not time a job")
            return float(reply["seconds"])

    @contextmanager
    def _served(
        self,
        model_path: Path,
        feeds: Mapping[str, np.ndarray],
        outputs: Mapping[str, Sequence[int]],
        options: dict[str, Any],
    ) -> Iterator[tuple[dict[str, Any], Path]]:
        """The reply, and the folder of the outputs."""
        try:
            if self._worker is None or not self._worker.is_usable(
                self.most_jobs, "again" in options
            ):
                self.close()
                self._worker = _Worker(self.command)
                options.pop("again", None)
            worker = self._worker
            with tempfile.TemporaryDirectory(dir=worker.folder, ignore_cleanup_errors=True) as name:
                job = _job(model_path, feeds, outputs, Path(name)) | options
                reply = worker.ask(job, self.timeout)
                if not reply["ok"]:
                    raise RuntimeFailure(str(reply.get("error") or "no reason given").strip())
                yield reply, Path(name)
        except OSError as error:
            raise InputError(f"cannot write temporary files for the runtime: {error}") from error


def _job(
    model_path: Path,
    feeds: Mapping[str, np.ndarray],
    outputs: Mapping[str, Sequence[int]],
    folder: Path,
) -> dict[str, Any]:
    inputs = []
    for index, (name, feed) in enumerate(feeds.items()):
        path = folder / f"input_{index}.npy"
        array = np.asarray(feed, order="C")  # an outside runner may read no other order
        np.save(path, array.astype(str) if array.dtype == object else array, allow_pickle=False)
        inputs.append({"name": name, "path": str(path)})
    return {
        "model": os.path.abspath(model_path),
        "inputs": inputs,
        "outputs": [
            {"name": name, "shape": list(map(int, dims))} for name, dims in outputs.items()
        ],
        "out_dir": str(folder),
    }


def _load_output(path: Path, name: str) -> np.ndarray:
    try:
        return np.load(path, allow_pickle=False)
    except (OSError, ValueError, EOFError) as error:
        raise RuntimeFailure(f"the runtime gave no readable value for output {name!r}") from error


class _Worker:
    def __init__(self, command: list[str]) -> None:
        with ExitStack() as stack:
            stack.enter_context(unwinding_on_termination())
            folder = tempfile.TemporaryDirectory(prefix="onnxc-", ignore_cleanup_errors=True)
            self.folder = stack.enter_context(folder)
            self._log = stack.enter_context(tempfile.TemporaryFile("a+b"))
            # Its temporary files go in our folder, since a killed worker removes none.
            environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), self.folder)
            # Unbuffered, so that closing a pipe never waits for the thread that reads it.
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            self._process = stack.enter_context(
                supervised(command, stderr=self._log, env=environment, **pipes)
            )
            self._cleanup = stack.pop_all()
        self._jobs = 0

    def close(self) -> None:
        self._cleanup.close()

    def is_usable(self, most_jobs: int, again: bool) -> bool:
        return self._process.poll() is None and (again or self._jobs < most_jobs)

    def ask(self, job: dict[str, Any], timeout: float) -> dict[str, Any]:
        self._jobs += 1
        self._log.truncate(0)
        replies: list[dict[str, Any]] = []
        # A thread, since Windows cannot wait on a pipe with a timeout.
        exchange = threading.Thread(target=self._exchange, args=(job, replies), daemon=True)
        deadline = time.monotonic() + timeout
        try:
            exchange.start()
            while not replies and self._process.poll() is None:
                if time.monotonic() > deadline:
                    raise RuntimeTimeout(f"the runtime gave no answer in {timeout:g} seconds")
                if exchange.is_alive():
                    exchange.join(_POLL_SECONDS)
                else:
                    time.sleep(0.01)
            exchange.join(_POLL_SECONDS)  # it may have replied as it exited
            if not replies:
                raise RuntimeFailure(self._describe_death())
        except BaseException:
            self.close()  # a late reply must not be taken for the next job's
            raise
        return replies[0]

    def _exchange(self, job: dict[str, Any], replies: list[dict[str, Any]]) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError, ValueError):  # the worker is gone, which `ask` reports
            self._process.stdin.write(json.dumps(job).encode() + b"\n")
            for line in self._process.stdout:
                if reply := parse_reply(line):
                    replies.append(reply)
                    return
                self._log.write(line)

    def _describe_death(self) -> str:
        code = self._process.returncode
        cause = f"exit code {code}"
        with suppress(ValueError):
            cause = signal.Signals(-code).name
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 2000))
        last_words = self._log.read().decode(errors="replace").strip().splitlines()[-5:]
        return "\n".join([f"the runtime died ({cause})", *last_words])


def parse_reply(line: bytes) -> dict[str, Any] | None:
    """None for a line that is no reply: some runtimes print banners on stdout."""
    try:
        reply = json.loads(line)
    except ValueError:
        return None
    return reply if isinstance(reply, dict) and "ok" in reply else None


@contextmanager
def supervised(command: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """Starts a process, and ends it and all its children when the block is left."""
    if not command:
        raise InputError("the command to run is empty")
    with unwinding_on_termination():
        try:
            process = subprocess.Popen(command, start_new_session=True, **options)
        except OSError as error:
            raise InputError(f"cannot run {command[0]}: {error.strerror or error}") from error
        try:
            yield process
        finally:
            _kill_with_children(process)
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                with suppress(OSError):
                    pipe.close()


def _kill_with_children(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):  # already gone
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()


_TERMINATING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_open_blocks = 0  # counted, since workers do not end in the order that they began


def _exit_by_exception(number: int, frame: object) -> NoReturn:
    raise SystemExit(128 + number)


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP run `finally` blocks, unless the program handles them itself."""
    global _open_blocks
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    _swap_handlers(signal.SIG_DFL, _exit_by_exception)
    _open_blocks += 1
    try:
        yield
    finally:
        _open_blocks -= 1
        if not _open_blocks:
            _swap_handlers(_exit_by_exception, signal.SIG_DFL)


def _swap_handlers(old: Any, new: Any) -> None:
    for number in _TERMINATING:
        if signal.getsignal(number) == old:
            with suppress(ValueError):  # a worker may be closed from another thread
                signal.signal(number, new)
