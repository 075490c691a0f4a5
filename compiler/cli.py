"""The `onnxc` command."""

from collections.abc import Sequence

from onnxc.terminal.arguments import onnxc_parser
from onnxc.terminal.console import Console
from onnxc.terminal.guard import run_command


def main(arguments: Sequence[str] | None = None) -> int:
    """Gives the exit code."""

    def command(console: Console) -> int:
        options = onnxc_parser().parse(arguments)
        from onnxc.terminal.onnxc_command import run  # only now, so that --help is quick

        return run(console, options)

    return run_command(command)
