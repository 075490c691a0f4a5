"""Ops at the sizes of real layers, to be timed."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from onnxc.dialects.onnx import F32, I64, Builder, Value, op_sets, tensor
from onnxc.dialects.onnx.spelling import defaults


class Workload:
    """Each op that it builds is a copy of the first, and reads the same inputs."""

    def __init__(self, b: Builder, seed: str) -> None:
        self.b, self.seed = b, seed
        self._inputs: list[Value] = []

    def build(self, kind: str) -> Value:
        self.rng, self._next = random.Random(self.seed), 0
        channels, side = self.rng.choice(
            ((8, 4), (16, 96), (64, 40), (64, 16), (256, 14), (4, 160))
        )
        shape = self.rng.choice(((1, channels, side, side), (1, 1, side * side, channels)))
        return WORKLOADS[kind](self, kind, shape)

    def live(self, shape: Sequence[int], dtype: Any = F32) -> Value:
        if self._next == len(self._inputs):
            name = {"name": f"x{self._next}"}
            self._inputs.append(self.b.add("Input", (), name, (tensor(F32, shape),)).result)
        self._next += 1
        return self.b.retype(self._inputs[self._next - 1], dtype)

    def weight(self, *shape: int) -> Value:
        return self.b.const(np.random.default_rng(0).uniform(0.5, 1.5, shape), F32)

    def either(self, shape: Sequence[int]) -> Value:
        return self.rng.choice((self.live, lambda s: self.weight(*s)))(shape)


_Shape = tuple[int, int, int, int]


def _unary(w: Workload, kind: str, shape: _Shape) -> Value:
    return w.b.op(kind, w.live(shape), **({"min": 0.0, "max": 6.0} if kind == "Clip" else {}))


def _binary(w: Workload, kind: str, shape: _Shape) -> Value:
    kept = w.rng.choice(((0, 1, 2, 3), (), (1,), (3,), (0, 1, 2), (2, 3), (0, 1, 2, 3)))
    x, y = w.live(shape), w.either([n if axis in kept else 1 for axis, n in enumerate(shape)])
    if kind == "Where":
        return w.b.where(w.live(shape, bool), x, y)
    return w.b.op(kind, x, y)


def _along_axis(w: Workload, kind: str, shape: _Shape) -> Value:
    axis, x = w.rng.choice((1, 2, 3, 3)), w.live(shape)
    if kind == "Concat":
        return w.b.concat([x, w.live(shape)], axis)
    if kind == "Slice":
        return w.b.slice(x, axis, shape[axis] // 4, step=w.rng.choice((1, 1, 2)))
    if kind == "Gather":
        return w.b.gather(x, np.arange(shape[axis])[::-1], axis)
    if kind == "GatherElements":
        return w.b.op(kind, x, w.b.const(np.zeros(shape), I64), axis=axis)
    if kind in op_sets.REDUCTIONS:
        return w.b.reduce(kind, x, w.rng.choice((axis, axis, (2, 3))))
    return w.b.op(kind, x, axis=axis, **({"k": min(shape[axis], 8)} if kind == "TopK" else {}))


def _movement(w: Workload, kind: str, shape: _Shape) -> Value:
    b, axis = w.b, w.rng.choice((1, 2, 3))
    if kind == "Transpose" and w.rng.random() < 0.5:  # an image, cut into windows or patches
        cuts = ((0, 1, 3, 2, 4, 5), (0, 2, 4, 1, 3, 5), (0, 1, 4, 2, 5, 3), (2, 0, 3, 1, 4, 5))
        return b.transpose(
            b.reshape(w.live(shape), (1, 2, 2, -1, 2, shape[3] // 2)), w.rng.choice(cuts)
        )
    if kind == "Transpose":
        perms = ((0, 2, 1, 3), (0, 1, 3, 2), (0, 2, 3, 1), (0, 3, 1, 2), (0, 3, 2, 1))
        return b.transpose(w.live(shape), w.rng.choice(perms))
    if kind == "Reshape":
        return b.reshape(w.live(shape), (1, 2, 2, -1))
    if kind == "Pad":
        return b.pad(w.live(shape), {2: (1, 1), 3: (1, 1)})
    if kind == "Resize":
        sizes = {"sizes": (*shape[:2], 2 * shape[2], 2 * shape[3]), "scales": (1.0, 1.0, 2.0, 2.0)}
        nearest = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
        return b.op(kind, w.live(shape), **sizes, **w.rng.choice((nearest, {"mode": "linear"})))
    if kind in ("DepthToSpace", "SpaceToDepth"):
        return b.op(kind, w.live(shape), blocksize=2)
    thin = w.live([1 if i == axis else n for i, n in enumerate(shape)])
    if kind == "Tile":
        return b.op(kind, thin, repeats=tuple(n if i == axis else 1 for i, n in enumerate(shape)))
    return b.expand(thin, shape)


def _product(w: Workload, kind: str, _: _Shape) -> Value:
    rows, depth, columns = (w.rng.choice((n, 64, 128, 384)) for n in (1, 16, 16))
    if kind == "Gemm":
        weights = w.weight(columns, depth)
        return w.b.op(kind, w.live((rows, depth)), weights, w.weight(columns), transB=1)
    if w.rng.random() < 0.5:
        return w.live((1, 1, rows, depth)) @ w.weight(1, 1, depth, columns)
    heads = w.rng.choice((1, 4))
    return w.live((1, heads, rows, depth)) @ w.live((1, heads, depth, columns))


def _window(w: Workload, kind: str, shape: _Shape) -> Value:
    channels, side = w.rng.choice(((8, 8), (16, 56), (32, 28), (64, 14), (128, 8)))
    x, size = w.live((1, channels, side, side)), w.rng.choice((1, 3, 3, 5))
    stride = w.rng.choice((1, 1, 2))
    if kind in op_sets.POOLS:
        return w.b.pool(kind, x, (size + 1,) * 2, strides=(stride,) * 2)
    group = w.rng.choice((1, 1, channels, 4)) if size > 1 else 1
    dilation = w.rng.choice((1, 1, 2)) if size > 1 else 1
    window = {"strides": (stride,) * 2, "pads": (size // 2,) * 4, "dilations": (dilation,) * 2}
    weights = w.weight(channels, channels // group, size, size)
    extra = {"output_padding": (0, 0)} if kind == "ConvTranspose" else {}
    return w.b.op(kind, x, weights, w.weight(channels), group=group, **window, **extra)


def _norm(w: Workload, kind: str, shape: _Shape) -> Value:
    if kind == "PRelu":
        return w.b.op(kind, w.live(shape), w.weight(1, shape[1], 1, 1))
    if kind == "LayerNormalization":
        return w.b.op(kind, w.live(shape), w.weight(shape[3]), w.weight(shape[3]), axis=3)
    count = 4 if kind == "BatchNormalization" else 2
    return w.b.op(kind, w.live(shape), *(w.weight(shape[1]) for _ in range(count)))


def _recurrent(w: Workload, kind: str, _: _Shape) -> Value:
    steps, width = w.rng.choice((4, 32)), w.rng.choice((16, 64, 128))
    gates = width * {"RNN": 1, "GRU": 3, "LSTM": 4}[kind]
    usual = {"RNN": ("Tanh",), "GRU": ("Sigmoid", "Tanh"), "LSTM": ("Sigmoid", "Tanh", "Tanh")}
    weights = w.weight(1, gates, width), w.weight(1, gates, width), w.weight(1, 2 * gates)
    attrs = {"hidden_size": width, "activations": usual[kind]}
    attrs |= {"linear_before_reset": 1} if "linear_before_reset" in defaults(kind) else {}
    return w.b.op(kind, w.live((steps, 1, width)), *weights, **attrs)


_ALONG_AXIS = "ArgMax ArgMin Concat CumSum Gather GatherElements LogSoftmax Slice Softmax TopK"
WORKLOADS: dict[str, Callable[[Workload, str, _Shape], Value]] = {
    kind: build
    for kinds, build in (
        ((*op_sets.UNARY, "GlobalAveragePool", "GlobalMaxPool"), _unary),
        (op_sets.BROADCASTING, _binary),
        ((*_ALONG_AXIS.split(), *op_sets.REDUCTIONS), _along_axis),
        ("Transpose Reshape Pad Resize DepthToSpace SpaceToDepth Tile Expand".split(), _movement),
        (("MatMul", "Gemm"), _product),
        (("Conv", "ConvTranspose", "MaxPool", "AveragePool"), _window),
        ("PRelu BatchNormalization InstanceNormalization LayerNormalization".split(), _norm),
        (op_sets.RECURRENT, _recurrent),
    )
    for kind in kinds
}
