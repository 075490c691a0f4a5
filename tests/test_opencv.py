"""Each fault that OpenCV is known to have, through onnxc, on every real release."""

import numpy as np
import pytest
from support import (
    Live,
    assert_close,
    check,
    check_runs,
    compiled,
    ints,
    kinds,
    normal,
    on_onnxruntime,
    parse,
    run,
    seeded_feeds,
    single,
)

import onnxc
from onnxc import LegalizationError
from onnxc.dialects.opencv import OPENCV

RELEASES = [f"opencv-dnn@{release}" for release in OPENCV.releases]


def graph(inputs, body, outputs="y", opset=13, **weights):
    results = ", ".join(f"float[] {name}" for name in outputs.split())
    model = parse(f"g ({inputs}) => ({results}) {{ {body} }}", opset, **weights)
    return model, seeded_feeds(model)


def number(value):
    return np.float32(value)


IMAGE = "float[2,4,6,6] x"
NORM = dict(s=(4,), t=(4,), m=(4,), v=np.float32([1, 2, 3, 4]))

FAULTS = {
    "gather along one row in a reused buffer": graph(
        "float[1,4,16,16] x",
        "a = Relu(x) b = MaxPool<kernel_shape=[2,2], strides=[2,2]>(a) c = Tanh(b) "
        "d = MaxPool<kernel_shape=[2,2]>(c) e = Flatten(d) f = Softmax(e) y = Gather<axis=1>(f, i)",
        i=ints(5, 0, 77),
    ),
    "constant joined to an input": single("Concat", normal(1, 3, 2, 2), (1, 2, 2, 2), axis=1),
    "shrink of integers": single("Shrink", Live(np.int32([[-7, 0, 3, 9]])), bias=1.5),
    "backward slice to the largest integer": single(
        "Slice", (1, 2, 3, 4), ints(-1), ints(2**63 - 1), ints(3), ints(-1)
    ),
    "weights for some of the batches": single("MatMul", (5, 4, 2, 3), normal(1, 4, 3, 6)),
    "norm after a conv with a computed bias": graph(
        f"{IMAGE}, float[4] b",
        "c = Conv(x, w, b) y = BatchNormalization(c, s, t, m, v)",
        w=(4, 4, 1, 1),
        **NORM,
    ),
    "norm after a conv's activation": graph(
        IMAGE,
        "c = Conv(x, w) e = Elu(c) y = BatchNormalization(e, s, t, m, v)",
        w=(4, 4, 1, 1),
        **NORM,
    ),
    "instance norm of a large, nearly even image": graph(
        "float[1,4,48,48] x",
        "a = Mul(x, k) f = Sub(a, far) y = InstanceNormalization(f, s, t)",
        k=number(2**-3),
        far=number(100),
        s=(4,),
        t=(4,),
    ),
    "norm after a conv's swish": graph(
        IMAGE,
        "c = Conv(x, w) g = Sigmoid(c) e = Mul(g, c) y = BatchNormalization(e, s, t, m, v)",
        w=(4, 4, 1, 1),
        **NORM,
    ),
    "constant minus tensor": graph(IMAGE, "y = Sub(c, x)", c=(1, 4, 1, 1)),
    "constant over tensor": graph(IMAGE, "e = Exp(x) y = Div(c, e)", c=number(2)),
    "add along the height": graph(IMAGE, "y = Add(x, c)", c=(6, 1)),
    "anchors at rank 5": graph(
        "float[1,3,4,4,2] x", "a = Mul(x, c) y = Add(a, d)", c=(1, 3, 1, 1, 2), d=(1, 1, 4, 4, 2)
    ),
    "max that broadcasts": single("Max", normal(1, 8, 1, 1), (5, 8, 1, 1)),
    "clip bounds as operands": single("Clip", (1, 2, 3, 4), number(-0.3), number(0.4)),
    "focus slices": single("Slice", (1, 3, 8, 9), ints(1, 0), ints(99, 99), ints(2, 3), ints(2, 2)),
    "split sizes as an operand": single("Split", (1, 7, 2, 2), ints(1, 4, 2), axis=1, results=3),
    "mean of a large image": single("ReduceMean", (1, 96, 32, 32), ints(2, 3)),
    "reduce axes as an operand": single("ReduceSum", (2, 3, 4), ints(1), keepdims=0),
    "ceil mode": single("MaxPool", (1, 2, 8, 8), kernel_shape=[3, 3], strides=[2, 2], ceil_mode=1),
    "dilated depthwise with a pad of 1": single(
        "Conv", (2, 2, 6, 6), normal(2, 1, 3, 3), group=2, dilations=[2, 2], pads=[1] * 4
    ),
    "depthwise on one row": single("Conv", (2, 4, 1, 4), normal(4, 1, 3, 3), group=4, pads=[1] * 4),
    "resize to the same size": single(
        "Resize",
        (1, 1, 2, 4),
        None,
        None,
        ints(2, 3),
        axes=[2, 3],
        keep_aspect_ratio_policy="not_smaller",
    ),
    "lstm with live state": single(
        "LSTM",
        (3, 2, 4),
        normal(1, 20, 4),
        normal(1, 20, 5),
        None,
        None,
        (1, 2, 5),
        (1, 2, 5),
        hidden_size=5,
        results=3,
    ),
    "bidirectional lstm": single(
        "LSTM",
        (3, 2, 4),
        normal(2, 20, 4),
        normal(2, 20, 5),
        hidden_size=5,
        direction="bidirectional",
    ),
    "top k": single("TopK", (2, 40), ints(5), results=2),
    "integer power": single("Pow", Live(ints(1, 2, 3)), Live(np.float32([4, 5, 6]))),
    "range from a shape": graph(
        "float[5] x",
        "s = Size(x) r = Range(zero, s, one) f = Cast<to=1>(r) y = Add(x, f)",
        zero=np.int64(0),
        one=np.int64(1),
    ),
    "reduce on weights": graph(IMAGE, "n = ReduceL2<axes=[0]>(c) y = Div(x, n)", c=(3, 6)),
    "conv, add, batch norm": graph(
        IMAGE,
        "c = Conv(x, w) a = Add(c, x) y = BatchNormalization(a, s, t, m, v)",
        w=(4, 4, 1, 1),
        **NORM,
    ),
    "residual that is read again": graph(
        IMAGE,
        "r = Tanh(x) c = Conv(r, w) d = Conv(c, w) a = Add(d, r) y = Mul(a, r)",
        w=(4, 4, 1, 1),
    ),
    "residual that was joined in place": graph(
        "float[1,4,6,6] x",
        "p = Conv(x, u) q = Conv(x, v) r = Concat<axis=1>(p, q) c = Conv(x, w) y = Add(c, r)",
        u=(1, 4, 1, 1),
        v=(3, 4, 1, 1),
        w=(4, 4, 1, 1),
    ),
    "conv, relu, batch norm": graph(
        IMAGE,
        "c = Conv(x, w) a = Relu(c) y = BatchNormalization(a, s, t, m, v)",
        w=(4, 4, 1, 1),
        **NORM,
    ),
    "conv, then a scale along the width": graph(
        "float[1,4,4,4] x", "c = Conv(x, w) y = Mul(c, k)", w=(4, 4, 1, 1), k=(4,)
    ),
    "power, then a scale": graph(
        IMAGE, "a = Abs(x) p = Pow(a, e) y = Mul(p, k)", e=number(1.7), k=number(3)
    ),
    "activation after matmul": graph(
        "float[1,2,3,4] x, float[1,2,4,3] z", "m = MatMul(x, z) y = Relu(m)"
    ),
    "not quite mish": graph(
        IMAGE, "e = Exp(x) a = Add(e, c) l = Log(a) t = Tanh(l) y = Mul(x, t)", c=number(2)
    ),
    "not quite hard swish": graph(
        f"{IMAGE}, float[2,4,6,6] z", "h = HardSigmoid<alpha=0.16666667>(z) y = Mul(x, h)"
    ),
    "not quite celu": graph(
        IMAGE,
        "f = Floor(x) d = Div(x, c) e = Elu(d) m = Mul(e, k) y = Add(m, f)",
        c=number(3),
        k=number(9.3),
    ),
    "not quite normalize": graph(IMAGE, "n = ReduceL2<axes=[3]>(x) y = Div(x, n)"),
    "softmax over two axes": graph(
        IMAGE, "e = Exp(x) s = ReduceSum(e, axes) y = Div(e, s)", axes=ints(2, 3)
    ),
    "an output that is read": graph(
        IMAGE, "c = Conv(x, w) r = Relu(c) y = Neg(r)", "c r y", w=(4, 4, 1, 1)
    ),
    "an output listed twice": graph(IMAGE, "y = Relu(x)", "y y"),
    "an input as an output": graph(IMAGE, "y = Relu(x)", "y x"),
    "a constant output": graph(IMAGE, "y = Relu(x)", "y c", c=(2, 3)),
    "an unread input": graph(f"{IMAGE}, float[1,2] unread", "y = Relu(x)"),
}


