"""One loaded result, run at several sizes, among them 1 and 0."""

import numpy as np
import pytest
from support import check_runs, compiled, ints, kinds, normal, parse

import onnxc
from onnxc.dialects.onnx.dims import surely_at_least, symbol

OPENCV_4 = [f"opencv-dnn@{r}" for r in ("4.4.0", "4.5.2", "4.5.4", "4.6.0", "4.7.0", "4.14.0")]
OPENCV_5 = ["opencv-dnn@5.0.0", "opencv-dnn@5.1.0"]
SIZES = [(1, 1, 2), (2, 5, 3), (3, 1, 4), (1, 4, 4)]


def on_images(body, opset=13, **weights):
    return parse(f"g (float[n,4,h,w] x) => (float[?,?,?,?] y) {{ {body} }}", opset, **weights)


def images():
    return [{"x": normal(n, 4, h, w)} for n, h, w in SIZES]


MODELS = {
    "squeeze and excite": on_images("p = GlobalAveragePool(x) s = Sigmoid(p) y = Mul(x, s)"),
    "concat after a product": on_images("s = Sigmoid(x) m = Mul(x, s) y = Concat<axis=1>(m, x)"),
    "sum over a free axis": on_images("y = ReduceSum(x, axes)", axes=ints(2)),
    "max over two free axes": on_images("y = ReduceMax<axes=[0, 3]>(x)"),
    "instance norm": on_images("y = InstanceNormalization<epsilon=0.1>(x, s, s)", s=(4,)),
    "scaled by a size": on_images(
        "s = Shape(x) h = Gather(s, i) f = Cast<to=1>(h) y = Div(x, f)", i=np.int64(2)
    ),
    "an axis before two free ones": on_images("y = Reshape(x, s)", s=ints(0, 0, -1, 1)),
    "channels split before free sizes": on_images(
        """s = Shape(x) n = Slice(s, a, b) rest = Slice(s, c, d) t = Concat<axis=0>(n, two, rest)
        r = Reshape(x, t) y = ReduceMax<axes=[1], keepdims=0>(r)""",
        **dict(a=ints(0), b=ints(1), c=ints(2), d=ints(4), two=ints(2, 2)),
    ),
    "the first rows": on_images("y = Slice(x, a, b, c)", a=ints(0), b=ints(3), c=ints(2)),
}


@pytest.mark.parametrize("target", [*OPENCV_4, *OPENCV_5])
@pytest.mark.parametrize("name", MODELS)
def test_sizes_stay_free(target, name):
    check_runs(target, MODELS[name], images())


def test_names_are_kept_where_they_load():
    result = onnxc.compile(on_images("y = Relu(x)"), "opencv-dnn@4.5.4", verify=False)
    dims = result.model.graph.input[0].type.tensor_type.shape.dim
    assert [dim.dim_param for dim in dims] == ["n", "", "h", "w"] and not result.usage


def test_example_sizes_are_told_and_read_back_as_free():
    result = onnxc.compile(MODELS["squeeze and excite"], "opencv-dnn@4.5.2", verify=False)
    dims = result.model.graph.input[0].type.tensor_type.shape.dim
    assert len({dim.dim_value for dim in dims} - {0, 1}) == 4
    assert "'x' takes any size for n, h, w." in result.usage[0]
    again = onnxc.compile(result.model, "onnx@17", verify=False)
    assert again.inputs[0].shape == result.inputs[0].shape == ("n", 4, "h", "w")


def test_example_sizes_fit_a_model_that_halves_and_doubles_them():
    body = """p = MaxPool<kernel_shape=[2,2], strides=[2,2]>(x)
        r = Resize<mode="nearest", coordinate_transformation_mode="asymmetric",
            nearest_mode="floor">(p, , scales) y = Concat<axis=1>(x, r)"""
    model = on_images(body, scales=np.float32([1, 1, 2, 2]))
    check_runs("opencv-dnn@4.14.0", model, [{"x": normal(n, 4, 2 * n, 6)} for n in (1, 3)])


