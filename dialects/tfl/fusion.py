"""Gives operators the biases, activations and transposes that they can take in."""

from onnxc.dialects.onnx import F32
from onnxc.dialects.tfl.operators import Operator, Subgraph, Tensor, constant

ACTIVATION = "FusedActivationFunction"
_ACTIVATIONS = {"RELU": 1, "RELU_N1_TO_1": 2, "RELU6": 3}
_ACTIVATED = (
    "ADD AVERAGE_POOL_2D CONV_2D DEPTHWISE_CONV_2D FULLY_CONNECTED MAX_POOL_2D MUL SUB".split()
)


def fuse(graph: Subgraph) -> None:
    readers, makers = graph.readers(), dict[Tensor | None, Operator]()

    def private_maker(x: Tensor | None) -> Operator | None:
        return makers.get(x) if x and len(readers[x]) == 1 else None

    kept = []
    for operator in graph.operators:
        layers = filter(None, map(private_maker, operator.inputs))
        if layer := next((layer for layer in layers if _takes_in(layer, operator)), None):
            layer.outputs, makers[operator.y] = operator.outputs, layer
            continue
        if operator.code == "BATCH_MATMUL":
            for place, option in enumerate(("AdjX", "AdjY")):
                move = private_maker(operator.inputs[place])
                if move and _swaps_rows(move) and (place or not _joins_left_matrices(operator)):
                    operator.inputs[place], operator.options[option] = move.x, True
        makers[operator.y] = operator
        kept.append(operator)
    graph.operators = kept
    graph.prune()


def _joins_left_matrices(product: Operator) -> bool:
    """For one matrix on the right, 2.14 joins those on the left as if they were not transposed."""
    left, right = (x.shape[-3:-2] for x in product.inputs if x)
    return bool(left and right) and left not in (right, (1,))


def _takes_in(layer: Operator, reader: Operator) -> bool:
    if layer.code not in _ACTIVATED or ACTIVATION in layer.options or layer.y.dtype != F32:
        return False
    if reader.code in _ACTIVATIONS:
        layer.options[ACTIVATION] = _ACTIVATIONS[reader.code]
        return True
    if (layer.code, reader.code) != ("FULLY_CONNECTED", "ADD") or layer.inputs[2]:
        return False
    bias = next((x.data for x in reader.inputs if x and x.data is not None), None)
    if bias is None or reader.y.shape != layer.y.shape:
        return False
    if is_a_row := bias.shape[-1:] == (bias.size,) == layer.y.shape[-1:]:
        layer.inputs[2] = constant(bias.ravel(), F32)
    return is_a_row


def _swaps_rows(move: Operator) -> bool:
    perm, rank = move.inputs[-1], len(move.y.shape)
    swap = [*range(rank - 2), rank - 1, rank - 2]
    return move.code == "TRANSPOSE" and bool(
        perm and perm.data is not None and [*perm.data] == swap
    )
