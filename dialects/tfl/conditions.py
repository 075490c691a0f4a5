"""The conditions of `tfl`'s forms, beside those that it shares with `tf`."""

from onnxc.dialects.declarations import Condition
from onnxc.dialects.onnx import F32, Op, Value, is_static
from onnxc.dialects.onnx.dims import depends_on_data, surely_at_least


def quantization_of(op: Op) -> tuple[float, int] | None:
    """The one scale of a quantizer or a dequantizer, and its zero point as an int8."""
    whole = op.result if op.kind == "QuantizeLinear" else op.x
    scale, zero = op.values[1].splat, op.values[2].splat if len(op.values) > 2 else 0
    if whole.dtype.name not in ("int8", "uint8") or not scale or scale < 0 or zero is None:
        return None
    return float(scale), int(zero) - 128 * (whole.dtype.name == "uint8")


def _is_in_a_pair(whole: Value) -> bool:
    quantizer = whole.made_by("QuantizeLinear")
    if not (quantizer and quantizer.x.is_live and quantizer.x.dtype == F32):
        return False
    own = quantization_of(quantizer)
    return own is not None and all(
        op.kind == "DequantizeLinear" and op.result.dtype == F32 and quantization_of(op) == own
        for op in whole.users
    )


only_adds = Condition(
    "no pad is negative", lambda op: all(surely_at_least(n, 0) for n in op.attrs["pads"])
)
free_pads = Condition("a pad is free", lambda op: not is_static(op.attrs["pads"]))
fixed_k = Condition("k is fixed", lambda op: is_static((op.attrs["k"],)))
fixed_window = Condition(
    "its pads are fixed", lambda op: is_static((*op.attrs["pads"], *op.attrs["output_padding"]))
)
one_place = Condition(
    "it updates one place", lambda op: op.values[1].size == op.values[1].shape[-1]
)
paired = Condition(
    "it is a quantizer of one scale that is only read back, or the dequantizer of such",
    lambda op: _is_in_a_pair(op.result if op.kind == "QuantizeLinear" else op.x),
)
known_sizes = Condition(
    "no size depends on the data",
    lambda op: not any(depends_on_data(size) for y in op.results for size in y.shape),
)
