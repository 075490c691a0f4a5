"""Why a lowering failed, and the memory of what became of ops like one in hand."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from onnxc.dialects.onnx import Array, Op, is_integer
from onnxc.dialects.onnx.ranges import fits_float32, is_nonnegative
from onnxc.passes.helpers.equivalence import SMALL, array_key, attrs_key

DEEPEST = 28  # lowerings of lowerings

_T = TypeVar("_T")


class Telling(IntEnum):
    """How much the reason for a failure would tell a user."""

    NOTHING = 0
    OWN_OBJECTION = 1  # the target's, to the op itself
    DEAD_END = 2  # why its only lowering declined, or what that came to
    FREE_SIZE = 3
    OVER_BUDGET = 4


@dataclass(frozen=True)
class Failure:
    reason: str
    telling: Telling = Telling.NOTHING
    # The depth of the ancestor that a cycle ran into. Below it, the failure holds only for now.
    cycle: int = DEEPEST + 1


def signature(op: Op) -> Hashable:
    """All that a lowering is expected to look at, but for the elements of large constants."""
    operands = [
        (
            value.type.data,
            value.const is not None and (value.const.size > SMALL or array_key(value.const)),
            value.is_live
            and is_integer(value.dtype)
            and (is_nonnegative(value), fits_float32(value)),
        )
        for value in op.values
    ]
    read = tuple([result.is_used for result in op.results])
    return op.kind, tuple(operands), op.absent, attrs_key(op.attrs), read, op.regions and id(op)


class Memory(Generic[_T]):
    """What held for one large constant need not for another, and weights are never hashed. So it
    is known by its address, and is held until `forget_constants`, lest that be reused."""

    def __init__(self) -> None:
        self._lasting: dict[Hashable, _T] = {}
        self._passing: dict[Hashable, tuple[_T, list[Array]]] = {}

    def get(self, op: Op, key: Hashable) -> _T | None:
        if not (large := _large_constants(op)):
            return self._lasting.get(key)
        found = self._passing.get((key, *map(array_key, large)))
        return found and found[0]

    def put(self, op: Op, key: Hashable, outcome: _T) -> None:
        if large := _large_constants(op):
            self._passing[(key, *map(array_key, large))] = outcome, large
        else:
            self._lasting[key] = outcome

    def forget_constants(self) -> None:
        self._passing.clear()


def _large_constants(op: Op) -> list[Array]:
    return [x.const for x in op.values if x.const is not None and x.const.size > SMALL]
