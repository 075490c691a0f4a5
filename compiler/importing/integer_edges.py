"""Makes a quantized model take and give int8, at the scales of its first and last quantizers."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from onnx import TensorProto, TypeProto

from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx import F32, Op, Value
from onnxc.dialects.onnx.ir import inputs_of, outputs_of
from onnxc.dialects.onnx.quantizers import Levels, dequantizer_behind, levels_of
from onnxc.files.reader import LoadedModel
from onnxc.importing.edges import Adapter, adapted
from onnxc.importing.model import import_model


def _is_move(op: Op) -> bool:
    return op.kind in ("Identity", "Reshape", "Transpose")


def _readers(x: Value) -> Iterator[Op]:
    for op in x.users:
        yield from _readers(op.result) if _is_move(op) else [op]


def _of_an_input(x: Value) -> Levels | None:
    found = {levels_of(op) if op.kind == "QuantizeLinear" else None for op in _readers(x)}
    return found.pop() if len(found) == 1 and x.dtype == F32 else None


def _of_an_output(y: Value) -> Levels | None:
    dequantizer = dequantizer_behind(y, _is_move)
    return levels_of(dequantizer) if dequantizer and y.dtype == F32 else None


def _as_int8(tensor: TypeProto.Tensor) -> None:
    tensor.elem_type = TensorProto.INT8


def _adapter(op_type: str, levels: Levels) -> Adapter:
    return Adapter(op_type, _as_int8, (np.array(levels.scale, F32), np.array(levels.zero, np.int8)))


def with_int8_edges(
    model: LoadedModel, cut_at: Sequence[str] | None
) -> tuple[LoadedModel, dict[str, Levels]]:
    """With the inputs and outputs that changed."""
    graph = import_model(model, None, cut_at).body.block
    inputs = {op.attrs["name"]: n for op in inputs_of(graph) if (n := _of_an_input(op.result))}
    outputs = {op.attrs["name"]: n for op in outputs_of(graph) if (n := _of_an_output(op.x))}
    if not (inputs or outputs):
        raise InputError("--boundary=int8 needs a quantizer of one scale at an input or an output.")
    reading, writing = partial(_adapter, "DequantizeLinear"), partial(_adapter, "QuantizeLinear")
    first = {name: reading(levels) for name, levels in inputs.items()}
    last = {name: writing(levels) for name, levels in outputs.items()}
    return adapted(model, first, last), inputs | outputs
