"""`onnxc.compile` and `onnxc.check`. Neither prints or exits: each returns or raises."""

import numbers
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal, TypeAlias

import onnx
from numpy.typing import ArrayLike

from onnxc.compilation import Compilation, Source, compile_source
from onnxc.dialects.errors import (
    InputError,
    LegalizationError,
    PastLimit,
    Refused,
    VerificationError,
)
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile
from onnxc.files.reader import LoadedModel, load_model
from onnxc.files.writer import refuse_to_replace
from onnxc.given_files import given_files
from onnxc.importing.front import started_at, with_values
from onnxc.importing.graph_inputs import live_inputs
from onnxc.importing.integer_edges import with_int8_edges
from onnxc.importing.layout import channels_last
from onnxc.importing.pins import GivenShapes, pins_for
from onnxc.monitor import Monitor
from onnxc.passes.round_weights import WeightType
from onnxc.pipelines.pipeline import build_pipeline, check_rewrite_names, target_of
from onnxc.pipelines.plugins import load_installed_plugins
from onnxc.results.result import CompileResult, staged
from onnxc.shell_words import own_name
from onnxc.verification.settings import Settings

if TYPE_CHECKING:
    from onnxc.checking.findings import CheckResult

MOST_SELECTED = 2**24  # counts may be float32
_ROUNDED_TOLERANCE = {"float16": 0.02, "int8": 0.3}
PathLike: TypeAlias = str | os.PathLike[str]


def compile(
    model: PathLike | onnx.ModelProto,
    target: str | None = None,
    *,
    output: PathLike | None = None,
    input_shapes: GivenShapes | None = None,
    outputs: Sequence[str] | None = None,
    pipeline: str | None = None,
    disabled_rewrites: Sequence[str] = (),
    verify: bool = True,
    inputs: PathLike | Mapping[str, ArrayLike] | None = None,
    runtime_python: PathLike | None = None,
    install_runtime: bool = False,
    runner: Sequence[str] | None = None,
    runtime_timeout: float = 600,
    tolerance: float | None = None,
    require_runtime: bool = False,
    monitor: Monitor | None = None,
    input_values: Mapping[str, ArrayLike] | None = None,
    start_at: Sequence[str] | None = None,
    max_selected: int | None = None,
    layout: Literal["nhwc"] | None = None,
    boundary: Literal["int8"] | None = None,
    weights: WeightType | None = None,
) -> CompileResult:
    """Rewrites a model into what `target` computes correctly, and verifies the result.

    The file `output`, if given, appears only once verification has passed. The other arguments
    are the command line's options. `target` may be left out where `pipeline` names one.

    Raises `InputError` for bad arguments or an invalid model, `LegalizationError` where the target
    cannot run the model, and `Mismatch` where verification fails. With `require_runtime`, it
    raises `VerificationError` unless the real runtime agreed.
    """
    load_installed_plugins()
    monitor = monitor or Monitor()
    settings = Settings(
        inputs, runtime_python, install_runtime, runner, runtime_timeout, tolerance, require_runtime
    )
    _check_verifying(verify, settings)
    if not (target := target or target_of(build_pipeline(pipeline or ""))):
        raise InputError("No target is given: add --target. --list-targets shows them.")
    profile = resolve(target, Path(output or "").suffix)
    check_rewrite_names(disabled_rewrites)
    loaded = _load(model, monitor)
    given = given_files(pipeline, inputs, runtime_python, *(runner or ()))
    if output is not None:
        refuse_to_replace(Path(output), [*loaded.files, *given])
    source = _source(loaded, input_shapes, input_values, start_at, outputs, layout, boundary)
    if max_selected is not None:
        if not (isinstance(max_selected, numbers.Integral) and 0 < max_selected <= MOST_SELECTED):
            raise InputError(f"--max-selected must be a whole number from 1 to {MOST_SELECTED:,}.")
        source = replace(source, most_selected=int(max_selected))
    if weights is not None:
        if weights not in _ROUNDED_TOLERANCE or not profile.target.format:
            raise InputError("--weights takes float16 or int8, and needs a .tflite output.")
        source = replace(source, weights=weights)
        if tolerance is None:
            settings = replace(settings, tolerance=_ROUNDED_TOLERANCE[weights])
    verifying = settings if verify else None
    try:
        compilation = compile_source(source, profile, pipeline, disabled_rewrites, monitor)
    except LegalizationError as refusal:
        if pipeline is None and not isinstance(refusal, PastLimit):
            from onnxc.last_resorts import last_resorts

            for each in last_resorts(source, profile, disabled_rewrites, verifying, monitor):
                with suppress(VerificationError):
                    return _delivered(each, profile, output, given, verifying, monitor)
        if isinstance(refusal, Refused):
            from onnxc.remedies.search import add_remedies

            with monitor.stage("look for a remedy"):
                add_remedies(refusal, source, profile, pipeline, disabled_rewrites)
        raise
    if pipeline is None and verifying:
        from onnxc.last_resorts import better_if_it_runs

        for each in better_if_it_runs(compilation, profile, disabled_rewrites, verifying, monitor):
            with suppress(VerificationError):
                return _delivered(each, profile, output, given, verifying, monitor)
    return _delivered(compilation, profile, output, given, verifying, monitor)


