"""The pass that rounds the weights of layers, so that a file can store them in fewer bytes."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np
from xdsl.ir import Block

from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx import F16, F32, Array, Value
from onnxc.dialects.onnx.ir import remove_dead_ops, walk
from onnxc.passes.driver.rewrite import builder_for
from onnxc.passes.driver.session import Pass, Session

WeightType: TypeAlias = Literal["float16", "int8"]

# The place of an op's weights, and the axis along which each slice gets a scale of its own.
_WEIGHTS = {"Conv": (1, 0), "ConvTranspose": (1, 1), "Gather": (0, 0), "MatMul": (1, -1)}
_LEVELS = 127
_BOUNDS = {
    "float16": "weights are rounded to float16, within 2⁻¹¹ of each",
    "int8": "weights are rounded to int8, within 1/254 of their channel's largest",
}


def int8_scales(weights: Array, axis: int) -> Array:
    """Their last bits are zero, so rounded weights give the very same scales again."""
    largest = abs(weights).max(tuple({*range(weights.ndim)} - {axis}), keepdims=True)
    fraction, exponent = np.frexp(np.maximum(largest / _LEVELS, np.finfo(F32).tiny))
    return np.asarray(np.ldexp(np.ceil(fraction * 2**16), exponent - 16), F32)


@dataclass(frozen=True)
class RoundWeights(Pass):
    """Rounds the large weights of layers to float16, or to int8 with a scale for each channel."""

    name = "round-weights"
    to: str = "float16"
    least: int = 1024  # elements

    def run(self, session: Session, graph: Block) -> None:
        if self.to not in get_args(WeightType):
            raise InputError(f"Weights can be rounded to float16 or int8, and not to {self.to!r}.")
        if any(op.kind == "DequantizeLinear" for op in walk(graph)):
            raise InputError("The model is quantized, so its weights cannot be rounded again.")
        done: dict[Value, Value] = {}
        for op in [op for op in walk(graph) if op.kind in _WEIGHTS]:
            place, axis = _WEIGHTS[op.kind]
            axis = op.attrs.get("axis", axis)
            if (w := op.values[place]) not in done and _is_roundable(w, self.least):
                with builder_for(session, w.op, self.name) as b:
                    done[w] = b.const(self._rounded(np.asarray(w.const), axis % w.rank))
                w.op.parent.insert_ops_before(b.ops, w.op)  # type: ignore[union-attr]
            if w in done:
                op.operands[place] = done[w]
                op.origin = op.origin._replace(rewrites=(*op.origin.rewrites, self.name))
                session.approximations[self.name] = _BOUNDS[self.to]
        remove_dead_ops(graph)

    def _rounded(self, weights: Array, axis: int) -> Array:
        if self.to == "float16":
            return weights.astype(F16).astype(F32)
        scales = int8_scales(weights, axis)
        return np.asarray(np.rint(weights / scales) * scales)


def _is_roundable(w: Value, least: int) -> bool:
    """Whole numbers may be places or counts."""
    if w.const is None or w.dtype != F32 or w.rank < 2 or w.const.size < least:
        return False
    return bool(abs(w.const).max() <= np.finfo(F16).max and (w.const != np.rint(w.const)).any())
