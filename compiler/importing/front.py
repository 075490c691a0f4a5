"""Changes to a model's inputs: some made constants, or inner tensors put in their place."""

import difflib
import reprlib
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import (
    GraphProto,
    ModelProto,
    TensorProto,
    ValueInfoProto,
    helper,
    numpy_helper,
    shape_inference,
)

from onnxc.dialects.errors import InputError, LegalizationError
from onnxc.dialects.onnx import Array, Dim
from onnxc.dialects.onnx.dims import depends_on_data, symbol_name
from onnxc.dialects.onnx.ir import outputs_of
from onnxc.dialects.onnx.schema_fallback import element_code
from onnxc.files.reader import LoadedModel
from onnxc.importing.graph_inputs import (
    Pins,
    declared_shapes,
    described_input,
    element_type,
    live_inputs,
    require_input,
)
from onnxc.importing.model import import_model
from onnxc.importing.ordering import names_read, needed_in_order, weight_names
from onnxc.shell_words import own_name


def with_values(model: LoadedModel, values: Mapping[str, ArrayLike]) -> LoadedModel:
    proto = _copy(model)
    graph = proto.graph
    for typed, given in values.items():
        inputs = {value.name: value for value in live_inputs(graph)}
        require_input(name := own_name(typed, inputs), inputs)
        array = _fitted(given, inputs[name], declared_shapes(graph)[name])
        graph.initializer.append(numpy_helper.from_array(array, name))
        _keep(graph.input, [value for value in graph.input if value.name != name])
    return model.edited(proto)


def _fitted(given: ArrayLike, input: ValueInfoProto, shape: Sequence[Dim] | None) -> Array:
    """Numbers in a row fill the input in order, if that leaves no doubt about its shape."""
    with suppress(ValueError, TypeError, OverflowError), np.errstate(all="ignore"):
        numbers = np.asarray(given)
        array = numbers.astype(element_type(input))
        if shape is not None and (array.ndim != len(shape)) and array.ndim <= 1:
            array = array.reshape([n if isinstance(n, int) else -1 for n in shape])
        sizes = zip(array.shape if shape is None else shape, array.shape, strict=True)
        if array.dtype.kind in "biu":
            is_held = np.array_equal(array.ravel(), numbers.ravel())
        else:
            is_held = np.array_equal(np.isfinite(array).ravel(), np.isfinite(numbers).ravel())
        if is_held and all(n == size for n, size in sizes if isinstance(n, int)):
            return array
    shown = reprlib.repr(given.tolist() if isinstance(given, np.ndarray) else given)
    raise InputError(f"The value {shown} does not fit {described_input(input, shape)}.")


def started_at(
    model: LoadedModel, tensors: Sequence[str], pins: Pins, outputs: Sequence[str] | None
) -> LoadedModel:
    """`pins` are those of the inputs that it has now. One that nothing reads any more goes."""
    proto = _copy(model)
    graph = proto.graph
    made = [name for node in graph.node for name in node.output if name]
    known = [*made, *(value.name for value in live_inputs(graph))]
    tensors = [*dict.fromkeys(own_name(typed, known) for typed in tensors)]
    for name in tensors:
        if name not in known:
            close = "".join(
                f" Did you mean '{c}'?" for c in difflib.get_close_matches(name, made, 1)
            )
            raise InputError(f"--start-at: no node of the model computes {name!r}.{close}")
    inner = [name for name in tensors if name in made]
    inputs = [*_as_inputs(model, inner, pins), *graph.input]
    unused = "_" * max(map(len, known), default=0)
    for node in graph.node:  # its other results may still be read
        node.output[:] = [unused + name if name in inner else name for name in node.output]
    wanted = outputs or [value.name for value in graph.output]
    nodes = needed_in_order(graph.node, wanted, weight_names(graph) | {v.name for v in inputs})
    read = {*wanted, *(name for node in nodes for name in names_read(node))}
    if idle := [name for name in inner if name not in read]:
        raise InputError(f"--start-at: no output depends on {idle[0]!r}, once the model is cut.")
    _keep(graph.node, nodes)
    _keep(graph.input, [value for value in inputs if value.name in read])
    _keep(graph.initializer, [weight for weight in graph.initializer if weight.name in read])
    _keep(graph.value_info, [])
    if outputs:
        _keep(graph.output, list(map(helper.make_empty_tensor_value_info, outputs)))
    return model.edited(proto)


def _as_inputs(model: LoadedModel, tensors: Sequence[str], pins: Pins) -> list[ValueInfoProto]:
    """Typed as the front computes them. If onnxc cannot read that, as onnx infers them."""
    try:
        front = import_model(model, pins, tensors).body.block if tensors else None
    except LegalizationError:
        graph = model.proto.graph
        with suppress(shape_inference.InferenceError):
            graph = shape_inference.infer_shapes(model.proto).graph
        return [_declared(graph, name) for name in tensors]
    names: dict[Dim, str] = {}

    def declared(size: Dim) -> int | str:
        if isinstance(size, int):
            return size
        own = not depends_on_data(size) and symbol_name(size)
        return own or names.setdefault(size, f"cut_size{len(names)}")

    return [
        helper.make_tensor_value_info(name, element_code(op.x.dtype), [*map(declared, op.x.shape)])
        for name, op in zip(tensors, outputs_of(front) if front else (), strict=True)
    ]


def _declared(graph: GraphProto, name: str) -> ValueInfoProto:
    typed = (v for v in (*graph.value_info, *graph.output) if v.type.tensor_type.elem_type)
    unknown = helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
    return next((value for value in typed if value.name == name), unknown)


def _copy(model: LoadedModel) -> ModelProto:
    proto = ModelProto()
    proto.CopyFrom(model.proto)
    proto.ir_version = max(proto.ir_version, 4)  # from which weights need not be inputs
    return proto


def _keep(field: Any, items: Collection[Any]) -> None:
    copies = [type(item).FromString(item.SerializeToString()) for item in items]
    del field[:]
    field.extend(copies)
