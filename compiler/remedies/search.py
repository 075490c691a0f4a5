"""Tries pins, values, later releases and cuts on a refused model, and keeps those that work."""

import math
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from onnxc.compilation import Source, compile_source
from onnxc.dialects.errors import OnnxcError, Refused, Remedy
from onnxc.dialects.onnx import Array
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile, release_of
from onnxc.files.reader import LoadedModel
from onnxc.importing.front import started_at, with_values
from onnxc.importing.graph_inputs import input_types, live_inputs
from onnxc.remedies import cuts, pins
from onnxc.remedies.wording import remedy_lines
from onnxc.results.ports import Signature
from onnxc.shell_words import escaped

# What the parameters of one op or another may be: scales and counts, sizes, axes, a shape.
_GUESSES: tuple[Callable[[int], Array], ...] = (
    lambda n: np.full(n, 2),
    lambda n: np.ones(n, int),
    lambda n: np.arange(n),
    lambda n: np.array([*[1] * (n - 1), -1]),
)


def add_remedies(
    refused: Refused,
    source: Source,
    profile: Profile,
    pipeline: str | None = None,
    disabled: Sequence[str] = (),
) -> None:
    refused.remedies = _Search(source, profile, pipeline, disabled).remedies(refused)
    refused.advice = list(remedy_lines(refused.remedies))


@dataclass(frozen=True)
class _Search:
    source: Source
    profile: Profile
    pipeline: str | None
    disabled: Sequence[str]

    def remedies(self, refused: Refused) -> list[Remedy]:
        blocked = {obstacle.node for obstacle in refused.obstacles}
        shaping = _first_of(self._pins, self._values) or _first_of(
            self._without_text, partial(self._cuts, blocked), partial(self._front_cuts, blocked)
        )
        return shaping + _first_of(self._later_release)

    def _compiles(self, source: Source, profile: Profile | None = None) -> bool:
        try:
            compile_source(source, profile or self.profile, self.pipeline, self.disabled)
        except OnnxcError:
            return False
        return True

    def _fewest_pins(self, source: Source, is_refused: bool = False) -> dict[str, int] | None:
        """None if even all of them do not help."""
        if not is_refused and self._compiles(source):
            return {}
        sizes = pins.usual_sizes(source)

        @cache
        def suffice(names: frozenset[str]) -> bool:
            chosen = {name: size for name, size in sizes.items() if name in names}
            return bool(names) and self._compiles(pins.pinned(source, chosen))

        if not suffice(frozenset(sizes)):
            return None
        needed = pins.fewest([*sizes], suffice)
        return {name: size for name, size in sizes.items() if name in needed}

    def _pins(self) -> list[Remedy]:
        if not (sizes := self._fewest_pins(self.source, is_refused=True)):
            return []
        text = f"It compiles with {_listed(sizes)} pinned. Put in your own numbers:"
        return [Remedy(text, tuple(pins.flags(self.source, sizes)))]

    def _values(self) -> list[Remedy]:
        source = self.source
        if not (names := cuts.parameter_inputs(source)):
            return []
        types = input_types(source.model.proto.graph, source.input_shapes or {})
        counts = {n: math.prod(d if type(d) is int else 1 for d in types[n].shape) for n in names}
        for guess in _GUESSES:
            values = {name: guess(count) for name, count in counts.items()}
            with suppress(OnnxcError):
                fixed = _with_values(source, values)
                if (sizes := self._fewest_pins(fixed)) is not None:
                    text = f"It compiles with {_listed(names)} constant. Put in your own numbers:"
                    return [Remedy(text, (*_value_flags(values), *pins.flags(fixed, sizes)))]
        text = f"Sizes or axes come from {_listed(names)}. Numbers in place of each N may help:"
        return [Remedy(text, tuple(_value_flags({n: ["N"] * c for n, c in counts.items()})))]

    def _later_release(self) -> list[Remedy]:
        profile = self.profile
        if "@" not in profile.name or self.pipeline:  # each was tried, or the pipeline names one
            return []
        onwards = "+" * profile.name.endswith("+")
        later = [
            resolve(f"{profile.target.name}@{release}{onwards}")
            for release in profile.target.releases
            if release_of(release) > release_of(profile.releases[0])
        ]
        if not later or not self._compiles(self.source, later[-1]):
            return []
        place = bisect_left(
            later, True, hi=len(later) - 1, key=lambda each: self._compiles(self.source, each)
        )
        name = later[place].name
        return [Remedy(f"The oldest release that takes it as it is, is {name}:", target=name)]

    def _without_text(self) -> list[Remedy]:
        outputs = Signature.of(self.source.imported().body.block).outputs
        names = [name for name, type in outputs if type.dtype != object]
        text = "It compiles without the outputs that are strings:"
        return self._ending_at(names, text) if len(names) < len(outputs) else []

    def _cuts(self, blocked: Collection[str]) -> list[Remedy]:
        text = "It compiles up to these nodes, and leaves the rest to your own code:"
        return self._ending_at(cuts.outputs_before(self.source, blocked), text)

    def _ending_at(self, names: Sequence[str], text: str) -> list[Remedy]:
        if (
            not names
            or (sizes := self._fewest_pins(cut := replace(self.source, outputs=names))) is None
        ):
            return []
        return [Remedy(text, (*_list_flags("--outputs", names), *pins.flags(cut, sizes)))]

    def _front_cuts(self, blocked: Collection[str]) -> list[Remedy]:
        source = self.source
        if not (names := cuts.starts_after(source, blocked)):
            return []
        model = started_at(source.model, names, source.input_shapes or {}, source.outputs)
        if (sizes := self._fewest_pins(cut := _of_model(source, model))) is None:
            return []
        text = "It compiles from these nodes on, and leaves them to your own code:"
        return [Remedy(text, (*_list_flags("--start-at", names), *pins.flags(cut, sizes)))]


def _first_of(*searches: Callable[[], list[Remedy]]) -> list[Remedy]:
    for search in searches:
        with suppress(OnnxcError):  # as where the model cannot be imported
            if found := search():
                return found
    return []


def _of_model(source: Source, model: LoadedModel) -> Source:
    inputs = {value.name for value in live_inputs(model.proto.graph)}
    shapes = {name: s for name, s in (source.input_shapes or {}).items() if name in inputs}
    return replace(source, model=model, input_shapes=shapes)


def _with_values(source: Source, values: Mapping[str, Array]) -> Source:
    return _of_model(source, with_values(source.model, values))


def _value_flags(values: Mapping[str, Collection[object]]) -> Iterator[str]:
    for name, numbers in values.items():
        yield from ("--input-value", f"{escaped(name)}={','.join(map(str, numbers))}")


def _list_flags(flag: str, names: Collection[str]) -> Iterator[str]:
    """A name that holds a comma needs a flag of its own."""
    groups = names if any("," in name for name in names) else [",".join(names)]
    for group in map(escaped, groups):
        yield from [f"{flag}={group}"] if group.startswith("-") else (flag, group)


def _listed(names: Collection[str], most: int = 6) -> str:
    *first, last = map(repr, names)
    if len(names) > most:
        first, last = first[: most - 1], f"{len(names) - most + 1} more"
    return f"{', '.join(first)} and {last}" if first else last
