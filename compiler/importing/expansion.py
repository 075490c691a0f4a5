"""How many nodes a model comes to with its functions inlined, without inlining them."""

from collections.abc import Mapping

from onnx import FunctionProto, NodeProto

DEEPEST_NESTING = 32  # of subgraphs and function calls
MOST_NODES = 2_000_000  # with functions inlined and loops unrolled
MOST_COPIES = 100_000  # that one loop, with the loops inside it, or one sequence may make


class Expansion:
    def __init__(self, functions: Mapping[tuple[str, str, str], FunctionProto]) -> None:
        self._functions = functions
        self._of_calls: dict[tuple[str, str, str], int] = {}

    def of(self, node: NodeProto, depth: int = 0) -> int:
        """The node itself, and one copy of each body that it holds or calls."""
        if depth > DEEPEST_NESTING:  # import refuses it on the way down
            return 1
        held = sum(self.of(inner, depth + 1) for a in node.attribute for inner in a.g.node)
        name = node.domain, node.op_type, node.overload
        if name in self._functions and name not in self._of_calls:
            self._of_calls[name] = 0  # for a call of itself, which is nested too deep as well
            body = self._functions[name].node
            self._of_calls[name] = sum(self.of(inner, depth + 1) for inner in body)
        return 1 + held + self._of_calls.get(name, 0)
