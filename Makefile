PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin

.PHONY: demo test check shipped docs

demo: $(VENV)/installed
	$(BIN)/guesstree build
	$(BIN)/guesstree next salet bybbg

test: $(VENV)/installed-dev
	$(BIN)/pytest

# mypy names a package after its folder, so it is shown the checkout through a link.
check: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	links=$$(mktemp -d) && ln -s "$(CURDIR)" $$links/guesstree && cd $$links \
		&& $(BIN)/mypy --config-file guesstree/pyproject.toml -p guesstree; status=$$?; rm -r $$links; exit $$status
	$(BIN)/lint-imports

shipped: $(VENV)/installed
	rm -f db/shipped.new
	for words in wordle nyt; do \
		$(BIN)/guesstree build --words $$words --mode easy --mode hard --time-limit inf --db db/shipped.new || exit; \
		for mode in easy hard; do \
			$(BIN)/guesstree openers --words $$words --mode $$mode --top 20 --time-limit inf --db db/shipped.new || exit; \
		done; \
	done
	$(BIN)/guesstree build --game distle --time-limit 180 --db db/shipped.new
	$(BIN)/guesstree openers --game distle --top 100 --time-limit 120 --db db/shipped.new
	$(BIN)/python -c "import sqlite3; sqlite3.connect('db/shipped.new').executescript('DELETE FROM progress; VACUUM')"
	mv db/shipped.new db/shipped.sqlite

docs: $(VENV)/installed-dev
	$(BIN)/python -m guesstree.cli.reference > docs/cli.md
	$(BIN)/guesstree report --db db/shipped.sqlite --games 2315 --plots docs/plots --output - > /dev/null
	rm docs/plots/lengths.svg docs/plots/means.svg
	$(BIN)/python docs/screenshot.py

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
