"""Steps that are the layers of networks, on floats."""

import math

import numpy as np
from onnx import TensorProto
from support import ints

from fuzzing.graph import Steps, need

step = Steps()


def _positive(g, x):
    return g.op("Add", g.op("Abs", x), 0.5)


@step(6)
def activation(g, x):
    kind = g.choose(
        *"Relu Relu Relu Sigmoid Tanh Abs Neg Elu Selu Celu LeakyRelu HardSigmoid".split(),
        *"HardSwish Mish Softplus Softsign Erf Exp Sin Cos Atan Sinh Cosh Asinh Identity".split(),
    )
    takes_alpha = kind in ("Elu", "Celu", "LeakyRelu", "HardSigmoid") and g.chance(0.5)
    return g.op(kind, x, **({"alpha": g.choose(0.1, 0.7, 1.5)} if takes_alpha else {}))


@step(2)
def function_of_a_domain(g, x):
    kind = g.choose("Sqrt", "Log", "Reciprocal", "Pow", "Asin", "Acos", "Atanh", "Tan")
    if kind == "Pow":
        return g.op(kind, _positive(g, x), g.choose(2.0, 3.0, 0.5, -1.0, 1.7, -0.5, g.partner(x)))
    if kind in ("Sqrt", "Log", "Reciprocal"):
        return g.op(kind, _positive(g, x))
    return g.op(kind, g.op("Mul", g.op("Tanh", x), 0.9))


@step()
def clip(g, x):
    low, high = g.choose((0.0, 6.0), (-0.5, 0.5), (None, 0.3), (-0.2, None))
    return g.op("Clip", x, low, high)


@step()
def rounding(g, x):
    """Runtimes may read a subnormal number as zero, and its Ceil or Sign would show that."""
    need(all(((array == 0) | (abs(array) > 1e-36)).all() for array in x.arrays))
    x = g.op("Mul", x, 2.7)
    kind = g.choose("Floor", "Ceil", "Round", "Sign", "Cast")
    return g.floats(g.op(kind, x, to=TensorProto.INT32)) if kind == "Cast" else g.op(kind, x)


@step(8)
def arithmetic(g, x):
    kind = g.choose("Add", "Add", "Sub", "Mul", "Mul", "Div", "Max", "Min")
    y = g.choose(g.partner(x), g.partner(x), g.normal(*(1, *x.shape[1:2], 1, 1)[: x.rank]), x)
    x, y = (y, x) if g.chance(0.3) else (x, y)
    if kind == "Div":
        y = np.abs(y) + np.float32(0.5) if isinstance(y, np.ndarray) else _positive(g, y)
    return g.op(kind, x, y)


@step()
def integer_arithmetic(g, x):
    whole = g.op("Cast", g.op("Mul", x, 9.3), to=TensorProto.INT64)
    return g.floats(
        g.op(g.choose("Div", "Mod", "Mul", "Sub", "Max"), whole, ints(g.choose(2, 3, 7, -5)))
    )


@step(2)
def selection(g, x):
    holds = g.op(g.choose("Less", "Greater", "LessOrEqual", "GreaterOrEqual"), x, g.partner(x))
    if g.chance(0.3):
        holds = g.op(g.choose("And", "Or", "Xor"), holds, g.op("Not", g.op("Less", x, 0.4)))
    if g.chance(0.2):
        holds = g.normal(*x.shape[-1:]) > 0
    elif g.chance(0.3):
        return g.floats(holds)
    return g.op("Where", holds, *g.random.sample([x, g.partner(x)], 2))


@step(3)
def reduction(g, x):
    kind = g.choose(*"Sum Sum Mean Mean Max Min L1 L2 SumSquare LogSumExp Prod".split())
    axes = g.random.sample(range(x.rank), g.choose(1, 1, g.between(1, x.rank)))
    return g.op("Reduce" + kind, x, ints(*axes), keepdims=g.between(0, 1))


@step()
def extremes(g, x):
    axis = g.axis(x)
    # Only whole numbers tie whatever the order of the sums that made them.
    for array in x.arrays:
        need((np.diff(np.sort(array, axis), axis=axis) > 1e-4).all() or not (array % 1).any())
    if g.chance(0.5):
        last = g.between(0, 1)
        return g.floats(
            g.op(
                g.choose("ArgMax", "ArgMin"),
                x,
                axis=axis,
                keepdims=g.between(0, 1),
                select_last_index=last,
            )
        )
    k = ints(g.between(1, x.shape[axis]))
    values, indices = g.op("TopK", x, k, results=2, axis=axis, largest=g.between(0, 1))
    return values if g.chance(0.5) else g.op("Add", values, g.floats(indices))


