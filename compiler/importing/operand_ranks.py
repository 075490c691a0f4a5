"""The ranks that an op's operands must have, which ONNX's schemas give only in prose."""

from collections.abc import Container

from onnxc.dialects.errors import ShapeError
from onnxc.dialects.onnx import Value
from onnxc.importing.source_node import SourceNode


def _from(least: int) -> range:
    return range(least, 1 << 31)


_ANY = _from(0)

# For the leading operands, a rank or a range of ranks.
_RANKS: dict[str, tuple[int | range, ...]] = {
    "Attention": (range(3, 5), range(3, 5), range(3, 5), _ANY, 4, 4),
    "BatchNormalization": (_from(1),),
    "CausalConvWithState": (3,),
    "DepthToSpace": (4,),
    "EyeLike": (2,),
    "GatherND": (_from(1), _from(1)),
    "GridSample": (_from(3), _from(3)),
    "GroupNormalization": (_from(2),),
    "GRU": (3, 3, 3),
    "LSTM": (3, 3, 3),
    "RNN": (3, 3, 3),
    "SpaceToDepth": (4,),
    "Trilu": (_from(2),),
    "com.microsoft.Attention": (3, 2, 1, _from(1), 5),
    "com.microsoft.EmbedLayerNormalization": (2, 2, 2, 2, 2, 1, 1, 2),
    "com.microsoft.FusedMatMul": (_from(1), _from(1)),
    "com.microsoft.MultiHeadAttention": (_ANY, _ANY, _ANY, 1, _from(1), _ANY, 4, 4),
    "com.microsoft.QLinearAveragePool": (_from(3),),
    "com.microsoft.QLinearConv": (_from(3),),
    "com.microsoft.QLinearGlobalAveragePool": (_from(3),),
    "com.microsoft.SimplifiedLayerNormalization": (_from(1),),
    "com.microsoft.TransposeMatMul": (_from(1), _from(1)),
}


def check_ranks(op: str, node: SourceNode) -> None:
    """`op` is the op type, with its domain before it if it has one."""
    for place, (value, ranks) in enumerate(zip(node.inputs, _RANKS.get(op, ()), strict=False)):
        allowed: Container[int] = (ranks,) if isinstance(ranks, int) else ranks
        if isinstance(value, Value) and value.rank not in allowed:
            raise ShapeError(f"operand {place + 1} must have {_words(ranks)}, and is {value.type}")


def _words(ranks: int | range) -> str:
    if isinstance(ranks, int):
        return f"rank {ranks}"
    return f"rank {ranks.start} " + ("or more" if ranks.stop == _ANY.stop else f"to {ranks[-1]}")
