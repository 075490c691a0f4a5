"""A shuffle of pixels or channels that was written out as Reshape, Transpose, Reshape."""

import numpy as np

from onnxc.dialects.onnx import Builder, Shape, Value, is_static
from onnxc.dialects.onnx.dims import free_axes
from onnxc.passes.driver.rewrite import pattern
from onnxc.passes.raising.shuffles import Shuffle, chain_before, effect, tails


@pattern("Reshape", phase="raise")
def raise_depth_to_space(b: Builder, x: Value, *, shape: Shape) -> Value | None:
    if len(shape) != 4 or not x.made_by("Transpose"):
        return None
    for chain in tails(chain_before(x)):
        source = chain[0].x
        if source.rank != 4 or 0 in source.shape:
            continue
        (n, depth, h, w), k = source.shape, shape[3] // source.shape[3]
        if isinstance(k, int) and k > 1 and shape == (n, depth // k**2, h * k, w * k):
            for mode in ("DCR", "CRD"):
                if Shuffle.of(source.shape).depth_to_space(k, mode).loops == effect(chain).loops:
                    return b.op("DepthToSpace", source, blocksize=k, mode=mode)
    return None


@pattern("Reshape", phase="raise")
def raise_space_to_depth(b: Builder, x: Value, *, shape: Shape) -> Value | None:
    """Only at free sizes, which the Reshapes could not part and join again."""
    if len(shape) != 4 or not x.made_by("Transpose") or is_static(shape[2:]):
        return None
    for chain in tails(chain_before(x)):
        source = chain[0].x
        if source.rank != 4 or 0 in shape:
            continue
        (n, depth, h, w), k = shape, source.shape[3] // shape[3]
        if isinstance(k, int) and k > 1 and source.shape == (n, depth // k**2, h * k, w * k):
            for mode in ("DCR", "CRD"):
                if Shuffle.of(source.shape).space_to_depth(k, mode).loops == effect(chain).loops:
                    return b.op("SpaceToDepth", source, blocksize=k, mode=mode)
    return None


@pattern("Reshape", phase="raise")
def raise_channel_shuffle(b: Builder, x: Value, *, shape: Shape) -> Value | None:
    """Only at two free sides, which would pass through Transposes of five axes to stay apart."""
    if len(shape) != 4 or len(free_axes(shape[2:])) < 2:
        return None
    if not x.made_by("Transpose") or not (split := x.op.x.made_by("Reshape")):
        return None
    if split.x.shape != shape or x.op.attrs["perm"] != (0, 2, 1, 3, 4):
        return None
    batch, groups, each, *sides = split.result.shape
    if (batch, groups * each, *sides) != shape:
        return None
    places = np.arange(int(shape[1])).reshape(int(groups), int(each))
    return b.gather(split.x, places.T.ravel(), 1)
