"""Which operators a delegate leaves to TFLite's own kernels. Each splits the delegate's share."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from onnxc.dialects.onnx import is_static
from onnxc.dialects.tfl.operators import Operator

_ON_NEITHER = """ARG_MAX ARG_MIN BROADCAST_TO DYNAMIC_UPDATE_SLICE GATHER_ND IF RANGE SCATTER_ND
SHAPE TOPK_V2 WHILE""".split()
_NOT_ON_XNNPACK = """CAST CUMSUM EQUAL FLOOR_MOD GATHER GREATER GREATER_EQUAL LESS LESS_EQUAL
MIRROR_PAD PADV2 POW RESIZE_NEAREST_NEIGHBOR SELECT_V2 TILE""".split()


def _is_on_neither(op: Operator) -> bool:
    return op.code in _ON_NEITHER or op.y.dtype.name in ("bool", "int32", "int64")


def _is_not_on_xnnpack(op: Operator) -> bool:
    return _is_on_neither(op) or op.code in _NOT_ON_XNNPACK


def _is_not_on_the_gpu(op: Operator) -> bool:
    return _is_on_neither(op) or any(x and len(x.shape) > 4 for x in (*op.inputs, op.y))


def left_to_the_cpu(operators: Sequence[Operator]) -> Iterator[str]:
    def left_by(delegate: str, is_left: Callable[[Operator], bool]) -> Iterator[str]:
        if left := Counter(op.code for op in operators if is_left(op)).most_common():
            yield f"# {delegate} leaves to the CPU: {', '.join(f'{n} {code}' for code, n in left)}"

    yield from left_by("XNNPACK", _is_not_on_xnnpack)
    if all(is_static(op.y.shape) for op in operators):
        yield from left_by("The GPU delegate", _is_not_on_the_gpu)
    else:
        yield "# The GPU delegate needs every size pinned."
