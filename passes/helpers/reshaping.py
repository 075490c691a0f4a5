"""What a Reshape does, axis by axis."""

from collections.abc import Iterator

from onnxc.dialects.onnx import Shape, product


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
