"""The pass that pads each size that depends on the data, and gives outputs their counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.ir import Block, SSAValue

from onnxc.dialects.errors import Decline, Obstacle, Refused
from onnxc.dialects.onnx import I64, Builder, Dim, Op, Value, require
from onnxc.dialects.onnx.dims import depends_on_data, dim_max
from onnxc.dialects.onnx.ir import ops_in, outputs_of, remove_dead_ops, walk
from onnxc.passes.bounding import selections, suppression  # noqa: F401  (they register rules)
from onnxc.passes.bounding.padder import Padder
from onnxc.passes.bounding.rules import RULES
from onnxc.passes.driver.session import PaddedOutput, Pass, Session

# What these give of too many places is the first of what they would give of all.
_KEEP_THE_FRONT = ("If", "Reshape", "Slice")


@dataclass(frozen=True)
class BoundSizes(Pass):
    """Pads each size that depends on the data to a bound, and adds a count to such an output."""

    name = "bound-sizes"
    most: int = 0  # for every bound; with 0, each is chosen

    def run(self, session: Session, graph: Block) -> None:
        remove_dead_ops(graph)
        old = ops_in(graph)
        if not any(map(_is_bounded, old)):
            return
        shapes = (y.shape for op in walk(graph) for y in op.results)
        with Builder(session.names) as b:
            p = Padder(b, shapes, self.most)
            _copy(p, graph)
            session.padded = _outputs(p, graph)
        session.bounds = [(op.origin.op_type, op.origin.node, n) for op, n in p.inexact_bounds]
        graph.add_ops(b.ops)
        for op in reversed(old):
            if op.kind != "Input":
                op.remove()
        remove_dead_ops(graph)


def _sizes_of(op: Op) -> list[Dim]:
    """Those that it reads or is told of."""
    return [*(n for x in op.values for n in x.shape), *op.told_sizes]


def _is_bounded(op: Op) -> bool:
    own = [*_sizes_of(op), *(n for y in op.results for n in y.shape)]
    inner = (each for body in op.bodies for each in ops_in(body))
    return any(map(depends_on_data, own)) or any(map(_is_bounded, inner))


def _copy(p: Padder, block: Block) -> None:
    for op in (op for op in ops_in(block) if op.kind not in ("Input", "Output")):
        p.b.source, p.b.origin = op, op.origin
        read = (x for each in _with_bodies(op) for x in each.values)
        p.alarms = {alarm for x in read for alarm in p.alarms_of.get(x, ())}
        try:
            results = _results(p, op)
        except Decline as reason:
            node = f"{op.origin.op_type or op.kind} {op.origin.node!r}"
            cause = f"its sizes depend on the data, and cannot be padded to a bound: {reason}"
            obstacle = Obstacle(op.origin.node, node, cause, f"{node}: {cause}")
            raise Refused("The target needs a bound for each size.", [obstacle]) from None
        for old, new in zip(op.results, results, strict=True):
            p.copies[old], p.alarms_of[old] = new, frozenset(p.alarms)
            new.label = new.label or ("" if any(map(depends_on_data, old.shape)) else old.label)


def _results(p: Padder, op: Op) -> Sequence[Value]:
    may_throw = p.taken is not None and op.kind.startswith(("Gather", "Scatter", "Div", "Mod"))
    if not (_is_bounded(op) or may_throw):
        p.b.ops.append(copy := op.clone(_read_by(p, op)))
        return copy.results
    if op.kind == "If":
        return _branches(p, op)
    require(op.kind in RULES, f"onnxc has no way for {op.kind.removeprefix('Dynamic')}")
    p.b.origin = op.origin._replace(rewrites=(*op.origin.rewrites, BoundSizes.name))
    for size in _sizes_of(op) if op.kind not in _KEEP_THE_FRONT else ():
        p.alarms |= p.overflows(size) if size not in op.result.shape else set()
    made = RULES[op.kind](p, op)
    pairs = zip(op.results, [made] if isinstance(made, Value) else made, strict=False)
    return [p.fitted(new, old.shape) if old.is_used else new for old, new in pairs]


def _read_by(p: Padder, op: Op) -> dict[SSAValue, SSAValue]:
    return {x: p[x] for each in _with_bodies(op) for x in each.values if x in p.copies}


def _with_bodies(op: Op) -> list[Op]:
    return [op, *(inner for body in op.bodies for inner in walk(body))]


def _branches(p: Padder, op: Op) -> list[Value]:
    """Both run, and the condition chooses among their results and their counts."""
    b, condition, outer, alarms = p.b, p[op.x], p.taken, p.alarms
    for holds, body in zip((condition, ~condition), op.bodies, strict=True):
        p.taken = holds if outer is None else holds & outer
        _copy(p, body)
    given = [[edge.x for edge in outputs_of(body)] for body in op.bodies]
    p.alarms = alarms.union(*(p.alarms_of.get(x, ()) for values in given for x in values))
    p.taken, b.source, b.origin, results = outer, op, op.origin, []
    for y, one, other in zip(op.results, *given, strict=True):
        for size, *sizes in zip(y.shape, one.shape, other.shape, strict=True):
            if size not in sizes:
                chosen = zip(
                    (condition, ~condition), map(p.any_of, map(p.overflows, sizes)), strict=True
                )
                overflow = frozenset(holds & alarm for holds, alarm in chosen if alarm)
                count = b.where(condition, *map(p.count, sizes))
                p.bind(size, int(dim_max(*p.bounds(sizes))), count, 0, overflow)
        results.append(b.where(condition, *(p.fitted(p[x], y.shape) for x in (one, other))))
    return results


def _outputs(p: Padder, graph: Block) -> list[PaddedOutput]:
    """The counts come after all outputs that there were."""
    b, edges = p.b, outputs_of(graph)
    taken = {op.attrs["name"] for op in ops_in(graph) if op.kind in ("Input", "Output")}
    counts, padded = [], []
    for place, edge in enumerate(edges):
        b.origin, x, name = edge.origin, edge.x, edge.attrs["name"]
        p.alarms = set(p.alarms_of.get(x, ()))
        axes = [axis for axis, size in enumerate(x.shape) if depends_on_data(size)]
        if len({x.shape[axis] for axis in axes}) > 1:
            cause = "several of its sizes depend on the data, and one count cannot tell them"
            obstacle = Obstacle(x.op.origin.node, f"output {name!r}", cause, f"{name!r}: {cause}")
            raise Refused("The target needs a bound for each size.", [obstacle])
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
