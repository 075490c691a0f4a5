"""How far rounding errors move the source's own outputs. No result can be held closer than that.

A Cast, a quantizer or a TopK turns the last bit of a near tie into a whole step.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from xdsl.ir import Block

from onnxc.compilation import Source
from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import F16, F32, F64, Array, Builder, Op, Value, is_integer, tensor
from onnxc.dialects.onnx.ir import inputs_of, walk
from onnxc.runtimes.compare import Difference, difference
from onnxc.runtimes.process import RuntimeFailure
from onnxc.verification.executor import Executor, Meaning
from onnxc.verification.subgraphs import ancestors
from onnxc.verification.trials import Trial

# Relative errors: what one op may lose, and a tenth of the tolerance ahead of a rounding.
_ERROR = {F16: 1e-3, F32: 4e-6, F64: 4e-6}
_ERROR_AT_A_ROUNDING = 1e-4
_RUNS = 6
_ROUNDING = ("Ceil", "Floor", "Round")
_QUANTIZING = ("DynamicQuantizeLinear", "QLinearConv", "QLinearMatMul", "QuantizeLinear")
_SATURATING = ("Erf", "Sigmoid", "Softmax", "Tanh")  # from which even a whole number is inexact
# On the way to an image, only these keep whole numbers whole: a mean of grey levels may not.
_KEEPING_LEVELS = ("Add", "Input", "Mul", "ReduceSum", "Sub", *_ROUNDING)
_EXACT = frozenset(
    """Abs Cast Clip Concat Constant DepthToSpace Dims Expand Gather GatherElements GatherND
    GlobalMaxPool Identity If Loop Max MaxPool Min Neg Pad ReduceMax ReduceMin Relu Reshape Retype
    ScatterElements ScatterND Slice SpaceToDepth Tile TopK Transpose Trilu Where""".split()
)


class Unsteadiness:
    def __init__(self, source: Source, onnxruntime: Executor, tolerance: float | None) -> None:
        self._source, self._onnxruntime, self._tolerance = source, onnxruntime, tolerance
        self._moves: dict[Trial, list[list[Difference]]] = {}

    def excuses(self, trial: Trial, place: int, found: Difference) -> bool:
        """Whether the source's output leaves the tolerance about as often, and about as far."""
        if trial not in self._moves:
            self._moves[trial] = list(self._shaken_runs(trial))
        moves = [run[place] for run in self._moves[trial] if run[place].largest_error < np.inf]
        count = max((move.count_outside for move in moves), default=0)
        distance = max((move.largest_outside for move in moves), default=0.0)
        return found.count_outside <= 2 * count and found.largest_outside <= 1.5 * distance

    def _shaken_runs(self, trial: Trial) -> Iterator[list[Difference]]:
        """Against the same graph at rest, so that a fault of import excuses nothing."""
        try:
            at_rest = self._run(trial, 0)
            for _ in range(_RUNS):
                pairs = zip(self._run(trial, 1), at_rest, strict=True)
                yield [difference(moved, still, self._tolerance) for moved, still in pairs]
        except (RuntimeFailure, LegalizationError):
            return

    def _run(self, trial: Trial, force: float) -> list[Array]:
        return self._shaken([np.array(force, F32), *trial.inputs])

    @cached_property
    def _shaken(self) -> Meaning:
        graph = self._source.imported().body.block
        _add_errors(graph)
        return Meaning(graph, self._onnxruntime)


def _add_errors(graph: Block) -> None:
    """Gives each inexact value a random error, times a new first input."""
    ops, taken = list(walk(graph)), {op.attrs["name"] for op in inputs_of(graph)}
    name = "force" + "_" * max(map(len, taken), default=0)
    force = Op.build("Input", (), {"name": name}, (tensor(F32, ()),))
    graph.insert_op_before(force, graph.ops.first)  # type: ignore[arg-type]
    rounded = _ahead_of_a_rounding(ops)
    images = [op.x for op in ops if op.kind == "Cast" and op.result.dtype.name in ("uint8", "int8")]
    drawing = set(ancestors(graph, images))
    for seed, op in enumerate(ops):
        if op.kind in _QUANTIZING:  # the rounding is inside it, so its data or its scale errs
            place, x = next((i, x) for i, x in enumerate(op.values) if x.dtype in _ERROR)
            made, op.operands[place] = _with_error(x, force.result, True, False, seed)
            op.parent.insert_ops_before(made, op)  # type: ignore[union-attr]
        elif not _is_exact(op) and (op.kind != "Input" or op.parent is graph):
            keeps_whole = (
                op.kind in _KEEPING_LEVELS if op in drawing else op.kind not in _SATURATING
            )
            for x in (x for x in op.results if x.dtype in _ERROR):
                uses = list(x.uses)
                made, moved = _with_error(x, force.result, x in rounded, keeps_whole, seed)
                op.parent.insert_ops_after(made, op)  # type: ignore[union-attr]
                for use in uses:
                    use.operation.operands[use.index] = moved


def _is_exact(op: Op) -> bool:
    return op.kind in _EXACT or op.attrs.get("mode") == "nearest"


def _ahead_of_a_rounding(ops: list[Op]) -> set[Value]:
    ahead: set[Value] = set()
    for op in reversed(ops):
        rounds = op.kind in _ROUNDING or (op.kind == "Cast" and is_integer(op.result.dtype))
        if rounds or (_is_exact(op) and ahead.intersection(op.results)):
            ahead.update(x for x in op.values if x.op.kind != "Input")
    return ahead


def _with_error(
    x: Value, force: Value, is_rounded: bool, keeps_whole: bool, seed: int
) -> tuple[list[Op], Value]:
    error = max(_ERROR[x.dtype], _ERROR_AT_A_ROUNDING * is_rounded)
    with Builder() as b:
        single = b.op("Cast", x, to=F32)
        attrs = {"low": -error, "high": error, "seed": float(seed)}
        moved = single * (
            1 + force * b.add("RandomUniformLike", [single], attrs, [single.type]).result
        )
        if keeps_whole:  # counts and positions are exact on every runtime
            moved = b.where(b.equal(b.round(single), single), single, moved)
        moved = b.op("Cast", moved, to=x.dtype)
    return b.ops, moved
