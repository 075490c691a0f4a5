"""Searches for inputs that the source accepts, and on which its outputs prove something."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import cycle
from typing import TypeAlias

import numpy as np
from xdsl.ir import Block

from onnxc.dialects.onnx import is_float
from onnxc.dialects.onnx.dims import depends_on_data
from onnxc.dialects.onnx.ir import inputs_of, outputs_of
from onnxc.importing.size_conditions import SizeCondition
from onnxc.runtimes.process import RuntimeFailure, RuntimeTimeout
from onnxc.verification.evidence import strength
from onnxc.verification.reference import Reference
from onnxc.verification.seeded_inputs import (
    OTHER_FLOATS,
    USUAL_FLOATS,
    Draw,
    Turn,
    is_discrete,
    mostly_zeros,
    plain_draw,
    wide_draws,
)
from onnxc.verification.seeded_sizes import SizeChoices, Sizes, at_sizes
from onnxc.verification.trials import Trial

Recipe: TypeAlias = Sequence[Draw]  # one for each input

_FEW_ELEMENTS = 16  # too few to cover their range in one trial
_TURNS_FOR_FEW = 4
# Integers and booleans take their turns out of step, so that two flags meet in all four ways.
_ORDERS_OF_TURNS = ((0, 1, 2, 3), (0, 2, 1, 3), (0, 1, 3, 2))
_MIXED_RECIPES = 6
_FEW_SELECTED = (0, 5)


def seeded_trials(
    reference: Reference,
    graph: Block,
    varying: Collection[int],
    conditions: Sequence[SizeCondition],
) -> list[Trial]:
    """`varying` are the places of the outputs that should change with the inputs.

    Raises the first `RuntimeFailure` if the source takes nothing that was drawn.
    """
    search = _Search(reference, graph, varying)
    try:
        search.run(SizeChoices(graph, conditions).kinds())
    except RuntimeTimeout as timeout:  # each further try could take as long
        search.failures.insert(0, timeout)
    if not search.trials:
        raise [
            *search.failures,
            RuntimeFailure("its tensors are too large to draw and compare"),
        ][0]
    return search.trials


class _Search:
    def __init__(self, reference: Reference, graph: Block, varying: Collection[int]) -> None:
        self.reference, self.varying = reference, varying
        self.inputs = [op.result for op in inputs_of(graph)]
        self.selects = any(depends_on_data(n) for op in outputs_of(graph) for n in op.x.shape)
        self.trials: list[Trial] = []
        self.failures: list[RuntimeFailure] = []
        self.seed = 0

    def run(self, kinds_of_sizes: Iterable[Iterator[Sizes]]) -> None:
        best: Recipe = ()
        for choices in kinds_of_sizes:
            for sizes in choices:
                if best and (trial := self._suitable(best, sizes)):
                    self.trials.append(trial)
                    break
                if found := self._plain(sizes):
                    self.trials.append(found[1])
                    if len(self.trials) == 1:
                        best = self._strengthen(self._widen(found[0], sizes), found[0], sizes)
                        self._select_least_and_most(best, found[0], sizes)
                    break

    def _plain(self, sizes: Sizes) -> tuple[Recipe, Trial] | None:
        """The likeliest inputs that give the fewest NaNs."""
        drawn: list[tuple[Recipe, Trial]] = []
        for floats in USUAL_FLOATS:
            is_first = floats is USUAL_FLOATS[0]
            recipe = [plain_draw(x, floats, with_zeros=is_first) for x in self.inputs]
            if trial := self._trial(recipe, sizes):
                drawn.append((recipe, trial))
                if min(trial.finite_shares, default=1) == 1:
                    break
            elif not (is_first and any(map(is_discrete, self.inputs))):  # no float is invalid
                break
        return max(drawn, key=lambda pair: sum(pair[1].finite_shares), default=None)

    def _widen(self, recipe: Recipe, sizes: Sizes) -> Recipe:
        """Adds trials in which each integer and boolean covers as much as the source accepts."""
        discrete = [place for place, x in enumerate(self.inputs) if is_discrete(x)]
        few = any(self.trials[0].inputs[place].size < _FEW_ELEMENTS for place in discrete)
        widest: list[Trial | None] = []
        for place in discrete:
            for draw in wide_draws(self.inputs[place]):
                wider = [*recipe[:place], draw, *recipe[place + 1 :]]
                tried = [self._suitable(wider, sizes, n) for n in range(_TURNS_FOR_FEW**few)]
                if sum(trial is None for trial in tried) <= len(tried) // 4:  # as a zero divisor
                    recipe, widest = wider, tried
                    break
        self.trials += filter(None, widest)
        return recipe

    def _strengthen(self, recipe: Recipe, plain: Recipe, sizes: Sizes) -> Recipe:
        """Adds trials while an output is blank or constant. Gives the recipe of the last."""
        best, have = recipe, self._strengths(self.trials)
        for turn, other in enumerate(self._with_other_floats(recipe, plain)):
            if min(have, default=1) == 1:
                break
            if trial := self._suitable(other, sizes, turn):
                reach = self._strengths([*self.trials, trial])
                if any(new > old for new, old in zip(reach, have, strict=True)):
                    self.trials.append(trial)
                    best, have = other, reach
        return best

    def _select_least_and_most(self, recipe: Recipe, plain: Recipe, sizes: Sizes) -> None:
        """Adds those drawn trials that select the least, the least of something, and the most."""
        if not self.selects:
            return
        recipes = list(self._with_other_floats(recipe, plain))
        recipes += ([mostly_zeros(count)] * len(recipe) for count in _FEW_SELECTED)
        others = (self._suitable(each, sizes, turn) for turn, each in enumerate(recipes))
        drawn = [*self.trials, *filter(None, others)]
        drawn.sort(key=lambda trial: sum(y.size for y in trial.expected))
        filled = (trial for trial in drawn if all(y.size for y in trial.expected))
        for trial in (drawn[0], next(filled, drawn[0]), drawn[-1]):
            self.trials += [trial] * (trial not in self.trials)

    def _with_other_floats(self, recipe: Recipe, plain: Recipe) -> Iterator[Recipe]:
        yield from (recipe, plain)  # one number, or one class, needs only a second draw
        ranges, random = (*USUAL_FLOATS, *OTHER_FLOATS), np.random.default_rng(0)
        are_floats = [is_float(x.dtype) for x in self.inputs]
        picks = [[place] * len(recipe) for place in range(1, len(ranges))]
        if sum(are_floats) > 1:
            picks += random.integers(len(ranges), size=(_MIXED_RECIPES, len(recipe))).tolist()
        for pick in picks:
            draws = zip(pick, recipe, are_floats, strict=True)
            yield [ranges[place] if floats else draw for place, draw, floats in draws]

    def _strengths(self, trials: Sequence[Trial]) -> list[float]:
        return [strength([trial.expected[place] for trial in trials]) for place in self.varying]

    def _suitable(self, recipe: Recipe, sizes: Sizes, turn: int = 0) -> Trial | None:
        """None also if the inputs lie outside the model's domain, as new NaNs tell."""
        if (trial := self._trial(recipe, sizes, turn)) is None:
            return None
        shares = zip(trial.finite_shares, self.trials[0].finite_shares, strict=True)
        return trial if all(new >= (1 if old == 1 else old / 2) for new, old in shares) else None

    def _trial(self, recipe: Recipe, sizes: Sizes, turn: int = 0) -> Trial | None:
        random, arrays = np.random.default_rng(self.seed), []
        self.seed += 1
        orders = cycle(_ORDERS_OF_TURNS)
        for x, draw in zip(self.inputs, recipe, strict=True):
            own_turn = next(orders)[turn % _TURNS_FOR_FEW] if is_discrete(x) else turn
            array = draw(random, at_sizes(x.shape, sizes), Turn(own_turn, sizes))
            with np.errstate(over="ignore"):
                arrays.append(np.asarray(array).astype(x.dtype))
        try:
            return Trial(arrays, sizes, self.reference.run(arrays))
        except RuntimeTimeout:
            raise
        except RuntimeFailure as failure:
            self.failures.append(failure)
            return None
