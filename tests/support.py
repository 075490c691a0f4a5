"""Builds small models, compiles them, and compares the real runtimes with onnxruntime."""

import atexit
import os
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import helper, numpy_helper

from onnxc.compilation import compile_loaded
from onnxc.dialects.core import CORE_PROFILE
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.registry import resolve
from onnxc.emitting.model import emit_standard
from onnxc.files.reader import load_model
from onnxc.importing.graph_inputs import live_inputs
from onnxc.importing.model import import_model
from onnxc.passes.apply_rewrite import ApplyRewrite
from onnxc.passes.driver.session import Session
from onnxc.pipelines.ir_text import print_ir
from onnxc.probing.bench import as_file, fitted
from onnxc.runtimes.compare import difference
from onnxc.runtimes.environments import find_runtime
from onnxc.runtimes.process import Runner
from onnxc.verification.counts import padded_shapes, unpadded

_RUNTIMES = {"tfl": "litert"}


def normal(*shape, seed=0):
    return np.asarray(np.random.default_rng([seed, *shape]).standard_normal(shape), np.float32)


def ints(*values):
    return np.array(values, np.int64)


def parse(text, opset=18, **weights):
    """A model from ONNX's text syntax. A weight is an array, or the shape of a seeded one."""
    version = max(helper.find_min_ir_version_for([helper.make_opsetid("", opset)]), 4)
    imports = f'"": {opset}' + ', "com.microsoft": 1' * ("com.microsoft" in text)
    model = onnx.parser.parse_model(f"<ir_version: {version}, opset_import: [{imports}]>{text}")
    for seed, (name, weight) in enumerate(weights.items(), 100):
        array = normal(*weight, seed=seed) if isinstance(weight, tuple) else np.asarray(weight)
        model.graph.initializer.append(numpy_helper.from_array(array, name))
    return model


class Live:
    """An operand of `single` that is a graph input with these values."""

    def __init__(self, array):
        self.array = np.asarray(array)


def single(op_type, *operands, opset=18, results=1, domain="", **attrs):
    """A model of one node, and its feeds. An operand is a shape (a seeded float input), a `Live`,
    an array (a constant), or None."""
    names = ["" if operand is None else f"x{i}" for i, operand in enumerate(operands)]
    feeds, weights = {}, []
    for seed, (name, operand) in enumerate(zip(names, operands, strict=True)):
        if isinstance(operand, tuple | Live):
            feeds[name] = (
                operand.array if isinstance(operand, Live) else normal(*operand, seed=seed)
            )
        elif operand is not None:
            weights.append(numpy_helper.from_array(np.asarray(operand), name))
    node = helper.make_node(
        op_type, names, [f"y{i}" for i in range(results)], domain=domain, **attrs
    )
    inputs = [
        helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
        for name, x in feeds.items()
    ]
    outputs = [helper.make_empty_tensor_value_info(name) for name in node.output]
    opsets = [helper.make_opsetid("", opset)]
    version = max(helper.find_min_ir_version_for(opsets, ignore_unknown=True), 4)
    opsets += [helper.make_opsetid(domain, 1)] * bool(domain)
    graph = helper.make_graph([node], op_type, inputs, outputs, weights)
    return helper.make_model(graph, opset_imports=opsets, ir_version=version), feeds


def seeded_feeds(model, free=3):
    """Floats are normal; integers and booleans are 0 or 1. Each free size is `free`."""
    feeds = {}
    for seed, value in enumerate(live_inputs(model.graph)):
        tensor = value.type.tensor_type
        dtype = helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        x = normal(*(dim.dim_value or free for dim in tensor.shape.dim), seed=seed)
        feeds[value.name] = np.asarray(x if dtype.kind == "f" else x > 0, dtype)
    return feeds


def session_of(model):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def on_onnxruntime(model, feeds):
    return session_of(model).run(None, feeds)


def assert_close(got, want):
    assert len(got) == len(want)
    for index, pair in enumerate(zip(got, want, strict=True)):
        found = difference(*pair)
        assert found.within_tolerance, f"output {index}: {found.description}"


