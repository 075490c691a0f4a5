"""Sizes that depend on the data: padded, counted, and held to onnxruntime through the counts."""

import numpy as np
import pytest
from commands import OLD_OPENCV, onnxc, saved
from support import (
    assert_close,
    compiled,
    ints,
    kinds,
    normal,
    parse,
    results_of,
    runner,
    session_of,
)

import onnxc as api
from onnxc.verification.counts import Overflow

F = np.float32
ROWS = """g (float[7,3] x) => (%s) {
    first = Gather<axis = 1>(x, zero) mask = Greater(first, half)
    rows = Compress<axis = 0>(x, mask) column = Compress(first, mask)
    count = Size(column) where = NonZero(mask) at = Squeeze(where, a0)
    %s
}"""
CONSTANTS = {
    "zero": np.int64(0),
    "one": np.int64(1),
    "half": F(0.5),
    "a0": ints(0),
    "a1": ints(1),
    "back": ints(-1),
    "two": ints(2),
    "far": ints(-99),
    "five": ints(5),
    "none": np.zeros((0, 5), F),
    "w": (3, 4),
}
AFTER_A_SELECTION = [
    "y = Identity(where)",
    "y = Exp(rows)",
    "u = Unsqueeze(rows, two) c = Concat<axis = 2>(u, u) y = Transpose<perm = [0,2,1]>(c)",
    "m = ReduceMax(rows, a1) s = ReduceSum(rows, a1) d = Sub(rows, m) y = Div(d, s)",
    "i = ArgMax<axis = 1>(rows) size = Shape(rows) y = Expand(i, size)",
    "t = Transpose(where) r = GatherND(x, t) big = Greater(r, half) y = Where(big, r, half)",
    "y = MatMul(rows, w)",
    "t = Transpose(rows) y = MatMul(t, rows)",
    "y = Softmax<axis = 0>(rows)",
    "y = CumSum<reverse = 1>(rows, zero)",
    "s = Softmax<axis = 1>(rows) y = ReduceSum(s, a0)",
    "y = ReduceProd(rows, a0)",
    "y = Concat<axis = 0>(rows, x, rows)",
    "t = Transpose(rows) y = Reshape(t, back)",
    "y = Slice(rows, a0, two, a0)",
    "y = Slice(rows, back, far, a0, back)",
    "y = Tile(column, two)",
    "p = Concat<axis = 0>(a1, two) y = Pad(column, p)",
    "y = Gather(x, at)",
    "s = Softmax(column) y = ScatterElements(first, at, s)",
    "y = Range(zero, count, one)",
    "k = Reshape(count, a1) y, i = TopK(first, k)",
    "k = Reshape(count, a1) y = Slice(x, a0, k, a0)",
    "r = Floor(column) y, i, j, n = Unique(r)",
    "r = Floor(first) u, i, j, y = Unique<sorted = 0>(r)",
    "again = Greater(rows, half) y = NonZero(again)",
    """y = Loop(count, , first) <body = b (int64 i, bool c, float[7] v) => (bool d, float[7] u) {
        d = Identity(c) e = Gather(column, i) u = Mul(v, e) }>""",
    """y = Loop(count, , none) <body = b (int64 i, bool c, float[?,5] v) => (bool d, float[?,5] u) {
        d = Identity(c) row = Gather(rows, i) j = Gather(at, i) j1 = Reshape(j, a1)
        k = Min(j1, two) n = Add(k, two) sizes = Concat<axis = 0>(a1, n)
        flat = Unsqueeze(row, a0) long = Resize<mode = "linear">(flat, , , sizes)
        m = Sub(five, n) room = Concat<axis = 0>(a1, m) rest = ConstantOfShape(room)
        piece = Concat<axis = 1>(long, rest)
        u = Concat<axis = 0>(v, piece) }>""",
    """s, y = Loop(count, , half) <body = b (int64 i, bool c, float v) => (d, u, float[3] r) {
        r = Gather(rows, i) u = Add(v, half) e = Gather(column, i) d = Less(u, e) }>""",
    """empty = Equal(count, zero) y = If(empty) <
        then_branch = a () => (float[?] p) { p = Neg(first) },
        else_branch = b () => (float[?] q) { top = Gather(column, zero) q = Sub(column, top) }>""",
]
TARGETS = ["opencv-dnn@4.5.4", "opencv-dnn@4.14.0", "barracuda@3.0.0"]
TFL = ["tfl@2.3", "tfl@2.14"]


