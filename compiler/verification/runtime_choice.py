"""Chooses the real runtime on which a result is verified."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from onnxc.dialects.errors import InputError
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile
from onnxc.runtimes.environments import find_runtime, parse_release

REFERENCE_RUNTIME = "onnxruntime"


@dataclass(frozen=True)
class Runtime:
    command: Sequence[str]
    name: str
    # Whether a failure on it condemns the result. Not so on a stand-in that happened to be there.
    decisive: bool = True
    warning: str = ""


def choose_runtime(
    profile: Profile, python: Path | None, install: bool, runner: Sequence[str] | None
) -> Runtime | None:
    target = profile.target
    if runner is None and python is None and not (install and target.runtime):
        runner = target.runner
    if runner is not None:
        return Runtime(runner, f"the runner {' '.join(Path(word).name for word in runner)}")
    if target.runtime is None:
        if python or install:
            raise InputError(f"{target.name} is no Python package: verify with --runner COMMAND.")
        return None
    # Standard ONNX has opsets for releases, and onnxruntime implements only part of each.
    standard = target.runtime == REFERENCE_RUNTIME
    release = "" if standard else profile.name.partition("@")[2].removesuffix("+")
    found = find_runtime(target.runtime, release or None, python=python, install=install)
    if not (found := found or find_runtime(target.runtime, None)):
        return None
    name = f"{target.runtime} {found.version}"
    if standard or _is_release_of(profile, found.version):
        return Runtime(found.command, name, decisive=not standard or python is not None)
    warning = (
        f"The runtime found, {name}, is another release than the target, {profile.name}. "
        + how_to_get_runtime(profile)
    )
    return Runtime(found.command, name, decisive=python is not None, warning=warning)


def how_to_get_runtime(profile: Profile) -> str:
    if profile.target.runtime is None:
        return "--runner COMMAND verifies on the runtime itself."
    return "--install-runtime or --runtime-python PATH verifies on the target's own release."


def _is_release_of(profile: Profile, version: str) -> bool:
    if not profile.releases:
        return True
    try:
        found = resolve(f"{profile.target.name}@{'.'.join(map(str, parse_release(version)))}")
    except InputError:
        return False
    if "@" in profile.name and not profile.name.endswith("+"):
        return found.name == profile.name
    return set(found.releases) <= set(profile.releases)
