"""Applies patterns until none matches, with folding, CSE and dead code removal on the way."""

from collections.abc import Hashable, Iterable

from xdsl.ir import Block

from onnxc.dialects.errors import Decline
from onnxc.dialects.onnx import Dim, Op, Value
from onnxc.dialects.onnx.dims import depends_on_data, symbol_name
from onnxc.dialects.onnx.ir import RANDOM, ops_in, remove_dead_ops, rename_sizes
from onnxc.dialects.target import Profile
from onnxc.passes.driver.rewrite import Replacement, attempt, fold, rewrites_for
from onnxc.passes.driver.session import Session
from onnxc.passes.helpers.equivalence import attrs_key

_MOST_SWEEPS = 8
_MOST_REWRITES_AN_OP = 50  # ends patterns that undo each other


class GreedyDriver:
    """With a profile, a legal op is only ever replaced by legal ops."""

    def __init__(self, session: Session, *phases: str, profile: Profile | None = None) -> None:
        self.session, self.profile = session, profile
        self.patterns = rewrites_for(session, *phases)

    def run(self, graph: Block) -> None:
        remove_dead_ops(graph)
        for _ in range(_MOST_SWEEPS):
            if not self._sweep(graph):
                break

    def _sweep(self, block: Block) -> bool:
        """One pass from first op to last. Says whether a pattern applied."""
        seen: dict[Hashable, Op] = {}
        pending = ops_in(block)[::-1]
        allowance, changed = _MOST_REWRITES_AN_OP * len(pending), False
        while pending and allowance:
            op = pending.pop()
            if op.parent is None or op.kind in ("Input", "Output"):
                continue
            for body in op.bodies if op.regions else ():
                changed |= self._sweep(body)
            if _merge_with_twin(op, seen):
                continue
            if (replacement := self._simplify(op)) is not None:
                operands = op.values
                replacement.commit()
                _remove_unread(operands)
                pending += replacement.ops[::-1]
                allowance, changed = allowance - 1, True
        if changed:
            remove_dead_ops(block)
        return changed

    def _simplify(self, op: Op) -> Replacement | None:
        if (folded := fold(self.session, op)) is not None and self._keeps(folded):
            return folded
        for rewrite in self.patterns(op.kind):
            try:
                replacement = attempt(self.session, rewrite, op)
            except Decline:
                continue
            if replacement is not None and self._keeps(replacement):
                if rewrite.phase == "raise":
                    self.session.applied[op.origin.op_type or op.kind, rewrite.name] += 1
                self.session.approximations |= replacement.approximations
                return replacement
        return None

    def _keeps(self, replacement: Replacement) -> bool:
        if self.profile is not None and any(map(self.profile.objection, replacement.ops)):
            replacement.discard()
            return False
        return True


def _merge_with_twin(op: Op, seen: dict[Hashable, Op]) -> bool:
    if op.regions or op.kind in RANDOM:
        return False
    key = op.kind, op.values, op.absent, len(op.results), attrs_key(op.attrs)
    if op.kind == "Dims":
        key += (op.result.type,)  # type: ignore[assignment]
    twin = seen.get(key)
    if twin is None or twin.parent is None or twin is op:
        seen[key] = op
        return False
    if any(
        old.is_used and not new.is_used for old, new in zip(op.results, twin.results, strict=True)
    ):
        return False  # the twin may be legal only because that result is not read
    found: dict[str, Dim] = {}  # each has its own names for the sizes that it finds
    for old, new in zip(op.results, twin.results, strict=True):
        old.replace_all_uses_with(new)
        pairs = zip(old.shape, new.shape, strict=True) if old.type is not new.type else ()
        found |= {n: y for x, y in pairs if x != y and depends_on_data(x) and (n := symbol_name(x))}
    if found:
        rename_sizes(twin.parent, found)
    op.remove()
    return True


def _remove_unread(values: Iterable[Value]) -> None:
    """At once, so that a pattern which asks for a value's only reader gets a true answer."""
    pending = [value.op for value in values]
    while pending:
        op = pending.pop()
        if op.parent is not None and op.is_dead:
            pending += [value.op for value in op.values]
            op.remove()
