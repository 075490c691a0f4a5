""".tflite files, on LiteRT and on tflite-runtime."""

import json
from pathlib import Path

import numpy as np
import pytest
import tflite
from commands import classifier, onnxc, saved, spawn
from support import (
    assert_close,
    check,
    check_runs,
    ints,
    normal,
    on_onnxruntime,
    parse,
    results_of,
    runner,
)

import onnxc as api
from onnxc.dialects.onnx import F32
from onnxc.dialects.tfl import builtins
from onnxc.dialects.tfl.file import _Writer
from onnxc.dialects.tfl.operators import Subgraph, Tensor
from onnxc.runtimes.environments import find_runtime

RELEASES = ["tfl@2.3", "tfl@2.14"]
both = pytest.mark.parametrize("target", RELEASES)
NET = """g (float[n,3,h,w] x) => (y) {
    a = Conv<pads = [1,1,1,1], strides = [2,2]>(x, w1, b1) b = Relu(a)
    c = Conv<pads = [1,1,1,1], group = 4>(b, w2) d = Clip(c, zero, six) e = Add(d, b)
    f = ConvTranspose<strides = [2,2]>(e, w3) g = GlobalAveragePool(f) h = Flatten(g)
    i = Gemm(h, w4, b1) y = Relu(i)
}"""
WEIGHTS = {"w1": (4, 3, 3, 3), "b1": (4,), "w2": (4, 1, 3, 3), "w3": (4, 4, 2, 2), "w4": (4, 4)}


def net():
    return parse(NET, zero=np.float32(0), six=np.float32(6), **WEIGHTS)


def operators(compilation):
    return [node.op_type for node in compilation.model.proto.graph.node]


@pytest.mark.parametrize(
    ("target", "output", "is_flatbuffer"),
    [
        ("tflite", "out.tflite", True),
        ("litert", "OUT.TFLITE", True),
        ("litert@2.14", "out.bin", True),
        ("tflite", "out.onnx", False),
        ("litert", "out.onnx", False),
    ],
)
def test_the_suffix_or_a_release_selects_the_flatbuffer(target, output, is_flatbuffer, folder):
    assert onnxc("-t", target, saved(classifier()), "-o", output, "--no-verify").code == 0
    assert (Path(output).read_bytes()[4:8] == b"TFL3") == is_flatbuffer


def test_the_printed_lines_call_the_verified_file(folder):
    python = find_runtime("litert", "2.3", install=True).command[0]
    model = classifier()
    model.graph.input[0].name = model.graph.node[0].input[0] = "it's/x:0"
    flags = "-o", "out.tflite", "--require-runtime", "--report=r.json", "--report=r.html"
    assert onnxc("-t", "tflite", saved(model), *flags).code == 0
    np.save("x.npy", x := normal(1, 3, 6, 6))
    start = "import numpy; path, in0 = 'out.tflite', numpy.load('x.npy')"
    lines = [
        start,
        *json.loads(Path("r.json").read_text())["usage"],
        "numpy.save('y', results['y'])",
    ]
    assert spawn(python, "-c", "\n".join(lines)).code == 0
    assert_close([np.load("y.npy")], on_onnxruntime(model, {"it's/x:0": x}))


@both
def test_layers_take_in_their_activations_and_sizes_stay_free(target):
    runs = [{"x": normal(*shape)} for shape in ((1, 3, 8, 8), (2, 3, 5, 12), (1, 3, 1, 1))]
    found = operators(check_runs(target, net(), runs))
    assert found.count("TRANSPOSE") == 1 and not {"RELU", "RELU6"} & {*found}
    assert found[-1] == "FULLY_CONNECTED"


