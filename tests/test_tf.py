"""The tf and tflite targets, on the real onnx-tf and TFLite."""

import random
import subprocess

import numpy as np
import onnx
import pytest
from random_graphs import random_graph
from support import (
    Live,
    assert_close,
    check,
    check_rewrite,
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
from onnxc.dialects.onnx.ir import inputs_of, outputs_of
from onnxc.dialects.tf import TF, TFLITE
from onnxc.passes.driver.rewrite import REWRITES
from onnxc.runtimes.environments import find_runtime

both = pytest.mark.parametrize("target", ["tf", "tflite"])
IMAGE = (2, 4, 7, 6)


def with_feeds(model):
    return model, seeded_feeds(model)


def side_by_side(*cases):
    """One model and its feeds from several: TensorFlow takes seconds for even the smallest."""
    joined, feeds = parse("g () => () {}", opset=18), {}
    for index, (model, own) in enumerate(cases):
        graph = onnx.compose.add_prefix_graph(model.graph, f"m{index}_")
        for field in ("node", "input", "output", "initializer"):
            getattr(joined.graph, field).extend(getattr(graph, field))
        feeds |= {f"m{index}_{name}": x for name, x in own.items()}
    return joined, feeds


def check_at_two_sizes(target, model):
    result = compiled(target, model).model.to_proto()
    for size in (8, 11):
        feeds = seeded_feeds(model, free=size)
        want = on_onnxruntime(model, feeds)
        got = run(target, result, feeds, [x.shape for x in want])
        assert [x.shape for x in got] == [x.shape for x in want]
        assert_close(got, want)


def classifier(layout, batch=1):
    first = "Transpose <perm = [0, 3, 1, 2]>" if layout == "NHWC" else "Identity"
    last = "Transpose <perm = [0, 2, 3, 1]>" if layout == "NHWC" else "Identity"
    return parse(
        f"""g (float[{batch}, {"16, 16, 3" if layout == "NHWC" else "3, 16, 16"}] x) => (y) {{
            image = {first} (x)
            a = Conv <pads = [3, 3, 3, 3], strides = [2, 2]> (image, stem, bias)  b = Relu(a)
            c = MaxPool <kernel_shape = [3, 3], pads = [1, 1, 1, 1], strides = [2, 2]> (b)
            d = Conv <pads = [1, 1, 1, 1], group = 8> (c, depthwise)  e = HardSwish(d)
            mean = GlobalAveragePool(e)  f = Conv(mean, excite)  gate = Sigmoid(f)
            g = Mul(e, gate)  h = Add(g, c)
            i = AveragePool <kernel_shape = [3, 3], pads = [1, 1, 1, 1]> (h)
            j = Conv(i, excite, bias)  k = Relu(j)
            l = {last} (k)  flat = Flatten(l)  y = MatMul(flat, dense)
        }}""",
        stem=(8, 3, 7, 7),
        bias=(8,),
        depthwise=(8, 1, 3, 3),
        excite=normal(8, 8, 1, 1) / 8,
        dense=(128, 5),
    )


INSTANCES = {
    "compute-as-wide-integers": single(
        "Add", Live(np.array([200, 3], np.uint8)), Live(np.array([100, 4], np.uint8))
    ),
    "image-op-between-transposes": single("Conv", IMAGE, normal(3, 4, 3, 3), pads=[2, 0, 1, 1]),
    "activation-before-transpose": with_feeds(
        parse(
            "g (float[1, 4, 5, 3] x) => (y) { a = Transpose <perm = [0, 3, 1, 2]> (x) y = Relu(a) }"
        )
    ),
    "dense-layer-on-channels-last": with_feeds(
        parse(
            """g (float[2, 4, 5, 3] x) => (y) {
                a = Transpose <perm = [0, 3, 1, 2]> (x)  b = Flatten(a)  y = MatMul(b, w)
            }""",
            w=(60, 2),
        )
    ),
    "conv-on-fixed-channels": with_feeds(
        parse("g (float[1, c, 4, 4] x) => (y) { y = Conv <group = 3> (x, w) }", w=(6, 1, 2, 2))
    ),
    "range-as-running-total": with_feeds(
        parse(
            "g (float[n] x) => (y) { n = Size(x)  y = Range(n, end, delta) }",
            end=np.int64(-4),
            delta=np.int64(-2),
        )
    ),
    "recurrent-as-loop": single(
        "LSTM",
        (5, 2, 3),
        normal(2, 16, 3),
        normal(2, 16, 4),
        normal(2, 32),
        Live(np.array([5, 3], np.int32)),
        hidden_size=4,
        direction="bidirectional",
        results=3,
    ),
}

HAZARDS = {
    "forgotten-shape": parse(
        """g (float[1, 4, 6, 6] x) => (y) {
            a = Pad <mode = "reflect"> (x, pads)  y = Conv <group = 2> (a, w)
        }""",
        pads=ints(0, 0, 2, 2, 0, 0, 2, 2),
        w=(4, 2, 3, 3),
    ),
    "division-by-reciprocal": parse(
        """g (int32[12] n) => (y) {
            ones = Max(n, one)  x = Cast <to = 1> (ones)
            multiples = Mul(x, divisors)  quotients = Div(multiples, divisors)  y = Floor(quotients)
        }""",
        one=np.int32(1),
        divisors=np.arange(41, 113, 6, dtype=np.float32),
    ),
    "argmax-skips-function": parse(
        "g (float[3, 50] x) => (y) { signs = Sign(x)  y = ArgMax <axis = 1> (signs) }"
    ),
    "false-bias": parse(
        "g (float[3, 4] x) => (y) { a = MatMul(x, w)  y = Add(a, c) }", w=(4, 5), c=(1,)
    ),
    "lost-broadcast": parse(
        "g (float[3, 1] x) => (y) { a = Mul(x, c)  b = MatMul(a, w)  y = Add(b, bias) }",
        c=(5,),
        w=(5, 2),
        bias=(2,),
    ),
    "short-shift": parse(
        "g (float[2, 3] x) => (y) { a = Add(x, c)  b = MatMul(a, w)  y = Add(b, bias) }",
        c=(1,),
        w=(3, 1),
        bias=(1,),
    ),
    "reshapes-undone": parse(
        "g (float[n, 2, 3, 2, 2] x, float[n, 2, 3, 2, 2] z) => (y) { y = Less(x, z) }"
    ),
    "box-limit-wraps": parse(
        """g (float[1, 6, 4] boxes, float[1, 2, 6] scores) => (y) {
            y = NonMaxSuppression(boxes, scores, limit, overlap)
        }""",
        limit=ints(2**63 - 1),
        overlap=np.array([0.1], np.float32),
    ),
}

LAYERS = {
    "convolutions": [
        single("Conv", IMAGE, normal(6, 2, 3, 3), group=2, pads=[1, 1, 1, 1]),
        single("Conv", IMAGE, normal(8, 1, 3, 3), group=4, strides=[2, 1]),
        single("Conv", IMAGE, normal(3, 4, 3, 3), dilations=[2, 2], pads=[2, 2, 2, 2]),
        single("Conv", IMAGE, normal(3, 4, 2, 2), dilations=[2, 2], strides=[2, 2]),
        single("Conv", IMAGE, (3, 4, 3, 3), (3,), auto_pad="SAME_LOWER", strides=[2, 2]),
        single("Conv", (1, 2, 4, 4, 4), normal(3, 2, 2, 2, 2)),
        single("ConvTranspose", IMAGE, normal(4, 2, 3, 3), strides=[2, 2], output_padding=[1, 0]),
    ],
    "pools and resizes": [
        single("AveragePool", IMAGE, kernel_shape=[3, 3], strides=[2, 2], pads=[1, 1, 1, 1]),
        single("AveragePool", IMAGE, kernel_shape=[3, 3], pads=[1] * 4, count_include_pad=1),
        single("MaxPool", IMAGE, kernel_shape=[2, 2], strides=[2, 2], ceil_mode=1),
        single("Resize", IMAGE, None, None, ints(2, 4, 9, 4), mode="linear"),
        single("Resize", IMAGE, None, np.array([1, 1, 2, 3], np.float32)),
        single("Resize", (1, 1, 1, 3), None, np.array([1, 1, 1, 41], np.float32)),
        single("DepthToSpace", IMAGE, blocksize=2, mode="CRD"),
    ],
    "axes": [
        single("ReduceSum", IMAGE, ints(1, 3)),
        single("TopK", IMAGE, ints(2), axis=1, largest=0, results=2),
        single("Slice", IMAGE, ints(-1), ints(-99), ints(2), ints(-2)),
        single("Split", IMAGE, ints(1, 3), axis=1, results=2),
        single("Split", IMAGE, axis=3, num_outputs=3, results=3),
        single("Pad", IMAGE, ints(0, 0, 3, 0, 0, 1, 0, 2), mode="edge"),
        single("Gather", IMAGE, Live(ints(-1, 2)), axis=2),
        single("LayerNormalization", IMAGE, normal(6), normal(6)),
        single("GridSample", IMAGE, (2, 3, 3, 2)),
    ],
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, *INSTANCES[name])


def test_every_own_rewrite_and_hazard_has_an_instance():
    assert {name for name, rewrite in REWRITES.items() if rewrite.dialect == "tf"} <= {*INSTANCES}
    assert {hazard.name for hazard in TF.hazards + TFLITE.hazards} == {*HAZARDS}


@pytest.mark.parametrize("name", HAZARDS)
def test_hazard(name):
    for target in (TF, TFLITE):
        if name in [hazard.name for hazard in target.hazards]:
            compilation = check(target.name, HAZARDS[name])
            assert name in [rewrite for _, rewrite in compilation.session.applied]


@both
@pytest.mark.parametrize("family", LAYERS)
def test_layers(target, family):
    check(target, *side_by_side(*LAYERS[family]))


@both
def test_random_graphs(target):
    check(target, *side_by_side(*(random_graph(random.Random(seed)) for seed in range(4))))


@both
def test_integers_keep_their_types_and_every_bit(target):
    large, small = Live(ints(2**40 + 1, -7)), Live(np.array([2**30 + 1, -7], np.int32))
    model, feeds = side_by_side(
        *(single(kind, x, x) for kind in ("Add", "Sub", "Max", "Equal") for x in (large, small)),
        single("Mul", large, ints(3)),
        single("Mod", large, ints(5)),
        single("Gather", large, ints(1, 0, 0)),
        INSTANCES["compute-as-wide-integers"],
    )
    graph = check(target, model, feeds).graph
    assert [op.result.dtype for op in inputs_of(graph)] == [x.dtype for x in feeds.values()]
    assert [op.x.dtype for op in outputs_of(graph)] == [
        x.dtype for x in on_onnxruntime(model, feeds)
    ]


def test_only_names_that_break_onnx_tf_change():
    names = {
        "input.1": "input_1_",
        "input_1": "input_1",
        "x:0": "x_0",
        "0": "input_0",
        "class": "input_class",
        "Mask": "Mask",
        "mask": "mask_",
    }
    model, _ = single("Concat", *[(2,)] * len(names), axis=0)
    for place, name in enumerate(names):
        model.graph.input[place].name = model.graph.node[0].input[place] = name
    model.graph.output[0].name = model.graph.node[0].output[0] = "/head/out:0"
    graph = check("tflite", model).model.to_proto().graph
    assert [value.name for value in graph.input] == [*names.values()]
    assert graph.output[0].name == "/head/out:0"


@both
def test_free_batch(target):
    check_at_two_sizes(target, classifier("NCHW", batch="batch"))


@both
def test_free_length(target):
    model = parse(
        """g (int64[1, length] ids) => (y) {
            words = Gather(table, ids)  length = Shape <start = 1> (ids)
            places = Slice(positions, zero, length)  x = Add(words, places)
            keys = Transpose <perm = [0, 2, 1]> (x)  scores = MatMul(x, keys)
            weights = Softmax(scores)  y = MatMul(weights, x)
        }""",
        table=(2, 4),
        positions=(16, 4),
        zero=ints(0),
    )
    check_at_two_sizes(target, model)


def test_free_sizes_that_tflite_has_no_op_for():
    counting = parse(
        "g (float[n] x) => (y) { n = Size(x)  y = Range(one, n, one) }", one=ints(1)[0]
    )
    check("tflite", *side_by_side(INSTANCES["conv-on-fixed-channels"], with_feeds(counting)))


def test_free_length_of_a_recurrent_layer():
    model = parse(
        """g (float[steps, batch, 3] x) => (y, last) {
            y, last = GRU <hidden_size = 4, direction = "reverse"> (x, w, r)
        }""",
        w=(1, 12, 3),
        r=(1, 12, 4),
    )
    check_at_two_sizes("tf", model)


FREE_IMAGE = parse(
    """g (float[1, 4, height, width] x) => (y) {
        a = Conv <group = 2, strides = [2, 2], auto_pad = "SAME_UPPER"> (x, w)
        b = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (a)
        size = Shape(x)  c = Resize <mode = "linear"> (b, , , size)
        d = Add(c, x)  y = Conv <group = 2, pads = [1, 1, 1, 1]> (d, w)
    }""",
    w=(4, 2, 3, 3),
)


@both
def test_free_image_size(target):
    check_at_two_sizes(target, FREE_IMAGE)


def test_tflite_divides_a_size_past_the_integers_of_float32():
    text = "g (uint8[n] x) => (y) { size = Size(x) y = Div(size, three) }"
    runs = [{"x": np.zeros(n, np.uint8)} for n in (5, 2**26 + 1, 2**26 + 2)]
    check_runs("tflite", parse(text, three=np.int64(3)), runs)


def test_control_flow_on_data_stays():
    model = parse(
        """g (float[2, 3] x) => (y) {
            total = ReduceSum <keepdims = 0> (x)  go = Less(total, limit)
            grown = Loop (, go, x) <body = trip (int64 i, bool c, float[2, 3] v) => (more, next) {
                size = Abs(v)  next = Add(size, size)
                sum = ReduceSum <keepdims = 0> (next)  more = Less(sum, limit)
            }>
            y = If (go) <
                then_branch = one () => (a) { a = Neg(grown) },
                else_branch = other () => (b) { b = Relu(x) }
            >
        }""",
        limit=np.float32(100),
    )
    assert {"If", "Loop"} <= {*kinds(check("tf", model))}


_LIST_TFLITE_OPS = """
import sys, onnx, tensorflow as tf
from onnx_tf.backend import prepare
for path in sys.argv[1:]:
    prepare(onnx.load(path)).export_graph(path + ".saved")
    converted = tf.lite.TFLiteConverter.from_saved_model(path + ".saved").convert()
    ops = tf.lite.Interpreter(model_content=converted)._get_ops_details()
    print("ops", *(op["op_name"] for op in ops))
"""


def test_tflite_gets_no_needless_transpose_and_no_second_copy_of_weights(tmp_path):
    text = "g (float[1,4,64] x) => (y) { p = MatMul(x, w) a = Add(p, b) y = Gelu(a) }"
    models = classifier("NCHW"), classifier("NHWC"), parse(text, 20, w=(64, 64), b=(64,))
    paths = [tmp_path / f"{place}.onnx" for place in range(len(models))]
    for model, path in zip(models, paths, strict=True):
        onnx.save(compiled("tflite", model).model.to_proto(), path)
    python = find_runtime("tflite", None, install=True).command[0]
    said = subprocess.check_output([python, "-c", _LIST_TFLITE_OPS, *paths], text=True)
    nchw, nhwc, gelu = (line.split()[1:] for line in said.splitlines() if line.startswith("ops "))
    assert gelu.count("FULLY_CONNECTED") == 1
    assert "TRANSPOSE" not in nhwc + nchw[nchw.index("CONV_2D") :]


@pytest.mark.parametrize("target", ["tf", "tflite"])
def test_a_scatter_through_a_mask_that_selects_nothing(target):
    text = """g (float[3,4] x, bool[3,4] mask) => (float[] y) <int64 first = {0}>
        { found = NonZero(mask)  places = Transpose(found)  picked = GatherND(x, places)
          totals = CumSum(picked, first)  y = ScatterND(x, places, totals) }"""
    x = normal(3, 4)
    check_runs(target, parse(text, 17), [{"x": x, "mask": x > limit} for limit in (0, 99)])


@pytest.mark.parametrize(
    ("given", "made", "body"),
    [
        ("float", "float", "h = Cast<to=10>(x)  y = Cast<to=1>(h)"),
        ("float16", "float16", "y = Relu(x)"),
        ("double", "int32", "d = Add(x, x)  y = Cast<to=6>(d)"),
        ("int32", "double", "y = Cast<to=11>(x)"),
    ],
)
def test_tflite_holds_no_float_but_float32(given, made, body):
    model = parse(f"g ({given}[2,3] x) => ({made}[2,3] y) {{ {body} }}", 17)
    stored = onnx.helper.tensor_dtype_to_np_dtype(model.graph.input[0].type.tensor_type.elem_type)
    feeds = {"x": np.array([[-2.5, 0, 1.25], [3, 7, 100]]).astype(stored)}
    graph = check("tflite", model, feeds).model.to_proto().graph
    types = {a.i for node in graph.node for a in node.attribute if a.name == "to"}
    types |= {edge.type.tensor_type.elem_type for edge in (*graph.input, *graph.output)}
    assert types <= {onnx.TensorProto.FLOAT, onnx.TensorProto.INT32}


@pytest.mark.parametrize("size", [(2, 2), (1, 2)])
def test_a_conv_that_spans_the_image_keeps_its_pads_at_the_end(size):
    window = {"auto_pad": "SAME_UPPER", "kernel_shape": size}
    model, feeds = single("Conv", (1, 2, *size), normal(3, 2, *size), opset=13, **window)
    check("tflite", model, feeds)
    assert not onnxc.check(model, "tflite", verify=False).ok


@pytest.mark.parametrize("table", [(3, 1), (3, 5)])
@pytest.mark.parametrize(
    "biased",
    ["a = Add(x, half)  b = MatMul(a, w)", "a = MatMul(x, w)  b = Add(a, bias)"],
    ids=["by a number before it", "by a row after it"],
)
def test_tflite_adds_a_table_to_a_layer_that_has_a_bias(biased, table):
    text = f"g (float[3, 4] x) => (y) {{ {biased}  c = Add(b, table)  y = Mul(b, c) }}"
    check("tflite", parse(text, half=np.float32(0.5), w=(4, 5), bias=(5,), table=table))


FLATTENED = "float[n,m] x, float[m,n] z", "p = Reshape(x, flat)  q = Reshape(z, flat)"
LONG_CHAIN = " ".join(f"q{i + 1} = {('Neg', 'Tanh')[i % 2]}(q{i})" for i in range(70))


@pytest.mark.parametrize(
    ("inputs", "start", "end"),
    [
        (*FLATTENED, "y = Max(p, q)"),
        (*FLATTENED, "e = Exp(p)  s = Add(e, p)  y = Sub(s, q)"),
        (*FLATTENED, f"q0 = Exp(q)  {LONG_CHAIN}  y = Add(p, q70)"),
        ("float[n,2,m,2,3] x", "", "y = Mul(x, x)"),
        (
            "float[n,4,4] x, float[n,4,4] z",
            "a = Slice(x, zeros, row, axes)  b = Slice(z, zeros, square, axes)",
            "p = Reshape(a, fours)  q = Reshape(b, fours)  y = Add(p, q)",
        ),
    ],
    ids=["at once", "past other ops", "past many", "from rank 5", "from slices"],
)
def test_tflite_combines_reshaped_operands_at_their_new_shape(inputs, start, end):
    slices = {"zeros": ints(0, 0), "row": ints(1, 4), "square": ints(2, 2), "axes": ints(1, 2)}
    text = f"g ({inputs}) => (y) {{ {start}  {end} }}"
    model = parse(text, flat=ints(-1), fours=ints(-1, 4), **slices)
    shapes = {x.name: x.type.tensor_type.shape.dim for x in model.graph.input}
    runs = [
        {
            name: normal(*(dim.dim_value or sizes[dim.dim_param] for dim in dims), seed=seed)
            for seed, (name, dims) in enumerate(shapes.items())
        }
        for sizes in ({"n": 2, "m": 3}, {"n": 1, "m": 4})
    ]
    check_runs("tflite", model, runs)


@pytest.mark.parametrize(
    ("shape", "end"),
    [((), "y = Add(p, q)"), ((6,), f"q0 = Exp(q)  {LONG_CHAIN}  y = Add(p, q70)")],
    ids=["scalars", "past many"],
)
def test_tflite_combines_operands_that_were_reshaped_to_a_fixed_size(shape, end):
    inputs, start = FLATTENED
    model = parse(f"g ({inputs}) => (y) {{ {start}  {end} }}", flat=np.array(shape, np.int64))
    n, m = (2, 3) if shape else (1, 1)
    check("tflite", model, {"x": normal(n, m), "z": normal(m, n, seed=1)})


def test_tflite_is_told_the_size_that_a_pool_must_leave():
    text = """g (float[1,2,3,n] x) => (y) { p = MaxPool<kernel_shape=[1,2], strides=[1,2]>(x)
        t = Transpose<perm=[0,3,1,2]>(p)  y = Conv(t, w) }"""
    runs = [{"x": normal(1, 2, 3, n)} for n in (8, 9)]
    check_runs("tflite", parse(text, w=(2, 4, 1, 1)), runs)


def test_a_run_of_constant_steps_is_cut_before_it_hides_the_layer_behind_it():
    steps = " ".join(f"s{i + 1} = {('Mul', 'Sub')[i % 2]}(s{i}, one)" for i in range(70))
    text = f"g (float[3, 4] x) => (y) {{ s0 = MatMul(x, w) {steps} y = Add(s70, c) }}"
    model = parse(text, w=(4, 5), one=np.float32([1, 1, 1, 1, 1.01]), c=(3, 5))
    result = check("tflite", model, pipeline="lower,separate-hazards")
    assert any(name == "false-bias" for _, name in result.session.applied)
