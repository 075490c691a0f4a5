"""What a model needs of its free sizes if it is to run at all, as a U-Net needs multiples of 32."""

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
from onnxc.importing.implied_sizes import sizes_that_must_agree

_ROUND_NUMBER = 2**12 * 3**2 * 5**2
_LONGEST_PERIOD = 4096


class SizeCondition(NamedTuple):
    """The size is a multiple `of` a number, or that very number."""

    size: Dim
    of: int
    exactly: bool = False

    def holds_at(self, sizes: Mapping[str, int]) -> bool:
        size = substitute(self.size, sizes.__getitem__)
        return size == self.of if self.exactly else size % self.of == 0

    @property
    def spelling(self) -> Dim:
        return self.of if self.exactly else ceildiv(self.size, self.of) * self.of

    def __str__(self) -> str:
        text = f"{self.size} is {'a multiple of ' * (not self.exactly)}{self.of}"
        name, *others = symbols_in([self.size])
        if others or symbol_name(self.size):
            return text
        fitting = [n for n in range(1, _LONGEST_PERIOD) if self.holds_at({name: n})]
        if self.exactly and fitting:
            return f"{text}, as it is where {name} is from {fitting[0]} to {fitting[-1]}"
        periods = (p for p in fitting if all(self.holds_at({name: p * n}) for n in range(2, 9)))
        return next((f"{text}, as it is where {name} is a multiple of {p}" for p in periods), text)


class SizeConditions:
    """Spells each size as its condition has it, so that halving and doubling gives it back.

    If `lenient`, an op also counts that would take other sizes by accident: an Add by spreading a
    tensor that has shrunk to one pixel, or a Reshape by inferring another batch.
    """

    def __init__(self, lenient: bool) -> None:
        self._lenient = lenient
        self._known: dict[Dim, SizeCondition] = {}
        self.used: dict[SizeCondition, None] = {}

    def respell(self, x: Value) -> None:
        if not self._known or self._known.keys().isdisjoint(x.shape):
            return
        met = {size: self._known[size] for size in x.shape if size in self._known}
        self.used |= dict.fromkeys(met.values())
        x.retype(tensor(x.dtype, (met[n].spelling if n in met else n for n in x.shape)))

    def learn(self, graph: Block) -> bool:
        """Says whether the model is to be imported again."""
        before = dict(self._known)
        respelled = {condition.spelling: size for size, condition in before.items()}
        for op in ops_in(graph):
            for size, number, exactly in self._needed_by(op):
                earlier = self._known.get(size := respelled.get(size, size))
                if earlier and not exactly:
                    number, exactly = math.lcm(earlier.of, number), earlier.exactly
                if not (earlier and earlier.exactly):
                    self._known[size] = SizeCondition(size, number, exactly)
        return self._known != before

    def _needed_by(self, op: Op) -> Iterator[SizeCondition]:
        if all(x.is_static for x in op.values):
            return
        if op.kind == "Reshape" and op.result.size != 0:
            yield from _of_split_axes(op, self._lenient)
            if not _is_inferred(lost := op.x.size // op.result.size) and lost in op.x.shape:
                yield from _of_a_number(lost, 1)  # a Squeeze
        elif op.kind == "SpaceToDepth":
            sides, block = op.x.shape[2:], op.attrs["blocksize"]
            yield from (SizeCondition(n, block) for n in sides if _may_be_constrained(n, block))
        elif op.kind not in op_sets.BROADCASTING:
            for pair in sizes_that_must_agree(op):
                yield from (*_of_equals(*pair), *_of_a_number(*pair))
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


def _of_equals(one: Dim, other: Dim) -> Iterator[SizeCondition]:
    """Only where the two are one size, but for rounding."""
    if one != other and symbols_in([one]) == symbols_in([other]):
        gap = int(substitute(one - other, lambda _: _ROUND_NUMBER))
        for size, factor in ((one, _common_factor(other)), (other, _common_factor(one))):
            if abs(gap) < factor and _may_be_constrained(size, factor):
                yield SizeCondition(size, factor)


def _of_a_number(one: Dim, other: Dim) -> Iterator[SizeCondition]:
    """An input's own size stays as it is declared."""
    for size, number in ((one, other), (other, one)):
        is_derived = not (is_static((size,)) or symbol_name(size) or depends_on_data(size))
        if is_derived and isinstance(number, int) and number > 0 and len(symbols_in([size])) == 1:
            yield SizeCondition(size, number, exactly=True)


def _is_inferred(size: Dim) -> bool:
    atoms = (atom for monomial in terms_of(size) for atom in monomial if isinstance(atom, Call))
    return any(a.function == "floordiv" and not is_static(a.arguments[1:]) for a in atoms)


def _of_split_axes(reshape: Op, lenient: bool) -> Iterator[SizeCondition]:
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
        yield from (SizeCondition(*pair) for pair in split.items())
