"""Chains of legal ops that OpenCV fuses into something else."""

from collections.abc import Callable
from functools import partial

from onnxc.dialects.onnx import Builder, Op, Value, is_static, op_sets
from onnxc.dialects.onnx.dims import surely_at_least
from onnxc.dialects.onnx.ranges import is_nonnegative, value_range
from onnxc.dialects.opencv.noted_sizes import has_fixed_inputs, operand_noted_otherwise
from onnxc.dialects.opencv.target import (
    FIRST_OF_5,
    FIRST_TO_BROADCAST,
    LAST_OF_4,
    LAST_OF_CAFFE_LAYERS,
    OPENCV,
)

_FUSING = ("Conv", "ConvTranspose", "BatchNormalization")
_ACTIVATIONS = frozenset((*op_sets.UNARY, "Add", "Sub", "Mul", "Div", "Pow", "opencv.Power"))
_CHANNEL_ACTIVATIONS = ("BatchNormalization", "PRelu")
_NOT_FINITE_AT_ZERO = ("Acosh", "Div", "Log", "Mod", "Pow", "Reciprocal")
_VANISHING = ("Identity", "Retype")
_FUSED_PAST = (*op_sets.ELEMENTWISE, *_VANISHING, "Transpose")
_LARGEST_BLOCK = 16
_HUGE = 2.0**32  # four such factors overflow
_LOOKBACK = 16  # ops


def _same_shape(b: Builder, x: Value) -> Value:
    return b.add("Reshape", (x,), {"shape": x.shape}, (x.type,)).result


def _every_channel(b: Builder, x: Value) -> Value:
    axis = min(1, x.rank - 1)
    whole = {"axis": axis, "start": 0, "end": x.shape[axis], "step": 1}
    return b.add("Slice", (x,), whole, (x.type,)).result


def _no_padding(b: Builder, x: Value) -> Value:
    nothing = {"pads": (0,) * 2 * x.rank, "mode": "constant", "value": 0.0}
    return b.add("Pad", (x,), nothing, (x.type,)).result


def barrier(b: Builder, x: Value) -> Value:
    """A layer that moves nothing and costs nothing. A Conv would swallow an Identity."""
    if x.is_static:
        return _same_shape(b, x)
    return b.add("Transpose", (x,), {"perm": tuple(range(x.rank))}, (x.type,)).result


# Against OpenCV 5's fusions, which first drop a Transpose that moves nothing.
LASTING_BARRIERS = (_same_shape, _every_channel, _no_padding)


def _constant(op: Op) -> Value | None:
    return next((value for value in op.values[:2] if not value.is_live), None)


def _is_affine(op: Op) -> bool:
    """Whether the layer before it may take it in as a scale and a shift."""
    by_constant = op.kind in ("Add", "Sub", "Mul", "Div") and _constant(op) is not None
    return by_constant or op.kind in ("Neg", "BatchNormalization", "Identity")


def _fuses_what_follows(op: Op) -> bool:
    return op.kind in (*_FUSING, "Pow", "opencv.Power") or _is_affine(op)


def _operand_where(op: Op, test: Callable[[Op], object]) -> int | None:
    return next((i for i, value in enumerate(op.values) if test(value.op)), None)


def _affine_after_fusing_layer(op: Op) -> int | None:
    if not _is_affine(op) or op.kind in ("Identity", "BatchNormalization"):
        return None
    return _operand_where(op, _fuses_what_follows)


def _activation_after_matmul(op: Op) -> int | None:
    is_activation = op.kind in _ACTIVATIONS or op.kind in _CHANNEL_ACTIVATIONS
    return 0 if is_activation and op.x.made_by("MatMul") else None


def _channel_activation_after_layer(op: Op) -> int | None:
    return None if op.x.made_by("Reshape", "Input", "Conv") else 0


def _conv_with_a_computed_parameter(op: Op) -> int | None:
    parameters = op.x.op.values[1:] if op.x.made_by("Conv") else ()
    return 0 if len(parameters) == 2 and any(x.is_live for x in parameters) else None


