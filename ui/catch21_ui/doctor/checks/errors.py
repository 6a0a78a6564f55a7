"""The unexpected errors that this machine's processes have logged lately."""

import time
from collections.abc import Iterator

from catch21_control.diagnostics.error_list import errors_in
from catch21_control.home import diagnostics_folder
from catch21_ui.doctor.findings import Files, Finding, ok, warning

_DAYS = 7
_REPORT = "Send the file from `catch21 doctor --bundle report.zip` with a bug report."


def check(files: Files) -> Iterator[Finding]:
    folder, since = diagnostics_folder(), time.time() - _DAYS * 86_400
    errors = [error for error in errors_in(folder) if error.last_at > since]
    for error in errors:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(error.last_at))
        repeats = f", {error.count:,} times" if error.count > 1 else ""
        text = f"{when}, {error.process}: {error.what.rstrip('.')}{repeats} ({error.where})."
        yield warning(text, _REPORT if error is errors[-1] else "")
    if not errors:
        yield ok(f"No unexpected error in the last {_DAYS} days.")
    yield ok(f"The diagnostic logs are in {folder}.")
