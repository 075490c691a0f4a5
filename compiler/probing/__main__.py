"""Probes each release that is named, or else every one that is at hand. Exits 1 on a fault."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import onnx

from onnxc.dialects.registry import resolve, targets
from onnxc.dialects.target import Profile
from onnxc.pipelines.plugins import load_installed_plugins, load_plugin
from onnxc.probing import report
from onnxc.probing.bench import Bench, runner_for
from onnxc.probing.coverage import reaching_trials
from onnxc.probing.draws.table import DRAWS
from onnxc.probing.instances import Instance, draw_instances
from onnxc.probing.timing import prices
from onnxc.probing.trials import WAYS, trials
from onnxc.runtimes.process import Runner


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m onnxc.probing", description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET@RELEASE")
    add("--count", type=int, default=40, help="instances of each op; thrice that of a common one")
    add("--first-seed", type=int, default=0)
    add("--ops", nargs="+", choices=DRAWS, default=DRAWS, metavar="OP", help="op types or idioms")
    add("--ways", nargs="*", choices=WAYS, default=WAYS, help="with none, it only times kernels")
    add("--no-timings", action="store_true")
    add("--write-timings", action="store_true", help="as the target's costs")
    add("--record", type=Path, metavar="FOLDER", help="write the runtime's verdicts there")
    add("--out", type=Path, default=Path("build/probe"), help="for the models of faults")
    add("--plugin", action="append", default=[])
    return parser.parse_args()


def main() -> int:
    options = _options()
    load_installed_plugins()
    for plugin in options.plugin:
        load_plugin(plugin)
    # The releases of standard ONNX are opsets, and not programs.
    every = [f"{t.name}@{r}" for t in targets() if t.runtime != "onnxruntime" for r in t.releases]
    instances = draw_instances(
        options.ops if options.ways else (), options.count, options.first_seed
    )
    sound = True
    for profile in map(resolve, options.targets or every):
        print(f"\n# {profile.name}", flush=True)
        if (runner := runner_for(profile)) is None:
            print("Its runtime is not at hand.")
            continue
        with runner:
            if instances:
                sound &= _probe(profile, runner, instances, options)
            if not options.no_timings:
                _time(profile, runner, options.write_timings)
    return int(not sound)


def _probe(
    profile: Profile, runner: Runner, instances: Sequence[Instance], options: argparse.Namespace
) -> bool:
    bench = Bench(runner)
    made = list(trials(instances, profile, bench, options.ways))
    if options.ops is DRAWS and not options.record:
        made += reaching_trials(profile, bench, made)
    if options.record:
        bench.save(options.record / f"{profile.name}.txt", briefly=True)
    for (way, status), count in sorted(Counter((t.way, t.status) for t in made).items()):
        passed = sum(not t.failure for t in made if (t.way, t.status) == (way, status))
        print(f"as {way}, {status}: {passed:,} of {count:,} instances pass")
    _section("Faults", faults := report.faults(made))
    _section("Regions to widen", report.regions_to_widen(made))
    _section("Reached by no instance", map(report.described, report.unreached(made, profile)))
    _section("Declared wrong, and seldom seen to be", report.unconfirmed(made, profile))
    failing = {trial.instance for trial in made if trial.is_fault}
    for instance in (instance for instance in instances if instance.name in failing):
        options.out.mkdir(parents=True, exist_ok=True)
        onnx.save(instance.model, options.out / f"{instance.subject}_{instance.seed}.onnx")
    return not faults


def _time(profile: Profile, runner: Runner, write: bool) -> None:
    fitted = prices(profile, runner)
    _section(
        "Nanoseconds",
        (
            f"{k}: {p.work}; {p.samples} timings, off by ×{p.typical_error:.2f}"
            for k, p in fitted.items()
        ),
    )
    if write and (path := profile.target.timings):
        releases = json.loads(path.read_text("utf-8")) if path.exists() else {}
        releases[profile.name.partition("@")[2]] = {k: price.work for k, price in fitted.items()}
        text = json.dumps(releases, indent=1, sort_keys=True)
        path.write_text(re.sub(r"\s+(?=[\d\]])", " ", text) + "\n", "utf-8")  # a line a kernel


def _section(title: str, lines: Iterable[str]) -> None:
    print(f"\n## {title}", *(list(lines) or ["None."]), sep="\n", flush=True)


if __name__ == "__main__":
    sys.exit(main())
