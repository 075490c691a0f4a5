"""What a Reshape does, axis by axis."""

from collections.abc import Iterator

from onnxc.dialects.onnx import Dim, Shape, product
from onnxc.dialects.onnx.dims import free_axes


def axis_groups(before: Shape, after: Shape) -> Iterator[tuple[Shape, Shape]]:
    """The shortest runs of axes that hold the same elements on both sides."""
    while before and after:
        ends = ((i, j) for i in range(1, len(before) + 1) for j in range(1, len(after) + 1))
        last = len(before), len(after)
        i, j = next(
            (end for end in ends if product(before[: end[0]]) == product(after[: end[1]])), last
        )
        yield before[:i], after[:j]
        before, after = before[i:], after[j:]


def in_groups(shape: Shape, groups: Dim) -> Shape:
    """[batch, groups, the rest]. Beside a free height, a free width keeps its own axis."""
    has_free_sides = len(shape) == 4 and len(free_axes(shape[2:])) == 2
    if has_free_sides and shape[1] % groups == 0:
        return shape[0], groups, shape[1] // groups * shape[2], shape[3]
    return shape[0], groups, product(shape[1:]) // groups
