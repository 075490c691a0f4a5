PYTHON ?= python3
VENV ?= .venv

BIN := $(abspath $(VENV))/bin
INSTALLED := $(VENV)/.installed
LINKS := build/typecheck/onnxc

# lit finds onnxc-opt and filecheck on the PATH, and the tests find uv there.
export PATH := $(BIN):$(PATH)

.PHONY: setup lint format typecheck test pytest lit example clean

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml
	@if command -v uv >/dev/null; then \
	    { test -x "$(BIN)/python" || uv venv --quiet --python '>=3.11' "$(VENV)"; } && \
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
	"$(BIN)/pytest"

lit: setup
	"$(BIN)/lit" --succinct --verbose lit_tests

example: setup
	"$(BIN)/python" examples/demo.py build/example

clean:
	rm -rf build dist *.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache
