"""What `onnxc-opt` does with its options."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from onnxc.dialects.errors import InputError, OnnxcError, Refused
from onnxc.dialects.registry import resolve
from onnxc.files.writer import refuse_to_replace, write_atomically
from onnxc.given_files import given_files
from onnxc.passes.driver.session import Session
from onnxc.pipelines.ir_text import is_blank, parse_ir, print_ir
from onnxc.pipelines.pipeline import build_pipeline, check_rewrite_names, run_passes
from onnxc.pipelines.syntax import decode_text
from onnxc.terminal.console import Console, error
from onnxc.terminal.shared_options import TerminalMonitor, listing, load_plugins

SPLIT_MARK = "// -----"
_STANDARD_STREAM = Path("-")


def run(console: Console, options: Namespace) -> int:
    load_plugins(options)
    if (lines := listing(options)) is not None:
        console.out(lines)
        return 0
    passes = build_pipeline(options.pass_pipeline or "")
    profile = resolve(options.target) if options.target else None
    check_rewrite_names(options.disable_rewrite)
    monitor = TerminalMonitor(console, options, quiet=True)
    if to_file := options.output not in (None, _STANDARD_STREAM):
        refuse_to_replace(options.output, given_files(options.pass_pipeline, options.input))
    name, text = _read(options.input)

    printed, code = [], 0
    for part in _parts(text) if options.split_input_file else [text]:
        session = Session(profile, options.disable_rewrite)
        try:
            with monitor.stage("parse"):
                module = parse_ir(session, part, name)
            run_passes(passes, session, module, monitor)
            printed.append(print_ir(module, locations=options.print_locations))
        except OnnxcError as failure:  # as in MLIR, the other parts still run
            if isinstance(failure, Refused):  # whoever writes IR wants each op
                failure.in_full = True
            console.err(error(str(failure)))
            code = max(code, failure.exit_code)
    monitor.print_timing()

    result = f"{SPLIT_MARK}\n".join(printed)
    if not to_file:
        sys.stdout.write(result)
    elif code == 0:
        write_atomically(options.output, result.encode())
    return code


def _read(path: Path) -> tuple[str, str]:
    name = "<stdin>" if path == _STANDARD_STREAM else str(path)
    try:
        content = sys.stdin.buffer.read() if path == _STANDARD_STREAM else path.read_bytes()
    except OSError as failure:
        raise InputError(f"cannot read {name}: {failure.strerror or failure}") from failure
    if content.startswith(b"\x08"):  # the tag of a model's ir_version
        raise InputError(f"{name} is an ONNX file. `onnxc --emit=mlir` turns one into IR text.")
    return name, decode_text(content)


def _parts(text: str) -> Iterator[str]:
    """Each keeps its line numbers, for the sake of error messages."""
    lines = 0
    for part in re.split(rf"(?m)^[ \t]*{SPLIT_MARK}+[ \t]*$", text):
        if not is_blank(part):
            yield "\n" * lines + part
        lines += part.count("\n")
