"""The verdict on a node as a file has it: on what it means, and on how it is written."""

from collections.abc import Callable, Mapping, Sequence

from onnxc.checking.findings import Finding, FindingKind
from onnxc.checking.plain_spelling import departure
from onnxc.dialects.declarations import RUNS, Declaration, Reading, Verdict, worst
from onnxc.dialects.onnx import Op, TensorType, Value
from onnxc.dialects.target import Profile
from onnxc.dialects.written_node import WrittenNode
from onnxc.emitting.free_sizes import SIZE_OP_TYPES

_EDGES = ("Input", "Output")


class NodeJudge:
    """A node runs if a reading takes it, or if it is written plainly and a form takes its op.

    `readers` counts the nodes that read each value. `used` gathers the declarations that spoke.
    """

    def __init__(self, profile: Profile, readers: Mapping[Value, int]) -> None:
        self.profile, self._readers = profile, readers
        self.used: set[Declaration] = set()

    def finding(self, node: WrittenNode) -> Finding | None:
        kind, (status, reason) = self._verdict(node)
        if status == "runs":
            return None
        if node.kind in _EDGES:
            kind = "hazard" if kind == "hazard" else "interface"
            place = node.kind.lower(), str((node.results or node.values)[0].type)
        else:
            place = node.kind.rpartition(".")[2], node.shapes
        return Finding(kind, reason, node.name, *place, verdict=status)

    def _verdict(self, node: WrittenNode) -> tuple[FindingKind, Verdict]:
        profile = self.profile
        for fault in (*profile.misreadings.get(node.kind, ()), *profile.misreadings.get("", ())):
            if fault.strikes(node):
                self.used.add(fault)
                return "spelling", Verdict("wrong", fault.reason)
        for op in () if node.folded or profile.target.needs_readings else node.ops:
            if (found := profile.hazard_at(op)) is not None:
                self.used.add(found[0])
                return "hazard", found[0].verdict
        of_ops = worst(map(profile.verdict, node.ops))
        if node.folded and not profile.target.reads_any_spelling:
            of_ops = self._of_arithmetic_on_sizes(node)
        if of_ops.status == "wrong":
            self.used.update(
                f for op in node.ops for f in profile.faults.get(op.kind, ()) if f.strikes(op)
            )
            return "form", of_ops
        readings = profile.readings.get(node.kind, ())
        taking = [r for r in readings if r.unmet(node) is None and self._has_forms(node, r, of_ops)]
        for release in profile.releases or (None,):
            if not any(release is None or reading.covers(release) for reading in taking):
                own = [r for r in readings if release is None or r.covers(release)]
                if (doubt := self._without_a_reading(node, own, of_ops)) is not None:
                    return doubt[0], Verdict("untested", doubt[1])
        self.used.update(taking)
        return "form", RUNS

    def _without_a_reading(
        self, node: WrittenNode, readings: Sequence[Reading], of_ops: Verdict
    ) -> tuple[FindingKind, str] | None:
        """Why a node that none of these takes is untested. Where they name the spellings that are
        read, a plain one is no exception."""
        nearest = max(readings, key=lambda r: _conditions_met(r, node), default=None)
        unmet = nearest and nearest.unmet(node)
        unread = unmet and f"{node.kind} is known to run only when {unmet.text}"
        if of_ops != RUNS:
            is_near = nearest and _conditions_met(nearest, node)
            return "form", (is_near and unread) or self._as_untested(node, of_ops.reason)
        is_exacting = self.profile.target.needs_readings or any(r.within_forms for r in readings)
        if is_exacting and (not node.folded or self.profile.target.needs_readings):
            return "spelling", unread or f"{node.kind} is not known to be read"
        unusual = None if node.folded else self._why_not_plain(node)
        return ("spelling", unread or unusual) if unusual else None

    def _of_arithmetic_on_sizes(self, node: WrittenNode) -> Verdict:
        """The form of `Dims` stands for the nodes that compute free sizes."""
        if node.kind == "Constant" and "value" in node.given:
            return RUNS
        on_free_sizes = any(not x.is_static or x.made_by("Dims") for x in node.values)
        if on_free_sizes and node.kind in SIZE_OP_TYPES and "Dims" in self.profile.forms:
            return RUNS
        return Verdict(
            "untested", "arithmetic on shapes and constants is not known to be evaluated"
        )

    def _has_forms(self, node: WrittenNode, reading: Reading, of_ops: Verdict) -> bool:
        if (held := reading.held_as) is None or node.folded:
            return of_ops == RUNS or not reading.within_forms
        return all(self.profile.verdict(_on_types(op, held)) == RUNS for op in node.ops)

    def _as_untested(self, node: WrittenNode, objection: str) -> str:
        if objection.startswith(f"{self.profile.name} has no "):
            return f"{node.kind} is not known to run correctly in any form"
        return objection.replace(" runs when ", " is known to run only when ", 1)

    def _why_not_plain(self, node: WrittenNode) -> str | None:
        target = self.profile.target
        if node.kind == "Input":
            is_idle = self.profile.reads_every_input and all(r.folded for r in node.readers)
            return "an input that no layer reads is not known to be fed" if is_idle else None
        if node.kind == "Output":
            source = node.producers[0]
            alone = source and source.kind != "Input" and len(node.x.users) == 1
            if target.isolates_outputs and not (alone and node.x.is_live):
                return "an output is known to work only from a node that nothing else reads"
            return None
        if target.reads_any_spelling and "." not in node.kind:
            return None
        if (how := departure(node, self.profile)) is not None:
            return f"{node.kind} is not known to be read {how}"
        shared = any(not x.is_live and self._readers[x] > 1 for x in node.ops[0].values)
        if shared and target.owns_constants(node.ops[0]):
            return f"{node.kind} is not known to be read with a shared constant"
        return None


def _on_types(op: Op, held_as: Callable[[Value], TensorType]) -> Op:
    """A stand-in for the op, outside the graph."""

    def stand_in(x: Value | None) -> Value | None:
        if x is None:
            return None
        type = held_as(x)
        if x.const is None:
            return Op.build("Input", (), {}, (type,)).result
        return Op.build("Constant", (), {"value": x.const}, (type,)).result

    types = [held_as(y) for y in op.results if y.is_used or y is op.result]
    return Op.build(op.kind, [*map(stand_in, op.inputs)], op.attrs, types)


def _conditions_met(reading: Reading, node: WrittenNode) -> int:
    unmet = reading.unmet(node)
    return [*reading.conditions, *reading.of_each_op, None].index(unmet)