@pytest.mark.parametrize("target", RELEASES)
@pytest.mark.parametrize("fault", FAULTS)
def test_fault_is_cured(target, fault):
    check(target, *FAULTS[fault])


@pytest.mark.parametrize("fault", FAULTS)
def test_the_bare_target_makes_one_file_for_all_from_4_4_0(fault):
    (model, feeds), want = FAULTS[fault], on_onnxruntime(*FAULTS[fault])
    result = compiled("opencv-dnn", model)
    assert result.profile.releases == OPENCV.releases[OPENCV.releases.index("4.4.0") :]
    for release in result.profile.releases:
        got = run(f"opencv-dnn@{release}", result.model.to_proto(), feeds, [y.shape for y in want])
        assert_close(got, want)


def test_the_bare_target_reports_the_lowest_release_that_it_needs():
    assert compiled("opencv-dnn", single("NonZero", (2, 3))[0]).profile.name == "opencv-dnn@5.0.0+"


def test_an_untested_release_gets_the_forms_of_both_neighbours():
    model, feeds = single("Floor", (1, 2, 3, 4))
    assert kinds(compiled("opencv-dnn@4.7.1", model)) == ["Floor"]
    model, feeds = single("Exp", (1, 2, 3, 4))
    for neighbour in ("4.4.0", "4.5.1"):
        result = check("opencv-dnn@4.5.0", model, feeds, on=f"opencv-dnn@{neighbour}")
        assert "Exp" not in kinds(result)


