"""Each fault that OpenCV is known to have, through onnxc, on every real release."""

import numpy as np
import pytest
from support import Live, check, compiled, ints, kinds, normal, parse, seeded_feeds, single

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


@pytest.mark.parametrize("release", RELEASES)
def test_the_bare_target_makes_one_file_for_all(release):
    for model, feeds in FAULTS.values():
        assert check("opencv-dnn", model, feeds, on=release).profile.releases == OPENCV.releases


def test_the_bare_target_reports_the_lowest_release_that_it_needs():
    assert compiled("opencv-dnn", single("NonZero", (2, 3))[0]).profile.name == "opencv-dnn@5.1.0+"


def test_an_untested_release_gets_the_forms_of_both_neighbours():
    model, feeds = single("Floor", (1, 2, 3, 4))
    assert kinds(compiled("opencv-dnn@4.7.0", model)) == ["Floor"]
    for neighbour in ("4.5.4", "4.6.0"):
        assert "Floor" not in kinds(
            check("opencv-dnn@4.5.5", model, feeds, on=f"opencv-dnn@{neighbour}")
        )


@pytest.mark.parametrize("target", RELEASES)
@pytest.mark.parametrize("size", [5, 8])
def test_free_batch_and_image_size_stay_free(target, size):
    body = """c = Conv<pads=[1,1,1,1]>(x, w) r = Relu(c)
        a = Add(r, x) y = MaxPool<kernel_shape=[2,2]>(a)"""
    model, _ = graph("float[batch,4,height,width] x", body, w=(4, 4, 3, 3))
    check(target, model, {"x": normal(size - 3, 4, size, size + 1)})


def test_a_refusal_prints_the_flags_that_help():
    model, _ = graph("float[batch,length,4] x", "y = CumSum(x, axis)", axis=np.int64(1))
    with pytest.raises(LegalizationError, match="--input-shape x:BATCH,LENGTH,4"):
        compiled("opencv-dnn@4.5.4", model)
    model, _ = graph(IMAGE, "r = Relu(x) n = NonZero(r) y = Cast<to=1>(n)")
    with pytest.raises(LegalizationError, match="--outputs r"):
        compiled("opencv-dnn@4.5.4", model)
    assert kinds(compiled("opencv-dnn@4.5.4", model, outputs=["r"])) == ["Relu"]


@pytest.mark.parametrize("threshold", [0.5, 100])
def test_non_max_suppression_with_its_tail_on_5(threshold):
    body = """kept = NonMaxSuppression(boxes, scores, most, overlap, least)
        which = Gather<axis=1>(kept, last) y = Gather<axis=1>(boxes, which)"""
    numbers = dict(
        most=ints(5), overlap=np.float32([0.5]), least=np.float32([threshold]), last=np.int64(2)
    )
    check("opencv-dnn@5.1.0", *graph("float[1,20,4] boxes, float[1,1,20] scores", body, **numbers))


def test_an_integer_that_float32_cannot_hold_is_refused():
    with pytest.raises(LegalizationError, match="above 2\\^24"):
        compiled("opencv-dnn@4.14.0", single("Add", Live(ints(1, 2)), ints(2**24 + 1))[0])
