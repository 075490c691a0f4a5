"""Protobuf's wire format, as far as weights need it.

Protobuf would copy every weight while parsing. So large payloads are cut out first: each is left
as an external-data reference into the model's own file.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from onnx import ModelProto, TensorProto

LARGE_TENSOR_BYTES = 1024
IN_MODEL_FILE = "<model file>"  # the external-data location of a payload that was cut out

_MAX_MESSAGE_DEPTH = 100
_VARINT, _DELIMITED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
_MAX_UNKNOWN_FIELDS = 64  # so that gigabytes of another format are turned down at once

# These packed fields have the same bytes as raw_data would.
_RAW_LIKE_FIELD: dict[int, int] = {
    TensorProto.FLOAT: TensorProto.FLOAT_DATA_FIELD_NUMBER,
    TensorProto.DOUBLE: TensorProto.DOUBLE_DATA_FIELD_NUMBER,
}


class MalformedError(Exception):
    pass


class OverrunError(MalformedError):
    """A field ends after the message that holds it."""


class _Field(NamedTuple):
    number: int
    wire_type: int
    start: int
    payload: int
    end: int


def parse_without_payloads(content: memoryview) -> ModelProto:
    """Raises `MalformedError`, or protobuf's own `DecodeError`."""
    slim = _without_payloads(content, 0, len(content), ModelProto.DESCRIPTOR, 0)
    return ModelProto.FromString(slim)


def field_header(number: int, length: int) -> bytes:
    """What precedes `length` bytes of a message or string in protobuf's wire format."""
    header = bytearray()
    for value in (number << 3 | _DELIMITED, length):
        while value >= 0x80:
            value, low = divmod(value, 0x80)
            header.append(low | 0x80)
        header.append(value)
    return bytes(header)


def _varint(content: memoryview, position: int, end: int) -> tuple[int, int]:
    value = 0
    for shift in range(0, 70, 7):
        if position >= end:
            raise OverrunError(end)
        byte = content[position]
        position += 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value, position
    raise MalformedError


def _fields(content: memoryview, start: int, end: int) -> Iterator[_Field]:
    while start < end:
        tag, payload = _varint(content, start, end)
        number, wire_type = divmod(tag, 8)
        if number == 0:
            raise MalformedError
        if wire_type == _DELIMITED:
            length, payload = _varint(content, payload, end)
            stop = payload + length
        elif wire_type == _VARINT:
            stop = _varint(content, payload, end)[1]
        elif wire_type in _FIXED_SIZES:
            stop = payload + _FIXED_SIZES[wire_type]
        else:
            raise MalformedError
        if stop > end:
            raise OverrunError(end)
        yield _Field(number, wire_type, start, payload, stop)
        start = stop


def _without_payloads(content: memoryview, start: int, end: int, kind: Any, depth: int) -> bytes:
    """Re-encodes one message of the given descriptor, with large tensors as references."""
    if kind is TensorProto.DESCRIPTOR:
        return _tensor_without_payload(content, start, end)
    if depth > _MAX_MESSAGE_DEPTH:
        raise MalformedError("depth")
    pieces: list[bytes | memoryview] = []
    declared, unknown = kind.fields_by_number, 0
    for field in _fields(content, start, end):
        if field.number not in declared:
            unknown += 1
            if unknown > _MAX_UNKNOWN_FIELDS:
                raise MalformedError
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
    tensor.external_data.add(key="location", value=IN_MODEL_FILE)
    tensor.external_data.add(key="offset", value=str(field.payload))
    tensor.external_data.add(key="length", value=str(field.end - field.payload))
    return tensor.SerializeToString()
