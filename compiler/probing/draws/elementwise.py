"""Ops that work element by element, and those along an axis. Their definitions say most."""

from typing import Any

import numpy as np

from onnxc.dialects.onnx import BOOL, F32, I64
from onnxc.dialects.onnx.definition import AttributeType
from onnxc.dialects.onnx.ops import defined
from onnxc.dialects.onnx.schema_fallback import element_code
from onnxc.dialects.onnx.spelling import schema
from onnxc.probing.sketch import Sketch, Tensor, need

_FLAGS = (
    "align_corners ceil_mode count_include_pad detect_negative detect_positive exclusive fmod "
    "keepdims largest reverse select_last_index upper"
).split()


def with_drawn_attributes(s: Sketch, op_type: str, **fixed: Any) -> dict[str, Any]:
    """Each number, flag or choice that the opset has is left out half of the time."""
    found, known = schema(op_type, s.opset), defined(op_type).attributes or {}
    attrs: dict[str, Any] = {}
    for name in sorted({*(found.attributes if found else ())} - {*fixed}):
        attribute = known.get(name)
        if s.chance():
            continue
        if name in _FLAGS:
            attrs[name] = s.between(0, 1)
        elif attribute and attribute.choices:
            attrs[name] = s.one_of(*attribute.choices)
        elif attribute and attribute.type == AttributeType.FLOAT:
            attrs[name] = (
                s.one_of(1e-5, 1e-2) if name == "epsilon" else s.one_of(0.2, 0.5, 1.0, 1.7)
            )
    return attrs | fixed


def drawn(s: Sketch, op_type: str, *operands: Tensor | None, **fixed: Any) -> Tensor:
    return s.op(op_type, *operands, **with_drawn_attributes(s, op_type, **fixed))


def unary(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return drawn(s, op_type, x)


def partner_shape(s: Sketch, shape: tuple[int, ...]) -> tuple[int, ...]:
    """One that broadcasts with `shape`: the same, a scalar, by channel, a row, or any other."""
    way = s.one_of(
        "same", "same", "same", "scalar", "scalar", "channel", "row", "any", "any", "grow"
    )
    if way == "same":
        return shape
    if way == "scalar":
        return s.one_of((), (), (1,), (1,) * len(shape))
    if way == "channel":
        return tuple(n if axis == 1 else 1 for axis, n in enumerate(shape))[s.between(0, 1) :]
    if way == "row":
        return shape[-1:]
    if way == "grow":
        return (
            *[s.size()] * s.between(0, 1),
            *(s.size() if n == 1 else s.one_of(1, n) for n in shape),
        )
    return tuple(s.one_of(1, n) for n in shape)[s.one_of(0, s.between(0, len(shape))) :]


def partner(s: Sketch, x: Tensor, dtype: Any = None, constant: float = 0.5) -> Tensor:
    return s.operand(partner_shape(s, x.shape), dtype or x.dtype, constant)


def binary(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    y = partner(s, x)
    operands = [x, y] if s.chance(0.7) else [y, x]
    if op_type in ("Div", "Mod"):  # an integer division by zero would end this process
        need(operands[1].array.all())
    if op_type in ("Max", "Min", "Sum", "Mean") and s.chance(0.3):
        operands = s.one_of([x], [*operands, partner(s, x)])
    fixed = {"direction": s.one_of("LEFT", "RIGHT")} if op_type == "BitShift" else {}
    return drawn(s, op_type, *operands, **fixed)


def power(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    if s.chance(0.4):
        return binary(s, op_type, x)
    exponent = s.one_of(2, 2, 3, 0.5, -1, -0.5, 1, 1.5, 0)
    dtype = s.one_of(x.dtype, x.dtype, x.dtype, I64 if s.opset >= 12 else F32)
    return s.op(op_type, x, s.const(np.full(s.one_of((), (1,)), exponent), dtype))


def prelu(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    return s.op(op_type, x, partner(s, x, constant=0.85))


def where(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    condition, y = partner(s, x, BOOL, 0.3), partner(s, x)
    if s.chance(0.3):
        condition = s.op("Greater", x, partner(s, x))
    return s.op(op_type, condition, *((x, y) if s.chance() else (y, x)))


def clip(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    low, high = (np.array(n, x.dtype) for n in s.one_of((0, 6), (0, 1), (1, 2)))
    if x.dtype.kind == "f" and s.chance():
        low = low - high
    bounds = {name: np.asarray(n) for name, n in (("min", low), ("max", high)) if s.chance(0.75)}
    return s.op(op_type, x, **bounds)


def cast(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    to = np.dtype(s.one_of(*"float32 float32 int64 int64 int32 bool float64 float16 uint8".split()))
    need(to.kind != "u" or (x.array.min(initial=0) >= 0 and x.array.max(initial=0) < 256))
    if op_type == "CastLike":
        return s.op(op_type, x, s.operand((1,), to))
    return s.op(op_type, x, to=element_code(to))


def predicate(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    need(x in s.inputs and x.dtype.kind == "f" and x.array.size)
    x.array.flat[::2] = [s.one_of(np.nan, np.inf, -np.inf) for _ in x.array.flat[::2]]
    return drawn(s, op_type, x)


def along_axis(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    if op_type in ("CumSum", "CumProd"):
        return drawn(s, op_type, x, axis=np.array(s.axis(x.rank), s.one_of("int64", "int32")))
    axis = s.one_of(None, s.axis(x.rank), s.axis(x.rank), s.either_end(x.rank - 1, x.rank))
    norm = {"p": s.one_of(None, 1, 2)} if op_type == "LpNormalization" else {}
    return drawn(s, op_type, x, axis=axis, **norm)


def reduction(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    count = s.one_of(0, 1, 1, 1, 2, s.between(0, x.rank))
    need(count <= x.rank)
    axes = s.one_of(sorted(s.rng.sample(range(x.rank), count)), list(range(x.rank - count, x.rank)))
    return drawn(s, op_type, x, axes=[s.either_end(axis, x.rank) for axis in axes] or None)


def top_k(s: Sketch, op_type: str, x: Tensor) -> list[Tensor]:
    axis = s.one_of(None, s.axis(x.rank))
    k = s.between(1, x.shape[-1 if axis is None else axis])
    attrs = with_drawn_attributes(s, op_type, axis=axis, k=k if s.opset < 10 else [k])
    return s.node(op_type, x, results=2, **attrs)


def certain_draw(s: Sketch, op_type: str, x: Tensor) -> Tensor:
    """A random op that has only one outcome, so that it can be compared."""
    need(x.dtype == F32 and x.array.size)
    if op_type == "RandomNormalLike":
        return s.op(op_type, x, mean=1.5, scale=1e-9)
    if op_type == "RandomUniformLike":
        return s.op(op_type, x, low=1.5, high=1.5)
    need(x.rank == 2)
    favourite = np.eye(x.shape[1], dtype=F32)[s.between(0, x.shape[1] - 1)]
    logits = s.op("Add", s.op("Tanh", x), s.const(50 * favourite))
    return s.op(op_type, logits, sample_size=s.one_of(None, 3), dtype=s.one_of(None, 7))
