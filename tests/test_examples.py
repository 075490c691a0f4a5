"""The examples. tests/test_docs.py runs the commands of their README."""

import shutil

import pytest
from commands import OLD_OPENCV, ROOT, onnxc, spawn

from onnxc.runtimes.environments import find_runtime

EXAMPLES = ROOT / "examples"


def test_the_demo_shows_a_fault_and_its_cure(tmp_path):
    done = spawn("python", EXAMPLES / "demo.py", tmp_path)
    assert done.code == 0, done.err
    assert "upscaler.onnx on OpenCV is WRONG" in done.out
    assert "upscaler.opencv.onnx on OpenCV is right" in done.out


def test_old_opencv_draws_the_boxes_of_a_detector(folder):
    python = find_runtime("opencv-dnn", "4.5.4", install=True).command[0]
    assert spawn("python", EXAMPLES / "models.py", "detector", "in.onnx").code == 0
    assert onnxc(OLD_OPENCV, "in.onnx", "-o", "old.onnx", "--require-runtime").code == 0
    done = spawn(python, EXAMPLES / "draw_boxes.py", "old.onnx", "boxes.png")
    assert "4.5.4 found [[6, 10, 18, 22], [28, 44, 40, 56], [40, 4, 52, 16]]" in done.out, done.err
    assert (folder / "boxes.png").read_bytes().startswith(b"\x89PNG")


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
