"""Operators that compute free sizes, as int32, from the shapes of tensors that have them."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import I32, Dim, is_static
from onnxc.dialects.onnx.dims import Atom, Poly, denominator, terms_of
from onnxc.dialects.tfl.operators import Subgraph, Tensor, constant

_FUNCTIONS = {"floordiv": "FLOOR_DIV", "max": "MAXIMUM", "min": "MINIMUM"}
_LARGEST = 2**31 - 1


class FreeSizes:
    """`outside` gives a size that only an enclosing subgraph has."""

    def __init__(self, graph: Subgraph, outside: Callable[[Dim], Tensor] | None) -> None:
        self._graph, self._outside = graph, outside
        self._sources: dict[Dim, tuple[Tensor, int]] = {}
        self._made: dict[Any, Tensor] = {}

    def observe(self, x: Tensor, sizes: Sequence[Dim] | None = None) -> None:
        for axis, size in enumerate(x.shape if sizes is None else sizes):
            if isinstance(size, Poly):
                self._sources.setdefault(size, (x, axis))

    def vector(self, sizes: Sequence[Dim]) -> Tensor:
        if is_static(sizes):
            return constant([max(-_LARGEST, min(int(n), _LARGEST)) for n in sizes])
        if (key := tuple(sizes)) not in self._made:
            parts: list[Tensor] = []
            for is_fixed, run in groupby(sizes, lambda size: is_static((size,))):
                alike = list(run)
                parts += [self.vector(alike)] if is_fixed else map(self._size, alike)
            joined = self._graph.add("CONCATENATION", parts, I32, (len(sizes),), Axis=0)
            self._made[key] = joined if len(parts) > 1 else parts[0]
        return self._made[key]

    def _size(self, size: Dim) -> Tensor:
        if not isinstance(size, Poly):
            return self.vector([size])
        if size not in self._made:
            self._made[size] = self._measured(size) if size in self._sources else self._summed(size)
        return self._made[size]

    def _measured(self, size: Dim) -> Tensor:
        x, axis = self._sources[size]
        if x not in self._made:
            self._made[x] = self._graph.add("SHAPE", [x], I32, (len(x.shape),), OutType=I32)
        # Unlike a SLICE, it is computed before the run, so what reads it can be planned.
        bounds = (constant([n]) for n in (axis, axis + 1, 1))
        return self._graph.add("STRIDED_SLICE", [self._made[x], *bounds], I32, (1,), EndMask=0)

    def _summed(self, size: Dim) -> Tensor:
        if (whole := denominator(size)) != 1:
            return self._combined("FLOOR_DIV", [self._size(size * whole), self._size(whole)])
        terms = (
            [*map(self._atom, atoms), *[self._size(int(times))] * (times != 1 or not atoms)]
            for atoms, times in terms_of(size).items()
        )
        return self._combined("ADD", [self._combined("MUL", factors) for factors in terms])

    def _atom(self, atom: Atom) -> Tensor:
        if (alone := Poly({(atom,): 1})) in self._sources:
            return self._size(alone)
        if self._outside:
            return self._outside(alone)
        if isinstance(atom, str):
            raise LegalizationError(f"No tensor of the result has the free size {atom}.")
        return self._combined(_FUNCTIONS[atom.function], [*map(self._size, atom.arguments)])

    def _combined(self, code: str, operands: Sequence[Tensor]) -> Tensor:
        return reduce(lambda x, y: self._graph.add(code, [x, y], I32, (1,)), operands)