def _activation_inside_a_conv(op: Op) -> int | None:
    """It keeps track of a Relu alone. A Mul may end an activation that is written out."""
    if not op.x.made_by(*op_sets.UNARY, "PRelu", "Mul") or op.x.made_by("Relu"):
        return None
    before = {op.x.op}
    for _ in range(_LOOKBACK):
        before = {x.op for each in before for x in each.values}
        if any(each.kind == "Conv" for each in before):
            return 0
        before = {each for each in before if each.kind in (*_ACTIVATIONS, "BatchNormalization")}
    return None


def _blocks_beside_images(op: Op) -> int | None:
    """A Conv leaves channels in blocks, and most layers pass them on so."""
    return None if op.x.rank == 4 or op.x.made_by("Reshape", "Input") else 0


def _product_with_a_false_bias(op: Op) -> int | None:
    if (bias := _constant(op)) is None:
        return None
    is_spread_over_columns = bias.size not in (1, op.result.size) and not surely_at_least(
        op.result.shape[-1], 2
    )

    is_a_column = (bias.size,) == op.result.shape[-1:] != bias.shape[-1:] and bias.size != 1

    def is_misread(product: Op) -> bool:
        is_odd = product.values[1].rank == 1 or (bias.rank > 2 and bias.size == 1) or is_a_column
        return is_odd or product.result.shape != op.result.shape or is_spread_over_columns

    return _operand_where(op, lambda producer: producer.kind == "MatMul" and is_misread(producer))


def _bias_with_leading_axes(op: Op) -> int | None:
    bias = _constant(op)
    if bias is None or bias.rank < 3 or bias.shape[-1] != bias.size:
        return None
    products = (x for x in op.values if x.made_by("MatMul") and x.rank >= bias.rank)
    return op.values.index(bias) if any(products) else None


def _column_product_beside_a_row(op: Op) -> int | None:
    row = _constant(op)
    if row is None or row.size == 1 or row.shape[-1] != row.size:
        return None
    place = 1 - op.values.index(row)
    before = {op.values[place]}
    for _ in range(_LOOKBACK):
        before = {x for x in before if x.rank and not surely_at_least(x.shape[-1], 2)}
        if any(x.made_by("MatMul", "Gemm") for x in before):
            return place
        before = {x for each in before if each.made_by(*_FUSED_PAST) for x in each.op.values}
    return None


def _as_a_vector(b: Builder, x: Value) -> Value:
    return b.reshape(x, (-1,))


def _free_product_with_a_table(op: Op) -> int | None:
    table = _constant(op)
    if table is None or table.rank < 2 or op.result.is_static or op.result.rank < 3:
        return None
    return _operand_where(op, lambda producer: producer.kind == "MatMul")


def _times_one(b: Builder, x: Value) -> Value:
    return b.add("Mul", (x, b.const(1, x.dtype)), {}, (x.type,)).result


def _input_beside_a_constant(op: Op) -> int | None:
    def is_input(producer: Op) -> bool:
        return producer.kind == "Input" or (producer.kind in _VANISHING and is_input(producer.x.op))

    return None if all(x.is_live for x in op.values) else _operand_where(op, is_input)


def _may_divide_by_the_filling(op: Op) -> bool:
    last = op.values[-1]
    if op.kind == "Pow":
        return not is_nonnegative(last)
    return last.is_live and last.size != 1


def _conv_beside_a_broadcast(op: Op) -> int | None:
    x, y = op.values
    is_residual = x.shape != y.shape and not any(v.made_by("Input", "Constant") for v in (x, y))
    return _operand_where(op, lambda producer: producer.kind == "Conv") if is_residual else None


def _before_fusions(x: Value) -> Value:
    """The value whose layer also computes `x`."""
    for _ in range(_LOOKBACK):
        if x.made_by("BatchNormalization", *_VANISHING):
            x = x.op.x
    return x


def _conv_with_a_residual(test: Callable[[Value], object], op: Op) -> int | None:
    """The Conv takes over the buffer of the other operand, and adds to it.

    Whichever input that is, it goes by the shape of the first.
    """
    for place, (x, other) in enumerate((op.values, op.values[::-1])):
        seems_alike = x.shape == other.shape or _before_fusions(other).made_by("Input")
        if seems_alike and _before_fusions(x).made_by("Conv") and test(other):
            return place
    return None


