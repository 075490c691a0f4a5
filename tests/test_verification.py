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
from commands import OLD_OPENCV, classifier, environment, saved, with_selection
from commands import onnxc as command
from support import assert_close, normal, on_onnxruntime, parse

import onnxc
from onnxc.passes.driver.rewrite import REWRITES, Rewrite
from onnxc.runtimes.environments import find_runtime
from onnxc.runtimes.process import Runner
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


def test_another_release_is_told_and_verifies_nothing():
    python = find_runtime("opencv-dnn", "4.5.4", install=True).command[0]
    result = onnxc.compile(classifier(), "opencv@4.4", runtime_python=python)
    assert "opencv-dnn 4.5.4, is another release" in result.warnings[0]
    assert "agrees on opencv-dnn 4.5.4, which is only a stand-in" in result.warnings[1]
    assert result.verification.check == "meaning"
    flags = (saved(classifier()), "-o", "out.onnx", "--runtime-python", python)
    done = command("-t", "opencv@4.4", *flags)
    assert done.code == 0 and "Verified" not in done.out
    for target, code in (("opencv@4.4", 3), ("opencv@4.5.5+", 3), ("opencv@4.4+", 0)):
        assert command("-t", target, *flags, "--require-runtime").code == code


def test_a_required_runtime_that_is_absent_writes_nothing():
    flags = ("-t", "barracuda", saved(classifier()), "--require-runtime")
    for more in (("-o", "out.onnx"), ("--check",)):
        done = command(*flags, *more)
        assert done.code == 3 and "barracuda is not at hand" in done.err
    assert command(*flags, "-o", "out.onnx", "--no-verify").code == 2
    assert os.listdir() == ["in.onnx"]
    with pytest.raises(onnxc.VerificationError, match="not at hand"):
        onnxc.compile("in.onnx", "barracuda", require_runtime=True)


def test_a_required_runtime_must_agree_on_numbers_that_prove_something():
    blank = parse("g (float[4] x) => (float[4] y) { y = Sub(x, x) }")
    for more in (("-o", "out.onnx"), ("--check",)):
        done = command(OLD_OPENCV, saved(blank), "--install-runtime", "--require-runtime", *more)
        assert done.code == 3 and "'y' is blank" in done.err
    assert os.listdir() == ["in.onnx"]
    flags = ("-t", "onnx@13", saved(classifier()), "--check", "--require-runtime", "--runner")
    assert command(*flags, shlex.join(runner("right"))).code == 0
    assert command(*flags, shlex.join(runner("Relu"))).code == 3


@pytest.mark.skipif(not Path("/usr/share/doc/python3-opencv").exists(), reason="needs that package")
def test_debians_opencv_takes_a_rank_3_input():
    python = "/usr/bin/python3"
    release = find_runtime("opencv-dnn", None, python=python).version
    model = parse("g (float[2,5,3] x) => (float[2,5,4] y) { y = MatMul(x, w) }", w=(3, 4))
    result = onnxc.compile(model, f"opencv-dnn@{release}", runtime_python=python)
    assert (result.inputs[0].shape, result.verification.check) == ((2, 5, 3), "runtime")


def test_a_stand_in_release_cannot_condemn_a_result(monkeypatch):
    old = find_runtime("opencv-dnn", "4.5.4", install=True)
    monkeypatch.setattr(
        runtime_choice, "find_runtime", lambda _, release, **__: None if release else old
    )
    found = onnxc.compile(with_selection(), "opencv@5.1").verification
    assert found.check == "meaning" and "opencv-dnn@5.1.0 itself did not run." in found.warnings


def test_with_no_runtime_the_meaning_is_checked(monkeypatch):
    monkeypatch.setattr(runtime_choice, "find_runtime", lambda *_, **__: None)
    done = command(OLD_OPENCV, saved(classifier()), "-o", "out.onnx")
    assert done.code == 0 and "Checked: the result's ONNX meaning" in done.out
    assert "itself did not run" in done.err and "--install-runtime" in done.err


def test_free_sizes_are_run_at_several_that_the_model_accepts():
    text = "g (float[N,H,W] x) => (float[N,H,W] y) { t = Transpose<perm=[0,2,1]>(x) y = Add(x, t) }"
    assert verified(text).description.endswith(
        "at N=1, H=32, W=32 and at N=2, H=64, W=64 and at N=3, H=7, W=7 and at N=1, H=1, W=1"
    )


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
    flags = ("-t", "onnx@13", saved(with_selection()), "-o", "out.onnx", "--inputs", "data.npz")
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


def test_a_hang_is_waited_for_once(folder):
    with pytest.raises(onnxc.Mismatch, match="no answer in 2 seconds"):
        onnxc.compile(classifier(), "onnx@13", runner=runner("hang"), runtime_timeout=2)
    assert len((folder / "runner.pid").read_text().split()) == 1


def test_a_source_that_hangs_is_waited_for_once(monkeypatch):
    text = """g (float[N] x) => (float[N] y) { y = Loop(trips, , x) <body = b (
        int64 i, bool c, float[N] a) => (bool d, float[N] z) {
            s = ReduceMax<keepdims=0>(a)  d = Less(s, two)  z = Sin(a) }> }"""
    model = parse(text, trips=np.int64(2**60), two=np.float32(99))
    runs, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda *job: runs.append(job) or run(*job))
    found = onnxc.compile(model, "onnx@18", runtime_timeout=2).verification
    assert found.check == "none" and "no answer in 2 seconds" in found.warnings[0]
    assert len(runs) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names of any bytes")
def test_paths_that_are_not_utf_8():
    folder = Path(os.fsdecode(b"caf\xe9"))
    folder.mkdir()
    source, out = saved(classifier()).rename(folder / "in.onnx"), folder / f"{folder}.onnx"
    flags = (OLD_OPENCV, "--install-runtime", "--report", "r.json", "--report", "r.html")
    done = command(*flags, source, "-o", out)
    assert (done.code, done.err) == (0, "") and "agrees with the source on" in done.out
    done = command(*flags, out, "--check")
    assert done.code == 0 and "it ran on opencv-dnn 4.5.4" in done.out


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

    found = with_factor(1e7).verification
    assert "outside the tolerance" in found.warnings[0] and "zeros would pass" in found.warnings[1]
    assert found.check == "none"
    with pytest.raises(onnxc.Mismatch):
        with_factor(2)


def test_a_model_of_raw_audio_is_verified_at_lengths_that_it_takes():
    text = "g (float[1,1,n] x) => (y) { y = Conv<strides = [320]>(x, w) }"
    done = command("--target=onnx@18", saved(parse(text, w=(2, 1, 400))), "-o", "out.onnx")
    assert "for seeded inputs at n=16000 and at n=20000" in done.out