@pytest.mark.parametrize("release", ["4.5.4", "4.14.0"])
@pytest.mark.parametrize(
    ("shape", "layer", "weights"),
    [
        ("n,c,4,4", "Conv(x, w)", {"w": (2, 3, 2, 2)}),
        ("n,c,4,4", "ConvTranspose(x, w)", {"w": (3, 2, 2, 2)}),
        ("n,c,4,4", "BatchNormalization(x, w, w, w, w)", {"w": np.float32([1, 2, 3])}),
        ("4,n,c", "LSTM<hidden_size=2>(x, w, r)", {"w": (1, 8, 3), "r": (1, 8, 2)}),
    ],
)
def test_the_example_size_is_the_one_that_the_weights_need(release, shape, layer, weights):
    model = parse(f"g (float[{shape}] x) => (y) {{ y = {layer} }}", 13, **weights)
    shapes = [shape.replace("n", n).replace("c", "3").split(",") for n in "213"]
    check_runs(f"opencv-dnn@{release}", model, [{"x": normal(*map(int, s))} for s in shapes])


@pytest.mark.parametrize("target", ["opencv-dnn@4.5.4", "opencv-dnn@4.14.0", "tflite"])
@pytest.mark.parametrize("grow", ["Concat<axis=1>(x, x)", "Pad(x, pads)"])
def test_a_free_size_grows_to_the_number_that_the_weights_need(target, grow):
    text = f"g (float[1,c,3,3] x) => (y) {{ more = {grow}  y = Conv(more, w) }}"
    model = parse(text, 13, w=(2, 4, 1, 1), pads=ints(0, 2, 0, 0, 0, 0, 0, 0))
    check_runs(target, model, [{"x": normal(1, 2, 3, 3)}])


@pytest.mark.parametrize("release", ["4.9.0", "4.14.0"])
@pytest.mark.parametrize("bias", [(2, 3), (2, 1)])
def test_a_gemm_whose_bias_has_a_row_for_each_of_a_free_batch(release, bias):
    text = "g (float[n,4] x) => (y) { y = Gemm<transB=1>(x, w, bias) }"
    check_runs(f"opencv-dnn@{release}", parse(text, 13, w=(3, 4), bias=bias), [{"x": normal(2, 4)}])


@pytest.mark.parametrize("target", ["opencv-dnn@5.1.0", "onnx@13"])
def test_a_backward_slice_that_reaches_the_front(target):
    bounds = dict(a=ints(3), b=ints(-4), c=ints(2), d=ints(-1))
    check_runs(target, on_images("y = Slice(x, a, b, c, d)", **bounds), images())


EMPTY_PAST = parse(
    """g (float[past,2] old, float[1,2] x) => (float[1,2] y) {
        s = Shape(old) n = Gather(s, zero) none = Equal(n, zero)
        m = Neg(x) y = Where(none, x, m) }""",
    13,
    zero=np.int64(0),
)


def test_a_model_that_expects_a_size_of_0_gets_it():
    runs = [{"old": normal(n, 2), "x": normal(1, 2)} for n in (3, 0, 1)]
    check_runs("opencv-dnn@5.1.0", EMPTY_PAST, runs)


@pytest.mark.parametrize("target", ["opencv-dnn@4.14.0", "opencv-dnn@5.0.0"])
def test_it_is_refused_where_a_tensor_cannot_be_empty(target):
    with pytest.raises(onnxc.LegalizationError, match="--input-shape"):
        onnxc.compile(EMPTY_PAST, target, verify=False)


def on_selected_rows(body, **weights):
    text = """g (float[6] s, float[6,4] x) => (float[?,?] y) {
        m = Greater(s, zero) z = NonZero(m) i = Transpose(z) r = GatherND(x, i) %s }"""
    return parse(text % body, 18, zero=np.float32(0), **weights)


SELECTIONS = [{"s": np.float32(np.arange(6) < n), "x": normal(6, 4)} for n in (2, 0, 6, 1)]


@pytest.mark.parametrize("target", OPENCV_5)
@pytest.mark.parametrize(
    "body",
    [
        "y = Softmax(r)",
        "y = MatMul(r, w)",
        "y = ReduceSum(r, first)",
        "y = CumSum(r, axis)",
        "a = ArgMax<axis=1>(r) y = Cast<to=1>(a)",
    ],
)
def test_an_empty_selection_does_not_throw(target, body):
    weights = dict(w=(4, 3), first=ints(0), axis=np.int64(0))
    used = {name: value for name, value in weights.items() if f", {name})" in body}
    check_runs(target, on_selected_rows(body, **used), SELECTIONS)


def test_arithmetic_on_a_selection_needs_5_1():
    model = on_selected_rows("y = Add(r, bias)", bias=(4,))
    result = check_runs("opencv-dnn", model, SELECTIONS, on="opencv-dnn@5.1.0")
    assert result.profile.releases == ("5.1.0",)


