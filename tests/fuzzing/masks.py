"""Steps with masks, some of which select all or nothing."""

import numpy as np
from onnx import TensorProto
from support import ints

from fuzzing.graph import Steps, need
from fuzzing.integers import integer_input
from fuzzing.sizes import positions

step = Steps()


def mask_input(g, shape):
    return g.fresh(shape, lambda sizes: g.numbers.random(sizes) < g.choose(0, 0.5, 0.5, 1))


@step(2)
def masked(g, x):
    shape = x.shape[g.between(0, x.rank - 1) :]
    mask = mask_input(g, shape)
    if g.chance(0.3):
        mask = g.op("And", mask, g.op("Equal", integer_input(g, shape, 0, 2), np.int64(0)))
    if g.chance(0.3):
        return g.op("Mul", x, g.floats(mask))
    return g.op("Where", mask, *g.random.sample([x, g.choose(0.0, g.partner(x))], 2))


@step(2)
def masked_softmax(g, x):
    places = positions(g, x, x.rank - 1)
    if x.rank > 1 and g.chance(0.5):
        limit = g.op("Unsqueeze", positions(g, x, x.rank - 2), ints(1))
    else:
        limit = integer_input(g, (*x.shape[: x.rank > 1], *[1] * max(x.rank - 1, 1)), 0, 4)
    hidden = g.op("Greater", places, limit)
    least = g.choose(-1e4, -1e9, float(np.finfo(np.float32).min), -np.inf)
    if np.isfinite(least) and g.chance(0.5):
        scores = g.op("Add", x, g.op("Mul", g.floats(hidden), least, finite=False), finite=False)
    else:
        scores = g.op("Where", hidden, least, x, finite=False)
    return g.op("Softmax", scores, axis=-1)


@step()
def masked_mean(g, x):
    axes = ints(g.axis(x))
    kept = g.op("Cast", mask_input(g, x.shape), to=TensorProto.FLOAT)
    count = g.op("Clip", g.op("ReduceSum", kept, axes), 1e-9)
    return g.op("Div", g.op("ReduceSum", g.op("Mul", x, kept), axes), count)


@step()
def assigned_through_a_mask(g, x):
    """Rare, since its sizes depend on the data, and most runtimes cannot have that."""
    need(g.chance(0.3))
    where = g.op("Transpose", g.op("NonZero", mask_input(g, x.shape), empty=True), empty=True)
    picked = g.op("GatherND", x, where, empty=True)
    return g.op("ScatterND", x, where, g.op("Mul", picked, 2.0, empty=True))
