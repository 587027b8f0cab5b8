PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Each header must compile by itself.
HEADER_FLAGS := -x c++ -std=c++17 -Isolver -Wno-pragma-once-outside-header

.PHONY: demo test lint bench

demo: $(VENV)/.ready
	$(BIN)/puzzle solve puzzles/dice/courtyard.yaml

test: $(VENV)/.dev-ready
	$(BIN)/pytest -q -n 2 tests --puzzles puzzles

lint: $(VENV)/.dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	git ls-files -z '*.hpp' '*.cpp' | xargs -0 $(BIN)/clang-format --dry-run --Werror
	find solver -name '*.hpp' | xargs -P 2 -I {} $(BIN)/clang-tidy --quiet {} -- $(HEADER_FLAGS)

bench: $(VENV)/.ready
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/evaluator.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	$(BIN)/python -m compileall -q solver
	touch $@

$(VENV)/.dev-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[dev]'
	$(BIN)/python -m compileall -q solver
	touch $@ $(VENV)/.ready
