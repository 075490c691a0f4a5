"""Copies the body of an If or a Loop into a builder."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Block

from onnxc.dialects.onnx import Builder, Value
from onnxc.dialects.onnx.ir import inputs_of, ops_in, outputs_of


def inline(b: Builder, body: Block, arguments: Sequence[Value] = ()) -> list[Value]:
    """What `body` gives for these arguments."""
    copies: Any = dict(zip((op.result for op in inputs_of(body)), arguments, strict=True))
    for op in ops_in(body):
        if op.kind not in ("Input", "Output"):
            copy = op.clone(copies)
            copy.origin = op.origin._replace(rewrites=b.origin.rewrites)
            b.ops.append(copy)
    return [copies.get(op.x, op.x) for op in outputs_of(body)]
