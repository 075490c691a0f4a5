"""Ops have definitions, which IR text, the builder, plugins and xDSL's own tools all go by."""

import subprocess
import sys
from io import StringIO

import pytest
from support import check, ints, normal, single
from xdsl.printer import Printer
from xdsl.transforms.common_subexpression_elimination import cse
from xdsl.transforms.dead_code_elimination import dce

from onnxc import InputError
from onnxc.dialects import conditions as c
from onnxc.dialects.onnx import F32, Builder, tensor
from onnxc.dialects.onnx.ir import walk
from onnxc.dialects.onnx.ops import defined, kinds
from onnxc.dialects.registry import targets
from onnxc.dialects.target import Target
from onnxc.passes import BUILT_IN_REWRITES
from onnxc.passes.driver.session import Session
from onnxc.pipelines.ir_text import parse_ir, print_ir

WHOLE = """
%x = onnx.Input() {name = "x"} : f32[n, 4]
%c = onnx.Input() {name = "c"} : bool[]
%w = onnx.Constant() {value = dense<f32[4], [1.0, 2.0, -0.0, nan]>} : f32[4]
%a = onnx.LeakyRelu(%x) {alpha = 0.5} : f32[n, 4]
%l = onnx.Loop(none, %c, %a) ({
  %trip = onnx.Input() : i64[]
  %going = onnx.Input() : bool[]
  %carried = onnx.Input() : f32[n, 4]
  %sum = onnx.Add(%carried, %w) : f32[n, 4]
  onnx.Output(%going)
  onnx.Output(%sum)
}) : f32[n, 4]
onnx.Output(%l) {name = "y"}
"""


def parsed(text):
    return parse_ir(Session(), text)


def between_edges(lines, last="%y"):
    return (
        f'%x = onnx.Input() {{name = "x"}} : f32[2, 4]\n{lines}\nonnx.Output({last}) {{name = "y"}}'
    )


def kinds_in(module):
    return [op.kind for op in walk(module.body.block)]


@pytest.mark.parametrize(
    ("op", "complaint"),
    [
        ("onnx.Relu(%x) {alhpa = 3}", "no attribute 'alhpa'"),
        ("onnx.Elu(%x) {alhpa = 3}", "did you mean 'alpha'"),
        ('onnx.Elu(%x) {alpha = "big"}', "'alpha' must be a number"),
        ('onnx.Gelu(%x) {approximate = "cubic"}', "must be one of none, tanh"),
        ("onnx.Transpose(%x)", "needs the attribute 'perm'"),
        ("onnx.Relu(%x, %x)", "1 operands at most"),
        ("onnx.Add(%x)", "needs its operand 'B'"),
    ],
)
def test_a_slip_in_ir_text_is_named(op, complaint):
    with pytest.raises(InputError, match=complaint) as raised:
        parsed(between_edges(f"%y = {op} : f32[2, 4]"))
    assert raised.value.exit_code == 2


def test_defaults_are_written_out():
    assert "alpha = 1.0" in print_ir(parsed(between_edges("%y = onnx.Elu(%x) : f32[2, 4]")))
    with Builder() as b:
        x = b.add("Input", (), {}, (tensor(F32, (2,)),)).result
        assert b.op("Elu", x).op.attrs == {"alpha": 1.0}
        with pytest.raises(InputError, match="alhpa"):
            b.op("Elu", x, alhpa=1.0)


def test_every_op_is_defined_and_every_built_in_names_only_what_is():
    assert [defined(kind).kind for kind in kinds()] == kinds()
    for declared in (*targets(), *BUILT_IN_REWRITES):
        declared.check_names()


def test_a_form_with_a_slip_fails_at_once():
    target = Target("slips", opset=13)
    with pytest.raises(InputError, match="no op 'Rleu'. Did you mean 'Relu'"):
        target.form("Rleu")
    with pytest.raises(InputError, match="no attribute 'gruop'"):
        target.form("Conv", when=c.attribute("gruop", 1))


