"""Every small way to damage one node: its attributes, its operands and its outputs."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

NUMBERS = (-7, -1, 0, 3, 2**63 - 1)
SHAPES = [(0,), *((2,) * rank for rank in range(6))]


def _other_attributes(value):
    yield from (1, 0.5, "other", [1, 2], [0.5], ["other"], numpy_helper.from_array(np.ones(2)))
    if isinstance(value, int):
        yield from NUMBERS
    elif isinstance(value, float):
        yield from (0.0, -1.0, float("nan"))
    elif isinstance(value, list) and value:
        yield from filter(None, (value[1:], value * 2))
        if isinstance(value[0], int):
            yield from ([number, *value[1:]] for number in NUMBERS)


def _other_constants(array):
    yield from (np.ones(shape, array.dtype) for shape in SHAPES)
    yield from (array.astype(dtype) for dtype in (np.float32, np.int64, bool))
    yield np.full(array.shape, "text", object)
    if array.size <= 8:
        odd = (np.nan, np.inf) if array.dtype.kind == "f" else ()
        for number in (*NUMBERS, *odd):
            yield np.full(array.shape, number).astype(array.dtype)


def node_mutants(model, place=-1):
    """Copies of the model, each with one change to the node at `place`, and words for it."""

    def copy():
        mutant = onnx.load_from_string(model.SerializeToString())
        return mutant, mutant.graph.node[place]

    def with_operand(index):
        mutant, node = copy()
        node.input[index] = "other"
        return mutant

    original = model.graph.node[place]
    given = {a.name: helper.get_attribute_value(a) for a in original.attribute}
    known = not original.domain and onnx.defs.has(original.op_type)
    declared = onnx.defs.get_schema(original.op_type).attributes if known else {}
    for name, attribute in declared.items():
        given.setdefault(name, {"INT": 1, "INTS": [1, 1], "FLOAT": 1.0}.get(attribute.type.name))
    for name, value in given.items():
        for other in (None, *_other_attributes(value)):
            mutant, node = copy()
            del node.attribute[:]
            node.attribute.extend(a for a in original.attribute if a.name != name)
            node.attribute.extend([] if other is None else [helper.make_attribute(name, other)])
            yield f"{name} = {other}", mutant

    constants = {t.name: numpy_helper.to_array(t) for t in model.graph.initializer}
    types = {value.name: value.type.tensor_type.elem_type for value in model.graph.input}
    for index, name in enumerate(original.input):
        mutant, node = copy()
        node.input[index] = ""
        yield f"operand {index} left out", mutant
        mutant, node = copy()
        del node.input[index:]
        yield f"only {index} operands", mutant
        mutant = with_operand(index)
        mutant.graph.node.append(helper.make_node("SequenceEmpty", [], ["other"]))
        yield f"operand {index} a sequence", mutant
        array = constants.get(name, np.ones(2, np.float32))
        for other in _other_constants(array) if name in constants else [array]:
            mutant = with_operand(index)
            mutant.graph.initializer.append(numpy_helper.from_array(other, "other"))
            yield f"operand {index} = {other.dtype}{other.shape} {other.ravel()[:1]}", mutant
        code = types.get(name) or helper.np_dtype_to_tensor_dtype(array.dtype)
        for shape in SHAPES:
            mutant = with_operand(index)
            mutant.graph.input.append(helper.make_tensor_value_info("other", code, shape))
            yield f"operand {index} live, of shape {shape}", mutant

    mutant, node = copy()
    node.input.extend(original.input[:1])
    yield "one more operand", mutant
    mutant, node = copy()
    node.output.append("other")
    yield "one more output", mutant
