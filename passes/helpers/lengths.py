"""Tensors that are as long as a free size, for targets that cannot make one from a number."""

from functools import reduce

from onnxc.dialects.errors import SizeUnknown
from onnxc.dialects.onnx import Builder, Dim, Value, require
from onnxc.dialects.onnx.dims import Atom, Poly, symbols_in, terms_of
from onnxc.dialects.onnx.ranges import is_finite


def zeros_along(b: Builder, x: Value, axis: int) -> Value:
    """A column of zeros that is as long as this axis."""
    for other in range(x.rank):
        x = x if other == axis else b.slice(x, other, 0, 1)
    column = b.retype(b.reshape(x, (-1, 1)))
    if is_finite(x):
        return b.clip(column, 0, 0)
    return b.slice(b.pad(column, {1: (0, 1)}), 1, 1, 2)  # a Clip may keep a NaN


def zeros_of_length(b: Builder, size: Dim) -> Value:
    """A column that is cut and joined from the inputs on whose free sizes this one depends."""
    require(not isinstance(size, int), "the size is fixed")
    for x in b.model_inputs:
        if size in x.shape:
            return zeros_along(b, x, x.shape.index(size))
    terms = dict(terms_of(size))
    more = terms.pop((), 0)
    if not all(isinstance(n, int) and n > 0 for n in terms.values()) or not isinstance(more, int):
        raise _unknown(size)
    parts = []
    for atoms, times in terms.items():
        columns = (_of_atom(b, atom, alone=Poly({(atom,): 1}) == size) for atom in atoms)
        column = reduce(lambda x, y: b.reshape(x @ b.reshape(y, (1, -1)), (-1, 1)), columns)
        parts.append(b.reshape(b.expand(column, (column.shape[0], int(times))), (-1, 1)))
    return b.pad(b.concat(parts, 0), {0: (more, 0)})


def _of_atom(b: Builder, atom: Atom, alone: bool) -> Value:
    whole = Poly({(atom,): 1})
    if not alone:
        return zeros_of_length(b, whole)
    if isinstance(atom, str):  # its input has it spelled as a multiple
        spelled = (n for x in b.model_inputs for n in x.shape if symbols_in([n]) == {atom})
        if (size := next(spelled, None)) is None:
            raise _unknown(whole)
        return b.reshape(zeros_of_length(b, size), (whole, 1))
    match atom.function, atom.arguments:
        case "min", (int(), Poly() as size):
            return b.slice(zeros_of_length(b, size), 0, 0, whole)
        case "floordiv", (Poly() as size, int(step)):
            return b.slice(zeros_of_length(b, size), 0, step - 1, size, step)
    raise _unknown(whole)


def _unknown(size: Dim) -> SizeUnknown:
    return SizeUnknown(f"no input has the size {size}")