def after_a_selection(text):
    return parse(ROWS % ("y", text), **CONSTANTS)


def selecting():
    """Something, nothing, everything, and one row."""
    x = normal(7, 3) + F([0.5, 0, 0])
    return [{"x": each} for each in (x, -abs(x), abs(x) + 1, x - np.sort(x[:, 0])[-2] + F(0.49))]


def counted(target, compilation, model, runs):
    """For each run, what the result gives within its counts, and what the source gives."""
    reference = session_of(model)
    for index, feeds in enumerate(runs):
        want = reference.run(None, feeds)
        yield results_of(target, compilation, feeds, want, index > 0), want


@pytest.mark.parametrize("target", [*TARGETS, "opencv-dnn@5.0.0", "opencv-dnn@5.1.0", *TFL])
@pytest.mark.parametrize("text", AFTER_A_SELECTION)
def test_what_follows_a_selection(text, target):
    runner(target)
    model = after_a_selection(text)
    compilation = compiled(target, model)
    assert not compilation.session.bounds  # which would be defaults
    for got, want in counted(target, compilation, model, selecting()):
        assert_close(got, want)


@pytest.mark.parametrize("text", AFTER_A_SELECTION)
def test_an_overflow_is_never_silent(text):
    model = after_a_selection(text)
    result = api.compile(model, TARGETS[1], max_selected=2, verify=False)
    for got, want in counted(TARGETS[1], result.compilation, model, selecting()):
        if not isinstance(got[0], Overflow):
            assert_close(got, want)


def test_an_overflow_deep_inside_reaches_an_output_of_a_fixed_size():
    model = after_a_selection("s = Softmax<axis = 0>(rows) y = ReduceL2(s, a0)")
    result = api.compile(model, TARGETS[1], max_selected=2, verify=False)
    (output,) = result.counted_outputs
    assert (output.count, output.axes, output.exact) == ("y_count", (), False)
    *_, every, one = counted(TARGETS[1], result.compilation, model, selecting())
    assert isinstance(every[0][0], Overflow)
    assert_close(*one)


@pytest.mark.parametrize("target", ["opencv-dnn@5.1.0", "tf", *TFL])
def test_sizes_stay_where_the_runtime_computes_them(target):
    model = after_a_selection(f"y = Softmax<axis = {int(target in TFL)}>(rows)")
    compilation = compiled(target, model)
    assert not compilation.session.padded
    for got, want in counted(target, compilation, model, selecting()):
        assert_close(got, want)


@pytest.mark.parametrize("reduction", ["ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin"])
def test_a_masked_reduction_needs_no_count(reduction):
    model = after_a_selection(f"e = Exp(rows) y = {reduction}(e, a0)")
    compilation = compiled(TARGETS[1], model)
    assert len(compilation.signature.outputs) == 1 and "CumSum" not in kinds(compilation)
    for got, want in counted(TARGETS[1], compilation, model, selecting()):
        assert_close(got, want)


def detector(boxes, classes, most, images=1, centred=0, overlap=0.3):
    inputs = f"float[{images},{boxes},4] boxes, float[{images},{classes},{boxes}] scores"
    text = f"""g ({inputs}) => (y) {{
        y = NonMaxSuppression<center_point_box = {centred}>(boxes, scores, most, overlap, least)
    }}"""
    return parse(text, 13, most=ints(most), overlap=F([overlap]), least=F([0.5]))


def detections(model):
    boxes, scores = ([d.dim_value for d in x.type.tensor_type.shape.dim] for x in model.graph.input)
    boxes, scores = np.random.default_rng(0).random(boxes, F), normal(*scores)
    return [{"boxes": boxes, "scores": x} for x in (scores, scores - 9, np.round(scores) + 9)]


@pytest.mark.parametrize("target", [*TARGETS, "tflite", *TFL])
@pytest.mark.parametrize("sizes", [(30, 3, 5, 2), (30, 1, 2**62, 1, 1), (2100, 1, 4)])
def test_suppression(sizes, target):
    runner(target)
    model = detector(*sizes)
    for got, want in counted(target, compiled(target, model), model, detections(model)):
        assert_close(got, want)