@pytest.mark.parametrize("target", ["opencv-dnn@4.14.0", "tflite"])
def test_a_sampler_reflects_in_an_image_of_one_pixel(target):
    text = """g (float[1,2,h,w] x, float[1,3,4,2] grid) => (float[] y)
        { y = GridSample<align_corners=1, padding_mode="reflection">(x, grid) }"""
    runs = [{"x": normal(1, 2, *size), "grid": normal(1, 3, 4, 2)} for size in ((4, 5), (1, 1))]
    check_runs(target, parse(text, 16), runs)


NOTED_AS = {
    "0": "{0} = Relu(x)",
    "1": "{0} = Mul(x, x)",
    "-1": "{0}1 = Reshape(x, pairs) {0}2 = Softmax<axis = 1>({0}1) {0} = Reshape({0}2, rows)",
}


@pytest.mark.parametrize("release", ["4.7.0", "4.14.0"])
@pytest.mark.parametrize(("one", "other"), [("0", "1"), ("0", "-1"), ("1", "-1")])
def test_operands_whose_free_batch_opencv_notes_differently(release, one, other):
    body = f"{NOTED_AS[one].format('a')} {NOTED_AS[other].format('b')} y = Concat<axis = 1>(a, b)"
    shapes = {"pairs": np.int64([-1, 2, 2]), "rows": np.int64([-1, 4])}
    model = parse(f"g (float[n,4] x) => (float[] y) {{ {body} }}", 13, **shapes)
    check_runs(f"opencv-dnn@{release}", model, [{"x": normal(n, 4)} for n in (2, 1, 3)])


def test_the_free_batch_of_an_image_needs_no_such_care():
    text = "g (float[n,2,3,3] x) => (float[] y) { a = Mul(x, x) y = Concat<axis = 1>(a, x) }"
    runs = [{"x": normal(n, 2, 3, 3)} for n in (2, 1, 3)]
    for release in ("4.7.0", "4.14.0"):
        assert kinds(check_runs(f"opencv-dnn@{release}", parse(text, 13), runs)).count("Mul") == 1


@pytest.mark.parametrize("release", ["4.1.1", "4.4.0", "4.5.1", "4.5.4", "4.14.0"])
@pytest.mark.parametrize("pool", ["MaxPool", "AveragePool"])
def test_a_pool_that_pads_a_free_size(release, pool):
    node = f"{pool}<kernel_shape = [3, 3], pads = [1, 1, 1, 1], strides = [2, 2]>(x)"
    model = parse(f"g (float[1,3,h,w] x) => (float[] y) {{ y = {node} }}", 13)
    runs = [{"x": normal(1, 3, *size)} for size in ((4, 3), (8, 8), (1, 5))]
    check_runs(f"opencv-dnn@{release}", model, runs)


@pytest.mark.parametrize("release", ["5.0.0", "5.1.0"])
def test_a_sum_of_more_updates_than_places_at_free_sizes(release):
    text = """g (float[n,2] x, int64[e,2] i, float[e,2] u) => (float[] y)
        { y = ScatterElements<reduction = "add">(x, i, u) }"""
    runs = [
        {"x": normal(n, 2), "i": np.resize(np.arange(-n, n), (e, 2)), "u": normal(e, 2)}
        for n, e in ((3, 9), (5, 2), (1, 4))
    ]
    check_runs(f"opencv-dnn@{release}", parse(text, 16), runs)


@pytest.mark.parametrize("release", ["4.4.0", "4.5.5", "4.8.1", "4.14.0"])
def test_the_example_size_reaches_the_furthest_index(release):
    text = "g (float[n,m,2,3] x) => (float[] y) { y = Gather(x, i) }"
    runs = [{"x": normal(n, m, 2, 3)} for n, m in ((34, 1), (31, 4))]
    check_runs(f"opencv-dnn@{release}", parse(text, 13, i=ints(19, 30, 5)), runs)


@pytest.mark.parametrize("release", ["4.4.0", "4.5.4"])
def test_a_sum_of_integers_over_a_free_size_is_whole_or_refused(release):
    model = parse("g (int64[4,8,4,n] x) => (int64[] y) { y = ReduceSum(x, a) }", 13, a=ints(2, 3))
    runs = [{"x": np.int64(normal(4, 8, 4, n) * 9)} for n in (4, 5, 7)]
    try:
        check_runs(f"opencv-dnn@{release}", model, runs)
    except onnxc.LegalizationError:
        assert release == "4.4.0"  # it has only a mean


