"""A refusal's remedies as lines: flags to add, or whole commands."""

from collections.abc import Iterator, Sequence

from onnxc.dialects.errors import Remedy
from onnxc.shell_words import command

_TARGET = ("--target", "-t")


def remedy_lines(remedies: Sequence[Remedy], given: Sequence[str] | None = None) -> Iterator[str]:
    """`given` are the arguments of the command that was refused."""
    for remedy in remedies:
        target = [f"--target={remedy.target}"] if remedy.target else []
        kept = list(given or ())
        if target:
            kept = list(_without(kept, _TARGET))
        if any(flag.startswith("--outputs") for flag in remedy.flags):
            kept = list(_without(kept, ("--outputs",)))
        yield remedy.text
        yield "  " + command([*["onnxc"] * (given is not None), *target, *kept, *remedy.flags])


def _without(words: Sequence[str], flags: Sequence[str]) -> Iterator[str]:
    rest = iter(words)
    for word in rest:
        if word in flags:
            next(rest, None)
        elif not word.startswith(tuple(f"{f}=" if f.startswith("--") else f for f in flags)):
            yield word
