"""The pass that pads each size that depends on the data, and gives outputs their counts."""

from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.onnx import I64, Builder
from onnxc.dialects.onnx.ir import ops_in, outputs_of, remove_dead_ops, walk
from onnxc.passes.bounding.copying import PASS_NAME, copy_body, has_selection
from onnxc.passes.bounding.padder import Padder, Unpaddable
from onnxc.passes.driver.session import PaddedOutput, Pass, Session


@dataclass(frozen=True)
class BoundSizes(Pass):
    """Pads each size that depends on the data to a bound, and adds a count to such an output."""

    name = PASS_NAME
    most: int = 0  # for every bound; with 0, each is chosen

    def run(self, session: Session, graph: Block) -> None:
        remove_dead_ops(graph)
        old = ops_in(graph)
        if not any(map(has_selection, old)):
            return
        shapes = (y.shape for op in walk(graph) for y in op.results)
        with Builder(session.names) as b:
            p = Padder(b, shapes, self.most)
            copy_body(p, graph)
            session.padded = _outputs(p, graph)
        session.bounds = [(op.origin.op_type, op.origin.node, n) for op, n in p.inexact_bounds]
        graph.add_ops(b.ops)
        for op in reversed(old):
            if op.kind != "Input":
                op.remove()
        remove_dead_ops(graph)


def _outputs(p: Padder, graph: Block) -> list[PaddedOutput]:
    """The counts come after all outputs that there were."""
    b, edges = p.b, outputs_of(graph)
    taken = {op.attrs["name"] for op in ops_in(graph) if op.kind in ("Input", "Output")}
    counts, padded = [], []
    for place, edge in enumerate(edges):
        b.origin, x, name = edge.origin, edge.x, edge.attrs["name"]
        p.alarms = set(p.alarms_of.get(x, ()))
        axes = [axis for axis, size in enumerate(x.shape) if p.varies(size)]
        if len({x.shape[axis] for axis in axes}) > 1:
            raise Unpaddable(x.op, f"one count cannot tell all sizes of the output {name!r}")
        b.add("Output", (y := p.harmless(x, 0),), edge.attrs, ())
        size = x.shape[axes[0] if axes else 0] if x.rank else 0
        count, alarm = p.count(size), p.any_of(p.overflows(size) | p.alarms)
        if not axes and alarm is None:
            continue
        if alarm is not None:
            count = b.where(alarm, b.dims(p.bound(size) + 1, I64), count)
        counter = f"{name}_count" if x.rank else f"{name}_overflow_count"
        while counter in taken:
            counter += "_"
        taken.add(counter)
        counts.append((counter, b.reshape(count, (1,))))
        padded.append(PaddedOutput(place, y.shape, tuple(axes), p.bound(size), alarm is None))
    for counter, count in counts:
        b.add("Output", (count,), {"name": counter}, ())
    return padded
