"""Whether a node is written plainly: as one op, with nothing that import had to work out."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from onnxc.dialects.onnx import Op
from onnxc.dialects.onnx.spelling import PARAMETERS, defaults, schema
from onnxc.dialects.target import OWN_OPS, Profile
from onnxc.dialects.written_node import WrittenNode

# The op holds these in other terms than any node does.
_RESTATED = ("ends", "kernel_shape", "roi", "scales", "shape", "sizes", "starts", "steps", "to")


def departure(node: WrittenNode, profile: Profile) -> str | None:
    """The first one, in words that follow "it is not known to be read"."""
    if len(node.ops) != 1:
        return "where it does the work of several ops"
    (op,) = node.ops
    own = OWN_OPS.get(op.kind)
    if node.kind != (own.op_type if own else "Cast" if op.kind == "Retype" else op.kind):
        return f"in place of {op.kind}"
    if profile.has_own_spelling(op.kind):
        return "as it is written here"
    return next(_departures(node, op, profile.opset), None)


def _departures(node: WrittenNode, op: Op, opset: int) -> Iterator[str]:
    if not set(op.values) <= set(node.values):
        yield "with these operands"
    expected = schema(node.kind, opset)
    if expected is not None and len(node.inputs) > expected.max_input:
        yield "with this many operands"
    for place, name in PARAMETERS.get(node.kind, {}).items():
        is_attribute = expected is not None and name in expected.attributes
        if node.operand(place) if is_attribute else name in node.given:
            yield f"with {name} as an {'operand' if is_attribute else 'attribute'}"
    usual = defaults(node.kind, opset)
    for name in sorted({*node.attrs, *PARAMETERS.get(node.kind, {}).values()} - {*_RESTATED}):
        written = node.parameter(name)
        if written is None:
            if name == "axes" and name in op.attrs:
                yield "without its axes"
        elif name in ("axis", "axes"):
            if min(written, default=-1) < 0 or (name in usual and name not in node.given):
                yield f"unless its {name} is written out, and counted from the front"
        elif name in op.attrs or name in usual:
            if not _same(written, op.attrs.get(name, usual.get(name))):
                yield f"with this value of {name}"
        elif not _same(written, defaults(node.kind).get(name)):
            yield f"with the attribute {name}"


def _same(written: tuple[Any, ...], meant: Any) -> bool:
    if written and isinstance(written[0], str):  # GridSample's modes lost a prefix at opset 20
        written = tuple({"bilinear": "linear", "bicubic": "cubic"}.get(w, w) for w in written)
    return list(written) == np.ravel(np.array(meant, object)).tolist()
