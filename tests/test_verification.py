"""Verification passes what is right, stops what is wrong, and says which check ran."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import onnx
import pytest
from commands import OLD_OPENCV, classifier, environment, saved, with_tail
from commands import onnxc as command
from support import assert_close, normal, on_onnxruntime, parse

import onnxc
from onnxc.passes.rewrite import REWRITES, Rewrite
from onnxc.runtimes.environments import find_runtime
from onnxc.verification import runtime_choice

pytestmark = pytest.mark.usefixtures("folder")


def runner(fault):
    return [sys.executable, str(Path(__file__).with_name("faulty_runner.py")), fault]


def verified(text, target="onnx@18", opset=18, **weights):
    return onnxc.compile(parse(text, opset, **weights), target).verification


def test_on_the_real_opencv():
    done = command(OLD_OPENCV, saved(classifier()), "-o", "out.onnx", "--install-runtime")
    assert (done.code, done.err) == (0, "")
    assert "Verified: the result on opencv-dnn 4.5.4 agrees" in done.out


def test_another_release_is_told():
    python = find_runtime("opencv-dnn", "4.5.4", install=True).command[0]
    result = onnxc.compile(classifier(), "opencv@4.4", runtime_python=python)
    assert "opencv-dnn 4.5.4, is another release" in result.warnings[0]


def test_a_stand_in_release_cannot_condemn_a_result(monkeypatch):
    old = find_runtime("opencv-dnn", "4.5.4", install=True)
    monkeypatch.setattr(
        runtime_choice, "find_runtime", lambda _, release, **__: None if release else old
    )
    found = onnxc.compile(with_tail(), "opencv@5.1").verification
    assert found.check == "meaning" and "opencv-dnn@5.1.0 itself did not run." in found.warnings


def test_with_no_runtime_the_meaning_is_checked(monkeypatch):
    monkeypatch.setattr(runtime_choice, "find_runtime", lambda *_, **__: None)
    done = command(OLD_OPENCV, saved(classifier()), "-o", "out.onnx")
    assert done.code == 0 and "Checked: the result's ONNX meaning" in done.out
    assert "itself did not run" in done.err and "--install-runtime" in done.err


def test_free_sizes_are_run_at_two_that_the_model_accepts():
    text = "g (float[N,H,W] x) => (float[N,H,W] y) { t = Transpose<perm=[0,2,1]>(x) y = Add(x, t) }"
    assert verified(text).description.endswith("at N=1, H=32, W=32 and at N=2, H=64, W=64")


def test_integer_inputs_are_valid_as_indices_and_divisors():
    text = """g (int64[40] i, int64[40] d) => (float[40,2] y, int64[40] z) {
        y = Gather(w, i)  z = Div(i, d) }"""
    found = verified(text, w=(3, 2))
    assert (found.check, found.warnings) == ("runtime", ())


def test_nan_proves_nothing():
    assert verified("g (float[9] x) => (float[9] y) { y = Acosh(x) }").warnings == ()
    text = "g (float[9] x) => (float[9] y) { e = Exp(x)  n = Neg(e)  y = Sqrt(n) }"
    found = verified(text)
    assert found.check == "none" and "all NaN" in found.warnings[0]


def test_a_source_that_onnxruntime_cannot_run_is_expanded():
    text = "g (double[1,2,4,4] x) => (double[1,3,4,4] y) { y = ConvTranspose(x, w) }"
    found = verified(text, w=normal(2, 3, 1, 1).astype(float))
    assert found.check != "none" and "expansion in standard ops" in found.description


def test_given_inputs_and_a_cut():
    np.savez("data.npz", x=normal(2, 3))
    flags = ("-t", "onnx@13", saved(with_tail()), "-o", "out.onnx", "--inputs", "data.npz")
    assert "for the given inputs" in command(*flags, "--outputs", "kept").out
    np.savez("data.npz", x=normal(3, 3))
    done = command(*flags)
    assert done.code == 2 and "has shape [3, 3]" in done.err


def test_a_fault_of_the_runtime_is_found_and_saved(folder):
    (folder / "out.repro").mkdir()
    flags = ("-t", "onnx@13", saved(classifier()), "-o", "out.onnx", "--runner")
    done = command(*flags, shlex.join(runner("Relu")))
    assert done.code == 3 and "runtime gets wrong comes from Relu 'relu'" in done.err
    assert sorted(os.listdir()) == ["in.onnx", "out.repro", "out.repro-2"]
    assert not os.listdir("out.repro")
    model, data = onnx.load("out.repro-2/model.onnx"), np.load("out.repro-2/data.npz")
    assert [node.op_type for node in model.graph.node] == ["Relu"]
    assert_close(on_onnxruntime(model, {"in_0": data["in_0"]}), [data["out_0"]])
    assert command(*flags, shlex.join(runner("right"))).code == 0


def test_a_fault_of_a_rewrite_is_found(monkeypatch):
    wrong = Rewrite("relu-as-abs", ("Relu",), lambda b, x: b.abs(x), "canonicalize")
    monkeypatch.setitem(REWRITES, wrong.name, wrong)
    with pytest.raises(onnxc.Mismatch) as caught:
        onnxc.compile(classifier(), "onnx@13")
    culprit = caught.value.culprit
    assert (culprit.fault, culprit.node, culprit.rewrites) == ("rewrite", "relu", (wrong.name,))
    assert [node.op_type for node in culprit.model.proto.graph.node] == ["Relu"]


@pytest.mark.parametrize(("fault", "cause"), [("crash", "died"), ("hang", "no answer")])
def test_a_runtime_that_crashes_or_hangs(fault, cause):
    model = parse("g (float[2] x) => (float[2] y) { y = Relu(x) }")
    timeout = 3 if fault == "hang" else 60
    with pytest.raises(onnxc.Mismatch, match=cause):
        onnxc.compile(
            model, "onnx@13", output="out.onnx", runner=runner(fault), runtime_timeout=timeout
        )
    assert set(os.listdir()) <= {"runner.pid"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_no_file_and_no_process(folder):
    arguments = [
        OLD_OPENCV,
        saved(classifier()),
        "-o",
        "out.onnx",
        "--runner",
        shlex.join(runner("hang")),
    ]
    with subprocess.Popen(
        ["onnxc", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        env=environment(),
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # background jobs ignore it
    ) as process:
        pid_file = folder / "runner.pid"
        while process.poll() is None and not (pid_file.exists() and pid_file.read_text()):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "error: interrupted\n")
    assert sorted(os.listdir()) == ["in.onnx", "runner.pid"]
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid_file.read_text()), 0)


def test_only_a_source_that_is_itself_unsteady_excuses_a_mismatch():
    text = "g (float[256] x) => (float[256] y) { m = Mul(x, k) s = Sin(m) y = Tanh(s) }"

    def with_factor(k):
        return onnxc.compile(parse(text, k=np.float32(k)), "onnx@18", runner=runner("Tanh"))

    (warning,) = with_factor(1e7).verification.warnings
    assert "outside the tolerance" in warning
    with pytest.raises(onnxc.Mismatch):
        with_factor(2)
