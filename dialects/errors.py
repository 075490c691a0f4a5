"""The errors that onnxc raises, each with the exit code of the command line."""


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
