"""Judges each node of a file: is it a legal op, written as the target is known to read it?"""

from collections.abc import Iterator, Sequence
from typing import Any

from onnxc.checking.findings import FindingKind
from onnxc.checking.literal_import import FileNode
from onnxc.checking.spelling import misspelling
from onnxc.dialects.errors import Decline
from onnxc.dialects.onnx import Op, Value, op_sets, tensor
from onnxc.dialects.onnx.shape_rules import padded
from onnxc.dialects.onnx.spelling import PARAMETERS
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import OWN_OPS, Profile
from onnxc.emitting.free_sizes import SIZE_OP_TYPES

Fault = tuple[FindingKind, str]


class NodeJudge:
    """`by_onnxc` says that onnxc wrote the file. Only then can a standard node stand for an own
    op, or a Cast be known to change no value: no other producer proves what those need."""

    def __init__(self, profile: Profile, by_onnxc: bool) -> None:
        self.profile, self.by_onnxc = profile, by_onnxc
        self._sizes: set[Value] = set()
        # What holds on a wider range of releases holds here too.
        target = profile.target
        older = (
            target.releases[: target.releases.index(profile.releases[0]) + 1]
            if profile.releases
            else ()
        )
        self._writers = [profile, *(resolve(f"{target.name}@{release}+") for release in older)]

    def fault(self, node: FileNode) -> Fault | None:
        """In the file's order. Where the node is better read as another op, the graph changes."""
        if self._computes_sizes(node) or self._is_added_by_emit(node):
            return None
        made = [y.op for y in node.results] if node.folded else node.ops
        made = [op for op in made if node.folded or op.kind != "Constant"]
        if not node.domain and self.profile.reads(node.op_type, made):
            return None
        if self.profile.target.reads_any_spelling and not node.domain:
            ops = [op for op in node.ops if op.parent is not None]
            return next(filter(None, map(self._objection, ops)), None)
        one = len(node.ops) == 1
        fault = self._fault_as(node, node.ops[0]) if one else self._fault_of_several(node)
        if fault and node.folded:
            return "form", "arithmetic on shapes and constants is not known to be evaluated"
        if fault and any(self._adopts(node, op) for op in self._other_readings(node)):
            return None
        return fault

    def _adopts(self, node: FileNode, reading: Op) -> bool:
        """Puts the op in the node's place, and leaves it there if the node is right as that op."""
        _redirect(node.results, reading.results)
        if self._fault_as(node, reading) is not None:
            _redirect(reading.results, node.results)
            reading.remove()
            return False
        reading.origin = node.ops[0].origin
        if (block := node.ops[0].parent) is not None:
            block.insert_op_before(reading, node.ops[0])
        for op in reversed(node.ops):
            op.remove()
        node.ops, node.results = [reading], list(reading.results)
        return True

    def _computes_sizes(self, node: FileNode) -> bool:
        """Whether it is shape arithmetic of the kind that the target's `Dims` form stands for."""
        if "Dims" not in self.profile.forms or node.op_type not in SIZE_OP_TYPES:
            return False
        live = [x for x in node.inputs if x is not None and (x.is_live or x in self._sizes)]
        if node.op_type == "Shape" or (live and all(x in self._sizes for x in live)):
            self._sizes.update(node.results)
            return True
        return False

    def _is_added_by_emit(self, node: FileNode) -> bool:
        """An Identity that names an output, or that a spelling puts round a constant."""
        if node.op_type != "Identity" or not self.by_onnxc:
            return False
        return node.folded or any(user.kind == "Output" for y in node.results for user in y.users)

    def _fault_of_several(self, node: FileNode) -> Fault:
        if node.op_type not in self.profile.forms:
            return "form", self._no_form(node.op_type)
        return (
            "spelling",
            f"{node.op_type} is not known to be read where it does the work of several ops",
        )

    def _fault_as(self, node: FileNode, op: Op) -> Fault | None:
        if op.kind not in self.profile.forms:
            return "form", self._no_form(
                op.kind if op.kind.endswith(node.op_type) else node.op_type
            )
        if (objection := self._objection(op)) is not None:
            return objection
        if op.regions:
            return None
        differences = list(self._misspellings(node, op))
        if all(differences):
            return "spelling", f"{node.op_type} is known to be read only {differences[0]}"
        return None

    def _objection(self, op: Op) -> Fault | None:
        if (objection := self.profile.objection(op)) is None:
            return None
        return "form", objection.replace(" runs when ", " is known to run only when ", 1)

    def _no_form(self, kind: str) -> str:
        return f"{kind} is not known to run correctly in any form"

    def _misspellings(self, node: FileNode, op: Op) -> Iterator[str | None]:
        for writer in self._writers:
            try:
                difference = misspelling(node, writer.spell(op), writer.opset)
            except Decline:
                continue
            yield difference
            if difference is None:
                return

    def _other_readings(self, node: FileNode) -> Iterator[Op]:
        """Other ops that the target may write just as this node is written."""
        if not node.ops or node.ops[0].regions:
            return
        own = [kind for kind, op in OWN_OPS.items() if op.op_type == node.op_type and self.by_onnxc]
        types = [y.type for y in node.results]
        if len(node.ops) > 1:
            yield from (Op.build(kind, *_as_written(node), types) for kind in own)
            return
        (op,) = node.ops
        for kind in own + ["Retype"] * (op.kind == "Cast" and self.by_onnxc):
            yield Op.build(kind, op.inputs, op.attrs, types)
        for kind in (op.kind, *own) if op.kind in op_sets.BROADCASTING else ():
            yield Op.build(kind, [_widened(x, op.result.rank) for x in op.values], op.attrs, types)


def _as_written(node: FileNode) -> tuple[list[Value | None], dict[str, Any]]:
    """The node's operands and attributes, with constant parameters among the attributes."""
    operands, attrs = [], dict(node.attrs)
    parameters = PARAMETERS.get(node.op_type, {})
    for place, x in enumerate(node.inputs):
        if place in parameters and x is not None and (known := x.known) is not None:
            attrs[parameters[place]] = tuple(known.ravel().tolist())
        else:
            operands.append(x)
    return operands, attrs


def _widened(x: Value, rank: int) -> Value:
    """A constant with the leading axes that a spelling may have dropped."""
    if x.const is None:
        return x
    array = x.const.reshape([int(dim) for dim in padded(x.shape, rank)])
    return Op.build("Constant", (), {"value": array}, (tensor(x.dtype, array.shape),)).result


def _redirect(old: Sequence[Value], new: Sequence[Value]) -> None:
    for before, after in zip(old, new, strict=True):
        before.replace_all_uses_with(after)
