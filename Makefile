PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest --numprocesses 2 --dist loadfile
SLOW := browser or data or downloads or libreoffice

.PHONY: run test test-slow test-all lint

run: .venv/installed
	$(BIN)/posnoise app

test: .venv/installed-test
	$(PYTEST) -m "not ($(SLOW))"

test-slow: .venv/installed-test
	$(PYTEST) -m "$(SLOW)" --downloads

test-all: test test-slow

lint: .venv/installed-test .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/installed-%: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable ".[$*]"
	touch $@ .venv/installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"Python 3.11 or later is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
