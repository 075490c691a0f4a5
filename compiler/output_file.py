"""Writes results so that a failure leaves no file behind and harms no existing one."""

import errno
import itertools
import math
import mmap
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from google.protobuf.message import Message
from onnx import GraphProto, ModelProto, TensorProto, helper, numpy_helper

from onnxc.dialects.errors import InputError
from onnxc.model_file import LARGE_TENSOR_BYTES, element_bits, field_header, raw_size
from onnxc.runtimes.process import unwinding_on_termination

PROTOBUF_LIMIT = 2**31 - 1  # a model of a greater `size` needs external data

_CHUNK_BYTES = 4 << 20
_DATA_ALIGNMENT = 4096  # lets a runtime memory-map each weight

# A file is a list of pieces, in which an array stands for its raw data.
_Piece = bytes | np.ndarray


@dataclass(frozen=True, eq=False)
class EmittedModel:
    """A model with its top-level initializers kept apart, so that they are never copied."""

    proto: ModelProto
    weights: dict[str, np.ndarray]

    @cached_property
    def size(self) -> int:
        """The bytes that the model takes as a single file."""
        return _length(_layout(self, None)[0])

    def to_proto(self) -> ModelProto:
        """A self-contained copy, weights and all."""
        proto = ModelProto()
        proto.CopyFrom(self.proto)
        for name, weight in self.weights.items():
            proto.graph.initializer.append(numpy_helper.from_array(_native(weight), name))
        return proto


@contextmanager
def staged_output(
    model: EmittedModel, path: Path, *, external_data: bool, protected: Collection[Path] = ()
) -> Iterator[Path]:
    """Yields a loadable copy of the model, and moves it to `path` if the block raises nothing.

    No file in `protected` (the input's `LoadedModel.files`) is replaced: the data file takes
    another name, and such a `path` is refused.
    """
    refuse_to_replace(path, protected)
    with _staging(path) as (staged, final):
        data_name = _free_data_name(final, protected) if external_data else None
        model_pieces, data_pieces = _layout(model, data_name)
        if _length(model_pieces) > PROTOBUF_LIMIT:
            raise InputError(f"cannot write {path}: one ONNX file holds at most 2 GB")
        replaces = final.exists()
        _write(staged, model_pieces, durable=replaces)
        if data_name and data_pieces:
            _write(staged.with_name(data_name), data_pieces, durable=replaces)
        yield staged
        if data_name and data_pieces:
            _publish_with_data(staged, final, data_name)
        else:
            _publish(staged, final)


def refuse_to_replace(path: Path, protected: Collection[Path]) -> None:
    if _is_among(path, protected):
        raise InputError(f"cannot write {path}: it would replace the input. Choose another name")


def write_model(model: EmittedModel, path: Path) -> None:
    """As one file if it fits in one."""
    with staged_output(model, path, external_data=model.size > PROTOBUF_LIMIT):
        pass


def write_atomically(path: Path, data: bytes) -> None:
    with _os_errors_explained(path):
        if path.is_char_device() or path.is_fifo():  # such as /dev/stdout: never to be replaced
            path.write_bytes(data)
            return
    with _staging(path) as (staged, final):
        _write(staged, [data], durable=final.exists())
        _publish(staged, final)


# Putting files in place


@contextmanager
def _os_errors_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "the disk is full" if error.errno == errno.ENOSPC else error.strerror or error
        raise InputError(f"cannot write {path}: {cause}") from error


@contextmanager
def _staging(path: Path) -> Iterator[tuple[Path, Path]]:
    """Yields where to write, and the real file that `path` names, on one file system."""
    with unwinding_on_termination(), _os_errors_explained(path):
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


def _is_among(path: Path, files: Collection[Path]) -> bool:
    return os.path.exists(path) and any(
        os.path.exists(file) and os.path.samefile(path, file) for file in files
    )


def _free_data_name(final: Path, protected: Collection[Path]) -> str:
    numbered = (f"{final.name}.{number}.data" for number in itertools.count(1))
    for name in itertools.chain([f"{final.name}.data"], numbered):
        candidate = final.with_name(name)
        if not _is_among(candidate, protected) and not candidate.is_dir():
            break
    return name


def _publish(staged: Path, final: Path) -> None:
    with suppress(OSError):
        shutil.copymode(final, staged)
    os.replace(staged, final)


def _publish_with_data(staged: Path, final: Path, data_name: str) -> None:
    """Two renames cannot be one step, so the first is undone unless the second happens."""
    new_data, data = staged.with_name(data_name), final.with_name(data_name)
    old_data = staged.with_name(f"{data_name}.old")
    try:
        with suppress(FileNotFoundError):
            os.replace(data, old_data)
        os.replace(new_data, data)
        _publish(staged, final)
    finally:
        if staged.exists():
            if os.path.lexists(old_data):
                os.replace(old_data, data)
            elif not new_data.exists():
                data.unlink()


