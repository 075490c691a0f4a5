"""Ops that the reference backend computes rightly, and another does not."""

from collections.abc import Callable

from onnxc.dialects.barracuda import dispatch
from onnxc.dialects.barracuda.conditions import REDUCTIONS
from onnxc.dialects.barracuda.dispatch import REDUCED_RUN
from onnxc.dialects.barracuda.faults import wrong
from onnxc.dialects.barracuda.target import V2, V3
from onnxc.dialects.onnx import Dim, Op, ceildiv, is_static, op_sets, product
from onnxc.dialects.onnx.ranges import is_nonnegative, value_range
from onnxc.dialects.onnx.spelling import resize_scales

_POOLED_SIDE = 16  # that one group of threads reads


def _loses_the_tail(length: Dim) -> bool:
    """Each round rounds its count of threads, at four elements each, down."""
    if not isinstance(length, int):
        return bool(length % 4 != 0)
    while length > REDUCED_RUN:
        if 0 < length % REDUCED_RUN < 4:
            return True
        length = ceildiv(length, REDUCED_RUN)
    return False


def loses_a_tail(reduction: Op) -> bool:
    return any(_loses_the_tail(reduction.x.shape[axis]) for axis in reduction.attrs["axes"])


def _is_read_in_part(pool: Op) -> bool:
    """The image is shrunk until its area fits a group, though a side may still be too long."""
    sides = pool.x.shape[2:]
    if not is_static(sides):
        return True
    while int(product(sides)) > _POOLED_SIDE**2:
        sides = tuple(ceildiv(side, _POOLED_SIDE) for side in sides)
    return max(map(int, sides), default=1) > _POOLED_SIDE


def _is_not_a_plain_power(op: Op) -> bool:
    """The GPU takes exp2(y·log2|x|), and puts the sign back for a positive odd y alone."""
    x, y = op.values
    if value_range(x)[0] > 0:
        return False
    if y.const is None:
        return not (is_nonnegative(x) and value_range(y)[0] > 0)
    keeps_sign = (y.const % 2 == 0) | ((y.const % 2 == 1) & (y.const > 0))
    return not (y.const.all() and (is_nonnegative(x) or keeps_sign.all()))


def _may_take_tiles(*tiles: tuple[int, int]) -> Callable[[Op], bool]:
    """Each is so many columns by so many rows."""

    def is_whole(size: Dim, tile: int) -> bool:
        return not isinstance(size, int) or size % tile == 0

    def may(product: Op) -> bool:
        if [x.rank for x in product.values] != [3, 2]:
            return False
        _, rows, columns = product.result.shape
        fits = any(is_whole(columns, wide) and is_whole(rows, high) for wide, high in tiles)
        return fits and rows not in (1, 2)  # for so few, another kernel is cheaper

    return may


def _doubles_a_batch(resize: Op) -> bool:
    is_linear = resize.attrs["mode"] == "linear"
    return is_linear and resize_scales(resize) == (1, 1, 2, 2) and resize.x.shape[0] != 1


_TOO_LARGE = "a GPU dispatch covers no more than 65,535 groups of threads along an axis"
wrong(
    *op_sets.ELEMENTWISE,
    *REDUCTIONS,
    *op_sets.POOLS,
    *op_sets.GLOBAL_POOLS,
    *"Reshape Transpose Slice Gather Concat Tile Expand Pad Resize ArgMax ArgMin LRN".split(),
    *"MatMul Gemm LSTM Conv ConvTranspose BatchNormalization DepthToSpace SpaceToDepth".split(),
    *dispatch.SOFTMAXES,
    reason=_TOO_LARGE,
    when=dispatch.exceeded,
)
wrong(
    *REDUCTIONS,
    reason="the GPU loses the end of an axis just over a multiple of 256, as a free one may be",
    when=loses_a_tail,
    until=V2,
)
wrong(
    *op_sets.GLOBAL_POOLS,
    reason="the GPU reads only 16×16 of an oblong image, as a free one may be",
    when=_is_read_in_part,
    until=V2,
)
wrong(
    *op_sets.GLOBAL_POOLS,
    reason="the GPU's threads race from one image of a batch to the next",
    when=lambda op: op.x.shape[0] != 1,
)
wrong(
    "GlobalMaxPool",
    reason="the GPU gives 0 for a negative maximum",
    when=lambda op: not is_nonnegative(op.x),
    until=V2,
)
wrong(
    "Pow",
    reason="on the GPU 0⁰ is NaN, and a negative base may lose its sign",
    when=_is_not_a_plain_power,
)
_TILES = "the GPU's tiled kernels for ranks 3 and 2 overwrite their own results"
wrong("MatMul", reason=_TILES, when=_may_take_tiles((64, 8), (32, 16)), until=V2)
wrong("MatMul", reason=_TILES, when=_may_take_tiles((8, 1)), since=V3)
wrong("Sign", "Not", reason="the GPU covers only four axes", when=lambda op: op.x.rank > 4)
wrong(
    "Resize",
    reason="the GPU's kernel for a linear doubling races from one image of a batch to the next",
    when=_doubles_a_batch,
)
wrong(
    "LRN",
    reason="the GPU gets the first channels wrong",
    when=lambda op: op.attrs["size"] >= 3,
)
wrong(
    "InstanceNormalization",
    reason="the GPU takes the variance as a difference of means, which cancels if they are large",
    when=bool,
)
