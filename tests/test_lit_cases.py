"""Everything that changes a graph has lit cases, and each change in them keeps the numbers.

A case may narrow its seeded inputs with `floats = "0.1 to 0.9"` or `integers = "0 to 2"`. It may
also name the `opset` to write, and `oracle = "reference"` where onnxruntime has no kernel.

A rewrite that takes every op of its kinds has no near miss, and says `declines = "never"` instead,
or `declines = "on float64 targets"` where the target alone decides.
"""

import ast
import inspect

import numpy as np
import pytest
from lit_cases import LIT_TESTS, cases_in
from onnx.reference import ReferenceEvaluator
from support import assert_close, on_onnxruntime

from onnxc.dialects.errors import Decline, LegalizationError
from onnxc.dialects.onnx import F64, is_float
from onnxc.dialects.onnx.dims import substitute
from onnxc.dialects.onnx.ir import inputs_of, walk
from onnxc.dialects.registry import levels, resolve, targets
from onnxc.dialects.target import Profile, Target
from onnxc.emitting.model import emit_standard
from onnxc.passes import apply_rewrite
from onnxc.passes.driver.rewrite import REWRITES, attempt
from onnxc.passes.driver.session import PASSES, Session
from onnxc.pipelines.ir_text import print_ir
from onnxc.verification.subgraphs import in_standard_ops

CASES = [
    case for path in sorted(LIT_TESTS.rglob("*.mlir")) for case in cases_in(path) if case.outcome
]
WITHOUT_NEAR_MISS = [case for case in CASES if "declines" in case.attributes]
BUILT_IN_LEVELS = levels()  # before any test loads a plugin
FREE_SIZE = 4
SEEDS = range(3)


def each(outcome, refuses=False, of=None):
    chosen = [case for case in CASES if (case.outcome, case.run.refuses) == (outcome, refuses)]
    chosen = [case for case in chosen if of in (None, case.subject[0])]
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case.subject[1])


def lacking(key, names, cases=CASES):
    present = {(*case.subject, case.outcome) for case in cases}
    present |= {(*case.subject, "stays") for case in WITHOUT_NEAR_MISS}
    wanted = [(name, outcome) for name in names for outcome in ("fires", "stays")]
    return [pair for pair in wanted if (key, *pair) not in present]


def is_built_in(declared):
    """Other tests load plugins into this process."""
    return declared.__module__.startswith("onnxc.")


def seeded(case, value, rng):
    def bounds(key, default):
        return map(float, case.attributes.get(key, default).split(" to "))

    shape = [substitute(dim, lambda _: FREE_SIZE) for dim in value.shape]
    if is_float(value.dtype):
        return np.asarray(rng.uniform(*bounds("floats", "-4 to 4"), shape)).astype(value.dtype)
    low, high = (0, 1) if value.dtype == bool else map(int, bounds("integers", "-9 to 9"))
    low = max(low, 0) if value.dtype.kind == "u" else low
    return np.asarray(rng.integers(low, high, shape, endpoint=True)).astype(value.dtype)


def seeded_inputs(case, module, seed):
    rng = np.random.default_rng(seed)
    return [seeded(case, op.result, rng) for op in inputs_of(module.body.block)]


def computed(case, module, inputs):
    """A pass may have changed the name, rank or element type of an input, or added noise."""
    graph, feeds = in_standard_ops(module.body.block), {}
    noise = (op.result.shape for op in inputs_of(graph)[len(inputs) :])
    inputs = [*inputs, *map(np.random.default_rng(0).random, noise)]
    for op, x in zip(inputs_of(graph), inputs, strict=True):
        fitted = x.reshape(op.result.shape) if op.result.is_static else x
        feeds[op.attrs["name"]] = fitted.astype(op.result.dtype)
    model = emit_standard(graph, int(case.attributes.get("opset", 21))).to_proto()
    if case.attributes.get("oracle") == "reference":
        return [np.asarray(y) for y in ReferenceEvaluator(model).run(None, feeds)]
    return on_onnxruntime(model, feeds)