# Serializing


def _layout(model: EmittedModel, data_name: str | None) -> tuple[list[_Piece], list[_Piece]]:
    """The model file and the data file. Fields go in protobuf's own order, so bytes agree."""
    initializers: list[_Piece] = []
    data: list[_Piece] = []
    data_length = 0
    for name, weight in model.weights.items():
        if weight.dtype.kind in "OU":
            tensor = numpy_helper.from_array(weight, name)
            pieces: list[_Piece] = [tensor.SerializeToString()]
        else:
            tensor = _header(weight)
            tensor.name = name
            size = raw_size(tensor)
            if data_name and size >= LARGE_TENSOR_BYTES:
                padding = -data_length % _DATA_ALIGNMENT
                _point_at(tensor, data_name, data_length + padding, size)
                data += [bytes(padding), weight]
                data_length += padding + size
                pieces = [tensor.SerializeToString()]
            else:
                raw_data = _embedded(TensorProto.RAW_DATA_FIELD_NUMBER, [weight])
                pieces = [tensor.SerializeToString(), *raw_data]
        initializers += _embedded(GraphProto.INITIALIZER_FIELD_NUMBER, pieces)
    graph = _with_field(model.proto.graph, GraphProto.INITIALIZER_FIELD_NUMBER, initializers)
    number = ModelProto.GRAPH_FIELD_NUMBER
    return _with_field(model.proto, number, _embedded(number, graph)), data


def _header(weight: np.ndarray) -> TensorProto:
    dtype = weight.dtype if weight.dtype.isnative else weight.dtype.newbyteorder("=")
    return TensorProto(dims=weight.shape, data_type=helper.np_dtype_to_tensor_dtype(dtype))


def _point_at(tensor: TensorProto, location: str, offset: int, length: int) -> None:
    tensor.data_location = TensorProto.EXTERNAL
    for key, value in (("location", location), ("offset", offset), ("length", length)):
        tensor.external_data.add(key=key, value=str(value))


def _embedded(number: int, pieces: list[_Piece]) -> list[_Piece]:
    return [field_header(number, _length(pieces)), *pieces]


def _with_field(message: Message, number: int, field: list[_Piece]) -> list[_Piece]:
    """The serialized message, with `field` in the place of the field of that number."""
    present = message.ListFields()
    before = type(message)(**{f.name: value for f, value in present if f.number < number})
    after = type(message)(**{f.name: value for f, value in present if f.number > number})
    return [before.SerializeToString(), *field, after.SerializeToString()]


def _length(pieces: list[_Piece]) -> int:
    return sum(len(p) if isinstance(p, bytes) else raw_size(_header(p)) for p in pieces)


def _native(weight: np.ndarray) -> np.ndarray:
    return weight if weight.dtype.isnative else weight.astype(weight.dtype.newbyteorder("="))


def _write(path: Path, pieces: list[_Piece], *, durable: bool) -> None:
    """`durable` waits for the disk, which is worth it only where an older file is at stake."""
    with path.open("wb") as file:
        for piece in pieces:
            if isinstance(piece, bytes):
                file.write(piece)
            elif element_bits(_header(piece).data_type) < 8:
                file.write(numpy_helper.from_array(piece).raw_data)
            else:
                _write_in_chunks(file, piece)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def _write_in_chunks(file: BinaryIO, array: np.ndarray) -> None:
    if array.nbytes <= _CHUNK_BYTES:
        chunk = np.ascontiguousarray(_native(array)).reshape(-1)
        file.write((chunk if np.little_endian else chunk.byteswap()).view(np.uint8).data)
    elif len(array) == 1:
        _write_in_chunks(file, array[0])
    else:
        rows = max(1, _CHUNK_BYTES // (array.itemsize * math.prod(array.shape[1:])))
        for start in range(0, len(array), rows):
            _write_in_chunks(file, array[start : start + rows])
    if array.nbytes >= _CHUNK_BYTES // 16:
        _release_mapped_pages(array)


def _release_mapped_pages(array: np.ndarray) -> None:
    """Pages of a mapped file count as this process's memory until they are given back."""
    owner: object = array
    while isinstance(owner, np.ndarray | memoryview):
        owner = owner.base if isinstance(owner, np.ndarray) else owner.obj
    # A writable map may hold changes that the file lacks.
    if isinstance(owner, mmap.mmap) and memoryview(owner).readonly and hasattr(owner, "madvise"):
        with suppress(OSError):
            owner.madvise(mmap.MADV_DONTNEED)
