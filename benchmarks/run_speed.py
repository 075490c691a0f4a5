"""How fast compiled models run on OpenCV, beside the source on OpenCV and on onnxruntime, in ms."""

import argparse
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import cases
import numpy as np
import onnx

import onnxc
from onnxc.importing.graph_inputs import live_inputs
from onnxc.passes.driver.session import PaddedOutput
from onnxc.runtimes.compare import difference
from onnxc.runtimes.environments import find_runtime
from onnxc.verification.counts import Overflow, unpadded

WORK = Path("build/bench")
COLUMNS = ("onnxruntime", "source", "result", "free sizes", "without NMS", "size")
TIMER = Path(__file__).with_name("timer.py")


@dataclass(frozen=True)
class Timing:
    seconds: float
    outputs: list[np.ndarray | Overflow]

    def agrees_with(self, other: "Timing", tolerance: float | None) -> bool:
        pairs = zip(self.outputs, other.outputs, strict=True)
        return all(
            isinstance(got, np.ndarray)
            and isinstance(want, np.ndarray)
            and difference(got, want, tolerance).within_tolerance
            for got, want in pairs
        )


class Contender(NamedTuple):
    python: str
    runtime: str
    model: Path
    padded: Sequence[PaddedOutput] = ()


def timed(contender: Contender, case: cases.Case) -> Timing | None:
    """None where the runtime does not load or run the model."""
    python, runtime, model, padded = contender
    graph, feeds = onnx.load(model, load_external_data=False).graph, {}
    for value, array in zip(live_inputs(graph), case.feeds.values(), strict=True):
        tensor = value.type.tensor_type
        shape = [dim.dim_value for dim in tensor.shape.dim]
        array = array.astype(onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
        feeds[value.name] = array if len(shape) == array.ndim else array.reshape(shape)
    np.savez(WORK / "feeds.npz", **feeds)
    files = [model, WORK / "feeds.npz", WORK / "outputs.npz"]
    command = [python, TIMER, runtime, *files, *(value.name for value in graph.output)]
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


class Table:
    """The rows of one release, and the ratios that they add up to."""

    def __init__(self, release: str, rounds: int) -> None:
        self.rounds = rounds
        runtime = find_runtime("opencv-dnn", release, install=True)
        assert runtime is not None
        self.target, self.python = f"opencv-dnn@{release}", runtime.command[0]
        self.ratios: dict[str, dict[str, float]] = defaultdict(dict)
        print(f"\nOpenCV {release:15}", *(f"{column:>12}" for column in COLUMNS))

    def _compiled(self, case: cases.Case, name: str, **options: Any) -> Contender | None:
        path = WORK / f"{name}.onnx"
        with suppress(onnxc.LegalizationError):
            result = onnxc.compile(case.model, self.target, output=path, verify=False, **options)
            return Contender(self.python, "opencv", path, result.compilation.session.padded)
        return None

    def add(self, case: cases.Case) -> None:
        ends = case.before_suppression()
        contenders = (
            Contender(sys.executable, "onnxruntime", case.model),
            Contender(self.python, "opencv", case.model),
            self._compiled(case, "pinned", input_shapes=case.shapes),
            self._compiled(case, "free") if case.has_free_sizes else None,
            self._compiled(case, "front", input_shapes=case.shapes, outputs=ends) if ends else None,
        )
        reference, *whole, front = in_turns(contenders, case, self.rounds)
        source, result, free = (
            each if each and reference and each.agrees_with(reference, case.tolerance) else None
            for each in whole
        )
        if result is None:
            print(f"{case.name:22} IS REFUSED, DOES NOT RUN OR IS WRONG")
            return
        size = (WORK / "pinned.onnx").stat().st_size / case.model.stat().st_size
        times = (reference, source, result, free, front)
        cells = (f"{each.seconds * 1e3:12.1f}" if each else f"{'-':>12}" for each in times)
        print(f"{case.name:22}", *cells, f"{size:12.2f}", flush=True)
        for title, slow, fast in (
            ("Result over source", result, source),
            ("Result over onnxruntime", result, reference),
            ("Free sizes over pinned", free, result),
            ("With NMS over without", result, front),
        ):
            if slow and fast:
                self.ratios[title][case.name] = slow.seconds / fast.seconds
        self.ratios["File size over the source's"][case.name] = size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help=cases.from_paths.__doc__)
    parser.add_argument("--releases", default="5.1.0,4.14.0,4.5.4")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    for release in arguments.releases.split(","):
        table = Table(release, arguments.rounds)
        for case in cases.from_paths(arguments.paths):
            table.add(case)
        for title, ratios in table.ratios.items():
            summarize(title, ratios)


if __name__ == "__main__":
    main()
