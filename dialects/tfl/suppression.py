"""NonZero and NonMaxSuppression, on the runtime's own operators. Their sizes vary as it runs."""

import numpy as np

from onnxc.dialects.onnx import BOOL, F32, I32, I64, Op, static
from onnxc.dialects.onnx.dims import symbol
from onnxc.dialects.tfl.operators import Operator, Tensor, constant
from onnxc.dialects.tfl.selection import Selector, selects

_SOME = symbol("some")  # the file only tells that a size is free
_FLOATS = np.finfo(F32)


@selects("NonZero")
def _non_zero(s: Selector, op: Op) -> Tensor:
    places = s.graph.add("WHERE", [s.cast(s[op.x], BOOL)], I64, op.result.shape[::-1])
    return s.transpose(places, (1, 0))


def _ranks(s: Selector, scores: Tensor, least: Tensor) -> Tensor:
    """Numbers from 1 up in the order of the scores above `least`, and 0 for the others.

    TFLite picks among equal scores in no set order, and ONNX takes the earlier box.
    """
    add, flat = s.graph.add, s.reshape(scores, (_SOME,))
    # One more always counts, since TOPK_V2 and SCATTER_ND need an element.
    above = [add("GREATER", [flat, least], BOOL, flat.shape), constant([True], BOOL)]
    flat = add("PAD", [flat, constant([[0, 1]])], F32, flat.shape)
    counts = add("CONCATENATION", above, BOOL, flat.shape, Axis=0)
    places = s.cast(add("WHERE", [counts], I64, (_SOME, 1)), I32)
    found = add("GATHER_ND", [flat, places], F32, flat.shape)
    count = s.reshape(add("SHAPE", [found], I32, (1,), OutType=I32), ())
    best, order = Tensor(F32, flat.shape), Tensor(I32, flat.shape)
    s.graph.operators.append(Operator("TOPK_V2", [found, count], [best, order]))
    ranks = s.cast(add("RANGE", [count, constant(0), constant(-1)], I32, flat.shape), F32)
    places = add("GATHER", [places, order], I32, places.shape, Axis=0)
    size = add("SHAPE", [flat], I32, (1,), OutType=I32)
    return add("SCATTER_ND", [places, ranks, size], F32, flat.shape)


def _just_above(s: Selector, x: Tensor) -> Tensor:
    """TFLite drops a box whose overlap equals the threshold, and ONNX keeps it."""
    if x.data is not None:
        return constant(max(np.nextafter(x.data, _FLOATS.max), _FLOATS.tiny), F32)
    larger = s.graph.add("MUL", [x, constant(1 + _FLOATS.eps, F32)], F32, ())
    return s.graph.add("MAXIMUM", [larger, constant(_FLOATS.tiny, F32)], F32, ())


def _hiding_themselves(s: Selector, boxes: Tensor, overlap: Tensor) -> Tensor:
    """TFLite picks a box again and again unless it overlaps itself by the threshold.

    One that does not, hides no other either: a box far from all others takes its place.
    """
    add, count = s.graph.add, boxes.shape[1]
    each = (*boxes.shape[:2], 1)
    edges = [add("GATHER", [boxes, constant([i])], F32, each, Axis=2) for i in range(4)]
    sides = [add("SUB", [edges[i + 2], edges[i]], F32, each) for i in range(2)]
    area = add("ABS", [add("MUL", sides, F32, each)], F32, each)
    hides = add("LESS_EQUAL", [overlap, constant(1, F32)], BOOL, ())
    for code, bound in (("GREATER", _FLOATS.tiny), ("LESS", _FLOATS.max / 2)):
        is_within = add(code, [area, constant(bound, F32)], BOOL, each)
        hides = add("LOGICAL_AND", [hides, is_within], BOOL, each)
    places = add("RANGE", [constant(0), s.scalar(count), constant(1)], I32, (count,))
    places = s.reshape(s.cast(places, F32), (count, 1))
    apart = add("MUL", [places, constant([0, 1, 0, 1], F32)], F32, (count, 4))
    apart = add("ADD", [apart, constant([-2e37, 0, -1e37, 1], F32)], F32, apart.shape)
    return add("SELECT_V2", [hides, boxes, apart], F32, boxes.shape)


@selects("NonMaxSuppression")
def _suppression(s: Selector, op: Op) -> Tensor:
    """The runtime's operator takes one class of one image, and pads its picks to the limit."""
    add, (images, classes), count = s.graph.add, static(op.values[1].shape[:2]), op.x.shape[1] + 1
    given = (*op.inputs, *[None] * 3)[2:5]
    limit, overlap, least = (
        s.reshape(s[x], ()) if x else usual
        for x, usual in zip(given, (constant(0, I64), constant(0, F32), None), strict=True)
    )
    assert limit and overlap
    lowest, pairs = constant(-np.inf, F32), images * classes

    # A spare box that is never picked keeps every tensor from being empty.
    spare = s.paddings([(0, 0), (0, 1), (0, 0)]), s.paddings([(0, 0), (0, 0), (0, 1)])
    boxes = add("PAD", [s[op.x], spare[0]], F32, (images, count, 4))
    scores = add("PADV2", [s[op.values[1]], spare[1], lowest], F32, (images, classes, count))
    ranks = _ranks(s, scores, least or lowest)
    ranks = add("SLICE", [ranks, constant([0]), s.sizes.vector([pairs * count])], F32, (_SOME,))
    ranks = s.reshape(ranks, (pairs, count))
    limit = s.cast(add("MINIMUM", [limit, s.cast(s.scalar(count), I64)], I64, ()), I32)
    most, overlap = add("MAXIMUM", [limit, constant(1)], I32, ()), _just_above(s, overlap)
    boxes = _hiding_themselves(s, boxes, overlap)
    overlap = add("MINIMUM", [overlap, constant(1, F32)], F32, ())

    picks, counts = [], []
    for image in range(images):
        own = add("GATHER", [boxes, constant(image)], F32, (count, 4), Axis=0)
        for pair in range(image * classes, (image + 1) * classes):
            row = add("GATHER", [ranks, constant(pair)], F32, (count,), Axis=0)
            picks.append(Tensor(I32, (_SOME,)))
            counts.append(Tensor(I32, ()))
            inputs: list[Tensor | None] = [own, row, most, overlap, constant(0.5, F32)]
            results = [picks[-1], counts[-1]]
            s.graph.operators.append(Operator("NON_MAX_SUPPRESSION_V4", inputs, results))

    # [pair, pick, 3] holds the image, the class and the box; a mask tells which rows count.
    picked = s.reshape(
        add("PACK", picks, I32, (pairs, _SOME), ValuesCount=pairs), (pairs, _SOME, 1)
    )
    labels = constant([[(*divmod(pair, classes), 0)] for pair in range(pairs)])
    rows = add("MUL", [picked, constant([0, 0, 1])], I32, (pairs, _SOME, 3))
    rows = add("ADD", [rows, labels], I32, rows.shape)
    ends = s.reshape(add("PACK", counts, I32, (pairs,), ValuesCount=pairs), (pairs, 1))
    ends = add("MINIMUM", [ends, limit], I32, ends.shape)
    places = add("RANGE", [constant(0), most, constant(1)], I32, (_SOME,))
    mask = add("LESS", [places, ends], BOOL, (pairs, _SOME))
    chosen = add("WHERE", [mask], I64, (_SOME, 2))
    return s.cast(add("GATHER_ND", [rows, chosen], I32, op.result.shape), I64)
