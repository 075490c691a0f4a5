"""Quantized and float16 models stay as small as they were, and compute the same."""

import random

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper
from random_graphs import random_graph
from support import check, compiled, kinds, normal, parse

import onnxc
from onnxc.dialects.opencv import OPENCV

RELEASES = [f"opencv-dnn@{release}" for release in OPENCV.releases]
UNPACKING = RELEASES[RELEASES.index("opencv-dnn@4.7.0") :]
_WEIGHTED = {"Conv": 1, "ConvTranspose": 1, "Gather": 0, "Gemm": 1, "MatMul": 1}


def stored_short(model, way):
    """The same model with rounded weights, which it widens itself."""
    short = onnx.ModelProto()
    short.CopyFrom(model)
    graph = short.graph
    read = {node.input[_WEIGHTED[node.op_type]] for node in graph.node if node.op_type in _WEIGHTED}
    for weight in [w for w in graph.initializer if w.name in read and len(w.dims) > 1]:
        w, name = numpy_helper.to_array(weight), weight.name
        if w.dtype != np.float32 or not np.isfinite(w).all():
            continue
        if way == "half":
            parts, op_type, attrs = [w.astype(np.float16)], "Cast", {"to": onnx.TensorProto.FLOAT}
        else:
            others = tuple(range(way == "by channel", w.ndim))
            scale = np.abs(w).max(others, keepdims=True) / 100 + np.float32(1e-6)
            levels, scale = (np.rint(w / scale) + 110).astype(np.uint8), scale.ravel()
            scale = scale if way == "by channel" else scale[0]
            parts = [levels, scale, np.full(scale.shape, 110, np.uint8)]
            op_type, attrs = "DequantizeLinear", {"axis": 0} if way == "by channel" else {}
        graph.initializer.remove(weight)
        names = [f"{name}_{place}" for place in range(len(parts))]
        graph.initializer.extend(map(numpy_helper.from_array, map(np.asarray, parts), names))
        graph.node.insert(0, helper.make_node(op_type, names, [name], **attrs))
    return short


def layers():
    text = """g (float[1,16,8,8] x, int64[1,5] i) => (y, z) {
        a = Conv<kernel_shape = [3,3], pads = [1,1,1,1]>(x, conv)
        b = Relu(a)
        c = ConvTranspose<kernel_shape = [2,2], strides = [2,2]>(b, up)
        d = GlobalAveragePool(c)
        e = Flatten(d)
        y = Gemm<transB = 1>(e, dense, bias)
        f = Gather(table, i)
        z = MatMul(f, matrix)
    }"""
    sizes = dict(conv=(64, 16, 3, 3), up=(64, 64, 2, 2), dense=(100, 64), bias=(100,))
    return parse(text, 13, **sizes, table=(100, 128), matrix=(128, 100))


@pytest.mark.parametrize("way", ["half", "by tensor", "by channel"])
@pytest.mark.parametrize("target", [*UNPACKING, "opencv-dnn@4.7.0+"])
def test_weights_stay_as_short_as_they_were(target, way):
    model = stored_short(layers(), way)
    result = check(target, model, on=target.rstrip("+"))
    assert result.model.size <= 1.05 * model.ByteSize()


@pytest.mark.parametrize("target", UNPACKING)
def test_short_weights_work_beside_any_layer(target):
    draw = random.Random(target)
    for _ in range(12):
        model, feeds = random_graph(draw)
        check(target, stored_short(model, draw.choice(["half", "by tensor"])), feeds)


def test_float32_weights_are_left_alone():
    model = parse("g (float[2,16] x) => (y) { y = MatMul(x, w) }", w=np.ones((16, 16), np.float32))
    nodes = compiled("opencv-dnn@5.1.0", model).model.proto.graph.node
    assert [node.op_type for node in nodes] == ["MatMul"]


def integer_layer(stored):
    text = """g (float[1,32,6,6] x) => (y) {
        q = QuantizeLinear(x, step, zero)
        p = QLinearConv<kernel_shape = [3,3]>(q, step, zero, w, fine, none, coarse, zero, bias)
        y = DequantizeLinear(p, coarse, zero)
    }"""
    steps = {"step": 1 / 32, "fine": 1 / 128, "coarse": 0.5}
    return parse(
        text,
        13,
        **{name: np.float32(step) for name, step in steps.items()},
        zero=np.array(5, stored),
        none=np.int8(0),
        w=(normal(32, 32, 3, 3) * 15).astype(np.int8),
        bias=(normal(32) * 999).astype(np.int32),
    )


