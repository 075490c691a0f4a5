"""DepthToSpace and SpaceToDepth."""

import numpy as np

from onnxc.dialects.onnx import Builder, Dim, Value, is_static, product, static
from onnxc.dialects.onnx.shape_rules import Ints
from onnxc.passes.driver.rewrite import lowering

_OTHER_MODE = {"DCR": "CRD", "CRD": "DCR"}


def _from_blocks(b: Builder, x: Value, block: Ints) -> Value:
    (n, depth, *sizes), rank = x.shape, len(block)
    c = depth // product(block)
    order = [axis for i in range(rank) for axis in (1 + rank + i, 1 + i)]
    # [n*c, block_h, block_w, h, w] -> [n*c, h, block_h, w, block_w], and so at any rank
    tiles = b.transpose(b.reshape(x, (n * c, *block, *sizes)), (0, *order))
    return b.reshape(tiles, (n, c, *(s * k for s, k in zip(sizes, block, strict=True))))


def channels_to_space(b: Builder, x: Value, block: Ints) -> Value:
    """DepthToSpace in CRD order, for a block of any shape and rank."""
    if len(block) == 2 and block[0] == block[1]:
        return b.op("DepthToSpace", x, blocksize=block[0], mode="CRD")
    return _from_blocks(b, x, block)


def _in_other_order(b: Builder, x: Value, mode: str, area: int) -> Value:
    """Channels that are in the order of `mode`, put in that of the other mode."""
    n, depth, h, w = x.shape
    split: tuple[Dim, Dim] = (area, depth // area) if mode == "DCR" else (depth // area, area)
    if 1 in split:
        return x
    if not is_static((h, w)):  # a Reshape could not part them again
        return b.gather(x, np.arange(int(depth)).reshape(static(split)).T.ravel(), 1)
    return b.reshape(b.moveaxis(b.reshape(x, (n, *split, h * w)), 1, 2), x.shape)


@lowering("DepthToSpace", needs="DepthToSpace")
def depth_to_space_in_other_mode(b: Builder, x: Value, *, blocksize: int, mode: str) -> Value:
    return b.again(_in_other_order(b, x, mode, blocksize**2), mode=_OTHER_MODE[mode])


@lowering("SpaceToDepth", needs="SpaceToDepth")
def space_to_depth_in_other_mode(b: Builder, x: Value, *, blocksize: int, mode: str) -> Value:
    other = _OTHER_MODE[mode]
    return _in_other_order(b, b.again(x, mode=other), other, blocksize**2)


@lowering("DepthToSpace")
def depth_to_space_from_transpose(b: Builder, x: Value, *, blocksize: int, mode: str) -> Value:
    x = x if mode == "CRD" else _in_other_order(b, x, mode, blocksize**2)
    return _from_blocks(b, x, (blocksize, blocksize))


@lowering("SpaceToDepth")
def space_to_depth_from_transpose(b: Builder, x: Value, *, blocksize: int, mode: str) -> Value:
    n, c, h, w = x.shape
    tiles = b.reshape(x, (n * c, h // blocksize, blocksize, w // blocksize, blocksize))
    # [n*c, rows, block_h, columns, block_w] -> [n*c, block_h, block_w, rows, columns]
    y = b.reshape(b.transpose(tiles, (0, 2, 4, 1, 3)), b.source.result.shape)
    return y if mode == "CRD" else _in_other_order(b, y, "CRD", blocksize**2)
