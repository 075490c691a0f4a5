"""Chains of ops that only reorder elements, compared by what they do and not by how."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from onnxc.dialects.onnx import Dim, Op, Shape, Value, product, require
from onnxc.dialects.onnx.shape_rules import Ints

SHUFFLES = ("Reshape", "Transpose", "DepthToSpace", "SpaceToDepth")
_LONGEST_CHAIN = 8

Loop: TypeAlias = tuple[Dim, Dim]  # a count, and a step through the source's elements


def divides(part: Dim, whole: Dim) -> bool:
    return part != 0 and whole // part * part == whole


@dataclass(frozen=True)
class Shuffle:
    """A tensor as nested loops over another's elements. Equal `loops` mean an equal order."""

    shape: Shape
    loops: tuple[Loop, ...]

    @staticmethod
    def of(shape: Shape) -> "Shuffle":
        return Shuffle(shape, _merged([(product(shape), 1)]))

    def reshape(self, *shape: Dim) -> "Shuffle":
        return Shuffle(shape, self.loops)

    def transpose(self, *perm: int) -> "Shuffle":
        by_axis = self._loops_by_axis()
        loops = [loop for axis in perm for loop in by_axis[axis]]
        return Shuffle(tuple(self.shape[axis] for axis in perm), _merged(loops))

    def depth_to_space(self, blocksize: int, mode: str) -> "Shuffle":
        (n, depth, h, w), k = self.shape, blocksize
        c = depth // k**2
        if mode == "CRD":
            tiles = self.reshape(n, c, k, k, h, w).transpose(0, 1, 4, 2, 5, 3)
        else:
            tiles = self.reshape(n, k, k, c, h, w).transpose(0, 3, 4, 1, 5, 2)
        return tiles.reshape(n, c, h * k, w * k)

    def space_to_depth(self, blocksize: int, mode: str) -> "Shuffle":
        (n, c, h, w), k = self.shape, blocksize
        perm = (0, 1, 3, 5, 2, 4) if mode == "CRD" else (0, 3, 5, 1, 2, 4)
        planes = self.reshape(n, c, h // k, k, w // k, k).transpose(*perm)
        return planes.reshape(n, c * k * k, h // k, w // k)

    def space_to_batch(self, block: Ints) -> "Shuffle":
        """Channels first."""
        (n, c, *image), rank = self.shape, 2 + 2 * len(block)
        small = [size // k for size, k in zip(image, block, strict=True)]
        tiles = self.reshape(n, c, *(d for pair in zip(small, block, strict=True) for d in pair))
        phases = tiles.transpose(*range(3, rank, 2), 0, 1, *range(2, rank, 2))
        return phases.reshape(product(block) * n, c, *small)

    def batch_to_space(self, block: Ints) -> "Shuffle":
        (batch, c, *small), m = self.shape, len(block)
        n = batch // product(block)
        order = (axis for i in range(m) for axis in (m + 2 + i, i))
        tiles = self.reshape(*block, n, c, *small).transpose(m, m + 1, *order)
        return tiles.reshape(n, c, *(size * k for size, k in zip(small, block, strict=True)))

    def then(self, op: Op) -> "Shuffle":
        if op.kind == "Reshape":
            return self.reshape(*op.result.shape)
        if op.kind == "Transpose":
            return self.transpose(*op.attrs["perm"])
        move = self.depth_to_space if op.kind == "DepthToSpace" else self.space_to_depth
        return move(**op.attrs)

    def _loops_by_axis(self) -> list[list[Loop]]:
        left, by_axis = list(self.loops), []
        for size in reversed(self.shape):
            loops: list[Loop] = []
            while size != 1:
                require(left, "the sizes are spelt too differently to compare")
                count, step = left.pop()
                if not divides(count, size):
                    require(divides(size, count), "an axis cuts across another")
                    left.append((count // size, step * size))
                    count = size
                loops.insert(0, (count, step))
                size //= count
            by_axis.append(loops)
        require(not left, "the sizes are spelt too differently to compare")
        return by_axis[::-1]


def _merged(loops: Sequence[Loop]) -> tuple[Loop, ...]:
    merged: list[Loop] = []
    for count, step in loops:
        if merged and merged[-1][1] == count * step:
            merged[-1] = merged[-1][0] * count, step
        elif count != 1:
            merged.append((count, step))
    return tuple(merged)


def chain_before(x: Value) -> list[Op]:
    """The shuffles that make `x`, first to last."""
    chain: list[Op] = []
    while (op := x.made_by(*SHUFFLES)) and len(chain) < _LONGEST_CHAIN:
        chain.insert(0, op)
        x = op.x
    return chain


def effect(chain: Sequence[Op]) -> Shuffle:
    shuffle = Shuffle.of(chain[0].x.shape)
    for op in chain:
        shuffle = shuffle.then(op)
    return shuffle


def tails(chain: Sequence[Op]) -> Iterator[Sequence[Op]]:
    """Longest first."""
    return (chain[start:] for start in range(len(chain)))
