"""Time and peak memory of the whole `onnxc --no-verify` process, beside onnxsim and onnxslim."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import cases
import numpy as np
import onnx
from onnx import helper, numpy_helper
from timing import WORK

RUNS = 3
# The measured command is a child of this small process: a child inherits its parent's peak.
_MEASURER = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
    "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
)


class Cost(NamedTuple):
    seconds: float  # of CPU time, which other work on the machine disturbs least
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.megabytes:6.0f} MB"


def measured(*command: object, runs: int = RUNS) -> Cost:
    words = [sys.executable, "-c", _MEASURER, *map(str, command)]
    printed = [subprocess.check_output(words, text=True).split() for _ in range(runs)]
    return Cost(*(min(map(float, column)) for column in zip(*printed, strict=True)))


def onnxc(target: str, model: Path, shapes: list[str], runs: int = RUNS) -> Cost:
    pins = [word for shape in shapes for word in ("--input-shape", shape)]
    output = WORK / "result.onnx"
    return measured(
        "onnxc", f"--target={target}", model, "-o", output, "--no-verify", *pins, runs=runs
    )


def against_peers(target: str, chosen: list[cases.Case]) -> None:
    flags = {"onnxsim": "--overwrite-input-shape", "onnxslim": "--input-shapes"}
    if missing := [peer for peer in flags if not shutil.which(peer)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    print(f"{'':24}{'onnxc':>19}" + "".join(f"{peer:>19}" for peer in flags))
    times, peaks = [], []
    for case in chosen:
        shapes = cases.pins(case.shapes)
        ours = onnxc(target, case.model, shapes)
        peers = [
            measured(p, case.model, WORK / "peer.onnx", flag, *shapes) for p, flag in flags.items()
        ]
        print(f"{case.name:24}{ours}" + "".join(map(str, peers)), flush=True)
        times.append(ours.seconds / min(peer.seconds for peer in peers))
        peaks.append(ours.megabytes / min(peer.megabytes for peer in peers))
    print(
        f"Over the best peer: time {geometric_mean(times):.2f}, memory {geometric_mean(peaks):.2f}"
    )


def layers(count: int, width: int) -> Path:
    """`count` nodes: MatMul, Add, Relu, Mul, over and over. Weights are external data."""
    numbers, nodes, weights = np.random.default_rng(0), [], []
    for i in range(count):
        kind, shape = (
            ("MatMul", (width, width)),
            ("Add", (width,)),
            ("Relu", ()),
            ("Mul", (width,)),
        )[i % 4]
        nodes.append(helper.make_node(kind, [f"v{i}", f"w{i}"][: 1 + bool(shape)], [f"v{i + 1}"]))
        if shape:
            weights.append(numpy_helper.from_array(numbers.random(shape, np.float32), f"w{i}"))
    x, y = (helper.make_tensor_value_info(f"v{i}", 1, (1, 2, width)) for i in (0, count))
    model = helper.make_model(
        helper.make_graph(nodes, "layers", [x], [y]), opset_imports=[helper.make_opsetid("", 17)]
    )
    with open(WORK / "layers.data", "wb") as data:
        for weight in weights:
            if len(weight.raw_data) > 1024:
                onnx.external_data_helper.set_external_data(
                    weight, "layers.data", data.tell(), len(weight.raw_data)
                )
                data.write(weight.raw_data)
                weight.ClearField("raw_data")
            model.graph.initializer.append(weight)
    onnx.save(model, path := WORK / "layers.onnx")
    return path


def scaling(target: str) -> None:
    for title, used_target, sizes in (
        ("5,000 and 50,000 nodes", target, ((5_000, 8), (50_000, 8))),
        ("64 and 640 MB of weights", target, ((16, 2048), (160, 2048))),
        ("2.5 GB of weights, for onnx@17", "onnx@17", ((160, 4096),)),
    ):
        print(
            f"{title:32}",
            *(onnxc(used_target, layers(*size), [], runs=1) for size in sizes),
            flush=True,
        )
    for path in (*WORK.glob("layers.*"), *WORK.glob("result.onnx*")):
        os.remove(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help=cases.from_paths.__doc__)
    parser.add_argument("--target", default="opencv-dnn@4.14.0")
    arguments = parser.parse_args()
    against_peers(arguments.target, [*cases.from_paths(arguments.paths)])
    scaling(arguments.target)


if __name__ == "__main__":
    main()
