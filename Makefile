PYTHON ?= python3
BIN := .venv/bin
EXTRAS ?= dev
INSTALLER ?= $(BIN)/pip
# More than the cores, because many tests mostly wait.
JOBS ?= $(shell $(PYTHON) -c "import os; print(min(2 * os.cpu_count(), 8))")
comma := ,
ifeq ($(EXTRAS),all)
override EXTRAS := $(shell $(PYTHON) -c "import tomllib; \
	print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies'], sep=',')")
endif
INSTALLED := .venv/installed-$(subst $(comma),-,$(EXTRAS))

.PHONY: audit test lint lint-python lint-js docs benchmark install engines

audit: .venv/installed
ifdef URL
	$(BIN)/scrapy crawl audit -a 'url=$(URL)' -O pages.csv $(ARGS)
else
	$(BIN)/python fixtures/demo.py $(ARGS)
endif

test: $(INSTALLED)
	$(BIN)/pytest -n $(JOBS) $(ARGS)

lint: lint-js lint-python

lint-python: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

lint-js: .venv/js/installed
	.ci/lint-js

docs: .venv/installed
	$(BIN)/python -m dupcrawl.report.check_reference > docs/checks.md

benchmark: $(INSTALLED)
	$(BIN)/python -m benchmarks $(ARGS)

install: $(INSTALLED)

# Netlify's and Vercel's own code for redirects, which the tests check the plan's files with.
engines: | $(BIN)/python
	npm install --silent --no-package-lock --prefix .venv/engines netlify-redirector@0.5.0 @vercel/routing-utils@6.6.1

.venv/js/installed: Makefile | $(BIN)/python
	npm install --silent --no-package-lock --prefix .venv/js @biomejs/biome@2.6.12 typescript@5.9.3
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/python
	$(INSTALLER) install --quiet --editable .
	touch $@

$(INSTALLED): pyproject.toml requirements.txt | $(BIN)/python
	$(INSTALLER) install --quiet --editable '.[$(EXTRAS)]'
	touch $@ .venv/installed
