import numpy as np
import pytest
from onnx import helper
from support import (
    check,
    check_rewrite,
    compiled,
    ints,
    kinds,
    normal,
    on_onnxruntime,
    parse,
    single,
)

from onnxc.dialects.errors import InputError

TARGET = "onnx@18"


def space_to_batch(x, block, pads):
    x = np.pad(x, [(0, 0), *pads, *[(0, 0)] * (x.ndim - 1 - len(block))])
    phases = (tuple(map(slice, start, [None] * x.ndim, block)) for start in np.ndindex(*block))
    return np.concatenate([x[(slice(None), *phase)] for phase in phases])


@pytest.mark.parametrize(
    ("shape", "block", "pads"),
    [
        ((2, 3, 5, 4), (1, 2, 2), ((0, 0), (1, 0), (0, 2))),
        ((2, 5, 4, 3), (2, 3), ((0, 1), (1, 1))),
        ((1, 7, 2), (4,), ((1, 0),)),
    ],
)
@pytest.mark.parametrize(
    ("there", "back", "domain"),
    [("SpaceToBatchND", "BatchToSpaceND", "any.domain"), ("SpaceToDepth", "DepthToSpace", "")],
)
def test_space_to_batch_alone(there, back, domain, shape, block, pads):
    model, feeds = single(there, shape, ints(*block), ints(*pads), domain=domain)
    batched = space_to_batch(feeds["x0"], block, pads)
    check(TARGET, model, feeds, want=[batched])
    model, _ = single(back, batched.shape, ints(*block), ints(*pads), domain=domain)
    check(TARGET, model, {"x0": batched}, want=[feeds["x0"]])


def test_a_block_that_does_not_divide_is_invalid():
    model, _ = single("SpaceToBatchND", (1, 5, 2), ints(2), ints((0, 0)), domain="tf")
    with pytest.raises(InputError, match="does not divide"):
        compiled(TARGET, model)


@pytest.mark.parametrize("batch", ["1", "2", "n"])
@pytest.mark.parametrize("channels_last", [False, True])
def test_space_to_batch_round_a_conv_is_one_dilated_conv(batch, channels_last):
    shape, into, out_of = "3, 7, 8", "Identity", "Identity"
    block, pads, crops = [1, 2, 3], [(0, 0), (2, 3), (3, 4)], [(0, 0), (0, 1), (0, 1)]
    if channels_last:
        shape, block, pads, crops = "7, 8, 3", block[1:], pads[1:], crops[1:]
        into, out_of = "Transpose <perm = [0, 3, 1, 2]>", "Transpose <perm = [0, 2, 3, 1]>"
    head = f"g (float[{batch}, {shape}] x) => (float[?, ?, ?, ?] y)"
    body = f"""{{ a = tf.SpaceToBatchND(x, block, pads)  b = {into} (a)  c = Conv(b, w)
                  d = {out_of} (c)  y = tf.BatchToSpaceND(d, block, crops) }}"""
    w = normal(4, 3, 3, 3)
    model = parse(head + body, w=w, block=ints(*block), pads=ints(*pads), crops=ints(*crops))
    model.opset_import.append(helper.make_opsetid("tf", 1))
    plain = f"{{ b = {into} (x)  c = Conv <dilations = [2, 3], pads = [2, 3, 2, 3]> (b, w)"
    feeds = {"x": normal(int(batch.replace("n", "3")), *map(int, shape.split(",")))}
    want = on_onnxruntime(parse(f"{head} {plain}  y = {out_of} (c) }}", w=w), feeds)
    found = kinds(check(TARGET, model, feeds, want=want))
    assert found == (["Transpose", "Conv", "Transpose"] if channels_last else ["Conv"])


def shuffled_conv(back="2, 3, 4, 0, 5, 1"):
    return parse(
        f"""g (float[1, 2, 8, 8] x) => (float[1, 2, 4, 4] y) {{
            a = Reshape(x, tiles)  b = Transpose <perm = [3, 5, 0, 1, 2, 4]> (a)
            c = Reshape(b, batched)  d = Conv(c, w)
            e = Reshape(d, phases)  f = Transpose <perm = [{back}]> (e)
            y = Reshape(f, image) }}""",
        w=(2, 2, 3, 3),
        tiles=ints(1, 2, 4, 2, 4, 2),
        batched=ints(4, 2, 4, 4),
        phases=ints(2, 2, 1, 2, 2, 2),
        image=ints(1, 2, 4, 4),
    )


def pixel_shuffle(perm="0, 1, 4, 2, 5, 3"):
    return parse(
        f"""g (float[n, 8, 3, 3] x) => (float[n, 2, 6, 6] y) {{
            a = Reshape(x, tiles)  b = Transpose <perm = [{perm}]> (a)  y = Reshape(b, image) }}""",
        tiles=ints(-1, 2, 2, 2, 3, 3),
        image=ints(-1, 2, 6, 6),
    )


