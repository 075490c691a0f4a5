"""Retired ops, bitwise ops and vendors' ops. What onnxruntime lacks is held to plain numpy."""

from functools import partial

import numpy as np
import pytest
from support import Live, check, ints, normal, on_onnxruntime, runner, single

import onnxc

OPENCV = "opencv-dnn@4.14.0"
IMAGE = (1, 3, 5, 6)
old = partial(single, opset=6)
RETIRED = [
    old("ImageScaler", IMAGE, scale=0.5, bias=[1.0, 2.0, 3.0]),
    old("Affine", IMAGE, alpha=2.0, beta=0.5),
    old("Scale", IMAGE, scale=3.0),
    old("ScaledTanh", IMAGE, alpha=2.0, beta=0.5),
    old("ParametricSoftplus", IMAGE, alpha=2.0, beta=0.5),
    old("Crop", IMAGE, border=[1, 2, 1, 0]),
    old("Crop", IMAGE, border=[1, 2, 0, 0], scale=[2, 3]),
    old("DynamicSlice", IMAGE, ints(1), ints(-1), ints(2)),
]


@pytest.mark.parametrize(("model", "feeds"), RETIRED, ids=[m.graph.name for m, _ in RETIRED])
def test_retired_op(model, feeds):
    newer = type(model).FromString(model.SerializeToString())
    newer.opset_import[0].version = 9  # the oldest that onnxruntime takes them at
    check(OPENCV, model, feeds, want=on_onnxruntime(newer, feeds))


@pytest.mark.parametrize("target", ["opencv-dnn@4.5.4", "opencv-dnn@5.1.0", "barracuda@3.0.0"])
@pytest.mark.parametrize("kind", ["BitwiseAnd", "BitwiseOr", "BitwiseXor", "BitwiseNot"])
@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32"])
def test_bitwise_op(dtype, kind, target):
    runner(target)
    limit = 2**31 if target.endswith("5.1.0") else 2**22  # elsewhere integers are floats
    x, y = np.random.default_rng(0).integers(-limit, limit, (2, 4, 6)).astype(dtype)
    check(target, *single(kind, *[Live(x), Live(y[0])][: 1 if kind == "BitwiseNot" else 2]))


def test_inverse():
    matrices = normal(3, 4, 4) * (1 - np.eye(4, dtype=np.float32))  # no pivot is in its place
    check(OPENCV, *single("Inverse", Live(matrices), domain="com.microsoft"))


def aten(operator, *operands, **attrs):
    return single("ATen", *operands, domain="org.pytorch.aten", operator=operator, **attrs)


ROW, GRID, WINDOW = normal(6), (1, 4, 4, 2), normal(2, 3, 3, 3)
OFFSETS, MASK = (1, 18, 5, 6), (1, 9, 5, 6)
MMCV = {"stride": [1, 1], "padding": [1, 1], "dilation": [1, 1], "groups": 1, "deform_groups": 1}
deformable = single("DeformConv", IMAGE, WINDOW, OFFSETS, normal(2), MASK, pads=[1] * 4, opset=19)
SAME_AS = [
    (aten("triu", IMAGE, np.int64(1)), single("Trilu", IMAGE, np.int64(1))),
    (aten("cumsum", IMAGE, np.int64(-2)), single("CumSum", IMAGE, np.int64(2))),
    (
        aten("layer_norm", IMAGE, ROW, -ROW, normalized_shape=[6], eps=0.1),
        single("LayerNormalization", IMAGE, ROW, -ROW, epsilon=0.1),
    ),
    (
        aten("grid_sampler", IMAGE, GRID, np.int64(0), np.int64(1), np.True_),
        single("GridSample", IMAGE, GRID, padding_mode="border", align_corners=1),
    ),
    (single("AliasWithName", IMAGE, domain="org.pytorch._caffe2"), single("Identity", IMAGE)),
    (
        single(
            "MMCVModulatedDeformConv2d",
            *map(Live, deformable[1].values()),
            WINDOW,
            normal(2),
            domain="mmdeploy",
            **MMCV,
        ),
        deformable,
    ),
]


@pytest.mark.parametrize(("own", "standard"), SAME_AS, ids=[m.graph.name for _, (m, _) in SAME_AS])
def test_vendors_op(own, standard):
    check(OPENCV, *own, want=on_onnxruntime(*standard))


def overlap(one, other):
    shared = np.prod(np.maximum(np.minimum(one, other)[2:] - np.maximum(one, other)[:2], 0))
    return shared / (np.prod(one[2:] - one[:2]) + np.prod(other[2:] - other[:2]) - shared)


def best_detections(boxes, scores, most):
    """Count, boxes, scores and classes of one image, with classes of -1 where there is none."""
    kept = []
    for place in np.argsort(-scores, axis=None):
        box, label = divmod(place, scores.shape[1])
        is_hidden = any(c == label and overlap(boxes[box], boxes[b]) > 0.25 for b, c in kept)
        if scores[box, label] > 0.75 and not is_hidden and len(kept) < most:
            kept.append((box, label))
    spare, (box, label) = most - len(kept), np.array(kept, int).reshape(-1, 2).T
    found = np.pad(boxes[box], ((0, spare), (0, 0))), np.pad(scores[box, label], (0, spare))
    return [len(kept)], *found, np.pad(label, (0, spare), constant_values=-1)


@pytest.mark.parametrize("target", [OPENCV, "opencv-dnn@5.1.0"])
@pytest.mark.parametrize("plugin", ["EfficientNMS_TRT", "BatchedNMSDynamic_TRT"])
def test_tensorrt_suppression(plugin, target):
    rng = np.random.default_rng(0)
    corners, sides = rng.random((2, 3, 12, 2), np.float32) / 2
    boxes = np.concatenate([corners, corners + sides], 2)
    scores = rng.random((3, 12, 2), np.float32) * np.float32([2, 1, 0.5])[:, None, None]
    want = [np.array(y) for y in zip(*map(best_detections, boxes, scores, [8] * 3), strict=True)]
    if plugin == "EfficientNMS_TRT":
        attrs = {"max_output_boxes": 8, "iou_threshold": 0.25, "score_threshold": 0.75}
        want[3] = want[3].clip(0)
    else:
        attrs = {"keepTopK": 8, "topK": 12, "iouThreshold": 0.25, "scoreThreshold": 0.75}
        boxes, want[3] = boxes[:, :, None], want[3].astype(np.float32)
    model, feeds = single(plugin, Live(boxes), Live(scores), results=4, domain="TRT", **attrs)
    check(target, model, feeds, want=want)


def test_what_was_verified_is_said_where_onnxruntime_cannot_run_the_source():
    runner(OPENCV)
    result = onnxc.compile(aten("mish", IMAGE)[0], OPENCV)
    assert "the source's expansion in standard ops" in str(result.verification)
