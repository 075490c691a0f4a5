import math
import os
import platform
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

from onnxc.dialects.errors import InputError
from onnxc.dialects.registry import resolve
from onnxc.runtimes.compare import difference
from onnxc.runtimes.environments import find_runtime
from onnxc.runtimes.process import Runner, RuntimeFailure
from onnxc.runtimes.sample_inputs import fit_sample_input, read_sample_inputs

X = np.linspace(-1, 1, 24, dtype=np.float32).reshape(1, 2, 3, 4)

# An outside runner that misbehaves as the model's file name says.
UNRULY = """
import json, os, pathlib, subprocess, sys, time
for line in sys.stdin:
    model = pathlib.Path(json.loads(line)["model"])
    print("a banner", flush=True)
    if model.name == "die":
        sys.exit("last words")
    if model.name == "hang":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        model.write_text(f"{os.getpid()} {child.pid}")
        time.sleep(60)
    print('{"ok": true}', flush=True)
"""


@pytest.fixture
def relu(tmp_path):
    text = """<ir_version: 6, opset_import: ["": 11]>
        g (float[1,2,3,4] x) => (float[1,2,3,4] y) { y = Relu(x) }"""
    onnx.save(onnx.parser.parse_model(text), tmp_path / "relu.onnx")
    return tmp_path / "relu.onnx"


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ONNXC_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    try:
        os.kill(int(pid), 0)
        status = Path(f"/proc/{pid}/stat")
        return status.exists() and ") Z " in status.read_text()  # a zombie that init has not reaped
    except (ProcessLookupError, FileNotFoundError):
        return True


@pytest.mark.parametrize(
    ("runtime", "release"),
    [
        ("onnxruntime", None),
        *(("opencv-dnn", release) for release in resolve("opencv-dnn@4.1.1+").releases),
        ("tf", None),
        ("tflite", None),
    ],
)
def test_real_runtimes(relu, runtime, release):
    found = find_runtime(runtime, release, install=True)
    assert found.version.startswith(release or "1.")
    with Runner(found.command) as runner:
        with pytest.raises(RuntimeFailure, match="absent.onnx|Failed to parse"):  # before 4.5
            runner.run(relu.with_name("absent.onnx"), {"x": X}, {"y": X.shape})
        (y,) = runner.run(relu, {"x": X}, {"y": X.shape})
    np.testing.assert_array_equal(y, np.maximum(X, 0))


@pytest.mark.parametrize("release", ["5.0.0", "5.1.0"])
def test_an_empty_output_of_opencv(tmp_path, release):
    text = """<ir_version: 7, opset_import: ["": 13]>
        g (float[2,3] x) => (int64[2,N] y) { y = NonZero(x) }"""
    onnx.save(onnx.parser.parse_model(text), tmp_path / "m.onnx")
    with Runner(find_runtime("opencv-dnn", release, install=True).command) as runner:
        (y,) = runner.run(tmp_path / "m.onnx", {"x": np.zeros((2, 3), "f")}, {"y": (2, 0)})
    assert y.size == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(tmp_path, monkeypatch):
    monkeypatch.setenv("ONNXC_RUNTIME_MEMORY_GB", "1")
    text = """<ir_version: 6, opset_import: ["": 11]> g (int64[1] n) => (float[1] y) {
        zeros = ConstantOfShape(n)
        y = ReduceSum(zeros)
    }"""
    onnx.save(onnx.parser.parse_model(text), tmp_path / "m.onnx")
    with Runner(find_runtime("onnxruntime", None).command) as runner:
        runner.run(tmp_path / "m.onnx", {"n": np.array([9])}, {"y": (1,)})
        with pytest.raises(RuntimeFailure, match="alloc"):
            runner.run(tmp_path / "m.onnx", {"n": np.array([1 << 29])}, {"y": (1,)})


def test_a_runner_outlives_a_death_and_a_hang(tmp_path):
    with Runner([sys.executable, "-c", UNRULY], timeout=3) as runner:
        with pytest.raises(RuntimeFailure, match=r"(?s)died \(exit code 1\).*last words"):
            runner.run(tmp_path / "die", {}, {})
        with pytest.raises(RuntimeFailure, match="no answer in 3 seconds"):
            runner.run(tmp_path / "hang", {}, {})
        eventually(lambda: all(map(has_ended, (tmp_path / "hang").read_text().split())))
        assert runner.run(tmp_path / "fine", {}, {}) == []
        with pytest.raises(RuntimeFailure, match="no readable value for output 'y'"):
            runner.run(tmp_path / "fine", {}, {"y": ()})


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_process_and_no_file(tmp_path, number):
    script = f"""
import signal, sys
from onnxc.runtimes.process import Runner
signal.signal(signal.SIGINT, signal.default_int_handler)  # ignored in a background job
with Runner([sys.executable, "-c", {UNRULY!r}]) as runner:
    runner.run("hang", dict(), dict())
"""
    pids, environment = tmp_path / "hang", os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, env=environment) as parent:
        eventually(lambda: pids.exists() and pids.read_text())
        parent.send_signal(number)
    eventually(lambda: all(map(has_ended, pids.read_text().split())))
    assert os.listdir(tmp_path) == ["hang"]


def test_a_command_that_does_not_exist(tmp_path):
    with (
        Runner([str(tmp_path / "absent")]) as runner,
        pytest.raises(InputError, match="cannot run"),
    ):
        runner.run(tmp_path, {}, {})


def test_nothing_is_installed_unasked(empty_cache):
    assert find_runtime("opencv-dnn", "4.4.0") is None
    assert find_runtime("onnxruntime", "0.1") is None
    assert not empty_cache.exists()


