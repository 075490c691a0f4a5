"""Pipelines, IR text and plugins, through both commands."""

import random
from pathlib import Path

import onnx
import pytest
from commands import OLD_OPENCV, ROOT, classifier, onnxc, onnxc_opt, saved, spawn
from random_graphs import random_graph

from onnxc.dialects.core import CORE_PROFILE
from onnxc.dialects.registry import targets
from onnxc.passes.driver.rewrite import REWRITES
from onnxc.passes.driver.session import PASSES

pytestmark = pytest.mark.usefixtures("folder")

SOFTMAX = """builtin.module {
  %x = onnx.Input() {name = "x"} : f32[batch, 4]
  %y = onnx.Softmax(%x) {axis = 1} : f32[batch, 4]
  onnx.Output(%y) {name = "y"}
}
"""
LOWER = ("-p", "apply-rewrite{rewrite=softmax-from-exp}")


def compiled_bytes(*flags):
    assert onnxc("in.onnx", "-o", "out.onnx", "--no-verify", *flags).code == 0
    return Path("out.onnx").read_bytes()


@pytest.mark.parametrize("target", [*(target.name for target in targets()), "opencv@4.10"])
def test_the_printed_pipeline_gives_the_same_bytes(target):
    saved(classifier())
    printed = onnxc("-t", target, "--print-pipeline").out
    Path("passes.txt").write_text(f"# for {target}\n{printed}")
    assert compiled_bytes("-t", target, "-p", "@passes.txt") == compiled_bytes("-t", target)


def test_bytes_do_not_depend_on_the_hash_seed():
    for seed in range(6):
        saved(random_graph(random.Random(seed))[0], f"{seed}.onnx")
    script = """if True:
        import contextlib, hashlib, onnxc
        from onnxc.dialects.registry import targets
        for seed in range(6):
            for target in targets():
                with contextlib.suppress(onnxc.LegalizationError):
                    onnxc.compile(f"{seed}.onnx", target.name, output="out", verify=False)
                    print(hashlib.sha256(open("out", "rb").read()).hexdigest())"""
    first, second = (spawn("python", "-c", script, PYTHONHASHSEED=seed) for seed in "12")
    assert first.code == 0 and first.out and first == second


def test_a_mistake_gets_a_caret():
    done = onnxc(
        OLD_OPENCV, saved(classifier()), "-o", "out.onnx", "-p", "canonicalize,rase-idioms"
    )
    assert done.code == 2 and "did you mean 'raise-idioms'" in done.err
    assert done.err.endswith("  canonicalize,rase-idioms\n               ^\n")


def test_a_pipeline_that_leaves_illegal_ops_is_refused():
    done = onnxc(OLD_OPENCV, saved(classifier()), "-o", "out.onnx", "-p", "canonicalize")
    assert done.code == 1 and "LogSoftmax 'scores'" in done.err


def test_a_rewrite_can_be_switched_off():
    flags = (OLD_OPENCV, saved(classifier()), "--no-verify", "--emit=mlir")
    name = "log-softmax-from-exp"
    assert name in onnxc(*flags).out
    assert name not in onnxc(*flags, "--disable-rewrite", name).out


def test_listings():
    words = set(onnxc("--list-passes").out.replace("{", " ").split())
    assert words >= {
        *PASSES,
        *REWRITES,
        "affine-fusion",
        "legalize-for-opencv",
        "legalize-for-core",
    }
    assert all(target.name in onnxc_opt("--list-targets").out for target in targets())


def test_ir_and_timing_go_to_stderr():
    flags = (OLD_OPENCV, saved(classifier()), "-o", "out.onnx", "--no-verify", "-q")
    done = onnxc(*flags, "--print-ir-after=lower", "--timing")
    assert done.out == "" and done.err.count("// IR after") == 1 and " s  total" in done.err
    assert "// IR after import" in onnxc(*flags, "--print-ir-after-all").err


def test_emitted_ir_reads_back():
    onnxc(OLD_OPENCV, saved(classifier()), "--no-verify", "--emit=mlir", "-o", "out.mlir")
    done = onnxc_opt("out.mlir", OLD_OPENCV, "-p", "verify-legal", "--print-locations")
    assert done == (0, Path("out.mlir").read_text(), "")


def test_a_model_compiles_to_the_core():
    done = onnxc(saved(classifier()), "-o", "out.onnx", "-p", "legalize-for-core")
    assert done.code == 0 and "for core" in done.out
    op_types = {node.op_type for node in onnx.load("out.onnx").graph.node}
    assert "Exp" in op_types and op_types <= CORE_PROFILE.forms.keys()


def test_opt_reads_stdin_and_writes_a_file():
    assert spawn("onnxc-opt", *LOWER, "-o", "out.mlir", stdin=SOFTMAX) == (0, "", "")
    assert "onnx.Exp" in Path("out.mlir").read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_opt_splits_its_input_and_goes_on_after_a_mistake(encoding):
    parts = [SOFTMAX, SOFTMAX.replace("(%x)", "(%x"), SOFTMAX]
    Path("in.mlir").write_text("// -----\n".join(parts), encoding, newline="\r\n")
    done = onnxc_opt("in.mlir", "--split-input-file", *LOWER)
    assert done.code == 2 and "in.mlir:9:" in done.err
    assert done.out.count("onnx.Exp") == 2


def test_an_unclosed_string_is_refused_at_once():
    Path("in.mlir").write_text(SOFTMAX.replace('"y"}', '"' + "y" * 80))
    assert "in.mlir:4: a string is not closed" in onnxc_opt("in.mlir").err


def test_opt_tells_a_model_from_ir():
    assert "is an ONNX file" in onnxc_opt(saved(classifier())).err


def test_a_broken_plugin_is_located():
    Path("plugin.py").write_text("import onnxc.extend\nundefined\n")
    done = onnxc("--plugin", "plugin.py", "--list-targets")
    assert done.code == 2 and "plugin.py, line 2: NameError" in done.err


def test_a_plugin_loads_by_entry_point(folder):
    (metadata := folder / "npu-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: npu\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[onnxc.plugins]\nnpu = tiny_npu\n")
    (folder / "tiny_npu.py").write_text((ROOT / "examples/accelerator/tiny_npu.py").read_text())
    assert "tiny-npu" in spawn("onnxc", "--list-targets", PYTHONPATH=str(folder)).out
