"""Reads the inputs that a user gives for verification, with `--inputs data.npz`."""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from onnxc.dialects.errors import InputError

_UNREADABLE = (ValueError, EOFError, RuntimeError, MemoryError, zipfile.BadZipFile, zlib.error)


def read_sample_inputs(path: Path, names: Sequence[str]) -> dict[str, np.ndarray]:
    """An array for each of the model's inputs, found by its name or else as in_0, in_1, ...

    Other arrays in the file are ignored. A model with one input also takes a .npy file.
    """
    try:
        with open(path, "rb") as file:
            content = np.load(file, allow_pickle=False)
            arrays = {"in_0": content} if isinstance(content, np.ndarray) else content
            keys = _keys(path, names, list(arrays))
            return {name: np.asarray(arrays[key]) for name, key in zip(names, keys, strict=True)}
    except FileNotFoundError:
        raise InputError(f"--inputs: {path} does not exist") from None
    except OSError as error:
        raise InputError(f"--inputs: cannot read {path}: {error.strerror or error}") from error
    except _UNREADABLE as error:
        cause = "is not a valid .npz file"
        if "Object arrays" in str(error):
            cause = "holds pickled objects, which onnxc does not load"
        raise InputError(f"--inputs: {path} {cause}: save plain arrays with numpy.savez") from error


def _keys(path: Path, names: Sequence[str], present: list[str]) -> list[str]:
    by_position = [f"in_{index}" for index in range(len(names))]
    # One scheme for all where possible: a model's own inputs may be named in_1 and in_2.
    for keys in (list(names), by_position, [f"arr_{index}" for index in range(len(names))]):
        if set(keys) <= set(present):
            return keys
    keys = []
    for name, positional in zip(names, by_position, strict=True):
        if name not in present and (positional not in present or positional in names):
            raise InputError(
                f"--inputs: {path} has no array for the input {name!r}. Save it under that name "
                f"or as {positional}. The file holds: {', '.join(map(repr, present)) or 'nothing'}"
            )
        keys.append(name if name in present else positional)
    return keys


def fit_sample_input(
    name: str, array: np.ndarray, dtype: np.dtype, shape: Sequence[int | None] | None
) -> np.ndarray:
    """Checks an array against an input, whose free sizes are None, and gives it that type."""
    if shape is not None and (
        array.ndim != len(shape)
        or any(size not in (None, held) for size, held in zip(shape, array.shape, strict=True))
    ):
        wanted = ", ".join("?" if size is None else str(size) for size in shape)
        raise InputError(
            f"--inputs: {name!r} has shape {list(array.shape)}, but the model takes [{wanted}]"
        )
    if array.dtype == dtype or (array.dtype.kind == "U" and dtype.kind in "OU"):
        return array
    if array.dtype.kind in "biuf" and dtype.kind not in "OSU":
        with np.errstate(all="ignore"):
            converted = array.astype(dtype)
        if dtype.kind not in "biu" or np.array_equal(converted, array):
            return converted
    raise InputError(f"--inputs: {name!r} holds {array.dtype} values that do not fit {dtype}")
