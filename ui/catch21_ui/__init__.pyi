"""The package's API, as `docs/python-api.md` states it. Anything else is internal."""

from .cli import main
from .widgets.application import start_app

__all__ = ["main", "start_app"]
