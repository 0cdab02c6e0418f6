BIN := .venv/bin
PYTHON ?= python3
EXTRAS ?= dev
INSTALLED := .venv/installed-$(EXTRAS)
PEER ?= .venv-peer
TORCH ?= torch==2.13.0
TVM = $(shell grep -oE 'xtc-[a-z-]+==[0-9.]+' pyproject.toml)

.PHONY: fuzz test test-gpu lint bench

fuzz: $(INSTALLED)  # Exit status 1 means that it found bugs, which is its job.
	$(BIN)/relayfuzz fuzz --time 2m --out reports/campaign || [ $$? -eq 1 ]

test: $(INSTALLED)
	$(BIN)/pytest -n auto --dist loadfile -m "not gpu"

test-gpu: $(INSTALLED)
	$(BIN)/pip install --quiet --editable ".[cuda]"
	$(BIN)/relayfuzz setup cuda
	$(BIN)/pytest -m gpu -rs

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED) $(PEER)/installed
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.speed --source torch
	$(BIN)/python -m benchmarks.fast_path --programs 200 --max-nodes 6
	$(BIN)/python -m benchmarks.waits
	$(BIN)/python -m benchmarks.jobs
	$(BIN)/python -m benchmarks.peer --python $(PEER)/bin/python

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet "$(TORCH)" --editable ".[$(EXTRAS)]"
	touch $@

$(PEER)/installed: pyproject.toml  # NNSmith's [tvm] extra would bring a TVM without Relay.
	$(PYTHON) -m venv $(PEER)
	$(PEER)/bin/pip install --quiet "$(TORCH)" $(TVM) nnsmith==0.1.0 onnx==1.18.0
	touch $@
