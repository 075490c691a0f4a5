"""What the user asks of verification. Nothing heavy is imported here."""

import math
import numbers
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from numpy.typing import ArrayLike

from onnxc.dialects.errors import InputError

GivenInputs: TypeAlias = str | os.PathLike[str] | Mapping[str, ArrayLike]


@dataclass(frozen=True)
class Settings:
    inputs: GivenInputs | None
    python: str | os.PathLike[str] | None
    install: bool
    runner: Sequence[str] | None
    timeout: float
    tolerance: float | None
    require_runtime: bool

    def __post_init__(self) -> None:
        if not (isinstance(self.timeout, numbers.Real) and self.timeout > 0):
            raise InputError(f"The timeout must be a positive number, not {self.timeout!r}.")
        limit = 0 if self.tolerance is None else self.tolerance
        if not (isinstance(limit, numbers.Real) and 0 <= float(limit) < math.inf):
            raise InputError(f"The tolerance must be a number from 0 up, not {limit!r}.")
