"""Dimensions: a constant, or a polynomial of named sizes such as `2*batch + floordiv(h, 2)`.

A `Poly` has the arithmetic of an int. `==` compares spellings. An ordering that holds for every
size is answered; any other, like `int()`, raises `SizeUnknown`, so that a rewrite written for
numbers declines on a free dimension.
"""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias, Union

from onnxc.dialects.errors import SizeUnknown

Dim: TypeAlias = Union[int, "Poly"]
Shape: TypeAlias = tuple[Dim, ...]
Number: TypeAlias = int | Fraction
_Bound: TypeAlias = Fraction | float  # a float is whole or infinite
Atom: TypeAlias = Union[str, "Call"]
Monomial: TypeAlias = tuple[Atom, ...]

# Sizes that depend on data are named with this prefix. Only they may be zero.
FRESH_PREFIX = "_n"

# Past these a size is left to the runtime, since each further op could double its polynomial.
_LONGEST_TEXT = 400
_HIGHEST_DEGREE = 16
_LARGEST_NUMBER = 2**63
_A_FREE_SIZE = 16
_MOST_PRODUCTS = 1024  # of terms, in one multiplication


@dataclass(frozen=True)
class Call:
    """`floordiv`, `min` or `max` of dimensions, where it does not simplify."""

    function: str = field(compare=False)
    arguments: Shape = field(compare=False)
    text: str

    def __str__(self) -> str:
        return self.text


class Poly:
    """A dimension that is not a constant."""

    __slots__ = ("terms", "text")

    def __init__(self, terms: Mapping[Monomial, Number]) -> None:
        self.terms = dict(sorted(terms.items(), key=lambda t: (not t[0], [*map(str, t[0])])))
        text = " + ".join(_term_text(*term) for term in self.terms.items())
        self.text = text.replace("+ -", "- ")

    def __repr__(self) -> str:
        return self.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.text == other.text

    def __add__(self, other: Dim | Fraction) -> Dim:
        terms = dict(self.terms)
        for monomial, coefficient in terms_of(other).items():
            terms[monomial] = terms.get(monomial, 0) + coefficient
        return _from_terms(terms)

    def __mul__(self, other: Dim | Fraction) -> Dim:
        if len(self.terms) * len(terms_of(other)) > _MOST_PRODUCTS:
            raise SizeUnknown(f"a product of free sizes has over {_MOST_PRODUCTS:,} terms")
        terms: dict[Monomial, Number] = {}
        for left, a in self.terms.items():
            for right, b in terms_of(other).items():
                monomial = tuple(sorted(left + right, key=str))
                terms[monomial] = terms.get(monomial, 0) + a * b
        return _from_terms(terms)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Dim:
        return self * -1

    def __sub__(self, other: Dim) -> Dim:
        return self + -other

    def __rsub__(self, other: Dim) -> Dim:
        return -self + other

    def __floordiv__(self, other: Dim) -> Dim:
        return _floordiv(self, other)

    def __rfloordiv__(self, other: Dim) -> Dim:
        return _floordiv(other, self)

    def __mod__(self, other: Dim) -> Dim:
        return self - self // other * other

    def __rmod__(self, other: Dim) -> Dim:
        return other - other // self * self

    def __ge__(self, other: Dim) -> bool:
        if surely_at_least(self, other):
            return True
        if surely_at_least(other, self + 1):
            return False
        raise self._unknown()

    def __lt__(self, other: Dim) -> bool:
        return not self >= other

    def __gt__(self, other: Dim) -> bool:
        return self >= other + 1

    def __le__(self, other: Dim) -> bool:
        return not self > other

    def __index__(self) -> int:
        raise self._unknown()

    def __float__(self) -> float:
        raise self._unknown()

    def __truediv__(self, other: object) -> float:
        raise self._unknown()

    __rtruediv__ = __truediv__

    def _unknown(self) -> SizeUnknown:
        return SizeUnknown(f"the size {self} is not known before the model runs")


def symbol(name: str) -> Poly:
    return Poly({(name,): 1})


def symbol_name(dim: Dim) -> str | None:
    """The name, if `dim` is one named size and no more."""
    atom = _lone_atom(dim)
    return atom if isinstance(atom, str) else None


def symbols_in(dims: Iterable[Dim]) -> set[str]:
    names: set[str] = set()
    for dim in dims:
        for monomial in terms_of(dim):
            for atom in monomial:
                names |= {atom} if isinstance(atom, str) else symbols_in(atom.arguments)
    return names


