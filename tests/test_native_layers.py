"""A layer that a release runs right stays one layer, and a slow one takes its faster spelling."""

import numpy as np
import pytest
from support import check, check_runs, compiled, ints, kinds, normal, parse, run, seeded_feeds

from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.opencv import OPENCV

RELEASES = [f"opencv-dnn@{release}" for release in OPENCV.releases]


def since(release):
    return RELEASES[RELEASES.index(f"opencv-dnn@{release}") :]


def recurrence(kind, shape, direction="forward"):
    ways, gates = 1 + (direction == "bidirectional"), {"GRU": 12, "LSTM": 16}[kind]
    own = ", linear_before_reset = 1" * (kind == "GRU")
    text = f"""g (float[{shape}] x) => (float[] y, float[] last) {{
        y, last = {kind}<hidden_size = 4, direction = "{direction}"{own}>(x, w, r, b)
    }}"""
    return parse(text, 13, w=(ways, gates, 6), r=(ways, gates, 4), b=(ways, 2 * gates))


@pytest.mark.parametrize("direction", ["forward", "bidirectional"])
@pytest.mark.parametrize("target", [r for r in since("4.5.4") if "@5.0" not in r])
def test_a_long_gru_is_not_unrolled(target, direction):
    result = check(target, recurrence("GRU", "300,2,6", direction))
    assert "GRU" in kinds(result) and len(kinds(result)) < 100


@pytest.mark.parametrize("direction", ["forward", "bidirectional"])
@pytest.mark.parametrize(
    ("target", "kind"), [*((r, "LSTM") for r in since("4.8.0")), (RELEASES[-1], "GRU")]
)
def test_a_recurrence_keeps_a_free_length(target, kind, direction):
    model = recurrence(kind, "T,2,6", direction)
    check_runs(target, model, [seeded_feeds(model, length) for length in (3, 1, 9)])


@pytest.mark.parametrize("direction", ["forward", "reverse", "bidirectional"])
@pytest.mark.parametrize("kind", ["GRU", "LSTM"])
def test_and_a_free_batch_beside_it(kind, direction):
    runs = [{"x": normal(*sizes, 6)} for sizes in ((3, 2), (1, 1), (9, 5), (2, 1), (4, 4))]
    check_runs(RELEASES[-1], recurrence(kind, "T,B,6", direction), runs)


@pytest.mark.parametrize("linear", [0, 1])
def test_a_gru_is_given_the_state_of_a_free_batch(linear):
    text = f"""g (float[T,B,6] x, float[1,B,4] state) => (y, last) {{
        y, last = GRU<hidden_size = 4, linear_before_reset = {linear}>(x, w, r, , , state) }}"""
    runs = [{"x": normal(t, n, 6), "state": normal(1, n, 4)} for t, n in ((3, 2), (1, 1), (2, 5))]
    check_runs(RELEASES[-1], parse(text, 13, w=(1, 12, 6), r=(1, 12, 4)), runs)


@pytest.mark.parametrize("target", RELEASES)
def test_products_share_their_weights(target):
    steps = " ".join(f"p{i} = MatMul(t{i}, w) t{i + 1} = Tanh(p{i})" for i in range(8))
    model = parse(f"g (float[3,64] t0) => (float[3,64] t8) {{ {steps} }}", w=normal(64, 64) / 8)
    assert check(target, model).model.size < 1.3 * model.ByteSize()


@pytest.mark.parametrize("target", since("4.7.0"))
def test_a_relu_stays_where_a_conv_can_take_it_in(target):
    text = "g (float[1,8,112,112] x) => (y) { c = Conv(x, w) y = Relu(c) }"
    assert kinds(compiled(target, parse(text, w=(64, 8, 3, 3)))) == ["Conv", "Relu"]


@pytest.mark.parametrize("target", since("5.0.0"))
def test_an_axis_may_arrive_as_data(target):
    model = parse("g (float[4,3] x, int64 axis) => (y) { y = CumSum(x, axis) }")
    check_runs(target, model, [{"x": normal(4, 3), "axis": np.array(n)} for n in (0, 1, -2)])


@pytest.mark.parametrize(
    ("node", "numbers"),
    [("y, i = TopK(x, n)", [[2], [3]]), ("y = Pad(x, n)", [[0, 1, 0, 2], [2] * 4])],
)
def test_a_size_may_arrive_as_data(node, numbers):
    model = parse(f"g (float[4,5] x, int64[{len(numbers[0])}] n) => (y) {{ {node} }}")
    check_runs(RELEASES[-1], model, [{"x": normal(4, 5), "n": ints(*n)} for n in numbers])


@pytest.mark.parametrize("target", [*since("4.14.0"), "barracuda@2.0.0", "barracuda@3.0.0"])
def test_noise_is_drawn_anew_by_each_node_and_in_each_run(target):
    text = """g (float[N,50] x) => (y, z) {
        y = RandomNormalLike<mean = 3.0, scale = 2.0>(x)
        z = RandomNormalLike<mean = 3.0, scale = 2.0>(x)
    }"""
    result, feeds = compiled(target, parse(text)).model.to_proto(), {"x": normal(400, 50)}
    runs = [run(target, result, feeds, [(400, 50)] * 2, again) for again in (False, True)]
    draws = np.reshape(runs, (4, -1))
    assert np.allclose(draws.mean(1), 3, atol=0.1) and np.allclose(draws.std(1), 2, atol=0.1)
    assert np.allclose(np.corrcoef(draws), np.eye(4), atol=0.05)


