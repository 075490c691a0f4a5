"""What a plugin needs to declare a target, an op, a lowering, a pattern, a pass or an importer."""

from onnxc.dialects import conditions
from onnxc.dialects.onnx import (
    BOOL,
    F16,
    F32,
    F64,
    I32,
    I64,
    Builder,
    Decline,
    Dim,
    Op,
    Shape,
    TensorType,
    Value,
    is_static,
    op_sets,
    product,
    require,
    tensor,
)
from onnxc.dialects.onnx.ir import inputs_of, outputs_of, walk
from onnxc.dialects.onnx.spelling import Node, spell
from onnxc.dialects.target import STANDARD_PIPELINE, Condition, Target, own_op
from onnxc.importing.source_node import SourceNode, importer
from onnxc.passes.driver.rewrite import Results, Tier
from onnxc.passes.driver.session import Pass, Session
from onnxc.pipelines.registration import lowering, pattern, register_pass, register_target
from onnxc.results.ports import Port

__all__ = [
    "BOOL",
    "F16",
    "F32",
    "F64",
    "I32",
    "I64",
    "STANDARD_PIPELINE",
    "Builder",
    "Condition",
    "Decline",
    "Dim",
    "Node",
    "Op",
    "Pass",
    "Port",
    "Results",
    "Session",
    "Shape",
    "SourceNode",
    "Target",
    "TensorType",
    "Tier",
    "Value",
    "conditions",
    "importer",
    "inputs_of",
    "is_static",
    "lowering",
    "op_sets",
    "outputs_of",
    "own_op",
    "pattern",
    "product",
    "register_pass",
    "register_target",
    "require",
    "spell",
    "tensor",
    "walk",
]
