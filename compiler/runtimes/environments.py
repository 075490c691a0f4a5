"""Finds a Python that holds a runtime, and installs one into a cache when asked to."""

import importlib.metadata
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from onnxc.dialects.errors import InputError
from onnxc.runtimes import worker
from onnxc.runtimes.process import parse_reply, supervised

# The builds that onnxc's forms were measured on. Any other release gets its newest build.
_OPENCV_BUILDS = """
    4.1.1.26 4.2.0.34 4.3.0.38 4.4.0.46 4.5.1.48 4.5.2.54 4.5.3.56
    4.5.4.60 4.5.5.64 4.6.0.66 4.7.0.72 4.8.0.76 4.8.1.78 4.9.0.80
    4.10.0.84 4.11.0.86 4.12.0.88 4.13.0.92 4.14.0.94 5.0.0.93 5.1.0.95
"""
PINNED_OPENCV = {build.rpartition(".")[0]: build for build in _OPENCV_BUILDS.split()}

_ONNX_TF_REQUIREMENTS = (
    "onnx==1.14.1",
    "setuptools<81",
    "tensorflow-addons==0.22.0",
    "tensorflow-probability==0.21.0",
    "tensorflow-cpu==2.13.1; platform_machine == 'x86_64' or platform_machine == 'AMD64'",
    "tensorflow==2.13.1; platform_machine != 'x86_64' and platform_machine != 'AMD64'",
)
_FAMILY = {"opencv-dnn": "opencv", "tf": "onnx-tf", "tflite": "onnx-tf"}
_DEFAULT_RELEASE = {"opencv": (5, 1, 0), "onnx-tf": (1, 10, 0), "litert": (2, 3, 0)}
_THIS_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_READY = "installed-version"  # written last, so an interrupted install lacks it
_PROBE_SECONDS = 180
# As uv and pip say it. pip says so too when it reaches no index, but then it has been retrying.
_NO_WHEEL = re.compile(rb"no (usable )?wheels|No matching distribution")

_Release = tuple[int, ...]


@dataclass(frozen=True)
class FoundRuntime:
    command: list[str]  # for a Runner
    version: str  # of OpenCV, onnx-tf or onnxruntime


def find_runtime(
    runtime: str,
    release: str | None,
    *,
    python: Path | None = None,
    install: bool = False,
    timeout: float = _PROBE_SECONDS,
) -> FoundRuntime | None:
    """Looks in `python` if given; else in the cache and in this interpreter; else installs.

    `python` is taken whatever release it holds. With no `release`, this interpreter's runtime
    goes before the newest cached one. `timeout` limits the wait for a Python to tell its release.
    """
    if runtime not in worker.RUNTIMES:
        raise InputError(f"unknown runtime {runtime!r}: choose from {', '.join(worker.RUNTIMES)}")
    if python is not None:
        return _in_given_python(runtime, python, timeout)
    if release is None:
        wanted = None
        found = _in_this_python(runtime, None, timeout) or _newest_cached(runtime)
    else:
        wanted = parse_release(release)
        found = _cached(runtime, _home(runtime, wanted)) or _in_this_python(
            runtime, wanted, timeout
        )
    if found or not install:
        return found
    wanted = wanted or _DEFAULT_RELEASE.get(_family(runtime))
    if wanted is None:
        raise InputError(f"{runtime} is missing or broken in this Python: reinstall it")
    return _install(runtime, wanted)


def cache_folder() -> Path:
    return Path(os.environ.get("ONNXC_CACHE") or "~/.cache/onnxc").expanduser().absolute()


def parse_release(text: str) -> _Release:
    """Reads 4.5, 4.5.4, 4.5.4.60 and 4.5.4-dev alike, as three numbers."""
    match = re.match(r"(\d+)(?:\.(\d+))?(?:\.(\d+))?", text.strip())
    if not match:
        raise InputError(f"{text!r} is not a release number such as 4.10.0")
    return tuple(int(part or 0) for part in match.groups())