def test_no_bound_on_a_size_is_off_by_a_rounding():
    n = symbol("n")
    for divisor in range(2, 40):
        for factor in range(1, divisor):
            assert not surely_at_least(n - 1, (factor * (n - 1)) // divisor + 1), (factor, divisor)


def test_a_free_axis_of_one_element_is_resized():
    node = 'Resize<mode = "linear", coordinate_transformation_mode = "align_corners">(x, "", "", s)'
    model = parse(f"g (float[3,6,n] x) => (float[] y) {{ y = {node} }}", 17, s=ints(3, 6, 12))
    check_runs("opencv-dnn@5.0.0", model, [{"x": normal(3, 6, n)} for n in (4, 1, 13)])


def test_a_shifting_resize_of_a_size_that_may_stay_is_refused():
    node = 'Resize<mode = "linear", coordinate_transformation_mode = "tf_half_pixel_for_nn">'
    model = parse(
        f"g (float[1,n] x) => (float[] y) {{ y = {node}(x, e, e, s) }}",
        11,
        s=ints(1, 5),
        e=np.float32([]),
    )
    with pytest.raises(onnxc.LegalizationError):
        compiled("opencv-dnn@5.1.0", model)
    for n in (5, 7):
        check_runs("opencv-dnn@5.1.0", model, [{"x": normal(1, n)}], input_shapes={"x": (1, n)})


@pytest.mark.parametrize("release", ["4.7.0", "4.14.0"])
@pytest.mark.parametrize("grow", ["Concat<axis = 0>({0}, {0})", "Pad({0}, rows)"])
def test_a_free_size_that_two_ops_work_out(release, grow):
    body = f"a = Mul(x, x) p = {grow.format('a')} q = {grow.format('x')} y = Add(p, q)"
    model = parse(f"g (float[n,3] x) => (float[] y) {{ {body} }}", 13, rows=ints(1, 0, 1, 0))
    check_runs(f"opencv-dnn@{release}", model, [{"x": normal(n, 3)} for n in (2, 1, 3)])


def test_the_example_size_has_a_place_for_each_update():
    text = "g (float[3,n] x) => (float[] y) { y = ScatterElements(x, i, u) }"
    model = parse(text, 13, i=np.ones((1, 16), np.int64), u=(1, 16))
    check_runs("opencv-dnn@4.12.0", model, [{"x": normal(3, n)} for n in (16, 20)])


def test_a_strided_depthwise_conv_of_a_free_width_on_4_7_0():
    node = "Conv<group = 8, kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]>(x, k)"
    model = parse(f"g (float[1,8,h,w] x) => (float[] y) {{ y = {node} }}", 13, k=(8, 1, 3, 3))
    runs = [{"x": normal(1, 8, 9, w)} for w in (32, 7, 4, 9)]
    check_runs("opencv-dnn@4.4.0+", model, runs, on="opencv-dnn@4.7.0")


@pytest.mark.parametrize("release", ["4.7.0", "4.9.0", "4.14.0"])
@pytest.mark.parametrize(("filtered", "other"), ["xz", "zx"])
def test_an_add_after_a_conv_broadcasts_only_in_a_later_run(release, filtered, other):
    text = f"""g (float[n,5,5,5] x, float[1,5,5,5] z) => (float[] y)
        {{ r = Tanh({other}) c = Conv({filtered}, k) y = Add(r, c) }}"""
    runs = [{"x": normal(n, 5, 5, 5), "z": normal(1, 5, 5, 5, seed=1)} for n in (1, 5, 2)]
    check_runs(f"opencv-dnn@{release}", parse(text, 13, k=(5, 5, 1, 1)), runs)


@pytest.mark.parametrize("release", ["4.5.5", "4.7.0", "4.14.0"])
@pytest.mark.parametrize("reader", ["MatMul", "Concat<axis = 3>", "Add"])
def test_a_pool_of_a_free_image_meets_fixed_sizes(release, reader):
    text = f"""g (float[n,4,h,w] x, float[n,4,1,2] z) => (float[] y)
        {{ p = GlobalAveragePool(x) r = Conv(p, k) y = {reader}(r, z) }}"""
    runs = [{"x": normal(n, 4, 5, n + 2), "z": normal(n, 4, 1, 2)} for n in (1, 5, 2)]
    check_runs(f"opencv-dnn@{release}", parse(text, 13, k=(4, 4, 1, 1)), runs)


@pytest.mark.parametrize("release", ["4.14.0", "5.0.0", "5.1.0"])
@pytest.mark.parametrize("table", [(1, 2, 3), (2, 3), (1, 1, 3)])
def test_positions_are_added_to_a_product_at_a_free_batch(release, table):
    text = "g (float[n,2,8] x) => (float[] y) { p = MatMul(x, w) y = Add(p, positions) }"
    runs = [{"x": normal(n, 2, 8)} for n in (1, 4, 2, 9)]
    check_runs(f"opencv-dnn@{release}", parse(text, 13, w=(8, 3), positions=table), runs)


@pytest.mark.parametrize("release", ["5.0.0", "5.1.0"])
def test_a_conv_with_a_free_number_of_filters(release):
    model = parse("g (float[1,4,5,5] x, float[m,4,3,3] w) => (float[] y) { y = Conv(x, w) }", 13)
    runs = [{"x": normal(1, 4, 5, 5), "w": normal(m, 4, 3, 3)} for m in (3, 1, 9)]
    check_runs(f"opencv-dnn@{release}", model, runs)


@pytest.mark.parametrize("release", ["4.4.0", "4.6.0", "4.7.0", "4.14.0", "5.0.0", "5.1.0"])
def test_a_norm_after_a_transposed_conv_at_several_batches(release):
    text = """g (float[n,4,3,3] x) => (float[] y) { c = ConvTranspose(x, k, b)
        n = BatchNormalization(c, s, t, m, v) r = Sign(n) y = Add(r, n) }"""
    norm = {"s": (2,), "t": (2,), "m": (2,), "v": np.float32([1, 3])}
    runs = [{"x": normal(n, 4, 3, 3)} for n in (4, 1, 7)]
    model = parse(text, 13, k=(4, 2, 2, 2), b=(2,), **norm)
    assert "BatchNormalization" in kinds(check_runs(f"opencv-dnn@{release}", model, runs))


@pytest.mark.parametrize("product", ["MatMul(t, w)", "Gemm(t, w)", "Gemm<transA = 1>(w, t)"])
def test_a_product_sums_over_a_length_that_arrives_as_data(product):
    text = f"""g (float[4,7] x, int64[2] s, float[4,4] w) => (float[] y)
        {{ t = Slice(x, s, e) y = {product} }}"""
    runs = [{"x": normal(4, 7), "s": ints(0, 3), "w": normal(4, 4)}] * 2
    check_runs("opencv-dnn@5.1.0", parse(text, 13, e=ints(9, 9)), runs)


BUT_THE_LAST = dict(w=(2, 2, 5), start=ints(0), end=ints(-1), axis=ints(2))


@pytest.mark.parametrize(
    "target", ["opencv-dnn@4.6.0", "opencv-dnn@4.14.0", "barracuda@2.0.0", "barracuda@3.0.0"]
)
def test_a_slice_is_not_empty_that_is_as_long_as_the_result_of_a_conv(target):
    text = """g (float[1,2,n] x) => (y) { a = Conv<strides = [3]>(x, w)
        longer = Conv<pads = [1, 1]>(a, two) y = Slice(longer, start, end, axis) }"""
    model = parse(text, 13, two=(2, 2, 2), **BUT_THE_LAST)
    check_runs(target, model, [{"x": normal(1, 2, n)} for n in (20, 5, 9)])


def test_one_that_is_shorter_may_be():
    text = "g (float[1,2,n] x) => (y) { a = Conv(x, w) y = Slice(a, start, end, axis) }"
    model = parse(text, 13, **BUT_THE_LAST)
    with pytest.raises(onnxc.LegalizationError, match="--input-shape"):
        onnxc.compile(model, "opencv-dnn@4.14.0", verify=False)


@pytest.mark.parametrize("target", ["opencv-dnn@4.5.4", "opencv-dnn@4.6.0", "opencv-dnn@4.14.0"])
def test_a_layer_norm_behind_two_free_sizes(target):
    model = parse("g (float[b,s,12] x) => (y) { y = LayerNormalization(x, w, w) }", w=(12,))
    check_runs(target, model, [{"x": normal(*sizes, 12)} for sizes in ((2, 5), (1, 1), (3, 1))])


@pytest.mark.parametrize("target", ["opencv-dnn@4.10.0", "opencv-dnn@4.14.0", *OPENCV_5])
def test_a_group_norm_of_free_sides(target):
    model = on_images("y = GroupNormalization<num_groups = 2>(x, s, s)", 21, s=(4,))
    check_runs(target, model, images())
