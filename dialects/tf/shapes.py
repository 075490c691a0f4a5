"""What TensorFlow knows of shapes, and what TFLite's converter makes of the sizes that it lacks."""

from collections.abc import Iterator
from itertools import islice, product

from onnxc.dialects.onnx import Op, Shape, Value
from onnxc.dialects.onnx.dims import Poly
from onnxc.dialects.onnx.op_builder import respelled_sizes

PAIRS = (*"Add Sub Mul Div Mod Max Min Less LessOrEqual Greater GreaterOrEqual".split(),)
_PASSED = (*PAIRS, *"Ceil Clip Exp Floor Identity Neg Relu Round Sigmoid Sqrt Tanh".split())
_MOST_RANK = 4  # of a pair of operands with free sizes
_LONGEST_PATH = 64  # a longer one is cut unseen, or the search would be quadratic


def is_forgotten(x: Value) -> bool:
    """These handlers compute sizes in TensorFlow, where its shape inference cannot follow."""
    if x.made_by("Pad", "If", "Loop", "Compress", "NonMaxSuppression"):
        return True
    if x.made_by("Input"):
        return "name" not in x.op.attrs and x.rank > 0  # what a Loop carries
    if all(value.is_static for value in (x, *x.op.values)):
        return False
    is_computed = x.made_by("Slice", "tf.Split", "Tile", "Resize", "ConvTranspose")
    return bool(is_computed) or _is_fixed_by_a_condition(x)


def _is_fixed_by_a_condition(x: Value) -> bool:
    """A free size has become the number that the weights of a later layer need."""
    return any(type(size) is int and type(was) is Poly for size, was in respelled_sizes(x.op))


def _outline(shape: Shape) -> list[int | None]:
    return [None if isinstance(dim, Poly) else dim for dim in shape]


def _is_vague(x: Value) -> bool:
    return not x.is_static or (is_forgotten(x) and not x.op.x.is_static)


def _sinking_path(x: Value) -> Iterator[Op]:
    """Backwards from `x`, the Reshapes and the ops that they sink past."""
    while x.made_by("Reshape", *_PASSED):
        yield x.op
        live = [value for value in x.op.values if value.is_live]
        if not live or not all(other.made_by("Reshape", *_PASSED) for other in live[1:]):
            return
        x = live[0]


def _vague_origins(path: list[Op]) -> list[Value]:
    return [op.x for op in path if op.kind == "Reshape" and _is_vague(op.x)]


def _clash(a: Value, b: Value) -> bool:
    if a.rank != b.rank:
        return False
    look_alike = _outline(a.shape) == _outline(b.shape) or any(map(is_forgotten, (a, b)))
    return look_alike and (a.rank > _MOST_RANK or a.shape != b.shape)


def operand_to_keep_reshaped(op: Op) -> int | None:
    """If both operands were reshaped from what looks like one shape, `op` runs at that shape."""
    left, right = (_outline(value.shape) for value in op.values[:2])
    if left != right or left.count(None) > 1:  # only a constant shape sinks
        return None
    paths = [[*islice(_sinking_path(value), _LONGEST_PATH)] for value in op.values[:2]]
    lengths, origins = [*map(len, paths)], [*map(_vague_origins, paths)]
    if _LONGEST_PATH in lengths and (None in left or any(origins)):
        return lengths.index(_LONGEST_PATH)
    for pair in product(*origins):
        if _clash(*pair):
            for place, origin in enumerate(pair):
                if origin.shape != op.values[place].shape:
                    return place
    return None