@pytest.mark.parametrize("on", ["onnxruntime", "barracuda@2.0.0", "barracuda@3.0.0"])
class TestBarracuda:
    def test_a_constant_output_stays_stored_beside_a_free_batch(self, on):
        text = "g (float[N,4] x) => (y, version) { y = Relu(x) version = Identity(three) }"
        result = check("barracuda", parse(text, three=np.float32([3])), on=on)
        (node,) = (n for n in result.model.proto.graph.node if n.output == ["version"])
        assert node.op_type == "Identity" and node.input[0] in result.model.weights

    @pytest.mark.parametrize("shape", ["1,1,256", "1,1,1,256", "N,1,256"])
    def test_a_dense_layer_of_few_rows_is_a_gemm(self, on, shape):
        model = parse(f"g (float[{shape}] x) => (y) {{ y = MatMul(x, w) }}", w=(256, 256))
        assert "Gemm" in kinds(check("barracuda", model, on=on))

    def test_a_widely_dilated_kernel_is_not_filled_with_zeros(self, on):
        text = (
            "g (float[1,16,32,32] x) => (y) { y = Conv<dilations = [6,6], pads = [6,6,6,6]>(x, w) }"
        )
        result = check("barracuda", parse(text, w=(16, 16, 3, 3)), on=on)
        assert "Concat" in kinds(result)


def test_an_image_scaler_scales_and_then_shifts():
    text = "g (float[1,2,2,2] x) => (y) { y = ImageScaler<scale = 0.5, bias = [1.0, -2.0]>(x) }"
    want = normal(1, 2, 2, 2) / 2 + np.float32([1, -2]).reshape(2, 1, 1)
    check("opencv-dnn@4.5.4", parse(text, 7), {"x": normal(1, 2, 2, 2)}, want=[want])


def test_a_long_recurrence_stays_in_proportion_where_there_is_a_loop():
    text = "g (float[497,2,3] x) => (y) { y = RNN<hidden_size = 4>(x, w, r) }"
    assert len(kinds(check("tf", parse(text, w=(1, 4, 3), r=normal(1, 4, 4) / 4)))) < 300


@pytest.mark.parametrize("target", ["opencv-dnn@4.8.1", "barracuda@3.0.0", "tfl@2.3", "tfl@2.14"])
def test_a_table_of_embeddings_is_not_computed_anew_on_each_run(target):
    model = parse("g (int64[1,4] ids) => (y) { y = Gather(table, ids) }", table=(500, 8))
    graph = check(target, model, {"ids": np.int64([[0, -1, 499, -500]])}).graph
    assert all(y.size < 500 for op in walk(graph) for y in op.results if y.is_live)


@pytest.mark.parametrize("target", RELEASES)
def test_activations_of_a_large_matrix_run_on_one_plane(target):
    text = """g (float[64,8] x) => (y, z) {
        a = Gemm(x, w, k) s = Sigmoid(a) m = Mul(s, a) z = Relu(m) y = Gemm<transB = 1>(z, w, n)
    }"""
    graph = check(target, parse(text, w=(8, 128), k=(128,), n=(8,))).graph
    (sigmoid,) = (op for op in walk(graph) if op.kind == "Sigmoid")
    assert sigmoid.x.rank == (2 if "@5" in target else 4)


def ranks_of(kind, result):
    return {op.x.rank for op in walk(result.graph) if op.kind == kind}


@pytest.mark.parametrize("target", since("4.5.4"))
def test_so_do_those_of_a_matrix_with_free_rows(target):
    model = parse("g (float[n,8] x) => (y) { a = Gemm(x, w) y = Sigmoid(a) }", w=(8, 512))
    result = check_runs(target, model, [{"x": normal(n, 8)} for n in (3, 1, 20)])
    assert ranks_of("Sigmoid", result) == {2 if "@5" in target else 4}


@pytest.mark.parametrize("target", RELEASES)
@pytest.mark.parametrize("perm", [[0, 2, 1], [1, 0, 2], [2, 0, 1], [1, 2, 0], [2, 1, 0]])
def test_a_large_tensor_is_transposed_as_an_image(target, perm):
    text = f"g (float[2,32,128] x) => (y) {{ y = Transpose<perm = {perm}>(x) }}"
    assert ranks_of("Transpose", check(target, parse(text))) == {3 if "@5" in target else 4}


@pytest.mark.parametrize("release", ["4.9.0", "4.10.0", "4.14.0"])
@pytest.mark.parametrize(("then", "rank"), [("Relu(t)", 4), ("MatMul(x, t)", 3)])
def test_so_is_one_of_a_free_length_unless_that_would_cost_the_size_its_name(release, then, rank):
    text = f"g (float[1,n,64] x) => (y) {{ t = Transpose<perm = [0,2,1]>(x) y = {then} }}"
    runs = [{"x": normal(1, n, 64)} for n in (5, 1, 64)]
    result = check_runs(f"opencv-dnn@{release}", parse(text), runs)
    length = result.model.proto.graph.input[0].type.tensor_type.shape.dim[1]
    assert length.dim_param == "n" and ranks_of("Transpose", result) == {rank}


@pytest.mark.parametrize("target", since("4.7.0"))
@pytest.mark.parametrize("shape", ["2,64,384", "b,s,384"])
def test_a_computed_number_meets_a_tensor_as_that_is(target, shape):
    text = f"g (float[{shape}] x) => (y) {{ top = ReduceMax<keepdims = 0>(x) y = Sub(x, top) }}"
    result = check(target, parse(text, 13))
    steps = [op for op in walk(result.graph) if op.kind in ("Add", "Sub")]
    assert steps[-1].result.shape[-1] == 384 and steps[-1].values[1].size == 1
