"""Nodes that work element by element."""

import numpy as np

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda import conditions as b
from onnxc.dialects.barracuda.infinities import above_minus_infinity
from onnxc.dialects.barracuda.readings.common import (
    floats,
    numbers,
    one_op,
    operands,
    reads,
    unless_given,
)
from onnxc.dialects.barracuda.readings.importer import loses_an_axis, stored
from onnxc.dialects.barracuda.readings.neighbours import not_fused
from onnxc.dialects.barracuda.target import V2, V3
from onnxc.dialects.declarations import Condition, Conditions, listed
from onnxc.dialects.onnx import BOOL, F16, I32, I64, is_float
from onnxc.dialects.written_node import WrittenNode


def _is_redone_by(reader: WrittenNode, cast: WrittenNode) -> bool:
    """Gather truncates its indices itself, and Where takes any number but 0 for true."""
    places = [place for place, source in enumerate(reader.producers) if source is cast]
    if cast.result.dtype == BOOL:
        return reader.kind == "Where" and places == [0]
    return reader.kind == "Gather" and places == [1] and cast.result.dtype in (I32, I64)


def is_needless(cast: WrittenNode) -> bool:
    is_whole = cast.x.made_by(*b.ROUNDINGS, "Sign") and cast.result.dtype in (I32, I64)
    return bool(is_whole) or all(_is_redone_by(reader, cast) for reader in cast.readers)


def _changes_no_value(cast: WrittenNode) -> bool:
    source, result = cast.x.dtype, cast.result.dtype
    if is_float(result):
        return result != F16 or source == F16
    return np.can_cast(source, result) or (not is_float(source) and result.name == "int32")


def _has_ordered_bounds(clip: WrittenNode) -> bool:
    return (clip.parameter("min") or (-np.inf,)) <= (clip.parameter("max") or (np.inf,))


def _raises_each_once(node: WrittenNode) -> bool:
    lower = [x for x in node.values if 0 < x.rank < node.result.rank]
    return len(set(lower)) == len(lower)


def _is_summed_plainly(node: WrittenNode) -> bool:
    """With one computed operand it is taken for a linear layer, of one constant."""
    return len(node.values) == 2 or sum(x.is_live for x in node.values) > 1


keeps_its_rank = Condition(
    "its vector does not pass for a scalar",
    lambda node: not loses_an_axis(node) or all(n.kind == "Output" for n in node.readers),
)
several = Condition("it has two operands or more", lambda node: len(node.values) > 1)
# Past two operands, CSharp reads the last elements of a broadcast first one in the wrong shape.
first_is_full = Condition(
    "of three operands or more, the first has the result's shape",
    lambda node: len(node.values) < 3 or node.x.shape == node.result.shape,
)
raised_once = Condition("no operand of a lower rank comes twice", _raises_each_once)
any_rank = b.ranks(0, 5)


def broadcasts(*op_types: str, written: Conditions = ()) -> None:
    own = (
        any_rank,
        several,
        b.lined_up,
        raised_once,
        first_is_full,
        keeps_its_rank,
        unless_given("axis"),
        *listed(written),
    )
    reads(*op_types, until=V2, written=(*own, b.no_matrix_in_image))
    reads(*op_types, since=V3, written=own)


reads("Identity", "Not", written=any_rank)
reads("Dropout", written=(any_rank, c.one_result, one_op, c.constant(1, 2)))
reads(
    "Cast",
    written=(
        any_rank,
        Condition("it changes no value", _changes_no_value)
        | Condition("none that its readers see", is_needless),
    ),
)
reads("Relu", written=(any_rank, numbers), when=above_minus_infinity)
reads("Abs", "Neg", "Sign", written=(any_rank, numbers))
reads(*b.FUNCTIONS, *b.ROUNDINGS, written=(any_rank, floats))
reads("Erf", "HardSigmoid", since=V3, written=(any_rank, floats))
reads("Swish", written=(any_rank, floats, c.attribute("alpha", 1)))
reads("LeakyRelu", written=(any_rank, floats, b.gentle_leak), when=above_minus_infinity)
reads(
    "Clip", written=(any_rank, stored(1, 2), Condition("min is at most max", _has_ordered_bounds))
)
reads("PRelu", written=(any_rank, floats, c.live(0), b.one_slope))

broadcasts("Add", "Sub", "Mul", written=(numbers, not_fused))
broadcasts(
    "Sum", written=(floats, Condition("it is no linear layer", _is_summed_plainly), not_fused)
)
broadcasts("Div", "Pow", "Mean", written=floats)
broadcasts("Min", "Max", "Less", "Greater", "Equal", "LessOrEqual", "And", "Or", "Xor")
reads("Where", written=(operands(3), any_rank, b.full_condition, b.full_or_single))
