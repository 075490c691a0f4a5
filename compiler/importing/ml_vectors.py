"""Support vector machines, as libsvm defines them."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import F32, Array, Builder, Value
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.importing.ml_ops import class_labels, label_of, ml_importer, numbers, rows, transformed
from onnxc.importing.source_node import SourceNode

_LEAST_CHANCE = 1e-7
_SWEEPS = 16  # libsvm allows 100, and each at least halves the error
_MOST_COUPLED_CLASSES = 16


def _kernel(b: Builder, node: SourceNode, count: int) -> Value:
    """[sample, support vector]"""
    x, vectors = rows(b, node.x), numbers(node, "support_vectors").reshape(count, -1)
    kind, (gamma, shift, degree) = (
        node.attrs["kernel_type"],
        node.attrs.get("kernel_params") or (0,) * 3,
    )
    expect(kind in ("LINEAR", "POLY", "RBF", "SIGMOID"), f"'{kind}' is not a kernel")
    if kind == "RBF":  # a difference of squares would cancel
        gaps = b.unsqueeze(x, 1) - vectors
        return b.exp(b.squeeze(b.sum(gaps * gaps, 2), 2) * -gamma)
    products = x @ vectors.T.copy()
    if kind == "LINEAR":
        return products
    return (
        b.pow(products * gamma + shift, degree)
        if kind == "POLY"
        else b.tanh(products * gamma + shift)
    )


@ml_importer("SVMRegressor")
def _regressor(b: Builder, node: SourceNode) -> Value:
    count, weights = node.attrs["n_supports"], numbers(node, "coefficients").reshape(-1, 1)
    y = (_kernel(b, node, count) if count else rows(b, node.x)) @ weights + numbers(node, "rho")[0]
    return b.retype(y > 0) * 2 - 1 if node.attrs["one_class"] else y


@ml_importer("SVMClassifier")
def _classifier(b: Builder, node: SourceNode) -> Sequence[Value]:
    """Each pair of classes has a decision, and the one that wins most of them is the label."""
    labels, counts = class_labels(node), numbers(node, "vectors_per_class", int)
    require(counts.sum(), "onnxc does not handle one without support vectors")
    pairs, starts = np.array([*combinations(range(len(labels)), 2)]), np.cumsum([0, *counts])
    given = numbers(node, "coefficients").reshape(len(labels) - 1, -1)
    weights = np.zeros((counts.sum(), len(pairs)), F32)
    for pair, (i, j) in enumerate(pairs):
        for own, row in ((i, j - 1), (j, i)):
            weights[starts[own] : starts[own + 1], pair] = given[row, starts[own] : starts[own + 1]]
    decisions = _kernel(b, node, int(counts.sum())) @ weights + numbers(node, "rho")
    first, second = np.eye(len(labels), dtype=F32)[pairs.T]  # [pair, class]
    votes = b.retype(decisions > 0) @ (first - second) + second.sum(0)
    label, transform = (
        label_of(b, labels, b.op("ArgMax", votes, axis=1)),
        node.attrs["post_transform"],
    )
    if node.attrs.get("prob_a"):
        wins = b.sigmoid(-(decisions * numbers(node, "prob_a") + numbers(node, "prob_b")))
        chances = _coupled(b, b.clip(wins, _LEAST_CHANCE, 1 - _LEAST_CHANCE), first, second)
        return label, transformed(b, chances, transform)
    if len(labels) == 2:
        require(
            transform in ("NONE", "LOGISTIC"), f"onnxc does not handle {transform} of one score"
        )
        decisions = b.concat([-decisions, decisions], 1)
    return label, transformed(b, decisions, transform)


def _coupled(b: Builder, wins: Value, first: Array, second: Array) -> Value:
    """Chances of the classes from those of the pairs, by Wu, Lin and Weng's second method.

    libsvm stops well short of the exact answer, and so this stops where that does.
    """
    classes = first.shape[1]
    require(
        classes <= _MOST_COUPLED_CLASSES, f"it has chances for over {_MOST_COUPLED_CLASSES} classes"
    )
    losses = 1 - wins
    own = (losses * losses) @ first + (wins * wins) @ second  # the diagonal of Q

    def times_q(p: Value) -> Value:
        shared = wins * losses
        return (
            own * p
            - (shared * (p @ second.T.copy())) @ first
            - (shared * (p @ first.T.copy())) @ second
        )

    p = b.clip(own, 1 / classes, 1 / classes)
    for _ in range(_SWEEPS):
        goes_on = None
        for unit in np.eye(classes, dtype=F32):
            product = times_q(p)
            error = b.sum(p * product, 1) - product
            goes_on = goes_on or b.retype(b.max(b.abs(error), 1) >= 0.005 / classes)
            step = error / own * unit * goes_on
            p = (p + step) / (1 + b.sum(step, 1))
    return p
