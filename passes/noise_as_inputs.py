"""The pass that leaves random numbers to the caller, for targets that draw none."""

import re
from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.onnx import F32, Op, Value, tensor
from onnxc.dialects.onnx.ir import RANDOM, input_sizes, inputs_of, ops_in, remove_dead_ops
from onnxc.passes.driver.rewrite import Replacement, builder_for
from onnxc.passes.driver.session import Pass, Session
from onnxc.passes.lowerings.random_numbers import bernoulli, multinomial, scaled


@dataclass(frozen=True)
class NoiseAsInputs(Pass):
    """Makes the noise of each random op an input, named `*_normal` or `*_uniform`."""

    name = "noise-as-inputs"

    def run(self, session: Session, graph: Block) -> None:
        """An op in a body draws anew on each trip, and a caller knows only the sizes of inputs."""
        known = input_sizes(graph)
        for op in ops_in(graph):
            if op.kind in RANDOM and all(type(n) is int or n in known for n in op.result.shape):
                noise = _added_input(graph, op)
                with builder_for(session, op, self.name) as b:
                    if op.kind in ("Bernoulli", "Multinomial"):
                        y = (bernoulli if op.kind == "Bernoulli" else multinomial)(b, op.x, noise)
                    else:
                        y = scaled(b, noise)
                Replacement(op, b, [y]).commit()
        remove_dead_ops(graph)


def _added_input(graph: Block, op: Op) -> Value:
    taken = {edge.attrs["name"] for edge in ops_in(graph) if edge.kind in ("Input", "Output")}
    stem = re.sub(r"[^A-Za-z0-9]+", "_", op.origin.node).strip("_")
    stem = stem if stem[:1].isalpha() else f"noise{stem}"
    ending = "_normal" if "Normal" in op.kind else "_uniform"
    while stem + ending in taken:
        stem += "0"
    edge = Op.build("Input", (), {"name": stem + ending}, (tensor(F32, op.result.shape),))
    edge.origin = op.origin._replace(node=stem + ending, op_type="input")
    if earlier := inputs_of(graph):
        graph.insert_op_after(edge, earlier[-1])
    else:
        graph.insert_op_before(edge, ops_in(graph)[0])
    return edge.result
