"""The `onnxc` command."""

import argparse
import sys
from pathlib import Path


def main() -> int:
    from onnxc.compilation import compile_loaded
    from onnxc.dialects.errors import OnnxcError
    from onnxc.dialects.registry import resolve
    from onnxc.model_file import load_model
    from onnxc.output_file import staged_output
    from onnxc.shape_flag import parse_input_shape

    parser = argparse.ArgumentParser(prog="onnxc")
    parser.add_argument("model", type=Path)
    parser.add_argument("--target", required=True)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--input-shape", action="append", default=[])
    parser.add_argument("--no-verify", action="store_true", required=True)
    args = parser.parse_args()
    try:
        source = load_model(args.model)
        shapes = dict(map(parse_input_shape, args.input_shape))
        result = compile_loaded(source, resolve(args.target), shapes)
        with staged_output(result.model, args.output, external_data=False, protected=source.files):
            pass
    except OnnxcError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    return 0
