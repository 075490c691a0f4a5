"""What every reading asks of a node, and the ways to declare one."""

import numpy as np

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda.readings import neighbours
from onnxc.dialects.barracuda.readings.importer import reads_a_later_part
from onnxc.dialects.barracuda.target import BARRACUDA, V2, V3
from onnxc.dialects.declarations import Condition, Conditions, listed
from onnxc.dialects.onnx import BOOL, F16, F32, F64, I32, I64

_MEANING = {"Upsample": "Resize", "Dropout": "Identity"}
_FLOATS = (F32, F16, F64)
_CARRIED = (*_FLOATS, I64, I32, BOOL, *map(np.dtype, ("int8", "uint8", "int16", "uint16")))


def _types(text: str, *dtypes: np.dtype) -> Condition:
    return Condition(text, lambda node: all(x.dtype in dtypes for x in (node.x, node.result)))


def unless_given(*names: str) -> Condition:
    text = f"it has no {' or '.join(names)}"
    return Condition(text, lambda node: not any(name in node.given for name in names))


def operands(*counts: int) -> Condition:
    text = f"it names {' or '.join(map(str, counts))} operands"
    return Condition(text, lambda node: len(node.inputs) in counts and node.inputs[-1] is not None)


floats = _types("the data are floats", *_FLOATS)
numbers = _types("the data are floats, or integers too wide to wrap", *_FLOATS, I32, I64)
carried = Condition(
    "float32 carries its element types",
    lambda node: all(x.dtype in _CARRIED for x in (*node.values, *node.results)),
)
one_op = Condition(
    "it means one op, with fixed parameters",
    lambda node: [op.kind for op in node.ops] == [_MEANING.get(node.kind, node.kind)],
)
filled = Condition(
    "no tensor is empty",
    lambda node: not any(0 in x.shape for x in (*node.values[:1], *node.results)),
)
noted_operands = Condition(
    "it reads no part of a Split but the first", lambda node: not reads_a_later_part(node)
)
_at_run_time = Condition(
    "its data are computed",
    lambda node: not node.folded and any(x.known is None for x in node.values),
)
_unmerged = {
    V2: Condition(
        "it is not a shared transposition, before another or before an output",
        lambda node: not neighbours.is_merged_though_shared(node),
    ),
    V3: Condition(
        "it is not an output between two transpositions",
        lambda node: not neighbours.is_merged_though_an_output(node),
    ),
}


def reads(
    *op_types: str,
    written: Conditions = (),
    when: Conditions = (),
    since: str | None = None,
    until: str | None = None,
) -> None:
    """Nodes that become layers. With `when`, they must mean one op."""
    of_op = listed(when)
    own = (_at_run_time, carried, filled, *[one_op] * bool(of_op))
    for release in BARRACUDA.releases:
        if (since or release) <= release <= (until or release):
            BARRACUDA.reads(
                *op_types,
                since=release,
                until=release,
                written=(*own, *listed(written), _unmerged[release]),
                when=(c.not_empty, *of_op),
            )
