import numpy as np
import pytest
from support import Live, check, check_rewrite, ints, single
from sweeps import check_each_lowering, draw, pick, with_free_sizes

IMAGE = (2, 3, 6, 7)
PADDED = {"kernel_shape": [3, 2], "pads": [1, 0, 2, 1]}
UNEQUAL = {"kernel_shape": [2, 3], "strides": [2, 1]}
WINNERS = Live(ints(1, 6, 8, 15, 16, 19, 29, 30).reshape(1, 2, 2, 2))
HALVING = {"kernel_shape": [2, 2], "strides": [2, 2]}

INSTANCES = {
    "max-pool-indices-from-argmax": single("MaxPool", IMAGE, results=2, **PADDED),
    "lp-pool-from-average-pool": single("LpPool", IMAGE, p=3, **PADDED),
    "pool-planes-then-depth": single("MaxPool", (2, 2, 4, 4, 3), kernel_shape=[2, 3, 2]),
    "max-pool-after-pad": single("MaxPool", IMAGE, **PADDED),
    "max-pool-after-edge-pad": single("MaxPool", IMAGE, **PADDED),
    "average-pool-after-pad": single("AveragePool", IMAGE, **PADDED),
    "max-pool-at-common-stride": single("MaxPool", IMAGE, **UNEQUAL),
    "average-pool-at-common-stride": single("AveragePool", IMAGE, **UNEQUAL),
    "average-pool-from-conv": single("AveragePool", IMAGE, **UNEQUAL),
    "pool-axis-by-axis": single("MaxPool", IMAGE, **UNEQUAL),
    "pool-from-reduction": single("AveragePool", IMAGE, kernel_shape=[6, 2], strides=[1, 2]),
    "max-pool-from-slices": single("MaxPool", IMAGE, kernel_shape=[1, 5]),
    "average-pool-from-slices": single("AveragePool", IMAGE, **UNEQUAL),
    "global-pool-on-image": single("GlobalMaxPool", (2, 3, 2, 4, 5)),
    "global-pool-from-reduction": single("GlobalLpPool", IMAGE),
    "max-unpool-from-scatter": single("MaxUnpool", (1, 2, 2, 2), WINNERS, **HALVING),
    "lrn-from-average-pool": single("LRN", (2, 5, 3, 4), size=3, alpha=0.5),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, *INSTANCES[name])


def test_max_unpool_to_a_larger_shape():
    shape = ints(1, 2, 5, 6)
    check_each_lowering(*single("MaxUnpool", (1, 2, 2, 2), WINNERS, shape, **HALVING))


def random_pool(kind, seed):
    rng = np.random.default_rng(seed)
    n = pick(rng, 1, 2, 2, 3)
    kernel = draw(rng, 1, 4, n)
    attrs = {
        "kernel_shape": kernel,
        "strides": pick(rng, kernel, draw(rng, 1, 3, n), draw(rng, 1, 3, n)),
        "dilations": draw(rng, 1, pick(rng, 1, 2), n),
        "pads": draw(rng, 0, np.subtract(kernel * 2, 1) * pick(rng, 0, 1), 2 * n),
        "ceil_mode": pick(rng, 0, 0, 1),
    }
    attrs |= {
        "AveragePool": {"count_include_pad": pick(rng, 0, 1)},
        "LpPool": {"p": pick(rng, 1, 2, 3)},
        "MaxPool": {"results": pick(rng, 1, 1, 2), "storage_order": pick(rng, 0, 1)},
    }[kind]
    return single(kind, (2, 2, *draw(rng, 7, 10, n)), opset=19, **attrs)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("kind", ["AveragePool", "LpPool", "MaxPool"])
def test_each_lowering_on_random_attributes(kind, seed):
    model, feeds = random_pool(kind, seed)
    check_each_lowering(with_free_sizes(model, *[0, 2] * (seed % 3 == 0)), feeds)


@pytest.mark.parametrize("seed", range(25, 35))
@pytest.mark.parametrize("kind", ["AveragePool", "LpPool", "MaxPool"])
def test_lowers_to_core(kind, seed):
    check("core", *random_pool(kind, seed))