@pytest.mark.parametrize(
    ("declaration", "complaint"),
    [
        ('@lowering("Elu")\ndef slip(b, x, *, alhpa): ...', "no attribute 'alhpa'"),
        ('@lowering("Elu")\ndef slip(b, x): ...', "does not take the attribute 'alpha'"),
        ('@lowering("Relu", needs="Mxa")\ndef slip(b, x): ...', "no op 'Mxa'"),
        ('@lowering("chip.Never")\ndef slip(b, x): ...', "no op 'chip.Never'"),
    ],
)
def test_a_lowering_with_a_slip_fails_as_its_plugin_loads(folder, declaration, complaint):
    (folder / "slip.py").write_text(f"from onnxc.extend import lowering\n{declaration}\n")
    words = [sys.executable, "-m", "onnxc", "--plugin", "slip.py", "--list-targets"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 2 and complaint in done.stderr


@pytest.mark.parametrize(
    ("before", "after"),
    [("alpha = 0.5", "alpha = 0.25"), ("-0.0", "0.0"), ("f32[n, 4]", "f32[m, 4]")],
)
def test_structural_equivalence_sees_attributes_and_types(before, after):
    assert parsed(WHOLE).is_structurally_equivalent(parsed(WHOLE))
    assert not parsed(WHOLE).is_structurally_equivalent(parsed(WHOLE.replace(before, after)))


def test_a_clone_is_equivalent_and_apart():
    module = parsed(WHOLE)
    clone = module.clone()
    assert clone.is_structurally_equivalent(module) and print_ir(clone) == print_ir(module)
    assert not {x.op for op in walk(clone.body.block) for x in op.values} & {*module.walk()}


def test_the_generic_syntax_is_read_back():
    module, text = parsed(WHOLE), StringIO()
    Printer(text, print_generic_format=True).print_op(module)
    assert '"onnx.LeakyRelu"' in text.getvalue()
    assert print_ir(parsed(text.getvalue())) == print_ir(module)


def test_dead_code_removal_keeps_the_edges():
    module = parsed(between_edges("%y = onnx.RandomNormalLike(%x) : f32[2, 4]", last="%x"))
    dce(module)
    assert kinds_in(module) == ["Input", "Output"]
    dce(whole := parsed(WHOLE))
    assert whole.is_structurally_equivalent(parsed(WHOLE))


@pytest.mark.parametrize(
    ("one", "other", "left"),
    [
        ("Elu(%x)", "Elu(%x)", 1),
        ("Elu(%x)", "Elu(%x) {alpha = 2.0}", 2),
        ("RandomNormalLike(%x)", "RandomNormalLike(%x)", 2),
    ],
)
def test_only_true_twins_are_merged(one, other, left):
    pair = f"%a = onnx.{one} : f32[2, 4]\n%b = onnx.{other} : f32[2, 4]\n"
    cse(module := parsed(between_edges(pair + "%y = onnx.Add(%a, %b) : f32[2, 4]")))
    assert kinds_in(module).count(one.partition("(")[0]) == left


X, ROW = normal(2, 3, 4), normal(3)


@pytest.mark.parametrize(
    ("node", "want"),
    [
        (single("Add", (2, 3, 4), ROW, opset=6, broadcast=1, axis=1), X + ROW[:, None]),
        (single("PRelu", (2, 3, 4), ROW, opset=6), X * (X > 0) + X * (X < 0) * ROW[:, None]),
        (single("Relu", (2, 3, 4), opset=1, consumed_inputs=[0]), X * (X > 0)),
        (single("Reshape", (2, 3, 4), opset=4, shape=[6, -1]), X.reshape(6, 4)),
        (single("Tile", (2, 3, 4), ints(2), ints(0), opset=5), X[[0, 1, 0, 1]]),
        (single("Dropout", (2, 3, 4), opset=6, is_test=1), X),
    ],
)
def test_an_op_of_an_early_opset_has_the_one_meaning(node, want):
    check("onnx@13", *node, want=[want])
