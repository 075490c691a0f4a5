"""What `check` reports."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

FindingKind: TypeAlias = Literal["form", "spelling", "hazard", "interface", "file"]


@dataclass(frozen=True)
class Finding:
    """Something that the target is not known to run correctly.

    Forms and spellings are an allow-list, so only a `hazard` is known to go wrong. `node` is empty
    for a finding about the whole file.
    """

    kind: FindingKind
    reason: str
    node: str = ""
    op_type: str = ""
    shapes: str = ""
    fixable: bool = True


@dataclass(frozen=True)
class CheckResult:
    """`compiles_for` is the target that compiling would reach. If none, `refusal` says why."""

    target: str
    findings: tuple[Finding, ...]
    compiles_for: str | None
    refusal: str | None = None
    warnings: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.findings

    def by_cause(self) -> list[list[Finding]]:
        """Findings of one reason, with those that onnxc cannot fix first."""
        groups: dict[tuple[bool, str], list[Finding]] = {}
        for finding in sorted(self.findings, key=lambda finding: finding.fixable):
            groups.setdefault((finding.fixable, finding.reason), []).append(finding)
        return list(groups.values())
