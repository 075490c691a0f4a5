"""Nodes of opsets 1 to 6, as opset 7 has them."""

from dataclasses import replace
from typing import Any

from onnx import TensorProto

from onnxc.dialects.onnx import I64, Builder, Value, op_sets
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.dialects.onnx.spelling import defaults
from onnxc.importing.source_node import SourceNode

FIRST_MODERN_OPSET = 7

# Hints to the runtimes of the day. onnxruntime infers whatever `is_test` says, and so does onnxc.
_HINTS = ("broadcast", "consumed_inputs", "is_test", "output_sequence")


def modernized(b: Builder, node: SourceNode) -> SourceNode:
    attrs: dict[str, Any] = {k: v for k, v in node.attrs.items() if k not in _HINTS}
    inputs, op_type = list(node.inputs), node.op_type
    if op_type in op_sets.BROADCASTING and len(inputs) == 2:
        axis = attrs.pop("axis", None)
        if op_type == "PRelu" and node.operand(1).rank == 1 and node.x.rank > 1:
            inputs[1] = _from_axis(b, node.operand(1), 1, node.x.rank)
        elif axis is not None and node.attrs.get("broadcast"):
            inputs[1] = _from_axis(b, node.operand(1), axis, node.x.rank)
    elif op_type == "Cast" and isinstance(name := attrs.get("to"), str):
        attrs["to"] = dict(TensorProto.DataType.items()).get(name, -1)
    elif op_type == "Concat":
        attrs.setdefault("axis", 1)
    elif op_type == "Pad" and "paddings" in attrs:
        attrs["pads"] = attrs.pop("paddings")
    elif op_type == "Reshape" and isinstance(attrs.get("shape"), tuple):
        expect(all(isinstance(size, int) for size in attrs["shape"]), "its shape is not whole")
        inputs.append(b.const(attrs.pop("shape"), I64))
    elif op_type == "Upsample" and {"height_scale", "width_scale"} <= attrs.keys():
        attrs["scales"] = (1.0, 1.0, attrs.pop("height_scale"), attrs.pop("width_scale"))
    elif op_type == "Tile" and len(inputs) == 3:
        times, axes = (node.numbers(name, place) for place, name in ((1, "tiles"), (2, "axis")))
        expect(times and axes, "it needs a count and an axis")
        counts = dict(zip(axes or (), times or (), strict=False))
        inputs[1:] = [b.const([counts.get(axis, 1) for axis in range(node.x.rank)], I64)]
    elif op_type in ("LpPool", "GlobalLpPool") and isinstance(attrs.get("p"), float):
        expect(attrs["p"].is_integer(), "its p is not whole")
        attrs["p"] = int(attrs["p"])
    attrs = {**defaults(op_type, FIRST_MODERN_OPSET), **attrs}
    return replace(node, opset=FIRST_MODERN_OPSET, inputs=inputs, attrs=attrs)


def _from_axis(b: Builder, x: Value, axis: Any, rank: int) -> Value:
    """Broadcasting used to start at an axis, and not to end at the last one."""
    expect(isinstance(axis, int) and -rank <= axis < rank, f"axis {axis} is out of range")
    return b.reshape(x, (*x.shape, *(1,) * (rank - axis % rank - x.rank)))