def depends_on_data(dim: Dim) -> bool:
    return type(dim) is Poly and any(name.startswith(FRESH_PREFIX) for name in symbols_in((dim,)))


def is_static(dims: Iterable[Any]) -> bool:
    return not any(type(dim) is Poly for dim in dims)


def free_axes(shape: Shape) -> list[int]:
    return [axis for axis, dim in enumerate(shape) if not isinstance(dim, int)]


def is_unwieldy(dim: Dim | Fraction) -> bool:
    """Whether it is too large to keep as a polynomial."""
    return (isinstance(dim, Poly) and len(dim.text) > _LONGEST_TEXT) or any(
        len(monomial) > _HIGHEST_DEGREE or max(abs(c.numerator), c.denominator) > _LARGEST_NUMBER
        for monomial, c in terms_of(dim).items()
    )


def static(dims: Iterable[Dim]) -> tuple[int, ...]:
    """The dimensions as numbers. Declines the rewrite if one is free."""
    return tuple(map(int, dims))


def product(dims: Iterable[Dim]) -> Dim:
    result: Dim = 1
    for dim in dims:
        result = result * dim
    return result


def ceildiv(a: Dim, b: Dim) -> Dim:
    return (a + b - 1) // b


def floor(dim: Dim) -> Dim:
    """Rounds down a polynomial with fractional coefficients, as float shape arithmetic makes."""
    scale = denominator(dim)
    return dim * scale // scale


def denominator(dim: Dim) -> int:
    return math.lcm(*(coefficient.denominator for coefficient in terms_of(dim).values()))


def dim_max(*dims: Dim) -> Dim:
    return _extremum("max", dims, surely_at_least)


def dim_min(*dims: Dim) -> Dim:
    return _extremum("min", dims, lambda a, b: surely_at_least(b, a))


FUNCTIONS: dict[str, Callable[..., Dim]] = {
    "floordiv": lambda a, b: a // b,
    "max": dim_max,
    "min": dim_min,
}


def substitute(dim: Dim, size_of: Callable[[str], Dim]) -> Dim:
    def value(atom: Atom) -> Dim:
        if isinstance(atom, str):
            return size_of(atom)
        arguments = [substitute(a, size_of) for a in atom.arguments]
        if atom.function == "floordiv" and arguments[1] == 0:  # a tensor is empty at these sizes
            return 0
        return FUNCTIONS[atom.function](*arguments)

    return _evaluate(dim, value)


def typical(dim: Dim) -> int:
    """For estimates of time and memory."""
    return dim if isinstance(dim, int) else int(substitute(dim, lambda _: _A_FREE_SIZE))


def surely_at_least(a: Dim, b: Dim) -> bool:
    difference = a - b
    return _lower_bound(difference) > -1 if isinstance(difference, Poly) else difference >= 0


def upper_bound(dim: Dim) -> float:
    """Infinite if none can be told."""
    bound = -_lower_bound(-dim)
    return math.inf if bound == math.inf else math.floor(bound)


def terms_of(dim: Dim | Fraction) -> Mapping[Monomial, Number]:
    if isinstance(dim, Poly):
        return dim.terms
    return {(): dim if isinstance(dim, Fraction) else int(dim)}


def _evaluate(dim: Dim, value: Callable[[Atom], Dim]) -> Dim:
    total: Any = 0
    for monomial, coefficient in terms_of(dim).items():
        total = total + product(map(value, monomial)) * coefficient
    return _from_terms(terms_of(total))


def _from_terms(terms: Mapping[Monomial, Number]) -> Any:
    kept = {m: int(c) if c.denominator == 1 else c for m, c in terms.items() if c}
    return Poly(kept) if any(kept) else kept.get((), 0)


def _term_text(monomial: Monomial, coefficient: Number) -> str:
    factors = [
        json.dumps(a) if isinstance(a, str) and not (a.isidentifier() and a.isascii()) else str(a)
        for a in monomial
    ]
    if coefficient.denominator != 1:
        factors.insert(0, f"ratio({abs(coefficient.numerator)}, {coefficient.denominator})")
    elif abs(coefficient) != 1 or not factors:
        factors.insert(0, str(abs(coefficient)))
    return "-" * (coefficient < 0) + "*".join(factors)


def _lone_atom(dim: Dim) -> Atom | None:
    (monomial, coefficient), *others = terms_of(dim).items()
    return monomial[0] if len(monomial) == 1 and coefficient == 1 and not others else None


