"""Reads elementwise arithmetic as a sum of multiples of terms, so that spellings compare equal.

Every term is a tensor with its elements in one order: Reshape is seen through, and the only
broadcasting is that of single numbers.
"""

import math
from dataclasses import dataclass, field
from typing import TypeAlias

from onnxc.dialects.onnx import Decline, Op, Value, is_float, require

_DEEPEST = 32


@dataclass(frozen=True)
class Floor:
    of: Value


@dataclass(frozen=True)
class Clamp:
    of: "Affine"
    low: float
    high: float


Term: TypeAlias = Value | Floor | Clamp


@dataclass(frozen=True)
class Affine:
    terms: frozenset[tuple[Term, float]] = frozenset()
    constant: float = 0

    @staticmethod
    def of(term: Term) -> "Affine":
        return Affine(frozenset({(term, 1)}))

    def __add__(self, other: "Affine") -> "Affine":
        sums = dict(self.terms)
        for term, factor in other.terms:
            sums[term] = sums.get(term, 0) + factor
        kept = frozenset(item for item in sums.items() if item[1])
        return Affine(kept, self.constant + other.constant)

    def __sub__(self, other: "Affine") -> "Affine":
        return self + other * -1

    def __mul__(self, number: float) -> "Affine":
        scaled = frozenset((term, factor * number) for term, factor in self.terms if number)
        return Affine(scaled, self.constant * number)

    @property
    def lone_term(self) -> Term | None:
        """The term, if it is one term once, plus the constant."""
        return next((term for term, n in self.terms if n == 1 and len(self.terms) == 1), None)

    @property
    def is_whole(self) -> bool:
        numbers = [self.constant, *(factor for _, factor in self.terms)]
        return all(map(_is_whole, numbers)) and all(_is_whole(term) for term, _ in self.terms)

    def clamped(self, low: float, high: float) -> "Affine":
        inner, shift = self.lone_term, self.constant
        if not isinstance(inner, Clamp):
            return Affine.of(Clamp(self, low, high))
        low, high = max(low, inner.low + shift), min(high, inner.high + shift)
        require(low <= high, "two clamps leave nothing between them")
        return Affine.of(Clamp(inner.of + Affine(constant=shift), low, high))


def _is_whole(item: Term | float) -> bool:
    if isinstance(item, Clamp):
        return item.of.is_whole and _is_whole(item.low) and _is_whole(item.high)
    if isinstance(item, Value | Floor):
        return isinstance(item, Floor)
    return math.isinf(item) or float(item).is_integer()


def unshaped(x: Value) -> Value:
    while x.made_by("Reshape"):
        x = x.op.x
    return x


@dataclass
class Reader:
    """What it cannot read is a term, as is every value in `known`."""

    known: dict[Value, Affine] = field(default_factory=dict)

    def read(self, x: Value, depth: int = 0) -> Affine:
        x = unshaped(x)
        if x.splat is not None:
            return Affine(constant=x.splat)
        if x not in self.known:
            try:
                require(depth < _DEEPEST and x.dtype.itemsize >= 4, "it is too deep or too narrow")
                self.known[x] = self._result(x.op, depth + 1)
            except Decline:
                self.known[x] = Affine.of(x)
        return self.known[x]

    def _result(self, op: Op, depth: int) -> Affine:
        require(
            all(v.splat is not None or v.size == op.result.size for v in op.values), "it spreads"
        )
        if op.kind == "Floor":
            return Affine.of(Floor(unshaped(op.x)))
        if op.kind == "Where":
            return self._selection(op, depth)
        if op.kind in ("Cast", "Retype", "Clip", "Relu"):
            x = self.read(op.x, depth)
            if op.kind in ("Clip", "Relu"):
                return x.clamped(op.attrs.get("min", 0), op.attrs.get("max", math.inf))
            require(op.kind == "Retype" or x.is_whole, "it rounds")
            return x
        require(op.kind in ("Add", "Sub", "Mul", "Div", "Max", "Min"), "it is not affine")
        x, y = (self.read(value, depth) for value in op.values)
        if op.kind in ("Add", "Sub"):
            return x + y if op.kind == "Add" else x - y
        if op.kind != "Div" and y.terms:
            x, y = y, x
        require(not y.terms, "neither operand is a number")
        if op.kind in ("Max", "Min"):
            return _bounded(x, y.constant, from_below=op.kind == "Max")
        require(op.kind == "Mul" or (is_float(op.x.dtype) and y.constant), "it rounds")
        return x * (y.constant if op.kind == "Mul" else 1 / y.constant)

    def _selection(self, where: Op, depth: int) -> Affine:
        """`x < bound ? bound : x`, in any of its spellings."""
        test = unshaped(where.x).op
        require(test.kind in ("Less", "LessOrEqual", "Greater", "GreaterOrEqual"), "it selects")
        smaller, larger = (self.read(value, depth) for value in test.values)
        if test.kind.startswith("Greater"):
            smaller, larger = larger, smaller
        chosen = tuple(self.read(value, depth) for value in where.values[1:])
        require(chosen in ((larger, smaller), (smaller, larger)), "it selects")
        x, bound = (smaller, larger) if smaller.terms else (larger, smaller)
        require(not bound.terms, "neither operand is a number")
        return _bounded(x, bound.constant, from_below=chosen[0] == larger)


def _bounded(x: Affine, bound: float, *, from_below: bool) -> Affine:
    return x.clamped(bound, math.inf) if from_below else x.clamped(-math.inf, bound)
