"""Carries out the options that `onnxc` and `onnxc-opt` have in common."""

import dataclasses
import inspect
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from xdsl.dialects.builtin import ModuleOp

from onnxc.dialects.errors import InputError
from onnxc.dialects.registry import resolve, targets
from onnxc.monitor import Monitor
from onnxc.passes.driver.old_names import OLD_PASS_NAMES, OLD_REWRITE_NAMES, pass_name
from onnxc.passes.driver.rewrite import REWRITES
from onnxc.passes.driver.session import PASSES
from onnxc.pipelines.ir_text import print_ir
from onnxc.pipelines.pipeline import build_pipeline, default_pipeline, named_pipelines
from onnxc.pipelines.plugins import load_installed_plugins, load_plugin
from onnxc.pipelines.syntax import did_you_mean, format_pipeline, parse_pipeline
from onnxc.terminal.console import Console, Line, headed_table, table


def load_plugins(options: Namespace) -> None:
    load_installed_plugins()
    for path in options.plugin:
        load_plugin(path)


def listing(options: Namespace) -> list[Line] | None:
    """The answer to an option that needs no model, if one was given."""
    if options.list_targets:
        rows = [(t.name, t.summary, " ".join(t.releases) or "-") for t in targets()]
        return headed_table(("target", "what it is", "tested releases"), rows)
    if options.list_passes:
        return list(_passes_and_rewrites())
    if not options.print_pipeline:
        return None
    if options.pass_pipeline is not None:
        build_pipeline(options.pass_pipeline)
        return [Line(format_pipeline(parse_pipeline(options.pass_pipeline)))]
    if options.target is None:
        raise InputError("--print-pipeline needs --target.")
    return [Line(default_pipeline(resolve(options.target)))]


def _passes_and_rewrites() -> Iterator[Line]:
    passes = []
    for name, cls in sorted(PASSES.items()):
        fields = " ".join(f"{field.name.replace('_', '-')}=" for field in dataclasses.fields(cls))
        passes.append((f"{name}{{{fields}}}" if fields else name, _first_line(cls)))
    yield from headed_table(("pass", ""), passes)
    yield Line("")
    named = [
        (f"{name}{{release=}}", t.pipeline.replace("{target=$}", ""))
        for name, t in named_pipelines().items()
    ]
    yield from headed_table(("named pipeline", "passes"), named)
    yield Line("")
    rewrites = [
        (r.name, r.phase, r.dialect or "all", " ".join(r.kinds) or "any")
        for r in sorted(REWRITES.values(), key=lambda rewrite: (rewrite.phase, rewrite.name))
    ]
    yield from headed_table(("rewrite", "phase", "targets", "ops"), rewrites)
    yield Line("")
    hazards = [(h.name, target.name, h.reason) for target in targets() for h in target.hazards]
    yield from headed_table(("hazard", "target", "reason"), hazards)
    yield Line("")
    yield from headed_table(
        ("old name", "stands for"), [*(OLD_PASS_NAMES | OLD_REWRITE_NAMES).items()]
    )


def _first_line(documented: object) -> str:
    return (inspect.getdoc(documented) or "").partition("\n")[0]


class TerminalMonitor(Monitor):
    """Shows progress, and the IR where it is asked for."""

    def __init__(
        self, console: Console, options: Namespace, quiet: bool = False, verbose: bool = False
    ) -> None:
        super().__init__()
        self._console, self._options = console, options
        self._quiet, self._verbose = quiet, verbose
        self._print_after = set(map(_stage_named, options.print_ir_after))
        if options.debug_lowerings:
            self.trace = lambda text: console.err([Line(text)])

    def started(self, stage: str) -> None:
        if self._verbose:
            self._console.err([Line("", f"... {stage}", "dim")])
        elif not self._quiet:
            self._console.progress(stage)

    def transformed(self, stage: str, module: ModuleOp) -> None:
        if self._options.print_ir_after_all or stage in self._print_after:
            text = print_ir(module, weights=False).removesuffix("\n")
            self._console.err(
                [Line("", f"// IR after {stage}", "dim"), *map(Line, text.split("\n"))]
            )

    def print_timing(self) -> None:
        if self._options.timing:
            totals: dict[str, float] = defaultdict(float)
            for stage, seconds in self.timings:
                totals[stage] += seconds
            totals["total"] = sum(totals.values())
            self._console.err(
                table([(f"{seconds:8.3f} s", stage) for stage, seconds in totals.items()])
            )


def _stage_named(name: str) -> str:
    """A named pipeline ends where its last pass does."""
    named, name = named_pipelines(), pass_name(name)
    if name in named:
        return build_pipeline(name)[-1].name
    if name not in (stages := [*PASSES, "import"]):
        raise InputError(
            f"--print-ir-after: there is no pass {name!r}{did_you_mean(name, [*stages, *named])}"
        )
    return name
