"""Conditions on the shapes that OpenCV 4's importer notes, with 0 or 1 for each named size."""

from collections.abc import Callable, Sequence
from functools import partial

from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, Value, is_static, op_sets
from onnxc.dialects.onnx.dims import symbol_name, symbols_in
from onnxc.dialects.onnx.ir import inputs_of

_COMPARE_SIZES = ("Concat", "MatMul", "opencv.OrderedMax")
_LOOKBACK = 32  # ops


def _moves_a_free_size(op: Op) -> bool:
    if op.kind != "Reshape" or op.x.is_static:
        return False
    return (
        not is_static(op.x.shape[1:] + op.result.shape[1:]) or op.x.shape[0] != op.result.shape[0]
    )


def _keeps_free_sizes_in_place(op: Op) -> bool:
    """Up to 4.6.0, the shape that the importer notes for a free size differs after a Reshape."""
    free = [value for value in op.values if not value.is_static]
    return not _moves_a_free_size(op) and len({*_marks_since_they_parted(free, _is_reshape)}) < 2


def _compares_unmoved_sizes(op: Op) -> bool:
    """Later, a free size that a Reshape has moved is noted as -1, which these ops reject."""
    free = [value for value in op.values if not value.is_static]
    compares = op.kind in _COMPARE_SIZES and len(free) > 1
    return not (compares and any(_marks_since_they_parted(free, _moves_a_free_size)))


def _broadcasts_plain_sizes(op: Op) -> bool:
    """A size that is worked out from others may be noted as more than 1, which does not spread."""
    free = [value for value in op.values if not value.is_static]
    if op.kind not in op_sets.BROADCASTING or len(free) < 2:
        return True
    if all(is_static((size,)) or symbol_name(size) for size in op.result.shape):
        return True
    return has_fixed_inputs(op, but_for_a_batch=True) or not any(
        _marks_since_they_parted(free, _sets_a_free_size)
    )


def _sets_a_free_size(op: Op) -> bool:
    changed = zip(op.x.shape, op.result.shape, strict=False) if op.values else ()
    return _is_reshape(op) or any(old != new and not is_static((new,)) for old, new in changed)


def _is_reshape(op: Op) -> bool:
    return op.kind == "Reshape"


def _number_noted_after(op: Op) -> int:
    """From 4.7.0 on. 0 where the op keeps its operand's number, which starts as 0."""
    return -1 if _is_reshape(op) else int(op.kind in op_sets.BROADCASTING and op.kind != "PRelu")


def operand_noted_otherwise(op: Op) -> int | None:
    """Where the free operands' numbers differ, the place of one that does not have 1."""
    free = [x for x in op.values if not x.is_static]
    if len(free) < 2 or has_fixed_inputs(op, but_for_a_batch=True):
        return None
    noted = _marks_since_they_parted(free, _number_noted_after)
    others = [x for x, number in zip(free, noted, strict=True) if number != 1]
    return op.values.index(others[0]) if len(set(noted)) > 1 else None


def _marks_since_they_parted(free: Sequence[Value], mark: Callable[[Op], int]) -> list[int]:
    """For each, the last mark that its free sizes got since a Reshape last moved them, or 0.

    They are followed back in step, since most soon meet, and a long model would else be walked
    once for each of its ops.
    """
    walkers = dict(enumerate(free))
    owner: dict[Value, int] = {}
    leader, marks = list(walkers), dict.fromkeys(walkers, 0)
    while walkers:
        for place, x in list(walkers.items()):
            before = next((v for v in x.op.values if not v.is_static), None)
            if (first := owner.setdefault(x, place)) != place:
                leader = [leader[first] if each == place else each for each in leader]
            elif found := mark(x.op):
                marks[place] = found
            elif before is not None and not _moves_a_free_size(x.op):
                walkers[place] = before
                continue
            del walkers[place]
        if len(set(leader)) == 1:
            return [0] * len(free)
    return [marks[place] for place in leader]


def has_fixed_inputs(op: Op, but_for_a_batch: bool) -> bool:
    """The importer reads a free batch as a fixed 1, but for that of a matrix."""
    return all(is_static(x.shape[but_for_a_batch and x.rank > 2 :]) for x in _model_inputs(op))


def _model_inputs(op: Op) -> list[Value]:
    return [edge.result for edge in inputs_of(op.parent)] if op.parent else [op.result]


def _is_batch_everywhere_or_nowhere(op: Op) -> bool:
    if is_static(op.result.shape[:1]):
        return True
    others = {name for x in _model_inputs(op) for name in symbols_in(x.shape[1:])}
    return not symbols_in(op.result.shape[:1]) & others


def _pools_as_noted(op: Op, spares_a_batch: bool) -> bool:
    """Where any other size is free, the importer notes a pool's result in its operand's shape."""
    if op.kind not in (*op_sets.POOLS, *op_sets.GLOBAL_POOLS):
        return True
    changed = zip(op.x.shape, op.result.shape, strict=True)
    if all(one == other or not is_static((one,)) for one, other in changed):
        return True
    return has_fixed_inputs(op, spares_a_batch)


def _was_pooled_from_free_sizes(x: Value) -> bool:
    """Its height and width of 1 are then noted as the free ones were, until a Reshape."""
    for _ in range(_LOOKBACK):
        before = next((v for v in x.op.values if v.is_live), None)
        if before is None or _is_reshape(x.op) or not is_static(x.shape[2:]):
            return False
        if x.made_by(*op_sets.GLOBAL_POOLS) and not is_static(before.shape[2:]):
            return True
        x = before
    return False


compares_no_pooled_sizes = Condition(
    "no Concat or MatMul reads what was pooled from a free height or width",
    lambda op: (
        op.kind not in _COMPARE_SIZES or not any(map(_was_pooled_from_free_sizes, op.values))
    ),
)
pools_as_noted = Condition(
    "no pool changes a fixed height or width, unless only an image's batch is free",
    partial(_pools_as_noted, spares_a_batch=True),
)
pools_at_fixed_sizes = Condition(
    "no pool changes a fixed height or width, unless all sizes are fixed",
    partial(_pools_as_noted, spares_a_batch=False),
)
pools_pad_fixed_sizes = Condition(
    "no pool pads a free size",
    lambda op: (
        op.kind not in op_sets.POOLS
        or not any(
            pad and not is_static((size,))
            for pad, size in zip(op.attrs["pads"], op.x.shape[2:] * 2, strict=True)
        )
    ),
)
rows_pooled_at_one_size = Condition(
    # Each change of size strips another axis from the window of such a pool.
    "a model that pools along one axis has fixed sizes",
    lambda op: (
        op.kind not in op_sets.POOLS
        or op.x.rank != 3
        or all(x.is_static for x in _model_inputs(op))
    ),
)
has_an_input = Condition("the model has an input", lambda op: not op.parent or inputs_of(op.parent))
lone_if_free = Condition(
    "an input with a free size is the only input",
    lambda op: op.result.is_static or len(_model_inputs(op)) == 1,
)
batch_apart = Condition(
    "a free batch is no other axis of an input", _is_batch_everywhere_or_nowhere
)
free_sizes_in_place = Condition(
    "a free batch stays the first axis, and a reshaped tensor meets only reshaped ones",
    _keeps_free_sizes_in_place,
)
compares_unmoved_sizes = Condition(
    "no Reshape has moved a free size that a Concat or a MatMul compares", _compares_unmoved_sizes
)
broadcasts_plain_sizes = Condition(
    "operands that share a computed free size got it from one op", _broadcasts_plain_sizes
)
