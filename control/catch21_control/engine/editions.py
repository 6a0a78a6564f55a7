"""Finds an edition by name, or reads a producer's own ruleset file."""

import os
from functools import cache
from pathlib import Path

import msgspec

from catch21_control import tomlfile
from catch21_control.errors import Problem
from catch21_control.rules.refusal import Refusal, listed
from catch21_control.rules.ruleset import Ruleset
from catch21_seeds import SEEDS

_ALIASES = {"season4": "season3"}


@cache
def editions() -> dict[str, Ruleset]:
    files = sorted((SEEDS / "rulesets").glob("*.toml"))
    return {file.stem: tomlfile.read(file, Ruleset, "ruleset") for file in files}


def find_ruleset(name: str, *, files_allowed: bool) -> Ruleset:
    if built_in := editions().get(_ALIASES.get(name.lower(), name.lower())):
        return built_in
    if name.startswith("{") and files_allowed:
        return _written_out(name)
    if not name.lower().endswith(".toml") and "/" not in name:
        raise Refusal(f"There is no edition “{name[:40]}”: choose {listed(list(editions()))}.")
    if not files_allowed:
        raise Refusal("A ruleset file can be named only from a script or the console.")
    if os.path.exists(name) and not os.path.isfile(name):  # noqa: PTH110, PTH113 (they never raise)
        raise Refusal(f"The ruleset {name} is not a file.")  # opening a pipe would wait for ever
    try:
        return tomlfile.read(Path(name), Ruleset, "ruleset")
    except Problem as problem:
        raise Refusal(str(problem)) from None


def _written_out(text: str) -> Ruleset:
    """A whole ruleset as JSON, so that a script from the log needs no file."""
    try:
        return msgspec.json.decode(text, type=Ruleset)
    except msgspec.DecodeError as error:
        raise Refusal(f"The ruleset written out in this command is not valid: {error}.") from None
