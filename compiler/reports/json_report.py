"""The JSON report. Within one `format_version`, keys are added but never changed or removed."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import onnxc
from onnxc.dialects.errors import OnnxcError, Refused
from onnxc.passes.driver.refusal import Refusal
from onnxc.results.ports import Port, changes
from onnxc.results.result import CompileResult

if TYPE_CHECKING:
    from onnxc.checking.findings import CheckResult

Report: TypeAlias = dict[str, Any]

FORMAT_VERSION = 1
_STATUS_BY_EXIT_CODE = {1: "refused", 2: "invalid", 3: "mismatch"}


def _report(model: Path, status: str, **facts: Any) -> Report:
    head = {"format_version": FORMAT_VERSION, "onnxc_version": onnxc.__version__}
    return {**head, "model": str(model), "status": status, **facts}


def of_compilation(model: Path, result: CompileResult) -> Report:
    return _report(
        model,
        "compiled",
        target=result.target,
        lowest_release=result.lowest_release,
        opset=result.opset,
        nodes=result.node_count,
        source_bytes=result.source_size,
        bytes=result.size,
        grown_by=result.grown_by,
        inputs=list(map(_port, result.inputs)),
        outputs=list(map(_port, result.outputs)),
        changes=[
            {"change": text, "code": code} for text, code in changes(result.inputs, result.outputs)
        ],
        usage=result.usage,
        rewrites=[rewrite._asdict() for rewrite in result.rewrites],
        unchanged=result.unchanged,
        untested=[node._asdict() for node in result.untested],
        approximations=result.approximations,
        shared_sizes={
            name: [each._asdict() for each in axes] for name, axes in result.shared_sizes.items()
        },
        noise_inputs=list(map(asdict, result.noise_inputs)),
        counted_outputs=list(map(asdict, result.counted_outputs)),
        bounds=[bound._asdict() for bound in result.bounds],
        size_conditions=result.size_conditions,
        verification=result.verification and asdict(result.verification),
        warnings=result.warnings,
    )


def _port(port: Port) -> Report:
    return asdict(port) | {"dtype": port.dtype.name, "source_dtype": port.source_dtype.name}


def of_checks(model: Path, results: Sequence["CheckResult"]) -> Report:
    checks = [{"ok": r.ok, "verdict": r.verdict, **asdict(r)} for r in results]
    return _report(model, "checked", checks=checks)


def of_failure(
    model: Path, target: str | None, failure: OnnxcError, reproducer: Path | None
) -> Report:
    report = _report(
        model, _STATUS_BY_EXIT_CODE[failure.exit_code], target=target, error=str(failure)
    )
    if isinstance(failure, Refusal):
        report["blockers"] = [
            {
                "node": blocker.op.origin.node,
                "op_type": blocker.op.origin.op_type,
                "reason": blocker.objection,
                "detail": blocker.detail,
            }
            for blocker in failure.blockers
        ]
    if isinstance(failure, Refused):
        report["causes"] = [each.in_full for each in failure.obstacles]
        pairs = zip(failure.advice[::2], failure.advice[1::2], strict=True)
        report["remedies"] = [f"{text} {command.strip()}" for text, command in pairs]
    if isinstance(failure, onnxc.Mismatch) and failure.culprit:
        names = ("fault", "node", "op_type", "rewrites", "symptom")
        report["culprit"] = {name: getattr(failure.culprit, name) for name in names}
        report["culprit"]["reproducer"] = reproducer and str(reproducer)
    return report
