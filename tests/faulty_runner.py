"""A `--runner` program: onnxruntime with a fault. It takes `right`, `hang`, `crash` or an op type.

With an op type, that op is computed as Neg.
"""

import json
import os
import sys
import time

import numpy as np
import onnx
import onnxruntime


def serve(fault, job):
    if fault == "hang":
        with open("runner.pid", "w") as file:
            file.write(str(os.getpid()))
        time.sleep(600)
    if fault == "crash":
        os._exit(7)
    model = onnx.load(job["model"])
    for node in model.graph.node:
        if node.op_type == fault:
            node.op_type = "Neg"
    feeds = {entry["name"]: np.load(entry["path"]) for entry in job["inputs"]}
    session = onnxruntime.InferenceSession(model.SerializeToString())
    results = session.run([entry["name"] for entry in job["outputs"]], feeds)
    for index, result in enumerate(results):
        np.save(os.path.join(job["out_dir"], f"{index}.npy"), result)


if __name__ == "__main__":
    for line in sys.stdin:
        serve(sys.argv[1], json.loads(line))
        print(json.dumps({"ok": True}), flush=True)
