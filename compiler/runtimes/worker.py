"""Runs models on one runtime. A standalone script for Python 3.7 on: it imports nothing of onnxc.

    python worker.py RUNTIME            serves jobs
    python worker.py RUNTIME --version  replies {"ok": true, "version": "4.5.4"}

A job is one line of JSON on stdin:

    {"model": PATH, "inputs": [{"name": NAME, "path": NPY_FILE}],
     "outputs": [{"name": NAME, "shape": [...]}], "out_dir": PATH}

The worker saves the outputs as 0.npy, 1.npy, ... in out_dir. It then replies with one line on
stdout: {"ok": true}, or {"ok": false, "error": MESSAGE}.

With "again": true, the job runs on the model that the last one loaded. With "repeat": N, it runs N
more times on one thread, and the reply has the least CPU time of a run as "seconds".
"""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    Infer = Callable[[dict[str, Any], list[str]], list[Any]]

MEMORY_VARIABLE = "ONNXC_RUNTIME_MEMORY_GB"
XNNPACK_VARIABLE = "LITERT_XNNPACK"


def load_onnxruntime(model: str, timed: bool) -> Infer:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The reference is what the file says, not what onnxruntime would rewrite it to.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1 if timed else min(4, os.cpu_count() or 1)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return lambda feeds, names: session.run(names, feeds)


def load_opencv(model: str, timed: bool) -> Infer:
    import cv2
    import numpy

    cv2.setNumThreads(1 if timed else -1)
    network = cv2.dnn.readNetFromONNX(model)
    floats_only = int(cv2.__version__.split(".")[0]) < 5
    # Debian's build has the bindings alone, without the Python class that they look for.
    if hasattr(cv2, "_registerMatType") and not hasattr(cv2, "Mat"):
        cv2.Mat = type("Mat", (numpy.ndarray,), {})
        cv2._registerMatType(cv2.Mat)

    def infer(feeds: dict[str, Any], names: list[str]) -> list[Any]:
        for name, feed in feeds.items():
            blob = feed.astype("float32", copy=False) if floats_only else feed
            # The bindings take a bare rank-3 array for height, width and channels.
            if blob.ndim == 3 and hasattr(cv2, "Mat"):
                blob = blob.view(cv2.Mat)
                blob.wrap_channels = False
            network.setInput(blob, name)
        # The bindings give None for a tensor of no elements.
        return [numpy.empty(0, "float32") if y is None else y for y in network.forward(names)]

    return infer


@contextlib.contextmanager
def saved_model(model: str) -> Iterator[str]:
    import onnx
    import onnx_tf.backend

    with tempfile.TemporaryDirectory() as folder:
        onnx_tf.backend.prepare(onnx.load(model)).export_graph(folder)
        with open(os.path.join(folder, "saved_model.pb"), "rb") as file:
            needs_python = b"PyFunc" in file.read()
        if needs_python:  # it would pass here, where the callback exists, and fail once deployed
            raise RuntimeError("onnx-tf left a Python callback (PyFunc) in the SavedModel")
        yield folder


def called_by_name(function: Callable[..., Any]) -> Infer:
    def infer(feeds: dict[str, Any], names: list[str]) -> list[Any]:
        by_name = function(**feeds)
        return [by_name[name] for name in names]

    return infer


def load_tf(model: str, timed: bool) -> Infer:
    import tensorflow

    with saved_model(model) as folder:
        return called_by_name(tensorflow.saved_model.load(folder))


def load_tflite(model: str, timed: bool) -> Infer:
    import tensorflow

    with saved_model(model) as folder:
        converter = tensorflow.lite.TFLiteConverter.from_saved_model(folder)
        converter._experimental_disable_batchmatmul_unfold = True  # as the manual's script has it
        interpreter = tensorflow.lite.Interpreter(model_content=converter.convert())
    return called_by_name(interpreter.get_signature_runner())


def litert_package() -> Any:
    """LiteRT, or the package that it succeeds."""
    try:
        return importlib.import_module("ai_edge_litert")
    except ImportError:
        return importlib.import_module("tflite_runtime")


