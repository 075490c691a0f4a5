"""Which elements Resize reads along one axis, and with what weights.

The arithmetic is built as ops, in onnxruntime's order, so that ties round alike. Where the sizes
are fixed it folds to constants.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from onnxc.dialects.onnx import F32, Array, Builder, Dim, Op, Value, is_static, require


class Tap(NamedTuple):
    """Whole numbers held as floats, and their weights. A lone tap has none."""

    place: Value
    weight: Value | None


def cubic_weights(t: Value, a: float) -> list[Value]:
    """Keys' kernel at the four elements round a point that lies `t` past the second."""

    def near(d: Value) -> Value:
        return (d * (a + 2) - (a + 3)) * d * d + 1

    u = 1 - t
    bend = t * u * a
    return [bend * u, near(t), near(u), bend * t]


@dataclass(frozen=True)
class ResizedAxis:
    before: Dim
    after: Dim
    scale: float  # 0 stands for after / before
    roi: tuple[float, ...]
    attrs: Mapping[str, Any]

    @property
    def transform(self) -> str:
        return str(self.attrs["coordinate_transformation_mode"])

    @property
    def factor(self) -> float:
        return self.scale or float(np.float32(self.after) / np.float32(self.before))

    @property
    def crops(self) -> bool:
        """Whether some elements may fall outside the input."""
        return bool(self.roi) and not 0 <= min(self.roi) <= max(self.roi) <= 1

    def coordinates(self, b: Builder) -> Value:
        """Where each element of the result lies in the input."""
        may_stay = not self.scale and not is_static((self.before - self.after,))
        # These shift even an axis that keeps its size, which onnxruntime leaves alone.
        require(not (may_stay and self.transform.startswith("tf_")), "it depends on a free size")
        i = b.iota(self.after, F32)
        before, after = b.dims(self.before, F32), b.dims(self.after, F32)
        if self.transform == "align_corners":
            return i * (before - 1) / b.clip(after - 1, 1)
        if self.transform == "tf_crop_and_resize":
            start, end = np.float32(self.roi[0]), np.float32(self.roi[1])
            if int(self.after) == 1:
                return i + (before - 1) * ((start + end) / 2)
            return (before - 1) * start + i * (end - start) * (before - 1) / (after - 1)
        scale = b.const(self.scale, F32) if self.scale else after / before
        if self.transform == "asymmetric":
            return i / scale
        if self.transform == "tf_half_pixel_for_nn":
            return (i + 0.5) / scale
        if self.transform == "half_pixel_symmetric":
            return before / 2 * (1 - after / (scale * before)) + (i + 0.5) / scale - 0.5
        centres = (i + 0.5) / scale - 0.5
        if self.transform == "pytorch_half_pixel":
            return centres * b.clip(after - 1, high=1)  # a lone element is read at 0
        require(self.transform == "half_pixel", f"'{self.transform}' is not a coordinate mode")
        return centres

    def taps(self, b: Builder) -> list[Tap]:
        at, mode = self.coordinates(b), self.attrs["mode"]
        if mode == "nearest":
            return [Tap(self._inside(b, self._nearest(b, at)), None)]
        require(mode in ("linear", "cubic"), f"'{mode}' is not a mode")
        first = b.floor(at)
        if self.attrs["antialias"] and self.factor < 1:
            weights = self._stretched_kernel(b, at - first)
        elif mode == "cubic":
            weights = cubic_weights(at - first, self.attrs["cubic_coeff_a"])
        else:
            weights = [1 - (at - first), at - first]
        wanted = [first + (k + 1 - len(weights) // 2) for k in range(len(weights))]
        read = [self._inside(b, index) for index in wanted]
        if self.attrs["exclude_outside"] and len(weights) > 2:
            kept = [b.retype(b.equal(*pair)) for pair in zip(wanted, read, strict=True)]
            weights = [weight * keep for weight, keep in zip(weights, kept, strict=True)]
        if len(weights) > 2 and (self.attrs["exclude_outside"] or self.attrs["antialias"]):
            total = b.clip(b.abs(sum(weights[1:], weights[0])), 1e-30)
            weights = [weight / total for weight in weights]
        return list(map(Tap, read, weights))

    def matrix(self, b: Builder) -> Array:
        """The result is this times the input."""
        b.afford(self.after, self.before)
        matrix, rows = np.zeros((int(self.after), int(self.before)), F32), range(self.after)
        for index, weight in self.taps(b):
            share = np.asarray(1 if weight is None else weight.const)
            matrix[rows, np.asarray(index.const, int)] += share
        return matrix

    def _inside(self, b: Builder, index: Value) -> Value:
        return b.relu(b.minimum(index, self.before - 1))

    def _nearest(self, b: Builder, at: Value) -> Value:
        rounding = self.attrs["nearest_mode"]
        if rounding == "floor":
            return b.floor(at)
        if rounding == "ceil":
            return b.ceil(at)
        return b.ceil(at - 0.5) if rounding == "round_prefer_floor" else b.floor(at + 0.5)

    def _stretched_kernel(self, b: Builder, fraction: Value) -> list[Value]:
        """Antialiasing widens the kernel by as much as the axis shrinks."""
        require(not fraction.is_live, "it antialiases an axis of free size")
        cubic, a = self.attrs["mode"] == "cubic", self.attrs["cubic_coeff_a"]
        reach = math.ceil((2 if cubic else 1) / self.factor)
        offsets = np.arange(1 - reach, reach + 1)[:, None]
        d = np.abs(offsets - np.asarray(fraction.const)) * self.factor
        if cubic:
            near, far = ((a + 2) * d - (a + 3)) * d * d + 1, a * (d - 1) * (d - 2) ** 2
            weights = np.select([d <= 1, d < 2], [near, far])
        else:
            weights = np.maximum(1 - d, 0)
        return [b.const(row, F32) for row in weights]


def resized_axes(op: Op) -> dict[int, ResizedAxis]:
    """The axes that a Resize changes. As in onnxruntime, one of scale 1 is not cropped either."""
    axes, rank = {}, op.x.rank
    for axis, (before, after) in enumerate(zip(op.x.shape, op.attrs["sizes"], strict=True)):
        scale, roi = op.attrs["scales"][axis], op.attrs["roi"][axis::rank]
        if before != after or scale not in (0, 1):
            axes[axis] = ResizedAxis(before, after, scale, roi, op.attrs)
    return axes
