"""How an op is written as an ONNX node, at any opset. Import reads the table backwards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from onnx import defs, helper

from onnxc.dialects.errors import Decline, require
from onnxc.dialects.onnx import op_sets
from onnxc.dialects.onnx.dims import Dim, Poly, Shape, dim_max, dim_min, is_static, substitute
from onnxc.dialects.onnx.ir import Array, Op, Value
from onnxc.dialects.onnx.tensor_type import DType, integer_range, is_float

NEWEST_OPSET = defs.onnx_opset_version()
INT64_MIN, INT64_MAX = -(2**63), 2**63 - 1
_FAR_FROM_EITHER_END = 2**40

# An operand of a node. An object array holds int64 sizes, some of them free. A node is written
# too, and stands for its one result.
NodeInput: TypeAlias = "Value | Array | Node | None"

# Operands of the newest opset that are attributes in the IR, by place. An op whose parameters are
# only known at run time keeps them as operands and has the prefix `Dynamic`.
PARAMETERS: dict[str, dict[int, str]] = {
    "AffineGrid": {1: "size"},
    "CenterCropPad": {1: "shape"},
    "Clip": {1: "min", 2: "max"},
    "Col2Im": {1: "image_shape", 2: "block_shape"},
    "CumProd": {1: "axis"},
    "CumSum": {1: "axis"},
    "DFT": {1: "dft_length", 2: "axis"},
    "Expand": {1: "shape"},
    "MaxUnpool": {2: "output_shape"},
    "OneHot": {1: "depth"},
    "Pad": {1: "pads", 2: "value", 3: "axes"},
    "Range": {0: "start", 1: "limit", 2: "delta"},
    "Reshape": {1: "shape"},
    "Resize": {1: "roi", 2: "scales", 3: "sizes"},
    "STFT": {1: "frame_step", 3: "frame_length"},
    "Slice": {1: "starts", 2: "ends", 3: "axes", 4: "steps"},
    "Split": {1: "split"},
    "Squeeze": {1: "axes"},
    "Tile": {1: "repeats"},
    "TopK": {1: "k"},
    "Trilu": {1: "k"},
    "Unsqueeze": {1: "axes"},
} | {kind: {1: "axes"} for kind in op_sets.REDUCTIONS}

DYNAMIC = "Dynamic"


@dataclass
class Node:
    """An ONNX node in the making."""

    op_type: str
    inputs: list[NodeInput]
    attrs: dict[str, Any]
    domain: str = ""


Speller: TypeAlias = Callable[[Op, int], Node]
SPELLERS: dict[str, Speller] = {}


@cache
def schema(op_type: str, opset: int = NEWEST_OPSET) -> defs.OpSchema | None:
    try:
        return defs.get_schema(op_type, opset)
    except defs.SchemaError:
        return None


def plain(value: Any) -> Any:
    """An ONNX attribute's value as the IR holds it."""
    if isinstance(value, list):
        return tuple(map(plain, value))
    return value.decode(errors="replace") if isinstance(value, bytes) else value


@cache
def defaults(op_type: str, opset: int = NEWEST_OPSET) -> Mapping[str, Any]:
    found = schema(op_type, opset)
    return {
        name: plain(helper.get_attribute_value(attribute.default_value))
        for name, attribute in (found.attributes.items() if found else ())
        if attribute.default_value.type
    }


@cache
def _signature(op_type: str, opset: int) -> tuple[frozenset[str], int]:
    found = schema(op_type, opset)
    if found is None or found.deprecated:
        raise Decline(f"opset {opset} has no {op_type}")
    return frozenset(found.attributes), found.max_input


def spell(op: Op, opset: int) -> Node:
    """The node that computes `op` at `opset`. Declines if there is none."""
    if op.kind in SPELLERS:
        return SPELLERS[op.kind](op, opset)
    if op.kind.startswith(DYNAMIC) and op.kind.removeprefix(DYNAMIC) in PARAMETERS:
        return _fit(Node(op.kind.removeprefix(DYNAMIC), list(op.inputs), dict(op.attrs)), opset)
    return standard(op.kind, op.inputs, op.attrs, opset)


def standard(
    op_type: str, operands: Sequence[NodeInput], attrs: Mapping[str, Any], opset: int
) -> Node:
    """Puts each parameter where `opset` wants it: among the attributes or the operands."""
    attributes, _ = _signature(op_type, opset)
    node = Node(op_type, list(operands), dict(attrs))
    for place, name in PARAMETERS.get(op_type, {}).items():
        if name not in attributes:
            value = node.attrs.pop(name, None)
            node.inputs += [None] * (place - len(node.inputs))
            node.inputs.insert(place, value if value is None else sizes(value))
    return _fit(node, opset)


def sizes(value: Dim | Shape | Array) -> Array:
    if isinstance(value, np.ndarray):
        return value
    known = is_static(value if isinstance(value, tuple) else (value,))
    return np.array(value, np.int64 if known else object)


