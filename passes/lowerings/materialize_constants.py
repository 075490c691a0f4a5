"""Constants where a target wants a computed tensor, and ops that are all constants."""

from typing import Any

from onnxc.dialects.onnx import Builder, Shape, Value, is_float, product, require
from onnxc.dialects.onnx.op_builder import ELEMENT_BUDGET
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering


def live_zeros(b: Builder, anchor: Value, shape: Shape) -> Value:
    """Zeros of fixed sizes that are computed from `anchor`, and so are no constant to the runtime.

    They are padding, since arithmetic and some runtimes' Clip would keep a NaN of `anchor`.
    """
    if len(shape) > 4:
        return b.reshape(live_zeros(b, anchor, (product(shape),)), shape)
    first = b.slice(b.reshape(anchor, (1, 1, 1, -1)), 3, 0, 1)
    zero = b.slice(b.pad(first, {3: (0, 1)}), 3, 1, 2)
    widths = {axis - len(shape): (0, dim - 1) for axis, dim in enumerate(shape)}
    return b.reshape(b.pad(zero, widths), shape)


def made_live(b: Builder, constant: Value, anchor: Value) -> Value:
    zeros = live_zeros(b, anchor, constant.shape)
    if constant.splat == 0:
        return zeros
    return zeros + (constant if constant.splat is None else constant.splat)


@lowering(tier=Tier.FIRST)
def fold_large_constant(b: Builder, *operands: Value, **attrs: Any) -> Results:
    """Canonicalization leaves these alone, since they make the file larger."""
    source = b.source
    if source.kind in ("Input", "Output", "Dims", "If", "Loop") or any(
        x.is_live for x in source.values
    ):
        return None
    b.afford(*b.source.result.shape)
    b.fold_growth = ELEMENT_BUDGET
    results = b.results(source.kind, len(source.results), *operands, **attrs)
    return None if results[0].is_live else results


@lowering("Add", "Sub", "Mul", "Div", "Max", "Min", tier=Tier.LAST_RESORT, needs=ITSELF)
def constant_operand_made_live(b: Builder, x: Value, y: Value) -> Value:
    require(x.is_live != y.is_live and is_float(x.dtype), "one operand must be a float constant")
    live, constant = (x, y) if x.is_live else (y, x)
    live = b.expand(live, b.source.result.shape)
    if constant.splat is not None:
        computed = b.clip(live, constant.splat, constant.splat)
    else:
        require(b.source.kind != "Add", "the constant would have to be added")
        computed = b.clip(live, 0, 0) + constant
    return b.again(live, computed) if x.is_live else b.again(computed, live)


@lowering("Concat", "MatMul", "Gather", "GatherElements", tier=Tier.ADAPT, needs=ITSELF)
def constants_made_live(b: Builder, *operands: Value, **_: Any) -> Results:
    data = operands[:1] if b.source.kind.startswith("Gather") else operands
    anchor = next((operand for operand in operands if operand.is_live), None)
    # A matrix of weights has better ways; this one computes it anew on each run.
    weights = b.source.kind == "MatMul" and any(
        not x.is_live and x.size == product(x.shape[-2:]) for x in data
    )
    if anchor is None or weights or all(x.is_live for x in data) or not is_float(data[0].dtype):
        return None
    anchor = b.retype(anchor, data[0].dtype)
    computed = [x if x.is_live else made_live(b, x, anchor) for x in data]
    return b.again(*computed, *operands[len(data) :])
