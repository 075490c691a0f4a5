"""Runs the ONNX standard's operator tests through onnxc on the real runtimes, and prints a table.

The standard passes weights, axes and shapes as inputs, where exported models hold constants, so
here they become constants. A test counts if its tensors are of plain types, some input is float32,
and onnxruntime gives the published result.
"""

import argparse
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import pytest
from onnx.backend.test.case.node import collect_testcases

from onnxc import LegalizationError
from onnxc.dialects.registry import resolve
from onnxc.runtimes.compare import difference
from onnxc.runtimes.process import RuntimeFailure

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import support

TARGETS = [
    *(
        f"{name}@{release}"
        for name in ("opencv-dnn", "barracuda")
        for release in resolve(name).releases
    ),
    "tf",
    "tfl@2.3",
    "tfl@2.14",
    "tflite",
]
VERDICTS = ("pass", "refused", "error", "wrong")

# How many leading operands hold data. For other ops it is one.
_DATA_OPERANDS = {"Attention": 3, "NonMaxSuppression": 2} | dict.fromkeys(
    """Add Concat Div Einsum Equal Greater GreaterOrEqual GridSample Less LessOrEqual MatMul Max
    Mean Min Mod Mul Pow Sub Sum Where""".split(),
    sys.maxsize,
)
_NOT_INFERENCE = re.compile(
    r"_expanded|training|random|gradient|^test_(adagrad|adam|bernoulli|momentum|nesterov|nllloss|sce)"
)


class Case(NamedTuple):
    name: str
    model: onnx.ModelProto
    feeds: dict[str, np.ndarray]
    expected: list[np.ndarray]


def _agree(got: list[np.ndarray], expected: list[np.ndarray]) -> bool:
    return all(difference(*pair).within_tolerance for pair in zip(got, expected, strict=True))


def _case(test: Any) -> Case | None:
    graph = test.model.graph
    edges = (*graph.input, *graph.output)
    if any(node.domain for node in graph.node) or not all(
        v.type.HasField("tensor_type") for v in edges
    ):
        return None
    given, expected = (
        [
            onnx.numpy_helper.to_array(x) if isinstance(x, onnx.TensorProto) else np.asarray(x)
            for x in side
        ]
        for side in test.data_sets[0]
    )
    live = _DATA_OPERANDS.get(graph.node[0].op_type, 1)
    data = given[:live]
    plain = all(
        x.size and x.dtype.name in ("float32", "int32", "int64", "bool") for x in data + expected
    )
    if not plain or not any(x.dtype == np.float32 for x in data):
        return None
    while len(graph.input) > live:
        graph.initializer.append(onnx.numpy_helper.from_array(given.pop(), graph.input.pop().name))
    test.model.ir_version = max(test.model.ir_version, 4)
    feeds = {value.name: x for value, x in zip(graph.input, data, strict=True)}
    try:
        reproduced = _agree(support.on_onnxruntime(test.model, feeds), expected)
    except Exception:  # onnxruntime's errors share no narrower base
        return None
    return Case(test.name, test.model, feeds, expected) if reproduced else None


def cases() -> Iterator[Case]:
    with warnings.catch_warnings(action="ignore"):
        tests = collect_testcases(None)
    return filter(None, (_case(test) for test in tests if not _NOT_INFERENCE.search(test.name)))


def verdict(target: str, case: Case) -> str:
    shapes = {name: x.shape for name, x in case.feeds.items()}
    try:
        result = support.compiled(target, case.model, input_shapes=shapes)
        got = support.results_of(target, result, case.feeds, case.expected)
    except LegalizationError:
        return "refused"
    except RuntimeFailure:
        return "error"
    return "pass" if _agree(got, case.expected) else "wrong"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS)
    chosen, broken = list(cases()), 0
    print(f"| Target | Of {len(chosen)} | {' | '.join(VERDICTS)} |\n{'|---' * 6}|")
    for target in parser.parse_args().targets:
        try:
            verdicts = {case.name: verdict(target, case) for case in chosen}
        except pytest.skip.Exception as missing:
            print(f"{target} is left out: {missing}", file=sys.stderr)
            continue
        count = Counter(verdicts.values())
        numbers = " | ".join(str(count[name]) for name in VERDICTS)
        print(f"| {target} | {count['pass'] / len(chosen):.1%} | {numbers} |", flush=True)
        for name, found in verdicts.items():
            if found in ("error", "wrong"):
                broken += 1
                print(f"{target}: {name}: {found}", file=sys.stderr)
    return int(broken > 0)


if __name__ == "__main__":
    sys.exit(main())
