"""From a pipeline string to passes, and running them."""

import dataclasses
from collections.abc import Iterator, Sequence

from xdsl.dialects.builtin import ModuleOp

from onnxc.dialects.errors import InputError
from onnxc.dialects.registry import levels, resolve, targets
from onnxc.dialects.target import Profile, Target
from onnxc.monitor import Monitor
from onnxc.passes.driver.old_names import pass_name, rewrite_name
from onnxc.passes.driver.rewrite import REWRITES
from onnxc.passes.driver.session import PASSES, Pass, Session
from onnxc.pipelines.syntax import (
    PassCall,
    did_you_mean,
    format_pipeline,
    parse_pipeline,
    pipeline_error,
)

_NESTS = "builtin.module"


def default_pipeline(profile: Profile) -> str:
    """The string that a target stands for."""
    _, _, release = profile.name.partition("@")
    options: dict[str, str | tuple[str, ...]] = {"release": release} if release else {}
    legalize = PassCall(_legalizer(profile.target), options)
    return f"canonicalize,raise-idioms,canonicalize,{format_pipeline([legalize])}"


def named_pipelines() -> dict[str, Target]:
    return {_legalizer(target): target for target in levels()}


def _legalizer(target: Target) -> str:
    return f"legalize-for-{target.dialect}"


def build_pipeline(text: str) -> list[Pass]:
    return list(_passes(text, parse_pipeline(text)))


def run_passes(
    passes: Sequence[Pass], session: Session, module: ModuleOp, monitor: Monitor
) -> None:
    session.trace = monitor.trace
    for step in passes:
        with monitor.stage(step.name):
            step.apply(session, module)
        monitor.transformed(step.name, module)


def target_of(passes: Sequence[Pass]) -> str | None:
    """The last target that a pass names."""
    return next(filter(None, (getattr(step, "target", "") for step in reversed(passes))), None)


def check_rewrite_names(names: Sequence[str]) -> None:
    hazards = {hazard.name for target in targets() for hazard in target.hazards}
    for name in map(rewrite_name, names):
        if name not in REWRITES and name in hazards:
            raise InputError(f"{name!r} is a hazard, which cannot be switched off.")
        if name not in REWRITES:
            hint = did_you_mean(name, REWRITES) or "."
            raise InputError(f"There is no rewrite {name!r}{hint} --list-passes shows them all.")


def _passes(text: str, calls: Sequence[PassCall]) -> Iterator[Pass]:
    named = named_pipelines()
    for call in calls:
        if call.name == _NESTS:
            _check_options(text, call, ())
            yield from _passes(text, call.nested or ())
        elif pass_name(call.name) not in PASSES and call.name not in named:
            hint = did_you_mean(call.name, [*PASSES, *named, _NESTS])
            raise pipeline_error(text, call.position, f"there is no pass '{call.name}'{hint}")
        elif call.nested is not None:
            raise pipeline_error(text, call.position, f"only {_NESTS} holds other passes")
        elif pass_name(call.name) in PASSES:
            yield _pass(text, call)
        else:
            _check_options(text, call, ("release",))
            target, release = named[call.name], call.options.get("release")
            name = f"{target.name}@{release}" if release else target.name
            _check_target(text, call, "release", name)
            yield from build_pipeline(target.pipeline.replace("$", f'"{name}"'))


def _pass(text: str, call: PassCall) -> Pass:
    """An option is read as the type of its default: a string, a list, a number or a flag."""
    cls = PASSES[pass_name(call.name)]
    fields = {field.name.replace("_", "-"): field for field in dataclasses.fields(cls)}
    _check_options(text, call, tuple(fields))
    options: dict[str, object] = {}
    for name, value in call.options.items():
        field = fields[name]
        kind = str if field.default is dataclasses.MISSING else type(field.default)
        try:
            if kind is tuple:
                options[field.name] = value if isinstance(value, tuple) else (value,)
            elif isinstance(value, tuple):
                raise ValueError(value)
            else:
                options[field.name] = (
                    {"true": True, "false": False}[value.lower()] if kind is bool else kind(value)
                )
        except (KeyError, ValueError):
            message = f"'{name}' takes one {kind.__name__}"
            raise pipeline_error(text, _value_position(call, name), message) from None
    if "target" in options:
        _check_target(text, call, "target", str(options["target"]))
    try:
        return cls(**options)
    except TypeError:
        needed = [
            n
            for n, f in fields.items()
            if f.default is dataclasses.MISSING and n not in call.options
        ]
        raise pipeline_error(
            text, call.position, f"{call.name} needs the option {', '.join(needed)}"
        ) from None


def _value_position(call: PassCall, option: str) -> int:
    return call.value_positions.get(option, call.option_positions.get(option, call.position))


def _check_options(text: str, call: PassCall, known: Sequence[str]) -> None:
    for name in call.options:
        if name not in known:
            message = f"{call.name} has no option '{name}'{did_you_mean(name, known)}"
            raise pipeline_error(text, call.option_positions[name], message)


def _check_target(text: str, call: PassCall, option: str, target: str) -> None:
    try:
        resolve(target)
    except InputError as error:
        raise pipeline_error(text, _value_position(call, option), str(error)) from None
