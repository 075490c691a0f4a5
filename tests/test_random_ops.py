"""Random ops stay where a runtime draws, and elsewhere take their noise from an added input."""

import numpy as np
import pytest
from support import assert_close, compiled, kinds, normal, parse, run, runner

import onnxc

OPENCV = "opencv-dnn@4.5.4"
SAMPLED = "g (float[n,3] x) => (float[n,3] y) { [draw] r = %s(x) y = Add(x, r) }"
CHOICE = "g (float[1,4] x) => (y) { y = Multinomial<sample_size = 4000>(x) }"
CHANCES = np.float32([[0.5, 0, 0.2, 0.3]])


@pytest.mark.parametrize(
    ("op", "name", "scale", "offset"),
    [
        ("RandomNormalLike<mean = 1.0, scale = 2.0>", "draw_normal", 2, 1),
        ("RandomUniformLike<low = -1.0, high = 3.0>", "draw_uniform", 4, -1),
    ],
)
def test_noise_becomes_an_input_that_is_verified_and_explained(op, name, scale, offset):
    runner(OPENCV)
    result = onnxc.compile(parse(SAMPLED % op), OPENCV, require_runtime=True)
    (noise,) = result.noise_inputs
    assert (noise.name, noise.shape) == (name, ("n", 3))
    feeds = {"x": normal(5, 3)}
    exec(noise.code, {"feeds": feeds, "numpy": np, "n": 5})
    want = feeds["x"] + feeds[name] * scale + offset
    assert_close(run(OPENCV, result.model, feeds, [(5, 3)]), [want])


def drawn(target, model, x, shape):
    compilation = compiled(target, model)
    feeds = {"x": x}
    for name, type in compilation.signature.inputs[1:]:
        feeds[name] = np.random.default_rng(0).random(type.shape, np.float32)
    return run(target, compilation.model.to_proto(), feeds, [shape])[0]


@pytest.mark.parametrize("target", [OPENCV, "opencv-dnn@5.1.0", "barracuda@3.0.0", "tf"])
def test_classes_and_coins_are_drawn_by_their_chances(target):
    """Each limit is over six standard deviations."""
    runner(target)
    with np.errstate(divide="ignore"):
        classes = drawn(target, parse(CHOICE), np.log(CHANCES).clip(-1e4), (1, 4000))
    shares = np.bincount(classes.astype(int).ravel(), minlength=4) / 4000
    assert shares[1] == 0 and abs(shares - CHANCES).max() < 0.05
    model = parse("g (float[4000,4] x) => (y) { y = Bernoulli(x) }")
    coins = drawn(target, model, CHANCES.repeat(4000, 0), (4000, 4))
    assert abs(coins.mean(0) - CHANCES).max() < 0.05


@pytest.mark.parametrize("target", ["barracuda@2.0.0", "barracuda@3.0.0", "tf"])
def test_a_runtime_that_draws_keeps_its_inputs_and_a_free_batch(target):
    runner(target)
    compilation = compiled(target, parse(SAMPLED % "RandomNormalLike<scale = 2.0, seed = 1.5>"))
    assert len(compilation.signature.inputs) == 1 and "RandomNormalLike" in kinds(compilation)
    x = normal(2000, 3)
    noise = run(target, compilation.model.to_proto(), {"x": x}, [x.shape])[0].reshape(x.shape) - x
    assert abs(noise.mean()) < 0.2 and abs(noise.std() - 2) < 0.2


def test_a_draw_on_each_trip_of_a_loop_is_not_frozen_into_one():
    text = """g (float[3] x, int64 trips) => (float[3] y) {
        y = Loop(trips, , x) <body = b (int64 i, bool c, float[3] v) => (bool d, float[3] w) {
            d = Identity(c) r = RandomNormalLike(v) w = Add(v, r)
        }>
    }"""
    with pytest.raises(onnxc.LegalizationError):
        compiled(OPENCV, parse(text))
