"""A `--runner` program: onnxruntime with a fault. It takes `right`, `hang`, `crash` or an op type.

With an op type, that op is computed as Neg. A second argument is a Python expression for each
output, of its right value `y`, its `name`, the `feeds` and the `job`.
"""

import json
import os
import sys
import time

import numpy as np
import onnx
import onnxruntime


def serve(job, fault, formula="y"):
    if fault == "hang":
        with open("runner.pid", "a") as file:
            print(os.getpid(), file=file)
        time.sleep(600)
    if fault == "crash":
        os._exit(7)
    model = onnx.load(job["model"])
    for node in model.graph.node:
        if node.op_type == fault:
            node.op_type = "Neg"
    feeds = {entry["name"]: np.load(entry["path"]) for entry in job["inputs"]}
    session = onnxruntime.InferenceSession(model.SerializeToString())
    names = [entry["name"] for entry in job["outputs"]]
    for index, (name, y) in enumerate(zip(names, session.run(names, feeds), strict=True)):
        result = eval(formula, {"np": np, "y": y, "name": name, "feeds": feeds, "job": job})
        np.save(os.path.join(job["out_dir"], f"{index}.npy"), result)


if __name__ == "__main__":
    for line in sys.stdin:
        serve(json.loads(line), *sys.argv[1:])
        print(json.dumps({"ok": True}), flush=True)
