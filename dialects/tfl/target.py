"""The target that is written as a flatbuffer. It shares `tf`'s rewrites for channels-last nets."""

from collections.abc import Iterator, Sequence
from typing import Any

from xdsl.ir import Block

from onnxc.dialects.conditions import not_empty
from onnxc.dialects.registry import register_target
from onnxc.dialects.target import FileFormat, Shortener, Target, WrittenFile
from onnxc.dialects.tf.target import TF, TFLITE

_PIPELINE = (
    "carry-as-float{target=$},fit-ranks{target=$},lower{target=$},clean-up{target=$},"
    "channels-last{target=$},clean-up{target=$},separate-hazards{target=$}"
)


def _write(graph: Block, shorten: Shortener) -> WrittenFile:
    from onnxc.dialects.tfl.file import written  # the schema's bindings are slow to import

    return written(graph, shorten)


def _usage(inputs: Sequence[Any], outputs: Sequence[Any]) -> Iterator[str]:
    yield "from ai_edge_litert.interpreter import Interpreter"
    yield "run = Interpreter(model_path=path).get_signature_runner()"
    feeds = ", ".join(f"{port.name!r}: in{place}" for place, port in enumerate(inputs))
    yield f"results = run(**{{{feeds}}})  # has {', '.join(repr(port.name) for port in outputs)}"


TFL = register_target(
    Target(
        "tfl",
        extends=TF.dialect,
        summary="a .tflite file of builtin ops, for LiteRT and TensorFlow Lite",
        # LiteRT began to count anew. Both get the same file, so their order decides nothing.
        releases=("2.3", "2.14"),
        opset=21,  # only for what its ops mean
        pipeline=_PIPELINE,
        runtime="litert",
        always=(not_empty,),
        usage=_usage,
        format=FileFormat(".tflite", _write, instead_of=TFLITE.name),
    )
)
