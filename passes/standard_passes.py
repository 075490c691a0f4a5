"""The passes that every target's pipeline is made of."""

from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.declarations import Hazard
from onnxc.dialects.onnx import Op
from onnxc.dialects.onnx.ir import remove_dead_ops, walk
from onnxc.dialects.target import Profile
from onnxc.passes.driver.conversion import Converter
from onnxc.passes.driver.greedy import GreedyDriver
from onnxc.passes.driver.refusal import Blocker, Refusal
from onnxc.passes.driver.rewrite import builder_for
from onnxc.passes.driver.session import Pass, Session


@dataclass(frozen=True)
class Canonicalize(Pass):
    """Folds constants and shape arithmetic, simplifies, merges twins and removes dead code."""

    name = "canonicalize"

    def run(self, session: Session, graph: Block) -> None:
        GreedyDriver(session, "canonicalize").run(graph)


@dataclass(frozen=True)
class RaiseIdioms(Pass):
    """Turns an exporter's expansion of an op back into that op."""

    name = "raise-idioms"

    def run(self, session: Session, graph: Block) -> None:
        GreedyDriver(session, "raise").run(graph)


@dataclass(frozen=True)
class Lower(Pass):
    """Rewrites each op that the target cannot run, or runs slowly, into ops that it runs."""

    name = "lower"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        Converter(session, session.select(self.target), contests=True).run(graph)


@dataclass(frozen=True)
class CleanUp(Pass):
    """Canonicalizes after lowering, making only ops that are legal on the target."""

    name = "clean-up"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        GreedyDriver(session, "canonicalize", "clean-up", profile=profile).run(graph)
        # An op may have been legal only for an operand that has now folded.
        Converter(session, profile).run(graph)


@dataclass(frozen=True)
class SeparateHazards(Pass):
    """Breaks up chains of legal ops that the target would fuse wrongly."""

    name = "separate-hazards"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        tried: set[tuple[Op, str, int]] = set()
        while self._separate(session, profile, graph, tried):
            pass

    def _separate(
        self, session: Session, profile: Profile, graph: Block, tried: set[tuple[Op, str, int]]
    ) -> bool:
        """What one separator does not cure is left for `verify-legal` to refuse."""
        changed = False
        for op in walk(graph):
            while (found := profile.hazard_at(op)) is not None:
                hazard, place = found
                if (op, hazard.name, place) in tried or hazard.name in op.origin.rewrites:
                    break
                tried.add((op, hazard.name, place))
                self._insert(session, profile, hazard, op, place)
                session.applied[op.origin.op_type or op.kind, hazard.name] += 1
                changed = True
        if changed:
            remove_dead_ops(graph)
        return changed

    def _insert(
        self, session: Session, profile: Profile, hazard: Hazard, op: Op, place: int
    ) -> None:
        assert op.parent is not None
        x = op.values[place]
        for separator in hazard.separators:
            with builder_for(session, x.op, hazard.name) as b:
                b.source, b.origin = op, b.origin if b.origin.node else op.origin
                op.operands[place] = separator(b, x)
            op.parent.insert_ops_before(b.ops, op)
            if not any(map(profile.objection, b.ops)):
                return


@dataclass(frozen=True)
class VerifyLegal(Pass):
    """Refuses a graph that holds an illegal op or a hazard. Every compilation ends with it."""

    name = "verify-legal"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        remove_dead_ops(graph)
        blockers = []
        for op in walk(graph):
            if (objection := profile.objection(op)) is not None and not profile.tolerates(op):
                blockers.append(Blocker(op, objection))
            elif (found := profile.hazard_at(op)) is not None:
                blockers.append(Blocker(op, found[0].reason))
        if blockers:
            raise Refusal(profile, blockers, graph)
