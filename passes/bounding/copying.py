"""Copies a graph op by op onto padded tensors. Every branch and every trip of a loop runs."""

from collections.abc import Collection, Sequence

from xdsl.ir import Block, SSAValue

from onnxc.dialects.errors import Decline
from onnxc.dialects.onnx import I64, Dim, Op, Shape, Value, require
from onnxc.dialects.onnx.dims import depends_on_data, dim_max, upper_bound
from onnxc.dialects.onnx.ir import inputs_of, ops_in, outputs_of, walk
from onnxc.dialects.onnx.ranges import value_range
from onnxc.dialects.onnx.shape_rules import with_dim
from onnxc.passes.bounding import live_sizes, selections, suppression  # noqa: F401  (their rules)
from onnxc.passes.bounding.padder import Padder, Unpaddable
from onnxc.passes.bounding.rules import RULES
from onnxc.passes.driver.cost import NODE_BUDGET

PASS_NAME = "bound-sizes"
# What these give of too many places is the first of what they would give of all.
_KEEP_THE_FRONT = ("If", "Reshape", "Slice")


def _sizes_of(op: Op) -> list[Dim]:
    """Those that it reads or is told of."""
    return [*(n for x in op.values for n in x.shape), *op.told_sizes]


def has_selection(op: Op) -> bool:
    own = [*_sizes_of(op), *(n for y in op.results for n in y.shape)]
    inner = (each for body in op.bodies for each in ops_in(body))
    return any(map(depends_on_data, own)) or any(map(has_selection, inner))


def copy_body(p: Padder, block: Block, but: Collection[Op] = ()) -> None:
    for op in (op for op in ops_in(block) if op.kind not in ("Input", "Output") and op not in but):
        p.b.source, p.b.origin = op, op.origin
        read = (x for each in _with_bodies(op) for x in each.values)
        p.alarms = {alarm for x in read for alarm in p.alarms_of.get(x, ())}
        try:
            results = _results(p, op)
        except Decline as reason:
            raise Unpaddable(op, str(reason)) from None
        for old, new in zip(op.results, results, strict=True):
            p.copies[old], p.alarms_of[old] = new, frozenset(p.alarms)
            new.label = new.label or ("" if any(map(depends_on_data, old.shape)) else old.label)


def _results(p: Padder, op: Op) -> Sequence[Value]:
    may_throw = p.taken is not None and op.kind.startswith(("Gather", "Scatter", "Div", "Mod"))
    if not (has_selection(op) or may_throw):
        p.b.ops.append(copy := op.clone(_read_by(p, op)))
        return copy.results
    if op.regions:
        return _branches(p, op) if op.kind == "If" else _trips(p, op)
    require(op.kind in RULES, f"onnxc has no way for {op.kind.removeprefix('Dynamic')}")
    p.b.origin = op.origin._replace(rewrites=(*op.origin.rewrites, PASS_NAME))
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
        copy_body(p, body)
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


def _appending(x: Value, after: Value) -> Op | None:
    """The Concat by which each trip does no more to `x` than to put a piece after it."""
    op = after.made_by("Concat")
    is_alone = op and len(op.values) == 2 and op.x is x and len([*x.users, *after.users]) == 2
    return op if is_alone and not x.is_static else None


def _trips(p: Padder, op: Op) -> list[Value]:
    """What is carried keeps its size, or has a piece appended on each trip."""
    b, (body,), (limit, going, *firsts) = (
        p.b,
        op.bodies,
        (*op.inputs, None)[: max(len(op.inputs), 2)],
    )
    require(limit, "nothing bounds its number of trips")
    assert limit
    most = max(
        value_range(limit)[1] if limit.known is None else upper_bound(p.bound(limit.known.item())),
        1,
    )
    require(most * len([*walk(body)]) <= NODE_BUDGET, "it may take too many trips")
    (number, flag, *xs), (again, *ys) = (
        [edge.result for edge in inputs_of(body)],
        [edge.x for edge in outputs_of(body)],
    )
    appends = {place: found for place, x in enumerate(xs) if (found := _appending(x, ys[place]))}
    parts = [[] if x is None else [p[x]] for x in (*firsts, *[None] * (len(ys) - len(xs)))]
    for place, (x, first) in enumerate(zip(xs, filter(None, firsts), strict=True)):
        shape = first.shape if place in appends else x.shape
        require(not any(map(depends_on_data, shape)), "its sizes change between trips")
    outer, alarms, count = p.taken, set(p.alarms), b.const(0, I64)
    goes_on = p[going] if going else b.const(True)
    for trip in range(int(most)):
        goes_on = goes_on & (p[limit] > trip)
        p.taken, count = (
            goes_on if outer is None else goes_on & outer,
            count + b.retype(goes_on, I64),
        )
        p.copies |= {number: b.const(trip, I64), flag: b.const(True)}
        p.copies |= {x: own[-1] for x, own in zip(xs, parts, strict=False)}
        with p.inner_sizes():
            copy_body(p, body, but=appends.values())
            p.alarms = set()
            for place, (y, own) in enumerate(zip(ys, parts, strict=True)):
                if append := appends.get(place):
                    y, axis = append.values[1], append.attrs["axis"]
                    require(not p.varies(y.shape[axis]), "its pieces may differ in length")
                    own.append(_piece(p, y, with_dim(own[0].shape, axis, p.bound(y.shape[axis]))))
                elif place < len(xs):
                    own[0] = b.where(goes_on, p[y], own[0])
                else:
                    own.append(b.unsqueeze(_piece(p, y, y.shape), 0))
                alarms |= p.alarms | p.alarms_of.get(y, frozenset())
        alarms |= p.alarms_of.get(again, frozenset())
        goes_on = goes_on & b.reshape(p[again], ())
    p.taken, p.alarms, b.source, b.origin, results = outer, alarms, op, op.origin, []
    for place, (y, own) in enumerate(zip(op.results, parts, strict=False)):
        axis = appends[place].attrs["axis"] if place in appends else 0
        results.append(whole := b.concat(own, axis) if len(own) > 1 else own[0])
        for each, (size, bound) in enumerate(zip(y.shape, whole.shape, strict=True)):
            missing = (int(most) - count) * own[-1].shape[axis] if each == axis else 0
            if depends_on_data(size):
                p.bind(size, int(bound), b.dims(bound) - missing, 0)
    return results


def _piece(p: Padder, y: Value, shape: Shape) -> Value:
    """Of a trip's result. One of another shape counts as an overflow."""
    require(not any(map(depends_on_data, shape)), "its pieces may differ in size")
    for size, wanted in zip(y.shape, shape, strict=True):
        if size != wanted:
            p.alarms.add(p.alarm(~p.b.equal(p.count(size), wanted)))
    return p.fitted(p.filled(y, 0), shape)
