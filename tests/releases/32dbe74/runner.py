"""A runner for version 1 of the protocol. It computes Relu wrongly if it is told to."""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

for line in sys.stdin:
    job = json.loads(line)
    model = onnx.load(job["model"])
    for node in model.graph.node:
        if node.op_type == "Relu" and sys.argv[1:] == ["wrong"]:
            node.op_type = "Neg"
    feeds = {entry["name"]: np.load(entry["path"]) for entry in job["inputs"]}
    session = onnxruntime.InferenceSession(model.SerializeToString())
    results = session.run([entry["name"] for entry in job["outputs"]], feeds)
    for index, (entry, result) in enumerate(zip(job["outputs"], results, strict=True)):
        np.save(Path(job["out_dir"], f"{index}.npy"), result.reshape(entry["shape"]))
    print(json.dumps({"ok": True}), flush=True)
