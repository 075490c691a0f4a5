"""The examples. tests/test_docs.py runs the commands of their README."""

import shutil

import pytest
from commands import ROOT, spawn

EXAMPLES = ROOT / "examples"


def test_the_demo_shows_a_fault_and_its_cure(tmp_path):
    done = spawn("python", EXAMPLES / "demo.py", tmp_path)
    assert done.code == 0, done.err
    assert "upscaler.onnx on OpenCV is WRONG" in done.out
    assert "upscaler.opencv.onnx on OpenCV is right" in done.out


def test_the_accelerator_is_short_and_has_no_lowering():
    text = (EXAMPLES / "accelerator/tiny_npu.py").read_text()
    assert text.count("\n") < 100 and "@lowering" not in text


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_one_model_for_three_targets(tmp_path):
    makefile = EXAMPLES / "three_targets/Makefile"
    done = spawn("make", "-f", makefile, "FLAGS=--no-verify", cwd=tmp_path)
    assert done.code == 0, done.err
    built = {path.name for path in tmp_path.glob("build/model.*.onnx")}
    assert built == {f"model.{name}.onnx" for name in ("opencv-dnn", "tflite", "barracuda")}
    assert spawn("make", "-f", makefile, "--question", cwd=tmp_path).code == 0
