import numpy as np
import pytest
from support import Live, check, check_rewrite, ints, kinds, normal, single
from sweeps import check_each_lowering, with_free_sizes

IMAGE, GRID = (2, 3, 5, 6), (2, 3, 4, 2)
BOXES = np.float32([[0.3, 1.1, 4.2, 3.9], [-3.3, -2.1, 19.4, 8.2], [2.2, 2.1, 2.6, 2.4]])
REGIONS = IMAGE, Live(BOXES), Live(ints(1, 0, 1))
BINS = {"output_height": 2, "output_width": 3}
POOLED = Live(np.float32([[1, 0, 1, 4, 3], [0, -2, 2, 12, 3], [1, 9, 9, 11, 11]]))

INSTANCES = {
    "grid-sample-aligned-with-zeros": single("GridSample", IMAGE, GRID, padding_mode="border"),
    "grid-sample-from-gather": single("GridSample", IMAGE, GRID),
    "affine-grid-from-sum": single("AffineGrid", (2, 2, 3), ints(*IMAGE), opset=20),
    "deform-conv-from-grid-sample": single(
        "DeformConv", IMAGE, normal(2, 3, 2, 2), (2, 8, 4, 5), opset=19
    ),
    "roi-align-from-samples": single("RoiAlign", *REGIONS, sampling_ratio=2, **BINS),
    "roi-align-from-matmul": single("RoiAlign", *REGIONS, **BINS),
    "max-roi-pool-from-masks": single("MaxRoiPool", IMAGE, POOLED, pooled_shape=[2, 3]),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, *INSTANCES[name])


@pytest.mark.parametrize("align_corners", [0, 1])
@pytest.mark.parametrize("padding_mode", ["zeros", "border", "reflection"])
@pytest.mark.parametrize(
    ("mode", "image", "free"),
    [
        *((mode, (5, 6), ()) for mode in ("nearest", "linear", "cubic")),
        ("linear", (1, 4), ()),
        ("linear", (5, 6), (2, 3)),
        ("linear", (3, 4, 5), ()),
        ("nearest", (3, 4, 5), ()),
    ],
)
def test_grid_sample(mode, image, free, padding_mode, align_corners):
    grid = Live(2 * normal(2, *(4,) * len(image), len(image)))
    attrs = {"mode": mode, "padding_mode": padding_mode, "align_corners": align_corners}
    model, feeds = single("GridSample", (2, 3, *image), grid, opset=20, **attrs)
    check_each_lowering(with_free_sizes(model, *free), feeds)


def test_grid_sample_of_a_real_size_stays_small():
    compilation = check("core", *single("GridSample", (1, 3, 256, 256), (1, 256, 256, 2)))
    assert len(kinds(compilation)) < 80
    assert compilation.model.size < 20_000


@pytest.mark.parametrize("align_corners", [0, 1])
@pytest.mark.parametrize("size", [(2, 1, 1, 4), (2, 1, 3, 4, 5)])
def test_affine_grid(size, align_corners):
    theta = (2, len(size) - 2, len(size) - 1)
    check("core", *single("AffineGrid", theta, ints(*size), align_corners=align_corners, opset=20))


@pytest.mark.parametrize("batch", [1, 2])
@pytest.mark.parametrize("transform", ["half_pixel", "output_half_pixel"])
@pytest.mark.parametrize(("mode", "ratio"), [("avg", 0), ("avg", 1), ("avg", 3), ("max", 2)])
def test_roi_align(mode, ratio, transform, batch):
    rng = np.random.default_rng([ratio, batch])
    starts = rng.uniform(-8, 8, (20, 2))
    boxes = np.float32(np.hstack([starts, starts + rng.exponential(12, (20, 2))]))
    attrs = {"mode": mode, "sampling_ratio": ratio, "coordinate_transformation_mode": transform}
    operands = (batch, 2, 5, 6), Live(boxes), Live(rng.integers(batch, size=20))
    check("core", *single("RoiAlign", *operands, spatial_scale=0.5, **BINS, **attrs))


def test_deform_conv_with_every_option():
    operands = (2, 4, 6, 7), normal(6, 2, 2, 3), (2, 24, 3, 4), normal(6), (2, 12, 3, 4)
    window = {"strides": [2, 1], "dilations": [1, 2], "pads": [1, 0, 0, 1]}
    check("core", *single("DeformConv", *operands, group=2, offset_group=2, opset=19, **window))
