"""What Barracuda's reference backend computes rightly, and another does not.

The meaning is held to onnxruntime, and each backend runs where a worker is set.
"""

import numpy as np
import pytest
from support import Live, check, check_runs, compiled, ints, kinds, normal, single
from test_opencv import IMAGE, graph

import onnxc
from onnxc.dialects.barracuda import BARRACUDA

BACKENDS = ("CSharp", "CSharpBurst", "Compute", "ComputePrecompiled")
RUNTIMES = ["onnxruntime", *(f"barracuda@{r}/{b}" for r in BARRACUDA.releases for b in BACKENDS)]
INFINITE = Live(np.resize(np.float32([-np.inf, -1, 2]), (2, 96)))
LONG = 262_144
MULTIPLES = Live(np.arange(-200, 200) * 41)

FAULTS = {
    "prelu by channel": single("PRelu", (1, 3, 4, 5), normal(3, 1, 1)),
    "depthwise line with pads": single("Conv", (1, 4, 9), normal(4, 1, 3), group=4, pads=[1, 1]),
    "pool with a top pad alone": single(
        "MaxPool", (1, 2, 6, 6), kernel_shape=[3, 3], pads=[1, 0, 1, 0]
    ),
    "pads wider than the image": single("Conv", (1, 2, 2, 2), normal(3, 2, 7, 7), pads=[3] * 4),
    "softmax of a vector": single("Softmax", (7,)),
    "relu of minus infinity": single("Relu", INFINITE),
    "leaky relu of minus infinity": single("LeakyRelu", INFINITE, alpha=0.1),
    "sum that broadcasts its first operand": single("Sum", (1, 3, 1, 1), *[(2, 3, 5, 7)] * 2),
    "asinh of large negatives": single("Asinh", Live(np.float32([[-3e4, -5e3, 2]]))),
    "softplus of large values": single("Softplus", Live(np.float32([[-30, 0, 200]]))),
    "whole quotients": single("Div", MULTIPLES, ints(41)),
    "no remainders": single("Mod", MULTIPLES, ints(41)),
    "oblong global pool": single("GlobalAveragePool", (1, 2, 8, 24)),
    "negative global maximum": single("GlobalMaxPool", Live(normal(1, 2, 3, 3) - 9)),
    "tail of a reduction": single("ReduceMax", Live(np.float32([range(258)])), axes=[1], opset=11),
    "reduction with many results": single("ReduceMax", (1, 2, 257, 257), axes=[1], opset=11),
    "negative odd power": single("Pow", Live(np.float32([[-2, 3]])), np.float32(-11)),
    "zero to the zero": single("Pow", Live(np.float32([[0, 2]])), Live(np.float32([[0, 3]]))),
    "linear doubling of a batch": single(
        "Resize", (2, 2, 5, 5), None, np.float32([1, 1, 2, 2]), mode="linear"
    ),
    "local response norm": single("LRN", (1, 6, 3, 3), size=3, alpha=0.5),
    "flatten": single("Flatten", (2, 3, 4, 5)),
    "padded kernel of one pixel": single("Conv", (1, 16, 4, 4), normal(64, 16, 1, 1), pads=[1] * 4),
    "product in whole tiles": single("MatMul", (2, 8, 16), normal(16, 64)),
    "dense layer in whole tiles": graph(
        "float[2,16,8] x", "p = MatMul(x, w) y = Add(p, k)", w=(8, 96), k=(96,)
    ),
    "instance norm at a large mean": single(
        "InstanceNormalization", Live(normal(1, 2, 4, 4) + 300), normal(2), normal(2)
    ),
    "sign of rank 5": single("Sign", (2, 3, 4, 2, 2)),
    "expansion that lists a 1": graph(IMAGE, "e = Expand(x, s) y = Mul(e, e)", s=ints(1, 1, 6, 6)),
    "sum along a long axis": single("Add", (1, LONG), (1, 1)),
    "reshape to a long axis": single("Reshape", (1, 4, 256, 256), ints(1, -1)),
    "global pool of a batch": single("GlobalAveragePool", (3, 2, 4, 4)),
    "view of a shared choice": graph(
        "float[1,1,1,1] x, float[1,8] z",
        """c = Greater(x, k) n = Cos(x) a = Where(c, x, n) y = Reshape(a, s) e = Exp(z)
        t = Tanh(a) u = Sin(t) w = Add(u, a) v = Add(w, e)""",
        "y v",
        k=np.float32(0),
        s=ints(1),
    ),
    "view of a choice among vectors": graph(
        "float[6] x", "a = Sign(x) y = Reshape(a, s)", s=ints(2, 3)
    ),
    "view after a concat": graph(
        "float[2,3] x", "c = Concat<axis = 1>(x, x) a = Abs(c) y = Reshape(a, s)", s=ints(3, 4)
    ),
}