def _call(function: str, *arguments: Dim) -> Poly:
    text = f"{function}({', '.join(map(str, arguments))})"
    return Poly({(Call(function, arguments, text),): 1})


def _floordiv(a: Dim, b: Dim) -> Dim:
    if isinstance(b, Poly):
        quotient = _exact_quotient(a, b)
        return _call("floordiv", a, b) if quotient is None else quotient
    if b < 0:
        return -a // -b
    whole: Dim = _from_terms({m: c // b for m, c in terms_of(a).items()})
    rest = a - whole * b
    if not isinstance(rest, Poly):
        return whole
    if any(c < 0 for c in terms_of(a).values()) and _lower_bound(a) >= 0 and upper_bound(a) < b:
        return 0  # of a remainder
    common = math.gcd(b, *(int(c) for m, c in rest.terms.items() if m))
    if common > 1:
        return whole + _from_terms({m: c // common for m, c in rest.terms.items()}) // (b // common)
    for monomial, coefficient in rest.terms.items():
        inner = monomial[0] if len(monomial) == 1 and coefficient == 1 else None
        if isinstance(inner, Call) and inner.function == "floordiv":
            numerator, divisor = inner.arguments
            if isinstance(divisor, int):  # (n // d + k) // b == (n + k*d) // (d*b)
                return whole + (numerator + (rest - Poly({monomial: 1})) * divisor) // (divisor * b)
    return whole + _call("floordiv", rest, b)


def _exact_quotient(a: Dim, b: Poly) -> Dim | None:
    """Polynomial long division, if it leaves nothing over."""

    def leading(dim: Dim) -> tuple[Monomial, Number]:
        return max(terms_of(dim).items(), key=lambda t: (len(t[0]), [*map(str, t[0])][::-1]))

    divisor, scale = leading(b)
    quotient: Dim = 0
    while a != 0:
        monomial, coefficient = leading(a)
        left = list(monomial)
        for atom in divisor:
            if atom not in left:
                return None
            left.remove(atom)
        step = _from_terms({tuple(left): Fraction(coefficient, scale)})
        quotient, a = quotient + step, a - b * step
    return floor(quotient)


def _extremum(function: str, dims: Shape, beats: Callable[[Dim, Dim], bool]) -> Dim:
    kept: list[Dim] = []
    for dim in dims:
        atom = _lone_atom(dim)
        nested = isinstance(atom, Call) and atom.function == function
        for candidate in atom.arguments if nested and isinstance(atom, Call) else (dim,):
            if not any(beats(other, candidate) for other in kept):
                kept = [other for other in kept if not beats(candidate, other)] + [candidate]
    return kept[0] if len(kept) == 1 else _call(function, *sorted(kept, key=str))


@lru_cache(maxsize=4096)
def _lower_bound(dim: Dim, depth: int = 0) -> _Bound:
    """A number that `dim` never falls below. It is exact: rounding may lift -1 above itself."""
    if not isinstance(dim, Poly):
        return dim
    best: _Bound = sum(_term_bound(m, c) for m, c in dim.terms.items())
    for monomial, coefficient in dim.terms.items() if depth < 6 else ():
        if len(monomial) == 1 and isinstance(call := monomial[0], Call):
            rest: Any = dim - Poly({monomial: coefficient})
            if call.function != "floordiv":
                options = [_lower_bound(rest + a * coefficient, depth + 1) for a in call.arguments]
                any_will_do = (call.function == "max") == (coefficient > 0)
                return max(best, max(options) if any_will_do else min(options))
            numerator, divisor = call.arguments
            if isinstance(divisor, int):  # n // d lies between (n - d + 1) / d and n / d
                worst: Any = numerator - (divisor - 1) * (coefficient > 0)
                bound = _lower_bound(rest + worst * Fraction(coefficient, divisor), depth + 1)
                return max(best, bound)
    return best


def _term_bound(monomial: Monomial, coefficient: Number) -> _Bound:
    floors = [_atom_bound(atom) for atom in monomial]
    if floors and (coefficient < 0 or min(floors) < 0):
        return -math.inf
    return math.prod(floors, start=coefficient)


def _atom_bound(atom: Atom) -> _Bound:
    if isinstance(atom, str):
        return 0 if atom.startswith(FRESH_PREFIX) else 1
    bounds = [_lower_bound(argument) for argument in atom.arguments]
    if atom.function != "floordiv":
        return max(bounds) if atom.function == "max" else min(bounds)
    if min(bounds) < 0:
        return -math.inf
    return bounds[0] // atom.arguments[1] if isinstance(atom.arguments[1], int) else 0
