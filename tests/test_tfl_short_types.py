""".tflite files with int8 layers, int8 edges, and weights of fewer bytes."""

import numpy as np
import pytest
import tflite
from commands import onnxc, saved
from support import check, normal, on_onnxruntime, parse, results_of, runner
from test_tfl import both, operators

import onnxc as api

QUANTIZED = """g (float[1,4,6,6] x) => (y) {
    q = QuantizeLinear(x, s, z) %s
    p = MaxPool<kernel_shape = [3,3], pads = [1,1,1,1], strides = [2,2]>(r)
    y = DequantizeLinear(p, t, z)
}"""
LAYERS = {
    "QDQ": """d = DequantizeLinear(q, s, z) k = DequantizeLinear<axis = 0>(w, scales, zeros)
        c = Conv<pads = [1,1,1,1]>(d, k) r = QuantizeLinear(c, t, z)""",
    "QOperator": "r = QLinearConv<pads = [1,1,1,1]>(q, s, z, w, scales, zeros, t, z)",
}
SCALES = np.float32([0.003, 0.0021, 0.0047])


def quantized(form, zero):
    w = np.random.default_rng(0).integers(-60, 60, (3, 4, 3, 3)).astype(np.int8)
    numbers = {"s": np.float32(0.031), "t": np.float32(0.037), "z": zero}
    return parse(
        QUANTIZED % LAYERS[form], w=w, scales=SCALES, zeros=np.zeros(3, np.int8), **numbers
    )


@both
@pytest.mark.parametrize("zero", [np.int8(-3), np.uint8(120)])
@pytest.mark.parametrize("form", LAYERS)
def test_a_quantized_source_runs_on_int8_with_its_own_scales(form, zero, target):
    runner(target)
    model = quantized(form, zero)
    result = api.compile(model, target, require_runtime=True)
    found = [code for code in operators(result.compilation) if code != "TRANSPOSE"]
    assert found == ["QUANTIZE", "CONV_2D", "PADV2", "MAX_POOL_2D", "DEQUANTIZE"]
    graph = tflite.Model.GetRootAs(result.compilation.model.verbatim.tobytes()).Subgraphs(0)
    kept = (graph.Tensors(i).Quantization() for i in range(graph.TensorsLength()))
    assert SCALES.tolist() in [each.ScaleAsNumpy().tolist() for each in kept if each]


@both
def test_float16_weights_stay_short(target):
    w = normal(64, 64).astype(np.float16)
    model = parse("g (float[2,64] x) => (y) { k = Cast<to = 1>(w) y = MatMul(x, k) }", w=w)
    assert check(target, model).model.size < 1.15 * w.nbytes


@both
@pytest.mark.parametrize("form", LAYERS)
def test_the_boundary_can_be_int8_too(form, target):
    runner(target)
    model = quantized(form, np.uint8(120))
    result = api.compile(model, target, boundary="int8", layout="nhwc", require_runtime=True)
    assert operators(result.compilation) == ["CONV_2D", "PADV2", "MAX_POOL_2D"]
    assert [port.dtype for port in (*result.inputs, *result.outputs)] == [np.int8] * 2
    assert "# 'y' is now int8, and stands for (level+8) * 0.0370000005" in result.usage
    levels = np.random.default_rng(0).integers(-40, 40, (1, 6, 6, 4), np.int8)
    (y,) = on_onnxruntime(model, {"x": np.moveaxis(levels + 8, 3, 1) * np.float32(0.031)})
    want = np.moveaxis(y, 1, 3)
    (got,) = results_of(target, result.compilation, {"x": levels}, [want])
    assert abs((got + 8.0) * 0.037 - want).max() < 1.01 * 0.037