@pytest.mark.parametrize("target", TFL)
def test_the_runtimes_own_suppression_keeps_an_overlap_that_equals_the_threshold(target):
    inputs = "float[1,n,4] boxes, float[1,1,n] scores, int64[1] most, float[1] overlap"
    model = parse(f"g ({inputs}) => (y) {{ y = NonMaxSuppression(boxes, scores, most, overlap) }}")
    boxes = F([[[0, 0, 1, 2], [0, 0, 1, 1], [5, 5, 6, 6]]])
    runs = [
        {"boxes": boxes[:, :n], "scores": F([[[1] * n]]), "most": ints(most), "overlap": F([iou])}
        for n, most, iou in ((3, 9, 0.5), (3, 9, 0), (2, 1, 0.4), (3, 0, 0.5))
    ]
    compilation = compiled(target, model)
    assert not compilation.session.padded
    for got, want in counted(target, compilation, model, runs):
        assert_close(got, want)


@pytest.mark.parametrize("target", [*TARGETS, "opencv-dnn@5.1.0", "tf", "tflite", *TFL])
@pytest.mark.parametrize("overlap", [0, 0.3, 1])
def test_a_box_that_does_not_hide_itself_is_picked_once(overlap, target):
    """It has no area, as when it is clipped to the image, or the threshold is 1."""
    runner(target)
    model = detector(6, 2, 9, overlap=overlap)
    flat = [[1, 0, 1, 2], [1, 0, 1, 2], [0, 2, 2, 2], [0, 0, 0, 0]]
    boxes = F([[*flat, [0, 0, 2, 2], [2, 2, 0, 0]]])
    runs = [{"boxes": boxes, "scores": F([[[6, 5, 4, 3, 2, 1], [1, 2, 3, 4, 5, 6]]])}]
    for got, want in counted(target, compiled(target, model), model, runs):
        assert_close(got, want)


def test_a_bound_that_is_asked_for_pads_where_the_sizes_could_stay():
    model = after_a_selection("y = Exp(rows)")
    (output,) = api.compile(model, TFL[0], max_selected=5, verify=False).counted_outputs
    assert output.count == "y_count"


def test_a_large_selection_gets_the_default_bound_and_the_summary_says_how_to_read_it(folder):
    saved(parse("g (bool[200,200] x) => (int64[2,N] y) { [find] y = NonZero(x) }"))
    runner("opencv-dnn@4.5.4")
    done = onnxc(OLD_OPENCV, "in.onnx", "-o", "out.onnx", "--require-runtime")
    said = " ".join(done.out.split())
    assert done.code == 0 and "padded to 300 on axis 1" in said and "'y_count' above 300" in said
    done = onnxc(OLD_OPENCV, "in.onnx", "-o", "out.onnx", "--no-verify", "--max-selected=40")
    assert "padded to 40 on axis 1" in " ".join(done.out.split())


def test_the_printed_line_cuts_an_output_to_its_count():
    model = after_a_selection("y = Exp(rows)")
    (output,) = api.compile(model, TARGETS[0], verify=False).counted_outputs
    names = {"results": {"y": np.arange(21), "y_count": F([2])}}
    exec(output.code, names)
    assert names["y"].tolist() == [[0, 1, 2], [3, 4, 5]]


@pytest.mark.parametrize("most", [0, -1, 1.5, 2**24 + 1])
def test_a_bound_that_is_none(most):
    with pytest.raises(api.InputError, match="whole number"):
        api.compile(after_a_selection("y = Exp(rows)"), TARGETS[0], max_selected=most)


def test_a_count_takes_no_name_that_is_in_use():
    model = parse(ROWS % ("y, y_count", "y = Exp(rows) y_count = Neg(x)"), **CONSTANTS)
    result = api.compile(model, TARGETS[0], verify=False)
    assert [output.name for output in result.model.graph.output] == ["y", "y_count", "y_count_"]


def test_barracuda_gets_no_more_picks_than_it_imports_in_good_time():
    with pytest.raises(api.LegalizationError, match="at most 4,500 .* --max-selected"):
        compiled("barracuda@3.0.0", detector(2100, 1, 200))
