"""Seeks out an instance for each form and reading that a short run has not reached."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, product

from onnxc.dialects.declarations import Declaration, Reading
from onnxc.dialects.errors import OnnxcError
from onnxc.dialects.onnx.spelling import DYNAMIC
from onnxc.dialects.target import OWN_OPS, Profile
from onnxc.probing.bench import Bench
from onnxc.probing.draws.table import DRAWS
from onnxc.probing.instances import draw_instance
from onnxc.probing.report import unreached
from onnxc.probing.sketch import Unsuitable
from onnxc.probing.trials import WAYS, Trial

_MOST_SEEDS = 400
# What import makes these ops of, or the op that they serve.
_DRAWN_AS = {
    "Dims": "Range",
    "Input": "Relu",
    "Output": "Relu",
    "Retype": "Cast",
    "Shape": "Reshape",
    "Upsample": "Resize",
}

_drawn = lru_cache(4096)(draw_instance)
# What reached a declaration on one release mostly does on the next.
_LAST_HITS: dict[Declaration, list[tuple[int, str, str]]] = {}


def reaching_trials(profile: Profile, bench: Bench, so_far: Sequence[Trial]) -> Iterator[Trial]:
    reached: set[Declaration] = set()
    for declared in unreached(so_far, profile):
        if declared not in reached and (trial := _trial_of(declared, profile, bench)):
            reached |= set() if trial.failure else trial.declarations
            yield trial


def _subject_for(kind: str) -> str:
    if kind in OWN_OPS:
        return OWN_OPS[kind].drawn_as or kind
    return _DRAWN_AS.get(kind, kind.removeprefix(DYNAMIC))


def _trial_of(declared: Declaration, profile: Profile, bench: Bench) -> Trial | None:
    subjects = list(map(_subject_for, declared.kinds))
    is_own = any("." in kind for kind in declared.kinds)
    ways = ("compiled", "portable") if is_own else ("spelled", "compiled")
    candidates = product(
        range(_MOST_SEEDS),
        ("written",) if isinstance(declared, Reading) else ways,
        filter(DRAWS.__contains__, subjects),
    )
    for seed, way, subject in chain(_LAST_HITS.get(declared, ()), candidates):
        with suppress(OnnxcError, Unsuitable):
            instance = _drawn(subject, seed)
            trial, model = WAYS[way](instance, profile)
            is_claimed = trial.status == "runs" and not instance.has_empty_tensors
            if is_claimed and declared in trial.declarations:
                _LAST_HITS[declared] = [(seed, way, subject)]
                trial.failure = bench.failure(model, instance)
                return trial
    return None