@both
def test_arithmetic_with_a_quantized_constant_runs_on_int8(target):
    text = """g (float[2,3] x) => (y) {
        q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z) k = DequantizeLinear(w, t, z)
        m = Mul(d, k) r = QuantizeLinear(m, s, z) y = DequantizeLinear(r, s, z)
    }"""
    runner(target)
    numbers = {"s": np.float32(0.031), "t": np.float32(0.013), "z": np.int8(0)}
    model = parse(text, w=np.int8([-90, 7, 101]), **numbers)
    result = api.compile(model, target, require_runtime=True)
    assert operators(result.compilation) == ["QUANTIZE", "MUL", "DEQUANTIZE"]


def layers():
    text = """g (float[1,64,4,4] x, int64[2] ids) => (y, z) {
        a = Conv<pads = [1,1,1,1]>(x, w1) b = Conv<pads = [2,2,2,2], group = 64>(a, w2)
        c = ConvTranspose(b, w3) y = GlobalMaxPool(c) e = Gather(table, ids) z = MatMul(e, w4)
    }"""
    shapes = {"w1": (64, 64, 3, 3), "w2": (64, 1, 5, 5), "w3": (64, 32, 2, 2), "w4": (256, 48)}
    return parse(text, table=(50, 256), **shapes)


@both
@pytest.mark.parametrize(
    ("weights", "share", "error"), [("float16", 0.52, 1e-3), ("int8", 0.28, 0.03)]
)
def test_weights_can_be_rounded_on_request(weights, share, error, target):
    runner(target)
    result = api.compile(model := layers(), target, weights=weights, require_runtime=True)
    assert (
        result.size < share * model.ByteSize() and weights in result.approximations["round-weights"]
    )
    feeds = {"x": normal(1, 64, 4, 4), "ids": np.int64([3, 49])}
    want = on_onnxruntime(model, feeds)
    for got, right in zip(results_of(target, result.compilation, feeds, want), want, strict=True):
        assert 0 < abs(got - right).max() < error * abs(right).max()


def test_rounded_weights_are_held_to_a_tolerance_that_is_given():
    with pytest.raises(api.Mismatch, match=r"(?s)round-weights.*allow more by --tolerance"):
        api.compile(layers(), "tfl", weights="int8", tolerance=1e-3)


@pytest.mark.parametrize(
    ("model", "flags", "said"),
    [
        (layers(), ["-o", "out.onnx", "--weights=int8"], "needs a .tflite output"),
        (layers(), ["-o", "out.tflite", "--boundary=int8"], "needs a quantizer"),
        (quantized("QDQ", np.int8(0)), ["-o", "out.tflite", "--weights=int8"], "is quantized"),
    ],
)
def test_a_request_that_does_not_fit_the_model(model, flags, said, folder):
    done = onnxc("-t", "tflite", saved(model), *flags)
    assert done.code == 2 and said in done.err


@both
def test_a_gated_block_stays_channels_last_and_on_int8_through_a_pad(target):
    text = """g (float[1,4,6,6] x) => (y) {
        q = QuantizeLinear(x, s, z) c = QLinearConv(q, s, z, w, t, none, s, z)
        d = DequantizeLinear(c, s, z) g = Sigmoid(d) gq = QuantizeLinear(g, s, z)
        gd = DequantizeLinear(gq, s, z) m = Mul(d, gd) mq = QuantizeLinear(m, s, z)
        p = Pad(mq, pads, z) r = QLinearConv(p, s, z, w, t, none, s, z)
        y = DequantizeLinear(r, s, z)
    }"""
    runner(target)
    w = np.random.default_rng(0).integers(-60, 60, (4, 4, 1, 1)).astype(np.int8)
    numbers = {"s": np.float32(0.031), "t": np.float32(0.003), "z": np.int8(-5), "none": np.int8(0)}
    model = parse(text, w=w, pads=np.int64([0, 0, 0, 0, 0, 0, 1, 2]), **numbers)
    found = operators(api.compile(model, target, layout="nhwc", require_runtime=True).compilation)
    assert (
        found == "QUANTIZE CONV_2D DEQUANTIZE LOGISTIC QUANTIZE MUL PAD CONV_2D DEQUANTIZE".split()
    )
