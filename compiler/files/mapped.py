"""Memory-mapped source files, of which weights are views.

A map keeps its file's content when the file is replaced or deleted. When the file is written in
place, the map shows the new bytes, and reading past a new end kills the process.
"""

import mmap
import os
import weakref
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

import numpy as np
from typing_extensions import Self

from onnxc.dialects.errors import InputError


class MappedFile(mmap.mmap):
    name: str
    _descriptor: int
    _stamp_when_read: tuple[int, int]

    @classmethod
    def of(cls, file: BinaryIO) -> Self:
        mapped = cls(file.fileno(), 0, access=mmap.ACCESS_READ)
        # A path would lose sight of the file once it is moved or deleted.
        mapped.name, mapped._descriptor = file.name, os.dup(file.fileno())
        weakref.finalize(mapped, os.close, mapped._descriptor)
        mapped._stamp_when_read = mapped._stamp()
        return mapped

    @property
    def has_changed(self) -> bool:
        return self._stamp() != self._stamp_when_read

    def _stamp(self) -> tuple[int, int]:
        status = os.fstat(self._descriptor)
        return status.st_size, status.st_mtime_ns


def require_unchanged(arrays: Iterable[np.ndarray]) -> None:
    """Call it before reading arrays that may be views of a file that was mapped a while ago."""
    for file in dict.fromkeys(map(_file_behind, arrays)):
        if file is not None and file.has_changed:
            raise InputError(
                f"{file.name} has changed since onnxc read it, and the result's weights were "
                "still in it. Compile it again"
            )


def release_pages(array: np.ndarray) -> None:
    """Pages of a mapped file count as this process's memory until they are given back."""
    if (file := _file_behind(array)) is not None and hasattr(file, "madvise"):
        with suppress(OSError):
            file.madvise(mmap.MADV_DONTNEED)


def _file_behind(array: np.ndarray) -> MappedFile | None:
    owner: object = array
    while owner is not None and not isinstance(owner, MappedFile):
        # A strided view's base is a helper of numpy's, which has a base in turn.
        owner = owner.obj if isinstance(owner, memoryview) else getattr(owner, "base", None)
    return owner
