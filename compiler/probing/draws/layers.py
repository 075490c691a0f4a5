"""The layers of a network: products, windows, norms, samplers, recurrences and quantizers."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import BOOL, F32, I32
from onnxc.dialects.onnx.schema_fallback import element_code
from onnxc.probing.draws.elementwise import drawn, with_drawn_attributes
from onnxc.probing.sketch import Sketch, Tensor, need

_EQUATIONS = {
    1: ("i,i->", "i,j->ij", "i,ij->j"),
    2: ("ij,jk->ik", "ij,kj->ik", "ij->ji", "ij->i", "ij,ij->ij", "ij,j->i"),
    3: ("bij,bjk->bik", "bij,bkj->bik", "bij,jk->bik", "bij->bji", "...ij,...jk->...ik"),
    4: ("bhid,bhjd->bhij", "bhij,bhjd->bhid", "nctv,vw->nctw", "bchw,bkc->bkhw"),
}


def matmul(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank)
    own = x.shape[:-2]
    batch = s.one_of((), (), own, own, tuple(s.one_of(1, n) for n in own), (s.size(), *own))
    if s.chance(0.8):
        shape = (*batch, x.shape[-1], s.size()) if s.chance(0.9) else x.shape[-1:]
        return s.op(op_type, x, s.operand(shape, x.dtype))
    return s.op(op_type, s.operand((*batch, s.size(), x.shape[-2:][0]), x.dtype, 0.8), x)


def gemm(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank == 2)
    swaps = {"transA": s.one_of(None, None, 0, 1), "transB": s.one_of(None, 0, 1, 1)}
    rows, depth = x.shape[::-1] if swaps["transA"] else x.shape
    n = s.size()
    w = s.operand((n, depth) if swaps["transB"] else (depth, n), x.dtype, 0.75)
    shape = s.one_of((n,), (n,), (n,), (n,), (1, n), (rows, n), (rows, 1), (1,), ())
    bias = s.operand(shape, x.dtype, 0.8) if s.opset < 11 or s.chance(0.8) else None
    factors = {"alpha": 1.0, "beta": 1.0} if s.chance(0.6) else {}
    return drawn(s, op_type, x, w, bias, **swaps, **factors)


def einsum(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank in _EQUATIONS and x.array.size)  # onnxruntime may die on an empty one
    equation = s.one_of(*_EQUATIONS[x.rank])
    first, *others = equation.partition("->")[0].replace("...", "b").split(",")
    sizes = dict(zip(first, x.shape, strict=True))
    shapes = [[sizes.setdefault(label, s.size()) for label in term] for term in others]
    return s.op(op_type, x, *(s.operand(shape, x.dtype) for shape in shapes), equation=equation)


def attention(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank == 4)
    batch, heads, length, width = x.shape
    shared, keys = s.one_of(heads, heads, 1), s.one_of(length, s.size())
    k, v = (s.operand((batch, shared, keys, width), x.dtype, 0) for _ in "kv")
    mask = s.one_of(None, None, (length, keys), (batch, 1, length, keys))
    bias = mask and s.operand(mask, s.one_of(x.dtype, BOOL), 0.3)
    scale, causal = s.one_of(None, 0.5), s.one_of(None, 1)
    return s.op(op_type, x, k, v, bias or None, scale=scale, is_causal=causal)


def _window(s: Sketch, axes: int) -> tuple[list[int], dict[str, Any]]:
    """A kernel, and attributes that are the same on each axis more often than not."""
    need(axes > 0)
    even = s.chance(0.65)

    def each(*options: int) -> list[int]:
        return [s.one_of(*options)] * axes if even else [s.one_of(*options) for _ in range(axes)]

    kernel, attrs = each(1, 2, 3, 3, 3, 5), dict[str, Any]()
    if s.chance(0.7):
        attrs["strides"] = each(1, 1, 2, 2, 3)
    if s.chance(0.3):
        attrs["dilations"] = each(1, 1, 2, 3)
    if s.chance(0.2):
        attrs["auto_pad"] = s.one_of("SAME_UPPER", "SAME_UPPER", "SAME_LOWER", "VALID")
        # onnxruntime gets the pads wrong for a window that is dilated, or short of its stride.
        need(
            max(attrs.get("dilations", [1])) == 1 and min(kernel) >= max(attrs.get("strides", [1]))
        )
    elif s.chance(0.8):
        before = each(0, 1, 1, 2)
        attrs["pads"] = before + (before if s.chance(0.75) else each(0, 1, 2))
    return kernel, attrs


def conv(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    kernel, attrs = _window(s, x.rank - 2)
    channels = x.shape[1]
    need(x.array.size)
    group = s.one_of(1, 1, 1, channels, channels, 2 - channels % 2)
    outputs = group * (s.one_of(1, 1, 2) if group > 1 else s.one_of(s.size(), channels, 16))
    shape = (outputs, channels // group) if op_type == "Conv" else (channels, outputs // group)
    if op_type == "ConvTranspose" and s.chance(0.4):
        attrs["output_padding"] = [
            s.between(0, n - 1) for n in attrs.get("strides", [1] * len(kernel))
        ]
    w = s.weight((*shape, *kernel), x.dtype)
    bias = s.weight((outputs,), x.dtype) if s.chance(0.7) else None
    written = {"group": group if group > 1 or s.chance() else None}
    return s.op(
        op_type, x, w, bias, kernel_shape=kernel if s.chance(0.85) else None, **written, **attrs
    )


def pool(s: Sketch, op_type: str, x: Tensor) -> list[Tensor]:
    kernel, attrs = _window(s, x.rank - 2)
    reach = [(k - 1) * d + 1 for k, d in zip(kernel, attrs.get("dilations", [1] * 9), strict=False)]
    need(all(size >= k for size, k in zip(x.shape[2:], reach, strict=True)))
    results = 2 if op_type == "MaxPool" and s.chance(0.1) else 1
    attrs = with_drawn_attributes(s, op_type, kernel_shape=kernel, **attrs)
    return s.node(op_type, x, results=results, **attrs)


def channel_norm(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank >= 2 and x.array.size)  # an empty one crashes onnxruntime
    channels = x.shape[1:2]
    parameters = [s.weight(channels, x.dtype), s.weight(channels, x.dtype)]
    attrs = {}
    if op_type == "BatchNormalization":
        variance = s.given(s.uniform(channels, 0.5, 2, x.dtype), 0.95)
        parameters += [s.given(s.uniform(channels, -1, 1, x.dtype), 0.95), variance]
    elif op_type == "GroupNormalization":
        attrs["num_groups"] = s.one_of(*(n for n in (1, 2, 3, 4) if channels[0] % n == 0))
    return drawn(s, op_type, x, *parameters, **attrs)


def layer_norm(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    axis = s.one_of(None, -1, x.rank - 1, s.axis(x.rank))
    shape = x.shape[-1 if axis is None else axis :]
    bias = s.weight(shape, x.dtype) if op_type == "LayerNormalization" and s.chance(0.8) else None
    return drawn(s, op_type, x, s.weight(shape, x.dtype), bias, axis=axis)


def lrn(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return drawn(s, op_type, x, size=s.one_of(1, 3, 5))


def resize(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank >= 2 and x.array.size)
    first = s.one_of(*[min(2, x.rank - 1)] * 7, 1)
    factor = s.one_of(2, 2, 2, 3, 1.5, 0.5, None)
    scales = [1 if i < first else factor or s.one_of(1, 2, 4, 0.5, 1.7) for i in range(x.rank)]
    if s.opset < 11:
        mode, factors = s.one_of("nearest", "linear"), np.array(scales, F32)
        if s.opset < 9:
            return s.op("Upsample", x, scales=factors, mode=mode)
        return s.op("Resize" if s.opset == 10 else "Upsample", x, s.const(factors), mode=mode)
    nothing = np.zeros(0, F32) if s.opset < 13 or s.chance(0.2) else None
    given: dict[str, Any] = {"roi": nothing, "scales": np.array(scales, F32)}
    if s.chance():
        sizes = [max(int(n * scale), 1) for n, scale in zip(x.shape, scales, strict=True)]
        given |= {"scales": nothing, "sizes": sizes}
    usual = s.one_of(
        {
            "mode": "nearest",
            "coordinate_transformation_mode": "asymmetric",
            "nearest_mode": "floor",
        },
        {"mode": "linear"},
        {},
    )
    return drawn(s, op_type, x, extrapolation_value=None, cubic_coeff_a=None, **given, **usual)


def grid_sample(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x.rank == 4)
    grid = s.given(s.uniform((x.shape[0], s.size(), s.size(), 2), -1.3, 1.3, x.dtype), 0.15)
    mode = s.one_of(None, "linear", "linear", "nearest", "cubic")
    if mode in ("linear", "cubic") and s.opset < 20:
        mode = f"bi{mode}"
    return drawn(s, op_type, x, grid, mode=mode)


def recurrent(s: Sketch, op_type: str, x: Tensor) -> list[Tensor]:
    need(x.rank == 3 and x.array.size)
    direction = s.one_of(None, "forward", "forward", "reverse", "bidirectional")
    ways, width = 1 + (direction == "bidirectional"), s.size()
    gates = width * {"RNN": 1, "GRU": 3, "LSTM": 4}[op_type]
    w, r = (s.const(s.uniform((ways, gates, n), -1, 1, x.dtype)) for n in (x.shape[2], width))
    bias = s.const(s.uniform((ways, 2 * gates), -1, 1, x.dtype)) if s.chance(0.8) else None
    count, first = 1 + (op_type == "LSTM"), s.one_of(None, None, "zeros", "constant", "live")
    states = [
        s.given(s.values((ways, x.shape[1], width), x.dtype) * (first != "zeros"), first != "live")
        for _ in range(count if first else 0)
    ]
    lengths = s.given(np.full(x.shape[1], s.between(1, x.shape[0]), I32)) if s.chance(0.1) else None
    reset = s.one_of(None, 1, 1) if op_type == "GRU" else None
    attrs: dict[str, Any] = {
        "hidden_size": width,
        "direction": direction,
        "linear_before_reset": reset,
    }
    made = s.node(op_type, x, w, r, bias, lengths, *states, results=s.one_of(1, 1 + count), **attrs)
    return made if s.chance() else made[:1]


def quantizer(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    """Alone, or in a pair. Powers of two keep the rounding alike on every runtime."""
    need(x.dtype == F32)
    stored = s.one_of("int8", "uint8")
    axis = s.axis(x.rank) if s.opset >= 13 and s.chance(0.3) else None
    shape = () if axis is None else (x.shape[axis],)
    scale = s.const(2.0 ** -s.uniform(shape, 2, 6).round(), F32)
    zero = s.const(s.uniform(shape, 0, 9), stored) if s.chance(0.85) else None
    if op_type == "DequantizeLinear" and s.chance():
        return s.op(op_type, s.operand(x.shape, stored), scale, zero, axis=axis)
    levels = s.op("QuantizeLinear", x, scale, zero, axis=axis)
    return s.op(op_type, levels, scale, zero, axis=axis) if op_type != "QuantizeLinear" else levels


def dynamic_product(s: Sketch, op_type: str, x: Tensor) -> Tensor | list[Tensor]:
    """As onnxruntime's dynamic quantization writes a dense layer, or only its first node."""
    need(x.dtype == F32 and x.array.size)
    levels, scale, zero = s.node("DynamicQuantizeLinear", x, results=3)
    if op_type == "DynamicQuantizeLinear":
        return s.op("DequantizeLinear", levels, scale, zero)
    stored, columns = s.one_of("int8", "uint8"), s.one_of(s.size(), 33)
    low, high = (-64, 64) if stored == "int8" else (0, 256)  # onnxruntime may saturate on more
    w = s.const(s.uniform((x.shape[-1], columns), low, high), stored)
    w_zero = s.const(s.uniform(s.one_of((), (), (columns,)), 0, 128), stored)
    sums = s.op("Cast", s.op(op_type, levels, w, zero, w_zero), to=element_code(F32))
    return s.op("Mul", sums, s.op("Mul", scale, s.const(0.01, F32)))
