"""Importers of the neural network layers whose meaning or spelling varies."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import (
    Builder,
    Dim,
    Shape,
    Value,
    ceildiv,
    is_static,
    op_sets,
    product,
)
from onnxc.dialects.onnx.dims import dim_max, floor, symbol
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.dialects.onnx.spelling import defaults
from onnxc.importing.source_node import SourceNode, importer, normal_axis
from onnxc.importing.tensor_ops import import_plainly
from onnxc.importing.validation import check_operands


@importer("Softmax", "LogSoftmax", "Hardmax")
def _softmax(b: Builder, node: SourceNode) -> Value:
    x, axis = node.x, node.axis()
    if node.opset >= 13 or all(dim == 1 for dim in x.shape[axis + 1 :]):
        return b.op(node.op_type, x, axis=axis)
    flat = b.reshape(x, (*x.shape[:axis], product(x.shape[axis:])))
    return b.reshape(b.op(node.op_type, flat, axis=axis), x.shape)


@importer("BatchNormalization")
def _batch_normalization(b: Builder, node: SourceNode) -> Value:
    require(
        node.result_count == 1 and not node.attrs.get("training_mode"), "it is in training mode"
    )
    x, parameters = node.x, [b.cast(value, node.x.dtype) for value in node.inputs[1:]]
    if not node.attrs.get("spatial", 1) or x.rank == 1:
        x = b.reshape(x, (x.shape[0], -1))
        parameters = [b.reshape(value, (-1,)) for value in parameters]
    normal = b.op(node.op_type, x, *parameters, epsilon=node.attrs["epsilon"])
    return b.reshape(normal, node.x.shape)


@importer("GroupNormalization")
def _group_normalization(b: Builder, node: SourceNode) -> Sequence[Value]:
    channels = node.x.shape[1]
    if node.operand(1).size != channels:  # opset 18 has one scale a group
        groups = node.attrs["num_groups"]
        for place in (1, 2):
            spread = b.expand(b.unsqueeze(node.operand(place), 1), (groups, channels // groups))
            node.inputs[place] = b.reshape(spread, (channels,))
    return import_plainly(b, node)


@importer("GridSample")
@importer("GridSample", domain="com.microsoft")
def _grid_sample(b: Builder, node: SourceNode) -> Sequence[Value]:
    check_operands(node.op_type, node)  # onnxruntime's has no schema of its own
    node.attrs["mode"] = str(node.attrs.get("mode", "linear")).removeprefix("bi")
    return import_plainly(b, node)


@importer("RoiAlign")
def _roi_align(b: Builder, node: SourceNode) -> Sequence[Value]:
    node.attrs.setdefault("coordinate_transformation_mode", "output_half_pixel")
    return import_plainly(b, node)


@importer("Attention")
def _attention(b: Builder, node: SourceNode) -> Sequence[Value]:
    for place, heads in enumerate(("q_num_heads", "kv_num_heads", "kv_num_heads")):
        expect(node.operand(place).rank == 4 or heads in node.attrs, f"it needs {heads} at rank 3")
    return import_plainly(b, node)


@importer("MaxUnpool")
def _max_unpool(b: Builder, node: SourceNode) -> Sequence[Value]:
    _window(node, node.attrs["kernel_shape"])  # for its checks
    return import_plainly(b, node)


def _window(node: SourceNode, kernel: Shape) -> tuple[dict[str, Any], Shape]:
    """Strides, dilations and pads written out, and how far the window reaches."""
    n = node.x.rank - 2
    expect(n > 0 and len(kernel) == n, f"the window does not fit the rank of {node.x.type}")
    attrs = {name: node.attrs.get(name) or (1,) * n for name in ("strides", "dilations")}
    explicit = node.attrs.get("auto_pad") in ("NOTSET", "", None)
    attrs["pads"] = (explicit and node.attrs.get("pads")) or (0,) * (2 * n)
    expect(
        len(attrs["strides"]) == len(attrs["dilations"]) == len(attrs["pads"]) / 2 == n,
        "the window is malformed",
    )
    expect(min(attrs["strides"] + attrs["dilations"]) > 0, "strides and dilations must be positive")
    return attrs, tuple((k - 1) * d + 1 for k, d in zip(kernel, attrs["dilations"], strict=True))


def _halves(totals: Sequence[Dim], more_at_end: bool) -> Shape:
    less, more = tuple(t // 2 for t in totals), tuple(t - t // 2 for t in totals)
    return less + more if more_at_end else more + less


def _sliding_window(node: SourceNode, kernel: Shape) -> tuple[dict[str, Any], Shape]:
    attrs, reach = _window(node, kernel)
    if (auto_pad := node.attrs.get("auto_pad", "")).startswith("SAME"):
        # onnxruntime pads a pool for its undilated window, though the standard does not.
        spans = kernel if node.op_type in op_sets.POOLS else reach
        axes = zip(node.x.shape[2:], attrs["strides"], spans, strict=True)
        totals = [dim_max((ceildiv(size, s) - 1) * s + k - size, 0) for size, s, k in axes]
        attrs["pads"] = _halves(totals, auto_pad == "SAME_UPPER")
    return attrs, reach


@importer("Conv")
def import_conv(b: Builder, node: SourceNode) -> Value:
    attrs, _ = _sliding_window(node, node.operand(1).shape[2:])
    return b.op("Conv", *node.inputs[:3], group=node.attrs.get("group", 1), **attrs)


@importer("ConvInteger", "QLinearConv")
def import_quantized_conv(b: Builder, node: SourceNode) -> Value:
    w = node.operand(3 if node.op_type == "QLinearConv" else 1)
    attrs, _ = _sliding_window(node, w.shape[2:])
    return b.op(node.op_type, *node.inputs, group=node.attrs.get("group", 1), **attrs)


@importer("QuantizeLinear", "DequantizeLinear")
def import_quantization(b: Builder, node: SourceNode) -> Value:
    """With one scale for the whole tensor, the axis means nothing and may be out of range."""
    attrs, parameters = {**defaults(node.op_type), **node.attrs}, node.inputs[1:]
    if node.operand(1).size == 1 and not attrs["block_size"]:
        attrs["axis"], parameters = 1, [b.reshape(value, ()) for value in parameters]
    else:
        attrs["axis"] = normal_axis(attrs["axis"], node.x.rank)
    return b.op(node.op_type, node.x, *parameters, **attrs)


@importer("ConvTranspose")
def _conv_transpose(b: Builder, node: SourceNode) -> Value:
    attrs, reach = _window(node, node.operand(1).shape[2:])
    sizes, strides, auto_pad = node.x.shape[2:], attrs["strides"], node.attrs["auto_pad"]
    n = len(sizes)
    extra = node.attrs.get("output_padding") or (0,) * n
    wanted = node.attrs.get("output_shape", ())[-n:]
    expect(len(extra) == n and len(wanted) in (0, n), "its output's sizes do not fit the window")
    if wanted or auto_pad.startswith("SAME"):
        natural = [(sizes[i] - 1) * strides[i] + extra[i] + reach[i] for i in range(n)]
        goal = wanted or [sizes[i] * strides[i] for i in range(n)]
        totals = [dim_max(natural[i] - goal[i], 0) for i in range(n)]
        attrs["pads"] = _halves(totals, auto_pad == "SAME_UPPER")
        if wanted:
            extra = tuple(extra[i] + dim_max(goal[i] - natural[i], 0) for i in range(n))
    return b.op(
        node.op_type, *node.inputs, group=node.attrs["group"], output_padding=extra, **attrs
    )


@importer(*op_sets.POOLS)
def _pool(b: Builder, node: SourceNode) -> Sequence[Value]:
    x, kernel = node.x, node.attrs["kernel_shape"]
    attrs, reach = _sliding_window(node, kernel)
    given = {**defaults(node.op_type), **node.attrs}
    attrs |= {k: given[k] for k in ("count_include_pad", "storage_order", "p") if k in given}
    n, pads = len(kernel), attrs["pads"]
    if node.attrs.get("ceil_mode"):
        more = [
            _ceil_padding(x.shape[2 + i], pads[i], pads[i + n], reach[i], attrs["strides"][i])
            for i in range(n)
        ]
        if any(more) and attrs.get("count_include_pad"):  # what ceil_mode adds is never counted
            x = b.pad(x, {2 + i: (pads[i], pads[i + n]) for i in range(n)})
            pads, attrs["count_include_pad"] = (0,) * (2 * n), 0
        attrs["pads"] = pads[:n] + tuple(pads[n + i] + more[i] for i in range(n))
    if "count_include_pad" in attrs and not any(attrs["pads"]):
        attrs["count_include_pad"] = 0
    return b.results(node.op_type, node.result_count, x, kernel_shape=kernel, **attrs)


def _ceil_padding(size: Dim, before: Dim, after: Dim, reach: Dim, stride: int) -> Dim:
    """What to add at the end, so that rounding down gives the windows that `ceil_mode` does."""
    if not is_static((size, before, after)):
        return dim_max(min(stride - 1, reach - 1 - after), 0)
    last_start = ceildiv(size + before + after - reach, stride) * stride
    if last_start >= size + before:  # no window may start in the padding
        last_start -= stride
    return dim_max(last_start + reach - (size + before + after), 0)


@importer("Resize", "Upsample")
def _resize(b: Builder, node: SourceNode) -> Value:
    x, attrs = node.x, {**defaults("Resize"), **node.attrs}
    if node.op_type == "Upsample" or node.opset < 11:
        return _early_resize(b, node, attrs)
    axes = [normal_axis(axis, x.rank) for axis in attrs.pop("axes", None) or range(x.rank)]
    policy = attrs.pop("keep_aspect_ratio_policy")
    sizes, scales = list(x.shape), [1.0] * x.rank
    given_sizes, given_scales = node.numbers("sizes"), node.numbers("scales")
    expect(len(given_sizes or given_scales or ()) == len(axes), "it needs a size or scale an axis")
    if given_sizes and policy != "stretch":
        ratios = [
            np.float32(int(s) / int(x.shape[a])) for a, s in zip(axes, given_sizes, strict=True)
        ]
        scale = min(ratios) if policy == "not_larger" else max(ratios)
        for axis in axes:
            sizes[axis], scales[axis] = int(scale * int(x.shape[axis]) + 0.5), float(scale)
    elif given_sizes:
        for axis, size in zip(axes, given_sizes, strict=True):
            sizes[axis], scales[axis] = size, _exact_scale(x.shape[axis], size)
    else:
        for axis, factor in zip(axes, given_scales or (), strict=True):
            sizes[axis], scales[axis] = _scaled(b, x.shape[axis], factor), float(factor)
    roi: list[float] = []
    if attrs["coordinate_transformation_mode"] == "tf_crop_and_resize":
        roi, given = [0.0] * x.rank + [1.0] * x.rank, node.sizes("roi")
        expect(len(given) == 2 * len(axes), "its roi needs a start and an end an axis")
        for i, axis in enumerate(axes):
            roi[axis], roi[axis + x.rank] = float(given[i]), float(given[i + len(axes)])
    elif tuple(sizes) == x.shape:
        return x
    return b.op("Resize", x, sizes=tuple(sizes), scales=tuple(scales), roi=tuple(roi), **attrs)


def _early_resize(b: Builder, node: SourceNode, attrs: dict[str, Any]) -> Value:
    """Before opset 11, nearest rounds down where an axis grows and up where it shrinks."""
    x, given = node.x, tuple(map(float, node.numbers("scales", 1) or ()))
    expect(len(given) == x.rank, "it needs a scale an axis")
    attrs = {k: v for k, v in attrs.items() if k not in ("scales", "keep_aspect_ratio_policy")}
    attrs |= {
        "coordinate_transformation_mode": "asymmetric",
        "mode": attrs["mode"].removeprefix("bi"),
    }
    for rounding, limit in (("ceil", min), ("floor", max)):
        scales = tuple(limit(scale, 1.0) for scale in given)
        sizes = tuple(_scaled(b, size, scale) for size, scale in zip(x.shape, scales, strict=True))
        if sizes != x.shape:
            attrs["nearest_mode"] = rounding
            x = b.op("Resize", x, sizes=sizes, scales=scales, roi=(), **attrs)
    return x


def _scaled(b: Builder, size: Dim, scale: float) -> Dim:
    expect(0 < scale < math.inf, "a scale is not a positive number")
    if isinstance(size, int):
        return int(np.float32(scale) * np.float32(size))
    exact = (float(scale) * 64).is_integer()
    return floor(size * Fraction(scale)) if exact else symbol(next(b.names))


def _exact_scale(before: Dim, after: Dim) -> float:
    if is_static((before, after)) and before:
        scale = float(np.float32(int(after) / int(before)))
        return scale if scale * int(before) == after else 0.0
    ratio = after // before
    return float(ratio) if isinstance(ratio, int) and ratio * before == after else 0.0


@importer(*op_sets.RECURRENT)
def _recurrent(b: Builder, node: SourceNode) -> Sequence[Value]:
    attrs = {**defaults(node.op_type), **node.attrs, "hidden_size": int(node.operand(2).shape[2])}
    directions = int(node.operand(1).shape[0])
    usual = {"RNN": ("Tanh",), "GRU": ("Sigmoid", "Tanh"), "LSTM": ("Sigmoid", "Tanh", "Tanh")}
    activations = attrs.get("activations") or usual[node.op_type] * 2
    attrs["activations"] = activations[: len(usual[node.op_type]) * directions]
    inputs, batch_major = list(node.inputs), attrs.pop("layout")
    for place in (0, 5, 6):
        if batch_major and (value := node.optional(place)):
            inputs[place] = b.transpose(value, (1, 0, 2))
    lengths = node.optional(4)
    if (
        lengths
        and lengths.known is not None
        and all(n == inputs[0].shape[0] for n in lengths.known.flat)
    ):
        inputs[4] = None
    for place in (5, 6):
        if (state := node.optional(place)) and _is_zero(state):
            inputs[place] = None
    y, *states = b.results(node.op_type, 3 if node.op_type == "LSTM" else 2, *inputs, **attrs)
    if batch_major:
        return b.transpose(y, (2, 0, 1, 3)), *(b.transpose(state, (1, 0, 2)) for state in states)
    return y, *states


def _is_zero(x: Value) -> bool:
    while x.made_by("Expand", "Slice", "Reshape", "Transpose", "Tile"):
        x = x.op.x
    return bool(x.splat == 0)