@step(2)
def along_an_axis(g, x):
    kind = g.choose("Softmax", "Softmax", "LogSoftmax", "CumSum")
    if kind == "CumSum":
        return g.op(
            kind, x, np.int64(g.axis(x)), reverse=g.between(0, 1), exclusive=g.between(0, 1)
        )
    return g.op(kind, x, axis=g.axis(x))


@step(3)
def reshape(g, x):
    shape, left = [], x.array.size
    for _ in range(g.between(0, 4)):
        shape.append(g.choose(*(d for d in range(1, 97) if left % d == 0)))
        left //= shape[-1]
    shape.insert(g.between(0, len(shape)), left)
    return g.op("Reshape", x, ints(*g.choose(shape, shape, g.random.sample(x.shape, x.rank))))


@step(4)
def transpose(g, x):
    layouts = [(0, 2, 3, 1), (0, 3, 1, 2)] * (x.rank == 4)
    return g.op("Transpose", x, perm=g.choose(g.random.sample(range(x.rank), x.rank), *layouts))


@step(3)
def cut(g, x):
    axis = g.axis(x)
    size = x.shape[axis]
    if g.chance(0.3):
        first = g.between(1, size)
        return g.op(
            "Concat",
            *g.op("Split", x, ints(first, size - first), results=2, axis=axis)[::-1],
            axis=axis,
        )
    start, end = sorted(g.random.sample(range(size + 1), 2))
    stride = g.choose(1, 1, 1, 2, 3, -1, -2)
    start, end = (start, end) if stride > 0 else (end - 1, start - 1 - size)
    return g.op("Slice", x, ints(start), ints(end), ints(axis), ints(stride))


@step(3)
def concat(g, x):
    axis, parts = g.axis(x), [x]
    for _ in range(g.between(1, 2)):
        shape = list(x.shape)
        shape[axis] = g.choose(shape[axis], g.between(1, 4))
        parts.insert(g.between(0, len(parts)), g.operand(shape, 0.3))
    return g.op("Concat", *parts, axis=axis)


@step(2)
def pad(g, x):
    mode = g.choose("constant", "constant", "reflect", "edge")
    most = [min(2, d - 1) if mode == "reflect" else 2 for d in x.shape] * 2
    pads = ints(*(g.between(0, n) * g.chance(0.5) for n in most))
    return g.op("Pad", x, pads, *[g.choose(0.0, 1.5)] * (mode == "constant"), mode=mode)


@step()
def repeat(g, x):
    if g.chance(0.5):
        return g.op("Tile", x, ints(*(g.choose(1, 1, 2, 3) for _ in x.shape)))
    shape = [g.choose(1, 3, 40) if dim == 1 else dim for dim in (1,) * g.between(0, 1) + x.shape]
    return g.op("Expand", x, ints(*shape))


@step(3)
def gather(g, x):
    axis, kind = g.axis(x), g.choose("Gather", "Gather", "GatherElements", "ScatterElements")
    size = x.shape[axis]
    shape = [g.between(1, 5) for _ in range(g.between(0, 2))] if kind == "Gather" else list(x.shape)
    indices = np.asarray(g.numbers.integers(-size * g.chance(0.3), size, shape))
    if kind == "ScatterElements":
        indices = np.argsort(g.normal(*shape), axis).take(range(g.between(1, size)), axis)
    updates = [g.operand(indices.shape)] if kind == "ScatterElements" else []
    return g.op(kind, x, g.input(indices) if g.chance(0.5) else indices, *updates, axis=axis)


@step(4)
def matmul(g, x):
    size = g.choose(1, 3, 8, 17)
    if x.rank == 2 and g.chance(0.5):
        flipped = g.between(0, 1)
        weights = g.operand((size, x.shape[1])[:: 1 if flipped else -1], 0.8)
        bias = [g.operand(g.choose((size,), (1, size), (x.shape[0], size)), 0.8)] * g.chance(0.7)
        return g.op(
            "Gemm",
            x,
            weights,
            *bias,
            transB=flipped,
            alpha=g.choose(1.0, 0.5),
            beta=g.choose(1.0, 2.0),
        )
    batch = g.choose((), (), x.shape[:-2], [g.choose(1, d) for d in x.shape[:-2]])
    if x.rank > 1 and g.chance(0.25):
        return g.op("MatMul", g.operand((*batch, size, x.shape[-2])), x)
    product = g.op("MatMul", x, g.operand((*batch, x.shape[-1], size), 0.6))
    return g.op("Add", product, g.normal(size)) if g.chance(0.4) else product


