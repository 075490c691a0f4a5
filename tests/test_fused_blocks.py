"""Blocks that OpenCV fuses into one layer, with each way in which a model may depart from them."""

from itertools import product

import numpy as np
import onnx
import pytest
from support import assert_close, check, check_runs, ints, on_onnxruntime, parse, run, seeded_feeds

import onnxc

FUSING = [f"opencv-dnn@{release}" for release in ("4.9.0", "4.14.0", "5.0.0", "5.1.0")]


@pytest.mark.parametrize("target", FUSING)
@pytest.mark.parametrize("shape", [(4, 4), (3, 4), (1, 4, 4), (4, 4, 4), (2, 3, 4), (1, 4, 4, 4)])
def test_a_product_takes_a_bias_of_any_shape(target, shape):
    text = f"g (float{list(shape)} x) => (y) {{ p = MatMul(x, w)\n y = Add(p, b) }}"
    for rank in range(len(shape) + 1):
        for bias in {*product(*((1, size) for size in shape[len(shape) - rank :]))}:
            check(target, parse(text, w=(4, 4), b=bias))


_ATTENTION = """g (float[BATCH,4,16] x, MASK) => (y) {
    q0 = MatMul(x, wq); q1 = Add(q0, bq); q2 = Reshape(q1, heads); q = Transpose<perm=[0,2,1,3]>(q2)
    k0 = MatMul(x, wk); k1 = Add(k0, bk); k2 = Reshape(k1, heads); k = Transpose<perm=[0,2,3,1]>(k2)
    v0 = MatMul(x, wv); v1 = Add(v0, bv); v2 = Reshape(v1, heads); v = Transpose<perm=[0,2,1,3]>(v2)
    s0 = MatMul(q, k); s1 = Div(s0, two); s2 = Add(s1, mask); s = Softmax<axis=-1>(s2)
    o0 = MatMul(s, v); o1 = Transpose<perm=[0,2,1,3]>(o0); y = Reshape(o1, whole)
}"""
_SCORES = "s0 = MatMul(q, k); s1 = Div(s0, two); s2 = Add(s1, mask)"
_UNMASKED = {"Add(s1, mask)": "Identity(s1)"}
_SCALED_APART = {_SCORES: "a = Mul(q, half); b = Mul(k, half); s2 = MatMul(a, b)"}
_HEADS_IN_BATCH = {
    "q2 = Reshape(q1,": "a = Mul(q1, half); q2 = Reshape(a,",
    "[0,2,3,1]": "[0,2,1,3]",
    _SCORES: "q3 = Reshape(q, flat); k3 = Reshape(k, flat); k4 = Transpose<perm=[0,2,1]>(k3);"
    "s2 = MatMul(q3, k4)",
    "o0 = MatMul(s, v)": "v3 = Reshape(v, flat); o = MatMul(s, v3); o0 = Reshape(o, heads)",
}
_STYLES = {
    "masked": {},
    "unmasked": _UNMASKED,
    "scaled apart": _SCALED_APART,
    "scaled first": {
        "q2 = Reshape(q1,": "a = Mul(q1, half); q2 = Reshape(a,",
        "Div(s0, two)": "Identity(s0)",
    },
    "scaled by a product": {"Div(s0, two)": "Mul(s0, half)"},
    "heads in the batch": _HEADS_IN_BATCH,
}
_DEPARTURES = {
    "none": {},
    "no key bias": {"Add(k0, bk)": "Identity(k0)"},
    "no query bias": {"Add(q0, bq)": "Identity(q0)"},
    "no biases": {f"Add({name}0, b{name})": f"Identity({name}0)" for name in "qkv"},
    "one number for a bias": {"Add(v0, bv)": "Add(v0, two)"},
    "another axis": {"axis=-1": "axis=-2"},
    "queries in another order": {"[0,2,1,3]>(q2)": "[0,1,3,2]>(q2)"},
    "values in another order": {"[0,2,1,3]>(v2)": "[0,3,1,2]>(v2)"},
    "result in another order": {"[0,2,1,3]>(o0)": "[0,3,1,2]>(o0)"},
    "result of another shape": {"y = Reshape(o1, whole)": "y = Reshape(o1, flat)"},
    "keys first": {"MatMul(q, k)": "MatMul(k, q)", "MatMul(a, b)": "MatMul(b, a)"},
    "values first": {"MatMul(s, v)": "MatMul(v, s)", "MatMul(s, v3)": "MatMul(v3, s)"},
    "negative scale": {"Div(s0, two)": "Div(s0, minus)", "half)": "minus)"},
    "mask first": {"Add(s1, mask)": "Add(mask, s1)"},
    "mask of each head": {"Add(s1, mask)": "Add(s1, table)"},
    "mask of each query": {
        "s2 = Add(s1, mask)": "m = Transpose<perm=[0,1,3,2]>(mask); s2 = Add(s1, m)"
    },
    "mask computed late": {"s2 = Add(s1, mask)": "m = Tanh(mask); s2 = Add(s1, m)"},
    "causal mask": {"Add(s1, mask)": "Add(s1, causal)"},
    "mask of each pair": {"x, MASK": "x, float[BATCH,1,4,4] mask"},
    "one mask for all": {"x, MASK": "x, float[1,1,1,4] mask"},
    "a reciprocal": {"Div(s0, two)": "Div(half, s0)"},
    "scores that are read": {"=> (y)": "=> (y, s)"},
    "a projection that is read": {"=> (y)": "=> (y, q1)"},
}


