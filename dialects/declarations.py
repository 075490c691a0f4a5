"""What a target says of its runtime, release by release, and the verdicts that follow."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

from onnxc.dialects.errors import Decline
from onnxc.dialects.onnx import Builder, Op, TensorType, Value

Release: TypeAlias = tuple[int, ...]
Separator: TypeAlias = Callable[[Builder, Value], Value]
Status: TypeAlias = Literal["runs", "untested", "wrong"]
# How a file declares its free sizes: by name, or as example numbers that the runtime lets go of.
Sizes: TypeAlias = Literal["named", "example"]
# How float32 weights are stored: a Cast of float16 or of int8, or a DequantizeLinear of int8.
Packing: TypeAlias = Literal["half", "whole", "levels"]


@cache
def release_of(text: str) -> Release:
    """Without trailing zeros, so that 4.8 is 4.8.0."""
    numbers = [int(part) for part in text.split(".")]
    while numbers and not numbers[-1]:
        numbers.pop()
    return tuple(numbers)


class Verdict(NamedTuple):
    """`wrong` was measured to throw or miscompute. Of `untested`, nothing is declared."""

    status: Status
    reason: str = ""


RUNS = Verdict("runs")


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=lambda v: ("runs", "untested", "wrong").index(v.status), default=RUNS)


@dataclass(frozen=True)
class Condition:
    """A test of an op or a written node, with the words that complete "it runs when ...".

    `attributes` are those that it reads, if it is to be checked that the op has them.
    """

    text: str
    holds: Callable[[Any], object]
    attributes: tuple[str, ...] = ()

    def __or__(self, other: "Condition") -> "Condition":
        return Condition(
            f"{self.text} or {other.text}",
            lambda op: self.is_met(op) or other.holds(op),
            self.attributes + other.attributes,
        )

    def __and__(self, other: "Condition") -> "Condition":
        return Condition(
            f"{self.text} and {other.text}",
            lambda op: self.holds(op) and other.holds(op),
            self.attributes + other.attributes,
        )

    def is_met(self, op: Any) -> bool:
        try:
            return bool(self.holds(op))
        except Decline:  # it asked for a size that is free
            return False


Conditions: TypeAlias = Condition | Iterable[Condition]


def listed(conditions: Conditions) -> tuple[Condition, ...]:
    return (conditions,) if isinstance(conditions, Condition) else tuple(conditions)


@dataclass(frozen=True, eq=False)
class Declaration:
    kinds: tuple[str, ...]
    since: str | None
    until: str | None
    sizes: Sizes | None = field(default=None, kw_only=True)  # if it holds for only one way

    def covers(self, release: str) -> bool:
        if self.since is not None and release_of(release) < release_of(self.since):
            return False
        return self.until is None or release_of(release) <= release_of(self.until)


@dataclass(frozen=True, eq=False)
class Form(Declaration):
    """Ops that the runtime computes correctly."""

    conditions: tuple[Condition, ...]
    otherwise: str = ""

    def unmet(self, op: Any) -> Condition | None:
        for condition in self.conditions:
            if not condition.is_met(op):
                return condition
        return None


@dataclass(frozen=True, eq=False)
class Reading(Form):
    """Nodes that it computes correctly as they are written. `conditions` are of the node itself,
    and `of_each_op` of the ops that it means. `within_forms`, those must also have a form, on
    operands of the types that `held_as` gives."""

    of_each_op: tuple[Condition, ...] = ()
    within_forms: bool = False
    held_as: Callable[[Value], TensorType] | None = None

    def unmet(self, op: Any) -> Condition | None:
        missed = (c for c in self.of_each_op if not all(map(c.is_met, op.ops)))
        return super().unmet(op) or next(missed, None)


@dataclass(frozen=True, eq=False)
class Fault(Declaration):
    """Ops or nodes on which it was measured to throw or miscompute."""

    conditions: tuple[Condition, ...]
    reason: str

    def strikes(self, op: Any) -> bool:
        return all(condition.is_met(op) for condition in self.conditions)


@dataclass(frozen=True, eq=False)
class Unpacking(Declaration):
    """Weights that it widens as it loads them. `places` tells which operand of each kind."""

    way: Packing
    places: Mapping[str, int]


@dataclass(frozen=True, eq=False)
class Hazard(Declaration):
    name: str
    reason: str
    at: Callable[[Op], int | None]
    separators: tuple[Separator, ...]
    certain: bool = True

    @property
    def verdict(self) -> Verdict:
        return Verdict("wrong" if self.certain else "untested", self.reason)
