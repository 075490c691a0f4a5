"""TensorRT's NMS plugins. Each gives a count, and its best detections in lists of one length."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import F32, I32, I64, Builder, Value, static
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.importing.source_node import ANY_DOMAIN, SourceNode, importer

_NO_SCORE = -1e30


class _Rules(NamedTuple):
    most: int
    overlap: float
    above: float
    background: int
    margin: float = 0  # by which a box is larger than its corners say


def _operands(b: Builder, node: SourceNode) -> tuple[Value, Value]:
    """Boxes [image, 1 or class, box, 4] and scores [image, class, box]."""
    require(len(node.inputs) == 2, "onnxc does not handle its anchors")
    boxes, scores = b.cast(node.x, F32), b.cast(node.operand(1), F32)
    expect(boxes.rank in (3, 4) and boxes.shape[-1] == 4, f"{boxes.type} holds no boxes")
    expect(scores.rank in (3, 4), f"{scores.type} holds no scores")
    boxes = b.reshape(boxes, (*boxes.shape[:2], -1, 4))
    return b.moveaxis(boxes, 2, 1), b.moveaxis(b.reshape(scores, scores.shape[:3]), 2, 1)


def _detections(b: Builder, boxes: Value, scores: Value, rules: _Rules) -> list[Value]:
    """Whether each counts, and its box, score and place among its image's scores."""
    images, classes, count = static(scores.shape)
    expect(rules.most > 0, "it keeps no box")
    if 0 <= rules.background < classes:
        scores = b.where(np.arange(classes)[:, None] == rules.background, _NO_SCORE, scores)
    found = []
    for image in range(images):
        own, flat = b.pick(boxes, 0, image), b.reshape(b.pick(scores, 0, image), (-1,))
        limits = np.array([rules.most], I64), *np.array([[rules.overlap], [rules.above]], F32)
        larger = own + np.array([0, 0, 1, 1]) * rules.margin if rules.margin else own
        kept = b.op(
            "NonMaxSuppression", larger, b.reshape(flat, (own.shape[0], -1, count)), *limits
        )
        batch, label, box = (b.pick(kept, 1, column) for column in range(3))
        places = (batch + label) * count + box  # the classes are on one of the two axes
        padded = b.pad(b.gather(flat, places, 0), {0: (0, rules.most)}, _NO_SCORE)
        best, order = b.results("TopK", 2, padded, k=rules.most, axis=0, largest=1)
        place = b.relu(b.gather(b.pad(places, {0: (0, rules.most)}), order, 0))
        of_box = place if own.shape[0] > 1 else b.op("Mod", place, count, fmod=0)
        found.append((best > _NO_SCORE, b.gather(b.reshape(own, (-1, 4)), of_box, 0), best, place))
    return [b.stack(column, 0) for column in zip(*found, strict=True)]


def _outputs(
    b: Builder, node: SourceNode, counts: Value, boxes: Value, scores: Value
) -> list[Value]:
    kept = b.where(b.unsqueeze(counts, 2), boxes, 0), b.where(counts, scores, 0)
    return [b.sum(b.retype(counts, I32), 1), *(b.cast(x, node.x.dtype) for x in kept)]


@importer("EfficientNMS_TRT", domain=ANY_DOMAIN)
def _efficient(b: Builder, node: SourceNode) -> Sequence[Value]:
    (boxes, scores), attrs = _operands(b, node), node.attrs
    if attrs.get("box_coding"):
        centres, sides = b.split(boxes, 3, 2)
        boxes = b.concat([centres - sides * 0.5, centres + sides * 0.5], 3)
    scores = b.sigmoid(scores) if attrs.get("score_activation") else scores
    above = float(np.nextafter(F32.type(attrs["score_threshold"]), F32.type(-math.inf)))
    rules = _Rules(
        attrs["max_output_boxes"], attrs["iou_threshold"], above, attrs.get("background_class", -1)
    )
    _, classes, count = static(scores.shape)
    if attrs.get("class_agnostic"):  # each pair of a box and a class meets each other
        scores = b.where(np.arange(classes)[:, None] == rules.background, _NO_SCORE, scores)
        boxes = b.reshape(b.expand(boxes, (*scores.shape, 4)), (scores.shape[0], 1, -1, 4))
        scores, rules = b.reshape(scores, (scores.shape[0], 1, -1)), rules._replace(background=-1)
    counts, *kept, places = _detections(b, boxes, scores, rules)
    return [*_outputs(b, node, counts, *kept), b.retype(b.where(counts, places / count, 0), I32)]


@importer("BatchedNMS_TRT", "BatchedNMSDynamic_TRT", domain=ANY_DOMAIN)
def _batched(b: Builder, node: SourceNode) -> Sequence[Value]:
    (boxes, scores), attrs = _operands(b, node), node.attrs
    if (first := attrs["topK"]) < (
        count := int(scores.shape[2])
    ):  # only these of a class take part
        best = b.results("TopK", 2, scores, k=first, axis=2, largest=1)[0]
        scores = b.where(scores >= b.slice(best, 2, first - 1), scores, _NO_SCORE)
    in_pixels = not attrs.get("isNormalized", 1) and attrs.get("caffeSemantics", 1)
    background = attrs.get("backgroundLabelId", -1)
    rules = _Rules(
        attrs["keepTopK"], attrs["iouThreshold"], attrs["scoreThreshold"], background, in_pixels
    )
    counts, corners, best, places = _detections(b, boxes, scores, rules)
    corners = b.clip(corners, 0, 1) if attrs.get("clipBoxes", 1) else corners
    labels = b.cast(b.where(counts, places / count, -1), node.x.dtype)
    return [*_outputs(b, node, counts, corners, best), labels]
