"""Reads an ONNX file without copying its weights, or says what is wrong with the file.

The file is memory-mapped, and each large tensor is left as a reference into the map.
"""

import copy
import math
import mmap
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError, EncodeError
from onnx import GraphProto, ModelProto, SparseTensorProto, TensorProto, helper, numpy_helper

from onnxc.dialects.errors import InputError
from onnxc.files.foreign_formats import LFS_ADVICE, LFS_POINTER, other_format
from onnxc.files.mapped import MappedFile
from onnxc.files.wire_format import (
    IN_MODEL_FILE,
    MalformedError,
    OverrunError,
    parse_without_payloads,
)

MAX_SUBGRAPH_DEPTH = 30  # protobuf stops at 100 messages, and a subgraph takes three

_TOO_DEEP = f"subgraphs are nested too deeply: the limit is {MAX_SUBGRAPH_DEPTH} levels"
_MAX_OPEN_MAPS = 96  # each holds two file descriptors, of which macOS grants 256
_SUB_BYTE_BITS = {"INT2": 2, "UINT2": 2, "INT4": 4, "UINT4": 4, "FLOAT4E2M1": 4}
_SUB_BYTE_BITS |= {"FLOAT6E2M3": 6, "FLOAT6E3M2": 6}


def load_model(source: Path | ModelProto) -> "LoadedModel":
    """Raises InputError for a fault of the file or of a tensor. The graph is not checked."""
    if isinstance(source, ModelProto):
        path, content = None, _serialized(source)
    else:
        path = Path(source)
        content = _read_model_file(path)
    return LoadedModel(_parse(content, path), path, content)


class LoadedModel:
    """A model whose large tensors hold no bytes in `proto`: `array` gives any tensor's value."""

    def __init__(self, proto: ModelProto, path: Path | None, content: memoryview) -> None:
        self.proto = proto
        self.path = path
        self.is_edited = False  # whether `proto` says more than the file does
        self._contents = {IN_MODEL_FILE: content}
        self._data_files: dict[Path, memoryview] = {}
        for tensor in _tensors(proto):
            self._checked_bytes(tensor)

    def edited(self, proto: ModelProto) -> "LoadedModel":
        """With a changed copy of `proto`, whose large tensors stay where they are."""
        other = copy.copy(self)
        other.proto, other.is_edited = proto, True
        return other

    @property
    def files(self) -> tuple[Path, ...]:
        """The model's file and its external data files: what no output may replace."""
        return (self.path, *self._data_files) if self.path else ()

    @property
    def content(self) -> memoryview:
        """The bytes of the model's own file."""
        return self._contents[IN_MODEL_FILE]

    @property
    def size(self) -> int:
        """The bytes of the model's file and its external data files."""
        return sum(map(len, (self.content, *self._data_files.values())))

    @property
    def stored_types(self) -> set[int]:
        """The element types of its tensors, as ONNX numbers them."""
        return {tensor.data_type for tensor in _tensors(self.proto)}

    @property
    def has_external_data(self) -> bool:
        return bool(self._data_files)

    def embed_tensors(self, copy: ModelProto) -> None:
        """Gives each tensor in a copy of `proto` its bytes, so that the copy stands alone."""
        for tensor in _tensors(copy):
            if tensor.data_location == TensorProto.EXTERNAL:
                tensor.CopyFrom(numpy_helper.from_array(self.array(tensor), tensor.name))

    def array(self, tensor: TensorProto) -> np.ndarray:
        """The read-only value of a tensor from anywhere inside `proto`."""
        raw = self._checked_bytes(tensor)
        try:
            array = _decode(tensor, raw)
        except (ValueError, OverflowError) as error:
            raise InputError(f"{_label(tensor)} cannot be read: {error}") from error
        array.flags.writeable = False
        return array

    def _checked_bytes(self, tensor: TensorProto) -> memoryview | None:
        """The tensor's raw bytes, or None where it keeps its values in a typed field."""
        _check_header(tensor)
        if tensor.data_location == TensorProto.EXTERNAL:
            raw = self._external_bytes(tensor)
        elif tensor.HasField("raw_data") and (tensor.raw_data or not len(_typed_values(tensor))):
            raw = memoryview(tensor.raw_data)
        else:
            _check_amount(tensor, len(_typed_values(tensor)), _typed_count(tensor), "values")
            return None
        if tensor.data_type == TensorProto.STRING:
            raise InputError(f"{_label(tensor)} holds strings as raw bytes, which ONNX forbids")
        _check_amount(tensor, len(raw), raw_size(tensor), "bytes")
        return raw

    def _external_bytes(self, tensor: TensorProto) -> memoryview:
        entries = {entry.key: entry.value for entry in tensor.external_data}
        location = entries.get("location")
        if not location or not isinstance(location, str) or "\0" in location:
            raise InputError(f"{_label(tensor)} has external data, but names no valid file for it")
        try:
            offset = int(entries.get("offset") or 0)
            length = int(entries.get("length") or 0) or raw_size(tensor)
        except ValueError:
            offset = length = -1
        if offset < 0 or length < 0:
            raise InputError(f"{_label(tensor)} has an invalid external data offset or length")
        if location not in self._contents:
            self._contents[location] = self._read_data_file(location, tensor)
        content = self._contents[location]
        if offset + length > len(content):
            raise InputError(
                f"the external data file {location!r} is too short: it has {len(content)} bytes, "
                f"and {_label(tensor)} ends at byte {offset + length}. Copy or download it again"
            )
        return content[offset : offset + length]

    def _read_data_file(self, location: str, tensor: TensorProto) -> memoryview:
        if self.path is None:
            raise InputError(
                f"{_label(tensor)} has its external data in {location!r}, and a ModelProto has no "
                "folder to look in: pass the model's path, or load it with its data"
            )
        path = _data_file_path(self.path, location)
        if path not in self._data_files:
            label = f"the external data file {location!r}"
            try:
                content = _read(path, label, mapped=len(self._data_files) < _MAX_OPEN_MAPS)
            except FileNotFoundError:
                raise InputError(
                    f"{label} is missing: it holds {_label(tensor)}, and belongs beside {self.path}"
                ) from None
            if re.match(LFS_POINTER, content):
                raise InputError(f"{label} is {LFS_ADVICE}")
            self._data_files[path] = content
        return self._data_files[path]