def _fit(node: Node, opset: int) -> Node:
    attributes, most_inputs = _signature(node.op_type, opset)
    while node.inputs and node.inputs[-1] is None:
        node.inputs.pop()
    if len(node.inputs) > most_inputs:
        raise Decline(f"{node.op_type} has fewer operands at opset {opset}")
    for name, value in list(node.attrs.items()):
        if name not in attributes:
            if value != defaults(node.op_type).get(name):
                raise Decline(f"{node.op_type} has no {name} at opset {opset}")
            del node.attrs[name]
        elif isinstance(value, Poly) or (isinstance(value, tuple) and not is_static(value)):
            raise Decline(f"the {name} of {node.op_type} must be known before the model runs")
    return node


def spells(*kinds: str) -> Callable[[Speller], Speller]:
    def register(speller: Speller) -> Speller:
        SPELLERS.update(dict.fromkeys(kinds, speller))
        return speller

    return register


def _without_plain_dilations(attrs: Mapping[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in attrs.items() if k != "dilations" or set(v) != {1}}


@spells("Retype")
def _retype(op: Op, opset: int) -> Node:
    return standard("Cast", op.inputs, op.attrs, opset)


@spells("Relu")
def _relu(op: Op, opset: int) -> Node:
    if op.x.dtype == np.int64 and opset >= 14:  # onnxruntime has no Relu for it
        return standard("Clip", op.inputs, {"min": 0}, opset)
    return standard(op.kind, op.inputs, op.attrs, opset)


@spells("Conv", "ConvTranspose")
def _conv(op: Op, opset: int) -> Node:
    attrs = {**op.attrs, "kernel_shape": op.values[1].shape[2:]}
    if not any(attrs.get("output_padding", ())):
        attrs.pop("output_padding", None)
    return standard(op.kind, op.inputs, attrs, opset)


@spells(*op_sets.POOLS)
def _pool(op: Op, opset: int) -> Node:
    return standard(op.kind, op.inputs, _without_plain_dilations(op.attrs), opset)


@spells(*op_sets.REDUCTIONS, "ArgMax", "ArgMin")
def _reduce(op: Op, opset: int) -> Node:
    return standard(op.kind, op.inputs, {**op.attrs, "keepdims": 1}, opset)


@spells("Softmax", "LogSoftmax", "Hardmax")
def _softmax(op: Op, opset: int) -> Node:
    alone = all(dim == 1 for dim in op.x.shape[op.attrs["axis"] + 1 :])
    require(opset >= 13 or alone, f"before opset 13, {op.kind} takes in all later axes")
    return standard(op.kind, op.inputs, op.attrs, opset)


@spells("Gemm")
def _gemm(op: Op, opset: int) -> Node:
    require(opset >= 11 or len(op.values) == 3, "before opset 11, Gemm needs a bias")
    return standard(op.kind, op.inputs, op.attrs, opset)


@spells("Reshape")
def _reshape(op: Op, opset: int) -> Node:
    shape = list(op.attrs["shape"])
    if 0 in shape:
        return standard(op.kind, op.inputs, {**op.attrs, "allowzero": 1}, opset)
    free = [i for i, dim in enumerate(shape) if isinstance(dim, Poly)]
    if len(free) > 1:
        for i in [i for i in free if op.x.shape[i : i + 1] == (shape[i],)]:
            shape[i] = 0
            free.remove(i)
    if len(free) == 1:
        shape[free[0]] = -1
    return standard(op.kind, op.inputs, {"shape": tuple(shape)}, opset)


@spells("Expand")
def _expand(op: Op, opset: int) -> Node:
    shape = op.attrs["shape"]
    before = (1,) * (len(shape) - op.x.rank) + op.x.shape
    shape = tuple(
        1 if isinstance(a, Poly) and a == b else b for a, b in zip(before, shape, strict=True)
    )
    return standard(op.kind, op.inputs, {"shape": shape}, opset)


def slice_bound(op: Op, name: str) -> int | None:
    """The number that stands for a Slice's `start` or `end` at every size, if there is one."""
    place, size = op.attrs[name], op.x.shape[op.attrs["axis"]]
    if isinstance(place, int):
        return INT64_MIN if place == -1 else place
    if isinstance(from_end := place - size, int):
        return from_end if from_end < 0 else INT64_MAX
    # Forwards, the runtime itself clamps a bound to the axis.
    if op.attrs["step"] > 0:
        far = _FAR_FROM_EITHER_END
        if isinstance(front := substitute(place, lambda _: far), int):
            if place == dim_min(front, size):
                return front
            if place == dim_max(size + (back := front - substitute(size, lambda _: far)), 0):
                return int(back)
    return None


@spells("Slice")
def _slice(op: Op, opset: int) -> Node:
    axis, step = op.attrs["axis"], op.attrs["step"]
    start, end = (slice_bound(op, name) for name in ("start", "end"))
    # Going backwards, an end of -1 is before the first element, so it is counted from the end.
    free_end = op.attrs["end"] - op.x.shape[axis] * (step < 0)
    attrs = {
        "starts": (op.attrs["start"] if start is None else start,),
        "ends": (free_end if end is None else end,),
        "axes": (axis,),
    }
    return standard(op.kind, op.inputs, attrs | ({"steps": (step,)} if step != 1 else {}), opset)


def _scalar(number: float, dtype: DType) -> Array:
    if is_float(dtype):
        with np.errstate(over="ignore"):
            return np.array(number, dtype)
    low, high = integer_range(dtype)
    return np.array(min(max(number, low), high), dtype)


@spells("Clip")
def _clip(op: Op, opset: int) -> Node:
    low, high = op.attrs["min"], op.attrs["max"]
    if opset < 11:
        return standard(op.kind, op.inputs, {"min": float(low), "max": float(high)}, opset)
    return Node(op.kind, [op.x, _scalar(low, op.x.dtype), _scalar(high, op.x.dtype)], {})


@spells("Pad")
def _pad(op: Op, opset: int) -> Node:
    attrs = dict(op.attrs)
    require(opset >= 19 or attrs["mode"] != "wrap", "Pad wraps from opset 19 on")
    if value := attrs.pop("value"):
        attrs["value"] = float(value) if opset < 11 else _scalar(value, op.x.dtype)
    return standard(op.kind, op.inputs, attrs, opset)


@spells("TopK")
def _top_k(op: Op, opset: int) -> Node:
    k = op.attrs["k"]
    return standard(op.kind, op.inputs, {**op.attrs, "k": k if opset < 10 else (k,)}, opset)


@spells("GridSample")
def _grid_sample(op: Op, opset: int) -> Node:
    mode = op.attrs["mode"]
    require(opset >= 20 or op.x.rank == 4, "before opset 20, GridSample takes only images")
    if opset < 20 and mode != "nearest":
        mode = "bi" + mode
    return standard(op.kind, op.inputs, {**op.attrs, "mode": mode}, opset)


@spells("ScatterND", "ScatterElements")
def _scatter(op: Op, opset: int) -> Node:
    require(opset >= 18 or op.attrs["reduction"] not in ("max", "min"), "needs opset 18")
    return standard(op.kind, op.inputs, op.attrs, opset)


@spells("GroupNormalization")
def _group_normalization(op: Op, opset: int) -> Node:
    require(opset >= 21, "before opset 21, GroupNormalization scales by group")
    return standard(op.kind, op.inputs, op.attrs, opset)


@spells("RoiAlign")
def _roi_align(op: Op, opset: int) -> Node:
    attrs = dict(op.attrs)
    if opset < 16:
        mode = attrs.pop("coordinate_transformation_mode")
        require(mode == "output_half_pixel", "before opset 16, RoiAlign does not shift")
    return standard(op.kind, op.inputs, attrs, opset)


def resize_scales(op: Op) -> tuple[float, ...] | None:
    """Scales that alone give a Resize its sizes and its coordinates, if there are any."""
    scales = []
    for before, after, scale in zip(op.x.shape, op.attrs["sizes"], op.attrs["scales"], strict=True):
        if not scale:
            if not is_static((before, after)):
                return None
            scale = float(np.float32(after / before))
            if scale * int(before) != after:
                return None
        elif is_static((before, after)) and int(np.float32(scale) * np.float32(before)) != after:
            return None
        scales.append(scale)
    return tuple(scales)


@spells("Resize")
def _resize(op: Op, opset: int) -> Node:
    attrs = dict(op.attrs)
    roi, size = attrs.pop("roi"), sizes(attrs.pop("sizes"))
    scales = resize_scales(op)
    for before, after, scale in zip(
        op.x.shape, op.attrs["sizes"], attrs.pop("scales"), strict=True
    ):
        implied = not scale or before * Fraction(scale) == after
        require(scales or implied, "neither scales nor sizes alone describe this Resize")
    transform = attrs["coordinate_transformation_mode"]
    if opset < 11:
        plain = attrs["mode"] == "linear" or attrs["nearest_mode"] == "floor"
        plain = plain and attrs["mode"] != "cubic" and transform == "asymmetric"
        require(plain and scales and min(scales) >= 1, "this Resize needs opset 11")
        if opset < 9:
            return Node("Upsample", [op.x], {"mode": attrs["mode"], "scales": scales})
        op_type = "Resize" if opset == 10 else "Upsample"
        return Node(op_type, [op.x, np.array(scales, np.float32)], {"mode": attrs["mode"]})
    require(opset >= 19 or transform != "half_pixel_symmetric", f"{transform} needs opset 19")
    require(opset < 13 or transform != "tf_half_pixel_for_nn", f"{transform} ends at opset 12")
    nothing = np.zeros(0, np.float32) if opset < 13 else None
    inputs: list[NodeInput] = [op.x, np.array(roi, np.float32) if roi else nothing]
    inputs += [np.array(scales, np.float32)] if scales else [nothing, size]
    return _fit(Node(op.kind, inputs, attrs), opset)
