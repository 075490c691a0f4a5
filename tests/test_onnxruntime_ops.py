"""onnxruntime's fused ops, against onnxruntime itself."""

from functools import partial

import numpy as np
import pytest
from support import Live, check, compiled, normal, single

from onnxc.dialects.errors import LegalizationError

fused = partial(single, domain="com.microsoft")


def quantized(*shape, given=Live):
    """An operand with its scale and zero point."""
    whole = np.random.default_rng(shape).integers(256, size=shape).astype(np.uint8)
    return given(whole), np.float32(0.0213), np.uint8(121)


TOKENS, IMAGE, ROW = (2, 3, 4), (2, 4, 5, 5), normal(4)
OUT = np.float32(0.0371), np.uint8(99)
PROJECTION = TOKENS, normal(4, 12), normal(12)
FLAGS, IDS = Live(np.int32([[1, 1, 0], [1, 0, 0]])), Live(np.int32([[4, 0, 2], [1, 1, 3]]))
X, W = quantized(3, 4), quantized(4, 4, given=np.asarray)
WINDOW = {"kernel_shape": [3, 3], "pads": [1] * 4}

NIBBLES = np.random.default_rng(0).integers(256, size=(3, 2, 8)).astype(np.uint8)
FEW_BITS = {"K": 24, "N": 3, "bits": 4, "block_size": 16}
GATES = np.random.default_rng(0).integers(-60, 60, (2, 2, 4, 16)).astype(np.int8)
STEPS = np.float32([0.01, 0.02]), np.int8([0, 0])
CACHE, LENGTHS = (2, 1, 5, 16), (Live(np.int32([5, 3])), Live(np.int32(6)))
GROUPED = {"num_heads": 2, "kv_num_heads": 1}

CASES = [
    fused("MatMulNBits", (2, 24), NIBBLES, normal(6), **FEW_BITS),
    fused("MatMulNBits", (2, 24), NIBBLES, normal(6), NIBBLES[:, 0, 0], **FEW_BITS),
    fused(
        "QAttention",
        quantized(*TOKENS)[0],
        quantized(4, 12, given=np.asarray)[0],
        normal(12),
        *(X[1], W[1], None, X[2], W[2]),
        num_heads=2,
    ),
    fused(
        "DynamicQuantizeLSTM",
        *(TOKENS, *GATES, normal(2, 32), None, None, None, None, *STEPS, *STEPS),
        hidden_size=4,
        direction="bidirectional",
        results=3,
    ),
    fused(
        "GroupQueryAttention",
        *((2, 1, 32), (2, 1, 16), (2, 1, 16), CACHE, CACHE, *LENGTHS),
        results=3,
        **GROUPED,
    ),
    fused("FusedConv", IMAGE, normal(4, 4, 3, 3), ROW, IMAGE, activation="Relu", **WINDOW),
    fused("FusedConv", IMAGE, normal(2, 4, 1, 1), activation="Clip", activation_params=[0.0, 1.0]),
    fused("FusedGemm", (3, 4), (4, 4), ROW, transB=1, activation="LeakyRelu", activation_alpha=0.2),
    fused("FusedMatMul", TOKENS, TOKENS, transB=1, alpha=0.3),
    fused("FusedMatMul", (3, 2, 4), (2, 3, 5), transA=1, transBatchA=1),
    fused("Gelu", TOKENS),
    fused("BiasGelu", TOKENS, ROW),
    fused("FastGelu", TOKENS, ROW),
    fused("QuickGelu", TOKENS),
    fused("SkipLayerNormalization", TOKENS, TOKENS, ROW, -ROW, 2 * ROW, results=4, epsilon=0.1),
    fused("SkipSimplifiedLayerNormalization", TOKENS, (3, 4), ROW, -ROW, results=4, epsilon=0.1),
    single("SimplifiedLayerNormalization", TOKENS, ROW, opset=13),
    single("LayerNormalization", TOKENS, ROW, ROW, opset=11),
    fused(
        "EmbedLayerNormalization",
        *(IDS, FLAGS, normal(5, 4), normal(6, 4), normal(2, 4), ROW, -ROW, FLAGS),
        results=3,
    ),
    fused("Attention", *PROJECTION, FLAGS, num_heads=2),
    fused("Attention", *PROJECTION, Live(np.int32([3, 1])), None, (2, 2, 3, 3), num_heads=2),
    fused(
        "Attention", *PROJECTION, None, (2, 2, 2, 5, 2), num_heads=2, unidirectional=1, results=2
    ),
    fused("Attention", *PROJECTION, num_heads=2, qkv_hidden_sizes=[2, 2, 8], scale=0.3),
    fused("MultiHeadAttention", (2, 5, 4), TOKENS, (2, 3, 6), normal(14), FLAGS, num_heads=2),
    fused(
        "MultiHeadAttention",
        *(TOKENS, TOKENS, TOKENS, None, None, None, (2, 2, 4, 2), (2, 2, 4, 2)),
        num_heads=2,
        unidirectional=1,
        results=3,
    ),
    fused("QuantizeLinear", TOKENS, *OUT),
    fused("DequantizeLinear", *X),
    fused("DynamicQuantizeMatMul", TOKENS, *W, ROW),
    fused("MatMulIntegerToFloat", X[0], W[0], X[1], np.abs(ROW), X[2], np.uint8([1, 2, 3, 4]), ROW),
    fused("QGemm", *X, *W, np.int32([500, -900, 0, 7]), *OUT, transB=1, alpha=0.5),
    fused("QGemm", *X, *W),
    fused("QLinearAdd", *X, *quantized(4), *OUT),
    fused("QLinearMul", *X, *quantized(4), *OUT),
    fused("QLinearConcat", *OUT, *X, *W, axis=0),
    fused("QLinearSigmoid", *X, *OUT),
    fused("QLinearLeakyRelu", *X, *OUT, alpha=0.2),
    fused("QLinearSoftmax", *X, np.float32(1 / 256), np.uint8(0), axis=-1, opset=13),
    fused("QLinearAveragePool", *quantized(*IMAGE), *OUT, **WINDOW),
    fused("QLinearGlobalAveragePool", *quantized(*IMAGE), *OUT, channels_last=1),
    fused("QLinearConv", *quantized(*IMAGE), *quantized(2, 5, 1, 1), *OUT, channels_last=1),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0].graph.name)
def test_fused_op(case):
    model, feeds = case
    if model.graph.name == "QLinearSoftmax":  # `single` takes its attribute for the model's opset
        model.graph.node[0].attribute.add(name="opset", i=13, type="INT")
    check("onnx@21", model, feeds)


@pytest.mark.parametrize("attribute", ["do_rotary", "window"])
def test_an_unhandled_attribute_is_refused(attribute):
    model, _ = fused("Attention", *PROJECTION, num_heads=2, **{attribute: 1})
    with pytest.raises(LegalizationError, match=attribute):
        compiled("onnx@21", model)
