"""LayerNorm, RMSNorm and GroupNorm written out, and the scale and bias that follow them."""

from onnxc.dialects.onnx import Builder, Shape, Value, product
from onnxc.passes.canonicalization.constant_operands import live_and_constant
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.helpers.operands import private_producer
from onnxc.passes.helpers.reshaping import in_groups
from onnxc.passes.raising.formulas import TOLERANCE, is_polynomial, scalar_step

_NORMS = ("LayerNormalization", "RMSNormalization")
_LONGEST = 1 << 14  # the op holds a scale for each element of a row


def _under_root(divisor: Value) -> Value | None:
    is_root = divisor.made_by("Sqrt") or (
        divisor.made_by("Pow") and divisor.op.values[1].splat == 0.5
    )
    return divisor.op.x if is_root else None


def _under_inverse_root(factor: Value) -> Value | None:
    op = factor.op
    if op.kind == "Reciprocal" or (op.kind == "Div" and op.x.splat == 1):
        return _under_root(op.values[-1])
    return op.x if op.kind == "Pow" and op.values[1].splat == -0.5 else None


@pattern("Div", "Mul", phase="raise")
def raise_norm(b: Builder, x: Value, y: Value) -> Results:
    """x / sqrt(mean(x²) + epsilon) over the last axes. It is a LayerNorm if x has been centred."""
    if b.source.kind == "Div":
        radicand = _under_root(y)
    elif (radicand := _under_inverse_root(y)) is None:
        x, radicand = y, _under_inverse_root(x)
    if radicand is None or x.dtype not in TOLERANCE or x.shape != b.source.result.shape:
        return None
    step = scalar_step(radicand.op)
    if step is None or step.shift <= 0 or not (mean_square := step.x.made_by("ReduceMean")):
        return None
    axes = mean_square.attrs["axes"]
    if axes != tuple(range(axes[0], x.rank)) or not is_polynomial(mean_square.x, x, (0, 0, 1)):
        return None
    if int(product(row := x.shape[axes[0] :])) > _LONGEST:
        return None
    kind = "RMSNormalization"
    if x.made_by("Sub") and (mean := x.op.values[1].made_by("ReduceMean")):
        if mean.x is x.op.x and mean.attrs["axes"] == axes:
            kind, x = "LayerNormalization", mean.x
    return b.op(kind, x, b.full(row, 1, x.dtype), axis=axes[0], epsilon=step.shift, stash_type=1)


@pattern("Mul", "Add", phase="raise")
def raise_norm_parameter(b: Builder, *_: Value) -> Results:
    if not (found := live_and_constant(b.source)) or not (
        norm := private_producer(found[0], *_NORMS)
    ):
        return None
    constant, row = found[1], norm.x.shape[norm.attrs["axis"] :]
    if found[0].index or len(norm.values) > 2 or product(constant.shape[: -len(row)]) != 1:
        return None
    parameter = b.expand(b.reshape(constant, constant.shape[-len(row) :]), row)
    if b.source.kind == "Mul" and norm.values[1].splat == 1:
        return b.op(norm.kind, norm.x, parameter, **norm.attrs)
    if b.source.kind == "Add" and norm.kind == "LayerNormalization":
        return b.op(norm.kind, *norm.values, parameter, **norm.attrs)
    return None


@pattern("Reshape", phase="raise")
def keep_width_through_group_norm(b: Builder, x: Value, *, shape: Shape) -> Results:
    """Exporters flatten each group for an InstanceNorm, and two free sides could not part again."""
    norm = private_producer(x, "InstanceNormalization")
    if not norm or not (flatten := private_producer(norm.x, "Reshape")):
        return None
    if flatten.x.shape != shape or x.rank != 3 or x.shape[0] != shape[0]:
        return None
    if len(groups := in_groups(shape, x.shape[1])) == x.rank:
        return None
    normal = b.op(norm.kind, b.reshape(flatten.x, groups), *norm.values[1:], **norm.attrs)
    return b.reshape(normal, shape)
