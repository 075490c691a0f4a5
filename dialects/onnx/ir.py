"""Ops and values, as xDSL operations and results.

A model is a `builtin.module` of ops in order, from `onnx.Input` to `onnx.Output`. The bodies of
If and Loop are regions of the same build.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray
from xdsl.dialects.builtin import UNKNOWN_LOC, LocationAttr, NameLoc, NoneAttr, StringAttr
from xdsl.ir import Block, Operation, OpResult, OpTraits, Region, SSAValues
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import NoTerminator

from onnxc.dialects.onnx.dims import Dim, Poly, Shape, is_static, product
from onnxc.dialects.onnx.tensor_type import DType, TensorType

if TYPE_CHECKING:
    from onnxc.dialects.onnx.builder import Builder

Array: TypeAlias = NDArray[Any]
# What the builder takes for a value: numbers and arrays become constants.
Operand: TypeAlias = "Value | Array | float | Poly | np.generic"

ACTIVE_BUILDER: "ContextVar[Builder]" = ContextVar("builder")

# Ops that only hold a place in the graph or a value known at compile time.
STRUCTURAL = frozenset({"Input", "Output", "Constant"})
RANDOM = frozenset(
    "Bernoulli Multinomial RandomNormal RandomNormalLike RandomUniform RandomUniformLike".split()
)


class Origin(NamedTuple):
    """The source node that an op stands for, and the rewrites that led from there to it."""

    node: str = ""
    op_type: str = ""
    rewrites: tuple[str, ...] = ()


class Value(OpResult[TensorType]):
    """A tensor. Python's operators build ops with the builder that is active."""

    op: "Op"
    dtype: DType
    shape: Shape
    const: Array | None = None  # the elements, if an `onnx.Constant` defines it
    label: str = ""  # the source tensor that holds the same elements

    __array_ufunc__ = None  # so that `array * value` comes here

    def __init__(self, type: TensorType, op: "Op", index: int) -> None:
        self.op, self.index = op, index
        self.retype(type)

    def retype(self, type: TensorType) -> None:
        self._type = type
        self.dtype, self.shape = type.data

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> Dim:
        return product(self.shape)

    @property
    def is_static(self) -> bool:
        return is_static(self.shape)

    @property
    def is_live(self) -> bool:
        return self.const is None

    @property
    def known(self) -> Array | None:
        """The elements, if they are constants or (in an object array) dimensions."""
        if self.op.kind == "Dims":
            return np.array(self.op.attrs["values"], object).reshape(cast(Any, self.shape))
        return self.const

    @property
    def splat(self) -> Any:
        """The one number that fills this constant, else None."""
        array = self.const
        if array is None or array.size == 0:
            return None
        first = array.flat[0]
        if array.size > 1 and any(array.strides):
            if array.flat[array.size - 1] != first or (array != first).any():
                return None
        return first.item() if isinstance(first, np.generic) else first

    @property
    def users(self) -> list["Op"]:
        """The ops that read it, one entry a use."""
        users, use = [], self.first_use
        while use is not None:
            users.append(use.operation)
            use = use._next_use
        return cast(list[Op], users)

    @property
    def is_used(self) -> bool:
        return self.first_use is not None

    def made_by(self, *kinds: str) -> "Op | None":
        return self.op if self.op.kind in kinds else None

    def __add__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Add", self, other)

    def __radd__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Add", self, other)

    def __sub__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Sub", self, other)

    def __rsub__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Sub", other, self)

    def __mul__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Mul", self, other)

    def __rmul__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Mul", self, other)

    def __truediv__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Div", self, other)

    def __rtruediv__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Div", other, self)

    def __matmul__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("MatMul", self, other)

    def __rmatmul__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("MatMul", other, self)

    def __neg__(self) -> "Value":
        return ACTIVE_BUILDER.get().op("Neg", self)

    def __lt__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Less", self, other)

    def __gt__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Greater", self, other)

    def __le__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("LessOrEqual", self, other)

    def __ge__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("GreaterOrEqual", self, other)

    def __and__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("And", self, other)

    def __or__(self, other: Operand) -> "Value":
        return ACTIVE_BUILDER.get().op("Or", self, other)

    def __invert__(self) -> "Value":
        return ACTIVE_BUILDER.get().op("Not", self)


