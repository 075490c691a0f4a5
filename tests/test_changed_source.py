"""A result's weights stay in the source's files, which an exporter may write again."""

import os
from pathlib import Path

import onnx
import pytest
from support import normal, parse

import onnxc
from onnxc.monitor import Monitor

pytestmark = pytest.mark.usefixtures("folder")

USES = {
    "save": lambda result: result.save("out.onnx"),
    "model": lambda result: result.model,
    "ir": lambda result: result.ir(),
}


def dense(seed):
    text = "g (float[1,64] x) => (float[1,64] y) { t = Transpose(w)  y = MatMul(x, t) }"
    return parse(text, w=normal(64, 64, seed=seed))


@pytest.fixture(params=["in.onnx", "in.data"])
def holder(request, folder):
    """The file that holds the weights of `in.onnx`."""
    external = request.param == "in.data"
    onnx.save(dense(0), "in.onnx", save_as_external_data=external, location="in.data")
    os.utime(request.param, (0, 0))  # so that a coarse clock cannot hide the next write
    return Path(request.param)


def with_other_weights(path):
    return path.read_bytes().replace(*(dense(s).graph.initializer[0].raw_data for s in (0, 1)))


def overwrite(path):
    path.write_bytes(with_other_weights(path))


def truncate(path):
    os.truncate(path, 0)


def overwrite_and_delete(path):
    overwrite(path)
    path.unlink()


def replace(path):
    Path("new").write_bytes(with_other_weights(path))
    os.replace("new", path)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("change", [overwrite, truncate, overwrite_and_delete])
def test_a_change_in_place_is_an_error(holder, change, use):
    result = onnxc.compile("in.onnx", "onnx@13", verify=False)
    change(holder)
    with pytest.raises(onnxc.InputError, match=f"{holder} has changed since"):
        USES[use](result)
    assert not Path("out.onnx").exists()


@pytest.mark.parametrize("change", [replace, Path.unlink])
def test_the_result_outlives_a_replaced_or_deleted_source(holder, change):
    result = onnxc.compile("in.onnx", "onnx@13", output="first.onnx", verify=False)
    change(holder)
    result.save("second.onnx")
    first = Path("first.onnx").read_bytes()
    assert Path("second.onnx").read_bytes() == result.model.SerializeToString() == first


def test_a_change_while_compiling_leaves_no_file(holder):
    class Exporter(Monitor):
        def started(self, stage):
            if stage == "find the runtime":
                os.utime(holder)

    with pytest.raises(onnxc.InputError, match="has changed since"):
        onnxc.compile("in.onnx", "onnx@13", output="out.onnx", monitor=Exporter())
    assert not Path("out.onnx").exists()
