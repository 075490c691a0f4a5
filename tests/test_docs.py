"""Runs the commands and the code of every page, in order, in an empty folder.

The folder holds a link to examples/, and a small model as in.onnx. On a page:

- An `sh` block runs a command at a time. Each must exit 0, or as its `# exits N` says.
  Commands that set a machine up are not run, but a target of `make` must exist, and an
  environment into which onnx-tf is installed becomes a link to onnxc's cached one.
- A `python` block runs as a program, after the page's earlier ones.
- A block with `file=NAME` after its language is appended to that file, before anything runs.
- A block below `<!-- not run: REASON -->` is left out.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from commands import ROOT, classifier, onnxc, saved, spawn

from onnxc.runtimes.environments import find_runtime
from onnxc.terminal.arguments import onnxc_parser, opt_parser

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md")), ROOT / "examples/README.md"]
BLOCK = re.compile(r"^(<!-- not run: .*-->\n+)?```(\w*)(?: file=(\S+))?\n((?s:.*?))^```$", re.M)
SETUP = re.compile(r"(git|cd|pip|pipx|uv|source|\.|\S+/pip|python[\d.]* -m (pip|venv)) ")
NEEDS_A_PROCESS = re.compile(r"[|<>$&;]|--plugin")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def run_command(line):
    words = shlex.split(line, comments=True)
    if wanted := re.match(r"(\S+)/bin/pip install .*onnx-tf", line):
        python = find_runtime("tf", None, install=True).command[0]
        Path(wanted[1]).symlink_to(Path(python).parents[1])
    if not words or SETUP.match(line):
        return
    if words[0] == "make":
        done = spawn(*words, "--dry-run", cwd=ROOT)
    elif words[0] == "onnxc" and not NEEDS_A_PROCESS.search(line):
        done = onnxc(*words[1:])
    else:
        done = spawn("bash", "-o", "pipefail", "-c", line)
    expected = re.search(r"# exits (\d+)", line)
    assert done.code == (int(expected[1]) if expected else 0), f"{line}\n{done.out}{done.err}"


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@each_page
def test_commands_and_code(folder, page):
    (folder / "examples").symlink_to(ROOT / "examples")
    saved(classifier())
    blocks = [block for skipped, *block in BLOCK.findall(page.read_text("utf-8")) if not skipped]
    program = ""
    for language, file, text in sorted(blocks, key=lambda block: not block[1]):
        if file:
            with open(file, "a", encoding="utf-8") as stream:
                stream.write(text)
        elif language in ("sh", "bash"):
            for line in text.replace("\\\n", "").splitlines():
                run_command(line)
        elif language == "python":
            program += text
            done = spawn(sys.executable, "-c", program)
            assert done.code == 0, f"{text}\n{done.err}"


@each_page
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    helps = onnxc_parser().format_help() + opt_parser().format_help()
    options = set(re.findall(r"^  (?:-\w[^,\n]*, )?(--[\w-]+)", helps, re.M))
    assert len(options) > 20 and [option for option in options if option not in manual] == []