def _dotted(release: _Release) -> str:
    return ".".join(map(str, release))


def _family(runtime: str) -> str:
    return _FAMILY.get(runtime, runtime)


def _home(runtime: str, release: _Release) -> Path:
    return cache_folder() / f"{_family(runtime)}-{_dotted(release)}"


def _interpreter(home: Path) -> Path:
    return home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


# Looking


def _worker_command(runtime: str, *python: str) -> list[str]:
    return [*python, worker.__file__, runtime]


def _cached_command(runtime: str, home: Path) -> list[str]:
    # -I, since the user's PYTHONPATH may hold another release.
    return _worker_command(runtime, str(_interpreter(home)), "-I")


def _run(command: list[str], timeout: float | None = None) -> tuple[bool, bytes]:
    """Whether the command succeeded, and all that it printed."""
    with supervised(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        try:
            output = process.communicate(timeout=timeout)[0]
        except subprocess.TimeoutExpired:
            return False, f"it gave no answer in {timeout:g} seconds".encode()
        return process.returncode == 0, output


def _last_lines(output: bytes) -> str:
    return "\n".join(output.decode(errors="replace").strip().splitlines()[-8:])


def _probe(command: list[str], timeout: float = _PROBE_SECONDS) -> FoundRuntime:
    output = _run([*command, "--version"], min(timeout, _PROBE_SECONDS))[1]
    reply = next(filter(None, map(parse_reply, output.splitlines())), {})
    if "version" not in reply:
        raise InputError(reply.get("error") or _last_lines(output) or "it did not answer as Python")
    return FoundRuntime(command, reply["version"])


def _in_given_python(runtime: str, python: Path, timeout: float) -> FoundRuntime:
    path = Path(os.path.expanduser(python))
    if os.path.isdir(path):  # a virtual environment
        path = _interpreter(path)
    # Links stay unresolved: a virtual environment's Python is a link to one outside it.
    executable = os.path.abspath(path) if os.path.exists(path) else shutil.which(path)
    if executable is None:
        raise InputError(f"--runtime-python: {path} does not exist")
    try:
        return _probe(_worker_command(runtime, executable), timeout)
    except InputError as error:
        raise InputError(f"--runtime-python {python} cannot run {runtime}: {error}") from error


def _in_this_python(runtime: str, release: _Release | None, timeout: float) -> FoundRuntime | None:
    if importlib.util.find_spec(worker.RUNTIMES[runtime][1]) is None:
        return None
    command = _worker_command(runtime, sys.executable)
    found = None
    if runtime == "onnxruntime":  # needed by every verification, so it is spared the probe
        with suppress(importlib.metadata.PackageNotFoundError):
            found = FoundRuntime(command, importlib.metadata.version(runtime))
    try:
        found = found or _probe(command, timeout)
    except InputError:
        return None
    return found if release in (None, parse_release(found.version)) else None


def _cached(runtime: str, home: Path) -> FoundRuntime | None:
    with suppress(OSError):
        version = (home / _READY).read_text().strip()
        if version and _interpreter(home).exists():  # its base Python may have been removed
            return FoundRuntime(_cached_command(runtime, home), version)
    return None


def _newest_cached(runtime: str) -> FoundRuntime | None:
    homes = cache_folder().glob(f"{_family(runtime)}-*")
    found = filter(None, (_cached(runtime, home) for home in homes))
    return max(found, key=lambda each: parse_release(each.version), default=None)


# Installing


def _recipe(runtime: str, release: _Release) -> tuple[list[str], list[str]]:
    """The Pythons that have wheels for a release, best first, and what to install."""
    name = _dotted(release)
    if runtime == "onnxruntime":
        return [_THIS_PYTHON, "3.11", "3.12", "3.10"], [f"onnxruntime=={name}"]
    if runtime == "litert":
        if release == (2, 14, 0):  # the last of its forerunner
            return ["3.11", "3.10", "3.9"], [f"tflite-runtime=={name}", "numpy<2"]
        return [_THIS_PYTHON, "3.11", "3.12"], [f"ai-edge-litert=={name}"]
    if runtime != "opencv-dnn":
        return ["3.11", "3.10", "3.9"], [f"onnx-tf=={name}", *_ONNX_TF_REQUIREMENTS]
    if release < (4, 1, 1):
        raise InputError(f"OpenCV {name} is too old: onnxc supports 4.1.1 and later")
    opencv = f"opencv-python-headless=={PINNED_OPENCV.get(name, f'{name}.*')}"
    if release < (4, 2, 0):
        return ["3.7"], [opencv, "numpy<2"]
    if release < (4, 5, 4):
        return ["3.8", "3.9"], [opencv, "numpy<2"]
    if release < (4, 5, 5):
        return ["3.10", "3.9", "3.8"], [opencv, "numpy<2"]
    if release < (4, 11, 0):  # built against numpy 1, which has no wheels after Python 3.12
        return ["3.11", "3.12", "3.10", "3.9", "3.8"], [opencv, "numpy<2"]
    return [_THIS_PYTHON, "3.11", "3.12", "3.13"], [opencv, "numpy"]


def _install(runtime: str, release: _Release) -> FoundRuntime:
    pythons, requirements = _recipe(runtime, release)
    home = _home(runtime, release)
    try:
        home.parent.mkdir(parents=True, exist_ok=True)
        with _locked(home.with_name(f".{home.name}.lock")):
            if found := _cached(runtime, home):  # another process got there first
                return found
            shutil.rmtree(home, ignore_errors=True)
            try:
                _create_environment(home, pythons, requirements)
                found = _probe(_cached_command(runtime, home))
                (home / _READY).write_text(found.version)
            except BaseException:
                shutil.rmtree(home, ignore_errors=True)
                raise
            return found
    except (InputError, OSError) as error:
        raise InputError(f"cannot install {runtime} {_dotted(release)}: {error}") from error


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system drops this lock when its holder dies, so none is ever stale."""
    with path.open("ab") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                with suppress(PermissionError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(0.5)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _create_environment(home: Path, pythons: list[str], requirements: list[str]) -> None:
    base = next(filter(None, map(_find_python, pythons)), None)
    python = str(_interpreter(home))
    if uv := shutil.which("uv"):  # given a bare version, uv finds or fetches that Python itself
        create = [uv, "venv", "--quiet", "--no-project", "--python", base or pythons[0], str(home)]
        installer = [uv, "pip", "install", "--python", python]
    elif base:
        create = [base, "-m", "venv", str(home)]
        installer = [python, "-I", "-m", "pip", "install"]
    else:
        raise InputError(
            f"it needs Python {' or '.join(pythons)}, and none was found. "
            "Install one of them, or install uv, which fetches it"
        )
    for command in (create, [*installer, "--quiet", "--only-binary", ":all:", *requirements]):
        succeeded, output = _run(command)
        if not succeeded:
            raise InputError(_why_not_installed(output))


def _why_not_installed(output: bytes) -> str:
    if not _NO_WHEEL.search(b" ".join(output.split())) or b"Retrying" in output:
        return _last_lines(output)
    return (
        f"it has no wheel for this machine ({platform.system()} on {platform.machine()}). "
        "Install it in another way and add --runtime-python PATH, or verify on another machine. "
        f"The installer said:\n{_last_lines(output)}"
    )


def _find_python(version: str) -> str | None:
    if version == _THIS_PYTHON:
        return sys.executable
    pyenv = Path(os.environ.get("PYENV_ROOT") or "~/.pyenv").expanduser()
    commands = [[str(path)] for path in sorted(pyenv.glob(f"versions/{version}.*/bin/python"))]
    commands += [[f"python{version}"], ["py", f"-{version}"]]
    for command in commands:
        with suppress(InputError):  # each is tried, since a shim on the PATH may lead nowhere
            works, output = _run([*command, "-c", "import sys; print(sys.executable)"], 30)
            if works and output.strip():
                return os.fsdecode(output.strip().splitlines()[-1])
    return None
