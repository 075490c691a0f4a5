"""What may serve where legalization refuses or bloats a model. Each is verified like any result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np
import onnx
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block

from onnxc.checking.declared import declared_findings
from onnxc.compilation import Compilation, Source, compile_source
from onnxc.dialects.errors import LegalizationError, OnnxcError
from onnxc.dialects.onnx import F64, Op, is_integer
from onnxc.dialects.onnx.folding import tests_for_zero
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.onnx.ranges import fits_float32
from onnxc.dialects.target import Profile
from onnxc.files.reader import LoadedModel, load_model
from onnxc.files.writer import PROTOBUF_LIMIT, EmittedModel
from onnxc.importing.graph_inputs import input_types, live_inputs, output_types
from onnxc.monitor import Monitor
from onnxc.passes.driver.session import Session
from onnxc.results.ports import Edge, Signature
from onnxc.verification.runtime_choice import choose_runtime
from onnxc.verification.settings import Settings

_T = TypeVar("_T")
_COSTLY_GROWTH = 1.5


def last_resorts(
    source: Source,
    profile: Profile,
    disabled: Sequence[str],
    settings: Settings | None,
    monitor: Monitor,
) -> Iterator[Compilation]:
    """With no `settings`, nothing is run, and so only declarations can speak for the source."""

    if profile.target.format:  # which neither the source nor an untested op has
        return

    def with_untested_ops() -> Compilation:
        lenient = replace(profile, keeps_untested=True)
        return compile_source(source, lenient, None, disabled, monitor)

    file = _tried(lambda: _as_one_pinned_file(source))
    unchanged = _tried(lambda: _unchanged(file, source, profile)) if file else None
    if file and unchanged and _is_as_declared(unchanged.graph, profile):
        if _tried(lambda: not declared_findings(Source(file), profile)):
            yield unchanged
    if settings and _one_run_decides(profile, settings):
        for compilation in filter(None, (_tried(with_untested_ops), unchanged)):
            yield replace(compilation, needs_runtime=True)


def better_if_it_runs(
    compilation: Compilation,
    profile: Profile,
    disabled: Sequence[str],
    settings: Settings,
    monitor: Monitor,
) -> Iterator[Compilation]:
    """What beats a result that is padded, has grown by a vendor's op, or lacks integer kernels."""
    source = replace(compilation.source, takes_noise=False, conditions=())
    nodes = source.model.proto.graph.node
    is_standard = all(node.domain in ("", "ai.onnx") for node in nodes)
    is_bloated = not is_standard and compilation.model.size > _COSTLY_GROWTH * source.model.size
    is_padded = compilation.session.padded and not source.most_selected
    is_slower = profile.target.fuses_quantizers and any(
        node.op_type == "QuantizeLinear" for node in nodes
    )
    if (is_bloated or is_padded or is_slower) and _one_run_decides(profile, settings):
        resorts = last_resorts(source, profile, disabled, settings, monitor)
        yield from (each for each in resorts if each.is_unchanged or not (is_bloated or is_slower))


def _tried(attempt: Callable[[], _T]) -> _T | None:
    with suppress(OnnxcError):  # the first refusal is the one to tell
        return attempt()
    return None


def _is_as_declared(graph: Block, profile: Profile) -> bool:
    """Declarations take numbers to fit float32 and sizes not to be 0. No summary would say so."""
    sizes = (op for op in walk(graph) if op.kind == "Dims" and profile.objection(op))
    if any(tests_for_zero(user) for op in sizes for user in op.result.users):
        return False
    made = (x for op in walk(graph) if op.kind not in ("Input", "Dims") for x in op.results)
    return not any(
        x.dtype == F64 or (is_integer(x.dtype) and not (profile.has_integers or fits_float32(x)))
        for x in made
    )


def _one_run_decides(profile: Profile, settings: Settings) -> bool:
    """A run on one release says nothing of the others."""
    target = profile.target
    names_one = "@" in profile.name and not profile.name.endswith("+")
    if not (names_one if target.releases else target.runtime):
        return False
    runtime = choose_runtime(profile, settings)
    return bool(runtime and runtime.decisive and not runtime.stands_in)


def _unchanged(model: LoadedModel, source: Source, profile: Profile) -> Compilation:
    graph = model.proto.graph
    inputs = [Edge(*pair) for pair in input_types(graph, {}).items()]
    try:
        module = Source(model).imported()
        signature = Signature.of(module.body.block)
    except LegalizationError:  # the runtime may know an op that onnxc does not
        module = ModuleOp([Op.build("Input", (), {"name": name}, (t,)) for name, t in inputs])
        signature = Signature(inputs, [Edge(*pair) for pair in output_types(graph).items()])
    emitted = EmittedModel(model.proto, {}, np.frombuffer(model.content, np.uint8))
    return Compilation(module, Session(profile), profile, emitted, source, signature, {})


def _as_one_pinned_file(source: Source) -> LoadedModel | None:
    if source.outputs or source.model.size > PROTOBUF_LIMIT:
        return None
    if not (source.input_shapes or source.model.has_external_data or source.model.is_edited):
        return source.model
    copy = onnx.ModelProto()
    copy.CopyFrom(source.model.proto)
    source.model.embed_tensors(copy)
    types = input_types(copy.graph, source.input_shapes or {})
    for value in live_inputs(copy.graph):
        dims, shape = value.type.tensor_type.shape.dim, types[value.name].shape
        for axis, size in enumerate(shape):
            dim = dims[axis] if axis < len(dims) else dims.add()
            if isinstance(size, int):
                dim.CopyFrom(onnx.TensorShapeProto.Dimension(dim_value=size))
    return load_model(copy)
