"""Models on which a walk, a polynomial or a table would grow without end.

None is timed: without its limit, each would take years or more memory than there is.
"""

import numpy as np
import onnx
import pytest
from support import assert_close, ints, normal, on_onnxruntime, parse

import onnxc
from onnxc import InputError, LegalizationError
from onnxc.passes.driver.narrowing import INTEGERS_AS_FLOATS

OLD = "opencv-dnn@4.5.4"
TARGETS = [OLD, "opencv-dnn@4.14.0", "opencv-dnn@5.1.0", "barracuda@3.0.0", "tflite"]
RESIDUAL = "t{i} = Tanh(x{i})  x{j} = Add(x{i}, t{i})"


def chain(length, step):
    return "\n".join(step.format(i=i, j=i + 1) for i in range(length))


def with_functions(graph, *functions):
    opsets = 'opset_import: ["": 17, "own": 1]'
    parts = [f'<domain: "own", {opsets}> {function}' for function in functions]
    return onnx.parser.parse_model("\n".join([f"<ir_version: 8, {opsets}> {graph}", *parts]))


def doubling_calls(depth):
    step = "f{i} (a) => (b) {{ t = own.f{j}(a)  b = own.f{j}(t) }}"
    return with_functions(
        "g (float[2] x) => (float[2] y) { n = Neg(x)  [top] y = own.f0(n) }",
        *chain(depth, step).splitlines(),
        f"f{depth} (a) => (b) {{ b = Sin(a) }}",
    )


def test_a_refusal_after_a_residual_chain_in_a_function():
    model = with_functions(
        "g (float[2,4] x) => (float[N,4] y) { r = Relu(x)  y = own.f(r) }",
        f"f (x0) => (b) {{ {chain(60, RESIDUAL)} b = Unique<axis = 0>(x60) }}",
    )
    with pytest.raises(LegalizationError, match="--outputs r\n"):
        onnxc.compile(model, OLD)


@pytest.mark.parametrize("target", TARGETS)
def test_a_residual_chain_with_a_free_batch(target):
    model = parse(f"g (float[N,4] x0) => (float[N,4] x100) {{ {chain(100, RESIDUAL)} }}")
    assert onnxc.compile(model, target, verify=False).node_count >= 200


def test_functions_that_each_call_the_next_twice():
    assert onnxc.compile(doubling_calls(5), "onnx@17").node_count == 1 + 2**5
    with pytest.raises(LegalizationError, match="f0 'top' .* more than 2,000,000 nodes"):
        onnxc.compile(doubling_calls(27), OLD)
    assert "f0 'top'" in onnxc.check(doubling_calls(27), OLD, verify=False).refusal


def test_a_function_that_calls_itself_twice():
    model = with_functions(
        "g (float[2] x) => (float[2] y) { [top] y = own.f(x) }",
        "f (a) => (b) { t = own.f(a)  b = own.f(t) }",
    )
    with pytest.raises(InputError, match="f '.*' is invalid: .* nested more than 32 deep"):
        onnxc.compile(model, OLD)


def test_loops_inside_loops():
    body = "r0 = Identity(v0)"
    for i in range(8):
        body = f"""r{i + 1} = Loop(n, , v{i + 1}) <body = b (int64 i{i}, bool c{i}, float[2] v{i})
            => (bool d{i}, float[2] r{i}) {{ d{i} = Identity(c{i})  {body} }}>"""
    model = parse(f"g (float[2] v8) => (float[2] r8) {{ {body} }}", n=np.int64(100))
    with pytest.raises(LegalizationError, match="Loop 'r.' .* more than 100,000 nodes"):
        onnxc.compile(model, OLD)


