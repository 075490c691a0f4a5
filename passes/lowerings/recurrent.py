"""RNN, GRU and LSTM: reduced to the plain forward op, unrolled, or written as a Loop.

The operands are x [steps, batch, features], then w, r and bias, each with one entry a direction,
the sequence lengths, the first hidden and cell states, and the peepholes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from xdsl.ir import Block, Region

from onnxc.dialects.errors import OverBudget
from onnxc.dialects.onnx import Builder, Value, is_static, require
from onnxc.dialects.onnx.op_sets import RECURRENT
from onnxc.passes.driver.cost import NODE_BUDGET
from onnxc.passes.driver.rewrite import ITSELF, Results, Tier, lowering

Activation = Callable[[Value], Value]
States = tuple[Value, ...]

_BIAS, _LENGTHS, _OPERANDS = 3, 4, 8
_NODES_A_STEP = 4  # at the least
_MOST_UNROLLED = 64  # steps, where the target has a Loop
_STEPS_A_TRIP = 16  # each trip may copy the whole sequence

# The parameters that an activation takes, with their defaults where runtimes agree on one.
_PARAMETERS: dict[str, dict[str, float | None]] = {
    "Affine": {"alpha": None, "beta": None},
    "Elu": {"alpha": 1.0},
    "HardSigmoid": {"alpha": 0.2, "beta": 0.5},
    "LeakyRelu": {"alpha": 0.01},
    "ScaledTanh": {"alpha": None, "beta": None},
    "ThresholdedRelu": {"alpha": None},
    **{name: {} for name in ("Relu", "Sigmoid", "Softplus", "Softsign", "Tanh")},
}
_SPELLINGS = {name.lower(): name for name in _PARAMETERS}


def _activations(attrs: Any) -> Iterator[tuple[str, dict[str, float]]]:
    """Each activation takes the next alpha and beta, if it has a use for them."""
    given = {key: iter(attrs.get(f"activation_{key}", ())) for key in ("alpha", "beta")}
    for spelling in attrs["activations"]:
        require(name := _SPELLINGS.get(spelling.lower(), ""), f"{spelling} is not an activation")
        values: Any = {key: next(given[key], usual) for key, usual in _PARAMETERS[name].items()}
        require(None not in values.values(), f"its {name} lacks a parameter")
        yield name, values


def _activate(b: Builder, name: str, parameters: dict[str, float], x: Value) -> Value:
    if name == "Affine":
        return x * parameters["alpha"] + parameters["beta"]
    if name == "ScaledTanh":
        return b.tanh(x * parameters["beta"]) * parameters["alpha"]
    return b.op(name, x, **parameters)


def _all_operands(b: Builder) -> list[Any]:
    return [*b.source.inputs, *[None] * _OPERANDS][:_OPERANDS]


def _rebuilt(b: Builder, operands: Sequence[Any], attrs: Any) -> Sequence[Value]:
    return b.results(b.source.kind, len(b.source.results), *operands, **attrs)


@lowering(*RECURRENT, tier=Tier.ADAPT, needs=ITSELF)
def bidirectional_as_two(b: Builder, *_: Value | None, **attrs: Any) -> Sequence[Value]:
    require(attrs["direction"] == "bidirectional", "it has one direction")
    activations = list(_activations(attrs))
    count, halves = len(activations) // 2, []
    for side, direction in enumerate(("forward", "reverse")):
        own = activations[side * count :][:count]
        changed = attrs | {"direction": direction, "activations": tuple(name for name, _ in own)}
        for key in ("alpha", "beta"):
            changed.pop(f"activation_{key}", None)
            if numbers := tuple(values[key] for _, values in own if key in values):
                changed[f"activation_{key}"] = numbers
        operands = [
            value if value is None or place in (0, _LENGTHS) else b.slice(value, 0, side, side + 1)
            for place, value in enumerate(b.source.inputs)
        ]
        halves.append(_rebuilt(b, operands, changed))
    ys, *states = zip(*halves, strict=True)
    return [b.concat(ys, 1), *(b.concat(pair, 0) for pair in states)]


@lowering(*RECURRENT, tier=Tier.ADAPT, needs=ITSELF)
def reverse_by_flipping(b: Builder, x: Value, *rest: Value | None, **attrs: Any) -> Sequence[Value]:
    require(attrs["direction"] == "reverse", "it does not run in reverse")
    require(_all_operands(b)[_LENGTHS] is None, "it has sequence lengths")
    y, *states = _rebuilt(b, [b.flip(x, 0), *rest], attrs | {"direction": "forward"})
    return [b.flip(y, 0), *states]


@lowering(*RECURRENT, tier=Tier.ADAPT, needs=ITSELF)
def final_state_from_sequence(b: Builder, *operands: Value | None, **attrs: Any) -> Sequence[Value]:
    require(b.source.results[1].is_used, "its final state is not read")
    require(attrs["direction"] == "forward", "it does not run forward")
    require(_all_operands(b)[_LENGTHS] is None, "it has sequence lengths")
    y, _, *cell = _rebuilt(b, operands, attrs)
    return [y, b.pick(y, 0, y.shape[0] - 1), *cell]


@lowering(*RECURRENT, tier=Tier.ADAPT, needs=ITSELF)
def recurrent_with_zero_bias(
    b: Builder, x: Value, w: Value, *_: Value | None, **attrs: Any
) -> Sequence[Value]:
    operands = _all_operands(b)
    require(operands[_BIAS] is None, "it has a bias")
    operands[_BIAS] = b.full((w.shape[0], 2 * w.shape[1]), 0, x.dtype)
    return _rebuilt(b, operands, attrs)


@dataclass
class _Cell:
    """One direction's weights, and what it does at each step. States are [batch, hidden]."""

    b: Builder
    attrs: Any
    activations: Sequence[Activation]
    r: Value  # [hidden, gates * hidden]
    peepholes: Value | None
    late_bias: Value | None = None

    def input_bias(self, bias: Value) -> Value:
        """All of the bias that can be added to the projected input."""
        b, size = self.b, self.attrs["hidden_size"]
        of_input, of_state = b.split(bias, 0, 2)
        if self.attrs.get("linear_before_reset"):
            self.late_bias = b.slice(of_state, 0, 2 * size)
            of_state = b.pad(b.slice(of_state, 0, 0, 2 * size), {0: (0, size)})
        return of_input + of_state

    def gate(self, which: int, x: Value) -> Value:
        limit = self.attrs.get("clip")
        return self.activations[which](x if limit is None else self.b.clip(x, -limit, limit))

    def rnn(self, x: Value, h: Value) -> States:
        return (self.gate(0, x + h @ self.r),)

    def gru(self, x: Value, h: Value) -> States:
        b, cut = self.b, 2 * self.attrs["hidden_size"]
        gates = self.gate(0, b.slice(x, 1, 0, cut) + h @ b.slice(self.r, 1, 0, cut))
        update, reset = b.split(gates, 1, 2)
        r = b.slice(self.r, 1, cut)
        if self.attrs["linear_before_reset"]:
            recalled = reset * (h @ r + self.late_bias if self.late_bias else h @ r)
        else:
            recalled = (reset * h) @ r
        candidate = self.gate(1, b.slice(x, 1, cut) + recalled)
        return (candidate + update * (h - candidate),)

    def lstm(self, x: Value, h: Value, c: Value) -> States:
        b, total = self.b, x + h @ self.r
        raw_in, raw_out, raw_forget, raw_cell = b.split(total, 1, 4)
        if self.peepholes is None:
            write, show, keep, _ = b.split(self.gate(0, total), 1, 4)  # one node for three gates
        else:
            peep_in, peep_out, peep_forget = b.split(self.peepholes, 0, 3)
            write = self.gate(0, raw_in + c * peep_in)
            keep = self.gate(0, raw_forget + c * peep_forget)
        if self.attrs["input_forget"]:
            keep = 1 - write
        written = write * self.gate(1, raw_cell)
        c = written if c.splat == 0 else keep * c + written
        if self.peepholes is not None:
            show = self.gate(0, raw_out + c * peep_out)
        return show * self.activations[2](c), c


