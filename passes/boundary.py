"""Whole-graph passes that fit a model's inputs and outputs to a target.

Inside the graph, the ADAPT lowerings put each op in the target's preferred type and rank between
a Retype or Reshape and its inverse, and these cancel in pairs. What is left of them is at the
edges, and goes here.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from xdsl.ir import Block

from onnxc.dialects.onnx import I32, I64, Builder, Op, TensorType, Value, is_float, product, tensor
from onnxc.dialects.onnx.builder import holds_all_of
from onnxc.dialects.onnx.dims import typical
from onnxc.dialects.onnx.ir import inputs_of, outputs_of
from onnxc.dialects.onnx.shape_rules import padded
from onnxc.dialects.target import Profile, Target
from onnxc.passes.driver.conversion import Converter
from onnxc.passes.driver.rewrite import builder_for
from onnxc.passes.driver.session import Pass, Session
from onnxc.passes.lowerings.materialize_constants import live_zeros, made_live


def _edge_value(edge: Op) -> Value:
    return edge.result if edge.kind == "Input" else edge.x


def _candidates(type: TensorType, target: Target) -> Iterator[TensorType]:
    """Least change first."""
    shape, usual, floats = type.shape, target.preferred_rank, target.preferred_type
    shapes = [shape, *(padded(shape, rank) for rank in (1, 2, usual) if rank > len(shape))]
    shapes += [(*shape[:n], product(shape[n:])) for n in (usual, usual - 1) if len(shape) > n + 1]
    integers = [I32] if holds_all_of(I32, type.dtype) else [I64, I32]
    dtypes = [type.dtype, *([] if is_float(type.dtype) else integers), floats]
    return (tensor(dtype, shape) for dtype in dtypes for shape in shapes)


def _fitting_type(profile: Profile, edge: Op) -> TensorType:
    """The nearest type that the target takes there. With none, lowering will say why."""
    own, constant = _edge_value(edge).type, _edge_value(edge).const
    for type in _candidates(own, profile.target) if profile.objection(edge) else ():
        if constant is not None and not is_float(own.dtype):
            if (constant.astype(type.dtype) != constant).any():
                continue
        given = Op.build("Input", (), edge.attrs, (type,))
        probe = given if edge.kind == "Input" else Op.build("Output", given.results, edge.attrs, ())
        if profile.objection(probe) is None:
            return type
    return own


def _fit_edges(
    session: Session,
    profile: Profile,
    graph: Block,
    name: str,
    choose: Callable[[TensorType, TensorType], TensorType],
) -> None:
    def convert(b: Builder, x: Value, type: TensorType) -> Value:
        return b.reshape(b.retype(x, type.dtype), type.shape)

    for edge in inputs_of(graph) + outputs_of(graph):
        old = _edge_value(edge)
        if (type := choose(old.type, _fitting_type(profile, edge))) == old.type:
            continue
        with builder_for(session, edge, name) as b:
            if edge.kind == "Input":
                new = b.add("Input", (), edge.attrs, (type,)).result
                new.label = old.label
                old.replace_all_uses_with(convert(b, new, old.type))
            else:
                b.add("Output", (convert(b, old, type),), edge.attrs, ())
        graph.insert_ops_before(b.ops, edge)
        edge.remove()


@dataclass(frozen=True)
class CarryAsFloat(Pass):
    """Makes an input or output float32 (or int32) where the target has no such element type."""

    name = "carry-as-float"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        _fit_edges(
            session, profile, graph, self.name, lambda own, fit: tensor(fit.dtype, own.shape)
        )


@dataclass(frozen=True)
class FitRanks(Pass):
    """Gives an input or output the nearest rank that the target takes."""

    name = "fit-ranks"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        _fit_edges(
            session, profile, graph, self.name, lambda own, fit: tensor(own.dtype, fit.shape)
        )


@dataclass(frozen=True)
class FitNames(Pass):
    """Renames each input whose name the target cannot take."""

    name = "fit-names"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        nearest = session.select(self.target).target.input_name
        taken = {edge.attrs["name"] for edge in inputs_of(graph) + outputs_of(graph)}
        earlier: list[str] = []
        for edge in inputs_of(graph):
            name = nearest(edge.attrs["name"], earlier)
            while name != edge.attrs["name"] and name in taken:
                name = nearest(name + "_", earlier)
            edge.attrs = {**edge.attrs, "name": name}
            earlier.append(name)


@dataclass(frozen=True)
class IsolateOutputs(Pass):
    """Gives each output a node and a name of its own, where the target needs that."""

    name = "isolate-outputs"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        if not profile.target.isolates_outputs:
            return
        inputs = inputs_of(graph)
        added: list[Op] = []
        taken = {edge.attrs["name"] for edge in inputs}
        wanted = {edge.attrs["name"] for edge in outputs_of(graph)}
        for edge in outputs_of(graph):
            name = own_name = edge.attrs["name"]
            while name in taken or (name != own_name and name in wanted):
                name += "_out"
            taken.add(name)
            with builder_for(session, edge, self.name) as b:
                is_stored = not edge.x.is_live and profile.target.stores_output(edge.x)
                alone = edge.x if is_stored else self._alone(b, edge.x, inputs)
                b.add("Output", (alone,), {"name": name}, ())
            graph.insert_ops_before(b.ops, edge)
            edge.remove()
            added += b.ops
        if any(map(profile.objection, added)):
            Converter(session, profile).run(graph)

    def _alone(self, b: Builder, x: Value, inputs: list[Op]) -> Value:
        if not x.is_live and inputs:
            anchor = b.retype(inputs[0].result)
            return b.identity(b.retype(made_live(b, b.retype(x), anchor), x.dtype))
        return b.identity(x) if x.made_by("Input") or len(x.users) > 1 else x


@dataclass(frozen=True)
class ReadEveryInput(Pass):
    """Adds a zero made from each unread input to an output, where the target needs that."""

    name = "read-every-input"
    target: str = ""

    def run(self, session: Session, graph: Block) -> None:
        profile = session.select(self.target)
        unread = [edge.result for edge in inputs_of(graph) if not edge.result.is_used]
        if not unread or not profile.reads_every_input:
            return
        edge = min(outputs_of(graph), key=lambda output: typical(output.x.size))
        with builder_for(session, edge, self.name) as b:
            zeros = (live_zeros(b, b.retype(x), ()) for x in unread)
            total = b.retype(sum(zeros, b.retype(edge.x)), edge.x.dtype)
        graph.insert_ops_before(b.ops, edge)
        edge.operands[0] = total
        Converter(session, profile).run(graph)
