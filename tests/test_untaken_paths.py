"""A branch that is not taken, or a trip after the last, neither throws nor leaks."""

import numpy as np
import pytest
from support import check_runs, ints, normal, parse

TARGETS = ["opencv-dnn@4.4.0", "opencv-dnn@4.14.0", "opencv-dnn@5.1.0", "tflite"]
RISKS = {
    "division": "q = Div(hundred, n) f = Cast<to=1>(q)",
    "remainder": "q = Mod(hundred, n) f = Cast<to=1>(q)",
    "index": "i = Sub(n, one) f = Gather(table, i)",
    "logarithm": "c = Cast<to=1>(n) f = Log(c)",
    "index from a NaN": "c = Cast<to=1>(n) r = Sqrt(c) i = Cast<to=7>(r) f = Gather(table, i)",
}
NUMBERS = dict(hundred=ints(100), one=ints(1), zero=ints(0), table=np.float32([2, 3, 5]))


def runs(*counts):
    return [{"n": ints(n), "x": normal(1, 3)} for n in counts]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("risk", RISKS)
def test_branch(target, risk):
    text = f"""g (int64[1] n, float[1,3] x) => (float[1,3] y) {{
        safe = Greater(n, zero)
        y = If(safe) <then_branch = a () => (float[1,3] u) {{ {RISKS[risk]} u = Add(x, f) }},
                      else_branch = b () => (float[1,3] v) {{ v = Neg(x) }}> }}"""
    check_runs(target, parse(text, 13, **NUMBERS), runs(3, 0, -7, 1))


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "row",
    ["r = Gather(table, trip)", "a = Add(trip, zero) z = Add(trip, one) r = Slice(table, a, z)"],
)
def test_loop_that_stops_before_its_table_ends(target, row):
    text = f"""g (int64[1] n, float[1,3] x) => (float[1,3] y) {{
        most = Min(n, six)
        y = Loop(most, yes, x) <body = b (int64 trip, bool go, float[1,3] t)
            => (bool again, float[1,3] u) {{ {row} u = Mul(t, r) again = Less(trip, two) }}> }}"""
    numbers = NUMBERS | dict(six=ints(6), two=np.int64(2), yes=np.array(True))
    check_runs(target, parse(text, 13, **numbers), runs(9, 0, 2))


@pytest.mark.parametrize("target", TARGETS)
def test_places_that_a_mask_leaves_out_leak_no_nan(target):
    text = """g (float[2,3,4] x) => (float[] y) <float zero = {0}>
        { mask = Greater(x, zero)  found = NonZero(mask)  places = Transpose(found)
          picked = GatherND(x, places)  logs = Log(picked)  y = ScatterND(x, places, logs) }"""
    x = np.linspace(-3, 3, 24, dtype=np.float32).reshape(2, 3, 4)
    result = check_runs(target, parse(text, 17), [{"x": x}, {"x": -abs(x)}])
    assert "NonZero" not in [node.op_type for node in result.model.to_proto().graph.node]


@pytest.mark.parametrize("release", ["4.6.0", "4.7.0"])
def test_a_branch_at_a_free_batch_where_there_is_no_where(release):
    text = """g (float[b,5,2] x, int64 n) => (float[b,5,2] y) <int64 zero = {0}> {
        positive = Greater(n, zero)
        y = If(positive) <
            then_branch = t () => (z) { c = Cast<to=1>(n)  f = Log(c)  z = Add(x, f) },
            else_branch = e () => (w) { w = Neg(x) }> }"""
    feeds = [{"x": normal(b, 5, 2), "n": np.array(n)} for b, n in ((1, -2), (3, 4), (2, -1))]
    check_runs(f"opencv-dnn@{release}", parse(text, 13), feeds)
