"""The nodes of a graph that its outputs need, each after those it reads."""

from collections.abc import Container, Iterable, Sequence

from onnx import GraphProto, NodeProto

from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx.spelling import plain


def node_name(node: NodeProto) -> str:
    return str(plain(node.name or next(filter(None, node.output), "")))


def names_read(node: NodeProto) -> list[str]:
    """Its inputs, and what its subgraphs take from outside."""
    names = [name for name in node.input if name]
    for attribute in node.attribute:
        if attribute.type == attribute.GRAPH:
            names += _captured(attribute.g)
    return names


def weight_names(graph: GraphProto) -> set[str]:
    dense = {tensor.name for tensor in graph.initializer}
    return dense | {sparse.values.name for sparse in graph.sparse_initializer}


def _captured(graph: GraphProto) -> list[str]:
    own = weight_names(graph) | {value.name for value in graph.input}
    own |= {name for node in graph.node for name in node.output}
    read = [name for node in graph.node for name in names_read(node)]
    return [name for name in (*read, *(value.name for value in graph.output)) if name not in own]


def needed_in_order(
    nodes: Sequence[NodeProto], outputs: Iterable[str], given: Container[str]
) -> list[NodeProto]:
    """A file's own order is kept where it is valid."""
    nodes = list(nodes)
    producer: dict[str, int] = {}
    for index, node in enumerate(nodes):
        for name in node.output:
            if name and producer.setdefault(name, index) != index:
                raise InputError(f"Two nodes write '{name}'; the second is '{node_name(node)}'.")

    def producers(names: Iterable[str], reader: str) -> list[int]:
        for name in names:
            if name not in producer and name not in given:
                raise InputError(f"{reader} '{name}', which no node, input or initializer defines.")
        return [producer[name] for name in names if name in producer]

    order: list[int] = []
    finished: dict[int, bool] = {}
    already_sorted = True
    stack = [(i, False) for i in producers(list(outputs), "The model has the output")[::-1]]
    while stack:
        index, leaving = stack.pop()
        if leaving:
            finished[index] = True
            order.append(index)
        elif index not in finished:
            finished[index] = False
            stack.append((index, True))
            node = nodes[index]
            for before in producers(names_read(node), f"The node '{node_name(node)}' reads")[::-1]:
                if finished.get(before) is False:
                    raise InputError(
                        f"The graph has a cycle: '{node_name(node)}' depends on itself."
                    )
                already_sorted &= before < index
                stack.append((before, False))
    return [nodes[index] for index in (sorted(order) if already_sorted else order)]
