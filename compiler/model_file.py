"""Reads an ONNX file without copying its weights, or says what is wrong with the file.

Protobuf would copy every weight while parsing. So the file is memory-mapped, and large payloads
are cut out of the wire format first: each is left as an external-data reference into the map.
"""

import math
import mmap
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np
from google.protobuf.message import DecodeError, EncodeError
from onnx import GraphProto, ModelProto, SparseTensorProto, TensorProto, helper, numpy_helper

from onnxc.dialects.errors import InputError

MAX_SUBGRAPH_DEPTH = 30  # protobuf stops at 100 messages, and a subgraph takes three
LARGE_TENSOR_BYTES = 1024

_MAX_MESSAGE_DEPTH = 100
_MAX_OPEN_MAPS = 128  # each holds a file descriptor, of which macOS grants 256
_IN_MODEL_FILE = "<model file>"  # the external-data location of a payload that was cut out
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
        self._contents = {_IN_MODEL_FILE: content}
        self._data_files: dict[Path, memoryview] = {}
        for tensor in _tensors(proto):
            self._checked_bytes(tensor)

    @property
    def files(self) -> tuple[Path, ...]:
        """The model's file and its external data files: what no output may replace."""
        return (self.path, *self._data_files) if self.path else ()

    @property
    def size(self) -> int:
        """The bytes of the model's file and its external data files."""
        return sum(map(len, (self._contents[_IN_MODEL_FILE], *self._data_files.values())))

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
            if re.match(_LFS_POINTER, content):
                raise InputError(f"{label} is {_LFS_ADVICE}")
            self._data_files[path] = content
        return self._data_files[path]


def raw_size(tensor: TensorProto) -> int:
    """How many bytes of raw data the tensor's type and dimensions call for."""
    return (math.prod(tensor.dims) * element_bits(tensor.data_type) + 7) // 8


def element_bits(data_type: int) -> int:
    bits = _SUB_BYTE_BITS.get(TensorProto.DataType.Name(data_type))
    return bits or 8 * helper.tensor_dtype_to_np_dtype(data_type).itemsize


def field_header(number: int, length: int) -> bytes:
    """What precedes `length` bytes of a message or string in protobuf's wire format."""
    header = bytearray()
    for value in (number << 3 | _DELIMITED, length):
        while value >= 0x80:
            value, low = divmod(value, 0x80)
            header.append(low | 0x80)
        header.append(value)
    return bytes(header)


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
                return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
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


# What a file is, when it is not ONNX

_LFS_POINTER = rb"version https://(git-lfs|hawser)"
_LFS_ADVICE = "a Git LFS pointer, not the file itself: run `git lfs pull` to fetch it"
_PYTORCH = "a PyTorch checkpoint: export it with torch.onnx.export first"
_KERAS = "a Keras model: convert it with tf2onnx first"
_TEXT_START = rb"(\xef\xbb\xbf)?\s*"

