"""Padded outputs, cut to their counts so that they can be held to the source's."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from onnxc.dialects.onnx import Array
from onnxc.passes.driver.session import PaddedOutput
from onnxc.verification.seeded_sizes import at_sizes


class Overflow(NamedTuple):
    """In place of an output whose count says that it is not to be trusted."""

    bound: int


def padded_shapes(
    expected: Sequence[Array], padded: Sequence[PaddedOutput], sizes: Mapping[str, int]
) -> list[tuple[int, ...]]:
    """Of all outputs, the counts last."""
    shapes = [y.shape for y in expected]
    for each in padded:
        shapes[each.place] = at_sizes(each.shape, sizes)
    return shapes + [(1,)] * len(padded)


def unpadded(
    outputs: Sequence[Array], padded: Sequence[PaddedOutput], sizes: Mapping[str, int]
) -> list[Array | Overflow]:
    """An output or a count that is malformed stays as it is, and so fails to compare."""
    own = len(outputs) - len(padded)
    results: list[Array | Overflow] = list(outputs[:own])
    for each, count in zip(padded, outputs[own:], strict=True):
        y, shape = outputs[each.place], at_sizes(each.shape, sizes)
        (bound,) = at_sizes([each.bound], sizes)
        if count.size != 1 or y.size != math.prod(shape) or not count.item() >= 0:
            results[each.place] = np.full(y.size + 1, np.nan)
        elif count.item() > bound:
            results[each.place] = np.full(y.size + 1, np.nan) if each.exact else Overflow(bound)
        else:
            cut = [
                slice(int(count.item()) if axis in each.axes else None)
                for axis in range(len(shape))
            ]
            results[each.place] = y.reshape(shape)[tuple(cut)]
    return results
