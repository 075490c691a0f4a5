"""What defines an op, and how that follows from its ONNX schema. `ops` has the table."""

import difflib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, auto
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from onnx import AttributeProto, defs

from onnxc.dialects.errors import ShapeError
from onnxc.dialects.onnx.dims import Poly
from onnxc.dialects.onnx.shape_rules import Rule
from onnxc.dialects.onnx.spelling import DYNAMIC, PARAMETERS, defaults, schema


class Trait(Flag):
    NONE = 0
    ELEMENTWISE = auto()
    BROADCASTING = auto()
    COMMUTATIVE = auto()
    RANDOM = auto()
    MOVES = auto()  # it only moves elements, so its fold serves sizes as well as numbers


class AttributeType(Enum):
    """The words for it, the Python types of an element, and whether it is a list of those."""

    INT = "an integer", (int, np.integer), False
    INTS = "a list of integers", (int, np.integer), True
    FLOAT = "a number", (int, float, np.number), False
    FLOATS = "a list of numbers", (int, float, np.number), True
    DIM = "a size", (int, np.integer, Poly), False
    DIMS = "a list of sizes", (int, np.integer, Poly), True
    STRING = "a string", (str,), False
    STRINGS = "a list of strings", (str,), True
    ELEMENT = "an element type", (np.dtype,), False
    TENSOR = "a tensor", (np.ndarray,), False
    ANY = "anything", (object,), False

    def holds(self, value: object) -> bool:
        _, types, is_list = self.value
        if is_list:
            return isinstance(value, tuple) and all(isinstance(item, types) for item in value)
        return isinstance(value, types)


class Attribute(NamedTuple):
    """With no default, it is required unless `optional`."""

    type: AttributeType
    default: Any = None
    optional: bool = False
    choices: tuple[Any, ...] = ()


class Operand(NamedTuple):
    name: str
    optional: bool = False
    variadic: bool = False
    element_types: frozenset[str] = frozenset()  # as ONNX names them; empty for any


@dataclass(frozen=True)
class Definition:
    """`operands` and `attributes` are None for an own op whose rule takes any.

    Without a `rule`, types come from the ONNX schema; without a `fold`, values from onnxruntime.
    """

    kind: str
    operands: tuple[Operand, ...] | None = ()
    attributes: Mapping[str, Attribute] | None = field(default_factory=dict)
    rule: Rule | None = None
    fold: Callable[..., Any] | None = None
    traits: Trait = Trait.NONE
    regions: int = 0

    @cached_property
    def always(self) -> frozenset[str]:
        """The attributes that every such op has."""
        return frozenset(name for name, a in (self.attributes or {}).items() if not a.optional)

    def has(self, attribute: str) -> bool:
        return self.attributes is None or attribute in self.attributes

    def completed(self, attrs: Mapping[str, Any]) -> Mapping[str, Any]:
        """`attrs` with the defaults written out. Raises on one that is unknown or missing."""
        if self.attributes is None or attrs.keys() == self.always:
            return attrs
        for name in sorted(attrs.keys() - self.attributes.keys()):
            raise ShapeError(no_such_attribute([self], name))
        filled = {name: self.attributes[name].default for name in sorted(self.always - {*attrs})}
        for name, default in filled.items():
            if default is None:
                raise ShapeError(f"{self.kind} needs the attribute '{name}'")
        return {**attrs, **filled}


def no_such_attribute(definitions: Iterable[Definition], name: str) -> str:
    kinds = {definition.kind: definition.attributes or {} for definition in definitions}
    known = sorted({attribute for attributes in kinds.values() for attribute in attributes})
    close = difflib.get_close_matches(name, known, 1)
    hint = f"did you mean '{close[0]}'?" if close else f"it has {', '.join(known) or 'none'}"
    return f"{' or '.join(kinds)} has no attribute '{name}' ({hint})"


_Option = defs.OpSchema.FormalParameterOption
_TYPES = {
    getattr(AttributeProto, name): AttributeType[name]
    for name in ("INT", "INTS", "FLOAT", "FLOATS", "STRING", "STRINGS", "TENSOR")
}


def from_schema(kind: str) -> Definition | None:
    """Parameters are attributes in the IR, so only a `Dynamic` op has them as operands."""
    op_type = kind.removeprefix(DYNAMIC) if kind.removeprefix(DYNAMIC) in PARAMETERS else kind
    if (found := schema(op_type)) is None:
        return None
    parameters = PARAMETERS.get(kind, {})
    operands = tuple(
        Operand(
            operand.name,
            operand.option == _Option.Optional,
            operand.option == _Option.Variadic,
            frozenset(name.removeprefix("tensor(").removesuffix(")") for name in operand.types),
        )
        for place, operand in enumerate(found.inputs)
        if place not in parameters
    )
    usual = defaults(op_type)
    attributes = {
        name: Attribute(
            _TYPES.get(attribute.type, AttributeType.ANY),
            usual.get(name),
            optional=name not in usual and not attribute.required,
        )
        for name, attribute in found.attributes.items()
    }
    for place, name in parameters.items():
        optional = found.inputs[place].option == _Option.Optional
        attributes[name] = Attribute(AttributeType.DIMS, optional=optional)
    return Definition(kind, operands, attributes)


@dataclass(frozen=True)
class Entry:
    """A row of the table: how an op departs from its schema, or all of one that has none.

    `without` are attributes that import resolves, and `choices` the values that one may have.
    """

    rule: Rule | None = None
    fold: Callable[..., Any] | None = None
    attributes: Mapping[str, Attribute | AttributeType] = field(default_factory=dict)
    without: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    operands: tuple[Operand, ...] | None = None
    traits: Trait = Trait.NONE
    regions: int = 0

    def applied_to(self, base: Definition) -> Definition:
        dropped = self.without.split()
        attributes = {n: a for n, a in (base.attributes or {}).items() if n not in dropped}
        for name, given in self.attributes.items():
            attributes[name] = given if isinstance(given, Attribute) else Attribute(given)
        for name in self.choices.keys() & attributes.keys():
            attributes[name] = attributes[name]._replace(choices=tuple(self.choices[name].split()))
        return replace(
            base,
            operands=base.operands if self.operands is None else self.operands,
            attributes=attributes,
            rule=self.rule or base.rule,
            fold=self.fold or base.fold,
            traits=base.traits | self.traits,
            regions=self.regions or base.regions,
        )
