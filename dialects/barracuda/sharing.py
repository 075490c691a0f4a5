"""Which tensors are one and the same, once the importer has dropped the layers that do nothing."""

from onnxc.dialects.onnx import Value

_VANISHING = ("Identity", "Retype", "Cast")


def past_vanishing(x: Value) -> Value:
    while x.made_by(*_VANISHING):
        x = x.op.x
    return x


def is_shared(x: Value) -> bool:
    while len(x.users) < 2 and x.made_by(*_VANISHING):
        x = x.op.x
    return len(x.users) > 1
