"""The files that a command reads besides its model. No output may replace one."""

import os
from pathlib import Path

from onnxc.pipelines.plugins import plugin_files
from onnxc.pipelines.syntax import file_of


def given_files(pipeline: str | None, *arguments: object) -> list[Path]:
    """With the plugins, and each of `arguments` that could be a path, such as a runner's words."""
    named = [file_of(pipeline or ""), *arguments, *plugin_files()]
    return [Path(os.path.expanduser(x)) for x in named if isinstance(x, str | os.PathLike)]
