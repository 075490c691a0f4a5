"""The conversion driver: lowers each illegal op by the first lowering that ends in legal ops."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.errors import Decline, OverBudget, SizeUnknown
from onnxc.dialects.onnx import Op, is_integer
from onnxc.dialects.onnx.ir import inputs_of, ops_in, remove_dead_ops
from onnxc.dialects.onnx.ranges import is_nonnegative
from onnxc.dialects.target import Profile
from onnxc.passes.cost import check_budget, cost
from onnxc.passes.equivalence import SMALL, array_key, attrs_key
from onnxc.passes.refusal import Blocker, Refusal
from onnxc.passes.rewrite import (
    REWRITES,
    Replacement,
    Rewrite,
    Tier,
    attempt,
    fold,
    rewrites_for,
)
from onnxc.passes.session import Session

_ADAPTING = (Tier.RANK, Tier.ADAPT)
_DEEPEST = 28
_MOST_ATTEMPTS = 200_000  # for one source node


@dataclass(frozen=True)
class _Failure:
    reason: str
    weight: int = 0  # how much the reason would tell a user
    # The depth of the ancestor that a cycle ran into. Below it, the failure holds only for now.
    cycle: int = _DEEPEST + 1


class Converter:
    def __init__(self, session: Session, profile: Profile) -> None:
        self.session, self.profile = session, profile
        self._lowerings = rewrites_for(session, "lower")
        self._stack: dict[Hashable, int] = {}
        self._winners: dict[Hashable, Rewrite] = {}
        self._failures: dict[Hashable, _Failure] = {}
        self._attempts = 0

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
            elif (objection := self.profile.objection(op)) is None:
                for body in op.bodies if op.regions else ():
                    blockers += self.convert(body)
            else:
                self._attempts = 0
                outcome = self._lower(op, objection, frozenset())
                if isinstance(outcome, _Failure):
                    detail = outcome.reason if outcome.reason != objection else ""
                    blockers.append(Blocker(op, objection, detail))
                else:
                    self._record(op, *outcome)
        return blockers

    def _record(self, op: Op, rewrite: Rewrite, replacement: Replacement) -> None:
        # The first step that does more than adapt says best what became of the node.
        steps = [o.origin.rewrites[len(op.origin.rewrites) :] for o in replacement.ops]
        telling = (name for step in steps for name in step if REWRITES[name].tier not in _ADAPTING)
        self.session.applied[op.origin.op_type or op.kind, next(telling, rewrite.name)] += 1
        self.session.approximations |= replacement.approximations
        replacement.commit()

    def _lower(
        self, op: Op, objection: str, native: frozenset[str]
    ) -> tuple[Rewrite, Replacement] | _Failure:
        """`native` are the kinds that a lowering above needs the target to run itself."""
        signature, depth = _signature(op), len(self._stack)
        if signature in self._stack:
            return _Failure(objection, cycle=self._stack[signature])
        if depth >= _DEEPEST or self._attempts > _MOST_ATTEMPTS:
            return _Failure(objection, cycle=0)
        key = signature, native
        if key in self._failures:
            return self._failures[key]
        runs = self.profile.forms.keys()
        candidates = [r for r in self._lowerings(op.kind) if r.needed_for(op.kind) <= runs]
        if op.kind in native:
            candidates = [rewrite for rewrite in candidates if rewrite.tier <= Tier.ADAPT]
        else:
            native = frozenset()
        self._stack[signature] = depth
        try:
            outcome = None
            if key in self._winners:
                outcome = self._choose(op, objection, [self._winners[key]], native)
            if outcome is None or isinstance(outcome, _Failure):
                outcome = self._choose(op, objection, candidates, native)
        finally:
            del self._stack[signature]
        if not isinstance(outcome, _Failure):
            self._winners[key] = outcome[0]
        elif outcome.cycle >= depth:
            outcome = self._failures[key] = _Failure(outcome.reason, outcome.weight)
        return outcome

    def _choose(
        self, op: Op, objection: str, candidates: Sequence[Rewrite], native: frozenset[str]
    ) -> tuple[Rewrite, Replacement] | _Failure:
        best: tuple[Rewrite, Replacement] | None = None
        failures = [_Failure(objection, weight=1)]
        for rewrite in candidates:
            if best is not None and not (best[0].rival and rewrite.rival):
                break
            outcome = self._expand(op, rewrite, native | rewrite.needed_for(op.kind))
            if isinstance(outcome, _Failure):
                failures.append(outcome)
            elif best is not None and cost(best[1].ops) <= cost(outcome.ops):
                outcome.discard()
            else:
                if best is not None:
                    best[1].discard()
                best = rewrite, outcome
        if best is not None:
            return best
        worst = max(failures, key=lambda failure: failure.weight)
        return _Failure(worst.reason, worst.weight, min(failure.cycle for failure in failures))

    def _expand(self, op: Op, rewrite: Rewrite, native: frozenset[str]) -> Replacement | _Failure:
        """Builds one lowering detached, and legalizes what it made."""
        self._attempts += 1
        replacement = None
        try:
            if (replacement := attempt(self.session, rewrite, op)) is None:
                return _Failure("")
            check_budget(replacement.ops, op)
            if (failure := self._legalize(replacement, native)) is None:
                check_budget(replacement.ops, op)
                return replacement
            if rewrite.needs or rewrite.tier in _ADAPTING:  # a side road says little
                failure = _Failure(failure.reason, 4 * (failure.weight == 4), failure.cycle)
            elif 0 < failure.weight < 2:
                failure = _Failure(failure.reason, 2, failure.cycle)
        except Decline as decline:
            weight = 4 if isinstance(decline, OverBudget) else 3 * isinstance(decline, SizeUnknown)
            only_way = op.kind not in self.profile.forms and len(self._own_lowerings(op)) == 1
            failure = _Failure(str(decline), weight or 2 * (only_way and bool(rewrite.kinds)))
        if replacement is not None:
            replacement.discard()
        return failure

    def _own_lowerings(self, op: Op) -> list[Rewrite]:
        return [r for r in self._lowerings(op.kind) if r.kinds and not r.needs]

    def _legalize(self, replacement: Replacement, native: frozenset[str]) -> _Failure | None:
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
            objection = self.profile.objection(op)
            outcome = (
                self._convert_bodies(op)
                if objection is None
                else self._lower(op, objection, native)
            )
            if outcome is None:
                done.append(op)
            elif isinstance(outcome, _Failure):
                replacement.ops = [*done, op, *pending]
                return outcome
            else:
                outcome[1].commit()
                done += outcome[1].ops
                replacement.approximations |= outcome[1].approximations
        replacement.ops = done
        replacement.prune()
        return None

    def _convert_bodies(self, op: Op) -> _Failure | None:
        for body in op.bodies if op.regions else ():
            for blocker in self.convert(body):
                return _Failure(blocker.objection, 2)
        return None


def _signature(op: Op) -> Hashable:
    """All that a lowering is expected to look at."""
    operands = [
        (
            value.type.data,
            value.const is not None and (value.const.size > SMALL or array_key(value.const)),
            value.is_live and is_integer(value.dtype) and is_nonnegative(value),
        )
        for value in op.values
    ]
    read = tuple([result.is_used for result in op.results])
    return op.kind, tuple(operands), op.absent, attrs_key(op.attrs), read, op.regions and id(op)
