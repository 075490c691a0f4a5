"""What users may rely on, as data. Run it with a release's Python to record that release's."""

import ast
import enum
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import onnxc
from onnxc import extend
from onnxc.checking.findings import Finding
from onnxc.dialects.onnx.ir import Origin
from onnxc.dialects.registry import targets
from onnxc.monitor import Monitor
from onnxc.terminal.arguments import onnxc_parser, opt_parser
from onnxc.verification.diagnosis import Culprit
from onnxc.verification.verifier import Verification

# Users are handed these, though no `__all__` names them.
REACHED = (Culprit, Finding, Monitor, Origin, Verification)
BUILT_BY_USERS = (extend.Builder, extend.Condition, extend.Node, extend.SourceNode, extend.Target)
OPERATOR = re.compile(r"__(r?(add|sub|mul|truediv|matmul)|neg|[lg][te]|and|or|invert)__")


def is_ours(declared):
    return getattr(declared, "__module__", "").startswith("onnxc.")


def members(cls, inherited=False):
    """Those that onnxc defines. What a class has `inherited` from xDSL is xDSL's to change."""
    bases = cls.__mro__ if inherited else ()
    names = {name for base in bases for name in inspect.get_annotations(base)}
    for base in filter(is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
        for node in ast.walk(ast.parse(inspect.getsource(base))):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names |= {node.attr} if ast.unparse(node.value) == "self" else set()
    return sorted(name for name in names if name[0] != "_" or OPERATOR.fullmatch(name))


def module_members(module):
    """Those that it defines, and does not import."""
    body = ast.parse(inspect.getsource(module)).body
    names = [node.name for node in body if isinstance(node, ast.FunctionDef)]
    names += [ast.unparse(node.targets[0]) for node in body if isinstance(node, ast.Assign)]
    return [name for name in names if name[0] != "_"]


def parameters(function):
    """For each, its place (`0:x`) or keyword, then its default (`x=1`), or `!x` if it has none."""
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            yield "*" if p.kind is p.VAR_POSITIONAL else "**"
            continue
        yield p.name if p.kind is p.KEYWORD_ONLY else f"{place}:{p.name}"
        if p.default is p.empty:
            yield f"!{p.name}"
        else:
            is_plain = p.default is None or isinstance(p.default, int | float | tuple)
            is_plain |= isinstance(p.default, str) and p.default is not extend.STANDARD_PIPELINE
            yield f"{p.name}={p.default!r}" if is_plain else f"{p.name}=..."


def describe(name, value, inherited):
    if inspect.ismodule(value):
        for member in module_members(value):
            yield from describe(f"{name}.{member}", getattr(value, member), inherited)
    elif inspect.isclass(value) and is_ours(value):
        yield name, [base.__name__ for base in value.__mro__[1:] if base in exported().values()]
        if value in BUILT_BY_USERS:
            yield f"{name}()", list(parameters(value))
        for member in members(value, inherited):
            declared = inspect.getattr_static(value, member, None)
            yield from describe(f"{name}.{member}", declared, inherited)
    elif inspect.isfunction(value) or isinstance(value, staticmethod):
        yield name, [fact for fact in parameters(value) if fact not in ("0:self", "!self")]
    elif name.endswith(".exit_code") or isinstance(value, enum.Enum):
        yield name, [str(int(value))]
    else:
        yield name, list(value) if ".op_sets." in name else []


def exported():
    modules = (onnxc, extend)
    return {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}


def commands():
    for parser in (onnxc_parser(), opt_parser()):
        for action in parser._actions:
            takes = ["no value" if action.nargs == 0 else "a value", *(action.choices or ())]
            for flag in action.option_strings:
                yield f"{parser.prog} {flag}", takes


def names():
    """From `--list-passes`, whose tables are of passes, pipelines, rewrites and hazards."""
    command = [Path(sys.executable).with_name("onnxc"), "--list-passes"]
    listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    for kind, table in zip(("pass", "pass", "rewrite"), listing.split("\n\n"), strict=False):
        for name, options in re.findall(r"\n([\w-]+)(?:\{(.*?)\})?", table):
            yield f"{kind} {name}", options.replace("=", "").split()
    for target in targets():
        releases = () if target.name == "onnx" else target.releases  # the onnx package decides
        for name in dict.fromkeys((target.name, target.dialect, *target.aliases)):
            yield f"target {name}", list(releases)


def surface(inherited=False):
    """Each public name, with facts about it. A later release may only add to them."""
    python = exported() | {cls.__name__: cls for cls in REACHED}
    described = [entry for item in python.items() for entry in describe(*item, inherited)]
    return dict([*described, *commands(), *names()])


if __name__ == "__main__":
    entries = (f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in surface().items())
    print("{\n" + ",\n".join(entries) + "\n}")
