"""Loads plugins: Python modules that declare targets, rewrites, passes or importers as they run."""

import hashlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path

from onnxc.dialects.errors import InputError
from onnxc.dialects.registry import targets
from onnxc.dialects.target import Target
from onnxc.passes.driver.rewrite import REWRITES, Rewrite

ENTRY_POINT_GROUP = "onnxc.plugins"

_MODULE_PREFIX = "onnxc_plugin_"


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Runs a plugin file, once however often it is asked for."""
    load_installed_plugins()
    file = Path(path).expanduser().resolve()
    name = f"{_MODULE_PREFIX}{hashlib.sha256(os.fsencode(file)).hexdigest()[:12]}"
    if name in sys.modules:
        return
    if not file.is_file():
        raise InputError(
            f"the plugin {path} {'is not a file' if file.exists() else 'does not exist'}"
        )
    loader = SourceFileLoader(name, str(file))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    sys.modules[name] = module = module_from_spec(spec)
    try:
        with _checking_names():
            loader.exec_module(module)
    except Exception as error:  # it is anyone's code
        del sys.modules[name]
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        raise _failure(f"{path}{''.join(lines[-1:])}", error) from error


def plugin_files() -> list[str | None]:
    """Those that `load_plugin` has run."""
    return [m.__file__ for name, m in [*sys.modules.items()] if name.startswith(_MODULE_PREFIX)]


@cache
def load_installed_plugins() -> None:
    """After the built-in targets, and by name, since the order of declarations counts."""
    targets()
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            with _checking_names():
                entry.load()
        except Exception as error:  # as above
            raise _failure(f"{entry.name} ({entry.value})", error) from error


@contextmanager
def _checking_names() -> Iterator[None]:
    """A plugin may name an own op before it declares it, but not after its last line."""
    known = {*targets(), *REWRITES.values()}
    yield
    declarations: list[Target | Rewrite] = [*targets(), *REWRITES.values()]
    for declared in declarations:
        if declared not in known:
            declared.check_names()


def _failure(plugin: str, error: Exception) -> InputError:
    return InputError(f"the plugin {plugin}: {type(error).__name__}: {error}")
