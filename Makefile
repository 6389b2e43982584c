# Each target sets up what it needs in .venv. Only Python 3.11 to 3.14, git and make are assumed.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint pytest pytest-processes format fuzz bench reference screenshots

run: .venv/installed
	@$(BIN)/eightup

# Every process of a test run would otherwise compile the same modules again.
unexport PYTHONDONTWRITEBYTECODE

test: .venv/installed-test
	@$(MAKE) --no-print-directory --jobs 3 lint pytest pytest-processes

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/installed-test
	$(BIN)/pytest -q --numprocesses auto --maxschedchunk 8 --ignore tests/process

# These mostly wait for a bot, and would leave a core idle if they took their turn among the rest.
pytest-processes: .venv/installed-test
	$(BIN)/pytest -q tests/process

format: .venv/installed-test
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# Fresh random input for some minutes, in at most 2 GB and 20 minutes of processor time.
fuzz: .venv/installed-test
	ulimit -v 2000000 && ulimit -t 1200 && $(BIN)/pytest -q tests/properties/test_any_text.py --hypothesis-profile long

bench: .venv/installed-bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

reference: .venv/installed
	$(BIN)/python -m tests.reference > docs/commands.md

# Needs Chromium on the PATH.
screenshots: .venv/installed-screenshots
	$(BIN)/python -m tests.screenshots docs/images

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Eightup needs Python 3.11 to 3.14, and this is " + sys.version.split()[0] + ". Name another: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

# Wheels only: where one is missing, pip says so instead of compiling for many minutes.
.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --only-binary :all: --editable .
	@touch $@

.venv/installed-test: .venv/installed
	$(INSTALL) --editable '.[test]'
	@touch $@

.venv/installed-screenshots: .venv/installed-test
	$(INSTALL) --editable '.[screenshots]'
	@touch $@

# d20 pins lark-parser, which would overwrite lark.
.venv/installed-bench: .venv/installed-screenshots
	$(INSTALL) --no-deps d20 cachetools
	@touch $@
