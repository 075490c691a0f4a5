"""Reshapes that share their operand's memory, which a CPU backend may then hand out twice.

A backend leaves the ops that it has no kernel for to a slower one, and wraps their memory when it
reads it. A wrapper that it makes for a view is freed with the view, though the operand is in use.
"""

from onnxc.dialects.barracuda.conditions import REDUCTIONS, channels_last
from onnxc.dialects.barracuda.sharing import is_shared, past_vanishing
from onnxc.dialects.onnx import Op, Value, op_sets
from onnxc.dialects.onnx.ir import ops_in

_OF_CSHARP = {*op_sets.COMPARISONS, *op_sets.LOGIC, "Not", "Where", "Sign"}
_OF_BURST = {*REDUCTIONS, *"Abs Ceil Floor Round Clip Reciprocal Pow Log Selu".split()}
_OF_BURST |= {*"Concat Slice Gather Tile Transpose Reshape Pad Softmax LogSoftmax MatMul".split()}
_OF_NEITHER = {*"ArgMax ArgMin ReduceMax ReduceMin ReduceProd Expand Resize LRN".split()}
_OF_NEITHER |= {"ConvTranspose", "DepthToSpace", "SpaceToDepth", "DynamicExpand"}
_OF_NEITHER |= {"RandomNormalLike", "RandomUniformLike", "Multinomial"}
_OF_BOTH = {*"Add Sub Mul Div Min Max Neg Relu LeakyRelu Sigmoid Tanh Exp Sqrt Gemm".split()}
_OF_BOTH |= {"Conv", "MaxPool", "AveragePool"}


def _may_be_wrapped(x: Value) -> bool:
    """CSharp wraps only memory that a Concat has allocated, but any op may inherit that."""
    op = past_vanishing(x).op
    if op.kind in _OF_CSHARP or op.kind in _OF_NEITHER:
        return True
    if op.kind not in _OF_BURST or op.parent is None:
        return False
    return any(other.kind == "Concat" for other in ops_in(op.parent))


def _moves_no_element(op: Op) -> bool:
    """A Reshape starts with a Transpose to channels-first. A free size may be 1."""
    before = channels_last(op.x.rank)
    after = [op.attrs["perm"][axis] for axis in before] if "perm" in op.attrs else sorted(before)
    long = {axis for axis, size in enumerate(op.x.shape) if isinstance(size, int) and size > 1}
    return [a for a in before if a in long] == [a for a in after if a in long]


def views_a_vector(reshape: Op) -> bool:
    """On 2.0.0, which keeps even an unshared operand until the next run, and then frees it too.

    At other ranks, the Reshape's Transpose makes a copy first.
    """
    kind = past_vanishing(reshape.x).op.kind
    return reshape.x.rank == 1 and (kind == "Concat" or kind in _OF_CSHARP or kind in _OF_NEITHER)


def _takes_over(reader: Op, x: Value) -> bool:
    """An operand of a lower rank is transposed first. Past rank 4, few ops have a kernel."""
    if x.rank > 4:
        return reader.kind == "Neg"
    has_kernel = reader.kind in _OF_BOTH or reader.kind in _OF_CSHARP
    return has_kernel and reader.result.rank == x.rank


def may_end_under_a_view(x: Value) -> bool:
    """On 2.0.0. Unless CSharp reads it, a Concat's memory may be handed on to any Reshape."""
    if not x.made_by("Concat") or any(_takes_over(user, x) for user in x.users):
        return False
    return x.op.parent is not None and any(op.kind == "Reshape" for op in ops_in(x.op.parent))


def views_a_shared_tensor(op: Op) -> bool:
    """On 3.0.0, where a Transpose that moves no element is a view too."""
    return is_shared(op.x) and _moves_no_element(op) and _may_be_wrapped(op.x)
