"""NonMaxSuppression at fixed sizes: each box against each other, or one pick after another."""

import math
from dataclasses import dataclass

import numpy as np

from onnxc.dialects.onnx import F32, I64, Builder, Op, Value, static
from onnxc.dialects.onnx.ranges import value_range
from onnxc.passes.bounding.padder import Padder
from onnxc.passes.bounding.rules import rule
from onnxc.passes.bounding.selections import coordinates, places_of_ones

_MOST_PAIRS = 1 << 22
_MOST_ROUNDS = 64  # settle a chain of that many boxes, in which each hides the next
_MOST_EXACT_PICKS = 1000  # each takes some twenty nodes
_LARGEST_SCORE, _OUT_OF_THE_RACE = 1e37, -1e38


@dataclass
class _Boxes:
    """Each of these is [image, feature, 1, box]."""

    b: Builder
    edges: Value  # the far ones, and the near ones negated
    sides: Value
    areas: Value
    threshold: Value

    @staticmethod
    def of(b: Builder, boxes: Value, centred: int, threshold: Value) -> "_Boxes":
        one, other = b.split(b.unsqueeze(b.transpose(boxes, (0, 2, 1)), 2), 1, 2)
        if centred:
            near, far = one - other * 0.5, one + other * 0.5
        else:
            near, far = b.minimum(one, other), b.maximum(one, other)
        height, width = b.split(sides := b.relu(far - near), 1, 2)
        return _Boxes(b, b.concat([far, -near], 1), sides, height * width, threshold)

    def hidden_by(self, edges: Value, areas: Value) -> Value:
        """[image, other, box]: 1 where another, [image, feature, other, 1], overlaps too much."""
        b = self.b
        beyond, before = b.split(b.relu(self.edges - edges), 1, 2)
        height, width = b.split(b.relu(self.sides - beyond - before), 1, 2)
        shared = height * width
        return b.squeeze(b.retype(shared > (self.areas + areas - shared) * self.threshold), 1)


def _all_at_once(p: Padder, boxes: _Boxes, scores: Value, alive: Value, picks: int) -> list[Value]:
    """A box stays if no better one that stays hides it. Each round settles one more of a chain."""
    b, count = p.b, int(scores.shape[2])
    others = (b.transpose(x, (0, 1, 3, 2)) for x in (boxes.edges, boxes.areas))
    hidden = b.unsqueeze(boxes.hidden_by(*others), 1)  # [image, 1, other, box]
    places = np.arange(count, dtype=F32)
    better = b.retype(b.unsqueeze(scores, 3) > b.unsqueeze(scores, 2))
    lead = (better - b.transpose(better, (0, 1, 3, 2))) * count + places - places[:, None]
    goes_first = b.clip(lead, 0, 1)  # of equal scores, the earlier box
    hides, alive = hidden * goes_first, b.unsqueeze(alive, 2)
    earlier = stays = alive
    for _ in range(min(needed := min(count, 2 * picks), _MOST_ROUNDS)):
        earlier, stays = stays, b.relu(alive - stays @ hides)
    if needed > _MOST_ROUNDS:
        p.alarms.add(p.alarm(b.sum(b.abs(stays - earlier), range(4)) > 0))
    is_pick = b.relu(stays - b.abs(stays @ goes_first - places[:picks, None]))  # [.., pick, box]
    return [b.sum(x, 3) for x in (is_pick * places, is_pick)]


def _one_by_one(b: Builder, boxes: _Boxes, scores: Value, alive: Value, picks: int) -> list[Value]:
    images, _, count = static(scores.shape)
    places, firsts = np.arange(count, dtype=F32), np.arange(images).reshape(-1, 1, 1) * count
    features = b.concat([boxes.edges, boxes.areas], 1)
    table = b.reshape(b.transpose(features, (0, 3, 1, 2)), (-1, 5))
    race, out = b.clip(scores, -_LARGEST_SCORE, _LARGEST_SCORE), 1 - alive
    chosen, best = [], []
    for _ in range(picks):
        race = b.clip(race + out * (3 * _OUT_OF_THE_RACE), _OUT_OF_THE_RACE)
        best.append(b.max(race, 2))
        place = b.op("ArgMax", race, axis=2)  # [image, class, 1]
        chosen.append(b.retype(place))
        box = b.moveaxis(b.gather(table, place + firsts if images > 1 else place, 0), 3, 1)
        hidden = boxes.hidden_by(b.slice(box, 1, 0, 4), b.slice(box, 1, 4))
        out = hidden + b.relu(1 - b.abs(chosen[-1] - places))
    return [b.concat(chosen, 2), b.retype(b.concat(best, 2) > _OUT_OF_THE_RACE / 2)]


@rule("NonMaxSuppression")
def _suppress(p: Padder, op: Op) -> Value:
    b, size = p.b, op.result.shape[0]
    limit, overlap, least = (x and b.reshape(p[x], ()) for x in (*op.inputs, *[None] * 3)[2:5])
    source, given = op.values[:2]
    scores = p.filled(given, 0)
    (images, classes, count), shape = static(scores.shape), (given.shape[0], given.shape[2], 4)
    corners = p.fitted(p.filled(source, 0), shape)
    boxes = _Boxes.of(b, corners, op.attrs["center_point_box"], overlap or b.const(0, F32))
    alive = b.full(scores.shape, 1) if least is None else b.retype(scores > least)
    if (inside := p.inside(given.shape)) is not None:
        alive = alive * b.retype(inside)
    most = int(max(min(count, value_range(limit)[1] if limit else 0), 0))
    is_small = images * classes * count**2 <= _MOST_PAIRS
    largest = images * classes * most
    bound = p.choose_bound(size, largest if is_small or most <= _MOST_EXACT_PICKS else math.inf)
    picks = max(min(most, (bound := min(bound, largest)) + 1), 1)  # one more shows an overflow
    if is_small:
        chosen, counts = _all_at_once(p, boxes, scores, alive, picks)
    else:
        chosen, counts = _one_by_one(b, boxes, scores, alive, picks)
    chosen, counts = (b.reshape(x, (-1, picks)) for x in (chosen, counts))
    if not most or (limit and limit.is_live):
        counts = counts * b.retype(b.iota(picks) < (limit or 0))
    p.bind(size, bound, b.sum(counts, (0, 1)), largest)
    if images * classes == 1:  # its picks have no gaps
        places = b.iota(max(bound, 1))
    else:
        places = places_of_ones(b, b.reshape(counts, (-1,)), max(bound, 1))
    image, label, _ = coordinates(b, places, (images, classes, picks))
    box = b.retype(b.relu(b.gather(b.reshape(chosen, (-1,)), places, 0)), I64)
    return b.stack([image, label, box], 1)
