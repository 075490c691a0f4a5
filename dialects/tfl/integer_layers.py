"""Runs operators on int8 where they stand between quantizers, with the source's own scales."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from onnxc.dialects.declarations import Packing
from onnxc.dialects.onnx import F32, F64, I32
from onnxc.dialects.target import Shortener
from onnxc.dialects.tfl.fusion import ACTIVATION
from onnxc.dialects.tfl.operators import Operator, Quantization, Subgraph, Tensor, constant

# Their result has the scale of their first operand.
_MOVES = """DEPTH_TO_SPACE GATHER MAX_POOL_2D PAD PADV2 RESHAPE RESIZE_NEAREST_NEIGHBOR
SLICE SPACE_TO_DEPTH STRIDED_SLICE TRANSPOSE""".split()
_LAYERS = {"CONV_2D": 0, "DEPTHWISE_CONV_2D": 3, "FULLY_CONNECTED": 0}  # the axis of their filters
_RESCALING = ("ADD", "MEAN", "MUL", "SUB")
_OF_ONE_SCALE = ("AVERAGE_POOL_2D", "CONCATENATION")
_WIDEST_RESCALE = 2**8  # either way; XNNPACK claims an ADD beyond that, and then fails
_LARGEST_SUM = 2**31 - 1


def stored_short(
    weights: Tensor, shorten: Shortener, ways: Collection[Packing], however_few: bool = False
) -> Tensor | None:
    """The same numbers as int8 or float16, if the source had them so."""
    if weights.data is None or (found := shorten(weights.data, ways, however_few)) is None:
        return None
    levels, *parameters = map(np.asarray, found.inputs)
    short = constant(levels, levels.dtype)
    if parameters:
        scales, zeros = (tuple(each.ravel().tolist()) for each in parameters)
        short.quantization = Quantization(scales, zeros, found.attrs.get("axis", 0))
    return short


class _Integers:
    def __init__(self, graph: Subgraph, shorten: Shortener) -> None:
        self._shorten, self._readers = shorten, graph.readers()
        self._levels: dict[Tensor | None, Tensor] = {}  # of the floats that are dequantized
        self._same: dict[Tensor | None, Tensor] = {}
        self._done: set[Operator] = set()
        self.operators: list[Operator] = []

    def add(self, op: Operator) -> None:
        op.inputs = [self._same.get(x, x) for x in op.inputs]
        levels = self._levels.get(op.inputs[0] if op.inputs else None)
        if op.code == "DEQUANTIZE":
            self._levels[op.y] = op.x
        elif op.code == "QUANTIZE" and levels:
            op.inputs[0] = levels
            if levels.quantization == op.y.quantization:
                self._same[op.y] = levels
        elif levels and (operands := self._of_a_move(op, levels)):
            moved = self._levels[op.y] = replace(levels, shape=op.y.shape, name="")
            self.operators.append(Operator(op.code, operands, [moved], op.options))
            op = Operator("DEQUANTIZE", [moved], op.outputs)
        elif quantizer := self._only_quantizer(op):
            if inputs := self._integer_inputs(op, quantizer.y):
                op = Operator(op.code, inputs, quantizer.outputs, op.options)
                self._done.add(quantizer)
        if op not in self._done:
            self.operators.append(op)

    def output(self, y: Tensor) -> Tensor:
        """An int8 output needs no QUANTIZE that changes nothing."""
        if (earlier := self._same.get(y, y)).name:
            return y
        earlier.name = y.name
        return earlier

    def _of_a_move(self, op: Operator, levels: Tensor) -> list[Tensor | None] | None:
        if op.code not in _MOVES or ACTIVATION in op.options:
            return None
        if op.code != "PADV2":
            return [levels, *op.inputs[1:]]
        is_pooled = all(each and each.code == "MAX_POOL_2D" for each in self._readers[op.y])
        if not (
            is_pooled
            and (fill := op.inputs[2])
            and np.all(np.asarray(fill.data) <= np.finfo(F32).min)
        ):
            return None
        return [
            levels,
            op.inputs[1],
            Tensor(levels.dtype, (), np.array(-128, np.int8), levels.quantization),
        ]

    def _only_quantizer(self, op: Operator) -> Operator | None:
        first, *others = self._readers[op.y] or [None]
        return first if first and first.code == "QUANTIZE" and not others else None

    def _integer_inputs(self, op: Operator, y: Tensor) -> list[Tensor | None] | None:
        if op.code in _LAYERS:
            return self._of_a_layer(op)
        inputs = [self._levels.get(x) or self._constant_levels(x) or x for x in op.inputs]
        data = [x for x in inputs if x and x.dtype != I32]
        if op.code in _OF_ONE_SCALE:
            return inputs if all(x.quantization == y.quantization for x in data) else None
        if op.code not in _RESCALING or not all(x.quantization for x in data):
            return None
        scales = [_scale(x) for x in data]
        ratios = np.array([np.prod(scales)] if op.code == "MUL" else scales) / _scale(y)
        return inputs if (abs(np.log2(ratios)) < np.log2(_WIDEST_RESCALE)).all() else None

    def _as_levels(self, x: Tensor | None) -> Tensor | None:
        return x and stored_short(x, self._shorten, ["levels"], however_few=True)

    def _constant_levels(self, x: Tensor | None) -> Tensor | None:
        short = self._as_levels(x)
        return (
            short if short and short.quantization and len(short.quantization.scales) == 1 else None
        )

    def _of_a_layer(self, op: Operator) -> list[Tensor | None] | None:
        (x, weights, bias), axis = op.inputs, _LAYERS[op.code]
        levels = self._levels.get(x)
        filters = self._as_levels(weights)
        if not (levels and filters and filters.quantization) or (bias and bias.data is None):
            return None
        scales, zeros, own_axis = filters.quantization
        if any(zeros) or (len(scales) > 1 and own_axis != axis):
            return None
        steps = np.array(scales, F32) * F32.type(_scale(levels))
        whole = np.rint(
            np.asarray(bias.data if bias else np.zeros(int(op.y.shape[-1])), F64) / steps
        )
        rows = np.moveaxis(np.asarray(filters.data), axis, 0).reshape(len(whole), -1)
        if (abs(whole) + 255 * abs(rows.astype(np.int16)).sum(1)).max() > _LARGEST_SUM:
            return None
        return [
            levels,
            filters,
            replace(constant(whole), quantization=Quantization((*steps.tolist(),), zeros)),
        ]


def _scale(x: Tensor) -> float:
    assert x.quantization
    return x.quantization.scales[0]


def use_integers(graph: Subgraph, shorten: Shortener) -> None:
    integers = _Integers(graph, shorten)
    for operator in graph.operators:
        integers.add(operator)
    graph.operators, graph.outputs = integers.operators, [*map(integers.output, graph.outputs)]
    graph.prune()


def keep_weights_short(graph: Subgraph, shorten: Shortener) -> None:
    """What is left on floats gets its weights from a DEQUANTIZE, which runs once."""
    widenings = []
    for x in graph.readers():
        if x.dtype == F32 and (short := stored_short(x, shorten, ("levels", "half"))):
            widenings.append(Operator("DEQUANTIZE", [short], [x]))
            x.data = None
    graph.operators[:0] = widenings
