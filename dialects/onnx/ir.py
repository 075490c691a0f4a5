"""Ops and values, as xDSL operations and results.

A model is a `builtin.module` of ops in order, from `onnx.Input` to `onnx.Output`. The bodies of
If and Loop are regions of the same build.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from functools import cache
from typing import Any, ClassVar, NamedTuple, Protocol, TypeAlias, cast

import numpy as np
from typing_extensions import Self
from xdsl.dialects.builtin import UNKNOWN_LOC, LocationAttr, NameLoc, NoneAttr, StringAttr
from xdsl.ir import Attribute, Block, IRNode, Operation, OpResult, OpTraits, Region, SSAValues
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import (
    Commutative,
    EffectInstance,
    MemoryEffect,
    MemoryEffectKind,
    NoTerminator,
    Pure,
)

from onnxc.dialects.onnx import op_sets
from onnxc.dialects.onnx.attribute_syntax import PlainAttribute, parse_value, print_value
from onnxc.dialects.onnx.dims import (
    Dim,
    Poly,
    Shape,
    is_static,
    product,
    substitute,
    symbol,
    symbols_in,
)
from onnxc.dialects.onnx.tensor_type import Array, DType, TensorType, parse_type, tensor

# What the builder takes for a value: numbers and arrays become constants.
Operand: TypeAlias = "Value | Array | float | Poly | np.generic"


class _Building(Protocol):
    def op(self, kind: str, *operands: "Operand | None", **attrs: Any) -> "Value": ...


ACTIVE_BUILDER: ContextVar[_Building] = ContextVar("builder")

# Ops that only hold a place in the graph or a value known at compile time.
STRUCTURAL = frozenset({"Input", "Output", "Constant"})
RANDOM = frozenset(op_sets.RANDOM)
_ABSENT = "absent_operands"  # among an op's properties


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
    attribute objects would cost more than the rest of the compiler, so `properties` makes them
    only when one of xDSL's own tools asks.
    """

    kind: ClassVar[str]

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
        op.operands, op.attrs, op.attributes = present, attrs, {}
        op.results = SSAValues([Value(type, op, i) for i, type in enumerate(types)])
        for region in regions:
            op.add_region(region)
        if kind == "Constant":
            op.results[0].const = attrs["value"]
        return op

    @classmethod
    def create(  # type: ignore[override]
        cls,
        *,
        operands: Sequence[Value] = (),
        result_types: Sequence[TensorType] = (),
        properties: Mapping[str, Attribute] = {},
        location: LocationAttr | None = None,
        regions: Sequence[Region] = (),
        **_: Any,
    ) -> "Op":
        """As xDSL's generic syntax makes an op."""
        attrs = {name: cast(PlainAttribute, held).data for name, held in properties.items()}
        inputs: list[Value | None] = list(operands)
        for place in attrs.pop(_ABSENT, ()):
            inputs.insert(place, None)
        op = Op.build(cls.kind, inputs, attrs, result_types, regions)
        op.location = location
        return op

    @property
    def properties(self) -> dict[str, Attribute]:  # type: ignore[override]
        attrs = {**self.attrs, _ABSENT: self.absent} if self.absent else self.attrs
        return {name: PlainAttribute(attrs[name]) for name in sorted(attrs)}

    def is_structurally_equivalent(self, other: IRNode, context: Any = None) -> bool:
        """xDSL passes over the types of results, which alone tell two Inputs apart."""
        same_types = isinstance(other, Op) and self.result_types == other.result_types
        return same_types and super().is_structurally_equivalent(other, context)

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
        return self.kind not in ("Input", "Output") and not self._is_measured()

    @property
    def told_sizes(self) -> list[Poly]:
        """The free ones among its attributes."""
        lists = (value if type(value) is tuple else (value,) for value in self.attrs.values())
        return [n for numbers in lists for n in numbers if type(n) is Poly]

    def _is_measured(self) -> bool:
        """Whether a later op is told a size that this one finds, though none reads its elements."""
        if self.parent is None or all(y.is_static for y in self.results):
            return False
        found = symbols_in(n for y in self.results for n in y.shape)
        found -= symbols_in([*self.told_sizes, *(n for x in self.values for n in x.shape)])
        later = cast("Op | None", self._next_op)
        while found and later is not None:
            inside = (later, *(op for body in later.bodies for op in walk(body)))
            if any(found & symbols_in(op.told_sizes) for op in inside):
                return True
            later = cast("Op | None", later._next_op)
        return False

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
            if old.name_hint and options.get("clone_name_hints", True):
                new.name_hint = old.name_hint
        return cast(Self, clone)

    def print(self, printer: Printer) -> None:
        """`%1 = onnx.Softmax(%0) {axis = 1} : f32[batch, 10]`, from the operands on."""

        def print_entry(key: str) -> None:
            printer.print_string(f"{key} = ")
            print_value(self.attrs[key], printer)

        with printer.in_parens():
            printer.print_list(
                self.inputs,
                lambda x: printer.print_string("none") if x is None else printer.print_ssa_value(x),
            )
        if self.regions:
            printer.print_regions(self.regions)
        if self.attrs:
            printer.print_string(" ")
            with printer.in_braces():
                printer.print_list(sorted(self.attrs), print_entry)
        if self.results:
            printer.print_string(" : " + ", ".join(str(result.type) for result in self.results))

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        def parse_entry() -> tuple[str, Any]:
            key = parser.parse_identifier()
            parser.parse_punctuation("=")
            return key, parse_value(parser)

        within = parser.Delimiter
        inputs = parser.parse_comma_separated_list(within.PAREN, lambda: _parse_operand(parser))
        regions = parser.parse_region_list()
        attrs = dict(parser.parse_optional_comma_separated_list(within.BRACES, parse_entry) or ())
        types = []
        if parser.parse_optional_punctuation(":"):
            types = parser.parse_comma_separated_list(within.NONE, lambda: parse_type(parser))
        if cls.kind == "Constant" and not (types and isinstance(attrs.get("value"), np.ndarray)):
            parser.raise_error("a constant needs a `value` and a type")
        return cast(Self, Op.build(cls.kind, inputs, attrs, types, regions))


