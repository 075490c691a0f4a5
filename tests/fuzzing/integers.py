"""Steps through integers. The wide ones go past what float32 can count."""

import numpy as np
from onnx import TensorProto
from support import ints

from fuzzing.graph import Steps

step, wide_step = Steps(), Steps()


def integer_input(g, shape, low, high, dtype=np.int64):
    return g.fresh(shape, lambda sizes: g.numbers.integers(low, high, sizes, dtype))


def _arithmetic(g, n, dtype, **limits):
    for _ in range(g.between(1, 3)):
        kind = g.choose(*"Add Sub Mul Div Mod Mod Max Min Abs Neg".split())
        if kind in ("Abs", "Neg"):
            n = g.op(kind, n, **limits)
            continue
        other = dtype(g.choose(2, 3, 7, 41, -5))
        if g.chance(0.4):
            other = integer_input(g, n.shape[g.between(0, n.rank) :], 1, 9, dtype)
        n = g.op(kind, n, other, **limits, **({"fmod": g.between(0, 1)} if kind == "Mod" else {}))
    return n


@step(3)
def counted(g, x):
    dtype = g.choose(np.int64, np.int32)
    n = _arithmetic(g, integer_input(g, x.shape, -50, 50, dtype), dtype)
    if g.chance(0.3):
        n = g.op(g.choose("ReduceSum", "ReduceMax", "ReduceMin"), n, ints(g.axis(x)))
    elif g.chance(0.2):
        n = g.op("CumSum", n, np.int64(g.axis(x)))
    return g.op("Add", x, g.floats(n))


@step()
def bytes_that_wrap(g, x):
    dtype = g.choose(np.uint8, np.int8)
    n = integer_input(g, x.shape, 0, 120, dtype)
    if g.chance(0.5):
        n = g.op(g.choose("Add", "Sub", "Mul"), n, dtype(g.choose(3, 100)))
    return g.op("Add", x, g.floats(n))


@step(2)
def embedding(g, x):
    rows = g.between(2, 12)
    ids = integer_input(g, x.shape[:-1], 0, rows)
    if g.chance(0.3):
        return g.op("OneHot", ids, np.int64(rows), np.float32([0, 1]))
    return g.op("Add", x, g.op("Gather", g.normal(rows, x.shape[-1]), ids))


@step()
def bucket(g, x):
    scaled = g.op("Clip", g.op("Mul", x, 1.7), 0.0, 4.0)
    index = g.op("Cast", scaled, to=g.choose(TensorProto.INT64, TensorProto.INT32))
    return g.op("Gather", g.normal(5), index)


@wide_step(4)
def last_digits(g, x):
    dtype = g.choose(np.int64, np.int32)
    n = integer_input(g, x.shape, -(2**25), 2**25, dtype)
    if dtype == np.int64:  # made inside, since the bindings of OpenCV 5.0.0 cut inputs to 32 bits
        n = g.op("Mul", n, np.int64(40_009), finite=False)
    n = _arithmetic(g, n, dtype, finite=False)
    if g.chance(0.3):
        n = g.op(g.choose("ReduceMax", "ReduceMin"), n, ints(g.axis(x)), finite=False)
    return g.op("Add", x, g.floats(g.op("Mod", n, dtype(10))))