_FORMAT_BY_START = {
    rb"PK\x03\x04.*(data\.pkl|constants\.pkl|archive_format)": _PYTORCH,
    rb"PK\x03\x04.*(metadata\.json|config\.json|\.weights\.h5)": _KERAS,
    rb"PK\x03\x04.*\.npy": "a NumPy .npz archive: sample inputs go to --inputs",
    rb"PK\x03\x04": "a zip archive: unpack it first",
    rb"\x80\x02\x8a\x0al\xfc\x9cF": _PYTORCH,
    rb"\x80[\x02-\x05]": "a Python pickle: export the model in it to ONNX first",
    rb"....TFL3": "a TensorFlow Lite (TFLite) model: convert it with `tf2onnx --tflite` first",
    rb"...\0ORTM": "in onnxruntime's .ort format: use the .onnx file that it was made from",
    rb"...\0ET\d\d": "an ExecuTorch program: export the PyTorch model to ONNX instead",
    rb"\x89HDF\r\n": "an HDF5 file, probably " + _KERAS,
    rb"GGUF": "a GGUF model, for llama.cpp",
    rb'....\0\0\0\0\{"': "a safetensors file, which holds weights but no graph",
    rb"\x93NUMPY": "a NumPy array: sample inputs go to --inputs",
    rb"\x1f\x8b|\xfd7zXZ|BZh\d|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!": "compressed: unpack it first",
    rb".{257}ustar": "a tar archive: unpack it first",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "an image",
    rb"%PDF": "a PDF document",
    rb"7767517\s": "an ncnn model",
    _TEXT_START + rb"(?i:<!doctype html|<html|<head|<body|<!--)": (
        "an HTML page: the download fetched a web page in place of the file"
    ),
    _TEXT_START + rb"(<\?xml[^>]*>\s*)?<net\b": "an OpenVINO model",
    _TEXT_START + rb"<\?xml": "an XML document: perhaps the error reply to a download",
    _TEXT_START + rb'(<\s*|\{\s*")?ir_?[vV]ersion': "ONNX as text: save it in binary form first",
    _TEXT_START + rb'"?(builtin\.module|module|func\.func)\b': "IR text, which onnxc-opt reads",
    _TEXT_START + rb'[{\[]\s*["{]': "a JSON document",
    rb"[\t\n\r -~]+\Z": "a text file",
    rb"\0+\Z": "filled with zeros: its download or copy did not finish",
}
_FORMAT_BY_SUFFIX = {
    ".caffemodel": "a Caffe model",
    ".data": "a model's external data: pass the .onnx file beside it",
    ".engine": "a TensorRT engine",
    ".mlmodel": "a Core ML model",
    ".nn": "a Barracuda model",
    ".onnx_data": "a model's external data: pass the .onnx file beside it",
    ".pb": "a TensorFlow graph, which tf2onnx converts, or a single tensor",
    ".pdmodel": "a PaddlePaddle model, which paddle2onnx converts",
    ".weights": "Darknet weights",
}


def _other_format(content: memoryview, path: Path | None) -> str | None:
    start = bytes(content[:4096])
    if re.match(_LFS_POINTER, start):
        return "is " + _LFS_ADVICE
    for pattern, description in _FORMAT_BY_START.items():
        if re.match(pattern, start, re.DOTALL):
            return f"is not an ONNX model. It is {description}"
    if path and (guess := _FORMAT_BY_SUFFIX.get(path.suffix.lower())):
        return f"is not an ONNX model. By its name it is {guess}"
    return None


# Protobuf's wire format

_VARINT, _DELIMITED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
_MAX_UNKNOWN_FIELDS = 64  # so that gigabytes of another format are turned down at once
_TOO_DEEP = f"subgraphs are nested too deeply: the limit is {MAX_SUBGRAPH_DEPTH} levels"

# These packed fields have the same bytes as raw_data would.
_RAW_LIKE_FIELD: dict[int, int] = {
    TensorProto.FLOAT: TensorProto.FLOAT_DATA_FIELD_NUMBER,
    TensorProto.DOUBLE: TensorProto.DOUBLE_DATA_FIELD_NUMBER,
}


class _MalformedError(Exception):
    pass


class _OverrunError(_MalformedError):
    """A field ends after the message that holds it."""


class _Field(NamedTuple):
    number: int
    wire_type: int
    start: int
    payload: int
    end: int


def _parse(content: memoryview, path: Path | None) -> ModelProto:
    name = path or "the model"
    if not content:
        raise InputError(f"{name} is empty")
    try:
        slim = _without_payloads(content, 0, len(content), ModelProto.DESCRIPTOR, 0)
        proto = ModelProto.FromString(slim)
    except (_MalformedError, DecodeError) as error:
        cause = _other_format(content, path) or _damage(content, error)
        raise InputError(f"{name} {cause}") from None
    if not proto.HasField("graph"):
        cause = _other_format(content, path) or "holds no graph: it is truncated, or is not ONNX"
        raise InputError(f"{name} {cause}")
    return proto


