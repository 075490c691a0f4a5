"""A node of the source as an importer sees it, and the table of importers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from onnxc.dialects.errors import Decline, ShapeError
from onnxc.dialects.onnx import Builder, Shape, Value
from onnxc.dialects.onnx.spelling import PARAMETERS

# A sequence of tensors exists only while importing: it is a Python list.
Imported: TypeAlias = Value | list[Value] | None
Importer: TypeAlias = Callable[[Builder, "SourceNode"], Value | Sequence[Imported]]
_I = TypeVar("_I", bound=Importer)

IMPORTERS: dict[tuple[str, str], Importer] = {}
ANY_DOMAIN = "*"


def importer(*op_types: str, domain: str = "") -> Callable[[_I], _I]:
    """Declares how nodes of these types become IR: a function of a builder and a `SourceNode`."""

    def register(function: _I) -> _I:
        IMPORTERS.update({(domain, op_type): function for op_type in op_types})
        return function

    return register


class LiveParameter(Decline):
    """A parameter of the node is only known at run time."""


class MissingAttribute(ShapeError, KeyError):
    __str__ = ShapeError.__str__  # a KeyError would quote the message


class UncheckedAttributes(dict[str, Any]):
    """Those of an op with no schema. One that its importer needs and misses is the file's fault."""

    def __missing__(self, name: str) -> Any:
        raise MissingAttribute(f"it lacks the attribute '{name}'")


@dataclass
class SourceNode:
    op_type: str
    opset: int
    inputs: list[Any]  # values; None for one that is left out
    attrs: dict[str, Any]  # with the schema's defaults
    result_count: int

    @property
    def x(self) -> Value:
        """The first operand."""
        return self.operand(0)

    def operand(self, place: int) -> Value:
        if not isinstance(value := self.optional(place), Value):
            raise ShapeError(f"operand {place + 1} must be a tensor")
        return value

    def optional(self, place: int) -> Value | None:
        value: Value | None = self.inputs[place] if place < len(self.inputs) else None
        return value

    def numbers(self, name: str, place: int | None = None) -> tuple[Any, ...] | None:
        """A parameter, whether this opset has it as an attribute or as an operand."""
        if name in self.attrs:
            value = self.attrs[name]
            return value if isinstance(value, tuple) else (value,)
        if place is None:
            place = next(i for i, known in PARAMETERS[self.op_type].items() if known == name)
        if self.optional(place) is None:
            return None
        if (array := (operand := self.operand(place)).known) is None:
            raise LiveParameter(f"its {name} are only known when the model runs")
        if operand.dtype.kind == "O":
            raise ShapeError(f"its {name} must be numbers")
        return tuple(array.ravel().tolist())

    def sizes(self, name: str) -> Shape:
        if (numbers := self.numbers(name)) is None:
            raise ShapeError(f"it has no {name}")
        return numbers

    def number(self, name: str, default: Any = None) -> Any:
        numbers = self.numbers(name)
        return numbers[0] if numbers else default

    def required_number(self, name: str) -> Any:
        number = self.number(name)
        if number is None or (isinstance(number, float) and not math.isfinite(number)):
            raise ShapeError(f"its {name} must be a finite number")
        return number

    def axis(self, rank: int | None = None) -> int:
        """The `axis` attribute, counted from the front."""
        return normal_axis(self.attrs["axis"], self.x.rank if rank is None else rank)


def normal_axis(axis: int, rank: int) -> int:
    if not -rank <= int(axis) < rank:
        raise ShapeError(f"axis {axis} is out of range for rank {rank}")
    return int(axis) % rank