def attention(*changes, batch=2):
    text = _ATTENTION
    for old, new in (pair for each in changes for pair in each.items()):
        text = text.replace(old, new)
    text = text.replace(", MASK", ", float[BATCH,1,1,4] mask" * ("mask" in text))
    weights = {f"{kind}{name}": (16, 16)[: 1 + (kind == "w")] for kind in "wb" for name in "qkv"}
    numbers = {"two": 16.0, "half": 0.25, "minus": -0.25}
    model = parse(
        text.replace("BATCH", str(batch)).replace(";", " "),
        **weights,
        **{name: np.float32(number) for name, number in numbers.items()},
        table=(4, 4, 4),
        heads=ints(-1, 4, 4, 4),
        causal=(1, 1, 4, 4),
        flat=ints(-1, 4, 4),
        whole=ints(-1, 4, 16),
    )
    return onnx.shape_inference.infer_shapes(model)


@pytest.mark.parametrize("target", FUSING[1:])
@pytest.mark.parametrize("style", _STYLES)
@pytest.mark.parametrize("departure", _DEPARTURES)
def test_what_resembles_attention_keeps_its_meaning(target, style, departure):
    model = attention(_STYLES[style], _DEPARTURES[departure])
    check(target, model)
    if onnxc.check(model, target, verify=False).ok:
        want = on_onnxruntime(model, feeds := seeded_feeds(model))
        assert_close(run(target, model, feeds, [y.shape for y in want]), want)


@pytest.mark.parametrize("style", ["masked", "scaled apart"])
def test_plain_attention_is_left_to_be_fused(style):
    assert onnxc.check(attention(_STYLES[style]), FUSING[-1], verify=False).ok


@pytest.mark.parametrize("target", FUSING[2:])
@pytest.mark.parametrize("style", _STYLES)
def test_attention_takes_another_batch_once_it_is_loaded(target, style):
    model = attention(_STYLES[style], batch="N")
    check_runs(target, model, [seeded_feeds(model, size) for size in (1, 3, 2)])


@pytest.mark.parametrize("release", ["4.7.0", "4.8.0", "4.14.0"])
def test_a_conv_is_added_to_a_smaller_input_than_the_first(release):
    text = "g (float[2,3,4,4] x, float[1,4] row) => (y) { c = Conv(x, w) y = Add(c, row) }"
    check(f"opencv-dnn@{release}", parse(text, w=(3, 3, 1, 1)))
