PYTHON ?= python3
TP ?= tp1
OUT ?= out/$(TP)
SEEDS ?= 20
KIT_TESTS ?= tests/kit

# The tests start the grader many times: let Python keep what it has compiled.
unexport PYTHONDONTWRITEBYTECODE

SAMPLES := out/sample-term
BIN := .venv/bin
# Grading does not wait for the tools of development.
CAN_GRADE := .venv/.can-grade
READY := .venv/.ready

# uv is several times faster, but does not read pip's settings, such as a mirror.
install = $(BIN)/uv pip install --quiet --python $(BIN)/python $(1) || $(BIN)/pip install --quiet --no-compile $(1)
# A worker cannot keep what it compiles. Half of the libraries' code is their own tests.
COMPILE = $(BIN)/python -m compileall -qq -j 0 -x '/tests/' .venv/lib || true

# The sample class is the project's own code, so it may run where there is no confinement.
CLASS = $(if $(SUBMISSIONS),"$(SUBMISSIONS)",samples/$(TP) --allow-unconfined)

.PHONY: install grade serve quick test test-oldest test-colab lint audit bench templates figures lock

install: $(READY)

grade: $(CAN_GRADE)
	@$(BIN)/grader grade $(TP) $(CLASS) --out "$(OUT)$(if $(SUBMISSIONS),,-samples)" $(FLAGS)

# A sample term, graded once. Marks that you give to it are kept.
serve: $(CAN_GRADE) $(SAMPLES)/students.csv
	@$(BIN)/grader serve --out $(SAMPLES) $(FLAGS)

$(SAMPLES)/students.csv: | $(CAN_GRADE)
	@$(BIN)/python -m samples.term $(SAMPLES)/.class
	@$(BIN)/grader roster td2 $(SAMPLES)/.class/td2.csv --out $(SAMPLES)/td2 > /dev/null
	@for id in td2 td7; do \
		$(BIN)/grader grade $$id $(SAMPLES)/.class/$$id --out $(SAMPLES)/$$id --allow-unconfined > /dev/null || exit; \
	done
	@$(BIN)/grader roster --term $(SAMPLES)/.class/class.csv --out $(SAMPLES) > /dev/null

# Two tests at once would each start a thread on every core.
quick test: export OPENBLAS_NUM_THREADS = 1

# The engine, on the toy course: all but the tests with a marker of pyproject.toml.
quick: $(READY)
	$(BIN)/pytest -q -n auto --dist worksteal tests --quick

test: $(READY)
	$(BIN)/pytest -q -n auto --dist worksteal

# The kits, on the oldest libraries that their README promises (with Python 3.11), or on Colab's.
test-oldest test-colab: test-%: $(READY) .venv/%/.ready
	STUDENT_PYTHON="$(CURDIR)/.venv/$*/bin/python" $(BIN)/pytest -q -n auto --dist worksteal $(KIT_TESTS)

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

# Run it after changing the dependencies in pyproject.toml.
lock:
	$(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock
	$(BIN)/uv pip compile pyproject.toml --constraint requirements.lock --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file grader/features/exports/gradescope/requirements.txt

$(CAN_GRADE): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	@echo "Setting up .venv (once, in under a minute)..."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --constraint requirements.lock uv hatchling editables
	@$(call install,--constraint requirements.lock --no-build-isolation --editable .)
	@$(COMPILE)
	@touch $@

$(READY): $(CAN_GRADE)
	@echo "Adding the tools of development to .venv (once)..."
	@$(call install,--requirement requirements.lock)
	@$(COMPILE)
	@touch $@

.venv/peers/.ready: benchmarks/peers.txt | $(READY)
	$(BIN)/python -m venv $(@D)
	$(BIN)/pip freeze | grep -E '^(numpy|scipy|scikit-learn|matplotlib|pandas)==' > $(@D)/ours.txt
	$(@D)/bin/pip install --quiet --requirement $< --requirement $(@D)/ours.txt
	@touch $@

.venv/oldest/.ready .venv/colab/.ready: .venv/%/.ready: tests/kit/%.txt | $(READY)
	$(BIN)/python -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	@touch $@
