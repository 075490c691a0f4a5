"""The types of a model's inputs: as declared, or as `--input-shape` pins them."""

import difflib
from collections.abc import Mapping, Sequence

from onnx import GraphProto, ValueInfoProto, helper

from onnxc.dialects.errors import InputError, LegalizationError
from onnxc.dialects.onnx import Dim, DType, TensorType, tensor
from onnxc.dialects.onnx.dims import FRESH_PREFIX, symbol
from onnxc.dialects.onnx.spelling import plain
from onnxc.importing.ordering import weight_names
from onnxc.passes.driver.refusal import input_shape_flag

_PLACEHOLDERS = {"", "?", "-1", "None", "none", "unk", "unknown", "dynamic"}
# Starts the denotation of a size that is free, though the file declares a number for it.
EXAMPLE_OF = "example of "


def live_inputs(graph: GraphProto) -> list[ValueInfoProto]:
    """One that is listed twice counts once."""
    weights = weight_names(graph)
    return [*{value.name: value for value in graph.input if value.name not in weights}.values()]


def input_types(graph: GraphProto, pins: Mapping[str, Sequence[int]]) -> dict[str, TensorType]:
    inputs = {value.name: value for value in live_inputs(graph)}
    for name in pins:
        if name not in inputs:
            close = difflib.get_close_matches(name, inputs, 1)
            hint = f" Did you mean '{close[0]}'?" if close else ""
            raise InputError(f"The model has no input '{name}'.{hint} Inputs: {', '.join(inputs)}.")
    declared = declared_shapes(graph)
    # A size that is pinned on one input holds wherever else its name stands.
    pinned: dict[Dim, int] = {}
    for name, sizes in pins.items():
        if (shape := declared[name]) is not None:
            _check_pin(name, shape, sizes)
            pinned |= {d: n for d, n in zip(shape, sizes, strict=True) if not isinstance(d, int)}
    types = {}
    for name, value in inputs.items():
        dims = pins.get(name, declared[name])
        if dims is None:
            flag = input_shape_flag(name, ["sizes"])
            raise LegalizationError(f"The input '{name}' has no declared rank. Add {flag}.")
        dims = dims if name in pins else [pinned.get(d, d) for d in dims]
        types[name] = tensor(_element_type(value), dims)
    return types


def output_types(graph: GraphProto) -> dict[str, TensorType]:
    """As the file declares them, for a model that cannot be imported."""
    outputs = enumerate(graph.output, len(graph.input))
    return {y.name: tensor(_element_type(y), _declared(y, place) or ()) for place, y in outputs}


def _element_type(value: ValueInfoProto) -> DType:
    try:
        return helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type)
    except KeyError:
        raise InputError(f"The input '{value.name}' has no valid element type.") from None


def declared_shapes(graph: GraphProto) -> dict[str, list[Dim] | None]:
    inputs = {value.name: value for value in live_inputs(graph)}
    return {name: _declared(value, i) for i, (name, value) in enumerate(inputs.items())}


def _declared(value: ValueInfoProto, position: int) -> list[Dim] | None:
    if not value.type.HasField("tensor_type"):
        raise LegalizationError(f"The input '{value.name}' is not a tensor.")
    if not value.type.tensor_type.HasField("shape"):
        return None
    shape: list[Dim] = []
    for axis, dim in enumerate(value.type.tensor_type.shape.dim):
        is_example = plain(dim.denotation).startswith(EXAMPLE_OF)
        name = plain(dim.denotation if is_example else dim.dim_param).removeprefix(EXAMPLE_OF)
        # One name on two axes is more often a placeholder than a promise of a square.
        if name in _PLACEHOLDERS or name.startswith(FRESH_PREFIX) or symbol(name) in shape:
            name = f"in{position}_dim{axis}"
        shape.append(dim.dim_value if dim.dim_value > 0 and not is_example else symbol(name))
    return shape


def _check_pin(name: str, shape: Sequence[Dim], sizes: Sequence[int]) -> None:
    fits = len(shape) == len(sizes)
    if not fits or any(isinstance(d, int) and d != n for d, n in zip(shape, sizes, strict=True)):
        raise InputError(
            f"The shape {list(sizes)} does not fit the input '{name}', which the model declares as "
            f"{list(shape)}. --input-shape fixes free sizes; it does not change fixed ones."
        )
