"""Slices as Splits. onnx-tf makes one op of a Split, and some thirty of a Slice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.onnx import Op, Value, is_static
from onnxc.dialects.onnx.ir import ops_in
from onnxc.dialects.target import Profile
from onnxc.passes.driver.rewrite import builder_for
from onnxc.passes.driver.session import Pass, Session

_MOST_PARTS_A_SLICE = 4  # a part is copied even if nothing reads it


def _equal_parts(op: Op) -> int:
    """Into how many equal parts its axis falls, if this Slice takes one of them. Else 0."""
    if op.kind != "Slice" or op.attrs["step"] != 1:
        return 0
    axis, start = op.attrs["axis"], op.attrs["start"]
    size, length = op.x.shape[axis], op.result.shape[axis]
    if not is_static((size, start, length)) or not length or size % length or start % length:
        return 0
    return int(size // length)


def _split(session: Session, profile: Profile, slices: Sequence[Op], count: int) -> None:
    first, axis = slices[0], slices[0].attrs["axis"]
    b = builder_for(session, first, SlicesAsSplits.name)
    split = b.add(
        "tf.Split", (first.x,), {"axis": axis, "parts": count}, [first.result.type] * count
    )
    if profile.objection(split):
        split.remove()
        return
    assert first.parent is not None
    first.parent.insert_op_before(split, first)
    for op in slices:
        part = split.results[op.attrs["start"] // op.result.shape[axis]]
        part.label = op.result.label
        op.result.replace_all_uses_with(part)
        op.remove()


@dataclass(frozen=True)
class SlicesAsSplits(Pass):
    """Makes one Split of the Slices that take equal parts of one axis of a tensor."""

    name = "slices-as-splits"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        siblings: dict[tuple[Value, int, int], list[Op]] = defaultdict(list)
        for op in ops_in(graph):
            for body in op.bodies:
                self.run(session, body)
            if count := _equal_parts(op):
                siblings[op.x, op.attrs["axis"], count].append(op)
        for (_, _, count), slices in siblings.items():
            if count <= _MOST_PARTS_A_SLICE * len(slices):
                _split(session, profile, slices, count)
