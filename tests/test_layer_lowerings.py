"""Norms, recurrent layers, attention and quantized ops."""

import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from support import Live, check, check_rewrite, ints, kinds, normal, single
from sweeps import check_each_lowering, draw, pick, with_free_sizes

from onnxc.compilation import compile_loaded
from onnxc.dialects.conditions import attribute, one_result
from onnxc.dialects.target import Profile, Target
from onnxc.files.reader import load_model

GATES = {"RNN": 1, "GRU": 3, "LSTM": 4}
IMAGE, SCALE, BIAS = (2, 4, 3, 5), normal(4, seed=1), normal(4, seed=2)
STATISTICS = (SCALE, BIAS, normal(4, seed=3), np.abs(normal(4, seed=4)))
STEP, ZERO = np.float32(0.05), np.uint8(120)


def recurrent(kind, *optional, steps=2, batch=2, direction="forward", **attrs):
    """Of 3 features and 4 hidden units."""
    sides, rows = 1 + (direction == "bidirectional"), 4 * GATES[kind]
    operands = ((steps, batch, 3), normal(sides, rows, 3), normal(sides, rows, 4) / 2, *optional)
    results = 2 + (kind == "LSTM")
    return single(kind, *operands, results=results, direction=direction, hidden_size=4, **attrs)


def bytes_of(*shape, dtype=np.uint8):
    return np.random.default_rng(shape).integers(256, size=shape).astype(dtype)


def quantized(op_type, x_shape, w_shape, *bias, scale=STEP, **attrs):
    x, w = Live(bytes_of(*x_shape)), bytes_of(*w_shape)
    zero = np.full(scale.shape, ZERO)
    return single(op_type, x, STEP, ZERO, w, scale, zero, np.float32(0.7), ZERO, *bias, **attrs)


INSTANCES = {
    "channel-norm-on-images": single("InstanceNormalization", (2, 4, 5), SCALE, BIAS),
    "batch-norm-as-scale-and-shift": single("BatchNormalization", IMAGE, *STATISTICS),
    "instance-norm-with-batch-in-channels": single("InstanceNormalization", IMAGE, SCALE, BIAS),
    "instance-norm-with-separate-affine": single("InstanceNormalization", IMAGE, (4,), (4,)),
    "instance-norm-from-moments": single("InstanceNormalization", IMAGE, SCALE, BIAS),
    "group-norm-as-instance-norm": single(
        "GroupNormalization", IMAGE, SCALE, BIAS, num_groups=2, opset=21
    ),
    "group-norm-from-moments": single(
        "GroupNormalization", IMAGE, SCALE, BIAS, num_groups=2, opset=21
    ),
    "layer-norm-in-plain-form": single("LayerNormalization", IMAGE, normal(3, 5), axis=2),
    "layer-norm-as-instance-norm": single("LayerNormalization", (2, 3, 4), SCALE, BIAS),
    "layer-norm-from-moments": single("LayerNormalization", (2, 3, 4), SCALE, BIAS, results=3),
    "rms-norm-from-mean-square": single("RMSNormalization", (2, 3, 4), SCALE, opset=23),
    "mean-variance-norm-from-moments": single("MeanVarianceNormalization", IMAGE),
    "lp-norm-from-sum": single("LpNormalization", Live(np.float32([[0, 0], [3, -4]]))),
    "bidirectional-as-two": recurrent("LSTM", direction="bidirectional"),
    "reverse-by-flipping": recurrent("GRU", direction="reverse"),
    "final-state-from-sequence": recurrent("LSTM"),
    "recurrent-with-zero-bias": recurrent("GRU"),
    "recurrent-unrolled": recurrent("LSTM", normal(1, 32)),
    "attention-by-matmul": single(
        "Attention", (1, 4, 3, 2), (1, 2, 3, 2), (1, 2, 3, 2), is_causal=1, opset=23
    ),
    "rotary-embedding-by-pairs": single(
        "RotaryEmbedding", (1, 2, 3, 4), normal(5, 2), normal(5, 2), ints([4, 0, 2]), opset=23
    ),
    "quantize-by-rounding": single(
        "QuantizeLinear", Live(np.float32([-999, -3, -1, 1, 3, 5, 999])), np.float32(2), np.uint8(9)
    ),
    "dequantize-by-scaling": single("DequantizeLinear", Live(bytes_of(5)), STEP, ZERO),
    "dynamic-quantize-from-range": single("DynamicQuantizeLinear", (3, 4), results=3),
    "matmul-integer-on-floats": single("MatMulInteger", Live(bytes_of(2, 3)), bytes_of(3, 4), ZERO),
    "conv-integer-on-floats": single(
        "ConvInteger", Live(bytes_of(*IMAGE)), bytes_of(2, 4, 2, 2), ZERO, auto_pad="SAME_UPPER"
    ),
    "qlinear-on-floats": quantized("QLinearMatMul", (2, 3), (3, 4)),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, *INSTANCES[name])


