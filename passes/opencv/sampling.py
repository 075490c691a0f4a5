"""Reading at places that are computed, through the FlowWarp layer."""

import numpy as np

from onnxc.dialects.onnx import F32, Builder, Value, require, static
from onnxc.passes.driver.rewrite import lowering
from onnxc.passes.lowerings.gather import note_finite_data
from onnxc.passes.lowerings.grid_sample import linear_positions
from onnxc.passes.lowerings.indexing import from_the_front
from onnxc.passes.lowerings.materialize_constants import made_live
from onnxc.passes.lowerings.ranks import around

# Below this many products, a one-hot matrix is quick enough, and keeps the file standard ONNX.
_ONE_HOT_SUFFICES = 1 << 20


def _warp(b: Builder, image: Value, x: Value, y: Value | None) -> Value:
    """`image` read at pixel columns `x` and rows `y`, both (n, 1, height, width) of any size."""
    rows, columns = static(x.shape[2:])
    height, width = max(rows, int(image.shape[2])), max(columns, int(image.shape[3]))
    across = x - np.arange(columns)
    down = b.full(x.shape, 0) if y is None else y - np.arange(rows)[:, None]
    flow = b.pad(b.concat([across, down], 1), {2: (0, height - rows), 3: (0, width - columns)})
    image = b.pad(image, {2: (0, height - image.shape[2]), 3: (0, width - image.shape[3])})
    warped = b.op("opencv.FlowWarp", image if image.is_live else made_live(b, image, x), flow)
    return b.slice(b.slice(warped, 2, 0, rows), 3, 0, columns)


@lowering("GridSample", dialect="opencv")
def grid_sample_by_flow_warp(
    b: Builder, x: Value, grid: Value, *, mode: str, padding_mode: str, align_corners: int
) -> Value:
    require(x.rank == 4 and mode == "linear" and grid.is_live, "it is not bilinear on a live grid")
    positions = linear_positions(b, x, grid, padding_mode, align_corners)
    rows, columns = (b.reshape(at, (grid.shape[0], 1, *grid.shape[1:3])) for at in positions)
    if padding_mode != "zeros":
        return _warp(b, x, columns, rows)
    # The layer repeats the last pixel, and is 0 before the first: a frame of zeros mends both.
    return _warp(b, b.pad(x, {2: (1, 1), 3: (1, 1)}), columns + 1, rows + 1)


@lowering("Gather", dialect="opencv", rival=True)
def gather_by_flow_warp(b: Builder, x: Value, indices: Value, *, axis: int) -> Value:
    outer, size, inner = static(around(x, axis))
    require(int(indices.size) * size * outer * inner > _ONE_HOT_SUFFICES, "standard ops will do")
    note_finite_data(b, x)
    places = b.reshape(from_the_front(b, indices, size, F32), (1, 1, 1, -1))
    places = places if places.is_live else made_live(b, places, b.retype(x))
    # [outer, size, inner] -> [1, outer*inner, 1, size]: an image of one row
    line = b.transpose(b.reshape(b.retype(x), (1, outer, size, inner)), (0, 1, 3, 2))
    picked = _warp(b, b.reshape(line, (1, -1, 1, size)), places, None)
    # [1, outer*inner, 1, count] -> [1, outer, count, inner]
    picked = b.transpose(b.reshape(picked, (1, outer, inner, -1)), (0, 1, 3, 2))
    return b.retype(b.reshape(picked, b.source.result.shape), x.dtype)
