"""Import tells a damaged model, which is the user's to mend, from a bug of its own."""

from contextlib import suppress

import numpy as np
import pytest
from commands import classifier, onnxc, saved
from lit_cases import LIT_TESTS, cases_in
from node_mutants import node_mutants
from support import check, ints, normal, parse, single
from test_onnxruntime_ops import CASES as FUSED

from onnxc import InputError, OnnxcError, compile
from onnxc.dialects.onnx.ir import walk
from onnxc.emitting.model import emit_standard
from onnxc.files.reader import load_model
from onnxc.importing.model import import_model
from onnxc.importing.source_node import IMPORTERS

IMAGE = (1, 4, 4, 4)
PAIR = "s = SequenceConstruct(x, x)"
RELU = "g (float[2,3] a) => (float[2,3] r) { r = Relu(a) }"


def graph(nodes):
    text = f"g (float[2,3] x) => (float[2,3] y) {{ {nodes} }}"
    return parse(text, one=np.int64(1), on=np.bool_(True))


# Nodes that no lit case has, since import leaves none of them in the IR.
IMPORTED_AWAY = [
    single("ConstantOfShape", ints(2, 2))[0],
    single("EyeLike", (3, 3))[0],
    single("Range", *np.float32([0, 4, 1]))[0],
    single("Split", IMAGE, ints(1, 3), axis=1, results=2)[0],
    single("Upsample", IMAGE, np.float32([1, 1, 2, 2]), opset=9)[0],
    single("SpaceToBatchND", IMAGE, ints(2, 2), np.zeros((2, 2), np.int64))[0],
    graph(f"{PAIR} y = SequenceAt(s, one)"),
    graph(f"{PAIR} y = ConcatFromSequence<axis = 0>(s)"),
    graph(f"{PAIR} y = SequenceMap<body = {RELU}>(s)"),
    graph("y = SplitToSequence(x, one)"),
    graph(
        """y = If<then_branch = t () => (float[2,3] a) { a = Relu(x) },
                  else_branch = e () => (float[2,3] b) { b = Neg(x) }>(on)"""
    ),
    graph(
        """y = Loop<body = t (int64 i, bool go, float[2,3] v) => (bool more, float[2,3] a) {
            more = Identity(go)  a = Relu(v) }>(one, on, x)"""
    ),
    graph(f"y = Scan<num_scan_inputs = 1, body = {RELU}>(x)"),
]


def one_model_of_each_op():
    models = {}
    for path in sorted((LIT_TESTS / "lowerings").glob("*.mlir")):
        for case in cases_in(path):
            block = case.before().body.block
            kind = [op.kind for op in walk(block) if op.kind != "Output"][-1]
            if kind not in models and case.outcome == "fires" and "." not in kind:
                models[kind] = emit_standard(block, int(case.attributes.get("opset", 21)))
    return [model.to_proto() for model in models.values()]


@pytest.mark.parametrize(
    "models",
    [one_model_of_each_op, lambda: IMPORTED_AWAY, lambda: [model for model, _ in FUSED]],
    ids=["lowered", "imported away", "fused"],
)
def test_a_damaged_node_is_imported_or_refused(models):
    bugs = []
    for model in models():
        for change, mutant in node_mutants(model):
            try:
                with suppress(OnnxcError):
                    import_model(load_model(mutant))
            except Exception as bug:
                bugs.append(f"{model.graph.node[-1].op_type}, {change}: {bug!r}")
    assert not bugs


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        (single("LeakyRelu", IMAGE, alpha="steep"), "'alpha' must be of type FLOAT"),
        (single("Transpose", IMAGE, perm=1), "'perm' must be of type INTS"),
        (single("Relu", IMAGE, alpha=1.0), "has no attribute 'alpha'"),
        (single("MaxPool", IMAGE), "lacks the attribute 'kernel_shape'"),
        (single("Cast", IMAGE, to=999), "'to' names no element type"),
        (single("DepthToSpace", IMAGE, blocksize=0), "'blocksize' must be positive"),
        (single("Add", IMAGE), "lacks operand 2"),
        (single("Where", None, IMAGE, IMAGE), "lacks operand 1"),
        (single("Relu", IMAGE, IMAGE), "too many operands"),
        (single("Reshape", IMAGE, normal(2)), "operand 2 must hold integers"),
        (single("DepthToSpace", (4, 4), blocksize=2), "operand 1 must have rank 4"),
        (single("FlowWarp", IMAGE), "'flow'"),
        (single("MultiHeadAttention", *[(1, 2, 4)] * 3, domain="com.microsoft"), "'num_heads'"),
    ],
)
def test_an_invalid_node_gets_its_cause(case, cause):
    model, _ = case
    with pytest.raises(InputError, match=f"{model.graph.name} 'y0' is invalid: .*{cause}"):
        compile(model, "onnx", verify=False)


def test_the_spelling_of_another_opset_is_read():
    old, feeds = single("Unsqueeze", (2, 3), opset=11, axes=[0])
    old.opset_import[0].version = 13
    check("onnx@13", old, feeds, want=[feeds["x0"][None]])


def test_a_misnamed_space_to_batch_needs_no_blocksize():
    operands = IMAGE, ints(2, 2), np.zeros((2, 2), np.int64)
    misnamed, named = (
        compile(single(op_type, *operands)[0], "onnx", verify=False).model.graph.node
        for op_type in ("SpaceToDepth", "SpaceToBatchND")
    )
    assert [node.op_type for node in misnamed] == [node.op_type for node in named] != []


def test_sequence_map():
    nodes = f"{PAIR} t = SequenceMap<body = {RELU}>(s) y = ConcatFromSequence<axis = 0>(t)"
    check("onnx@13", graph(nodes))


@pytest.mark.usefixtures("folder")
def test_a_bug_of_an_importer_is_not_blamed_on_the_model(monkeypatch):
    monkeypatch.setitem(IMPORTERS, ("", "Relu"), lambda b, node: node.x.no_such_member)
    with pytest.raises(AttributeError, match="the code that imports Relu 'relu'"):
        compile(classifier(), "onnx", verify=False)
    done = onnxc("--target=onnx", saved(classifier()), "-o", "out.onnx")
    assert done.code == 1 and "a bug in onnxc" in done.err and "Relu 'relu'" in done.err