def test_a_given_python(tmp_path):
    found = find_runtime("onnxruntime", None, python=Path(sys.executable))
    assert found.version == onnxruntime.__version__
    with pytest.raises(InputError, match="does not exist"):
        find_runtime("tf", None, python=tmp_path / "python")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    with pytest.raises(InputError, match="cannot run opencv-dnn.*cv2"):
        find_runtime("opencv-dnn", None, python=tmp_path)


def test_concurrent_installs_over_an_interrupted_one(empty_cache):
    (empty_cache / "opencv-4.12.0" / "bin").mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(find_runtime, "opencv-dnn", "4.12", install=True) for _ in range(2)]
    first, second = (job.result() for job in jobs)
    assert first == second == find_runtime("opencv-dnn", "4.12.0")
    assert first.version == "4.12.0"
    shutil.rmtree(empty_cache)


def test_a_failed_install_leaves_no_environment(empty_cache):
    with pytest.raises(InputError, match="cannot install opencv-dnn 4.99.0"):
        find_runtime("opencv-dnn", "4.99", install=True)
    assert not list(empty_cache.glob("opencv*"))


@pytest.mark.parametrize("installer", ["uv", "pip"])
def test_a_runtime_with_no_wheel_for_this_machine(empty_cache, tmp_path, monkeypatch, installer):
    (tmp_path / "onnxruntime-1.2.3-py3-none-linux_sparc64.whl").touch()
    (tmp_path / "uv.toml").write_text(f"no-index = true\nfind-links = [{str(tmp_path)!r}]")
    monkeypatch.setenv("UV_CONFIG_FILE", str(tmp_path / "uv.toml"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    if installer == "pip":
        monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match=f"no wheel for this machine .*{platform.machine()}"):
        find_runtime("onnxruntime", "1.2.3", install=True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_a_given_python_that_hangs(tmp_path):
    (python := tmp_path / "python").write_text("#!/bin/sh\nexec sleep 600\n")
    python.chmod(0o755)
    with pytest.raises(InputError, match="no answer in 0.2 seconds"):
        find_runtime("opencv-dnn", None, python=python, timeout=0.2)


@pytest.mark.parametrize(
    ("got", "want", "within", "largest"),
    [
        ([1.0005, 0.0], [1.0, 0.0], True, 0.0005),
        ([1.002, 0.0], [1.0, 0.0], False, 0.002),
        ([100.0, 50.0, 0.01], [100.0, 50.0, 0.0], True, 0.01),
        ([100.0, 50.0, 0.03], [100.0, 50.0, 0.0], False, 0.03),
        ([1e6, 0.01], [1e6, 0.0], False, 0.01),
        ([1e6, 0.5, 1.1], [1e6, 0.5, 1.0], False, 0.1),
        ([-1e9] * 98 + [0.5, 1.1], [-1e9] * 98 + [0.5, 1.0], False, 0.1),
        ([math.nan, -math.inf, 1.0], [math.nan, -math.inf, 1.0], True, 0),
        ([math.nan], [1.0], False, math.inf),
        ([1.0], [math.nan], False, math.inf),
        ([math.inf], [-math.inf], False, math.inf),
        ([[10000.0]], [10000], True, 0),
        ([10001.0], [10000], False, 1),
        ([2**60 + 1], [2**60], False, 1),
        ([1.0, 0.0], [True, False], True, 0),
        ([1.0], [1.0, 1.0], False, math.inf),
        ([], [], True, 0),
        (["a"], ["b"], False, math.inf),
    ],
)
def test_difference(got, want, within, largest):
    result = difference(np.array(got), np.array(want))
    assert (result.within_tolerance, result.largest_error) == (within, pytest.approx(largest))


def test_boxes_and_scores_each_have_their_own_scale():
    want = np.random.default_rng(0).random((40, 100)) * 1e-2
    want[:4] *= 64_000
    want[0, 0] = 0
    error = np.zeros_like(want)
    error[0, 0] = 1e-3
    assert difference(want + error, want).within_tolerance
    assert not difference(want + error[::-1], want).within_tolerance


@pytest.mark.parametrize(
    ("names", "keys"),
    [
        (["a/x:0", "b"], ["a/x:0", "b"]),
        (["a", "b"], ["in_0", "in_1"]),
        (["a", "b"], ["a", "in_1"]),
        (["in_1", "in_2"], ["in_0", "in_1"]),
    ],
)
def test_sample_inputs_by_name_or_position(tmp_path, names, keys):
    np.savez(tmp_path / "data.npz", out_0=9, **{key: i for i, key in enumerate(keys)})
    assert read_sample_inputs(tmp_path / "data.npz", names) == {names[0]: 0, names[1]: 1}


def test_faulty_sample_inputs(tmp_path):
    np.savez(tmp_path / "other.npz", image=X)
    np.savez(tmp_path / "pickle.npz", x=np.array([{}]))
    (tmp_path / "cut.npz").write_bytes((tmp_path / "other.npz").read_bytes()[:99])
    (tmp_path / "empty.npz").touch()
    causes = {"other": "no array for the input 'x'.*'image'", "pickle": "pickled"}
    causes |= {"cut": "not a valid", "empty": "not a valid", "absent": "does not exist"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_sample_inputs(tmp_path / f"{name}.npz", ["x"])


def test_a_sample_input_must_fit():
    float32 = np.dtype(np.float32)
    assert fit_sample_input("x", np.ones((2, 3)), float32, (None, 3)).dtype == float32
    with pytest.raises(InputError, match=r"shape \[2, 3\], but the model takes \[\?, 4\]"):
        fit_sample_input("x", np.ones((2, 3)), float32, (None, 4))
    with pytest.raises(InputError, match="do not fit int64"):
        fit_sample_input("x", X, np.dtype(np.int64), None)
