"""If and Loop, on conditions and counts that are known only as the model runs."""

import numpy as np
from onnx import GraphProto, NodeProto, helper

from onnxc.dialects.onnx import BOOL, F32, I64
from onnxc.probing.sketch import Sketch, Tensor, need, value_info


def _body(s: Sketch, x: Tensor, read: str, name: str) -> tuple[NodeProto, str]:
    result = f"{name}_of_{x.name}"
    return helper.make_node(s.one_of("Neg", "Tanh", "Relu", "Sigmoid"), [read], [result]), result


def branch(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.dtype == F32)
    graphs: dict[str, GraphProto] = {}
    for name in ("then_branch", "else_branch"):
        node, result = _body(s, x, x.name, name)
        graphs[name] = helper.make_graph(
            [node], name, [], [value_info(result, F32, [None] * x.rank)]
        )
    return s.op(op_type, s.live(np.array(s.chance())), captured=[x], **graphs)


def loop(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.dtype == F32)
    node, result = _body(s, x, "carried", "body")
    going_on = helper.make_node("Identity", ["going"], ["going_on"])
    any_sizes = [None] * x.rank
    inputs = [value_info("trip", I64, []), value_info("going", BOOL, [])]
    outputs = [value_info("going_on", BOOL, []), value_info(result, F32, any_sizes)]
    body = helper.make_graph(
        [node, going_on], "body", [*inputs, value_info("carried", F32, any_sizes)], outputs
    )
    trips = s.given(np.array(s.between(0, 3), I64), 0.3)
    return s.op(op_type, trips, s.const(True), x, body=body)