def test_the_file_is_reproducible_aligned_and_named_as_the_source(tmp_path):
    first, second = (tmp_path / f"{name}.tflite" for name in "ab")
    for path in (first, second):
        api.compile(net(), "tflite", output=path, verify=False)
    content = first.read_bytes()
    assert content == second.read_bytes()
    model, start = tflite.Model.GetRootAs(content), np.frombuffer(content, np.uint8).ctypes.data
    places = [model.Buffers(i).DataAsNumpy().ctypes.data for i in range(1, model.BuffersLength())]
    assert places and all((place - start) % 16 == 0 for place in places)
    graph = model.Subgraphs(0)
    x, y = graph.Tensors(graph.Inputs(0)), graph.Tensors(graph.Outputs(0))
    assert (x.Name(), y.Name(), [*x.ShapeSignatureAsNumpy()]) == (b"x", b"y", [-1, 3, -1, -1])


def test_it_has_no_model_proto():
    with pytest.raises(api.InputError, match="save it as a .tflite"):
        api.compile(net(), "tfl", verify=False).model.ByteSize()


@both
def test_outputs_that_are_inputs_constants_or_one_another(target):
    text = (
        "g (float[2] x) => (a, b, c, d) { a = Identity(x) b = Identity(k) c = Neg(x) d = Neg(x) }"
    )
    check(target, parse(text, k=(3,)))


@both
def test_if_and_loop_stay_and_read_outer_values_and_sizes(target):
    text = """g (float[n,2] x, int64 trips, bool flag) => (y) {
        e = Exp(x)
        y = Loop(trips, yes, x) <body = b (int64 i, bool c, float[n,2] v) => (d, float[n,2] u) {
            d = Identity(c)
            u = If(flag) <
                then_branch = t () => (float[n,2] p) { p = Add(v, e) },
                else_branch = f () => (float[n,2] q) {
                    s = Size(x) m = Cast<to = 1>(s) q = Mul(v, m)
                }
            >
        }>
    }"""
    runs = [
        {"x": normal(n, 2), "trips": np.array(trips), "flag": np.array(flag)}
        for n, trips, flag in ((3, 4, True), (1, 2, False), (5, 0, True), (2, 3, False))
    ]
    assert {"IF", "WHILE"} <= {*operators(check_runs(target, parse(text, yes=np.True_), runs))}


@both
def test_a_recurrence_over_a_free_length_is_a_loop(target):
    text = 'g (float[t,1,3] x) => (y) { y = GRU<hidden_size = 2, direction = "reverse">(x, w, r) }'
    runs = [{"x": normal(steps, 1, 3)} for steps in (4, 1, 9)]
    assert "WHILE" in operators(check_runs(target, parse(text, w=(1, 6, 3), r=(1, 6, 2)), runs))


@both
def test_a_free_pad_may_be_negative(target):
    text = """g (float[n] x) => (y) {
        s = Shape(x) more = Sub(five, s) pads = Concat<axis = 0>(more, one) y = Pad(x, pads)
    }"""
    check_runs(target, parse(text, five=ints(5), one=ints(1)), [{"x": normal(n)} for n in (3, 8)])


def test_the_summary_names_what_a_delegate_leaves():
    model = parse("g (float[2,3] x) => (y) { y = ArgMax(x) }")
    assert (
        "# XNNPACK leaves to the CPU: 1 ARG_MAX" in api.compile(model, "tfl", verify=False).usage[3]
    )


@pytest.mark.parametrize("release", ["2.3", "2.14"])
def test_without_xnnpack(release, folder):
    find_runtime("litert", release, install=True)
    flags = f"--target=litert@{release}", saved(net()), "-o", "out.tflite", "--require-runtime"
    assert spawn("onnxc", *flags, LITERT_XNNPACK="0").code == 0


