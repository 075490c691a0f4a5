"""Ops of other toolkits whose meaning is published. Exporters put them in domains of any name."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import F32, Builder, Value, is_float
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.importing.source_node import ANY_DOMAIN, SourceNode, importer, normal_axis

_LARGEST_INVERSE = 128


@importer("AliasWithName", domain=ANY_DOMAIN)
def _alias(b: Builder, node: SourceNode) -> Value:
    return node.x


@importer("MMCVModulatedDeformConv2d", "MMCVDeformConv2d", domain=ANY_DOMAIN)
def _deformable_conv(b: Builder, node: SourceNode) -> Value:
    is_modulated, attrs = "Modulated" in node.op_type, node.attrs
    mask = node.operand(2) if is_modulated else None
    w, bias = node.operand(2 + is_modulated), node.optional(3 + is_modulated)
    stride, padding, dilation = (
        tuple(np.broadcast_to(attrs[name], 2).tolist())
        for name in ("stride", "padding", "dilation")
    )
    return b.op(
        "DeformConv",
        *(node.x, w, node.operand(1), bias, mask),
        strides=stride,
        pads=padding * 2,
        dilations=dilation,
        group=attrs.get("groups", attrs.get("group", 1)),
        offset_group=attrs.get("deform_groups", attrs.get("deformable_groups", 1)),
    )


@importer("Inverse", domain=ANY_DOMAIN)
def _inverse(b: Builder, node: SourceNode) -> Value:
    """Gauss and Jordan's elimination. A pivot's row stays where it is until the end."""
    x = node.x
    expect(
        x.rank >= 2 and x.shape[-1] == x.shape[-2] and is_float(x.dtype), "it takes square floats"
    )
    require((n := int(x.shape[-1])) <= _LARGEST_INVERSE, f"it has over {_LARGEST_INVERSE} rows")
    left = b.reshape(b.cast(x, F32), (-1, n, n))
    table = b.concat([left, b.expand(b.const(np.eye(n), F32), left.shape)], 2)
    places, used, pivots = np.arange(n, dtype=F32)[:, None], b.const(0, F32), []
    for k in range(n):
        column = b.slice(table, 2, k, k + 1)  # [matrix, row, 1]
        best = b.op("ArgMax", b.abs(column) * (1 - used) - used, axis=1)
        is_pivot = b.relu(1 - b.abs(b.retype(best) - places))
        row = b.sum(table * is_pivot, 1)
        row = row / b.slice(row, 2, k, k + 1)
        table, used = (table - column * row) * (1 - is_pivot) + is_pivot * row, used + is_pivot
        pivots.append(is_pivot)
    ordered = b.transpose(b.concat(pivots, 2), (0, 2, 1)) @ b.slice(table, 2, n)
    return b.cast(b.reshape(ordered, x.shape), x.dtype)


def _argument(node: SourceNode, name: str, place: int, default: Any = None) -> Any:
    """PyTorch writes a number as an attribute, or as an operand at its place in the call."""
    given = node.numbers(name, place)
    expect(given or default is not None, f"it lacks its {name}")
    return given[0] if given else default


def _tensors(node: SourceNode, *places: int) -> Sequence[Value | None]:
    """Those after the first. They close up where the numbers between them are attributes."""
    given = node.inputs[1:] if "eps" in node.attrs else [node.optional(place) for place in places]
    return [x if isinstance(x, Value) else None for x in (*given, None, None)][:2]


def _layer_norm(b: Builder, node: SourceNode) -> Value:
    shape = node.numbers("normalized_shape", 1) or ()
    (scale, bias), axis = _tensors(node, 2, 3), normal_axis(-len(shape), node.x.rank)
    scale = scale or b.full(shape, 1, node.x.dtype)
    return b.op(
        "LayerNormalization",
        node.x,
        scale,
        bias,
        axis=axis,
        epsilon=_argument(node, "eps", 4, 1e-5),
    )


def _group_norm(b: Builder, node: SourceNode) -> Value:
    x, groups = node.x, _argument(node, "num_groups", 1)
    scale, bias = (
        given or b.full(x.shape[1:2], fill, x.dtype)
        for given, fill in zip(_tensors(node, 2, 3), (1, 0), strict=True)
    )
    epsilon = _argument(node, "eps", 4, 1e-5)
    return b.op("GroupNormalization", x, scale, bias, num_groups=groups, epsilon=epsilon)


@importer("grid_sampler", domain=ANY_DOMAIN)
def _grid_sampler(b: Builder, node: SourceNode) -> Value:
    mode, padding = _argument(node, "interpolation_mode", 2), _argument(node, "padding_mode", 3)
    expect(mode in range(3) and padding in range(3), "it has no such mode")
    return b.op(
        "GridSample",
        node.x,
        node.operand(1),
        mode=("linear", "nearest", "cubic")[mode],
        padding_mode=("zeros", "border", "reflection")[padding],
        align_corners=int(_argument(node, "align_corners", 4, 0)),
    )


def _running(kind: str) -> Callable[[Builder, SourceNode], Value]:
    return lambda b, node: b.op(
        kind, node.x, axis=normal_axis(_argument(node, "dim", 1), node.x.rank)
    )


def _triangle(upper: int) -> Callable[[Builder, SourceNode], Value]:
    return lambda b, node: b.op("Trilu", node.x, k=_argument(node, "diagonal", 1, 0), upper=upper)


_ATEN: dict[str, Callable[[Builder, SourceNode], Value]] = {
    "cumprod": _running("CumProd"),
    "cumsum": _running("CumSum"),
    "grid_sampler": _grid_sampler,
    "group_norm": _group_norm,
    "hardswish": lambda b, node: b.op("HardSwish", node.x),
    "inverse": _inverse,
    "layer_norm": _layer_norm,
    "linalg_inv": _inverse,
    "mish": lambda b, node: b.op("Mish", node.x),
    "silu": lambda b, node: node.x * b.sigmoid(node.x),
    "tril": _triangle(0),
    "triu": _triangle(1),
}


@importer("ATen", domain=ANY_DOMAIN)
def _aten(b: Builder, node: SourceNode) -> Value:
    name = str(node.attrs["operator"]).removeprefix("aten::")
    require(name in _ATEN, f"onnxc does not know PyTorch's {name}")
    return _ATEN[name](b, node)
