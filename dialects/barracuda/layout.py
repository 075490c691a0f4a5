"""How the importer guesses that a model came from TensorFlow, with its channels last.

From each layer that must have its channels first it spreads out through the graph. It deletes what
looks like a change of layout on the way, and takes all beyond to have its channels last.
"""

from onnxc.dialects.barracuda.conditions import LAYOUT_CHANGES
from onnxc.dialects.barracuda.sharing import past_vanishing
from onnxc.dialects.onnx import Shape, Value, is_static
from onnxc.dialects.onnx.dims import substitute

CHANNELS_FIRST = ("Conv", "ConvTranspose", "DepthToSpace", "SpaceToDepth")


def is_unsized_input(x: Value) -> bool:
    """It has no shape for an input with a free size past the batch, and fails to look one up."""
    x = past_vanishing(x)
    return bool(x.made_by("Input")) and not is_static(x.shape[1:])


def seeming_layout_changes(source: Shape, written: Shape) -> list[tuple[int, ...]]:
    """Those that a Reshape looks like. A free size is 1 in the source, and is written as -1."""
    seen = [substitute(dim, lambda _: 1) for dim in source]
    seen = seen[:1] + seen[-3:] if len(seen) > 4 else seen + [1] * (4 - len(seen))
    if len(written) != 4 or (isinstance(written[0], int) and written[0] not in (seen[0], 0, -1)):
        return []
    return [perm for perm in LAYOUT_CHANGES if written[1:] == tuple(seen[i] for i in perm[1:])]


def disguised(source: Shape, result: Shape) -> Shape | None:
    """The result's sizes with -1 for the channels, which looks like no change of layout."""
    if isinstance(result[0], int):
        return (result[0], -1, *result[2:])
    return (0, -1, *result[2:]) if source[:1] == result[:1] else None
