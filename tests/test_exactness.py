"""Integers are exact where the runtime has them, and no float loses accuracy in silence."""

import numpy as np
import pytest
from support import Live, check, compiled, ints, normal, on_onnxruntime, parse, run, single

from onnxc import LegalizationError

WITH_INTEGERS = ["opencv-dnn@5.0.0", "opencv-dnn@5.1.0", "tf", "tflite"]
ON_FLOATS = ["opencv-dnn@4.4.0", "opencv-dnn@4.10.0", "opencv-dnn@5.0.0", "opencv-dnn@5.1.0"]
PAST_FLOAT32 = ints(2**24 + 1, -(2**24) - 3, 2**30 + 7, 2**30 + 6, 5, -1)


@pytest.mark.parametrize("target", WITH_INTEGERS)
def test_integer_ops(target):
    nodes = dict(
        quotient="Div(wide, k)",
        floored="Mod(wide, k)",
        remainder="Mod<fmod=1>(x, k)",
        size="Abs(wide)",
        sign="Sign(wide)",
        least="ReduceMin(wide)",
        total="ReduceSum(wide)",
        running="CumSum(wide, axis)",
        place="ArgMax(wide)",
        square="Pow(x, two)",
        bounded="Clip(wide, axis, big)",
    )
    body = " ".join(f"{name} = {node}" for name, node in nodes.items())
    outputs = ", ".join(f"int64[?] {name}" for name in nodes)
    numbers = dict(
        k=ints(-41), m=ints(1009), axis=np.int64(0), two=ints(2), big=np.int64(2**35 + 1)
    )
    model = parse(f"g (int64[6] x) => ({outputs}) {{ wide = Mul(x, m) {body} }}", 14, **numbers)
    x = np.clip(PAST_FLOAT32, -(2**26), 2**26) + ints(0, 0, 1, 0, 0, 0)
    assert not check(target, model, {"x": x}).session.approximations


@pytest.mark.parametrize("op_type", ["Equal", "Sub", "Max"])
def test_a_constant_past_float32_is_refused_where_there_are_no_integers(op_type):
    with pytest.raises(LegalizationError, match=r"above 2\^24"):
        compiled("opencv-dnn@4.14.0", single(op_type, Live(ints(1, 2)), ints(2**24 + 1))[0])


def test_other_integers_are_listed_as_an_approximation():
    model, _ = single("Equal", Live(ints(1, 2)), Live(ints(1, 3)))
    assert "2^24" in " ".join(compiled("opencv-dnn@4.14.0", model).session.approximations.values())


@pytest.mark.parametrize("target", ON_FLOATS)
def test_float64_is_rounded_to_float32_before_it_is_cut_to_an_integer(target):
    model = parse("g (double[2] x) => (int32[2] y) { f = Cast<to=1>(x) y = Cast<to=6>(f) }", 13)
    check(target, model, {"x": np.float64([0.99999999999, 2.5])})


def test_float64_arithmetic_is_listed_as_an_approximation():
    model, _ = single("Add", Live(np.ones(3)), Live(np.ones(3)))
    assert "float64" in " ".join(compiled("tflite", model).session.approximations.values())


@pytest.mark.parametrize("target", ON_FLOATS)
@pytest.mark.parametrize("op_type", ["LayerNormalization", "InstanceNormalization"])
def test_a_norm_of_data_with_a_large_mean(target, op_type):
    x = normal(1, 32, 32) + np.float32(1000)
    exact = x.astype(np.float64)
    want = (exact - exact.mean(-1, keepdims=True)) / np.sqrt(exact.var(-1, keepdims=True) + 1e-5)
    model, feeds = single(op_type, Live(x), np.ones(32, np.float32), np.zeros(32, np.float32))
    check(target, model, feeds, want=[want.astype(np.float32)])


@pytest.mark.parametrize("target", [*ON_FLOATS, "tflite"])
@pytest.mark.parametrize(
    ("op_type", "points"),
    [("Softplus", [-60, -25, -12, 0, 95]), ("Asinh", [-1e6, -300, -1e-4, 1e-3, 1e12])],
)
def test_each_element_is_right_in_the_tails(target, op_type, points):
    model, feeds = single(op_type, Live(np.float32([points])))
    (want,) = on_onnxruntime(model, feeds)
    (got,) = run(target, compiled(target, model).model.to_proto(), feeds, [want.shape])
    np.testing.assert_allclose(got, want, rtol=1e-3)


@pytest.mark.parametrize("target", ["opencv-dnn@4.5.2", "opencv-dnn@4.14.0", "opencv-dnn@5.1.0"])
def test_a_low_integer_power_of_a_large_base(target):
    bases, exponents = np.int64([22, -250, 4000, 77, -1]), np.int64([2, 3, 0, -40, 41])
    check(target, *single("Pow", Live(bases), Live(exponents)))


@pytest.mark.parametrize("release", ["4.13.0", "4.14.0", "5.0.0", "5.1.0"])
def test_a_tanh_that_divides_keeps_its_digits_near_zero(release):
    model = parse("g (float[2,24] x) => (float[2,24] y) { t = Tanh(x) y = Div(x, t) }")
    sizes = np.geomspace(1e-12, 100, 24, dtype=np.float32)
    x = np.stack([sizes, -sizes])
    result = compiled(f"opencv-dnn@{release}", model).model.to_proto()
    (y,) = run(f"opencv-dnn@{release}", result, {"x": x}, [x.shape])
    np.testing.assert_allclose(y, x / np.tanh(x), rtol=2e-5)
