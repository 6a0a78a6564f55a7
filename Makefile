BENCHMARKS = press_order timed_presses press_to_lockout osc_flood painting rolls picture_memory \
	press_to_frame browser_source box_order console_keys question_bank verify_log growth \
	recovery kills slow_disk disk_faults \
	question_files document_libraries

.PHONY: windows lowest run test dev lint quick check benchmarks pictures

run test dev:
	sh setup.sh $@

# These two install nothing, to stay fast: run `make dev` once first.
lint:
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy --strict
	.venv/bin/lint-imports
	npm run --silent lint

quick: lint
	.venv/bin/python -m pytest --quick -q

check:
	bash .ci/run

windows lowest: dev
	bash .ci/$@

benchmarks: dev
	for name in $(BENCHMARKS); do .venv/bin/python -m benchmarks.$$name || exit; done

pictures: dev
	for maker in docs/make_*.py; do .venv/bin/python -m docs.$$(basename $$maker .py) || exit; done
