PYTHON ?= python3
VENV ?= .venv

BIN := $(abspath $(VENV))/bin
INSTALLED := $(VENV)/.installed
LINKS := build/typecheck/onnxc

# lit finds onnxc-opt and filecheck on the PATH, and the tests find uv there.
export PATH := $(BIN):$(PATH)

.PHONY: setup lint format typecheck test pytest lit example conformance fuzz probe bench docs check-install clean

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml
	@if command -v uv >/dev/null; then \
	    { test -x "$(BIN)/python" || uv venv --quiet --python '>=3.10' "$(VENV)"; } && \
	    uv pip install --quiet --python "$(BIN)/python" --editable '.[dev]'; \
	else \
	    { test -x "$(BIN)/python" || $(PYTHON) -m venv "$(VENV)"; } && \
	    "$(BIN)/python" -m pip install --quiet --editable '.[dev]'; \
	fi
	@touch $@

lint: setup
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .

format: setup
	"$(BIN)/ruff" check --fix-only .
	"$(BIN)/ruff" format .

# mypy does not follow the editable install, so links lay the folders out as they are imported.
typecheck: setup
	@rm -rf $(LINKS) && mkdir -p $(LINKS)
	@ln -s $(addprefix ../../../,$(wildcard compiler/*) dialects passes) $(LINKS)
	"$(BIN)/mypy"

test: pytest lit

pytest: setup
	"$(BIN)/pytest" -n 2 --dist loadfile --no-loadscope-reorder

lit: setup
	"$(BIN)/lit" --succinct --verbose lit_tests

example: setup
	"$(BIN)/python" examples/demo.py build/example

conformance: setup
	"$(BIN)/python" tools/conformance.py $(TARGETS)

GRAPHS ?= 1000
SEED ?= $(shell date +%s)
fuzz: setup
	ONNXC_FUZZ_GRAPHS=$(GRAPHS) ONNXC_FUZZ_SEED=$(SEED) "$(BIN)/pytest" -n 2 -rP tests/test_random_graphs.py

# FLAGS are those of `python -m onnxc.probing --help`.
probe: setup
	"$(BIN)/python" -m onnxc.probing $(FLAGS) $(TARGETS)

PUBLISHED := build/bench/published
FLOAT_MODELS := $(addprefix $(PUBLISHED)/,detr minilm ppocr_det ppocr_rec resnet50 whisper)
ONNX2TF := build/bench/onnx2tf
EXPORTERS := onnx onnxruntime rapidocr-onnxruntime timm torch transformers~=4.57
# MODELS are more models to measure: files, or folders of model.onnx and data.npz.
bench: setup
	uv pip install --quiet --python "$(BIN)/python" onnxsim onnxslim
	uv run --quiet --no-project $(addprefix --with=,$(EXPORTERS)) benchmarks/published.py $(PUBLISHED)
	"$(BIN)/python" benchmarks/run_speed.py $(PUBLISHED) $(MODELS)
	"$(BIN)/python" benchmarks/compile_speed.py $(FLOAT_MODELS) $(MODELS)
	uv venv --quiet --allow-existing --python 3.12 $(ONNX2TF)
	uv pip install --quiet --python $(ONNX2TF)/bin/python onnx2tf==2.6.9
	PATH="$(abspath $(ONNX2TF))/bin:$$PATH" "$(BIN)/python" benchmarks/tflite_speed.py $(FLOAT_MODELS) $(MODELS)

docs: setup
	"$(BIN)/python" tools/support_tables.py > docs/support.md

check-install: setup
	tools/check_install.sh

clean:
	rm -rf build dist *.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache
