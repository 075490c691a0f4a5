"""The models to measure: files, and folders of cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import onnx

from onnxc.importing.graph_inputs import live_inputs


@dataclass(frozen=True)
class Case:
    name: str
    model: Path
    feeds: dict[str, np.ndarray]
    allowed: float = 0  # an error beside the tolerance, where one rounding moves all that follows

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: value.shape for name, value in self.feeds.items()}

    @cached_property
    def _graph(self) -> onnx.GraphProto:
        return onnx.load(self.model, load_external_data=False).graph

    @property
    def has_free_sizes(self) -> bool:
        shapes = (value.type.tensor_type.shape for value in live_inputs(self._graph))
        return not all(dim.dim_value > 0 for shape in shapes for dim in shape.dim)

    def before_suppression(self) -> list[str]:
        """The boxes and scores of its NonMaxSuppression, if it has one."""
        nodes = (node for node in self._graph.node if node.op_type == "NonMaxSuppression")
        return [name for node in nodes for name in node.input[:2]]


def pins(shapes: dict[str, tuple[int, ...]]) -> list[str]:
    return [f"{name}:{','.join(map(str, shape))}" for name, shape in shapes.items()]


def _seeded(model: Path) -> Case:
    numbers, feeds = np.random.default_rng(0), {}
    for value in live_inputs(onnx.load(model, load_external_data=False).graph):
        tensor = value.type.tensor_type
        shape = tuple(dim.dim_value for dim in tensor.shape.dim)
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        drawn = (
            numbers.uniform(-1, 1, shape) if dtype.kind == "f" else numbers.integers(0, 2, shape)
        )
        feeds[value.name] = drawn.astype(dtype)
    return Case(model.stem, model, feeds)


def from_paths(paths: Sequence[Path]) -> Iterator[Case]:
    """A path is a model of fixed sizes, or holds folders with `model.onnx` and `data.npz`."""
    for path in paths:
        if path.is_file():
            yield _seeded(path)
        for model in sorted(path.rglob("model.onnx")):
            data = np.load(model.with_name("data.npz"))
            inputs = live_inputs(onnx.load(model, load_external_data=False).graph)
            feeds = {value.name: data[f"in_{i}"] for i, value in enumerate(inputs)}
            yield Case(model.parent.name, model, feeds, float(data.get("allowed", 0)))
