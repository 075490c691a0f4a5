"""A graph's inputs and outputs, and what the importer asks of the file as a whole."""

from onnx import TensorProto

from onnxc.dialects import conditions as c
from onnxc.dialects.barracuda.readings.common import carried, filled
from onnxc.dialects.barracuda.stale_shapes import changes_unnoticed
from onnxc.dialects.barracuda.target import BARRACUDA
from onnxc.dialects.declarations import Condition
from onnxc.dialects.written_node import WrittenNode

# For these producers, it transposes each output until its sizes are in the file's order.
_CHANNELS_LAST_PRODUCERS = ("tf2onnx", "keras2onnx")
_MEMORIES = ("recurrent_in", "memories")


def _is_decoded(tensor: TensorProto) -> bool:
    as_bits = tensor.data_type == TensorProto.FLOAT16 and tensor.int32_data
    return not (as_bits or tensor.double_data or tensor.uint64_data)


def _has_no_name_of_the_importer(node: WrittenNode) -> bool:
    graph = node.file.graph
    names = {value.name for value in graph.input} | {weight.name for weight in graph.initializer}
    names.update(name for n in graph.node for name in n.output)
    steps = (n.output[0] for n in graph.node if n.op_type in ("Add", "Sum", "Mul"))
    derived = {*(f"c{name}" for name in steps), *(f"Const_{name}" for name in names)}
    return names.isdisjoint(derived)


def _takes_the_usual_importer(node: WrittenNode) -> bool:
    file = node.file
    is_recurrent = any(n.op_type == "LSTM" for n in file.graph.node)
    has_memory = any(word in value.name for value in file.graph.input for word in _MEMORIES)
    return not (is_recurrent and has_memory and file.producer_name == "pytorch")


def _is_laid_out_as_usual(output: WrittenNode) -> bool:
    return not any(name in output.file.producer_name for name in _CHANNELS_LAST_PRODUCERS)


def _has_its_own_node(output: WrittenNode) -> bool:
    source = output.producers[0]
    is_named_once = [value.name for value in output.file.graph.output].count(output.name) == 1
    return is_named_once and source is not None and source.kind != "Input"


BARRACUDA.reads(
    "Input",
    written=(
        carried,
        c.rank(0, 1, 2, 3, 4, 5),
        Condition(
            "at most one size is free, or ComputePrecompiled may keep the last run's shapes",
            lambda node: not changes_unnoticed(node.result),
        ),
    ),
)
BARRACUDA.reads(
    "Output",
    written=(
        carried,
        filled,
        c.rank(0, 1, 2, 3, 4, 5),
        Condition("a node makes it, and it is listed once", _has_its_own_node),
        Condition("the producer is not tf2onnx or keras2onnx", _is_laid_out_as_usual),
        Condition(
            "the model is not an older recurrent one of ML-Agents", _takes_the_usual_importer
        ),
        Condition("no name is one that the importer derives", _has_no_name_of_the_importer),
        Condition(
            "float16, float64 and uint64 weights are raw bytes",
            lambda node: all(map(_is_decoded, node.tensors_of_the_file())),
        ),
    ),
)
