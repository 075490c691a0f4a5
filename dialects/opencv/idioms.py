"""Chains that OpenCV's importer replaces by one layer, and whether a chain truly is that layer.

A template is a Python expression of ops. The importer matches it by op types alone: a name that
comes again need not be the same tensor, nor a number that number. It also takes a graph's input or
a weight for any op, if the template names that op again.
"""

import ast
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

from onnxc.dialects.onnx import Op, Value


@dataclass(frozen=True)
class Match:
    """`slips` counts the places at which the chain is not what the template says."""

    names: dict[str, Value] = field(default_factory=dict)
    ops: tuple[Op, ...] = ()
    slips: int = 0
    owed: dict[str, ast.expr] = field(default_factory=dict)  # ops still to be found, by name


@dataclass(frozen=True)
class Idiom:
    """`is_sound` tells whether the layer computes a chain that is the template to the letter.

    If `ordered`, the importer finds operands in either order, but then reads them in this one.
    """

    template: str
    is_sound: Callable[[Match], object] = lambda _: True
    ordered: bool = False

    @cached_property
    def _root(self) -> ast.Call:
        root = ast.parse(self.template, mode="eval").body
        assert isinstance(root, ast.Call)
        return root

    @property
    def last_op(self) -> str:
        return self.template.partition("(")[0]

    def mistaken_operand(self, op: Op) -> int | None:
        """If the chain that ends in `op` is wrongly taken for the idiom: an operand inside it."""
        found = self._matches(self._root, op.result, Match())
        matches = (m for m in found if not m.owed and len(m.ops) > 1)  # one op is no chain
        if (match := min(matches, key=lambda match: match.slips, default=None)) is None:
            return None
        inner = {*match.ops}
        is_private = all(set(each.result.users) <= inner for each in inner - {op})
        if not match.slips and is_private and self.is_sound(match):
            return None
        return next((i for i, x in enumerate(op.values) if _maker(x) in inner), None)

    def _matches(self, wanted: ast.expr, x: Value, so_far: Match) -> Iterator[Match]:
        if isinstance(wanted, ast.NamedExpr):
            name = wanted.target.id
            if x.made_by("Input", "Constant"):
                yield replace(
                    so_far, slips=so_far.slips + 1, owed={**so_far.owed, name: wanted.value}
                )
            named = replace(so_far, names={**so_far.names, name: x})
            yield from self._matches(wanted.value, x, named)
        elif isinstance(wanted, ast.Name) and wanted.id in so_far.owed:
            rest = {name: op for name, op in so_far.owed.items() if name != wanted.id}
            yield from self._matches(so_far.owed[wanted.id], x, replace(so_far, owed=rest))
        elif isinstance(wanted, ast.Name):
            names = {wanted.id: x, **so_far.names}
            yield replace(so_far, names=names, slips=so_far.slips + (names[wanted.id] is not x))
        elif isinstance(wanted, ast.Constant):
            is_it = x.size == 1 and math.isclose(
                x.splat or 0, cast(float, wanted.value), rel_tol=1e-5
            )
            yield replace(so_far, slips=so_far.slips + (not is_it))
        elif isinstance(wanted, ast.Call) and not x.is_live:
            origin = x.op.origin  # of a file's nodes, which import has folded
            if origin.op_type == _name_of(wanted) and not origin.rewrites:
                yield replace(so_far, slips=so_far.slips + 1)
        elif isinstance(wanted, ast.Call) and (op := _maker(x)).kind == _name_of(wanted):
            for swapped in (False, True)[: 1 + (op.kind in ("Add", "Mul", "Max"))]:
                slips = (op is not x.op) + (swapped and self.ordered)
                matches = [replace(so_far, ops=(*so_far.ops, op), slips=so_far.slips + slips)]
                for inner, operand in zip(wanted.args, op.values[:: 1 - 2 * swapped], strict=False):
                    matches = [m for each in matches for m in self._matches(inner, operand, each)]
                yield from matches


def _name_of(call: ast.Call) -> str:
    return cast(ast.Name, call.func).id


def _maker(x: Value) -> Op:
    """Past the Reshape that stands for a reduction's `keepdims=0`."""
    op = x.op
    is_part = op.kind == "Reshape" and op.origin.node and op.origin == op.x.op.origin
    return op.x.op if is_part and op.x.op.kind.startswith("Reduce") else op
