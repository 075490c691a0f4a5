"""Draws instances: each a small model round one op, with what onnxruntime makes of it."""

import math
import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import onnx
from onnx import helper

from onnxc.dialects.onnx import Array
from onnxc.dialects.onnx.ops import definition
from onnxc.importing.ordering import names_read
from onnxc.probing.draws.table import DRAWS, NEIGHBOURS, NEWEST_DRAWN
from onnxc.probing.sketch import Sketch, Tensor, Unsuitable, need, run, value_info
from onnxc.runtimes.compare import difference

_OPSETS = (
    7,
    9,
    9,
    10,
    11,
    11,
    11,
    12,
    13,
    13,
    13,
    14,
    16,
    16,
    17,
    18,
    18,
    19,
    20,
    21,
    23,
    NEWEST_DRAWN,
)
_SPREADS = (*["normal"] * 6, "positive", "unit", "ties", "ties", "extreme")
_ELEMENT_TYPES = (*["float"] * 26, *["int64"] * 4, "int32", "int32", "bool", "bool")
_ELEMENT_TYPES += ("double", "float16", "uint8", "int8")
_OF_ANOTHER_OPERAND = ("ConstantOfShape", "DequantizeLinear")  # than the first, as they are drawn
_MOST_TRIES = 3000
_ROUNDING = 2e-6


@dataclass(frozen=True)
class Instance:
    """With free sizes, there are several runs, for one loaded model."""

    subject: str
    seed: int
    model: onnx.ModelProto
    feeds: Sequence[dict[str, Array]]
    expected: Sequence[list[Array]]
    spread: str
    is_chain: bool

    @property
    def name(self) -> str:
        return f"{self.subject}:{self.seed}"

    @property
    def has_empty_tensors(self) -> bool:
        """Where the model's own sizes do not say so."""
        fed = [x for feeds in self.feeds for x in feeds.values()]
        runs = self.expected if len(self.expected) > 1 else ()  # the least sizes may come first
        return any(not x.size for x in (*fed, *(y for results in runs for y in results)))


def draw_instances(subjects: Iterable[str], count: int, first_seed: int = 0) -> list[Instance]:
    """Thrice that many of the ops that most networks are made of."""
    instances = []
    for subject in subjects:
        for seed in range(first_seed, first_seed + count * (3 if subject in NEIGHBOURS else 1)):
            with suppress(Unsuitable):
                instances.append(draw_instance(subject, seed))
    return instances


def draw_instance(subject: str, seed: int) -> Instance:
    """The same for the same arguments. A third are chains of two or three ops."""
    rng = random.Random(f"{subject}:{seed}")
    neighbours = rng.choice(((1, 0), (0, 1), (1, 1), (2, 0), (0, 2))) if seed % 3 == 2 else (0, 0)
    free = rng.random() < 0.25
    for tries in range(_MOST_TRIES):  # some ops take no free size, or no neighbour
        with suppress(Unsuitable):
            beside = neighbours if tries <= 200 else (0, 0)
            return _instance(subject, seed, rng, beside, free and tries < 40)
    raise Unsuitable


def _instance(
    subject: str, seed: int, rng: random.Random, neighbours: tuple[int, int], free: bool
) -> Instance:
    s = Sketch(rng, rng.choice(_OPSETS), rng.choice(_SPREADS))
    before, after = ([rng.choice(NEIGHBOURS) for _ in range(n)] for n in neighbours)
    steps = [*before, subject, *after]
    values = s.values(_first_shape(s, DRAWS[steps[0]].ranks), _element_type(s, steps[0]))
    results = [s.const(values) if s.chance(0.07) else s.live(values)]
    outputs: list[Tensor] = []
    for step in steps:
        x = rng.choice(results)
        need(x.rank in DRAWS[step].ranks)
        outputs += [y for y in results if y is not x or (y.is_live and s.chance(0.12))]
        made = DRAWS[step].function(s, step, x)
        results = made if isinstance(made, list) else [made]
    if not results[0].is_live and results[0].dtype.kind != "b" and s.chance(0.7):
        results[0] = s.op("Add", s.live(s.values(results[0].shape, results[0].dtype)), results[0])
    graph = _graph(s, [*outputs, *results], free)
    is_chain = len(steps) > 1 or definition(subject) is None
    feeds = [{x.name: x.array for x in s.inputs if any(x.name == v.name for v in graph.input)}]
    need(feeds[0] or s.chance(0.2))
    feeds += _at_other_sizes(s, graph, feeds[0])
    runs = [*feeds, _nudged(s, feeds[0])]
    need(len(feeds) == 1 or not _resizes_a_varying_rank(graph))
    *expected, nudged = run(graph, s.opset, runs)
    if is_chain or s.spread != "ties":  # a last bit must not decide the outcome
        need(
            all(difference(a, b).within_tolerance for a, b in zip(nudged, expected[0], strict=True))
        )
    if len(feeds) > 1 and s.chance(0.3):  # some layers keep what they learn in the first run
        feeds, expected = feeds[::-1], expected[::-1]
    _declare_outputs(graph, expected)
    opsets = [helper.make_opsetid("", s.opset)]
    version = max(helper.find_min_ir_version_for(opsets), 4)
    model = helper.make_model(graph, opset_imports=opsets, ir_version=version)
    if s.opset < 11 and s.chance(0.3):  # as files of that age list their weights
        weights = (
            helper.make_tensor_value_info(w.name, w.data_type, w.dims) for w in graph.initializer
        )
        model.graph.input.extend(weights)
    if s.chance(0.3):
        model = onnx.shape_inference.infer_shapes(model)
    return Instance(subject, seed, model, feeds, expected, s.spread, is_chain)


