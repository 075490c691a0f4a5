"""Branches that have become known."""

from onnxc.dialects.onnx import Builder, Value
from onnxc.passes.driver.rewrite import Results, pattern
from onnxc.passes.helpers.inlining import inline


@pattern("If")
def if_with_constant_condition(b: Builder, condition: Value) -> Results:
    return None if condition.is_live else inline(b, b.source.bodies[not condition.splat])
