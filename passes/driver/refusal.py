"""Why a model cannot be legalized, and what would help."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import Op, Value
from onnxc.dialects.onnx.dims import FRESH_PREFIX, symbols_in
from onnxc.dialects.onnx.ir import inputs_of, ops_in, walk
from onnxc.dialects.target import Profile


@dataclass(frozen=True)
class Blocker:
    op: Op
    objection: str
    detail: str = ""  # why no lowering worked

    @property
    def free_sizes(self) -> set[str]:
        values = (*self.op.values, *self.op.results)
        return symbols_in([d for v in values for d in (*v.shape, *v.op.attrs.get("values", ()))])

    @property
    def depends_on_data(self) -> bool:
        return any(name.startswith(FRESH_PREFIX) for name in self.free_sizes)

    def __str__(self) -> str:
        origin = self.op.origin
        operands = ", ".join(str(value.type) for value in self.op.values or self.op.results)
        reason = self.objection + (f"; rewriting it fails: {self.detail}" if self.detail else "")
        if self.depends_on_data:
            reason = f"its sizes depend on the data ({reason})"
        return f"{origin.op_type or self.op.kind} {origin.node!r} ({operands}): {reason}"


class Refusal(LegalizationError):
    """Lists every node that blocks a model."""

    def __init__(self, profile: Profile, blockers: Sequence[Blocker], graph: Block) -> None:
        by_node = {b.op.origin[:2] if b.op.origin.node else b.op: b for b in reversed(blockers)}
        self.blockers = list(by_node.values())[::-1]
        self.has_free_sizes = any(not op.result.is_static for op in inputs_of(graph))
        self.remedies = _remedies(blockers, graph)
        count = len(self.blockers)
        nodes = f"{count} nodes block" if count > 1 else "1 node blocks"
        head = f"{profile.name} cannot run this model; {nodes} it:"
        super().__init__("\n".join([head, *(f"  {b}" for b in self.blockers), *self.remedies]))


def input_shape_flag(name: str, shape: Sequence[object]) -> str:
    """With each free size in capitals, for the user to fill in."""
    sizes = ",".join(str(d) if isinstance(d, int) else str(d).strip('"').upper() for d in shape)
    return f"--input-shape {shlex.quote(f'{name}:{sizes}')}"


def _remedies(blockers: Sequence[Blocker], graph: Block) -> list[str]:
    remedies = []
    free = [op for op in inputs_of(graph) if not op.result.is_static]
    if free and any(not n.startswith(FRESH_PREFIX) for b in blockers for n in b.free_sizes):
        flags = " ".join(input_shape_flag(op.attrs["name"], op.result.shape) for op in free)
        remedies.append(f"Fixed sizes may help. Add, with numbers for the capitals: {flags}")
        blockers = [blocker for blocker in blockers if blocker.depends_on_data]
    if blockers and (names := _outputs_before({blocker.op for blocker in blockers}, graph)):
        remedies.append(
            "To convert the model up to these nodes and do the rest in your own code, add: "
            f"--outputs {shlex.quote(','.join(names))}"
        )
    return remedies


def _outputs_before(blocked: set[Op], graph: Block) -> list[str]:
    """The named values that the blocked ops, and all that follows them, read."""
    tail: set[Op] = set()
    wanted: list[Value] = []
    for op in ops_in(graph):
        inside = [op, *(inner for body in op.bodies for inner in walk(body))]
        read = [value for inner in inside for value in inner.values if value.op.parent is graph]
        if blocked.intersection(inside) or any(value.op in tail for value in read):
            tail.add(op)
        if op in tail or op.kind == "Output":
            wanted += [value for value in read if value.op not in tail]
    names: dict[str, None] = {}
    seen: set[Value] = set()
    for value in wanted:  # which grows
        if value in seen or value.known is not None or value.made_by("Input"):
            continue
        seen.add(value)
        if value.label:
            names[value.label] = None
        else:
            wanted += value.op.values
    return list(names)
