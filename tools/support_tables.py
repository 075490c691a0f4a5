"""Prints docs/support.md from the targets' declarations. A test holds the page to it."""

from collections.abc import Iterator, Sequence

from onnxc.dialects.core import CORE, NOT_LOWERED
from onnxc.dialects.declarations import Declaration, Fault, Form
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Target

_INTRODUCTION = """\
# What each target runs as it is

Generated from the declarations by `make docs`. An op that is not listed for a target, or misses its
conditions, is rewritten into ops that are. So these tables describe what onnxc writes, not what it
reads. Op names are those of [the IR](architecture.md#the-ir)."""

_STORED = {"half": "float16", "whole": "int8", "levels": "int8 with a scale and a zero point"}


def _releases(target: Target, declared: Declaration) -> str:
    covered = [release for release in target.releases if declared.covers(release)]
    if len(covered) == len(target.releases):
        return "all"
    return covered[0] if len(covered) == 1 else f"{covered[0]} to {covered[-1]}"


def _table(*header: str) -> str:
    return f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|"


def _forms(target: Target, title: str, forms: Sequence[Form]) -> Iterator[str]:
    yield _table(title, "Releases", "When")
    for form in forms:
        conditions = (*form.conditions, *getattr(form, "of_each_op", ()))
        texts = [c.text for c in conditions if c not in target.always]
        texts += ["its ops have forms"] * getattr(form, "within_forms", False)
        texts += [f"the file has {form.sizes} sizes"] * bool(form.sizes)
        when = "; ".join(texts) or "always"
        yield f"| {', '.join(form.kinds) or 'every op'} | {_releases(target, form)} | {when} |"


def _faults(target: Target, title: str, faults: list[Fault]) -> Iterator[str]:
    if faults:
        yield _table(title, "Releases", "When", "What goes wrong")
    for fault in faults:
        when = "; ".join(c.text for c in fault.conditions) or "always"
        kinds = ", ".join(fault.kinds) or "any"
        yield f"| {kinds} | {_releases(target, fault)} | {when} | {fault.reason} |"


def _section(target: Target) -> Iterator[str]:
    yield f"\n## {target.name}"
    if target.always:
        yield f"\nIn every form, {', and '.join(c.text for c in target.always)}."
    yield from _forms(target, "Ops", [*target.restrictions, *target.forms])
    if target.readings:
        yield from _forms(target, "Nodes that `--check` also accepts", target.readings)
    yield from _faults(target, "Ops that are wrong", target.faults)
    yield from _faults(target, "Nodes that `--check` calls wrong", target.misreadings)
    if target.unpackings:
        yield _table("Weights of", "Releases", "May be stored as")
    for each in target.unpackings:
        yield f"| {', '.join(each.kinds)} | {_releases(target, each)} | {_STORED[each.way]} |"
    yield _table("Hazard", "Releases", "What goes wrong")
    for hazard in target.hazards:
        yield f"| {hazard.name} | {_releases(target, hazard)} | {hazard.reason} |"


def page() -> str:
    lines = [_INTRODUCTION, "\n## The core subset\n"]
    lines += [", ".join(kind for form in CORE.forms for kind in form.kinds) + "."]
    lines += ["\nEvery other op lowers to these, except:", _table("Ops", "Because")]
    lines += [f"| {', '.join(names.split())} | {why} |" for why, names in NOT_LOWERED.items()]
    for name in ("opencv-dnn", "barracuda", "tfl", "tf", "tflite"):
        lines += _section(resolve(name).target)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(page(), end="")
