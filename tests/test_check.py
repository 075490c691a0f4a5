"""`--check` judges a file as it stands: on the runtime if that is at hand, else by declarations."""

import os
import random
import sys
from pathlib import Path

import numpy as np
import pytest
from commands import OLD_OPENCV, classifier, saved, with_tail
from commands import onnxc as command
from random_graphs import random_graph
from support import ints, parse, runner

import onnxc
from onnxc.dialects.registry import targets

IMAGE = "g (float[1,2,4,4] x) => (float[1,2,4,4] y)"
TRUNCATING = IMAGE + "{ whole = Cast<to = 7>(x)  y = Cast<to = 1>(whole) }"


def findings(text, target="opencv@4.5.4", opset=11, **weights):
    found = onnxc.check(parse(text, opset, **weights), target, verify=False).findings
    return [(finding.verdict, finding.kind, finding.node) for finding in found]


def on_runtime(model, target="opencv-dnn@4.5.4", **options):
    runner(target)  # installs it
    return onnxc.check(model, target, **options)


def test_the_command(folder):
    done = command(OLD_OPENCV, "--check", "--no-verify", saved(classifier()))
    assert done.code == 1 and "is not known to run correctly on" in done.out
    assert "LogSoftmax 'scores'  (f32[1, 4, 4, 4]) -> f32[1, 4, 4, 4]" in done.out
    assert "[untested, form; onnxc can fix this]" in done.out and "'conv'" not in done.out
    assert os.listdir() == ["in.onnx"]
    done = command(OLD_OPENCV, "--check", "--no-verify", saved(with_tail()))
    assert "does not run correctly on" in done.out and "[wrong, form; onnxc cannot" in done.out


def test_the_table_has_every_target(folder):
    done = command("--check", "--no-verify", saved(with_tail()))
    rows = {line.split()[0]: line for line in done.out.splitlines() if line}
    assert done.code == 1 and "refuses it" in rows["opencv-dnn@4.1.1"]
    assert {name.partition("@")[0] for name in rows} >= {target.name for target in targets()}


def test_the_runtime_passes_what_is_untested():
    result = on_runtime(classifier())
    assert (result.verdict, result.decided_by) == ("runs", "runtime")
    assert result.ran_on == ("opencv-dnn 4.5.4",) and result.findings == ()


def test_declarations_explain_what_the_runtime_fails():
    result = on_runtime(parse(TRUNCATING, 11))
    assert (result.verdict, result.decided_by) == ("wrong", "runtime")
    assert [(f.kind, f.node) for f in result.findings[:2]] == [("runtime", ""), ("form", "whole")]
    assert "differs in 32 of 32 elements" in result.findings[0].reason


def test_the_runtime_is_fed_the_given_inputs():
    whole = {"x": np.ones((1, 2, 4, 4), np.float32)}
    assert on_runtime(parse(TRUNCATING, 11), inputs=whole).ok


def test_the_runtime_overrules_declarations_that_see_no_fault():
    faulty = [sys.executable, str(Path(__file__).with_name("faulty_runner.py"))]
    result = onnxc.check(classifier(), "onnx@13", runner=[*faulty, "Relu"])
    assert result.verdict == "wrong" and "No declaration explains" in result.warnings[-1]


def test_one_release_does_not_speak_for_the_others():
    python = runner("opencv-dnn@4.14.0").command[0]
    result = onnxc.check(classifier(), "opencv-dnn", runtime_python=python)
    assert result.ran_on == ("opencv-dnn 4.14.0",)
    assert (result.verdict, result.decided_by) == ("untested", "declarations")
    with pytest.raises(onnxc.InputError, match="another release"):
        onnxc.check(classifier(), "opencv-dnn@4.5.4", runtime_python=python)


@pytest.mark.parametrize("producer", ["onnxc", "pytorch"])
def test_the_producer_is_not_trusted(producer):
    model = parse(TRUNCATING, 11)
    model.producer_name = producer
    assert onnxc.check(model, "opencv-dnn@4.14.0", verify=False).verdict == "wrong"


def test_what_cannot_be_fixed_is_told():
    result = onnxc.check(with_tail(), "opencv@4.5.4", verify=False)
    assert [f.node for f in result.findings if not f.fixable] == ["tail"]
    assert result.compiles_for is None and "--outputs kept" in result.refusal


def test_an_unknown_op_is_a_finding():
    result = onnxc.check(parse(IMAGE + "{ y = com.microsoft.Mystery(x) }"), "opencv")
    assert not result.ok and "Mystery" in result.refusal


def test_a_hazard_holds_on_its_releases_and_until_it_is_separated():
    weights = {"a": (1,), "b": (1,), "same": ints(1, 2, 4, 4)}
    chain = IMAGE + "{ m = Mul(x, a)  y = Add(m, b) }"
    assert findings(chain, **weights) == [("untested", "hazard", "y")]
    assert findings(chain, "opencv@4.8.1", **weights) == []
    apart = "{ m = Mul(x, a)  r = Reshape(m, same)  y = Add(r, b) }"
    assert findings(IMAGE + apart, **weights) == []


