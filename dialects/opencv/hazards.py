"""Chains of legal ops that OpenCV fuses into something else."""

from collections.abc import Callable

from onnxc.dialects.onnx import Builder, Op, Value, op_sets
from onnxc.dialects.opencv.target import FIRST_OF_5, LAST_OF_4, LAST_OF_CAFFE_LAYERS, OPENCV

_FUSING = ("Conv", "ConvTranspose", "BatchNormalization")
_ACTIVATIONS = frozenset((*op_sets.UNARY, "Add", "Sub", "Mul", "Div", "Pow", "opencv.Power"))


def barrier(b: Builder, x: Value) -> Value:
    """A layer that moves nothing and costs nothing. A Conv would swallow an Identity."""
    if not x.is_static:
        return b.add("Transpose", (x,), {"perm": tuple(range(x.rank))}, (x.type,)).result
    return b.add("Reshape", (x,), {"shape": x.shape}, (x.type,)).result


def _constant(op: Op) -> Value | None:
    return next((value for value in op.values[:2] if not value.is_live), None)


def _is_affine(op: Op) -> bool:
    """Whether the layer before it may take it in as a scale and a shift."""
    by_constant = op.kind in ("Add", "Sub", "Mul", "Div") and _constant(op) is not None
    return by_constant or op.kind in ("Neg", "BatchNormalization", "Identity")


def _fuses_what_follows(op: Op) -> bool:
    return op.kind in (*_FUSING, "Pow", "opencv.Power") or _is_affine(op)


def _operand_where(op: Op, test: Callable[[Op], object]) -> int | None:
    return next((i for i, value in enumerate(op.values) if test(value.op)), None)


def _affine_after_fusing_layer(op: Op) -> int | None:
    if not _is_affine(op) or op.kind in ("Identity", "BatchNormalization"):
        return None
    return _operand_where(op, _fuses_what_follows)


def _channel_activation_after_layer(op: Op) -> int | None:
    return None if op.x.made_by("Reshape", "Input", "Conv") else 0


def _chain(*kinds: str) -> Callable[[Op], int | None]:
    """Matches an operand made by the first kind, from an operand made by the next, and so on."""

    def made(op: Op, rest: tuple[str, ...]) -> bool:
        return op.kind == rest[0] and (
            len(rest) == 1 or any(made(v.op, rest[1:]) for v in op.values)
        )

    return lambda op: _operand_where(op, lambda producer: made(producer, kinds))


OPENCV.hazard(
    "affine-fusion",
    "Add",
    "Sub",
    "Mul",
    "Div",
    "Neg",
    reason="a scale or shift is folded into the layer before it, on the wrong axis or out of order",
    at=_affine_after_fusing_layer,
    separator=barrier,
)
OPENCV.hazard(
    "channel-activation-fusion",
    "BatchNormalization",
    "PRelu",
    reason="BatchNormalization or PRelu is run inside the layer before it, on the wrong channels",
    at=_channel_activation_after_layer,
    separator=barrier,
)
OPENCV.hazard(
    "activation-after-matmul",
    until=LAST_OF_4,
    reason="a MatMul of two computed tensors takes in the activation after it, and never runs it",
    at=lambda op: 0 if op.kind in _ACTIVATIONS and op.x.made_by("MatMul") else None,
    separator=barrier,
)

# The importer matches these by op types alone: not by constants, axes, or which tensor is read.
for _idiom, _last, *_before in (
    ("Softplus", "Log", "Add", "Exp"),
    ("Softmax", "ReduceSum", "Exp"),
    ("HardSwish", "Mul", "HardSigmoid"),
    ("Celu", "Mul", "Elu", "Div"),
    ("Gelu", "Erf", "Div"),
    ("GeluApproximation", "Tanh", "Mul", "Add", "Mul", "Mul", "Mul"),
    ("LayerNorm", "ReduceMean", "Pow", "Sub"),
    ("Normalize", "Sqrt", "Max", "ReduceSum"),
    ("Normalize", "Sqrt", "Clip", "ReduceSum"),
    ("Normalize", "Sqrt", "ReduceSum", "Pow"),
):
    OPENCV.hazard(
        f"false-{_idiom.lower()}",
        _last,
        since=LAST_OF_CAFFE_LAYERS,
        reason=f"{', '.join([*reversed(_before), _last])} is always taken for {_idiom}",
        at=_chain(*_before),
        separator=barrier,
    )
OPENCV.hazard(
    "false-swish",
    "Mul",
    since=FIRST_OF_5,
    reason="a product with the Sigmoid of another tensor is taken for Swish",
    at=lambda op: _operand_where(op, lambda p: p.kind == "Sigmoid" and p.x not in op.values),
    separator=barrier,
)
