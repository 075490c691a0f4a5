"""The errors that onnxc raises, each with the exit code of the command line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

_MOST_CAUSES = 10  # so that a refusal has 30 lines at most
_WIDEST_LINE = 240


class OnnxcError(Exception):
    """Base of every error that onnxc raises on purpose."""

    exit_code = 2


class InputError(OnnxcError):
    """Bad usage, or a file that is not a valid model."""

    exit_code = 2


class LegalizationError(OnnxcError):
    """The target cannot be made to compute this model."""

    exit_code = 1


class VerificationError(OnnxcError):
    """The result did not compute what the source does."""

    exit_code = 3


class ShapeError(InputError):
    """An op's operands do not fit together."""


class PastLimit(LegalizationError):
    """The model is past a stated limit, so that even running it may take no end of time."""


class Obstacle(NamedTuple):
    node: str
    described: str  # the node, with its op type
    cause: str
    in_full: str


class Remedy(NamedTuple):
    text: str
    flags: tuple[str, ...] = ()
    target: str = ""  # in place of the one that was given


class Refused(LegalizationError):
    """Some nodes stand in the way. `advice` holds the lines on its `remedies`."""

    def __init__(self, head: str, obstacles: Sequence[Obstacle]) -> None:
        super().__init__(head)
        self.head, self.obstacles = head, obstacles
        self.remedies: Sequence[Remedy] = ()
        self.advice: Sequence[str] = ()
        self.in_full = False

    def __str__(self) -> str:
        whole = (f"  {each.in_full}" for each in self.obstacles if each.cause)
        return "\n".join([self.head, *self.advice, *(whole if self.in_full else self._causes())])

    def _causes(self) -> Iterator[str]:
        groups: dict[str, list[Obstacle]] = {}
        for obstacle in (each for each in self.obstacles if each.cause):
            groups.setdefault(obstacle.cause, []).append(obstacle)
        shown = sorted(groups.values(), key=len, reverse=True)[:_MOST_CAUSES]
        for first, *others in shown:
            count = f"{len(others) + 1:,} nodes" if others else "1 node"
            yield _one_line(f"Cause, at {count}: {first.cause}")
            yield _one_line(f"  {first.described}{' and others' * bool(others)}")
        if len(shown) < sum(map(len, groups.values())):
            more = f"There are {len(groups) - len(shown):,} more causes. " * (
                len(groups) > len(shown)
            )
            yield f"{more}--verbose and --report list every node."


def _one_line(text: str) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= _WIDEST_LINE else f"{text[: _WIDEST_LINE - 3]}..."


class Decline(LegalizationError):
    """Raised by a rewrite that does not apply. The message says why."""


class SizeUnknown(Decline):
    """A number was needed where there is a free dimension."""


class OverBudget(Decline):
    """A rewrite would take too much memory or too many nodes."""


def require(condition: object, reason: str) -> None:
    """The guard of a rewrite: declines with `reason` unless `condition` holds."""
    if not condition:
        raise Decline(reason)