@pytest.mark.parametrize("target", ["tfl@2.3", "onnx@13"])
def test_images_can_be_channels_last_at_the_edges_too(target):
    text = """g (float[n,3,h,w] x, float[1,5,5,3] last) => (y, z) {
        y = Conv(x, k) first = Transpose<perm = [0,3,1,2]>(last) c = Conv(first, k)
        z = Transpose<perm = [0,2,3,1]>(c)
    }"""
    model, x, last = parse(text, k=(4, 3, 2, 2)), normal(2, 3, 5, 7), normal(1, 5, 5, 3)
    result = api.compile(model, target, layout="nhwc", input_shapes={"x": (None, 5, 7, 3)})
    assert [line.split()[1] for line in result.usage if "channels last" in line] == ["'x'", "'y'"]
    assert result.inputs[0].shape == ("n", 5, 7, 3)
    assert "TRANSPOSE" not in operators(result.compilation)
    y, z = on_onnxruntime(model, {"x": x, "last": last})
    feeds, want = {"x": np.moveaxis(x, 1, 3), "last": last}, [np.moveaxis(y, 1, 3), z]
    assert_close(results_of(target, result.compilation, feeds, want), want)


@both
def test_a_long_recurrence_is_a_loop_over_blocks_of_steps(target):
    text = """g (float[503,2,3] x, int32[2] n) => (y, last) {
        y, last = GRU<hidden_size = 4, direction = "bidirectional">(x, w, r, , n)
    }"""
    model = parse(text, w=(2, 12, 3), r=normal(2, 12, 4) / 4)
    compilation = check(target, model, {"x": normal(503, 2, 3), "n": np.int32([503, 77])})
    assert "WHILE" in (found := operators(compilation)) and len(found) < 1500


def test_a_model_past_2_gb_is_refused():
    weights = Tensor(F32, (2**29,), np.broadcast_to(np.float32(1), 2**29))
    graph = Subgraph()
    graph.outputs.append(graph.add("NEG", [weights], F32, weights.shape))
    with pytest.raises(api.LegalizationError, match="one .tflite file holds 2 GB"):
        _Writer([graph])


def test_check_says_that_the_source_needs_compiling(folder):
    runner(RELEASES[0])
    found = api.check(net(), "litert@2.3")
    assert not found.ok and found.compiles_for == "tfl@2.3"
    api.compile(net(), "tflite", output="out.tflite", verify=False)
    done = onnxc("-t", "litert@2.3", "--check", "out.tflite")
    assert done.code == 2 and "TFLite" in done.err


def test_a_mismatch_names_its_node_and_saves_a_small_file(folder, monkeypatch):
    runner(RELEASES[0])
    monkeypatch.setitem(builtins._PLAIN, "Sin", "COS")
    model = parse("g (float[2,3] x) => (y) { a = Exp(x) [wave] b = Sin(a) y = Abs(b) }")
    with pytest.raises(api.Mismatch) as raised:
        api.compile(model, RELEASES[0])
    assert (raised.value.culprit.fault, raised.value.culprit.node) == ("runtime", "wave")
    assert (raised.value.culprit.save("repro") / "model.tflite").read_bytes()[4:8] == b"TFL3"


@both
def test_no_operator_overwrites_a_tensor_through_a_reshape_of_it(target):
    text = """g (float[2,3,2,2,2] x) => (y) {
        e = Exp(x) a = Add(e, x) r = Reshape(a, flat) s = Softmax(r) m = Reshape(s, whole)
        y = Div(m, a)
    }"""
    check(target, parse(text, flat=ints(8, 6), whole=ints(2, 3, 2, 2, 2)))


@both
def test_the_sizes_of_a_reshape_are_known_before_the_run(target):
    """Through a SLICE they are not. That ends XNNPACK on 2.14, and made it err at times on 2.3."""
    text = """g (float[n,m,4] x) => (y) {
        s = Shape(x) flat = Reshape(x, rows) t = Softmax<axis = 0>(flat) y = Reshape(t, s)
    }"""
    runs = [{"x": normal(n, 3, 4, seed=seed)} for seed, n in enumerate((2, 2, 5))]
    found = operators(check_runs(target, parse(text, rows=ints(-1, 4)), runs))
    assert "SHAPE" in found and "SLICE" not in found