def raw_size(tensor: TensorProto) -> int:
    """How many bytes of raw data the tensor's type and dimensions call for."""
    return (math.prod(tensor.dims) * element_bits(tensor.data_type) + 7) // 8


def element_bits(data_type: int) -> int:
    bits = _SUB_BYTE_BITS.get(TensorProto.DataType.Name(data_type))
    return bits or 8 * helper.tensor_dtype_to_np_dtype(data_type).itemsize


# Files


def _serialized(model: ModelProto) -> memoryview:
    try:
        return memoryview(model.SerializeToString())
    except (EncodeError, ValueError) as error:
        raise InputError(
            "the ModelProto is over 2 GB or nested too deeply for protobuf: "
            "save a large model with external data, and pass its path"
        ) from error


def _read_model_file(path: Path) -> memoryview:
    if os.path.isfile(path / "saved_model.pb"):
        raise InputError(f"{path} is a TensorFlow SavedModel folder: convert it with tf2onnx first")
    try:
        return _read(path, str(path), mapped=True)
    except FileNotFoundError:
        state = "is a broken link" if path.is_symlink() else "does not exist"
        raise InputError(f"{path} {state}") from None


def _read(path: Path, label: str, *, mapped: bool) -> memoryview:
    """Leaves FileNotFoundError to the caller, who knows what the file was for."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{label} is a folder, not a file")
        if not stat.S_ISREG(status.st_mode):  # opening a pipe could block for ever
            raise InputError(f"{label} is a pipe or a device, not a regular file")
        with path.open("rb") as file:
            if mapped and status.st_size >= mmap.PAGESIZE:
                return memoryview(MappedFile.of(file))
            return memoryview(file.read())
    except FileNotFoundError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {label}: {error.strerror or error}") from error


def _data_file_path(model_path: Path, location: str) -> Path:
    refusal = f"the external data file {location!r} is outside the model's folder"
    if PureWindowsPath(location).anchor:  # true of POSIX absolute paths too
        raise InputError(f"{refusal} or named by an absolute path, so onnxc will not read it")
    if Path(os.path.normpath(location)).parts[:1] == ("..",):
        raise InputError(f"{refusal}, so onnxc will not read it")
    path = Path(os.path.realpath(model_path.parent / location))
    # Download caches link a model and its data alike into one folder of blobs.
    folders = (os.path.realpath(model_path.parent), os.path.dirname(os.path.realpath(model_path)))
    if not any(path.is_relative_to(folder) for folder in folders):
        raise InputError(f"{refusal}, through a symbolic link, so onnxc will not read it")
    return path


# Parsing


def _parse(content: memoryview, path: Path | None) -> ModelProto:
    name = path or "the model"
    if not content:
        raise InputError(f"{name} is empty")
    try:
        proto = parse_without_payloads(content)
    except (MalformedError, DecodeError) as error:
        cause = other_format(content, path) or _damage(content, error)
        raise InputError(f"{name} {cause}") from None
    if not proto.HasField("graph"):
        cause = other_format(content, path) or "holds no graph: it is truncated, or is not ONNX"
        raise InputError(f"{name} {cause}")
    return proto


def _damage(content: memoryview, error: Exception) -> str:
    if re.search("depth|recursion", str(error), re.IGNORECASE):
        return f"cannot be read: {_TOO_DEEP}"
    if not re.match(rb"\x08[\x01-\x3f]", content):  # every exporter writes ir_version first
        return "is not an ONNX model, nor in any format that onnxc recognises"
    if isinstance(error, OverrunError) and error.args == (len(content),):
        return f"is truncated: it breaks off after {len(content)} bytes. Copy or download it again"
    return "is damaged: it begins as an ONNX model, but is not valid protobuf"


# Tensors


def _tensors(model: ModelProto) -> Iterator[TensorProto]:
    scopes: list[tuple[Any, int]] = [(scope, 0) for scope in (model.graph, *model.functions)]
    while scopes:
        scope, depth = scopes.pop()
        if depth > MAX_SUBGRAPH_DEPTH:
            raise InputError(_TOO_DEEP)
        attributes = [attribute for node in scope.node for attribute in node.attribute]
        sparse: list[SparseTensorProto] = []
        if isinstance(scope, GraphProto):
            yield from scope.initializer
            sparse += scope.sparse_initializer
        else:
            attributes += scope.attribute_proto
        for attribute in attributes:
            for field, value in attribute.ListFields():
                if field.message_type is None:
                    continue
                values = [value] if field.name in ("t", "g", "sparse_tensor", "tp") else value
                if field.message_type is TensorProto.DESCRIPTOR:
                    yield from values
                elif field.message_type is SparseTensorProto.DESCRIPTOR:
                    sparse += values
                elif field.message_type is GraphProto.DESCRIPTOR:
                    scopes += [(graph, depth + 1) for graph in values]
        for tensor in sparse:
            yield tensor.values
            if tensor.HasField("indices"):
                yield tensor.indices


def _label(tensor: TensorProto) -> str:
    return f"tensor {tensor.name!r}" if tensor.name else "an unnamed tensor"


def _check_header(tensor: TensorProto) -> None:
    try:
        helper.tensor_dtype_to_np_dtype(tensor.data_type)
    except KeyError:
        raise InputError(f"{_label(tensor)} has unknown element type {tensor.data_type}") from None
    if len(tensor.dims) > 32:
        raise InputError(f"{_label(tensor)} has {len(tensor.dims)} dimensions: the limit is 32")
    if min(tensor.dims, default=0) < 0:
        raise InputError(f"{_label(tensor)} has a negative dimension: {list(tensor.dims)}")
    if tensor.HasField("segment"):
        raise InputError(f"{_label(tensor)} is stored in segments, which onnxc does not read")


def _check_amount(tensor: TensorProto, held: int, needed: int, unit: str) -> None:
    if held != needed:
        dtype = helper.tensor_dtype_to_np_dtype(tensor.data_type)
        raise InputError(
            f"the data of {_label(tensor)} does not match its dimensions: it holds {held} {unit}, "
            f"but {dtype} of shape {list(tensor.dims)} needs {needed}"
        )


def _typed_values(tensor: TensorProto) -> Any:
    return getattr(tensor, helper.tensor_dtype_to_field(tensor.data_type))


def _typed_count(tensor: TensorProto) -> int:
    if element_bits(tensor.data_type) in (2, 4):  # packed, a byte to each entry
        return raw_size(tensor)
    is_complex = tensor.data_type in (TensorProto.COMPLEX64, TensorProto.COMPLEX128)
    return math.prod(tensor.dims) * (2 if is_complex else 1)


def _decode(tensor: TensorProto, raw: memoryview | None) -> np.ndarray:
    shape = tuple(tensor.dims)
    if tensor.data_type == TensorProto.STRING:
        return np.array([text.decode() for text in tensor.string_data], object).reshape(shape)
    if raw is None:
        if tensor.HasField("raw_data"):  # empty, yet to_array would prefer it
            tensor = TensorProto.FromString(tensor.SerializeToString())
            tensor.ClearField("raw_data")
        return numpy_helper.to_array(tensor)
    if element_bits(tensor.data_type) < 8:  # numpy has no packed types, so these are unpacked
        packed = TensorProto(dims=shape, data_type=tensor.data_type, raw_data=bytes(raw))
        return numpy_helper.to_array(packed)
    dtype = helper.tensor_dtype_to_np_dtype(tensor.data_type)
    array = np.frombuffer(raw, dtype).reshape(shape)
    return array if np.little_endian else array.byteswap()
