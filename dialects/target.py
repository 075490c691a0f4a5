"""A target as data: the forms that it computes correctly, its hazards, and its own ops."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from onnxc.dialects.errors import Decline
from onnxc.dialects.onnx import Builder, Op, Value
from onnxc.dialects.onnx.ir import STRUCTURAL
from onnxc.dialects.onnx.shape_rules import RULES, Rule
from onnxc.dialects.onnx.spelling import SPELLERS, Node, Speller, spell

Release: TypeAlias = tuple[int, ...]

STANDARD_PIPELINE = (
    "carry-as-float{target=$},fit-ranks{target=$},lower{target=$},clean-up{target=$},"
    "isolate-outputs{target=$},read-every-input{target=$},separate-hazards{target=$}"
)


def release_of(text: str) -> Release:
    return tuple(map(int, text.split(".")))


@dataclass(frozen=True)
class Condition:
    """A test of an op, with the words that complete "it runs when ..."."""

    text: str
    holds: Callable[[Op], object]

    def __or__(self, other: "Condition") -> "Condition":
        return Condition(
            f"{self.text} or {other.text}", lambda op: self.holds(op) or other.holds(op)
        )


@dataclass(frozen=True)
class _Declaration:
    kinds: tuple[str, ...]
    since: str | None
    until: str | None

    def covers(self, release: str) -> bool:
        if self.since is not None and release_of(release) < release_of(self.since):
            return False
        return self.until is None or release_of(release) <= release_of(self.until)


@dataclass(frozen=True)
class Form(_Declaration):
    conditions: tuple[Condition, ...]
    otherwise: str

    def unmet(self, op: Op) -> Condition | None:
        for condition in self.conditions:
            try:
                if not condition.holds(op):
                    return condition
            except Decline:  # it asked for a size that is free
                return condition
        return None


@dataclass(frozen=True)
class Hazard(_Declaration):
    name: str
    reason: str
    at: Callable[[Op], int | None]
    separator: Callable[[Builder, Value], Value]


class OwnOp(NamedTuple):
    op_type: str
    meaning: Callable[..., Value | Sequence[Value]]


OWN_OPS: dict[str, OwnOp] = {}


def own_op(
    kind: str,
    *,
    types: Rule,
    meaning: Callable[..., Value | Sequence[Value]],
    op_type: str | None = None,
    spelling: Speller | None = None,
) -> None:
    """Declares `dialect.Name`, an op for what the `onnx` dialect cannot say.

    `types` gives its result types, and `meaning` computes it from standard ops as a lowering does.
    It is written as a node of `op_type` (by default `Name`), or as `spelling` says.
    """
    name = op_type or kind.partition(".")[2]
    RULES[kind] = types
    SPELLERS[kind] = spelling or (lambda op, _: Node(name, list(op.inputs), dict(op.attrs)))
    OWN_OPS[kind] = OwnOp(name, meaning)


@dataclass(eq=False)
class Target:
    """A runtime. What no form declares is illegal on it.

    `releases` are the tested ones, oldest first. `opset` is the ONNX opset to write, or a function
    from a release to it. `pipeline` is the passes of `legalize-for-<dialect>`, in which `$` stands
    for the target. `runtime` names the built-in runner that verifies results, or `runner` gives
    the command of another. `always` are conditions on every form.
    """

    name: str
    opset: int | Callable[[str], int]
    summary: str = ""
    releases: tuple[str, ...] = ()
    dialect: str = ""
    # Another dialect, whose own rewrites serve this target too.
    extends: str = ""
    aliases: tuple[str, ...] = ()
    pipeline: str = STANDARD_PIPELINE
    always: tuple[Condition, ...] = ()
    runtime: str | None = None
    runner: Sequence[str] | None = None
    ir_version: int | None = None
    reads_external_data: bool = False
    # For `--check`: whether it goes by how a node is written, whatever opset the file declares;
    # and whether it reads every spelling that the standard allows, not just the one onnxc writes.
    ignores_opset: bool = False
    reads_any_spelling: bool = False
    # Whether each output needs a node of its own, which nothing else reads.
    isolates_outputs: bool = False
    # Whether it fails on an input that nothing reads.
    reads_every_input: bool = False
    # Whether an op must have constants that no other node reads.
    owns_constants: Callable[[Op], bool] = lambda _: False
    # The nearest name that it takes for an input, given the names of those before it.
    input_name: Callable[[str, Sequence[str]], str] = lambda name, _: name
    forms: list[Form] = field(default_factory=list)
    restrictions: list[Form] = field(default_factory=list)
    readings: list[Form] = field(default_factory=list)
    hazards: list[Hazard] = field(default_factory=list)
    spellings: list[tuple[_Declaration, Speller]] = field(default_factory=list)
    # Lines for the summary, from the result's inputs and outputs: how to call it on this runtime.
    usage: Callable[[Sequence[Any], Sequence[Any]], Iterable[str]] | None = None
    # Warnings for the summary, from the result's ops.
    advice: Callable[[Sequence[Op]], Iterable[str]] | None = None

    def __post_init__(self) -> None:
        self.dialect = self.dialect or self.name

    def form(
        self,
        *kinds: str,
        since: str | None = None,
        until: str | None = None,
        when: Condition | Iterable[Condition] = (),
        otherwise: str = "",
    ) -> None:
        """The runtime computes these ops correctly when all the conditions hold."""
        conditions = (when,) if isinstance(when, Condition) else tuple(when)
        self.forms.append(Form(kinds, since, until, (*conditions, *self.always), otherwise))

    def reads(
        self,
        *op_types: str,
        since: str | None = None,
        until: str | None = None,
        when: Condition | Iterable[Condition] = (),
    ) -> None:
        """Nodes that the runtime computes correctly however they are written, but that onnxc has
        no need to write. Only `--check` uses these. `when` is held to each op of such a node."""
        conditions = (when,) if isinstance(when, Condition) else tuple(when)
        self.readings.append(Form(op_types, since, until, (*conditions, *self.always), ""))

    def restrict(
        self, *conditions: Condition, since: str | None = None, until: str | None = None
    ) -> None:
        """Conditions that every op must meet on these releases, whichever form takes it."""
        self.restrictions.append(Form((), since, until, conditions, ""))

    def interface(
        self,
        *kinds: str,
        since: str | None = None,
        until: str | None = None,
        when: Condition | Iterable[Condition] = (),
    ) -> None:
        """What the runtime takes as an `Input` or gives as an `Output`. By default, anything."""
        conditions = (when,) if isinstance(when, Condition) else tuple(when)
        self.forms.append(Form(kinds, since, until, conditions, ""))

    def hazard(
        self,
        name: str,
        *kinds: str,
        reason: str,
        at: Callable[[Op], int | None],
        separator: Callable[[Builder, Value], Value] = Builder.identity,
        since: str | None = None,
        until: str | None = None,
    ) -> None:
        """Legal ops that go wrong together.

        `at` gets each op of these kinds (of any kind if none is given) and returns the index of the
        operand that must first pass through `separator`, or None. There, `b.source` is the op.
        """
        self.hazards.append(Hazard(kinds, since, until, name, reason, at, separator))

    def spelling(
        self, *kinds: str, since: str | None = None, until: str | None = None
    ) -> Callable[[Speller], Speller]:
        """Declares how the runtime wants these ops written, where the opset leaves a choice."""

        def register(speller: Speller) -> Speller:
            self.spellings.append((_Declaration(kinds, since, until), speller))
            return speller

        return register


@dataclass(frozen=True, eq=False)
class Profile:
    """A target narrowed to the tested releases on all of which a result must hold."""

    target: Target
    releases: tuple[str, ...]
    name: str  # as `--target` takes it

    @property
    def warnings(self) -> list[str]:
        release = self.name.partition("@")[2].removesuffix("+")
        if not release or release_of(release) <= release_of(newest := self.releases[-1]):
            return []
        return [f"{self.name} is newer than any tested release. It is taken to be like {newest}."]

    @cached_property
    def opset(self) -> int:
        opset = self.target.opset
        return opset if isinstance(opset, int) else min(map(opset, self.releases))

    @cached_property
    def forms(self) -> Mapping[str, list[list[Form]]]:
        """For each kind, groups of forms. An op is legal if each group has a form that takes it."""
        by_kind: dict[str, list[Form]] = defaultdict(list)
        for form in self.target.forms:
            for kind in form.kinds:
                by_kind[kind].append(form)
        groups: dict[str, list[list[Form]]] = {}
        for kind, forms in by_kind.items():
            each = [[f for f in forms if f.covers(r)] for r in self.releases] or [forms]
            if all(each):
                groups[kind] = [group for i, group in enumerate(each) if group not in each[:i]]
                if kind not in STRUCTURAL:
                    groups[kind] += [[r] for r in self.target.restrictions if self._touches(r)]
        return groups

    @cached_property
    def hazards(self) -> list[Hazard]:
        return [hazard for hazard in self.target.hazards if self._touches(hazard)]

    @cached_property
    def _spellers(self) -> Mapping[str, Speller]:
        chosen = [pair for pair in self.target.spellings if self._touches(pair[0])]
        return {kind: speller for declared, speller in chosen for kind in declared.kinds}

    def _touches(self, declaration: _Declaration) -> bool:
        return not self.releases or any(map(declaration.covers, self.releases))

    def spell(self, op: Op) -> Node:
        return self._spellers.get(op.kind, spell)(op, self.opset)

    def objection(self, op: Op) -> str | None:
        """Why the op is illegal, or None."""
        if op.kind not in self.forms:
            return None if op.kind in STRUCTURAL else f"{self.name} has no {op.kind}"
        if op.kind in ("Input", "Output") and "name" not in op.attrs:  # of a body
            return None
        for group in self.forms[op.kind]:
            missed = []
            for form in group:
                if (condition := form.unmet(op)) is None:
                    break
                missed.append(form.otherwise or f"{op.kind} runs when {condition.text}")
            else:
                return missed[0]
        if op.kind != "Dims" and op.kind not in STRUCTURAL and not op.regions:
            try:
                self.spell(op)
            except Decline as reason:
                return str(reason)
        return None

    def reads(self, op_type: str, ops: Sequence[Op]) -> bool:
        """Whether a node that imports as these ops is declared to run as it is written."""
        taking = [
            reading
            for reading in self.target.readings
            if op_type in reading.kinds and not any(map(reading.unmet, ops))
        ]
        return bool(taking) and all(any(r.covers(v) for r in taking) for v in self.releases)

    def hazard_at(self, op: Op) -> tuple[Hazard, int] | None:
        for hazard in self.hazards:
            if not hazard.kinds or op.kind in hazard.kinds:
                if (operand := hazard.at(op)) is not None:
                    return hazard, operand
        return None
