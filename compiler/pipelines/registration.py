"""How a plugin's rewrites, passes and targets enter the tables that the built-in ones are in.

Taking a built-in's name is an error. Declaring one's own again only warns, since a notebook's cell
may run twice.
"""

import warnings
from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar

from onnxc.dialects import registry
from onnxc.dialects.target import Target
from onnxc.passes import BUILT_IN_PASSES
from onnxc.passes.driver import rewrite
from onnxc.passes.driver.old_names import pass_name, rewrite_name
from onnxc.passes.driver.rewrite import REWRITES, Function, Rewrite
from onnxc.passes.driver.session import PASSES, Pass
from onnxc.pipelines.pipeline import named_pipelines

_F = TypeVar("_F", bound=Function)
_Options = ParamSpec("_Options")
_P = TypeVar("_P", bound=type[Pass])


def register_pass(cls: _P) -> _P:
    """Makes a pass available in pipelines, under its `name`."""
    if PASSES.get(pass_name(cls.name)) in BUILT_IN_PASSES:
        raise ValueError(f"There is already a built-in pass named {cls.name}")
    if cls.name in named_pipelines():
        raise ValueError(f"There is already a pipeline named {cls.name}")
    if PASSES.get(cls.name, cls) is not cls:
        warnings.warn(f"This replaces an earlier pass named {cls.name}", stacklevel=2)
    PASSES[cls.name] = cls
    return cls


def register_target(target: Target) -> Target:
    """Makes a target available to `--target`, and its pipeline as `legalize-for-<dialect>`."""
    built_in = _built_in_targets()
    for other in registry.levels():
        if other is not target and (shared := _names(target) & _names(other)):
            taken = f"'{min(shared)}' already stands for the target {other.name}"
            if other in built_in:
                raise ValueError(f"{taken}. To use its rewrites, give extends={other.dialect!r}")
            warnings.warn(taken, stacklevel=2)
    return registry.register_target(target)


@cache
def _built_in_targets() -> tuple[Target, ...]:
    """First asked for before any plugin's target is registered."""
    return tuple(registry.levels())


def _names(target: Target) -> set[str]:
    return {name.lower() for name in (target.name, target.dialect, *target.aliases)}


def _register_rewrite(new: Rewrite) -> None:
    new.check_names(own_ops_too=False)  # one may be declared further down
    if any(new.name == hazard.name for t in _built_in_targets() for hazard in t.hazards):
        raise ValueError(f"There is already a hazard named {new.name}")
    if (known := REWRITES.get(rewrite_name(new.name))) is not None:
        if known.function.__module__ != new.function.__module__:
            raise ValueError(f"There is already a rewrite named {new.name}")
        warnings.warn(f"This replaces an earlier rewrite named {new.name}", stacklevel=3)
    REWRITES[new.name] = new


def _registering(
    declaring: Callable[_Options, Callable[[Function], Rewrite]],
) -> Callable[_Options, Callable[[_F], _F]]:
    """The same decorator for a plugin, which has no catalog to list its rewrites in."""

    @wraps(declaring)
    def decorator(*kinds: _Options.args, **options: _Options.kwargs) -> Callable[[_F], _F]:
        def register(function: _F) -> _F:
            _register_rewrite(declaring(*kinds, **options)(function))
            return function

        return register

    return decorator


lowering = _registering(rewrite.lowering)
pattern = _registering(rewrite.pattern)
