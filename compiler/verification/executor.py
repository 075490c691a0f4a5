"""Runs models, whether on disk or in memory, on one runtime."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from xdsl.ir import Block

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import F32, Array, is_float
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.onnx.reference import runnable_opset
from onnxc.emitting.model import emit_standard
from onnxc.output_file import EmittedModel, write_model
from onnxc.ports import Signature
from onnxc.runtimes.process import Runner, RuntimeFailure
from onnxc.verification.excerpts import in_float32, in_standard_ops

_WELL_COVERED_OPSET = 21  # onnxruntime loads later ones before it has all their kernels


class Executor(Runner):
    def run_model(
        self,
        model: EmittedModel,
        feeds: Mapping[str, Array],
        outputs: Mapping[str, Sequence[int]],
    ) -> list[Array]:
        with tempfile.TemporaryDirectory(prefix="onnxc-") as folder:
            write_model(model, path := Path(folder, "model.onnx"))
            return self.run(path, feeds, outputs)

    def meaning(self, graph: Block, inputs: Sequence[Array]) -> list[Array]:
        """What IR means in standard ONNX. Inputs and outputs go by position."""
        failures = []
        for standard, opset in _spellings(in_standard_ops(graph)):
            given, wanted = Signature.of(standard)
            feeds = {e.name: x.astype(e.type.dtype) for e, x in zip(given, inputs, strict=True)}
            try:
                model = emit_standard(standard, opset)
                return by_position(
                    lambda outputs: self.run_model(model, feeds, outputs),  # noqa: B023
                    [(edge.name, ()) for edge in wanted],
                )
            except (RuntimeFailure, LegalizationError) as failure:
                failures.append(failure)
        raise RuntimeFailure(str(failures[0]))


def _spellings(graph: Block) -> Iterator[tuple[Block, int]]:
    opsets = dict.fromkeys([min(runnable_opset(), _WELL_COVERED_OPSET), runnable_opset()])
    yield from ((graph, opset) for opset in opsets)
    if any(is_float(v.dtype) and v.dtype != F32 for op in walk(graph) for v in op.results):
        narrowed = in_float32(graph)
        yield from ((narrowed, opset) for opset in opsets)


def by_position(
    run: Callable[[Mapping[str, Sequence[int]]], list[Array]],
    outputs: Sequence[tuple[str, Sequence[int]]],
) -> list[Array]:
    """A model may list one output twice, and a runtime gives it once."""
    distinct = dict(outputs)
    by_name = dict(zip(distinct, run(distinct), strict=True))
    return [by_name[name] for name, _ in outputs]