def _conv_beside_a_free_broadcast(op: Op) -> int | None:
    x, y = op.values
    if x.shape == y.shape or x.rank != y.rank:
        return None
    sizes = zip(x.shape, y.shape, strict=True)
    if any(is_static(pair) and pair[0] != pair[1] for pair in sizes):
        return None
    return next((i for i, v in enumerate((x, y)) if _before_fusions(v).made_by("Conv")), None)


def _transposed_conv_in_a_resized_net(op: Op) -> int | None:
    is_fused = _before_fusions(op.x).made_by("ConvTranspose")
    return 0 if is_fused and not has_fixed_inputs(op, but_for_a_batch=False) else None


def _is_needed_elsewhere(x: Value) -> bool:
    while x.has_one_use() and x.made_by("Reshape", *_VANISHING):
        x = x.op.x
    return x.is_live and (not x.has_one_use() or bool(x.made_by("Input")))


def _has_several_buffers(x: Value) -> bool:
    return bool(_before_fusions(x).made_by("Concat", "LSTM", "TopK"))


def _softmax_of_a_negative_multiple(op: Op) -> int | None:
    factor = _constant(op.x.op) if op.x.made_by("Mul", "Div") else None
    return 0 if factor and factor.size == 1 and factor.splat <= 0 else None


def _huge_factor_after_conv(op: Op) -> int | None:
    if (factor := _constant(op)) is None or max(map(abs, value_range(factor))) < _HUGE:
        return None

    def follows_a_conv(before: Op) -> bool:
        for _ in range(_LOOKBACK):
            if _is_affine(before) or before.kind in _VANISHING:
                before = next((x.op for x in before.values if x.is_live), before)
        return before.kind in _FUSING

    return _operand_where(op, follows_a_conv)


def _conv_after_division(op: Op) -> int | None:
    """Channels come in blocks, filled up with zeros, of which some functions make NaN."""
    channels, pending, seen = op.x.shape[1], [op.x.op], set[Op]()
    if isinstance(channels, int) and channels % _LARGEST_BLOCK == 0:
        return None
    while pending and len(seen) < _LOOKBACK:
        seen.add(before := pending.pop())
        if before.kind in _NOT_FINITE_AT_ZERO and _may_divide_by_the_filling(before):
            return 0
        if before.kind in op_sets.ELEMENTWISE or before.kind in op_sets.POOLS:
            pending += [x.op for x in before.values if x.op not in seen]
    return None