class Op(Operation):
    """An op of the `onnx` dialect (kind `Add`) or a target's own (kind `opencv.FlowWarp`).

    Attributes are plain Python values in `attrs`, never changed once the op is built. xDSL's
    attribute objects would cost more than the rest of the compiler, and would hash weights.
    """

    kind: ClassVar[str]
    traits = OpTraits(lambda: (NoTerminator(),))

    results: SSAValues[Value]  # type: ignore[assignment]
    attrs: Mapping[str, Any]
    origin = Origin()
    absent: tuple[int, ...] = ()  # the places of optional operands that are left out

    @staticmethod
    def build(
        kind: str,
        inputs: Sequence[Value | None],
        attrs: Mapping[str, Any],
        types: Sequence[TensorType],
        regions: Sequence[Region] = (),
    ) -> "Op":
        cls = op_class(kind)
        op = cls.__new__(cls)
        present = [value for value in inputs if value is not None]
        if len(present) != len(inputs):
            op.absent = tuple(i for i, value in enumerate(inputs) if value is None)
        # Operation.__init__ takes three times as long, for successors and names we do not use.
        op.operands, op.attrs, op.properties, op.attributes = present, attrs, {}, {}
        op.results = SSAValues([Value(type, op, i) for i, type in enumerate(types)])
        for region in regions:
            op.add_region(region)
        if kind == "Constant":
            op.results[0].const = attrs["value"]
        return op

    @property
    def values(self) -> tuple[Value, ...]:
        """The operands that are present."""
        return cast(tuple[Value, ...], self._operands)

    @property
    def inputs(self) -> Sequence[Value | None]:
        """The operands in their ONNX places, None for one that is left out."""
        if not self.absent:
            return self.values
        inputs: list[Value | None] = list(self.values)
        for place in self.absent:
            inputs.insert(place, None)
        return inputs

    @property
    def x(self) -> Value:
        """The first operand."""
        return cast(Value, tuple.__getitem__(self._operands, 0))

    @property
    def result(self) -> Value:
        """The first result."""
        return tuple.__getitem__(self.results, 0)

    @property
    def bodies(self) -> list[Block]:
        return [region.block for region in self.regions]

    @property
    def is_dead(self) -> bool:
        for result in self.results:
            if result.first_use is not None:
                return False
        return self.kind not in ("Input", "Output")

    def remove(self) -> None:
        """Takes out an op whose results are unused."""
        if self.parent is not None:
            self.parent.detach_op(self)
        self.drop_all_references()

    @property
    def location(self) -> LocationAttr:
        """The origin, spelt `loc("rewrite"("OpType"("node")))`."""
        if self.origin == Origin():
            return UNKNOWN_LOC
        location: Any = NoneAttr()
        for name in (self.origin.node, self.origin.op_type, *self.origin.rewrites):
            location = NameLoc(StringAttr(name), location)
        return cast(LocationAttr, location)

    @location.setter
    def location(self, location: Any) -> None:
        names: list[str] = []
        while isinstance(location, NameLoc):
            names.insert(0, location.desc.data)
            location = location.location
        node, op_type, *rewrites = names + [""] * (2 - len(names))
        self.origin = Origin(node, op_type, tuple(rewrites))

    def clone_without_regions(
        self, value_mapper: Any = None, block_mapper: Any = None, **options: bool
    ) -> Self:
        mapper = {} if value_mapper is None else value_mapper
        inputs = [mapper.get(value, value) for value in self.inputs]
        types = [result.type for result in self.results]
        clone = Op.build(self.kind, inputs, self.attrs, types, [Region() for _ in self.regions])
        clone.origin = self.origin
        for old, new in zip(self.results, clone.results, strict=True):
            mapper[old], new.label = new, old.label
        return cast(Self, clone)

    def print(self, printer: Printer) -> None:
        from onnxc.dialects.onnx.syntax import print_op

        print_op(self, printer)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        from onnxc.dialects.onnx.syntax import parse_op

        return cast(Self, parse_op(cls.kind, parser))


@cache
def op_class(kind: str) -> type[Op]:
    name = kind if "." in kind else f"onnx.{kind}"
    return type(kind.rpartition(".")[2], (Op,), {"name": name, "kind": kind})


def ops_in(block: Block) -> list[Op]:
    """The block's ops as they are now, so that the caller may rewrite while it loops."""
    ops, op = [], block.first_op
    while op is not None:
        ops.append(op)
        op = op._next_op
    return cast(list[Op], ops)


def walk(block: Block) -> Iterator[Op]:
    """Every op, those in bodies before the op that holds them."""
    for op in ops_in(block):
        for region in op.regions:
            yield from walk(region.block)
        yield op


def inputs_of(block: Block) -> list[Op]:
    return [op for op in ops_in(block) if op.kind == "Input"]


def outputs_of(block: Block) -> list[Op]:
    return [op for op in ops_in(block) if op.kind == "Output"]


def remove_dead_ops(block: Block) -> None:
    for op in reversed(ops_in(block)):
        if op.is_dead:
            op.remove()
        else:
            for region in op.regions:
                remove_dead_ops(region.block)
