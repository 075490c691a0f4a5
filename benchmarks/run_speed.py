"""How fast compiled models run on OpenCV, beside the source on OpenCV and on onnxruntime, in ms."""

import argparse
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import cases
from timing import WORK, Contender, in_turns, summarize

import onnxc
from onnxc.runtimes.environments import find_runtime

COLUMNS = ("onnxruntime", "source", "result", "free sizes", "without NMS", "size")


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
            each if each and reference and each.agrees_with(reference, case.allowed) else None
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
