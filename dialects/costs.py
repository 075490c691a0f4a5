"""What an op costs on a release, in nanoseconds: a sum over the work that its kernel does."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeAlias

from onnxc.dialects.onnx import F32, Dim, Op, Value, op_sets, product
from onnxc.dialects.onnx.dims import typical
from onnxc.dialects.onnx.shape_rules import padded

# Kernels are timed on large tensors, where a call is lost in the noise. More than this is noise.
_DEAREST_CALL = 15_000
# No kernel writes faster, whatever was fitted to noisy timings.
MOST_ELEMENTS_A_NANOSECOND = 4
_VIEWS = ("Reshape", "Retype")


class Work(NamedTuple):
    """How much of each a kernel does; or, as a price, the nanoseconds that one of each takes."""

    calls: float
    written: float  # elements
    read: float
    products: float  # multiply-adds, or taps of a window
    runs: float  # stretches of neighbouring elements that it takes in one go


Prices: TypeAlias = Mapping[str, Work]  # by kernel
Job: TypeAlias = tuple[str, Work]  # the kernel that an op runs on, and what that has to do

# For a kernel that was not timed.
USUAL_PRICE = Work(calls=3000, written=1, read=0, products=1 / 16, runs=0)
_PRICE_OF_A_VIEW = Work(calls=750, written=0, read=0, products=0, runs=0)


def kernel_of(op: Op) -> str:
    """The kind, and which of the paths that runtimes have for it this op takes."""
    path = ""
    if op.kind in op_sets.BROADCASTING and any(x.shape != op.result.shape for x in op.values):
        path = "scalar" if any(x.size == 1 for x in op.values) else "broadcast"
    elif op.kind in ("Conv", "ConvTranspose"):
        if op.attrs["group"] > 1:
            path = "depthwise" if op.values[1].shape[1] == 1 else "grouped"
        elif product(op.values[1].shape[2:]) == 1:
            path = "pointwise"
        path += " dilated" * (max(op.attrs["dilations"]) > 1)
    elif op.kind == "Transpose" and op.x.rank > 4:
        path = "of many axes"
    elif op.kind in ("MatMul", "Gemm") and not op.values[1].is_live:
        path = "weights"
    elif op.kind in ("Softmax", "LogSoftmax", "Gather", "TopK", "CumSum", *op_sets.REDUCTIONS):
        path = "last" * (op.x.rank - 1 in op.attrs.get("axes", (op.attrs.get("axis"),)))
    return f"{op.kind} {path.strip()}".strip()


def work_of(op: Op) -> Work:
    written = typical(op.result.size)
    read = sum(typical(x.size) for x in op.values)
    runs = written / max(typical(_run_length(op)), 1)
    return Work(1, written, read, typical(_products(op)), runs)


def usual_job(op: Op) -> Job:
    return kernel_of(op), work_of(op)


def _products(op: Op) -> Dim:
    if op.kind in ("MatMul", "Gemm"):
        return op.result.size * op.x.shape[0 if op.attrs.get("transA") else -1]
    if op.kind in ("Conv", "ConvTranspose"):
        slid_over = op.result if op.kind == "Conv" else op.x
        return slid_over.size * product(op.values[1].shape[1:])
    if op.kind in op_sets.RECURRENT:
        return product(op.x.shape[:2]) * (op.values[1].size + op.values[2].size)
    return 8 * op.result.size * product(op.attrs.get("kernel_shape", (0,)))


def _run_length(op: Op) -> Dim:
    shape = op.result.shape
    if op.kind in op_sets.BROADCASTING:
        return min((_alike_to_the_end(x, op.result) for x in op.values), key=typical)
    if op.kind == "Transpose":
        moved = [axis for axis, source in enumerate(op.attrs["perm"]) if axis != source]
        return product(shape[max(moved, default=-1) + 1 :])
    if op.kind in ("Slice", "Concat"):
        return product(shape[op.attrs["axis"] + (op.attrs.get("step", 1) != 1) :])
    if op.kind == "Gather":
        return product(op.x.shape[op.attrs["axis"] + 1 :])
    return product(shape[-1:])


def _alike_to_the_end(x: Value, result: Value) -> Dim:
    """The elements on the last axes, all of which `x` has or all of which it broadcasts over."""
    axes = [
        (n, own == n)
        for own, n in zip(padded(x.shape, result.rank), result.shape, strict=True)
        if n != 1
    ]
    length: Dim = 1
    for size, has_it in reversed(axes):
        if has_it != axes[-1][1]:
            break
        length *= size
    return length


class Costs:
    """Of a result for several releases, an op costs the mean of what it does on each."""

    def __init__(self, by_release: Sequence[Prices], job: Callable[[Op], Job] = usual_job) -> None:
        self._job = job
        self._prices = {
            kernel: Work(
                *map(fmean, zip(*(p[kernel] for p in by_release if kernel in p), strict=True))
            )
            for kernel in {kernel for prices in by_release for kernel in prices}
        }
        self._kinds = {kernel.partition(" ")[0] for kernel in self._prices}

    def was_timed(self, op: Op) -> bool:
        """Only kernels on float32 are."""
        data = op.values[1:2] if op.kind == "Where" else op.values[:1]
        on_floats = all(x.dtype == F32 for x in data)
        return on_floats and op.kind in self._kinds and self._job(op)[0] in self._prices

    def of(self, op: Op) -> float:
        if op.kind in ("Constant", "Input", "Output"):
            return 0
        usual = _PRICE_OF_A_VIEW if op.kind in _VIEWS else USUAL_PRICE
        kernel, work = self._job(op)
        price = self._prices.get(kernel) or self._prices.get(op.kind, usual)
        least = 0 if op.kind in _VIEWS else work.written / MOST_ELEMENTS_A_NANOSECOND
        return max(sum(n * each for n, each in zip(work, price, strict=True)), least)


@cache
def read_prices(path: Path) -> Mapping[str, Prices]:
    """By release, from the file that `make probe` writes."""
    releases = json.loads(path.read_text("utf-8")) if path.exists() else {}
    return {
        release: {
            kernel: Work(min(call, _DEAREST_CALL), *rest)
            for kernel, (call, *rest) in prices.items()
        }
        for release, prices in releases.items()
    }
