"""Runs a file, as it stands, on each release of a target that is at hand."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import onnx

from onnxc.checking.findings import Finding, Runs
from onnxc.compilation import Source
from onnxc.dialects.errors import InputError, LegalizationError
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile
from onnxc.files.reader import LoadedModel
from onnxc.monitor import Monitor
from onnxc.verification.executor import Executor, runtimes_can_open
from onnxc.verification.expectation import Disagreement, Expectation, reference_runtime
from onnxc.verification.runtime_choice import Runtime, choose_runtime, runtime_not_at_hand
from onnxc.verification.settings import Settings


def runtimes_at_hand(profile: Profile, settings: Settings) -> dict[Runtime, Sequence[str]]:
    """Each with the releases of the target that it speaks for. A stand-in speaks for none."""
    is_range = "@" not in profile.name or profile.name.endswith("+")
    if settings.runner or not (is_range and profile.releases and profile.target.runtime):
        narrowed = [profile]
    else:
        narrowed = [resolve(f"{profile.target.name}@{release}") for release in profile.releases]
    found: dict[Runtime, Sequence[str]] = {}
    for each in narrowed:
        runtime = choose_runtime(each, settings)
        if runtime and runtime.decisive and not runtime.stands_in:
            found[runtime] = (*found.get(runtime, ()), *each.releases)
    if settings.require_runtime and not found:
        raise runtime_not_at_hand(profile)
    if (python := settings.python) and not found:
        raise InputError(f"--runtime-python {python} holds another release than {profile.name}.")
    return found


def run_as_it_stands(
    source: Source,
    profile: Profile,
    runtimes: dict[Runtime, Sequence[str]],
    settings: Settings,
    monitor: Monitor,
) -> Runs:
    if not runtimes:
        return Runs()
    with reference_runtime(settings.timeout) as onnxruntime, _on_disk(source.model) as file:
        try:
            with monitor.stage("run the source"):
                expected = Expectation(source, onnxruntime, settings)
        except LegalizationError as error:
            return Runs(warnings=(f"The file was not run. {error}",))
        if not expected.trials:
            return Runs(warnings=tuple(expected.warnings))
        failures = []
        for runtime in runtimes:
            with (
                monitor.stage(f"run on {runtime.name}"),
                Executor(runtime.command, settings.timeout) as real,
            ):
                try:
                    expected.largest_error_of_file(real, file)
                except Disagreement as found:
                    reason = f"on {runtime.name}, {found.symptom}"
                    failures.append(Finding("runtime", reason, verdict="wrong"))
    if not (failures or expected.proves_something):
        return Runs(warnings=tuple(dict.fromkeys(expected.warnings)))
    ran = {release for releases in runtimes.values() for release in releases}
    left_out = tuple(release for release in profile.releases if release not in ran)
    return Runs(
        tuple(runtime.name for runtime in runtimes),
        tuple(failures),
        Profile(profile.target, left_out, profile.name) if left_out else None,
        tuple(dict.fromkeys(expected.warnings)),
    )


@contextmanager
def _on_disk(model: LoadedModel) -> Iterator[Path]:
    if model.path is not None and runtimes_can_open(model.path):
        yield model.path
        return
    copy = onnx.ModelProto()
    copy.CopyFrom(model.proto)
    model.embed_tensors(copy)
    with tempfile.TemporaryDirectory(prefix="onnxc-") as folder:
        onnx.save(copy, path := Path(folder, "model.onnx"))
        yield path