def _damage(content: memoryview, error: Exception) -> str:
    if re.search("depth|recursion", str(error), re.IGNORECASE):
        return f"cannot be read: {_TOO_DEEP}"
    if not re.match(rb"\x08[\x01-\x3f]", content):  # every exporter writes ir_version first
        return "is not an ONNX model, nor in any format that onnxc recognises"
    if isinstance(error, _OverrunError) and error.args == (len(content),):
        return f"is truncated: it breaks off after {len(content)} bytes. Copy or download it again"
    return "is damaged: it begins as an ONNX model, but is not valid protobuf"


def _varint(content: memoryview, position: int, end: int) -> tuple[int, int]:
    value = 0
    for shift in range(0, 70, 7):
        if position >= end:
            raise _OverrunError(end)
        byte = content[position]
        position += 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value, position
    raise _MalformedError


def _fields(content: memoryview, start: int, end: int) -> Iterator[_Field]:
    while start < end:
        tag, payload = _varint(content, start, end)
        number, wire_type = divmod(tag, 8)
        if number == 0:
            raise _MalformedError
        if wire_type == _DELIMITED:
            length, payload = _varint(content, payload, end)
            stop = payload + length
        elif wire_type == _VARINT:
            stop = _varint(content, payload, end)[1]
        elif wire_type in _FIXED_SIZES:
            stop = payload + _FIXED_SIZES[wire_type]
        else:
            raise _MalformedError
        if stop > end:
            raise _OverrunError(end)
        yield _Field(number, wire_type, start, payload, stop)
        start = stop


def _without_payloads(content: memoryview, start: int, end: int, kind: Any, depth: int) -> bytes:
    """Re-encodes one message of the given descriptor, with large tensors as references."""
    if kind is TensorProto.DESCRIPTOR:
        return _tensor_without_payload(content, start, end)
    if depth > _MAX_MESSAGE_DEPTH:
        raise _MalformedError("depth")
    pieces: list[bytes | memoryview] = []
    declared, unknown = kind.fields_by_number, 0
    for field in _fields(content, start, end):
        if field.number not in declared:
            unknown += 1
            if unknown > _MAX_UNKNOWN_FIELDS:
                raise _MalformedError
        elif field.end - field.payload >= LARGE_TENSOR_BYTES and (
            inner_kind := declared[field.number].message_type
        ):
            inner = _without_payloads(content, field.payload, field.end, inner_kind, depth + 1)
            pieces += [content[start : field.start], field_header(field.number, len(inner)), inner]
            start = field.end
    return b"".join([*pieces, content[start:end]])


def _tensor_without_payload(content: memoryview, start: int, end: int) -> bytes:
    whole = content[start:end]
    large = []
    for count, field in enumerate(_fields(content, start, end)):
        if count > 256:  # one field a value: protobuf reads those faster
            return bytes(whole)
        if field.end - field.payload >= LARGE_TENSOR_BYTES:
            large.append(field)
    if len(large) != 1:
        return bytes(whole)
    (field,) = large
    tensor = TensorProto.FromString(
        b"".join([content[start : field.start], content[field.end : end]])
    )
    raw_fields = (TensorProto.RAW_DATA_FIELD_NUMBER, _RAW_LIKE_FIELD.get(tensor.data_type))
    stored_elsewhere = tensor.data_location or tensor.raw_data
    if (
        field.number not in raw_fields
        or stored_elsewhere
        or tensor.float_data
        or tensor.double_data
    ):
        return bytes(whole)
    tensor.ClearField("external_data")
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value=_IN_MODEL_FILE)
    tensor.external_data.add(key="offset", value=str(field.payload))
    tensor.external_data.add(key="length", value=str(field.end - field.payload))
    return tensor.SerializeToString()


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