@pytest.mark.parametrize("target", RELEASES)
@pytest.mark.parametrize("size", [5, 8])
def test_free_batch_and_image_size_stay_free(target, size):
    body = """c = Conv<pads=[1,1,1,1]>(x, w) r = Relu(c)
        a = Add(r, x) y = MaxPool<kernel_shape=[2,2]>(a)"""
    model, _ = graph("float[batch,4,height,width] x", body, w=(4, 4, 3, 3))
    check(target, model, {"x": normal(size - 3, 4, size, size + 1)})


@pytest.mark.parametrize("threshold", [0.5, 100])
def test_non_max_suppression_with_its_tail_on_5(threshold):
    body = """kept = NonMaxSuppression(boxes, scores, most, overlap, least)
        which = Gather<axis=1>(kept, last) y = Gather<axis=1>(boxes, which)"""
    numbers = dict(
        most=ints(5), overlap=np.float32([0.5]), least=np.float32([threshold]), last=np.int64(2)
    )
    check("opencv-dnn@5.1.0", *graph("float[1,20,4] boxes, float[1,1,20] scores", body, **numbers))


@pytest.mark.parametrize("release", ["5.0.0", "5.1.0"])
@pytest.mark.parametrize("centred", [0, 1])
@pytest.mark.parametrize("most", [ints(0), ints(9), Live(ints(0)), Live(ints(9))])
def test_boxes_without_an_area_suppress_nothing(release, centred, most):
    boxes = normal(1, 8, 4)
    boxes[:, ::2] = 0, 0, 0, 1
    operands = Live(boxes), (1, 2, 8), most, np.float32([0])
    model, feeds = single("NonMaxSuppression", *operands, center_point_box=centred)
    check(f"opencv-dnn@{release}", model, feeds)


def test_a_gru_without_a_first_state_runs_again_on_5():
    weights = normal(1, 15, 4), normal(1, 15, 5), normal(1, 30)
    model, feeds = single("GRU", (30, 4, 4), *weights, hidden_size=5, linear_before_reset=1)
    assert kinds(check_runs("opencv-dnn@5.1.0", model, [feeds] * 2)) == ["GRU"]
    assert not onnxc.check(model, "opencv-dnn@5.1.0", verify=False).ok


def test_an_integer_that_float32_cannot_hold_is_refused():
    with pytest.raises(LegalizationError, match="above 2\\^24"):
        compiled("opencv-dnn@4.14.0", single("Add", Live(ints(1, 2)), ints(2**24 + 1))[0])


