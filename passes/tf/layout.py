"""Puts a net into TensorFlow's layout, so that no Transpose is left between its layers.

onnx-tf transposes before and after each op on images. Here each gets the opposite Transposes next
to it, which TensorFlow cancels against those, and ordinary ones further out, which the clean-up
pass sinks until they meet.
"""

from dataclasses import dataclass
from typing import Any

from xdsl.ir import Block

from onnxc.dialects.onnx import Builder, Value
from onnxc.dialects.tf.conditions import pads_are_same
from onnxc.dialects.tf.own_ops import CHANNELS_FIRST, CHANNELS_LAST
from onnxc.passes.greedy import GreedyDriver
from onnxc.passes.lowerings.windows import no_pads, pad_image
from onnxc.passes.rewrite import Results, pattern
from onnxc.passes.session import Pass, Session, register_pass

_PHASE = "channels-last"
_ON_IMAGES = "Conv ConvTranspose MaxPool AveragePool Resize DepthToSpace SpaceToDepth".split()


@pattern(*_ON_IMAGES, phase=_PHASE, dialect="tf")
def image_op_between_transposes(b: Builder, x: Value, *weights: Value, **attrs: Any) -> Results:
    if x.rank != 4 or not x.is_live or x.made_by("tf.ToChannelsFirst"):
        return None
    if b.source.kind == "Conv" and not pads_are_same(b.source):  # onnx-tf would pad channels first
        x, attrs = pad_image(b, x, attrs["pads"]), attrs | {"pads": no_pads(x)}
    x = b.op("tf.ToChannelsFirst", b.transpose(x, CHANNELS_LAST))
    y = b.op("tf.ToChannelsLast", b.again(x, *weights, **attrs))
    return b.transpose(y, CHANNELS_FIRST)


@register_pass
@dataclass(frozen=True)
class ChannelsLast(Pass):
    """Feeds each op on images from a channels-last tensor, as TensorFlow computes it."""

    name = _PHASE
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        GreedyDriver(session, _PHASE, profile=session.select(self.target)).run(graph)