def _window(g, x, pools=False):
    need(x.rank >= 3)
    n = x.rank - 2

    def sizes(*options):
        return [g.choose(*options)] * n if g.chance(0.7) else [g.choose(*options) for _ in range(n)]

    kernel = sizes(1, 2, 3, 3, 5)
    pads = (
        [g.between(0, k - 1) for k in kernel * 2]
        if g.chance(0.3)
        else [k // 2 * g.chance(0.8) for k in kernel] * 2
    )
    attrs = {"kernel_shape": kernel, "strides": sizes(1, 1, 2, 3), "pads": pads}
    return attrs if pools else attrs | {"dilations": sizes(1, 1, 1, 2)}


def _batch_norm(g, x):
    need(x.rank >= 2)
    channels = x.shape[1]
    return g.op(
        "BatchNormalization",
        x,
        *(g.normal(channels) for _ in range(3)),
        np.abs(g.normal(channels)) + 0.5,
    )


@step(9)
def conv(g, x):
    attrs, channels = _window(g, x), x.shape[1]
    group = g.choose(1, 1, channels, *(d for d in (2, 3) if channels % d == 0))
    each = g.choose(1, 1, 2) if group > 1 else g.choose(1, 3, 8, 16, channels)
    weights = g.normal(group * each, channels // group, *attrs["kernel_shape"])
    weights /= math.sqrt(weights[0].size)
    bias = [g.normal(group * each)] * g.chance(0.7)
    y = g.op(
        "Conv", x, g.input(weights) if g.chance(0.05) else weights, *bias, group=group, **attrs
    )
    for _ in range(g.between(0, 3)):  # what runtimes fuse into a Conv
        g.tensors += [y] * g.chance(0.1)
        y = g.choose(_batch_norm, activation, arithmetic, lambda g, y: g.op("Relu", y), prelu)(g, y)
    return y


@step(3)
def residual(g, x):
    """Runtimes add into the buffer of the shortcut, whatever wrote it."""
    need(x.rank == 4)
    shortcut = g.choose(lambda g, x: x, activation, concat, cut, pad, pool, conv, extremes)(g, x)
    g.tensors += [shortcut] * (shortcut is not x and g.chance(0.2))
    need(shortcut.rank == 4)
    y = g.op(
        "Conv", x, g.normal(shortcut.shape[1], x.shape[1], 1, 1, scale=0.3), kernel_shape=[1, 1]
    )
    return g.op("Add", *g.random.sample([y, shortcut], 2))


@step(2)
def conv_transpose(g, x):
    attrs, channels = _window(g, x), x.shape[1]
    group, each = g.choose(1, 1, 1, channels), g.between(1, 3)
    weights = g.normal(channels, each, *attrs["kernel_shape"], scale=0.3)
    extra = [g.between(0, stride - 1) for stride in attrs["strides"]]
    return g.op(
        "ConvTranspose",
        x,
        weights,
        *[g.normal(group * each)] * g.chance(0.6),
        group=group,
        output_padding=extra,
        **attrs,
    )


@step(4)
def pool(g, x):
    attrs = _window(g, x, pools=True) | {"ceil_mode": int(g.chance(0.3))}
    need(all((np.array(array.shape[2:]) >= attrs["kernel_shape"]).all() for array in x.arrays))
    kind = g.choose(
        "MaxPool", "MaxPool", "AveragePool", "AveragePool", "GlobalAveragePool", "GlobalMaxPool"
    )
    if kind == "AveragePool":
        attrs["count_include_pad"] = int(g.chance(0.4) and not attrs["ceil_mode"])
    return g.op(kind, x, **({} if kind.startswith("Global") else attrs))


@step(3)
def resize(g, x):
    need(x.rank == 4)
    attrs = {
        "mode": g.choose("nearest", "linear", "linear", "cubic"),
        "coordinate_transformation_mode": g.choose(
            "half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric"
        ),
        "nearest_mode": g.choose("floor", "floor", "round_prefer_floor"),
    }
    if g.chance(0.6):
        return g.op(
            "Resize", x, None, np.float32([1, 1, *[g.choose(2, 2, 3, 0.5, 1.5)] * 2]), **attrs
        )
    return g.op(
        "Resize", x, None, None, ints(*x.shape[:2], g.between(1, 13), g.between(1, 13)), **attrs
    )


@step()
def grid_sample(g, x):
    need(x.rank == 4)
    grid = g.operand((x.shape[0], g.between(1, 9), g.between(1, 9), 2), 0.2)
    padding = g.choose("zeros", "zeros", "border", "reflection")
    return g.op("GridSample", x, grid, padding_mode=padding, align_corners=g.between(0, 1))


@step()
def pixel_shuffle(g, x):
    need(x.rank == 4)
    if x.shape[1] % 4 == 0:
        return g.op("DepthToSpace", x, blocksize=2, mode=g.choose("DCR", "CRD"))
    return g.op("SpaceToDepth", x, blocksize=2)


@step()
def prelu(g, x):
    need(x.rank >= 2)
    return g.op(
        "PRelu", x, g.normal(*g.choose((x.shape[1], *[1] * (x.rank - 2)), x.shape[-1:], (1,)))
    )


@step(3)
def norm(g, x):
    kind = g.choose("Batch", "Instance", "Layer", "Layer")
    if kind == "Batch":
        return _batch_norm(g, x)
    if kind == "Instance":
        need(x.rank >= 3 and all(math.prod(array.shape[2:]) > 2 for array in x.arrays))
        return g.op(
            "InstanceNormalization", x, g.normal(x.shape[1]), g.normal(x.shape[1]), epsilon=1e-3
        )
    shape = x.shape[(axis := g.choose(-1, -1, g.axis(x))) :]
    need(math.prod(shape) > 2)
    return g.op(
        "LayerNormalization", x, g.normal(*shape), g.normal(*shape), axis=axis, epsilon=1e-3
    )


@step(2)
def recurrent(g, x):
    need(x.rank == 3 and x.shape[0] <= 8)
    kind, gates = g.choose(("LSTM", 4), ("LSTM", 4), ("GRU", 3), ("RNN", 1))
    direction, hidden = g.choose("forward", "forward", "reverse", "bidirectional"), g.between(1, 6)
    sides = 1 + (direction == "bidirectional")
    weights = [g.normal(sides, gates * hidden, n, scale=0.3) for n in (x.shape[2], hidden)]
    state = [None, g.operand((sides, x.shape[1], hidden))] * g.chance(0.3)
    attrs = {"linear_before_reset": g.between(0, 1)} if kind == "GRU" else {}
    bias = g.normal(sides, 2 * gates * hidden)
    return g.choose(
        *g.op(
            kind,
            x,
            *weights,
            bias,
            *state,
            results=2,
            hidden_size=hidden,
            direction=direction,
            **attrs,
        )
    )


@step(5)
def near_miss(g, x):
    """The idioms that runtimes, and onnxc, match: as they are, or with one part off."""
    other = x if g.chance(0.6) else g.op("Tanh", x)
    axes = ints(*g.choose([-1], [-1], [g.axis(x)], range(x.rank)[-2:]))

    def near(number):
        return number if g.chance(0.75) else number + 0.5

    def softmax():
        powers = g.op("Exp", g.op("Sub", x, g.op("ReduceMax", other, axes)) if g.chance(0.5) else x)
        return g.op("Div", powers, g.op("ReduceSum", powers, axes))

    def layer_norm():
        centred = g.op("Sub", x, g.op("ReduceMean", other, axes))
        variance = g.op("ReduceMean", g.op("Pow", centred, g.choose(2.0, 2.0, 4.0)), axes)
        normal = g.op("Div", centred, g.op("Sqrt", g.op("Add", variance, 1e-2)))
        return g.op("Add", g.op("Mul", normal, g.normal(x.shape[-1])), g.partner(x))

    def gelu():
        gate = g.op("Add", g.op("Erf", g.op("Div", other, near(math.sqrt(2)))), near(1.0))
        return g.op("Mul", g.op("Mul", x, gate), near(0.5))

    def attention():
        need(x.rank >= 2)
        swap = [*range(x.rank - 2), x.rank - 1, x.rank - 2]
        scores = g.op("Mul", g.op("MatMul", x, g.op("Transpose", other, perm=swap)), 0.3)
        scores = g.op("Add", scores, g.partner(scores)) if g.chance(0.5) else scores
        return g.op(
            "MatMul", g.op("Softmax", scores, axis=g.choose(-1, -1, -2)), g.operand(x.shape, 0.1)
        )

    return g.choose(
        softmax,
        layer_norm,
        gelu,
        attention,
        lambda: g.op(
            "Mul", x, g.op("Tanh", g.op("Log", g.op("Add", g.op("Exp", other), near(1.0))))
        ),
        lambda: g.op(
            "Mul", x, g.op("Sigmoid", g.op("Mul", other, 1.7) if g.chance(0.3) else other)
        ),
        lambda: g.op("Mul", x, g.op("HardSigmoid", other, alpha=near(1 / 6), beta=near(0.5))),
        lambda: g.op("Mul", g.op("Elu", g.op("Div", x, 2.0)), near(2.0)),
        lambda: g.op("Div", x, g.op("ReduceL2", g.choose(other, _positive(g, x)), axes)),
    )()
