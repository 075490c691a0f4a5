"""Builds the small models of the examples: `python models.py NAME OUT.onnx`."""

import sys

import numpy as np
import onnx
from onnx import numpy_helper


def _model(text: str, **shapes: tuple[int, ...]) -> onnx.ModelProto:
    """From ONNX's text syntax, with a seeded weight of each given shape."""
    opsets = '"": 20' + ', "com.example": 1' * ("com.example" in text)
    model = onnx.parser.parse_model(f"<ir_version: 9, opset_import: [{opsets}]>{text}")
    random = np.random.default_rng(0)
    for name, shape in shapes.items():
        weight = random.normal(scale=0.3, size=shape).astype(np.float32)
        model.graph.initializer.append(numpy_helper.from_array(weight, name))
    return model


def upscaler() -> onnx.ModelProto:
    """Doubles an image's size: a plain enlargement, and a learned correction to it."""
    text = """
    upscaler (float[1,3,16,16] image) => (float[1,3,32,32] enlarged)
    <float[4] scales = {1, 1, 2, 2}> {
        [conv1] features = Conv<pads = [1,1,1,1]>(image, w1)
        [relu] active = Relu(features)
        [pool] wide = AveragePool<kernel_shape = [3,3], pads = [1,1,1,1], count_include_pad = 1>(
            active
        )
        [conv2] detail = Conv(wide, w2)
        [shuffle] correction = DepthToSpace<blocksize = 2, mode = "CRD">(detail)
        [enlarge] plain = Resize<
            mode = "nearest", coordinate_transformation_mode = "align_corners"
        >(image, , scales)
        [sum] enlarged = Add(plain, correction)
    }"""
    return _model(text, w1=(8, 3, 3, 3), w2=(12, 8, 1, 1))


def transformer() -> onnx.ModelProto:
    """One encoder layer with two heads, after an embedding."""
    text = """
    transformer (int64[1,8] tokens) => (float[1,8,16] encoded)
    <int64[4] by_head = {1, 8, 2, 8}, int64[3] by_token = {1, 8, 16}, float root = {2.828427}> {
        x = Gather(embedding, tokens)
        normed = LayerNormalization(x, gain, bias)
        qkv = MatMul(normed, w_qkv)
        q, k, v = Split<axis = 2, num_outputs = 3>(qkv)
        q_heads = Reshape(q, by_head)
        k_heads = Reshape(k, by_head)
        v_heads = Reshape(v, by_head)
        scores = Einsum<equation = "bqhd,bkhd->bhqk">(q_heads, k_heads)
        scaled = Div(scores, root)
        weights = Softmax(scaled)
        mixed = Einsum<equation = "bhqk,bkhd->bqhd">(weights, v_heads)
        attended = Reshape(mixed, by_token)
        residual = Add(x, attended)
        wide = MatMul(residual, w_up)
        active = Gelu(wide)
        narrow = MatMul(active, w_down)
        encoded = Add(residual, narrow)
    }"""
    layers = {"w_qkv": (16, 48), "w_up": (16, 32), "w_down": (32, 16)}
    return _model(text, embedding=(100, 16), gain=(16,), bias=(16,), **layers)


def vocoder() -> onnx.ModelProto:
    """Uses com.example.Snake, which custom_op/snake.py declares."""
    text = """
    vocoder (float[1,4,32] mel) => (float[1,8,32] audio) {
        features = Conv<pads = [1,1]>(mel, w)
        audio = com.example.Snake<alpha = 0.5>(features)
    }"""
    return _model(text, w=(8, 4, 3))


def detector() -> onnx.ModelProto:
    """Finds bright squares of 12 pixels: it scores many windows, and keeps the best."""
    text = """
    detector (float[1,1,64,64] image) => (float[N,4] boxes)
    <int64[3] by_box = {1, 1, -1}, int64[1] most = {10}, float[1] overlap = {0.1},
     float[1] least = {0.6}, int64 last = {2}, int64[1] batch = {0}> {
        brightness = AveragePool<kernel_shape = [12,12], strides = [2,2]>(image)
        scores = Reshape(brightness, by_box)
        candidates = Unsqueeze(windows, batch)
        [suppress] kept = NonMaxSuppression(candidates, scores, most, overlap, least)
        places = Gather<axis = 1>(kept, last)
        boxes = Gather(windows, places)
    }"""
    model, starts = _model(text), range(0, 64 - 12 + 1, 2)
    windows = np.array([(x, y, x + 12, y + 12) for y in starts for x in starts], np.float32)
    model.graph.initializer.append(numpy_helper.from_array(windows, "windows"))
    return model


MODELS = {model.__name__: model for model in (upscaler, transformer, vocoder, detector)}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in MODELS:
        sys.exit(f"usage: models.py {{{','.join(MODELS)}}} OUT.onnx")
    onnx.save(MODELS[sys.argv[1]](), sys.argv[2])
