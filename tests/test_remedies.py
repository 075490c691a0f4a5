"""A refusal fits on a screen, and begins with a command that works when it is pasted."""

import json
import shlex

import pytest
from commands import OLD_OPENCV, onnxc, saved, spawn
from support import ints, parse

from onnxc.dialects.opencv import OPENCV
from onnxc.shell_words import command, escaped, own_name

OVER_TIME = """g (float[batch,time,4] x) => (y) {
    steps = Transpose<perm = [1,0,2]>(x) [memory] y = RNN<hidden_size = 2>(steps, w, r)
}"""
REVERSED = {"a": ints(-1), "b": ints(-(2**62)), "c": ints(2), "d": ints(-1)}
CASES = {
    "--input-shape": parse(OVER_TIME, w=(1, 2, 4), r=(1, 2, 2)),
    "--input-value": parse("g (float[1,1,3,3] x, float[4] by) => (y) { y = Resize(x, , by) }"),
    "--outputs": parse("g (float[2] x) => (y) { a = Relu(x) y = com.microsoft.Unheard(a) }"),
    "--start-at": parse(
        """g (string[2] x) => (y) <float[2] a> {
            a = com.microsoft.Unheard(x) y = Relu(a)
        }"""
    ),
}


def refused(model, *flags):
    saved(model)
    done = onnxc(OLD_OPENCV, "in.onnx", "-o", "out.onnx", "--no-verify", *flags)
    assert done.code == 1
    return done.err.splitlines()


def commands_in(lines):
    return [line.strip() for line in lines if line.startswith("  onnxc ")]


@pytest.mark.parametrize("flag", CASES)
def test_the_remedy_comes_first_and_works(flag, folder):
    lines = refused(CASES[flag])
    assert flag in lines[2] and lines[2].strip() == commands_in(lines)[0]
    for remedy in commands_in(lines):
        assert onnxc(*shlex.split(remedy)[1:]).code == 0


def test_the_fewest_sizes_are_pinned_and_the_oldest_release_that_needs_none_is_named(folder):
    model = parse("g (float[n,3,w] x) => (y) { y = Slice(x, a, b, c, d) }", **REVERSED)
    pin, release = commands_in(refused(model))
    assert '--input-shape "x:?,3,128"' in pin
    named = shlex.split(release)[1].partition("@")[2]
    older = OPENCV.releases[OPENCV.releases.index(named) - 1]
    assert onnxc(f"--target=opencv-dnn@{older}", "in.onnx", "-o", "o.onnx", "--no-verify").code == 1


def test_many_blockers_are_grouped_and_all_are_in_the_report(folder):
    nodes = " ".join(f"[n{i}] t{i + 1} = com.microsoft.Odd{i % 40}(t{i})" for i in range(200))
    model = parse(f"g (float[2] t0) => (t200) {{ {nodes} }}")
    assert len(refused(model, "--report=report.json")) <= 30
    everything = "\n".join(refused(model, "-v"))
    report = json.dumps(json.loads((folder / "report.json").read_text()))
    assert all(f"'n{i}'" in everything and f"'n{i}'" in report for i in range(200))


@pytest.mark.parametrize(
    "name", ["$(touch hit)", "a`touch hit`", '"; touch hit; "', "%PATH%!", "a b\\"]
)
def test_a_name_stays_text_in_the_pasted_command(name, folder):
    model = parse(OVER_TIME, w=(1, 2, 4), r=(1, 2, 2))
    model.graph.input[0].name = model.graph.node[0].input[0] = name
    remedy = commands_in(refused(model))[0]
    assert not set(remedy) & set("$`%!") and own_name(escaped(name), [name]) == name
    assert spawn("sh", "-c", remedy).code == 0
    assert sorted(path.name for path in folder.iterdir()) == ["in.onnx", "out.onnx"]


def test_a_path_that_no_quoting_keeps_is_left_to_the_user():
    assert command(["a b.onnx", "-o", "$HOME.onnx", "--report=100%"]) == (
        '"a b.onnx" -o AS_BEFORE --report=AS_BEFORE'
    )


def test_a_length_is_pinned_that_a_model_of_raw_audio_takes(folder):
    text = """g (float[1,1,samples] x) => (y) {
        frames = Conv<strides = [320]>(x, w) y = Slice(frames, a, b, c, d) }"""
    pin = commands_in(refused(parse(text, w=(2, 1, 400), **REVERSED)))[0]
    assert "x:1,1,16000" in pin and onnxc(*shlex.split(pin)[1:]).code == 0
