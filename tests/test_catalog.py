"""The catalog lists every built-in rewrite and pass, and their old names still work."""

import importlib
import pkgutil
from collections import Counter
from pathlib import Path

import pytest
from commands import OLD_OPENCV, classifier, onnxc, onnxc_opt, saved

from onnxc import passes
from onnxc.passes.driver.old_names import OLD_PASS_NAMES, OLD_REWRITE_NAMES
from onnxc.passes.driver.rewrite import REWRITES, Rewrite
from onnxc.passes.driver.session import PASSES, Pass

pytestmark = pytest.mark.usefixtures("folder")


def declared():
    for module in pkgutil.walk_packages(passes.__path__, "onnxc.passes."):
        yield from vars(importlib.import_module(module.name)).values()


def test_every_rewrite_is_listed():
    rewrites = {value for value in declared() if isinstance(value, Rewrite)}
    assert not {rewrite.name for rewrite in rewrites.symmetric_difference(passes.BUILT_IN_REWRITES)}


def test_every_pass_is_listed():
    types = {value for value in declared() if isinstance(value, type)}
    classes = {cls for cls in types if issubclass(cls, Pass) and hasattr(cls, "name")}
    assert classes == set(passes.BUILT_IN_PASSES)


@pytest.mark.parametrize(
    ("listed", "old_names", "table"),
    [
        (passes.BUILT_IN_REWRITES, OLD_REWRITE_NAMES, REWRITES),
        (passes.BUILT_IN_PASSES, OLD_PASS_NAMES, PASSES),
    ],
    ids=["rewrites", "passes"],
)
def test_a_name_means_one_thing(listed, old_names, table):
    names = Counter([*(entry.name for entry in listed), *old_names])
    assert not [name for name, count in names.items() if count > 1]
    assert set(old_names.values()) <= table.keys()


def test_old_names_are_aliases(monkeypatch):
    monkeypatch.setitem(OLD_REWRITE_NAMES, "old-rewrite", name := "log-softmax-from-exp")
    monkeypatch.setitem(OLD_PASS_NAMES, "old-pass", "apply-rewrite")
    flags = (saved(classifier()), "--no-verify", "--emit=mlir")
    assert name in onnxc(OLD_OPENCV, *flags).out
    old, new = (onnxc(OLD_OPENCV, *flags, "--disable-rewrite", n) for n in ("old-rewrite", name))
    assert old._replace(err=old.err.replace("old-rewrite", name)) == new
    Path("in.mlir").write_text(onnxc("--target=onnx@13", *flags).out)
    assert "onnx.Exp" in onnxc_opt("in.mlir", "-p", "old-pass{rewrite=old-rewrite}").out
