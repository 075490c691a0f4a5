"""A target as data: the forms that it computes correctly, its hazards, and its own ops."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from xdsl.ir import Block

from onnxc.dialects.costs import Costs, Job, read_prices, usual_job
from onnxc.dialects.declarations import (
    RUNS,
    Condition,
    Conditions,
    Declaration,
    Fault,
    Form,
    Hazard,
    Packing,
    Reading,
    Separator,
    Sizes,
    Unpacking,
    Verdict,
    listed,
    release_of,
)
from onnxc.dialects.errors import Decline, InputError
from onnxc.dialects.onnx import F32, F64, I64, Array, Builder, DType, Op, TensorType, Value, tensor
from onnxc.dialects.onnx.ir import STRUCTURAL
from onnxc.dialects.onnx.ops import check_names, define_own, definition
from onnxc.dialects.onnx.shape_rules import Rule
from onnxc.dialects.onnx.spelling import SPELLERS, Node, Speller, spell

STANDARD_PIPELINE = (
    "carry-as-float{target=$},fit-ranks{target=$},lower{target=$},clean-up{target=$},"
    "isolate-outputs{target=$},read-every-input{target=$},separate-hazards{target=$}"
)

_D = TypeVar("_D", bound=Declaration)


# From float32 weights and the ways that are wanted, the node that gives them from fewer bytes.
# The flag asks for one even where they are too few to pay for it.
Shortener: TypeAlias = Callable[[Array, Collection[Packing], bool], Node | None]


class WrittenFile(NamedTuple):
    content: Array  # of bytes
    operators: Sequence[str]
    remarks: Sequence[str] = ()  # lines for the summary


class FileFormat(NamedTuple):
    """Of a target that is not written as ONNX.

    The target `instead_of` stands for this one if it names a release, or its output has the suffix.
    """

    suffix: str
    write: Callable[[Block, Shortener], WrittenFile]
    instead_of: str = ""


class OwnOp(NamedTuple):
    op_type: str
    meaning: Callable[..., Value | Sequence[Value]]
    drawn_as: str | None = None


OWN_OPS: dict[str, OwnOp] = {}


def own_op(
    kind: str,
    *,
    types: Rule,
    meaning: Callable[..., Value | Sequence[Value]],
    op_type: str | None = None,
    spelling: Speller | None = None,
    drawn_as: str | None = None,
) -> None:
    """Declares `dialect.Name`, an op for what the `onnx` dialect cannot say.

    `types` gives its result types, and `meaning` computes it from standard ops as a lowering does.
    It is written as a node of `op_type` (by default `Name`), or as `spelling` says.
    The probes reach it through models of `drawn_as`, an op type or an idiom that lowers to it.
    """
    name = op_type or kind.partition(".")[2]
    define_own(kind, types)
    SPELLERS[kind] = spelling or (lambda op, _: Node(name, list(op.inputs), dict(op.attrs)))
    OWN_OPS[kind] = OwnOp(name, meaning, drawn_as)


@dataclass(eq=False)
class Target:
    """A runtime. What no form declares is illegal on it.

    `releases` are the tested ones, oldest first. `opset` is the ONNX opset to write, or a function
    from a release to it. `pipeline` is the passes of `legalize-for-<dialect>`, in which `$` stands
    for the target. `runtime` names the built-in runner that verifies results, or `runner` gives
    the command of another. `always` are conditions on every form.

    An op that no form takes at its own rank or element type is tried at `preferred_rank` and in
    `preferred_type`. `timings` is the file of its kernels' prices that `make probe` writes.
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
    # and whether it reads every spelling that the standard allows, not just the plainest.
    ignores_opset: bool = False
    reads_any_spelling: bool = False
    # Whether each output needs a node of its own, which nothing else reads.
    isolates_outputs: bool = False
    # Whether it fails on an input that nothing reads; or a function from a release to that.
    reads_every_input: bool | Callable[[str], bool] = False
    # Whether an op must have constants that no other node reads.
    owns_constants: Callable[[Op], bool] = lambda _: False
    # The nearest name that it takes for an input, given the names of those before it.
    input_name: Callable[[str, Sequence[str]], str] = lambda name, _: name
    forms: list[Form] = field(default_factory=list)
    restrictions: list[Form] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    hazards: list[Hazard] = field(default_factory=list)
    spellings: list[tuple[Declaration, Speller]] = field(default_factory=list)
    # Lines for the summary, from the result's inputs and outputs: how to call it on this runtime.
    usage: Callable[[Sequence[Any], Sequence[Any]], Iterable[str]] | None = None
    # Warnings for the summary, from the result's ops.
    advice: Callable[[Sequence[Op]], Iterable[str]] | None = None
    preferred_rank: int = 4
    preferred_type: DType = F32
    timings: Path | None = None
    faults: list[Fault] = field(default_factory=list)
    misreadings: list[Fault] = field(default_factory=list)
    # For `--check`: whether forms and hazards speak only of what onnxc writes. Then a node needs
    # a reading, as where the importer treats the nodes that mean one op in different ways.
    needs_readings: bool = False
    # The oldest release that the bare name stands for, if older ones must be asked for.
    bare_from: str | None = None
    # Where it isolates outputs: whether one that is this constant may stay a constant.
    stores_output: Callable[[Value], bool] = lambda _: False
    # For its costs, where its kernels do other work than the op needs.
    job: Callable[[Op], Job] = usual_job
    unpackings: list[Unpacking] = field(default_factory=list)
    # Whether a Div can take the integers from which free sizes are computed.
    divides_sizes: bool = True
    format: FileFormat | None = None
    # The most nodes that it loads in good time, of a result that is padded to bounds of onnxc's.
    most_padded_nodes: float = math.inf
    # Whether it runs some quantized sources on integer kernels, which onnxc's results do not use.
    fuses_quantizers: bool = False

    def __post_init__(self) -> None:
        self.dialect = self.dialect or self.name
        self.preferred_type = np.dtype(self.preferred_type)
        # Lowerings see an axis among those before and after it, and count integers in floats.
        if self.preferred_rank < 3 or self.preferred_type not in (F32, F64):
            raise InputError(
                f"{self.name} must prefer a rank of 3 or more, and float32 or float64."
            )

    def check_names(self) -> None:
        """Once a plugin has run: it may declare an own op after a form that takes it."""
        for declared in (*self.forms, *self.faults, *self.hazards, *(d for d, _ in self.spellings)):
            self._checked(declared, own_ops_too=True)

    def _checked(self, declared: _D, own_ops_too: bool = False) -> _D:
        kinds = [
            kind for kind in declared.kinds if own_ops_too or "." not in kind or definition(kind)
        ]
        conditions = (
            getattr(declared, "conditions", ()) if len(kinds) == len(declared.kinds) else ()
        )
        attributes = [name for condition in conditions for name in condition.attributes]
        check_names(f"A {type(declared).__name__.lower()} of {self.name}", kinds, attributes)
        return declared

    def form(
        self,
        *kinds: str,
        since: str | None = None,
        until: str | None = None,
        when: Conditions = (),
        otherwise: str = "",
        sizes: Sizes | None = None,
    ) -> None:
        """The runtime computes these ops correctly when all the conditions hold.

        With `sizes="example"`, that is only in a file that declares numbers for its free sizes.
        A model is written so if it cannot be with their names.
        """
        conditions = (*listed(when), *self.always)
        form = Form(kinds, since, until, conditions, otherwise, sizes=sizes)
        self.forms.append(self._checked(form))

    def wrong(
        self,
        *kinds: str,
        reason: str,
        since: str | None = None,
        until: str | None = None,
        when: Conditions = (),
    ) -> None:
        """The runtime was measured to throw on these ops, or to miscompute them, when all the
        conditions hold. That overrules any form."""
        self.faults.append(self._checked(Fault(kinds, since, until, listed(when), reason)))

    def reads(
        self,
        *op_types: str,
        since: str | None = None,
        until: str | None = None,
        when: Conditions = (),
        written: Conditions = (),
        within_forms: bool = False,
        held_as: Callable[[Value], TensorType] | None = None,
    ) -> None:
        """Nodes that the runtime computes correctly as a file has them. Only `--check` uses these.

        `written` is held to the node, and `when` to each op that it means. `within_forms` says
        that it is only the spelling that is read: the ops must have forms too. `held_as` gives the
        type in which the runtime holds each of their tensors, if that is another.
        """
        of_each_op = (*listed(when), *self.always)
        self.readings.append(
            Reading(op_types, since, until, listed(written), "", of_each_op, within_forms, held_as)
        )

    def misreads(
        self,
        *op_types: str,
        reason: str,
        since: str | None = None,
        until: str | None = None,
        written: Conditions = (),
    ) -> None:
        """As `wrong`, for nodes (with none given, any) that go wrong by how they are written."""
        self.misreadings.append(Fault(op_types, since, until, listed(written), reason))

    def restrict(
        self,
        *conditions: Condition,
        since: str | None = None,
        until: str | None = None,
        sizes: Sizes | None = None,
    ) -> None:
        """Conditions that every op must meet on these releases, whichever form takes it."""
        self.restrictions.append(Form((), since, until, conditions, sizes=sizes))

    def interface(
        self,
        *kinds: str,
        since: str | None = None,
        until: str | None = None,
        when: Conditions = (),
        sizes: Sizes | None = None,
    ) -> None:
        """What the runtime takes as an `Input` or gives as an `Output`. By default, anything."""
        self.forms.append(self._checked(Form(kinds, since, until, listed(when), sizes=sizes)))

    def hazard(
        self,
        name: str,
        *kinds: str,
        reason: str,
        at: Callable[[Op], int | None],
        separator: Separator | Sequence[Separator] = Builder.identity,
        since: str | None = None,
        until: str | None = None,
        certain: bool = True,
        sizes: Sizes | None = None,
    ) -> None:
        """Legal ops that go wrong together.

        `at` gets each op of these kinds (of any kind if none is given) and returns the index of the
        operand that must first pass through `separator`, or None. There, `b.source` is the op.
        Of several separators, the first that makes legal ops is taken. Unless `certain`, only some
        such chains go wrong, and `--check` calls one untested.
        """
        separators = (separator,) if callable(separator) else tuple(separator)
        hazard = Hazard(kinds, since, until, name, reason, at, separators, certain, sizes=sizes)
        self.hazards.append(self._checked(hazard))

    def unpacks(
        self,
        way: Packing,
        places: Mapping[str, int],
        since: str | None = None,
        until: str | None = None,
    ) -> None:
        """The runtime takes weights that are stored this way for the constants that they give."""
        self.unpackings.append(self._checked(Unpacking((*places,), since, until, way, places)))

    def spelling(
        self, *kinds: str, since: str | None = None, until: str | None = None
    ) -> Callable[[Speller], Speller]:
        """Declares how the runtime wants these ops written, where the opset leaves a choice."""

        def register(speller: Speller) -> Speller:
            self.spellings.append((self._checked(Declaration(kinds, since, until)), speller))
            return speller

        return register


