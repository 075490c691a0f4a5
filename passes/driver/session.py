"""What the passes of one compilation share, and the base of every pass."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from xdsl.context import Context
from xdsl.dialects.builtin import Builtin, ModuleOp
from xdsl.ir import Block, Operation
from xdsl.passes import ModulePass

from onnxc.dialects.errors import InputError
from onnxc.dialects.onnx.attribute_syntax import PlainAttribute
from onnxc.dialects.onnx.dims import Dim, Shape
from onnxc.dialects.onnx.ir import Value, op_class
from onnxc.dialects.onnx.op_builder import fresh_names
from onnxc.dialects.onnx.ops import definition
from onnxc.dialects.onnx.tensor_type import TensorType
from onnxc.dialects.registry import resolve
from onnxc.dialects.target import Profile


class PaddedOutput(NamedTuple):
    """An output with a count. The counts are the last outputs, in the same order."""

    place: int
    shape: Shape
    axes: tuple[int, ...]  # those that are padded
    bound: Dim
    exact: bool  # whether the count can never be above the bound


class Session(Context):
    """An xDSL context that also holds the target, and a record of what the passes did."""

    def __init__(self, profile: Profile | None = None, disabled: Iterable[str] = ()) -> None:
        super().__init__()
        self.load_dialect(Builtin)
        self.load_attr_or_type(TensorType)
        self.load_attr_or_type(PlainAttribute)
        self.profile = profile
        self.disabled = frozenset(disabled)
        self.names = fresh_names()
        self.trace: Callable[[str], None] | None = None  # takes a line on each lowering tried
        self.model_inputs: list[Value] = []  # while lowering
        self.applied: Counter[tuple[str, str]] = Counter()  # (source op type, rewrite)
        self.approximations: dict[str, str] = {}  # rewrite -> bound and domain
        self.padded: list[PaddedOutput] = []
        self.bounds: list[tuple[str, str, int]] = []  # that may not suffice: op type, node, bound

    def select(self, target: str) -> Profile:
        """The profile that a pass's `target` option means. It becomes the session's."""
        if target:
            chosen = resolve(target)
            same = self.profile is not None and self.profile.target is chosen.target
            if "@" in target or not same:
                self.profile = chosen.in_the_manner_of(self.profile or chosen)
        if self.profile is None:
            raise InputError("This pass needs a target: give --target, or the option {target=...}.")
        return self.profile

    def get_optional_op(self, name: str, **options: object) -> type[Operation] | None:
        kind = name.removeprefix("onnx.")
        if "." in name and definition(kind):
            return op_class(kind)
        return super().get_optional_op(name, **options)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Pass(ModulePass):
    """A frozen dataclass with a `name`, whose fields are its options."""

    def run(self, session: Session, graph: Block) -> None:
        raise NotImplementedError

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        assert isinstance(ctx, Session)
        self.run(ctx, op.body.block)


PASSES: dict[str, type[Pass]] = {}
