"""Ops that the standard has dropped, and that models of opsets up to 9 still hold."""

from dataclasses import replace

import numpy as np
from onnx import helper

from onnxc.dialects.onnx import Builder, Value, is_float
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.dialects.onnx.spelling import NEWEST_OPSET
from onnxc.importing.source_node import IMPORTERS, SourceNode, importer
from onnxc.importing.validation import check_attributes, check_operands


def _checked(node: SourceNode, **types: str) -> Value:
    for name in node.attrs.keys() - types.keys():
        expect(False, f"{node.op_type} has no attribute '{name}'")
    check_attributes(node, types)
    expect(is_float(node.x.dtype), "it takes floats")
    return node.x


@importer("ImageScaler")
def _image_scaler(b: Builder, node: SourceNode) -> Value:
    x, bias = _checked(node, scale="FLOAT", bias="FLOATS"), node.attrs.get("bias", (0.0,))
    expect(x.rank == 4, "it takes an image")
    return x * node.attrs.get("scale", 1.0) + np.reshape(bias, (1, -1, 1, 1))


@importer("Affine")
def _affine(b: Builder, node: SourceNode) -> Value:
    x = _checked(node, alpha="FLOAT", beta="FLOAT")
    return x * node.attrs.get("alpha", 1.0) + node.attrs.get("beta", 0.0)


@importer("Scale")
def _scale(b: Builder, node: SourceNode) -> Value:
    return _checked(node, scale="FLOAT") * node.attrs.get("scale", 1.0)


@importer("ScaledTanh", "ParametricSoftplus")
def _scaled_activation(b: Builder, node: SourceNode) -> Value:
    x = _checked(node, alpha="FLOAT", beta="FLOAT")
    kind = "Tanh" if node.op_type == "ScaledTanh" else "Softplus"
    return b.op(kind, x * node.attrs["beta"]) * node.attrs["alpha"]


@importer("Crop")
def _crop(b: Builder, node: SourceNode) -> Value:
    x, border = _checked(node, border="INTS", scale="INTS"), node.attrs["border"]
    sizes = node.attrs.get("scale", ())
    expect(
        x.rank == len(border) == 4 and len(sizes) in (0, 2), "it takes an image and four borders"
    )
    left, top, right, bottom = border
    for axis, start, rest in ((2, top, bottom), (3, left, right)):
        end = start + sizes[axis - 2] if sizes else x.shape[axis] - rest
        expect(
            not isinstance(x.shape[axis], int) or 0 <= start <= end <= x.shape[axis],
            "it leaves the image",
        )
        x = b.slice(x, axis, start, end)
    return x


@importer("DynamicSlice")
def _dynamic_slice(b: Builder, node: SourceNode) -> Value:
    check_operands("Slice", node)
    sliced = IMPORTERS["", "Slice"](b, replace(node, op_type="Slice", opset=NEWEST_OPSET))
    assert isinstance(sliced, Value)
    return sliced


@importer("ConstantFill")
def _constant_fill(b: Builder, node: SourceNode) -> Value:
    attrs = node.attrs
    shape = attrs.get("shape", ())
    if node.inputs:
        shape = node.numbers("sizes", 0) if attrs.get("input_as_shape") else node.x.shape
    expect(attrs.get("dtype", 1) in helper.get_all_tensor_dtypes(), "it names no element type")
    dtype = helper.tensor_dtype_to_np_dtype(attrs.get("dtype", 1))
    return b.full((*(shape or ()), *attrs.get("extra_shape", ())), attrs.get("value", 0), dtype)
