"""The importer's passes over the graph, and the nodes that they leave unharmed."""

from collections.abc import Iterator

from onnxc.dialects.barracuda import fusion
from onnxc.dialects.barracuda.conditions import (
    FUNCTIONS,
    LAYOUT_CHANGES,
    TO_CHANNELS_FIRST,
    TO_CHANNELS_LAST,
)
from onnxc.dialects.barracuda.layout import CHANNELS_FIRST, is_unsized_input, seeming_layout_changes
from onnxc.dialects.barracuda.readings.importer import has_inferred_shape, reached
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import Op, op_sets
from onnxc.dialects.written_node import WrittenNode

_TRANSPOSING = ("Transpose", "Reshape", "Squeeze", "Unsqueeze", "Flatten", "Softmax")
_BROADCASTING = (*op_sets.BROADCASTING, "Sum", "Mean")
# A matrix has one layout either way, and these have no axis to mistake.
_ALIKE_ON_MATRICES = (*FUNCTIONS, *"Relu LeakyRelu Clip Identity Dropout Cast Output".split())


def _vanishes(node: WrittenNode) -> bool:
    if node.kind in ("Slice", "Expand", "Concat"):
        return node.x.shape == node.result.shape
    return node.kind in ("Identity", "Cast", "Dropout")


def _is_output(node: WrittenNode) -> bool:
    return any(reader.kind == "Output" for reader in node.readers)


def later_layers(node: WrittenNode) -> Iterator[WrittenNode]:
    """Its readers, once those that do nothing are gone. An output keeps its node."""
    for reader in node.readers:
        if _vanishes(reader) and not _is_output(reader):
            yield from later_layers(reader)
        elif reader.kind != "Output" and not reader.folded:
            yield reader


def seeming_changes(node: WrittenNode) -> list[tuple[int, ...]]:
    if node.kind == "Transpose":
        return [perm for perm in LAYOUT_CHANGES if perm == node.given.get("perm")]
    if node.kind == "Reshape":
        return seeming_layout_changes(node.x.shape, node.parameter("shape") or ())
    return [TO_CHANNELS_LAST] if node.x.rank == 4 and node.result.rank <= 2 else []


def _may_seem_a_change(node: WrittenNode) -> bool:
    """After a Flatten, the importer has the features on the last of four axes."""
    if node.kind != "Reshape" or node.x.rank != 2:
        return False
    rows, features = node.x.shape
    looks_so = seeming_layout_changes((rows, 1, 1, features), node.parameter("shape") or ())
    return bool(looks_so) and not has_inferred_shape(node)


def _is_dense_head(node: WrittenNode) -> bool:
    """Whether it flattens one pixel, for layers that do not care where the channels are."""

    def is_alike(later: WrittenNode) -> bool:
        if later.kind in ("Gemm", "MatMul"):
            return later.result.rank == 2 and not later.values[1].is_live
        if later.kind == "Softmax":
            return later.given.get("axis", 1) == 1
        return later is node or later.kind in _ALIKE_ON_MATRICES

    is_pixel = node.x.rank == 4 and node.result.shape == node.x.shape[:2]
    return is_pixel and all(map(is_alike, reached(node, lambda n: n.readers)))


def _layout_is_guessed(node: WrittenNode) -> bool:
    return any(other.op_type in CHANNELS_FIRST for other in node.file.graph.node)


def reshapes_unsized_input(node: WrittenNode) -> bool:
    return is_unsized_input(node.x) and _layout_is_guessed(node)


def _keeps_the_layout(node: WrittenNode) -> bool:
    if not (seeming_changes(node) or _may_seem_a_change(node)) or not _layout_is_guessed(node):
        return True
    is_last = all(reader.kind == "Output" for reader in node.readers)
    return is_last or _is_dense_head(node)


def is_taken_for_input_layout(node: WrittenNode) -> bool:
    """Whether the input before it is laid out anew, as that of a model from Keras is."""
    source = node.producers[0]
    if not source or source.kind != "Input" or TO_CHANNELS_FIRST not in seeming_changes(node):
        return False
    moves = node.x.shape != node.result.shape or node.kind == "Transpose"
    return moves and any(n.kind in CHANNELS_FIRST for n in reached(node, lambda n: n.readers))


def _starts_with_transpose(reader: WrittenNode, node: WrittenNode) -> bool:
    if reader.kind in _BROADCASTING:
        return 0 < node.result.rank < reader.result.rank
    return reader.kind in _TRANSPOSING


def _ends_with_transpose(node: WrittenNode) -> bool:
    if node.kind == "Flatten":
        return False
    drops_axes = node.kind not in _BROADCASTING and node.result.rank < node.x.rank
    return node.kind in (*_TRANSPOSING, "LSTM") or drops_axes


def _meets_a_transpose(node: WrittenNode) -> bool:
    layers = later_layers(node)
    return _ends_with_transpose(node) and any(_starts_with_transpose(n, node) for n in layers)


def is_merged_though_shared(node: WrittenNode) -> bool:
    """On 2.0.0, which counts one reader too few, and does not tell the last layer of a merge."""
    layers = [*later_layers(node)]
    if len(layers) < 2 or _is_output(node):
        return False
    is_one_transpose = node.kind in ("Transpose", "Squeeze", "Unsqueeze")
    return _meets_a_transpose(node) or (is_one_transpose and any(map(_is_output, layers)))


def is_merged_though_an_output(node: WrittenNode) -> bool:
    """On 3.0.0."""
    outputs = [reader.x for reader in node.readers if reader.kind == "Output"]
    is_read = any(y in reader.values for reader in node.readers if reader.results for y in outputs)
    return is_read and _meets_a_transpose(node) and len([*later_layers(node)]) <= len(node.results)


def _is_fused_wrongly(op: Op) -> bool:
    if op.kind in ("Add", "Sub") and fusion.after_dense_layer(op) is not None:
        return True
    return fusion.after_linear_layer(op) is not None


keeps_the_layout = Condition(
    "it does not look like a change to or from channels-last, in a model with convolutions",
    _keeps_the_layout,
)
not_fused = Condition(
    "it is not fused with the linear layer before it",
    lambda node: not any(map(_is_fused_wrongly, node.ops)),
)
