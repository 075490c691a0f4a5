"""Writes the report files of one run, whatever its outcome."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from onnxc.dialects.errors import InputError, OnnxcError
from onnxc.files.reader import load_model
from onnxc.files.writer import refuse_to_replace, write_atomically
from onnxc.reports import json_report
from onnxc.results.result import CompileResult

if TYPE_CHECKING:
    from onnxc.checking.findings import CheckResult

_PAGES = (".html", ".htm")


class Reports:
    """The paths are checked at once, so that a mistake in one costs no compilation."""

    def __init__(
        self, paths: Sequence[Path], model: Path, output: Path | None, given: Sequence[Path]
    ) -> None:
        self._paths, self._model = paths, model
        for path in paths:
            if path.suffix.lower() not in (".json", *_PAGES):
                raise InputError(f"--report {path}: the name must end in .json or .html")
            if not path.parent.is_dir():
                raise InputError(f"--report {path}: the folder {path.parent} does not exist")
            if os.path.realpath(path) in {os.path.realpath(x) for x in (output, *given) if x}:
                raise InputError(f"--report {path}: another option names that file")
            protected: Sequence[Path] = (model,)
            with suppress(OnnxcError):  # the report will say what is wrong with the model
                protected = load_model(model).files
            refuse_to_replace(path, [*protected, *given])

    def of_compilation(self, result: CompileResult) -> None:
        if self._paths:
            self._write(json_report.of_compilation(self._model, result), result)

    def of_checks(self, results: Sequence["CheckResult"]) -> None:
        if self._paths:
            self._write(json_report.of_checks(self._model, results))

    def of_failure(self, target: str | None, failure: OnnxcError, reproducer: Path | None) -> None:
        if self._paths:
            self._write(json_report.of_failure(self._model, target, failure, reproducer))

    def _write(self, report: json_report.Report, result: CompileResult | None = None) -> None:
        from onnxc.reports.page import page
        from onnxc.reports.regions import rewritten_regions

        for path in self._paths:
            if path.suffix.lower() in _PAGES:
                text = page(report, rewritten_regions(result.compilation) if result else [])
            else:
                text = json.dumps(report, indent=2, allow_nan=False, default=repr) + "\n"
            write_atomically(path, text.encode())
