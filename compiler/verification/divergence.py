"""Finds the first value of a result that the real runtime gets wrong, and a small model of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.errors import OnnxcError
from onnxc.dialects.onnx import Array, Op, Value
from onnxc.dialects.onnx.ir import inputs_of, outputs_of
from onnxc.dialects.onnx.schema_fallback import runnable_opset
from onnxc.dialects.target import Profile
from onnxc.emitting.model import emit_for, emit_standard
from onnxc.files.writer import EmittedModel
from onnxc.runtimes.compare import difference
from onnxc.runtimes.process import RuntimeFailure
from onnxc.verification.subgraphs import ancestors, excerpt, in_standard_ops

# Runs a model on feeds, given the names and expected shapes of its outputs.
Run = Callable[[EmittedModel, Mapping[str, Array], Mapping[str, Sequence[int]]], list[Array]]

_MOST_CUTS = 24


@dataclass(frozen=True)
class Divergence:
    op: Op
    symptom: str
    graph: Block  # a small part of the result that shows it
    feeds: dict[str, Array]
    expected: Array


class DivergenceFinder:
    """Holds parts of a legal graph, on the runtime, to what they mean on onnxruntime."""

    def __init__(
        self,
        graph: Block,
        profile: Profile,
        feeds: Mapping[str, Array],
        real: Run,
        reference: Run,
        tolerance: float | None,
    ) -> None:
        self.graph, self.profile, self.real, self.reference = graph, profile, real, reference
        self.tolerance = tolerance
        self.known = {op.result: feeds[op.attrs["name"]] for op in inputs_of(graph)}

    def find(self) -> Divergence | None:
        """None if no single value goes wrong when it is the only output."""
        wrong = next((op.x for op in outputs_of(self.graph) if self._symptom(op.x)), None)
        if wrong is None:
            return None
        while (earlier := self._earlier_wrong(wrong)) is not None:
            wrong = earlier
        cuts = self._cuts(wrong)
        graph, feeds = self._part(wrong, cuts)
        return Divergence(wrong.op, self._symptom(wrong, cuts), graph, feeds, self._meaning(wrong))

    def _earlier_wrong(self, wrong: Value) -> Value | None:
        """By bisection over its ancestors; then its own operands, which that may have passed by."""
        ops = ancestors(self.graph, [wrong])[:-1]
        values = [v for op in ops for v in op.results if v.is_used and self._can_be("Output", v)]
        low, high = 0, len(values)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self._symptom(values[middle]) else (middle + 1, high)
        if high < len(values):
            return values[high]
        return next((v for v in wrong.op.values if v in values and self._symptom(v)), None)

    def _cuts(self, wrong: Value) -> list[Value]:
        """Values to feed in directly, as near to `wrong` as still shows the fault."""
        cuts: list[Value] = []
        pending = list(wrong.op.values)
        for _ in range(_MOST_CUTS):
            if not pending:
                break
            value = pending.pop(0)
            if value in cuts or not value.op.values:
                continue
            if self._can_be("Input", value) and self._symptom(wrong, [*cuts, value]):
                cuts.append(value)
            else:
                pending += value.op.values
        return cuts

    def _can_be(self, kind: str, value: Value) -> bool:
        if not value.op.values:
            return False
        given = Op.build("Input", (), {"name": "x"}, (value.type,))
        edge = given if kind == "Input" else Op.build(kind, given.results, given.attrs, ())
        return self.profile.objection(edge) is None

    def _part(self, value: Value, cuts: Sequence[Value]) -> tuple[Block, dict[str, Array]]:
        ops = ancestors(self.graph, [value], cuts)
        read = [x for op in ops for x in op.values if x in cuts]
        given = dict.fromkeys([*read, *(op.result for op in ops if op.kind == "Input")])
        names = {x: f"in_{i}" for i, x in enumerate(given)}
        feeds = {name: self._meaning(x) for x, name in names.items()}
        return excerpt(self.graph, {"out": value}, names), feeds

    def _meaning(self, value: Value) -> Array:
        if value not in self.known:
            graph, feeds = self._part(value, ())
            model = emit_standard(in_standard_ops(graph), min(runnable_opset(), 21))
            (self.known[value],) = self.reference(model, feeds, {"out": ()})
        return self.known[value]

    def _symptom(self, value: Value, cuts: Sequence[Value] = ()) -> str:
        """What is wrong with a value, or nothing."""
        try:
            graph, feeds = self._part(value, cuts)
            want, model = self._meaning(value), emit_for(graph, self.profile)
        except OnnxcError:  # this part cannot stand alone
            return ""
        try:
            (got,) = self.real(model, feeds, {"out": want.shape})
        except RuntimeFailure as failure:
            return str(failure)
        found = difference(got, want, self.tolerance)
        return "" if found.within_tolerance else found.description
