"""Writes published models of six kinds as cases, and quantized forms: `published.py FOLDER`.

It needs PyTorch, so `make bench` runs it in an environment of its own.
"""

import importlib.metadata
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
import transformers
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession, quantization
from onnxruntime.transformers.float16 import convert_float_to_float16

Writer = Callable[[Path], object]
RANDOM = np.random.default_rng(0)


def floats(*shape: int) -> list[np.ndarray]:
    return [RANDOM.standard_normal(shape, np.float32)]


def exported(kind: Any, repository: str, side: int) -> tuple[Writer, list[np.ndarray]]:
    def write(path: Path) -> None:
        model = kind.from_pretrained(repository, attn_implementation="eager").eval()
        torch.onnx.export(model, (torch.zeros(1, 3, side, side),), path, dynamo=False)

    return write, floats(1, 3, side, side)


def downloaded(repository: str, file: str) -> Writer:
    return lambda path: shutil.copyfile(hf_hub_download(repository, f"onnx/{file}"), path)


def paddle_ocr(part: str) -> Writer:
    """As the RapidOCR project has converted it."""
    files = importlib.metadata.files("rapidocr-onnxruntime") or ()
    return partial(shutil.copyfile, next(f for f in files if f"_{part}_infer" in f.name).locate())


TOKENS = [RANDOM.integers(1000, 9000, (1, 128)), np.ones((1, 128), int), np.zeros((1, 128), int)]
MODELS: dict[str, tuple[Writer, list[np.ndarray]]] = {
    "resnet50": exported(transformers.AutoModelForImageClassification, "microsoft/resnet-50", 224),
    "detr": exported(transformers.AutoModelForObjectDetection, "facebook/detr-resnet-50", 320),
    "ppocr_det": (paddle_ocr("det"), floats(1, 3, 480, 640)),
    "ppocr_rec": (paddle_ocr("rec"), floats(1, 3, 48, 320)),
    "minilm": (downloaded("Xenova/all-MiniLM-L6-v2", "model.onnx"), TOKENS),
    "whisper": (downloaded("Xenova/whisper-tiny", "encoder_model.onnx"), floats(1, 80, 3000)),
}


class OneSample(quantization.CalibrationDataReader):
    def __init__(self, model: Path, arrays: list[np.ndarray]) -> None:
        names = (value.name for value in onnx.load(model).graph.input)
        self.rest = iter([dict(zip(names, arrays, strict=True))])

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self.rest, None)


def quantize(form: str, source: Path, arrays: list[np.ndarray], path: Path) -> None:
    if form == "float16":
        onnx.save(convert_float_to_float16(onnx.load(source), keep_io_types=True), path)
    elif form == "dynamic":
        quantization.quantize_dynamic(source, path, weight_type=quantization.QuantType.QUInt8)
    else:
        kind = quantization.QuantFormat[form]
        quantization.quantize_static(source, path, OneSample(source, arrays), kind)


def first_output(folder: Path, arrays: list[np.ndarray]) -> np.ndarray:
    session = InferenceSession(folder / "model.onnx")
    names = (value.name for value in session.get_inputs())
    return session.run(None, dict(zip(names, arrays, strict=True)))[0]


def write_case(folder: Path, write: Writer, arrays: list[np.ndarray], source: Path) -> None:
    """A result may be twice as far from a quantized model as that is from its float `source`."""
    if not (folder / "data.npz").exists():
        folder.mkdir(parents=True, exist_ok=True)
        write(folder / "model.onnx")
        allowed = 2 * abs(first_output(folder, arrays) - first_output(source, arrays)).max()
        feeds = {f"in_{i}": x for i, x in enumerate(arrays)}
        np.savez(folder / "data.npz", allowed=allowed, **feeds)


def main(folder: Path) -> None:
    forms = {"resnet50": ("QDQ", "QOperator", "float16"), "minilm": ("dynamic", "float16")}
    for name, (write, arrays) in MODELS.items():
        write_case(folder / name, write, arrays, folder / name)
        for form in forms.get(name, ()):
            shorter = partial(quantize, form, folder / name / "model.onnx", arrays)
            write_case(folder / f"{name}_{form.lower()}", shorter, arrays, folder / name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
