"""Stores weights as short as the source did, for the runtime to widen as it loads them.

Rewrites see float32 weights, and may move, cut or pad them. So what counts here is only whether a
weight's numbers still are float16, or whole multiples of a scale that the source had.
"""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from onnx import TensorProto
from xdsl.ir import Block

from onnxc.dialects.declarations import Packing
from onnxc.dialects.onnx import F16, F32, Array, Value
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.onnx.spelling import Node, NodeInput
from onnxc.dialects.target import Profile
from onnxc.passes.helpers.equivalence import array_key
from onnxc.passes.round_weights import int8_scales

_LEAST_ELEMENTS = 64  # fewer save less than the node that widens them takes
_SAMPLE = 32
_SHORT_TYPES = {TensorProto.FLOAT16, TensorProto.INT8, TensorProto.UINT8}
_SCALES = {"DequantizeLinear": 1, "QLinearConv": 4, "QLinearMatMul": 4}  # their places
_ONE = np.ones((), F32)


@dataclass
class Packer:
    scales: list[Array]  # numbers, and vectors along some axis
    were_rounded: bool = False  # to int8, by `round-weights`
    _packed: dict[Hashable, Node | None] = field(default_factory=dict)

    @staticmethod
    def of(imported: Block, stored_types: Collection[int]) -> "Packer | None":
        """None for a source with no short weights. Widening costs time on some runtimes."""
        if _SHORT_TYPES.isdisjoint(stored_types):
            return None
        given = (op.values[_SCALES[op.kind]] for op in walk(imported) if op.kind in _SCALES)
        scales = {array_key(x.const): x.const for x in given if x.const is not None and x.rank < 2}
        return Packer([scale for scale in scales.values() if scale.dtype == F32])

    def packed(self, node: Node, profile: Profile) -> Node:
        inputs = [
            self.widening(x, profile.packings(node.op_type, place)) or x
            for place, x in enumerate(node.inputs)
        ]
        return replace(node, inputs=inputs)

    def widening(
        self, operand: NodeInput, ways: Collection[Packing], however_few: bool = False
    ) -> Node | None:
        """What gives these very numbers from the fewest bytes. The same node for the same array."""
        weights = operand.const if isinstance(operand, Value) else operand
        if not (ways and isinstance(weights, np.ndarray) and weights.dtype == F32):
            return None
        if not however_few and (weights.ndim < 2 or weights.size < _LEAST_ELEMENTS):
            return None
        if (key := (array_key(weights), frozenset(ways))) not in self._packed:
            with np.errstate(all="ignore"):
                self._packed[key] = next(filter(None, self._attempts(weights, ways)), None)
        return self._packed[key]

    def _attempts(self, w: Array, ways: Collection[Packing]) -> Iterator[Node | None]:
        if "whole" in ways and (found := _levels(w, _ONE, ())) and not found[1].any():
            yield Node("Cast", [found[0]], {"to": F32})
        if "levels" in ways:
            yield from (
                _dequantizer(w, scale, None) for scale in (_ONE, *self.scales) if not scale.ndim
            )
            for axis, size in enumerate(w.shape):
                fitting = (scale for scale in self.scales if scale.shape == (size,))
                yield from (
                    _dequantizer(w, scale, axis) for scale in (*fitting, np.ones(size, F32))
                )
                if self.were_rounded:
                    yield _dequantizer(w, int8_scales(w, axis).ravel(), axis)
        if "half" in ways and _is_half(w.flat[:_SAMPLE]) and _is_half(w):
            yield Node("Cast", [w.astype(F16)], {"to": F32})


def _is_half(w: Array) -> bool:
    return bool((w.astype(F16) == w).all())


def _dequantizer(w: Array, scale: Array, axis: int | None) -> Node | None:
    apart = () if axis is None else (axis,)
    along = scale.reshape([size if i in apart else 1 for i, size in enumerate(w.shape)])
    if (found := _levels(w, along, apart)) is None:
        return None
    levels, zero = found
    attrs = {} if axis is None else {"axis": axis}
    return Node("DequantizeLinear", [levels, scale, zero.reshape(scale.shape)], attrs)


def _levels(w: Array, scale: Array, apart: tuple[int, ...]) -> tuple[Array, Array] | None:
    """The int8 levels and zero points of which `w` is exactly (levels - zero) * scale."""
    corner = tuple(slice(None if axis in apart else 3) for axis in range(w.ndim))
    for part in (w[corner], w):  # most scales fail on a few numbers
        steps = np.rint(part / scale)
        if not (steps * scale == part).all():
            return None
    others = tuple(axis for axis in range(w.ndim) if axis not in apart)
    least = -128 - steps.min(others, keepdims=True, initial=0)
    most = 127 - steps.max(others, keepdims=True, initial=0)
    if (least > most).any():
        return None
    zero = np.clip(0, least, most)
    return (steps + zero).astype(np.int8), zero.astype(np.int8)
