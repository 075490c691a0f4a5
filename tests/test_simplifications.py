"""The canonicalization and raising patterns."""

import numpy as np
import pytest
from support import check, check_rewrite, ints, kinds, normal, parse
from sweeps import pick

from onnxc.dialects.onnx.ir import ops_in
from onnxc.files.reader import load_model
from onnxc.importing.model import import_model
from onnxc.passes.apply_rewrite import ApplyRewrite
from onnxc.passes.driver.rewrite import builder_for
from onnxc.passes.driver.session import Session

NUMBERS = {
    "zero": 0,
    "half": 0.5,
    "one": 1,
    "two": 2,
    "three": 3,
    "six": 6,
    "root2": 2**0.5,
    "k": (2 / np.pi) ** 0.5,
    "c": 0.044715,
    "eps": 1e-5,
    "tiny": 1e-9,
    "huge": 1e30,
    "magic": 1.5 * 2**23,
}
WEIGHTS = {
    **{name: np.float32(number) for name, number in NUMBERS.items()},
    **{f"i{n}": ints(n) for n in range(6)},
    "last": ints(-1),
    "before": ints(-9),
    "w": normal(4, 4, 1, 1),
    "grouped": normal(4, 2, 2, 2),
    "matrix": normal(4, 4),
    "channels": normal(4, 1, 1),
    "row": normal(4),
    "positive": np.abs(normal(4, seed=1)),
    "rim": ints(0, 0, 1, 2, 0, 0, 1, 0),
    "image": ints(2, 4, 3, 4),
    "rows": ints(24, 4),
    "yes": np.array([True]),
}
TO_FIRST, TO_LAST = "Transpose <perm = [0, 3, 1, 2]>", "Transpose <perm = [0, 2, 3, 1]>"
SWAP = "Transpose <perm = [0, 3, 2, 1]>"
BATCH_NORM = "BatchNormalization(a, row, row, row, positive)"
LAYER_NORM = """m = ReduceMean(x, last)  d = Sub(x, m)  s = Pow(d, two)  v = ReduceMean(s, last)
    e = Add(v, eps)  r = Sqrt(e)"""
ERF_GELU = "a = Div(x, root2)  e = Erf(a)  g = Add(e, one)  p = Mul(x, g)  y = Mul(p, half)"
RAMP = "a = Add(x, three)  r = Clip(a, zero, six)"


def graph(body, x="2, 4, 3, 4", others="", **more):
    """From x to y, with the constants above."""
    words = set("".join(c if c.isalnum() else " " for c in body).split())
    weights = {name: array for name, array in (WEIGHTS | more).items() if name in words}
    return parse(f"g (float[{x}] x {others}) => (y) {{ {body} }}", **weights)


def simplified(model):
    return kinds(check("onnx@23", model))


