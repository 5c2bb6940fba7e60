PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench

run: .venv/runtime
	$(BIN)/streamlit run app.py --server.address=localhost

test: .venv/development
	$(BIN)/pytest

check: .venv/development node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=. $(BIN)/lint-imports
	npx tsc
	npx prettier --check linreg_ui

bench: .venv/development
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Python 3.11 to 3.14 is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/runtime: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/development: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
