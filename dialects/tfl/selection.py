"""Chooses the builtin operators for each legal op."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from xdsl.ir import Block

from onnxc.dialects.onnx import I32, Dim, DType, Op, Shape, Value, is_static, static
from onnxc.dialects.onnx.dims import denominator, depends_on_data, symbol
from onnxc.dialects.onnx.ir import input_sizes, ops_in, outputs_of
from onnxc.dialects.tf.own_ops import CHANNELS_FIRST, CHANNELS_LAST
from onnxc.dialects.tfl.free_sizes import FreeSizes
from onnxc.dialects.tfl.operators import Subgraph, Tensor, constant, held

Choice: TypeAlias = Callable[["Selector", Op], Tensor | Sequence[Tensor] | None]
CHOICES: dict[str, Choice] = {}


def selects(*kinds: str) -> Callable[[Choice], Choice]:
    def register(choice: Choice) -> Choice:
        CHOICES.update(dict.fromkeys(kinds, choice))
        return choice

    return register


def permuted(shape: Shape, perm: Sequence[int]) -> Shape:
    return tuple(shape[axis] for axis in perm)


class Selector:
    """An image may be at hand channels last, and is transposed only if an op needs it otherwise."""

    def __init__(self, outer: "Selector | None" = None) -> None:
        self.graph, self._outer = Subgraph(), outer
        self.captured: dict[Tensor, Tensor] = {}  # from the outer subgraph's tensors to its own
        self.sizes: FreeSizes = FreeSizes(self.graph, self._outer_size if outer else None)
        self._tensors: dict[Value, Tensor] = {}
        self.images: dict[Value, Tensor] = {}
        self._weights: dict[Hashable, Tensor] = {}

    def subgraph(self, block: Block) -> Subgraph:
        names = input_sizes(block)
        for op in ops_in(block):
            if op.kind == "Input":
                x = Tensor(held(op.result.dtype), op.result.shape, name=op.attrs.get("name", ""))
                self.graph.inputs.append(self._tensors.setdefault(op.result, x))
                self.sizes.observe(x)
                self.sizes.observe(x, [symbol(names[n]) if n in names else n for n in x.shape])
            elif op.kind not in ("Constant", "Dims", "Output"):
                self._select(op)
        self.graph.outputs += map(self._output, outputs_of(block))
        self.graph.prune()
        return self.graph

    def _select(self, op: Op) -> None:
        made = CHOICES[op.kind](self, op) or ()
        self._tensors.update(
            zip(op.results, [made] if isinstance(made, Tensor) else made, strict=False)
        )
        for y in op.results:  # a size whose formula grew too long has only a name
            if any(map(depends_on_data, y.shape)) and (
                x := self._tensors.get(y) or self.images.get(y)
            ):
                self.sizes.observe(x)

    def _outer_size(self, size: Dim) -> Tensor:
        assert self._outer
        return self.capture(self._outer.sizes.vector([size]))

    def capture(self, x: Tensor) -> Tensor:
        return self.captured.setdefault(x, replace(x, data=None, name=""))

    def _output(self, edge: Op) -> Tensor:
        """Each is a computed tensor of its own."""
        y = self[edge.x]
        if self._outer and not edge.x.is_live:  # 2.14 frees twice what a branch computes beforehand
            y = self.graph.add("CAST", [y], y.dtype, y.shape)
        if y.name or y.data is not None or y in (*self.graph.inputs, *self.captured.values()):
            held_as = y.quantization
            y = self.graph.add("RESHAPE", [y, self.shape(y.shape)], y.dtype, y.shape)
            y.quantization = held_as
        # Python reads an empty tensor only from a CAST.
        if 0 in y.shape or any(map(depends_on_data, y.shape)):
            y = self.graph.add("CAST", [y], y.dtype, y.shape)
        y.name = edge.attrs.get("name", "out")
        return y

    def __getitem__(self, x: Value) -> Tensor:
        if x not in self._tensors:
            if x.const is not None:
                self._tensors[x] = constant(x.const, held(x.dtype))
            elif x.known is not None:
                self._tensors[x] = self._sizes_as(x.known, x.dtype)
            elif x in self.images:
                self._tensors[x] = self.transpose(self.images[x], CHANNELS_FIRST)
            else:
                assert self._outer
                self._tensors[x] = self.capture(self._outer[x])
        return self._tensors[x]

    def _sizes_as(self, sizes: Any, dtype: DType) -> Tensor:
        whole = int(np.lcm.reduce([denominator(size) for size in sizes.flat]))
        x = self.cast(self.sizes.vector([size * whole for size in sizes.flat]), dtype)
        if whole != 1:
            x = self.graph.add("DIV", [x, constant(whole, x.dtype)], dtype, x.shape)
        return self.reshape(x, sizes.shape)

    def image(self, x: Value) -> Tensor:
        if x not in self.images:
            self.images[x] = self.transpose(self[x], CHANNELS_LAST)
        return self.images[x]

    def weights(self, w: Value, perm: Sequence[int]) -> Tensor:
        if (key := (w, tuple(perm))) not in self._weights:
            self._weights[key] = self.transpose(self[w], perm)
        return self._weights[key]

    def like(self, op: Op, code: str, *inputs: Tensor | None, **options: Any) -> Tensor:
        """One operator that gives the op's result."""
        return self.graph.add(code, inputs, op.result.dtype, op.result.shape, **options)

    def on_image(self, op: Op, code: str, *inputs: Tensor | None, **options: Any) -> None:
        shape = permuted(op.result.shape, CHANNELS_LAST)
        self.images[op.result] = self.graph.add(code, inputs, op.result.dtype, shape, **options)

    def shape(self, shape: Shape) -> Tensor:
        """For a RESHAPE, which infers one size."""
        if sum(not is_static((size,)) for size in shape) == 1:
            return constant([size if is_static((size,)) else -1 for size in shape])
        return self.sizes.vector(shape)

    def reshape(self, x: Tensor, shape: Shape) -> Tensor:
        if x.shape == shape:
            return x
        if x.data is not None and is_static(shape):
            return constant(x.data.reshape(static(shape)), x.dtype)
        return self.graph.add("RESHAPE", [x, self.shape(shape)], x.dtype, shape)

    def transpose(self, x: Tensor, perm: Sequence[int]) -> Tensor:
        if x.data is not None:
            return constant(x.data.transpose(perm), x.dtype)
        return self.graph.add("TRANSPOSE", [x, constant(perm)], x.dtype, permuted(x.shape, perm))

    def cast(self, x: Tensor, dtype: DType) -> Tensor:
        if x.data is not None:
            return constant(x.data, held(dtype))
        return x if x.dtype == held(dtype) else self.graph.add("CAST", [x], dtype, x.shape)

    def paddings(self, pairs: Sequence[tuple[Dim, Dim]]) -> Tensor:
        flat = self.sizes.vector([size for pair in pairs for size in pair])
        if flat.data is not None:
            return constant(flat.data.reshape(-1, 2))
        return self.reshape(flat, (len(pairs), 2))

    def scalar(self, size: Dim) -> Tensor:
        if isinstance(size, int):
            return constant(size)
        return self.graph.add("RESHAPE", [self.sizes.vector([size]), constant([])], I32, ())
