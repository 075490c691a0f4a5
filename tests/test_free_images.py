"""Idioms of published models at free sizes, each run at several sizes on one loaded model."""

import numpy as np
import pytest
from support import check_runs, compiled, ints, kinds, normal, parse, runner

import onnxc

HALVED = "half = MaxPool<kernel_shape = [2,2], strides = [2,2]>(x)"
U_NET = f"""{HALVED} quarter = MaxPool<kernel_shape = [2,2], strides = [2,2]>(half)
    up = Resize(quarter, , twice) inner = Concat<axis = 1>(up, half)
    back = Resize(inner, , twice) y = Concat<axis = 1>(back, x)"""
CONSTANTS = {
    "twice": np.float32([1, 1, 2, 2]),
    "start": ints(0),
    "last": ints(3),
    "dense": (3, 5),
    "groups": ints(0, 2, -1),
    "pair": (2,),
    "two_threes": ints(1, 2, 3),
}
OLD, NEW = ["opencv-dnn@4.5.4"], ["opencv-dnn@4.10.0", "opencv-dnn@4.14.0"]
BARRACUDA, TF = ["barracuda@2.0.0", "barracuda@3.0.0"], ["tflite"]
IDIOMS = {
    "skip connections": (U_NET, OLD + NEW + BARRACUDA + TF),
    "resized to the input": (
        f'{HALVED} s = Shape(x) y = Resize<mode = "linear">(half, , , s)',
        OLD + NEW,
    ),
    "cropped to the input": (
        "two = Concat<axis = 3>(x, x) s = Shape<start = 3>(x) y = Slice(two, start, s, last)",
        OLD + NEW,
    ),
    "cubic": ('y = Resize<mode = "cubic">(x, , twice)', NEW + BARRACUDA),
    "a GroupNorm as exporters write it": (
        """six = Concat<axis = 1>(x, x) flat = Reshape(six, groups) s = Shape(six)
        norm = InstanceNormalization(flat, pair, pair) y = Reshape(norm, s)""",
        ["opencv-dnn@4.7.0", *NEW, "opencv-dnn@5.0.0", "opencv-dnn@5.1.0", *BARRACUDA, *TF],
    ),
    "a channel shuffle": (
        """minus = Neg(x) six = Concat<axis = 1>(x, minus) s = Shape(six)
        sides = Shape<start = 2>(x) in_groups = Concat<axis = 0>(two_threes, sides)
        split = Reshape(six, in_groups) t = Transpose<perm = [0,2,1,3,4]>(split)
        y = Reshape(t, s)""",
        ["opencv-dnn@4.4.0", *OLD, *NEW, "opencv-dnn@5.0.0", "opencv-dnn@5.1.0", *BARRACUDA, *TF],
    ),
    "a dense layer on each pixel": (
        "t = Transpose<perm = [0,2,3,1]>(x) y = MatMul(t, dense)",
        OLD + NEW + BARRACUDA,
    ),
}


def network(text):
    return parse(f"g (float[1,3,h,w] x) => (y) {{ {text} }}", **CONSTANTS)


@pytest.mark.parametrize(
    ("idiom", "target"), [(idiom, t) for idiom, (_, targets) in IDIOMS.items() for t in targets]
)
def test_idiom(idiom, target):
    runner(target)
    runs = [{"x": normal(1, 3, *sides)} for sides in ((8, 12), (20, 4), (4, 4))]
    check_runs(target, network(IDIOMS[idiom][0]), runs)


TRANSFORMS = ("half_pixel", "pytorch_half_pixel", "align_corners")


def linear_resize(source, result, transform):
    return parse(
        f"""g (float[n,3,{source}] x, float[n,3,{result}] z) => (y) {{
            s = Shape(z)
            r = Resize<mode = "linear", coordinate_transformation_mode = "{transform}">(x, , , s)
            y = Add(r, z)
        }}"""
    )


@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize(("release", "stays"), [("5.0.0", False), ("5.1.0", True)])
def test_a_resize_to_free_sizes_stays_where_a_side_of_1_is_read_rightly(release, stays, transform):
    sides = [((3, 5), (8, 7)), ((1, 17), (5, 17)), ((4, 4), (4, 4)), ((5, 8), (1, 3))]
    runs = [{"x": normal(2, 3, *old), "z": normal(2, 3, *new)} for old, new in sides]
    result = check_runs(f"opencv-dnn@{release}", linear_resize("h,w", "a,b", transform), runs)
    assert ("Resize" in kinds(result)) == stays


@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize("release", ["4.14.0", "5.0.0", "5.1.0"])
def test_a_resize_of_a_free_batch_at_any_ratio(release, transform):
    runs = [{"x": normal(n, 3, 7, 9), "z": normal(n, 3, 31, 5)} for n in (2, 1, 5)]
    result = check_runs(f"opencv-dnn@{release}", linear_resize("7,9", "31,5", transform), runs)
    assert ("Resize" in kinds(result)) == release.startswith("5")


def test_the_summary_has_the_condition_that_the_source_needs():
    result = onnxc.compile(network(U_NET), OLD[0], verify=False)
    assert sorted(result.size_conditions) == ["h is a multiple of 4", "w is a multiple of 4"]


@pytest.mark.parametrize(
    "text", [f"{HALVED} y = Resize(half, , twice)", IDIOMS["resized to the input"][0]]
)
def test_none_is_assumed_that_it_does_not_need(text):
    assert not compiled(NEW[0], network(text)).source.conditions
    check_runs(NEW[0], network(text), [{"x": normal(1, 3, *sides)} for sides in ((7, 9), (2, 3))])
