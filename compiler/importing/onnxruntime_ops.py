"""The fused ops that onnxruntime's optimizers and quantizer write, as standard ops."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import F32, I32, Builder, Dim, Value
from onnxc.dialects.onnx.shape_rules import differ, expect
from onnxc.dialects.onnx.spelling import defaults
from onnxc.importing.layer_ops import import_conv, import_quantization, import_quantized_conv
from onnxc.importing.operand_ranks import check_ranks
from onnxc.importing.source_node import IMPORTERS, Importer, SourceNode, importer
from onnxc.importing.tensor_ops import import_plainly, split_into
from onnxc.importing.validation import check_attributes, check_operands

DOMAIN = "com.microsoft"

_WINDOW = "auto_pad dilations group kernel_shape pads strides"
_GEMM = "alpha transA transB"
_EPSILON = 1e-12
_MASKED_SCORE = -10000.0

# ONNX has no schemas for these ops. An attribute has the same type in all that have it.
_ATTRIBUTE_TYPES = {
    name: type
    for type, names in {
        "FLOAT": "activation_alpha activation_beta activation_gamma alpha beta epsilon "
        "mask_filter_value scale softcap",
        "FLOATS": "activation_params",
        "INT": "axis ceil_mode channels_last count_include_pad do_rotary group mask_index_type "
        "num_heads opset past_present_share_buffer stash_type transA transB transBatchA "
        "transBatchB unidirectional K N accuracy_level bits block_size hidden_size input_forget "
        "kv_num_heads local_window_size rotary_interleaved",
        "INTS": "dilations kernel_shape pads qkv_hidden_sizes strides",
        "STRING": "activation auto_pad direction",
        "STRINGS": "activations",
    }.items()
    for name in names.split()
}

# The parameters of each activation that can be fused, in the order in which they are given.
_ACTIVATIONS = {
    "Clip": ("min", "max"),
    "Elu": ("alpha",),
    "HardSigmoid": ("alpha", "beta"),
    "LeakyRelu": ("alpha",),
    "Selu": ("alpha", "gamma"),
    "ThresholdedRelu": ("alpha",),
} | dict.fromkeys(("Relu", "Sigmoid", "Softplus", "Softsign", "Tanh"), ())


def fused(
    *op_types: str, attributes: str = "", operands: int | None = None, domain: str = DOMAIN
) -> Callable[[Importer], Importer]:
    """Declares an importer that handles these attributes and this many operands, and no more."""

    def register(function: Importer) -> Importer:
        @importer(*op_types, domain=domain)
        def checked(b: Builder, node: SourceNode) -> Any:
            unknown = ", ".join(sorted(node.attrs.keys() - attributes.split()))
            require(not unknown, f"onnxc does not handle its {unknown}")
            handled = operands is None or len(node.inputs) <= operands
            require(handled, f"onnxc does not handle its operand {len(node.inputs)}")
            check_attributes(node, _ATTRIBUTE_TYPES)
            for place in range(len(node.inputs)):
                if node.optional(place) is not None:
                    expect(node.operand(place).dtype != object, f"operand {place + 1} holds text")
            check_ranks(f"{DOMAIN}.{node.op_type}", node)
            return function(b, node)

        return function

    return register


def plus(x: Value, bias: Value | None) -> Value:
    return x if bias is None else x + bias


def _activated(b: Builder, x: Value, node: SourceNode) -> Value:
    if (kind := node.attrs.get("activation")) is None:
        return x
    require(kind in _ACTIVATIONS, f"onnxc does not handle its activation {kind}")
    names = _ACTIVATIONS[kind]
    given = dict(zip(names, node.attrs.get("activation_params", ()), strict=False))
    given |= {n: node.attrs[f"activation_{n}"] for n in names if f"activation_{n}" in node.attrs}
    require(len(given) == len(names), f"its {kind} lacks a parameter")
    return b.op(kind, x, **given)


@fused("FusedConv", attributes=f"{_WINDOW} activation activation_params", operands=4)
def _conv(b: Builder, node: SourceNode) -> Value:
    return _activated(b, plus(import_conv(b, node), node.optional(3)), node)


@fused(
    "FusedGemm",
    attributes=f"{_GEMM} beta activation activation_alpha activation_beta activation_gamma",
)
def _gemm(b: Builder, node: SourceNode) -> Value:
    check_operands("Gemm", node)
    attrs = {name: node.attrs.get(name, usual) for name, usual in defaults("Gemm").items()}
    return _activated(b, b.op("Gemm", *node.inputs, **attrs), node)


@fused("FusedMatMul", "TransposeMatMul", attributes=f"{_GEMM} transBatchA transBatchB")
def _matmul(b: Builder, node: SourceNode) -> Value:
    def side(x: Value, letter: str) -> Value:
        if node.attrs.get(f"transBatch{letter}"):
            x = b.moveaxis(x, 0, -2)
        return b.moveaxis(x, -1, -2) if node.attrs.get(f"trans{letter}") and x.rank > 1 else x

    return (side(node.x, "A") @ side(node.operand(1), "B")) * node.attrs.get("alpha", 1.0)


@fused("Gelu", "BiasGelu", "FastGelu", operands=2)
def _gelu(b: Builder, node: SourceNode) -> Value:
    approximate = "tanh" if node.op_type == "FastGelu" else "none"
    return b.op("Gelu", plus(node.x, node.optional(1)), approximate=approximate)


@fused("QuickGelu", attributes="alpha")
def _quick_gelu(b: Builder, node: SourceNode) -> Value:
    return node.x * b.sigmoid(node.x * node.attrs.get("alpha", 1.702))


def _norm(b: Builder, node: SourceNode, kind: str, x: Value, *parameters: Value | None) -> Value:
    epsilon = node.attrs.get("epsilon", _EPSILON)
    return b.op(kind, x, *parameters, axis=x.rank - 1, epsilon=epsilon, stash_type=1)


@fused("SkipLayerNormalization", "SkipSimplifiedLayerNormalization", attributes="epsilon")
def _skip_norm(b: Builder, node: SourceNode) -> Sequence[Value]:
    centres = node.op_type == "SkipLayerNormalization"
    kind, end = ("LayerNormalization", 4) if centres else ("RMSNormalization", 3)
    total = plus(node.x, node.optional(end)) + node.operand(1)
    wide = b.cast(total, F32)
    mean = b.mean(wide, -1) if centres else b.full((*total.shape[:-1], 1), 0)
    inverse = _inverse_root_mean_square(b, wide - mean, -1, node.attrs.get("epsilon", _EPSILON))
    return _norm(b, node, kind, total, *node.inputs[2:end]), mean, inverse, total


def _inverse_root_mean_square(b: Builder, x: Value, axis: int, epsilon: float) -> Value:
    return 1 / b.sqrt(b.mean(x * x, range(axis % x.rank, x.rank)) + epsilon)


@fused("SimplifiedLayerNormalization", attributes="axis epsilon stash_type", domain="")
def _simplified_norm(b: Builder, node: SourceNode) -> Sequence[Value]:
    standard = replace(node, op_type="RMSNormalization", result_count=1)
    attrs = {**defaults(standard.op_type), **node.attrs}
    inverse = _inverse_root_mean_square(b, b.cast(node.x, F32), attrs["axis"], attrs["epsilon"])
    return import_plainly(b, standard)[0], inverse


# onnxruntime has had it in the default domain since long before opset 17.
importer("LayerNormalization")(import_plainly)


@fused("EmbedLayerNormalization", attributes="epsilon mask_index_type")
def _embed_norm(b: Builder, node: SourceNode) -> Sequence[Value]:
    ids, segments, mask = node.x, node.optional(1), node.optional(7)
    places = node.optional(8) or b.iota(ids.shape[1])
    total = b.gather(node.operand(2), ids, 0) + b.gather(node.operand(3), places, 0)
    if segments is not None:
        total += b.gather(node.operand(4), segments, 0)
    lengths = b.squeeze(b.sum(mask, 1), 1) if mask else b.full(ids.shape[:1], 0, I32)
    return _norm(b, node, "LayerNormalization", total, *node.inputs[5:7]), lengths, total


def _padding_bias(b: Builder, node: SourceNode, mask: Value, batch: Dim, keys: Dim) -> Value:
    """What is added to the scores, from a length a sample or from flags for the keys."""
    if mask.rank == 1:
        require(mask.shape == (batch,), "onnxc does not handle a mask of start positions")
        seen = b.iota(keys, mask.dtype) < b.reshape(mask, (batch, 1, 1, 1))
    else:
        expect(mask.rank > 1, "its mask is a scalar")
        require(mask.rank <= 3, "onnxc does not handle a mask of rank 4")
        seen = b.reshape(mask, (mask.shape[0], 1, -1, keys)) > 0
    return b.cast(~seen, node.x.dtype) * node.attrs.get("mask_filter_value", _MASKED_SCORE)


def _causal_bias(b: Builder, q: Value, k: Value, past: Dim) -> Value:
    """With more keys than queries, onnxruntime shows the last query all of them."""
    query, key = b.unsqueeze(b.iota(q.shape[1]), 1), b.iota(past + k.shape[1])
    hidden = (key > query + past) & (query < q.shape[1] - 1)
    return b.with_rank(b.cast(hidden, q.dtype), 4) * float(np.finfo(q.dtype).min / 2)


def _attend(
    b: Builder,
    node: SourceNode,
    qkv: Sequence[Value],
    mask: Value | None,
    bias: Value | None,
    past: Sequence[Value],
) -> Sequence[Value]:
    heads, batch = node.attrs["num_heads"], qkv[0].shape[0]
    expect(not any(differ(x.shape[2] % heads, 0) for x in qkv), "its heads do not divide its width")
    if mask is not None:
        keys = qkv[1].shape[1] + (past[0].shape[2] if past else 0)
        bias = plus(_padding_bias(b, node, mask, batch, keys), bias)
    attrs = {**defaults("Attention"), "q_num_heads": heads, "kv_num_heads": heads}
    if node.attrs.get("unidirectional") and qkv[0].shape[1] == qkv[1].shape[1]:
        attrs["is_causal"] = 1
    elif node.attrs.get("unidirectional"):
        bias = plus(_causal_bias(b, qkv[0], qkv[1], past[0].shape[2] if past else 0), bias)
    if scale := node.attrs.get("scale"):
        attrs["scale"] = scale
    return b.results("Attention", 3, *qkv, bias, *past, **attrs)


ATTENTION = "num_heads mask_filter_value scale unidirectional"


@fused(
    "Attention",
    attributes=f"{ATTENTION} qkv_hidden_sizes do_rotary past_present_share_buffer",
    operands=6,
)
def _attention(b: Builder, node: SourceNode) -> Sequence[Value]:
    projected = plus(node.x @ node.operand(1), node.optional(2))
    return attend_packed(b, node, projected, *map(node.optional, (3, 4, 5)))


def attend_packed(
    b: Builder,
    node: SourceNode,
    projected: Value,
    mask: Value | None,
    cache: Value | None,
    bias: Value | None,
) -> Sequence[Value]:
    """`projected` has the queries, keys and values side by side."""
    for name in ("do_rotary", "past_present_share_buffer"):
        require(not node.attrs.get(name), f"onnxc does not handle its {name}")
    expect(projected.rank == 3, "its input must have rank 3")
    expect(cache is None or cache.rank == 5, "its past must have rank 5")
    sizes = node.attrs.get("qkv_hidden_sizes") or (projected.shape[-1] // 3,) * 3
    expect(len(sizes) == 3, "it needs three qkv_hidden_sizes")
    qkv = split_into(b, projected, 2, sizes)
    past = [b.pick(cache, 0, i) for i in range(2)] if cache else []
    y, *present = _attend(b, node, qkv, mask, bias, past)
    return (y, b.stack(present, 0)) if node.result_count > 1 else (y,)


@fused("MultiHeadAttention", attributes=ATTENTION, operands=8)
def _multi_head_attention(b: Builder, node: SourceNode) -> Sequence[Value]:
    qkv = [x for x in node.inputs[:3] if x is not None and x.rank == 3]
    require(len(qkv) == 3, "onnxc does not handle packed or cached keys and values")
    require(node.result_count <= 3, "onnxc does not give its scores")
    if (bias := node.optional(3)) is not None:
        biases = split_into(b, bias, 0, [x.shape[2] for x in qkv])
        qkv = [x + own for x, own in zip(qkv, biases, strict=True)]
    return _attend(b, node, qkv, node.optional(4), node.optional(5), node.inputs[6:])


fused("QuantizeLinear", "DequantizeLinear", attributes="axis")(import_quantization)


def _convert(
    b: Builder, kind: str, x: Value, scale: Value, zero: Value | None, axis: int = 1
) -> Value:
    operands = [value for value in (x, scale, zero) if value is not None]
    return import_quantization(b, SourceNode(kind, 1, operands, {"axis": axis}, 1))


def _real(b: Builder, node: SourceNode, place: int, axis: int = 1) -> Value:
    """The quantized operand at `place`, which its scale and zero point follow."""
    x, scale, zero = node.operand(place), node.operand(place + 1), node.optional(place + 2)
    return _convert(b, "DequantizeLinear", x, scale, zero, axis)


def _quantized(b: Builder, node: SourceNode, y: Value, place: int, like: int = 0) -> Value:
    """`y` on the scale at `place`. With no zero point, it has the type of the operand `like`."""
    zero = node.optional(place + 1) or b.const(0, node.operand(like).dtype)
    return _convert(b, "QuantizeLinear", y, node.operand(place), zero)


def scaled_product(b: Builder, operands: Sequence[Value | None], scale: Value) -> Value:
    return b.cast(b.op("MatMulInteger", *operands), scale.dtype) * scale


@fused("DynamicQuantizeMatMul")
def _dynamic_quantize_matmul(b: Builder, node: SourceNode) -> Value:
    x, scale, zero = b.results("DynamicQuantizeLinear", 3, node.x)
    operands = x, node.operand(1), zero, node.optional(3)
    return plus(scaled_product(b, operands, scale * node.operand(2)), node.optional(4))


@fused("MatMulIntegerToFloat")
def _matmul_integer_to_float(b: Builder, node: SourceNode) -> Value:
    operands = node.x, node.operand(1), node.optional(4), node.optional(5)
    return plus(scaled_product(b, operands, node.operand(2) * node.operand(3)), node.optional(6))


@fused("QGemm", attributes=_GEMM)
def _quantized_gemm(b: Builder, node: SourceNode) -> Value:
    x, w = (
        b.transpose(node.operand(place), (1, 0)) if node.attrs.get(name) else node.operand(place)
        for place, name in ((0, "transA"), (3, "transB"))
    )
    sums = plus(b.op("MatMulInteger", x, w, node.optional(2), node.optional(5)), node.optional(6))
    y = b.cast(sums, F32) * (node.operand(1) * node.operand(4) * node.attrs.get("alpha", 1.0))
    return _quantized(b, node, y, 7) if node.optional(7) else y


@fused("QLinearAdd", "QLinearMul")
def _quantized_arithmetic(b: Builder, node: SourceNode) -> Value:
    y = b.op(node.op_type.removeprefix("QLinear"), _real(b, node, 0), _real(b, node, 3))
    return _quantized(b, node, y, 6)


@fused("QLinearConcat", attributes="axis")
def _quantized_concat(b: Builder, node: SourceNode) -> Value:
    parts = [_real(b, node, place) for place in range(2, len(node.inputs), 3)]
    expect(len({part.rank for part in parts}) == 1, "it needs tensors, all of one rank")
    return _quantized(b, node, b.concat(parts, node.axis(parts[0].rank)), 0, like=2)


def _channels_first(
    b: Builder, node: SourceNode, x: Value, layer: Callable[[Value], Value]
) -> Value:
    if node.attrs.pop("channels_last", 0):
        return b.moveaxis(layer(b.moveaxis(x, -1, 1)), 1, -1)
    return layer(x)


@fused("QLinearConv", attributes=f"{_WINDOW} channels_last")
def _quantized_conv(b: Builder, node: SourceNode) -> Value:
    check_operands("QLinearConv", node)

    def conv(x: Value) -> Value:
        return import_quantized_conv(b, replace(node, inputs=[x, *node.inputs[1:]]))

    return _channels_first(b, node, node.x, conv)


@fused("QLinearAveragePool", attributes=f"{_WINDOW} ceil_mode channels_last count_include_pad")
@fused("QLinearGlobalAveragePool", attributes="channels_last")
@fused("QLinearLeakyRelu", attributes="alpha")
@fused("QLinearSigmoid")
@fused("QLinearSoftmax", attributes="axis opset")
def _quantized_unary(b: Builder, node: SourceNode) -> Value:
    kind, opset = node.op_type.removeprefix("QLinear"), node.attrs.pop("opset", 13)

    def standard(x: Value) -> Value:
        plain = SourceNode(kind, opset, [x], {**defaults(kind), **node.attrs}, 1)
        expect(kind != "AveragePool" or "kernel_shape" in plain.attrs, "it has no kernel_shape")
        y: Any = IMPORTERS.get(("", kind), import_plainly)(b, plain)
        return y if isinstance(y, Value) else y[0]

    return _quantized(b, node, _channels_first(b, node, _real(b, node, 0), standard), 3)
