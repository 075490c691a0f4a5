"""A plugin for 32dbe74 that uses each kind of declaration."""

from dataclasses import dataclass

from onnxc import LegalizationError
from onnxc.extend import (
    F32,
    STANDARD_PIPELINE,
    Condition,
    Node,
    Pass,
    Target,
    Tier,
    importer,
    lowering,
    op_sets,
    own_op,
    pattern,
    register_pass,
    register_target,
    require,
    walk,
)
from onnxc.extend import conditions as c

CHIP = register_target(
    Target(
        "chip",
        opset=lambda release: 13,
        summary="a chip",
        releases=("1.0", "2.0"),
        aliases=("my-chip",),
        pipeline=STANDARD_PIPELINE + ",chip-limit{most=100}",
        always=(c.static_shapes,),
        isolates_outputs=True,
        ignores_opset=True,
        reads_any_spelling=False,
        usage=lambda inputs, outputs: [f"chip.run({inputs[0].name!r})"],
        advice=lambda ops: ["the chip gets warm"],
    )
)
small = Condition("the kernel is at most 5 wide", lambda op: op.values[1].shape[-1] <= 5)

CHIP.interface("Input", "Output", when=c.data_types(F32))
CHIP.form("Add", "Sub", "Mul", "Div", "Sin", "Reshape", "Identity", when=c.data_types(F32))
CHIP.form(*op_sets.POOLS, since="2.0", when=c.rank(3) | c.rank(4), otherwise="it pools images")
CHIP.form("Conv", when=(c.rank(4), c.constant(1, 2), c.each("strides", 1), small))
CHIP.restrict(c.not_empty, until="1.0")
CHIP.reads("Flatten", when=c.rank(4))
CHIP.hazard(
    "chip-scale-after-conv",
    "Mul",
    reason="a Mul is folded into what comes before it",
    at=lambda op: 0 if op.x.made_by("Conv", "Reshape") else None,
    separator=lambda b, x: x + 0,
)


@CHIP.spelling("Identity")
def identity_as_sum(op, opset):
    return Node("Sum", [op.x], {})


def snake(b, x, *, alpha):
    wave = b.sin(x * alpha)
    return x + wave * wave / alpha


own_op("chip.Snake", types=lambda x, *, alpha: x.type, meaning=snake)


@importer("Snake", domain="com.example")
def import_snake(b, node):
    return b.op("chip.Snake", node.x, alpha=node.attrs["alpha"])


@lowering("chip.Snake", tier=Tier.USUAL, needs="Sin", rival=True, dialect="chip")
def chip_snake_from_sin(b, x, *, alpha):
    require(alpha != 0, "alpha is 0")
    b.afford(*x.shape)
    b.approximate("as exact as the chip's Sin")
    return snake(b, x, alpha=alpha)


@pattern("Sin", dialect="chip")
def chip_sin_of_negation(b, x):
    return -b.sin(x.op.x) if x.made_by("Neg") else None


@register_pass
@dataclass(frozen=True)
class ChipLimit(Pass):
    """Refuses a graph that the chip cannot hold."""

    name = "chip-limit"
    most: int = 256

    def run(self, session, graph):
        if (count := sum(1 for _ in walk(graph))) > self.most:
            raise LegalizationError(f"The graph has {count} ops.")
