"""The ops of `ai.onnx.ml`, as skl2onnx and its kin write them, against onnxruntime."""

import numpy as np
import pytest
from onnx import helper
from support import Live, check, compiled, ints, normal, runner, single

import onnxc

SAMPLES = (9, 4)


def ml(op_type, *operands, **attrs):
    return single(op_type, *operands or [SAMPLES], domain="ai.onnx.ml", **attrs)


def floats(count, seed=0):
    return normal(count, seed=seed).tolist()


def forest(role, columns, weights):
    """Two trees of five nodes, whose leaves are 1, 3 and 4."""
    leaves = [(tree, leaf, c) for tree in (0, 1) for leaf in (1, 3, 4) for c in range(columns)]
    trees, nodes, ids = zip(*leaves, strict=True)
    return {
        "nodes_treeids": [0] * 5 + [1] * 5,
        "nodes_nodeids": [*range(5)] * 2,
        "nodes_featureids": [2, 0, 1, 0, 0, 3, 0, 0, 0, 0],
        "nodes_modes": [
            f"BRANCH_{mode}" if mode else "LEAF"
            for mode in ("LEQ", "", "LEQ", "", "", "GT", "", "LT", "", "")
        ],
        "nodes_values": [-0.5, 0, 0.2, 0, 0, 0.6, 0, 0, 0, 0],
        "nodes_truenodeids": [1, 0, 3, 0, 0] * 2,
        "nodes_falsenodeids": [2, 0, 4, 0, 0] * 2,
        f"{role}_treeids": trees,
        f"{role}_nodeids": nodes,
        f"{role}_ids": ids,
        f"{role}_weights": weights(normal(len(leaves))).tolist(),
    }


def machine(kernel, classes, **more):
    return {
        "kernel_type": kernel,
        "kernel_params": [0.3, 0.5, 2.0],
        "support_vectors": floats(classes * 2 * 4),
        "vectors_per_class": [2] * classes,
        "coefficients": floats((classes - 1) * classes * 2),
        "rho": floats(classes * (classes - 1) // 2),
        "classlabels_ints": [7, 3, 5][:classes],
        "results": 2,
        **more,
    }


LINEAR = {"coefficients": floats(12), "intercepts": floats(3)}
GAPS = Live(np.where(normal(*SAMPLES) > 0.7, np.nan, normal(*SAMPLES, seed=1)))
CATEGORIES = Live(ints(3, 5, 9, 3))
CASES = [
    ml("LinearRegressor", targets=3, **LINEAR),
    *(
        ml("LinearClassifier", classlabels_ints=[4, 2, 9], post_transform=t, results=2, **LINEAR)
        for t in ("NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO")
    ),
    ml("Scaler", offset=floats(4), scale=floats(4, 1)),
    *(ml("Normalizer", norm=norm) for norm in ("MAX", "L1", "L2")),
    ml("Binarizer", threshold=0.3),
    ml("Imputer", GAPS, imputed_value_floats=floats(4), replaced_value_float=np.nan),
    ml("OneHotEncoder", CATEGORIES, cats_int64s=[5, 3]),
    ml("ArrayFeatureExtractor", SAMPLES, ints(3, 0)),
    ml("FeatureVectorizer", SAMPLES, (9, 2), inputdimensions=[3, 4]),
    ml("TreeEnsembleRegressor", n_targets=2, base_values=[1.0, 2.0], **forest("target", 2, abs)),
    *(
        ml("TreeEnsembleRegressor", n_targets=1, aggregate_function=f, **forest("target", 1, abs))
        for f in ("AVERAGE", "MAX")
    ),
    ml(
        "TreeEnsembleRegressor",
        GAPS,
        n_targets=1,
        nodes_missing_value_tracks_true=[1] * 5 + [0] * 5,
        **forest("target", 1, abs),
    ),
    *(
        ml(
            "TreeEnsembleClassifier",
            classlabels_int64s=[5, 6, 8][: max(columns, 2)] if columns > 1 else [0, 1],
            post_transform=transform,
            results=2,
            **forest("class", columns, weights),
        )
        for columns, transform, weights in [
            (3, "SOFTMAX", np.positive),
            (1, "NONE", lambda w: abs(w) / 3),
            (1, "LOGISTIC", np.positive),
        ]
    ),
    *(ml("SVMClassifier", **machine(kernel, 3)) for kernel in ("LINEAR", "POLY", "RBF", "SIGMOID")),
    ml("SVMClassifier", **machine("RBF", 2)),
    ml("SVMClassifier", **machine("RBF", 3, prob_a=[-2.0, -1.0, -3.0], prob_b=floats(3))),
    ml(
        "SVMRegressor",
        kernel_type="RBF",
        kernel_params=[0.3, 0.0, 0.0],
        n_supports=3,
        support_vectors=floats(12),
        coefficients=floats(3),
        rho=[0.4],
    ),
]


@pytest.mark.parametrize("target", ["opencv-dnn@4.5.4", "opencv-dnn@5.1.0", "barracuda@3.0.0"])
@pytest.mark.parametrize(("model", "feeds"), CASES, ids=[m.graph.name for m, _ in CASES])
def test_op(model, feeds, target):
    runner(target)
    check(target, model, feeds)


def classifier(**labels):
    model, _ = ml("LinearClassifier", results=2, **LINEAR, **labels)
    (name, given), graph = *labels.items(), model.graph
    listed = {name.replace("ints", "int64s"): given}
    graph.node.append(helper.make_node("ZipMap", ["y1"], ["scores"], domain="ai.onnx.ml", **listed))
    graph.output[1].name = "scores"
    return model


def test_a_zip_map_becomes_a_tensor_and_the_summary_says_so():
    runner(target := "opencv-dnn@4.14.0")
    result = onnxc.compile(classifier(classlabels_ints=[4, 2, 9]), target, require_runtime=True)
    assert "'scores' was a ZipMap" in result.usage[0] and "[4, 2, 9]" in result.usage[0]


def test_labels_that_are_strings_are_refused_with_the_cut_that_avoids_them():
    with pytest.raises(onnxc.LegalizationError, match="--outputs scores"):
        onnxc.compile(classifier(classlabels_strings=["a", "b", "c"]), "opencv-dnn@4.14.0")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"nodes_truenodeids": [0, 0, 3, 0, 0] * 2}, "cycle"),
        ({"nodes_truenodeids": [77, 0, 3, 0, 0] * 2}, "a node that it does not have"),
        ({"nodes_values": [1.0]}, "is invalid"),
        ({"depth": 3}, "no attribute 'depth'"),
    ],
)
def test_a_broken_tree_is_bad_input(changes, cause):
    model, _ = ml("TreeEnsembleRegressor", n_targets=1, **forest("target", 1, abs) | changes)
    with pytest.raises(onnxc.InputError, match=cause):
        compiled("core", model)
