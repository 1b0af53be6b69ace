PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo up test lint generated

demo: .venv/installed
	$(BIN)/job-assets demo

up: .venv/installed
	$(BIN)/job-assets up

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile -rs

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The docs pages and DDL that are written from the declarations.
generated: .venv/installed
	$(BIN)/python -m job_assets.operations.manual docs
	$(BIN)/python -m job_assets.targets.ddl

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
