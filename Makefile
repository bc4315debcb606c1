PYTHON ?= python3
BIN := .venv/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
APT := $(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive \
	apt-get install -y -qq --no-install-recommends
TEX := texlive-latex-recommended texlive-fonts-recommended texlive-pictures lmodern
TEST_PACKAGES := chromium fonts-noto-core fonts-wqy-microhei

.PHONY: demo test lint setup tools tex bench catalogue

demo: setup
	$(BIN)/quizgen build examples/midterm.toml --copies 100

test: lint demo
	$(BIN)/pytest -q -n auto --dist loadgroup

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint .

bench: setup
	$(BIN)/python benchmarks/build.py
	$(BIN)/python benchmarks/posing.py
	$(BIN)/python benchmarks/export.py
	$(BIN)/python benchmarks/grading.py
	$(BIN)/python benchmarks/practice.py

catalogue: setup
	$(BIN)/python docs/catalogue.py > docs/catalogue.md

setup: tex .venv/installed

tex:
	@{ command -v pdflatex && kpsewhich lmodern.sty && kpsewhich geometry.sty; } >/dev/null \
		|| { $(APT) $(TEX); }

# What only the tests need: other projects' players and parsers, and a browser to run them in.
tools: setup .venv/dev node_modules/installed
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
