"""The options of both commands. Nothing heavy is imported here."""

import argparse
import difflib
import math
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import onnxc
from onnxc.dialects.errors import InputError

_ONNXC_EPILOG = """\
examples:
  onnxc --target=opencv-dnn@4.5.4 in.onnx -o out.onnx
  onnxc --target=opencv-dnn in.onnx -o out.onnx --input-shape images:1,3,224,224
  onnxc --target=tflite in.onnx -o out.onnx --install-runtime --report report.html
  onnxc --target=barracuda --check in.onnx
  onnxc --check in.onnx

exit codes:
  0 done   1 cannot be legalized, or --check found something
  2 bad usage or input   3 verification mismatch, or --require-runtime is not met
"""
_OPT_EPILOG = """\
examples:
  onnxc --target=onnx@18 in.onnx --pass-pipeline= --emit=mlir --no-verify -o in.mlir
  onnxc-opt in.mlir -p 'canonicalize,legalize-for-opencv{release=4.10.0}'
  onnxc-opt test.mlir --split-input-file -p 'apply-rewrite{rewrite=softmax-from-exp}'
"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str, epilog: str) -> None:
        super().__init__(
            prog,
            usage,
            description,
            epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # so that a new option breaks no script
        )
        self.add_argument("--version", action=_Version, nargs=0, help="print the version")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\nusage: {self.usage}\n{self.prog} --help lists the options.")

    def parse(self, arguments: Sequence[str] | None) -> argparse.Namespace:
        options, rest = self.parse_known_args(arguments)
        for word in rest:
            flag = word.partition("=")[0]
            if flag.startswith("-"):
                close = difflib.get_close_matches(flag.lower(), self._option_string_actions, 1)
                self.error(
                    f"there is no option {flag}" + "".join(f"; did you mean {c}?" for c in close)
                )
        if rest:
            self.error(
                f"{rest[0]!r} is one argument too many. Put a value that has spaces in quotes"
            )
        options.words = list(sys.argv[1:] if arguments is None else arguments)
        return options


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        print(parser.prog, onnxc.__version__)
        parser.exit()


def _path(text: str) -> Path:
    if not text or "\0" in text:
        raise argparse.ArgumentTypeError("expected a file name")
    return Path(os.path.expanduser(text))  # a shell leaves the ~ of --option=~/file alone


def _command(text: str) -> list[str]:
    if os.path.isfile(text):
        return [os.path.abspath(text)]
    try:
        words = shlex.split(text, posix=os.name != "nt")
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error).lower()) from None
    return [word.strip('"') for word in words]


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _tolerance(text: str) -> float:
    if not 0 <= (share := _number(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 up, such as 0.01")
    return share


def _seconds(text: str) -> float:
    if not (seconds := _number(text)) > 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return seconds


def _add_pipeline_options(parser: _Parser) -> None:
    add = parser.add_argument_group("pipelines and plugins").add_argument
    add("-p", "--pass-pipeline", metavar="PIPELINE", help="run these passes, or those in @FILE")
    add("--print-pipeline", action="store_true", help="print the pipeline that would run")
    add("--list-targets", action="store_true", help="list the targets and their tested releases")
    add("--list-passes", action="store_true", help="list the passes, rewrites and hazards")
    add(
        "--disable-rewrite",
        action="append",
        default=[],
        metavar="NAME",
        help="switch one rewrite off (repeatable)",
    )
    add(
        "--print-ir-after",
        action="append",
        default=[],
        metavar="PASS",
        help="print the IR on stderr after this pass (repeatable)",
    )
    add("--print-ir-after-all", action="store_true", help="print the IR after every pass")
    add("--debug-lowerings", action="store_true", help="say why each lowering declined")
    add("--timing", action="store_true", help="print the time of each stage on stderr")
    add(
        "--plugin",
        action="append",
        default=[],
        type=_path,
        metavar="FILE.py",
        help="load targets, rewrites, passes or importers from this file (repeatable)",
    )


def onnxc_parser() -> _Parser:
    parser = _Parser(
        "onnxc",
        "onnxc --target=TARGET MODEL.onnx -o OUT.onnx [options]",
        "Rewrites a model into ONNX that a runtime computes correctly, or says why it cannot.",
        _ONNXC_EPILOG,
    )
    add = parser.add_argument
    add("model", nargs="?", type=_path, metavar="MODEL.onnx")
    add("-t", "--target", help="a runtime, as NAME, NAME@RELEASE or NAME@RELEASE+ (and all later)")
    add("-o", "--output", type=_path, metavar="OUT.onnx", help="where to write the result")
    add(
        "--input-shape",
        action="append",
        default=[],
        metavar="NAME:SIZES",
        help="pin free sizes, as in images:?,3,224,224 or height=224 (repeatable)",
    )
    add(
        "--input-value",
        action="append",
        default=[],
        metavar="NAME=NUMBERS",
        help="make an input a constant, as in size=480,640 (repeatable)",
    )
    add(
        "--start-at",
        action="append",
        default=[],
        metavar="NAME,...",
        help="make these tensors the inputs, and leave out what computes them",
    )
    add(
        "--outputs",
        action="append",
        default=[],
        metavar="NAME,...",
        help="cut the model at these tensors",
    )
    add("--layout", choices=("nhwc",), type=str.lower, help="take and give images channels last")
    add(
        "--boundary",
        choices=("int8",),
        type=str.lower,
        help="take and give a quantized model's levels",
    )
    add(
        "--weights",
        choices=("float16", "int8"),
        type=str.lower,
        help="round the weights of a .tflite file, to make it smaller",
    )
    add(
        "--max-selected",
        type=int,
        metavar="N",
        help="pad each selection, such as NMS, to at most N",
    )
    add(
        "--check",
        action="store_true",
        help="only tell whether the target runs the file as it stands; with no target, a table",
    )
    add(
        "--emit",
        choices=("onnx", "mlir"),
        default="onnx",
        type=str.lower,
        help="mlir writes the IR as text, to stdout if there is no -o",
    )
    add(
        "--report",
        action="append",
        default=[],
        type=_path,
        metavar="FILE",
        help="also write FILE.json for scripts, or FILE.html for people (repeatable)",
    )
    volume = parser.add_mutually_exclusive_group().add_argument
    volume("-q", "--quiet", action="store_true", help="print only warnings and errors")
    volume(
        "-v", "--verbose", action="store_true", help="print every stage, rewrite and blocking node"
    )

    add = parser.add_argument_group("verification").add_argument
    add("--no-verify", action="store_true", help="do not run the source and the result")
    add(
        "--inputs",
        type=_path,
        metavar="DATA.npz",
        help="verify on these inputs, not on seeded ones",
    )
    add(
        "--tolerance",
        type=_tolerance,
        metavar="SHARE",
        help="how far an element may be off, as a share of its value (default: 0.001)",
    )
    add(
        "--require-runtime",
        action="store_true",
        help="exit 3 unless the target's own release ran the model and agreed",
    )
    runtime = (
        parser.add_argument_group("the runtime to verify on")
        .add_mutually_exclusive_group()
        .add_argument
    )
    runtime("--runtime-python", type=_path, metavar="PATH", help="a Python that holds the runtime")
    runtime(
        "--install-runtime",
        action="store_true",
        help="download the target's release into a cached environment",
    )
    runtime(
        "--runner", type=_command, metavar="COMMAND", help="a program that runs models for onnxc"
    )
    add(
        "--runtime-timeout",
        type=_seconds,
        default=600,
        metavar="SECONDS",
        help="how long one run may take (default: %(default)s)",
    )
    _add_pipeline_options(parser)
    return parser


def opt_parser() -> _Parser:
    parser = _Parser(
        "onnxc-opt",
        "onnxc-opt [FILE.mlir] -p PIPELINE [options]",
        "Runs passes on IR text, and prints the result.",
        _OPT_EPILOG,
    )
    add = parser.add_argument
    add(
        "input",
        nargs="?",
        type=_path,
        default=Path("-"),
        metavar="FILE.mlir",
        help="by default, stdin",
    )
    add("-t", "--target", help="the target of the passes that name none")
    add("-o", "--output", type=_path, metavar="OUT.mlir", help="by default, stdout")
    add(
        "--split-input-file",
        action="store_true",
        help="treat each part between '// -----' lines as a file",
    )
    add(
        "--print-locations",
        "--mlir-print-debuginfo",
        action="store_true",
        help="print each op's source node and rewrites",
    )
    _add_pipeline_options(parser)
    return parser
