"""The table of ops. Each is its ONNX schema, as the rows that name it change that."""

import difflib
import inspect
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from onnx import defs

from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx import folding as folds
from onnxc.dialects.onnx import op_sets
from onnxc.dialects.onnx import shape_rules as rules
from onnxc.dialects.onnx.definition import (
    Attribute,
    AttributeType,
    Definition,
    Entry,
    Operand,
    Trait,
    from_schema,
    no_such_attribute,
)
from onnxc.dialects.onnx.spelling import DYNAMIC, PARAMETERS

_ROWS: dict[str, list[Entry]] = defaultdict(list)
_OWN: dict[str, Definition] = {}


def _row(kinds: str | Iterable[str], *rule_and_fold: Any, **changes: Any) -> None:
    entry = Entry(*rule_and_fold, **changes)
    for kind in kinds.split() if isinstance(kinds, str) else kinds:
        _ROWS[kind].append(entry)


def _optional(type: AttributeType) -> Attribute:
    return Attribute(type, optional=True)


INT, INTS, FLOAT, FLOATS = (AttributeType[name] for name in ("INT", "INTS", "FLOAT", "FLOATS"))
DIM, DIMS, STRING = AttributeType.DIM, AttributeType.DIMS, AttributeType.STRING
_ONE, _TWO = (Operand("x"),), (Operand("a"), Operand("b"))
_WINDOW = {"strides": INTS, "dilations": INTS, "pads": DIMS}

# The edges of a graph, what is known before it runs, and control flow. A body's edges are unnamed.
_row("Input", attributes={"name": _optional(STRING)})
_row("Output", attributes={"name": _optional(STRING)}, operands=_ONE)
_row(
    "Constant",
    rules.constant,
    attributes={"value": AttributeType.TENSOR},
    without="sparse_value value_float value_floats value_int value_ints value_string value_strings",
)
_row("Dims", attributes={"values": AttributeType.ANY})
_row("If", without="then_branch else_branch", regions=2)
_row(
    "Loop",
    without="body",
    operands=(Operand("trips", True), Operand("going", True), Operand("carried", True, True)),
    regions=1,
)
_row("Shape", attributes={"start": _optional(INT)})
_row(op_sets.RANDOM, traits=Trait.RANDOM)

# Element by element.
_row(op_sets.ELEMENTWISE, traits=Trait.ELEMENTWISE)
_row(op_sets.BROADCASTING, traits=Trait.BROADCASTING)
_row(op_sets.COMMUTATIVE, traits=Trait.COMMUTATIVE)
_row(op_sets.UNARY, rules.unchanged)
_row(op_sets.PREDICATES, rules.predicate)
_row((*op_sets.ARITHMETIC, *op_sets.LOGIC), rules.arithmetic)
_row(op_sets.COMPARISONS, rules.comparison)
_row("Expm1 Log1p", operands=_ONE)
_row("Max Min", operands=_TWO)
_row("Where", rules.where, np.where)
_row("Clip", fold=folds.clip, attributes={"min": FLOAT, "max": FLOAT})
_row("Gelu", choices={"approximate": "none tanh"})
_row("BitShift", choices={"direction": "LEFT RIGHT"})
_row(op_sets.CASTS, rules.cast, attributes={"to": AttributeType.ELEMENT}, operands=_ONE)
_row("Retype", fold=lambda x, *, to: x.astype(to))
_row(  # only a cast to float8 has these two
    "Cast",
    fold=folds.cast,
    attributes={"saturate": _optional(INT), "round_mode": _optional(STRING)},
)
for _kind, _fold in {
    "Abs": np.abs,
    "Add": np.add,
    "And": np.logical_and,
    "Ceil": np.ceil,
    "Cos": np.cos,
    "Div": folds.divide,
    "Equal": np.equal,
    "Exp": np.exp,
    "Floor": np.floor,
    "Greater": np.greater,
    "GreaterOrEqual": np.greater_equal,
    "Less": np.less,
    "LessOrEqual": np.less_equal,
    "Log": np.log,
    "Max": np.maximum,
    "Min": np.minimum,
    "Mod": lambda a, b, *, fmod: np.fmod(a, b) if fmod else np.mod(a, b),
    "Mul": np.multiply,
    "Neg": np.negative,
    "Not": np.logical_not,
    "Or": np.logical_or,
    "Pow": folds.power,
    "Reciprocal": np.reciprocal,
    "Relu": lambda x: np.maximum(x, 0),
    "Round": np.rint,
    "Sign": np.sign,
    "Sin": np.sin,
    "Sqrt": np.sqrt,
    "Sub": np.subtract,
    "Tanh": np.tanh,
    "Xor": np.logical_xor,
}.items():
    _row(_kind, fold=_fold)

