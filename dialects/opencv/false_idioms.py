"""Hazards of the importer: chains that it takes for a layer which they only resemble."""

from onnxc.dialects.onnx import Op, op_sets
from onnxc.dialects.opencv.hazards import barrier
from onnxc.dialects.opencv.idioms import Idiom, Match
from onnxc.dialects.opencv.target import (
    FIRST_OF_5,
    FIRST_TO_BROADCAST,
    LAST_OF_CAFFE_LAYERS,
    OPENCV,
)


def _is_over_one_axis(match: Match) -> bool:
    axes = {op.attrs["axes"] for op in match.ops if op.kind in op_sets.REDUCTIONS}
    return len(axes) == 1 and len(axes.pop()) == 1


def _is_layer_norm(match: Match) -> bool:
    x, *constants = (match.names[name] for name in ("x", "epsilon", "scale", "bias"))
    axes = {op.attrs["axes"] for op in match.ops if op.kind == "ReduceMean"}
    shapes = [value.shape if value.size != 1 else () for value in constants]
    is_usual = shapes == [(), x.shape[-1:], x.shape[-1:]] and axes == {(x.rank - 1,)}
    return is_usual and not any(value.is_live for value in constants)


def _is_group_norm(match: Match) -> bool:
    x, grouped, scale, bias = (match.names[name] for name in ("x", "grouped", "scale", "bias"))
    by_channel = (x.shape[1], *(1,) * (x.rank - 2)) if x.rank > 2 else None
    keeps_shape = match.ops[0].result.shape == x.shape and grouped.shape[0] == x.shape[0]
    return (
        keeps_shape and scale.shape == bias.shape == by_channel and grouped.shape[1] != x.shape[1]
    )


def _never(_: Match) -> bool:
    return False


def _false(layer: str, since: str, *idioms: Idiom, until: str | None = None) -> None:
    def at(op: Op) -> int | None:
        places = (idiom.mistaken_operand(op) for idiom in idioms if idiom.last_op == op.kind)
        return next((place for place in places if place is not None), None)

    OPENCV.hazard(
        f"false-{layer.lower()}",
        *dict.fromkeys(idiom.last_op for idiom in idioms),
        since=since,
        until=until,
        reason=f"a chain that only looks like {layer} may be taken for it",
        at=at,
        separator=barrier,
        certain=False,
    )


_false(
    "Softmax",
    "4.3.0",
    Idiom("Div(e := Exp(x), ReduceSum(e))", _is_over_one_axis),
    Idiom("Div(e := Exp(Sub(x, ReduceMax(x))), ReduceSum(e))", _is_over_one_axis),
    Idiom("Sub(s := Sub(x, ReduceMax(x)), Log(ReduceSum(Exp(s))))", _never),
)
_false(
    "Normalize",
    "4.3.0",
    Idiom("Div(x, ReduceL2(x))", _never),
    Idiom("Div(x, Expand(Clip(ReduceL2(x))))", _never),
    Idiom("Div(x, Add(Sqrt(ReduceSum(Pow(x, power))), epsilon))", _never),
    Idiom("Mul(x, Reciprocal(Sqrt(Max(ReduceSum(Mul(x, x)), epsilon))))", _never),
    Idiom("Mul(x, Div(one, Sqrt(Clip(ReduceSum(Mul(x, x))))))", _never),
)
_FACTOR = "Mul(scale, Div(one, Sqrt(variance)))"
_false(
    "BatchNorm",
    "4.3.0",
    Idiom(f"Add(Mul(x, f := {_FACTOR}), Sub(bias, Mul(mean, f)))", _never),
    Idiom(f"Add(Mul(x, Reshape(f := {_FACTOR})), Reshape(Sub(bias, Mul(mean, f))))", _never),
)
_false("Mish", "4.5.1", Idiom("Mul(x, Tanh(Softplus(x)))"))
_false("Celu", LAST_OF_CAFFE_LAYERS, Idiom("Mul(alpha, Elu(Div(x, alpha)))", _never))
_false("Softplus", FIRST_TO_BROADCAST, Idiom("Log(Add(1.0, Exp(x)))", _never))
_false(
    "Gelu",
    FIRST_TO_BROADCAST,
    Idiom("Mul(Mul(x, Add(Erf(Div(x, 1.41421356)), 1.0)), 0.5)", ordered=True),
)
_false(
    "GeluApproximation",
    FIRST_TO_BROADCAST,
    Idiom(
        "Mul(0.5, Mul(x, Add(1.0, Tanh(Mul(0.7978846, "
        "Add(x, Mul(0.044715, Mul(x, Mul(x, x)))))))))",
        ordered=True,
    ),
)
_false(
    "LayerNorm",
    FIRST_TO_BROADCAST,
    Idiom(
        "Add(Mul(Div(s := Sub(x, ReduceMean(x)), Sqrt(Add(ReduceMean(Pow(s, 2.0)), epsilon))), "
        "scale), bias)",
        _is_layer_norm,
        ordered=True,
    ),
)
_false(
    "GroupNorm",
    FIRST_OF_5,
    Idiom(
        "Add(Mul(Reshape(InstanceNormalization(grouped := Reshape(x))), scale), bias)",
        _is_group_norm,
    ),
)
OPENCV.hazard(
    "softmax-without-a-sum",
    "Div",
    until="4.9.0",
    reason="an Exp that is divided by itself is taken for a Softmax, and the load fails",
    at=lambda op: 1 if op.x.made_by("Exp") and op.x is op.values[1] else None,
    separator=barrier,
    certain=False,
)
