"""Tensors that are padded to a bound, and the counts that travel beside them.

On each axis the places that count come first. The others hold anything, NaN too, so a rule that
reads across an axis fills them first.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from onnxc.dialects.errors import Obstacle, Refused
from onnxc.dialects.onnx import I64, Builder, Dim, Op, Shape, Value, product, require
from onnxc.dialects.onnx.dims import (
    FRESH_PREFIX,
    FUNCTIONS,
    Atom,
    denominator,
    depends_on_data,
    dim_max,
    substitute,
    surely_at_least,
    symbol,
    symbol_name,
    symbols_in,
    terms_of,
    typical,
)
from onnxc.dialects.onnx.ranges import is_nonnegative

DEFAULT_BOUND = 300
_LARGEST_EXACT_BOUND = 1 << 14
_MOST_PADDED_ELEMENTS = 1 << 22  # in any one tensor, for a bound that the graph gives
_ENDLESS = 1 << 40

Alarms = frozenset[Value]  # booleans, each of which says that something was lost


class Unpaddable(Refused):
    def __init__(self, op: Op, reason: str) -> None:
        node = f"{op.origin.op_type or op.kind} {op.origin.node!r}"
        cause = f"its sizes depend on the data, and cannot be padded to a bound: {reason}"
        obstacle = Obstacle(op.origin.node, node, cause, f"{node}: {cause}")
        super().__init__("The target needs a bound for each size.", [obstacle])


class _Size(NamedTuple):
    bound: int
    length: Value  # how many count: at most the bound
    overflow: Alarms  # that there were more
    doubt: Alarms  # that what it was counted from had overflowed


class Padder:
    """`shapes` are all that the graph has. `most` caps every bound, if the user gave one."""

    def __init__(self, b: Builder, shapes: Iterable[Shape], most: int) -> None:
        self.b, self._most = b, most
        self._shapes = [shape for shape in set(shapes) if any(map(depends_on_data, shape))]
        self._sizes: dict[str, _Size] = {}
        self.copies: dict[Value, Value] = {}
        self.alarms_of: dict[Value, Alarms] = {}
        self.alarms: set[Value] = set()  # those of the op in hand
        self.taken: Value | None = None  # inside a branch, whether it counts
        self.inexact_bounds: list[tuple[Op, int]] = []

    def __getitem__(self, x: Value) -> Value:
        return self.copies.get(x, x)

    def choose_bound(self, size: Dim, largest: float) -> int:
        """`largest` is the most that the graph allows for this new size."""
        if self._most:
            return int(min(largest, self._most))
        name = symbol_name(size)
        if largest <= _LARGEST_EXACT_BOUND:
            numbers = {known: each.bound for known, each in self._sizes.items()} | {name: largest}

            def number(name: str) -> Dim:
                return int(numbers.get(name, 1)) if name.startswith(FRESH_PREFIX) else symbol(name)

            shapes = (shape for shape in self._shapes if name in symbols_in(shape))
            sizes = (typical(substitute(product(shape), number)) for shape in shapes)
            if max(sizes, default=0) <= _MOST_PADDED_ELEMENTS:
                return int(largest)
        return int(min(largest, DEFAULT_BOUND))

    def bind(
        self, size: Dim, bound: int, count: Value, largest: float, overflow: Alarms = frozenset()
    ) -> None:
        """Gives a new size its bound and its count, which may be above that."""
        name = symbol_name(size)
        if name is None or not depends_on_data(size) or name in self._sizes:
            return
        b, bound = self.b, max(bound, 1)
        count = b.reshape(b.retype(count, I64), ())
        if bound < largest:
            self.inexact_bounds.append((b.source, bound))
            overflow, count = overflow | {self.alarm(count > bound)}, b.minimum(count, bound)
        self._sizes[name] = _Size(bound, count, overflow, frozenset(self.alarms))

    @contextmanager
    def inner_sizes(self) -> Iterator[None]:
        """What is bound within is forgotten after, as each trip of a loop has its own sizes."""
        outer = dict(self._sizes)
        yield
        self._sizes = outer

    def varies(self, size: Dim) -> bool:
        return depends_on_data(size) and self.count(size).splat != self.bound(size)

    def alarm(self, raised: Value) -> Value:
        raised = self.b.reshape(raised, ())
        return raised if self.taken is None else raised & self.taken

    def bound(self, size: Dim) -> Dim:
        return dim_max(self._extreme(size, True), 1) if depends_on_data(size) else size

    def bounds(self, shape: Iterable[Dim]) -> Shape:
        return tuple(map(self.bound, shape))

    def _known(self, name: str) -> _Size:
        require(name in self._sizes, "nothing bounds its sizes")
        return self._sizes[name]

    def _extreme(self, size: Dim, most: bool) -> Dim:
        def of_atom(atom: Atom, most: bool) -> Dim:
            if isinstance(atom, str):
                return (
                    self._known(atom).bound * most
                    if atom.startswith(FRESH_PREFIX)
                    else symbol(atom)
                )
            first, *others = atom.arguments
            if atom.function == "floordiv":
                return self._extreme(first, most) // dim_max(self._extreme(others[0], not most), 1)
            return FUNCTIONS[atom.function](*(self._extreme(n, most) for n in atom.arguments))

        require(denominator(size) == 1, "a size is a fraction")
        terms = terms_of(size).items()
        return sum(
            int(c) * product(of_atom(a, most == (c > 0)) for a in atoms) for atoms, c in terms
        )

    def count(self, size: Dim) -> Value:
        """As an int64 scalar."""
        b = self.b
        if not depends_on_data(size):
            return b.dims(size)

        def of_atom(atom: Atom) -> Value:
            if isinstance(atom, str):
                if not atom.startswith(FRESH_PREFIX):
                    return b.dims(symbol(atom))
                self.alarms |= self._known(atom).doubt
                return self._sizes[atom].length
            first, *others = map(self.count, atom.arguments)
            if atom.function != "floordiv":
                return reduce(b.maximum if atom.function == "max" else b.minimum, others, first)
            divisor = b.maximum(others[0], 1)
            if not surely_at_least(atom.arguments[0], 0):
                first = first - b.op("Mod", first, divisor, fmod=0)
            return first / divisor

        require(denominator(size) == 1, "a size is a fraction")
        terms = [
            math.prod(map(of_atom, atoms), start=b.const(int(coefficient), I64))
            for atoms, coefficient in terms_of(size).items()
        ]
        return sum(terms[1:], terms[0])

    def overflows(self, size: Dim) -> Alarms:
        """What says that places of this size are missing. Of min(n, 10), none may be."""

        def at(name: str, number: int) -> Dim:
            return substitute(size, lambda other: number if other == name else symbol(other))

        names = [name for name in symbols_in([size]) if name.startswith(FRESH_PREFIX)]
        cut = (n for n in names if at(n, self._known(n).bound) != at(n, _ENDLESS))
        return frozenset[Value]().union(*(self._sizes[name].overflow for name in cut))

    def any_of(self, alarms: Iterable[Value]) -> Value | None:
        order = {op: place for place, op in enumerate(self.b.ops)}
        in_order = sorted(alarms, key=lambda alarm: order[alarm.op])
        return reduce(or_, in_order) if in_order else None

    def inside(self, shape: Shape, axes: Iterable[int] | None = None) -> Value | None:
        """Whether each place counts, on these axes. None if all do."""
        b, tests = self.b, []
        for axis in range(len(shape)) if axes is None else axes:
            if depends_on_data(shape[axis]):
                places = b.iota(self.bound(shape[axis]))
                ones = (1,) * (len(shape) - axis - 1)
                tests.append(b.reshape(places < self.count(shape[axis]), (*(1,) * axis, -1, *ones)))
        return reduce(and_, tests) if tests else None

    def harmless(self, x: Value, fill: float, axes: Iterable[int] | None = None) -> Value:
        """The copy, with `fill` where a place or the whole branch does not count."""
        tests = [test for test in (self.inside(x.shape, axes), self.taken) if test is not None]
        return self.b.where(reduce(and_, tests), self[x], fill) if tests else self[x]

    def filled(self, x: Value, fill: float, axes: Iterable[int] | None = None) -> Value:
        """The same, for an op that needs all of these axes to be there."""
        axes = [a for a in (range(x.rank) if axes is None else axes) if depends_on_data(x.shape[a])]
        for axis in axes:
            self.alarms |= self.overflows(x.shape[axis])
        return self.harmless(x, fill, axes) if axes else self[x]

    def indices(self, x: Value, sizes: Sequence[Dim]) -> Value:
        """From the front and in range, for axes of these sizes: one, or one for each column."""
        b, places = self.b, self.b.retype(self.harmless(x, 0), I64)
        shape = (len(sizes),) if len(sizes) > 1 else ()

        def each(of: Callable[[Dim], Value]) -> Value:
            return b.reshape(b.stack(list(map(of, sizes)), 0), shape)

        if not is_nonnegative(x):
            places = places + b.retype(places < 0, I64) * each(self.count)
        return b.relu(b.minimum(places, each(lambda size: b.dims(self.bound(size) - 1))))

    def fitted(self, x: Value, shape: Shape) -> Value:
        """A copy that is cut or padded to the bounds of this shape."""
        widths = zip(self.bounds(shape), x.shape, strict=True)
        if x.shape == self.bounds(shape):
            return x
        return self.b.pad(x, {axis: (0, new - old) for axis, (new, old) in enumerate(widths)})
