"""Writes results without copying their weights, and never over their source."""

import itertools
import math
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from google.protobuf.message import Message
from onnx import GraphProto, ModelProto, TensorProto, helper, numpy_helper

from onnxc.dialects.errors import InputError
from onnxc.files.atomic import os_errors_explained, publish, publish_with_data, staging
from onnxc.files.mapped import release_pages, require_unchanged
from onnxc.files.reader import element_bits, raw_size
from onnxc.files.wire_format import LARGE_TENSOR_BYTES, field_header

PROTOBUF_LIMIT = 2**31 - 1  # a model of a greater `size` needs external data

_CHUNK_BYTES = 4 << 20
_DATA_ALIGNMENT = 4096  # lets a runtime memory-map each weight

# A file is a list of pieces, in which an array stands for its raw data.
_Piece = bytes | np.ndarray


@dataclass(frozen=True, eq=False)
class EmittedModel:
    """A model with its top-level initializers kept apart, so that they are never copied.

    With `verbatim`, those bytes are the file, and `proto` only describes it.
    """

    proto: ModelProto
    weights: dict[str, np.ndarray]
    verbatim: np.ndarray | None = None
    suffix: str = ".onnx"
    remarks: Sequence[str] = ()

    def require_unchanged(self) -> None:
        require_unchanged(self.weights.values() if self.verbatim is None else [self.verbatim])

    @cached_property
    def size(self) -> int:
        """The bytes that the model takes as a single file."""
        return _length(_layout(self, None)[0])

    def to_proto(self) -> ModelProto:
        """A self-contained copy, weights and all."""
        if self.suffix != ".onnx":
            raise InputError(f"The result is no ONNX model: save it as a {self.suffix} file.")
        self.require_unchanged()
        if self.verbatim is not None:
            return ModelProto.FromString(self.verbatim.tobytes())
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

    No file in `protected` (the source's, and others that are read) is replaced: the data file takes
    another name, and such a `path` is refused.
    """
    refuse_to_replace(path, protected)
    model.require_unchanged()
    with staging(path) as (staged, final):
        data_name = _free_data_name(final, protected) if external_data else None
        model_pieces, data_pieces = _layout(model, data_name)
        if _length(model_pieces) > PROTOBUF_LIMIT:
            raise InputError(f"cannot write {path}: one ONNX file holds at most 2 GB")
        replaces = final.exists()
        _write(staged, model_pieces, durable=replaces)
        if data_name and data_pieces:
            _write(staged.with_name(data_name), data_pieces, durable=replaces)
        yield staged
        model.require_unchanged()  # writing and verifying take a while
        if data_name and data_pieces:
            publish_with_data(staged, final, data_name)
        else:
            publish(staged, final)


def refuse_to_replace(path: Path, protected: Collection[Path]) -> None:
    if _is_among(path, protected):
        raise InputError(
            f"cannot write {path}: it would replace the input, or another file that is read. "
            "Choose another name"
        )


def write_model(model: EmittedModel, path: Path) -> None:
    """As one file if it fits in one."""
    with staged_output(model, path, external_data=model.size > PROTOBUF_LIMIT):
        pass


def write_atomically(path: Path, data: bytes) -> None:
    with os_errors_explained(path):
        if path.is_char_device() or path.is_fifo():  # such as /dev/stdout: never to be replaced
            path.write_bytes(data)
            return
    with staging(path) as (staged, final):
        _write(staged, [data], durable=final.exists())
        publish(staged, final)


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


# Serializing


def _layout(model: EmittedModel, data_name: str | None) -> tuple[list[_Piece], list[_Piece]]:
    """The model file and the data file. Fields go in protobuf's own order, so bytes agree."""
    if model.verbatim is not None:
        return [model.verbatim], []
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
        release_pages(array)
