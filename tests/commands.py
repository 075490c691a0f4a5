"""Runs onnxc's commands, in this process or in their own."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import onnx
from support import parse

from onnxc import cli, opt

ROOT = Path(__file__).parents[1]
OLD_OPENCV = "--target=opencv-dnn@4.5.4"


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def _captured(main, arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = main([str(argument) for argument in arguments])
    return Outcome(code, out.getvalue(), err.getvalue())


def onnxc(*arguments):
    return _captured(cli.main, arguments)


def onnxc_opt(*arguments):
    return _captured(opt.main, arguments)


def environment(**variables):
    """With this Python's commands first on the PATH."""
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    return os.environ | {"PATH": path} | variables


def spawn(*command, cwd=None, stdin=None, **variables):
    """For plugins, which must not stay in the tests' own process."""
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        input=stdin,
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=900,
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def saved(model, path="in.onnx"):
    onnx.save(model, path)
    return Path(path)


def classifier():
    """Old OpenCV runs its Conv and Relu, and needs its LogSoftmax rewritten."""
    text = """g (float[1,3,6,6] x) => (float[1,4,4,4] y) {
        [conv] a = Conv<kernel_shape = [3,3]>(x, w)
        [relu] b = Relu(a)
        [scores] y = LogSoftmax<axis = 1>(b)
    }"""
    return parse(text, 13, w=(4, 3, 3, 3))


def with_tail():
    """No target can run its Unique of rows."""
    text = """g (float[2,3] x) => (float[N,3] y) {
        [body] kept = Relu(x)
        [tail] y = Unique<axis = 0>(kept)
    }"""
    return parse(text, 13)


def with_selection():
    """OpenCV 5 runs its NonZero as it is."""
    text = """g (float[2,3] x) => (int64[2,N] y) {
        [body] kept = Relu(x)
        [tail] y = NonZero(kept)
    }"""
    return parse(text, 13)
