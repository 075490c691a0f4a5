"""What a file is, when it is not ONNX."""

import re
from pathlib import Path

LFS_POINTER = rb"version https://(git-lfs|hawser)"
LFS_ADVICE = "a Git LFS pointer, not the file itself: run `git lfs pull` to fetch it"
_PYTORCH = "a PyTorch checkpoint: export it with torch.onnx.export first"
_KERAS = "a Keras model: convert it with tf2onnx first"
_TEXT_START = rb"(\xef\xbb\xbf)?\s*"

_FORMAT_BY_START = {
    rb"PK\x03\x04.*(data\.pkl|constants\.pkl|archive_format)": _PYTORCH,
    rb"PK\x03\x04.*(metadata\.json|config\.json|\.weights\.h5)": _KERAS,
    rb"PK\x03\x04.*\.npy": "a NumPy .npz archive: sample inputs go to --inputs",
    rb"PK\x03\x04": "a zip archive: unpack it first",
    rb"\x80\x02\x8a\x0al\xfc\x9cF": _PYTORCH,
    rb"\x80[\x02-\x05]": "a Python pickle: export the model in it to ONNX first",
    rb"....TFL3": "a TensorFlow Lite (TFLite) model: convert it with `tf2onnx --tflite` first",
    rb"...\0ORTM": "in onnxruntime's .ort format: use the .onnx file that it was made from",
    rb"...\0ET\d\d": "an ExecuTorch program: export the PyTorch model to ONNX instead",
    rb"\x89HDF\r\n": "an HDF5 file, probably " + _KERAS,
    rb"GGUF": "a GGUF model, for llama.cpp",
    rb'....\0\0\0\0\{"': "a safetensors file, which holds weights but no graph",
    rb"\x93NUMPY": "a NumPy array: sample inputs go to --inputs",
    rb"\x1f\x8b|\xfd7zXZ|BZh\d|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!": "compressed: unpack it first",
    rb".{257}ustar": "a tar archive: unpack it first",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "an image",
    rb"%PDF": "a PDF document",
    rb"7767517\s": "an ncnn model",
    _TEXT_START + rb"(?i:<!doctype html|<html|<head|<body|<!--)": (
        "an HTML page: the download fetched a web page in place of the file"
    ),
    _TEXT_START + rb"(<\?xml[^>]*>\s*)?<net\b": "an OpenVINO model",
    _TEXT_START + rb"<\?xml": "an XML document: perhaps the error reply to a download",
    _TEXT_START + rb'(<\s*|\{\s*")?ir_?[vV]ersion': "ONNX as text: save it in binary form first",
    _TEXT_START + rb'"?(builtin\.module|module|func\.func)\b': "IR text, which onnxc-opt reads",
    _TEXT_START + rb'[{\[]\s*["{]': "a JSON document",
    rb"[\t\n\r -~]+\Z": "a text file",
    rb"\0+\Z": "filled with zeros: its download or copy did not finish",
}
_FORMAT_BY_SUFFIX = {
    ".caffemodel": "a Caffe model",
    ".data": "a model's external data: pass the .onnx file beside it",
    ".engine": "a TensorRT engine",
    ".mlmodel": "a Core ML model",
    ".nn": "a Barracuda model",
    ".onnx_data": "a model's external data: pass the .onnx file beside it",
    ".pb": "a TensorFlow graph, which tf2onnx converts, or a single tensor",
    ".pdmodel": "a PaddlePaddle model, which paddle2onnx converts",
    ".weights": "Darknet weights",
}


def other_format(content: memoryview, path: Path | None) -> str | None:
    start = bytes(content[:4096])
    if re.match(LFS_POINTER, start):
        return "is " + LFS_ADVICE
    for pattern, description in _FORMAT_BY_START.items():
        if re.match(pattern, start, re.DOTALL):
            return f"is not an ONNX model. It is {description}"
    if path and (guess := _FORMAT_BY_SUFFIX.get(path.suffix.lower())):
        return f"is not an ONNX model. By its name it is {guess}"
    return None