@dataclass(frozen=True, eq=False)
class Profile:
    """A target narrowed to the tested releases on all of which a result must hold."""

    target: Target
    releases: tuple[str, ...]
    name: str  # as `--target` takes it
    sizes: Sizes = "named"
    keeps_untested: bool = False  # ops that no lowering helps, for the real runtime to judge

    @cached_property
    def with_example_sizes(self) -> "Profile | None":
        """If the target has forms that hold only so."""
        examples = (form for form in self.target.forms if form.sizes == "example")
        has_forms = any(not self.releases or any(map(f.covers, self.releases)) for f in examples)
        return replace(self, sizes="example") if has_forms else None

    def in_the_manner_of(self, other: "Profile") -> "Profile":
        """These releases, in the attempt that `other` is for."""
        alike = (other.sizes == "example" and self.with_example_sizes) or self
        return replace(alike, keeps_untested=True) if other.keeps_untested else alike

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
    def reads_every_input(self) -> bool:
        reads = self.target.reads_every_input
        return any(map(reads, self.releases)) if callable(reads) else reads

    @cached_property
    def forms(self) -> Mapping[str, list[list[Form]]]:
        """For each kind, groups of forms. An op is legal if each group has a form that takes it."""
        by_kind: dict[str, list[Form]] = defaultdict(list)
        for form in self.target.forms:
            for kind in form.kinds if form.sizes in (None, self.sizes) else ():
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
    def has_integers(self) -> bool:
        integers = tensor(I64, (1,) * self.target.preferred_rank)
        x = Op.build("Input", (), {}, (integers,)).result
        return self.objection(Op.build("Add", (x, x), {}, (integers,))) is None

    @cached_property
    def hazards(self) -> list[Hazard]:
        return [hazard for hazard in self.target.hazards if self._touches(hazard)]

    @cached_property
    def _spellers(self) -> Mapping[str, Speller]:
        chosen = [pair for pair in self.target.spellings if self._touches(pair[0])]
        return {kind: speller for declared, speller in chosen for kind in declared.kinds}

    def _touches(self, declaration: Declaration) -> bool:
        on_a_release = not self.releases or any(map(declaration.covers, self.releases))
        return on_a_release and declaration.sizes in (None, self.sizes)

    def spell(self, op: Op) -> Node:
        return self._spellers.get(op.kind, spell)(op, self.opset)

    @cached_property
    def faults(self) -> Mapping[str, list[Fault]]:
        return self._by_kind(self.target.faults)

    @cached_property
    def readings(self) -> Mapping[str, list[Reading]]:
        return self._by_kind(self.target.readings)

    @cached_property
    def misreadings(self) -> Mapping[str, list[Fault]]:
        """Those of any node are under the empty name."""
        return self._by_kind(self.target.misreadings)

    def _by_kind(self, declarations: Iterable[_D]) -> Mapping[str, list[_D]]:
        by_kind: dict[str, list[_D]] = {}
        for declared in filter(self._touches, declarations):
            for kind in declared.kinds or ("",):
                by_kind.setdefault(kind, []).append(declared)
        return by_kind

    @cached_property
    def costs(self) -> Costs:
        timed = read_prices(self.target.timings) if self.target.timings else {}
        prices = [timed[release] for release in self.releases or ("",) if release in timed]
        return Costs(prices, self.target.job)

    def objection(self, op: Op) -> str | None:
        """Why the op is illegal, or None."""
        return self.verdict(op).reason or None

    def verdict(self, op: Op) -> Verdict:
        """It runs if it does on every release, and is wrong if it is on any."""
        for fault in self.faults.get(op.kind, ()):
            if fault.strikes(op):
                return Verdict("wrong", fault.reason)
        reason = self._why_no_form(op)
        return RUNS if reason is None else Verdict("untested", reason)

    def _why_no_form(self, op: Op) -> str | None:
        if op.kind not in self.forms:
            return None if op.kind in STRUCTURAL else f"{self.name} has no {op.kind}"
        if op.kind in ("Input", "Output") and "name" not in op.attrs:  # of a body
            return None
        for group in self.forms[op.kind]:
            missed = []
            for form in group:
                if (condition := form.unmet(op)) is None:
                    break
                missed.append((form, condition))
            else:
                form, condition = max(missed, key=lambda m: m[0].conditions.index(m[1]))
                return form.otherwise or f"{op.kind} runs when {condition.text}"
        return self._why_not_spelled(op)

    def tolerates(self, op: Op) -> bool:
        """Whether an illegal op may stay all the same."""
        may_run = self.keeps_untested and self.verdict(op).status == "untested"
        return may_run and self._why_not_spelled(op) is None

    def _why_not_spelled(self, op: Op) -> str | None:
        if op.kind != "Dims" and op.kind not in STRUCTURAL and not op.regions:
            try:
                self.spell(op)
            except Decline as reason:
                return str(reason)
        return None

    def packings(self, kind: str, place: int) -> set[Packing]:
        """The ways in which every release takes this operand."""
        declared = (each for each in self.target.unpackings if each.places.get(kind) == place)
        return {each.way for each in declared if all(map(each.covers, self.releases))}

    def has_own_spelling(self, kind: str) -> bool:
        return kind in self._spellers

    def hazard_at(self, op: Op) -> tuple[Hazard, int] | None:
        for hazard in self.hazards:
            if not hazard.kinds or op.kind in hazard.kinds:
                if (operand := hazard.at(op)) is not None:
                    return hazard, operand
        return None
