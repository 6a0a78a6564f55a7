"""Whether the settings file can be used."""

from collections.abc import Iterator

from catch21_control.errors import Problem
from catch21_control.home import default_settings
from catch21_control.settings import Settings, load_settings
from catch21_ui.doctor.findings import Files, Finding, fault, ok


def check(files: Files) -> Iterator[Finding]:
    path = files.settings or default_settings()
    if not path.exists():
        if files.settings:
            yield fault(f"There is no settings file at {path}.", "Check the path after --settings.")
        else:
            yield ok(f"There is no {path}, so the defaults apply.")
        return
    try:
        load_settings(path)
    except Problem as problem:
        advice = "Correct it; docs/settings.example.toml shows every setting."
        text = "The settings cannot be used, so the other checks go by the defaults."
        yield fault(text, advice, str(problem))
    else:
        yield ok(f"{path} is valid.")


def usable_settings(files: Files) -> Settings:
    try:
        return load_settings(files.settings or default_settings())
    except Problem:
        return Settings()
