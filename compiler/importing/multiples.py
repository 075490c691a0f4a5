"""Free sizes that must be multiples of a number if the model is to run, as a U-Net's must."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from xdsl.ir import Block

from onnxc.dialects.onnx import Dim, Op, Value, ceildiv, is_static, op_sets, product, tensor
from onnxc.dialects.onnx.dims import (
    Call,
    depends_on_data,
    substitute,
    symbol_name,
    symbols_in,
    terms_of,
)
from onnxc.dialects.onnx.ir import ops_in
from onnxc.dialects.onnx.op_builder import infer_types
from onnxc.dialects.onnx.ops import defined
from onnxc.dialects.onnx.shape_rules import UNKNOWN
from onnxc.importing.implied_sizes import sizes_that_must_agree

_ROUND_NUMBER = 2**12 * 3**2 * 5**2
_LONGEST_PERIOD = 4096


class Multiple(NamedTuple):
    size: Dim
    of: int

    def holds_at(self, sizes: Mapping[str, int]) -> bool:
        return substitute(self.size, sizes.__getitem__) % self.of == 0

    def __str__(self) -> str:
        text, (name, *others) = f"{self.size} is a multiple of {self.of}", symbols_in([self.size])
        for period in () if others or symbol_name(self.size) else range(1, _LONGEST_PERIOD):
            if all(self.holds_at({name: period * n}) for n in range(1, 9)):
                return f"{text}, as it is where {name} is a multiple of {period}"
        return text


class Multiples:
    """Spells each such size as that multiple, so that what halves and doubles it gives it back.

    If `lenient`, an op also counts that would take other sizes by accident: an Add by spreading a
    tensor that has shrunk to one pixel, or a Reshape by inferring another batch.
    """

    def __init__(self, lenient: bool) -> None:
        self._lenient = lenient
        self._factors: dict[Dim, int] = {}
        self.used: dict[Multiple, None] = {}

    def respell(self, x: Value) -> None:
        if not self._factors or self._factors.keys().isdisjoint(x.shape):
            return
        known = [Multiple(size, self._factors[size]) for size in x.shape if size in self._factors]
        self.used |= dict.fromkeys(known)
        x.retype(tensor(x.dtype, map(self._spelling, x.shape)))

    def learn(self, graph: Block) -> bool:
        """Says whether the model is to be imported again."""
        before, respelled = dict(self._factors), {self._spelling(n): n for n in self._factors}
        for op in ops_in(graph):
            for size, factor in self._needed_by(op):
                size = respelled.get(size, size)
                self._factors[size] = math.lcm(self._factors.get(size, 1), factor)
        return self._factors != before

    def _spelling(self, size: Dim) -> Dim:
        return ceildiv(size, factor) * factor if (factor := self._factors.get(size)) else size

    def _needed_by(self, op: Op) -> Iterator[Multiple]:
        if all(x.is_static for x in op.values):
            return
        if op.kind == "Reshape":
            yield from _of_split_axes(op, self._lenient)
        elif op.kind in ("DepthToSpace", "SpaceToDepth"):
            sides = op.x.shape[2:] if op.kind == "SpaceToDepth" else ()
            block = op.attrs["blocksize"]
            yield from (Multiple(n, block) for n in sides if _may_be_constrained(n, block))
        elif op.kind not in op_sets.BROADCASTING:
            yield from (found for pair in sizes_that_must_agree(op) for found in _of_equals(*pair))
        elif self._lenient:
            for x in op.values[:-1]:
                for pair in zip(x.shape[::-1], op.values[-1].shape[::-1], strict=False):
                    yield from _of_equals(*pair)


def _common_factor(size: Dim) -> int:
    coefficients = terms_of(size).values()
    return math.gcd(*map(int, coefficients)) if all(c % 1 == 0 for c in coefficients) else 1


def _may_be_constrained(size: Dim, factor: int) -> bool:
    is_free = not is_static((size,)) and not depends_on_data(size)
    return is_free and _common_factor(size) % factor != 0


def _of_equals(one: Dim, other: Dim) -> Iterator[Multiple]:
    """Only where the two are one size, but for rounding."""
    if one != other and symbols_in([one]) == symbols_in([other]):
        gap = int(substitute(one - other, lambda _: _ROUND_NUMBER))
        for size, factor in ((one, _common_factor(other)), (other, _common_factor(one))):
            if abs(gap) < factor and _may_be_constrained(size, factor):
                yield Multiple(size, factor)


def _is_inferred(size: Dim) -> bool:
    atoms = (atom for monomial in terms_of(size) for atom in monomial if isinstance(atom, Call))
    return any(a.function == "floordiv" and not is_static(a.arguments[1:]) for a in atoms)


def _of_split_axes(reshape: Op, lenient: bool) -> Iterator[Multiple]:
    """[h] -> [h // 2, 2] would lose elements unless h is even."""
    shape = reshape.result.shape
    factors = [n for n in shape if isinstance(n, int) and n > 1]
    split = {
        size: factor
        for size in reshape.x.shape
        for factor in factors
        if _may_be_constrained(size, factor) and size // factor in shape
    }
    if not split:
        return
    kept = product(n // split[n] * split[n] if n in split else n for n in reshape.x.shape)
    given = product(n for n in shape if not _is_inferred(n))
    infers = any(map(_is_inferred, shape))
    if (lenient and not _is_inferred(kept // given)) if infers else kept == given:
        yield from map(Multiple._make, split.items())


def respelled_sizes(op: Op) -> Iterator[tuple[Dim, Dim]]:
    """The sizes of its result, each beside what the op's rule makes of it."""
    if op.values and op.results and not op.result.is_static and defined(op.kind).rule:
        inferred = infer_types(op.kind, op.inputs, op.attrs, 1)[0].shape
        pairs = zip(op.result.shape, inferred, strict=True)
        yield from (pair for pair in pairs if UNKNOWN not in pair and not depends_on_data(pair[0]))