INSTANCES = {
    "drop-neutral-operand": graph("a = Relu(x)  y = Mul(one, a)"),
    "where-with-constant-condition": graph("a = Relu(x)  y = Where(yes, a, x)"),
    "compute-before-expanding": graph("a = Expand(x, image)  y = Add(a, row)", "3, 1"),
    "merge-expands": graph("a = Expand(x, i4)  y = Expand(a, image)", "3, 1"),
    "tile-of-unit-axes-as-expand": graph("y = Tile(x, n)", "3, 1", n=ints(1, 4)),
    "cast-past-retype": graph("a = Cast <to = 11> (x)  y = Cast <to = 6> (a)"),
    "merge-constant-steps": graph("a = Mul(x, row)  y = Div(a, three)"),
    "merge-slices": graph("a = Slice(x, i1, i4, i1)  y = Slice(a, last, before, i1, last)"),
    "slice-of-concat": graph("a = Concat <axis = 0> (x, x)  y = Slice(a, i3, i4)"),
    "concat-of-adjacent-slices": graph(
        "a = Slice(x, i0, i1, i1)  b = Slice(x, i1, i3, i1)  y = Concat <axis = 1> (a, b, x)"
    ),
    "merge-concats": graph("a = Concat <axis = 0> (x, x)  y = Concat <axis = 0> (a, x)"),
    "gather-as-slice": graph("y = Gather <axis = 1> (x, n)", n=ints(3, 1)),
    "merge-transposes": graph(f"a = {TO_LAST} (x)  y = {TO_LAST} (a)"),
    "transpose-as-reshape": graph(f"y = {TO_LAST} (x)", "2, 4, 1, 1"),
    "merge-transposes-across-unit-axes": graph(
        f"a = {TO_LAST} (x)  b = Squeeze(a, i1)  y = Transpose <perm = [1, 2, 0]> (b)", "2, 4, 1, 3"
    ),
    "transpose-before-expanding": graph(f"a = Expand(x, image)  y = {TO_LAST} (a)", "4, 1, 1"),
    "sink-transpose": graph(f"a = {TO_LAST} (x)  b = Pad(a, rim)  y = {TO_FIRST} (b)"),
    "hoist-transpose": graph(
        f"a = {TO_LAST} (x)  b = Add(a, z)  y = {TO_FIRST} (b)", others=", float[2, 3, 4, 4] z"
    ),
    "hoist-reshape": graph("a = Reshape(x, rows)  b = Add(a, row)  y = Reshape(b, image)"),
    "fold-step-into-layer": graph("a = Conv(x, w, row)  y = Mul(a, channels)"),
    "fold-batch-norm-into-layer": graph(f"a = Conv(x, w)  y = {BATCH_NORM}"),
    "lift-step-to-layer": graph(f"a = Conv(x, w)  b = {TO_LAST} (a)  y = Add(b, row)"),
    "fold-input-scale-into-conv": graph("a = Mul(x, channels)  y = Conv <group = 2> (a, grouped)"),
    "fold-pad-into-conv": graph("a = Pad(x, rim)  y = Conv <pads = [1, 0, 0, 1]> (a, w)"),
    "raise-gelu": graph(ERF_GELU),
    "raise-mish": graph("a = Softplus(x)  t = Tanh(a)  y = Mul(t, x)"),
    "raise-hard-swish": graph(f"{RAMP}  p = Mul(x, r)  y = Div(p, six)"),
    "raise-hard-sigmoid": graph(f"{RAMP}  y = Div(r, six)"),
    "raise-softmax": graph(
        "m = ReduceMax(x, i1)  d = Sub(x, m)  e = Exp(d)  s = ReduceSum(e, i1)  y = Div(e, s)"
    ),
    "raise-norm": graph(f"{LAYER_NORM}  y = Div(d, r)"),
    "raise-norm-parameter": graph("a = LayerNormalization(x, positive)  y = Add(a, row)"),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_rewrite(name):
    check_rewrite(name, INSTANCES[name])
    simplified(INSTANCES[name])


def kinds_after(name, model, replace_operand):
    """For what import never leaves: the first operand of the last op is swapped beforehand."""
    session = Session()
    module = import_model(load_model(model), names=session.names)
    block = module.body.block
    last = ops_in(block)[-2]
    with builder_for(session, last) as b:
        last.operands[0] = replace_operand(b, last.x)
    block.insert_ops_before(b.ops, last)
    ApplyRewrite(name).apply(session, module)
    return [op.kind for op in ops_in(block)[1:-1] if op.kind != "Input"]


def test_identity_is_dropped():
    model = graph("y = Relu(x)")
    assert kinds_after("drop-identity", model, lambda b, x: b.identity(x)) == ["Relu"]


@pytest.mark.parametrize(("holds", "kind"), [(True, "Abs"), (False, "Neg")])
def test_if_with_constant_condition(holds, kind):
    branches = "then_branch = t () => (a) { a = Abs(x) }, else_branch = e () => (n) { n = Neg(x) }"
    model = graph(f"y = If(z) <{branches}>", others=", bool z")
    assert kinds_after("if-with-constant-condition", model, lambda b, _: b.const(holds)) == [kind]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (ERF_GELU, "Gelu"),
        (
            """h = Mul(half, x)  p = Pow(x, three)  q = Mul(p, c)  s = Add(x, q)  u = Mul(s, k)
            t = Tanh(u)  g = Add(one, t)  y = Mul(h, g)""",
            "Gelu",
        ),
        (f"{RAMP}  g = Div(r, six)  y = Mul(g, x)", "HardSwish"),
        (f"{LAYER_NORM}  n = Div(d, r)  p = Mul(n, row)  y = Add(p, row)", "LayerNormalization"),
        (
            """s = Mul(x, x)  v = ReduceMean(s, last)  e = Add(v, eps)  r = Sqrt(e)
            q = Div(one, r)  n = Mul(x, q)  y = Mul(row, n)""",
            "RMSNormalization",
        ),
        (f"a = ConvTranspose <group = 2> (x, grouped, row)  y = {BATCH_NORM}", "ConvTranspose"),
        ("a = Conv(x, w)  b = Sub(a, channels)  y = Div(b, three)", "Conv"),
        ("a = MatMul(x, matrix)  y = Mul(a, row)", "MatMul"),
        ("r = Reshape(x, rows)  a = MatMul(r, matrix)  y = Add(row, a)", "Reshape Gemm"),
        (
            f"""r = Reshape(x, rows)
            a = Gemm <transB = 1, alpha = 2.0, beta = 3.0> (r, matrix, row)  y = {BATCH_NORM}""",
            "Reshape Gemm",
        ),
        ("a = Add(x, three)  y = Sub(a, half)", "Add"),
        (f"a = {SWAP} (x)  b = Add(a, x)  y = {SWAP} (b)", "Transpose Add"),
    ],
)
def test_what_remains(body, expected):
    assert simplified(graph(body)) == expected.split()


