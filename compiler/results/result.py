"""What a compilation gives: the model, and the facts that its user should know."""

import os
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import onnx

from onnxc.compilation import Compilation
from onnxc.dialects.errors import LegalizationError
from onnxc.dialects.onnx.ir import STRUCTURAL, outputs_of, walk
from onnxc.dialects.target import Profile
from onnxc.files.mapped import require_unchanged
from onnxc.files.writer import PROTOBUF_LIMIT, staged_output
from onnxc.importing.graph_inputs import EXAMPLE_OF
from onnxc.passes.driver.rewrite import REWRITES
from onnxc.pipelines.ir_text import print_ir
from onnxc.results.added_ports import (
    CountedOutput,
    NoiseInput,
    counted_outputs,
    noise_inputs,
    unzipped_outputs,
)
from onnxc.results.growth import NOTABLE_GROWTH, cause_of_growth, is_routine
from onnxc.results.ports import Port, ports
from onnxc.results.shared_sizes import InputAxis, shared_sizes

if TYPE_CHECKING:
    from onnxc.verification.verifier import Verification


class AppliedRewrite(NamedTuple):
    op_type: str  # in the source
    rewrite: str
    times: int


class UntestedNode(NamedTuple):
    op_type: str  # in the source
    node: str


class Bound(NamedTuple):
    """On a selection that may be larger."""

    op_type: str  # in the source
    node: str
    most: int


class CompileResult:
    """A model that is legal on `target`, or that the real runtime was seen to compute."""

    def __init__(self, compilation: Compilation, requested: Profile) -> None:
        self.compilation, self._requested = compilation, requested
        source, result = compilation.source_signature, compilation.signature
        self.target: str = compilation.profile.name
        self.inputs: tuple[Port, ...] = ports(source.inputs, result.inputs)
        self.outputs: tuple[Port, ...] = ports(source.outputs, result.outputs)
        self.approximations: Mapping[str, str] = dict(compilation.session.approximations)
        self.unchanged: bool = compilation.is_unchanged
        self.shared_sizes: Mapping[str, tuple[InputAxis, ...]] = shared_sizes(compilation)
        self.size_conditions: tuple[str, ...] = tuple(map(str, compilation.source.conditions))
        self.noise_inputs: tuple[NoiseInput, ...] = noise_inputs(compilation)
        self.counted_outputs: tuple[CountedOutput, ...] = counted_outputs(compilation)
        self.bounds: tuple[Bound, ...] = tuple(
            map(Bound._make, dict.fromkeys(compilation.session.bounds))
        )
        self.untested: tuple[UntestedNode, ...] = _untested(compilation)
        self.source_size: int = compilation.source.model.size
        self.verification: Verification | None = None
        self._advice = _advice(compilation)  # now, since it may read weights from the source

    @cached_property
    def model(self) -> onnx.ModelProto:
        """With a copy of every weight. `save` writes the model without making one."""
        return self.compilation.model.to_proto()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model atomically, and never over the source."""
        with staged(self.compilation, Path(path)):
            pass

    def ir(self) -> str:
        """The final IR as text that onnxc-opt reads."""
        if not outputs_of(self.compilation.graph):
            raise LegalizationError("The source is itself the result, and onnxc has no IR for it.")
        results = (value for op in walk(self.compilation.graph) for value in op.results)
        require_unchanged(value.const for value in results if value.const is not None)
        return print_ir(self.compilation.module)

    @property
    def size(self) -> int:
        return self.compilation.model.size

    @property
    def node_count(self) -> int:
        return len(self.compilation.model.proto.graph.node)

    @property
    def opset(self) -> int:
        imports = self.compilation.model.proto.opset_import
        return next((entry.version for entry in imports if entry.domain in ("", "ai.onnx")), 0)

    @property
    def lowest_release(self) -> str | None:
        """Set where the target named no release, and the model needs more than the oldest has."""
        profile = self.compilation.profile
        return (
            profile.releases[0]
            if profile.name.endswith("+") and profile.name != self._requested.name
            else None
        )

    @property
    def rewrites(self) -> tuple[AppliedRewrite, ...]:
        """Raised idioms, then lowerings, then what only adapts or separates; each by frequency."""
        applied = self.compilation.session.applied.most_common()
        raising = {name for name, rewrite in REWRITES.items() if rewrite.phase == "raise"}
        applied.sort(key=lambda entry: (entry[0][1] not in raising, is_routine(entry[0][1])))
        return tuple(AppliedRewrite(*key, times) for key, times in applied)

    @cached_property
    def grown_by(self) -> str | None:
        """The main cause, if the result is over 10% larger than the source."""
        if self.unchanged or self.size <= NOTABLE_GROWTH * self.source_size:
            return None
        compilation = self.compilation
        return cause_of_growth(
            compilation.source_bytes_by_node, self.source_size, compilation.graph
        )

    @property
    def usage(self) -> tuple[str, ...]:
        """Lines on how to call this model."""
        usage = self.compilation.profile.target.usage
        maps = (
            f"{name!r} was a ZipMap, and is a tensor with a column for each label: "
            + reprlib.repr(labels)
            for name, labels in unzipped_outputs(self.compilation)
        )
        own = usage(self.inputs, self.outputs) if usage else ()
        moved = (
            f"# {name!r} is now channels last: [batch, height, width, channels]"
            for name in self.compilation.source.channels_last
        )
        whole = (
            f"# {name!r} is now int8, and stands for (level{-zero:+}) * {scale:.9g}"
            for name, (scale, zero) in self.compilation.source.int8_edges.items()
        )
        examples, remarks = _examples(self.compilation), self.compilation.model.remarks
        return (*maps, *moved, *whole, *examples, *own, *remarks)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._warnings())

    def _warnings(self) -> Iterator[str]:
        yield from self.compilation.profile.warnings
        yield from self._advice
        if self.verification:
            yield from self.verification.warnings


def _untested(compilation: Compilation) -> tuple[UntestedNode, ...]:
    profile = compilation.profile
    kept = filter(profile.objection, walk(compilation.graph)) if profile.keeps_untested else ()
    nodes = (UntestedNode(op.origin.op_type or op.kind, op.origin.node) for op in kept)
    return tuple(dict.fromkeys(nodes))


def _examples(compilation: Compilation) -> Iterator[str]:
    for value in compilation.model.proto.graph.input:
        dims = value.type.tensor_type.shape.dim
        if free := [dim.denotation.removeprefix(EXAMPLE_OF) for dim in dims if dim.denotation]:
            yield (
                f"{value.name!r} takes any size for {', '.join(free)}. The file declares "
                f"{[dim.dim_value for dim in dims]}, since the runtime checks shapes as it loads."
            )


def _advice(compilation: Compilation) -> tuple[str, ...]:
    if (advise := compilation.profile.target.advice) is None:
        return ()
    return tuple(advise([op for op in walk(compilation.graph) if op.kind not in STRUCTURAL]))


def staged(
    compilation: Compilation, path: Path, given: Sequence[Path] = ()
) -> AbstractContextManager[Path]:
    """A loadable copy of the result, which becomes `path` unless the block raises.

    It replaces neither the source nor a `given` file.
    """
    model, profile = compilation.model, compilation.profile
    too_large = model.size > PROTOBUF_LIMIT
    if too_large and not profile.target.reads_external_data:
        raise LegalizationError(
            f"The result takes {model.size / 2**30:.1f} GB. One ONNX file holds at most 2 GB, and "
            f"{profile.name} does not read external data. --outputs can cut the model short."
        )
    protected = [*compilation.source.model.files, *given]
    return staged_output(model, path, external_data=too_large, protected=protected)
