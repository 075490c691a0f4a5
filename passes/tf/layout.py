"""Puts a net into TensorFlow's layout, so that no Transpose is left between its layers.

onnx-tf transposes before and after each op on images. Here each gets the opposite Transposes next
to it, which TensorFlow cancels against those, and ordinary ones further out, which the clean-up
pass sinks until they meet.
"""

from dataclasses import dataclass
from typing import Any

from xdsl.ir import Block

from onnxc.dialects.onnx import Builder, Value, op_sets, product
from onnxc.dialects.tf.conditions import pads_are_same
from onnxc.dialects.tf.own_ops import CHANNELS_FIRST, CHANNELS_LAST
from onnxc.passes.canonicalization.moves import transposed
from onnxc.passes.driver.greedy import GreedyDriver
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.driver.session import Pass, Session
from onnxc.passes.helpers.operands import private_producer
from onnxc.passes.helpers.windows import no_pads, pad_image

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


@pattern(*op_sets.ELEMENTWISE, phase="clean-up", dialect="tf")
def activation_before_transpose(b: Builder, *operands: Value, **_: Any) -> Results:
    """Even where the Transpose cannot cancel: next to its layer, TFLite fuses an activation."""
    live = [x for x in operands if x.is_live]
    if len(live) != 1 or not (move := private_producer(live[0], "Transpose")):
        return None
    if move.attrs["perm"] != CHANNELS_FIRST or b.source.result.shape != move.result.shape:
        return None
    y = b.again(*(transposed(b, x, CHANNELS_LAST) for x in operands))
    return transposed(b, y, CHANNELS_FIRST)


@pattern("MatMul", phase="clean-up", dialect="tf")
def dense_layer_on_channels_last(b: Builder, x: Value, w: Value) -> Results:
    """An image is flattened as it lies, and the rows of the weights are reordered to match."""
    flatten = private_producer(x, "Reshape")
    if not flatten or not (move := private_producer(flatten.x, "Transpose")):
        return None
    _, *image = move.result.shape
    if move.attrs["perm"] != CHANNELS_FIRST or w.is_live or w.shape[:-1] != (product(image),):
        return None
    rows = b.moveaxis(b.reshape(w, (*image, w.shape[1])), 0, 2)
    return b.reshape(move.x, x.shape) @ b.reshape(rows, w.shape)


@dataclass(frozen=True)
class ChannelsLast(Pass):
    """Feeds each op on images from a channels-last tensor, as TensorFlow computes it."""

    name = _PHASE
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        GreedyDriver(session, _PHASE, profile=session.select(self.target)).run(graph)
