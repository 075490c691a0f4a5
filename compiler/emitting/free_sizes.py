"""Nodes that compute free sizes at run time, from the shapes of tensors that have them."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

import numpy as np

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import F32, I64, Array, Dim, DType, is_float, is_static
from onnxc.dialects.onnx.dims import Atom, denominator, surely_at_least, terms_of

# The nodes that are written here.
SIZE_OP_TYPES = frozenset(
    "Add Cast Concat Div Gather Greater Less Mul Reshape Shape Sub Where".split()
)

# Writes a node from its op type, inputs (names or arrays) and attributes, and gives its output.
Write = Callable[..., str]


class FreeSizes:
    """Each size is an int64 tensor of one element."""

    def __init__(self, write: Write, outer: "FreeSizes | None", divides: bool) -> None:
        self._write, self._divides = write, divides
        self._sources: dict[str, tuple[str, int]] = dict(outer._sources) if outer else {}
        self._written: dict[Any, str] = {}

    def observe(self, size_names: Iterable[str | None], name: str) -> None:
        """The tensor `name` has these sizes, axis by axis."""
        for axis, size in enumerate(size_names):
            if size:
                self._sources.setdefault(size, (name, axis))

    def tensor(self, sizes: Array, dtype: DType = I64) -> str:
        """The name of a tensor that holds this object array of dimensions."""
        key = tuple(sizes.flat), sizes.shape, dtype
        if key not in self._written:
            scale = int(np.lcm.reduce([denominator(dim) for dim in sizes.flat]))
            parts: list[Any] = []
            for fixed, run in groupby((d * scale for d in sizes.flat), lambda d: is_static((d,))):
                dims = list(run)
                parts += [np.array(dims, np.int64)] if fixed else map(self._size, dims)
            name = parts[0] if len(parts) == 1 else self._write("Concat", *parts, axis=0)
            if sizes.ndim == 0:
                name = self._write("Gather", name, np.array(0, np.int64), axis=0)
            elif sizes.ndim > 1:
                name = self._write("Reshape", name, np.array(sizes.shape, np.int64))
            if dtype != I64:
                name = self._write("Cast", name, to=dtype)
            if scale != 1:
                name = self._quotient(name, np.array(scale, dtype), dtype)
            self._written[key] = name
        return self._written[key]

    def _size(self, dim: Dim) -> Any:
        if isinstance(dim, int):
            return np.array([dim], np.int64)
        if dim not in self._written:
            terms = [
                self._combine(
                    "Mul", [*map(self._atom, atoms), *[self._size(int(c))] * (c != 1 or not atoms)]
                )
                for atoms, c in terms_of(dim).items()
            ]
            self._written[dim] = self._combine("Add", terms)
        return self._written[dim]

    def _combine(self, op_type: str, operands: Sequence[Any]) -> Any:
        return reduce(lambda a, b: self._write(op_type, a, b), operands)

    def _atom(self, atom: Atom) -> str:
        if atom not in self._written:
            self._written[atom] = self._compute(atom)
        return self._written[atom]

    def _compute(self, atom: Atom) -> str:
        write = self._write
        if isinstance(atom, str):
            if atom not in self._sources:
                raise LegalizationError(f"No tensor of the result has the free size {atom}.")
            name, axis = self._sources[atom]
            if ("shape", name) not in self._written:
                self._written["shape", name] = write("Shape", name)
            return write("Gather", self._written["shape", name], self._size(axis), axis=0)
        arguments = [self._size(argument) for argument in atom.arguments]
        if atom.function != "floordiv":  # Min and Max take integers only from opset 12
            beats = "Less" if atom.function == "min" else "Greater"
            return str(reduce(lambda a, b: write("Where", write(beats, a, b), a, b), arguments))
        quotient = self._quotient(arguments[0], arguments[1], I64)
        if surely_at_least(atom.arguments[0], 0) or not self._divides:
            return quotient
        rounded_up = write("Greater", write("Mul", quotient, arguments[1]), arguments[0])
        return write("Sub", quotient, write("Cast", rounded_up, to=I64))

    def _quotient(self, dividend: Any, divisor: Any, dtype: DType) -> str:
        """In float32 it is rounded down, and what is left is divided again: exact up to 2^45."""
        write = self._write
        if self._divides or is_float(dtype):
            return write("Div", dividend, divisor)
        by = write("Cast", divisor, to=F32) if isinstance(divisor, str) else divisor.astype(F32)

        def roughly(x: Any) -> str:
            return write(
                "Cast", write("Floor", write("Div", write("Cast", x, to=F32), by)), to=dtype
            )

        first = roughly(dividend)
        return write("Add", first, roughly(write("Sub", dividend, write("Mul", first, divisor))))
