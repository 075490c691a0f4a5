"""Random ops from the two that draw normal or uniform numbers like a computed tensor."""

from typing import Any

from onnxc.dialects.onnx import F32, Builder, Shape, Value, require
from onnxc.passes.driver.rewrite import lowering
from onnxc.passes.lowerings.materialize_constants import live_zeros


def _drawn(b: Builder, distribution: str, like: Value) -> Value:
    seed = {name: value for name, value in b.source.attrs.items() if name == "seed"}
    return b.op(f"Random{distribution}Like", like, **seed)


def _like(b: Builder, shape: Shape) -> Value:
    """A runtime may freeze what it draws for a constant."""
    require(b.model_inputs, "the model has no input")
    return live_zeros(b, b.retype(b.model_inputs[0]), shape)


def scaled(b: Builder, noise: Value) -> Value:
    """What the source op gives, from standard noise."""
    attrs = b.source.attrs
    if "Normal" in b.source.kind:
        y = noise * attrs["scale"] + attrs["mean"]
    else:
        y = noise * (attrs["high"] - attrs["low"]) + attrs["low"]
    return b.cast(y, b.source.result.dtype)


@lowering("RandomNormal", "RandomUniform", "RandomNormalLike", "RandomUniformLike")
def random_like_computed_floats(b: Builder, x: Value | None = None, **_: Any) -> Value:
    y = b.source.result
    is_plain = x is not None and x.is_live and x.dtype == y.dtype == F32 and x.rank == 4
    require(not is_plain, "it is like a computed image of float32")
    like = b.retype(x) if x and x.is_live else _like(b, y.shape)
    image = b.with_rank(like, 4) if like.rank <= 4 else b.reshape(like, (1, 1, like.shape[0], -1))
    distribution = "Normal" if "Normal" in b.source.kind else "Uniform"
    return scaled(b, b.reshape(_drawn(b, distribution, image), y.shape))


def bernoulli(b: Builder, chances: Value, noise: Value) -> Value:
    return b.retype(noise < b.retype(chances), b.source.result.dtype)


@lowering("Bernoulli")
def bernoulli_from_uniform(b: Builder, x: Value, **_: Any) -> Value:
    return bernoulli(b, x, _drawn(b, "Uniform", b.retype(x)))


def multinomial(b: Builder, logits: Value, noise: Value) -> Value:
    """A class is drawn where the noise falls between the running shares."""
    running = b.op("CumSum", b.softmax(b.retype(logits), 1), axis=1)  # [batch, classes]
    total = b.slice(running, 1, running.shape[1] - 1)
    # A class of no chance has the running share of the one before it, and so is passed too.
    passed = ~(b.unsqueeze(running, 1) > b.unsqueeze(noise * total, 2))
    drawn = b.minimum(b.squeeze(b.sum(b.retype(passed), 2), 2), logits.shape[1] - 1)
    return b.retype(drawn, b.source.result.dtype)


@lowering("Multinomial")
def multinomial_from_uniform(b: Builder, x: Value, *, sample_size: int, **_: Any) -> Value:
    like = b.expand(b.retype(b.slice(x, 1, 0, 1)), (x.shape[0], sample_size))
    return multinomial(b, x, _drawn(b, "Uniform", like))
