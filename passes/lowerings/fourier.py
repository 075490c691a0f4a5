"""DFT and STFT, as products with the matrix of the transform."""

import numpy as np

from onnxc.dialects.onnx import Array, Builder, Dim, Value, require, static
from onnxc.passes.driver.rewrite import lowering


def _transform_matrix(
    b: Builder, size: int, parts: int, length: int, inverse: int, onesided: int
) -> Array:
    """[size, parts, frequencies, parts of the result]: what each real or imaginary input adds."""
    b.afford(size, parts, length, 2)
    impulses = np.eye(size)[:, None, :] * np.array([1, 1j])[:parts, None]
    if inverse and onesided:
        return np.fft.irfft(impulses, length)[..., None]
    spectra = (np.fft.ifft if inverse else np.fft.fft)(impulses, length)
    spectra = spectra[..., : length // 2 + 1] if onesided else spectra
    return np.stack([spectra.real, spectra.imag], -1)


@lowering("DFT")
def dft_by_matmul(
    b: Builder, x: Value, *, axis: int, inverse: int, onesided: int, dft_length: Dim = 0
) -> Value:
    size, parts = static((x.shape[axis], x.shape[-1]))
    length = int(dft_length) or (2 * (size - 1) if inverse and onesided else size)
    matrix = _transform_matrix(b, size, parts, length, inverse, onesided)
    signals = b.moveaxis(x, axis, -2)
    spectra = b.reshape(signals, (-1, size * parts)) @ matrix.reshape(size * parts, -1)
    return b.moveaxis(b.reshape(spectra, signals.shape[:-2] + matrix.shape[2:]), -2, axis)


def _frame_length(x: Value, window: Value | None, given: Dim) -> int:
    return int(given or (window.shape[0] if window else x.shape[1]))


@lowering("STFT")
def stft_as_conv(
    b: Builder,
    x: Value,
    window: Value | None = None,
    *,
    frame_step: Dim,
    onesided: int,
    frame_length: Dim = 0,
) -> Value:
    require(window is None or not window.is_live, "its window is not constant")
    length, x = _frame_length(x, window, frame_length), b.reshape(x, (*x.shape[:2], -1))
    matrix = _transform_matrix(b, length, parts := int(x.shape[2]), length, 0, onesided)
    kernels = matrix.reshape(length, parts, -1).T * (window.const if window else 1)
    spectra = b.conv(b.moveaxis(x, 2, 1), kernels, strides=(int(frame_step),))
    return b.reshape(b.moveaxis(spectra, 1, 2), (x.shape[0], spectra.shape[2], -1, 2))


@lowering("STFT")
def stft_from_frames(
    b: Builder,
    x: Value,
    window: Value | None = None,
    *,
    frame_step: Dim,
    onesided: int,
    frame_length: Dim = 0,
) -> Value:
    length, x = _frame_length(x, window, frame_length), b.reshape(x, (*x.shape[:2], -1))
    starts = np.arange(0, int(x.shape[1]) - length + 1, int(frame_step))
    b.afford(len(starts), length)
    frames = b.gather(x, starts[:, None] + np.arange(length), 1)
    frames = frames * b.reshape(window, (length, 1)) if window else frames
    return b.op("DFT", frames, axis=2, inverse=0, onesided=onesided)
