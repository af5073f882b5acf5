PYTHON ?= python3
TP ?= tp1
OUT ?= out/$(TP)
SEEDS ?= 20

# The tests start the grader many times: let Python keep what it has compiled.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
READY := .venv/.ready

# The sample class is the project's own code, so it may run where there is no confinement.
CLASS = $(if $(SUBMISSIONS),"$(SUBMISSIONS)",samples/$(TP) --allow-unconfined)

.PHONY: grade test test-oldest lint audit bench templates figures lock

grade: $(READY)
	@$(BIN)/grader grade $(TP) $(CLASS) --out "$(OUT)$(if $(SUBMISSIONS),,-samples)" $(FLAGS)

test: $(READY)
	$(BIN)/pytest -q -n auto --dist worksteal

# The kits, on the oldest libraries that their README promises. Needs Python 3.11.
test-oldest: $(READY) .venv/oldest/.ready
	STUDENT_PYTHON=$(CURDIR)/.venv/oldest/bin/python $(BIN)/pytest -q -n auto --dist worksteal tests/kit

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/grader templates --check
	$(BIN)/grader translations --check

audit: $(READY)
	$(BIN)/grader audit --seeds $(SEEDS)

bench: $(READY) .venv/peers/.ready
	$(BIN)/python -m benchmarks $(ONLY)

templates: $(READY)
	$(BIN)/grader templates

figures: $(READY)
	$(BIN)/python -m figures $(ONLY)

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	@echo "Setting up .venv (once, in a minute or two)..."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --requirement requirements.lock
	@$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	@touch $@

.venv/peers/.ready: benchmarks/peers.txt | $(READY)
	$(BIN)/python -m venv $(@D)
	$(BIN)/pip freeze | grep -E '^(numpy|scipy|scikit-learn|matplotlib)==' > $(@D)/ours.txt
	$(@D)/bin/pip install --quiet --requirement $< --requirement $(@D)/ours.txt
	@touch $@

.venv/oldest/.ready: tests/kit/oldest.txt | $(READY)
	$(BIN)/python -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	@touch $@
