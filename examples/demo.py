"""Shows a small model on the real OpenCV, before and after onnxc: `python demo.py FOLDER`.

The first run installs that OpenCV release into onnxc's cache.
"""

import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from models import upscaler

from onnxc.cli import main as onnxc
from onnxc.runtimes.compare import difference
from onnxc.runtimes.environments import find_runtime
from onnxc.runtimes.process import Runner, RuntimeFailure

RELEASE = "4.14.0"


def verdict(opencv: Runner, model: Path, image: np.ndarray, want: np.ndarray) -> str:
    try:
        (got,) = opencv.run(model, {"image": image}, {"enlarged": want.shape})
    except RuntimeFailure as failure:
        return f"REJECTED: {' '.join(str(failure).split()).rpartition('error: ')[2]}"
    found = difference(got, want)
    return f"{'right' if found.within_tolerance else 'WRONG, with no error'}: {found.description}"


def main(folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    source, result = folder / "upscaler.onnx", folder / "upscaler.opencv.onnx"
    onnx.save(upscaler(), source)
    image = np.random.default_rng(0).random((1, 3, 16, 16), np.float32)
    (want,) = onnxruntime.InferenceSession(source).run(None, {"image": image})

    print(f"Looking for OpenCV {RELEASE}; the first run installs it.", flush=True)
    runtime = find_runtime("opencv-dnn", RELEASE, install=True)
    assert runtime is not None
    with Runner(runtime.command) as opencv:
        print(f"\nBefore: {source.name} on OpenCV is {verdict(opencv, source, image, want)}")
        arguments = [f"--target=opencv-dnn@{RELEASE}", str(source), "-o", str(result)]
        print("\n$ onnxc", *arguments, flush=True)
        if code := onnxc(arguments):
            return code
        print(f"\nAfter: {result.name} on OpenCV is {verdict(opencv, result, image, want)}")
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else "build/example")))
