"""How a Reshape is written, so that the importer takes it for what it is."""

from onnxc.dialects.barracuda.layout import disguised, seeming_layout_changes
from onnxc.dialects.barracuda.target import BARRACUDA
from onnxc.dialects.onnx import Op
from onnxc.dialects.onnx.spelling import Node, spell, standard


@BARRACUDA.spelling("Reshape")
def _reshape(op: Op, opset: int) -> Node:
    source, result = op.x.shape, op.result.shape
    if not 1 <= len(result) <= 6:  # it has no such tensor, and only another Reshape may read one
        return standard(op.kind, op.inputs, {"shape": (-1,)}, opset)
    if seeming_layout_changes(source, result) and (shape := disguised(source, result)):
        return standard(op.kind, op.inputs, {"shape": shape}, opset)
    if len(source) != len(result) and max(len(source), len(result)) >= 5:  # a 0 reads another axis
        shape = tuple(n if isinstance(n, int) else -1 for n in result)
        if shape.count(-1) > 1:
            return standard(op.kind, op.inputs, {"shape": (0, *shape[1:])}, opset)
    return spell(op, opset)


@BARRACUDA.spelling("DynamicExpand")
def _filled(op: Op, opset: int) -> Node:
    if op.x.const is None:
        return spell(op, opset)
    return Node("ConstantOfShape", [op.values[1]], {"value": op.x.const.reshape(1)})
