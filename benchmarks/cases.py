"""The models to measure: pretrained ones from Hugging Face, a sampler, and folders of cases."""

import shutil
import urllib.request
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx

from onnxc.importing.graph_inputs import live_inputs

# name -> (repository, file, input shapes)
PRETRAINED = {
    "minilm_128_tokens": (
        "Xenova/all-MiniLM-L6-v2",
        "onnx/model.onnx",
        dict.fromkeys(("input_ids", "attention_mask", "token_type_ids"), (1, 128)),
    ),
    "whisper_tiny_encoder": (
        "Xenova/whisper-tiny",
        "onnx/encoder_model.onnx",
        {"input_features": (1, 80, 3000)},
    ),
}
_SAMPLER = """<ir_version: 8, opset_import: ["": 16]>
sampler (float[1,16,256,256] image, float[1,256,256,2] grid) => (float[1,16,256,256] warped) {
    warped = GridSample(image, grid)
}"""


@dataclass(frozen=True)
class Case:
    name: str
    model: Path
    feeds: dict[str, np.ndarray]

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: value.shape for name, value in self.feeds.items()}


def _seeded(name: str, model: Path, shapes: dict[str, tuple[int, ...]]) -> Case:
    numbers, feeds = np.random.default_rng(0), {}
    for value in live_inputs(onnx.load(model, load_external_data=False).graph):
        tensor = value.type.tensor_type
        shape = shapes.get(value.name) or tuple(dim.dim_value for dim in tensor.shape.dim)
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        drawn = (
            numbers.uniform(-1, 1, shape) if dtype.kind == "f" else numbers.integers(0, 2, shape)
        )
        feeds[value.name] = drawn.astype(dtype)
    return Case(name, model, feeds)


def built_in(folder: Path) -> Iterator[Case]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (repository, file, shapes) in PRETRAINED.items():
        if not (model := folder / f"{name}.onnx").exists():
            address = f"https://huggingface.co/{repository}/resolve/main/{file}"
            with urllib.request.urlopen(address) as source, open(f"{model}.part", "wb") as copy:
                shutil.copyfileobj(source, copy)
            Path(copy.name).rename(model)
        yield _seeded(name, model, shapes)
    onnx.save(onnx.parser.parse_model(_SAMPLER), model := folder / "sampler_256.onnx")
    yield _seeded("sampler_256", model, {})


def from_paths(paths: Sequence[Path]) -> Iterator[Case]:
    """A path is a model of fixed sizes, or holds folders with `model.onnx` and `data.npz`."""
    for path in paths:
        if path.is_file():
            yield _seeded(path.stem, path, {})
        for model in sorted(path.rglob("model.onnx")):
            data = np.load(model.with_name("data.npz"))
            inputs = live_inputs(onnx.load(model, load_external_data=False).graph)
            yield Case(
                model.parent.name, model, {v.name: data[f"in_{i}"] for i, v in enumerate(inputs)}
            )
