"""The conversion driver: lowers each op that does not run, and each that a lowering beats."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import NamedTuple

from xdsl.ir import Block

from onnxc.dialects.conditions import data_of
from onnxc.dialects.costs import MOST_ELEMENTS_A_NANOSECOND
from onnxc.dialects.errors import Decline, OverBudget, SizeUnknown
from onnxc.dialects.onnx import Op, is_integer
from onnxc.dialects.onnx.ir import inputs_of, ops_in, remove_dead_ops
from onnxc.dialects.onnx.op_builder import ELEMENT_BUDGET
from onnxc.dialects.target import Profile
from onnxc.passes.driver.cost import check_budget, cost, run_time, stored_bytes
from onnxc.passes.driver.narrowing import INTEGERS_AS_FLOATS
from onnxc.passes.driver.outcomes import DEEPEST, Failure, Memory, Telling, signature
from onnxc.passes.driver.refusal import Blocker, Refusal
from onnxc.passes.driver.rewrite import (
    REWRITES,
    Replacement,
    Rewrite,
    Tier,
    attempt,
    fold,
    rewrites_for,
)
from onnxc.passes.driver.session import Session
from onnxc.passes.driver.tracing import Tracer

_ADAPTING = (Tier.RANK, Tier.ADAPT)
_MOST_ATTEMPTS = 200_000  # for one source node

# Costs are estimates, so a lowering has tied with an op that runs unless it takes this share of
# its time or less. Nor may it add more than a little to the file.
_CLEAR_WIN = 0.6
_LEAST_SAVING = 20_000  # nanoseconds
_MOST_ADDED_BYTES = 1024
_MOST_GROWTH = 1.01


class _Lowered(NamedTuple):
    rewrite: Rewrite
    replacement: Replacement


class Converter:
    """With `contests`, an op that runs competes with its lowerings, where its kernel was timed."""

    def __init__(self, session: Session, profile: Profile, contests: bool = False) -> None:
        self.session, self.profile, self._contests = session, profile, contests
        self._lowerings = rewrites_for(session, "lower")
        self._stack: dict[Hashable, int] = {}
        self._outcomes: Memory[Rewrite | Failure] = Memory()
        self._challengers: Memory[list[Rewrite]] = Memory()
        self._attempts = 0
        self._exactly = False
        self._tracer = session.trace and Tracer(session.trace)

    def run(self, graph: Block) -> None:
        """Legalizes every op, or raises a `Refusal` that lists those it could not."""
        remove_dead_ops(graph)
        self.session.model_inputs = [op.result for op in inputs_of(graph)]
        blockers = self.convert(graph)
        remove_dead_ops(graph)
        if blockers:
            raise Refusal(self.profile, blockers, graph)

    def convert(self, block: Block) -> list[Blocker]:
        blockers: list[Blocker] = []
        pending = ops_in(block)[::-1]
        while pending:
            op = pending.pop()
            if op.is_dead:
                continue
            if (folded := fold(self.session, op)) is not None:
                folded.commit()
                pending += folded.ops[::-1]
                continue
            self._start_afresh()
            if (objection := self.profile.objection(op)) is None:
                for body in op.bodies if op.regions else ():
                    blockers += self.convert(body)
                if (cheaper := self._challenge(op, [op])) is not None:
                    self._record(op, cheaper)
            elif isinstance(outcome := self._lower(op, objection, frozenset()), Failure):
                if self.profile.tolerates(op):
                    blockers += [each for body in op.bodies for each in self.convert(body)]
                else:
                    detail = outcome.reason if outcome.reason != objection else ""
                    is_size = outcome.telling == Telling.FREE_SIZE
                    blockers.append(Blocker(op, objection, detail, is_size))
            else:
                self._record(op, outcome)
        return blockers

    def _start_afresh(self) -> None:
        if not self._stack:
            self._attempts = 0
            self._outcomes.forget_constants()
            self._challengers.forget_constants()

    def _record(self, op: Op, lowered: _Lowered) -> None:
        rewrite, replacement = lowered
        # The first step that does more than adapt says best what became of the node.
        steps = [o.origin.rewrites[len(op.origin.rewrites) :] for o in replacement.ops]
        telling = (name for step in steps for name in step if REWRITES[name].tier not in _ADAPTING)
        self.session.applied[op.origin.op_type or op.kind, next(telling, rewrite.name)] += 1
        self.session.approximations |= replacement.approximations
        replacement.commit()

    def _candidates(self, op: Op) -> list[Rewrite]:
        runs = self.profile.forms.keys()
        return [r for r in self._lowerings(op.kind) if r.needed_for(op.kind) <= runs]

    @contextmanager
    def _inside(self, like: Hashable) -> Iterator[None]:
        self._stack[like] = len(self._stack)
        try:
            yield
        finally:
            del self._stack[like]

    def _lower(self, op: Op, objection: str, native: frozenset[str]) -> _Lowered | Failure:
        """`native` are the kinds that a lowering above needs the target to run itself.

        Where the target has integers, they go through floats only if nothing else serves.
        """
        if not self._exactly and is_integer(data_of(op).dtype) and self.profile.has_integers:
            self._exactly = True
            try:
                if isinstance(outcome := self._search(op, objection, native), _Lowered):
                    return outcome
            finally:
                self._exactly = False
        return self._search(op, objection, native)

    def _search(self, op: Op, objection: str, native: frozenset[str]) -> _Lowered | Failure:
        like, depth = signature(op), len(self._stack)
        if self._tracer:
            self._tracer.op(depth, op, objection)
        if like in self._stack:
            return Failure(objection, cycle=self._stack[like])
        if depth >= DEEPEST or self._attempts > _MOST_ATTEMPTS:
            return Failure(objection, cycle=0)
        key = like, native, self._exactly
        if isinstance(known := self._outcomes.get(op, key), Failure):
            return known
        candidates = self._candidates(op)
        if must_stay := op.kind in native:
            candidates = [rewrite for rewrite in candidates if rewrite.tier <= Tier.ADAPT]
        else:
            native = frozenset()
        with self._inside(like):
            outcome = known and self._choose(op, objection, [known], native)
            if not isinstance(outcome, _Lowered):
                outcome = self._choose(op, objection, candidates, native)
        if isinstance(outcome, Failure):
            if outcome.cycle >= depth:
                outcome = Failure(outcome.reason, outcome.telling)
                self._outcomes.put(op, key, outcome)
            return outcome
        self._outcomes.put(op, key, outcome.rewrite)
        only_fitted = op.kind in outcome.rewrite.needed_for(op.kind) and not must_stay
        if only_fitted and (cheaper := self._challenge(op, outcome.replacement.ops)):
            outcome.replacement.discard()
            return cheaper
        return outcome

    def _choose(
        self, op: Op, objection: str, candidates: Sequence[Rewrite], native: frozenset[str]
    ) -> _Lowered | Failure:
        """The first lowering that ends in legal ops, or the cheapest of it and its rivals."""
        best: _Lowered | None = None
        failures = [Failure(objection, Telling.OWN_OBJECTION)]
        for rewrite in candidates:
            if best is not None and not (best.rewrite.rival and rewrite.rival):
                break
            outcome = self._expand(op, rewrite, native | rewrite.needed_for(op.kind))
            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                best = self._cheaper(best, _Lowered(rewrite, outcome))
        if best is not None:
            return best
        worst = max(failures, key=lambda failure: failure.telling)
        return replace(worst, cycle=min(failure.cycle for failure in failures))

    def _cheaper(self, one: _Lowered | None, other: _Lowered) -> _Lowered:
        if one is None:
            return other
        costs = self.profile.costs
        kept, lost = sorted((one, other), key=lambda each: cost(costs, each.replacement.ops))
        lost.replacement.discard()
        return kept

    def _challenge(self, op: Op, holder: Sequence[Op]) -> _Lowered | None:
        """An exact lowering that clearly beats `holder`: the op, with what fits it to a form."""
        costs = self.profile.costs
        if not (self._contests and costs.was_timed(op)):
            return None
        own_time = run_time(costs, holder)
        bar = min(own_time * _CLEAR_WIN, own_time - _LEAST_SAVING)
        if bar <= 0 or (like := signature(op)) in self._stack:
            return None
        challengers = self._challengers.get(op, like)
        if challengers is None:
            challengers = [r for r in self._candidates(op) if r.kinds and r.tier < Tier.LAST_RESORT]
        if self._tracer and challengers:
            self._tracer.op(len(self._stack), op, f"runs, in about {own_time / 1000:,.0f} µs")
        most_bytes, best = int(stored_bytes(holder) * _MOST_GROWTH) + _MOST_ADDED_BYTES, None
        self._contests = False  # what a challenger makes is not challenged in turn
        try:
            with self._inside(like):
                for rewrite in challengers:
                    made = self._expand(op, rewrite, rewrite.needed_for(op.kind), (bar, most_bytes))
                    if not isinstance(made, Failure):
                        best = self._cheaper(best, _Lowered(rewrite, made))
        finally:
            self._contests = True
        self._challengers.put(op, like, [best.rewrite] if best else [])
        return best

    def _expand(
        self,
        op: Op,
        rewrite: Rewrite,
        native: frozenset[str],
        to_beat: tuple[float, int] | None = None,
    ) -> Replacement | Failure:
        """Builds one lowering detached, and legalizes what it made."""
        self._attempts += 1
        replacement = None
        # A challenger gives up before it builds a tensor that would lose.
        most = int(to_beat[0] * MOST_ELEMENTS_A_NANOSECOND) if to_beat else ELEMENT_BUDGET
        try:
            with self._tracer.watching(rewrite) if self._tracer else nullcontext():
                replacement = attempt(self.session, rewrite, op, most)
            if replacement is None:
                return self._traced(rewrite, Failure(""))
            self._require_affordable(replacement, op, to_beat)
            if (failure := self._legalize(replacement, native)) is None:
                self._require_affordable(replacement, op, to_beat)
                if self._tracer:
                    self._tracer.lowering(len(self._stack), rewrite, "ends in legal ops")
                return replacement
            if rewrite.needs or rewrite.tier in _ADAPTING:  # a side road says little
                if failure.telling != Telling.OVER_BUDGET:
                    failure = replace(failure, telling=Telling.NOTHING)
            elif failure.telling == Telling.OWN_OBJECTION:
                failure = replace(failure, telling=Telling.DEAD_END)
        except Decline as decline:
            failure = Failure(str(decline), self._telling(decline, op, rewrite))
        if replacement is not None:
            replacement.discard()
        return self._traced(rewrite, failure)

    def _require_affordable(
        self, made: Replacement, op: Op, to_beat: tuple[float, int] | None
    ) -> None:
        check_budget(made.ops, op)
        if self._exactly and any(INTEGERS_AS_FLOATS in t for t in made.approximations.values()):
            raise Decline("it takes integers through float32")
        if to_beat is None:
            return
        if made.approximations:
            raise Decline("it is not exact")
        if (time := run_time(self.profile.costs, made.ops)) > to_beat[0]:
            raise Decline(f"it would take about {time / 1000:,.0f} µs")
        if stored_bytes(made.ops) > to_beat[1]:
            raise Decline("it would make the file larger")

    def _telling(self, decline: Decline, op: Op, rewrite: Rewrite) -> Telling:
        if isinstance(decline, OverBudget):
            return Telling.OVER_BUDGET
        if isinstance(decline, SizeUnknown):
            return Telling.FREE_SIZE
        own = [r for r in self._lowerings(op.kind) if r.kinds and not r.needs]
        only_way = op.kind not in self.profile.forms and len(own) == 1 and rewrite.kinds
        return Telling.DEAD_END if only_way else Telling.NOTHING

    def _traced(self, rewrite: Rewrite, failure: Failure) -> Failure:
        if self._tracer:
            why = failure.reason and f"declined: {failure.reason}"
            self._tracer.lowering(len(self._stack), rewrite, why)
        return failure

    def _legalize(self, replacement: Replacement, native: frozenset[str]) -> Failure | None:
        done: list[Op] = []
        pending = replacement.ops[::-1]
        while pending:
            op = pending.pop()
            if op.is_dead:
                op.remove()
                continue
            if (folded := fold(self.session, op)) is not None:
                folded.commit()
                pending += folded.ops[::-1]
                continue
            outcome: _Lowered | Failure | None
            if (objection := self.profile.objection(op)) is not None:
                outcome = self._lower(op, objection, native)
            elif op.regions:
                outcome = self._convert_bodies(op)
            else:
                outcome = None if op.kind in native else self._challenge(op, [op])
            if outcome is None:
                done.append(op)
            elif isinstance(outcome, Failure):
                replacement.ops = [*done, op, *pending]
                return outcome
            else:
                outcome.replacement.commit()
                done += outcome.replacement.ops
                replacement.approximations |= outcome.replacement.approximations
        replacement.ops = done
        replacement.prune()
        return None

    def _convert_bodies(self, op: Op) -> Failure | None:
        for body in op.bodies:
            for blocker in self.convert(body):
                return Failure(blocker.objection, Telling.DEAD_END)
        return None
