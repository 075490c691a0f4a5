"""The known targets, and the reading of `--target`."""

import difflib
import importlib
import re
from functools import cache

from onnxc.dialects.core import CORE
from onnxc.dialects.errors import InputError
from onnxc.dialects.target import Profile, Target, release_of

_BUILT_IN = ("barracuda", "opencv", "standard_onnx", "tf", "tfl")
_TARGETS: dict[str, Target] = {}


def register_target(target: Target) -> Target:
    _TARGETS[target.name] = target
    return target


def targets() -> list[Target]:
    for module in _BUILT_IN:
        importlib.import_module(f"onnxc.dialects.{module}")
    return sorted(_TARGETS.values(), key=lambda target: target.name)


def levels() -> list[Target]:
    """What a graph can be legalized for: each target, and the core, which is no runtime."""
    return [*targets(), CORE]


def resolve(text: str, suffix: str = "") -> Profile:
    """Reads `name` (all releases), `name@RELEASE` or `name@RELEASE+` (that one and all later).

    `suffix` is that of the output.
    """
    name, at, release = (part.strip() for part in text.lower().partition("@"))
    known = {n: t for t in levels() for n in (t.dialect, *t.aliases)} | _TARGETS
    target = known.get(name) or known.get(re.sub(r"[\s_]+", "-", name))
    if target is None:
        close = difflib.get_close_matches(name, known, 1)
        hint = f" Did you mean '{known[close[0]].name}'?" if close else ""
        raise InputError(
            f"There is no target '{name}'.{hint} Targets: {', '.join(sorted(_TARGETS))}."
        )
    for other in _TARGETS.values():
        if other.format and other.format.instead_of == target.name:
            target = other if at or suffix.lower() == other.format.suffix else target
    return _profile(target, release.removeprefix("v") if at else None)


@cache
def _profile(target: Target, release: str | None) -> Profile:
    if release is None:
        first = target.releases.index(target.bare_from) if target.bare_from else 0
        return Profile(target, target.releases[first:], target.name)
    if not target.releases:
        raise InputError(f"The target {target.name} has no releases: leave out '@{release}'.")
    number, onwards = release.removesuffix("+"), release.endswith("+")
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})*", number):
        example = f"{target.name}@{target.releases[-1]}"
        raise InputError(f"'{release}' is not a release number. Write it as in {example}.")
    parts = target.releases[0].count(".") + 1
    wanted = ".".join(map(str, (release_of(number) + (0,) * parts)[:parts]))
    older = [r for r in target.releases if release_of(r) <= release_of(wanted)]
    newer = [r for r in target.releases if release_of(r) >= release_of(wanted)]
    if not older:
        raise InputError(
            f"onnxc supports {target.name} from {target.releases[0]} on, not {number}."
        )
    releases = dict.fromkeys(older[-1:] + (newer if onwards else newer[:1]))
    name = f"{target.name}@{wanted}{'+' * onwards}"
    return Profile(target, tuple(releases), name)
