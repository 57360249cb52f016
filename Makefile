# Needs only git, make and Python 3.11 or later. Everything else is installed on first use.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin
# tests/browser/conftest.py needs each worker to take its tests in order, as `--dist load` has it do.
PARALLEL := --numprocesses logical --maxprocesses 4 --dist load --maxschedchunk 8

.PHONY: engine module site release serve quick test soak bench pictures lint schemas messages translations test-tools test-wheel

serve: .venv/installed
	@$(BIN)/piton serve $(ARGS)

quick: test-tools
	$(BIN)/pytest $(PARALLEL) -m "not slow" $(ARGS)

test: test-tools
	$(BIN)/pytest $(PARALLEL) $(ARGS)

soak: test-tools
	PITON_SOAK=1 $(BIN)/pytest tests/rules/test_careless_ground.py tests/browser/test_faults.py tests/browser/test_careless.py tests/browser/test_careless_ordeals.py $(ARGS)

bench: test-tools
	@$(BIN)/python -m tests.benchmarks $(ARGS)

# The manual's pictures, in docs/images. Nothing else needs Pillow, so it is installed only now.
pictures: test-tools
	@$(UV) run --quiet --inexact --python $(BIN)/python --group pictures python -m tests.pictures $(ARGS)

lint: .venv/installed node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent lint
	npm run --silent types
	$(BIN)/python -m tools.generate --check
	$(BIN)/python -m tools.messages --check

schemas: .venv/installed
	$(BIN)/python -m tools.generate
	$(BIN)/python -m tools.rules_doc

messages: .venv/installed
	$(BIN)/python -m tools.messages

translations: LOCALE = service/piton_engine/locale
translations: messages
	for po in $(LOCALE)/*.po; do $(BIN)/pybabel update -i $(LOCALE)/piton.pot -o $$po -l $$(basename $$po .po | tr - _) \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap || exit; done

# `uv build` makes the sdist, and then the wheel from that.
test-wheel: engine
	away=$$(mktemp -d) && trap 'rm -rf "$$away"' EXIT && \
	$(UV) build --quiet --out-dir "$$away" && \
	$(UV) venv --quiet --python $(BIN)/python "$$away/venv" && \
	$(UV) pip install --quiet --python "$$away/venv" "$$away"/*.whl && \
	PITON_COMMAND="$$away/venv/bin/piton" $(BIN)/pytest tests/service/test_process.py
	PITON_UV="$(abspath $(UV))" $(BIN)/pytest tests/service/wheels_without_an_engine.py

# The built-in engine, in foundry-module/engine. Building it needs Node.js.
engine: .venv/installed
	@$(BIN)/python -m tools.engine

module: engine
	@$(BIN)/python -m tools.module

site: module
	@$(BIN)/python -m tools.site

release: engine
	$(BIN)/python -m tools.release
	$(UV) build --quiet --out-dir dist

test-tools: .venv/installed
	@sh tools/test-tools.sh
	@$(BIN)/python -m tools.engine

.venv/installed: pyproject.toml | $(UV)
	$(UV) sync --quiet --inexact --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"
	@$(BIN)/python -m compileall -q rules service
	@touch $@

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv

node_modules/installed: package-lock.json
	npm ci --silent
	@touch $@
