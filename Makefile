PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-lowest lint benchmark results models need-data

demo: $(VENV)/has-maui
	@$(BIN)/maui tag data/papers

test: $(VENV)/has-test
	$(BIN)/pytest

# The base install, with each library at its lower bound.
test-lowest: $(BIN)/python
	$(PYTHON) -m venv $(VENV)/lowest
	$(BIN)/python tests/lowest_versions.py > $(VENV)/lowest/pins.txt
	$(VENV)/lowest/bin/pip install --quiet -c $(VENV)/lowest/pins.txt --editable . pytest hypothesis fpdf2 xlwt
	MAUI_DATA= $(VENV)/lowest/bin/pytest --ignore tests/service --ignore tests/runs --ignore tests/resources/test_live_wikipedia.py --ignore tests/evaluation/test_report.py

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Annif pins many libraries, so it gets an environment of its own.
benchmark: need-data $(VENV)/has-benchmark
	test -d $(VENV)/annif || { $(PYTHON) -m venv $(VENV)/annif && $(VENV)/annif/bin/pip install --quiet annif==1.5.0; }
	ANNIF_PYTHON=$(VENV)/annif/bin/python $(BIN)/python benchmarks/speed.py

results: need-data $(VENV)/has-benchmark
	$(BIN)/python benchmarks/accuracy.py

# In this order, since other models may lean on keyphrases. Tables that models name are never rebuilt.
models: need-data $(VENV)/has-maui
	$(BIN)/python features/common_words.py "$(MAUI_DATA)" features/common-words-en.table
	$(BIN)/python models/keyphrases.py "$(MAUI_DATA)" models/keyphrases.maui
	$(BIN)/maui train "$(MAUI_DATA)"/citeulike180 -o models/tags.maui

need-data:
	@test -d "$(MAUI_DATA)" || { echo "Set MAUI_DATA to the public data: see docs/development.md." >&2; exit 1; }

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "maui needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

# Installs the package: by itself for has-maui, else with that extra.
$(VENV)/has-%: pyproject.toml | $(BIN)/python
	@echo "Installing into $(VENV)..."
	@$(BIN)/python -m pip install --quiet --editable "$(if $(filter maui,$*),.,.[$*])"
	@touch $@
