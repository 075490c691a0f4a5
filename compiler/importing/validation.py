"""Holds a node to its ONNX schema, so that an importer may trust what it is given.

Files often declare one opset and use another's spelling, so what any opset allows is allowed.
"""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from onnx import helper
from onnx.defs import OpSchema

from onnxc.dialects.errors import ShapeError
from onnxc.dialects.onnx import Value
from onnxc.dialects.onnx.ops import defined
from onnxc.dialects.onnx.spelling import NEWEST_OPSET, PARAMETERS, schema
from onnxc.importing.control_flow import Subgraph
from onnxc.importing.old_opsets import FIRST_MODERN_OPSET
from onnxc.importing.operand_ranks import check_ranks
from onnxc.importing.source_node import SourceNode

_PYTHON_TYPES: dict[str, type | tuple[type, ...]] = {
    "FLOAT": (float, int),
    "GRAPH": Subgraph,
    "INT": int,
    "SPARSE_TENSOR": np.ndarray,
    "STRING": str,
    "TENSOR": np.ndarray,
}
# Counts and sizes that the schemas only describe in prose.
_POSITIVE = frozenset(
    """blocksize group kernel_shape kv_num_heads num_groups num_heads num_scan_inputs q_num_heads
    qkv_hidden_sizes""".split()
)
_LARGEST_PAD = 2**62  # so that a padded size fits the int64 of a shape
_ELEMENT_TYPES = frozenset({"dtype", "output_datatype", "output_dtype", "to"})


class _Operand(NamedTuple):
    required: bool
    tensor: bool
    sequence: bool
    text: bool
    whole: bool  # whether it is a parameter that holds integers


class _Signature(NamedTuple):
    operands: Sequence[_Operand]  # the last one stands for any that follow it
    least_operands: int
    most_operands: int
    attribute_types: Mapping[str, str]
    required_attributes: frozenset[str]


def check_standard_node(node: SourceNode) -> None:
    """Raises `ShapeError` for a node of the default domain that its schema does not allow."""
    if node.op_type in ("SpaceToDepth", "DepthToSpace") and len(node.inputs) == 3:
        return  # a misnamed op, which import repairs
    signature = _signature(node.op_type)
    if missing := signature.required_attributes - node.attrs.keys():
        raise ShapeError(f"it lacks the attribute '{min(missing)}'")
    if unknown := node.attrs.keys() - signature.attribute_types.keys():
        raise ShapeError(f"{node.op_type} has no attribute '{min(map(str, unknown))}'")
    check_attributes(node, signature.attribute_types)
    check_operands(node.op_type, node)


def check_operands(op_type: str, node: SourceNode) -> None:
    """The node's operands must be those of the standard op `op_type`."""
    signature = _signature(op_type)
    if len(node.inputs) > signature.most_operands:
        raise ShapeError("it has too many operands")
    if len(node.inputs) < signature.least_operands:
        raise ShapeError(f"it lacks operand {len(node.inputs) + 1}")
    for place, value in enumerate(node.inputs):
        _check_operand(place, value, signature.operands[min(place, len(signature.operands) - 1)])
    check_ranks(op_type, node)


def is_own_node(kind: str | None, node: SourceNode) -> bool:
    """Whether it is that op of a target's, and not the standard or retired op of the same name."""
    standard = _signature(node.op_type).attribute_types if kind and schema(node.op_type) else ()
    if kind is None or all(name in standard for name in node.attrs):
        return False
    with suppress(ShapeError):
        check_own_node(kind, node)
        return True
    return False


def check_own_node(kind: str, node: SourceNode) -> None:
    """A target's own op has no schema: the signature of its type rule stands for one."""
    operands = [x if x is None else node.operand(place) for place, x in enumerate(node.inputs)]
    rule: Any = defined(kind).rule
    try:
        inspect.signature(rule).bind(*operands, **node.attrs)
    except TypeError as mismatch:
        raise ShapeError(str(mismatch)) from None


def check_attributes(node: SourceNode, types: Mapping[str, str]) -> None:
    """`types` are as ONNX names them, such as `INTS`."""
    for name, value in node.attrs.items():
        wanted = types[name]
        items = value if isinstance(value, tuple) else (value,)
        item_type = _PYTHON_TYPES.get(wanted.removesuffix("S"), object)
        if (items is value) != wanted.endswith("S") or not all(
            isinstance(item, item_type) for item in items
        ):
            raise ShapeError(f"its attribute '{name}' must be of type {wanted}")
        if name == "pads" and any(abs(item) >= _LARGEST_PAD for item in items):
            raise ShapeError("a pad is larger than any tensor")
        if name in _POSITIVE and any(item <= 0 for item in items):
            raise ShapeError(f"its attribute '{name}' must be positive")
        if name in _ELEMENT_TYPES and value not in helper.get_all_tensor_dtypes():
            if value or name != "output_dtype":  # there, 0 leaves the choice to the op
                raise ShapeError(f"its attribute '{name}' names no element type")


def _check_operand(place: int, value: Any, allowed: _Operand) -> None:
    if value is None:
        if allowed.required:
            raise ShapeError(f"it lacks operand {place + 1}")
    elif not (allowed.tensor if isinstance(value, Value) else allowed.sequence):
        wanted = "tensor" if allowed.tensor else "sequence"
        raise ShapeError(f"operand {place + 1} must be a {wanted}")
    elif isinstance(value, Value):
        if value.dtype.kind == "O" and not allowed.text:
            raise ShapeError(f"operand {place + 1} must not hold text")
        if allowed.whole and value.dtype.kind not in "iu" and value.size != 0:
            raise ShapeError(f"operand {place + 1} must hold integers, and is {value.type}")


def _versions(op_type: str) -> Iterator[OpSchema]:
    """The newest first."""
    opset = NEWEST_OPSET
    while (found := schema(op_type, opset)) is not None:
        yield found
        opset = found.since_version - 1


@cache
def _signature(op_type: str) -> _Signature:
    every: list[Any] = list(_versions(op_type))  # onnx's stubs lack the names of its enums
    read = every[: 1 + sum(version.since_version > FIRST_MODERN_OPSET for version in every)]
    required = [{name for name, a in version.attributes.items() if a.required} for version in read]
    least = min(version.min_input for version in read)
    return _Signature(
        [_operand(read, place) for place in range(max(len(version.inputs) for version in read))],
        least,
        max(version.max_input for version in read),
        {name: a.type.name for version in every[::-1] for name, a in version.attributes.items()},
        frozenset(set.intersection(*required)),
    )


def _operand(versions: Sequence[OpSchema], place: int) -> _Operand:
    formals = [version.inputs[place] for version in versions if place < len(version.inputs)]
    types = {name for formal in formals for name in formal.types}
    is_parameter = place in PARAMETERS.get(versions[0].name, ())
    return _Operand(
        required=len(formals) == len(versions)
        and all(formal.option != OpSchema.FormalParameterOption.Optional for formal in formals),
        tensor=any(name.removeprefix("optional(").startswith("tensor") for name in types),
        sequence=any("seq(" in name for name in types),
        text=any("string" in name for name in types),
        whole=is_parameter and all("int" in name for name in types),
    )
