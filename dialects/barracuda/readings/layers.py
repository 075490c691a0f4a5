"""Reductions, products, windows, norms and recurrences."""

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda import conditions as b
from onnxc.dialects.barracuda import windows
from onnxc.dialects.barracuda.readings.common import (
    floats,
    noted_operands,
    numbers,
    one_op,
    operands,
    reads,
    unless_given,
)
from onnxc.dialects.barracuda.readings.importer import is_stored, stored
from onnxc.dialects.barracuda.readings.neighbours import later_layers, not_fused
from onnxc.dialects.barracuda.target import V2, V3
from onnxc.dialects.declarations import Condition
from onnxc.dialects.written_node import WrittenNode


def _has_plain_axes(node: WrittenNode) -> bool:
    """With none it takes axis 0. Once it has dropped one, it lowers each of the others by one."""
    axes = node.parameter("axes") or node.parameter("axis")
    if axes is None:
        return node.x.rank == 1 and len(node.inputs) == 1 and node.result.size == 1
    if node.attrs["keepdims"]:
        return True
    return node.x.rank <= 4 and (len(axes) == 1 or (len(axes) == 2 and 0 <= axes[0] < axes[1]))


def softmax_axis(node: WrittenNode) -> int | None:
    """The axis that it is taken along, if that is all that it means."""
    rank = node.x.rank
    taken, meant = node.given.get("axis", 1), node.attrs["axis"] % rank
    alone = node.opset >= 13 or all(size == 1 for size in node.x.shape[meant + 1 :])
    return meant if alone and taken in (meant, meant - rank) else None


def _is_padded_as_written(node: WrittenNode) -> bool:
    """It works out SAME from the width alone, and ignores ceil_mode."""
    (op,) = node.ops
    if node.attrs["auto_pad"].startswith("SAME"):
        kernel = node.values[1].shape[2:] if node.kind == "Conv" else op.attrs["kernel_shape"]
        is_odd_square = node.x.rank == 4 and kernel[0] == kernel[1] and kernel[0] % 2 == 1
        is_dense = {*op.attrs["strides"], *op.attrs["dilations"]} == {1}
        return is_odd_square and is_dense and not _meets_a_conv(node)
    written = node.given.get("pads") or (0,) * len(op.attrs["pads"])
    return bool(written == op.attrs["pads"])


def _meets_a_conv(node: WrittenNode) -> bool:
    """Two that are fused add up their pads, among them the code that stands for SAME."""
    linear = ("Conv", "BatchNormalization", "Add", "Sum", "Mul")
    source = node.producers[0]
    after_shift = source is not None and source.kind == "Add" and not c.all_live.holds(source)
    steps = [n for n in node.readers if n.kind in linear and sum(x.is_live for x in n.values) == 1]
    return after_shift or any(n.kind == "Conv" or _meets_a_conv(n) for n in steps)


def _owns_its_weights(product: WrittenNode) -> bool:
    """A product that becomes a dense layer takes its weights from whatever else reads them."""
    weights = product.values[1]
    has_bias = any(n.kind in ("Add", "Sum", "Sub") for n in later_layers(product))
    is_dense = product.x.rank == 2 or (product.x.rank == 3 and has_bias)
    is_dense = is_dense and weights.rank == 2 and not weights.is_live
    return not is_dense or len(weights.users) == 1


def _has_plain_scales(node: WrittenNode) -> bool:
    if node.kind == "Upsample" or node.opset < 11:
        return len(node.inputs) == 2
    return len(node.inputs) > 2 and node.inputs[-1] is not None and node.inputs[-1].size == 4


image = (c.live(0), floats)
plain_axes = noted_operands & Condition(
    "its axes are written out, and in order if they go", _has_plain_axes
)
padded_as_written = Condition(
    "its pads are as written, or SAME round a square", _is_padded_as_written
)
one_softmax_axis = Condition(
    "it is along the one axis that is written", lambda node: softmax_axis(node) is not None
)

for _op_types, _data in (
    (("ReduceMax", "ReduceMin", "ReduceSum"), numbers),
    (("ReduceMean", "ReduceProd"), floats),
):
    reads(*_op_types, until=V2, written=(_data, b.ranks(0, 5), operands(1), plain_axes))
    reads(*_op_types, since=V3, written=(_data, b.ranks(0, 5), stored(1), plain_axes))
reads(
    "ArgMax",
    "ArgMin",
    written=(b.ranks(0, 5), plain_axes, c.attribute("select_last_index", 0, None)),
)

_softmax = (floats, b.ranks(1, 5), one_softmax_axis)
_on_channels = Condition("it is on axis 1", lambda node: softmax_axis(node) == 1)
reads("Softmax", "LogSoftmax", since=V3, written=_softmax)
reads(
    "Softmax",
    until=V2,
    written=(
        *_softmax,
        c.rank(2, 4),
        Condition("its axis is 1 or 3", lambda n: softmax_axis(n) in (1, 3)),
    ),
)
reads("LogSoftmax", until=V2, written=(*_softmax, c.rank(2), _on_channels))

_product = (
    numbers,
    noted_operands,
    b.matrices,
    Condition("it shares no weights", _owns_its_weights),
)
reads("MatMul", until=V2, written=(*_product, b.even_batches))
reads("MatMul", since=V3, written=_product)
reads("Gemm", written=(*image, stored(1, 2), b.bias_by_column), when=b.dense)
reads("Gemm", until=V2, written=(*image, stored(1), operands(2)), when=b.dense)
reads(
    "Gemm",
    since=V3,
    written=(floats, operands(2), Condition("B is computed", lambda node: not is_stored(node, 1))),
    when=(c.attribute("alpha", 1), c.attribute("transA", 0), c.attribute("transB", 0)),
)
reads(
    "LSTM",
    written=(
        *image,
        stored(1, 2, 3),
        b.fresh_state,
        unless_given("activation_alpha", "activation_beta"),
        c.attribute("layout", 0, None),
        Condition("its width is written out", lambda node: "hidden_size" in node.given),
        Condition(
            "no result is left out",
            lambda node: all(all(n.output) for n in node.file.graph.node if n.op_type == "LSTM"),
        ),
    ),
    when=b.plain_lstm,
)

_weighted = (*image, stored(1, 2), operands(2, 3), padded_as_written)
reads("Conv", written=(*_weighted, c.rank(3, 4, 5), not_fused), when=windows.plain_conv)
reads("Conv", written=_weighted, when=windows.depthwise_conv)
reads(
    "ConvTranspose",
    written=(
        *image,
        stored(1, 2),
        c.rank(4),
        unless_given("output_shape"),
        c.attribute("auto_pad", "NOTSET", "VALID"),
    ),
    when=windows.transposed_conv,
)
reads("MaxPool", written=(c.live(0), padded_as_written), when=windows.pool)
reads(
    "AveragePool",
    written=(*image, padded_as_written),
    when=(*windows.pool, c.attribute("count_include_pad", 0)),
)
reads("GlobalAveragePool", "GlobalMaxPool", written=(*image, c.rank(3, 4)))
reads(
    "Resize",
    "Upsample",
    written=(
        *image,
        c.rank(4),
        c.constant(1, 2, 3),
        unless_given("axes"),
        c.attribute("keep_aspect_ratio_policy", "stretch", None),
        Condition("its last operand has the scales or sizes", _has_plain_scales),
    ),
    when=b.whole_upsampling,
)

reads("LRN", written=(*image, c.rank(4)))
reads(
    "BatchNormalization",
    written=(*image, b.ranks(2, 5), stored(1, 2, 3, 4), c.attribute("spatial", 1, None), one_op),
)
