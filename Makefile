PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Each header must compile by itself.
HEADER_FLAGS := -x c++ -std=c++17 -Isolver -Wno-pragma-once-outside-header

.PHONY: demo quick test lint bench

demo: $(VENV)/.ready
	$(BIN)/puzzle solve puzzles/dice/courtyard.yaml

quick: $(VENV)/.dev-ready
	$(BIN)/pytest -q -n 2 --dist worksteal -m 'not slow and not browser and not cross' tests

# Three workers keep two cores busy, since many tests wait for a browser or for a limit.
test: $(VENV)/.dev-ready
	command -v chromium >/dev/null || $(BIN)/playwright install --only-shell chromium
	$(BIN)/pytest -q -n 3 --dist worksteal tests --puzzles puzzles

lint: $(VENV)/.dev-ready node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint solver
	npx tsc
	npx prettier --check 'solver/**/*.{js,ts}' 'solver/targets/page/**/*.css'
	git ls-files -z '*.hpp' '*.cpp' | xargs -0 $(BIN)/clang-format --dry-run --Werror
	find solver -name '*.hpp' | xargs -P 2 -I {} $(BIN)/clang-tidy --quiet {} -- $(HEADER_FLAGS)

bench: $(VENV)/.dev-ready
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/evaluator.py

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.ready: pyproject.toml setup.py | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	$(BIN)/python -m compileall -q solver
	touch $@

$(VENV)/.dev-ready: pyproject.toml setup.py | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[dev]'
	$(BIN)/python -m compileall -q solver
	touch $@ $(VENV)/.ready
