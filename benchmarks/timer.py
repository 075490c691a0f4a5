"""Times one model on one thread: `timer.py RUNTIME MODEL FEEDS.npz OUT.npz OUTPUT...`.

It runs in the runtime's own environment, on Python 3.8 or later. It prints the least seconds of CPU
time that a run took, which other work on the machine disturbs least.
"""

import sys
import time

import numpy as np

LEAST_RUNS, LEAST_SECONDS = 3, 0.25


def on_onnxruntime(model, feeds, outputs, optimized=True):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    if not optimized:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(model, options)
    return lambda: session.run(outputs, feeds)


def on_opencv(model, feeds, outputs):
    import cv2

    cv2.setNumThreads(1)
    net = cv2.dnn.readNetFromONNX(model)
    for name, value in feeds.items():
        value = value.astype(np.float32) if cv2.__version__.startswith("4.") else value
        feeds[name] = cv2.Mat(value, wrap_channels=False) if value.ndim == 3 else value

    def run():
        for name, value in feeds.items():
            net.setInput(value, name)
        return net.forward(outputs)

    return run


def on_litert(model, feeds, outputs):
    """Inputs and outputs go by position, and an input may be channels last."""
    from ai_edge_litert.interpreter import Interpreter

    net = Interpreter(model, num_threads=1)
    net.allocate_tensors()
    inputs = {}
    for port, x in zip(net.get_input_details(), feeds.values()):  # noqa: B905
        x = x if x.shape == tuple(port["shape"]) else np.moveaxis(x, 1, -1)
        inputs[port["index"]] = np.ascontiguousarray(x, port["dtype"])
    results = [port["index"] for port in net.get_output_details()]

    def run():
        for index, x in inputs.items():
            net.set_tensor(index, x)
        net.invoke()
        return [net.get_tensor(index) for index in results]

    return run


def main():
    runtime, model, feeds, results, *outputs = sys.argv[1:]
    load = {"onnxruntime": on_onnxruntime, "opencv": on_opencv, "litert": on_litert}[runtime]
    feeds = dict(np.load(feeds))
    run = load(model, feeds, outputs)
    # onnxruntime's optimizer swaps quantized ops for kernels that round another way.
    np.savez(results, *(load(model, feeds, outputs, False) if load is on_onnxruntime else run)())
    times = []
    while len(times) < LEAST_RUNS or sum(times) < LEAST_SECONDS:
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    print(min(times))


if __name__ == "__main__":
    main()
