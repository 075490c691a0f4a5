"""If and Loop as IF and WHILE. A subgraph is given all that it reads from outside."""

from collections.abc import Sequence
from dataclasses import replace

from onnxc.dialects.onnx import BOOL, I64, Op
from onnxc.dialects.tfl.operators import Operator, Subgraph, Tensor, constant, held
from onnxc.dialects.tfl.selection import Selector, selects


def _results(op: Op) -> list[Tensor]:
    return [Tensor(held(y.dtype), y.shape) for y in op.results]


def _like(tensors: Sequence[Tensor]) -> list[Tensor]:
    return [replace(x, data=None, name="") for x in tensors]


@selects("If")
def _if(s: Selector, op: Op) -> Sequence[Tensor]:
    branches = [Selector(s), Selector(s)]
    graphs = [inner.subgraph(body) for inner, body in zip(branches, op.bodies, strict=True)]
    read = list(dict.fromkeys(x for inner in branches for x in inner.captured))
    for inner in branches:
        inner.graph.inputs = [*map(inner.capture, read)]
    options = {"ThenSubgraphIndex": graphs[0], "ElseSubgraphIndex": graphs[1]}
    s.graph.operators.append(Operator("IF", [s[op.x], *read], results := _results(op), options))
    return results


@selects("Loop")
def _loop(s: Selector, op: Op) -> Sequence[Tensor]:
    """It carries the trip's number, whether to go on, the Loop's values, and what stays."""
    (limit, going, *firsts), inner = op.inputs, Selector(s)
    body = inner.subgraph(op.bodies[0])
    most = s[limit] if limit else None
    if most:
        inner.capture(most)
    start = [constant(0, I64), s[going] if going else constant(True, BOOL)]
    start += [*(s[x] for x in firsts if x), *inner.captured]
    next_trip = body.add("ADD", [body.inputs[0], constant(1, I64)], I64, ())
    body.inputs += inner.captured.values()
    body.outputs = [next_trip, *body.outputs, *inner.captured.values()]
    test = Subgraph(_like(body.inputs))
    trip, goes_on = test.inputs[:2]
    is_early = most and test.add(
        "LESS", [trip, test.inputs[start.index(most, 2 + len(firsts))]], BOOL, ()
    )
    test.outputs = [test.add("LOGICAL_AND", [goes_on, is_early or goes_on], BOOL, goes_on.shape)]
    results = _results(op)[: len(firsts)]
    outputs = [*_like(start[:2]), *results, *_like([*inner.captured])]
    options = {"CondSubgraphIndex": test, "BodySubgraphIndex": body}
    s.graph.operators.append(Operator("WHILE", [*start], outputs, options))
    return results
