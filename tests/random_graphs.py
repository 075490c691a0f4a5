"""Draws random ONNX graphs, with inputs on which their results are well conditioned.

Each node is run on onnxruntime as it is added, so nothing here depends on onnxc.
"""

import math
from dataclasses import dataclass

import numpy as np
import onnx
from onnx import helper, numpy_helper
from support import on_onnxruntime

from onnxc.runtimes.compare import difference

OPSET = 18
STEPS = []
_LARGEST = 150_000


class Unfit(Exception):
    """The step does not suit the tensor that it drew."""


def step(weight=1):
    return lambda function: STEPS.extend([function] * weight) or function


def need(condition):
    if not condition:
        raise Unfit


@dataclass(eq=False)
class Tensor:
    name: str
    array: np.ndarray

    @property
    def shape(self):
        return self.array.shape

    @property
    def rank(self):
        return self.array.ndim


def _model(nodes, inputs, outputs, weights=()):
    def info(t):
        return helper.make_tensor_value_info(
            t.name, helper.np_dtype_to_tensor_dtype(t.array.dtype), t.shape
        )

    graph = helper.make_graph(nodes, "random", [*map(info, inputs)], [*map(info, outputs)], weights)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=8)


class Graph:
    def __init__(self, random):
        self.random = random
        self.numbers = np.random.default_rng(random.getrandbits(32))
        self.nodes, self.weights, self.inputs, self.tensors = [], [], [], []
        self.count = 0

    def name(self):
        self.count += 1
        return f"n{self.count}"

    def choose(self, *options):
        return self.random.choice(options)

    def chance(self, probability):
        return self.random.random() < probability

    def between(self, low, high):
        return self.random.randint(low, high)

    def normal(self, *shape, scale=1.0):
        return np.asarray(self.numbers.standard_normal(shape) * scale, np.float32)

    def axis(self, x):
        return self.between(-x.rank, x.rank - 1)

    def input(self, array):
        self.inputs.append(Tensor(self.name(), array))
        return self.inputs[-1]

    def shape(self):
        rank = self.choose(1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 5)
        sizes = (1, 2, 3, 4, 5, 6, 8) + (16, 24, 33, 64, 96) * self.chance(0.3)
        while math.prod(shape := [self.choose(*sizes) for _ in range(rank)]) > _LARGEST:
            pass
        return shape

    def operand(self, shape, constant=0.5):
        """A tensor of the graph, a new input or a constant, of this shape."""
        shape = tuple(shape)
        alike = [t for t in self.tensors if t.shape == shape]
        if alike and self.chance(0.6):
            return self.choose(*alike)
        return self.normal(*shape) if self.chance(constant) else self.input(self.normal(*shape))

    def partner(self, x):
        """An operand that broadcasts with x."""
        kept = self.choose(1, 1, 0.5, 0.5, 0)
        shape = [dim if self.chance(kept) else 1 for dim in x.shape]
        if self.chance(0.1):
            shape = [self.between(2, 4) if dim == 1 else dim for dim in x.shape]
        return self.operand(shape[self.choose(0, 0, self.between(0, x.rank)) :])

    def op(self, op_type, *operands, results=1, **attrs):
        operands = [np.float32(x) if isinstance(x, float) else x for x in operands]
        given = [
            x if x is None or isinstance(x, Tensor) else Tensor(self.name(), np.asarray(x))
            for x in operands
        ]
        names = [self.name() for _ in range(results)]
        node = helper.make_node(op_type, [x.name if x else "" for x in given], names, **attrs)
        feeds = {x.name: x for x in given if x}
        alone = _model([node], feeds.values(), [])
        alone.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
        try:
            arrays = on_onnxruntime(alone, {name: x.array for name, x in feeds.items()})
        except Exception:
            raise Unfit from None
        need(all(0 < a.size <= _LARGEST and (np.abs(a.astype(float)) < 1e3).all() for a in arrays))
        self.nodes.append(node)
        for operand, x in zip(operands, given, strict=True):
            if x is not operand:
                self.weights.append(numpy_helper.from_array(x.array, x.name))
        made = [Tensor(*pair) for pair in zip(names, arrays, strict=True)]
        return made if results > 1 else made[0]

    def floats(self, x):
        return self.op("Cast", x, to=onnx.TensorProto.FLOAT)

    def grow(self):
        x = self.tensors[-1] if self.chance(0.7) else self.choose(*self.tensors)
        lists = self.nodes, self.weights, self.inputs, self.tensors
        lengths = [len(items) for items in lists]
        try:
            result = self.choose(*STEPS)(self, x)
            need(1 <= result.rank <= 5)
            self.tensors.append(result)
        except Unfit:
            for items, length in zip(lists, lengths, strict=True):
                del items[length:]

    def finish(self):
        read = {name for node in self.nodes for name in node.input}
        outputs = [t for t in self.tensors[1:] if t.name not in read or self.chance(0.12)]
        feeds = {t.name: t.array for t in self.inputs}
        return _model(self.nodes, self.inputs, outputs, self.weights), feeds

    def is_well_conditioned(self, model, feeds):
        """Whether a few roundings' worth of noise on the inputs leaves the results alone."""
        try:
            want = on_onnxruntime(model, feeds)
        except Exception:  # onnxruntime infers other sizes than it computes for some windows
            return False
        for _ in range(3):
            noisy = {
                n: x + self.normal(*x.shape, scale=8e-6) if x.dtype.kind == "f" else x
                for n, x in feeds.items()
            }
            got = on_onnxruntime(model, {name: np.asarray(x) for name, x in noisy.items()})
            if not all(difference(*pair).within_tolerance for pair in zip(got, want, strict=True)):
                return False
        return True


def random_graph(random):
    """A model and its feeds, from a `random.Random`."""
    import random_steps  # noqa: F401  (fills STEPS)

    while True:
        graph = Graph(random)
        graph.tensors.append(graph.input(graph.normal(*graph.shape())))
        length = graph.choose(1, 2, 3, 4, 6, 8, 12)
        while len(graph.tensors) <= length:
            graph.grow()
        model, feeds = graph.finish()
        if graph.is_well_conditioned(model, feeds):
            return model, feeds
