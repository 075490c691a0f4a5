"""Makes a model take and give its images channels last, by Transposes at its edges."""

from collections.abc import Callable, Iterable, Sequence

from onnx import TypeProto

from onnxc.dialects.onnx import Op, Value, op_sets
from onnxc.dialects.onnx.ir import inputs_of, outputs_of
from onnxc.files.reader import LoadedModel
from onnxc.importing.edges import Adapter, adapted
from onnxc.importing.model import import_model

_LAST, _FIRST = (0, 2, 3, 1), (0, 3, 1, 2)
_ON_IMAGES = (
    *op_sets.POOLS,
    *"Conv ConvInteger ConvTranspose DepthToSpace QLinearConv Resize SpaceToDepth".split(),
)


def _meets_an_image_op(start: Value, neighbours: Callable[[Value], Iterable[Op]]) -> bool:
    """Through ops that keep the axes as they are."""
    values, seen = [start], set[Op]()
    for x in (x for x in values if x.rank == 4 and x.is_live):
        for op in set(neighbours(x)) - seen:
            seen.add(op)
            if op.kind in _ON_IMAGES:
                return True
            if op.kind not in ("Reshape", "Transpose"):
                values += (*op.values, *op.results)
    return False


def _move_channels(tensor: TypeProto.Tensor) -> None:
    if len(dims := tensor.shape.dim) == 4:
        dims.add().CopyFrom(dims[1])
        del dims[1]


def channels_last(
    model: LoadedModel, cut_at: Sequence[str] | None
) -> tuple[LoadedModel, list[str]]:
    """With the names of the inputs and outputs that changed."""
    imported = import_model(model, None, cut_at).body.block
    fed = (op for op in inputs_of(imported) if _meets_an_image_op(op.result, lambda x: x.users))
    given = (op for op in outputs_of(imported) if _meets_an_image_op(op.x, lambda x: [x.op]))
    inputs, outputs = (
        {op.attrs["name"]: Adapter("Transpose", _move_channels, attrs={"perm": perm}) for op in ops}
        for ops, perm in ((fed, _FIRST), (given, _LAST))
    )
    return adapted(model, inputs, outputs), [*inputs | outputs]