@pytest.mark.parametrize("batch", ["1", "n"])
@pytest.mark.parametrize("sizes", [(5,), (5, 4), (5, 4, 3)])
@pytest.mark.parametrize("between", ["Identity", "Neg"])
@pytest.mark.parametrize("last", ["PRelu(t, slope)", "InstanceNormalization(t, scale, scale)"])
def test_layers_that_get_their_channels_in_blocks(batch, sizes, between, last):
    ones, scale = (1,) * len(sizes), np.float32([0.5, 2, 3])
    model = parse(
        f"g (float[{batch},2,{','.join(map(str, sizes))}] x) => (float[] y)"
        f"{{ c = Conv(x, w)  t = {between}(c)  y = {last} }}",
        13,
        w=np.float32([1, 2, -3, 4, 5, -1]).reshape(3, 2, *ones),
        slope=scale.reshape(3, *ones),
        scale=scale,
    )
    x = np.random.default_rng(0).standard_normal((1, 2, *sizes), np.float32)
    check("opencv-dnn@5.1.0", model, {"x": x})


@pytest.mark.parametrize("target", ["opencv-dnn@5.1.0", "opencv-dnn@4.14.0+"])
@pytest.mark.parametrize("shape", ["n,3,4,4", "n,3,h,4"])
@pytest.mark.parametrize(
    "body",
    [
        "c = Conv(x, w)  e = Exp(x)  d = Conv(e, v)  r = Div(c, d)  y = Conv(r, w)",
        "c = Conv(x, w)  p = GlobalAveragePool(x)  y = Add(c, p)",
        "m = Mul(x, factor)  y = Softmax(m)",
        "m = MatMul(x, column)  y = Add(m, row)",
        "m = MatMul(x, column)  y = Mul(m, row)",
        "m = MatMul(x, column)  r = Relu(m)  y = Sub(r, row)",
    ],
)
def test_hazards_of_opencv_5_at_free_sizes(target, shape, body):
    numbers = np.random.default_rng(0)
    w, v = numbers.uniform(1, 2, (2, 3, 3, 1, 1)).astype(np.float32)
    weights = {"w": w, "v": v, "factor": np.float32(-90)}
    weights |= {"column": np.float32([[1], [2], [3], [4]]), "row": np.float32([5, 6])}
    used = {name: array for name, array in weights.items() if f", {name})" in body}
    model = parse(f"g (float[{shape}] x) => (float[] y) {{ {body} }}", 13, **used)
    feeds = {"x": numbers.standard_normal((2, 3, 4, 4), np.float32)}
    for release in {target.removesuffix("+"), "opencv-dnn@5.1.0"}:
        check(target, model, feeds, on=release)


def test_a_false_gelu_is_found_after_its_constants_were_reshaped():
    text = """g (float[1,2,3,4] x, float[1,2,3,4] other) => (float[] y)
        <float a = {0.044715}, float b = {0.7978846}, float one = {1}, float half = {0.5}>
        { square = Mul(x, x)  cube = Mul(other, square)  term = Mul(a, cube)  sum = Add(x, term)
          scaled = Mul(b, sum)  t = Tanh(scaled)  gate = Add(one, t)  gated = Mul(gate, x)
          y = Mul(half, gated) }"""
    check("opencv-dnn@4.4.0+", parse(text, 13), on="opencv-dnn@5.1.0")


def test_a_step_after_a_conv_does_not_overflow_its_weights():
    body = "c = Conv<group=4>(x, w)  b = LessOrEqual(c, limit)  y = Cast<to=1>(b)"
    model, feeds = graph(IMAGE, body, w=(4, 1, 1, 1), limit=number(0.25))
    check("opencv-dnn@4.4.0+", model, feeds, on="opencv-dnn@5.1.0")


@pytest.mark.parametrize("release", ["4.5.1", "4.5.3", "4.6.0"])
def test_a_linear_resize_of_a_free_image_follows_its_size(release):
    text = """g (float[1,2,h,w] x) => (float[] y) <float[4] s = {1, 1, 2, 2}>
        { y = Resize<mode="linear">(x, "", s) }"""
    runs = [{"x": normal(1, 2, *size)} for size in ((4, 5), (1, 3), (6, 2))]
    check_runs(f"opencv-dnn@{release}", parse(text, 13), runs)


