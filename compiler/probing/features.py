"""An op or a node as a set of short statements, among which the edges of its forms may lie."""

from collections.abc import Iterator
from typing import Any

from onnxc.dialects.onnx import Op, Value, is_static
from onnxc.dialects.onnx.spelling import PARAMETERS
from onnxc.dialects.written_node import WrittenNode
from onnxc.probing.instances import Instance

_LARGE = 1000  # elements


def features_of(op: Op | WrittenNode, instance: Instance) -> frozenset[str]:
    found = {f"{instance.spread} values", *["in a chain"] * instance.is_chain}
    for place, x in enumerate(op.inputs):
        found.update(f"x{place} {fact}" for fact in (_of_value(x, op) if x else ()))
    found.update(f"y {fact}" for y in op.results[:1] for fact in _of_value(y, op))
    found.update(["several results"] * (sum(y.is_used for y in op.results) > 1))
    attrs = dict(op.attrs)
    if isinstance(op, WrittenNode):
        found.update(f"opset from {n}" for n in (11, 13, 18) if op.opset >= n)
        found.update(f"{name} written" for name in op.given)
        found.update(f"after {producer.kind}" for producer in op.producers if producer)
        found.update(f"before {reader.kind}" for reader in op.readers)
        attrs |= {name: op.parameter(name) for name in PARAMETERS.get(op.kind, {}).values()}
    rank = op.x.rank if op.values else 0
    for name, value in attrs.items():
        found.update(f"{name} {fact}" for fact in _of_attribute(name, value, rank))
    return frozenset(found)


def _of_value(x: Value, op: Op | WrittenNode) -> Iterator[str]:
    yield from ("given", x.dtype.name, f"rank {x.rank}", "live" if x.is_live else "constant")
    yield from (f"rank over {n}" for n in (1, 2, 4) if x.rank > n)
    facts = {
        "free": not x.is_static,
        "free past the batch": not is_static(x.shape[1:]),
        "empty": 0 in x.shape,
        "one element": x.size == 1,
        "large": x.is_static and x.size >= _LARGE,
        "starts with 1": x.shape[:1] == (1,),
        "ends with 1": x.shape[-1:] == (1,),
        "shaped as y": bool(op.results) and x is not op.result and x.shape == op.result.shape,
        "ranked as y": bool(op.results) and x is not op.result and x.rank == op.result.rank,
        "shared": len(x.users) > 1,
        "has a negative": x.const is not None and x.dtype.kind == "i" and (x.const < 0).any(),
    }
    yield from (fact for fact, holds in facts.items() if holds)


def _of_attribute(name: str, value: Any, rank: int) -> Iterator[str]:
    items = value if isinstance(value, tuple) else (value,)
    if value is None or not items or not is_static(items):
        return
    if len(set(map(repr, items))) == 1:
        yield f"is {items[0]:.3g}" if isinstance(items[0], float) else f"is {items[0]}"
    else:
        yield "vary"
    if not all(isinstance(item, int | float) for item in items):
        return
    half = len(items) // 2
    facts = {
        "has a negative": min(items) < 0,
        "has a 0": 0 in items,
        "has one over 1": max(items) > 1,
        "has a fraction": any(item % 1 for item in items),
        "is a list": len(items) > 1,
        "are unsorted": name == "axes"
        and sorted(n % max(rank, 1) for n in items) != [n % max(rank, 1) for n in items],
        "has the last": name in ("axis", "axes") and (-1 in items or rank - 1 in items),
        "has the first": name in ("axis", "axes") and (0 in items or -rank in items),
        "are uneven": name == "pads" and items[:half] != items[half:],
    }
    yield from (fact for fact, holds in facts.items() if holds)
