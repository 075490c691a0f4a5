"""Draws random ONNX graphs, with inputs on which their results are well conditioned."""

import numpy as np
from fuzzing import control_flow, extremes, integers, layers, masks, sizes
from fuzzing.graph import Free, Graph
from support import session_of

from onnxc.runtimes.compare import difference

_RUNS = 4
_VARIED = layers.step + control_flow.step + extremes.step + integers.step + masks.step + sizes.step


def random_graph(random):
    """A model of floats at fixed sizes and its feeds, from a `random.Random`."""
    while True:
        graph = Graph(random)
        graph.tensors.append(graph.fresh(graph.shape()))
        if drawn := _grown(graph, layers.step):
            return drawn[0], drawn[1][0]


def varied_graph(random, wide_integers=False):
    """A model of any kind, and the feeds of several runs. The first two are of one size."""
    steps = _VARIED + integers.wide_step * wide_integers
    has_free_sizes, is_extreme = random.random() < 0.6, random.random() < 0.2
    while True:
        graph = Graph(random, _RUNS)
        if is_extreme:
            graph.offset, graph.scale = graph.choose((0.0, 40.0), (0.0, 1e-3), (30.0, 1.0))
            graph.most = 1e6
        shape = graph.shape()
        graph.tensors.append(graph.fresh(_freed(graph, shape) if has_free_sizes else shape))
        if drawn := _grown(graph, steps):
            return drawn


def _freed(g, shape):
    """The batch, a length, an image or any axis. Each is 1 in some run, at times in the first."""
    rank = len(shape)
    axes = g.choose([0], [0], [0], range(rank)[:2], [0, *range(2, rank)], [g.between(0, rank - 1)])
    one_first = g.chance(0.3)
    for axis in axes:
        usual, other = max(shape[axis], 2), shape[axis] + g.between(2, 5)
        least = 1 if axis < 2 or g.chance(0.5) else usual + 1
        shape[axis] = Free(
            (least, least, other, usual) if one_first else (usual, usual, least, other)
        )
    return shape


def _grown(graph, steps):
    length = graph.choose(1, 2, 3, 4, 6, 8, 12)
    for _ in range(length * 30):
        if len(graph.tensors) > length:
            model, runs = graph.finish()
            return _is_well_conditioned(graph, model, runs) and (model, runs)
        graph.grow(steps)
    return None


def _is_well_conditioned(graph, model, runs):
    """Whether a few roundings' worth of noise on the inputs leaves the results alone."""

    def noisy(x):
        if x.dtype.kind != "f":
            return x
        return np.asarray(x + graph.normal(*x.shape, scale=8e-6 * max(graph.scale, graph.offset)))

    try:
        session = session_of(model)
        for feeds in runs:
            want = session.run(None, feeds)
            for _ in range(3):
                got = session.run(None, {name: noisy(x) for name, x in feeds.items()})
                if not all(difference(*y).within_tolerance for y in zip(got, want, strict=True)):
                    return False
    except Exception:  # onnxruntime infers other sizes than it computes for some windows
        return False
    return True
