"""Free sizes that a model itself ties together, as when two inputs name one batch differently."""

from collections.abc import Iterator

from xdsl.ir import Block

from onnxc.dialects.onnx import Dim, Op
from onnxc.dialects.onnx.dims import FRESH_PREFIX, substitute, symbol, symbols_in
from onnxc.dialects.onnx.ir import ops_in


def implied_equalities(graph: Block) -> Iterator[tuple[str, Dim]]:
    """Named sizes, each with the other one that it must equal if the model is to run at all."""
    for op in ops_in(graph):
        for one, other in sizes_that_must_agree(op):
            names = sorted(n for n in symbols_in((one, other)) if not n.startswith(FRESH_PREFIX))
            if one != other and len(names) == 2 and _agree_only_if_equal(one, other, *names):
                yield names[1], symbol(names[0])


def renamed(dim: Dim, name: str, size: Dim) -> Dim:
    return substitute(dim, lambda other: size if other == name else symbol(other))


def sizes_that_must_agree(op: Op) -> Iterator[tuple[Dim, Dim]]:
    if all(value.is_static for value in op.values):
        return
    if op.kind == "Reshape":
        yield op.x.size, op.result.size
    elif op.kind == "MatMul":
        yield op.x.shape[-1], op.values[1].shape[-2:][0]
    elif op.kind == "Gemm":
        yield op.x.shape[1 - op.attrs["transA"]], op.values[1].shape[op.attrs["transB"]]
        for bias in op.values[2:]:
            aligned = zip(op.result.shape[::-1], bias.shape[::-1], strict=False)
            yield from ((size, n) for size, n in aligned if isinstance(n, int) and n != 1)
    elif op.kind == "Conv":
        yield op.x.shape[1], op.values[1].shape[1] * op.attrs["group"]
    elif op.kind in ("ConvTranspose", "BatchNormalization", "InstanceNormalization"):
        yield op.x.shape[1], op.values[1].shape[0]
    elif op.kind in ("LSTM", "GRU", "RNN"):
        yield op.x.shape[-1], op.values[1].shape[-1]
    elif op.kind == "Concat":
        for axis in set(range(op.x.rank)) - {op.attrs["axis"]}:
            yield from ((op.x.shape[axis], part.shape[axis]) for part in op.values[1:])


def _agree_only_if_equal(one: Dim, other: Dim, first: str, second: str) -> bool:
    gap = symbol(first) - symbol(second)
    factor = (one - other) // gap
    return isinstance(factor, int) and factor * gap == one - other
