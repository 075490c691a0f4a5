import contextlib
import gzip
import io
import os
import pickle
import random
import tracemalloc
import zipfile

import ml_dtypes
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from onnxc.dialects.errors import InputError
from onnxc.files.reader import MAX_SUBGRAPH_DEPTH, load_model
from onnxc.files.wire_format import field_header

WEIGHT = np.arange(3000, dtype=np.float32).reshape(30, 100)


def model_of(*tensors, nodes=()):
    return helper.make_model(helper.make_graph(nodes, "g", [], [], tensors))


def saved(folder, model):
    path = folder / "model.onnx"
    path.write_bytes(model if isinstance(model, bytes) else model.SerializeToString())
    return path


def external(location, **entries):
    tensor = TensorProto(name="w", dims=WEIGHT.shape, data_type=TensorProto.FLOAT)
    tensor.data_location = TensorProto.EXTERNAL
    for key, value in {"location": location, **entries}.items():
        tensor.external_data.add(key=key, value=str(value))
    return model_of(tensor)


def first_weight(source):
    loaded = load_model(source)
    return loaded.array(loaded.proto.graph.initializer[0])


@pytest.mark.parametrize("size", [0, 7, 9001])
@pytest.mark.parametrize("raw", [True, False])
@pytest.mark.parametrize(
    "dtype",
    [
        *(np.float32, np.float64, np.float16, np.int64, np.uint8, np.bool_, np.complex64),
        *(ml_dtypes.bfloat16, ml_dtypes.int4, ml_dtypes.float8_e4m3fn),
    ],
)
def test_every_storage_gives_the_same_read_only_array(tmp_path, dtype, raw, size):
    want = (np.arange(size) % 7).astype(dtype)
    tensor = numpy_helper.from_array(want, "w")
    if not raw:
        tensor = helper.make_tensor("w", tensor.data_type, want.shape, want)
    got = first_weight(saved(tmp_path, model_of(tensor)))
    assert (got.dtype, got.shape, got.tobytes()) == (want.dtype, want.shape, want.tobytes())
    assert not got.flags.writeable


def test_strings(tmp_path):
    want = np.array(["é", "x" * 2000], object)
    got = first_weight(saved(tmp_path, model_of(numpy_helper.from_array(want, "w"))))
    assert got.tolist() == want.tolist()


