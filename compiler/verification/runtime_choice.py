"""Chooses the real runtime on which a result is verified."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from onnxc.dialects.errors import InputError, VerificationError
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile
from onnxc.runtimes.environments import find_runtime, parse_release
from onnxc.verification.settings import Settings

REFERENCE_RUNTIME = "onnxruntime"


@dataclass(frozen=True)
class Runtime:
    command: tuple[str, ...]
    name: str
    # Whether a failure on it condemns the result. Not so on a stand-in that happened to be there.
    decisive: bool = True
    warning: str = ""  # that it is another release than the target

    @property
    def stands_in(self) -> bool:
        return bool(self.warning)


def choose_runtime(profile: Profile, settings: Settings) -> Runtime | None:
    target, install, runner = profile.target, settings.install, settings.runner
    python = None if settings.python is None else Path(settings.python)
    if runner is None and python is None and not (install and target.runtime):
        runner = target.runner
    if runner is not None:
        return Runtime(tuple(runner), f"the runner {' '.join(Path(word).name for word in runner)}")
    if target.runtime is None:
        if python or install:
            raise InputError(f"{target.name} is no Python package: verify with --runner COMMAND.")
        return None
    # Standard ONNX has opsets for releases, and onnxruntime implements only part of each.
    standard = target.runtime == REFERENCE_RUNTIME
    release = "" if standard else profile.name.partition("@")[2].removesuffix("+")
    find = partial(find_runtime, target.runtime, python=python, timeout=settings.timeout)
    if not (found := find(release or None, install=install) or find(None)):
        return None
    if install and not (standard or release or _is_release_of(profile, found.version)):
        found = find(profile.releases[-1], install=True) or found
    name = f"{target.runtime} {found.version}"
    if standard or _is_release_of(profile, found.version):
        return Runtime(tuple(found.command), name, decisive=not standard or python is not None)
    warning = (
        f"The runtime found, {name}, is another release than the target, {profile.name}. "
        + how_to_get_runtime(profile)
    )
    return Runtime(tuple(found.command), name, decisive=python is not None, warning=warning)


def how_to_get_runtime(profile: Profile) -> str:
    if profile.target.runtime is None:
        return "--runner COMMAND verifies on the runtime itself."
    return "--install-runtime or --runtime-python PATH verifies on the target's own release."


def runtime_not_at_hand(profile: Profile, stand_in: Runtime | None = None) -> VerificationError:
    advice = stand_in.warning if stand_in else how_to_get_runtime(profile)
    return VerificationError(f"--require-runtime: {profile.name} is not at hand. {advice}")


def runtime_did_not_agree(profile: Profile, reasons: Sequence[str]) -> VerificationError:
    head = f"--require-runtime: nothing shows that {profile.name} agrees with the source."
    return VerificationError("\n".join([head, *reasons]))


def _is_release_of(profile: Profile, version: str) -> bool:
    if not profile.releases:
        return True
    try:
        found = resolve(f"{profile.target.name}@{'.'.join(map(str, parse_release(version)))}")
    except InputError:
        return False
    asked = profile.name.partition("@")[2]
    if asked and not asked.endswith("+"):
        return found.name == profile.name
    return parse_release(version) >= parse_release(asked or profile.releases[0])
