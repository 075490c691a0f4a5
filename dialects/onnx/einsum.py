"""Reads the equation of an Einsum."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from onnxc.dialects.errors import ShapeError

# One label an axis: a letter, or for an axis of the ellipsis its place from the end, as "-1".
Labels: TypeAlias = tuple[str, ...]


def parse_equation(equation: str, ranks: Sequence[int]) -> tuple[list[Labels], Labels]:
    """The labels of each operand, and of the result."""
    left, arrow, right = "".join(equation.split()).partition("->")
    terms = left.split(",")
    if len(terms) == len(ranks):
        hidden = [r - len(t.replace("...", "")) for t, r in zip(terms, ranks, strict=True)]
        operands = [_labels(*pair) for pair in zip(terms, hidden, strict=True)]
        if not arrow:
            counts = Counter(filter(str.isalpha, left))
            right = "..." + "".join(sorted(label for label in counts if counts[label] == 1))
        result = _labels(right, max(hidden))
        known = set(result).intersection(label for labels in operands for label in labels)
        if list(map(len, operands)) == list(ranks) and len(known) == len(result):
            return operands, result
    raise ShapeError(f"the equation '{equation}' does not fit operands of ranks {list(ranks)}")


def _labels(term: str, hidden: int) -> Labels:
    before, ellipsis, after = term.partition("...")
    return (*before, *map(str, range(-hidden if ellipsis else 0, 0)), *after)