@both
@pytest.mark.parametrize("slope", [normal(3, 1, 1), np.full((3, 1, 1), 0.5, F32)])
def test_a_slope_that_widens_the_data(slope, target):
    check(target, parse("g (float[1,4,8] x) => (y) { y = PRelu(x, slope) }", slope=slope))


@both
@pytest.mark.parametrize(
    "text", ["y = Shape<start = 2>(x)", "a, b, c, y = Split<num_outputs = 4>(x)"]
)
def test_an_output_that_is_always_empty_can_be_read(text, target):
    check(target, parse(f"g (float[6,2] x) => (y, z) {{ {text} z = Neg(x) }}", 18))


@both
def test_a_free_size_that_may_broadcast_is_merged_with_no_other(target):
    model = parse("g (float[n,4,1,1] x) => (y) { y = Add(w, x) }", w=(2, 5, 1, 2, 4))
    check_runs(target, model, [{"x": normal(n, 4, 1, 1)} for n in (1, 5)])


@both
def test_the_logarithm_of_a_sum_of_integers(target):
    model = parse("g (int32[2,3] x) => (y) { y = ReduceLogSum<axes = [1]>(x) }", 13)
    check_runs(target, model, [{"x": np.int32([[1, 2, 3], [10, 200, 3000]])}])


def test_a_tensor_past_int32_is_refused():
    model = parse("g (float[65536,1] a, float[65536] b) => (y) { y = Add(a, b) }")
    with pytest.raises(api.LegalizationError, match="4,294,967,296 elements"):
        api.compile(model, RELEASES[0], verify=False)


@both
def test_a_product_over_nothing_is_zero(target):
    model = parse("g (int32[5,0,3] x) => (y) { y = MatMul(w, x) }", w=np.zeros((2, 0), np.int32))
    check_runs(target, model, [{"x": np.zeros((5, 0, 3), np.int32)}])


@both
@pytest.mark.parametrize("right", ["1,3,8", "3,8", "2,1,3,8", "2,n,3,8", "m,3,8"])
def test_a_transposed_left_side_meets_a_right_side_that_is_broadcast(right, target):
    text = f"""g (float[2,n,3,5] x, float[{right}] w) => (y) {{
        t = Transpose<perm = [0,1,3,2]>(x) y = MatMul(t, w)
    }}"""
    shape = [int(size) for size in right.replace("n", "4").replace("m", "1").split(",")]
    check_runs(target, parse(text), [{"x": normal(2, 4, 3, 5), "w": normal(*shape)}])


@both
def test_a_branch_ends_in_no_operator_that_runs_beforehand(target):
    """With one, 2.14 corrupts the heap as the model is closed."""
    text = """g (float[n,2] x, bool c) => (y) { y = If(c) <
        then_branch = a () => (int64[2] p) { p = Identity(fixed) },
        else_branch = b () => (int64[2] q) { q = Shape(x) }>
    }"""
    runs = [{"x": normal(n, 2), "c": np.array(n == 1)} for n in (1, 3, 4)]
    found = operators(check_runs(target, parse(text, fixed=ints(7, 8)), runs))
    assert "IF" in found and "RESHAPE" not in found and found[-1] == "CAST"


@both
def test_a_loop_with_a_live_count_needs_no_first_condition(target):
    text = """g (float[3] x, int64 n) => (y) {
        y = Loop(n, , x) <body = b (int64 i, bool c, float[3] v) => (bool d, float[3] u) {
            d = Less(i, three) u = Add(v, x) }>
    }"""
    runs = [{"x": normal(3), "n": np.array(n)} for n in (2, 0, 9)]
    assert "WHILE" in operators(check_runs(target, parse(text, three=np.int64(3)), runs))


def test_a_resize_to_nothing_is_no_crash():
    model = parse(
        "g (float[1,2,1,4] x) => (y) { y = Resize(x, , half) }", half=F32.type([1, 1, 0.5, 0.5])
    )
    check(RELEASES[0], model)
