"""The ops that hold graphs. Where shapes and constants decide the path, only it is imported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from xdsl.ir import Block, Region

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import BOOL, I64, Builder, TensorType, Value, tensor
from onnxc.dialects.onnx.dims import symbol
from onnxc.dialects.onnx.ir import outputs_of
from onnxc.dialects.onnx.shape_rules import differ, expect
from onnxc.importing.source_node import SourceNode, importer, normal_axis

# A loop whose copies would pass this many ops stays a loop.
UNROLL_BUDGET = 20_000


@dataclass(frozen=True)
class Subgraph:
    """A graph attribute. Calling it imports a copy of its nodes on the given arguments."""

    inline: Callable[[Builder, Sequence[Any]], list[Any]]
    result_count: int

    def region(self, b: Builder, types: Sequence[TensorType]) -> tuple[Region, list[TensorType]]:
        """The graph as a region with arguments of these types, and the types of what it gives."""
        with Builder(b.names, b.origin) as inner:
            arguments = [inner.add("Input", (), {}, (type,)).result for type in types]
            for result in self.inline(inner, arguments):
                require(isinstance(result, Value), "a branch or body that stays gives a sequence")
                inner.add("Output", (result,), {}, ())
        block = Block(inner.ops)
        return Region(block), [op.x.type for op in outputs_of(block)]


def _either(b: Builder, one: TensorType, other: TensorType) -> TensorType:
    require(
        len(one.shape) == len(other.shape), f"it gives {one} or {other}, by its data or free sizes"
    )
    expect(one.dtype == other.dtype, f"it gives both {one} and {other}")
    dims = zip(one.shape, other.shape, strict=True)
    return tensor(one.dtype, [x if x == y else symbol(next(b.names)) for x, y in dims])


@importer("If")
def _if(b: Builder, node: SourceNode) -> Sequence[Any]:
    branches: list[Subgraph] = [node.attrs["then_branch"], node.attrs["else_branch"]]
    expect(node.x.dtype == BOOL and not differ(node.x.size, 1), "the condition must be one boolean")
    if node.x.const is not None:
        return branches[not node.x.const.item()].inline(b, ())
    (then, one), (otherwise, other) = (branch.region(b, ()) for branch in branches)
    expect(len(one) == len(other), "its branches differ in their number of outputs")
    types = [_either(b, *pair) for pair in zip(one, other, strict=True)]
    return b.add("If", (b.reshape(node.x, ()),), {}, types, (then, otherwise)).results


@importer("Loop")
def _loop(b: Builder, node: SourceNode) -> Sequence[Any]:
    limits = filter(None, (node.optional(0), node.optional(1)))
    expect(not any(differ(x.size, 1) for x in limits), "its count and condition must be scalars")
    body = node.attrs["body"]
    expect(body.result_count >= max(len(node.inputs) - 1, 1), "its body has too few outputs")
    return _unrolled(b, node) or _kept_loop(b, node)


def _unrolled(b: Builder, node: SourceNode) -> list[Any] | None:
    trips, going, carried = node.optional(0), node.optional(1), node.inputs[2:]
    if trips is not None and trips.const is None:
        return None
    limit = UNROLL_BUDGET if trips is None or trips.const is None else trips.const.item()
    first_op = len(b.ops)
    rounds: list[list[Value]] = []
    going = going or b.const(True)
    while len(rounds) < limit and (going.const is None or going.const.item()):
        if going.const is None or len(b.ops) - first_op > UNROLL_BUDGET:
            return None
        going, *results = node.attrs["body"].inline(b, [b.const(len(rounds), I64), going, *carried])
        expect(
            isinstance(going, Value) and not differ(going.size, 1), "its body gives no condition"
        )
        carried = results[: len(carried)]
        rounds.append(results[len(carried) :])
    if not rounds and node.result_count > len(carried):
        return None
    return [*carried, *(b.stack(column, 0) for column in zip(*rounds, strict=True))]


def _kept_loop(b: Builder, node: SourceNode) -> Sequence[Value]:
    carried = [node.operand(place) for place in range(2, len(node.inputs))]
    types = [value.type for value in carried]
    counters = [tensor(I64, ()), tensor(BOOL, ())]
    body, (_, *results) = node.attrs["body"].region(b, counters + types)
    if results[: len(types)] != types:  # what changes from trip to trip has no one size
        body.drop_all_references()
        types = [_either(b, *pair) for pair in zip(types, results, strict=False)]
        body, (_, *results) = node.attrs["body"].region(b, counters + types)
        for before, after in zip(types, results, strict=False):
            stable = all(
                not isinstance(x, int) or x == y
                for x, y in zip(before.shape, after.shape, strict=False)
            )
            require(stable, "the sizes that it carries do not settle")
        types = [
            tensor(t.dtype, [d if isinstance(d, int) else symbol(next(b.names)) for d in t.shape])
            for t in types
        ]
    trips = symbol(next(b.names))
    stacked = [tensor(type.dtype, (trips, *type.shape)) for type in results[len(types) :]]
    limits = [value and b.reshape(value, ()) for value in (node.optional(0), node.optional(1))]
    return b.add("Loop", (*limits, *carried), {}, types + stacked, (body,)).results


@importer("Scan")
def _scan(b: Builder, node: SourceNode) -> Sequence[Value]:
    if node.opset >= 9:
        return _scan_one(b, node, node.inputs, node.attrs.get("scan_input_directions"))
    require(node.optional(0) is None, "it has sequence lengths")
    expect(all(x and x.rank for x in node.inputs[1:]), "its operands need a batch axis")
    batch = [
        _scan_one(b, node, [b.pick(x, 0, i) for x in node.inputs[1:]], node.attrs.get("directions"))
        for i in range(node.operand(1).shape[0])
    ]
    return [b.stack(column, 0) for column in zip(*batch, strict=True)]


def _scan_one(
    b: Builder, node: SourceNode, inputs: Sequence[Value], backwards: Sequence[int] | None
) -> list[Value]:
    count = node.attrs["num_scan_inputs"]
    expect(count <= len(inputs), "it scans more operands than it has")
    states, scanned = list(inputs[:-count]), inputs[-count:]
    stacked = node.attrs["body"].result_count - len(states)
    expect(stacked >= 0, "its body has too few outputs")
    given_axes = node.attrs.get("scan_input_axes") or (0,) * count
    backwards = backwards or (0,) * count
    out_axes = node.attrs.get("scan_output_axes") or (0,) * stacked
    flipped = node.attrs.get("scan_output_directions") or (0,) * stacked
    expect(
        len(given_axes) == len(backwards) == count and len(out_axes) == len(flipped) == stacked,
        "it needs one axis and one direction for each tensor that it scans or stacks",
    )
    axes = [normal_axis(axis, x.rank) for axis, x in zip(given_axes, scanned, strict=True)]
    length, first_op, rounds = int(scanned[0].shape[axes[0]]), len(b.ops), []
    for step in range(length):
        require(len(b.ops) - first_op <= UNROLL_BUDGET, f"it unrolls to over {UNROLL_BUDGET:,} ops")
        items = [
            b.pick(x, axis, length - 1 - step if backward else step)
            for x, axis, backward in zip(scanned, axes, backwards, strict=True)
        ]
        results = node.attrs["body"].inline(b, states + items)
        states = results[: len(states)]
        rounds.append(results[len(states) :])
    require(rounds or not stacked, "it scans an empty axis")
    outputs = zip(zip(*rounds, strict=True), out_axes, flipped, strict=True)
    return states + [b.stack(column[:: -1 if flip else 1], axis) for column, axis, flip in outputs]


@importer("SequenceMap")
def _sequence_map(b: Builder, node: SourceNode) -> Sequence[list[Value]]:
    """A tensor among the operands goes whole to each call."""
    body, length = node.attrs["body"], len(node.inputs[0])
    columns = [[x] * length if isinstance(x, Value) else x for x in node.inputs]
    expect(all(len(column) == length for column in columns), "its sequences differ in length")
    rounds = [body.inline(b, items) for items in zip(*columns, strict=True)]
    return [[results[i] for results in rounds] for i in range(body.result_count)]
