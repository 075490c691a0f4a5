"""Decides whether a runtime's output agrees with the reference."""

import math
from dataclasses import dataclass

import numpy as np

# By the reference's element type. Any other type must match exactly.
RELATIVE_TOLERANCE = {"float16": 1e-2, "float32": 1e-3, "float64": 1e-3}

_SHARE_OF_SCALE = 0.2  # a value near zero carries the rounding of the large ones that made it
_ABSOLUTE_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Difference:
    largest_error: float  # infinite where sizes, NaNs or infinities disagree
    within_tolerance: bool
    description: str


def difference(got: np.ndarray, want: np.ndarray) -> Difference:
    """Compares elements in order, whatever the rank and type: a target may have changed those."""
    if got.size != want.size:
        return Difference(math.inf, False, f"has shape {got.shape} instead of {want.shape}")
    if got.dtype.kind in "OSU" or want.dtype.kind in "OSU":
        same = got.ravel().tolist() == want.ravel().tolist()
        return Difference(0.0 if same else math.inf, same, "same text" if same else "other text")

    relative = RELATIVE_TOLERANCE.get(want.dtype.name, 0.0)
    wide = np.complex128 if "c" in (got.dtype.kind, want.dtype.kind) else np.float64
    with np.errstate(all="ignore"):
        actual, expected = got.ravel().astype(wide), want.ravel().astype(wide)
        finite = np.isfinite(actual) & np.isfinite(expected)
        alike = (actual == expected) | (np.isnan(actual) & np.isnan(expected))
        if (unlike := np.flatnonzero(~finite & ~alike)).size:
            first = unlike[0]
            found = f"{actual[first]:.3g} instead of {expected[first]:.3g}"
            return Difference(math.inf, False, f"has {found} at element {first}")
        error, magnitude = np.abs(actual[finite] - expected[finite]), np.abs(expected[finite])

    if got.dtype.kind in "iu" and want.dtype.kind in "iu":  # float64 rounds beyond 2**53
        error = np.maximum(error, got.ravel() != want.ravel())
    largest, scale = float(error.max(initial=0.0)), float(magnitude.max(initial=0.0))
    allowed = relative * (magnitude + _SHARE_OF_SCALE * scale) + _ABSOLUTE_TOLERANCE
    description = f"differs by up to {largest:.3g} where values reach {scale:.3g}"
    return Difference(largest, bool((error <= allowed).all()), description)
