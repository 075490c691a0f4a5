"""Imports go one way. Those inside functions count; those only for the type checker do not."""

import ast
from graphlib import TopologicalSorter

import pytest
from commands import ROOT

PACKAGES = {"compiler": "onnxc", "dialects": "onnxc.dialects", "passes": "onnxc.passes"}
FILES = {
    ".".join((package, *path.relative_to(ROOT / folder).with_suffix("").parts)).removesuffix(
        ".__init__"
    ): path
    for folder, package in PACKAGES.items()
    for path in (ROOT / folder).rglob("*.py")
}


def imports_in(node, with_types):
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "imports are absolute"
        for alias in node.names:
            member = f"{node.module}.{alias.name}"
            yield member if member in FILES else node.module
    elif with_types or not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child, with_types)


def import_graph(with_types):
    return {
        module: FILES.keys() & imports_in(ast.parse(path.read_bytes()), with_types)
        for module, path in FILES.items()
    }


def test_there_is_no_import_circle():
    in_order = TopologicalSorter(import_graph(with_types=False)).static_order()
    assert set(in_order) == FILES.keys()


@pytest.mark.parametrize(
    ("lower", "upper"),
    [
        ("dialects", "passes"),
        ("dialects", "compiler"),
        ("passes", "compiler"),
        ("compiler/reports", "compiler/terminal"),
    ],
)
def test_no_folder_imports_one_above_it(lower, upper):
    arrows = [
        (module, imported)
        for module, imports in import_graph(with_types=True).items()
        for imported in imports
        if FILES[module].is_relative_to(ROOT / lower)
        and FILES[imported].is_relative_to(ROOT / upper)
    ]
    assert not arrows
