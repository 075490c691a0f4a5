"""OpenCV 5 takes three projections of one tensor, with a Softmax between them, for attention.

It looks at the kinds of the ops, and at few of their axes, operands or sizes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from onnxc.dialects.onnx import Op, Value
from onnxc.dialects.opencv.hazards import LASTING_BARRIERS
from onnxc.dialects.opencv.target import FIRST_OF_5, OPENCV

_MOST_STEPS = 8
_MOST_OPS_IN_A_BLOCK = 256
_HEADS_FIRST, _KEYS_LAST = (0, 2, 1, 3), (0, 2, 3, 1)


class _Branch(NamedTuple):
    projection: Op
    steps: list[Op]  # from it on


class _Block(NamedTuple):
    branches: list[_Branch]  # of the queries, the keys and the values
    scores: Op
    steps: Sequence[Op]  # from there to the Softmax
    weighted: Op


def _branch(x: Value) -> _Branch | None:
    steps: list[Op] = []
    while len(steps) < _MOST_STEPS:
        if x.made_by("MatMul", "Gemm") and not x.op.values[1].is_live:
            return _Branch(x.op, steps)
        live = [each for each in x.op.values if each.is_live]
        if not x.made_by("Add", "Identity", "Mul", "Reshape", "Transpose") or len(live) != 1:
            break
        steps.insert(0, x.op)
        x = live[0]
    return None


def _scores(x: Value, steps: Sequence[Op] = ()) -> tuple[Op, Sequence[Op]] | None:
    """The product of queries and keys, and the steps from there to the Softmax."""
    if x.made_by("MatMul"):
        return x.op, steps
    operands = x.op.values if x.made_by("Add", "Div", "Identity") and len(steps) < 3 else ()
    return next(filter(None, (_scores(each, (x.op, *steps)) for each in operands)), None)


def _block_around(softmax: Op) -> _Block | None:
    found, readers = _scores(softmax.x), [op for op in softmax.result.users if op.kind != "Output"]
    if not found or [op.kind for op in readers] != ["MatMul"]:
        return None
    (scores, steps), weighted = found, readers[0]
    operands = (*scores.values, *(x for x in weighted.values if x is not softmax.result))
    branches = [branch for branch in map(_branch, operands) if branch]
    if len(branches) != 3 or len({branch.projection.x for branch in branches}) > 1:
        return None
    is_scaled = any(op.kind == "Div" for op in steps) or scores.values[1].made_by("Mul")
    return _Block(branches, scores, steps, weighted) if is_scaled or softmax.x.rank == 3 else None


def _softmax_in_attention_without_bias(softmax: Op) -> int | None:
    block = _block_around(softmax)
    if not block or any(op.kind == "Add" for _, steps in block.branches for op in steps[:1]):
        return None
    return 0


def _softmax_in_false_attention(softmax: Op) -> int | None:
    if not (block := _block_around(softmax)):
        return None
    branches, scores, steps, weighted = block
    inside = [softmax, scores, weighted, *steps, *weighted.result.users]
    inside += [op for branch in branches for op in (branch.projection, *branch.steps)]
    is_sound = (
        softmax.attrs["axis"] == 3
        and not any(
            reader.kind == "Output" for op in inside if op.results for reader in op.result.users
        )
        and weighted.x is softmax.result
        and _splits_plainly(branches)
        and _joins_plainly(weighted.result, branches[2].projection.result)
        and _masks_plainly(steps, {branch.projection for branch in branches})
    )
    return None if is_sound else 0


def _splits_plainly(branches: Sequence[_Branch]) -> bool:
    """Each into the same heads, and all or none of them after a bias."""
    biased, shapes = set(), set()
    for (projection, steps), perm in zip(
        branches, (_HEADS_FIRST, _KEYS_LAST, _HEADS_FIRST), strict=True
    ):
        kinds, whole = [op.kind for op in steps], projection.result.shape
        biased.add(has_bias := kinds[:1] == ["Add"])
        if len(whole) != 3 or kinds[has_bias:][:2] != ["Reshape", "Transpose"]:
            return False
        if has_bias and whole[2:] not in (x.shape for x in steps[0].values):
            return False
        split, moved, *scaling = steps[has_bias:]
        if split.result.shape[:2] != whole[:2] or moved.attrs["perm"] != perm:
            return False
        if any(op.kind != "Mul" or op.result.shape != moved.result.shape for op in scaling):
            return False
        shapes.add(split.result.shape)
    return len(biased) == len(shapes) == 1


def _joins_plainly(heads: Value, like: Value) -> bool:
    moves = heads.users
    if [op.attrs.get("perm") for op in moves] != [_HEADS_FIRST]:
        return False
    return all(op.result.shape == like.shape for op in moves[0].result.users)


def _masks_plainly(steps: Sequence[Op], projections: set[Op]) -> bool:
    """The layer takes the place of the first projection, so a mask must be there by then."""
    kinds = [op.kind for op in steps]
    if kinds not in ([], ["Div"], ["Div", "Add"]) or (steps and steps[0].values[1].size != 1):
        return False
    if "Add" not in kinds:
        return True
    scores, mask = steps[1].values
    if scores is not steps[0].result or mask.rank != 4 or mask.shape[3] != scores.shape[3]:
        return False
    earlier = steps[1].prev_op
    for _ in range(_MOST_OPS_IN_A_BLOCK):
        if earlier is None or (earlier is mask.op and mask.is_live):
            break
        if not (projections := projections - {earlier}):
            return scores.shape == steps[1].result.shape
        earlier = earlier.prev_op
    return False


OPENCV.hazard(
    "false-attention",
    "Softmax",
    since=FIRST_OF_5,
    reason="what resembles attention is run as that, whatever its axes, biases and mask",
    at=_softmax_in_false_attention,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "attention-without-bias",
    "Softmax",
    since=FIRST_OF_5,
    until=FIRST_OF_5,
    reason="attention becomes one layer, which throws if its projections have no bias",
    at=_softmax_in_attention_without_bias,
    separator=LASTING_BARRIERS,
    certain=False,
)