def _steps_of(b: Builder, x: Value) -> list[Value]:
    """The matrices of [steps, batch, features], at one node each where the batch is fixed."""
    steps = int(x.shape[0])
    if is_static(x.shape):
        return b.split(b.reshape(x, (-1, x.shape[2])), 0, steps)
    return [b.pick(x, 0, step) for step in range(steps)]


def _step(cell: _Cell, x: Value, states: States, mask: Value | None) -> States:
    """A sample stands still where `mask` is 0."""
    advance = {"RNN": cell.rnn, "GRU": cell.gru, "LSTM": cell.lstm}[cell.b.source.kind]
    after: States = advance(x, *states)  # type: ignore[operator]
    if mask is None:
        return after
    return tuple(old + (new - old) * mask for old, new in zip(states, after, strict=True))


def _unrolled(
    b: Builder, cell: _Cell, inputs: Value, states: States, valid: Value | None, backward: bool
) -> tuple[Value, States]:
    """Every hidden state, and the last states."""
    order, hidden = -1 if backward else 1, []
    masks = _steps_of(b, valid)[::order] if valid else ()
    for step, x in enumerate(_steps_of(b, inputs)[::order]):
        states = _step(cell, x, states, masks[step] if masks else None)
        hidden.append(states[0])
    return b.reshape(b.concat(hidden[::order], 0), (*inputs.shape[:2], -1)), states


