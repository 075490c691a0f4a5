"""Gathers, scatters, Einsum, transforms and control flow."""

import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from support import Live, check_rewrite, ints, normal, parse, single
from sweeps import check_each_lowering, draw, pick, with_free_sizes

REDUCTIONS = ("none", "add", "mul", "max", "min")
PLACES = ints([2, 0, -1], [1, 1, 0])
BLOCK = np.moveaxis(np.mgrid[0:2, 1:3], 0, -1)

BRANCH = """g (float[3] x, bool c) => (float[3] y) {
    y = If(c) <then_branch = t () => (float[3] a) { a = Abs(x) },
               else_branch = e () => (float[3] l) { l = Log(x) }>
}"""
DOUBLING = """g (float[3] x, int64 n) => (float[3] y) {
    going = Constant <value = bool {1}> ()
    %s
    y = Loop(trips, going, x) <body = b (int64 i, bool c, float[3] v) => (bool more, float[3] w) {
        w = Add(v, v)
        top = ReduceMax <keepdims = 0> (w)
        more = Less(top, limit)
    }>
}"""


def doubling(trips, start, n=0):
    model = parse(DOUBLING % trips, limit=np.float32(3), most=np.int64(3))
    return model, {"x": np.float32([start, 0, -1]), "n": np.array(n, np.int64)}


INSTANCES = {
    "gather-elements-as-flat-gather": single("GatherElements", (2, 4), Live(PLACES), axis=1),
    "gather-elements-by-one-hot": single("GatherElements", (2, 4), Live(PLACES), axis=1),
    "gather-nd-as-flat-gather": single("GatherND", (3, 2, 4, 2), Live(PLACES)),
    "reverse-sequence-as-gather": single("ReverseSequence", (4, 3, 2), Live(ints(4, 1, 3))),
    "one-hot-by-comparison": single("OneHot", Live(PLACES), np.float32(2), normal(2), axis=1),
    "trilu-by-mask": single("Trilu", (2, 3, 4), np.int64(1)),
    "scatter-of-nothing": single("ScatterND", (3, 2), np.zeros((0, 1), np.int64), normal(0, 2)),
    "scatter-nd-as-block": single("ScatterND", (2, 4, 3), BLOCK, (2, 2, 3)),
    "scatter-nd-by-rows": single("ScatterND", (3, 2, 4), Live(PLACES), (2,)),
    "scatter-elements-by-rows": single("ScatterElements", (2, 4), PLACES, (2, 3), axis=1),
    "scatter-elements-by-comparison": single(
        "ScatterElements", (2, 4), Live(PLACES), (2, 3), axis=1, reduction="add"
    ),
    "tensor-scatter-by-position": single(
        "TensorScatter", (2, 5, 3), (2, 2, 3), Live(ints(3, 0)), opset=24
    ),
    "einsum-by-matmul": single("Einsum", (2, 3, 4), (2, 5, 4), equation="bik,bjk->bij"),
    "dft-by-matmul": single("DFT", (2, 4, 1), onesided=1),
    "stft-as-conv": single("STFT", (2, 12, 1), np.int64(2), normal(4)),
    "stft-from-frames": single("STFT", (2, 12, 1), np.int64(2), (4,)),
    "det-by-elimination": single("Det", (2, 3, 3)),
    "if-as-where": (parse(BRANCH), {"x": normal(3), "c": np.array(True)}),
    "loop-unrolled-with-where": doubling("trips = Identity(most)", 1),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, *INSTANCES[name])


@pytest.mark.parametrize("start", [0.01, 1, 5])
@pytest.mark.parametrize("n", [0, 1, 7])
def test_loop_with_a_bounded_live_trip_count(start, n):
    check_rewrite("loop-unrolled-with-where", *doubling("trips = Min(n, most)", start, n))


def some_indices(rng, shape, sizes):
    indices = rng.integers(np.negative(sizes), sizes, shape)
    return pick(rng, indices, Live(indices))


@pytest.mark.parametrize("seed", range(50))
def test_gather_and_scatter_elements(seed):
    rng = np.random.default_rng(seed)
    shape = draw(rng, 1, 4, pick(rng, 1, 2, 3, 4))
    axis = int(rng.integers(len(shape)))
    counts = list(pick(rng, shape, draw(rng, 1, shape, len(shape))))
    counts[axis] = pick(rng, 1, 3, 6)
    indices = some_indices(rng, counts, shape[axis])
    check_each_lowering(*single("GatherElements", shape, indices, axis=axis))
    attrs = {"axis": axis, "reduction": REDUCTIONS[seed % 5]}
    check_each_lowering(*single("ScatterElements", shape, indices, tuple(counts), **attrs))