def _resizes_a_varying_rank(graph: onnx.GraphProto) -> bool:
    """onnxruntime aborts the process where a Resize has another rank than its scales."""
    return any(n.op_type in ("Resize", "Upsample") for n in graph.node) and any(
        n.op_type == "Squeeze" and not (n.attribute or n.input[1:]) for n in graph.node
    )


def _first_shape(s: Sketch, ranks: Sequence[int]) -> list[int]:
    shape = [s.size() for _ in range(s.one_of(*ranks))]
    if shape and s.chance(0.3):
        shape[0] = 1
    if shape and s.chance(0.15):  # past the sizes at which kernels go by vectors, tiles and threads
        for axis in s.rng.sample(range(len(shape)), min(len(shape), 3)):
            if math.prod(shape) < 8000:
                shape[axis] = s.one_of(9, 16, 24, 32, 33, 64, 96)
    elif shape and s.chance(0.015):
        shape[s.between(0, len(shape) - 1)] = 0
    return shape


def _element_type(s: Sketch, subject: str) -> np.dtype:
    op = definition(subject)
    data = op and op.operands and op.operands[subject == "Where"]
    allowed = data.element_types if data and subject not in _OF_ANOTHER_OPERAND else ()
    name = s.one_of(*[name for name in _ELEMENT_TYPES if not allowed or name in allowed])
    return np.dtype({"float": "float32"}.get(name, name))


def _graph(s: Sketch, outputs: Sequence[Tensor], free: bool) -> onnx.GraphProto:
    names = dict.fromkeys(y.name for y in outputs if any(y.name in n.output for n in s.nodes))
    read = set(names)
    nodes: list[onnx.NodeProto] = []
    for node in reversed(s.nodes):
        if read.intersection(node.output):
            nodes.insert(0, node)
            read.update(names_read(node))
    inputs = [x for x in s.inputs if x.name in read]
    named = _free_axes(s, inputs[0]) if free and inputs else {}
    declared = [
        value_info(x.name, x.dtype, [named.get((i - x.rank, n), n) for i, n in enumerate(x.shape)])
        for x in inputs
    ]
    results = list(map(helper.make_empty_tensor_value_info, names))
    weights = [weight for weight in s.weights if weight.name in read]
    return helper.make_graph(nodes, "probe", declared, results, weights)


def _free_axes(s: Sketch, x: Tensor) -> dict[tuple[int, int], str]:
    """A name for a size on an axis, counted from the end: the batch, an image, a length, or any."""
    need(x.rank and x.array.size)
    axes = s.one_of([0], [0], [0, *range(2, x.rank)], range(x.rank)[:2], [s.between(0, x.rank - 1)])
    return {(axis - x.rank, x.shape[axis]): f"n{axis}" for axis in axes}


def _at_other_sizes(
    s: Sketch, graph: onnx.GraphProto, feeds: dict[str, Array]
) -> list[dict[str, Array]]:
    """Larger, and then with a size of 1. The inputs repeat, so that indices stay valid."""
    shapes = {value.name: value.type.tensor_type.shape.dim for value in graph.input}
    if not any(dim.dim_param for shape in shapes.values() for dim in shape):
        return []
    more = s.one_of(1, 2, 4)
    least = s.one_of(*sorted({dim.dim_param for shape in shapes.values() for dim in shape} - {""}))
    others: list[dict[str, Array]] = []
    for shrinks in (False, True):
        others.append({})
        for name, x in feeds.items():
            sizes = [
                n if not dim.dim_param else 1 if shrinks and dim.dim_param == least else n + more
                for n, dim in zip(x.shape, shapes[name], strict=True)
            ]
            others[-1][name] = np.resize(x, sizes)
    return others


def _nudged(s: Sketch, feeds: dict[str, Array]) -> dict[str, Array]:
    return {
        name: np.asarray(x * s.uniform(x.shape, 1 - _ROUNDING, 1 + _ROUNDING), x.dtype)
        if x.dtype.kind == "f"
        else x
        for name, x in feeds.items()
    }


def _declare_outputs(graph: onnx.GraphProto, expected: Sequence[list[Array]]) -> None:
    for value, arrays in zip(graph.output, zip(*expected, strict=True), strict=True):
        need(len({y.ndim for y in arrays}) == 1)
        shape = [
            sizes[0] if len(set(sizes)) == 1 else f"{value.name}_{axis}"
            for axis, sizes in enumerate(zip(*(y.shape for y in arrays), strict=True))
        ]
        value.CopyFrom(value_info(value.name, arrays[0].dtype, shape))
