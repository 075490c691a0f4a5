"""Arithmetic on shapes and constants, which the importer evaluates with kernels of its own."""

import numpy as np

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda.conditions import FUNCTIONS, ROUNDINGS
from onnxc.dialects.barracuda.readings import common
from onnxc.dialects.barracuda.readings.importer import (
    has_inferred_shape,
    has_parsed_rank,
    is_stored,
    loses_an_axis,
    stored,
)
from onnxc.dialects.barracuda.target import BARRACUDA, V2, V3
from onnxc.dialects.declarations import Condition, Conditions, listed
from onnxc.dialects.onnx import is_float
from onnxc.dialects.written_node import WrittenNode

_TAKING_A_LIST = ("Reshape", "Expand", "Tile", "Resize", "Upsample", "Pad", "Slice")
_EXACT = 2**24


def evaluates(
    *op_types: str, written: Conditions = (), since: str | None = None, until: str | None = None
) -> None:
    own = (_constant, common.carried, common.filled, _distinct, _small, *listed(written))
    BARRACUDA.reads(*op_types, since=since, until=until, written=own)


def _are_distinct(node: WrittenNode) -> bool:
    """Each operand becomes an input of a model of that one node."""
    return len({*zip(node.inputs, node.producers, strict=True)}) == len(node.inputs)


def _is_read_as_a_list(node: WrittenNode) -> bool:
    """Then only its elements matter, and not its rank."""
    return all(
        reader.kind in ("Output", "ConstantOfShape")
        or (reader.kind in _TAKING_A_LIST and reader.producers[0] is not node)
        for reader in node.readers
    )


def _keeps_its_rank(node: WrittenNode) -> bool:
    if node.result.size == 1 or not loses_an_axis(node):
        return True
    vectors = (source for source in node.producers if source and source.kind == "Unsqueeze")
    return any(not is_stored(source, 0) for source in vectors) or _is_read_as_a_list(node)


def _reads_fixed_sizes(shape: WrittenNode) -> bool:
    """A free batch is taken to be 1."""
    return shape.x.is_static or all(
        reader.kind in ("Gather", "Slice") and not reader.result.is_live for reader in shape.readers
    )


def _is_exact(node: WrittenNode) -> bool:
    """Whether float32 comes to the same numbers."""
    x, y = np.asarray(node.x.const), np.asarray(node.result.const)
    if node.kind == "Cast":
        return (is_float(y.dtype) and y.dtype.itemsize > 2) or np.array_equal(x, y)
    if is_float(y.dtype):
        return True
    is_whole = node.kind != "Div" or np.array_equal(y * np.asarray(node.values[1].const), x)
    return is_whole and y.dtype.itemsize > 2 and bool(np.abs(y).max() <= _EXACT)


def _lists_places(node: WrittenNode) -> bool:
    indices = node.values[1]
    if is_stored(node, 0) and is_stored(node, 1):  # a scalar would keep its axis
        return indices.rank == 1 and int(indices.size) < 5
    return indices.rank <= 1 and has_parsed_rank(node, 1)


def _is_within_bounds(node: WrittenNode) -> bool:
    first = min(node.parameter("starts") or (0,))
    return set(node.parameter("steps") or ()) <= {1} and first >= -min(map(int, node.x.shape))


def _has_forward(name: str) -> Condition:
    text = f"no {name} counts from the end"
    return Condition(text, lambda node: min(node.parameter(name) or (-1,)) >= 0)


_constant = Condition(
    "it is all constants and fixed sizes", lambda node: node.folded and not node.result.is_live
)
_distinct = Condition("it reads no constant twice", _are_distinct)
_small = Condition(
    "no rank is over 4", lambda node: all(x.rank <= 4 for x in (*node.values, node.result))
)
vectors = c.all_ranks(0, 1)
alike = Condition(
    "the operands have one shape, or are scalars",
    lambda node: all(x.shape in ((), node.result.shape) for x in node.values),
)
exact = Condition("float32 gives the same numbers", _is_exact)
rank_kept = Condition("its vector does not pass for a scalar", _keeps_its_rank)
inner = Condition(
    "it is not an output", lambda node: all(reader.kind != "Output" for reader in node.readers)
)
computed = Condition("its operand is computed", lambda node: not is_stored(node, 0))
long = Condition("its operand has several elements", lambda node: node.x.size != 1)
axes_as_attribute = common.operands(1)

BARRACUDA.reads(
    "Constant",
    written=(
        Condition("it has a tensor as its value", lambda node: "value" in node.given),
        common.carried,
        c.rank(0, 1, 2, 3, 4, 5),
    ),
)
BARRACUDA.reads(
    "Shape",
    written=(
        common.unless_given("start", "end"),
        c.rank(1, 2, 3, 4, 5),
        computed,
        inner,
        Condition("its operand is not a constant", lambda node: node.x.is_live),
        Condition("no free size is read", _reads_fixed_sizes),
        Condition("the importer infers that shape", has_inferred_shape),
    ),
)

evaluates("Identity", "Cast", since=V3, written=exact)
evaluates(
    "Identity",
    "Cast",
    until=V2,
    written=(
        exact,
        vectors | Condition("no size is 1", lambda node: 1 not in node.x.shape),
    ),
)
evaluates(*FUNCTIONS, *ROUNDINGS, "Neg", "Abs", "Relu", written=common.numbers)
evaluates("Add", "Sub", "Mul", "Div", written=(vectors | alike, exact, common.unless_given("axis")))
evaluates("Equal", "Less", "Greater", "Min", "Max", written=(common.operands(2), vectors))
evaluates("Where", written=(vectors, c.same_shapes))
_unparsed = Condition("an operand is computed", lambda node: not stored(0, 1, 2).holds(node))
evaluates("Range", "ConstantOfShape", written=(inner, _unparsed))
evaluates("ConstantOfShape", since=V3)
evaluates("Concat", written=(_has_forward("axis"), rank_kept))
evaluates(
    "Gather",
    written=(
        vectors,
        long,
        c.attribute("axis", 0),
        c.nonnegative_indices,
        inner | c.vector_indices,
        Condition("the indices are a short list, or a scalar for a computed one", _lists_places),
    ),
)
evaluates(
    "Slice",
    written=(
        long,
        stored(1, 2, 3, 4),
        Condition("it steps by 1 from within the bounds", _is_within_bounds),
    ),
)
evaluates(
    "Expand",
    written=(
        long,
        inner,
        Condition("it lists each axis", lambda node: node.values[1].shape == (node.x.rank,)),
    ),
)
evaluates("Transpose", written=(stored(0), inner))
evaluates(
    "Reshape",
    written=(
        (stored(0, 1) & inner) | (computed & vectors & stored(1)),
        Condition("it copies no size", lambda node: 0 not in (node.parameter("shape") or (0,))),
    ),
)
_one_axis = Condition("it adds one axis", lambda node: node.result.rank == node.x.rank + 1)
_unsqueezed = (_one_axis, _has_forward("axes"), stored(0) | vectors, inner)
evaluates("Unsqueeze", until=V2, written=(axes_as_attribute, *_unsqueezed))
evaluates("Unsqueeze", since=V3, written=(stored(1), *_unsqueezed))
