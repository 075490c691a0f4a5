"""Verification is not fooled by a runtime that is wrong, nor by one that only rounds otherwise."""

import sys
from pathlib import Path

import numpy as np
import pytest
from commands import onnxc as command
from commands import saved
from support import normal, on_onnxruntime, parse

import onnxc
from onnxc.compilation import Source
from onnxc.files.reader import load_model
from onnxc.verification.expectation import Expectation, reference_runtime
from onnxc.verification.settings import Settings

pytestmark = pytest.mark.usefixtures("folder")

ZEROS = "np.zeros_like(y)"
USUAL = {"x": normal(64)}
one = np.float32


def verified(model, formula="y", **options):
    """On onnxruntime, with each output replaced by the formula."""
    runner = [sys.executable, str(Path(__file__).with_name("faulty_runner.py")), "right", formula]
    return onnxc.compile(model, "onnx@18", runner=runner, **options).verification


def is_caught(model, formula, **options):
    try:
        verified(model, formula, **options)
    except onnxc.Mismatch:
        return True
    return False


@pytest.fixture(scope="module")
def seeded():
    """The trials that a model is given."""
    settings = Settings(None, None, False, None, 60, None, False)
    with reference_runtime(60) as onnxruntime:
        yield lambda model: Expectation(Source(load_model(model)), onnxruntime, settings).trials


def drawn(trials, place=0):
    return {int(n) for trial in trials for n in trial.inputs[place].flat}


@pytest.mark.parametrize(
    "body",
    [
        "s = Sub(x, k)  y = Sigmoid(s)",
        "s = Add(x, k)  y = Tanh(s)",
        "s = Sub(x, k)  y = Relu(s)",
        "s = Greater(x, k)  y = Cast<to=1>(s)",
        "m = ReduceMean(x)  s = Add(m, k)  y = Sign(s)",
    ],
)
def test_other_inputs_are_drawn_for_a_blank_or_constant_output(body):
    model = parse(f"g (float[64] x) => (float[N] y) {{ {body} }}", k=one(25))
    found = verified(model)
    assert (found.check, found.warnings) == ("runtime", ())
    assert is_caught(model, f"np.full_like(y, {float(on_onnxruntime(model, USUAL)[0][0])})")


def test_given_inputs_that_give_zeros_verify_nothing():
    text = "g (float[64] x) => (float[64] y) { s = Sub(x, k)  y = Sigmoid(s) }"
    given = verified(parse(text, k=one(25)), ZEROS, inputs=USUAL)
    assert given.check == "none" and "blank on the given inputs" in given.warnings[0]


@pytest.mark.parametrize(("op", "fault"), [("Greater", "blank"), ("Less", "constant")])
def test_it_is_said_when_no_inputs_serve(op, fault):
    found = verified(parse(f"g (float[8] x) => (bool[8] y) {{ y = {op}(x, k) }}", k=one(1e30)))
    assert found.check == "none" and f"'y' is {fault} on every seeded input" in found.warnings[0]


def test_an_output_that_is_meant_to_be_constant_needs_no_warning():
    text = "g (float[8] x) => (float[8] y, float z) { y = Relu(x)  z = Identity(k) }"
    found = verified(parse(text, k=one(0)))
    assert (found.check, found.warnings) == ("runtime", ())


def test_a_large_value_hides_no_error_in_the_others():
    text = "g (float[64] x) => (float[64] y) { y = Mul(x, k) }"
    model = parse(text, k=one([1e9] + [1] * 63))
    assert is_caught(model, "y + 0.1")
    assert not is_caught(model, "y * 1.0001")


@pytest.mark.parametrize(
    ("type", "low", "high"),
    [("int8", -128, 127), ("uint8", 0, 255), ("uint16", 0, 65535), ("int64", -2048, 2048)],
)
@pytest.mark.parametrize("size", [1, 50])
def test_integers_cover_their_range(seeded, type, low, high, size):
    numbers = drawn(seeded(parse(f"g ({type}[{size}] i) => (float[N] y) {{ y = Cast<to=1>(i) }}")))
    assert (min(numbers), max(numbers)) == (low, high) and 0 in numbers


def test_each_integer_stays_valid_for_its_use(seeded):
    text = """g (int64[40] i, int64[40] d, int64[40] t, int64[1] n)
        => (float[40,2] y, int64[40] q, bool[40] e, float[N] r) {
        y = Gather(w, i)  q = Div(t, d)  e = Equal(t, pad)  r = Expand(k, n) }"""
    trials = seeded(parse(text, w=(3, 2), pad=np.int64(50256), k=one(1)))
    assert drawn(trials, 0) == {-3, -2, -1, 0, 1, 2}
    assert 0 not in drawn(trials, 1) and max(drawn(trials, 1)) == 2048
    assert 50256 in drawn(trials, 2)
    assert max(drawn(trials, 3)) == 5


def test_indices_follow_a_free_size(seeded):
    trials = seeded(
        parse("g (float[1,T] x, int64[40] i) => (float[1,40] y) { y = Gather<axis=1>(x, i) }")
    )
    assert {trial.sizes["T"] for trial in trials} == {32, 96, 5, 1}
    assert all(trial.inputs[1].max() == trial.sizes["T"] - 1 for trial in trials)


