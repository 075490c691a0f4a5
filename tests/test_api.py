"""The public Python surface."""

import gc
import sys

import numpy as np
import onnx
import pytest
from commands import classifier, saved, spawn, with_selection, with_tail
from support import assert_close, normal, on_onnxruntime, parse, run

import onnxc
from onnxc import extend
from onnxc.monitor import Monitor
from onnxc.results import result
from onnxc.results.ports import changes


def test_a_proto_compiles_silently_and_is_left_alone(capfd):
    model, feeds = classifier(), {"x": normal(1, 3, 6, 6)}
    before = model.SerializeToString()
    compiled = onnxc.compile(model, "onnx@11")
    assert (compiled.target, compiled.opset, compiled.verification.check) == (
        "onnx@11",
        11,
        "runtime",
    )
    assert_close(on_onnxruntime(compiled.model, feeds), on_onnxruntime(model, feeds))
    assert model.SerializeToString() == before
    assert capfd.readouterr() == ("", "")


def test_the_garbage_collector_is_left_alone():
    thresholds = set()

    class Watcher(Monitor):
        def started(self, stage):
            thresholds.add(gc.get_threshold())

    onnxc.compile(classifier(), "opencv", verify=False, monitor=Watcher())
    assert thresholds == {gc.get_threshold()}


def test_save_writes_what_output_does(folder):
    compiled = onnxc.compile(saved(classifier()), "opencv", output="a.onnx", verify=False)
    compiled.save("b.onnx")
    assert (folder / "a.onnx").read_bytes() == (folder / "b.onnx").read_bytes()
    assert compiled.size == (folder / "a.onnx").stat().st_size
    with pytest.raises(onnxc.InputError, match="would replace the input"):
        compiled.save("in.onnx")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"target": "opencv@4.5.4"}, onnxc.LegalizationError, "Unique 'tail'"),
        ({"target": "opnecv"}, onnxc.InputError, "Did you mean 'opencv-dnn'"),
        ({}, onnxc.InputError, "No target"),
        ({"target": "onnx", "input_shapes": {"x": (2, 0)}}, onnxc.InputError, "positive"),
        ({"target": "onnx", "disabled_rewrites": ["sofmax-from-exp"]}, onnxc.InputError, "did you"),
    ],
)
def test_errors_are_typed(arguments, error, message):
    with pytest.raises(error, match=message):
        onnxc.compile(with_tail(), **arguments)


def test_a_bare_target_reports_the_lowest_release():
    assert onnxc.compile(classifier(), "opencv", verify=False).lowest_release is None
    assert onnxc.compile(with_selection(), "opencv", verify=False).lowest_release == "5.0.0"
    assert onnxc.compile(with_selection(), "opencv@5.1+", verify=False).lowest_release is None


def test_a_pipeline_cannot_overrule_the_target():
    pipeline = "legalize-for-opencv{release=5.1.0}"
    assert (
        onnxc.compile(with_selection(), pipeline=pipeline, verify=False).target
        == "opencv-dnn@5.1.0"
    )
    with pytest.raises(onnxc.LegalizationError, match="4.5.4 cannot run"):
        onnxc.compile(with_tail(), "opencv@4.5.4", pipeline=pipeline, verify=False)


def test_the_calling_code_for_changed_ports_works():
    model = parse("g (int64[5] x) => (bool[5] y) <int64 two = {2}> { y = Less(x, two) }")
    compiled = onnxc.compile(model, "opencv@4.10", verify=False)
    (_, feed), (_, read) = changes(compiled.inputs, compiled.outputs)
    scope = {"x": np.arange(5), "feeds": {}}
    exec(feed, scope)
    scope["results"] = {"y": run("opencv-dnn@4.10.0", compiled.model, scope["feeds"], [(5,)])[0]}
    exec(read, scope)
    np.testing.assert_array_equal(scope["y"], np.arange(5) < 2, strict=True)


def test_growth_is_laid_to_its_rewrite():
    text = "g (float[1,1,64,64] x) => (float[1,1,64,64] y) <int64 a = {3}> { y = CumSum(x, a) }"
    grown = onnxc.compile(parse(text), "opencv@4.5.4", verify=False)
    assert grown.grown_by == f"the rewrite {grown.rewrites[0].rewrite}"
    dense = parse("g (float[1,64] x) => (float[1,64] y) { y = MatMul(x, w) }", w=(64, 64))
    assert onnxc.compile(dense, "onnx@13", verify=False).grown_by is None


def test_past_the_size_of_one_file(folder, monkeypatch):
    monkeypatch.setattr(result, "PROTOBUF_LIMIT", 4096)
    model = parse("g (float[1,64] x) => (float[1,64] y) { y = MatMul(x, w) }", w=(64, 64))
    with pytest.raises(onnxc.LegalizationError, match="does not read external data"):
        onnxc.compile(model, "opencv@4.5.4", output="out.onnx", verify=False)
    assert not list(folder.iterdir())
    onnxc.compile(model, "onnx@13", output="out.onnx")
    assert (folder / "out.onnx.data").stat().st_size == 64 * 64 * 4
    onnx.checker.check_model("out.onnx")


@pytest.mark.parametrize("module", [onnxc, extend])
def test_every_public_name_exists(module):
    assert all(hasattr(module, name) for name in module.__all__)


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_import_nothing_heavy(flag):
    code = (
        f"import sys, onnxc.cli, onnxc.opt; onnxc.cli.main([{flag!r}]); onnxc.opt.main([{flag!r}]);"
        "sys.exit(bool({'numpy', 'onnx', 'xdsl', 'lark', 'rich'} & set(sys.modules)))"
    )
    done = spawn(sys.executable, "-c", code)
    assert done.code == 0 and "onnxc-opt" in done.out
