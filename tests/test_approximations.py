"""Each stated error bound, at the edges of its domain, on releases that lack the function."""

import math

import numpy as np
import pytest
from support import Live, assert_close, compiled, normal, on_onnxruntime, parse, run, single

from onnxc.emitting.model import emit_standard
from onnxc.verification.subgraphs import in_standard_ops

OLD = ["opencv-dnn@4.4.0", "opencv-dnn@4.5.4"]
INF, NAN = math.inf, math.nan


def computed(target, op_type, *arrays, on=None, **attrs):
    operands = [x if isinstance(x, np.ndarray) and x.ndim == 0 else Live(x) for x in arrays]
    model, feeds = single(op_type, *operands, **attrs)
    result = compiled(target, model).model.to_proto()
    return run(on or target, result, feeds, [arrays[0].shape])[0].ravel()


def floats(*parts):
    return np.concatenate([np.ravel(part) for part in parts]).astype(np.float32)


def exactly(function, x):
    with np.errstate(all="ignore"):
        return function(x.astype(np.float64))


@pytest.mark.parametrize("target", OLD)
@pytest.mark.parametrize(
    ("op_type", "function", "x", "bound"),
    [
        ("Sin", np.sin, floats(np.linspace(-7, 7, 4001), np.linspace(-5e4, 5e4, 4001)), 2e-6),
        ("Cos", np.cos, floats(np.linspace(-7, 7, 4001), np.linspace(-5e4, 5e4, 4001)), 2e-6),
        ("Erf", np.vectorize(math.erf), floats(np.linspace(-6, 6, 4001), 1e30, -INF, INF), 1e-6),
        ("Atan", np.arctan, floats(np.linspace(-9, 9, 4001), 1e30, -INF, INF), 2e-6),
        ("Asin", np.arcsin, floats(np.linspace(-1, 1, 4001)), 2e-6),
        ("Acos", np.arccos, floats(np.linspace(-1, 1, 4001)), 2e-6),
    ],
)
def test_absolute_error(target, op_type, function, x, bound):
    assert np.abs(computed(target, op_type, x) - exactly(function, x)).max() < bound


@pytest.mark.parametrize("target", OLD)
def test_erf_reaches_its_limits(target):
    x = floats(-1e30, -10, -4, 4, 10, 1e30)
    np.testing.assert_array_equal(computed(target, "Erf", x), np.sign(x))


@pytest.mark.parametrize("target", OLD)
def test_the_tail_of_gelu_does_not_grow_with_its_input(target):
    x = floats(-1e6, -1e3, -10)
    assert np.abs(computed(target, "Gelu", x, opset=20)).max() < 1e-6


@pytest.mark.parametrize("target", OLD)
def test_log(target):
    x = floats(np.geomspace(1e-36, 1e36, 4001), np.linspace(0.9, 1.1, 401))
    np.testing.assert_allclose(computed(target, "Log", x), exactly(np.log, x), 1e-6, 1e-6)
    x = floats(1.2e-38, 3.4e38, 0, -1, INF, NAN)
    np.testing.assert_allclose(computed(target, "Log", x), exactly(np.log, x), 1e-4)


def test_exp_keeps_its_relative_error_in_the_tails():
    x = floats(np.linspace(-85, 85, 4001), -INF, INF)
    np.testing.assert_allclose(computed(OLD[0], "Exp", x), exactly(np.exp, x), 1e-6)


@pytest.mark.parametrize("target", OLD)
def test_pow(target):
    x, y = floats(0, 0, -2, -2, -2, 3, 1e-3, 50), floats(0, 2, 3, 2, 0.5, -1.5, 7, 10.5)
    with np.errstate(invalid="ignore"):
        np.testing.assert_allclose(computed(target, "Pow", x, y), x**y, 2e-5)


@pytest.mark.parametrize("target", OLD)
@pytest.mark.parametrize(
    ("op_type", "function"),
    [("Floor", np.floor), ("Ceil", np.ceil), ("Round", np.rint), ("Sign", np.sign)],
)
def test_rounding_is_exact(target, op_type, function):
    edges = floats(
        0,
        1e-40,
        1e-20,
        0.49999997,
        0.5,
        1.5,
        2.5,
        2**22 - 0.5,
        2**23 - 0.5,
        2**23 + 1,
        2**24,
        1e30,
        INF,
    )
    x = floats(edges, -edges, normal(200) * 50)
    np.testing.assert_array_equal(computed(target, op_type, x), function(x))


