"""Declaring rewrites, and applying one to an op.

A rewrite is a function whose signature mirrors its op: a builder, the operands, then the attributes
by keyword. It returns the values that replace the op's results. It gives up by returning None, or,
with a reason for the user, through `require`.

Declaring a rewrite does not make it run: `passes/catalog/` lists those that do.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import TypeAlias

from onnxc.dialects.errors import Decline, InputError, LegalizationError
from onnxc.dialects.onnx import Builder, Op, Value
from onnxc.dialects.onnx.op_builder import ELEMENT_BUDGET
from onnxc.dialects.onnx.ops import check_names, defined, definition
from onnxc.dialects.onnx.shape_rules import differ
from onnxc.passes.driver.narrowing import loss
from onnxc.passes.driver.old_names import rewrite_name
from onnxc.passes.driver.session import Session

Results: TypeAlias = Value | Sequence[Value | None] | None
Function: TypeAlias = Callable[..., Results]


class Tier(IntEnum):
    """The order in which an op's lowerings are tried. Within a tier, it is as they are listed."""

    FIRST = 0  # special cases that cost next to nothing
    RANK = 1  # the same op at another rank
    ADAPT = 2  # the same op on other operands or in another layout
    USUAL = 3
    LAST_RESORT = 4


@dataclass(frozen=True)
class Rewrite:
    name: str
    kinds: tuple[str, ...]
    function: Function
    phase: str
    dialect: str | None = None
    tier: Tier = Tier.USUAL
    needs: tuple[str, ...] = ()
    rival: bool = False

    def check_names(self, own_ops_too: bool = True) -> None:
        """Fails on an op or attribute that does not exist, and on an attribute that is left out."""
        kinds, needs = (
            [k for k in names if k != ITSELF and (own_ops_too or "." not in k or definition(k))]
            for names in (self.kinds, self.needs)
        )
        parameters = inspect.signature(self.function).parameters.values()
        named = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]
        declared = f"The rewrite {self.name}"
        check_names(declared, needs)
        check_names(declared, kinds, named if len(kinds) == len(self.kinds) else ())
        if not any(p.kind is p.VAR_KEYWORD for p in parameters):
            for kind in kinds:
                for name in sorted(defined(kind).always - {p.name for p in parameters}):
                    raise InputError(f"{declared} does not take the attribute '{name}' of {kind}.")

    def takes(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds

    def needed_for(self, kind: str) -> frozenset[str]:
        return frozenset(kind if need == ITSELF else need for need in self.needs)


# In the order of trial: those of the catalog, then those of plugins.
REWRITES: dict[str, Rewrite] = {}

# In `needs`: the kind of the op that is being lowered.
ITSELF = "itself"


def _name(function: Function) -> str:
    return function.__name__.strip("_").replace("_", "-")


def lowering(
    *kinds: str,
    tier: Tier = Tier.USUAL,
    needs: str | tuple[str, ...] = (),
    rival: bool = False,
    dialect: str | None = None,
) -> Callable[[Function], Rewrite]:
    """Declares a way to compute these ops (with none given, any op) from others.

    It is named after its function.

    `needs` names ops that the target must run itself for this way to be worth taking: they are
    adapted, but not lowered. Of neighbouring `rival` lowerings the cheapest is taken, not the
    first. One with a `dialect` serves that target alone.
    """
    needed = (needs,) if isinstance(needs, str) else needs

    def declare(function: Function) -> Rewrite:
        return Rewrite(_name(function), kinds, function, "lower", dialect, tier, needed, rival)

    return declare


def pattern(
    *kinds: str, phase: str = "canonicalize", dialect: str | None = None
) -> Callable[[Function], Rewrite]:
    """Declares a simplification, tried on each op of these kinds until none applies.

    The phase is `canonicalize`, `raise` or `clean-up`. The clean-up pass runs the canonicalize
    patterns too, and keeps a result only if it is legal.
    """

    def declare(function: Function) -> Rewrite:
        return Rewrite(_name(function), kinds, function, phase, dialect)

    return declare


def rewrites_for(session: Session, *phases: str) -> Callable[[str], Sequence[Rewrite]]:
    """A function from a kind of op to its rewrites, in the order to try them."""
    target = session.profile and session.profile.target
    dialects = (None, target.dialect, target.extends) if target else (None,)
    disabled = set(map(rewrite_name, session.disabled))
    enabled = [
        rewrite
        # A target's own rewrites go before the shared ones of their tier.
        for rewrite in sorted(
            REWRITES.values(), key=lambda r: (r.tier, bool(r.kinds), not r.dialect)
        )
        if rewrite.phase in phases and rewrite.dialect in dialects and rewrite.name not in disabled
    ]
    return cache(lambda kind: [rewrite for rewrite in enabled if rewrite.takes(kind)])


class Replacement:
    """Detached ops that compute the used results of an op. Either `commit` or `discard` it."""

    def __init__(self, source: Op, b: Builder, results: Sequence[Value | None]) -> None:
        self.source, self.ops = source, b.ops
        self.approximations: dict[str, str] = {}
        self._replaced = [old for old in source.results if old.is_used]
        values = [
            results[old.index] if old.index < len(results) else None for old in self._replaced
        ]
        # This op stands in for the readers, so that the new ops look as they will once in place.
        self._readers = Op.build("Output", values, {"replaces": self._replaced}, ())
        if None in values:
            self.discard()
            raise Decline(f"it does not give every result of {source.kind} that is read")
        for old, new in zip(self._replaced, self._readers.values, strict=True):
            if new.type is not old.type:
                self._reconcile(old, new)
        self.prune()

    def _reconcile(self, old: Value, new: Value) -> None:
        if old.dtype != new.dtype or old.rank != new.rank or any(map(differ, old.shape, new.shape)):
            self.discard()
            culprit = "/".join(new.op.origin.rewrites)
            raise LegalizationError(f"A bug in the rewrite {culprit}: {old.type} became {new.type}")
        if new.op.parent is None and new.op.kind != "Constant":
            new.retype(old.type)  # the same sizes, as the readers spell them

    def prune(self) -> None:
        for op in reversed(self.ops):
            if op.is_dead:
                op.remove()
        self.ops = [op for op in self.ops if not op.is_dead]

    def commit(self) -> None:
        """Puts the ops in the source's place. In a detached source, that is up to the caller."""
        if (block := self.source.parent) is not None:
            for op in self.ops:
                block.insert_op_before(op, self.source)
        for old, new in zip(self._replaced, self._readers.values, strict=True):
            old.replace_all_uses_with(new)
            new.label = new.label or old.label
        self._readers.remove()
        self.source.remove()

    def discard(self) -> None:
        self._readers.remove()
        for op in self.ops:
            op.remove()


def builder_for(session: Session, op: Op, rewrite: str | None = None) -> Builder:
    origin = op.origin
    if rewrite is not None:
        origin = origin._replace(rewrites=(*origin.rewrites, rewrite))
    b = Builder(session.names, origin)
    b.source, b.model_inputs = op, session.model_inputs
    if profile := session.profile:
        b.preferred_rank = profile.target.preferred_rank
        b.preferred_type = profile.target.preferred_type
    return b


def attempt(
    session: Session, rewrite: Rewrite, op: Op, most_elements: int = ELEMENT_BUDGET
) -> Replacement | None:
    """Runs one rewrite on one op. It may also raise `Decline`."""
    b, results = builder_for(session, op, rewrite.name), None
    b.element_budget = min(most_elements, ELEMENT_BUDGET)
    try:
        with b:
            given = rewrite.function(b, *op.inputs, **op.attrs)
        lost = loss(op, b._narrowed) if given is not None and rewrite.phase == "lower" else ""
        results = given
    finally:
        for made in b.ops if results is None else ():
            made.remove()
    if results is None:
        return None
    replacement = Replacement(op, b, (results,) if isinstance(results, Value) else results)
    if notes := dict.fromkeys(filter(None, (b.approximation, lost))):
        replacement.approximations[rewrite.name] = "; ".join(notes)
    return replacement


_MAY_VANISH = frozenset(
    "Cast Concat Expand Pad Reshape Retype Shape Size Slice Tile Transpose".split()
)


def fold(session: Session, op: Op) -> Replacement | None:
    """The constant or the earlier value that an op comes to."""
    if op.kind not in _MAY_VANISH and any(v.op.kind not in ("Constant", "Dims") for v in op.values):
        return None
    if op.kind == "Constant":
        return None
    b = builder_for(session, op)
    results = b.fold(op)
    return None if results is None else Replacement(op, b, results)
