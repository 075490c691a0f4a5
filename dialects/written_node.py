"""A node as a file has it. A runtime's importer sees this, and not the ops that it means."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from onnx import ModelProto, TensorProto

from onnxc.dialects.onnx import Op, Value
from onnxc.dialects.onnx.spelling import PARAMETERS, defaults


@dataclass(eq=False)
class WrittenNode:
    """It has the members of an `Op` that conditions read, so the same conditions serve both.

    A graph's inputs and outputs are nodes too, of the kinds `Input` and `Output`.
    """

    name: str
    kind: str  # its op type, after its domain and a dot if it has one
    opset: int
    inputs: list[Value | None]  # all of them, parameters too
    given: Mapping[str, Any]  # the attributes that are written out
    results: list[Value]
    ops: list[Op]  # what it means. If it is folded, the constants or sizes that it comes to
    producers: list["WrittenNode | None"]  # of each input; None for an initializer
    folded: bool = False  # whether its results follow from constants and sizes alone
    readers: list["WrittenNode"] = field(default_factory=list)
    file: ModelProto = field(default_factory=ModelProto, repr=False)  # less its large weights

    @property
    def attrs(self) -> Mapping[str, Any]:
        return {**defaults(self.kind, self.opset), **self.given}

    @property
    def values(self) -> Sequence[Value]:
        return [x for x in self.inputs if x is not None]

    @property
    def x(self) -> Value:
        return self.values[0]

    @property
    def result(self) -> Value:
        return self.results[0]

    def operand(self, place: int) -> Value | None:
        return self.inputs[place] if place < len(self.inputs) else None

    def parameter(self, name: str) -> tuple[Any, ...] | None:
        """Its numbers, whether it is an attribute or an operand. None if absent or not known."""
        if name in self.attrs:
            value = self.attrs[name]
            return value if isinstance(value, tuple) else (value,)
        for place, known in PARAMETERS.get(self.kind, {}).items():
            if known == name and (x := self.operand(place)) and (array := x.known) is not None:
                return tuple(array.ravel().tolist())
        return None

    def tensors_of_the_file(self) -> Iterator[TensorProto]:
        yield from self.file.graph.initializer
        yield from (a.t for n in self.file.graph.node for a in n.attribute if a.HasField("t"))

    @property
    def shapes(self) -> str:
        operands = ", ".join(str(x.type) for x in self.values)
        return f"({operands}) -> {', '.join(str(y.type) for y in self.results)}"
