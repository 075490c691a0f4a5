"""The ops of `ai.onnx.ml` that prepare features, and its linear models, as standard ops."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from onnx import GraphProto, defs, helper

from onnxc.dialects.errors import require
from onnxc.dialects.onnx import F32, I64, Array, Builder, Value
from onnxc.dialects.onnx.shape_rules import expect
from onnxc.dialects.onnx.spelling import plain
from onnxc.importing.source_node import Importer, SourceNode, importer
from onnxc.importing.validation import check_attributes

DOMAIN = "ai.onnx.ml"
_TINY = float(np.finfo(F32).tiny)


def _attributes(node: SourceNode) -> dict[str, Any]:
    try:
        return defs.get_schema(node.op_type, node.opset, DOMAIN).attributes
    except defs.SchemaError:  # the model declares an older opset than the op's first
        return defs.get_schema(node.op_type, domain=DOMAIN).attributes


def ml_importer(*op_types: str) -> Callable[[Importer], Importer]:
    """The node is held to its schema, and gets that one's defaults."""

    def register(function: Importer) -> Importer:
        @importer(*op_types, domain=DOMAIN)
        def checked(b: Builder, node: SourceNode) -> Any:
            attributes = _attributes(node)
            for name in node.attrs.keys() - attributes.keys():
                expect(False, f"{node.op_type} has no attribute '{name}'")
            check_attributes(node, {name: a.type.name for name, a in attributes.items()})
            for name, attribute in attributes.items():
                if attribute.default_value.type:
                    usual = plain(helper.get_attribute_value(attribute.default_value))
                    node.attrs.setdefault(name, usual)
            require(node.x.dtype != object, "it reads strings, which no target has")
            try:
                return function(b, node)
            except (ValueError, IndexError) as error:  # of numpy, on lists that do not fit
                expect(False, f"its attributes do not fit together ({error})")

        return function

    return register


def numbers(node: SourceNode, name: str, dtype: Any = F32) -> Array:
    """A list, whether it is given as such or as a tensor."""
    given = node.attrs.get(name, node.attrs.get(f"{name}_as_tensor", ()))
    return np.asarray(given, dtype).ravel()


def rows(b: Builder, x: Value) -> Value:
    expect(x.rank in (1, 2), f"it takes samples in rows, and not {x.type}")
    return b.with_rank(b.cast(x, F32), 2)


def class_labels(node: SourceNode) -> Array:
    names = ("classlabels_ints", "classlabels_int64s", "classlabels_strings")
    given: Sequence[int | str] = next(filter(None, map(node.attrs.get, names)), [])
    expect(given, "it has no class labels")
    return np.array(given, object if isinstance(given[0], str) else I64)


def label_of(b: Builder, labels: Array, place: Value) -> Value:
    """`place` is a column."""
    place = b.squeeze(b.retype(place, I64), 1)
    is_plain = np.array_equal(labels, np.arange(len(labels)))
    return place if is_plain else b.gather(b.const(labels), place, 0)


def transformed(b: Builder, scores: Value, transform: str) -> Value:
    if transform == "SOFTMAX_ZERO":
        kept = b.exp(scores - b.max(scores, 1)) * b.retype(b.abs(scores) > 1e-7)
        return kept / b.sum(kept, 1)
    require(transform in ("NONE", "LOGISTIC", "SOFTMAX"), f"onnxc does not handle {transform}")
    if transform == "NONE":
        return scores
    return b.sigmoid(scores) if transform == "LOGISTIC" else b.softmax(scores, 1)


def _linear(b: Builder, node: SourceNode, count: int) -> Value:
    x, intercepts = rows(b, node.x), numbers(node, "intercepts")
    y = x @ numbers(node, "coefficients").reshape(count, -1).T.copy()
    return y + intercepts if intercepts.size == count else y


@ml_importer("LinearRegressor")
def _linear_regressor(b: Builder, node: SourceNode) -> Value:
    return transformed(b, _linear(b, node, node.attrs["targets"]), node.attrs["post_transform"])


@ml_importer("LinearClassifier")
def _linear_classifier(b: Builder, node: SourceNode) -> Sequence[Value]:
    labels, transform = class_labels(node), node.attrs["post_transform"]
    scores = _linear(b, node, len(numbers(node, "intercepts")) or len(labels))
    if scores.shape[1] > 1:
        return label_of(b, labels, b.op("ArgMax", scores, axis=1)), transformed(
            b, scores, transform
        )
    require(
        len(labels) == 2 and transform in ("NONE", "LOGISTIC"), "it has one score for all classes"
    )
    return label_of(b, labels, scores > 0), b.concat([1 - scores, scores], 1)


