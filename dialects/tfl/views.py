"""Keeps an operator that works in place from overwriting what another has yet to read.

A RESHAPE shares its operand's memory. Before it writes in place, the runtime counts the readers of
its own operand and of the memory's first tensor, but not of those between.
"""

from onnxc.dialects.tfl.operators import Operator, Subgraph, Tensor

_IN_PLACE = ("ADD", "DIV", "DYNAMIC_UPDATE_SLICE", "MUL", "SOFTMAX", "SUB")


def copy_shared_views(graph: Subgraph) -> None:
    readers, makers = graph.readers(), {op.y: op for op in graph.operators}

    def made_by(x: Tensor, *codes: str) -> bool:
        return x in makers and makers[x].code in codes

    def hides_a_reader(x: Tensor) -> bool:
        while made_by(x, "RESHAPE"):
            x = makers[x].x
            if len(readers[x]) > 1 and made_by(x, "RESHAPE", *_IN_PLACE):
                return True
        return False

    operators = []
    for op in graph.operators:
        for place, x in enumerate(op.inputs[:2] if op.code in _IN_PLACE else ()):
            if x and len(readers[x]) == 1 and hides_a_reader(x):
                op.inputs[place] = copy = Tensor(x.dtype, x.shape, None, x.quantization)
                operators.append(Operator("MAXIMUM", [x, x], [copy]))
        operators.append(op)
    graph.operators = operators
