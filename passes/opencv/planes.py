"""OpenCV 4 runs an activation plane by plane, and each element of a matrix is a plane to it.

So on a matrix it takes up to twenty times as long as on the same numbers in one plane.
"""

from dataclasses import dataclass
from typing import Any

from xdsl.ir import Block

from onnxc.dialects.declarations import release_of
from onnxc.dialects.onnx import F32, Builder, Value, op_sets
from onnxc.dialects.opencv.target import LAST_OF_4
from onnxc.passes.driver.greedy import GreedyDriver
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.driver.session import Pass, Session

_PHASE = "activations-on-planes"
_LEAST_ELEMENTS = 1 << 13  # on fewer, two Reshapes take what they save


@pattern(*op_sets.ELEMENTWISE, phase=_PHASE, dialect="opencv")
def matrix_as_one_plane(b: Builder, *operands: Value, **_: Any) -> Results:
    """An op of several tensors follows them, so that no Reshape is left inside a formula."""
    y, live = b.source.result, [x for x in b.source.values if x.is_live]
    if y.rank != 2 or not y.is_static or int(y.size) < _LEAST_ELEMENTS:
        return None
    if any(x.type != y.type if x.is_live else x.size != 1 for x in operands) or y.dtype != F32:
        return None
    plane = (1, 1, *y.shape)
    if len(live) > 1 and not any(x.made_by("Reshape") and x.op.x.shape == plane for x in live):
        return None
    return b.reshape(
        b.again(*(b.reshape(x, plane if x.is_live else ()) for x in operands)), y.shape
    )


@dataclass(frozen=True)
class ActivationsOnPlanes(Pass):
    """Gives OpenCV 4 each large matrix that an activation reads as one plane of an image."""

    name = _PHASE
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        if any(release_of(each) <= release_of(LAST_OF_4) for each in profile.releases):
            GreedyDriver(session, _PHASE, profile=profile).run(graph)