def test_rows_are_pooled_at_a_second_batch_on_4_5_1():
    model = parse("g (float[n,2,8] x) => (float[] y) { y = MaxPool<kernel_shape=[2]>(x) }", 13)
    check_runs("opencv-dnn@4.5.1", model, [{"x": normal(n, 2, 8)} for n in (1, 3, 2)])


@pytest.mark.parametrize(("release", "is_read"), [("5.0.0", False), ("5.1.0", True)])
def test_check_knows_which_release_needs_the_shape_of_an_output(release, is_read):
    model, _ = graph(IMAGE, "y = Relu(x)")
    assert onnxc.check(model, f"opencv-dnn@{release}", verify=False).ok == is_read
    assert onnxc.check(model, f"opencv-dnn@{release}").ok == is_read


@pytest.mark.parametrize("release", ["4.5.1", "4.5.3", "4.5.4"])
def test_a_pool_gates_its_own_operand_at_a_free_batch(release):
    text = """g (float[n,4,3,3] x) => (float[] y)
        { pooled = GlobalAveragePool(x)  gate = Sigmoid(pooled)  y = Mul(x, gate) }"""
    runs = [{"x": normal(n, 4, 3, 3)} for n in (2, 1, 3)]
    check_runs(f"opencv-dnn@{release}+", parse(text, 13), runs, on=f"opencv-dnn@{release}")


def test_masked_scores_at_a_free_length_on_4_7_0():
    text = """g (float[1,2,t,4] x) => (float[] y) <float zero = {0}, float low = {-100}>
        { turned = Transpose<perm=[0,1,3,2]>(x)  scores = MatMul(x, turned)
          mask = Less(scores, zero)  masked = Where(mask, low, scores)  y = MatMul(masked, x) }"""
    check_runs("opencv-dnn@4.7.0", parse(text, 13), [{"x": normal(1, 2, t, 4)} for t in (3, 5)])


def test_a_gemm_ties_two_free_sizes_together():
    model = parse(
        "g (float[n,k] a, float[5,j] b) => (float[] y) { y = Gemm<transB=1>(a, b, c) }", 13, c=(5,)
    )
    runs = [{"a": normal(n, k), "b": normal(5, k)} for n, k in ((3, 3), (1, 7))]
    check_runs("opencv-dnn@4.14.0", model, runs)


def test_a_free_size_that_is_moved_after_a_broadcast():
    text = """g (float[n,2,3] x) => (float[] y) <int64[2] rows = {-1, 3}, float k = {0.5}>
        { a = Mul(x, x)  t = Reshape(a, rows)  u = Transpose(t)  s = MatMul(t, u)
          scaled = Mul(s, k)  p = Tanh(scaled)  y = MatMul(p, t) }"""
    check_runs("opencv-dnn@4.10.0", parse(text, 13), [{"x": normal(n, 2, 3)} for n in (2, 1, 3)])


@pytest.mark.parametrize("release", ["4.9.0", "4.12.0", "4.14.0", "5.1.0"])
def test_a_bias_that_is_spread_over_a_product_of_one_column(release):
    model, feeds = graph(
        "float[4,6,3,4] x", "p = MatMul(x, w) y = Add(p, b)", w=(4, 1), b=(1, 6, 1, 1)
    )
    check(f"opencv-dnn@{release}", model, feeds)


@pytest.mark.parametrize("release", ["4.9.0", "4.10.0", "4.14.0", "5.0.0", "5.1.0"])
def test_messages_are_summed_into_fewer_nodes_than_there_are_edges(release):
    nodes = Live(np.random.default_rng(0).integers(-3, 3, (10, 4)))
    check(
        f"opencv-dnn@{release}", *single("ScatterElements", (3, 4), nodes, (10, 4), reduction="add")
    )


@pytest.mark.parametrize("width", [3, 5, 7, 9, 10, 11, 12, 13])
@pytest.mark.parametrize("pads", [(1, 1, 1, 1), (0, 0, 1, 1), (0, 0, 0, 0)])
def test_a_strided_depthwise_conv_of_short_rows_on_4_7_0(width, pads):
    window = {"group": 8, "kernel_shape": (3, 3), "strides": (2, 2), "pads": pads}
    check("opencv-dnn@4.7.0", *single("Conv", (1, 8, 9, width), normal(8, 1, 3, 3), **window))