@ml_importer("Scaler")
def _scaler(b: Builder, node: SourceNode) -> Value:
    return (b.cast(node.x, F32) - numbers(node, "offset")) * numbers(node, "scale")


@ml_importer("Normalizer")
def _normalizer(b: Builder, node: SourceNode) -> Value:
    x, norm = rows(b, node.x), node.attrs["norm"]
    expect(norm in ("MAX", "L1", "L2"), f"'{norm}' is not a norm")
    if norm == "MAX":
        largest = b.max(x, 1)
        return b.reshape(x / b.where(b.equal(largest, 0), 1, largest), node.x.shape)
    total = b.clip(b.sum(b.abs(x) if norm == "L1" else x * x, 1), _TINY)
    return b.reshape(x / (total if norm == "L1" else b.sqrt(total)), node.x.shape)


@ml_importer("Binarizer")
def _binarizer(b: Builder, node: SourceNode) -> Value:
    return b.retype(b.cast(node.x, F32) > node.attrs["threshold"], node.x.dtype)


@ml_importer("Imputer")
def _imputer(b: Builder, node: SourceNode) -> Value:
    x, kind = node.x, "float" if node.attrs.get("imputed_value_floats") else "int64"
    missing = node.attrs[f"replaced_value_{kind}"]
    is_missing = b.op("IsNaN", x) if np.isnan(missing) else b.equal(x, missing)
    return b.where(is_missing, numbers(node, f"imputed_value_{kind}s", x.dtype), x)


@ml_importer("OneHotEncoder")
def _one_hot_encoder(b: Builder, node: SourceNode) -> Value:
    require(node.attrs.get("cats_int64s"), "its categories are strings, which no target has")
    column = b.unsqueeze(b.cast(node.x, I64), -1)
    return b.retype(b.equal(column, numbers(node, "cats_int64s", I64)))


@ml_importer("LabelEncoder")
def _label_encoder(b: Builder, node: SourceNode) -> Value:
    def listed(role: str) -> tuple[str, Array]:
        kinds: dict[str, Any] = {"floats": F32, "int64s": I64, "tensor": None}
        kind = next((kind for kind in kinds if f"{role}_{kind}" in node.attrs), "")
        require(kind, f"its {role} are strings, which no target has")
        return kind, np.asarray(node.attrs[f"{role}_{kind}"], kinds[kind])

    keys, (kind, values) = listed("keys")[1], listed("values")
    require(values.dtype != object and not np.isnan(keys).any(), "it has strings, or NaN for a key")
    other = np.ravel(node.attrs.get("default_" + kind.removesuffix("s"), -1)).astype(values.dtype)
    found = b.retype(b.equal(b.unsqueeze(node.x, -1), keys)) * np.arange(1, len(keys) + 1)
    place = b.retype(b.relu(b.squeeze(b.max(found, -1), -1)), I64)
    return b.gather(b.const(np.concatenate([other, values])), place, 0)


@importer("ArrayFeatureExtractor", domain=DOMAIN)
def _array_feature_extractor(b: Builder, node: SourceNode) -> Value:
    """It also picks class labels, which may be strings."""
    expect(node.x.rank and node.operand(1).dtype == I64, "it takes a tensor and int64 indices")
    return b.gather(b.with_rank(node.x, 2), b.reshape(node.operand(1), (-1,)), -1)


@ml_importer("FeatureVectorizer")
def _feature_vectorizer(b: Builder, node: SourceNode) -> Value:
    parts = []
    for x, width in zip(node.inputs, node.attrs["inputdimensions"], strict=True):
        flat = b.reshape(b.cast(x, F32), (x.shape[0] if x.rank > 1 else 1, -1))
        parts.append(b.pad(flat, {1: (0, width - flat.shape[1])}))
    return b.concat(parts, 1)


@ml_importer("ZipMap")
def _zip_map(b: Builder, node: SourceNode) -> Value:
    """No target has maps, so the scores stay a tensor."""
    return node.x


def zipped_labels(graph: GraphProto) -> dict[str, Sequence[int | str]]:
    """By the name of each ZipMap's result."""
    zips = (node for node in graph.node if (node.domain, node.op_type) == (DOMAIN, "ZipMap"))
    return {
        name: [label for a in node.attribute for label in (*a.ints, *map(plain, a.strings))]
        for node in zips
        for name in node.output
    }
