"""Barracuda's declarations against recorded verdicts of the real runtime, which is seldom at hand.

When the draws or the spellings change, record again with both workers set:

    python -m onnxc.probing barracuda@2.0.0 barracuda@3.0.0 --count 8 \
        --ways written spelled --no-timings --record tests/recorded
"""

from functools import cache
from pathlib import Path

import pytest

from onnxc.dialects.barracuda import BARRACUDA
from onnxc.dialects.registry import resolve
from onnxc.probing import report
from onnxc.probing.bench import Bench, NotRecorded
from onnxc.probing.draws.table import DRAWS
from onnxc.probing.instances import draw_instances
from onnxc.probing.trials import trials

COUNT = 8
RECORDS = Path(__file__).with_name("recorded")


class CountingBench(Bench):
    missing = 0

    def failure(self, model, instance):
        try:
            return super().failure(model, instance)
        except NotRecorded:
            self.missing += 1
            raise


@cache
def instances():
    return draw_instances(DRAWS, COUNT)


@pytest.mark.parametrize("release", BARRACUDA.releases)
def test_the_declarations_hold_on_the_record(release):
    profile = resolve(f"barracuda@{release}")
    bench = CountingBench(None, RECORDS / f"{profile.name}.txt")
    made = list(trials(instances(), profile, bench, ("written", "spelled")))
    # A last bit may fall otherwise on another machine, and so change a model.
    assert bench.missing < len(made) / 50, "record again"
    assert report.faults(made) == []
    # No source has the dialect's own ops. tests/test_barracuda_backends.py runs those.
    unreached = report.unreached(made, profile)
    assert [d.kinds for d in unreached] == [("barracuda.Shape", "barracuda.Zero")]
