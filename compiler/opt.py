"""The `onnxc-opt` command: runs passes on IR text."""

from collections.abc import Sequence

from onnxc.terminal.arguments import opt_parser
from onnxc.terminal.console import Console
from onnxc.terminal.guard import run_command


def main(arguments: Sequence[str] | None = None) -> int:
    """Gives the exit code."""

    def command(console: Console) -> int:
        options = opt_parser().parse(arguments)
        from onnxc.terminal.opt_command import run  # only now, so that --help is quick

        return run(console, options)

    return run_command(command)
