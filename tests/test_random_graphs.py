"""Random graphs on every real runtime. `make fuzz` draws many more, from fresh seeds."""

import os
import random
from collections import Counter
from functools import cache

import pytest
from random_graphs import random_graph, varied_graph
from support import assert_close, check_runs, on_onnxruntime, run

import onnxc
from onnxc.checking.declared import declared_findings
from onnxc.compilation import Source
from onnxc.dialects.opencv import OPENCV
from onnxc.dialects.registry import resolve
from onnxc.files.reader import load_model
from onnxc.runtimes.process import RuntimeFailure

LONG_RUN = int(os.environ.get("ONNXC_FUZZ_GRAPHS", "0"))
FIRST_SEED = int(os.environ.get("ONNXC_FUZZ_SEED", "0"))
RUNS = [(f"opencv-dnn@{release}", None) for release in OPENCV.releases]
RUNS += [("opencv-dnn@4.4.0+", f"opencv-dnn@{release}") for release in ("4.4.0", "4.14.0", "5.1.0")]
# The bare target may give a result that says it needs 3.0.0.
RUNS += [("barracuda", "onnxruntime"), ("barracuda@2.0.0+", "barracuda@2.0.0")]
RUNS += [("barracuda", "barracuda@3.0.0")]
RUNS += [
    ("tf", None),
    ("tflite", None),
    ("tfl@2.3", None),
    ("tfl@2.14", None),
    ("onnx@11", None),
    ("core", None),
]


@cache
def graph(seed, wide_integers):
    return varied_graph(random.Random(seed), wide_integers)


def has_free_sizes(model):
    return any(dim.dim_param for x in model.graph.input for dim in x.type.tensor_type.shape.dim)


def outcome(target, on, model, runs, pinned):
    """`pass`, `refused`, or how the promise was broken. All runs are on one loaded model."""
    shapes = {name: x.shape for name, x in runs[0].items()} if pinned else None
    try:
        check_runs(target, model, runs[:2] if pinned else runs, on=on, input_shapes=shapes)
    except onnxc.LegalizationError:
        return "refused"
    except (AssertionError, RuntimeFailure) as failure:
        return f"broken: {failure}"
    return "pass"


@pytest.mark.parametrize(("target", "on"), RUNS)
def test_random_graphs_compute_the_same_or_are_refused(target, on):
    count = (LONG_RUN or 14) * (3 if target in ("tf", "tflite") else 10) // 10
    first = FIRST_SEED + (0 if LONG_RUN else RUNS.index((target, on)) * count)
    wide_integers = target != "core" and resolve(target).has_integers
    tally, broken = Counter(), []
    for seed in range(first, first + count):
        model, runs = graph(seed, wide_integers)
        for pinned in (True, False)[: 1 + has_free_sizes(model)]:
            found = outcome(target, on, model, runs, pinned)
            tally[pinned, found == "pass"] += 1
            if found not in ("pass", "refused"):
                broken.append(f"seed {seed}, {'pinned' if pinned else 'free'}, {found}")
    for pinned in (True, False):
        passed, total = tally[pinned, True], tally[pinned, True] + tally[pinned, False]
        print(f"{target} on {on or 'itself'}, {'pinned' if pinned else 'free'}: {passed}/{total}")
    assert broken == []
    assert tally[True, True] >= (0.97 if LONG_RUN else 0.75) * count


@cache
def plain_graph(seed):
    return random_graph(random.Random(seed))


@pytest.mark.parametrize("release", OPENCV.releases)
def test_a_source_that_check_accepts_runs_as_it_is(release):
    target = f"opencv-dnn@{release}"
    accepted = [
        (model, feeds)
        for model, feeds in map(plain_graph, range(200))
        if not declared_findings(Source(load_model(model)), resolve(target))
    ]
    assert accepted
    for model, feeds in accepted:
        want = on_onnxruntime(model, feeds)
        assert_close(run(target, model, feeds, [x.shape for x in want]), want)
