"""Pinning some sizes, making inputs constant, and cutting at the front."""

import numpy as np
import onnx
import pytest
from commands import OLD_OPENCV, onnxc, saved
from support import assert_close, ints, normal, on_onnxruntime, parse

import onnxc as api

TWO_IMAGES = "g (float[n,3,h,w] a, float[n,1,h,w] b) => (y) { y = Concat<axis = 1>(a, b) }"
SCALED = """g (float[1,2,3,3] x, int64[4] sizes, float gain) => (y) {
    large = Resize(x, , , sizes) y = Mul(large, gain)
}"""
PREPROCESSED = """g (uint8[n,4,4,3] pixels) => (y) {
    floats = Cast<to = 1>(pixels) planes = Transpose<perm = [0,3,1,2]>(floats) y = Conv(planes, w)
}"""


def declared(model):
    return {
        x.name: [d.dim_value or d.dim_param for d in x.type.tensor_type.shape.dim]
        for x in model.graph.input
    }


def written(*flags):
    done = onnxc("--target=onnx@18", "in.onnx", "-o", "out.onnx", *flags)
    assert done.code == 0, done.err
    return onnx.load("out.onnx")


@pytest.mark.parametrize(
    "pins", [["a:?,3,8,6"], ["a:?,?,8,?", "b:?,1,?,6"], ["h=8", "w=6"], ["h=8", "b:?,1,8,6"]]
)
def test_a_pin_holds_wherever_its_name_stands_and_the_rest_stays_free(pins, folder):
    saved(parse(TWO_IMAGES))
    result = written(*(f"--input-shape={pin}" for pin in pins))
    assert declared(result) == {"a": ["n", 3, 8, 6], "b": ["n", 1, 8, 6]}


def test_the_api_takes_the_same_pins():
    result = api.compile(
        parse(TWO_IMAGES), "onnx@18", input_shapes={"a": (None, 3, 8, "?"), "w": 6}
    )
    assert declared(result.model)["b"] == ["n", 1, 8, 6]


def test_inputs_become_constants(folder):
    saved(source := parse(SCALED))
    result, x = (
        written("--input-value", "sizes=1,2,6,9", "--input-value=gain=-0.5"),
        normal(1, 2, 3, 3),
    )
    assert declared(result) == {"x": [1, 2, 3, 3]}
    given = {"x": x, "sizes": ints(1, 2, 6, 9), "gain": np.array(-0.5, np.float32)}
    assert_close(on_onnxruntime(result, {"x": x}), on_onnxruntime(source, given))


def test_the_front_is_left_out(folder):
    saved(source := parse(PREPROCESSED, w=(2, 3, 1, 1)))
    result, pixels = (
        written("--start-at", "planes"),
        np.arange(96, dtype="uint8").reshape(2, 4, 4, 3),
    )
    assert declared(result) == {"planes": ["n", 3, 4, 4]}
    planes = np.moveaxis(pixels, 3, 1).astype(np.float32)
    assert_close(
        on_onnxruntime(result, {"planes": planes}), on_onnxruntime(source, {"pixels": pixels})
    )


def test_a_front_that_onnxc_cannot_read_is_left_out_too():
    source = parse("g (float[2] x) => (y) { odd = com.microsoft.Unheard(x) y = Relu(odd) }")
    result = api.compile(source, "onnx@18", start_at=["odd"], input_shapes={"odd": (2,)})
    assert declared(result.model) == {"odd": [2]}


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        (SCALED, ["--input-value=sizes=1,2"], "'sizes', which is int64[4]"),
        (SCALED, ["--input-value=sizes=1,2,3,4.5"], "'sizes', which is int64[4]"),
        (SCALED, ["--input-value=gain=1e99"], "'gain', which is float32[]"),
        (SCALED, ["--input-value=size=1"], "'sizes'"),
        (SCALED, ["--input-value=gain=much"], "much"),
        (SCALED, ["--input-shape=x:?,2,3"], "'x', which is float32[1, 2, 3, 3]"),
        (SCALED, ["--start-at=larg"], "Did you mean 'large'?"),
        (TWO_IMAGES, ["--input-shape=height=8"], "Free sizes: h, n, w"),
        (TWO_IMAGES, ["--input-shape=h=8", "--input-shape=a:?,3,9,?"], "two shapes"),
    ],
)
def test_what_does_not_fit_is_bad_input(text, flags, said, folder):
    saved(parse(text))
    done = onnxc(OLD_OPENCV, "in.onnx", "-o", "out.onnx", *flags)
    assert done.code == 2 and said in done.err and not (folder / "out.onnx").exists()
