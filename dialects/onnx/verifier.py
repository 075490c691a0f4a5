"""Holds an op to its definition."""

from onnxc.dialects.onnx.definition import Definition
from onnxc.dialects.onnx.dims import is_static, product
from onnxc.dialects.onnx.ir import Op
from onnxc.dialects.onnx.op_builder import infer_types
from onnxc.dialects.onnx.ops import defined
from onnxc.dialects.onnx.shape_rules import differ, expect


def verify(op: Op) -> None:
    """Raises `ShapeError` on an op that is malformed. Writes out the defaults that it lacks."""
    definition = defined(op.kind)
    expect(len(op.regions) == definition.regions, "it has the wrong number of regions")
    _verify_operands(op, definition)
    op.attrs = definition.completed(op.attrs)
    for name, attribute in (definition.attributes or {}).items():
        if name in op.attrs:
            value, choices = op.attrs[name], attribute.choices
            expect(attribute.type.holds(value), f"'{name}' must be {attribute.type.value[0]}")
            expect(not choices or value in choices, f"'{name}' must be one of {', '.join(choices)}")
    _verify_results(op)


def _verify_operands(op: Op, definition: Definition) -> None:
    if (operands := definition.operands) is None:
        return
    if not any(operand.variadic for operand in operands):
        expect(len(op.inputs) <= len(operands), f"it takes {len(operands)} operands at most")
    for place, operand in enumerate(operands):
        is_given = place < len(op.inputs) and op.inputs[place] is not None
        expect(is_given or operand.optional, f"it needs its operand '{operand.name}'")


def _verify_results(op: Op) -> None:
    if op.kind in ("Input", "Output"):
        expect(len(op.results) == (op.kind == "Input"), "it stands for one value")
    elif op.kind == "Dims":
        shape = op.result.shape
        fits = is_static(shape) and len(op.attrs["values"]) == product(shape)
        expect(fits, "its values do not fit its type")
    elif not op.regions:
        types = infer_types(op.kind, op.inputs, op.attrs, len(op.results))
        expect(0 < len(op.results) == len(types), "it has the wrong number of results")
        for result, type in zip(op.results, types, strict=True):
            same = result.dtype == type.dtype and result.rank == len(type.shape)
            expect(same and not any(map(differ, result.shape, type.shape)), f"it gives {type}")
