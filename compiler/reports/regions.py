"""Pairs each part of the source with the ops of the result that stand for it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from onnx import GraphProto, NodeProto

from onnxc.compilation import Compilation
from onnxc.dialects.onnx import Op
from onnxc.dialects.onnx.ir import STRUCTURAL, ops_in
from onnxc.importing.graph_inputs import live_inputs
from onnxc.importing.ordering import names_read, node_name


class Box(NamedTuple):
    """A node in a drawing. `reads` are the places of earlier boxes."""

    title: str
    detail: str
    tooltip: str
    reads: tuple[int, ...] = ()
    outside: bool = False  # a tensor that comes from beyond the region


@dataclass(frozen=True)
class Region:
    node: str
    op_type: str
    rewrites: tuple[str, ...]
    before: list[Box]
    after: list[Box]


class _Step(NamedTuple):
    box: Box
    inputs: Sequence[Hashable]
    outputs: Sequence[Hashable]


def rewritten_regions(compilation: Compilation) -> list[Region]:
    if compilation.is_unchanged:
        return []
    made: dict[str, list[Op]] = defaultdict(list)
    for op in ops_in(compilation.graph):
        if op.kind not in STRUCTURAL and op.kind != "Dims":
            made[op.origin.node].append(op)
    imported = ops_in(compilation.source.imported().body.block)
    types = {
        v.label: str(v.type) for op in imported for v in op.results if v.label and v.known is None
    }
    graph = compilation.source.model.proto.graph
    sources = _sources(_on_data(graph, made), made)

    regions = []
    for name, ops in made.items():
        rewrites = tuple(dict.fromkeys(step for op in ops for step in op.origin.rewrites))
        nodes = sources.get(name, [])
        if rewrites or len(nodes) > 1:
            before = _boxes([_source_step(node, types) for node in nodes], types)
            read = {x: str(x.type) for op in ops for x in op.values if x.known is None}
            after = _boxes(list(map(_result_step, ops)), read)
            regions.append(Region(name, ops[-1].origin.op_type, rewrites, before, after))
    return regions


def _on_data(graph: GraphProto, made: Mapping[str, object]) -> list[NodeProto]:
    """Without the arithmetic on shapes and constants, which would crowd a drawing."""
    live = {value.name for value in live_inputs(graph)}
    nodes = []
    for node in graph.node:
        reads_data = node.op_type not in ("Shape", "Size") and live.intersection(names_read(node))
        if reads_data or node_name(node) in made:
            live.update(node.output)
            nodes.append(node)
    return nodes


def _sources(nodes: Sequence[NodeProto], made: Mapping[str, object]) -> dict[str, list[NodeProto]]:
    """A node of which nothing is left was folded or raised into a node that reads it."""
    heir_of: dict[str, str] = {}
    groups: dict[str, list[NodeProto]] = defaultdict(list)
    for node in reversed(nodes):
        heirs = (heir_of[name] for name in node.output if name in heir_of)
        heir = node_name(node) if node_name(node) in made else next(heirs, None)
        if heir is not None:
            groups[heir].append(node)
            heir_of.update(dict.fromkeys(names_read(node), heir))
    return {heir: group[::-1] for heir, group in groups.items()}


def _source_step(node: NodeProto, types: Mapping[str, str]) -> _Step:
    detail = next((types[name] for name in node.output if name in types), "")
    return _Step(Box(node.op_type, detail, node_name(node)), names_read(node), node.output)


def _result_step(op: Op) -> _Step:
    box = Box(op.kind, str(op.result.type), " > ".join(op.origin.rewrites))
    return _Step(box, op.values, op.results)


def _boxes(steps: Sequence[_Step], types: Mapping[Any, str]) -> list[Box]:
    """`types` has the tensors that are computed at run time. Constants are not drawn."""
    boxes: list[Box] = []
    place: dict[Hashable, int] = {}
    for box, inputs, outputs in steps:
        for tensor in inputs:
            if tensor not in place and tensor in types:
                place[tensor] = len(boxes)
                boxes.append(
                    Box("", types[tensor], tensor if isinstance(tensor, str) else "", outside=True)
                )
        reads = tuple(dict.fromkeys(place[tensor] for tensor in inputs if tensor in place))
        place.update(dict.fromkeys(outputs, len(boxes)))
        boxes.append(box._replace(reads=reads))
    return boxes
