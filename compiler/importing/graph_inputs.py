"""The types of a model's inputs: as declared, or as `--input-shape` pins them."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from onnx import GraphProto, NodeProto, ValueInfoProto, helper

from onnxc.dialects.errors import InputError, LegalizationError, Obstacle, Refused
from onnxc.dialects.onnx import Dim, DType, TensorType, tensor
from onnxc.dialects.onnx.dims import FRESH_PREFIX, symbol
from onnxc.dialects.onnx.spelling import plain
from onnxc.importing.ordering import names_read, node_name, weight_names
from onnxc.shell_words import command, escaped

Pins: TypeAlias = Mapping[str, Sequence[int | None]]  # by input; None leaves a size free

_PLACEHOLDERS = {"", "?", "-1", "None", "none", "unk", "unknown", "dynamic"}
# Starts the denotation of a size that is free, though the file declares a number for it.
EXAMPLE_OF = "example of "


def live_inputs(graph: GraphProto) -> list[ValueInfoProto]:
    """One that is listed twice counts once."""
    weights = weight_names(graph)
    return [*{value.name: value for value in graph.input if value.name not in weights}.values()]


def require_input(name: str, inputs: Collection[str]) -> None:
    if name not in inputs:
        close = difflib.get_close_matches(name, inputs, 1)
        hint = f" Did you mean '{close[0]}'?" if close else ""
        raise InputError(f"The model has no input '{name}'.{hint} Inputs: {', '.join(inputs)}.")


def input_types(graph: GraphProto, pins: Pins) -> dict[str, TensorType]:
    inputs = {value.name: value for value in live_inputs(graph)}
    for name in pins:
        require_input(name, inputs)
    declared = declared_shapes(graph)
    # A size that is pinned on one input holds wherever else its name stands.
    pinned: dict[Dim, int] = {}
    for name, sizes in pins.items():
        if (shape := declared[name]) is not None:
            _check_pin(inputs[name], shape, sizes)
            pinned |= {d: n for d, n in zip(shape, sizes, strict=True) if n and type(d) is not int}
    types = {}
    for place, (name, value) in enumerate(inputs.items()):
        if (shape := declared[name]) is None:
            if name not in pins:
                flag = command(["--input-shape", f"{escaped(name)}:SIZES"])
                raise LegalizationError(f"The input '{name}' has no declared rank. Add {flag}.")
            shape = [symbol(_unnamed(place, axis)) for axis in range(len(pins[name]))]
        own = pins.get(name, [None] * len(shape))
        dims = [n or pinned.get(d, d) for d, n in zip(shape, own, strict=True)]
        types[name] = tensor(element_type(value), dims)
    return types


def output_types(graph: GraphProto) -> dict[str, TensorType]:
    """As the file declares them, for a model that cannot be imported."""
    outputs = enumerate(graph.output, len(graph.input))
    for y in (y for y in graph.output if not y.type.HasField("tensor_type")):
        raise not_a_tensor(f"output '{y.name}'", ())
    return {y.name: tensor(element_type(y), _declared(y, place) or ()) for place, y in outputs}


def element_type(value: ValueInfoProto) -> DType:
    try:
        return helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type)
    except KeyError:
        raise InputError(f"The input '{value.name}' has no valid element type.") from None


def declared_shapes(graph: GraphProto) -> dict[str, list[Dim] | None]:
    inputs = {value.name: value for value in live_inputs(graph)}
    for name, value in inputs.items():
        if not value.type.HasField("tensor_type"):
            raise not_a_tensor(f"input '{name}'", [n for n in graph.node if name in names_read(n)])
    return {name: _declared(value, i) for i, (name, value) in enumerate(inputs.items())}


def not_a_tensor(port: str, nodes: Sequence[NodeProto]) -> Refused:
    text = f"The {port} is not a tensor, and no target has sequences or maps."
    return Refused(text, [Obstacle(node_name(node), port, "", text) for node in nodes])


def _declared(value: ValueInfoProto, position: int) -> list[Dim] | None:
    if not value.type.tensor_type.HasField("shape"):
        return None
    shape: list[Dim] = []
    for axis, dim in enumerate(value.type.tensor_type.shape.dim):
        is_example = plain(dim.denotation).startswith(EXAMPLE_OF)
        name = plain(dim.denotation if is_example else dim.dim_param).removeprefix(EXAMPLE_OF)
        # One name on two axes is more often a placeholder than a promise of a square.
        if name in _PLACEHOLDERS or name.startswith(FRESH_PREFIX) or symbol(name) in shape:
            name = _unnamed(position, axis)
        shape.append(dim.dim_value if dim.dim_value > 0 and not is_example else symbol(name))
    return shape


def _unnamed(position: int, axis: int) -> str:
    return f"in{position}_dim{axis}"


def described_input(value: ValueInfoProto, shape: Sequence[Dim] | None) -> str:
    sizes = "" if shape is None else f"[{', '.join(map(str, shape))}]"
    return f"the input '{value.name}', which is {element_type(value).name}{sizes}"


def _check_pin(value: ValueInfoProto, shape: Sequence[Dim], sizes: Sequence[int | None]) -> None:
    pairs = zip(shape, sizes, strict=False)
    if len(shape) != len(sizes) or any(n and isinstance(d, int) and d != n for d, n in pairs):
        raise InputError(
            f"The shape [{', '.join(str(n or '?') for n in sizes)}] does not fit "
            f"{described_input(value, shape)}. "
            "--input-shape fixes free sizes; it does not change fixed ones."
        )
