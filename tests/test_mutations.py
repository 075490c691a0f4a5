"""Whatever is done to a valid model, IR text or pipeline, the outcome is a result or a refusal."""

import os
import random
import re
from contextlib import suppress
from functools import cache

import onnx
from hypothesis import given, settings
from hypothesis import strategies as st
from random_graphs import random_graph

import onnxc
from onnxc.dialects.registry import targets
from onnxc.monitor import Monitor
from onnxc.passes.driver.session import Session
from onnxc.pipelines.ir_text import parse_ir, print_ir
from onnxc.pipelines.pipeline import build_pipeline, run_passes

EXAMPLES = int(os.environ.get("ONNXC_MUTATIONS", 200))
seeded = settings(max_examples=EXAMPLES, derandomize=True, database=None, deadline=None)
randoms = st.integers(0, 2**32).map(random.Random)

NUMBERS = (-(2**63), -7, -2, -1, 0, 1, 2, 3, 5, 64, 2**31, 2**63 - 1)
OP_TYPES = sorted({schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain})
PIPELINE = (
    "builtin.module(canonicalize,raise-idioms),lower{target='onnx@13'},"
    "legalize-for-opencv{release=4.10.0} # end"
)


@cache
def model_bytes(seed):
    return random_graph(random.Random(seed))[0].SerializeToString()


@cache
def ir_text(seed):
    model = onnx.load_from_string(model_bytes(seed))
    return onnxc.compile(model, "onnx@21", pipeline="", verify=False).ir()


def any_target(rng):
    target = rng.choice(targets())
    return f"{target.name}@{rng.choice(target.releases)}" if target.releases else target.name


def mutate_field(rng, message):
    """Descends to a random field, and changes, repeats or removes it."""
    if not (fields := message.ListFields()):
        return
    field, value = rng.choice(fields)
    repeated = hasattr(value, "append")
    if rng.random() < 0.1:
        message.ClearField(field.name)
    elif repeated and rng.random() < 0.3:
        value.append(rng.choice(value)) if rng.random() < 0.5 else value.pop(
            rng.randrange(len(value))
        )
    elif field.message_type is not None:
        mutate_field(rng, rng.choice(value) if repeated else value)
    else:
        place = rng.randrange(len(value)) if repeated else None
        changed = other_value(rng, field.name, value[place] if repeated else value)
        with suppress(ValueError):  # out of the field's range
            value.__setitem__(place, changed) if repeated else setattr(message, field.name, changed)


def other_value(rng, name, value):
    if isinstance(value, bytes):
        place = rng.randrange(len(value) + 1)
        return value[:place] + rng.randbytes(1) + value[place + 1 :]
    if isinstance(value, str):
        return rng.choice(OP_TYPES if name == "op_type" else ["", *(f"n{i}" for i in range(9))])
    return rng.choice(NUMBERS if isinstance(value, int) else (0.0, -1.0, 1e38, float("nan")))


def mutated_text(rng, text):
    tokens = re.findall(r"[\w.%@-]+|\s+|.", text)
    for _ in range(rng.randint(1, 2)):
        place = rng.randrange(len(tokens))
        alike = [token for token in tokens if token[:1].isalpha() == tokens[place][:1].isalpha()]
        tokens[place] = rng.choice(["", str(rng.choice(NUMBERS)), *rng.choices(alike, k=4), "é\0"])
    return "".join(tokens)


def compile_and_check(model, target):
    with suppress(onnxc.OnnxcError):
        assert onnxc.compile(model, target, verify=False).size > 0
    with suppress(onnxc.OnnxcError):
        onnxc.check(model, target, verify=False)


@seeded
@given(randoms)
def test_mutated_models(rng):
    model = onnx.load_from_string(model_bytes(rng.randrange(40)))
    graph = model.graph
    for _ in range(rng.randint(1, 2)):
        mutate_field(rng, rng.choice([model, graph, *graph.node, *graph.initializer, *graph.input]))
    compile_and_check(model, any_target(rng))


@seeded
@given(randoms)
def test_mutated_files(tmp_path_factory, rng):
    content = bytearray(model_bytes(rng.randrange(40)))
    content[rng.randrange(min(len(content), 600))] = rng.randrange(256)
    (path := tmp_path_factory.getbasetemp() / "mutant.onnx").unlink(missing_ok=True)
    path.write_bytes(content)
    compile_and_check(path, any_target(rng))


@seeded
@given(randoms)
def test_mutated_ir(rng):
    text, session = mutated_text(rng, ir_text(rng.randrange(20))), Session()
    with suppress(onnxc.OnnxcError):
        module = parse_ir(session, text)
        run_passes(build_pipeline("canonicalize,legalize-for-opencv"), session, module, Monitor())
        assert print_ir(module).startswith("builtin.module")


@seeded
@given(randoms)
def test_mutated_pipelines(rng):
    model = onnx.load_from_string(model_bytes(0))
    with suppress(onnxc.OnnxcError):
        onnxc.compile(model, pipeline=mutated_text(rng, PIPELINE), verify=False)


def test_an_input_that_is_listed_twice_is_one_input():
    model = onnx.load_from_string(model_bytes(0))
    names = [value.name for value in model.graph.input]
    model.graph.input.add().CopyFrom(model.graph.input[0])
    assert [x.name for x in onnxc.compile(model, "onnx@17").model.graph.input] == names
