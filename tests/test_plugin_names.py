"""A plugin never takes a name in silence."""

from pathlib import Path

import pytest

import onnxc
from onnxc.dialects import registry
from onnxc.passes.driver.old_names import OLD_PASS_NAMES, OLD_REWRITE_NAMES
from onnxc.passes.driver.rewrite import REWRITES
from onnxc.passes.driver.session import PASSES

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture(autouse=True)
def restored_tables(monkeypatch):
    registry.targets()
    monkeypatch.setitem(OLD_REWRITE_NAMES, "old-rewrite", "softmax-from-exp")
    monkeypatch.setitem(OLD_PASS_NAMES, "old-pass", "lower")
    tables = [(table, dict(table)) for table in (REWRITES, PASSES, registry._TARGETS)]
    yield
    for table, before in tables:
        table.clear()
        table.update(before)


def load(text, name="plugin.py"):
    Path(name).write_text(f"from onnxc.extend import *\n{text}\n")
    onnxc.load_plugin(name)


def a_target(name, more=""):
    return f"register_target(Target({name!r}, opset=13, {more}))\n"


def a_pass(name):
    return f"@register_pass\nclass Mine(Pass):\n    name = {name!r}\n"


def a_rewrite(name, decorator="lowering"):
    return f"@{decorator}('Relu')\ndef {name}(b, x):\n    return None\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (a_target("barracuda"), "'barracuda' already stands for the target barracuda"),
        (a_target("opencv"), "'opencv' already stands for the target opencv-dnn"),
        (a_target("unity"), "'unity' already stands for the target barracuda"),
        (a_target("core"), "'core' already stands for"),
        (a_target("chip", "dialect='opencv'"), "extends='opencv'"),
        (a_target("chip", "aliases=('tflite',)"), "'tflite' already stands for"),
        (a_pass("lower"), "already a built-in pass named lower"),
        (a_pass("old-pass"), "already a built-in pass named old-pass"),
        (a_pass("legalize-for-opencv"), "already a pipeline"),
        (a_rewrite("softmax_from_exp"), "already a rewrite named softmax-from-exp"),
        (a_rewrite("_merge_slices", "pattern"), "already a rewrite named merge-slices"),
        (a_rewrite("old_rewrite"), "already a rewrite named old-rewrite"),
        (a_rewrite("affine_fusion"), "already a hazard named affine-fusion"),
    ],
)
def test_a_built_in_name_is_refused(text, message):
    before = dict(REWRITES), dict(PASSES), registry.targets()
    with pytest.raises(onnxc.InputError, match=f"plugin.py, line 2: .*{message}"):
        load(text)
    assert before == (REWRITES, PASSES, registry.targets())


@pytest.mark.parametrize("text", [a_target("mine"), a_pass("mine"), a_rewrite("mine")])
def test_declaring_a_name_twice_warns(text):
    with pytest.warns(UserWarning, match="mine"):
        load(text * 2)


def test_two_plugins_cannot_share_a_rewrite_name():
    load(a_rewrite("mine"), "first.py")
    with pytest.raises(onnxc.InputError, match="second.py.*already a rewrite named mine"):
        load(a_rewrite("mine"), "second.py")


@pytest.mark.filterwarnings("error")
def test_new_names_are_registered():
    load(a_target("chip", "extends='opencv'") + a_pass("mine") + a_rewrite("mine"))
    assert registry.resolve("chip").target.extends == "opencv"
    assert "mine" in PASSES and list(REWRITES)[-1] == "mine"
