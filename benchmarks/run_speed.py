"""How fast compiled models run on OpenCV, beside the source on OpenCV and on onnxruntime."""

import argparse
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import cases
import numpy as np
import onnx

import onnxc
from onnxc.importing.graph_inputs import live_inputs
from onnxc.runtimes.compare import difference
from onnxc.runtimes.environments import find_runtime

WORK = Path("build/bench")
TIMER = Path(__file__).with_name("timer.py")


@dataclass(frozen=True)
class Timing:
    seconds: float
    outputs: list[np.ndarray]

    def agrees_with(self, other: "Timing") -> bool:
        pairs = zip(self.outputs, other.outputs, strict=True)
        return all(difference(*pair).within_tolerance for pair in pairs)


def timed(python: str, runtime: str, model: Path, case: cases.Case) -> Timing | None:
    """None where the runtime does not load or run the model."""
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
    return Timing(float(done.stdout.split()[-1]), list(np.load(files[2]).values()))


def summarize(title: str, ratios: dict[str, float]) -> None:
    if ratios:
        worst = ", ".join(
            f"{n} {ratios[n]:.2f}" for n in sorted(ratios, key=ratios.__getitem__)[:-4:-1]
        )
        print(f"{title}: {geometric_mean(ratios.values()):.2f} over {len(ratios)}; worst: {worst}")


def measure(release: str, references: list[tuple[cases.Case, Timing]]) -> None:
    runtime = find_runtime("opencv-dnn", release, install=True)
    assert runtime is not None
    python, result = runtime.command[0], WORK / "result.onnx"
    against_source, against_reference, growth = {}, {}, {}
    print(f"\nOpenCV {release:22} onnxruntime    source    result  (ms)")
    for case, reference in references:
        try:
            onnxc.compile(
                case.model,
                f"opencv-dnn@{release}",
                output=result,
                input_shapes=case.shapes,
                verify=False,
            )
        except onnxc.LegalizationError:
            print(f"{case.name:30}refused")
            continue
        source, compiled = (timed(python, "opencv", model, case) for model in (case.model, result))
        if compiled is None or not compiled.agrees_with(reference):
            print(f"{case.name:30}THE RESULT IS WRONG OR DOES NOT RUN")
            continue
        if source is not None and source.agrees_with(reference):
            against_source[case.name] = compiled.seconds / source.seconds
            alone = f"{source.seconds * 1e3:10.2f}"
        else:
            against_reference[case.name], alone = compiled.seconds / reference.seconds, f"{'-':>10}"
        growth[case.name] = result.stat().st_size / case.model.stat().st_size
        print(
            f"{case.name:30}{reference.seconds * 1e3:11.2f}{alone}{compiled.seconds * 1e3:10.2f}",
            flush=True,
        )
    summarize("Result over source, where OpenCV runs the source", against_source)
    summarize("Result over onnxruntime, where it does not", against_reference)
    summarize("File size over the source's", growth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help=cases.from_paths.__doc__)
    parser.add_argument("--releases", default="4.14.0,4.5.4")
    arguments = parser.parse_args()
    chosen = [*cases.built_in(WORK), *cases.from_paths(arguments.paths)]
    timings = [(case, timed(sys.executable, "onnxruntime", case.model, case)) for case in chosen]
    for release in arguments.releases.split(","):
        measure(release, [(case, timing) for case, timing in timings if timing is not None])


if __name__ == "__main__":
    main()