@pytest.mark.parametrize("seed", range(16))
def test_norms(seed):
    rng = np.random.default_rng(seed)
    shape = (pick(rng, 1, 3), 4, *draw(rng, 2, 4, pick(rng, 1, 2, 3)))
    affine, axis = pick(rng, (SCALE, BIAS), ((4,), (4,))), pick(rng, 1, 2, -1)
    scale = pick(rng, normal(*shape[axis:]), shape[axis:])
    for model, feeds in (
        single("BatchNormalization", shape, *affine, *STATISTICS[2:], epsilon=0.1),
        single("InstanceNormalization", shape, *affine, epsilon=0.1),
        single("GroupNormalization", shape, *affine, num_groups=pick(rng, 1, 2, 4), opset=21),
        single("LayerNormalization", shape, scale, pick(rng, None, scale), axis=axis),
        single("LayerNormalization", shape, scale, axis=axis, results=3),
        single("LpNormalization", shape, axis=axis, p=pick(rng, 1, 2)),
        single("MeanVarianceNormalization", shape, axes=[1, 2]),
    ):
        check_each_lowering(with_free_sizes(model, *pick(rng, (), (0,))), feeds)


def test_half_precision_norm_does_not_overflow():
    x = Live((normal(2, 4) * 1000).astype(np.float16))
    check_rewrite("layer-norm-from-moments", *single("LayerNormalization", x, np.float16(SCALE)))


@pytest.mark.parametrize("seed", range(60))
def test_recurrent(seed):
    rng, kind = np.random.default_rng(seed), list(GATES)[seed % 3]
    direction = pick(rng, "forward", "reverse", "bidirectional")
    sides, batch = 1 + (direction == "bidirectional"), pick(rng, 1, 3)
    lengths = rng.integers(0, 5, batch).astype(np.int32)
    optional = [
        normal(sides, 8 * GATES[kind]),
        pick(rng, lengths, Live(lengths)),
        (sides, batch, 4),
    ]
    attrs = pick(rng, {}, {"clip": 0.7})
    if kind == "LSTM":
        optional += [(sides, batch, 4), normal(sides, 12)]
        attrs["input_forget"] = pick(rng, 0, 1)
    elif kind == "GRU":
        attrs["linear_before_reset"] = pick(rng, 0, 1)
    if pick(rng, False, True):
        names = ["HardSigmoid", "Softsign", "Tanh"][: list(GATES).index(kind) + 1]
        attrs |= {"activations": names * sides, "activation_alpha": [0.3, 0.1][:sides]}
        attrs["activation_beta"] = [0.4, 0.6][:sides]
    operands = [pick(rng, None, operand) for operand in optional]
    model, feeds = recurrent(kind, *operands, steps=4, batch=batch, direction=direction, **attrs)
    check_each_lowering(with_free_sizes(model, *pick(rng, (), (1,))), feeds)


