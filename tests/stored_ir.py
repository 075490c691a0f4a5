"""What stored IR computes. Its inputs follow a formula, which no library's update can change."""

import math

import numpy as np
from support import on_onnxruntime

from onnxc.dialects.onnx import is_float
from onnxc.dialects.onnx.dims import substitute
from onnxc.dialects.onnx.ir import inputs_of
from onnxc.emitting.model import emit_standard
from onnxc.verification.subgraphs import in_standard_ops

FREE_SIZE = 4


def feed(value, place):
    shape = [substitute(dim, lambda _: FREE_SIZE) for dim in value.shape]
    wave = np.sin(np.arange(math.prod(shape)) * 1.7 + place).reshape(shape)
    return np.asarray(wave * 0.4 + 0.5 if is_float(value.dtype) else wave > 0).astype(value.dtype)


def fingerprint(module):
    """For each output, its shape and a sum in which each place has its own weight."""
    graph = in_standard_ops(module.body.block)
    feeds = {op.attrs["name"]: feed(op.result, i) for i, op in enumerate(inputs_of(graph))}
    outputs = on_onnxruntime(emit_standard(graph, 21).to_proto(), feeds)
    weighted = (y.ravel() * (2 + np.cos(np.arange(y.size))) for y in outputs)
    sums = [float(np.nan_to_num(y, posinf=1e6, neginf=-1e6).sum()) for y in weighted]
    return [[list(y.shape), round(total, 5)] for y, total in zip(outputs, sums, strict=True)]