def _parse_operand(parser: Parser) -> Value | None:
    if parser.parse_optional_keyword("none"):
        return None
    name = parser.parse_unresolved_operand()
    defined = parser.ssa_values.get(name.operand_name, ())
    value = defined[name.index] if name.index < len(defined) else None
    if not isinstance(value, Value):
        parser.raise_error("an operand must be the result of an earlier op")
    return value


class _MakesItsOwnResults(MemoryEffect):
    """Such an op may go if nothing reads it, but two of them are never one."""

    @classmethod
    def get_effects(cls, op: Operation) -> set[EffectInstance]:
        return {EffectInstance(MemoryEffectKind.ALLOC, result) for result in op.results}


@cache
def op_class(kind: str) -> type[Op]:
    traits: list[Any] = [NoTerminator(), *[Commutative()] * (kind in op_sets.COMMUTATIVE)]
    if kind in (*RANDOM, "If", "Loop"):  # a body may draw random numbers
        traits.append(_MakesItsOwnResults())
    elif kind not in ("Input", "Output"):
        traits.append(Pure())
    name = kind if "." in kind else f"onnx.{kind}"
    members = {"name": name, "kind": kind, "traits": OpTraits(lambda: tuple(traits))}
    return type(kind.rpartition(".")[2], (Op,), members)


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


def input_sizes(block: Block) -> dict[Dim, str]:
    """The name of each free size of an input, which import may have spelled as a multiple."""
    dims = (dim for op in inputs_of(block) for dim in op.result.shape)
    return {dim: min(symbols_in([dim])) for dim in dims if _only_rounds_up(dim)}


def _only_rounds_up(dim: Dim) -> bool:
    least = substitute(dim, lambda _: 1)
    return len(symbols_in([dim])) == 1 and substitute(dim, lambda _: least) == least


def rename_sizes(block: Block, sizes: Mapping[str, Dim]) -> None:
    def renamed(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(renamed, value))
        return (
            substitute(value, lambda n: sizes.get(n, symbol(n))) if type(value) is Poly else value
        )

    for op in walk(block):
        if op.told_sizes:
            op.attrs = {name: renamed(value) for name, value in op.attrs.items()}
        for y in (y for y in op.results if not y.is_static):
            y.retype(tensor(y.dtype, renamed(y.shape)))