def test_nodes_that_import_would_drop_are_judged():
    assert findings(IMAGE + "{ s = Shape(x)  y = Reshape(x, s) }") == [("untested", "form", "s")]
    assert findings(IMAGE + "{ unread = Erf(x)  y = Relu(x) }") == [("untested", "file", "unread")]
    nothing = "{ e = Slice(x, one, one, one)  y = Concat<axis = 1>(e, x) }"
    assert ("untested", "form", "e") in findings(IMAGE + nothing, "opencv@5.1", one=ints(1))


def test_spellings():
    bounds = "<float low = {0}, float high = {6}> { y = Clip(x, low, high) }"
    assert findings(IMAGE + bounds) == [("untested", "spelling", "y")]
    assert findings(IMAGE + bounds, "opencv@4.10") == []
    unsized = IMAGE + "{ y = Conv(x, w) }"
    assert findings(unsized, "opencv@4.10", w=(2, 2, 1, 1)) == [("wrong", "spelling", "y")]
    assert findings(unsized, "opencv@4.14", w=(2, 2, 1, 1)) == []
    assert findings(IMAGE + "{ y = Relu(x) }", "onnx@11", opset=13) == [("untested", "file", "")]


def test_the_interface():
    text = "g (float[1,2] x, float[1,2] idle) => (float[1,2] a, float[1,2] y)"
    found = findings(text + "{ a = Relu(x)  y = Tanh(a) }")
    assert found == [("untested", "interface", "idle"), ("untested", "interface", "a")]


@pytest.mark.parametrize("seed", range(20))
def test_what_onnxc_emits_is_never_called_wrong(seed):
    model, _ = random_graph(random.Random(seed))
    verdicts = []
    for target in (each for each in targets() if not each.format):  # only ONNX is checked
        for release in ("", *target.releases[:1], *target.releases[-1:]):
            try:
                result = onnxc.compile(model, f"{target.name}@{release}".strip("@"), verify=False)
            except onnxc.LegalizationError:
                continue
            checked = onnxc.check(result.model, result.target, verify=False)
            assert checked.verdict != "wrong", (result.target, checked.findings)
            verdicts.append(checked.verdict)
    assert "runs" in verdicts


def test_a_file_for_all_releases_passes_on_each():
    model = parse(IMAGE + "<float low = {0}, float high = {6}> { y = Clip(x, low, high) }")
    result = onnxc.compile(model, "opencv", verify=False)
    for release in ("4.4", "4.7", "4.14", "5.1"):
        assert onnxc.check(result.model, f"opencv@{release}", verify=False).ok


def test_inputs_too_large_to_draw_leave_it_to_the_declarations():
    found = on_runtime(parse("g (float[65536,65536] x) => (float[] y) { y = Relu(x) }", 11))
    assert found.ok and "too large to draw" in " ".join(found.warnings)


@pytest.mark.parametrize(
    ("release", "opset", "body"),
    [
        ("4.5.2", 18, "y = Pad(x, pads, zero, axes)"),
        ("4.5.1", 13, "y = Slice(x, first, one, one, two)"),
        ("4.7.0", 13, "t = Transpose(x) u = Neg(t) y = Sum(t, u)"),
        ("4.12.0", 13, 'n = Neg(x) y = Einsum<equation = "ij->i">(n)'),
    ],
)
def test_a_near_miss_of_a_reading_is_not_called_fine(release, opset, body):
    constants = """<int64[4] pads = {2, 1, 2, 0}, float zero = {0}, int64[2] axes = {0, 1},
        int64[1] first = {0}, int64[1] one = {1}, int64[1] two = {2}>"""
    model = parse(f"g (float[1,8] x) => (float[] y) {constants} {{ {body} }}", opset)
    assert not onnxc.check(model, f"opencv@{release}", verify=False).ok
    assert not onnxc.check(model, f"opencv@{release}", install_runtime=True).ok


@pytest.mark.parametrize(("release", "runs"), [("4.9.0", False), ("4.11.0", True)])
def test_a_sum_broadcasts_from_4_11_0_on(release, runs):
    model = parse("g (float[1,2,4] x) => (float[7,2,4] y) { y = Sum(x, c) }", 13, c=(7, 1, 4))
    assert onnxc.check(model, f"opencv@{release}", verify=False).ok == runs
    assert onnxc.check(model, f"opencv@{release}", install_runtime=True).ok == runs


@pytest.mark.parametrize("release", ["4.5.4", "4.11.0", "5.0.0", "5.1.0"])
def test_a_valid_pool_that_rounds_up_is_called_fine_only_where_it_is(release):
    node = 'MaxPool<auto_pad = "VALID", ceil_mode = 1, kernel_shape = [3, 3], strides = [3, 3]>'
    model = parse(f"g (float[1,1,3,7] x) => (float[1,1,1,3] y) {{ y = {node}(x) }}", 17)
    declared = onnxc.check(model, f"opencv@{release}", verify=False)
    assert onnxc.check(model, f"opencv@{release}", install_runtime=True).ok or not declared.ok


@pytest.mark.parametrize(("release", "runs"), [("4.8.1", False), ("4.9.0", True)])
def test_a_constant_that_is_expanded_by_a_1(release, runs):
    text = "g (float[1,1,1] x) => (float[6,2,4] y) { e = Expand(c, s) y = Add(e, x) }"
    model = parse(text, 13, c=(6, 2, 4), s=[1, 2, 4])
    assert onnxc.check(model, f"opencv@{release}", verify=False).ok == runs
    assert onnxc.check(model, f"opencv@{release}", install_runtime=True).ok == runs