def test_flags_meet_in_every_way(seeded):
    text = "g (bool a, float[4] x, bool b) => (float[4] y) { t = Where(a,x,k)  y = Where(b,t,w) }"
    trials = seeded(parse(text, k=one(1), w=(4,)))
    assert len({(bool(trial.inputs[0]), bool(trial.inputs[2])) for trial in trials}) == 4


@pytest.mark.parametrize("name", ["past + seq", "seq+past", "total", "past + 1"])
def test_a_mask_is_as_long_as_what_it_masks(seeded, name):
    text = """g (float[1,past] a, float[1,seq] b, float[1,m] mask) => (float[1,n] y) {
        all = Concat<axis=1>(a, b)  y = Mul(all, mask) }"""
    model = parse(text)
    model.graph.input[2].type.tensor_type.shape.dim[1].dim_param = name
    sizes = [trial.sizes for trial in seeded(model)]
    assert len(sizes) == 4 and all(each[name] == each["past"] + each["seq"] for each in sizes)


def test_a_size_that_only_its_name_explains(seeded):
    model = parse("g (float[n] a, float[m] b) => (float[k] y) { y = Concat<axis=0>(a, b) }")
    model.graph.input[1].type.tensor_type.shape.dim[0].dim_param = "2*n + 1"
    assert {trial.inputs[1].size - 2 * trial.inputs[0].size for trial in seeded(model)} == {1}


def test_free_sizes_change_on_one_loaded_model():
    model = parse("g (float[N,T] x) => (float[N,T] y) { y = Tanh(x) }")
    assert is_caught(model, "y + bool(job.get('again'))")
    assert is_caught(model, "y + (y.shape[1] == 1)")


def test_a_random_op_disables_only_what_depends_on_it():
    text = """g (float[9] x) => (float[9] noisy, float[9] y) {
        r = RandomNormalLike(x)  noisy = Add(x, r)  y = Tanh(x) }"""
    model = parse(text)
    found = verified(model, "y + (name == 'noisy')")
    assert found.check == "runtime" and found.description.endswith("nothing is proven of 'noisy'")
    assert is_caught(model, "y + (name == 'y')")
    del model.graph.output[1]
    assert verified(model, ZEROS).check == "none"


def image_filter(tail):
    text = f"""g (uint8[1,3,64,64] x) => (uint8[1,8,64,64] y) {{
        f = Cast<to=1>(x)  u = Div(f, top)  c = Conv<pads=[1,1,1,1]>(u, w)  s = Sigmoid(c)  {tail}
    }}"""
    return parse(text, top=one(255), step=one(1 / 255), w=normal(8, 3, 3, 3) / 5)


@pytest.mark.parametrize(
    "tail", ["m = Mul(s, top)  y = Cast<to=2>(m)", "y = QuantizeLinear(s, step)"]
)
def test_one_level_at_a_few_near_ties_is_no_mismatch(tail):
    model, few = image_filter(tail), "(np.arange(y.size).reshape(y.shape) % 999 == 0)"
    found = verified(model, f"y + {few}")
    assert (found.check, found.largest_error) == ("runtime", 1)
    assert is_caught(model, f"y + 2 * {few}")
    assert is_caught(model, "y + 1")
    assert onnxc.compile(model, "opencv@4.14", install_runtime=True).verification.check == "runtime"


def on_pixels(nodes):
    text = f"""g (uint8[1,3,32,32] x) => (uint8[1,3,H,W] y) {{
        f = Cast<to=1>(x)  {nodes}  y = Cast<to=2>(m) }}"""
    return parse(text, k=one(255), seven=one(7), scales=one([1, 1, 3, 3]))


DARKER = "y - ((np.arange(y.size).reshape(y.shape) % 50 == 0) & (y > 0))"


@pytest.mark.parametrize(
    "nodes",
    [
        "m = AveragePool<kernel_shape=[3,3]>(f)",
        "m = Div(f, seven)",
        'm = Resize<mode="linear">(f, , scales)',
        "u = Div(f, k)  m = Mul(u, k)",
    ],
)
def test_a_grey_level_that_is_whole_only_by_luck(nodes):
    assert verified(on_pixels(nodes), DARKER).check == "runtime"
    assert is_caught(on_pixels(nodes), "y - 2 * (y > 1)")


@pytest.mark.parametrize("nodes", ["m = Sub(k, f)", "m = Resize(f, , scales)"])
def test_a_grey_level_that_is_exact(nodes):
    assert is_caught(on_pixels(nodes), DARKER)


def test_exact_integers_get_no_such_allowance():
    text = """g (int32[4000] i) => (int32[4000] y) {
        f = Cast<to=1>(i)  m = Mul(f, k)  y = Cast<to=6>(m) }"""
    assert is_caught(parse(text, k=one(3)), "y - (np.arange(y.size) == 7)")


def test_the_tolerance_can_be_set():
    model = parse("g (float[64] x) => (float[64] y) { y = Tanh(x) }")
    assert verified(model, "y * 1.01", tolerance=0.02).check == "runtime"
    assert is_caught(model, "y * 1.0001", tolerance=1e-5)
    assert verified(model, ZEROS, tolerance=2).check == "none"
    flags = ("-t", "onnx@18", saved(model), "-o", "out.onnx", "--tolerance")
    assert "Verified" in command(*flags, "0").out
    for wrong in (["-1"], ["nan"], ["1%"], ["0", "--no-verify"]):
        assert command(*flags, *wrong).code == 2
    with pytest.raises(onnxc.InputError, match="tolerance"):
        onnxc.compile(model, "onnx@18", tolerance=-1)
