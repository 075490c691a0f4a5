"""Random graphs on every real runtime. `make fuzz` draws many more, from fresh seeds."""

import os
import random
from functools import cache

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from random_graphs import random_graph
from support import assert_close, check, on_onnxruntime, run

import onnxc
from onnxc.dialects.opencv import OPENCV

LONG_RUN = int(os.environ.get("ONNXC_FUZZ_GRAPHS", "0"))
RUNS = [(f"opencv-dnn@{release}", None) for release in OPENCV.releases]
RUNS += [("opencv-dnn", f"opencv-dnn@{OPENCV.releases[end]}") for end in (0, -1)]
RUNS += [("barracuda", on) for on in ("onnxruntime", "barracuda@2.0.0", "barracuda@3.0.0")]
RUNS += [("tf", None), ("tflite", None), ("onnx@11", None), ("core", None)]


@cache
def graph(seed):
    return random_graph(random.Random(seed))


@pytest.mark.parametrize(("target", "on"), RUNS)
def test_random_graph_computes_the_same(target, on):
    count = LONG_RUN or 60

    # A seed is the whole example, so there is nothing to shrink.
    @settings(
        max_examples=count // 7 if target.startswith("tf") else count,
        derandomize=not LONG_RUN,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.integers(0, 2**32))
    def holds(seed):
        check(target, *graph(seed), on=on)

    holds()


@pytest.mark.parametrize("release", OPENCV.releases)
def test_a_source_that_check_accepts_runs_as_it_is(release):
    target = f"opencv-dnn@{release}"
    accepted = [graph(seed) for seed in range(200) if onnxc.check(graph(seed)[0], target).ok]
    assert accepted
    for model, feeds in accepted:
        want = on_onnxruntime(model, feeds)
        assert_close(run(target, model, feeds, [x.shape for x in want]), want)
