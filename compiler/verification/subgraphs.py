"""Copies of a graph, or of a part of it, that run by themselves."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from xdsl.ir import Block

from onnxc.dialects.onnx import F32, Builder, Op, Value, is_float, tensor
from onnxc.dialects.onnx.ir import ops_in, remove_dead_ops, walk
from onnxc.dialects.target import OWN_OPS
from onnxc.passes.driver.rewrite import Replacement


def excerpt(graph: Block, outputs: Mapping[str, Value], inputs: Mapping[Value, str]) -> Block:
    """What computes `outputs` from `inputs`, and from the graph's own inputs if need be."""
    copies: dict[Any, Any] = {}
    ops = []
    for value, name in inputs.items():
        ops.append(Op.build("Input", (), {"name": name}, (value.type,)))
        copies[value] = ops[-1].result
    for op in ancestors(graph, list(outputs.values()), inputs):
        cut = {result: copies[result] for result in op.results if result in inputs}
        ops.append(op.clone(copies))
        copies |= cut
    ops += [Op.build("Output", (copies[x],), {"name": name}, ()) for name, x in outputs.items()]
    return Block(ops)


def ancestors(graph: Block, values: Sequence[Value], stop_at: Collection[Value] = ()) -> list[Op]:
    found: set[Op] = set()
    pending = list(values)
    while pending:
        value = pending.pop()
        if value not in stop_at and value.op not in found:
            found.add(value.op)
            inside = [inner for body in value.op.bodies for inner in walk(body)]
            pending += [operand for op in (value.op, *inside) for operand in op.values]
    return [op for op in ops_in(graph) if op in found]


def whole(graph: Block) -> Block:
    copies: dict[Any, Any] = {}
    return Block([op.clone(copies) for op in ops_in(graph)])


def in_standard_ops(graph: Block) -> Block:
    """A copy in which each of a target's own ops is written out as what it means."""
    copy = whole(graph)
    for op in walk(copy):
        if op.kind in OWN_OPS and not op.is_dead:
            with Builder(origin=op.origin) as b:
                b.source = op
                meant = OWN_OPS[op.kind].meaning(b, *op.inputs, **op.attrs)
            Replacement(op, b, (meant,) if isinstance(meant, Value) else meant).commit()
    remove_dead_ops(copy)
    return copy


def in_float32(graph: Block) -> Block:
    """A copy with float32 for every float type: onnxruntime has few kernels for the others."""
    copy = whole(graph)
    for op in walk(copy):
        for value in op.results:
            if is_float(value.dtype) and value.dtype.itemsize > 1:
                value.retype(tensor(F32, value.shape))
                if value.const is not None:
                    value.const = value.const.astype(F32)
                elif "to" in op.attrs:
                    op.attrs = {**op.attrs, "to": F32}
    return copy
