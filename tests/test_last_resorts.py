"""What legalization refuses may still be a result, where the runtime is known or seen to run it."""

import json
from pathlib import Path

import numpy as np
import onnx
import pytest
from commands import onnxc as command
from commands import saved, with_tail
from support import normal, parse, runner

import onnxc
from onnxc.importing.source_node import IMPORTERS

NEW = "opencv-dnn@5.1.0"


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_runtimes_at_hand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner(NEW), runner("opencv-dnn@4.14.0")


@pytest.fixture
def forgotten(monkeypatch):
    monkeypatch.delitem(IMPORTERS, ("com.microsoft", "MatMulNBits"))


def packed_weights():
    text = """g (float[2,32] x) => (float[2,4] y) {
        y = com.microsoft.MatMulNBits<K = 32, N = 4, bits = 4, block_size = 32>(x, w, scales)
    }"""
    w = np.random.default_rng(0).integers(0, 256, (4, 1, 16)).astype(np.uint8)
    return parse(text, 17, w=w, scales=np.abs(normal(4)))


def test_an_op_that_onnxc_does_not_know_leaves_the_source_as_the_result(forgotten):
    source = saved(packed_weights())
    done = command(
        f"--target={NEW}", source, "-o", "out.onnx", "--report", "r.json", "--report", "r.html"
    )
    assert done.code == 0 and "Unchanged: " in done.out and "Verified: " in done.out
    assert Path("out.onnx").read_bytes() == source.read_bytes()
    report = json.loads(Path("r.json").read_text())
    assert report["unchanged"] and report["outputs"][0]["shape"] == [2, 4]


@pytest.mark.parametrize(
    "options",
    [
        [f"--target={NEW}", "--no-verify"],
        ["--target=opencv-dnn@5.0.0+"],
        ["--target=opencv-dnn@4.14.0"],
        [f"--target={NEW}", "--outputs=y"],
        [f"--target={NEW}", "--pass-pipeline=canonicalize"],
    ],
)
def test_it_takes_a_run_of_that_one_release_on_the_whole_model(options, forgotten):
    assert command(saved(packed_weights()), "-o", "out.onnx", *options).code == 1
    assert not Path("out.onnx").exists()


def test_weights_stay_packed_where_the_runtime_is_seen_to_unpack_them():
    assert onnxc.compile(packed_weights(), NEW).unchanged
    assert onnxc.compile(packed_weights(), "opencv-dnn@4.14.0").grown_by


def test_a_refusal_stands_where_the_runtime_disagrees():
    with pytest.raises(onnxc.LegalizationError, match="Unique"):
        onnxc.compile(with_tail(), "opencv-dnn@4.14.0")


def with_an_untested_op():
    """Softplus needs its lowering, and a Resize to sizes that are data has none."""
    text = """g (float[1,2,3,3] x, int64[4] sizes) => (float[1,2,H,W] y) {
        soft = Softplus(x)
        [kept] y = Resize<mode = "nearest">(soft, , , sizes)
    }"""
    return parse(text, 17)


def test_an_untested_op_stays_where_the_runtime_agrees():
    np.savez("data.npz", x=normal(1, 2, 3, 3) * 99, sizes=np.int64([1, 2, 6, 5]))
    done = command(
        f"--target={NEW}", saved(with_an_untested_op()), "-o", "out.onnx", "--inputs=data.npz"
    )
    assert done.code == 0 and "Untested: " in done.out and "Resize  'kept'" in done.out
    assert "Softplus" not in {node.op_type for node in onnx.load("out.onnx").graph.node}


def test_and_goes_before_padding():
    text = """g (float[1,2,3,3] x, int64[1] width) => (y) {
        sizes = Concat<axis = 0>(rest, width) y = Resize<mode = "nearest">(x, , , sizes)
    }"""
    model = parse(text, 17, rest=np.int64([1, 2, 3]))
    assert onnxc.compile(model, NEW).untested
    assert onnxc.compile(model, NEW, max_selected=8).counted_outputs


def test_an_untested_op_is_refused_where_the_runtime_disagrees():
    inputs = {"x": normal(1, 2, 3, 3), "sizes": np.int64([1, 4, 6, 5])}  # it leaves the channels
    with pytest.raises(onnxc.LegalizationError, match="Resize 'kept'"):
        onnxc.compile(with_an_untested_op(), NEW, inputs=inputs)


def test_pinned_sizes_are_written_into_an_unchanged_source(forgotten):
    model = packed_weights()
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_param = "batch"
    result = onnxc.compile(model, NEW, input_shapes={"x": (2, 32)})
    assert result.unchanged and result.model == packed_weights()


def test_declarations_speak_for_a_source_that_no_rewrite_may_touch():
    model = parse("g (float[2,3] x) => (float[2,3] y) { y = Swish(x) }", 24)
    ways = ["swish-from-sigmoid"]
    result = onnxc.compile(model, "barracuda@3.0.0", disabled_rewrites=ways, verify=False)
    assert result.unchanged and result.model == model and result.opset == 24


def test_but_not_for_integers_that_float32_cannot_hold():
    model = parse(
        "g (int64[2,3] x) => (int64[2,3] y) { y = Add(x, far) }", 11, far=np.int64(2**24 + 1)
    )
    assert onnxc.check(model, "barracuda@3.0.0", verify=False).ok
    with pytest.raises(onnxc.LegalizationError, match="above 2"):
        onnxc.compile(model, "barracuda@3.0.0", verify=False)
