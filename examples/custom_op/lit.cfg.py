# ruff: noqa: F821  (lit defines `config`)
import os
import tempfile

import lit.formats

config.name = "custom-op"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(tempfile.gettempdir(), "onnxc-custom-op")
