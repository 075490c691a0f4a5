"""TensorFlow's dilated convolution: space to batch, a plain Conv, and batch to space."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from onnxc.dialects.onnx import Builder, Dim, Op, Shape, Value, product, require
from onnxc.dialects.onnx.shape_rules import Ints, padded
from onnxc.passes.driver.rewrite import pattern
from onnxc.passes.raising.shuffles import SHUFFLES, Shuffle, chain_before, effect, tails


def _conv_before(x: Value) -> tuple[Op, Shuffle] | None:
    """The Conv of stride 1 whose result `x` holds, and in what order."""
    chain = chain_before(x)
    conv = (chain[0].x if chain else x).made_by("Conv")
    if conv is None or max(conv.attrs["strides"]) > 1:
        return None
    return conv, effect(chain) if chain else Shuffle.of(x.shape)


def _blocks_that_make(batched: Value) -> Iterator[tuple[Value, Ints, Ints]]:
    """Each source, order of its axes and block, from which space to batch gives `batched`."""
    for chain in tails(chain_before(batched)):
        source = chain[0].x
        if source.rank > batched.rank or 0 in source.shape:
            continue
        for perm in permutations(range(batched.rank)):
            image = Shuffle.of(padded(source.shape, batched.rank)).transpose(*perm)
            block: Any = tuple(
                whole // part
                for whole, part in zip(image.shape[2:], batched.shape[2:], strict=True)
            )
            if not all(isinstance(k, int) for k in block) or product(block) < 2:
                continue
            grown = (size * k for size, k in zip(batched.shape[2:], block, strict=True))
            fits = image.shape[1:] == (batched.shape[1], *grown)
            if fits and image.space_to_batch(block) == effect(chain):
                yield source, perm, block


def _orders(start: Shuffle, goal: Shuffle) -> Iterator[Ints]:
    """The transpositions that put the elements of `start` in the order of `goal`."""
    each = permutations(range(len(start.shape)))
    return (perm for perm in each if start.transpose(*perm).loops == goal.loops)


def _transposed(b: Builder, x: Value, perm: Ints) -> Value:
    moved = Shuffle.of(x.shape).transpose(*perm)
    return b.reshape(x, moved.shape) if len(moved.loops) < 2 else b.transpose(x, perm)


def _without_zeros(source: Value, perm: Ints) -> tuple[Value, Shape]:
    """What a Pad of the image's edges was given, and that Pad as a Conv's pads."""
    pad, rank = source.made_by("Pad"), len(perm)
    if pad and (pad.attrs["mode"], pad.attrs["value"]) == ("constant", 0):
        lead, pads = (0,) * (rank - source.rank), pad.attrs["pads"]
        sides = [lead + pads[: source.rank], lead + pads[source.rank :]]
        if not any(side[axis] for side in sides for axis in perm[:2]):
            return pad.x, tuple(side[axis] for side in sides for axis in perm[2:])
    return source, (0,) * 2 * (rank - 2)


@pattern(*SHUFFLES, phase="raise")
def raise_dilated_conv(b: Builder, x: Value, **_: Any) -> Value | None:
    if (found := _conv_before(b.source.result)) is None:
        return None
    conv, after = found
    for source, perm, block in _blocks_that_make(conv.x):
        for order in _orders(Shuffle.of(conv.result.shape).batch_to_space(block), after):
            image, outer = _without_zeros(source, perm)
            inner, dilations = conv.attrs["pads"], conv.attrs["dilations"]
            y = b.conv(
                _transposed(b, b.with_rank(image, len(perm)), perm),
                *conv.values[1:],
                pads=tuple(p + q * k for p, q, k in zip(outer, inner, block * 2, strict=True)),
                dilations=tuple(d * k for d, k in zip(dilations, block, strict=True)),
                group=conv.attrs["group"],
            )
            return b.reshape(_transposed(b, y, order), after.shape)
    return None


@pattern("Slice", phase="raise")
def crop_into_dilated_conv(
    b: Builder, x: Value, *, axis: int, start: Dim, end: Dim, step: int
) -> Value | None:
    """The crop after batch to space drops what the padding up to whole blocks added."""
    if step != 1 or (found := _conv_before(x)) is None:
        return None
    conv, after = found
    require(max(conv.attrs["dilations"]) > 1, "the Conv is not dilated")
    require(all(len(op.result.users) == 1 for op in (conv, *chain_before(x))), "others read it")
    y, pads, n = conv.result, list(conv.attrs["pads"]), conv.result.rank - 2
    place = (product(x.shape[:axis]), x.shape[axis])
    for order in _orders(Shuffle.of(y.shape), after):
        for i in range(n):
            earlier = order[: order.index(2 + i)]
            if place == (product(y.shape[a] for a in earlier), y.shape[2 + i]):
                pads[i] -= start
                pads[i + n] -= x.shape[axis] - end
                require(pads[i] >= 0 and pads[i + n] >= 0, "it crops more than was padded")
                cropped = b.op("Conv", *conv.values, **{**conv.attrs, "pads": tuple(pads)})
                return b.reshape(_transposed(b, cropped, order), b.source.result.shape)
    return None
