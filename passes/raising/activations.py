"""Activations written out: GELU, HardSigmoid, HardSwish, Mish and Softmax."""

import math
from collections.abc import Iterator
from typing import Any

from onnxc.dialects.onnx import Builder, Op, Value
from onnxc.dialects.onnx.last_bit import is_ordinary, last_bit_matters
from onnxc.passes.canonicalization.constant_operands import SCALING
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.raising.formulas import (
    TOLERANCE,
    Affine,
    affine_readings,
    close,
    is_polynomial,
    scalar_step,
)

_ERF_ARGUMENT = (0, math.sqrt(0.5))
_TANH_ARGUMENT = (0, math.sqrt(2 / math.pi), 0, 0.044715 * math.sqrt(2 / math.pi))


def _gated_products(root: Op, *kinds: str) -> Iterator[tuple[Value, Affine]]:
    """Readings of `root` as `x * (gate * scale + shift)`, with a gate of these kinds."""
    y = root.result
    if y.dtype not in TOLERANCE or _is_scaled_further(y):
        return
    *_, whole = (reading for reading in affine_readings(y) if not reading.shift)
    if not whole.x.made_by("Mul"):
        return
    for one, other in (whole.x.op.values, whole.x.op.values[::-1]):
        *_, gate = affine_readings(other)
        for x, scale, shift in affine_readings(one) if gate.x.made_by(*kinds) else ():
            if not shift and x.shape == y.shape:
                factor = whole.scale * scale
                yield x, Affine(gate.x, gate.scale * factor, gate.shift * factor)


def _is_scaled_further(y: Value) -> bool:
    return y.has_one_use() and y.users[0].kind in SCALING and scalar_step(y.users[0]) is not None


def _times(y: Value, factor: float) -> Value:
    """A factor is left where the last one has been folded into a later layer."""
    return y if close(factor, 1, y) else y * factor


@pattern(*SCALING, phase="raise")
def raise_gelu(b: Builder, *_: Value) -> Results:
    for x, (gate, scale, shift) in _gated_products(b.source, "Erf", "Tanh"):
        exact = gate.op.kind == "Erf"
        argument = _ERF_ARGUMENT if exact else _TANH_ARGUMENT
        if close(scale, shift, x) and is_polynomial(gate.op.x, x, argument):
            return _times(b.op("Gelu", x, approximate="none" if exact else "tanh"), 2 * scale)
    return None


@pattern(*SCALING, phase="raise")
def raise_mish(b: Builder, *_: Value) -> Results:
    for x, (gate, scale, shift) in _gated_products(b.source, "Tanh"):
        if not shift and gate.op.x.made_by("Softplus") and gate.op.x.op.x is x:
            return _times(b.op("Mish", x), scale)
    return None


@pattern(*SCALING, phase="raise")
def raise_hard_swish(b: Builder, *_: Value) -> Results:
    for x, (gate, scale, shift) in _gated_products(b.source, "Clip", "HardSigmoid"):
        attrs = gate.op.attrs
        if gate.made_by("Clip"):
            top = attrs["max"]
            matches = attrs["min"] == 0 and is_polynomial(gate.op.x, x, (top / 2, top / 6))
        else:
            top = 1
            matches = gate.op.x is x and close(attrs["alpha"], 1 / 6, x) and attrs["beta"] == 0.5
        if matches and not shift:
            return _times(b.op("HardSwish", x), scale * top)
    return None


@pattern("Clip", *SCALING, phase="raise")
def raise_hard_sigmoid(b: Builder, *operands: Value, **attrs: Any) -> Results:
    y = b.source.result
    if y.dtype not in TOLERANCE:
        return None
    *_, (clipped, scale, shift) = affine_readings(y)
    if shift or not clipped.made_by("Clip"):
        return None
    if clipped.op.attrs["min"] != 0 or not close(clipped.op.attrs["max"] * scale, 1, y):
        return None
    # The nearest reading with a shift: earlier steps may belong to what the result gates.
    ramp = next((reading for reading in affine_readings(clipped.op.x) if reading.shift), None)
    if ramp is None or not clipped.op.x.has_one_use() or last_bit_matters(y):
        return None
    if ramp.x.has_one_use() and ramp.x.op.kind in SCALING and (step := scalar_step(ramp.x.op)):
        ramp = Affine(step.x, ramp.scale * step.scale, ramp.shift)
    alpha, beta = ramp.scale * scale, ramp.shift * scale
    if not is_ordinary(alpha) or not close(beta, 0.5, y):
        return None
    return b.op("HardSigmoid", ramp.x, alpha=alpha, beta=0.5)


@pattern("Div", phase="raise")
def raise_softmax(b: Builder, weights: Value, total: Value) -> Results:
    if not (weights.made_by("Exp") and total.made_by("ReduceSum") and total.op.x is weights):
        return None
    x, axes = weights.op.x, total.op.attrs["axes"]
    if x.made_by("Sub") and (top := x.op.values[1].made_by("ReduceMax")):
        x = top.x if top.x is x.op.x and top.attrs["axes"] == axes else x
    return b.softmax(x, axes[0]) if len(axes) == 1 else None
