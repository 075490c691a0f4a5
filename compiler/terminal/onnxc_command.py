"""What `onnxc` does with its options: calls the API, and prints or writes what comes back."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from onnxc import api
from onnxc.dialects.errors import InputError, OnnxcError, Refused, VerificationError
from onnxc.dialects.registry import targets
from onnxc.files.reader import load_model
from onnxc.files.writer import refuse_to_replace, write_atomically
from onnxc.given_files import given_files
from onnxc.remedies.wording import remedy_lines
from onnxc.reports.writing import Reports
from onnxc.shell_words import escaped
from onnxc.terminal.console import Console, Line, error, warning
from onnxc.terminal.input_flags import parse_input_shapes, parse_input_values
from onnxc.terminal.shared_options import TerminalMonitor, listing, load_plugins
from onnxc.terminal.summaries import check_summary, check_table, compile_summary

_OF_ONE_TARGET = ("runtime_python", "install_runtime", "runner", "require_runtime")
_VERIFYING = ("inputs", "tolerance", *_OF_ONE_TARGET)
_COMPILING = (
    "output",
    "outputs",
    "start_at",
    "input_value",
    "max_selected",
    "layout",
    "boundary",
    "weights",
    "pass_pipeline",
    "disable_rewrite",
)


def run(console: Console, options: Namespace) -> int:
    load_plugins(options)
    if (lines := listing(options)) is not None:
        console.out(lines)
        return 0
    _check_usage(options)
    reports = Reports(options.report, options.model, options.output, _given_files(options))
    monitor = TerminalMonitor(console, options, options.quiet, options.verbose)
    try:
        return (_check if options.check else _compile)(console, options, monitor, reports)
    except OnnxcError as failure:
        if isinstance(failure, Refused):
            failure.advice = list(remedy_lines(failure.remedies, options.words))
            failure.in_full = options.verbose
        console.err(error(str(failure)))
        saved = _save_reproducer(console, failure, options.output or options.model)
        reports.of_failure(options.target, failure, saved)
        return failure.exit_code
    finally:
        monitor.print_timing()


def _check_usage(options: Namespace) -> None:
    if options.model is None:
        raise InputError("No model is given, as in: onnxc --target=opencv-dnn in.onnx -o out.onnx")
    for flag, others in (("check", _COMPILING), ("no_verify", _VERIFYING)):
        for other in others if getattr(options, flag) else ():
            if (value := getattr(options, other)) or isinstance(value, float):
                raise InputError(f"--{other} has no use beside --{flag}.".replace("_", "-"))
    for option in _OF_ONE_TARGET if options.check and not options.target else ():
        if getattr(options, option):
            raise InputError(f"--{option} needs --target beside --check.".replace("_", "-"))
    if not (options.check or options.output or options.emit == "mlir"):
        raise InputError("No output is given: add -o OUT.onnx, or --check to write nothing.")


def _given_files(options: Namespace) -> list[Path]:
    runner = options.runner or ()
    return given_files(options.pass_pipeline, options.inputs, options.runtime_python, *runner)


def _compile(
    console: Console, options: Namespace, monitor: TerminalMonitor, reports: Reports
) -> int:
    as_text = options.emit == "mlir"
    if as_text and options.output:
        refuse_to_replace(
            options.output, [*load_model(options.model).files, *_given_files(options)]
        )
    result = api.compile(
        options.model,
        options.target,
        output=None if as_text else options.output,
        input_shapes=parse_input_shapes(options.input_shape),
        input_values=parse_input_values(options.input_value),
        start_at=_tensor_names("--start-at", options.start_at, options.model),
        outputs=_tensor_names("--outputs", options.outputs, options.model),
        max_selected=options.max_selected,
        layout=options.layout,
        boundary=options.boundary,
        weights=options.weights,
        pipeline=options.pass_pipeline,
        disabled_rewrites=options.disable_rewrite,
        monitor=monitor,
        **_verifying(options),
    )
    console.end_progress()
    reports.of_compilation(result)  # first, since a reader may close stdout early
    to_stdout = as_text and options.output in (None, Path("-"))
    if to_stdout:
        sys.stdout.write(result.ir())
    elif as_text:
        write_atomically(options.output, result.ir().encode())
    if not options.quiet:
        show = console.err if to_stdout else console.out
        show(compile_summary(result, None if to_stdout else options.output, options.verbose))
    console.err(line for text in result.warnings for line in warning(text))
    return 0


def _check(console: Console, options: Namespace, monitor: TerminalMonitor, reports: Reports) -> int:
    every = [
        f"{target.name}@{release}" if release else target.name
        for target in targets()
        for release in target.releases or ("",)
    ]
    shapes = parse_input_shapes(options.input_shape)
    results = [
        api.check(options.model, name, input_shapes=shapes, monitor=monitor, **_verifying(options))
        for name in ([options.target] if options.target else every)
    ]
    console.end_progress()
    reports.of_checks(results)
    if not options.quiet:
        console.out(
            check_summary(results[0], options.model) if options.target else check_table(results)
        )
    warnings = dict.fromkeys(text for result in results for text in result.warnings)
    console.err(line for text in warnings for line in warning(text))
    if options.require_runtime and any(f.kind == "runtime" for f in results[0].findings):
        return VerificationError.exit_code
    return 0 if all(result.ok for result in results) else 1


def _verifying(options: Namespace) -> dict[str, Any]:
    given = {name: getattr(options, name) for name in (*_VERIFYING, "runtime_timeout")}
    return {"verify": not options.no_verify, **given}


def _tensor_names(option: str, flags: Sequence[str], model: Path) -> list[str] | None:
    """A value that is a tensor's whole name is not split at its commas."""
    if not flags:
        return None
    tensors = {name for node in load_model(model).proto.graph.node for name in node.output}
    tensors |= set(map(escaped, tensors))
    parts = [part for flag in flags for part in ([flag] if flag in tensors else flag.split(","))]
    if not (names := [part if part in tensors else part.strip() for part in parts if part.strip()]):
        raise InputError(f"{option} names no tensor.")
    return list(dict.fromkeys(names))


def _save_reproducer(console: Console, failure: OnnxcError, beside: Path) -> Path | None:
    culprit = getattr(failure, "culprit", None) if isinstance(failure, VerificationError) else None
    if culprit is None:
        return None
    try:
        folder: Path = culprit.save(f"{os.path.splitext(beside)[0]}.repro")
    except InputError as unsaved:
        console.err(warning(str(unsaved)))
        return None
    console.err([Line(f"A small model that shows it, with its inputs, is in {folder}")])
    return folder