def sampler(*, aligned=False, border=1, clamp="where", shift=0.0, last=0, weights="01"):
    """A 2 x 3 x 4 x 5 image, sampled as mmcv's bilinear_grid_sample does it."""
    lines = ["padded = Pad(image, pads)  flat = Reshape(padded, planes)"]
    constants = {"one": np.float32(1), "two": np.float32(2), "zero": np.int64(0)}
    for place, (v, size) in enumerate([("x", 5), ("y", 4)]):
        constants |= {
            f"{v}_place": np.int64(place),
            f"{v}_size": np.float32(size - aligned),
            f"{v}_shift": np.float32(1 - aligned + shift),
            f"{v}_last": np.int64(size + 2 * border - 1 + last),
        }
        lines.append(f"""
            {v}a = Gather <axis = 3> (grid, {v}_place)  {v}b = Add({v}a, one)
            {v}c = Mul({v}b, {v}_size)  {v}d = Sub({v}c, {v}_shift)  {v}e = Div({v}d, two)
            {v} = Reshape({v}e, points)  {v}0 = Floor({v})  {v}1 = Add({v}0, one)
            w{v}{weights[0]} = Sub({v}1, {v})  w{v}{weights[1]} = Sub({v}, {v}0)""")
        for p in (f"{v}0", f"{v}1"):
            lines.append(f"{p}a = Cast <to = 7> ({p})  {p}b = Add({p}a, border)")
            lines.append(
                f"{p}i = Clip({p}b, zero, {v}_last)"
                if clamp == "clip"
                else f"""{p}c = Less({p}b, zero)  {p}d = Where({p}c, zero, {p}b)
                    {p}e = Greater({p}d, {v}_last)  {p}i = Where({p}e, {v}_last, {p}d)"""
            )
    for i, j in np.ndindex(2, 2):
        t = f"t{i}{j}"
        lines.append(f"""
            {t}a = Mul(y{i}i, pitch)  {t}b = Add(x{j}i, {t}a)  {t}c = Expand({t}b, spread)
            {t}d = GatherElements <axis = 2> (flat, {t}c)  {t}w = Mul(wx{j}, wy{i})
            {t} = Mul({t}d, {t}w)""")
    lines.append("top = Add(t00, t01)  most = Add(top, t10)  out = Add(most, t11)")
    head = "g (float[2, 3, 4, 5] image, float[2, 6, 7, 2] grid) => (float[2, 3, 42] out)"
    return parse(
        f"{head} {{ {' '.join(lines)} }}",
        pads=ints(0, 0, border, border, 0, 0, border, border),
        planes=ints(2, 3, -1),
        points=ints(2, 1, 42),
        spread=ints(2, 3, 42),
        border=np.int64(border),
        pitch=np.int64(5 + 2 * border),
        **constants,
    )


INSTANCES = {
    "raise-dilated-conv": (shuffled_conv(),),
    "crop-into-dilated-conv": (
        parse(
            """g (float[1, 2, 6, 6] x) => (float[1, 2, 6, 6] y) {
                a = Conv <dilations = [2, 2], pads = [2, 2, 2, 3]> (x, w)
                y = Slice(a, start, end, axis) }""",
            w=(2, 2, 3, 3),
            start=ints(0),
            end=ints(6),
            axis=ints(3),
        ),
    ),
    "raise-depth-to-space": (pixel_shuffle(),),
    "raise-bilinear-sampler": (sampler(),),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, *INSTANCES[name])


def test_other_shuffles_round_a_conv_stay():
    assert "Transpose" in kinds(check(TARGET, shuffled_conv(back="2, 3, 4, 1, 5, 0")))


@pytest.mark.parametrize(
    ("perm", "raised"),
    [("0, 1, 4, 2, 5, 3", True), ("0, 3, 4, 1, 5, 2", True), ("0, 1, 4, 3, 5, 2", False)],
)
def test_pixel_shuffle(perm, raised):
    assert (kinds(check(TARGET, pixel_shuffle(perm))) == ["DepthToSpace"]) == raised


@pytest.mark.parametrize("options", [{}, {"aligned": True}, {"border": 0}, {"clamp": "clip"}])
def test_a_sampler_of_a_normal_grid_is_one_grid_sample(options):
    assert kinds(check(TARGET, sampler(**options))) == ["GridSample", "Reshape"]


@pytest.mark.parametrize("border", [0, 1, 2])
def test_a_sampler_of_other_positions_gets_a_grid(border):
    assert "GridSample" in kinds(check(TARGET, sampler(shift=0.7, border=border)))


@pytest.mark.parametrize("options", [{"last": -1}, {"weights": "10"}])
def test_near_misses_of_a_sampler_stay(options):
    assert "GridSample" not in kinds(check(TARGET, sampler(**options)))


def test_onnxruntime_grid_sample_is_the_standard_one():
    model, feeds = single(
        "GridSample", (1, 2, 4, 5), (1, 3, 3, 2), domain="com.microsoft", opset=13
    )
    assert kinds(check(TARGET, model, feeds)) == ["GridSample"]
