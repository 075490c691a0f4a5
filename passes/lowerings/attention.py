"""Attention and rotary embedding."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import and_

import numpy as np

from onnxc.dialects.onnx import BOOL, Builder, Dim, Value
from onnxc.dialects.onnx.shape_rules import differ
from onnxc.passes.driver.rewrite import lowering
from onnxc.passes.helpers.operands import widened

_HIDING_PENALTY = 1e30  # as good as infinite to Softmax, and its product with 0 is not NaN


def _by_head(b: Builder, x: Value, heads: int) -> Value:
    """[batch, heads, length, size], from that or from [batch, length, heads * size]."""
    return x if x.rank == 4 else b.moveaxis(b.reshape(x, (*x.shape[:2], heads, -1)), 2, 1)


def _grouped_product(b: Builder, x: Value, shared: Value) -> Value:
    """`x @ shared`, where several heads of `x` have one of `shared`. That one is not copied."""
    stacked = b.reshape(x, (x.shape[0], shared.shape[1], -1, x.shape[3]))
    return b.reshape(stacked @ shared, (*x.shape[:3], shared.shape[3]))


def _position_rules(
    b: Builder, scores: Value, past: Dim, lengths: Value | None, left: int, right: int
) -> list[Value]:
    """Conditions on which keys a query sees. A negative reach is unbounded."""
    key, query = b.positions(scores, 3), b.positions(scores, 2)
    rules = []
    if lengths is None:
        query += past
    else:
        lengths = b.reshape(lengths, (-1, 1, 1, 1))
        query = query - scores.shape[2] + lengths
        rules.append(key < lengths)
    if left >= 0:
        rules.append(query < key + (left + 1))
    if right >= 0:
        rules.append(key - (right + 1) < query)
    return rules


def _masked_softmax(
    b: Builder, scores: Value, seen: Value | None, bias: Value | None
) -> tuple[Value, Value]:
    """The biased scores and their softmax, which is 0 for a query that sees no key."""
    lowest = float(np.finfo(scores.dtype).min)  # onnxruntime's score for a hidden key
    if bias is not None:
        bias = bias if seen is None else b.where(seen, bias, -math.inf)
        sees_any = b.max(bias, 3) >= lowest
        biased, harmless = scores + bias, b.where(sees_any, bias, 0)
        alive = b.retype(sees_any, scores.dtype)
    elif seen is not None:
        biased, shown = b.where(seen, scores, lowest), b.retype(seen, scores.dtype)
        harmless, alive = (shown - 1) * _HIDING_PENALTY, b.max(shown, 3)
    else:
        return scores, b.softmax(scores, 3)
    weights = b.softmax(scores + harmless, 3)
    return biased, weights if alive.splat == 1 else weights * alive


@lowering("Attention")
def attention_by_matmul(
    b: Builder,
    q: Value,
    k: Value,
    v: Value,
    mask: Value | None = None,
    past_k: Value | None = None,
    past_v: Value | None = None,
    lengths: Value | None = None,
    *,
    is_causal: int,
    softcap: float,
    qk_matmul_output_mode: int,
    q_num_heads: int = 0,
    kv_num_heads: int = 0,
    scale: float | None = None,
    left_window_size: int = -1,
    right_window_size: int = -1,
    softmax_precision: int = 0,  # never less than float32 here
) -> Sequence[Value]:
    queries = widened(b, _by_head(b, q, q_num_heads))
    k, v = _by_head(b, k, kv_num_heads), _by_head(b, v, kv_num_heads)
    if past_k and past_v:
        k, v = b.concat([past_k, k], 2), b.concat([past_v, v], 2)
    queries *= 1 / math.sqrt(int(k.shape[3])) if scale is None else scale
    raw = _grouped_product(b, queries, b.moveaxis(widened(b, k), 2, 3))
    scores = b.tanh(raw / softcap) * softcap if softcap > 0 else raw

    past, right = past_k.shape[2] if past_k else 0, 0 if is_causal else right_window_size
    rules, bias = _position_rules(b, scores, past, lengths, left_window_size, right), None
    if mask is not None:
        flags, wide = mask.dtype == BOOL, b.with_rank(b.cast(mask, scores.dtype), 4)
        if differ(wide.shape[3], k.shape[2]):
            wide = b.pad(wide, {3: (0, k.shape[2] - wide.shape[3])}, 0 if flags else -math.inf)
        rules, bias = ([*rules, b.retype(wide, BOOL)], None) if flags else (rules, wide)
    biased, weights = _masked_softmax(b, scores, reduce(and_, rules) if rules else None, bias)

    y = _grouped_product(b, weights, b.cast(v, weights.dtype))
    if q.rank == 3:
        y = b.reshape(b.moveaxis(y, 1, 2), (*q.shape[:2], -1))
    shown = (raw, scores, biased, weights)[qk_matmul_output_mode]
    return b.cast(y, q.dtype), k, v, b.cast(shown, q.dtype)


@lowering("RotaryEmbedding")
def rotary_embedding_by_pairs(
    b: Builder,
    x: Value,
    cos: Value,
    sin: Value,
    positions: Value | None = None,
    *,
    interleaved: int,
    rotary_embedding_dim: int,
    num_heads: int = 0,
) -> Value:
    heads = x if x.rank == 4 else b.reshape(x, (*x.shape[:2], num_heads, -1))
    turned = rotary_embedding_dim or heads.shape[3]
    if positions is not None:
        cos, sin = b.gather(cos, positions, 0), b.gather(sin, positions, 0)
    cos, sin = (b.unsqueeze(table, 1 if x.rank == 4 else 2) for table in (cos, sin))
    if interleaved:
        real, imaginary = (b.slice(heads, 3, start, turned, 2) for start in (0, 1))
    else:
        real, imaginary = b.slice(heads, 3, 0, turned // 2), b.slice(heads, 3, turned // 2, turned)
    parts = [real * cos - imaginary * sin, real * sin + imaginary * cos]
    if interleaved:
        pairs = b.concat([b.reshape(part, (*heads.shape[:2], -1, 1)) for part in parts], 3)
        parts = [b.reshape(pairs, (*heads.shape[:3], turned))]
    return b.reshape(b.concat([*parts, b.slice(heads, 3, turned)], 3), x.shape)
