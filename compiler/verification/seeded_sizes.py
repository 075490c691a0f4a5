"""Values for a model's free sizes that it may accept."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from xdsl.ir import Block

from onnxc.dialects.errors import Decline
from onnxc.dialects.onnx import Dim, Op, op_sets, product
from onnxc.dialects.onnx.dims import substitute, symbol, symbol_name, symbols_in
from onnxc.dialects.onnx.ir import input_sizes, inputs_of, ops_in, outputs_of
from onnxc.importing.implied_sizes import sizes_that_must_agree
from onnxc.importing.size_conditions import SizeCondition

Sizes: TypeAlias = dict[str, int]

SECOND_OF_SOUND = 16_000  # samples; a model of raw audio takes no fewer than some hundreds

# For free sizes on (the first axis, odd axes, even axes), and what each further name adds.
# Unequal sizes go first, since they show swapped axes. Multiples of 32 survive a U-Net's halvings.
_USUAL = (
    (1, 32, 64, 0),
    (2, 96, 32, 0),
    (1, 32, 32, 0),
    (2, 64, 64, 0),
    (1, 8, 8, 0),
    (2, 16, 16, 0),
    (1, 128, 128, 0),
    (1, 224, 224, 0),
    (1, 256, 256, 0),
    (3, 3, 3, 0),
    (4, 4, 4, 0),
    (1, 1, 1, 0),
    (1, SECOND_OF_SOUND, SECOND_OF_SOUND, 0),
    (2, 20_000, 20_000, 0),
)
_ODD = ((3, 5, 5, 2), (3, 7, 5, 0), (3, 37, 45, 0), (3, 7, 7, 0), (3, 32, 32, 0))
_LEAST = ((1, 1, 1, 0),)
_MOST_ELEMENTS = 1 << 24
_MOST_HELD = 1 << 28  # 2 GB as they are drawn or compared
_LONGEST_FORMULA = 200
_OPERATORS: dict[type, Callable[[Any, Any], Dim]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
}


class SizeChoices:
    """With no free sizes, the one choice is empty."""

    def __init__(self, graph: Block, conditions: Sequence[SizeCondition] = ()) -> None:
        self._conditions, names = conditions, input_sizes(graph)
        self._inputs = [op.result for op in inputs_of(graph)]
        self._ports = [*self._inputs, *(op.x for op in outputs_of(graph))]
        self._axes: dict[str, int] = {}
        for value in self._inputs:
            for axis, dim in enumerate(value.shape):
                if name := names.get(dim):
                    self._axes.setdefault(name, axis)
        named, joined = _formulas_in_names(list(self._axes)), _formulas_in_ops(graph, self._axes)
        self._formulas: list[dict[str, Dim]] = [joined | named, joined, {}]  # a name may lie
        shapes = {value.shape for op in ops_in(graph) for value in op.results}
        self._shapes = [shape for shape in shapes if set() < symbols_in(shape) <= self._axes.keys()]
        dims = {dim for shape in shapes for dim in shape}
        self._derived = [dim for dim in dims if set() < symbols_in([dim]) <= self._axes.keys()]
        self._offered: list[Sizes] = []

    def kinds(self) -> list[Iterator[Sizes]]:
        """One choice of each kind should be run. None is offered twice."""
        if sum(x.size for x in self._ports if isinstance(x.size, int)) > _MOST_HELD:
            return []
        return [self.choices(table) for table in (_USUAL, _USUAL, _ODD, _LEAST)]

    def choices(self, table: Sequence[tuple[int, int, int, int]]) -> Iterator[Sizes]:
        for first, odd, even, spread in table:
            drawn = {
                name: ((even, odd)[axis % 2] if axis else first) + spread * place
                for place, (name, axis) in enumerate(self._axes.items())
            }
            earlier = list(self._offered)
            for formulas in self._formulas:
                with suppress(ZeroDivisionError):
                    if (sizes := _solved(drawn, formulas)) in earlier:
                        break  # a formula is given up only once the source has rejected it
                    if sizes not in self._offered and self._is_sensible(sizes, table is _USUAL):
                        self._offered.append(sizes)
                        yield sizes

    def _is_sensible(self, sizes: Sizes, may_be_empty: bool) -> bool:
        """onnxruntime lets a window that does not fit give an empty tensor."""
        if not all(condition.holds_at(sizes) for condition in self._conditions):
            return False
        free = [product(at_sizes(x.shape, sizes)) for x in self._inputs if not x.is_static]
        inner = () if may_be_empty else at_sizes(self._derived, sizes)
        least = min([*sizes.values(), *inner], default=1)
        largest = max((product(at_sizes(shape, sizes)) for shape in self._shapes), default=0)
        return least > 0 and max(free, default=0) <= _MOST_ELEMENTS and largest <= _MOST_HELD


def at_sizes(shape: Sequence[Dim], sizes: Mapping[str, int]) -> tuple[int, ...]:
    return tuple(int(substitute(dim, sizes.__getitem__)) for dim in shape)


def _solved(drawn: Sizes, formulas: Mapping[str, Dim]) -> Sizes:
    sizes = dict(drawn)
    for _ in formulas:  # one may read another
        for name, formula in formulas.items():
            sizes[name] = min(at_sizes([formula], sizes)[0], _MOST_ELEMENTS + 1)
    return sizes


def _formulas_in_names(names: Sequence[str]) -> dict[str, Dim]:
    """Exporters name a size after what it is, as in `past + seq`."""

    def size(node: ast.expr) -> Dim:
        match node:
            case ast.Name(name) if name in names:
                return symbol(name)
            case ast.Constant(int(number)):
                return number
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](size(left), size(right))
            case ast.Call(ast.Name("floor"), [argument]):
                return size(argument)
        raise ValueError("no formula")

    formulas = {}
    for name in names:
        if not name.isidentifier() and len(name) <= _LONGEST_FORMULA:
            with suppress(SyntaxError, ValueError, ZeroDivisionError, Decline):
                if symbols_in([formula := size(ast.parse(name.strip(), mode="eval").body)]):
                    formulas[name] = formula
    return formulas


def _formulas_in_ops(graph: Block, names: Mapping[str, int]) -> dict[str, Dim]:
    """Sizes that an op lays beside a sum or a number, as a mask beside the past and new tokens."""
    formulas: dict[str, Dim] = {}
    for op in ops_in(graph):
        for pair in (*sizes_that_must_agree(op), *_broadcast_pairs(op)):
            for one, other in (pair, pair[::-1]):
                name, read = symbol_name(one), symbols_in([other])
                if name and name in names and other != 1 and not symbol_name(other):
                    if read <= names.keys() - {name} - formulas.keys():
                        formulas.setdefault(name, other)
    return formulas


def _broadcast_pairs(op: Op) -> Iterator[tuple[Dim, Dim]]:
    if op.kind in op_sets.BROADCASTING:
        for value in op.values[:-1]:
            yield from zip(value.shape[::-1], op.values[-1].shape[::-1], strict=False)
    elif op.kind == "Expand":
        yield from zip(op.x.shape[::-1], op.result.shape[::-1], strict=False)
