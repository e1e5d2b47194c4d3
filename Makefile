BIN := .venv/bin
INSTALLED := .venv/.installed
CANDIDATES := python3 python3.14 python3.13 python3.12 python3.11 python
PYTHON ?= $(shell for name in $(CANDIDATES); do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)

.PHONY: install run test test-quick lint pins

install: $(INSTALLED)

run: install
	$(BIN)/prosa serve $(ARGS)

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

# For use while working: no models, browser or servers.
test-quick: install
	$(BIN)/pytest -k 'not postgres' --numprocesses 2 tests/query tests/understanding tests/answers tests/database $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

# Records the versions now in .venv. A label such as +cpu is dropped, so that any build of a version fits.
pins:
	{ echo '# The versions that Prosa is tested with. Written by `make pins`.'; \
	  $(BIN)/python -m pip list --format=freeze --exclude prosa --exclude pip --exclude setuptools \
	  | sed 's/+.*//'; } > constraints.txt

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

$(BIN)/pip:
	$(or $(PYTHON),$(error Prosa needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python)) -m venv .venv
