"""The fallback for ops without a rule of our own: types from onnx, values from onnxruntime."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from onnxc.dialects.errors import Decline, ShapeError
from onnxc.dialects.onnx.dims import Dim, Poly
from onnxc.dialects.onnx.ir import Array, Op, Value
from onnxc.dialects.onnx.shape_rules import UNKNOWN
from onnxc.dialects.onnx.spelling import NEWEST_OPSET, Node, schema, spell
from onnxc.dialects.onnx.tensor_type import I64, DType, TensorType, tensor

_SMALL = 64


def element_code(dtype: DType) -> int:
    return helper.np_dtype_to_tensor_dtype(dtype)


def node_proto(node: Node, inputs: Sequence[str], outputs: Sequence[str]) -> onnx.NodeProto:
    proto = onnx.NodeProto(op_type=node.op_type, input=inputs, output=outputs)
    if node.domain:
        proto.domain = node.domain
    for name, value in sorted(node.attrs.items()):
        if isinstance(value, np.dtype):
            value = element_code(value)
        elif isinstance(value, np.ndarray):
            value = numpy_helper.from_array(value)
        empty = onnx.AttributeProto.INTS if isinstance(value, tuple) and not value else None
        proto.attribute.append(helper.make_attribute(name, value, attr_type=empty))
    return proto


def _lone_node(node: Node, results: int) -> onnx.NodeProto:
    names = ["" if value is None else f"in{i}" for i, value in enumerate(node.inputs)]
    return node_proto(node, names, [f"out{i}" for i in range(results)])


def infer(op: Op, results: int) -> list[TensorType]:
    """The result types that the op's ONNX schema gives."""
    node = spell(op, NEWEST_OPSET)
    found = schema(node.op_type)
    assert found is not None
    free: dict[str, Dim] = {}
    types, data = {}, {}
    for i, value in enumerate(node.inputs):
        if isinstance(value, Value | np.ndarray):
            free |= {str(dim): dim for dim in value.shape if isinstance(dim, Poly)}
            shape: list[Any] = [str(d) if isinstance(d, Poly) else d for d in value.shape]
            sizes = not isinstance(value, Value) and value.dtype == object
            code = element_code(I64 if sizes else value.dtype)
            types[f"in{i}"] = helper.make_tensor_type_proto(code, shape)
            array = value.const if isinstance(value, Value) else value
            if array is not None and array.size <= _SMALL and not sizes:
                data[f"in{i}"] = numpy_helper.from_array(np.asarray(array))
    try:
        inferred = onnx.shape_inference.infer_node_outputs(
            found, _lone_node(node, results), types, data
        )
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError) as error:
        raise ShapeError(str(error).splitlines()[0]) from None
    return [_tensor_type(inferred.get(f"out{i}"), op, free) for i in range(results)]


def _tensor_type(proto: onnx.TypeProto | None, op: Op, free: dict[str, Dim]) -> TensorType:
    if proto is None or not proto.tensor_type.HasField("shape"):
        raise Decline(f"the rank of what {op.kind} gives is not known before the model runs")
    shape = [
        dim.dim_value if dim.HasField("dim_value") else free.get(dim.dim_param, UNKNOWN)
        for dim in proto.tensor_type.shape.dim
    ]
    return tensor(helper.tensor_dtype_to_np_dtype(proto.tensor_type.elem_type), shape)


def open_session(graph: onnx.GraphProto, opset: int) -> Any:
    import onnxruntime

    opsets = [helper.make_opsetid("", opset)]
    version = max(helper.find_min_ir_version_for(opsets), 4)
    model = helper.make_model(graph, opset_imports=opsets, ir_version=version)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


@cache
def runnable_opset() -> int:
    """The newest opset that the installed onnxruntime loads."""
    x, y = (helper.make_tensor_value_info(name, 1, [1]) for name in "xy")
    graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "probe", [x], [y])
    for opset in range(NEWEST_OPSET, 17, -1):
        try:
            open_session(graph, opset)
        except Exception:  # onnxruntime's errors share no narrower base
            continue
        return opset
    return 17


def evaluate(op: Op) -> list[Array] | None:
    """The results of an op on constants, or None if onnxruntime does not compute it."""
    try:
        node = spell(op, runnable_opset())
        proto = _lone_node(node, len(op.results))
        arrays: list[Any] = [v.const if isinstance(v, Value) else v for v in node.inputs]
        weights = [
            numpy_helper.from_array(np.asarray(array), name)
            for name, array in zip(proto.input, arrays, strict=True)
            if name
        ]
        outputs = [helper.make_empty_tensor_value_info(name) for name in proto.output]
        graph = helper.make_graph([proto], "fold", [], outputs, weights)
        results: list[Array] = open_session(graph, runnable_opset()).run(None, {})
    except Exception:  # as above
        return None
    return (
        results
        if all(r.dtype == v.dtype for r, v in zip(results, op.results, strict=True))
        else None
    )
