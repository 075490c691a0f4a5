"""What the importer knows of a tensor, which is less than onnxc does."""

from collections.abc import Callable, Iterable, Iterator

from onnxc.dialects.barracuda.conditions import seeming_rank
from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import is_static
from onnxc.dialects.written_node import WrittenNode

# It evaluates these as it parses, if their operands are stored. Other constants come a pass later.
_PARSED = ("Reshape", "Unsqueeze", "Squeeze", "Transpose", "Gather", "Range")
_UNSIZED = ("Flatten", "LSTM", "NonMaxSuppression", "NonZero", "TopK")


def reached(
    start: WrittenNode, neighbours: Callable[[WrittenNode], Iterable[WrittenNode | None]]
) -> Iterator[WrittenNode]:
    """It comes first itself."""
    seen, waiting = {start}, [start]
    while waiting:
        yield (node := waiting.pop())
        fresh = [n for n in dict.fromkeys(neighbours(node)) if n and n not in seen]
        seen.update(fresh)
        waiting += fresh


def is_stored(node: WrittenNode, place: int) -> bool:
    """Whether the operand is at hand as the node is parsed, or left out."""
    if (x := node.operand(place)) is None:
        return True
    source = node.producers[place]
    if source is None or source.kind == "Constant":
        return not x.is_live
    return source.kind in _PARSED and all(is_stored(source, i) for i in range(len(source.inputs)))


def stored(*places: int) -> Condition:
    text = "its parameters are stored in the file, and not computed"
    return Condition(text, lambda node: all(is_stored(node, place) for place in places))


def _first_operands(node: WrittenNode) -> Iterator[WrittenNode]:
    """As it parses, it takes most nodes to have the rank of their first operand."""
    return reached(node, lambda n: n.producers[:1])


def has_parsed_rank(node: WrittenNode, place: int) -> bool:
    source = node.producers[place]
    if source is None or is_stored(node, place):
        return True
    for earlier in _first_operands(source):
        if earlier.kind in ("Input", "Constant") or (
            earlier.kind == "Reshape" and is_stored(earlier, 1)
        ):
            return True
        if earlier.x.rank != earlier.result.rank or earlier.kind in ("Gather", "Range", "Split"):
            return False
    return True


def reads_a_later_part(node: WrittenNode) -> bool:
    """Of a Split, it notes only the first result. Some nodes fail when they look another up."""
    sources = zip(node.inputs, node.producers, strict=True)
    return any(
        source and source.kind == "Split" and x is not source.result for x, source in sources
    )


def _infers_its_shape(node: WrittenNode) -> bool:
    if node.kind == "Input":
        return is_static(node.result.shape[1:])
    if node.kind == "Slice":  # halves are rounded to even
        return set(node.parameter("steps") or ()) <= {1}
    if node.kind in ("Squeeze", "Unsqueeze"):
        return min(node.parameter("axes") or (-1,)) >= 0
    if node.kind == "Where":
        return node.x.shape == node.result.shape
    if node.kind in ("Conv", "MaxPool", "AveragePool"):
        return not node.attrs["auto_pad"].startswith("SAME")
    if node.kind == "Gather":
        return node.attrs["axis"] >= 0
    return node.kind not in _UNSIZED and (node.kind != "Pad" or len(node.inputs) < 3)


def has_inferred_shape(node: WrittenNode) -> bool:
    return all(map(_infers_its_shape, reached(node, lambda n: n.producers)))


def loses_an_axis(node: WrittenNode) -> bool:
    """Whether a vector passes for a scalar, since all that it is made of does."""
    places = range(1 if node.kind == "Where" else len(node.values))
    return node.result.rank == 1 and not any(seeming_rank(node.values[i]) for i in places)
