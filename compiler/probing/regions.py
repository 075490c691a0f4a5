"""Finds regions, each a few features that hold or do not, in which all samples come out alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

_MOST_TERMS = 5


class Region(NamedTuple):
    terms: tuple[str, ...]
    samples: int

    def __str__(self) -> str:
        return f"{', '.join(self.terms) or 'everywhere'} ({self.samples})"


def pure_regions(
    inside: Sequence[frozenset[str]], outside: Sequence[frozenset[str]], least: int
) -> Iterator[Region]:
    """Each has at least that many of the samples `inside`, and none of the others.

    A region grows by the term that gains the most information, as in Quinlan's FOIL.
    """
    names = sorted({name for sample in (*inside, *outside) for name in sample})
    terms = [*names, *(f"not {name}" for name in names)]
    left, others = (_table(samples, names) for samples in (inside, outside))
    while len(left) >= least:
        taken, leaks = np.ones(len(left), bool), np.ones(len(others), bool)
        chosen: list[str] = []
        while leaks.any() and len(chosen) < _MOST_TERMS:
            good, bad = left[taken].sum(0), others[leaks].sum(0)
            before = np.log(taken.sum() / (taken.sum() + leaks.sum()))
            gains = good * (np.log(np.maximum(good, 1) / np.maximum(good + bad, 1)) - before)
            if gains[best := int(gains.argmax())] <= 0:
                break
            chosen.append(terms[best])
            taken, leaks = taken & left[:, best], leaks & others[:, best]
        if taken.sum() >= least and not leaks.any():
            yield Region(tuple(chosen), int(taken.sum()))
        left = left[~taken]


def _table(samples: Sequence[frozenset[str]], names: Sequence[str]) -> np.ndarray:
    holds = np.array([[name in sample for name in names] for sample in samples], bool)
    holds = holds.reshape(len(samples), len(names))
    return np.concatenate([holds, ~holds], 1)