@pytest.mark.parametrize(
    "body",
    [
        "a = Add(x, magic)  y = Sub(a, magic)",
        "a = Mul(x, huge)  y = Div(a, huge)",
        "a = Sub(x, one)  y = Add(a, tiny)",
        "a = Div(x, three)  b = Mul(a, six)  y = Floor(b)",
        "a = Conv(x, w)  b = Mul(a, k)  y = Add(b, magic)",
        "a = Conv(x, w)  y = Mul(a, row)",
        "a = Conv(x, w)  b = Mul(a, two)  y = Add(a, b)",
        "a = Pad(x, rim, one)  y = Conv(a, w)",
        "a = Sub(zero, x)  y = Div(one, a)",
        f"a = {TO_FIRST} (x)  b = Relu(a)  y = Conv(b, w)",
        ERF_GELU.replace("root2", "two"),
        ERF_GELU.replace("one", "two"),
        f"{LAYER_NORM}  y = Div(x, r)",
        f"{LAYER_NORM.replace('last', 'i1')}  y = Div(d, r)",
        "e = Exp(x)  s = ReduceSum(x, i1)  y = Div(e, s)",
    ],
)
def test_near_misses_stay(body):
    model = graph(body)
    assert simplified(model) == [node.op_type for node in model.graph.node]


def test_a_shared_weight_is_not_copied():
    model = graph(
        "a = Conv(x, w)  b = Mul(a, two)  y = Conv(b, w)", "1, 40, 2, 2", w=(40, 40, 1, 1)
    )
    assert simplified(model) == ["Conv", "Mul", "Conv"]


@pytest.mark.parametrize("batch", ["1", "2", "batch"])
def test_a_channels_last_net_keeps_only_its_first_transpose(batch):
    def conv(x, y):
        return f"{y}1 = {TO_FIRST} ({x})  {y}2 = Conv({y}1, w)  {y} = {TO_LAST} ({y}2)"

    body = f"""{conv("x", "a")}  b = Add(a, row)  s = Sigmoid(b)  t = Mul(b, s)
        p = Pad(t, around)  {conv("p", "d")}  e = Slice(d, i1, i4, i1)  f = Add(e, t)
        m = ReduceMean(f, spatial)  {conv("m", "g")}  h = Mul(f, g)  {conv("h", "j")}
        n = Concat <axis = 3> (j, f)  y = ReduceMax <keepdims = 0> (n, spatial)"""
    more = {"around": ints(0, 1, 0, 0, 0, 1, 0, 0), "spatial": ints(1, 2)}
    remaining = simplified(graph(body, f"{batch}, 3, 5, 4", **more))
    assert remaining.count("Transpose") == 1 and "Pad" not in remaining


def test_a_residual_from_the_input_changes_layout_too():
    block = "a{0} = {2} (v{0})  b{0} = Conv(a{0}, w)  c{0} = {3} (b{0})  v{1} = Add(c{0}, v{0})"
    blocks = " ".join(block.format(i, i + 1, TO_FIRST, TO_LAST) for i in range(5))
    model = graph(f"v0 = Identity(x)  {blocks}  y = Relu(v5)")
    assert simplified(model).count("Transpose") == 2


@pytest.mark.parametrize("seed", range(120))
def test_random_graphs_keep_their_meaning(seed):
    """Every value has four axes of 4, so that any op fits and a wrong axis shows."""
    rng, values, lines = np.random.default_rng(seed), ["x"], []
    for step in range(12):
        a, b = values[-1], pick(rng, *values[-4:])
        y, t, u, axis = f"v{step}", f"t{step}", f"u{step}", rng.integers(4)
        arithmetic = pick(rng, "Add", "Sub", "Mul")
        operand = pick(rng, "row", "channels", "matrix", "half", "one", "zero")
        lines += [
            pick(
                rng,
                f"{y} = {TO_FIRST} ({a})",
                f"{y} = {TO_LAST} ({a})",
                f"{y} = Transpose <perm = {rng.permutation(4).tolist()}> ({a})",
                f"{y} = Tanh({a})",
                f"{y} = Conv({a}, w)",
                f"{y} = MatMul({a}, matrix)",
                f"{y} = {arithmetic}({a}, {b})",
                f"{y} = {arithmetic}({a}, {operand})",
                f"{y} = {arithmetic}({operand}, {a})",
                f"{t} = ReduceMean({a}, i{axis})  {u} = Expand({t}, cube)  {y} = Sub({u}, {b})",
                f"{t} = Concat <axis = {axis}> ({a}, {b})  {y} = Slice({t}, i1, i5, i{axis})",
                f"{y} = Gather <axis = {axis}> ({a}, backwards)",
                f"{t} = Reshape({a}, flat)  {u} = Mul({t}, row)  {y} = Reshape({u}, cube)",
            )
        ]
        values.append(y)
    more = {"cube": ints(4, 4, 4, 4), "flat": ints(16, 4, 4), "backwards": ints(3, 2, 1, 0)}
    simplified(graph(f"{' '.join(lines)} y = Identity({values[-1]})", "4, 4, 4, 4", **more))
