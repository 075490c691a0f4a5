"""Verdicts say what is right, costs what is preferred, and the driver keeps the two apart."""

import json
import tracemalloc

import numpy as np
import pytest
from commands import OLD_OPENCV, classifier, saved
from commands import onnxc as command
from support import assert_close, check, compiled, kinds, on_onnxruntime, parse, seeded_feeds

from onnxc import LegalizationError
from onnxc.compilation import compile_loaded
from onnxc.dialects import conditions as c
from onnxc.dialects.declarations import release_of
from onnxc.dialects.onnx import F32, F64
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.target import Profile, Target
from onnxc.files.reader import load_model
from onnxc.importing.model import import_model

SQUARE = "g (float[1,8,64,64] x) => (float[] y) <float two = {2}> { y = Pow(x, two) }"


def lowered(target, text, *releases):
    model = parse(text, 13)
    profile = Profile(target, releases, "@".join((target.name, *releases)))
    result = compile_loaded(load_model(model), profile, pipeline="fit-ranks,lower,clean-up")
    feeds = seeded_feeds(model)
    assert_close(on_onnxruntime(result.model.to_proto(), feeds), on_onnxruntime(model, feeds))
    return result


def chip(folder, **options):
    """Its Pow takes 20 times as long as its Mul on 1.0, and as long on 2.0."""
    prices = {
        release: {"Pow scalar": [3000, each, 0, 0, 0], "Mul": [3000, 1, 0, 0, 0]}
        for release, each in (("1.0", 20), ("2.0", 1))
    }
    (timings := folder / "timings.json").write_text(json.dumps(prices))
    target = Target("chip", opset=13, releases=tuple(prices), timings=timings, **options)
    target.form("Pow", "Mul")
    return target


def test_an_op_that_runs_yields_to_a_cheaper_lowering_and_stays_on_a_tie(folder):
    assert kinds(lowered(chip(folder), SQUARE, "1.0")) == ["Mul"]
    assert kinds(lowered(chip(folder), SQUARE, "2.0")) == ["Pow"]


def test_speed_decides_no_verdict(folder):
    (power,) = [
        op for op in walk(import_model(load_model(parse(SQUARE))).body.block) if op.kind == "Pow"
    ]
    target = chip(folder)
    assert Profile(target, ("1.0",), "chip").verdict(power).status == "runs"
    target.wrong("Pow", until="1.0", when=c.rank(4), reason="it loses the sign")
    assert Profile(target, ("1.0", "2.0"), "chip").verdict(power) == ("wrong", "it loses the sign")
    assert Profile(target, ("2.0",), "chip").verdict(power).status == "runs"
    assert Profile(Target("bare", 13), (), "bare").verdict(power).status == "untested"


def test_the_rank_and_the_element_type_are_the_targets():
    target = Target("lines", opset=13, preferred_rank=3, preferred_type=F64)
    target.form("Reshape", "Retype")
    target.form("Tanh", when=(c.rank(3), c.data_types(F64)))
    result = lowered(target, "g (float[2,3,4,5] x) => (float[] y) { y = Tanh(x) }")
    (tanh,) = [op for op in walk(result.graph) if op.kind == "Tanh"]
    assert (tanh.x.rank, tanh.x.dtype) == (3, F64)


def test_a_trailing_zero_is_the_same_release():
    assert release_of("4.8") == release_of("4.8.0") < release_of("4.8.1") < release_of("4.10")


@pytest.mark.parametrize("target", ["opencv-dnn@4.4.0", "opencv-dnn@4.5.4"])
def test_what_becomes_of_an_op_does_not_depend_on_the_one_before(target):
    indices = {
        "runs": np.arange(300) + 50,
        "scattered": np.random.default_rng(0).permutation(400)[:300],
    }
    nodes = ["a = Gather<axis = 1>(x, runs)", "b = Gather<axis = 1>(x, scattered)"]
    results = [
        compiled(
            target,
            parse(f"g (float[4,400] x) => (float[] a, float[] b) {{ {body} }}", 13, **indices),
        )
        for body in (" ".join(nodes), " ".join(nodes[::-1]))
    ]
    assert sorted(kinds(results[0])) == sorted(kinds(results[1]))
    assert results[0].model.size == pytest.approx(results[1].model.size, abs=64)


def test_the_debug_switch_says_why_each_lowering_declined(folder):
    done = command(
        OLD_OPENCV, saved(classifier()), "-o", "out.onnx", "--no-verify", "--debug-lowerings"
    )
    assert "LogSoftmax 'scores' (f32[1, 4, 4, 4]): opencv-dnn@4.5.4 has no LogSoftmax" in done.err
    assert "widen-short-floats: declined at line" in done.err and "if not places" in done.err
    assert "ends in legal ops" in done.err


def test_boxes_of_a_negative_score_are_kept_on_opencv_5():
    text = """g (float[1,3,4] boxes, float[1,1,3] scores) => (int64[] y)
        <int64[1] most = {3}, float[1] overlap = {0.5}>
        { y = NonMaxSuppression(boxes, scores, most, overlap) }"""
    boxes = np.float32([[[0, 0, 1, 1], [2, 2, 3, 3], [4, 4, 5, 5]]])
    feeds = {"boxes": boxes, "scores": np.float32([[[-2, 0, -1]]])}
    check("opencv-dnn@5.1.0", parse(text, 13), feeds)


def test_integers_are_not_traded_for_speed(folder):
    prices = {"1.0": {"Sub": [3000, 1000, 0, 0, 0]}}
    (timings := folder / "timings.json").write_text(json.dumps(prices))
    target = Target("chip", opset=13, releases=("1.0",), timings=timings)
    target.form("Sub", "Add", "Neg", "Retype")
    text = "g ({0}[64,64] x, {0}[64,64] z) => ({0}[] y) {{ y = Sub(x, z) }}"
    assert kinds(lowered(target, text.format("float"), "1.0")) == ["Neg", "Add"]
    assert kinds(lowered(target, text.format("int64"), "1.0")) == ["Sub"]


def test_a_hopeless_challenger_builds_no_large_constant():
    indices = np.random.default_rng(0).integers(0, 4096, 12_000)
    model = parse(
        "g (float[2,4096] x) => (float[] y) { y = Gather<axis = 1>(x, i) }", 13, i=indices
    )
    tracemalloc.start()
    result = compiled("opencv-dnn@4.14.0", model)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kinds(result) == ["Gather"] and peak < indices.size * 4096


def test_an_8_bit_difference_wraps_round_on_a_target_with_no_sub():
    target = Target("adder", opset=13)
    target.form("Add", "Mul", "Neg", "Floor", when=c.data_types(F32))
    target.form("Retype")
    model = parse("g (uint8[3] x, uint8[3] z) => (uint8[] y) { y = Sub(x, z) }", 14)
    result = compile_loaded(load_model(model), Profile(target, (), "adder"), pipeline="lower")
    feeds = {"x": np.uint8([1, 200, 0]), "z": np.uint8([5, 100, 255])}
    assert on_onnxruntime(result.model.to_proto(), feeds)[0].tolist() == [252, 100, 1]


def test_a_gather_of_no_indices_is_refused():
    text = "g (float[2,4] x) => (float[] y) { y = Gather<axis = 1>(x, i) }"
    with pytest.raises(LegalizationError):
        compiled("opencv-dnn@4.4.0+", parse(text, 13, i=np.int64([])))
