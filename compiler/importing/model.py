"""Walks a model's graph, its subgraphs and its functions, and imports each node."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import onnx
from onnx import AttributeProto, FunctionProto, GraphProto, NodeProto, helper
from xdsl.dialects.builtin import ModuleOp

from onnxc.dialects.errors import (
    Decline,
    InputError,
    Obstacle,
    OnnxcError,
    OverBudget,
    PastLimit,
    Refused,
    ShapeError,
)
from onnxc.dialects.onnx import Array, Builder, Value, is_static, product, tensor
from onnxc.dialects.onnx.dims import Poly
from onnxc.dialects.onnx.ir import Origin, remove_dead_ops
from onnxc.dialects.onnx.ops import defined
from onnxc.dialects.onnx.schema_fallback import element_code
from onnxc.dialects.onnx.spelling import DYNAMIC, NEWEST_OPSET, PARAMETERS, defaults, plain, schema
from onnxc.dialects.target import OWN_OPS
from onnxc.files.reader import LoadedModel
from onnxc.importing import (  # noqa: F401  (they register importers)
    layer_ops,
    ml_trees,
    ml_vectors,
    onnxruntime_language_ops,
    retired_ops,
    space_to_batch,
    tensorrt_ops,
    vendor_ops,
)
from onnxc.importing.control_flow import Subgraph
from onnxc.importing.expansion import DEEPEST_NESTING, MOST_COPIES, MOST_NODES, Expansion
from onnxc.importing.graph_inputs import Pins, input_types, not_a_tensor
from onnxc.importing.implied_sizes import implied_equalities, renamed
from onnxc.importing.old_opsets import FIRST_MODERN_OPSET, modernized
from onnxc.importing.ordering import needed_in_order, node_name
from onnxc.importing.size_conditions import SizeConditions
from onnxc.importing.source_node import (
    ANY_DOMAIN,
    IMPORTERS,
    LiveParameter,
    SourceNode,
    UncheckedAttributes,
)
from onnxc.importing.tensor_ops import import_plainly
from onnxc.importing.validation import check_own_node, check_standard_node, is_own_node
from onnxc.passes.driver.rewrite import REWRITES

MOST_ELEMENTS = 2**33  # in one tensor
_MOST_SPARSE_ELEMENTS = 2**29  # since it is made dense
_MOST_HALVINGS = 16  # each takes one more import
_TIMES_A_BODY_IS_READ = 3  # by a loop that stays: once to unroll it, twice to settle its sizes


@dataclass(frozen=True)
class Scope:
    values: MutableMapping[str, Any]
    opsets: Mapping[str, int]
    depth: int = 0
    arguments: Mapping[str, Any] = field(default_factory=dict)  # of the enclosing function
    caller: Origin | None = None
    ceiling: int | None = None  # on the count of imported nodes, inside a loop


def import_model(
    model: LoadedModel,
    input_shapes: Pins | None = None,
    outputs: Sequence[str] | None = None,
    names: Iterator[str] | None = None,
    conditions: SizeConditions | None = None,
) -> ModuleOp:
    """`outputs` cuts the graph at those tensors. `names` supplies names for unknown sizes.

    `conditions` learns what the model needs of its free sizes, and has them spelled so.
    """
    importer = ModelImporter(model, input_shapes or {})
    module = importer.run(outputs, names)
    while (equal := next(implied_equalities(module.body.block), None)) is not None:
        importer.inputs = {
            name: tensor(type.dtype, (renamed(dim, *equal) for dim in type.shape))
            for name, type in importer.inputs.items()
        }
        module = importer.run(outputs, names)
    for _ in range(_MOST_HALVINGS):
        if conditions is None or not conditions.learn(module.body.block):
            break
        importer.respell = conditions.respell
        conditions.used.clear()
        module = importer.run(outputs, names)
    return module


def _opsets(imports: Sequence[onnx.OperatorSetIdProto]) -> dict[str, int]:
    return {_domain(entry.domain): entry.version for entry in imports}


def _require_text(*names: str | bytes) -> None:
    """Protobuf gives bytes for a string that is not UTF-8."""
    for name in names:
        if isinstance(name, bytes):
            raise InputError(f"The file is damaged: the name {name!r} is not valid UTF-8.")


def _domain(name: str) -> str:
    return "" if name == "ai.onnx" else name


class ModelImporter:
    def __init__(self, model: LoadedModel, pins: Pins) -> None:
        self.model = model
        self.inputs = input_types(model.proto.graph, pins)
        self.functions = {(f.domain, f.name, f.overload): f for f in model.proto.functions}
        self.lowered = {k for r in REWRITES.values() if r.phase == "lower" for k in r.kinds}
        self.own_ops = {own.op_type: kind for kind, own in OWN_OPS.items()}
        self.expansion = Expansion(self.functions)
        self.imported = 0
        self.respell: Callable[[Value], None] = lambda _: None

    def run(self, outputs: Sequence[str] | None, names: Iterator[str] | None) -> ModuleOp:
        module = self.built(outputs, names)
        remove_dead_ops(module.body.block)
        return module

    def built(self, outputs: Sequence[str] | None, names: Iterator[str] | None) -> ModuleOp:
        """With every op that was made on the way, also those that nothing reads."""
        graph, opsets = self.model.proto.graph, _opsets(self.model.proto.opset_import)
        if not 1 <= (opset := opsets.setdefault("", NEWEST_OPSET)) <= NEWEST_OPSET:
            raise InputError(
                f"The model has opset {opset}, and onnxc reads opsets 1 to "
                f"{NEWEST_OPSET}." + " A newer onnx package may know it." * (opset > NEWEST_OPSET)
            )
        wanted = list(outputs or (value.name for value in graph.output))
        if not wanted:
            raise InputError("The model has no outputs.")
        _require_text(*wanted, *self.inputs, *opsets)
        scope, self.imported = Scope({}, opsets), 0
        with Builder(names) as b:
            for name, type in self.inputs.items():
                b.origin = Origin(name, "input")
                scope.values[name] = b.add("Input", (), {"name": name}, (type,)).result
                scope.values[name].label = name
                self.respell(scope.values[name])
            b.origin = Origin()
            for name, value in zip(wanted, self._graph(b, graph, scope, wanted), strict=True):
                if not isinstance(value, Value):
                    makers = [node for node in graph.node if name in node.output]
                    raise not_a_tensor(f"output '{name}'", makers)
                b.origin = Origin(name, "output")
                b.add("Output", (value,), {"name": name}, ())
        return ModuleOp(list(b.ops))

    def _graph(
        self, b: Builder, graph: GraphProto, scope: Scope, outputs: Sequence[str]
    ) -> list[Any]:
        for weight in graph.initializer:
            scope.values[weight.name] = b.const(self.model.array(weight))
        for sparse in graph.sparse_initializer:
            scope.values[sparse.values.name] = b.const(self._dense(sparse))
        return self._nodes(b, graph.node, scope, outputs)

    def _nodes(
        self, b: Builder, nodes: Sequence[NodeProto], scope: Scope, outputs: Sequence[str]
    ) -> list[Any]:
        ordered = needed_in_order(nodes, outputs, scope.values)
        self._refuse_unknown(ordered, scope)
        self._keep_within_limits(ordered, scope)
        outer_origin = b.origin
        for node in ordered:
            b.origin = scope.caller or Origin(node_name(node), node.op_type)
            results = self._explained(b, node, scope)
            for name, value in zip(node.output, results, strict=False):
                scope.values[name] = value
                if isinstance(value, Value):
                    self.respell(value)
                    value.label = value.label or ("" if scope.depth else name)
        b.origin = outer_origin
        return [scope.values[name] for name in outputs]

    def _keep_within_limits(self, nodes: Sequence[NodeProto], scope: Scope) -> None:
        """Inside a body, the node that holds or calls it gets the blame."""
        self.imported += max(len(nodes), 1)
        too_many = f"the model expands to more than {MOST_NODES:,} nodes"
        if scope.depth:
            if scope.depth > DEEPEST_NESTING:
                raise ShapeError(
                    f"subgraphs and functions are nested more than {DEEPEST_NESTING} deep"
                )
            if self.imported > MOST_NODES:
                raise OverBudget(too_many)
            if scope.ceiling is not None and self.imported > scope.ceiling:
                raise OverBudget(f"the loops round it expand to more than {MOST_COPIES:,} nodes")
        elif (self.functions or len(nodes) > MOST_NODES) and sum(
            map(self.expansion.of, nodes)
        ) > MOST_NODES:
            largest = max(nodes, key=self.expansion.of)
            raise PastLimit(f"{_describe(largest)} cannot be compiled: {too_many}.")

    def _explained(self, b: Builder, node: NodeProto, scope: Scope) -> Sequence[Any]:
        """Imports a node, and names it in whatever goes wrong."""
        described = f"{b.origin.op_type} {b.origin.node!r}"
        if scope.ceiling is None and node.op_type in ("Loop", "Scan", "SequenceMap"):
            allowed = MOST_COPIES + _TIMES_A_BODY_IS_READ * self.expansion.of(node)
            scope = replace(scope, ceiling=self.imported + allowed)
        try:
            results = self.import_node(b, node, scope)
            results = (results,) if isinstance(results, Value) else results
            if any(node.output[len(results) :]):
                raise ShapeError("it has too many outputs")
            for value in results:
                if isinstance(value, Value) and is_static(value.shape):
                    if product(value.shape) > MOST_ELEMENTS:
                        raise OverBudget(
                            f"{value.type} is too large; the limit is {MOST_ELEMENTS:,} elements"
                        )
        except ShapeError as error:
            raise InputError(f"{described} is invalid: {error}.") from None
        except Decline as reason:
            text = f"{described} cannot be compiled: {reason}."
            if isinstance(reason, OverBudget):
                raise PastLimit(text) from None
            raise Refused(text, [Obstacle(b.origin.node, described, "", text)]) from None
        except OnnxcError:
            raise
        except Exception as bug:
            note = f"This is a fault of the code that imports {_describe(node)}."
            vars(bug).setdefault("__notes__", []).append(note)  # add_note, which 3.10 lacks
            raise
        return results

    def _refuse_unknown(self, nodes: Sequence[NodeProto], scope: Scope) -> None:
        def known(node: NodeProto) -> bool:
            domain, op_type = _domain(node.domain), node.op_type
            _require_text(domain, op_type)
            return bool(
                (
                    not domain
                    and (
                        schema(op_type, max(scope.opsets[""], FIRST_MODERN_OPSET))
                        or op_type in self.own_ops
                    )
                )
                or (domain, op_type) in IMPORTERS
                or (ANY_DOMAIN, op_type) in IMPORTERS
                or (node.domain, op_type, node.overload) in self.functions
            )

        if unknown := [node for node in nodes if not known(node)]:
            where = f"opset {scope.opsets['']}"
            obstacles = []
            for node in unknown:
                cause = f"{node.op_type} is an unknown op of {_domain(node.domain) or where}"
                whole = f"{_describe(node)}: {cause}"
                obstacles.append(Obstacle(node_name(node), _describe(node), cause, whole))
            raise Refused(
                "onnxc does not know what some nodes compute. --plugin can declare a custom op.",
                obstacles,
            )

    def import_node(self, b: Builder, proto: NodeProto, scope: Scope) -> Value | Sequence[Any]:
        domain, op_type = _domain(proto.domain), proto.op_type
        opset = scope.opsets.get(domain, 1)
        inputs = [scope.values[name] if name else None for name in proto.input]
        while inputs and inputs[-1] is None:
            inputs.pop()
        attrs = {} if domain else dict(defaults(op_type, opset))
        for attribute in proto.attribute:
            if not attribute.ref_attr_name:
                attrs[attribute.name] = self._attribute(attribute, scope)
            elif attribute.ref_attr_name in scope.arguments:
                attrs[attribute.name] = scope.arguments[attribute.ref_attr_name]
        node = SourceNode(op_type, opset, inputs, attrs, len(proto.output))
        if self.functions and (
            function := self.functions.get((proto.domain, op_type, proto.overload))
        ):
            return self._call(b, function, node, scope)
        if not domain and opset < FIRST_MODERN_OPSET:
            node = modernized(b, node)
            opset, inputs, attrs = node.opset, node.inputs, node.attrs
        importer = IMPORTERS.get((domain, op_type)) or IMPORTERS.get((ANY_DOMAIN, op_type))
        is_unknown = importer is None and schema(op_type, opset) is None
        if is_unknown or (not domain and is_own_node(self.own_ops.get(op_type), node)):
            check_own_node(self.own_ops[op_type], node)
            return b.results(self.own_ops[op_type], node.result_count, *inputs, **attrs)
        # A plugin's op may have a name that the standard took only at a later opset.
        is_built_in = importer is None or importer.__module__.startswith("onnxc.")
        if not domain and schema(op_type, NEWEST_OPSET if is_built_in else opset):
            check_standard_node(node)
        else:
            node.attrs = UncheckedAttributes(attrs)
        if importer is None and not defined(op_type).rule and op_type not in self.lowered:
            if (body := _schema_function(proto, node)) is not None:
                return self._call(b, body, node, replace(scope, caller=b.origin))
        try:
            return (importer or import_plainly)(b, node)
        except LiveParameter:
            if op_type not in PARAMETERS or (op_type == "Resize" and opset < 11):
                raise
            attrs = {**defaults(op_type), **node.attrs}
            return b.results(DYNAMIC + op_type, node.result_count, *inputs, **attrs)

    def _call(
        self, b: Builder, function: FunctionProto, node: SourceNode, scope: Scope
    ) -> list[Any]:
        values = dict.fromkeys(function.input) | dict(
            zip(function.input, node.inputs, strict=False)
        )
        arguments = {
            a.name: self._attribute(a, scope) for a in function.attribute_proto
        } | node.attrs
        opsets = {**scope.opsets, **_opsets(function.opset_import)}
        inner = Scope(values, opsets, scope.depth + 1, arguments, scope.caller, scope.ceiling)
        written = {name for inner_node in function.node for name in inner_node.output}
        outputs = function.output[: node.result_count]
        self._nodes(b, function.node, inner, [name for name in outputs if name in written])
        return [values.get(name) for name in outputs]

    def _attribute(self, attribute: AttributeProto, scope: Scope) -> Any:
        if attribute.type == AttributeProto.UNDEFINED:
            raise ShapeError(f"its attribute {attribute.name!r} has no type")
        if attribute.type == AttributeProto.TENSOR:
            return self.model.array(attribute.t)
        if attribute.type == AttributeProto.SPARSE_TENSOR:
            return self._dense(attribute.sparse_tensor)
        if attribute.type != AttributeProto.GRAPH:
            return plain(helper.get_attribute_value(attribute))
        graph = attribute.g

        def inline(b: Builder, arguments: Sequence[Any]) -> list[Any]:
            given = dict(zip((value.name for value in graph.input), arguments, strict=False))
            inner = replace(scope, values=ChainMap(given, scope.values), depth=scope.depth + 1)
            return self._graph(b, graph, inner, [value.name for value in graph.output])

        return Subgraph(inline, len(graph.output))

    def _dense(self, sparse: onnx.SparseTensorProto) -> Array:
        values, indices = self.model.array(sparse.values), self.model.array(sparse.indices)
        try:
            if product(sparse.dims) > _MOST_SPARSE_ELEMENTS:
                raise ValueError(
                    f"it is too large; the limit is {_MOST_SPARSE_ELEMENTS:,} elements"
                )
            dense = np.zeros(tuple(sparse.dims), values.dtype)
            flat = (
                np.ravel_multi_index(tuple(indices.T), dense.shape)
                if indices.ndim == 2
                else indices
            )
            dense.flat[flat] = values
        except (IndexError, TypeError, ValueError) as error:
            raise InputError(
                f"The sparse tensor '{sparse.values.name}' is invalid: {error}"
            ) from None
        return dense


def _describe(node: NodeProto) -> str:
    return f"{node.op_type} {node_name(node)!r}"


def _schema_function(proto: NodeProto, node: SourceNode) -> FunctionProto | None:
    """The standard's own expansion of an op."""
    found: Any = schema(node.op_type, node.opset)
    if found.has_context_dependent_function:
        concrete = NodeProto(op_type=proto.op_type, input=proto.input, output=proto.output)
        concrete.attribute.extend(helper.make_attribute(*item) for item in node.attrs.items())
        types = [_type_proto(node.optional(i)).SerializeToString() for i in range(len(proto.input))]
        body = found.get_context_dependent_function(concrete.SerializeToString(), types)
        return FunctionProto.FromString(body) if body else None
    return found.function_body if found.has_function else None


def _type_proto(value: Value | None) -> onnx.TypeProto:
    if value is None:
        return onnx.TypeProto()
    shape = [str(dim) if isinstance(dim, Poly) else dim for dim in value.shape]
    return helper.make_tensor_type_proto(element_code(value.dtype), shape)
