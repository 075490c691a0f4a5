"""Tells which rewrite made a file larger."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from xdsl.ir import Block

from onnxc.dialects.onnx import Op, Value
from onnxc.dialects.onnx.ir import STRUCTURAL, walk
from onnxc.passes.driver.rewrite import REWRITES, Tier

NOTABLE_GROWTH = 1.1

_BYTES_A_NODE = 60
_FOLDING = "constant folding"
_RESPELLING = "writing out names and attributes"


def bytes_by_op(graph: Block) -> dict[Op, int]:
    """Roughly what each op takes in a file. A constant counts for the first op that reads it."""
    stored: set[Value] = set()
    sizes = {}
    for op in walk(graph):
        if op.kind not in STRUCTURAL:
            sizes[op] = _BYTES_A_NODE
            for value in op.values:
                if value.const is not None and value not in stored:
                    stored.add(value)
                    sizes[op] += value.const.nbytes
    return sizes


def bytes_by_node(graph: Block) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for op, size in bytes_by_op(graph).items():
        sizes[op.origin.node] += size
    return sizes


def cause_of_growth(imported: Mapping[str, int], source_bytes: int, result: Block) -> str:
    """`imported` is `bytes_by_node` of the source, before any pass."""
    by_node: dict[str, Counter[str]] = defaultdict(Counter)
    for op, size in bytes_by_op(result).items():
        by_node[op.origin.node][_telling_rewrite(op)] += size
    # Import folds constants too, and expands functions and loops.
    added = Counter({_RESPELLING: 0, _FOLDING: sum(imported.values()) - source_bytes})
    for node, sizes in by_node.items():
        rewrite = next((name for name, _ in sizes.most_common() if name), "")
        cause = f"the rewrite {rewrite}" if rewrite else _FOLDING
        added[cause] += sizes.total() - imported.get(node, 0)
    return added.most_common(1)[0][0]


def is_routine(rewrite: str) -> bool:
    """Whether it only adapts a rank or a type, or separates a hazard."""
    return rewrite not in REWRITES or REWRITES[rewrite].tier in (Tier.RANK, Tier.ADAPT)


def _telling_rewrite(op: Op) -> str:
    names = op.origin.rewrites
    telling = (n for n in names if not is_routine(n))
    return next(telling, names[0] if names else "")