@pytest.mark.parametrize(
    "step",
    [
        "x{j} = Mul(x{i}, x{i})",
        "t{i} = Add(x{i}, m)  x{j} = Mul(t{i}, x{i})",
        "t{i} = Div(x{i}, m)  x{j} = Add(t{i}, x{i})",
        "t{i} = Sub(m, x{i})  u{i} = Abs(t{i})  x{j} = Min(u{i}, x{i})",
        "t{i} = Add(x{i}, x{i})  x{j} = Add(t{i}, t{i})",
        "t{i} = Tile(x{i}, nine)  u{i} = ReduceProd(t{i})  x{j} = Add(u{i}, x{i})",
    ],
)
def test_arithmetic_that_doubles_a_polynomial_is_left_to_the_runtime(step):
    text = f"""g (float[N,3,M] x) => (int64[3] x40) {{
        x0 = Shape(x)  m = Shape<start=2>(x)  {chain(40, step)} }}"""
    model = parse(text, nine=ints(9))
    result = onnxc.compile(model, "onnx@18", verify=False).model
    for shape in ((1, 3, 1), (3, 3, 2)):
        feeds = {"x": normal(*shape)}
        assert_close(on_onnxruntime(result, feeds), on_onnxruntime(model, feeds))
    in_floats = onnxc.compile(model, OLD, verify=False).approximations.values()
    assert any(INTEGERS_AS_FLOATS in bound for bound in in_floats)


def test_no_size_is_drawn_at_which_a_tensor_is_huge():
    nodes = chain(40, "x{j} = Concat<axis=0>(x{i}, x{i})")
    found = onnxc.compile(parse(f"g (float[N] x0) => (float[M] x40) {{ {nodes} }}"), "onnx@18")
    assert "too large to draw" in found.verification.warnings[0]


def huge(nodes, size):
    text = f"g (float[1] x) => (float[N] y) {{ {nodes} }}"
    scalars = dict(zero=np.int64(0), one=np.int64(1), n=np.int64(size))
    return parse(text, 20, sizes=ints(size), pair=(2,), **scalars)


TABLES = [
    "[huge] r = Range(zero, n, one)  c = Cast<to=1>(r)  y = Add(x, c)",
    "[huge] w = HannWindow(n)  y = Mul(x, w)",
    "i = Cast<to=7>(x)  [huge] y = OneHot(i, n, pair)",
    '[huge] y = Resize<mode="linear">(x, , , sizes)',
]
COPIES = ["[huge] y = Tile(x, sizes)", "[huge] y = Expand(x, sizes)"]


@pytest.mark.parametrize("nodes", [*TABLES, *COPIES])
def test_a_tensor_past_the_limit(nodes):
    with pytest.raises(LegalizationError, match="'huge' .* the limit is 8,589,934,592 elements"):
        onnxc.compile(huge(nodes, 2**40), "tflite")


@pytest.mark.parametrize("nodes", TABLES)
def test_a_table_past_the_budget(nodes):
    with pytest.raises(LegalizationError, match="the budget is 67,108,864\n.* 'huge'"):
        onnxc.compile(huge(nodes, 2**33), OLD)


def test_a_range_past_the_budget_needs_a_release_that_computes_it():
    assert onnxc.compile(huge(TABLES[0], 2**32), "opencv-dnn", verify=False).size < 10_000


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("nodes", COPIES)
def test_a_huge_copy_needs_no_table(nodes, target):
    result = onnxc.compile(huge(nodes, 2**32), target)
    assert result.size < 10_000 and "too large" in result.verification.warnings[0]


@pytest.mark.parametrize("target", ["opencv-dnn@4.14.0", "barracuda@3.0.0"])
def test_a_huge_constant_is_not_built_in_parts(target):
    text = "g (float[65536,65536] x) => (float[N,N] y) { [huge] e = EyeLike(x)  y = Mul(x, e) }"
    with pytest.raises(LegalizationError, match="the budget is .*\n  EyeLike 'huge'"):
        onnxc.compile(parse(text), target)


def test_a_huge_sequence():
    text = """g (float[1000000000] x) => (float[1] y) {
        [huge] s = SplitToSequence(x)  y = SequenceAt(s, zero) }"""
    with pytest.raises(LegalizationError, match="'huge' .* more than 100,000 tensors"):
        onnxc.compile(parse(text, zero=np.int64(0)), "tflite")