def test_a_plain_forward_lstm_serves_a_bidirectional_one():
    target = Target("plain", opset=18)
    target.form("Reshape", "Slice", "Concat")
    target.form("LSTM", when=(attribute("direction", "forward"), one_result))
    model, _ = recurrent("LSTM", direction="bidirectional")
    model.graph.output.pop()
    result = compile_loaded(load_model(model), Profile(target, (), "plain"), pipeline="lower")
    assert kinds(result).count("LSTM") == 2


@pytest.mark.parametrize("seed", range(24))
def test_attention(seed):
    rng = np.random.default_rng(seed)
    heads, past = pick(rng, 1, 2, 4), pick(rng, 0, 2)
    hidden = rng.random((*pick(rng, (), (2, 1), (2, 4)), 3, 5 + past)) < 0.6
    mask = pick(rng, ~hidden, np.where(hidden, -np.inf, normal(*hidden.shape)))
    cache = [(2, heads, past, 2), (2, heads, past, 3)] if past else []
    model, feeds = single(
        "Attention",
        *((2, 4, 3, 2), (2, heads, 5, 2), (2, heads, 5, 3), pick(rng, None, mask, Live(mask))),
        *cache,
        results=4,
        opset=23,
        is_causal=pick(rng, 0, 1),
        softcap=pick(rng, 0.0, 1.5),
        qk_matmul_output_mode=pick(rng, 1, 2, 3),
    )
    want = ReferenceEvaluator(model).run(None, feeds)
    if mask.dtype == bool or len(model.graph.node[0].input) < 4 or not model.graph.node[0].input[3]:
        want[3] = want[3].clip(np.finfo(np.float32).min)  # as onnxruntime scores a hidden key
    check_rewrite("attention-by-matmul", model, feeds, want=want)


@pytest.mark.parametrize("interleaved", [0, 1])
@pytest.mark.parametrize("shape", [(2, 2, 3, 6), (2, 3, 12)])
def test_partial_rotary_embedding(shape, interleaved):
    attrs = {"interleaved": interleaved, "rotary_embedding_dim": 4, "num_heads": 2, "opset": 23}
    check_each_lowering(*single("RotaryEmbedding", shape, (2, 3, 2), (2, 3, 2), **attrs))


@pytest.mark.parametrize("dtype", [np.uint8, np.int8])
@pytest.mark.parametrize(
    ("shape", "attrs"),
    [((), {}), ((4,), {}), ((5,), {"axis": -1}), ((2, 4, 3, 3), {"axis": 3, "block_size": 2})],
)
@pytest.mark.parametrize("given", [np.asarray, Live])
def test_quantization(dtype, shape, attrs, given):
    scale, zero = given(np.abs(normal(*shape)) / 50), given(bytes_of(*shape, dtype=dtype))
    whole = Live(bytes_of(*IMAGE, dtype=dtype))
    check_each_lowering(*single("QuantizeLinear", IMAGE, scale, zero, opset=21, **attrs))
    check_each_lowering(*single("DequantizeLinear", whole, scale, zero, opset=21, **attrs))


@pytest.mark.parametrize("x", [np.zeros(3), [1, 2, 3], [-1, -2, -7]])
def test_dynamic_quantization_of_one_sided_data(x):
    check_each_lowering(*single("DynamicQuantizeLinear", Live(np.float32(x)), results=3))


def test_quantized_layers_with_a_scale_a_channel():
    scale, bias = np.abs(SCALE) / 20, np.int32([900, -700, 5, 0])
    check_each_lowering(*quantized("QLinearMatMul", (2, 5, 3), (3, 4), scale=scale))
    conv = quantized("QLinearConv", IMAGE, (4, 2, 2, 2), bias, scale=scale, group=2, pads=[1] * 4)
    check_each_lowering(*conv)
    assert kinds(check("onnx@13", *conv)) == ["QLinearConv"]
