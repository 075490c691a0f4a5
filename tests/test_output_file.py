import os
import signal
import subprocess
import sys
import tracemalloc

import ml_dtypes
import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import numpy_helper

from onnxc.dialects.errors import InputError
from onnxc.files.reader import load_model
from onnxc.files.writer import EmittedModel, staged_output, write_atomically

WEIGHT = np.arange(600, dtype=np.float32).reshape(20, 30)


def emitted(**weights):
    proto = onnx.parser.parse_model(
        '<ir_version: 8, opset_import: ["": 13]> g () => (float[20,30] y) { y = Neg(w) }'
    )
    return EmittedModel(proto, {"w": WEIGHT} | weights)


def write(model, path, external_data=False, **options):
    with staged_output(model, path, external_data=external_data, **options):
        pass


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def varied():
    return emitted(
        transposed=WEIGHT.T,
        broadcast=np.broadcast_to(np.float32(2), (1, 3, 1_100_000)),
        big_endian=WEIGHT.astype(">f4"),
        scalar=np.array(3),
        empty=np.zeros((0, 3), np.float32),
        flags=WEIGHT > 9,
        brain=WEIGHT.astype(ml_dtypes.bfloat16),
        nibbles=(np.arange(3001) % 7).astype(ml_dtypes.int4),
        words=np.array(["é", "b"], object),
    )


def test_bytes_are_those_of_protobuf(tmp_path, varied):
    write(varied, tmp_path / "out.onnx")
    want = varied.to_proto().SerializeToString()
    assert contents(tmp_path) == {"out.onnx": want}
    assert varied.size == len(want)
    assert not varied.proto.graph.initializer


def test_external_data_round_trip(tmp_path, varied):
    write(varied, tmp_path / "out.onnx", external_data=True)
    assert sorted(os.listdir(tmp_path)) == ["out.onnx", "out.onnx.data"]
    assert (tmp_path / "out.onnx").stat().st_size < 2000
    for tensor in onnx.load(tmp_path / "out.onnx").graph.initializer:
        np.testing.assert_array_equal(numpy_helper.to_array(tensor), varied.weights[tensor.name])


@pytest.mark.parametrize("external_data", [False, True])
def test_the_staged_model_runs_before_it_is_in_place(tmp_path, external_data):
    with staged_output(emitted(), tmp_path / "out.onnx", external_data=external_data) as staged:
        assert not (tmp_path / "out.onnx").exists()
        np.testing.assert_array_equal(
            onnxruntime.InferenceSession(staged).run(None, {})[0], -WEIGHT
        )


def test_weights_are_streamed(tmp_path):
    model = emitted(large=np.ones((4096, 4096), np.float32).T)
    tracemalloc.start()
    write(model, tmp_path / "out.onnx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 << 20


def test_mapped_weights_survive_being_written(tmp_path):
    large = np.arange(3 << 20, dtype=np.float32)
    write(emitted(large=large), tmp_path / "in.onnx")
    loaded = load_model(tmp_path / "in.onnx")
    mapped = loaded.array(loaded.proto.graph.initializer[1])
    write(emitted(large=mapped), tmp_path / "out.onnx")
    assert len(set(contents(tmp_path).values())) == 1
    np.testing.assert_array_equal(mapped, large)


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_a_failure_harms_nothing(tmp_path, error):
    path = tmp_path / "out.onnx"
    write(emitted(), path, external_data=True)
    before = contents(tmp_path)
    with pytest.raises(error), staged_output(emitted(w=-WEIGHT), path, external_data=True):
        raise error
    assert contents(tmp_path) == before


@pytest.mark.parametrize("before", [{}, {"out.onnx.data": b"old"}])
def test_the_data_file_is_restored_when_the_model_cannot_follow(tmp_path, before):
    path = tmp_path / "out.onnx"
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError), staged_output(emitted(), path, external_data=True):
        path.mkdir()
    path.rmdir()
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("setup", "code"),
    [("resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))", 2), ("", 128 + signal.SIGTERM)],
    ids=["no room", "terminated"],
)
def test_a_full_disk_or_sigterm_harms_nothing(tmp_path, setup, code):
    script = f"""
import pathlib, resource, signal, sys, numpy, onnx
from onnxc.files.writer import EmittedModel, InputError, staged_output
{setup}
model = EmittedModel(onnx.ModelProto(), dict(w=numpy.ones(9999)))
try:
    with staged_output(model, pathlib.Path("out.onnx"), external_data=False):
        signal.raise_signal(signal.SIGTERM)
except InputError as error:
    sys.exit(error.exit_code)
"""
    (tmp_path / "out.onnx").write_bytes(b"old")
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == code
    assert contents(tmp_path) == {"out.onnx": b"old"}


def test_the_inputs_files_are_never_replaced(tmp_path):
    out, source = tmp_path / "out.onnx", tmp_path / "in.onnx"
    write(emitted(), out, external_data=True)
    out.rename(source)  # it still uses out.onnx.data
    before, files = contents(tmp_path), load_model(source).files
    write(emitted(w=-WEIGHT), out, external_data=True, protected=files)
    np.testing.assert_array_equal(onnxruntime.InferenceSession(out).run(None, {})[0], WEIGHT)
    for file in files:
        with pytest.raises(InputError, match="would replace the input"):
            write(emitted(), file, protected=files)
    assert before.items() <= contents(tmp_path).items()


def test_unwritable_places(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in {".": "a folder", "no/out": "does not exist", "pipe": "regular"}.items():
        with pytest.raises(InputError, match=cause):
            write(emitted(), tmp_path / name)


def test_over_2_gb_needs_external_data(tmp_path):
    model = emitted(huge=np.broadcast_to(np.float32(0), (1 << 29,)))
    assert model.size > 2**31
    with pytest.raises(InputError, match="2 GB"):
        write(model, tmp_path / "out.onnx")


def test_write_atomically_keeps_links_and_permissions(tmp_path):
    report, link = tmp_path / "report.json", tmp_path / "link"
    write_atomically(report, b"old")
    report.chmod(0o640)
    link.symlink_to(report)
    write_atomically(link, b"new")
    assert contents(tmp_path) == {"report.json": b"new", "link": b"new"}
    assert report.stat().st_mode & 0o777 == 0o640
