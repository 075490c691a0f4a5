"""What `check` reports."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from onnxc.dialects.target import Profile

FindingKind: TypeAlias = Literal["form", "spelling", "hazard", "interface", "file", "runtime"]


@dataclass(frozen=True)
class Finding:
    """Something that the target was measured to get `wrong`, or that is `untested` on it.

    `node` is empty for a finding about the whole file.
    """

    kind: FindingKind
    reason: str
    node: str = ""
    op_type: str = ""
    shapes: str = ""
    fixable: bool = True
    verdict: Literal["wrong", "untested"] = "untested"


@dataclass(frozen=True)
class Runs:
    """What came of running the file. `left_out` is the target, less the releases that ran it."""

    ran_on: tuple[str, ...] = ()
    failures: tuple[Finding, ...] = ()
    left_out: Profile | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class CheckResult:
    """`compiles_for` is the target that compiling would reach. If none, `refusal` says why.

    `ran_on` names the real runtimes that ran the file.
    """

    target: str
    findings: tuple[Finding, ...]
    compiles_for: str | None
    refusal: str | None = None
    warnings: tuple[str, ...] = ()
    decided_by: Literal["runtime", "declarations"] = "declarations"
    ran_on: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.findings

    @property
    def verdict(self) -> Literal["runs", "wrong", "untested"]:
        if any(finding.verdict == "wrong" for finding in self.findings):
            return "wrong"
        return "untested" if self.findings else "runs"

    def by_cause(self) -> list[list[Finding]]:
        """Findings of one reason: first those that onnxc cannot fix, then those that are wrong."""
        groups: dict[tuple[bool, str], list[Finding]] = {}
        for finding in sorted(self.findings, key=lambda f: (f.fixable, f.verdict != "wrong")):
            groups.setdefault((finding.fixable, finding.reason), []).append(finding)
        return list(groups.values())
