"""The ranks at which OpenCV 4's kernels are fast. At others they take up to twenty times as long.

It runs an activation plane by plane, and each element of a matrix is a plane to it. It transposes
in nested loops only at rank 4, and else works out each element's place by division.
"""

from dataclasses import dataclass
from typing import Any

from xdsl.ir import Block

from onnxc.dialects.declarations import release_of
from onnxc.dialects.onnx import F32, Builder, Shape, Value, is_static, op_sets
from onnxc.dialects.onnx.dims import typical
from onnxc.dialects.onnx.ir import inputs_of, walk
from onnxc.dialects.opencv.target import LAST_OF_4
from onnxc.dialects.target import Profile
from onnxc.passes.driver.greedy import GreedyDriver
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.driver.session import Pass, Session

_PHASE = "activations-on-planes"
_LEAST_ELEMENTS = 1 << 13  # on fewer, two Reshapes take what they save
_LENGTH_OVER_BATCH = 8  # how much longer a free size usually is on a later axis than on the first


def _is_large(x: Value) -> bool:
    factor = 1 if is_static(x.shape[1:]) else _LENGTH_OVER_BATCH
    return typical(x.size) * factor >= _LEAST_ELEMENTS


def _at_rank_4(shape: Shape) -> Shape:
    """Only the last size moves, which a Reshape can infer if it is free."""
    return (*shape[:-1], *(1,) * (4 - len(shape)), shape[-1])


@pattern(*op_sets.ELEMENTWISE, phase=_PHASE, dialect="opencv")
def matrix_as_one_plane(b: Builder, *operands: Value, **_: Any) -> Results:
    """An op of several tensors follows them, so that no Reshape is left inside a formula."""
    y, live = b.source.result, [x for x in b.source.values if x.is_live]
    if y.rank != 2 or not _is_large(y):
        return None
    if any(x.type != y.type if x.is_live else x.size != 1 for x in operands) or y.dtype != F32:
        return None
    plane = (1, 1, *y.shape) if y.is_static else _at_rank_4(y.shape)
    if len(live) > 1 and not any(x.made_by("Reshape") and x.op.x.shape == plane for x in live):
        return None
    return b.reshape(
        b.again(*(b.reshape(x, plane if x.is_live else ()) for x in operands)), y.shape
    )


@pattern("Transpose", phase=_PHASE, dialect="opencv")
def transpose_as_image(b: Builder, x: Value, *, perm: tuple[int, ...]) -> Results:
    if x.rank > 3 or not _is_large(x):
        return None
    *ahead, last = (3 if axis == x.rank - 1 else axis for axis in perm)
    image = b.transpose(b.reshape(x, _at_rank_4(x.shape)), (*ahead, *range(x.rank - 1, 3), last))
    return b.reshape(image, b.source.result.shape)


@dataclass(frozen=True)
class ActivationsOnPlanes(Pass):
    """Gives OpenCV 4 as an image what it would activate or transpose slowly at a lower rank."""

    name = _PHASE
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        is_for_4 = any(release_of(each) <= release_of(LAST_OF_4) for each in profile.releases)
        if is_for_4 and _bears_reshapes(session, profile, graph):
            GreedyDriver(session, _PHASE, profile=profile).run(graph)


def _bears_reshapes(session: Session, profile: Profile, graph: Block) -> bool:
    """A Reshape changes how the importer notes a free size, which a later op may then reject."""
    if all(op.result.is_static for op in inputs_of(graph)):
        return True
    assert graph.parent is not None
    trial = graph.parent.clone().block
    GreedyDriver(Session(profile, session.disabled), _PHASE, profile=profile).run(trial)
    return not any(map(profile.objection, walk(trial)))
