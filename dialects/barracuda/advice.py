"""Warnings for the summary: what a result asks of the one who loads and feeds it."""

from collections.abc import Iterator, Sequence

from onnxc.dialects.barracuda import dispatch
from onnxc.dialects.onnx import Dim, Op
from onnxc.dialects.onnx.dims import substitute, symbols_in

# Import time grows with the square of the node count: 2,000 nodes take 29 s on 3.0.0.
_SLOW_FROM_NODES = 1000
_SECONDS_A_SQUARED_NODE = 29 / 2000**2


def _on_import_time(ops: Sequence[Op]) -> Iterator[str]:
    nodes = sum(op.kind not in ("Input", "Output", "Constant") for op in ops)
    if nodes >= _SLOW_FROM_NODES:
        seconds = nodes**2 * _SECONDS_A_SQUARED_NODE
        yield f"Unity will be slow to import {nodes:,} nodes: about {seconds:.0f} s on 3.0.0."


def _share_taken(limit: dispatch.Limit) -> float:
    """At sizes so large that the highest terms decide."""
    return int(substitute(limit.size, lambda _: dispatch.GROUPS)) / limit.most


def _on_free_sizes(ops: Sequence[Op]) -> Iterator[str]:
    """Of the limits on the same free sizes, the tightest."""
    free: dict[tuple[Dim, int], dispatch.Limit] = {
        (limit.size, limit.most): limit
        for op in ops
        for limit in dispatch.limits(op)
        if not isinstance(limit.size, int)
    }
    tightest = {
        tuple(sorted(symbols_in((limit.size,)))): limit
        for limit in sorted(free.values(), key=_share_taken)
    }
    if bounds := [f"{limit.size} ≤ {limit.most:,}" for _, limit in sorted(tightest.items())]:
        yield f"On the GPU backends, the result is right only while {' and '.join(bounds)}."


def _on_batched_products(ops: Sequence[Op]) -> Iterator[str]:
    """CSharp takes them matrix by matrix, through views that leave its memory pool with doubles."""
    if any(op.kind == "MatMul" and op.result.rank > 2 for op in ops):
        yield "On the CSharp backend, a batched MatMul may be wrong after a worker's first run."


def _on_sizes_as_data(ops: Sequence[Op]) -> Iterator[str]:
    if any(op.kind == "DynamicExpand" for op in ops):
        yield "Each size that arrives as data must be 1 or more: Barracuda takes a 0 for a 1."


def advice(ops: Sequence[Op]) -> Iterator[str]:
    yield from _on_import_time(ops)
    yield from _on_free_sizes(ops)
    yield from _on_batched_products(ops)
    yield from _on_sizes_as_data(ops)
