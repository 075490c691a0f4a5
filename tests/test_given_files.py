"""No output replaces another file of its command."""

import os
import shlex
import sys

import numpy as np
import onnx
import pytest
from commands import classifier, onnxc_opt, spawn
from commands import onnxc as command
from support import normal

import onnxc
from onnxc.results import result

FLAGS = (
    *("-t", "onnx@13", "in.onnx", "--inputs", "data.json", "-p", "@passes.json"),
    *("--runner", shlex.join([sys.executable, "runner.json"])),
)


@pytest.fixture
def files(folder):
    """Each has a name that a report may take. None may have changed afterwards."""
    onnx.save(
        classifier(), "in.onnx", save_as_external_data=True, location="w.json", size_threshold=0
    )
    with open("data.json", "wb") as file:
        np.savez(file, x=normal(1, 3, 6, 6))
    for name, text in {"passes.json": "canonicalize", "runner.json": "", "plugin.py": ""}.items():
        (folder / name).write_text(text)
    os.link("data.json", "link.json")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    yield
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("name", ["w.json", "data.json", "link.json", "passes.json", "runner.json"])
@pytest.mark.parametrize("writer", [["-o"], ["--emit=mlir", "-o"], ["-o", "out.onnx", "--report"]])
def test_an_output_or_a_report(files, writer, name):
    done = command(*FLAGS, *writer, name)
    assert done.code == 2 and name in done.err


def test_an_output_that_is_a_report(files):
    done = command(*FLAGS, "-o", "r.json", "--report", os.path.abspath("r.json"))
    assert done.code == 2 and "another option names that file" in done.err


def test_a_plugin(files):
    done = spawn("onnxc", *FLAGS, "--plugin", "plugin.py", "-o", "plugin.py")
    assert done.code == 2 and "would replace" in done.err


def test_the_pipeline_of_onnxc_opt(files):
    done = onnxc_opt("in.mlir", "-p", "@passes.json", "-o", "passes.json")
    assert done.code == 2 and "would replace" in done.err


def test_the_api(files):
    with pytest.raises(onnxc.InputError, match="would replace"):
        onnxc.compile("in.onnx", "onnx@13", inputs="data.json", output="data.json")


def test_the_external_data_of_a_result_takes_another_name(folder, monkeypatch):
    monkeypatch.setattr(result, "PROTOBUF_LIMIT", 1)
    model = onnx.parser.parse_model(
        '<ir_version: 7, opset_import: ["": 13]> g (float[999] x) => (float[999] y) {y = Add(x, w)}'
    )
    model.graph.initializer.append(onnx.numpy_helper.from_array(normal(999), "w"))
    with open("out.onnx.data", "wb") as file:
        np.savez(file, x=normal(999))
    onnxc.compile(model, "onnx@13", inputs="out.onnx.data", output="out.onnx")
    assert "x" in np.load("out.onnx.data") and (folder / "out.onnx.1.data").exists()
