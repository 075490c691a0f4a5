"""The version of an operator: the lowest whose kernel takes its types and options."""

from onnxc.dialects.tfl.operators import Operator

_ON_TYPES = {
    "int8": dict.fromkeys(
        """ADD AVERAGE_POOL_2D CONCATENATION DEPTH_TO_SPACE DEQUANTIZE GATHER MAX_POOL_2D MAXIMUM
        MEAN MUL PAD PADV2 RESIZE_NEAREST_NEIGHBOR SLICE SPACE_TO_DEPTH STRIDED_SLICE
        SUB TRANSPOSE""".split(),
        2,
    )
    | {"CAST": 3, "CONV_2D": 3, "DEPTHWISE_CONV_2D": 3, "FULLY_CONNECTED": 4},
    "bool": {"GATHER": 3, "STRIDED_SLICE": 3, "TRANSPOSE": 3},
    "uint32": {"CAST": 2},
    "float16": {"DEQUANTIZE": 3},
    "int64": {"ADD": 4, "MUL": 5, "SUB": 4},
}
_PAST_RANK_4 = {"PAD": 4, "PADV2": 4, "SLICE": 5, "STRIDED_SLICE": 4, "TRANSPOSE": 4}
_WITH_OPTIONS = {"HalfPixelCenters": 3, "KeepNumDims": 5}
_FIRST = {"BROADCAST_TO": 2, "TRANSPOSE_CONV": 3}


def version_of(op: Operator) -> int:
    x, second = op.x, (*op.inputs, None)[1]
    types = (x, op.y) if op.code == "CAST" else (x,)
    versions = [_ON_TYPES.get(each.dtype.name, {}).get(op.code, 1) for each in types]
    versions += [_FIRST.get(op.code, 1), _PAST_RANK_4.get(op.code, 1) * (len(x.shape) > 4)]
    versions += [version for name, version in _WITH_OPTIONS.items() if op.options.get(name)]
    if op.code == "CONV_2D" and second and second.shape[3] != x.shape[3]:  # it has groups
        versions.append(6)
    if op.code == "DEPTHWISE_CONV_2D":
        versions.append(1 + (op.options["DilationHFactor"] * op.options["DilationWFactor"] > 1))
    if op.code == "DEQUANTIZE" and x.quantization and len(x.quantization.scales) > 1:
        versions.append(5)
    return max(versions)
