"""Inputs and outputs that a result has beyond its source's: noise, and counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from onnxc.compilation import Compilation
from onnxc.importing.graph_inputs import live_inputs
from onnxc.importing.ml_ops import zipped_labels
from onnxc.results.ports import Sizes, plain_sizes


@dataclass(frozen=True)
class NoiseInput:
    name: str
    shape: Sizes
    distribution: Literal["normal", "uniform"]

    @property
    def code(self) -> str:
        draw = "standard_normal" if self.distribution == "normal" else "random"
        shape = ", ".join(str(n) if str(n).isidentifier() else repr(n) for n in self.shape)
        return f"feeds[{self.name!r}] = numpy.random.default_rng().{draw}([{shape}], 'float32')"


@dataclass(frozen=True)
class CountedOutput:
    """`count` names the output that says how many places along `axes` count. With no axes, all do.

    Unless the bound is `exact`, a count above it says that the output is not to be trusted.
    """

    name: str
    count: str
    shape: Sizes  # at the source's rank
    axes: tuple[int, ...]
    bound: int | str
    exact: bool

    def __str__(self) -> str:
        overflow = f"a {self.count!r} above {self.bound} means that a selection overflowed"
        if not self.axes:
            return f"output {self.name!r} keeps its shape; {overflow}"
        axes = " and ".join(map(str, self.axes))
        padded = f"output {self.name!r} is padded to {self.bound} on axis {axes}"
        return f"{padded}; {self.count!r} says how many count" + f", and {overflow}" * (
            not self.exact
        )

    @property
    def code(self) -> str:
        lines = [f"n = int(results[{self.count!r}].item())"]
        lines += [f"assert n <= {self.bound}"] * (not self.exact and isinstance(self.bound, int))
        if self.axes:
            shape = [n if isinstance(n, int) else -1 for n in self.shape]
            cut = ", ".join(":n" if a in self.axes else ":" for a in range(max(self.axes) + 1))
            lines.append(f"y = results[{self.name!r}].reshape({shape})[{cut}]")
        return "; ".join(lines)


def noise_inputs(compilation: Compilation) -> tuple[NoiseInput, ...]:
    own = len(live_inputs(compilation.source.model.proto.graph))
    return tuple(
        NoiseInput(
            name, plain_sizes(type.shape), "normal" if name.endswith("_normal") else "uniform"
        )
        for name, type in compilation.signature.inputs[own:]
    )


def counted_outputs(compilation: Compilation) -> tuple[CountedOutput, ...]:
    names = [edge.name for edge in compilation.signature.outputs]
    counts = names[len(compilation.source_signature.outputs) :]
    return tuple(
        CountedOutput(
            names[y.place], count, plain_sizes(y.shape), y.axes, plain_sizes((y.bound,))[0], y.exact
        )
        for y, count in zip(compilation.session.padded, counts, strict=False)
    )


def unzipped_outputs(compilation: Compilation) -> Iterator[tuple[str, Sequence[int | str]]]:
    """Those that were maps from labels to scores, each with the labels of its columns."""
    labels = zipped_labels(compilation.source.model.proto.graph)
    names = (edge.name for edge in compilation.source_signature.outputs)
    return ((name, labels[name]) for name in names if name in labels)
