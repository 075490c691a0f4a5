"""What a release offered still works, and what it wrote still opens. See releases/README.md."""

import json
import runpy
import shlex
import shutil
from functools import cache
from pathlib import Path

import pytest
from commands import ROOT, classifier, onnxc, onnxc_opt, saved, spawn, with_tail
from public_surface import surface
from stored_ir import fingerprint

from onnxc.passes.driver.old_names import OLD_PASS_NAMES, OLD_REWRITE_NAMES
from onnxc.passes.driver.session import Session
from onnxc.pipelines.ir_text import parse_ir

pytestmark = pytest.mark.usefixtures("folder")

RELEASES = sorted(path.parent for path in ROOT.glob("tests/releases/*/surface.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def stored(path):
    return json.loads(path.read_text("utf-8"))


def each(entries_of):
    """Runs a test on each entry of each release."""
    cases = [(release, entry) for release in RELEASES for entry in entries_of(release)]
    ids = [f"{release.name}-{entry[:60]}" for release, entry in cases]
    return pytest.mark.parametrize(("release", "entry"), cases, ids=ids)


@cache
def present_surface():
    present = surface(inherited=True)
    for kind, old_names in (("pass", OLD_PASS_NAMES), ("rewrite", OLD_REWRITE_NAMES)):
        present |= {f"{kind} {old}": present[f"{kind} {new}"] for old, new in old_names.items()}
    return present


def breaks(before, now):
    """A parameter may stop being required, and may never start to be."""
    for name, facts in before.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        yield from (f"{name} lost {f}" for f in facts if f[0] != "!" and f not in now[name])
        yield from (
            f"{name} now needs {f[1:]}" for f in now[name] if f[0] == "!" and f not in facts
        )


@each_release
def test_the_public_surface_has_only_grown(release):
    assert list(breaks(stored(release / "surface.json"), present_surface())) == []


def test_a_break_is_told_from_an_addition():
    before = {"f": ["0:x", "!x"], "g": []}
    assert not list(breaks(before, {"f": ["0:x", "x=1", "1:y", "y=2"], "g": [], "h": ["!z"]}))
    assert list(breaks(before, {"f": ["0:y", "!y"]})) == [
        "f lost 0:x",
        "f now needs y",
        "g is gone",
    ]


@each(lambda release: sorted(path.name for path in release.glob("ir/*.mlir")))
def test_ir_text_opens_whole(release, entry):
    path = release / "ir" / entry
    done = onnxc_opt(path, "--split-input-file", "--print-locations")
    assert (done.code, done.err) == (0, "")
    assert done.out.splitlines() == path.read_text("utf-8").splitlines()


@each_release
def test_ir_text_means_what_it_did(release):
    modules = {
        f"{path.stem}-{place}": text
        for path in release.glob("ir/*.mlir")
        for place, text in enumerate(path.read_text("utf-8").split("// -----\n"))
    }
    for name, outputs in stored(release / "ir/results.json").items():
        want = [[shape, pytest.approx(total, rel=1e-3, abs=1e-3)] for shape, total in outputs]
        assert fingerprint(parse_ir(Session(), modules[name])) == want, modules[name]


@each(lambda release: (release / "pipelines.txt").read_text("utf-8").splitlines())
def test_a_pipeline_still_compiles(release, entry):
    done = onnxc(saved(classifier()), "-o", "out.onnx", "--no-verify", "-p", entry)
    assert done.code == 0, done.err


def lost_keys(before, now, path="report"):
    """Values may change, but not what kind of value a key has."""
    if before is None or now is None:
        return
    if type(before) is not type(now):
        yield f"{path} is no longer of type {type(before).__name__}"
    elif isinstance(before, list) and before and now:
        yield from lost_keys(before[0], now[0], f"{path}[0]")
    elif isinstance(before, dict) and not path.endswith("approximations"):  # keyed by rewrite
        for key, value in before.items():
            if key in now:
                yield from lost_keys(value, now[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is gone"


@each(lambda release: stored(release / "commands.json"))
def test_a_command_gives_its_exit_code_and_its_report(release, entry, example_models):
    command = stored(release / "commands.json")[entry]
    for file in (*release.glob("*.py"), *example_models.iterdir()):
        shutil.copy(file, ".")
    done = spawn("onnxc", *shlex.split(command["arguments"]), "--report", "report.json")
    assert done.code == command["exit_code"], done.err
    before, now = stored(release / f"reports/{entry}.json"), stored(Path("report.json"))
    assert list(lost_keys(before, now)) == []
    for key in ("format_version", "status", "target"):
        assert now.get(key) == before.get(key)


@pytest.fixture(scope="module")
def example_models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    examples = runpy.run_path(str(ROOT / "examples/models.py"))["MODELS"]
    for name, build in {**examples, "classifier": classifier, "tail": with_tail}.items():
        saved(build(), folder / f"{name}.onnx")
    return folder
