"""A small model in the making, with the value of each tensor, written as exporters might."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import onnx
from numpy.typing import DTypeLike
from onnx import helper, numpy_helper

from onnxc.dialects.onnx import F32, I32, I64, Array, DType
from onnxc.dialects.onnx.schema_fallback import element_code, open_session
from onnxc.dialects.onnx.spelling import PARAMETERS, schema

_T = TypeVar("_T")
_SIZES = (1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8)
_MOST_ELEMENTS = 1 << 20


class Unsuitable(Exception):
    """This draw leads to no valid model."""


def need(condition: object) -> None:
    if not condition:
        raise Unsuitable


class Tensor(NamedTuple):
    name: str
    array: Array
    is_live: bool

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape

    @property
    def rank(self) -> int:
        return self.array.ndim

    @property
    def dtype(self) -> DType:
        return self.array.dtype


class Sketch:
    """`spread` is how floats are drawn: `normal`, `positive`, `unit`, `ties` or `extreme`."""

    def __init__(self, rng: random.Random, opset: int, spread: str) -> None:
        self.rng, self.opset, self.spread = rng, opset, spread
        self.nodes: list[onnx.NodeProto] = []
        self.inputs: list[Tensor] = []
        self.weights: list[onnx.TensorProto] = []
        self.tensors: list[Tensor] = []
        self.reuse = 0.15  # the chance that an operand is a tensor that is already there
        self._numbers = np.random.default_rng(rng.getrandbits(32))
        self._stored: list[Tensor] = []
        self._constant_nodes = rng.random() < 0.4

    def chance(self, share: float = 0.5) -> bool:
        return self.rng.random() < share

    def one_of(self, *options: _T) -> _T:
        return self.rng.choice(options)

    def between(self, low: int, high: int) -> int:
        need(low <= high)
        return self.rng.randint(low, high)

    def size(self) -> int:
        return self.rng.choice(_SIZES)

    def axis(self, rank: int) -> int:
        """Counted from the front or from the end."""
        return self.either_end(self.between(0, rank - 1), rank)

    def either_end(self, axis: int, rank: int) -> int:
        return axis - rank * (self.opset >= 11 and self.chance(0.3))

    def values(self, shape: Sequence[int], dtype: DTypeLike = F32) -> Array:
        draw, kind = self._numbers, np.dtype(dtype).kind
        array: Any
        if kind == "b":
            array = draw.random(shape) < 0.5
        elif kind in "iu":
            high = 100 if np.dtype(dtype).itemsize == 1 else 9
            low = 1 if self.spread in ("positive", "unit") else 0 if kind == "u" else -high
            array = draw.integers(low, high, shape, endpoint=True)
        elif self.spread in ("positive", "unit"):
            least, most = (1.1, 3.0) if self.spread == "positive" else (0.05, 0.95)
            array = draw.uniform(least, most, shape)
        elif self.spread == "ties":
            array = draw.integers(-5, 6, shape) / 2
        else:
            array = draw.standard_normal(shape) * (60 if self.spread == "extreme" else 1)
        return np.asarray(array, dtype)

    def indices(self, shape: Sequence[int], size: int) -> Array:
        need(size > 0)
        low = -size if self.opset >= 11 and self.chance(0.25) else 0
        return np.asarray(self._numbers.integers(low, size, shape), I64)

    def uniform(
        self, shape: Sequence[int], low: float, high: float, dtype: DTypeLike = F32
    ) -> Array:
        return np.asarray(self._numbers.uniform(low, high, shape), dtype)

    def live(self, array: Array) -> Tensor:
        self.inputs.append(self._tensor(array, True))
        return self.inputs[-1]

    def const(self, value: Any, dtype: DTypeLike | None = None) -> Tensor:
        """Exporters share equal constants, at times through an Identity."""
        array = np.asarray(value, dtype)
        for twin in self._stored:
            if twin.dtype == array.dtype and np.array_equal(twin.array, array) and self.chance(0.3):
                return twin
        self._stored.append(tensor := self._tensor(array, False))
        if self._constant_nodes and tensor.array.size < 16:
            stored = numpy_helper.from_array(tensor.array)
            self.nodes.append(helper.make_node("Constant", [], [tensor.name], value=stored))
        else:
            self.weights.append(numpy_helper.from_array(tensor.array, tensor.name))
            if array.dtype.kind == "f" and array.ndim and self.chance(0.06):
                return self.op("Identity", tensor)
        return tensor

    def given(self, array: Array, constant: float = 0.5) -> Tensor:
        """These values, with that chance as a constant."""
        return self.const(array) if self.chance(constant) else self.live(array)

    def operand(self, shape: Sequence[int], dtype: DTypeLike, constant: float = 0.5) -> Tensor:
        alike = [t for t in self.tensors if (t.shape, t.dtype) == (tuple(shape), dtype)]
        if alike and self.chance(self.reuse):
            return self.rng.choice(alike)
        return self.given(self.values(shape, dtype), constant)

    def weight(self, shape: Sequence[int], dtype: DTypeLike) -> Tensor:
        return self.given(self.uniform(shape, -1, 1, dtype), 0.88)

    def node(
        self,
        op_type: str,
        *operands: Tensor | None,
        results: int = 1,
        captured: Sequence[Tensor] = (),
        **attrs: Any,
    ) -> list[Tensor]:
        """A parameter goes where the opset wants it. One that is None is left out.

        `captured` are the tensors that its subgraphs read.
        """
        found = schema(op_type, self.opset)
        if found is None or found.deprecated:
            raise Unsuitable
        inputs = list(operands)
        attrs = {name: value for name, value in attrs.items() if value is not None}
        for place, name in PARAMETERS.get(op_type, {}).items():
            if name in attrs and name not in found.attributes:
                inputs += [None] * (place + 1 - len(inputs))
                inputs[place] = self._parameter(attrs.pop(name), inputs[0])
        while inputs and inputs[-1] is None:
            inputs.pop()
        need(attrs.keys() <= found.attributes.keys() and len(inputs) <= found.max_input)
        names = [f"t{len(self.tensors) + i}" for i in range(results)]
        plain = {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in attrs.items()}
        need(all(value != [] for value in plain.values()))
        node = helper.make_node(op_type, [x.name if x else "" for x in inputs], names, **plain)
        arrays = self._evaluate(node, [x for x in (*inputs, *captured) if x])
        self.nodes.append(node)
        is_live = op_type != "Shape" and any(x.is_live for x in inputs if x)
        return [self._tensor(array, is_live) for array in arrays]

    def op(self, op_type: str, *operands: Tensor | None, **attrs: Any) -> Tensor:
        return self.node(op_type, *operands, **attrs)[0]

    def _tensor(self, array: Array, is_live: bool) -> Tensor:
        need(array.size <= _MOST_ELEMENTS)
        self.tensors.append(Tensor(f"t{len(self.tensors)}", array, is_live))
        return self.tensors[-1]

    def _parameter(self, value: Any, x: Tensor | None) -> Tensor:
        if isinstance(value, Tensor):
            return value
        array = value if isinstance(value, np.ndarray) else np.asarray(value, I64)
        is_sizes = array.dtype == I64 and array.ndim == 1 and array.size
        if is_sizes and x and x.is_live and x.rank and self.chance(0.15):
            return self.computed_sizes(array.tolist(), x)
        return self.given(array, 0.94 if array.size else 1)

    def computed_sizes(self, sizes: Sequence[int], x: Tensor) -> Tensor:
        """As PyTorch writes `x.size(i)`, and sums and quotients of it, into a list.

        At times the first sizes are cut from the shape, and all are int32, as from TensorFlow.
        """
        parts = []
        cut = next((i for i, n in enumerate(sizes) if x.shape[i : i + 1] != (n,)), len(sizes))
        if cut and self.chance(0.3):
            parts.append(self.op("Slice", self.op("Shape", x), starts=[0], ends=[cut], axes=[0]))
        for place, size in list(enumerate(sizes))[cut * len(parts) :]:
            axes = [axis for axis, dim in enumerate(x.shape) if dim == size]
            if not axes and (not 0 < size < 1000 or self.chance(0.7)):
                parts.append(self.const([size], I64))
                continue
            axis = place if place in axes else self.one_of(*axes or range(x.rank))
            dim = self.op("Gather", self.op("Shape", x), self.const(axis, I64), axis=0)
            if (own := x.shape[axis]) != size:
                ways = [("Add", size - own), ("Sub", own - size)]
                ways += [("Mul", size // own)] * 3 if own and size % own == 0 else []
                ways += [("Div", n) for n in (2, 3, 4) if own // n == size] * 3
                op_type, number = self.one_of(*ways)
                dim = self.op(op_type, dim, self.const(number, I64))
            if self.chance(0.15):
                dim = self.op("Cast", dim, to=element_code(I64))
            parts.append(self.op("Unsqueeze", dim, axes=[0]))
        joined = self.op("Concat", *parts, axis=0)
        if max(map(abs, sizes)) < 2**31 and self.chance(0.15):
            narrow = self.op("Cast", joined, to=element_code(I32))
            return self.op("Cast", narrow, to=element_code(I64))
        return joined

    def _evaluate(self, node: onnx.NodeProto, operands: Sequence[Tensor]) -> list[Array]:
        feeds = {x.name: x.array for x in operands}
        inputs = [value_info(name, array.dtype, array.shape) for name, array in feeds.items()]
        outputs = [helper.make_empty_tensor_value_info(name) for name in node.output]
        return run(helper.make_graph([node], "node", inputs, outputs), self.opset, [feeds])[0]


def value_info(name: str, dtype: DType, shape: Sequence[int | str | None]) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, element_code(dtype), shape)


def run(graph: onnx.GraphProto, opset: int, runs: Sequence[dict[str, Array]]) -> list[list[Array]]:
    """On onnxruntime. What that rejects, or gives no finite numbers for, is unsuitable."""
    try:
        session = open_session(graph, opset)
        # Copies, since an output keeps its session's memory alive.
        results = [[np.array(y) for y in session.run(None, feeds)] for feeds in runs]
    except Exception:  # onnxruntime's errors share no narrower base
        raise Unsuitable from None
    need(all(np.isfinite(y).all() for outputs in results for y in outputs))
    return results
