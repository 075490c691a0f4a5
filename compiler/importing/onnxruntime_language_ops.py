"""What onnxruntime's tools write for language and speech models, as standard ops."""

from collections.abc import Sequence

import numpy as np

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import F32, I64, Array, Builder, Value, ceildiv, is_float, is_integer
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.importing.onnxruntime_ops import ATTENTION, attend_packed, fused, plus, scaled_product
from onnxc.importing.source_node import SourceNode
from onnxc.importing.tensor_ops import split_into


def _unpacked(packed: Array, bits: int, rows: int) -> Array:
    """The low bits of a byte come first."""
    shifts = np.arange(0, 8, bits, dtype=np.uint8)
    return ((packed.reshape(rows, -1, 1) >> shifts) & (2**bits - 1)).reshape(rows, -1)


@fused("MatMulNBits", attributes="K N accuracy_level bits block_size", operands=6)
def _matmul_of_few_bits(b: Builder, node: SourceNode) -> Value:
    depth, columns, block, bits = (
        *(node.attrs[n] for n in ("K", "N", "block_size")),
        node.attrs.get("bits", 4),
    )
    require(not any(x and x.is_live for x in node.inputs[1:5]), "its weights are not constant")
    expect(bits in (2, 4, 8) and min(depth, columns, block) > 0, "its sizes are not valid")
    packed, scales, zeros, groups = (
        x.const if x else None for x in map(node.optional, range(1, 5))
    )
    blocks = int(ceildiv(depth, block))
    expect(
        packed is not None and packed.size * 8 == columns * blocks * block * bits,
        "its weights do not fit",
    )
    expect(scales is not None and scales.size == columns * blocks, "its scales do not fit")
    assert packed is not None and scales is not None
    expect(packed.dtype == np.uint8 and is_float(scales.dtype), "its weights have other types")
    of_each = np.arange(depth) // block if groups is None else groups.ravel()[:depth]
    is_listed = of_each.size == depth and is_integer(of_each.dtype)
    expect(is_listed and 0 <= of_each.min() <= of_each.max() < blocks, "its groups do not fit")
    if zeros is None:
        zeros = np.full((columns, blocks), 2 ** (bits - 1), F32)
    in_a_column = ceildiv(blocks * bits, 8) if zeros.dtype == np.uint8 else blocks
    expect(
        zeros.size == columns * in_a_column and zeros.dtype != object, "its zero points do not fit"
    )
    zeros = (
        _unpacked(zeros, bits, columns) if zeros.dtype == np.uint8 else zeros.reshape(columns, -1)
    )
    levels = _unpacked(packed, bits, columns)[:, :depth].astype(F32) - zeros[:, of_each]
    weights = levels * scales.reshape(columns, blocks)[:, of_each]
    return plus(node.x @ np.ascontiguousarray(weights.T), node.optional(5))


@fused("QAttention", attributes=f"{ATTENTION} do_rotary past_present_share_buffer", operands=9)
def _quantized_attention(b: Builder, node: SourceNode) -> Sequence[Value]:
    operands = node.x, node.operand(1), node.optional(6), node.optional(7)
    projected = scaled_product(b, operands, node.operand(3) * node.operand(4)) + node.operand(2)
    return attend_packed(b, node, projected, node.optional(5), node.optional(8), None)


