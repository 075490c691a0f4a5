"""Steps that compute with the sizes of a tensor, as exporters write them."""

import numpy as np
from onnx import numpy_helper
from support import ints

from fuzzing.graph import Steps, need

step = Steps()


def size_of(g, x, axis):
    return g.op("Gather", g.op("Shape", x), np.int64(axis))


def listed(g, *sizes):
    parts = [ints(n) if isinstance(n, int) else g.op("Unsqueeze", n, ints(0)) for n in sizes]
    return g.op("Concat", *parts, axis=0)


def positions(g, x, axis):
    return g.op("Range", np.int64(0), size_of(g, x, axis), np.int64(1))


@step(3)
def view(g, x):
    need(x.rank >= 2)
    kept = g.between(1, x.rank - 1)
    front = [g.choose(0, size_of(g, x, axis)) for axis in range(kept)]
    rest = g.choose([-1], [-1], [2, -1], [-1, 1], [1, -1])
    return g.op("Reshape", x, listed(g, *front, *rest))


@step()
def rows_and_back(g, x):
    need(x.rank >= 3)
    rows = g.op("Reshape", x, listed(g, -1, size_of(g, x, x.rank - 1)))
    return g.op("Reshape", g.op(g.choose("Softmax", "Tanh"), rows), g.op("Shape", x))


@step()
def flatten_or_squeeze(g, x):
    if g.chance(0.4):
        return g.op("Flatten", x, axis=g.between(0, x.rank))
    return g.op(g.choose("Squeeze", "Unsqueeze"), x, ints(g.axis(x)))


@step(2)
def part_from_either_end(g, x):
    axis = g.axis(x)
    half = g.op("Div", g.op("Add", size_of(g, x, axis), np.int64(1)), np.int64(2))
    start, end = g.choose((0, 1), (-1, 2**63 - 1), (0, half), (0, 3), (-2, 2**63 - 1))
    return g.op("Slice", x, ints(start), listed(g, end), ints(axis))


@step()
def token_for_each_item(g, x):
    need(x.rank >= 2)
    token = g.normal(1, 1, *x.shape[2:])
    tokens = g.op("Expand", token, listed(g, size_of(g, x, 0), *[1] * (x.rank - 1)))
    return g.op("Concat", tokens, x, axis=1)


@step()
def filled_like(g, x):
    value = numpy_helper.from_array(np.float32([g.choose(0, 1, 2.5)]))
    filled = g.op("ConstantOfShape", g.op("Shape", x), value=value)
    return g.op("Concat", x, filled, axis=g.axis(x)) if g.chance(0.5) else g.op("Sub", filled, x)


@step()
def numbers_from_sizes(g, x):
    if g.chance(0.5):
        return g.op("Add", x, g.floats(positions(g, x, x.rank - 1)))
    return g.op("Div", x, g.op("Sqrt", g.floats(size_of(g, x, g.axis(x)))))


@step()
def down_and_up_again(g, x):
    need(x.rank == 4)
    small = g.op("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    mode = g.choose("nearest", "linear")
    return g.op("Add", x, g.op("Resize", small, None, None, g.op("Shape", x), mode=mode))
