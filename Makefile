PYTHON ?= python3
BIN := .venv/bin
OLDEST_PYTHON ?= python3.10
FLOORS ?= .venv-floors
QUICK_TESTS := -m pytest --numprocesses 2 --dist worksteal -m "not slow"

.PHONY: install demo test test-slow test-floors lint gpu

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
	HF_HUB_OFFLINE=1 $(BIN)/python $(QUICK_TESTS)

# pyenv runs a Python that it has installed only if that version is selected.
$(FLOORS)/bin/uv:
	PYENV_VERSION=3.10 $(OLDEST_PYTHON) -m venv $(FLOORS)
	$(FLOORS)/bin/python -m pip install --quiet uv

# The quick tests on the oldest Python, with every ">=" of pyproject.toml installed as "==".
test-floors: $(FLOORS)/bin/uv
	grep -oE '"[A-Za-z0-9_-]+>=[0-9.]+"' pyproject.toml | tr -d '"' | sed 's/>=/==/' > $(FLOORS)/floors.txt
	$(FLOORS)/bin/uv pip install --quiet --python $(FLOORS) --constraints $(FLOORS)/floors.txt --editable ".[test]"
	HF_HUB_OFFLINE=1 $(FLOORS)/bin/python $(QUICK_TESTS)

# Real models, several processes, the packaging, and the rating page in the chromium that is on the PATH.
test-slow: .venv/installed-sam2
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal -m slow

# The tests that need a GPU, and both backbones' speed and memory on it.
gpu: install
	$(BIN)/python -m benchmarks.gpu

# The first line looks for merge-conflict markers and unfilled placeholders. git grep gives 1 when it finds none.
lint: install
	git --no-pager grep -nIE '^(<{7}|>{7}|[|]{7})( |$$)|^={7}[[:space:]]*$$|@{2}[A-Z]'; test $$? -eq 1
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/import_cycles.py sa_iqa
