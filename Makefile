PYTHON ?= python3
BIN := .venv/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
APT := $(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive \
	apt-get install -y -qq --no-install-recommends
# These hold every file that a build loads.
TEX := texlive-latex-base lmodern
TEST_PACKAGES := chromium fonts-noto-core fonts-wqy-microhei

.PHONY: demo test installs lint setup tools tex bench catalogue snapshots

# It uses LaTeX if that is installed (`make tex`), and otherwise the embedded engine.
demo: setup
	$(BIN)/quizgen build examples/midterm.toml --copies 100

test: lint demo
	$(BIN)/python -m compileall -q quizgen banks
	$(BIN)/pytest -q -n auto --dist loadgroup

# Clean installs, with the lowest and the newest libraries, and the types as Windows and macOS have them.
# They are apart from `test`, to keep that under five minutes. CI runs both.
installs: tex .venv/dev
	$(BIN)/python tests/installs.py
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint .

bench: tools
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/build.py
	$(BIN)/python benchmarks/build.py --engine typst
	$(BIN)/python benchmarks/posing.py
	$(BIN)/python benchmarks/export.py
	$(BIN)/python benchmarks/practice.py
	$(BIN)/python benchmarks/preview.py

catalogue: setup
	$(BIN)/python docs/catalogue.py > docs/reference/catalogue.md

snapshots: setup
	$(BIN)/python tests/bank/snapshot.py

setup: .venv/installed

tex:
	@{ command -v pdflatex && kpsewhich lmodern.sty && kpsewhich amsmath.sty; } >/dev/null \
		|| { $(APT) $(TEX); }

# What only the tests need: TeX, other projects' players and parsers, and a browser to run them in.
tools: tex .venv/dev node_modules/installed
	@dpkg -s $(TEST_PACKAGES) >/dev/null 2>&1 || { $(APT) $(TEST_PACKAGES); }

.venv/installed: pyproject.toml
	@$(PYTHON) -c "import ensurepip" 2>/dev/null || { $(APT) python3 python3-venv; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/dev: .venv/installed
	$(BIN)/pip install -q -e ".[dev]"
	touch $@

node_modules/installed: package.json
	@command -v npm >/dev/null || { $(APT) nodejs npm; }
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	touch $@
