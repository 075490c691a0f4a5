"""Why a model cannot be legalized: each node that blocks it, and what is wrong with that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.errors import Obstacle, Refused
from onnxc.dialects.onnx import Op
from onnxc.dialects.onnx.dims import FRESH_PREFIX, symbols_in
from onnxc.dialects.onnx.ir import RANDOM, inputs_of
from onnxc.dialects.onnx.spelling import DYNAMIC, PARAMETERS
from onnxc.dialects.target import Profile

_UNMET = re.compile(r"(\S+) runs when (.*)")


@dataclass(frozen=True)
class Blocker:
    op: Op
    objection: str
    detail: str = ""  # why no lowering worked
    needs_a_number: bool = False  # for a free size

    @property
    def free_sizes(self) -> set[str]:
        values = (*self.op.values, *self.op.results)
        return symbols_in([d for v in values for d in (*v.shape, *v.op.attrs.get("values", ()))])

    @property
    def depends_on_data(self) -> bool:
        return any(name.startswith(FRESH_PREFIX) for name in self.free_sizes)

    @property
    def cause(self) -> str:
        """What is wrong with the node, in words that others like it share."""
        op = self.op
        if op.kind.startswith(DYNAMIC) and (places := PARAMETERS.get(op.kind[len(DYNAMIC) :])):
            operands = enumerate(op.inputs)
            given = [places[i] for i, x in operands if i in places and x and x.known is None]
            return f"its {' and '.join(given) or 'sizes'} cannot be known before the model runs"
        if any(x.dtype == object for x in (*op.values, *op.results)):
            return "it holds strings, which the target does not have"
        if self.depends_on_data:
            return "its sizes depend on the data"
        if op.kind in RANDOM:
            return "it draws random numbers in a way that the target cannot"
        if (unmet := _UNMET.fullmatch(self.objection)) is None and not self.needs_a_number:
            return self.objection + (f", and {_plainly(self.detail)}" if self.detail else "")
        if self.free_sizes:
            return "it works on a free size, for which the target needs a number"
        return _plainly(self.detail or (unmet[0] if unmet else self.objection))

    @property
    def node(self) -> str:
        origin = self.op.origin
        operands = ", ".join(str(value.type) for value in self.op.values or self.op.results)
        return f"{origin.op_type or self.op.kind} {origin.node!r} ({operands})"

    def __str__(self) -> str:
        reason = self.objection + (f"; rewriting it fails: {self.detail}" if self.detail else "")
        if self.depends_on_data:
            reason = f"its sizes depend on the data ({reason})"
        return f"{self.node}: {reason}"


def _plainly(reason: str) -> str:
    unmet = _UNMET.fullmatch(reason)
    return f"it breaks the target's rule for {unmet[1]}, that {unmet[2]}" if unmet else reason


class Refusal(Refused):
    def __init__(self, profile: Profile, blockers: Sequence[Blocker], graph: Block) -> None:
        by_node = {b.op.origin[:2] if b.op.origin.node else b.op: b for b in reversed(blockers)}
        self.blockers = list(by_node.values())[::-1]
        self.has_free_sizes = any(not op.result.is_static for op in inputs_of(graph))
        count = len(self.blockers)
        nodes = f"{count:,} nodes block" if count > 1 else "1 node blocks"
        super().__init__(
            f"{profile.name} cannot run this model; {nodes} it.",
            [Obstacle(b.op.origin.node, b.node, b.cause, str(b)) for b in self.blockers],
        )