def test_large_weights_are_not_copied(tmp_path):
    path = saved(tmp_path, model_of(numpy_helper.from_array(np.ones(4 << 20, np.float32), "w")))
    tracemalloc.start()
    loaded = load_model(path)
    array = loaded.array(loaded.proto.graph.initializer[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20
    assert loaded.proto.ByteSize() < 200
    assert array.sum() == 4 << 20


def test_tensors_in_attributes_subgraphs_and_sparse_parts(tmp_path):
    tensor = numpy_helper.from_array(WEIGHT.ravel(), "w")
    branch = helper.make_graph([], "branch", [], [], [tensor])
    constant = helper.make_node("Constant", [], ["k"], value=tensor)
    model = model_of(nodes=[constant, helper.make_node("If", ["c"], ["y"], then_branch=branch)])
    indices = numpy_helper.from_array(np.arange(WEIGHT.size))
    model.graph.sparse_initializer.append(helper.make_sparse_tensor(tensor, indices, [4000]))
    loaded = load_model(saved(tmp_path, model))
    graph = loaded.proto.graph
    sparse, inner = graph.sparse_initializer[0], graph.node[1].attribute[0].g.initializer[0]
    assert loaded.proto.ByteSize() < 1000
    for each in (graph.node[0].attribute[0].t, inner, sparse.values, sparse.indices):
        np.testing.assert_array_equal(loaded.array(each), WEIGHT.ravel())


def test_a_proto_is_left_as_it_was():
    model = model_of(numpy_helper.from_array(WEIGHT, "w"))
    before = model.SerializeToString()
    np.testing.assert_array_equal(first_weight(model), WEIGHT)
    assert model.SerializeToString() == before
    with pytest.raises(InputError, match="pass the model's path"):
        load_model(external("w.bin"))


def test_external_data(tmp_path):
    (tmp_path / "w.bin").write_bytes(b"abc" + WEIGHT.tobytes())
    path = saved(tmp_path, external("w.bin", offset=3))
    np.testing.assert_array_equal(first_weight(path), WEIGHT)
    assert [file.name for file in load_model(path).files] == ["model.onnx", "w.bin"]


def test_model_and_data_linked_into_one_folder_of_blobs(tmp_path):
    blobs, snapshot = tmp_path / "blobs", tmp_path / "snapshot"
    blobs.mkdir()
    snapshot.mkdir()
    (blobs / "1f").write_bytes(WEIGHT.tobytes())
    (snapshot / "w.bin").symlink_to(blobs / "1f")
    (snapshot / "model.onnx").symlink_to(saved(blobs, external("w.bin")))
    np.testing.assert_array_equal(first_weight(snapshot / "model.onnx"), WEIGHT)


@pytest.mark.parametrize("location", ["../w.bin", "{}/w.bin", "link.bin", "up/w.bin", "C:\\w.bin"])
def test_external_data_outside_the_folder(tmp_path, location):
    (tmp_path / "w.bin").write_bytes(WEIGHT.tobytes())
    folder = tmp_path / "model"
    folder.mkdir()
    (folder / "link.bin").symlink_to(tmp_path / "w.bin")
    (folder / "up").symlink_to(tmp_path)
    with pytest.raises(InputError, match="outside the model's folder"):
        load_model(saved(folder, external(location.format(tmp_path))))


LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"


@pytest.mark.parametrize(
    ("content", "entries", "cause"),
    [
        (None, {}, "is missing"),
        (b"abcd", {}, "too short"),
        (LFS_POINTER, {}, "Git LFS pointer"),
        (b"abcd", {"length": 4}, "does not match its dimensions"),
        (b"abcd", {"offset": -4}, "invalid external data offset"),
        (b"abcd", {"offset": "x"}, "invalid external data offset"),
    ],
)
def test_faulty_external_data(tmp_path, content, entries, cause):
    if content:
        (tmp_path / "w.bin").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_model(saved(tmp_path, external("w.bin", **entries)))


def zipped(member):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(member, b"x")
    return content.getvalue()


def nested_ifs(depth):
    def embedded(number, payload):
        return field_header(number, len(payload)) + payload

    graph = b""
    for _ in range(depth):
        graph = embedded(1, embedded(5, embedded(6, graph)))  # node, attribute, g
    return b"\x08\x08" + embedded(7, graph)


WHOLE = model_of(numpy_helper.from_array(WEIGHT, "w")).SerializeToString()
BROKEN = [
    (b"", "is empty"),
    (WHOLE[:5000], "is truncated"),
    (WHOLE[:-6].ljust(len(WHOLE), b"\0"), "is damaged"),
    (b"\x08\x08", "holds no graph"),
    (LFS_POINTER, "Git LFS pointer"),
    (b"\n<!DOCTYPE html><p>Log in", "HTML page"),
    (zipped("net/data.pkl"), "PyTorch checkpoint"),
    (zipped("model.onnx"), "zip archive"),
    (pickle.dumps({}), "pickle"),
    (gzip.compress(WHOLE), "compressed"),
    (b"\x18\0\0\0TFL3" + bytes(30), "TFLite"),
    (b"\x89HDF\r\n\x1a\n", "Keras"),
    (b'\x08\0\0\0\0\0\0\0{"a":{}}', "safetensors"),
    (b"ir_version: 8\ngraph {}", "ONNX as text"),
    (bytes(5000), "zeros"),
    (b"\xff" * 50, "not an ONNX model"),
    *((nested_ifs(n), "nested too deeply") for n in (MAX_SUBGRAPH_DEPTH + 1, 40, 2000)),
]


@pytest.mark.parametrize(("content", "cause"), BROKEN, ids=[cause for _, cause in BROKEN])
def test_a_broken_file_is_named_for_what_it_is(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load_model(saved(tmp_path, content))


def test_nesting_up_to_the_limit(tmp_path):
    load_model(saved(tmp_path, nested_ifs(MAX_SUBGRAPH_DEPTH)))


def test_paths_that_are_no_file(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        load_model(tmp_path / "absent.onnx")
    with pytest.raises(InputError, match="is a folder"):
        load_model(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="is a pipe"):
        load_model(tmp_path / "pipe")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"dims": [3], "raw_data": bytes(8)}, "holds 8 bytes"),
        ({"dims": [3], "raw_data": bytes(8000)}, "holds 8000 bytes"),
        ({"dims": [2**40, 2**40], "float_data": [1]}, "holds 1 values"),
        ({"dims": [-1]}, "negative dimension"),
        ({"data_type": 999}, "unknown element type"),
    ],
)
def test_faulty_tensors(tmp_path, fields, cause):
    with pytest.raises(InputError, match=cause):
        load_model(saved(tmp_path, model_of(TensorProto(**{"data_type": 1} | fields))))


def test_a_mutated_file_reads_as_onnx_reads_it_or_is_refused(tmp_path):
    rng = random.Random(0)
    for _ in range(1500):
        content = bytearray(WHOLE)
        for _ in range(rng.randint(1, 3)):
            content[rng.randrange(-10, 30)] = rng.randrange(256)
        with contextlib.suppress(InputError):
            loaded = load_model(saved(tmp_path, bytes(content)))
            got = [loaded.array(tensor).tobytes() for tensor in loaded.proto.graph.initializer]
            tensors = onnx.load_from_string(bytes(content)).graph.initializer
            assert got == [numpy_helper.to_array(tensor).tobytes() for tensor in tensors]