# Moving elements.
_row("Concat Expand Gather Identity Reshape Slice Tile Transpose", traits=Trait.MOVES)
_row("Identity", fold=lambda x: x)
_row("Concat", rules.concat, lambda *parts, axis: np.concatenate(parts, axis))
_row("Expand", rules.expand, folds.expand)
_row("Reshape", rules.reshape, folds.reshape, without="allowzero")
_row("Tile", rules.tile, folds.tile)
_row("Transpose", rules.transpose, lambda x, *, perm: x.transpose(perm), attributes={"perm": INTS})
_row(
    "Slice",
    rules.sliced,
    folds.sliced,
    attributes={"axis": INT, "start": DIM, "end": DIM, "step": INT},
    without="starts ends axes steps",
)
_row("Pad", rules.pad, folds.pad, attributes={"value": Attribute(FLOAT, 0.0)}, without="axes")
_row("Pad DynamicPad", choices={"mode": "constant reflect edge wrap"})
_row("Trilu", rules.unchanged, folds.trilu, attributes={"k": Attribute(DIM, 0)})
_row("DepthToSpace", rules.depth_to_space, choices={"mode": "DCR CRD"})
_row(
    "SpaceToDepth",
    rules.space_to_depth,
    attributes={"mode": Attribute(STRING, "DCR", choices=("DCR", "CRD"))},
)
_row("DynamicReshape", rules.dynamic_reshape)
_row("DynamicSlice", rules.dynamic_slice)
_row("DynamicTrilu TensorScatter RotaryEmbedding", rules.like_first)

# Indexing.
_row("Gather", rules.gather, folds.gather)
_row("GatherElements", rules.gather_elements)
_row("GatherND", rules.gather_nd)
_row("ScatterElements", rules.scatter_elements)
_row("ScatterND", rules.scatter_nd, folds.scatter_nd)
_row("ScatterElements ScatterND", choices={"reduction": "none add mul max min"})
_row("OneHot", rules.one_hot, attributes={"depth": DIM})
_row(
    "Range",
    rules.arange,
    folds.arange,
    attributes={"start": DIM, "limit": DIM, "delta": INT},
    without="stash_type",
)
_row("NonZero", rules.non_zero)
_row("NonMaxSuppression", rules.non_max_suppression)

# Along axes. A reduction keeps them.
_row(op_sets.REDUCTIONS, rules.reduce, attributes={"axes": INTS})
_row((*op_sets.REDUCTIONS, "ArgMax", "ArgMin"), without="keepdims noop_with_empty_axes")
_row("ReduceMax", fold=folds.reduction(np.max))
_row("ReduceMean", fold=folds.reduction(np.mean))
_row("ReduceMin", fold=folds.reduction(np.min))
_row("ReduceProd", fold=folds.reduction(np.prod))
_row("ReduceSum", fold=folds.reduction(np.sum))
_row("ArgMax ArgMin", rules.arg_extremum)
_row("TopK", rules.top_k, attributes={"k": DIM}, without="sorted")
_row("Softmax LogSoftmax Hardmax CumSum CumProd LpNormalization", rules.unchanged_along)
_row("CumSum CumProd DFT", attributes={"axis": INT})
_row("DFT", attributes={"dft_length": _optional(DIM)})
_row("STFT", attributes={"frame_step": DIM, "frame_length": _optional(DIM)})