@pytest.mark.parametrize("target", RELEASES[RELEASES.index("opencv-dnn@4.5.4") :])
def test_an_integer_layer_keeps_its_bytes(target):
    model = integer_layer("uint8")
    assert check(target, model).model.size <= 1.15 * model.ByteSize()


@pytest.mark.parametrize("target", [*RELEASES[1:], "opencv-dnn@4.4.0+"])  # 4.1.1 has no Div
def test_ties_go_to_even_and_huge_numbers_saturate(target):
    text = """g (float[1,1,2,602] x) => (y)
        { q = QuantizeLinear(x, s, z) y = DequantizeLinear(q, s, z) }"""
    halves = np.arange(-600, 600) / 2
    for step, zero in [
        (3, np.int8(3)),
        (0.25, np.int8(-128)),
        (7, np.uint8(255)),
        (1, np.uint8(8)),
    ]:
        x = np.float32([*halves * step, 1e10, -1e10, 1e30, -1e30]).reshape(1, 1, 2, 602)
        model = parse(text, 13, s=np.float32(step), z=zero)
        result = check(target, model, {"x": x}, on=target.rstrip("+"))
        assert "Round" not in kinds(result)


@pytest.mark.parametrize("target", ["opencv-dnn@4.14.0", "opencv-dnn@5.1.0", "tflite"])
def test_a_bias_of_many_steps_is_dequantized(target):
    text = "g (float[2,2] x) => (y) { b = DequantizeLinear<axis = 0>(q, s)\n y = Add(x, b) }"
    check(target, parse(text, 13, q=np.int32([2**30 + 1, -5]), s=np.float32([1e-9, 0.5])))


@pytest.mark.parametrize("stored", ["int8", "uint8"])
def test_a_dynamic_product_runs_on_integers_and_never_saturates(stored):
    text = """g (float[1,4,64] x) => (y) {
        q, s, z = DynamicQuantizeLinear(x)
        p = MatMulInteger(q, w, z, zero)
        c = Cast<to = 1>(p)
        y = Mul(c, s)
    }"""
    limits = np.iinfo(stored)
    w = np.where(normal(64, 32) > 0, limits.max, limits.min).astype(stored)
    model = parse(text, 13, w=w, zero=np.array(3, stored))
    x = np.sign(normal(1, 4, 64)) + 1
    want = [x @ (w.astype(np.float32) - 3)]  # without VNNI, onnxruntime's own sums saturate
    result = check("opencv-dnn@5.1.0", model, {"x": x}, want=want)
    assert {"DynamicQuantizeLinear", "MatMulInteger"} <= {*kinds(result)}


def test_a_scale_is_not_folded_into_float16_weights():
    text = "g (float16[1,32,4,4] x) => (y) { c = Conv(x, w) y = Mul(c, k) }"
    w = normal(64, 32, 3, 3).astype(np.float16)
    assert check(UNPACKING[-1], parse(text, w=w, k=np.float16(0.37))).model.size < 1.15 * w.nbytes


QDQ_CONV = parse(
    """g (float[1,4,6,6] x) => (y) {
        q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z) k = DequantizeLinear(w, t, z)
        c = Conv<kernel_shape = [3,3]>(d, k) r = QuantizeLinear(c, s, z)
        y = DequantizeLinear(r, s, z)
    }""",
    13,
    s=np.float32(0.031),
    t=np.float32(0.003),
    z=np.int8(0),
    w=np.random.default_rng(0).integers(-60, 60, (8, 4, 3, 3)).astype(np.int8),
)


@pytest.mark.parametrize(("release", "stays"), [("5.1.0", True), ("4.5.1", False)])
def test_a_quantized_source_stays_where_the_runtime_computes_it_right(release, stays):
    result = onnxc.compile(QDQ_CONV, f"opencv-dnn@{release}", install_runtime=True)
    assert result.unchanged == stays and result.verification.check == "runtime"
