"""How onnx-tf reads the nodes for which it wants one spelling."""

from onnxc.dialects import conditions as c
from onnxc.dialects import node_conditions as n
from onnxc.dialects.declarations import Condition
from onnxc.dialects.tf.conditions import may_pass_for_dense
from onnxc.dialects.tf.target import BOTH

no_explicit_pads = Condition(
    "it has no pads, or SAME_UPPER",
    lambda node: not any(node.given.get("pads", ())) and node.attrs["auto_pad"] != "SAME_LOWER",
)
sound_same_pads = Condition(
    "it pads nothing, or is smaller than the image",
    lambda node: not any(may_pass_for_dense(op) and any(op.attrs["pads"]) for op in node.ops),
)
only_its_modes = Condition(
    "it has sizes, and no attribute but its modes",
    lambda node: (
        node.operand(3)
        and node.given.keys() <= {"mode", "coordinate_transformation_mode", "nearest_mode"}
    ),
)

for target in BOTH:
    for op_types, conditions in {
        "Reshape": (c.static_shapes | c.attribute("allowzero", 1),),
        "Conv": (
            n.gives("kernel_shape"),
            no_explicit_pads & sound_same_pads | n.if_written("auto_pad", "NOTSET"),
        ),
        "MaxPool AveragePool": (no_explicit_pads, n.if_written("ceil_mode", 0), n.one_output),
        "Resize": (only_its_modes,),
    }.items():
        written = (n.computed, n.one_op, *conditions)
        target.reads(*op_types.split(), written=written, within_forms=True)
