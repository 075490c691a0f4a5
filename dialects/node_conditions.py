"""Conditions on a node as a file has it, which the readings of several targets share."""

import math
from typing import Any

from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx.spelling import PARAMETERS
from onnxc.dialects.written_node import WrittenNode


def gives(name: str) -> Condition:
    """As an attribute or as an operand, and not by default."""

    def holds(node: WrittenNode) -> bool:
        places = (place for place, known in PARAMETERS.get(node.kind, {}).items() if known == name)
        return name in node.given or any((x := node.operand(i)) and x.size != 0 for i in places)

    return Condition(f"{name} is written out", holds)


def lacks(*names: str) -> Condition:
    present = [gives(name) for name in names]
    text = f"it has no {' or '.join(names)}"
    return Condition(text, lambda node: not any(each.holds(node) for each in present))


def at_most_operands(count: int) -> Condition:
    return Condition(
        f"it has {count} operand{'s' * (count > 1)} at most", lambda n: not any(n.inputs[count:])
    )


def from_the_front(name: str) -> Condition:
    return Condition(
        f"no {name} counts from the end",
        lambda node: all(number >= 0 for number in node.parameter(name) or ()),
    )


def if_written(name: str, *values: Any) -> Condition:
    text = f"any {name} is {' or '.join(map(str, values))}"
    return Condition(text, lambda node: node.given.get(name, values[0]) in values)


def follows(*op_types: str) -> Condition:
    text = f"it reads {' or '.join(op_types)}"
    return Condition(text, lambda node: any(p and p.kind in op_types for p in node.producers))


def is_stored(node: WrittenNode, place: int) -> bool:
    """Whether that operand is an initializer or a Constant, and so needs no folding."""
    producer = node.producers[place]
    return producer is None or producer.kind == "Constant"


def _pads_are_plain_or_cover(node: WrittenNode) -> bool:
    """Else runtimes do not agree on what `SAME` pads."""
    kernel = node.given.get("kernel_shape") or node.values[1].shape[2:]
    is_covered = all(k >= s for k, s in zip(kernel, node.given.get("strides", ()), strict=False))
    is_undilated = max(node.given.get("dilations", (1,))) == 1
    return (is_covered and is_undilated) or not node.given.get("auto_pad", "").startswith("SAME")


folded = Condition("it follows from constants and sizes", lambda node: node.folded)
computed = Condition("it is computed as the model runs", lambda node: not node.folded)
one_output = Condition("it lists one output", lambda node: len(node.results) == 1)
one_op = Condition("it does the work of one op", lambda node: len(node.ops) == 1)
covering_window = Condition(
    "its pads are numbers, or its window is undilated and covers its stride",
    _pads_are_plain_or_cover,
)
ordered_bounds = Condition(
    "its bounds are constants, in order",
    lambda node: (
        node.ops[0].kind == "Clip"
        and (node.parameter("min") or (-math.inf,)) <= (node.parameter("max") or (math.inf,))
    ),
)
