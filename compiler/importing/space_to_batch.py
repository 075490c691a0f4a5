"""TensorFlow's SpaceToBatchND and BatchToSpaceND, imported as their expansion in standard ops."""

from collections.abc import Sequence

from onnxc.dialects.onnx import Builder, Dim, Value, product, static
from onnxc.dialects.onnx.shape_rules import Ints, differ, expect
from onnxc.importing.source_node import ANY_DOMAIN, SourceNode, importer
from onnxc.importing.tensor_ops import import_plainly


def _block_and_margins(node: SourceNode) -> tuple[Ints, dict[int, tuple[Dim, Dim]]]:
    """The block covers the axes after the batch. The margins are the paddings or the crops."""
    block, ends = static(node.numbers("block_shape", 1) or ()), node.numbers("margins", 2) or ()
    expect(0 < len(block) < node.x.rank and min(block) > 0, "its block does not fit the input")
    expect(len(ends) == 2 * len(block), "there must be two margins for each axis of the block")
    expect(not any(isinstance(end, int) and end < 0 for end in ends), "a margin is negative")
    return block, {1 + i: (ends[2 * i], ends[2 * i + 1]) for i in range(len(block))}


@importer("SpaceToBatchND", domain=ANY_DOMAIN)
def _space_to_batch(b: Builder, node: SourceNode) -> Value:
    block, paddings = _block_and_margins(node)
    x, m = b.pad(node.x, paddings), len(block)
    n, sizes, rest = x.shape[0], x.shape[1 : 1 + m], x.shape[1 + m :]
    axes = list(zip(sizes, block, strict=True))
    expect(not any(differ(size % k, 0) for size, k in axes), "the block does not divide the input")
    tiles = b.reshape(x, (n, *(dim for size, k in axes for dim in (size // k, k)), product(rest)))
    phases = b.transpose(tiles, (*range(2, 2 * m + 1, 2), 0, *range(1, 2 * m + 2, 2)))
    return b.reshape(phases, (product(block) * n, *(size // k for size, k in axes), *rest))


@importer("BatchToSpaceND", domain=ANY_DOMAIN)
def _batch_to_space(b: Builder, node: SourceNode) -> Value:
    block, crops = _block_and_margins(node)
    x, m = node.x, len(block)
    expect(not differ(x.shape[0] % product(block), 0), "the block does not divide the batch")
    n, sizes, rest = x.shape[0] // product(block), x.shape[1 : 1 + m], x.shape[1 + m :]
    phases = b.reshape(x, (*block, n, *sizes, product(rest)))
    tiles = b.transpose(phases, (m, *(a for i in range(m) for a in (m + 1 + i, i)), 2 * m + 1))
    y = b.reshape(tiles, (n, *(size * k for size, k in zip(sizes, block, strict=True)), *rest))
    for axis, (before, after) in crops.items():
        left = y.shape[axis] - before - after
        expect(not isinstance(left, int) or left >= 0, "it crops more than there is")
        y = b.slice(y, axis, before, before + left)
    return y


@importer("SpaceToDepth", "DepthToSpace")
def _perhaps_misnamed(b: Builder, node: SourceNode) -> Value | Sequence[Value]:
    """Old tf2onnx gave the two ops these names, and left their three operands as they were."""
    if len(node.inputs) != 3:
        return import_plainly(b, node)
    return (_space_to_batch if node.op_type == "SpaceToDepth" else _batch_to_space)(b, node)
