"""Barracuda's known faults: meaning on onnxruntime, and the real runtime where it is set."""

import csv
from pathlib import Path

import numpy as np
import pytest
from support import Live, check, compiled, ints, kinds, normal, parse, single
from test_opencv import IMAGE, graph

import onnxc
from onnxc.dialects.barracuda import BARRACUDA

RUNTIMES = ["onnxruntime", "barracuda@2.0.0", "barracuda@3.0.0"]
PROBES = Path(__file__).parents[2] / "shared" / "cases" / "barracuda_probes"
MIX = dict(w=(4, 4, 1, 1))

FAULTS = {
    "constants that merge into a new shape": (
        parse("g (float[2,4,3,2] x) => (y) { p = Add(x, a)  y = Add(p, b) }", a=(2,), b=(1, 1)),
        {"x": normal(2, 4, 3, 2)},
    ),
    "axes as an operand": single("Unsqueeze", (2, 3), ints(0, -1)),
    "unequal strides": single("Conv", (2, 3, 7, 9), normal(4, 3, 3, 3), strides=[2, 1]),
    "grouped conv": single("Conv", (1, 4, 5, 5), normal(6, 2, 3, 3), group=2),
    "oblong pool": single("MaxPool", (1, 2, 6, 7), kernel_shape=[3, 2]),
    "counted pads": single(
        "AveragePool", (1, 2, 6, 6), kernel_shape=[3, 3], pads=[1] * 4, count_include_pad=1
    ),
    "integer division": single("Div", Live(ints(-7, 7, 8)), ints(2)),
    "cast to bool": single("Cast", (2, 3), to=9),
    "reduce with no axes": single("ReduceMax", (2, 3, 4), keepdims=0),
    "aligned corners": single(
        "Resize",
        (1, 2, 3, 4),
        None,
        np.float32([1, 1, 2, 2]),
        mode="linear",
        coordinate_transformation_mode="align_corners",
    ),
    "gemm with alpha": single("Gemm", (2, 3), normal(3, 4), normal(4), alpha=0.5, beta=2.0),
    "top k with ties": single("TopK", Live(np.float32([[1, 3, 3, 2, 3]])), ints(4), results=2),
    "reversal": single("Slice", (2, 5), ints(-1), ints(-99), ints(1), ints(-1)),
    "batch padding": single("Pad", (1, 2, 3, 3), ints(1, 1, 0, 0, 0, 1, 0, 0), np.float32(2)),
    "layer norm": single("LayerNormalization", (2, 3, 8), normal(8), normal(8)),
    "transpose after conv": graph(IMAGE, "c = Conv(x, w) y = Transpose<perm=[0,2,3,1]>(c)", **MIX),
    "reshape like a transpose": graph(
        IMAGE, "c = Conv(x, w) y = Reshape(c, s)", s=ints(2, 6, 6, 4), **MIX
    ),
    "shared transpose": graph(
        IMAGE,
        "t = Transpose<perm=[0,1,3,2]>(x) c = Conv(t, w) y = Reshape(t, s)",
        "t c y",
        s=ints(8, 36),
        **MIX,
    ),
    "a shared reshape that is read late": graph(
        "float[3,5] x, float[1,5,1,1] z",
        "r = Reshape(z, row) e = Exp(r) y = Add(e, r) m = Add(r, x)",
        "y m",
        row=ints(1, 1, 1, 5),
    ),
    "add before a padded conv": graph(
        IMAGE, "a = Add(x, k) y = Conv<pads=[1,1,1,1]>(a, w)", k=np.float32(2), w=(4, 4, 3, 3)
    ),
    "one element beside a conv": graph(
        IMAGE, "c = Conv(x, w) f = Flatten(c) m = ReduceMax(f) e = Exp(m) y = Mul(c, e)", **MIX
    ),
    "two transposes that the last layer shares": graph(
        IMAGE,
        "r = Reshape(x, s) t = Transpose<perm=[0,2,1,3]>(r) e = Exp(t) y = Add(e, t)",
        s=ints(2, 8, 3, 6),
    ),
    "sub after a product of rank 3": graph(
        "float[2,3,4] x", "p = MatMul(x, w) y = Sub(p, k)", w=(4, 5), k=(5,)
    ),
    "an input of one element": graph(
        f"{IMAGE}, float[1] gain", "c = Conv(x, w) y = Mul(c, gain)", **MIX
    ),
}


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("fault", FAULTS)
def test_fault_is_cured(runtime, fault):
    check("barracuda", *FAULTS[fault], on=runtime)


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("batch", [1, 3])
def test_free_sizes_pass_to_and_from_rank_5(runtime, batch):
    up, _ = graph("float[n,c,2,4] x", "r = Sin(x) y = Unsqueeze(r, axis)", opset=13, axis=ints(3))
    check("barracuda", up, {"x": normal(batch, 3, 2, 4)}, on=runtime)
    down, _ = graph("float[n,c,2,3,4] x", "y = ReduceMax<axes=[3], keepdims=0>(x)", opset=13)
    check("barracuda", down, {"x": normal(batch, 5, 2, 3, 4)}, on=runtime)


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("batch", [1, 3])
def test_a_free_batch_stays_free(runtime, batch):
    body = """s = Shape<end=1>(x) full = Concat<axis=0>(s, rest) token = Expand(k, full)
        c = Conv(x, w) y = Concat<axis=1>(token, c)"""
    model, _ = graph(
        "float[batch,4,6,6] x", body, opset=15, k=(1, 1, 6, 6), rest=ints(1, 6, 6), **MIX
    )
    check("barracuda", model, {"x": normal(batch, 4, 6, 6)}, on=runtime)


