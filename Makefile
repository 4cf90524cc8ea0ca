PYTHON ?= python3
PIP ?= .venv/bin/python -m pip

.PHONY: demo test lint

demo: .venv-demo/installed
	@.venv-demo/bin/graphwsd demo

# Each process starts a server of its own. On a shared one, their names would clash.
test: .venv/installed
	.venv/bin/python -m pytest $(if $(TEST_NEO4J_URI),,--numprocesses 2 --dist loadfile)

lint: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/python -m pip install --quiet --editable .
	touch $@

# EXTRAS=encoder adds torch, without which the encoder's tests are skipped.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) install --quiet --editable ".[test,lint,dask,py2neo,spacy$(EXTRAS:%=,%)]"
	touch $@
