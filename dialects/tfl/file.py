"""Writes the flatbuffer. The same graph gives the same bytes."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import flatbuffers
import numpy as np
import tflite
from xdsl.ir import Block

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import Array, DType, is_static
from onnxc.dialects.target import Shortener, WrittenFile
from onnxc.dialects.tfl import builtins, control_flow, suppression, windows  # noqa: F401  (they register their choices)
from onnxc.dialects.tfl.delegates import left_to_the_cpu
from onnxc.dialects.tfl.fusion import fuse
from onnxc.dialects.tfl.integer_layers import keep_weights_short, use_integers
from onnxc.dialects.tfl.operators import Operator, Subgraph, Tensor
from onnxc.dialects.tfl.selection import Selector
from onnxc.dialects.tfl.versions import version_of
from onnxc.dialects.tfl.views import copy_shared_views

_LIMIT = 2**31 - 2**24
_ALIGNMENT = 16
_LAST_OLD_CODE = 127
_ROUNDING = "# Each int8 operator may round one step otherwise than onnxruntime, and steps add up."
# The tables of options that are not named after their operators.
_TABLES = {
    **dict.fromkeys("MEAN REDUCE_MAX REDUCE_MIN REDUCE_PROD SUM".split(), "Reducer"),
    **dict.fromkeys(("AVERAGE_POOL_2D", "MAX_POOL_2D"), "Pool2D"),
    "BATCH_MATMUL": "BatchMatMul",
}
_NEED_A_TABLE = ("ADD", "BATCH_MATMUL", "DIV", "MUL", "SUB")


def written(graph: Block, shorten: Shortener) -> WrittenFile:
    graphs = list(Selector().subgraph(graph).with_inner())
    for each in graphs:
        fuse(each)
        use_integers(each, shorten)
        keep_weights_short(each, shorten)
        copy_shared_views(each)
    operators = [op for each in graphs for op in each.operators]
    content = np.frombuffer(_Writer(graphs).content(), np.uint8)
    remarks = [
        *left_to_the_cpu(operators),
        *[_ROUNDING] * any(op.y.quantization for op in operators),
    ]
    return WrittenFile(content, [op.code for op in operators], remarks)


def _tensors_of(graph: Subgraph) -> list[Tensor]:
    used = (x for op in graph.operators for x in (*op.inputs, *op.outputs) if x)
    return list(dict.fromkeys([*graph.inputs, *used]))


class _Writer:
    def __init__(self, graphs: Sequence[Subgraph]) -> None:
        self._graphs = graphs
        self._places = {x: place for each in graphs for place, x in enumerate(_tensors_of(each))}
        size = sum(x.data.nbytes + _ALIGNMENT for x in self._places if x.data is not None)
        if size > _LIMIT:
            raise LegalizationError(
                f"The result takes {size / 2**30:.1f} GB, and one .tflite file holds 2 GB."
            )
        most = max(math.prod(n for n in x.shape if isinstance(n, int)) for x in self._places)
        if most >= 2**31:
            raise LegalizationError(f"A tensor has {most:,} elements, and TFLite counts in int32.")
        self._b = flatbuffers.Builder(min(size + 200 * len(self._places) + 4096, _LIMIT))
        self._buffers = [self._table("Buffer")]
        self._small_buffers: dict[bytes, int] = {}
        self._vectors: dict[tuple[Any, ...], int] = {}
        self._codes: dict[tuple[str, int], int] = {}

    def content(self) -> memoryview:
        b, main = self._b, self._graphs[0]
        subgraphs = self._list(map(self._subgraph, self._graphs))
        signature = self._table(
            "SignatureDef",
            Inputs=self._list(map(self._port, main.inputs)),
            Outputs=self._list(map(self._port, main.outputs)),
            SignatureKey=b.CreateString("serving_default"),
        )
        model = self._table(
            "Model",
            Version=3,
            OperatorCodes=self._list(self._code(*code) for code in self._codes),
            Subgraphs=subgraphs,
            Description=b.CreateString("onnxc"),
            Buffers=self._list(self._buffers),
            SignatureDefs=self._list([signature]),
        )
        b.Finish(model, b"TFL3")
        return memoryview(b.Bytes)[b.Head() :]

    def _subgraph(self, graph: Subgraph) -> int:
        return self._table(
            "SubGraph",
            Tensors=self._list(map(self._tensor, _tensors_of(graph))),
            Inputs=self._indices(graph.inputs),
            Outputs=self._indices(graph.outputs),
            Operators=self._list(map(self._operator, graph.operators)),
        )

    def _table(self, name: str, **fields: Any) -> int:
        getattr(tflite, f"{name}Start")(self._b)
        for field, value in fields.items():
            value = self._graphs.index(value) if isinstance(value, Subgraph) else value
            if value is not None:
                plain = _type_code(value) if isinstance(value, np.dtype) else value
                getattr(tflite, f"{name}Add{field}")(self._b, plain)
        return int(self._b.EndObject())

    def _list(self, tables: Iterable[int]) -> int:
        offsets = list(tables)
        self._b.StartVector(4, len(offsets), 4)
        for offset in reversed(offsets):
            self._b.PrependUOffsetTRelative(offset)
        return int(self._b.EndVector())

    def _numbers(self, numbers: Sequence[Any], dtype: str = "int32") -> int:
        """Equal vectors are written once: most shapes and all zero points recur."""
        if (key := (dtype, *numbers)) not in self._vectors:
            self._vectors[key] = int(self._b.CreateNumpyVector(np.array(numbers, dtype)))
        return self._vectors[key]

    def _indices(self, tensors: Sequence[Tensor | None]) -> int:
        return self._numbers([self._places[x] if x else -1 for x in tensors])

    def _port(self, x: Tensor) -> int:
        name = self._b.CreateString(x.name)
        return self._table("TensorMap", Name=name, TensorIndex=self._places[x])

    def _tensor(self, x: Tensor) -> int:
        def shape(free: int) -> int:
            return self._numbers([size if isinstance(size, int) else free for size in x.shape])

        quantization = x.quantization and self._table(
            "QuantizationParameters",
            Scale=self._numbers(x.quantization.scales, "float32"),
            ZeroPoint=self._numbers(x.quantization.zeros, "int64"),
            QuantizedDimension=x.quantization.axis,
        )
        return self._table(
            "Tensor",
            Shape=shape(1),
            ShapeSignature=None if is_static(x.shape) else shape(-1),
            Type=x.dtype,
            Buffer=None if x.data is None else self._buffer(x.data),
            Name=self._b.CreateString(x.name) if x.name else None,
            Quantization=quantization,
            HasRank=True,
        )

    def _buffer(self, array: Array) -> int:
        """Small ones of the same bytes are shared."""
        data = np.ascontiguousarray(array, array.dtype.newbyteorder("<")).reshape(-1).view(np.uint8)
        place = len(self._buffers)
        if data.size <= 4 * _ALIGNMENT:
            place = self._small_buffers.setdefault(data.tobytes(), place)
        if place == len(self._buffers):
            self._b.Prep(_ALIGNMENT, data.size)
            self._buffers.append(self._table("Buffer", Data=self._b.CreateNumpyVector(data)))
        return place

    def _operator(self, op: Operator) -> int:
        table = _TABLES.get(op.code, op.code.title().replace("_", "")) + "Options"
        has_options = bool(op.options) or op.code in _NEED_A_TABLE
        return self._table(
            "Operator",
            OpcodeIndex=self._codes.setdefault((op.code, version_of(op)), len(self._codes)),
            Inputs=self._indices(op.inputs),
            Outputs=self._indices(op.outputs),
            BuiltinOptionsType=getattr(tflite.BuiltinOptions, table) if has_options else None,
            BuiltinOptions=self._table(table, **op.options) if has_options else None,
        )

    def _code(self, name: str, version: int) -> int:
        code = getattr(tflite.BuiltinOperator, name)
        old = min(code, _LAST_OLD_CODE)
        return self._table(
            "OperatorCode", DeprecatedBuiltinCode=old, BuiltinCode=code, Version=version
        )


def _type_code(dtype: DType) -> int:
    return int(getattr(tflite.TensorType, dtype.name.upper()))