def load_litert(model: str, timed: bool) -> Infer:
    module = importlib.import_module(f"{litert_package().__name__}.interpreter")
    plain = os.environ.get(XNNPACK_VARIABLE) == "0"
    kernels = module.OpResolverType["BUILTIN_WITHOUT_DEFAULT_DELEGATES" if plain else "AUTO"]
    interpreter = module.Interpreter(model, num_threads=1, experimental_op_resolver_type=kernels)
    return called_by_name(interpreter.get_signature_runner())


# runtime -> (how to load a model, the module whose version is the runtime's)
RUNTIMES = {
    "litert": (load_litert, "ai_edge_litert"),
    "onnxruntime": (load_onnxruntime, "onnxruntime"),
    "opencv-dnn": (load_opencv, "cv2"),
    "tf": (load_tf, "onnx_tf"),
    "tflite": (load_tflite, "onnx_tf"),
}


def tell_version(runtime: str) -> dict[str, Any]:
    module = (
        litert_package() if runtime == "litert" else importlib.import_module(RUNTIMES[runtime][1])
    )
    if runtime == "opencv-dnn" and not hasattr(module, "dnn"):
        raise ImportError("this OpenCV was built without its dnn module")
    version = getattr(module, "__version__", None)
    return {"version": version or importlib.import_module("onnx_tf.version").version}


class Server:
    def __init__(self, runtime: str) -> None:
        self.load = RUNTIMES[runtime][0]
        self.infer: Infer | None = None

    def run_job(self, line: str) -> dict[str, Any]:
        import numpy

        job = json.loads(line)
        feeds = {entry["name"]: numpy.load(entry["path"]) for entry in job["inputs"]}
        names = [entry["name"] for entry in job["outputs"]]
        if self.infer is None or not job.get("again"):
            self.infer = None  # so that two models are never in memory at once
            self.infer = self.load(job["model"], "repeat" in job)
        for index, result in enumerate(self.infer(feeds, names)):
            if result is None:
                raise RuntimeError(f"the runtime gave no value for output {names[index]!r}")
            array = numpy.asarray(result)
            if array.dtype == object:  # strings, which .npy could otherwise hold only as a pickle
                array = array.astype(str)
            numpy.save(os.path.join(job["out_dir"], f"{index}.npy"), array, allow_pickle=False)
        times = []
        for _ in range(job.get("repeat", 0)):
            start = time.process_time()
            self.infer(feeds, names)
            times.append(time.process_time() - start)
        return {"seconds": min(times)} if times else {}


def reply_to(action: Callable[..., dict[str, Any]], *arguments: str) -> str:
    try:
        reply = {"ok": True, **action(*arguments)}
    except Exception as error:  # the runtimes share no narrower base class
        reply = {"ok": False, "error": f"{type(error).__name__}: {error}".strip()}
    return json.dumps(reply) + "\n"


def cap_memory() -> None:
    """A runtime that misreads a shape may ask for all the memory there is."""
    if sys.platform == "win32":
        return
    import resource

    try:
        cap = int(float(os.environ[MEMORY_VARIABLE]) * 2**30)
    except (KeyError, ValueError, OverflowError):
        cap = max(4 * 2**30, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2)
    for kind, limit in ((resource.RLIMIT_DATA, cap), (resource.RLIMIT_CORE, 0)):
        soft, hard = resource.getrlimit(kind)
        if soft == resource.RLIM_INFINITY or limit < soft:
            with contextlib.suppress(ValueError, OverflowError, OSError):  # macOS may refuse
                resource.setrlimit(kind, (limit, hard))


def exit_when_orphaned(parent: int) -> None:
    """A parent that is killed outright cannot stop a job that hangs."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def main(arguments: list[str]) -> None:
    if not arguments or arguments[0] not in RUNTIMES or arguments[1:] not in ([], ["--version"]):
        sys.exit(f"usage: worker.py {{{','.join(RUNTIMES)}}} [--version]")
    runtime = arguments[0]
    cap_memory()
    threading.Thread(target=exit_when_orphaned, args=(os.getppid(),), daemon=True).start()
    with os.fdopen(os.dup(1), "w", buffering=1) as replies:
        os.dup2(2, 1)  # keeps what native code prints out of the replies
        if arguments[1:]:
            replies.write(reply_to(tell_version, runtime))
            return
        server = Server(runtime)
        for line in sys.stdin:
            if line.strip():
                replies.write(reply_to(server.run_job, line))


if __name__ == "__main__":
    main(sys.argv[1:])
