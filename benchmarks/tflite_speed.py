""".tflite files beside onnx2tf's: the times to convert and to run on LiteRT, and the size."""

import argparse
import shutil
import sys
from collections import defaultdict
from pathlib import Path

import cases
import numpy as np
from compile_speed import measured
from timing import WORK, Contender, Timing, in_turns, summarize

from onnxc.runtimes.environments import find_runtime

TITLES = ("Conversion", "Run", "File size")


def is_right(found: Timing, reference: Timing, case: cases.Case) -> bool:
    """An output may be channels last, and onnx2tf gives them in an order of its own."""
    outputs = [y for y in found.outputs if isinstance(y, np.ndarray)]
    outputs += [np.moveaxis(y, -1, 1) for y in outputs if y.ndim > 2]
    return all(
        any(Timing(0, [got]).agrees_with(Timing(0, [want]), case.allowed) for got in outputs)
        for want in reference.outputs
    )


def converted(case: cases.Case) -> list[tuple[float, Path]]:
    """Ours, then the peer's. Each is the CPU time that it took, and its file."""
    ours, theirs = WORK / "ours.tflite", WORK / "peer"
    moved = {n: (s[0], *s[2:], s[1]) if len(s) == 4 else s for n, s in case.shapes.items()}
    last = (f"--input-shape={pin}" for pin in cases.pins(moved))
    flags = "--target=tflite", "--layout=nhwc", "--no-verify", *last
    own_cost = measured("onnxc", case.model, "-o", ours, *flags, runs=1)
    shutil.rmtree(theirs, ignore_errors=True)
    theirs.mkdir()
    copy = shutil.copyfile(case.model, theirs / "model.onnx")  # it overwrites its source
    peer_cost = measured(
        "onnx2tf", "-i", copy, "-o", theirs, "-ois", *cases.pins(case.shapes), runs=1
    )
    return [(own_cost.seconds, ours), (peer_cost.seconds, theirs / "model_float32.tflite")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help=cases.from_paths.__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    runtime = find_runtime("litert", "2.3", install=True)
    assert runtime is not None
    ratios: dict[str, dict[str, float]] = defaultdict(dict)
    print(f"{'onnxc, then onnx2tf':22}{'convert, s':>20}{'run, ms':>20}{'file, MB':>20}")
    for case in cases.from_paths(arguments.paths):
        seconds, files = zip(*converted(case), strict=True)
        (reference,) = in_turns([Contender(sys.executable, "onnxruntime", case.model)], case, 1)
        contenders = [Contender(runtime.command[0], "litert", file) for file in files]
        ours, theirs = in_turns(contenders, case, arguments.rounds)
        if not (reference and ours and is_right(ours, reference, case)):
            sys.exit(f"{case.name}: THE RESULT DOES NOT RUN OR IS WRONG")
        if not theirs:
            print(f"{case.name:22}onnx2tf's result does not run")
            continue
        runs = ours.seconds * 1e3, theirs.seconds * 1e3
        pairs = seconds, runs, [file.stat().st_size / 1e6 for file in files]
        remark = "" if is_right(theirs, reference, case) else "  onnx2tf's is wrong"
        print(f"{case.name:22}", *(f"{n:10.2f}" for pair in pairs for n in pair), remark, sep="")
        for title, (own, other) in zip(TITLES, pairs, strict=True):
            ratios[title][case.name] = own / other
    for title in TITLES:
        summarize(f"{title} over onnx2tf's", ratios[title])


if __name__ == "__main__":
    main()
