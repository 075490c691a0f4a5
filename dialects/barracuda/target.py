"""The target, and what a Unity developer needs to know to call a result."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from onnxc.dialects.barracuda.advice import advice
from onnxc.dialects.barracuda.work import job
from onnxc.dialects.registry import register_target
from onnxc.dialects.target import Target

V2, V3 = "2.0.0", "3.0.0"

# For each ONNX rank: Barracuda's layout, and which ONNX axis each of its axes holds.
_LAYOUTS: dict[int, tuple[str, tuple[int | None, ...]]] = {
    1: ("NHWC", (0, None, None, None)),
    2: ("NHWC", (0, None, None, 1)),
    3: ("NHWC", (0, None, 2, 1)),
    4: ("NHWC", (0, 2, 3, 1)),
    5: ("NDHWC", (0, 2, 3, 4, 1)),
}


def _identifier(name: object) -> str:
    return re.sub(r"\W|^(?=\d)", "_", str(name), flags=re.ASCII)


def _describe(value: Any, variable: str) -> tuple[str, str]:
    """The C# shape of its Tensor, and a comment on where each ONNX element lies."""
    layout, axes = _LAYOUTS[len(value.shape)]
    sizes = [1 if axis is None else value.shape[axis] for axis in axes]
    shape = ", ".join(str(size) if isinstance(size, int) else _identifier(size) for size in sizes)
    places = ", ".join("0" if axis is None else f"i{axis}" for axis in axes)
    onnx_places = ", ".join(f"i{axis}" for axis in range(len(value.shape)))
    return shape, f"// {layout} ({shape}): {variable}[{places}] is element [{onnx_places}]"


def _usage(inputs: Sequence[Any], outputs: Sequence[Any]) -> Iterator[str]:
    yield "In Unity, where every Tensor is float and has its channels last:"
    yield "  var worker = WorkerFactory.CreateWorker(ModelLoader.Load(modelAsset));"
    for i, value in enumerate(inputs):
        shape, comment = _describe(value, f"in{i}")
        yield f"  var in{i} = new Tensor(new TensorShape({shape}));  {comment}"
    feeds = ", ".join(f"[{json.dumps(value.name)}] = in{i}" for i, value in enumerate(inputs))
    yield f"  worker.Execute(new Dictionary<string, Tensor> {{ {feeds} }});"
    for i, value in enumerate(outputs):
        comment = _describe(value, f"out{i}")[1]
        yield f"  var out{i} = worker.PeekOutput({json.dumps(value.name)});  {comment}"


BARRACUDA = register_target(
    Target(
        "barracuda",
        aliases=("unity", "unity-barracuda"),
        summary="Unity Barracuda",
        releases=(V2, V3),
        most_padded_nodes=4500,  # which take two and a half minutes to import
        opset=11,
        ir_version=6,
        ignores_opset=True,
        needs_readings=True,
        isolates_outputs=True,
        # ML-Agents reads `version_number` and its like from the file, without running it.
        stores_output=lambda x: x.rank <= 2,
        # A dense layer of rank 3 takes its weights out of the model, whoever else reads them.
        owns_constants=lambda op: op.kind == "MatMul" and op.x.rank == 3,
        usage=_usage,
        advice=advice,
        job=job,
        timings=Path(__file__).with_name("timings.json"),
    )
)
