"""Builds ops: infers their types, and folds what is known."""

from collections.abc import Iterator, Mapping, Sequence
from contextvars import Token
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from typing_extensions import Self
from xdsl.ir import Region

from onnxc.dialects.errors import OnnxcError, ShapeError
from onnxc.dialects.onnx import folding, op_sets, schema_fallback
from onnxc.dialects.onnx.dims import (
    FRESH_PREFIX,
    Dim,
    Poly,
    depends_on_data,
    is_static,
    is_unwieldy,
    product,
    symbol,
)
from onnxc.dialects.onnx.ir import ACTIVE_BUILDER, RANDOM, Op, Operand, Origin, Value
from onnxc.dialects.onnx.ops import defined
from onnxc.dialects.onnx.shape_rules import UNKNOWN
from onnxc.dialects.onnx.tensor_type import F32, I64, TensorType, is_float, tensor

# No rewrite may make a tensor of more elements than this (256 MiB of float32), unless the op
# that it replaces already had one as large.
ELEMENT_BUDGET = 1 << 26
# Folding may make a constant this many elements larger than its operands.
FOLD_GROWTH = 1 << 18
_MOST_DIMS = 64
_VIEWS = frozenset({"Reshape", "Transpose", "Slice", "Identity"})


def fresh_names() -> Iterator[str]:
    return (f"{FRESH_PREFIX}{n}" for n in count())


class OpBuilder:
    """Collects detached ops in `ops`. Use it in a `with` block, for the operators of `Value`."""

    def __init__(self, names: Iterator[str] | None = None, origin: Origin | None = None) -> None:
        self.ops: list[Op] = []
        self.origin = origin or Origin()
        self.names = fresh_names() if names is None else names
        self.fold_growth = FOLD_GROWTH
        self._tokens: list[Token[Any]] = []

    def __enter__(self) -> Self:
        self._tokens.append(ACTIVE_BUILDER.set(self))
        return self

    def __exit__(self, *_: object) -> None:
        ACTIVE_BUILDER.reset(self._tokens.pop())

    def add(
        self,
        kind: str,
        inputs: Sequence[Value | None],
        attrs: Mapping[str, Any],
        types: Sequence[TensorType],
        regions: Sequence[Region] = (),
    ) -> Op:
        """Builds an op as given, with no inference and no folding."""
        op = Op.build(kind, inputs, attrs, types, regions)
        op.origin = self.origin
        self.ops.append(op)
        return op

    def const(self, value: ArrayLike, dtype: DTypeLike | None = None) -> Value:
        array = np.asarray(value, dtype)
        type = tensor(array.dtype, array.shape)
        return self.add("Constant", (), {"value": array}, (type,)).result

    def dims(self, values: Any, dtype: DTypeLike = I64) -> Value:
        """A size, or a sequence of sizes, as a tensor."""
        array = np.array(values, object)
        if is_static(array.flat):
            return self.const(array.astype(dtype))
        attrs = {"values": tuple(array.flat)}
        return self.add("Dims", (), attrs, (tensor(dtype, array.shape),)).result

    def op(self, kind: str, *operands: "Operand | None", **attrs: Any) -> Value:
        """The one result of an op. A number or array takes the element type of the data."""
        return self.results(kind, 1, *operands, **attrs)[0]

    def results(
        self, kind: str, count: int, *operands: "Operand | None", **attrs: Any
    ) -> Sequence[Value]:
        """The first `count` results of an op."""
        inputs, whole = self._values(kind, operands), defined(kind).completed(attrs)
        if kind in _TRIVIAL and (simpler := _TRIVIAL[kind](self, *inputs, **whole)) is not None:
            return (simpler,)
        types = [self._named(type) for type in infer_types(kind, inputs, whole, count)]
        if (folded := self._fold(kind, inputs, whole, types)) is not None:
            return folded
        return self.add(kind, inputs, whole, types).results

    def fold(self, op: Op) -> Sequence[Value] | None:
        """What an existing op comes to, if its operands have changed so that it need not be."""
        trivial = _TRIVIAL.get(op.kind)
        if trivial and (simpler := trivial(self, *op.inputs, **op.attrs)) is not None:
            return (simpler,)
        if op.kind in ("Constant", "Dims", "Input", "Output") or op.regions:
            return None
        return self._fold(op.kind, op.inputs, op.attrs, [result.type for result in op.results])

    def _values(self, kind: str, operands: Sequence[Any]) -> Sequence[Any]:
        if all(type(operand) is Value for operand in operands):
            return operands
        data = operands[1:] if kind == "Where" else operands
        dtype = next((operand.dtype for operand in data if isinstance(operand, Value)), F32)
        typed_alike = kind in op_sets.BROADCASTING or kind in ("MatMul", "Concat")

        def value(place: int, operand: Any) -> Value | None:
            if operand is None or isinstance(operand, Value):
                return operand
            if isinstance(operand, Poly):
                return self.dims(operand, dtype)
            array = np.asarray(operand)
            keeps_type = (kind == "Where" and place == 0) or not (
                typed_alike or is_float(array.dtype)
            )
            return self.const(array, None if keeps_type else dtype)

        inputs = [value(place, operand) for place, operand in enumerate(operands)]
        while inputs and inputs[-1] is None:
            inputs.pop()
        return inputs

    def _named(self, type: TensorType) -> TensorType:
        def nameless(dim: object) -> bool:
            return isinstance(dim, Poly) and (dim == UNKNOWN or is_unwieldy(dim))

        if is_static(type.shape) or not any(map(nameless, type.shape)):
            return type
        return tensor(
            type.dtype, [symbol(next(self.names)) if nameless(d) else d for d in type.shape]
        )

    def _fold(
        self,
        kind: str,
        inputs: Sequence[Value | None],
        attrs: Mapping[str, Any],
        types: Sequence[TensorType],
    ) -> Sequence[Value] | None:
        first = types[0]
        if len(types) == 1 and 0 in first.shape and is_static(first.shape):
            return (self.const(np.zeros([int(dim) for dim in first.shape], first.dtype)),)
        present = [value for value in inputs if value is not None]
        if any(v.op.kind not in ("Constant", "Dims") for v in present) or kind in RANDOM:
            return None
        if kind == "DequantizeLinear" and first.shape:  # weights keep their scale and zero point
            return None
        if any(value.const is None for value in present):
            if len(types) > 1 or not is_static(first.shape) or product(first.shape) > _MOST_DIMS:
                return None
            sizes = folding.fold_dims(defined(kind), [v.known for v in present], attrs, first.dtype)
            if sizes is None or any(map(is_unwieldy, sizes.flat)):
                return None
            return (self.dims(sizes, first.dtype),)
        if not all(is_static(a if isinstance(a, tuple) else (a,)) for a in attrs.values()):
            return None
        if kind not in _VIEWS and is_static(first.shape):
            held = [int(v.size) for v in present]  # a Concat may read one constant many times
            most = min(self.fold_growth + sum(held), ELEMENT_BUDGET + max(held, default=0))
            if product(first.shape) > most:
                return None
        arrays = [None if value is None else value.const for value in inputs]
        try:
            array = folding.fold_numbers(defined(kind), arrays, attrs)
        except IndexError as error:
            raise ShapeError(str(error)) from None
        if array is not None:
            return (self.const(array, first.dtype),)
        probe = Op.build(kind, inputs, attrs, types)
        results = schema_fallback.evaluate(probe)
        probe.remove()
        return None if results is None else [self.const(result) for result in results]


