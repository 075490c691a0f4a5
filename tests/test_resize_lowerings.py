import numpy as np
import pytest
from support import check, check_rewrite, ints, single
from sweeps import check_each_lowering, draw, pick, with_free_sizes

IMAGE = (2, 3, 4, 5)
TRANSFORMS = (
    "align_corners",
    "asymmetric",
    "half_pixel",
    "half_pixel_symmetric",
    "pytorch_half_pixel",
    "tf_crop_and_resize",
)


def scaled(shape, *scales, transform="half_pixel", **attrs):
    attrs["coordinate_transformation_mode"] = transform
    return single("Resize", shape, None, np.float32(scales), opset=19, **attrs)


INSTANCES = {
    "resize-as-image": scaled(IMAGE, 1, 2, 2, 1),
    "resize-as-asymmetric": scaled(IMAGE, 1, 1, 2, 3),
    "resize-as-half-pixel": scaled(IMAGE, 1, 1, 2, 2, mode="linear", transform=TRANSFORMS[4]),
    "resize-axis-by-axis": scaled(IMAGE, 1, 1, 2, 0.5, mode="linear"),
    "resize-from-repeats": scaled(IMAGE, 1, 1, 2, 1),
    "resize-from-gather": scaled(IMAGE, 1, 1, 1.5, 1, mode="linear"),
    "resize-from-matmul": scaled(IMAGE, 1, 1, 1, 1.5, mode="cubic"),
    "center-crop-pad-from-pad": single("CenterCropPad", IMAGE, ints(7, 2), axes=[2, -1]),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, *INSTANCES[name])


def test_a_mode_that_reads_other_elements_is_not_restated():
    with pytest.raises(AssertionError, match="did not apply"):
        check_rewrite("resize-as-asymmetric", *scaled(IMAGE, 1, 1, 0.25, 1))


def random_resize(seed, free=False):
    rng = np.random.default_rng(seed)
    shape, mode = (2, 2, *draw(rng, 4, 9, 2)), pick(rng, "nearest", "linear", "cubic")
    transform = pick(rng, *TRANSFORMS[: 5 if free else 6])
    attrs = {"mode": mode, "coordinate_transformation_mode": transform, "extrapolation_value": 7.0}
    if mode == "nearest":
        attrs["nearest_mode"] = pick(
            rng, "floor", "ceil", "round_prefer_floor", "round_prefer_ceil"
        )
    elif not free and transform != "tf_crop_and_resize":
        attrs["antialias"] = pick(rng, 0, 0, 1)
    if mode == "cubic":
        attrs |= {"exclude_outside": pick(rng, 0, 1), "cubic_coeff_a": pick(rng, -0.5, -0.75)}
    roi = np.float32([0, 0, *rng.uniform(-0.2, 0.4, 2), 1, 1, *rng.uniform(0.6, 1.2, 2)])
    scales = np.float32([1, 1, pick(rng, 0.25, 0.5, 1.5, 2, 3), pick(rng, 0.75, 1, 1, 2, 2.5)])
    sizes = ints(2, 2, pick(rng, 1, 2, 3, 11, 16), pick(rng, 3, shape[3], 13))
    how = pick(rng, (scales,), (None, sizes))
    model, feeds = single("Resize", shape, roi, *how, opset=19, **attrs)
    return with_free_sizes(model, *[2] * free), feeds


@pytest.mark.parametrize("seed", range(80))
def test_each_lowering_on_random_attributes(seed):
    check_each_lowering(*random_resize(seed, free=seed % 4 == 0))


@pytest.mark.parametrize("seed", range(80, 140))
def test_lowers_to_core(seed):
    check("core", *random_resize(seed, free=seed % 4 == 0))
