"""Steps through large numbers, infinities and NaN."""

from onnx import TensorProto

from fuzzing import layers
from fuzzing.graph import Steps, need

step = Steps()


@step(2)
def far_out(g, x):
    kind = g.choose(*"Tanh Sigmoid Softplus Elu Selu Mish Softsign Erf Atan Asinh Softmax".split())
    return g.op(kind, g.op("Mul", x, g.choose(30.0, 100.0, -100.0)))


@step()
def norm_of_a_large_mean(g, x):
    """The mean comes from an input, so that noise on that shows where its rounding matters."""
    mean = g.choose(30.0, -100.0)
    far = g.fresh(x.shape, lambda sizes: g.normal(*sizes, scale=0.1) + mean)
    return layers.norm(g, g.op("Add", x, far))


@step()
def undefined_but_unused(g, x):
    """Where the other side is taken, this one is NaN or infinite."""
    risky = g.op(g.choose("Log", "Sqrt", "Reciprocal"), g.choose(x, g.op("Relu", x)), finite=False)
    return g.op("Where", g.op("Greater", x, 0.25), risky, g.choose(x, 0.0))


@step()
def nan_to_num(g, x):
    """The sign of what has all but underflowed is no more defined than its last bit."""
    need(all(((array == 0) | (abs(array) > 1e-7)).all() for array in x.arrays))
    root = g.op("Sqrt", x, finite=False)
    return g.op("Where", g.op("IsNaN", root), g.choose(0.0, -1.0), root)


@step()
def overflow_cut_off(g, x):
    huge = g.op("Exp", g.op("Mul", x, 60.0), finite=False)
    return g.op("Min", huge, 5.0) if g.chance(0.5) else g.op("Clip", huge, 0.0, 5.0)


@step()
def through_float64(g, x):
    wide = g.op("Cast", x, to=TensorProto.DOUBLE)
    return g.floats(g.op(g.choose("Mul", "Add"), wide, wide))
