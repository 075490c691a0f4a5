"""The `onnxc` command: what it prints, how it exits, and what it leaves on disk."""

import os
import re
import shlex
import subprocess
import sys

import onnx
import pytest
from commands import OLD_OPENCV, classifier, environment, onnxc, saved, with_tail
from support import parse

from onnxc import api

pytestmark = pytest.mark.usefixtures("folder")
WRITE = ("-o", "out.onnx", "--no-verify")


def test_the_summary():
    done = onnxc(OLD_OPENCV, saved(classifier()), *WRITE)
    assert (done.code, done.err) == (0, "")
    assert done.out.startswith("Wrote out.onnx for opencv-dnn@4.5.4")
    assert re.search(r"1  LogSoftmax +\S+", done.out) and "Not verified" in done.out
    assert onnxc(OLD_OPENCV, "in.onnx", *WRITE, "--quiet") == (0, "", "")
    assert "... lower" in onnxc(OLD_OPENCV, "in.onnx", *WRITE, "--verbose").err


def test_approximations_and_untested_releases_are_told():
    saved(parse("g (float[1,2,3,4] x) => (float[1,2,3,4] y) { y = Erf(x) }"))
    assert "Approximate: " in onnxc(OLD_OPENCV, "in.onnx", *WRITE).out
    assert "newer than any tested" in onnxc("-t", "opencv@9.0", "in.onnx", *WRITE, "-q").err


def test_a_refusal_harms_nothing_and_its_advice_works(folder):
    (folder / "out.onnx").write_text("precious")
    done = onnxc(OLD_OPENCV, saved(with_tail()), *WRITE)
    assert done.code == 1 and "Unique 'tail'" in done.err
    assert (folder / "out.onnx").read_text() == "precious"
    advice = shlex.split(re.search("--outputs .*", done.err)[0])
    assert onnxc(OLD_OPENCV, "in.onnx", *WRITE, *advice).code == 0
    assert [value.name for value in onnx.load("out.onnx").graph.output] == ["kept"]


def test_input_shapes_and_outputs_as_people_type_them():
    model = parse("g (float[N,M] x) => (float[N,M] y) { a = Relu(x)  b = Neg(a)  y = Abs(b) }")
    flags = ("--input-shape", "x:2x3", "--outputs", "a, b")
    assert onnxc("--target", "ONNX@13", saved(model), *WRITE, *flags).code == 0
    graph = onnx.load("out.onnx").graph
    assert [dim.dim_value for dim in graph.input[0].type.tensor_type.shape.dim] == [2, 3]
    assert [value.name for value in graph.output] == ["a", "b"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "No model"),
        ("in.onnx -o out.onnx", "No target"),
        ("-t onnx in.onnx", "No output"),
        ("-t onnx in.onnx -o in.onnx", "would replace the input"),
        ("-t onnx in.onnx -o in.onnx --emit=mlir", "would replace the input"),
        ("-t onnx absent.onnx -o out.onnx", "does not exist"),
        ("-t onnx in.onnx -o absent/out.onnx", "does not exist"),
        ("-t onnx in.onnx -o out.onnx --noverify", "did you mean --no-verify"),
        ("-t onnx in.onnx -o out.onnx --input-shape x:1, 3", "one argument too many"),
        ("-t onnx in.onnx -o out.onnx --input-shape x:1 --input-shape x:2", "two shapes"),
        ("-t onnx in.onnx -o out.onnx --outputs absent", "absent"),
        ("-t onnx in.onnx -o out.onnx --no-verify --inputs a.npz", "no use beside"),
        ("-t onnx in.onnx -o out.onnx --check", "no use beside"),
        ("-t onnx in.onnx -o out.onnx --report r.txt", ".json or .html"),
        ("-t onnx in.onnx -o out.json --report out.json", "another option"),
        ("-t onnx in.onnx -o out.onnx --runner absent-program", "cannot run absent-program"),
        ("-t opencv in.onnx -o out.onnx --runtime-python absent", "does not exist"),
        ("-t onnx in.onnx -o out.onnx --plugin absent.py", "does not exist"),
        ("-t onnx in.onnx -o out.onnx --print-ir-after lowr", "did you mean 'lower'"),
    ],
)
def test_bad_usage(folder, arguments, cause):
    before = saved(classifier()).read_bytes()
    done = onnxc(*arguments.split())
    assert done.code == 2 and cause in done.err
    assert os.listdir() == ["in.onnx"] and (folder / "in.onnx").read_bytes() == before


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [
        (KeyError("k"), 1, "internal error"),
        (MemoryError(), 1, "memory"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_there_is_never_a_traceback(monkeypatch, error, code, words):
    def fail(*_):
        raise error

    monkeypatch.delenv("ONNXC_DEBUG", raising=False)
    monkeypatch.setattr(api, "compile_source", fail)
    done = onnxc(OLD_OPENCV, saved(classifier()), *WRITE)
    assert done.code == code and words in done.err and "Traceback" not in done.err


@pytest.mark.parametrize("colour", ["", "1"])
def test_names_stay_inert(monkeypatch, colour):
    monkeypatch.setenv("FORCE_COLOR", colour)
    model = with_tail()
    model.graph.node[1].name = "[red]a\x1b[2J\nb\u202e"
    for arguments in (WRITE, ["--check"]):
        done = onnxc(OLD_OPENCV, saved(model), *arguments)
        assert r"[red]a\x1b[2J\nb\u202e" in done.out + done.err
        assert "\x1b[2J" not in done.out + done.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_progress_and_colour(no_color):
    leader, follower = os.openpty()
    command = ["onnxc", OLD_OPENCV, saved(classifier()), *WRITE]
    variables = environment(TERM="xterm", NO_COLOR=no_color)
    with subprocess.Popen(command, stdout=follower, stderr=follower, env=variables):
        os.close(follower)
        shown = b""
        while b"--no-verify" not in shown:
            shown += os.read(leader, 4096)
    os.close(leader)
    assert b"write" in shown  # the last stage
    assert (b"\x1b[1;32mWrote" in shown) == (not no_color)