@fused(
    "DynamicQuantizeLSTM", attributes="activations direction hidden_size input_forget", operands=12
)
def _quantized_lstm(b: Builder, node: SourceNode) -> Sequence[Value]:
    """It quantizes its input once, and its state anew at each step, so it is written out."""
    x, size, direction = node.x, node.attrs["hidden_size"], node.attrs.get("direction", "forward")
    expect(
        x.rank == node.operand(1).rank == node.operand(2).rank == 3, "it takes tensors of rank 3"
    )
    ranks = {3: (2,), 5: (3,), 6: (3,), **dict.fromkeys(range(8, 12), (1, 2))}
    for place, allowed in ranks.items():
        given = node.optional(place)
        expect(given is None or given.rank in allowed, f"operand {place + 1} has a wrong rank")
    usual = ("Sigmoid", "Tanh", "Tanh") * 2
    extras = node.optional(4), node.optional(7), node.attrs.get("input_forget")
    require(not any(extras), "onnxc does not handle its lengths, peepholes or coupled gates")
    require(node.attrs.get("activations", usual) in (usual, usual[:3]), "it has other activations")
    steps, batch = int(x.shape[0]), x.shape[1]

    def product(values: Value, side: int, weights: int, scale: int) -> Value:
        levels, step, zero = b.results("DynamicQuantizeLinear", 3, values)
        w, w_step, w_zero = (b.pick(node.operand(i), 0, side) for i in (weights, scale, scale + 1))
        return scaled_product(b, (levels, w, zero, w_zero), step * w_step)

    sides = []
    for side in range(int(node.operand(1).shape[0])):
        projected = product(x, side, 1, 8)
        if bias := node.optional(3):
            projected = sum(b.split(b.pick(bias, 0, side), 0, 2), projected)
        h, c = (
            b.pick(state, 0, side) if state else b.full((batch, size), 0)
            for state in map(node.optional, (5, 6))
        )
        order, hidden = -1 if side or direction == "reverse" else 1, []
        for step in range(steps)[::order]:
            total = b.pick(projected, 0, step)
            total = total if h.splat == 0 else total + product(h, side, 2, 10)
            write, show, keep, _ = b.split(b.sigmoid(total), 1, 4)
            c = keep * c + write * b.tanh(b.slice(total, 1, 3 * size))
            hidden.append(h := show * b.tanh(c))
        sides.append((b.stack(hidden[::order], 0), h, c))
    ys, hs, cs = zip(*sides, strict=True)
    return b.stack(ys, 1), b.stack(hs, 0), b.stack(cs, 0)


@fused(
    "GroupQueryAttention",
    attributes="do_rotary kv_num_heads local_window_size num_heads rotary_interleaved scale"
    " softcap",
    operands=9,
)
def _group_query_attention(b: Builder, node: SourceNode) -> Sequence[Value]:
    """Its cache grows by the new tokens. Each sample's go right after those that it has."""
    attrs, heads, shared = node.attrs, node.attrs["num_heads"], node.attrs["kv_num_heads"]
    expect(node.x.rank == 3, "its queries must have rank 3")
    batch, length, width = node.x.shape
    if node.optional(1):
        qkv: Sequence[Value] = [*map(node.operand, range(3))]
    else:
        size = width // (heads + 2 * shared)
        qkv = split_into(b, node.x, 2, [count * size for count in (heads, shared, shared)])
    q, k, v = (
        b.moveaxis(b.reshape(x, (batch, length, count, -1)), 2, 1)
        for x, count in zip(qkv, (heads, shared, shared), strict=True)
    )
    past = b.relu(b.reshape(b.cast(node.operand(5), I64), (batch, 1)) + 1 - length)
    places = past + b.iota(length)  # [batch, new token]
    if attrs.get("do_rotary"):
        tables = node.operand(7), node.operand(8), places
        expect(tables[0].rank == 2, "its table of cosines must have rank 2")
        way = {
            "interleaved": attrs.get("rotary_interleaved", 0),
            "rotary_embedding_dim": 2 * int(tables[0].shape[1]),
        }
        q, k = (b.op("RotaryEmbedding", x, *tables, **way) for x in (q, k))

    def cached(earlier: Value | None, new: Value) -> Value:
        expect(earlier is None or earlier.rank == 4, "its past must have rank 4")
        if earlier is None or earlier.shape[2] == 0:
            return new
        kept = b.reshape(b.iota(earlier.shape[2]) < past, (batch, 1, -1, 1))
        room = b.pad(b.where(kept, earlier, 0), {2: (0, length)})
        goes_to = b.equal(b.unsqueeze(b.iota(room.shape[2]), 1), b.unsqueeze(places, 1, 2))
        return room + b.retype(goes_to, new.dtype) @ new

    k, v = cached(node.optional(3), k), cached(node.optional(4), v)
    behind = b.unsqueeze(places, 1, 3) - b.iota(k.shape[2])  # [batch, 1, query, key]
    window = attrs.get("local_window_size", -1)
    seen = (behind >= 0) & (behind < window) if window >= 0 else behind >= 0
    scale = {"scale": attrs["scale"]} if attrs.get("scale") else {}
    y = b.op("Attention", q, k, v, seen, softcap=attrs.get("softcap", 0.0), **scale)
    return b.reshape(b.moveaxis(y, 1, 2), (batch, length, -1)), k, v
