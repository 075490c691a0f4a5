"""Times the kernels of a release, and fits a price to the work that each does."""

import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xdsl.ir import Block

from onnxc.dialects.costs import Work
from onnxc.dialects.errors import OnnxcError
from onnxc.dialects.onnx import F32, Builder, Op, op_sets, static
from onnxc.dialects.onnx.ir import inputs_of, outputs_of, remove_dead_ops, walk
from onnxc.dialects.target import Profile
from onnxc.emitting.model import emit_for
from onnxc.files.writer import write_model
from onnxc.probing.workloads import WORKLOADS, Workload
from onnxc.runtimes.process import Runner

_COPIES = 4  # of an op in one model, against one: the difference leaves out feeding and fetching
_REPEATS = 3
_MOST_PRODUCTS = 3e7
_LEAST_SAMPLES = 4
_SEEDS = {"Conv": 90, "ConvTranspose": 40, "Transpose": 60, **dict.fromkeys(op_sets.UNARY, 8)}
_USUAL_SEEDS = 30
_NOISE = 2000  # nanoseconds


class Price(NamedTuple):
    work: Work
    samples: int
    typical_error: float  # the median factor between a fitted time and the measured one


def prices(profile: Profile, runner: Runner) -> dict[str, Price]:
    """By kernel, for those that the release has a form for."""
    samples = defaultdict(list)
    for kind in sorted(WORKLOADS.keys() & profile.forms.keys()):
        for seed in range(_SEEDS.get(kind, _USUAL_SEEDS)):
            with suppress(OnnxcError):
                if timed := _timed(kind, seed, profile, runner):
                    op, nanoseconds = timed
                    kernel, work = profile.target.job(op)
                    samples[kernel].append((work, nanoseconds))
    return {k: fitted(each) for k, each in samples.items() if len(each) >= _LEAST_SAMPLES}


def _timed(kind: str, seed: int, profile: Profile, runner: Runner) -> tuple[Op, float] | None:
    one, several = (_model(kind, seed, copies) for copies in (1, _COPIES))
    op = next((op for op in walk(one) if op.kind == kind), None)
    if (
        op is None
        or any(map(profile.objection, walk(one)))
        or profile.target.job(op)[1].products > _MOST_PRODUCTS
    ):
        return None
    extra = _seconds(several, profile, runner) - _seconds(one, profile, runner)
    return op, max(extra * 1e9 / (_COPIES - 1), 0)


def _model(kind: str, seed: int, copies: int) -> Block:
    """Each copy gives only a sliver of its result, so that fetching that costs next to nothing."""
    with Builder() as b:
        workload = Workload(b, f"{kind}:{seed}")
        for copy in range(copies):
            y = b.with_rank(b.retype(workload.build(kind)), 4)
            y = b.slice(y, next((axis for axis, n in enumerate(y.shape) if n != 1), 0), 0, 1)
            b.add("Output", (y,), {"name": f"y{copy}"}, ())
    remove_dead_ops(graph := Block(b.ops))
    return graph


def _seconds(graph: Block, profile: Profile, runner: Runner) -> float:
    draw = np.random.default_rng(0).uniform
    feeds = {
        op.attrs["name"]: draw(0.1, 0.9, static(op.result.shape)).astype(F32)
        for op in inputs_of(graph)
    }
    outputs = {op.attrs["name"]: static(op.x.shape) for op in outputs_of(graph)}
    with tempfile.TemporaryDirectory(prefix="onnxc-") as folder:
        write_model(emit_for(graph, profile), path := Path(folder, "model.onnx"))
        return runner.seconds(path, feeds, outputs, _REPEATS)


def fitted(samples: Sequence[tuple[Work, float]]) -> Price:
    """By least squares of the relative error, with no price below zero."""
    from scipy.optimize import nnls

    work = np.array([each for each, _ in samples])
    times = np.array([nanoseconds for _, nanoseconds in samples]) + _NOISE
    scaled = work / times[:, None]
    norms = np.maximum(np.linalg.norm(scaled, axis=0), 1e-12)
    price = nnls(scaled / norms, np.ones(len(times)))[0] / norms
    error = np.exp(np.median(np.abs(np.log(work @ price / times))))
    return Price(Work(*(float(f"{each:.2g}") for each in price)), len(samples), float(error))
