"""The libraries that the installed program declares, and their versions."""

import re
from importlib import metadata

DISTRIBUTION = "catch21-studio"


def required_libraries() -> list[str]:
    """Not those of an extra, or of only some Pythons. Raises `PackageNotFoundError`."""
    wanted = (line for line in metadata.requires(DISTRIBUTION) or () if ";" not in line)
    return [re.split(r"[^\w.-]", line)[0] for line in wanted]


def installed_versions() -> dict[str, str]:
    named = (each for each in metadata.distributions() if each.metadata["Name"])
    return dict(sorted(((each.name, each.version) for each in named), key=lambda p: p[0].lower()))
