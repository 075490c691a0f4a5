"""Puts files in place so that a failure leaves none behind and harms no existing one."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from onnxc.dialects.errors import InputError
from onnxc.runtimes.process import unwinding_on_termination


@contextmanager
def os_errors_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "the disk is full" if error.errno == errno.ENOSPC else error.strerror or error
        raise InputError(f"cannot write {path}: {cause}") from error


@contextmanager
def staging(path: Path) -> Iterator[tuple[Path, Path]]:
    """Yields where to write, and the real file that `path` names, on one file system."""
    with unwinding_on_termination(), os_errors_explained(path):
        if path.exists() and not path.is_file():
            kind = "a folder" if path.is_dir() else "not a regular file"
            raise InputError(f"cannot write {path}: it is {kind}")
        final = Path(os.path.realpath(path))
        if not final.parent.is_dir():
            raise InputError(f"cannot write {path}: the folder {final.parent} does not exist")
        with tempfile.TemporaryDirectory(
            prefix=".onnxc-", dir=final.parent, ignore_cleanup_errors=True
        ) as folder:
            yield Path(folder, final.name), final


def publish(staged: Path, final: Path) -> None:
    with suppress(OSError):
        shutil.copymode(final, staged)
    os.replace(staged, final)


def publish_with_data(staged: Path, final: Path, data_name: str) -> None:
    """Two renames cannot be one step, so the first is undone unless the second happens."""
    new_data, data = staged.with_name(data_name), final.with_name(data_name)
    old_data = staged.with_name(f"{data_name}.old")
    try:
        with suppress(FileNotFoundError):
            os.replace(data, old_data)
        os.replace(new_data, data)
        publish(staged, final)
    finally:
        if staged.exists():
            if os.path.lexists(old_data):
                os.replace(old_data, data)
            elif not new_data.exists():
                data.unlink()