def is_called_fine(model):
    return onnxc.check(model, "barracuda").ok


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("fault", FAULTS)
def test_fault_is_cured(runtime, fault):
    check("barracuda", *FAULTS[fault], on=runtime)


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_a_reshaped_choice_is_right_in_later_runs(runtime):
    body = "past = Greater(place, length) a = Where(past, low, x) y = Softmax(a) v = Identity(z)"
    inputs = "float[2] x, int64[2] place, int64[1] length, float[3] z"
    model, feeds = graph(inputs, body, "y v", low=np.float32(-np.inf))
    check_runs("barracuda", model, [feeds | {"length": ints(1)}] * 3, on=runtime)


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_a_reshape_after_a_concat_is_right_in_later_runs(runtime):
    body = """least, at = TopK<axis = 0, largest = 0>(x, one) place = Cast<to = 1>(at)
        y = Add(least, place) c = Concat<axis = 0>(w, a, b)
        g = Gather<axis = 1>(c, i) v = Max(g, g)"""
    inputs = "float[n,32] a, float[n,32] b, float[n,8,2,2] x"
    model, _ = graph(inputs, body, "y v", one=ints(1), w=(1, 32), i=np.int64(12))
    runs = [
        {"a": normal(n, 32), "b": normal(n, 32, seed=1), "x": normal(n, 8, 2, 2)}
        for n in (1, 1, 8, 3) * 2
    ]
    check_runs("barracuda", model, runs, on=runtime)


@pytest.mark.parametrize("fault", FAULTS)
def test_fault_is_not_called_fine(fault):
    assert not is_called_fine(FAULTS[fault][0])


@pytest.mark.parametrize(
    ("body", "stays"),
    [
        ("a = Conv(x, w)", True),
        ("c = Conv(x, w) t = Tanh(x) a = Add(c, t)", True),
        ("c = Conv(x, w) a = Log(c)", False),
        ("c = Conv(x, w) a = Add(c, x)", False),
    ],
)
def test_relu_stays_where_it_meets_no_infinity(body, stays):
    model, _ = graph(IMAGE, f"{body} y = Relu(a)", w=(4, 4, 1, 1))
    assert ("Relu" in kinds(compiled("barracuda", model))) == stays


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_one_worker_takes_images_whose_sizes_hash_alike(runtime):
    model, _ = graph("float[1,2,h,w] x", "y = Conv<pads=[1,1,1,1]>(x, k)", k=(3, 2, 3, 3))
    runs = [{"x": normal(1, 2, *sides)} for sides in ((4, 4), (8, 8), (3, 5), (5, 3))]
    check_runs("barracuda", model, runs, on=runtime)
    assert not is_called_fine(model)


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("kind", ["ReduceMean", "ReduceMax"])
def test_a_free_length_loses_no_tail(runtime, kind):
    model, _ = graph("float[1,length] x", f"y = {kind}<axes=[1]>(x)")
    runs = [{"x": np.float32([range(length)]) ** 4} for length in (5, 257, 515)]
    check_runs("barracuda", model, runs, on=runtime)


def advice_on(inputs, body, **weights):
    result = compiled("barracuda", graph(inputs, body, **weights)[0])
    return " ".join(BARRACUDA.advice(list(result.module.ops)))


def test_the_limit_on_a_free_size_is_told():
    assert "length ≤ 262,140" in advice_on("float[1,2,length] x", "y = Mul(x, k)", k=(2, 1))
    assert not advice_on("float[batch,2,3] x", "y = Mul(x, k)", k=(2, 1))


def test_a_batched_product_is_said_not_to_be_for_csharp():
    assert "CSharp" in advice_on("float[2,3,4] a, float[2,4,5] b", "y = MatMul(a, b)")
    assert not advice_on("float[3,4] a, float[4,5] b", "y = MatMul(a, b)")