def _delivered(
    compilation: Compilation,
    requested: Profile,
    output: PathLike | None,
    given: Sequence[Path],
    settings: Settings | None,
    monitor: Monitor,
) -> CompileResult:
    """Written, and with `settings` verified."""
    result = CompileResult(compilation, requested)
    with ExitStack() as stack:
        if output is None and settings:
            output = Path(stack.enter_context(TemporaryDirectory(prefix="onnxc-")), "result.onnx")
        if output is not None:
            with monitor.stage("write"):
                file = stack.enter_context(staged(compilation, Path(output), given))
        if settings:
            from onnxc.verification.verifier import verify_result

            result.verification = verify_result(compilation, file, settings, monitor)
    return result


def check(
    model: PathLike | onnx.ModelProto,
    target: str,
    *,
    input_shapes: GivenShapes | None = None,
    monitor: Monitor | None = None,
    verify: bool = True,
    inputs: PathLike | Mapping[str, ArrayLike] | None = None,
    runtime_python: PathLike | None = None,
    install_runtime: bool = False,
    runner: Sequence[str] | None = None,
    runtime_timeout: float = 600,
    tolerance: float | None = None,
    require_runtime: bool = False,
) -> "CheckResult":
    """Tells whether `target` computes a model correctly as it stands, and if not, why.

    With `verify`, the target's runtime runs the model if it is at hand, and that decides.
    Raises `InputError` for bad arguments or an invalid model. With `require_runtime`, it raises
    `VerificationError` where no run of the real runtime tells.
    """
    from onnxc.checking.checker import check_source
    from onnxc.checking.findings import Runs

    load_installed_plugins()
    monitor = monitor or Monitor()
    settings = Settings(
        inputs, runtime_python, install_runtime, runner, runtime_timeout, tolerance, require_runtime
    )
    _check_verifying(verify, settings)
    profile, runs = resolve(target), Runs()
    source = _source(_load(model, monitor), input_shapes, None, None, None)
    if verify:
        from onnxc.checking.on_runtime import run_as_it_stands, runtimes_at_hand
        from onnxc.verification.runtime_choice import runtime_did_not_agree

        with monitor.stage("find the runtime"):
            runtimes = runtimes_at_hand(profile, settings)
        runs = run_as_it_stands(source, profile, runtimes, settings, monitor)
        if require_runtime and not runs.ran_on:
            raise runtime_did_not_agree(profile, runs.warnings)
    with monitor.stage(f"check for {profile.name}"):
        return check_source(source, profile, runs)


def _check_verifying(verify: bool, settings: Settings) -> None:
    if settings.require_runtime and not verify:
        raise InputError("require_runtime has no use beside verify=False.")


def _load(model: PathLike | onnx.ModelProto, monitor: Monitor) -> LoadedModel:
    if not isinstance(model, str | os.PathLike | onnx.ModelProto):
        raise InputError(f"A model is a path or an onnx.ModelProto, not {type(model).__name__}.")
    with monitor.stage("read"):
        return load_model(model if isinstance(model, onnx.ModelProto) else Path(model))


def _source(
    model: LoadedModel,
    shapes: GivenShapes | None,
    values: Mapping[str, ArrayLike] | None,
    start_at: Sequence[str] | None,
    outputs: Sequence[str] | None,
    layout: str | None = None,
    boundary: str | None = None,
) -> Source:
    """A shape may be that of an input before the cut at the front, or after it."""
    tensors = [name for node in model.proto.graph.node for name in node.output] if outputs else []
    outputs = outputs and [own_name(name, tensors) for name in outputs]
    shapes = dict(shapes or {})
    if values:
        model = with_values(model, values)
    if start_at:
        of_the_cut = {name: shapes.pop(name) for name in start_at if name in shapes}
        pins = pins_for(model.proto.graph, shapes)
        model = started_at(model, start_at, pins, outputs)
        kept = {value.name for value in live_inputs(model.proto.graph)}
        shapes = {name: shape for name, shape in pins.items() if name in kept} | of_the_cut
    if layout not in (None, "nhwc"):
        raise InputError(f"The only layout is 'nhwc', and not {layout!r}.")
    model, moved = channels_last(model, outputs) if layout else (model, [])
    if boundary not in (None, "int8"):
        raise InputError(f"The only boundary is 'int8', and not {boundary!r}.")
    model, levels = with_int8_edges(model, outputs) if boundary else (model, {})
    pins = pins_for(model.proto.graph, shapes)
    return Source(model, pins, outputs, channels_last=moved, int8_edges=levels)
