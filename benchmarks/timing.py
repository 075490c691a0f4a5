"""Times several models on their runtimes, in turns."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import cases
import numpy as np
import onnx

from onnxc.importing.graph_inputs import live_inputs
from onnxc.passes.driver.session import PaddedOutput
from onnxc.runtimes.compare import difference
from onnxc.verification.counts import Overflow, unpadded

WORK = Path("build/bench")
TIMER = Path(__file__).with_name("timer.py")


@dataclass(frozen=True)
class Timing:
    seconds: float
    outputs: list[np.ndarray | Overflow]

    def agrees_with(self, other: "Timing", allowed: float) -> bool:
        pairs = zip(self.outputs, other.outputs, strict=True)
        return all(
            isinstance(got, np.ndarray)
            and isinstance(want, np.ndarray)
            and ((found := difference(got, want)).within_tolerance or found.largest_error < allowed)
            for got, want in pairs
        )


class Contender(NamedTuple):
    python: str
    runtime: str
    model: Path
    padded: Sequence[PaddedOutput] = ()


def _edges(model: Path, case: cases.Case) -> tuple[dict[str, np.ndarray], list[str]]:
    """The feeds as an ONNX file asks for them, and the names of its outputs."""
    graph, feeds = onnx.load(model, load_external_data=False).graph, {}
    for value, array in zip(live_inputs(graph), case.feeds.values(), strict=True):
        tensor = value.type.tensor_type
        shape = [dim.dim_value for dim in tensor.shape.dim]
        array = array.astype(onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
        feeds[value.name] = array if len(shape) == array.ndim else array.reshape(shape)
    return feeds, [value.name for value in graph.output]


def timed(contender: Contender, case: cases.Case) -> Timing | None:
    """None where the runtime does not load or run the model."""
    python, runtime, model, padded = contender
    feeds, outputs = (case.feeds, []) if runtime == "litert" else _edges(model, case)
    np.savez(WORK / "feeds.npz", **feeds)
    files = [model, WORK / "feeds.npz", WORK / "outputs.npz"]
    command = [python, TIMER, runtime, *files, *outputs]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        return None
    return Timing(
        float(done.stdout.split()[-1]), unpadded([*np.load(files[2]).values()], padded, {})
    )


def in_turns(
    contenders: Sequence[Contender | None], case: cases.Case, rounds: int
) -> list[Timing | None]:
    """The best time of each. Taking turns, they meet a busy machine alike."""
    best = [each and timed(each, case) for each in contenders]
    for _ in range(rounds - 1):
        for place, (each, earlier) in enumerate(zip(contenders, best, strict=True)):
            if each and earlier and (again := timed(each, case)):
                best[place] = min(earlier, again, key=lambda timing: timing.seconds)
    return best


def summarize(title: str, ratios: dict[str, float]) -> None:
    if ratios:
        worst = ", ".join(
            f"{n} {ratios[n]:.2f}" for n in sorted(ratios, key=ratios.__getitem__)[:-4:-1]
        )
        print(f"{title}: {geometric_mean(ratios.values()):.2f} over {len(ratios)}; worst: {worst}")