def infer_types(
    kind: str, inputs: Sequence[Value | None], attrs: Mapping[str, Any], count: int
) -> Sequence[TensorType]:
    if rule := defined(kind).rule:
        types = rule(*inputs, **attrs)
        return (types,) if isinstance(types, TensorType) else types[:count]
    probe = Op.build(kind, inputs, attrs, ())
    try:
        return schema_fallback.infer(probe, count)
    except TypeError as error:
        raise OnnxcError(f"{kind} has a malformed attribute: {error}") from None
    finally:
        probe.remove()


def respelled_sizes(op: Op) -> Iterator[tuple[Dim, Dim]]:
    """The sizes of its result, each beside what the op's rule makes of it."""
    has_free_sizes = not all(x.is_static for x in (*op.values, *op.results))
    if op.values and op.results and has_free_sizes and defined(op.kind).rule:
        inferred = infer_types(op.kind, op.inputs, op.attrs, 1)[0].shape
        pairs = zip(op.result.shape, inferred, strict=True)
        yield from (p for p in pairs if UNKNOWN not in p and not any(map(depends_on_data, p)))


def _reshape(b: OpBuilder, x: Value, *, shape: Any) -> Value | None:
    if x.shape == shape:
        return x
    return b.op("Reshape", x.op.x, shape=shape) if x.made_by("Reshape") else None


def _retype(b: OpBuilder, x: Value, *, to: Any) -> Value | None:
    if x.dtype == to:
        return x
    return b.op("Retype", x.op.x, to=to) if x.made_by("Retype") else None


def _slice(b: OpBuilder, x: Value, *, axis: int, start: Any, end: Any, step: int) -> Value | None:
    return x if (start, end, step) == (0, x.shape[axis], 1) else None


# Ops that need not be built: they change nothing, or they replace the op before them.
_TRIVIAL: dict[str, Any] = {
    "Cast": lambda b, x, *, to, **_: x if x.dtype == to else None,
    "Concat": lambda b, *parts, axis: parts[0] if len(parts) == 1 else None,
    "Expand": lambda b, x, *, shape: x if x.shape == shape else None,
    "Pad": lambda b, x, *, pads, **_: None if any(pads) else x,
    "Reshape": _reshape,
    "Retype": _retype,
    "Shape": lambda b, x, *, start=0, end=None: b.dims(x.shape[start:end]),
    "Size": lambda b, x: b.dims(x.size),
    "Slice": _slice,
    "Tile": lambda b, x, *, repeats: x if all(n == 1 for n in repeats) else None,
    "Transpose": lambda b, x, *, perm: x if perm == tuple(range(x.rank)) else None,
} | dict.fromkeys(op_sets.REDUCTIONS, lambda b, x, *, axes: None if axes else x)
