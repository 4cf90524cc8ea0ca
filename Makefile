ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := Scripts
else
PYTHON ?= python3
BIN := bin
endif
PIP ?= .venv/$(BIN)/python -m pip

.PHONY: demo test lint

demo: .venv-demo/installed
	@.venv-demo/$(BIN)/graphwsd demo

# Each process starts a server of its own. On a shared one, their names would clash.
test: .venv/installed
	.venv/$(BIN)/python -m pytest $(if $(TEST_NEO4J_URI),,--numprocesses 2 --dist loadfile)

lint: .venv/installed
	.venv/$(BIN)/ruff check .
	.venv/$(BIN)/ruff format --check .
	.venv/$(BIN)/mypy
	.venv/$(BIN)/lint-imports

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/$(BIN)/python -m pip install --quiet --editable .
	touch $@

# EXTRAS=torch adds both ways to run an encoder, without which the encoder's tests are skipped.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) install --quiet --editable ".[test,lint,dask,py2neo,spacy$(EXTRAS:%=,%)]"
	touch $@
