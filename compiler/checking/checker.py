"""Gathers the findings on a file, and tries a compilation to tell which of them onnxc can fix."""

from dataclasses import replace

from onnxc.checking.declared import declared_findings
from onnxc.checking.findings import CheckResult, Runs
from onnxc.compilation import Source, compile_source
from onnxc.dialects.errors import LegalizationError, Refused
from onnxc.dialects.target import Profile
from onnxc.passes.driver.refusal import Refusal
from onnxc.remedies.search import add_remedies

_UNEXPLAINED = "No declaration explains this failure, so verify the result if you compile the file."


def check_source(source: Source, profile: Profile, runs: Runs) -> CheckResult:
    """What ran decides. Declarations speak for the releases that did not, and explain a failure."""
    findings = list(runs.failures)
    if runs.failures or not runs.ran_on:
        findings += declared_findings(source, profile)
    elif runs.left_out is not None:
        findings += declared_findings(source, runs.left_out)
    unexplained = [_UNEXPLAINED] if runs.failures and len(findings) == len(runs.failures) else []
    decided = runs.failures or (runs.ran_on and runs.left_out is None)
    result = CheckResult(
        profile.name,
        tuple(findings),
        profile.name,
        warnings=(*profile.warnings, *runs.warnings, *unexplained),
        decided_by="runtime" if decided else "declarations",
        ran_on=runs.ran_on,
    )
    if result.ok:
        return result
    try:
        reached = compile_source(source, profile).profile
    except LegalizationError as error:
        if isinstance(error, Refused):
            add_remedies(error, source, profile)
        blockers = error.blockers if isinstance(error, Refusal) else ()
        blocked = {"", *(blocker.op.origin.node for blocker in blockers)}
        findings = [replace(f, fixable=bool(blockers) and f.node not in blocked) for f in findings]
        return replace(result, findings=tuple(findings), compiles_for=None, refusal=str(error))
    return replace(result, compiles_for=reached.name)
