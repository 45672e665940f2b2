PYTHON ?= python3
BIN := .venv/bin
EDITORS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/saffron-editors

.PHONY: setup demo field test test-slow test-editors desktop vsix lint bundle schemas docs pins

setup: .venv/installed
	@$(BIN)/saffron doctor --install-browser

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q runner lsp schema
	@touch $@

demo: setup
	$(BIN)/saffron demo

# Three processes on two cores, as many tests wait for a time-out.
test: setup lint
	$(BIN)/pytest -q -n 3 --dist worksteal -m "not slow"

test-slow: setup tools/node_modules/.package-lock.json
	$(BIN)/pytest -q -n 3 --dist worksteal -m slow

# Measures on real applications, for hours. FIELD chooses less: make field FIELD="first-try django"
field: setup
	$(BIN)/python -m tests.field $(FIELD)

test-editors: setup vsix desktop $(foreach editor,nvim-0.11 nvim-0.12 code-server-4.114,$(EDITORS)/$(editor)/installed)
	SAFFRON_EDITORS="$(EDITORS)" $(BIN)/pytest -q tests/editors/real

# For Live in a real window: a virtual screen, its mouse and keyboard, and a browser that has a window.
desktop:
	@for program in Xvfb xdotool chromium; do command -v $$program >/dev/null || missing="$$missing $$program"; done; \
	[ -z "$$missing" ] || { apt-get update -qq && apt-get install -y -qq --no-install-recommends xvfb xdotool chromium; } \
	|| { echo "These tests need$$missing. Install them with your system's package manager." >&2; exit 2; }

# A folder's name is a conda-forge package and its version. One that was left half-made is made again.
$(EDITORS)/%/installed:
	@command -v micromamba >/dev/null || { echo "The editors come from conda-forge. Install micromamba: https://mamba.readthedocs.io" >&2; exit 2; }
	rm -rf "$(@D)"
	micromamba create --quiet --yes --prefix "$(@D)" --override-channels --channel conda-forge "$$(echo $* | sed 's/-\([0-9]\)/=\1/')"
	@touch "$@"

vsix: editors/vscode/node_modules/.package-lock.json
	cd editors/vscode && npm run --silent check && npm run --silent vsix

editors/vscode/node_modules/.package-lock.json: editors/vscode/package-lock.json
	@command -v npm >/dev/null || { echo "The VS Code extension is built with npm. Install Node.js 20 or later: https://nodejs.org" >&2; exit 2; }
	cd editors/vscode && npm ci

tools/node_modules/.package-lock.json: tools/package-lock.json
	@command -v npm >/dev/null || { echo "The JavaScript tools and Cucumber's schema come from npm. Install Node.js 20 or later: https://nodejs.org" >&2; exit 2; }
	cd tools && npm ci --silent

lint: .venv/installed tools/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd runner && ../tools/node_modules/.bin/biome ci --error-on-warnings --assist-enabled=false
	tools/node_modules/.bin/tsc -p tools

bundle: tools/node_modules/.package-lock.json
	node tools/bundle.mjs

schemas: .venv/installed
	$(BIN)/saffron schema --write schema/json

docs: .venv/installed
	$(BIN)/python -m tools.reference

# Needs uv. The flags keep the address of the package index out of the file.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate pyproject.toml -o constraints.txt
