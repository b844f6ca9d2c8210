PYTHON ?= python3
SEEDS ?= 2
BIN := .venv/bin
# A notebook's cells share a kernel, so each file stays in one process.
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder --max-worker-restart 0

.PHONY: book preview lab lab-sources pdf lint references bench coverage
.PHONY: test test-quick test-seeds test-links
.NOTPARALLEL:

# Sphinx would leave a dropped chapter's old page on the site.
book: .venv/installed
	rm -rf _build/html
	$(BIN)/jupyter-book build . --all --warningiserror --nitpick --keep-going

preview: .venv/installed
	$(BIN)/python _ext/course_preview.py $(CHAPTER)

lab: .venv/installed
	$(BIN)/python _ext/course_lab.py $(LAB_OPTIONS)

lab-sources: .venv/installed
	$(BIN)/python _ext/course_lab.py --sources $(LAB_OPTIONS)

pdf: book .venv/installed-browser
	$(BIN)/python _ext/course_pdf.py

test: lint book
	$(PYTEST)

test-quick: .venv/installed-test
	$(PYTEST) cvnotes tests/unit tests/test_chapters.py tests/test_numbers.py tests/test_shape.py

test-seeds: .venv/installed-test
	$(PYTEST) tests/claims --seeds $(SEEDS)

test-links: book
	$(BIN)/python tests/outside_links.py _build/html

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

references: .venv/installed
	$(BIN)/python tests/update_references.py $(CHAPTERS)

bench: .venv/installed-bench
	PYTHONPATH=_ext $(BIN)/python benchmarks/run.py $(JOBS)

coverage: .venv/installed
	$(BIN)/python benchmarks/coverage.py

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed. Name one, as in: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet -e ".[$*]"
	touch $@
