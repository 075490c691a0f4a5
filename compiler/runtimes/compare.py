"""Decides whether a runtime's output agrees with the reference."""

import math
from dataclasses import dataclass

import numpy as np

# By the reference's element type. Any other type must match exactly.
RELATIVE_TOLERANCE = {"float16": 1e-2, "float32": 1e-3, "float64": 1e-3}

_SHARE_OF_SCALE = 0.2  # a value near zero carries the rounding of the larger ones that made it
_ABSOLUTE_TOLERANCE = 1e-6
_LARGEST_OVER_LOW_DECILE = 40  # of the magnitudes of normally distributed values
_RESIDUE = 1e-5  # of an ordinary value
_SHORTEST_ROW = 32  # that has a scale of its own


@dataclass(frozen=True)
class Difference:
    largest_error: float  # infinite where sizes, NaNs or infinities disagree
    within_tolerance: bool
    description: str
    count_outside: int = 0  # of the elements that are outside the tolerance
    largest_outside: float = 0.0  # and the largest error among them


def difference(got: np.ndarray, want: np.ndarray, tolerance: float | None = None) -> Difference:
    """Compares elements in order, whatever the rank and type: a target may have changed those."""
    if got.size != want.size:
        return _unlike(f"has shape {got.shape} instead of {want.shape}")
    if got.dtype.kind in "OSU" or want.dtype.kind in "OSU":
        same = got.ravel().tolist() == want.ravel().tolist()
        return Difference(0.0, True, "same text") if same else _unlike("other text")

    wide = np.complex128 if "c" in (got.dtype.kind, want.dtype.kind) else np.float64
    with np.errstate(all="ignore"):
        actual, expected = got.ravel().astype(wide), want.ravel().astype(wide)
        finite = np.isfinite(actual) & np.isfinite(expected)
        alike = (actual == expected) | (np.isnan(actual) & np.isnan(expected))
        if (unlike := np.flatnonzero(~finite & ~alike)).size:
            first = unlike[0]
            return _unlike(
                f"has {actual[first]:.3g} instead of {expected[first]:.3g} at element {first}"
            )
        error = np.where(finite, np.abs(actual - expected), 0.0)
        magnitude = np.where(finite, np.abs(expected), 0.0)
    if got.dtype.kind in "iu" and want.dtype.kind in "iu":  # float64 rounds beyond 2**53
        error = np.maximum(error, got.ravel() != want.ravel())

    outside = error > allowance(magnitude, 0.0, want.dtype, tolerance)
    if outside.any():  # only now, since it sorts
        scale = _scale(magnitude.reshape(want.shape)).ravel()
        outside = error > allowance(magnitude, scale, want.dtype, tolerance)
    largest = float(error.max(initial=0.0))
    if not (count := int(outside.sum())):
        return Difference(largest, True, f"differs by up to {largest:.3g}")
    worst = int(np.argmax(error * outside))
    description = (
        f"differs in {count:,} of {want.size:,} elements, by up to {error[worst]:.3g}: "
        f"element {worst} is {actual[worst]:.6g} instead of {expected[worst]:.6g}"
    )
    return Difference(largest, False, description, count, float(error[worst]))


def allowance(
    magnitude: np.ndarray, scale: np.ndarray | float, dtype: np.dtype, tolerance: float | None
) -> np.ndarray:
    """How far elements may be off, among others that reach `scale`."""
    relative, absolute = RELATIVE_TOLERANCE.get(dtype.name, 0.0), _ABSOLUTE_TOLERANCE
    if tolerance is not None:
        relative, absolute = tolerance, absolute * min(tolerance / RELATIVE_TOLERANCE["float32"], 1)
    return relative * (magnitude + _SHARE_OF_SCALE * scale) + absolute


def _unlike(description: str) -> Difference:
    return Difference(math.inf, False, description, 1, math.inf)


def _scale(magnitude: np.ndarray) -> np.ndarray:
    """What the ordinary values round each element reach. Outliers and masks do not raise it.

    A row along the longest axis may have a larger scale, as a detector's boxes beside its scores.
    """
    low = _low_decile(magnitude.ravel(), 0).reshape(())
    if max(magnitude.shape, default=0) >= _SHORTEST_ROW:
        low = np.maximum(low, _low_decile(magnitude, int(np.argmax(magnitude.shape))))
    with np.errstate(over="ignore"):
        scale = np.minimum(_LARGEST_OVER_LOW_DECILE * low, magnitude.max())
    return np.broadcast_to(scale, magnitude.shape)


def _low_decile(magnitude: np.ndarray, axis: int) -> np.ndarray:
    """Less what rounding left of values that are zero, as in a real signal's spectrum."""
    ordered = np.sort(magnitude, axis)
    is_residue = ordered < _RESIDUE * _lowest_share(ordered, axis, 3)
    return _lowest_share(np.where(is_residue, 0, ordered), axis, 10)


def _lowest_share(ordered: np.ndarray, axis: int, parts: int) -> np.ndarray:
    """Of the distinct magnitudes between zero and the largest. It is zero if there are none."""
    counts = np.cumsum(np.diff(ordered, axis=axis, prepend=0.0) > 0, axis)
    distinct = counts.max(axis, keepdims=True)
    place = np.argmax(counts > distinct // parts, axis, keepdims=True)
    return np.take_along_axis(ordered, place, axis) * (distinct > 1)
