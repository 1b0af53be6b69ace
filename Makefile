PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo up test lint install

demo: install
	$(BIN)/job-assets demo

up: install
	$(BIN)/job-assets up

test: install
	$(BIN)/pytest -n 2

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
