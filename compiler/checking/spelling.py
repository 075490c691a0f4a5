"""Compares how a file writes a node with how a target is known to read it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from onnxc.checking.literal_import import FileNode
from onnxc.dialects.onnx import Array, Value
from onnxc.dialects.onnx.reference import element_code
from onnxc.dialects.onnx.spelling import PARAMETERS, Node, defaults, schema

# What these attributes are on each axis when they are left out.
_IMPLIED = {"dilations": 1, "strides": 1, "pads": 0, "output_padding": 0}
# Importers have been seen to lack a default for these.
_NOT_DEFAULTED = ("mode",)
# There are many ways to write one of these, with -1, 0 or 1 for a size that stays.
_ANY_VALUE = ("shape",)


def misspelling(node: FileNode, known: Node, opset: int) -> str | None:
    """The first difference, in words that follow "it is read only". `known` is at `opset`."""
    if (node.domain, node.op_type) != (known.domain, known.op_type):
        return f"when written as {known.op_type}"
    return next(_operand_differences(node, known, opset), None) or next(
        _attribute_differences(node, known, opset), None
    )


def _operand_differences(node: FileNode, known: Node, opset: int) -> Iterator[str]:
    found = schema(node.op_type, opset)
    for place in range(max(len(node.inputs), len(known.inputs))):
        written, wanted = (
            x[place] if place < len(x) else None for x in (node.inputs, known.inputs)
        )
        parameter = PARAMETERS.get(node.op_type, {}).get(place)
        name = parameter or f"operand {place + 1}"
        if isinstance(wanted, Node):
            if node.producers[place : place + 1] != [wanted.op_type]:
                yield f"with {name} coming from a node of type {wanted.op_type}"
            continue
        if written is wanted or (_is_absent(written) and _is_absent(wanted)):
            continue
        if _is_absent(written):
            yield f"with {name} as an operand" if name in node.attrs else f"with {name} given"
        elif _is_absent(wanted):
            if name in known.attrs:
                yield f"with {name} as an attribute"
            elif not parameter or found is None or place >= found.max_input:
                yield f"without {name}"
        elif (a := _constant(written)) is not None and (b := _constant(wanted)) is not None:
            if a.shape != b.shape:
                yield (
                    f"with {name} of rank {b.ndim}"
                    if a.ndim != b.ndim
                    else f"with {name} written out"
                )
            elif (parameter or a.dtype.kind == "i") and name not in _ANY_VALUE and not _same(a, b):
                yield f"with {name} counted from the front and in range"


def _attribute_differences(node: FileNode, known: Node, opset: int) -> Iterator[str]:
    usual, read = defaults(node.op_type, node.opset), defaults(node.op_type, opset)
    written, wanted = {**usual, **node.attrs}, {**read, **known.attrs}
    for name in sorted({*written, *wanted}):
        a, b = written.get(name), wanted.get(name)
        if name in _NOT_DEFAULTED and name in known.attrs and name not in node.attrs:
            yield f"with {name} written out"
        if _same(a, b) or isinstance(b, np.ndarray):
            continue
        if a is None:
            implied = _is_implied(name, b)
            if (
                not implied
                and name in known.attrs
                and not _same(b, defaults(node.op_type).get(name))
            ):
                yield f"with {name} written out"
        elif b is None:
            if not _is_implied(name, a) and not _same(a, usual.get(name)):
                yield f"without the attribute {name}"
        elif isinstance(b, str):
            yield f"with {name} = {b}"
        elif name in ("axis", "axes"):
            yield f"with {name} written out and counted from the front"
        else:
            yield f"with another value of {name}"


def _is_implied(name: str, value: Any) -> bool:
    return name in _IMPLIED and isinstance(value, tuple) and set(value) == {_IMPLIED[name]}


def _is_absent(operand: Any) -> bool:
    return operand is None or operand.shape == (0,)


def _constant(operand: Any) -> Array | None:
    if isinstance(operand, Value):
        return operand.const
    return None if operand is None or operand.dtype == object else operand


def _same(a: Any, b: Any) -> bool:
    a, b = (np.asarray(element_code(x) if isinstance(x, np.dtype) else x) for x in (a, b))
    if "f" in (a.dtype.kind, b.dtype.kind) and {a.dtype.kind, b.dtype.kind} <= set("fiub"):
        with np.errstate(over="ignore"):  # a file holds float32
            return np.array_equal(a.astype(np.float32), b.astype(np.float32), equal_nan=True)
    return bool(a.tolist() == b.tolist())
