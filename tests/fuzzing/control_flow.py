"""Steps with If and Loop. In some, the path that is not taken would fail."""

import numpy as np
from onnx import TensorProto, helper
from support import ints

from fuzzing import layers
from fuzzing.graph import Steps, Tensor, need
from fuzzing.integers import integer_input
from fuzzing.masks import mask_input
from fuzzing.sizes import size_of

step = Steps()


def _keeping_the_shape(g, x):
    kinds = layers.activation, layers.arithmetic, layers.selection, layers.along_an_axis
    y = g.choose(*kinds)(g, x)
    need([array.shape for array in y.arrays] == [array.shape for array in x.arrays])
    return g.op("Identity", y)


def _body(nodes, inputs, outputs):
    return helper.make_graph(
        nodes, "body", inputs, [*map(helper.make_empty_tensor_value_info, outputs)]
    )


def _unchecked(g, nodes, op_type, *operands, **attrs):
    """A node that would fail in a run that does not reach it."""
    names = [x if isinstance(x, str) else x.name for x in operands]
    nodes.append(helper.make_node(op_type, names, [g.name()], **attrs))
    return nodes[-1].output[0]


def _branching(g, condition, then, otherwise):
    bodies = {}
    for name, build in (("then_branch", then), ("else_branch", otherwise)):
        with g.body() as nodes:
            y = build(nodes)
        bodies[name] = _body(nodes, [], [y if isinstance(y, str) else y.name])
    return g.with_bodies(helper.make_node("If", [condition.name], [g.name()], **bodies))


@step(3)
def branches(g, x):
    condition = g.choose(
        lambda: mask_input(g, g.choose((), (1,))),
        lambda: g.op("Greater", g.op("ReduceMean", x, keepdims=0), 0.0),
        lambda: g.op("Equal", size_of(g, x, g.axis(x)), np.int64(1)),
    )()
    return _branching(g, condition, *[lambda _: _keeping_the_shape(g, x)] * 2)


@step(2)
def guarded(g, x):
    n = integer_input(g, (), -3, 4)
    table, hundred = g.constant(g.normal(3)), g.constant(np.int64(100))

    def gathered(nodes):
        return _unchecked(g, nodes, "Gather", table, _unchecked(g, nodes, "Sub", n, one))

    def divided(nodes):
        quotient = _unchecked(g, nodes, g.choose("Div", "Mod"), hundred, n)
        return _unchecked(g, nodes, "Cast", quotient, to=TensorProto.FLOAT)

    def logarithm(nodes):
        return _unchecked(g, nodes, "Log", g.floats(n))

    one, risky = g.constant(np.int64(1)), g.choose(gathered, divided, logarithm)
    return _branching(
        g,
        g.op("Greater", n, np.int64(0)),
        lambda nodes: _unchecked(g, nodes, "Add", x, risky(nodes)),
        lambda _: g.op("Neg", x),
    )


@step(3)
def loop(g, x):
    most = g.between(1, 4)
    trips = g.constant(np.int64(most))
    if g.chance(0.3):
        trips = g.op("Min", integer_input(g, (), 0, 6), trips)
    trip, going = (Tensor(g.name(), [np.asarray(v)] * g.runs) for v in (np.int64(0), True))
    carried = Tensor(g.name(), x.arrays)
    with g.body() as nodes:
        y, again = _keeping_the_shape(g, carried), g.op("Identity", going)
        if g.chance(0.4):  # it stops before it would run out of rows
            rows = g.between(1, most)
            row = g.op("Slice", g.normal(rows), *(g.op("Add", trip, ints(n)) for n in (0, 1)))
            y = g.op("Add", y, g.choose(row, g.op("Gather", g.normal(rows), trip)))
            again = g.op("Less", trip, np.int64(rows - 1))
        elif g.chance(0.5):
            again = g.op("Less", g.op("ReduceMean", g.op("Abs", y), keepdims=0), 0.8)
    body = _body(nodes, [trip.info, going.info, carried.info], [again.name, y.name])
    operands = [trips.name, g.constant(True).name, x.name]
    return g.with_bodies(helper.make_node("Loop", operands, [g.name()], body=body))
