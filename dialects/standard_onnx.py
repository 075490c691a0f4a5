"""The `onnx` target: plain standard ONNX at a chosen opset. Its releases are the opsets."""

from functools import cache

import numpy as np
from onnx import TensorProto, defs

from onnxc.dialects.onnx import I64, DType, Op, Value, is_float
from onnxc.dialects.onnx.schema_fallback import element_code
from onnxc.dialects.onnx.spelling import DYNAMIC, NEWEST_OPSET, PARAMETERS, schema, spell
from onnxc.dialects.registry import register_target
from onnxc.dialects.target import Condition, Target

OPSETS = range(9, NEWEST_OPSET + 1)

ONNX = register_target(
    Target(
        "onnx",
        opset=int,
        summary="standard ONNX at an older or newer opset",
        releases=tuple(map(str, OPSETS)),
        runtime="onnxruntime",
        reads_external_data=True,
        reads_any_spelling=True,
    )
)


@cache
def _allowed(op_type: str, opset: int, place: int) -> frozenset[str]:
    found = schema(op_type, opset)
    assert found is not None
    return frozenset(found.inputs[min(place, len(found.inputs) - 1)].types)


def _type_name(dtype: DType) -> str:
    return f"tensor({TensorProto.DataType.Name(element_code(dtype)).lower()})"


def typed_as_in(opset: int) -> Condition:
    """The op exists at that opset, and takes operands of these element types."""

    def holds(op: Op) -> bool:
        node = spell(op, opset)
        if op.kind == "Mod" and is_float(op.x.dtype) and not op.attrs["fmod"]:
            return False  # only the newest opsets define it
        for place, operand in enumerate(node.inputs):
            if isinstance(operand, Value | np.ndarray):
                sizes = not isinstance(operand, Value) and operand.dtype == np.dtype(object)
                if _type_name(I64 if sizes else operand.dtype) not in _allowed(
                    node.op_type, opset, place
                ):
                    return False
        return True

    return Condition(f"opset {opset} has it for these element types and attributes", holds)


_KINDS = sorted(
    {found.name for found in defs.get_all_schemas() if not found.domain} - {"If", "Loop"}
)
_KINDS += ["Retype", *(DYNAMIC + kind for kind in PARAMETERS)]

ONNX.form("Dims", "If", "Loop")
for _opset in OPSETS:
    ONNX.form(*_KINDS, since=str(_opset), until=str(_opset), when=typed_as_in(_opset))