# No subnormal number is among these: from 4.6.0 on, OpenCV reads one as zero.
SPECIAL = floats(-INF, -3.4028235e38, -1, -1e-37, 0, 1e-30, 1, 1.0000001, 3.4028235e38, INF, NAN)
EVERY_RELEASE = ["4.4.0", "4.5.4", "4.6.0", "4.8.1", "4.10.0", "4.14.0", "5.1.0"]
TARGETS = [(f"opencv-dnn@{release}", None) for release in EVERY_RELEASE]
TARGETS += [("opencv-dnn", f"opencv-dnn@{release}") for release in EVERY_RELEASE]
TARGETS += [("barracuda", "barracuda@2.0.0"), ("barracuda", "barracuda@3.0.0")]


@pytest.mark.parametrize(("target", "on"), TARGETS)
def test_comparisons_hold_for_infinities_and_nan(target, on):
    x, y = (floats(grid) for grid in np.meshgrid(SPECIAL, SPECIAL))
    for op_type, function in dict(
        Greater=np.greater, LessOrEqual=np.less_equal, Equal=np.equal
    ).items():
        np.testing.assert_array_equal(
            computed(target, op_type, x, y, on=on), function(x, y), op_type
        )
    np.testing.assert_array_equal(computed(target, "IsNaN", x, on=on), np.isnan(x))
    np.testing.assert_array_equal(computed(target, "IsInf", x, on=on), np.isinf(x))


@pytest.mark.parametrize(
    ("batch", "body"),
    [
        *((batch, "m = IsNaN(x) y = Where(m, half, x)") for batch in "1n"),
        *((batch, "m = Greater(x, half) y = Cast<to = 1>(m)") for batch in "1n"),
        ("1", "y = Concat<axis = 3>(x, block)"),
        ("1", "y = Where(mask, half, x)"),
        ("n", "s = Shape<end = 1>(x) y = Cast<to = 1>(s)"),
    ],
)
def test_no_result_needs_a_clip_to_drop_nan(batch, body):
    """onnxruntime's Clip keeps a NaN, as OpenCV 5's does on arm64."""
    x = np.resize(SPECIAL[::-1], (1, 3, 2, 4))
    constants = {"half": np.float32(0.5), "block": (1, 3, 2, 2), "mask": np.isnan(x)}
    model = parse(f"g (float[{batch},3,2,4] x) => (float[] y) {{ {body} }}", 17, **constants)
    result, want = compiled("opencv-dnn@4.4.0+", model), on_onnxruntime(model, {"x": x})
    meaning = emit_standard(in_standard_ops(result.graph), 17).to_proto()
    assert_close(on_onnxruntime(meaning, {"x": x}), want)
    for on in ("opencv-dnn@4.4.0", "opencv-dnn@4.14.0", "opencv-dnn@5.1.0"):
        assert_close(run(on, result.model.to_proto(), {"x": x}, [want[0].shape]), want)


@pytest.mark.parametrize(("target", "on"), TARGETS)
def test_where_passes_infinities_and_drops_the_other_branch(target, on):
    chosen, other = (floats(grid) for grid in np.meshgrid(SPECIAL[:-1], SPECIAL))
    holds = np.arange(chosen.size) % 2 == 0
    x, y = np.where(holds, chosen, other), np.where(holds, other, chosen)
    np.testing.assert_array_equal(computed(target, "Where", holds, x, y, on=on), chosen)


@pytest.mark.parametrize("target", OLD)
@pytest.mark.parametrize("divisor", [3, 7, 49, -41])
def test_integer_division_is_exact_up_to_2_to_the_24(target, divisor):
    x = np.concatenate([np.arange(-500, 500), 2**24 - np.arange(500)])
    quotient = computed(target, "Div", x, np.array(divisor))
    np.testing.assert_array_equal(quotient, np.trunc(x / divisor))
