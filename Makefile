PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
READY := .venv/ready

export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: install torch demo quick figures docs compare lint test test-system test-full benchmark pins contents

install: $(READY)

# The install is editable, or its copy of the library would shadow this one.
$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps -r requirements.txt
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	touch $@

torch: $(READY)
	$(BIN)/pip install --quiet torch==$$(sed -n 's/.*pytorch-cpu=//p' envs/torch.yaml)

demo: $(READY)
	$(BIN)/snakemake --cores $(CORES) --configfile config/demo.yaml

quick: $(READY)
	$(BIN)/snakemake --cores $(CORES) --configfile config/quick.yaml

figures: $(READY)
	$(BIN)/snakemake --cores $(CORES)

docs: $(READY)
	$(BIN)/snakemake --cores $(CORES) publish

compare: $(READY)
	$(BIN)/snakemake --cores $(CORES) compare

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

test: $(READY)
	$(BIN)/pytest -n 2 -m "not system and not exhaustive"

test-system: $(READY)
	$(BIN)/pytest -n 2 --dist loadfile -m "system and not exhaustive"

test-full: $(READY)
	$(BIN)/pytest -n 2 --dist loadfile

benchmark: $(READY)
	$(BIN)/python -m benchmarks

pins: $(READY)
	$(BIN)/python tools/pins.py

contents:
	$(PYTHON) tools/contents.py
