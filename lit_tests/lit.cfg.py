# ruff: noqa: F821  (lit defines `config`)
from pathlib import Path

from lit.formats import ShTest

here = Path(__file__).resolve().parent

config.name = "onnxc"
config.suffixes = [".mlir"]
config.test_format = ShTest()
config.test_source_root = str(here)
config.test_exec_root = str(here.parent / "build" / "lit")
# Each test is a short process, which a thread pool would only slow down.
config.environment["OPENBLAS_NUM_THREADS"] = "1"
