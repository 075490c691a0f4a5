"""A graph in the making, with the value of each tensor in each of several runs."""

import math
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import onnx
from onnx import helper, numpy_helper
from support import session_of

OPSET = 18
_LARGEST = 150_000


class Unfit(Exception):
    """The step does not suit the tensor that it drew."""


def need(condition):
    if not condition:
        raise Unfit


class Steps(list):
    """Each takes the graph and a float tensor, and gives another."""

    def __call__(self, weight=1):
        return lambda function: self.extend([function] * weight) or function


class Free(int):
    """A size that differs between runs. As a number, it is that of the first."""

    def __new__(cls, each):
        size = super().__new__(cls, each[0])
        size.each = tuple(each)
        return size


def is_free(size):
    return isinstance(size, Free)


def _in_run(shape, run):
    return tuple(size.each[run] if is_free(size) else size for size in shape)


@dataclass(eq=False)
class Tensor:
    name: str
    arrays: list

    @property
    def array(self):
        return self.arrays[0]

    @property
    def shape(self):
        sizes = zip(*(array.shape for array in self.arrays), strict=True)
        return tuple(Free(each) if len(set(each)) > 1 else each[0] for each in sizes)

    @property
    def rank(self):
        return self.array.ndim

    @property
    def info(self):
        shape = ["n" + "_".join(map(str, n.each)) if is_free(n) else n for n in self.shape]
        element = helper.np_dtype_to_tensor_dtype(self.array.dtype)
        return helper.make_tensor_value_info(self.name, element, shape)


def _model(nodes, inputs, outputs, weights=()):
    graph = helper.make_graph(nodes, "random", [x.info for x in inputs], outputs, weights)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=8)


class Graph:
    """Inputs are drawn as `offset + scale · normal`, and no number grows past `most`."""

    def __init__(self, random, runs=1):
        self.random, self.runs = random, runs
        self.numbers = np.random.default_rng(random.getrandbits(32))
        self.nodes, self.weights, self.inputs, self.tensors = [], [], [], []
        self.count = 0
        self.offset, self.scale, self.most = 0.0, 1.0, 1e3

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
        """With these values in every run."""
        return self.fresh(array.shape, lambda _: array)

    def fresh(self, shape, draw=None):
        """An input that is drawn anew for each run, by a function of its shape."""
        draw = draw or (lambda sizes: self.normal(*sizes, scale=self.scale) + self.offset)
        arrays = [np.asarray(draw(_in_run(shape, run))) for run in range(self.runs)]
        self.inputs.append(Tensor(self.name(), arrays))
        return self.inputs[-1]

    def shape(self):
        rank = self.choose(1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 5)
        sizes = (1, 2, 3, 4, 5, 6, 8) + (16, 24, 33, 64, 96) * self.chance(0.3)
        while math.prod(shape := [self.choose(*sizes) for _ in range(rank)]) > _LARGEST:
            pass
        return shape

    def operand(self, shape, constant=0.5):
        """A tensor of the graph, a new input or a constant, of this shape."""
        shapes = [_in_run(shape, run) for run in range(self.runs)]
        alike = [t for t in self.tensors if [x.shape for x in t.arrays] == shapes]
        if alike and self.chance(0.6):
            return self.choose(*alike)
        if self.chance(constant) and not any(map(is_free, shape)):
            return self.normal(*shape)
        return self.fresh(shape)

    def partner(self, x):
        """An operand that broadcasts with x."""
        kept = self.choose(1, 1, 0.5, 0.5, 0)
        shape = [dim if self.chance(kept) else 1 for dim in x.shape]
        if self.chance(0.1):
            shape = [
                self.between(2, 4) if dim == 1 and not is_free(dim) else dim for dim in x.shape
            ]
        return self.operand(shape[self.choose(0, 0, self.between(0, x.rank)) :])

    def op(self, op_type, *operands, results=1, finite=True, empty=False, **attrs):
        """Unless `finite`, a later op must make the result so. With `empty`, it may be that."""
        operands = [np.float32(x) if isinstance(x, float) else x for x in operands]
        given = [x if x is None or isinstance(x, Tensor) else self.constant(x) for x in operands]
        names = [self.name() for _ in range(results)]
        node = helper.make_node(op_type, [x.name if x else "" for x in given], names, **attrs)
        made = self.evaluate([node], [x for x in given if x], names)
        for array in (array for y in made for array in y.arrays):
            need((array.size or empty) and array.size <= _LARGEST)
            need(not finite or (np.abs(array.astype(float)) < self.most).all())
        if op_type in ("Add", "Sub") and given[0] is not given[1]:  # or only rounding is left
            for y, x in zip(made[0].arrays, given[0].arrays, strict=True):
                need(y.dtype.kind != "f" or np.abs(y).max() >= 1e-3 * np.abs(x).max())
        self.nodes.append(node)
        return made if results > 1 else made[0]

    def constant(self, value):
        tensor = Tensor(self.name(), [np.asarray(value)] * self.runs)
        self.weights.append(numpy_helper.from_array(tensor.array, tensor.name))
        return tensor

    def evaluate(self, nodes, operands, names):
        feeds = {x.name: x for x in operands}
        alone = _model(nodes, feeds.values(), [*map(helper.make_empty_tensor_value_info, names)])
        try:
            session = session_of(alone)
            runs = [
                session.run(None, {name: x.arrays[run] for name, x in feeds.items()})
                for run in range(self.runs)
            ]
        except Exception:
            raise Unfit from None
        made = [Tensor(name, arrays) for name, *arrays in zip(names, *runs, strict=True)]
        need(all(array.ndim == y.rank for y in made for array in y.arrays))
        return made

    def floats(self, x):
        return self.op("Cast", x, to=onnx.TensorProto.FLOAT)

    @contextmanager
    def body(self):
        """Gives the list to which nodes go meanwhile. Their tensors are not seen afterwards."""
        outer = self.nodes, self.tensors
        self.nodes, self.tensors = [], list(self.tensors)
        try:
            yield self.nodes
        finally:
            self.nodes, self.tensors = outer

    def with_bodies(self, node):
        """Adds an If or a Loop, whose bodies may read anything that is there."""
        (result,) = self._run([*self.nodes, node], node.output[:1])
        need(all(a.size and (np.abs(a) < self.most).all() for a in result.arrays))
        self.nodes.append(node)
        return result

    def _run(self, nodes, names):
        stored = [Tensor(w.name, [numpy_helper.to_array(w)] * self.runs) for w in self.weights]
        return self.evaluate(nodes, self.inputs + stored, names)

    def grow(self, steps):
        x = self.tensors[-1] if self.chance(0.7) else self.choose(*self.tensors)
        lists = self.nodes, self.weights, self.inputs, self.tensors
        lengths = [len(items) for items in lists]
        try:
            result = self.choose(*steps)(self, x)
            need(1 <= result.rank <= 5 and result is not x)
            self.tensors.append(result)
        except Unfit:
            for items, length in zip(lists, lengths, strict=True):
                del items[length:]

    def finish(self):
        """The model, and the feeds of each run."""
        read = {name for node in self.nodes for name in node.input}
        outputs = [t.info for t in self.tensors[1:] if t.name not in read or self.chance(0.12)]
        if any(is_free(size) for x in self.inputs for size in x.shape):
            for output in outputs:  # a size that was the same in all runs may yet be free
                for dim in output.type.tensor_type.shape.dim:
                    dim.Clear()
        runs = [{t.name: t.arrays[run] for t in self.inputs} for run in range(self.runs)]
        return _model(self.nodes, self.inputs, outputs, self.weights), runs
