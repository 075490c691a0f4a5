"""A result says where it takes two sizes to be equal only because they share a name."""

import json

import pytest
from commands import onnxc as command
from commands import saved
from support import ints, parse

import onnxc

BOTH = {"N": (("a", 0), ("b", 0))}


def two_inputs(nodes):
    text = f"g (float[N,4] a, float[N,4] b) => (float[I,J] y, float[K,L] z) {{ {nodes} }}"
    return parse(text, four=ints(4))


def shared(model, target="onnx@18", **options):
    return onnxc.compile(model, target, verify=False, **options).shared_sizes


@pytest.mark.parametrize(
    "nodes",
    [
        "y = Add(a, b)  z = Relu(a)",  # one may be 1
        "t = Transpose(b)  y = MatMul(a, t)  z = Relu(a)",
        "s = Shape(b)  y = Expand(a, s)  z = Relu(b)",  # which import drops
        "s = Shape(b)  z = ConstantOfShape(s)  y = Relu(a)",  # which may read the size from `a`
    ],
)
def test_sizes_that_only_a_name_ties(nodes):
    assert shared(two_inputs(nodes)) == BOTH


@pytest.mark.parametrize(
    "nodes",
    [
        "y = Relu(a)  z = Tanh(b)",
        "y = Concat<axis=1>(a, b)  z = Add(a, b)",
        "t = Transpose(a)  y = MatMul(t, b)  z = Relu(a)",
    ],
)
def test_sizes_that_never_meet_or_that_an_op_ties(nodes):
    assert shared(two_inputs(nodes)) == {}


def test_a_pin_that_spreads_by_name():
    model = two_inputs("y = Relu(a)  z = Tanh(b)")
    assert shared(model, input_shapes={"a": (2, 4)}) == BOTH
    assert shared(model, input_shapes={"a": (2, 4), "b": (3, 4)}) == {}


def test_a_cut_before_they_meet():
    assert shared(two_inputs("y = Relu(a)  z = Add(y, b)"), outputs=["y"]) == {}


def test_the_summary_and_the_reports_say_so(folder):
    model = two_inputs("y = Add(a, b)  z = Relu(a)")
    for value in model.graph.input:
        value.type.tensor_type.shape.dim[0].dim_param = "<n>"
    reports = ("--report", "r.json", "--report", "r.html")
    done = command("-t", "onnx@13", saved(model), "-o", "out.onnx", "--no-verify", *reports)
    assert "Assumes: axis 0 of 'a' and axis 0 of 'b' are equal, only because" in done.out
    assert json.loads((folder / "r.json").read_text())["shared_sizes"] == {
        "<n>": [{"input": "a", "axis": 0}, {"input": "b", "axis": 0}]
    }
    page = (folder / "r.html").read_text()
    assert "&lt;n&gt;" in page and "<n>" not in page