# Products and norms.
_row("MatMul", rules.matmul, np.matmul)
_row("Gemm", rules.gemm)
_row("Einsum", rules.einsum)
_row("Attention", rules.attention)
_row("LRN MeanVarianceNormalization", rules.unchanged)
_row("MeanVarianceNormalization", attributes={"epsilon": _optional(FLOAT)})  # new in onnx 1.24
_row("GroupNormalization RMSNormalization", rules.like_first)
_row("LayerNormalization", rules.layer_normalization)
_row("BatchNormalization InstanceNormalization", rules.per_channel)
_row("BatchNormalization", without="momentum training_mode")
_row(op_sets.RECURRENT, rules.recurrent, without="layout")
_row(op_sets.RECURRENT, choices={"direction": "forward reverse bidirectional"})

# Windows. Import writes their pads out.
_row("Conv", rules.conv)
_row("ConvInteger QLinearConv", rules.quantized_conv)
_row("ConvTranspose", rules.conv_transpose, attributes={"output_padding": DIMS})
_row(
    "Conv ConvInteger ConvTranspose QLinearConv",
    attributes=_WINDOW,
    without="auto_pad kernel_shape output_shape",
)
_row(op_sets.POOLS, rules.pool, attributes=_WINDOW, without="auto_pad ceil_mode")
_row(op_sets.GLOBAL_POOLS, rules.global_pool)
_row("MaxUnpool", rules.max_unpool)

# Sampling.
_row(
    "Resize",
    rules.resize,
    attributes={"sizes": DIMS, "scales": FLOATS, "roi": Attribute(FLOATS, ())},
    without="axes keep_aspect_ratio_policy",
)
_row("Resize GridSample", choices={"mode": "nearest linear cubic"})
_row(
    "Resize",
    choices={
        "coordinate_transformation_mode": "half_pixel half_pixel_symmetric pytorch_half_pixel "
        "align_corners asymmetric tf_half_pixel_for_nn tf_crop_and_resize",
        "nearest_mode": "round_prefer_floor round_prefer_ceil floor ceil",
    },
)
_row("GridSample", rules.grid_sample, choices={"padding_mode": "zeros border reflection"})
_row("AffineGrid", rules.affine_grid)
_row(
    "RoiAlign",
    choices={"mode": "avg max", "coordinate_transformation_mode": "half_pixel output_half_pixel"},
)


def definition(kind: str) -> Definition | None:
    return _OWN.get(kind) or _standard(kind)


@cache
def _standard(kind: str) -> Definition | None:
    defined = from_schema(kind) or (Definition(kind) if kind in _ROWS else None)
    for entry in _ROWS.get(kind, ()):
        defined = defined and entry.applied_to(defined)
    return defined


def defined(kind: str) -> Definition:
    if (found := definition(kind)) is None:
        close = difflib.get_close_matches(kind, kinds(), 1)
        hint = f" Did you mean '{close[0]}'?" if close else ""
        raise InputError(f"There is no op '{kind}'.{hint}")
    return found


def kinds() -> list[str]:
    standard = {found.name for found in defs.get_all_schemas() if not found.domain}
    return sorted({*standard, *_ROWS, *_OWN, *(DYNAMIC + kind for kind in PARAMETERS)})


def define_own(kind: str, rule: rules.Rule) -> None:
    """An op whose operands and attributes are the parameters of its rule."""
    operands: list[Operand] = []
    attributes: dict[str, Attribute] = {}
    takes_any = False
    for name, parameter in inspect.signature(rule).parameters.items():
        optional = parameter.default is not parameter.empty
        if parameter.kind is parameter.VAR_KEYWORD:
            takes_any = True
        elif parameter.kind is parameter.VAR_POSITIONAL:
            operands.append(Operand(name, optional=True, variadic=True))
        else:  # a parameter that is not keyword-only may be given either way
            is_attribute = parameter.kind is parameter.KEYWORD_ONLY
            operands += [Operand(name, optional=True)] * (not is_attribute)
            attributes[name] = Attribute(AttributeType.ANY, optional=optional or not is_attribute)
    _OWN[kind] = Definition(kind, tuple(operands), None if takes_any else attributes, rule)


def check_names(declared: str, kinds: Iterable[str], attributes: Iterable[str] = ()) -> None:
    """Fails unless each op exists, and one of them has each attribute."""
    try:
        definitions = list(map(defined, kinds))
    except InputError as error:
        raise InputError(f"{declared}: {error}") from None
    for name in attributes if definitions else ():
        if not any(each.has(name) for each in definitions):
            raise InputError(f"{declared}: {no_such_attribute(definitions, name)}.")
