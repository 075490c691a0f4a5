"""Trees and forests. All of them are walked at once, a level at a time, through tables of nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import BOOL, F32, F64, I64, Array, Builder, Value
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.importing.ml_ops import class_labels, label_of, ml_importer, numbers, rows, transformed
from onnxc.importing.source_node import SourceNode

_MODES = ("LEQ", "LT", "GTE", "GT", "EQ", "NEQ")  # as TreeEnsemble numbers them
_TRANSFORMS = ("NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT")
_AGGREGATES = ("AVERAGE", "SUM", "MIN", "MAX")
_LEAF = -1
_DEEPEST = 256


@dataclass
class _Forest:
    """One entry for each node. Both ways from a leaf lead back to it."""

    modes: Array
    features: Array
    thresholds: Array
    if_true: Array
    if_false: Array
    takes_nan: Array
    roots: Array
    weights: Array  # [node, target]

    @property
    def depth(self) -> int:
        level, depth = self.roots, 0
        while (level := level[self.modes[level] != _LEAF]).size:
            level, depth = np.unique([self.if_true[level], self.if_false[level]]), depth + 1
            expect(depth < _DEEPEST, f"a tree has a cycle, or over {_DEEPEST} levels")
        return depth

    def scores(self, b: Builder, x: Value, aggregate: str) -> Value:
        def at(table: Array, dtype: np.dtype = F32) -> Value:
            return b.gather(b.const(table, dtype), node, 0)

        branches = self.modes != _LEAF
        expect((self.features[branches] >= 0).all(), "a feature has a negative number")
        node = b.expand(b.const(self.roots, I64), (x.shape[0], len(self.roots)))
        modes = [int(mode) for mode in np.unique(self.modes[branches])]
        ways = np.stack([self.if_false, self.if_true], 1).ravel()
        if has_gaps := self.takes_nan.any():  # not every target compares a NaN soundly
            is_gap = b.op("IsNaN", x)
            x, gaps = b.where(is_gap, 0, x), b.retype(is_gap)
        for _ in range(self.depth):
            feature = at(self.features * branches, I64)
            value = b.op("GatherElements", x, feature, axis=1)
            tests = [_holds(b, mode, value, at(self._thresholds(mode))) for mode in modes]
            if len(modes) > 1:
                tests = [t & at(self.modes == m, BOOL) for t, m in zip(tests, modes, strict=True)]
            holds = b.retype(reduce(or_, tests))
            if has_gaps:
                at_a_gap = at(self.takes_nan | (self.modes == _MODES.index("NEQ")))
                holds = holds + (at_a_gap - holds) * b.op("GatherElements", gaps, feature, axis=1)
            node = b.gather(b.const(ways, I64), node * 2 + b.retype(b.relu(holds), I64), 0)
        expect(aggregate in _AGGREGATES, f"'{aggregate}' is no way to aggregate")
        require(
            aggregate in ("AVERAGE", "SUM") or self.weights.shape[1] == 1, "it has several targets"
        )
        kind = {"AVERAGE": "ReduceMean"}.get(aggregate, f"Reduce{aggregate.title()}")
        return b.squeeze(b.reduce(kind, at(self.weights), 1), 1)

    def _thresholds(self, mode: int) -> Array:
        """Rounded to the side on which each float32 compares as it does with the float64."""
        with np.errstate(over="ignore"):
            near = self.thresholds.astype(F32)
        if _MODES[mode] in ("LEQ", "GT"):
            return np.where(near > self.thresholds, np.nextafter(near, F32.type("-inf")), near)
        return np.where(near < self.thresholds, np.nextafter(near, F32.type("inf")), near)


def _holds(b: Builder, mode: int, x: Value, threshold: Value) -> Value:
    kind = ("LessOrEqual", "Less", "GreaterOrEqual", "Greater", "Equal", "Equal")[mode]
    return ~b.equal(x, threshold) if _MODES[mode] == "NEQ" else b.op(kind, x, threshold)


def _listed_forest(node: SourceNode, role: str, targets: int) -> _Forest:
    """Each node has an id within its tree, whose first node is its root."""
    trees, ids = (numbers(node, f"nodes_{name}", I64) for name in ("treeids", "nodeids"))
    places = {key: place for place, key in enumerate(zip(trees, ids, strict=True))}
    names = [mode.removeprefix("BRANCH_") for mode in node.attrs["nodes_modes"]]
    require(set(names) <= {*_MODES, "LEAF"}, "onnxc does not handle its kind of branch")
    modes = np.array([_LEAF if name == "LEAF" else _MODES.index(name) for name in names])

    def found(keys: Sequence[tuple[int, int]]) -> Array:
        expect(places.keys() >= set(keys), "it names a node that it does not have")
        return np.array([places[key] for key in keys], I64)

    def way(name: str) -> Array:
        onward = np.where(modes == _LEAF, ids, numbers(node, f"nodes_{name}nodeids", I64))
        return found([*zip(trees, onward, strict=True)])

    leaves = (numbers(node, f"{role}_{name}", I64) for name in ("treeids", "nodeids"))
    weights, columns = np.zeros((len(ids), targets), F64), numbers(node, f"{role}_ids", I64)
    np.add.at(
        weights,
        (found([*zip(*leaves, strict=True)]), columns),
        numbers(node, f"{role}_weights", F64),
    )
    takes_nan = numbers(node, "nodes_missing_value_tracks_true", BOOL)
    return _Forest(
        modes,
        numbers(node, "nodes_featureids", I64),
        numbers(node, "nodes_values", F64),
        way("true"),
        way("false"),
        takes_nan if takes_nan.size else np.zeros(len(ids), BOOL),
        np.unique(trees, return_index=True)[1],
        weights,
    )


@ml_importer("TreeEnsembleRegressor")
def _regressor(b: Builder, node: SourceNode) -> Value:
    forest = _listed_forest(node, "target", node.attrs["n_targets"])
    y = forest.scores(b, rows(b, node.x), node.attrs["aggregate_function"])
    base = numbers(node, "base_values")
    return transformed(b, y + base if base.size else y, node.attrs["post_transform"])


@ml_importer("TreeEnsembleClassifier")
def _classifier(b: Builder, node: SourceNode) -> Sequence[Value]:
    labels, transform = class_labels(node), node.attrs["post_transform"]
    forest, base = _listed_forest(node, "class", len(labels)), numbers(node, "base_values")
    scores = forest.scores(b, rows(b, node.x), "SUM")
    if len(labels) != 2 or len(used := set(node.attrs["class_ids"])) != 1:
        require(len(labels) != 2 or not base.size, "it has base values for each of two classes")
        scores = scores + base if base.size else scores
        return label_of(b, labels, b.op("ArgMax", scores, axis=1)), transformed(
            b, scores, transform
        )
    # One score speaks for the second class. It is a chance if no weight is negative.
    require(used == {0} and base.size < 2, "onnxc does not handle its way to score two classes")
    score = b.slice(scores, 1, 0, 1) + base.sum()
    if (numbers(node, "class_weights") >= 0).all():
        require(transform == "NONE", f"onnxc does not handle {transform} of a chance")
        return label_of(b, labels, score > 0.5), b.concat([1 - score, score], 1)
    require(transform in ("NONE", "LOGISTIC"), f"onnxc does not handle {transform} of one score")
    return label_of(b, labels, score > 0), transformed(b, b.concat([-score, score], 1), transform)


@ml_importer("TreeEnsemble")
def _ensemble(b: Builder, node: SourceNode) -> Value:
    """Its leaves are listed apart, and here come after the branches."""
    modes, targets = numbers(node, "nodes_modes", I64), numbers(node, "leaf_targetids", I64)
    require((modes < len(_MODES)).all(), "onnxc does not handle a test for membership")
    leaves = np.arange(len(targets)) + len(modes)

    def with_leaves(name: str, dtype: np.dtype) -> Array:
        given = numbers(node, name, dtype)
        return np.pad(given, (0, len(modes) + len(leaves) - len(given)))

    def way(name: str) -> Array:
        is_leaf = numbers(node, f"nodes_{name}leafs", I64)
        return np.append(numbers(node, f"nodes_{name}nodeids", I64) + is_leaf * len(modes), leaves)

    weights = np.zeros((len(modes) + len(leaves), node.attrs["n_targets"]), F64)
    weights[leaves, targets] = numbers(node, "leaf_weights", F64)
    forest = _Forest(
        np.append(modes, [_LEAF] * len(leaves)),
        with_leaves("nodes_featureids", I64),
        with_leaves("nodes_splits", F64),
        way("true"),
        way("false"),
        with_leaves("nodes_missing_value_tracks_true", BOOL),
        numbers(node, "tree_roots", I64),
        weights,
    )
    y = forest.scores(b, rows(b, node.x), _AGGREGATES[node.attrs["aggregate_function"]])
    return b.cast(transformed(b, y, _TRANSFORMS[node.attrs["post_transform"]]), node.x.dtype)
