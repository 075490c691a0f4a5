"""The `onnxc-opt` command: runs passes on IR text."""

import argparse
import sys
from pathlib import Path

SPLIT_MARK = "// -----"


def main() -> int:
    from onnxc.dialects.errors import OnnxcError
    from onnxc.dialects.registry import resolve
    from onnxc.ir_text import parse_ir, print_ir
    from onnxc.passes.session import Session
    from onnxc.pipeline import build_pipeline

    parser = argparse.ArgumentParser(prog="onnxc-opt")
    parser.add_argument("input", type=Path)
    parser.add_argument("-p", "--pass-pipeline", default="")
    parser.add_argument("--target")
    parser.add_argument("--split-input-file", action="store_true")
    args = parser.parse_args()
    try:
        passes = build_pipeline(args.pass_pipeline)
        text, printed = args.input.read_text("utf-8-sig"), []
        for chunk in text.split(SPLIT_MARK) if args.split_input_file else [text]:
            session = Session(resolve(args.target) if args.target else None)
            module = parse_ir(session, chunk, str(args.input))
            for step in passes:
                step.apply(session, module)
            printed.append(print_ir(module, locations=False))
        print(f"{SPLIT_MARK}\n".join(printed), end="")
    except OnnxcError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    return 0
