"""Reads the cases of a lit test, and runs them in this process as its RUN lines would.

A case is a module whose attributes say what it tests and what should happen:

    builtin.module attributes {rewrite = "merge-transposes", case = "fires"} { ... }

In place of `rewrite` there may be `pass`, `pipeline` or `hazard`. `case` is `fires` or `stays`,
with or without a colon and a remark after it.
"""

import re
import shlex
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from onnxc.dialects.registry import resolve
from onnxc.passes.driver.session import Session
from onnxc.pipelines.ir_text import parse_ir
from onnxc.pipelines.pipeline import build_pipeline

LIT_TESTS = Path(__file__).resolve().parents[1] / "lit_tests"
SEPARATOR = "\n// -----\n"


@dataclass(frozen=True)
class Run:
    """What a RUN line asks of onnxc-opt."""

    pipeline: str
    target: str | None = None
    refuses: bool = False

    @staticmethod
    def of(command: str) -> "Run":
        words = shlex.split(command)
        after = dict(pairwise(words))
        return Run(after.get("-p", ""), after.get("--target"), words[0] == "not")


@dataclass(frozen=True)
class Case:
    text: str
    run: Run

    @property
    def attributes(self) -> dict[str, str]:
        header = re.search(r"(?m)^builtin\.module attributes \{(.*)\} \{$", self.text)
        return dict(re.findall(r'(\w+) = "([^"]*)"', header[1])) if header else {}

    @property
    def subject(self) -> tuple[str, str]:
        """Such as `("rewrite", "merge-transposes")`. It is the first attribute."""
        return next(iter(self.attributes.items()), ("", ""))

    @property
    def outcome(self) -> str:
        return self.attributes.get("case", "").partition(":")[0]

    def before(self) -> ModuleOp:
        return parse_ir(Session(), self.text)

    def after(self) -> tuple[ModuleOp, Session]:
        session = Session(resolve(self.run.target) if self.run.target else None)
        module = parse_ir(session, self.text)
        for step in build_pipeline(self.run.pipeline):
            step.apply(session, module)
        return module, session


def runs_in(text: str) -> list[Run]:
    return [Run.of(command) for command in re.findall(r"(?m)^// RUN: (.*)", text)]


def cases_in(path: Path) -> list[Case]:
    """Each module of the file, once for each RUN line."""
    text = path.read_text(encoding="utf-8")
    return [Case(part, run) for run in runs_in(text) for part in text.split(SEPARATOR)]