def _looped(
    b: Builder, cell: _Cell, inputs: Value, states: States, valid: Value | None, backward: bool
) -> tuple[Value, States]:
    """The sequence is carried and filled in, since runtimes that have Loop may not stack.

    A trip takes one step, or a block of them if `inputs` is [blocks, steps, batch, gates].
    """
    steps, *block, batch, _ = inputs.shape
    shape, limits = (batch, cell.attrs["hidden_size"]), (b.dims(steps), b.const(True))
    first = [
        b.full((steps, *block, *shape), 0, inputs.dtype),
        *(b.expand(s, shape) for s in states),
    ]
    start = len(b.ops)
    trip, going, y, *before = (b.add("Input", (), {}, (v.type,)).result for v in (*limits, *first))
    step = (limits[0] - 1) - trip if backward else trip
    x, mask = b.gather(inputs, step, 0), valid and b.gather(valid, step, 0)
    if block:
        hidden, after = _unrolled(b, cell, x, tuple(before), mask, backward)
    else:
        hidden, *_ = after = _step(cell, x, tuple(before), mask)
    y = b.op("ScatterND", y, b.reshape(step, (1, 1)), b.unsqueeze(hidden, 0), reduction="none")
    for result in (going, y, *after):
        b.add("Output", (result,), {}, ())
    body, b.ops[start:] = Region(Block(b.ops[start:])), []
    y, *last = b.add("Loop", (*limits, *first), {}, [v.type for v in first], (body,)).results
    return y, tuple(last)


def _in_blocks(
    b: Builder, cell: _Cell, inputs: Value, states: States, valid: Value | None, backward: bool
) -> tuple[Value, States]:
    """The steps that fill no block come last, unrolled."""
    steps = int(inputs.shape[0])
    blocks, spare = divmod(steps, _STEPS_A_TRIP)
    first, rest = (spare, 0) if backward else (0, steps - spare)

    def whole_blocks(x: Value) -> Value:
        part = b.slice(x, 0, first, first + steps - spare)
        return b.reshape(part, (blocks, _STEPS_A_TRIP, *x.shape[1:]))

    y, states = _looped(
        b, cell, whole_blocks(inputs), states, valid and whole_blocks(valid), backward
    )
    ys = [b.reshape(y, (steps - spare, *y.shape[2:]))]
    if spare:
        left = partial(b.slice, axis=0, start=rest, end=rest + spare)
        y, states = _unrolled(b, cell, left(inputs), states, valid and left(valid), backward)
        ys.insert(0 if backward else 1, y)
    return b.concat(ys, 0), states


@lowering(*RECURRENT, needs=("Loop", "ScatterND"))
def long_recurrence_in_blocks(b: Builder, x: Value, *_: Value | None, **attrs: Any) -> Results:
    is_long = is_static(x.shape[:1]) and int(x.shape[0]) > _MOST_UNROLLED
    return _from_cells(b, attrs, _in_blocks) if is_long else None


@lowering(*RECURRENT)
def recurrent_unrolled(b: Builder, x: Value, w: Value, *_: Value | None, **attrs: Any) -> Results:
    if (steps := int(x.shape[0])) * int(w.shape[0]) * _NODES_A_STEP > NODE_BUDGET:
        raise OverBudget(f"{steps:,} steps unroll to more than {NODE_BUDGET:,} nodes")
    return _from_cells(b, attrs, _unrolled)


@lowering(*RECURRENT, needs=("Loop", "ScatterND"))
def recurrent_as_loop(b: Builder, *_: Value | None, **attrs: Any) -> Results:
    return _from_cells(b, attrs, _looped)


def _from_cells(b: Builder, attrs: Any, run: Callable[..., tuple[Value, States]]) -> list[Value]:
    x, w, r, bias, lengths, *first_states, peepholes = _all_operands(b)
    (steps, batch, features), directions = x.shape, int(w.shape[0])
    valid = None
    if lengths is not None:
        inside = b.positions(x, 0, lengths.dtype) < b.reshape(lengths, (1, batch, 1))
        x, valid = b.where(inside, x, 0), b.retype(inside, x.dtype)  # padding may hold NaN
    activations = [partial(_activate, b, name, values) for name, values in _activations(attrs)]
    count, zeros = len(activations) // directions, b.full((1, attrs["hidden_size"]), 0, x.dtype)
    ys, last_states = [], []
    for side in range(directions):
        own = partial(b.pick, axis=0, index=side)
        weights = b.transpose(own(r), (1, 0))
        cell = _Cell(b, attrs, activations[side * count :], weights, peepholes and own(peepholes))
        projected = b.reshape(x, (-1, features)) @ b.transpose(own(w), (1, 0))
        if bias is not None:
            projected += cell.input_bias(own(bias))
        states = tuple(own(s) if s else zeros for s in first_states[: len(b.source.results) - 1])
        backward = side == 1 or attrs["direction"] == "reverse"
        y, states = run(b, cell, b.reshape(projected, (steps, batch, -1)), states, valid, backward)
        ys.append(y * valid if valid else y)
        last_states.append(states)
    finals = [b.stack(column, 0) for column in zip(*last_states, strict=True)]
    if valid is not None and any(first_states):  # an empty sequence ends in zeros
        finals = [state * b.slice(valid, 0, 0, 1) for state in finals]
    return [b.stack(ys, 1), *finals]
