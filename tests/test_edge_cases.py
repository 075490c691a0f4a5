"""Valid models at the edges: integers that wrap round, infinite masks, and empty tensors."""

import numpy as np
import pytest
from support import Live, check, ints, single

from onnxc.dialects.errors import LegalizationError

TARGETS = ["opencv-dnn@4.5.4", "opencv-dnn@4.14.0", "opencv-dnn@5.1.0", "barracuda@2.0.0"]
pytestmark = pytest.mark.parametrize("target", TARGETS)


@pytest.mark.parametrize("dtype", [np.uint8, np.int8])
@pytest.mark.parametrize("kind", ["Add", "Sub", "Mul"])
def test_8_bit_arithmetic_wraps_round(target, kind, dtype):
    x, y = ints(1, 200, 127, 255, 128).astype(dtype), ints(5, 100, 3, 255, 1).astype(dtype)
    check(target, *single(kind, Live(x), Live(y)))


@pytest.mark.parametrize("pads", [(0, -4, 0, 4), (0, 4, 0, -5)])
def test_pad_may_cut_more_than_the_data(target, pads):
    check(target, *single("Pad", (2, 3), ints(*pads), np.float32(7)))


@pytest.mark.parametrize("rows", [3, 300])
def test_gather_keeps_the_infinities_of_a_table_apart(target, rows):
    table = np.arange(rows * 2, dtype=np.float32).reshape(rows, 2)
    table[0, 1], table[2, 0] = -np.inf, np.inf
    check(target, *single("Gather", table, Live(ints(0, 1, 2))))


def test_an_empty_output_is_right_or_refused(target):
    model, feeds = single("Slice", (2, 2), ints(1), ints(1))
    if target == "opencv-dnn@5.1.0":
        check(target, model, feeds)
    else:
        with pytest.raises(LegalizationError, match="empty"):
            check(target, model, feeds)


@pytest.mark.parametrize("dtype", [np.uint8, np.int8])
@pytest.mark.parametrize("kind", ["Max", "Min", "Less", "Greater", "Equal"])
@pytest.mark.parametrize("is_live", [False, True])
def test_8_bit_order_does_not_wrap_round(target, kind, dtype, is_live):
    x, y = ints(1, 200, 127, 255, 128).astype(dtype), ints(5, 100, 128, 255, 1).astype(dtype)
    model, feeds = single(kind, Live(x), Live(y) if is_live else y)
    check(target, model, feeds)
    if target.startswith("opencv"):
        check("opencv-dnn@4.4.0+", model, feeds, on=target)