def text_of(module):
    return print_ir(module, locations=False)


def test_every_rewrite_has_both_cases():
    assert not lacking("rewrite", [n for n, r in REWRITES.items() if is_built_in(r.function)])


def test_every_pass_has_both_cases():
    tested_by_name = ("separate-hazards",)  # as each hazard
    names = [n for n, cls in PASSES.items() if is_built_in(cls) and n not in tested_by_name]
    assert not lacking("pass", names)


@pytest.mark.parametrize("target", targets(), ids=lambda target: target.name)
def test_every_hazard_has_both_cases(target):
    own = [case for case in CASES if case.run.target and resolve(case.run.target).target is target]
    assert not lacking("hazard", [hazard.name for hazard in target.hazards], own)


def test_every_case_fires_or_stays():
    assert {case.outcome for case in CASES} == {"fires", "stays"}


@each("fires")
def test_change_keeps_the_numbers(case):
    before, (after, session) = case.before(), case.after()
    assert text_of(after) != text_of(before)
    key, name = case.subject
    assert key != "hazard" or name in {applied for _, applied in session.applied}
    for seed in SEEDS:
        inputs = seeded_inputs(case, before, seed)
        want = computed(case, before, inputs)
        assert not any(y.dtype.kind == "f" and np.isnan(y).any() for y in want), "narrow `floats`"
        assert_close(computed(case, after, inputs), want)


@each("fires", refuses=True)
def test_refusal(case):
    with pytest.raises(LegalizationError):
        case.after()


@each("stays")
def test_near_miss_stays(case):
    assert text_of(case.after()[0]) == text_of(case.before())


@each("stays", of="rewrite")
def test_near_miss_reaches_its_rewrite_which_declines(case, monkeypatch):
    answers = []

    def watched(*arguments):
        try:
            answers.append(attempt(*arguments))
        except Decline:
            answers.append(None)
            raise
        return answers[-1]

    monkeypatch.setattr(apply_rewrite, "attempt", watched)
    case.after()
    assert answers, "it has no op of a kind that its rewrite takes"
    assert all(answer is None for answer in answers)


@each("stays", of="hazard")
def test_near_miss_reaches_its_hazard(case):
    hazards = [h for h in resolve(case.run.target).hazards if h.name == case.subject[1]]
    kinds = {op.kind for op in walk(case.before().body.block)}
    assert any(not hazard.kinds or kinds & set(hazard.kinds) for hazard in hazards)


def is_guard(node):
    if isinstance(node, ast.Return):
        value = node.value
        branches = (value.body, value.orelse) if isinstance(value, ast.IfExp) else (value,)
        return any(branch is None or ast.unparse(branch) == "None" for branch in branches)
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    return isinstance(node, ast.Raise) or called in ("require", "static", "b.afford")


@pytest.mark.parametrize("case", WITHOUT_NEAR_MISS, ids=lambda case: case.subject[1])
def test_a_rewrite_with_no_near_miss_can_have_none(case):
    rewrite = REWRITES[case.subject[1]]
    guards = sum(map(is_guard, ast.walk(ast.parse(inspect.getsource(rewrite.function)))))
    assert guards == {"never": 0, "on float64 targets": 1}[case.attributes["declines"]]
    assert not any((other.subject, other.outcome) == (case.subject, "stays") for other in CASES)
    if guards:
        module, wide = case.before(), Target("wide", opset=18, preferred_type=F64)
        apply_rewrite.ApplyRewrite().apply(Session(Profile(wide, (), wide.name)), module)
        assert text_of(module) == text_of(case.before())


def test_every_named_pipeline_has_cases():
    tested = {case.attributes.get("pipeline") for case in CASES} - {None}
    built_in = {f"legalize-for-{target.dialect}" for target in BUILT_IN_LEVELS}
    assert tested == built_in
