"""How much the source's outputs can prove. A blank or constant one agrees with a dead runtime."""

from collections.abc import Callable, Sequence

import numpy as np
from xdsl.ir import Block

from onnxc.dialects.onnx import F32, Array, Op, Value, is_float
from onnxc.dialects.onnx.ir import outputs_of, walk
from onnxc.runtimes.compare import allowance, difference

# Past these, other inputs would show no more.
_AMPLE_CONTRAST = 10
_AMPLE_MAGNITUDE = 1e-3


def outputs_reached_by(graph: Block, is_start: Callable[[Op], bool]) -> set[int]:
    """The places of the outputs whose elements depend on such an op."""
    reached: set[Value] = set()
    tainted: set[Block | None] = set()
    for op in walk(graph):
        if is_start(op) or reached.intersection(op.values) or tainted.intersection(op.bodies):
            reached.update(op.results)
            tainted.add(op.parent)
    return {place for place, op in enumerate(outputs_of(graph)) if op.x in reached}


def strength(runs: Sequence[Array]) -> float:
    """From 0 to 1, for what one output gave in several runs."""
    low, high = _extremes(runs)
    if not is_float(runs[0].dtype):
        return float(low < high)
    contrast = _contrast(low, high, F32, None)
    return min(1.0, contrast / _AMPLE_CONTRAST, max(-low, high) / _AMPLE_MAGNITUDE)


def varies(runs: Sequence[Array], tolerance: float | None) -> bool:
    """Whether no one number is within the tolerance of them all."""
    return _contrast(*_extremes(runs), runs[0].dtype, tolerance) > 1


def is_blank(runs: Sequence[Array], tolerance: float | None) -> bool:
    """Whether zeros would agree with every number."""
    extremes = np.array(_extremes(runs))
    if is_float(runs[0].dtype):
        extremes = extremes.astype(runs[0].dtype)
    return difference(np.zeros(2), extremes, tolerance).within_tolerance


def _extremes(runs: Sequence[Array]) -> tuple[float, float]:
    """Of the finite elements. NaN agrees with NaN, and so proves nothing."""
    ends: list[float] = []
    for y in runs:
        numbers = np.array(list(map(hash, y.flat))) if y.dtype.kind in "OSU" else y
        if (finite := numbers[np.isfinite(numbers)]).size:
            ends += [float(finite.min()), float(finite.max())]
    return min(ends, default=0.0), max(ends, default=0.0)


def _contrast(low: float, high: float, dtype: np.dtype, tolerance: float | None) -> float:
    ends = np.abs([low, high])
    allowed = float(allowance(ends, ends.max(), dtype, tolerance).sum())
    return (high - low) / max(allowed, np.finfo(float).tiny) if high > low else 0.0
