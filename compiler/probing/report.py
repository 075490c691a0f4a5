"""What the trials on one release come to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from onnxc.dialects.declarations import Declaration, Fault, Hazard
from onnxc.dialects.target import Profile
from onnxc.probing.regions import pure_regions
from onnxc.probing.trials import Trial

_LEAST_TO_WIDEN = 12  # passing instances, with none that fails among them


def faults(trials: Sequence[Trial]) -> list[str]:
    return [f"{t.instance} as {t.way}: {t.failure}" for t in trials if t.is_fault]


def regions_to_widen(trials: Sequence[Trial]) -> Iterator[str]:
    samples = defaultdict(list)
    for trial in trials:
        if trial.kind and trial.status == "untested":
            samples[trial.kind, trial.way].append(trial)
    for (kind, way), each in sorted(samples.items()):
        passing = [trial.features for trial in each if not trial.failure]
        failing = [trial.features for trial in each if trial.failure]
        for region in pure_regions(passing, failing, _LEAST_TO_WIDEN):
            yield f"{kind} as {way}: {region}"


def unreached(trials: Sequence[Trial], profile: Profile) -> list[Declaration]:
    """The forms and readings that no passing instance went through."""
    reached = {declared for t in trials if not t.failure for declared in t.declarations}
    target = profile.target
    return [d for d in _on(profile, [*target.forms, *target.readings]) if d not in reached]


def unconfirmed(trials: Sequence[Trial], profile: Profile) -> Iterator[str]:
    """The faults and hazards that no instance confirms; or, if said to be certain, not most."""
    met = Counter(declared for t in trials for declared in t.declarations)
    failed = Counter(declared for t in trials if t.failure for declared in t.declarations)
    target = profile.target
    for declared in _on(profile, [*target.faults, *target.misreadings, *target.hazards]):
        share = 0.5 if getattr(declared, "certain", True) else 0
        if failed[declared] <= share * met[declared]:
            yield f"{described(declared)}: {failed[declared]} of {met[declared]} failed"


def described(declared: Declaration) -> str:
    if isinstance(declared, Hazard):
        return f"hazard {declared.name}"
    conditions = (*getattr(declared, "conditions", ()), *getattr(declared, "of_each_op", ()))
    why = declared.reason if isinstance(declared, Fault) else "; ".join(c.text for c in conditions)
    return f"{type(declared).__name__.lower()} of {' '.join(declared.kinds) or 'any node'} ({why})"


def _on(profile: Profile, declarations: Sequence[Declaration]) -> list[Declaration]:
    return [d for d in declarations if all(map(d.covers, profile.releases))]
