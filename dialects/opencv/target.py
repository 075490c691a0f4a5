"""The target and its releases, which fall into three generations."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from onnxc.dialects.conditions import not_empty
from onnxc.dialects.onnx import Op
from onnxc.dialects.registry import register_target
from onnxc.dialects.target import Target, release_of

# Up to here, the importer reads parameters from attributes alone, as opset 8 has them.
LAST_OF_ATTRIBUTES = "4.3.0"
# Up to here, elementwise ops are Caffe's layers, which broadcast over channels at best.
LAST_OF_CAFFE_LAYERS = "4.6.0"
FIRST_TO_BROADCAST = "4.7.0"
# Up to here, every tensor is float32. Then comes a new engine.
LAST_OF_4 = "4.14.0"
FIRST_OF_5 = "5.0.0"
OPSET_OF_5 = 23

_RELEASES = """
    4.1.1 4.2.0 4.3.0 4.4.0 4.5.1 4.5.2 4.5.3 4.5.4 4.5.5 4.6.0
    4.7.0 4.8.0 4.8.1 4.9.0 4.10.0 4.11.0 4.12.0 4.13.0 4.14.0
    5.0.0 5.1.0
"""

_PIPELINE = (
    "carry-as-float{target=$},fit-ranks{target=$},lower{target=$},clean-up{target=$},"
    "activations-on-planes{target=$},isolate-outputs{target=$},read-every-input{target=$},"
    "separate-hazards{target=$}"
)


def _opset(release: str) -> int:
    if release_of(release) <= release_of(LAST_OF_ATTRIBUTES):
        return 8
    if release_of(release) <= release_of(LAST_OF_CAFFE_LAYERS):
        return 11
    if release_of(release) >= release_of(FIRST_OF_5):
        return OPSET_OF_5
    return 17 if release_of(release) < release_of("4.10.0") else 20


def _owns_constants(op: Op) -> bool:
    """The importer makes a layer of such a constant, under its name, or edits it in place."""
    is_dense = op.kind == "MatMul" and op.x.is_live and op.values[1].rank == 2
    return not (is_dense or op.kind in ("Conv", "ConvTranspose", "Gemm"))


def _usage(inputs: Sequence[Any], outputs: Sequence[Any]) -> Iterator[str]:
    for value in inputs:
        if len(value.shape) == 3:
            yield (
                "From Python, cv2 reads a rank-3 array as an image. Feed it so: "
                f"net.setInput(cv2.Mat(x, wrap_channels=False), {value.name!r})"
            )


OPENCV = register_target(
    Target(
        "opencv-dnn",
        dialect="opencv",
        aliases=("cv2", "opencv-python"),
        summary="OpenCV's DNN module, on the CPU",
        releases=tuple(_RELEASES.split()),
        bare_from="4.4.0",
        opset=_opset,
        pipeline=_PIPELINE,
        runtime="opencv-dnn",
        always=(not_empty,),
        ignores_opset=True,
        isolates_outputs=True,
        reads_every_input=lambda release: release_of(release) <= release_of(LAST_OF_4),
        owns_constants=_owns_constants,
        usage=_usage,
        fuses_quantizers=True,
        timings=Path(__file__).with_name("timings.json"),
    )
)