def compiled(target, model, **options):
    """`target` is as `--target` takes it, or `core`."""
    profile = CORE_PROFILE if target == "core" else resolve(target)
    if target == "core":
        options.setdefault("pipeline", "canonicalize,raise-idioms,lower,clean-up")
    return compile_loaded(load_model(model), profile, **options)


def kinds(compilation):
    """The ops of a result, in order, without inputs, outputs and constants."""
    ops = walk(compilation.module.body.block)
    return [op.kind for op in ops if op.kind not in ("Input", "Output", "Constant")]


@cache
def runner(target):
    """The real runtime, installed on first use. Barracuda is in no registry, so it may skip.

    Its backend may follow the release, as in `barracuda@3.0.0/Compute`.
    """
    name, _, release = target.partition("@")
    if name == "barracuda":
        variable = f"BARRACUDA_WORKER_{release[0]}"
        if variable not in os.environ:
            pytest.skip(f"{variable} is not set")
        backend = release.partition("/")[2]
        command = ["env", f"BARRACUDA_BACKEND={backend}"] * bool(backend) + [os.environ[variable]]
    else:
        command = find_runtime(_RUNTIMES.get(name, name), release or None, install=True).command
    started = Runner(command, timeout=300)
    atexit.register(started.close)
    return started


def run(target, result, feeds, shapes, again=False):
    """Runs a ModelProto or an EmittedModel on the target's runtime. `shapes` are its outputs'.

    `again` runs the model that is loaded already.
    """
    file = as_file(result)
    feeds = fitted(file.outline, [*feeds.values()])
    if target.partition("@")[0] in ("core", "onnx", "onnxruntime"):
        return on_onnxruntime(file.outline, feeds)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "model.onnx")).write_bytes(file.content)
        names = [value.name for value in file.outline.graph.output]
        return runner(target).run(path, feeds, dict(zip(names, shapes, strict=True)), again)


def results_of(target, compilation, feeds, want, again=False):
    """Runs a compilation, and cuts each padded output to its count. `want` gives the shapes."""
    padded, types = (
        compilation.session.padded,
        (x.type for x in compilation.source_signature.inputs),
    )
    shapes = zip(types, feeds.values(), strict=False)
    sizes = {str(d): n for t, x in shapes for d, n in zip(t.shape, x.shape, strict=False)}
    model = compilation.model
    return unpadded(
        run(target, model, feeds, padded_shapes(want, padded, sizes), again), padded, sizes
    )


def check(target, model, feeds=None, *, on=None, want=None, **options):
    """Compiles for `target`, and holds the result, run `on` a runtime (by default the target), to
    what onnxruntime makes of the source. Gives the compilation."""
    feeds = seeded_feeds(model) if feeds is None else feeds
    want = on_onnxruntime(model, feeds) if want is None else want
    compilation = compiled(target, model, **options)
    assert_close(results_of(on or target, compilation, feeds, want), want)
    return compilation


def check_runs(target, model, runs, *, on=None, **options):
    """As `check`, with the feeds of several runs on one loaded result."""
    compilation, reference = compiled(target, model, **options), session_of(model)
    for index, feeds in enumerate(runs):
        want = reference.run(None, feeds)
        assert_close(results_of(on or target, compilation, feeds, want, index > 0), want)
    return compilation


def check_rewrite(name, model, feeds=None, *, want=None, opset=21):
    """One rewrite alone must change the model, and keep what it computes."""
    feeds = seeded_feeds(model) if feeds is None else feeds
    session = Session()
    module = import_model(load_model(model), names=session.names)
    before = print_ir(module, weights=False)
    ApplyRewrite(name).apply(session, module)
    assert print_ir(module, weights=False) != before, f"{name} did not apply"
    got = on_onnxruntime(emit_standard(module.body.block, opset).to_proto(), feeds)
    assert_close(got, on_onnxruntime(model, feeds) if want is None else want)
    return module
