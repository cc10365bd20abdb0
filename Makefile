PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test test-slow lint gpu

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

# A finished demo is kept. To replace it: make demo overwrite=true
demo: install
	$(BIN)/python train.py recipe=lighting_prompt4 data=demo training.activation_checkpointing=true output_dir=runs/demo $(if $(overwrite),overwrite=$(overwrite))

# Meta's package builds against the installed torch, so it cannot be part of the first install.
.venv/installed-sam2: .venv/installed
	SAM2_BUILD_CUDA=0 $(BIN)/python -m pip install --quiet --no-build-isolation sam2
	touch $@

test: install
	HF_HUB_OFFLINE=1 $(BIN)/python -m pytest --numprocesses 2 --dist worksteal -m "not slow"

# Real models, several processes and the packaging.
test-slow: .venv/installed-sam2
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal -m slow

# The tests that need a GPU, and both backbones' speed and memory on it.
gpu: install
	$(BIN)/python -m benchmarks.gpu

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
