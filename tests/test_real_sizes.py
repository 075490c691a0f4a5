"""Lowerings at the sizes of real models: right on the oldest runtimes, and of a sane size."""

import numpy as np
import pytest
from support import Live, check, compiled, ints, kinds, normal, single

from onnxc import LegalizationError

TARGETS = ["opencv-dnn@4.4.0", "opencv-dnn@4.5.4", "opencv-dnn@4.14.0", "barracuda@2.0.0"]


@pytest.mark.parametrize("target", TARGETS)
def test_embedding_of_30000_rows(target):
    tokens = Live(np.random.default_rng(0).integers(-30_000, 30_000, (1, 128)))
    result = check(target, *single("Gather", normal(30_000, 32), tokens))
    assert len(kinds(result)) < 80
    assert result.model.size < 1.1 * 30_000 * 32 * 4


@pytest.mark.parametrize("target", TARGETS)
def test_sampler_on_256_by_256(target):
    result = check(target, *single("GridSample", (1, 3, 256, 256), (1, 256, 256, 2)))
    assert len(kinds(result)) < 150
    assert result.model.size < 100_000


@pytest.mark.parametrize("target", TARGETS)
def test_top_300_of_8400_with_ties(target):
    scores = Live(np.round(normal(1, 8400), 2))
    result = check(target, *single("TopK", scores, ints(300), results=2))
    assert len(kinds(result)) < 1000
    assert result.model.size < 2_000_000


def test_a_lowering_past_the_budget_is_refused():
    model, _ = single("TopK", (1, 20_000), ints(20_000), results=2)
    with pytest.raises(LegalizationError, match="the budget is"):
        compiled("opencv-dnn@4.5.4", model)
