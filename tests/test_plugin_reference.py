"""The plugin reference names every public member."""

import inspect
import re

import pytest
from commands import ROOT
from public_surface import members, module_members

from onnxc import extend


def named_in(heading):
    page = (ROOT / "docs/plugin-reference.md").read_text("utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return set(re.findall(r"`(\w+)[`(]", section))


def test_it_names_all_that_extend_exports():
    assert set(extend.__all__) - named_in("Names") == set()


@pytest.mark.parametrize(
    "name", ["Builder", "Value", "Op", "SourceNode", "Condition", "conditions", "op_sets"]
)
def test_it_names_every_member(name):
    documented = getattr(extend, name)
    names = module_members(documented) if inspect.ismodule(documented) else members(documented)
    assert {member for member in names if member[0] != "_"} - named_in(name) == set()
