"""The constants that TFLite's converter folds into a layer without looking at their shapes."""

from collections.abc import Iterator

from onnxc.dialects.onnx import Op, Value

_MOVES = ("Reshape", "Transpose", "Retype", "tf.ToChannelsLast")
_SHIFTS = ("Add", "Sub")
_FUSED = (*_SHIFTS, "Mul", "Div")  # into a layer, where one operand is constant
_LONGEST_RUN = 64  # a longer one is cut unseen, or the search would be quadratic


def before_moves(x: Value) -> Value:
    while x.made_by(*_MOVES):
        x = x.op.x
    return x


def _live_place(op: Op) -> int | None:
    """Of the one operand that is not constant."""
    places = [place for place, value in enumerate(op.values) if value.is_live]
    return places[0] if len(places) == 1 else None


def _steps_before(x: Value) -> list[tuple[Op, Value, Value]]:
    """Backwards and past moves, each op that could fuse, its live operand and its constant."""
    steps: list[tuple[Op, Value, Value]] = []
    while len(steps) < _LONGEST_RUN and (step := before_moves(x).made_by(*_FUSED)):
        if (place := _live_place(step)) is None:
            break
        x = step.values[place]
        steps.append((step, x, step.values[1 - place]))
    return steps


def _shifts_before(x: Value) -> Iterator[Value]:
    return (constant for step, _, constant in _steps_before(x) if step.kind in _SHIFTS)


def _has_bias(layer: Op, x: Value) -> bool:
    """By the time that `x` is made from it. One number that is added before it becomes a bias."""
    by_one_number = any(shift.splat is not None for shift in _shifts_before(layer.x))
    return by_one_number or bool([*_shifts_before(x)])


def layer_with_false_bias(op: Op) -> int | None:
    if (place := _live_place(op)) is None:
        return None
    x, constant = op.values[place], op.values[1 - place]
    if len(steps := _steps_before(x)) == _LONGEST_RUN:
        return place
    made = before_moves(steps[-1][1] if steps else x)
    if not made.made_by("MatMul", "ConvTranspose") or len(made.op.values) > 2:
        return None
    is_dense = made.made_by("MatMul")
    if is_dense and constant.rank == 0:  # a scalar is spread, as it should be
        return None
    if any(dim != 1 for dim in constant.shape[:-1]):
        return place if is_dense and _has_bias(made.op, x) else None
    return place if constant.size != made.shape[-1 if is_dense else 1] else None


def operand_widened_by_a_constant(op: Op) -> int | None:
    steps = _steps_before(op.x)
    widened = any(live.size != step.result.size for step, live, _ in steps)
    return 0 if widened or len(steps) == _LONGEST_RUN else None


def operand_shifted_by_a_short_row(op: Op) -> int | None:
    short = any(shift.rank and shift.size == 1 for shift in _shifts_before(op.x))
    return 0 if short and op.x.shape[-1] != 1 else None
