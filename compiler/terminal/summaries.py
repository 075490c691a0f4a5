"""Results in words: of a compilation, of a check, and of a check on every target."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from onnxc.results.ports import changes
from onnxc.results.result import CompileResult
from onnxc.results.shared_sizes import in_words
from onnxc.terminal.console import Line, headed_table, message, table
from onnxc.wording import counted

if TYPE_CHECKING:
    from onnxc.checking.findings import CheckResult, Finding

_MOST_REWRITES = 8
_MOST_RELEASES = 7  # with one verdict, before they share a row


def compile_summary(result: CompileResult, output: Path | None, verbose: bool) -> Iterator[Line]:
    opset = f", opset {result.opset}" if result.opset else ""
    facts = f"{counted(result.node_count, 'node')}{opset}, {_size(result.size)}"
    label = f"Wrote {output}" if output else "Compiled"
    yield Line(f" for {result.target}: {facts}", label, "bold green")
    if result.lowest_release:
        yield Line(
            f"release {result.lowest_release} or later: no one file runs on all",
            "Needs ",
            "bold yellow",
        )

    yield from _what_was_done(result, None if verbose else _MOST_REWRITES)
    for rewrite, bound in result.approximations.items():
        yield Line(f"{rewrite}: {bound}", "Approximate: ", "bold yellow")
    for name, axes in result.shared_sizes.items():
        yield Line(in_words(name, axes), "Assumes: ", "bold yellow")
    for condition in result.size_conditions:
        yield Line(f"{condition}, as the source needs", "Only if: ", "bold yellow")
    if result.grown_by:
        sizes = f"from {_size(result.source_size)} to {_size(result.size)}"
        yield Line(f"{sizes}, mostly through {result.grown_by}", "Grew: ")

    for change, code in changes(result.inputs, result.outputs):
        yield Line(change, "Changed: ", "bold yellow")
        yield Line(f"    {code}")
    for noise in result.noise_inputs:
        text = f"input {noise.name!r} takes {noise.distribution} noise, drawn anew for each run"
        yield from (Line(text, "Added: ", "bold yellow"), Line(f"    {noise.code}"))
    for padded in result.counted_outputs:
        yield from (Line(str(padded), "Counted: ", "bold yellow"), Line(f"    {padded.code}"))
    for op_type, node, most in result.bounds:
        text = f"{op_type} {node!r} keeps at most {most:,}, which --max-selected changes"
        yield Line(text, "Bound: ", "bold yellow")
    if usage := result.usage:
        yield Line("", "To call it:")
        yield from (Line(f"  {line}") for text in usage for line in text.split("\n"))

    found = result.verification
    if found is None or found.largest_error is None:
        yield Line(
            found.description if found else "--no-verify was given", "Not verified: ", "bold yellow"
        )
    else:
        label = "Verified: " if found.check == "runtime" else "Checked: "
        yield Line(
            f"{found.description}; largest error {found.largest_error:.2g}", label, "bold green"
        )


def _what_was_done(result: CompileResult, most: int | None) -> Iterator[Line]:
    if result.unchanged:
        basis = "was seen" if result.compilation.needs_runtime else "is known"
        text = f"the source is itself the result, since the runtime {basis} to compute it"
        yield Line(text, "Unchanged: ", "bold yellow")
        return
    rows = [(f"{r.times:4}", r.op_type, r.rewrite) for r in result.rewrites]
    yield Line("" if rows else " nothing that the target cannot run", "Rewrote:")
    yield from _first_rows(rows, most)
    if result.untested:
        text = "these have no form and no lowering, and stay since the runtime agreed"
        yield Line(text, "Untested: ", "bold yellow")
        yield from _first_rows([("    ", n.op_type, repr(n.node)) for n in result.untested], most)


def _first_rows(rows: Sequence[tuple[str, ...]], most: int | None) -> Iterator[Line]:
    yield from table(rows[:most])
    if rest := len(rows) - len(rows[:most]):
        yield Line(f"      and {rest} more, which --verbose shows")


def check_summary(result: "CheckResult", model: Path) -> Iterator[Line]:
    basis = [f"it ran on {', '.join(result.ran_on)}"] * bool(result.ran_on)
    if result.decided_by == "declarations":
        basis.append(f"{'the other releases are' if basis else 'it is'} judged by declarations")
    if result.ok:
        text = f" on {result.target} as it stands: {'; '.join(basis)}."
        yield Line(text, f"{model} is fine", "bold green")
        return
    groups = result.by_cause()
    found = f"{counted(len(result.findings), 'finding')} of {counted(len(groups), 'cause')}"
    claim = "does not run" if result.verdict == "wrong" else "is not known to run"
    label = f"{model} {claim} correctly on {result.target}"
    yield Line(f": {found}; {'; '.join(basis)}", label, "bold red")
    for group in groups:
        yield Line("")
        fix = "onnxc can fix this" if group[0].fixable else "onnxc cannot fix this"
        yield Line(
            f" [{group[0].verdict}, {group[0].kind}; {fix}]",
            group[0].reason,
            "bold" if group[0].fixable else "bold red",
        )
        yield from (Line(f"  {_place(finding)}") for finding in group if finding.op_type)
    yield Line("")
    if result.refusal:
        yield from message("Compiling is refused: ", "bold red", result.refusal)
    else:
        yield Line(f"--target={result.compiles_for} fixes all of it.", "Compiling with ", "")


def _place(finding: "Finding") -> str:
    return f"{finding.op_type} {finding.node!r}  {finding.shapes}".rstrip()


def check_table(results: Sequence["CheckResult"]) -> list[Line]:
    rows = []
    for (_, *verdict), run in groupby(
        results, lambda r: (r.target.partition("@")[0], *_verdict(r))
    ):
        first, *later = (result.target for result in run)
        if len(later) > _MOST_RELEASES:
            rows.append((f"{first} to {later[-1].partition('@')[2]}", *verdict))
        else:
            rows += [(name, *verdict) for name in (first, *later)]
    lines = headed_table(("target", "as it stands", "judged by", "onnxc", "main cause"), rows)
    return [*lines, Line(""), Line("Add --target to see the findings on one of them.")]


def _verdict(result: "CheckResult") -> tuple[str, str, str, str]:
    if result.ok:
        return "fine", result.decided_by, "not needed", ""
    cause = result.by_cause()[0] if result.refusal else max(result.by_cause(), key=len)
    after = "refuses it" if result.refusal else "fixes it"
    return result.verdict, result.decided_by, after, cause[0].reason


def _size(size: int) -> str:
    for unit, power in (("GB", 9), ("MB", 6), ("kB", 3)):
        if size >= 10**power:
            return f"{size / 10**power:.1f} {unit}"
    return f"{size} bytes"
