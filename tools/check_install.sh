#!/usr/bin/env bash
# Installs onnxc from a built wheel and from a git URL, and converts a model with it outside the
# checkout. The oldest Python gets the floors of pyproject.toml, and runs tests on them. Needs uv.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone --quiet "$root" source
uv build --quiet --wheel --out-dir wheels source

check() { # Python version, then what uv is to install
    local python
    python=$(ls "$HOME"/.pyenv/versions/"$1".*/bin/python 2>/dev/null | tail -n 1) || python=$1
    uv venv --quiet --clear --python "$python" env
    uv pip install --quiet --python env "${@:2}"
    env/bin/python - <<'PYTHON'
import onnx.parser

text = """<ir_version: 8, opset_import: ["": 17]>
g (float[2,3,4] x) => (float[2,3,4] y) { y = LogSoftmax<axis=1>(x) }"""
onnx.save(onnx.parser.parse_model(text), "in.onnx")
PYTHON
    env/bin/onnxc --target=opencv-dnn@4.5.4 --install-runtime in.onnx -o out.onnx | grep '^Verified'
}

check 3.13 "git+file://$work/source"
check 3.10 wheels/onnxc-*.whl

check 3.10 wheels/onnxc-*.whl --resolution lowest-direct --requirement source/pyproject.toml
uv pip install --quiet --python env hypothesis pytest scipy
cd source
../env/bin/pytest --quiet tests/test_{cli,definitions,pipelines,reports,shared_sizes,simplifications}.py
