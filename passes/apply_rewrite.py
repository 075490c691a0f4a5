"""A pass that runs one rewrite alone, as the lit tests do."""

from dataclasses import dataclass

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Block

from onnxc.dialects.errors import Decline, InputError
from onnxc.dialects.onnx.ir import STRUCTURAL, inputs_of, remove_dead_ops, walk
from onnxc.passes.driver.old_names import rewrite_name
from onnxc.passes.driver.rewrite import REWRITES, attempt
from onnxc.passes.driver.session import Pass, Session


@dataclass(frozen=True)
class ApplyRewrite(Pass):
    """Tries one rewrite once on each op. By default, that of the module's `rewrite` attribute."""

    name = "apply-rewrite"
    rewrite: str = ""

    def run(self, session: Session, graph: Block) -> None:
        module = graph.parent_op()
        given = module.attributes.get("rewrite") if module else None
        name = rewrite_name(self.rewrite or (given.data if isinstance(given, StringAttr) else ""))
        if name not in REWRITES:
            raise InputError(f"There is no rewrite named '{name}'.")
        rewrite = REWRITES[name]
        session.model_inputs = [op.result for op in inputs_of(graph)]
        for op in walk(graph):
            if rewrite.takes(op.kind) and op.kind not in STRUCTURAL and not op.is_dead:
                try:
                    replacement = attempt(session, rewrite, op)
                except Decline:
                    continue
                if replacement is not None:
                    replacement.commit()
        remove_dead_ops(graph)
