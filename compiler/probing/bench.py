"""Runs models on a real release, and keeps a record so that none need run twice."""

import hashlib
import math
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import onnx
from onnx import helper

from onnxc.dialects.onnx import Array
from onnxc.dialects.target import Profile
from onnxc.files.writer import EmittedModel
from onnxc.importing.graph_inputs import live_inputs
from onnxc.probing.instances import Instance
from onnxc.runtimes.compare import difference
from onnxc.runtimes.environments import find_runtime
from onnxc.runtimes.process import Runner, RuntimeFailure

_TIMEOUT = 30
_MOST_JOBS = {"opencv-dnn": 2000, None: 2000}  # for one worker; TensorFlow leaks
_PASSED = "ok"


class NotRecorded(Exception):
    """There is no runtime at hand, and the record does not have this model."""


def runner_for(profile: Profile) -> Runner | None:
    """A runtime that is no Python package is named by a variable, as `BARRACUDA_WORKER_3`."""
    target, release = profile.target, profile.name.partition("@")[2]
    most_jobs = _MOST_JOBS.get(target.runtime, 100)
    if target.runtime:
        found = find_runtime(target.runtime, release or None, install=True)
        return Runner(found.command, _TIMEOUT, most_jobs) if found else None
    worker = os.environ.get(f"{target.dialect.upper()}_WORKER_{release.partition('.')[0]}")
    command = [worker] if worker else target.runner
    return Runner(command, _TIMEOUT, most_jobs) if command else None


class File(NamedTuple):
    content: bytes
    outline: onnx.ModelProto  # with its inputs and outputs


def as_file(model: onnx.ModelProto | EmittedModel) -> File:
    if isinstance(model, EmittedModel):
        if model.verbatim is not None:
            return File(model.verbatim.tobytes(), model.proto)
        model = model.to_proto()
    return File(model.SerializeToString(deterministic=True), model)


class Bench:
    """A record has a line for each model: a digest of it, and `ok` or how it failed."""

    def __init__(self, runner: Runner | None, record: Path | None = None) -> None:
        self.runner = runner
        lines = record.read_text("utf-8").splitlines() if record and record.exists() else []
        self._known = dict(line.split(" ", 1) for line in lines)
        self._asked: set[str] = set()

    def failure(self, model: onnx.ModelProto | EmittedModel, instance: Instance) -> str:
        """Empty if the model, which stands for the instance, computes what that does."""
        content, outline = as_file(model)
        digest = hashlib.sha256(instance.name.encode() + content).hexdigest()[:10]
        if digest not in self._known:
            if self.runner is None:
                raise NotRecorded
            symptom = " ".join(_symptom(self.runner, content, outline, instance).split())
            self._known[digest] = symptom[-160:].strip() or _PASSED
        self._asked.add(digest)
        return "" if self._known[digest] == _PASSED else self._known[digest]

    def save(self, record: Path, briefly: bool = False) -> None:
        """`briefly` keeps only what was asked, and leaves out how it failed."""
        outcomes = self._known
        if briefly:
            outcomes = {d: _PASSED if outcomes[d] == _PASSED else "fails" for d in self._asked}
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text("".join(f"{d} {outcomes[d]}\n" for d in sorted(outcomes)), "utf-8")


def _symptom(runner: Runner, content: bytes, model: onnx.ModelProto, instance: Instance) -> str:
    names = [value.name for value in model.graph.output]
    with tempfile.TemporaryDirectory(prefix="onnxc-") as folder:
        (path := Path(folder, "model.onnx")).write_bytes(content)
        runs = list(zip(instance.feeds, instance.expected, strict=True))
        for run, (feeds, expected) in enumerate(runs if len(runs) > 1 else runs * 2):
            shapes = {name: y.shape for name, y in zip(names, expected, strict=True)}
            when = " in a later run" * bool(run)
            try:
                results = runner.run(
                    path, fitted(model, [*feeds.values()]), shapes, again=bool(run)
                )
            except RuntimeFailure as failure:
                return f"{failure}{when}"
            for got, want in zip(results, expected, strict=True):
                if not (found := difference(got, want)).within_tolerance:
                    return f"an output {found.description}{when}"
    return ""


def fitted(model: onnx.ModelProto, arrays: Sequence[Array]) -> dict[str, Array]:
    """In the names, ranks and element types that the model declares."""
    feeds = {}
    for value, x in zip(live_inputs(model.graph), arrays, strict=True):
        tensor = value.type.tensor_type
        if (rank := len(tensor.shape.dim)) > x.ndim:
            x = x.reshape((1,) * (rank - x.ndim) + x.shape)
        elif rank < x.ndim:
            x = x.reshape((*x.shape[: rank - 1], math.prod(x.shape[rank - 1 :])))
        feeds[value.name] = x.astype(helper.tensor_dtype_to_np_dtype(tensor.elem_type))
    return feeds