OPENCV.hazard(
    "affine-fusion",
    "Add",
    "Sub",
    "Mul",
    "Div",
    "Neg",
    until=LAST_OF_CAFFE_LAYERS,
    reason="a scale or shift is folded into the layer before it, on the wrong axis or out of order",
    at=_affine_after_fusing_layer,
    separator=barrier,
    certain=False,
)
OPENCV.hazard(
    "channel-activation-fusion",
    *_CHANNEL_ACTIVATIONS,
    until=LAST_OF_CAFFE_LAYERS,
    reason="BatchNormalization or PRelu is run inside the layer before it, on the wrong channels",
    at=_channel_activation_after_layer,
    separator=_same_shape,
    certain=False,
)
OPENCV.hazard(
    "activation-after-matmul",
    until="4.8.1",
    reason="a MatMul of two computed tensors takes in the activation after it, and never runs it",
    at=_activation_after_matmul,
    separator=barrier,
    certain=False,
)
OPENCV.hazard(
    "false-bias",
    "Add",
    since="4.9.0",
    reason="a constant becomes the bias of the MatMul before it, whatever its shape",
    at=_product_with_a_false_bias,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "bias-of-many-axes",
    "Add",
    since=FIRST_OF_5,
    reason="a MatMul and its bias become a Gemm, which throws on a bias of three axes or more",
    at=_bias_with_leading_axes,
    separator=_as_a_vector,
    certain=False,
)
OPENCV.hazard(
    "bias-at-first-sizes",
    "Add",
    since=FIRST_OF_5,
    reason="a bias of several axes is spread for a MatMul's first run, and overrun in a larger one",
    at=_free_product_with_a_table,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "row-after-a-column",
    "Add",
    "Sub",
    "Mul",
    "Div",
    since="5.1.0",
    reason="a constant row is fused into the product before it, which throws if that is one column",
    at=_column_product_beside_a_row,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "division-in-blocks",
    "Conv",
    since=FIRST_OF_5,
    reason="the zeros that fill up a block of channels are divided, and a Conv reads the NaN",
    at=_conv_after_division,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "concat-of-input-and-constant",
    "Concat",
    until=LAST_OF_4,
    reason="a Concat of a constant and a graph's input is done in place, and loses one of them",
    at=_input_beside_a_constant,
    separator=barrier,
    certain=False,
)
OPENCV.hazard(
    "broadcast-as-residual",
    "Add",
    since=FIRST_OF_5,
    reason="an Add is fused into the Conv before it as a residual, though it broadcasts",
    at=_conv_beside_a_broadcast,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "residual-at-first-sizes",
    "Add",
    since=FIRST_TO_BROADCAST,
    until=LAST_OF_4,
    reason="an Add that broadcasts stays fused into its Conv after a run at which it did not",
    at=_conv_beside_a_free_broadcast,
    separator=barrier,
    certain=False,
)
OPENCV.hazard(
    "norm-fused-again",
    "BatchNormalization",
    since=FIRST_TO_BROADCAST,
    until=LAST_OF_4,
    reason="a ConvTranspose takes in the norm after it once more at each change of size",
    at=_transposed_conv_in_a_resized_net,
    separator=barrier,
    certain=False,
)
OPENCV.hazard(
    "residual-overwritten",
    "Add",
    since=FIRST_TO_BROADCAST,
    until=FIRST_TO_BROADCAST,
    reason="a Conv adds its result into the residual's buffer, which something else still needs",
    at=partial(_conv_with_a_residual, _is_needed_elsewhere),
    separator=barrier,
    certain=False,
)
OPENCV.hazard(
    "residual-in-parts",
    "Add",
    since=FIRST_TO_BROADCAST,
    until=LAST_OF_4,
    reason="a Conv takes over the residual's buffer, though that was written in several parts",
    at=partial(_conv_with_a_residual, _has_several_buffers),
    separator=barrier,
    certain=False,
)
OPENCV.hazard(
    "negative-scale-in-softmax",
    "Softmax",
    since=FIRST_OF_5,
    reason="a factor is folded into the Softmax after it, which overflows if that is negative",
    at=_softmax_of_a_negative_multiple,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "huge-factor-in-weights",
    "Mul",
    since=FIRST_OF_5,
    reason="a huge factor is folded into the weights of the Conv before it, which overflow",
    at=_huge_factor_after_conv,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "free-size-noted-twice",
    "Concat",
    "MatMul",
    "opencv.OrderedMax",
    since=FIRST_TO_BROADCAST,
    until=LAST_OF_4,
    reason="the importer notes a free size as another number on each operand, and the load fails",
    at=operand_noted_otherwise,
    separator=_times_one,
    certain=False,
    sizes="named",
)
OPENCV.hazard(
    "channel-layer-in-blocks",
    "PRelu",
    "InstanceNormalization",
    since=FIRST_OF_5,
    reason="after a Conv, the layer gets its channels in blocks, which it takes only at rank 4",
    at=_blocks_beside_images,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "norm-in-computed-conv",
    "BatchNormalization",
    since=FIRST_OF_5,
    until=FIRST_OF_5,
    reason="a Conv whose weights or bias are computed loses its bias to the norm that is fused in",
    at=_conv_with_a_computed_parameter,
    separator=LASTING_BARRIERS,
    certain=False,
)
OPENCV.hazard(
    "norm-before-activation",
    "BatchNormalization",
    since=FIRST_OF_5,
    until=FIRST_OF_5,
    reason="a Conv takes in its activation and then the norm, and applies the norm first",
    at=_activation_inside_a_conv,
    separator=LASTING_BARRIERS,
    certain=False,
)
