"""Judges each node of a file: is it a legal op, written as the target is known to read it?"""

from collections.abc import Iterator, Sequence

from onnxc.checking.findings import FindingKind
from onnxc.checking.literal_import import FileNode
from onnxc.checking.spelling import misspelling
from onnxc.dialects.errors import Decline
from onnxc.dialects.onnx import Op, Value, op_sets, tensor
from onnxc.dialects.onnx.shape_rules import padded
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
        """In the file's order. An op that the node is better read as takes its place in the graph."""
        if self._computes_sizes(node) or self._only_names_an_output(node):
            return None
        if self.profile.target.reads_any_spelling and not node.domain:
            ops = [op for op in node.ops if op.parent is not None]
            return next((("form", why) for why in map(self.profile.objection, ops) if why), None)
        if len(node.ops) != 1:
            return self._fault_of_several(node)
        (op,) = node.ops
        if (fault := self._fault_as(node, op)) is None:
            return None
        for reading in self._other_readings(node, op):
            _swap(op, reading)
            if self._fault_as(node, reading) is None:
                op.remove()
                node.ops = [reading]
                return None
            _swap(reading, op)
            reading.remove()
        return fault

    def _computes_sizes(self, node: FileNode) -> bool:
        """Whether it is shape arithmetic of the kind that the target's `Dims` form stands for."""
        if "Dims" not in self.profile.forms or node.op_type not in SIZE_OP_TYPES:
            return False
        live = [x for x in node.inputs if x is not None and (x.is_live or x in self._sizes)]
        if node.op_type == "Shape" or (live and all(x in self._sizes for x in live)):
            self._sizes.update(node.results)
            return True
        return False

    def _only_names_an_output(self, node: FileNode) -> bool:
        """The emitter needs such an Identity on every target."""
        if node.op_type != "Identity" or not self.by_onnxc:
            return False
        return any(user.kind == "Output" for y in node.results for user in y.users)

    def _fault_of_several(self, node: FileNode) -> Fault:
        if node.folded and not node.ops:
            return "form", f"{node.op_type} is not known to be evaluated on shapes and constants"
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
        if (objection := self.profile.objection(op)) is not None:
            return "form", objection.replace(" runs when ", " is known to run only when ", 1)
        if op.regions:
            return None
        differences = list(self._misspellings(node, op))
        if all(differences):
            return "spelling", f"{node.op_type} is known to be read only {differences[0]}"
        return None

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

    def _other_readings(self, node: FileNode, op: Op) -> Iterator[Op]:
        """Other ops that the target may write just as this node is written."""
        if op.regions:
            return
        kinds = [op.kind]
        if self.by_onnxc:
            own = (kind for kind, own in OWN_OPS.items() if own.op_type == node.op_type)
            kinds += [kind for kind in own if kind in self.profile.forms]
            kinds += ["Retype"] * (op.kind == "Cast")
        types = [result.type for result in op.results]
        for kind in kinds:
            if kind != op.kind:
                yield Op.build(kind, op.inputs, op.attrs, types)
            if op.kind in op_sets.BROADCASTING:
                yield Op.build(kind, _at_rank(op.values, op.result.rank), op.attrs, types)


def _at_rank(values: Sequence[Value], rank: int) -> list[Value]:
    """With leading axes on each constant, which a spelling may have dropped."""

    def widened(x: Value) -> Value:
        if x.const is None:
            return x
        array = x.const.reshape([int(dim) for dim in padded(x.shape, rank)])
        return Op.build("Constant", (), {"value": array}, (tensor(x.dtype, array.shape),)).result

    return [widened(x) for x in values]


def _swap(old: Op, new: Op) -> None:
    new.origin = old.origin
    if (block := old.parent) is not None:
        block.insert_op_before(new, old)
        block.detach_op(old)
    for before, after in zip(old.results, new.results, strict=True):
        before.replace_all_uses_with(after)
