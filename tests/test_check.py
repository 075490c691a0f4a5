"""`--check` judges a file as it stands, and passes whatever onnxc emits."""

import os
import random

import pytest
from commands import OLD_OPENCV, classifier, saved, with_tail
from commands import onnxc as command
from random_graphs import random_graph
from support import ints, parse

import onnxc
from onnxc.dialects.registry import targets

IMAGE = "g (float[1,2,4,4] x) => (float[1,2,4,4] y)"
EVERY_END = [
    f"{target.name}@{release}" if release else target.name
    for target in targets()
    for release in ("", *target.releases[:1], *target.releases[-1:])
]


def findings(text, target="opencv@4.5.4", opset=11, **weights):
    found = onnxc.check(parse(text, opset, **weights), target).findings
    return [(finding.kind, finding.node) for finding in found]


def test_the_command(folder):
    done = command(OLD_OPENCV, "--check", saved(classifier()))
    assert done.code == 1 and "LogSoftmax is not known to run correctly" in done.out
    assert "LogSoftmax 'scores'  (f32[1, 4, 4, 4]) -> f32[1, 4, 4, 4]" in done.out
    assert "onnxc can fix this" in done.out and "'conv'" not in done.out
    assert os.listdir() == ["in.onnx"]
    command(OLD_OPENCV, "in.onnx", "-o", "out.onnx", "--no-verify")
    assert command(OLD_OPENCV, "--check", "out.onnx").code == 0


def test_the_table_has_every_target(folder):
    done = command("--check", saved(with_tail()))
    rows = {line.split()[0]: line for line in done.out.splitlines() if line}
    assert done.code == 1 and "refuses it" in rows["opencv-dnn@4.5.4"]
    assert {name.partition("@")[0] for name in rows} >= {target.name for target in targets()}


def test_what_cannot_be_fixed_is_told():
    result = onnxc.check(with_tail(), "opencv@4.5.4")
    assert [f.node for f in result.findings if not f.fixable] == ["tail"]
    assert result.compiles_for is None and "--outputs kept" in result.refusal


def test_an_unknown_op_is_a_finding():
    result = onnxc.check(parse(IMAGE + "{ y = com.microsoft.Mystery(x) }"), "opencv")
    assert not result.ok and "Mystery" in result.refusal


def test_a_hazard_and_its_separator():
    weights = {"a": (1,), "b": (1,), "same": ints(1, 2, 4, 4)}
    assert findings(IMAGE + "{ m = Mul(x, a)  y = Add(m, b) }", **weights) == [("hazard", "y")]
    apart = "{ m = Mul(x, a)  r = Reshape(m, same)  y = Add(r, b) }"
    assert findings(IMAGE + apart, **weights) == []


def test_nodes_that_import_would_drop_are_judged():
    assert findings(IMAGE + "{ d = Dropout(x)  y = Relu(d) }") == [("spelling", "d")]
    assert findings(IMAGE + "{ s = Shape(x)  y = Reshape(x, s) }") == [("form", "s")]
    assert findings(IMAGE + "{ unread = Erf(x)  y = Relu(x) }") == [("file", "unread")]


def test_spellings():
    bounds = "<float low = {0}, float high = {6}> { y = Clip(x, low, high) }"
    assert findings(IMAGE + bounds) == [("spelling", "y")]
    assert findings(IMAGE + bounds, "opencv@4.10") == []
    padded = '{ y = MaxPool<kernel_shape = [3,3], auto_pad = "SAME_UPPER">(x) }'
    assert findings(IMAGE + padded) == [("spelling", "y")]
    assert findings(IMAGE + "{ y = Relu(x) }", "onnx@11", opset=13) == [("file", "")]


def test_the_interface():
    text = "g (float[1,2] x, float[1,2] idle) => (float[1,2] a, float[1,2] y)"
    found = findings(text + "{ a = Relu(x)  y = Tanh(a) }")
    assert found == [("interface", "idle"), ("interface", "a")]


@pytest.mark.parametrize("seed", range(20))
def test_what_onnxc_emits_passes(seed):
    model, _ = random_graph(random.Random(seed))
    if seed % 2:
        model.graph.input[0].type.tensor_type.shape.dim[0].dim_param = "batch"
    compiled = 0
    for target in EVERY_END:
        try:
            result = onnxc.compile(model, target, verify=False)
        except onnxc.LegalizationError:
            continue
        compiled += 1
        assert onnxc.check(result.model, result.target).findings == (), target
    assert compiled


def test_a_file_for_all_releases_passes_on_each():
    model = parse(IMAGE + "<float low = {0}, float high = {6}> { y = Clip(x, low, high) }")
    result = onnxc.compile(model, "opencv", verify=False)
    assert all(onnxc.check(result.model, f"opencv@{r}").ok for r in ("4.4", "4.7", "4.14", "5.1"))
