"""Holds every lowering of an op to onnxruntime, on seeded draws of its attributes."""

import numpy as np
from support import assert_close, on_onnxruntime

from onnxc.emitting.model import emit_standard
from onnxc.files.reader import load_model
from onnxc.importing.model import import_model
from onnxc.passes.apply_rewrite import ApplyRewrite
from onnxc.passes.driver.rewrite import REWRITES
from onnxc.passes.driver.session import Session
from onnxc.pipelines.ir_text import print_ir


def draw(rng, low, high, count):
    """`count` integers from `low` to `high`, both included."""
    return tuple(np.atleast_1d(rng.integers(low, np.add(high, 1), count)).tolist())


def pick(rng, *options):
    return options[rng.integers(len(options))]


def with_free_sizes(model, *axes):
    """Frees these axes of the first input."""
    for axis in axes:
        model.graph.input[0].type.tensor_type.shape.dim[axis].dim_param = f"size{axis}"
    return model


def check_each_lowering(model, feeds, want=None):
    """Of a one-node model. Those that apply must keep what it computes, and one must apply."""
    kind, applied = model.graph.node[0].op_type, []
    want = on_onnxruntime(model, feeds) if want is None else want
    for name, rewrite in REWRITES.items():
        if kind not in rewrite.kinds or rewrite.phase != "lower" or rewrite.dialect:
            continue
        session = Session()
        module = import_model(load_model(model), names=session.names)
        before = print_ir(module, weights=False)
        ApplyRewrite(name).apply(session, module)
        if print_ir(module, weights=False) != before:
            applied.append(name)
            try:
                got = on_onnxruntime(emit_standard(module.body.block, 21).to_proto(), feeds)
                assert [y.shape for y in got] == [y.shape for y in want]
                assert_close(got, want)
            except Exception as error:
                raise AssertionError(f"in {name}, of\n{before}") from error
    assert applied