def test_native_layers_stay_whole():
    body = "c = Conv<pads=[1,1,1,1]>(x, w) r = Relu(c) y = MaxPool<kernel_shape=[2,2]>(r)"
    assert kinds(compiled("barracuda", graph(IMAGE, body, w=(4, 4, 3, 3))[0])) == [
        "Conv",
        "Relu",
        "MaxPool",
    ]


def test_a_large_result_is_said_to_import_slowly():
    (conv,) = (
        op
        for op in compiled("barracuda", single("Tanh", (1, 2, 3, 4))[0]).module.ops
        if op.kind == "Tanh"
    )
    assert not list(BARRACUDA.advice([conv] * 100))
    assert "29 s" in next(iter(BARRACUDA.advice([conv] * 2000)))


@pytest.mark.skipif(not PROBES.exists(), reason="the recorded probes are not beside the project")
@pytest.mark.parametrize("release", BARRACUDA.releases)
def test_no_probe_that_fails_counts_as_legal(release):
    with open(PROBES / "verdicts.tsv", newline="") as table:
        failing = [
            row["case"] for row in csv.DictReader(table, delimiter="\t") if row[release] != "pass"
        ]
    assert failing
    assert [
        name
        for name in failing
        if onnxc.check(PROBES / name / "model.onnx", f"barracuda@{release}").ok
    ] == []


@pytest.mark.parametrize("batch", ["2", "N"])
def test_the_end_of_a_strided_slice_of_an_odd_length_is_read(batch):
    text = f"""g (float[{batch},3,7] x) => (y) {{
        even = Slice(x, zero, far, two, two) e = Exp(even) y = Slice(e, three, far, two)
    }}"""
    model = parse(text, zero=ints(0), two=ints(2), three=ints(3), far=ints(99))
    check("barracuda@2.0.0", model)


@pytest.mark.parametrize(("length", "cuts"), [(60, 0), (70, 1)])
def test_a_run_of_constant_adds_is_cut_where_it_is_too_long_to_search(length, cuts):
    steps = " ".join(f"s{i + 1} = Add(s{i}, c)" for i in range(length))
    model = parse(f"g (float[1,4,3,2] s0) => (s{length}) {{ {steps} }}", c=(1, 4, 1, 1))
    result = check("barracuda", model, on="onnxruntime", pipeline="lower,separate-hazards")
    assert result.session.applied["Add", "linear-fusion"] == cuts
