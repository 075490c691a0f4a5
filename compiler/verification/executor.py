"""Runs models, whether on disk or in memory, on one runtime."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from xdsl.ir import Block

from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx import F32, Array, is_float
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.onnx.schema_fallback import runnable_opset
from onnxc.emitting.model import emit_standard
from onnxc.files.writer import EmittedModel, write_model
from onnxc.results.ports import Signature
from onnxc.runtimes.process import Runner, RuntimeFailure, RuntimeTimeout
from onnxc.verification.subgraphs import in_float32, in_standard_ops

_WELL_COVERED_OPSET = 21  # onnxruntime loads later ones before it has all their kernels


class Executor(Runner):
    def __init__(self, command: Sequence[str], timeout: float) -> None:
        super().__init__(command, timeout)
        self._loaded: Path | None = None
        self._folders = ExitStack()

    def __exit__(self, *exception: object) -> None:
        with self._folders:
            self.close()

    def stored(self, model: EmittedModel) -> Path:
        """A file of the model, which lasts as long as the executor."""
        folder = self._folders.enter_context(tempfile.TemporaryDirectory(prefix="onnxc-"))
        write_model(model, path := Path(folder, "model.onnx"))
        return path

    def run_file(
        self, path: Path, feeds: Mapping[str, Array], outputs: Sequence[tuple[str, Sequence[int]]]
    ) -> list[Array]:
        """The model stays loaded from one run to the next, as in an application."""
        again, self._loaded = path == self._loaded, path
        distinct = dict(outputs)  # a model may list one output twice, and a runtime gives it once
        by_name = dict(zip(distinct, self.run(path, feeds, distinct, again), strict=True))
        return [by_name[name] for name, _ in outputs]

    def run_model(
        self, model: EmittedModel, feeds: Mapping[str, Array], outputs: Mapping[str, Sequence[int]]
    ) -> list[Array]:
        with tempfile.TemporaryDirectory(prefix="onnxc-") as folder:
            write_model(model, path := Path(folder, "model.onnx"))
            return self.run_file(path, feeds, list(outputs.items()))


class Meaning:
    """Runs what IR means in standard ONNX. Inputs and outputs go by position."""

    def __init__(self, graph: Block, onnxruntime: Executor) -> None:
        self._graph, self._onnxruntime = in_standard_ops(graph), onnxruntime
        self._working: tuple[Path, Signature] | None = None

    def __call__(self, inputs: Sequence[Array]) -> list[Array]:
        if self._working:
            return self._run(*self._working, inputs)
        failures = []
        for standard, opset in _spellings(self._graph):
            try:
                file = self._onnxruntime.stored(emit_standard(standard, opset))
                outputs = self._run(file, signature := Signature.of(standard), inputs)
            except RuntimeTimeout:
                raise
            except (RuntimeFailure, LegalizationError) as failure:
                failures.append(failure)
            else:
                self._working = file, signature
                return outputs
        raise RuntimeFailure(str(failures[0]))

    def _run(self, file: Path, signature: Signature, inputs: Sequence[Array]) -> list[Array]:
        given, wanted = signature
        feeds = {e.name: x.astype(e.type.dtype) for e, x in zip(given, inputs, strict=True)}
        return self._onnxruntime.run_file(file, feeds, [(edge.name, ()) for edge in wanted])


def _spellings(graph: Block) -> Iterator[tuple[Block, int]]:
    opsets = dict.fromkeys([min(runnable_opset(), _WELL_COVERED_OPSET), runnable_opset()])
    yield from ((graph, opset) for opset in opsets)
    if any(is_float(v.dtype) and v.dtype != F32 for op in walk(graph) for v in op.results):
        narrowed = in_float32(graph)
        yield from ((narrowed, opset) for opset in opsets)


def runtimes_can_open(path: Path) -> bool:
    """They take a path as UTF-8, and a file's name need not be that."""
    return os.fsencode(path.absolute()) == str(path.absolute()).encode(errors="replace")