@pytest.mark.parametrize("seed", range(50))
def test_gather_and_scatter_nd(seed):
    rng = np.random.default_rng(seed)
    shape, counts = draw(rng, 2, 4, 3), draw(rng, 1, 4, pick(rng, 0, 1, 2))
    depth = pick(rng, 1, 2, 3)
    indices = some_indices(rng, (*counts, depth), shape[:depth])
    updates, reduction = (*counts, *shape[depth:]), REDUCTIONS[seed % 5]
    check_each_lowering(*single("ScatterND", shape, indices, updates, reduction=reduction))
    check_each_lowering(*single("GatherND", shape, indices))
    batched = some_indices(rng, (2, *counts, depth), shape[:depth])
    model, feeds = single("GatherND", (2, *shape), batched, batch_dims=1)
    check_each_lowering(with_free_sizes(model, *pick(rng, (), (1,))), feeds)


@pytest.mark.parametrize("reduction", REDUCTIONS)
def test_strided_slice_assignment(reduction):
    block = np.moveaxis(np.mgrid[1:3, 4:-1:-2], 0, -1)
    case = single("ScatterND", (4, 5, 2), block, (2, 3, 2), reduction=reduction)
    check_rewrite("scatter-nd-as-block", *case)


@pytest.mark.parametrize(
    ("name", "node"),
    [
        ("gather-elements-as-flat-gather", "GatherElements <axis = 1> (x, wide)"),
        ("scatter-elements-by-comparison", "ScatterElements <axis = 1> (x, wide, u)"),
    ],
)
def test_expanded_indices_move_whole_rows(name, node):
    text = f"""g (float[2, 5, 4] x, int64[2, 3, 1] i, float[2, 3, 4] u) => (y) {{
        wide = Expand(i, shape)
        y = {node}
    }}"""
    check_rewrite(name, parse(text, shape=ints(2, 3, 4)))


@pytest.mark.parametrize(("reduction", "size"), [("add", 100_003), ("none", 9000), ("max", 9000)])
def test_large_live_scatter(reduction, size):
    rows = Live(np.random.default_rng(0).integers(size, size=(2000, 1)))
    case = single("ScatterND", (size,), rows, (2000,), reduction=reduction)
    check_rewrite("scatter-nd-by-rows", *case)


@pytest.mark.parametrize("length", [1, 3])
@pytest.mark.parametrize(
    ("mode", "starts"),
    [("linear", None), ("linear", ints(1, 1)), ("linear", ints(2, 0)), ("circular", ints(4, 7))],
)
def test_tensor_scatter(length, mode, starts):
    shapes = (2, 2, 5, 3), (2, 2, length, 3)
    model, feeds = single("TensorScatter", *shapes, starts, mode=mode, opset=24)
    check_each_lowering(model, feeds, ReferenceEvaluator(model).run(None, feeds))


@pytest.mark.parametrize("upper", [0, 1])
@pytest.mark.parametrize("k", [np.int64(-1), np.int64(5), Live(np.int64(1))])
def test_trilu(upper, k):
    check_rewrite("trilu-by-mask", *single("Trilu", (2, 3, 4), k, upper=upper))


@pytest.mark.parametrize(
    ("equation", "shapes"),
    [
        ("ij->ji", [(2, 3)]),
        ("ii", [(3, 3)]),
        ("...ii->...i", [(2, 3, 3)]),
        ("iji->j", [(3, 2, 3)]),
        ("i,i", [(4,), (4,)]),
        ("i,j", [(2,), (3,)]),
        ("bA, Ab", [(2, 3), (3, 2)]),
        ("ij,ij->ij", [(2, 1), (2, 3)]),
        ("ij,jk->ik", [(2, 1), (3, 4)]),
        ("...ij,...jk", [(2, 1, 3, 4), (1, 5, 4, 2)]),
        ("nctv,kvw->nkctw", [(2, 3, 4, 5), normal(2, 5, 3)]),
        ("oc,bchw->bohw", [normal(4, 3), (2, 3, 4, 5)]),
        ("abcij,abcjk->cbaki", [(2, 3, 2, 4, 5), (2, 3, 2, 5, 3)]),
        ("bi,oij,bj->bo", [(2, 3), (4, 3, 5), (2, 5)]),
        (",ab->b", [(), (2, 3)]),
    ],
)
def test_einsum(equation, shapes):
    check_each_lowering(*single("Einsum", *shapes, equation=equation))


@pytest.mark.parametrize("seed", range(16))
def test_dft(seed):
    rng = np.random.default_rng(seed)
    parts, inverse, onesided = pick(rng, (1, 0, 0), (1, 0, 1), (2, 0, 0), (2, 1, 0))
    length = pick(rng, None, np.int64(3), np.int64(8))
    attrs = {"axis": pick(rng, 1, 2), "inverse": inverse, "onesided": onesided}
    model, feeds = single("DFT", (2, 5, 4, parts), length, **attrs)
    check_each_lowering(model, feeds, ReferenceEvaluator(model).run(None, feeds))


@pytest.mark.parametrize("onesided", [0, 1])
def test_stft_without_a_window(onesided):
    case = single("STFT", (2, 21, 1), np.int64(3), None, np.int64(6), onesided=onesided)
    check_each_lowering(*case)


@pytest.mark.parametrize("size", [1, 2, 4, 7])
def test_det(size):
    matrices = [normal(size, size), np.eye(size)[::-1], np.ones((size, size))]
    check_each_lowering(*single("Det", Live(np.float32(matrices))))
