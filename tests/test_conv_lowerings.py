import numpy as np
import pytest
from support import check, check_rewrite, ints, kinds, normal, single
from sweeps import check_each_lowering, draw, pick, with_free_sizes

from onnxc.dialects.onnx.spelling import NEWEST_OPSET

IMAGE, BIAS = (2, 4, 5, 6), normal(4)
DENSE, GROUPED = normal(4, 4, 2, 3), normal(4, 2, 2, 3)

INSTANCES = {
    "window-on-one-row": single("Conv", (2, 2, 7), normal(3, 2, 3), strides=[2], pads=[1, 0]),
    "conv-then-live-bias": single("Conv", IMAGE, DENSE, (4,)),
    "conv-after-irregular-pad": single("Conv", IMAGE, DENSE, pads=[0, 1, 1, 1]),
    "conv-with-depth-in-channels": single("Conv", (2, 2, 4, 3, 3), normal(3, 2, 2, 2, 2)),
    "conv-at-common-stride": single("Conv", IMAGE, DENSE, strides=[2, 1]),
    "conv-on-repeated-channels": single("Conv", IMAGE, normal(8, 1, 2, 2), group=4),
    "conv-group-by-group": single("Conv", IMAGE, GROUPED, BIAS, group=2),
    "conv-with-block-diagonal-weights": single("Conv", IMAGE, GROUPED, group=2),
    "conv-with-dilated-kernel": single("Conv", IMAGE, DENSE, dilations=[2, 2]),
    "dilated-conv-on-patches": single("Conv", IMAGE, DENSE, dilations=[2, 2]),
    "conv-after-pad": single("Conv", IMAGE, DENSE, pads=[1, 1, 1, 1]),
    "conv-from-matmul": single("Conv", IMAGE, (4, 2, 2, 2), group=2),
    "conv-transpose-then-crop": single(
        "ConvTranspose", IMAGE, DENSE, BIAS, strides=[2, 2], pads=[1, 0] * 2, output_padding=[1, 1]
    ),
    "conv-transpose-group-by-group": single("ConvTranspose", IMAGE, GROUPED, group=2),
    "conv-transpose-from-sub-pixel-conv": single("ConvTranspose", IMAGE, DENSE, strides=[2, 2]),
    "conv-transpose-from-zero-stuffing": single("ConvTranspose", IMAGE, DENSE, strides=[2, 1]),
    "col2im-from-conv-transpose": single(
        "Col2Im", (2, 8, 6), ints(4, 5), ints(2, 2), strides=[2, 2], pads=[1, 0, 1, 0]
    ),
    "depth-to-space-in-other-mode": single("DepthToSpace", (2, 8, 2, 3), blocksize=2, mode="CRD"),
    "depth-to-space-from-transpose": single("DepthToSpace", (2, 8, 2, 3), blocksize=2),
    "space-to-depth-from-transpose": single("SpaceToDepth", (2, 3, 4, 6), blocksize=2),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, *INSTANCES[name])


def test_space_to_depth_in_other_mode():
    model, feeds = single("SpaceToDepth", (2, 3, 4, 6), blocksize=2, mode="CRD", opset=NEWEST_OPSET)
    tiles = feeds["x0"].reshape(2, 3, 2, 2, 3, 2)
    want = tiles.transpose(0, 1, 3, 5, 2, 4).reshape(2, 12, 2, 3)
    check_rewrite("space-to-depth-in-other-mode", model, feeds, want=[want])


def random_conv(kind, seed):
    rng = np.random.default_rng(seed)
    n, group = pick(rng, 1, 2, 2, 3), pick(rng, 1, 2, 3)
    (c, m), kernel = draw(rng, 1, 2, 2), draw(rng, 1, 3, n)
    attrs = {"strides": draw(rng, 1, 3, n), "dilations": draw(rng, 1, pick(rng, 1, 2), n)}
    attrs["pads"] = draw(rng, 0, pick(rng, 0, 1, 2), 2 * n)
    w = (group * m, c, *kernel)
    if kind == "ConvTranspose":
        w = (group * c, m, *kernel)
        attrs["output_padding"] = draw(rng, 0, np.subtract(attrs["strides"], 1), n)
    bias = pick(rng, None, normal(group * m), (group * m,))
    x = (2, group * c, *draw(rng, 5, 8, n))
    return single(kind, x, pick(rng, w, normal(*w), normal(*w)), bias, group=group, **attrs)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("kind", ["Conv", "ConvTranspose"])
def test_each_lowering_on_random_attributes(kind, seed):
    model, feeds = random_conv(kind, seed)
    check_each_lowering(with_free_sizes(model, *[0, 2] * (seed % 3 == 0)), feeds)


@pytest.mark.parametrize("seed", range(25, 37))
@pytest.mark.parametrize("kind", ["Conv", "ConvTranspose"])
def test_lowers_to_core(kind, seed):
    check("core", *random_conv(kind, seed))


def test_pads_that_depend_on_a_free_size_become_a_pad():
    model, feeds = single("Conv", IMAGE, DENSE, strides=[2, 2], auto_pad="SAME_UPPER")
    assert kinds(check("core", with_free_sizes(model, 2, 3), feeds)) == ["Pad", "Conv"]
