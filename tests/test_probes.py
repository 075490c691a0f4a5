"""A seeded slice of `make probe`. Barracuda's is held to recorded verdicts in a file of its own."""

from functools import cache

import pytest

from onnxc.dialects import conditions as c
from onnxc.dialects.costs import Work
from onnxc.dialects.opencv import OPENCV
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile, Target
from onnxc.probing import report, timing
from onnxc.probing.bench import Bench, runner_for
from onnxc.probing.coverage import reaching_trials
from onnxc.probing.draws.table import DRAWS
from onnxc.probing.instances import draw_instance, draw_instances
from onnxc.probing.regions import pure_regions
from onnxc.probing.trials import trials

RELEASES = [f"opencv-dnn@{release}" for release in OPENCV.releases]


@cache
def instances():
    return draw_instances(DRAWS, 3)


@pytest.mark.parametrize("target", [*RELEASES, "tf", "tflite", "tfl@2.3", "tfl@2.14"])
def test_every_form_and_reading_is_exercised_and_none_is_at_fault(target):
    profile = resolve(target)
    with runner_for(profile) as runner:
        bench, made = Bench(runner), []
        if target in RELEASES:  # a model takes TensorFlow seconds to load
            turn = RELEASES.index(target)  # neighbouring releases take different instances
            some, few = instances()[turn % 5 :: 5], instances()[turn :: len(RELEASES)]
            made += trials(some, profile, bench, ("written", "spelled"), only_claims=True)
            made += trials(few, profile, bench, ("compiled",))
        elif profile.target.format:
            made += trials(instances()[target == "tfl@2.3" :: 2], profile, bench, ("compiled",))
        made += reaching_trials(profile, bench, made)
    assert report.faults(made) == []
    assert [report.described(d) for d in report.unreached(made, profile)] == []


def test_a_false_form_a_narrow_one_and_an_idle_one_are_all_reported():
    target = Target("trial", opset=13, runtime="opencv-dnn")
    target.form("Softplus")  # it overflows
    target.form("Relu", when=c.rank(2))
    target.form("Tanh", when=c.rank(9))
    profile = Profile(target, (), target.name)
    with runner_for(resolve("opencv-dnn@4.14.0")) as runner:
        drawn = draw_instances(("Softplus", "Relu", "Tanh"), 60)
        made = list(trials(drawn, profile, Bench(runner), ("spelled",)))
    assert any(fault.startswith("Softplus:") for fault in report.faults(made))
    assert any(region.startswith("Relu as spelled") for region in report.regions_to_widen(made))
    assert [declared.kinds for declared in report.unreached(made, profile)] == [("Tanh",)]


def test_an_instance_is_the_same_each_time():
    assert draw_instance("Conv", 5).model == draw_instance("Conv", 5).model
    assert draw_instance("Conv", 5).model != draw_instance("Conv", 6).model


def test_a_region_holds_no_sample_from_outside():
    inside = [frozenset({"float", f"rank {n}"}) for n in (2, 3, 4)]
    outside = [frozenset({"float", "rank 2", "free"}), frozenset({"int", "rank 3"})]
    (region,) = pure_regions(inside, outside, least=3)
    assert region.samples == 3 and "not free" in region.terms and len(region.terms) == 2


def test_prices_are_recovered_from_their_timings():
    works = [Work(1, 10**n, 0, 10 ** (7 - n), 0) for n in range(2, 7)]
    samples = [(work, 8000 + 2 * work.written + 0.5 * work.products) for work in works]
    price = timing.fitted(samples).work
    assert (price.written, price.products) == (2, 0.5)


def test_no_draw_aborts_onnxruntime():
    """One of these tries a Resize after a Squeeze of a free size."""
    assert len(draw_instances(["Squeeze"], 40, 9000)) >= 40
